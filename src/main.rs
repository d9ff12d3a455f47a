fn main() -> std::process::ExitCode {
    outmarch::run()
}

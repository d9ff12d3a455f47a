fn main() {
    outmarch::run()
}

//! Long random runs. Each is short by default, and `scripts/endure` runs them at length.

mod fuzz;
mod random_commands;
mod soak;

/// `usual`, times the number in `OUTMARCH_EFFORT`.
pub fn effort(usual: u64) -> u64 {
    usual * std::env::var("OUTMARCH_EFFORT").map_or(1, |times| times.parse().expect("a whole number"))
}

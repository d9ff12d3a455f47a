//! `outmarch script`: plays a game of either mode from standard input.

mod adventure;
mod holdout;
mod input;
mod runner;
mod war;
mod words;

pub use runner::play;

//! `outmarch script`: plays a game of either mode from standard input.

mod adventure;
mod guest;
mod holdout;
mod input;
mod runner;
mod war;
mod words;

pub use guest::play_as_guest;
pub use input::{Line, lines_in_background};
pub use runner::{adventure_reply, play};

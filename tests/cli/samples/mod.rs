//! What each release stored still opens whole.

mod comparing;
mod format_1;
mod format_2;

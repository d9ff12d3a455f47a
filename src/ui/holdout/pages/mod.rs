//! What each of the holdout's pages holds. `page_dialog.rs` draws them all alike.

mod contents;
mod crafts;
mod entry;
mod evening;
mod forum;
mod odd_jobs;
pub mod outside;
pub mod roll;
pub mod supplies;
mod town;
mod watch;
pub mod works;

pub use contents::{contents, first_key};
pub use entry::{Button, Entry};

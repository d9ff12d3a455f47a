//! The manual. Its keys come from the keymap, and its figures from the data.

mod page;
mod tables;

pub use page::ManualPage;

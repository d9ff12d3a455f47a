//! The app: it holds the screen in use and what lies over any screen, and runs a frame.

mod chat;
mod feed;
mod main_loop;
pub(super) mod screen;
mod utilities;

pub use main_loop::App;

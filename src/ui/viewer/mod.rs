//! Watching a recording of either mode.

mod screen;
mod track;

pub use screen::Viewer;

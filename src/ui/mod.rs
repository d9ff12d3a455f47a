//! Screens, overlays and widgets: from a view and inputs to a draw list and commands. Nothing here needs a display.
//! The modules are listed in layers, and each imports only from earlier layers.

mod toolkit;

mod map;
mod scene;

mod shell;

mod adventure;
mod holdout;
mod manual;
mod settings;
mod title;
mod viewer;

mod together;

mod app;

#[cfg(test)]
mod tests;

pub use app::App;
pub use map::picture;
pub use toolkit::draw::{DrawList, Paint, Patch, Quad, Texture};
pub use toolkit::input::{Button, Input, Key};

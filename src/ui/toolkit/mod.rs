//! What every screen is built from: the draw list, text, the theme, input, the camera and the widgets.

pub mod camera;
pub mod draw;
mod hint_state;
pub mod hints;
pub mod input;
pub mod keymap;
mod requests;
pub mod settings;
pub mod text;
pub mod theme;
pub mod widgets;

pub use requests::{Request, WindowRequests};

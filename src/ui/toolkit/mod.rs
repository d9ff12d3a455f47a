//! What every screen is built from: the draw list, text, the theme, input, the camera and the widgets.

pub mod camera;
pub mod draw;
pub mod hints;
pub mod input;
pub mod keymap;
pub mod settings;
pub mod text;
pub mod theme;
pub mod widgets;

use crate::base::Vec2;
use crate::data::{Ambience, Cue};
use draw::Area;

/// What the interface asks of the window, beside drawing.
#[derive(Default)]
pub struct Wants {
    pub cues: Vec<Cue>,
    pub ambience: Option<Ambience>,
    pub volume: f32,
    pub fullscreen: bool,
    /// Of the frame just drawn.
    pub picture: bool,
    pub clipboard: Option<String>,
    /// Where text is being typed, in pixels, if a field has the keyboard.
    pub caret: Option<Vec2>,
}

/// What any screen can ask for, without leaving.
pub enum Request {
    /// One of the actions that work everywhere.
    Act(keymap::Action),
    /// A picture of this part of the screen.
    Card(Area),
    Timings,
}

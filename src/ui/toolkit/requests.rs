//! What a screen can ask of the window and of the app.

use super::draw::Area;
use super::keymap::Action;
use crate::base::Vec2;
use crate::data::{Ambience, Cue};

/// What the interface asks of the window, beside drawing.
#[derive(Default)]
pub struct WindowRequests {
    /// The sounds to start.
    pub cues: Vec<Cue>,
    pub ambience: Option<Ambience>,
    pub volume: f32,
    pub fullscreen: bool,
    /// Whether a picture of the frame just drawn is wanted.
    pub picture: bool,
    /// Text to copy.
    pub clipboard: Option<String>,
    /// Where text is being typed, in pixels, if a field has the keyboard.
    pub caret: Option<Vec2>,
}

/// What any screen can ask of the app, without leaving.
pub enum Request {
    /// One of the actions that work everywhere, such as opening the manual.
    Act(Action),
    /// Saves a picture of these pixels of the screen.
    Card(Area),
    /// Shows or hides the frame timings.
    Timings,
}

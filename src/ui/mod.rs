//! Screens, overlays and widgets: from a view and inputs to a draw list and commands. Nothing here needs a display.

mod app;
mod camera;
mod chart;
mod draw;
mod feed;
mod frame;
mod hold;
mod input;
mod keymap;
mod log;
mod manual;
mod play;
mod scene;
mod settings;
#[cfg(test)]
mod tests;
mod text;
mod theme;
mod title;
mod utilities;
mod viewer;
mod widgets;

pub use app::App;
pub use chart::picture;
pub use draw::{DrawList, Paint, Patch, Quad, Sheet};
pub use input::{Button, Input, Key};

use crate::data::{Ambience, Cue};
use crate::session::{Kept, Playing, Session};
use draw::Area;
use std::path::PathBuf;
use widgets::Ui;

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
}

/// What any screen can ask for, without leaving.
pub enum Request {
    /// One of the actions that work everywhere.
    Act(keymap::Action),
    /// A picture of this part of the screen.
    Card(Area),
    Timings,
}

/// Where a screen sends the player next.
enum Next {
    Title,
    Play(Playing),
    /// From an inn to its holdout, or back.
    Onward,
    Watch(PathBuf),
    Quit,
}

/// The screen of one mode of the game.
trait GameScreen {
    type Mode: Kept;
    fn new(session: Session<Self::Mode>) -> Self;
    fn session(&mut self) -> &mut Session<Self::Mode>;
    fn show(&mut self, ui: &mut Ui) -> Option<Next>;
    /// The game has been replaced, so all that was worked out from it is wrong.
    fn forget(&mut self);
    /// Something is open over the scene.
    fn is_covered(&self) -> bool;
}

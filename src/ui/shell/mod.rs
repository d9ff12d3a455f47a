//! What the screens share: the frame round a game, its menu and log, and the way from one screen to the next.

pub mod frame;
pub mod game;
pub mod holdout_facts;
pub mod layout;
pub mod log;
pub mod mode;
pub mod movement;

use crate::session::{Playing, Session, SessionMode};
use crate::storage::NamedPath;
use crate::ui::toolkit::widgets::Ui;

/// Where a screen sends the player next.
pub enum Next {
    Title,
    Play(Playing),
    /// From an inn to its holdout, or back.
    Onward,
    Watch(NamedPath),
    Quit,
}

/// The screen of one mode of the game.
pub trait GameScreen {
    type Mode: SessionMode;
    fn new(session: Session<Self::Mode>) -> Self;
    fn session(&mut self) -> &mut Session<Self::Mode>;
    fn show(&mut self, ui: &mut Ui) -> Option<Next>;
    /// The game has been replaced, so all that was worked out from it is wrong.
    fn forget(&mut self);
    /// Something is open over the scene.
    fn is_covered(&self) -> bool;
}

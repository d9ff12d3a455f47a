//! The ways from one screen to another.

use crate::session::AnySession;
use crate::storage::NamedPath;
use crate::together::Guest;

/// Where a screen sends the player next.
pub enum Next {
    Title,
    /// To the title, with a warning.
    Warn(String),
    Play(AnySession),
    Share(Box<Guest>),
    /// From an inn to its holdout, or back.
    Onward,
    /// To the viewer, with a recording.
    Watch(NamedPath),
    Quit,
}

/// A way out of a game.
#[derive(Clone, Copy)]
pub enum Exit {
    ToTitle,
    Quit,
}

impl From<Exit> for Next {
    fn from(exit: Exit) -> Next {
        match exit {
            Exit::ToTitle => Next::Title,
            Exit::Quit => Next::Quit,
        }
    }
}

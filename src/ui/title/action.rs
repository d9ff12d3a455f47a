//! What a page of the title screen can ask for.

use crate::adventure::Beginning;
use crate::session::{AnySession, SessionError};
use crate::storage::NamedPath;
use crate::together::Guest;

pub enum UiAction {
    /// Goes back to the menu.
    Back,
    /// Makes a world, and begins an adventure in it.
    Begin(Beginning),
    /// Plays a game that has been opened, or says why it could not be.
    Start(Result<AnySession, SessionError>),
    /// Asks how a stored town, which has this id, is to be hosted.
    HostAgain(String),
    Share(Result<Box<Guest>, String>),
    Watch(NamedPath),
}

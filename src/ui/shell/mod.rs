//! What the screens share: the shell round a game, the movement controller, and the way from one screen to the next.

pub mod dialogs;
pub mod game;
pub mod holdout_facts;
pub mod layout;
pub mod log;
pub mod mode;
pub mod movement;
mod next;
pub mod run_info;

pub use next::{Exit, Next};

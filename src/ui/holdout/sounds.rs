//! What the player hears in a holdout.

use crate::data::{Ambience, Cue};
use crate::holdout::{Command, Place, SeatView};

/// The sound of a command that has been carried out.
pub fn of_command(command: &Command) -> Option<Cue> {
    Some(match command {
        Command::Step(_) | Command::Go(_) | Command::Flee(_) => Cue::Step,
        Command::Leave | Command::Enter | Command::Gate => Cue::Door,
        Command::Build(..) | Command::Upgrade | Command::Convert(_) | Command::Craft(_) => Cue::Build,
        Command::Draw | Command::Rain => Cue::Water,
        Command::Search | Command::Camp => Cue::Search,
        Command::Fight | Command::Assault(_) => Cue::Hit,
        Command::Use(_) | Command::Cure(_) => Cue::Heal,
        Command::Give(_) | Command::Take(_) | Command::Stow(_) | Command::Fetch(_) => Cue::Pickup,
        Command::Explore => Cue::Stairs,
        _ => return None,
    })
}

pub fn ambience(view: &SeatView) -> Ambience {
    match view.me.place {
        Place::Town => Ambience::Town,
        Place::Desert(_) => Ambience::Desert,
        Place::Ruin(_) => Ambience::Dungeon,
    }
}

//! What the bot does about the weather.

use super::survival;
use crate::adventure::{Command, OutdoorView, View};
use crate::base::GridPos;
use crate::data::Status;

/// A step off the grids that lightning has marked, in place of a wait on one. A walk leaves them by itself.
pub fn heed_lightning(view: View, wanted: Command) -> Command {
    if wanted != Command::Wait || view.statuses.has(Status::Held) {
        return wanted;
    }
    let marked: Vec<GridPos> = OutdoorView::of(view).marked().collect();
    if !marked.contains(&view.pos) {
        return wanted;
    }
    let marks_round = |pos: &GridPos| marked.iter().filter(|mark| mark.steps_to(*pos) <= 1).count();
    let clearest = survival::free_neighbours(view).min_by_key(marks_round);
    clearest.and_then(|pos| view.pos.dir_to(pos)).map_or(wanted, Command::Step)
}

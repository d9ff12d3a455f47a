//! Short phrases that several parts of the adventure's screen use.

use crate::adventure::{Bearing, KnownPoint, Reclaiming, View, WinningView};
use crate::base::{BLOCK, GridPos};
use crate::data::words::{capitalised, counted};
use crate::world::Place;

/// The dungeon and depth that the hero is at. None on the surface.
pub fn floor_name(view: View) -> Option<String> {
    view.floor().map(|floor| format!("{}, depth {}", view.dungeon(floor.mouth).name, floor.depth))
}

/// How far a grid of the surface is from the hero, and which way.
pub fn bearing(view: View, pos: GridPos) -> String {
    let is_here = pos.steps_to(view.surface_pos()) < BLOCK / 2;
    if is_here { "here".into() } else { Bearing::between(view.surface_pos(), pos).brief() }
}

/// What is left to do to win back a fallen place.
pub fn still_to_do(view: View, place: &Place) -> Option<String> {
    let winning = WinningView::of(view);
    if winning.awaits_choice(place) {
        return Some("Tell its elder what to build".into());
    }
    let captain = || winning.chief_of(place).unwrap_or("its captain".into());
    Some(match view.reclaiming(place)? {
        Reclaiming::Garrison { left: 1, has_captain: true } => format!("Kill {}", captain()),
        Reclaiming::Garrison { left, has_captain: true } => {
            format!("Kill {} and {} more", captain(), left - 1)
        }
        Reclaiming::Garrison { left: 1, .. } => "Kill the last of its garrison".into(),
        Reclaiming::Garrison { left, .. } => format!("Kill the last {left} of its garrison"),
        Reclaiming::Dens(1) => "Destroy its last den".into(),
        Reclaiming::Dens(left) => format!("Destroy its {left} dens"),
        Reclaiming::Settlers => "Lead settlers here from a town".into(),
        Reclaiming::Returning(turns) => format!("People return in {}", counted(turns, "turn")),
    })
}

/// How far and which way a point of interest is, and its level once that is known.
pub fn whereabouts(view: View, point: KnownPoint) -> String {
    let level = point.level().map_or(String::new(), |level| format!(", level {level}"));
    capitalised(&bearing(view, point.rect.centre())) + &level
}

//! Keeping out of the way of a dungeon's rule: waiting for a marked strike to fall, and getting clear of one.

use super::costs::{ROAD, step_time};
use super::explore::way_to_nearest;
use crate::adventure::{Command, RuleView, View};
use crate::base::{Dir, GridPos};
use crate::data::{Status, When};
use std::collections::BTreeMap;

/// How far a way out of the marked grids is looked for.
const ESCAPE_REACH: i32 = 8;

/// What to do in place of a command that the dungeon's rule would make the hero pay for. None if it is safe, or if
/// nothing would be safer.
pub fn instead_of(view: View, wanted: &Command) -> Option<Command> {
    let rule = RuleView::of(view)?;
    let step = match wanted {
        Command::Insist(command) => return instead_of(view, command),
        Command::Ascend | Command::Descend => return None,
        Command::Step(dir) | Command::Creep(dir) => Some(view.pos.step(*dir)),
        _ => None,
    };
    let is_attack = step.is_some_and(|to| view.creature_at(to).is_some_and(|it| !it.makes_way()));
    let destination = step.filter(|_| !is_attack);
    // Where two strikes overlap, the sooner counts.
    let mut marked = BTreeMap::new();
    for (pos, turns) in rule.marked() {
        let soonest = marked.entry(pos).or_insert(turns);
        *soonest = turns.min(*soonest);
    }
    if marked.contains_key(&destination.unwrap_or(view.pos)) {
        return match marked.get(&view.pos) {
            Some(&turns_left) => step_clear(view, &marked, destination, turns_left),
            None => Some(Command::Wait),
        };
    }
    let is_forbidden = match destination {
        Some(_) => rule.forbids(When::Moves) && !view.menaced().contains(&view.pos),
        None => is_attack && rule.forbids(When::Hits),
    };
    is_forbidden.then_some(Command::Wait)
}

/// The first step of the shortest way off the marked grids. Of ways that are as short, it takes one through `onward`.
fn step_clear(
    view: View,
    marked: &BTreeMap<GridPos, u8>,
    onward: Option<GridPos>,
    turns_left: u8,
) -> Option<Command> {
    if view.statuses.has(Status::Held) {
        return None;
    }
    let can_enter = |pos: GridPos| {
        view.tile(pos).is_some_and(|tile| tile.kind.is_firm())
            && view.peril_at(pos).is_none()
            && view.creature_at(pos).is_none()
    };
    let is_clear = |pos: GridPos| !marked.contains_key(&pos);
    let way = way_to_nearest(view, ESCAPE_REACH, can_enter, is_clear)?;
    let time: u32 = way.iter().filter_map(|&pos| view.tile(pos)).map(|tile| step_time(view, tile.kind)).sum();
    // One who is not going anywhere can finish what they are doing first.
    if onward.is_none() && time * 100 / view.sheet.speed.max(1) as u32 + ROAD < u32::from(turns_left) * ROAD {
        return None;
    }
    let leads_out =
        |pos: GridPos| Dir::ALL.into_iter().any(|dir| can_enter(pos.step(dir)) && is_clear(pos.step(dir)));
    if way.len() > 1 && onward.is_some_and(leads_out) {
        return None;
    }
    let slides_clear = |&dir: &Dir| {
        let end = view.hazards().end_of_step(dir);
        can_enter(view.pos.step(dir)) && can_enter(end) && is_clear(end)
    };
    let detour = |&dir: &Dir| onward.map(|onward| view.pos.step(dir).distance(onward) as u32);
    match Dir::ALL.into_iter().filter(slides_clear).min_by_key(detour) {
        Some(dir) if way.len() > 1 => Some(Command::Step(dir)),
        _ => view.pos.dir_to(*way.front()?).map(|dir| view.hazards().sure_step(dir)),
    }
}

//! The bot wins back a held place that is on or near its way, if it has outgrown those who hold it.

use super::Bot;
use super::pathing::Goal;
use super::roads::RoadNetwork;
use crate::adventure::{Command, Reclaiming, Talk, View, WinningView};
use crate::base::GridPos;
use crate::world::{Place, PlaceId};
use std::collections::BTreeMap;

/// The danger of a place must be this far below the depth that the bot dares.
const MARGIN: u8 = 4;
/// The commands that it gives to one place, in a whole game.
const MOST_COMMANDS: u32 = 700;
/// It goes at most this many steps out of its way to one, and this many times in a game.
const LONGEST_DETOUR: i32 = 320;
const MOST_DETOURS: usize = 3;
/// The grids between the stops of a search of the streets.
const SEARCH_SPACING: usize = 12;

/// What the bot remembers of the held places that it has been in.
#[derive(Default)]
pub struct Reclaimer {
    commands_spent: BTreeMap<PlaceId, u32>,
    detours: Vec<PlaceId>,
    /// The grids still to be searched, and their place.
    stops: Vec<GridPos>,
    searching: Option<PlaceId>,
}

pub fn is_held(view: View, place: &Place) -> bool {
    view.inhabitants(place).is_held()
}

/// Along the north side of a place, and back along the south.
fn stops_in(place: &Place) -> Vec<GridPos> {
    let rect = place.rect;
    let row = |y| (rect.x + 6..rect.right() - 2).step_by(SEARCH_SPACING).map(move |x| GridPos::new(x, y));
    let south: Vec<GridPos> = row(rect.y + rect.h * 3 / 4).collect();
    row(rect.y + rect.h / 4).chain(south.into_iter().rev()).collect()
}

impl Bot {
    fn has_outgrown(&self, view: View, place: &Place) -> bool {
        let danger = view.danger(place.rect.centre().block()).unwrap_or(u8::MAX);
        is_held(view, place) && danger.saturating_add(MARGIN) <= self.dared_depth(view)
    }

    /// The square of a held place that is worth a detour now. It is not offered again.
    pub(super) fn detour_to_reclaim(&mut self, view: View, roads: &RoadNetwork) -> Option<GridPos> {
        let Reclaimer { detours, commands_spent, .. } = &self.reclaimer;
        let is_untried =
            |id| detours.len() < MOST_DETOURS && !detours.contains(&id) && !commands_spent.contains_key(&id);
        let near = view.found().filter_map(|found| {
            let place =
                view.place_of(&found).filter(|it| is_untried(it.id) && self.has_outgrown(view, it))?;
            Some((
                roads.steps_to(found.arrival).filter(|&steps| steps <= LONGEST_DETOUR)?,
                place.id,
                found.arrival,
            ))
        });
        let (_, place, square) = near.min()?;
        self.reclaimer.detours.push(place);
        Some(square)
    }

    /// The next step in winning the place that the hero is in, and in answering its elder.
    pub(super) fn reclaim(&mut self, view: View) -> Option<Command> {
        let place = view.place()?;
        let winning = WinningView::of(view);
        let is_winnable = self.has_outgrown(view, place)
            && matches!(view.reclaiming(place), Some(Reclaiming::Garrison { .. } | Reclaiming::Dens(_)));
        if !is_winnable && winning.waiting_elder().is_none() {
            return None;
        }
        let spent = self.reclaimer.commands_spent.entry(place.id).or_default();
        *spent += 1;
        match winning.waiting_elder() {
            Some(_) if *spent > 2 * MOST_COMMANDS => None,
            // It takes the works in turn.
            Some(_) if Talk::is_open(view) => {
                winning.count().checked_rem(view.data.works.len()).map(Command::Choose)
            }
            Some(elder) => Some(Command::Talk(elder.pos)),
            None if *spent > MOST_COMMANDS
                || self.town_trip.is_wanted && self.town_trip.called_at.is_empty() =>
            {
                None
            }
            None => self.seek_holders(view, place),
        }
    }

    fn seek_holders(&mut self, view: View, place: &Place) -> Option<Command> {
        let known = view.last_holders().into_iter().filter(|&pos| place.rect.contains(pos));
        if let Some(pos) = known.min_by_key(|pos| pos.steps_to(view.pos)) {
            return match view.pos.dir_to(pos) {
                Some(dir) if pos.steps_to(view.pos) == 1 => Some(Command::Step(dir)),
                _ => self.path.step(view, Goal::beside(pos)),
            };
        }
        if self.reclaimer.searching.replace(place.id) != Some(place.id) || self.reclaimer.stops.is_empty() {
            self.reclaimer.stops = stops_in(place);
        }
        while let Some(&pos) = self.reclaimer.stops.last() {
            if let Some(step) = self.path.step(view, Goal::Near { pos, reach: 3 }) {
                return Some(step);
            }
            self.reclaimer.stops.pop();
        }
        None
    }
}

//! Which floor the bot takes on next, and what it does there between fights.

use super::ways::Goal;
use super::{Bot, kit, shopping};
use crate::adventure::{Command, Target, Task, View};
use crate::base::{GridPos, along_curve};
use crate::data::{Span, Species, TileKind};
use crate::world::{FloorId, Landmark, MouthId};

/// Turns on one floor, before it is left whether explored or not.
const LONGEST_STAY: u64 = 3000;
/// The depth that it feels ready for, by level.
const NERVE: [(f32, f32); 5] = [(1.0, 1.0), (10.0, 10.0), (20.0, 23.0), (30.0, 39.0), (40.0, 62.0)];
/// A keeper's floor is taken to be this much deeper than it is.
const KEEPER: u8 = 2;
/// A dungeon that ends this far above the bot's nerve is not worth the journey.
const OUTGROWN: u8 = 14;
/// Times that a keeper is tried. After that it is let be, or the last is fought to the end.
const ATTEMPTS: u8 = 3;
/// Grids between the stops of a search for a keeper.
const BEAT: usize = 7;

/// The bot's time on one floor.
#[derive(Default)]
pub struct Stay {
    pub floor: Option<FloorId>,
    since: u64,
    is_last_stand: bool,
    /// The grids still to be searched for the keeper, once there is nothing left to explore.
    beat: Vec<GridPos>,
}

impl Stay {
    /// A hero with a spell of escape could otherwise strike and run from the last keeper for ever.
    pub fn is_to_the_death(&self, view: View) -> bool {
        self.is_last_stand && view.clock.turn() > self.since + LONGEST_STAY / 2
    }
}

fn living_keeper(view: View<'_>, floor: FloorId) -> Option<&Species> {
    let dungeon = view.dungeon(floor.mouth);
    let keeps = |it: &&Species| it.keeps.as_ref().is_some_and(|kept| kept.name() == dungeon.id);
    let keeper =
        view.data.species.iter().map(|(_, it)| it).filter(|_| floor.depth == dungeon.depths.1).find(keeps);
    keeper.filter(|it| view.kills_of(it).unwrap_or(0) == 0)
}

impl Bot {
    pub(super) fn begin_stay(&mut self, view: View) {
        self.stay = Stay { floor: view.floor(), since: view.clock.turn(), ..Stay::default() };
        let Some(floor) = view.floor().filter(|&it| living_keeper(view, it).is_some()) else { return };
        let attempts = self.attempts.entry(floor.mouth).or_default();
        *attempts = attempts.saturating_add(1);
        if *attempts > ATTEMPTS {
            self.stay.is_last_stand = view.data.dungeons.iter().all(|(_, it)| it.depths.1 <= floor.depth);
            self.cleared.extend((!self.stay.is_last_stand).then_some((floor.mouth, floor.depth)));
        }
    }

    /// Reads a scroll of recall when the town is needed, without waiting for a fight to end.
    pub(super) fn retire(&mut self, view: View) -> Option<Command> {
        let (floor, turn) = (view.floor()?, view.clock.turn());
        self.trip.is_wanted |=
            turn.is_multiple_of(16) && shopping::is_due(view, turn - self.trip.ended, false);
        self.trip.is_wanted &= !self.stay.is_last_stand;
        let is_far_down = floor.depth > view.dungeon(floor.mouth).depths.0 + u8::from(floor.depth < 5);
        let has_time = || view.menaced().is_empty() && view.health * 2 > view.sheet.max_health;
        (self.trip.is_wanted && is_far_down && has_time())
            .then(|| kit::recall(view, Target::Nothing))
            .flatten()
    }

    /// Goes back to town, and will not search this floor again unless its keeper lives.
    pub(super) fn give_up_floor(&mut self, view: View) {
        let Some(floor) = view.floor() else { return };
        self.trip.is_wanted = true;
        if living_keeper(view, floor).is_none() {
            let cleared = self.cleared.entry(floor.mouth).or_default();
            *cleared = floor.depth.max(*cleared);
        }
    }

    pub(super) fn nerve(&self, view: View) -> u8 {
        (along_curve(&NERVE, view.sheet.level.into()) as u8).max(self.dared)
    }

    pub(super) fn grow_bolder(&mut self, view: View) {
        self.dared = self.nerve(view).saturating_add(1);
    }

    /// The first floor of a dungeon below those cleared, if the bot dares it and would gain by it.
    fn next_floor_of(&self, view: View, mouth: MouthId) -> Option<FloorId> {
        let (Span(first, last), nerve) = (view.dungeon(mouth).depths, self.nerve(view));
        let depth = self.cleared.get(&mouth).map_or(first, |cleared| cleared + 1);
        let daunts = depth + if depth == last { KEEPER } else { 0 } > nerve;
        (depth <= last && !daunts && last + OUTGROWN >= nerve.min(view.greatest_depth()))
            .then_some(FloorId { mouth, depth })
    }

    /// In the shallowest dungeon that has one.
    pub(super) fn next_floor(&self, view: View) -> Option<FloorId> {
        let mouths = view
            .found()
            .filter_map(|found| if let Landmark::Mouth(mouth) = found.landmark { Some(mouth) } else { None });
        let open = mouths.chain([MouthId::SHALLOWEST]).filter(|mouth| !self.out_of_reach.contains(mouth));
        open.filter_map(|mouth| self.next_floor_of(view, mouth))
            .min_by_key(|it| view.dungeon(it.mouth).depths.0)
    }

    pub(super) fn delve(&mut self, view: View, floor: FloorId) -> Option<Command> {
        // Work that lies off the way to the next dungeon is taken only for the jobs that follow it.
        let is_detour = |task: &Task| matches!(task, Task::Bounty(_) | Task::Restore(_));
        if let Some(job) = view.jobs().iter().position(|job| !job.is_done() && is_detour(&job.task)) {
            return Some(Command::Abandon(job));
        }
        let is_cleared = self.cleared.get(&floor.mouth).is_some_and(|&depth| depth >= floor.depth);
        let (away, stayed) = (view.clock.turn() - self.trip.ended, view.clock.turn() - self.stay.since);
        self.trip.is_wanted |= is_cleared && shopping::is_due(view, away, true);
        let dares = floor.depth <= self.nerve(view).saturating_add(2);
        if !self.trip.is_wanted && !is_cleared && dares {
            let step = (stayed < LONGEST_STAY || self.stay.is_last_stand)
                .then(|| self.search(view, floor))
                .flatten();
            if step.is_some() {
                return step;
            } else if living_keeper(view, floor).is_some() {
                self.trip.is_wanted = true;
            } else {
                self.cleared.insert(floor.mouth, floor.depth);
                self.trip.is_wanted = shopping::is_due(view, away, true);
            }
        }
        match self.next_floor_of(view, floor.mouth) {
            Some(next) if !self.trip.is_wanted && next.depth > floor.depth => {
                self.take_stairs(view, TileKind::WayDown).or_else(|| self.leave(view))
            }
            Some(_) if !self.trip.is_wanted => self.take_stairs(view, TileKind::WayUp),
            _ => self.leave(view),
        }
    }

    /// None once the floor is known and has no keeper.
    fn search(&mut self, view: View, floor: FloorId) -> Option<Command> {
        if self.stay.beat.is_empty() {
            if let Some(step) = self.way.step(view, Goal::News) {
                return Some(step);
            }
            let is_firm = |pos: &GridPos| view.tile(*pos).is_some_and(|tile| tile.kind.can_be_stood_on());
            self.stay.beat = floor.rect().grids().filter(is_firm).step_by(BEAT).collect();
        }
        if living_keeper(view, floor).is_none() {
            self.stay.beat.clear();
            return self.way.step(view, Goal::News);
        }
        self.stay.beat.retain(|&pos| !view.is_visible(pos));
        while let Some(&stop) = self.stay.beat.last() {
            if let Some(step) = self.way.step(view, Goal::Near(stop, 1)) {
                return Some(step);
            }
            self.stay.beat.pop();
        }
        Some(Command::Wait)
    }

    fn leave(&mut self, view: View) -> Option<Command> {
        self.trip.is_wanted = true;
        (self.retire(view).or_else(|| self.take_stairs(view, TileKind::WayUp)))
            .or_else(|| kit::recall(view, Target::Nothing))
    }

    /// Looks for them, if none are known.
    fn take_stairs(&mut self, view: View, kind: TileKind) -> Option<Command> {
        let is_stair = |pos| view.tile(pos).is_some_and(|tile| tile.kind == kind);
        if is_stair(view.pos) {
            return Some(if kind == TileKind::WayUp { Command::Ascend } else { Command::Descend });
        }
        self.way.step(view, Goal::Stair(kind)).or_else(|| self.way.step(view, Goal::News))
    }
}

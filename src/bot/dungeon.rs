//! Which floor the bot takes on next, and what it does there between fights.

use super::pathing::Goal;
use super::{Bot, Skill, powers, supplies};
use crate::adventure::{Command, Target, Task, View, heed};
use crate::base::{GridPos, along_curve};
use crate::data::{Span, TileKind};
use crate::world::{FloorId, Landmark, MouthId};

/// Turns on one floor, before it is left whether explored or not.
const LONGEST_VISIT: u64 = 3000;
/// The depth that it dares, by level.
const DARED_DEPTH: [(f32, f32); 5] = [(1.0, 1.0), (10.0, 10.0), (20.0, 23.0), (30.0, 39.0), (40.0, 62.0)];
/// It stays on a floor that is at most this much deeper than it dares.
pub const DEPTH_TOLERANCE: u8 = 2;
/// A keeper's floor is taken to be this much deeper than it is.
const KEEPER_EXTRA_DEPTH: u8 = 2;
/// A dungeon that ends this far above the depth that it dares is not worth the journey.
const OUTGROWN_BY: u8 = 14;
/// Times that a keeper is tried. After that it is let be, or the last is fought to the end.
const MOST_KEEPER_ATTEMPTS: u8 = 3;
/// Grids between the stops of a search for a keeper.
const PATROL_SPACING: usize = 7;

/// The bot's time on one floor.
#[derive(Default)]
pub struct FloorVisit {
    pub floor: Option<FloorId>,
    since_turn: u64,
    /// It is the last keeper's floor, and the bot has run out of attempts.
    is_last_stand: bool,
    /// The grids still to be searched for the keeper, once there is nothing left to explore.
    patrol: Vec<GridPos>,
}

impl FloorVisit {
    /// Whether fleeing is ruled out. A hero with a spell of escape could otherwise strike and run from the last
    /// keeper for ever.
    pub fn is_to_the_death(&self, view: View) -> bool {
        self.is_last_stand && view.clock.turn() > self.since_turn + LONGEST_VISIT / 2
    }
}

/// Puts off a command that the dungeon's rule would punish, unless it is a cure or an escape that cannot wait.
pub fn heed_rule(view: View, wanted: Command) -> Command {
    let is_urgent = matches!(wanted, Command::Use(..) | Command::Cast(..) | Command::Perform(..))
        && view.health * 3 < view.sheet.max_health;
    if is_urgent { wanted } else { heed::instead_of(view, &wanted).unwrap_or(wanted) }
}

/// How often the hero has killed a dungeon's keeper. None if it has not been met.
pub fn keeper_kills(view: View, mouth: MouthId) -> Option<u32> {
    let (_, keeper) = view.data.keeper_of(view.data.dungeons.find(&view.dungeon(mouth).id)?)?;
    view.kills_of(keeper)
}

fn has_living_keeper(view: View, floor: FloorId) -> bool {
    floor.depth == view.dungeon(floor.mouth).depths.max && keeper_kills(view, floor.mouth).unwrap_or(0) == 0
}

impl Bot {
    pub(super) fn begin_floor_visit(&mut self, view: View) {
        self.floor_visit =
            FloorVisit { floor: view.floor(), since_turn: view.clock.turn(), ..FloorVisit::default() };
        let Some(floor) = view.floor().filter(|&floor| has_living_keeper(view, floor)) else { return };
        let attempts = self.keeper_attempts.entry(floor.mouth).or_default();
        *attempts = attempts.saturating_add(1);
        if *attempts <= MOST_KEEPER_ATTEMPTS {
            return;
        }
        let is_deepest = view
            .data
            .for_generator(view.world().generator)
            .dungeons
            .iter()
            .all(|(_, dungeon)| dungeon.depths.max <= floor.depth);
        if is_deepest {
            self.floor_visit.is_last_stand = true;
        } else {
            self.cleared.insert(floor.mouth, floor.depth);
        }
    }

    /// Reads a scroll of recall when the town is needed, without waiting for a fight to end.
    pub(super) fn recall_to_town(&mut self, view: View) -> Option<Command> {
        let floor = view.floor()?;
        let turn = view.clock.turn();
        if turn.is_multiple_of(16) && supplies::is_running_out(view, self.town_trip.turns_since(view)) {
            self.town_trip.is_wanted = true;
        }
        if self.floor_visit.is_last_stand {
            self.town_trip.is_wanted = false;
        }
        let is_far_down = floor.depth > view.dungeon(floor.mouth).depths.min + u8::from(floor.depth < 5);
        let has_time = || view.menaced().is_empty() && view.health * 2 > view.sheet.max_health;
        let would_stay_to_fight = self.skill == Skill::Naive && view.threats().next().is_some();
        if self.town_trip.is_wanted && is_far_down && has_time() && !would_stay_to_fight {
            powers::recall(view, Target::Nothing)
        } else {
            None
        }
    }

    /// Goes back to town, and will not search this floor again unless its keeper lives.
    pub(super) fn give_up_floor(&mut self, view: View) {
        let Some(floor) = view.floor() else { return };
        self.town_trip.is_wanted = true;
        if !has_living_keeper(view, floor) {
            let cleared = self.cleared.entry(floor.mouth).or_default();
            *cleared = floor.depth.max(*cleared);
        }
    }

    pub(super) fn dared_depth(&self, view: View) -> u8 {
        (along_curve(&DARED_DEPTH, view.sheet.level.into()) as u8).max(self.least_dared_depth)
    }

    pub(super) fn dare_deeper(&mut self, view: View) {
        self.least_dared_depth = self.dared_depth(view).saturating_add(1);
    }

    /// The first floor of a dungeon below those cleared, if the bot dares it and would gain by it.
    fn next_floor_of(&self, view: View, mouth: MouthId) -> Option<FloorId> {
        let Span { min: first, max: last } = view.dungeon(mouth).depths;
        let dared = self.dared_depth(view);
        let depth = self.cleared.get(&mouth).map_or(Some(first), |cleared| cleared.checked_add(1))?;
        let felt_depth = if depth == last { depth.saturating_add(KEEPER_EXTRA_DEPTH) } else { depth };
        let is_outgrown = last.saturating_add(OUTGROWN_BY) < dared.min(view.greatest_depth());
        (depth <= last && felt_depth <= dared && !is_outgrown).then_some(FloorId { mouth, depth })
    }

    /// The next floor of the shallowest dungeon that has one.
    pub(super) fn next_floor(&self, view: View) -> Option<FloorId> {
        let found = view.found().filter_map(|found| match found.landmark {
            Landmark::Mouth(mouth) => Some(mouth),
            Landmark::Place(_) => None,
        });
        let reachable = found.chain([MouthId::SHALLOWEST]).filter(|mouth| !self.unreachable.contains(mouth));
        let floors = reachable.filter_map(|mouth| self.next_floor_of(view, mouth));
        floors.min_by_key(|floor| view.dungeon(floor.mouth).depths.min)
    }

    pub(super) fn act_on_floor(&mut self, view: View, floor: FloorId) -> Option<Command> {
        // Work that lies off the way to the next dungeon is taken only for the jobs that follow it.
        let is_detour = |task: &Task| matches!(task, Task::Bounty(_) | Task::Restore(_));
        if let Some(job) = view.jobs().iter().position(|job| !job.is_done() && is_detour(&job.task)) {
            return Some(Command::Abandon(job));
        }
        let is_cleared = self.cleared.get(&floor.mouth).is_some_and(|&depth| depth >= floor.depth);
        let turns_away = self.town_trip.turns_since(view);
        let is_due_in_town =
            || supplies::is_running_out(view, turns_away) || supplies::is_worth_shopping(view, turns_away);
        if is_cleared && is_due_in_town() {
            self.town_trip.is_wanted = true;
        }
        let dares = floor.depth <= self.dared_depth(view).saturating_add(DEPTH_TOLERANCE);
        if !self.town_trip.is_wanted && !is_cleared && dares {
            if let Some(command) = self.search_floor(view, floor) {
                return Some(command);
            }
            if has_living_keeper(view, floor) {
                self.town_trip.is_wanted = true;
            } else {
                self.cleared.insert(floor.mouth, floor.depth);
                self.town_trip.is_wanted = is_due_in_town();
            }
        }
        match self.next_floor_of(view, floor.mouth) {
            Some(next) if !self.town_trip.is_wanted && next.depth > floor.depth => {
                self.take_stairs(view, TileKind::WayDown).or_else(|| self.leave_dungeon(view))
            }
            Some(_) if !self.town_trip.is_wanted => self.take_stairs(view, TileKind::WayUp),
            _ => self.leave_dungeon(view),
        }
    }

    /// None once the floor is known and has no keeper, or has taken too long.
    fn search_floor(&mut self, view: View, floor: FloorId) -> Option<Command> {
        let visit = &mut self.floor_visit;
        if view.clock.turn() - visit.since_turn >= LONGEST_VISIT && !visit.is_last_stand {
            return None;
        }
        if visit.patrol.is_empty() {
            if let Some(step) = self.path.step(view, Goal::Explore) {
                return Some(step);
            }
            let can_stand = |pos: &GridPos| view.tile(*pos).is_some_and(|tile| tile.kind.can_be_stood_on());
            visit.patrol = floor.rect().grids().filter(can_stand).step_by(PATROL_SPACING).collect();
        }
        if !has_living_keeper(view, floor) {
            visit.patrol.clear();
            return self.path.step(view, Goal::Explore);
        }
        visit.patrol.retain(|&pos| !view.is_visible(pos));
        while let Some(&stop) = visit.patrol.last() {
            if let Some(step) = self.path.step(view, Goal::beside(stop)) {
                return Some(step);
            }
            visit.patrol.pop();
        }
        Some(Command::Wait)
    }

    fn leave_dungeon(&mut self, view: View) -> Option<Command> {
        self.town_trip.is_wanted = true;
        self.recall_to_town(view)
            .or_else(|| self.take_stairs(view, TileKind::WayUp))
            .or_else(|| powers::recall(view, Target::Nothing))
    }

    /// Takes the stair underfoot, walks to one, or looks for one.
    fn take_stairs(&mut self, view: View, kind: TileKind) -> Option<Command> {
        if view.tile(view.pos).is_some_and(|tile| tile.kind == kind) {
            return Some(if kind == TileKind::WayUp { Command::Ascend } else { Command::Descend });
        }
        self.path.step(view, Goal::Stair(kind)).or_else(|| self.path.step(view, Goal::Unknown))
    }
}

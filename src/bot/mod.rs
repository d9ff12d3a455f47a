//! The computer's player of the adventure. It reads only the hero's view, and gives only ordinary commands.

mod combat;
mod dungeon;
mod gear;
mod hiring;
mod inventory;
mod moves;
mod pathing;
mod picks;
mod points;
mod powers;
mod progress;
mod reclaiming;
mod roads;
mod run;
mod shopping;
mod sieges;
mod skill;
mod stand;
mod supplies;
mod surface;
mod survival;
#[cfg(test)]
mod tests;
mod weather;

pub use dungeon::keeper_kills;
pub use run::{Stuck, Style, begin, play};
pub use skill::Skill;

use crate::adventure::{ActorId, Command, View};
use crate::base::GridPos;
use crate::data::{Id, Status, Talent};
use crate::world::MouthId;
use pathing::{Goal, Path};
use progress::Stall;
use std::collections::{BTreeMap, BTreeSet};

/// Turns for which enemies and wounds are ignored, to get out of a stall.
const RECKLESS_TURNS: u64 = 150;
/// A move of more steps than this between two commands was a teleport.
const LONGEST_STEP: i32 = 12;

/// All that the bot remembers between commands.
#[derive(Default)]
struct Bot {
    /// The path to pick. With none, the seed chooses.
    chosen_path: Option<Id<Talent>>,
    skill: Skill,
    path: Path,
    stand: stand::Stand,
    floor_visit: dungeon::FloorVisit,
    town_trip: surface::TownTrip,
    journey: Option<surface::Journey>,
    progress: progress::Progress,
    pack_care: inventory::PackCare,
    visits: points::Visits,
    last_pos: Option<GridPos>,
    reclaimer: reclaiming::Reclaimer,
    /// The deepest floor finished with in each dungeon.
    cleared: BTreeMap<MouthId, u8>,
    /// How often it has gone to each keeper's floor.
    keeper_attempts: BTreeMap<MouthId, u8>,
    /// The turn on which it joined each siege, by when that began.
    sieges_joined: BTreeMap<u64, u64>,
    /// Mouths that it found no way to.
    unreachable: BTreeSet<MouthId>,
    /// The ends of roads and the loot that it has been to or given up.
    tried: BTreeSet<GridPos>,
    /// The turns spent on each enemy.
    turns_spent: BTreeMap<ActorId, u32>,
    /// Where the enemy being chased was last seen.
    chased: Option<GridPos>,
    /// It dares at least this depth. It rises each time that the bot runs out of things that it dares.
    least_dared_depth: u8,
    /// The turn until which enemies and wounds are ignored.
    reckless_until: u64,
    /// The last command was refused.
    was_refused: bool,
}

impl Bot {
    /// The next command: that of the most urgent concern that has one.
    fn decide(&mut self, view: View) -> Command {
        self.notice_moves(view);
        self.notice_stall(view);
        self.stand.update(view);
        if self.was_refused {
            return if view.is_indoors() { Command::Leave } else { Command::Wait };
        }
        if let Some(dialog) = view.dialog() {
            self.pack_care = inventory::PackCare::default();
            return self.choose_deal(view, &dialog).unwrap_or(Command::Leave);
        }
        let pick = if self.skill == Skill::Full { picks::pick(view, self.chosen_path) } else { None };
        let wanted = pick
            .or_else(|| self.choose_at_point(view))
            .or_else(|| self.leave_water(view))
            .or_else(|| self.leave_harm(view))
            .or_else(|| self.recall_to_town(view))
            .or_else(|| self.stop_arson(view))
            .or_else(|| self.fight(view))
            .or_else(|| self.keep_stand(view))
            .or_else(|| self.pack_care.next_command(view))
            .or_else(|| self.rest(view))
            .or_else(|| self.chase(view))
            .or_else(|| self.advance(view))
            .unwrap_or(Command::Wait);
        if self.skill == Skill::Full {
            dungeon::heed_rule(view, weather::heed_lightning(view, wanted))
        } else {
            wanted
        }
    }

    fn leave_water(&mut self, view: View) -> Option<Command> {
        let is_drowning = pathing::is_deep(view, view.pos) && !view.sheet.can_swim();
        if is_drowning { self.path.step(view, Goal::Land) } else { None }
    }

    /// Steps out of fire or gas, unless the way is long and lasts: a path that crosses it is then kept to.
    fn leave_harm(&self, view: View) -> Option<Command> {
        let is_lasting = view.hazards().at(view.pos).all(|hazard| hazard.turns_left.is_none());
        let is_crossing = is_lasting && self.path.steps_left() > 0 && view.threats().next().is_none();
        if is_crossing || view.statuses.has(Status::Held) {
            return None;
        }
        let way_out = view.hazards().way_out()?;
        Some(survival::heal_to_get_out(view).unwrap_or(Command::Step(way_out)))
    }

    /// Gets on with the game, when nothing else needs doing.
    fn advance(&mut self, view: View) -> Option<Command> {
        match view.floor() {
            Some(floor) => self.act_on_floor(view, floor),
            // Ending one journey takes no turn, so the next is begun at once.
            None => self
                .lift_siege(view)
                .or_else(|| self.act_on_surface(view))
                .or_else(|| self.act_on_surface(view)),
        }
    }

    /// Drops the plans that a change of floor or a teleport has spoilt.
    fn notice_moves(&mut self, view: View) {
        let last_pos = self.last_pos.replace(view.pos);
        if self.floor_visit.floor != view.floor() {
            if self.floor_visit.floor.is_none() {
                self.town_trip = surface::TownTrip::ended_now(view);
                self.unreachable.clear();
            }
            self.begin_floor_visit(view);
            self.drop_plans();
            self.turns_spent.clear();
        } else if last_pos.is_some_and(|pos| pos.steps_to(view.pos) > LONGEST_STEP) {
            self.chased = None;
            self.replan_journey(view);
        }
    }

    fn notice_stall(&mut self, view: View) {
        let Some(stall) = self.progress.update(view) else { return };
        self.reckless_until = view.clock.turn() + RECKLESS_TURNS;
        self.drop_plans();
        self.give_up_floor(view);
        if stall == Stall::Circling {
            self.tried.clear();
            self.unreachable.clear();
            self.dare_deeper(view);
        }
    }

    fn drop_plans(&mut self) {
        self.path = Path::default();
        self.journey = None;
        self.chased = None;
        self.stand = stand::Stand::default();
    }
}

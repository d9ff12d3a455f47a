//! Meeting a group in a corridor, where it must come one at a time.

use super::Bot;
use super::pathing::Goal;
use crate::adventure::{Command, Creature, Mood, View};
use crate::base::{Dir, GridPos};
use crate::data::{Habit, Perk, Requirement, Situation, Status};

/// Enemies count as a group within this many grids.
const GROUP_RANGE: i32 = 7;
/// A group is worth drawing off if it would cost this share of the hero's health.
const WORTHWHILE_COST: f32 = 0.3;
const LONGEST_WITHDRAWAL: i32 = 7;
/// A corridor's grid has no more open sides than this.
const CORRIDOR_SIDES: usize = 2;
/// Turns that it waits for the next enemy to come.
const LONGEST_WAIT: u64 = 5;
/// Turns after one stand before the next, so that it does not pace between a corridor and a group that stays put.
const TURNS_BETWEEN_STANDS: u64 = 15;

/// The corridor that the bot is making for, or fighting in.
#[derive(Default)]
pub struct Stand {
    at: Option<GridPos>,
    is_reached: bool,
    /// The turn on which it is given up. With no corridor, the first on which another may be chosen.
    until: u64,
}

/// Whether it will come to the hero, by the floor.
fn will_close(enemy: &Creature) -> bool {
    let stays_off = [Habit::KeepsRange, Habit::Rooted, Habit::Aquatic, Habit::PassesWalls];
    matches!(enemy.mood, Mood::Hunting(_)) && !stays_off.into_iter().any(|habit| enemy.species.has(habit))
}

fn shuns_corridors(view: View) -> bool {
    let in_corridor = Requirement::Owner(Situation::InCorridor);
    view.sheet
        .traits
        .flags
        .iter()
        .any(|perk| matches!(perk, Perk::Deals(..0, requires) if requires.contains(&in_corridor)))
}

/// Whether enemies can come at a grid only from before and behind. A corridor's mouth is too wide for that.
fn is_narrow(view: View, pos: GridPos) -> bool {
    let is_open = |&dir: &Dir| view.tile(pos.step(dir)).is_none_or(|tile| tile.kind.can_be_stood_on());
    Dir::ALL.into_iter().filter(is_open).count() <= CORRIDOR_SIDES
}

/// The nearest corridor that can be walked to with none of the group getting in a blow, and the steps to it.
fn nearest_corridor(view: View, group: &[Creature]) -> Option<(GridPos, i32)> {
    let is_clear = |pos| {
        view.tile(pos).is_some_and(|tile| tile.kind.is_firm() && !tile.kind.is_slow())
            && view.peril_at(pos).is_none()
    };
    let mut reached = vec![view.pos];
    let mut ring = vec![view.pos];
    for steps in 0..=LONGEST_WITHDRAWAL {
        if let Some(&pos) = ring.iter().find(|&&pos| is_narrow(view, pos)) {
            return Some((pos, steps));
        }
        for pos in std::mem::take(&mut ring).into_iter().flat_map(|pos| pos.around(1)) {
            let is_ahead = group.iter().all(|enemy| enemy.pos.steps_to(pos) > steps + 1);
            if is_ahead && !reached.contains(&pos) && is_clear(pos) {
                reached.push(pos);
                ring.push(pos);
            }
        }
    }
    None
}

impl Stand {
    /// Call it before each command.
    pub fn update(&mut self, view: View) {
        let turn = view.clock.turn();
        let Some(at) = self.at else { return };
        let was_driven_off = self.is_reached && view.pos != at;
        self.is_reached |= view.pos == at;
        if was_driven_off || turn > self.until {
            self.at = None;
            self.until = turn + TURNS_BETWEEN_STANDS;
        } else if self.is_reached && view.threats().any(|enemy| enemy.pos.steps_to(at) == 1) {
            self.until = turn + LONGEST_WAIT;
        }
    }

    /// Chooses a corridor, if a group is coming that is worth it.
    pub fn consider(&mut self, view: View, awake: &[Creature]) {
        let turn = view.clock.turn();
        let cannot_walk = view.statuses.has(Status::Held) || view.statuses.has(Status::Confused);
        if self.at.is_some() || turn < self.until || cannot_walk || shuns_corridors(view) {
            return;
        }
        let is_near = |enemy: &Creature| enemy.pos.steps_to(view.pos) <= GROUP_RANGE;
        let group: Vec<Creature> = awake.iter().copied().filter(is_near).filter(will_close).collect();
        let cost: f32 = group.iter().map(|&enemy| view.outlook(enemy).cost).sum();
        let others = awake.len() - group.len();
        if group.len() < 2 || others >= group.len() || cost < view.health as f32 * WORTHWHILE_COST {
            return;
        }
        if let Some((pos, steps)) = nearest_corridor(view, &group) {
            *self =
                Stand { at: Some(pos), is_reached: steps == 0, until: turn + steps as u64 + LONGEST_WAIT };
        }
    }
}

impl Bot {
    /// A step toward the chosen corridor, unless that is into a warned attack.
    pub(super) fn withdraw(&mut self, view: View) -> Option<Command> {
        let step = self.path.step(view, Goal::at(self.stand.at?))?;
        let is_menaced = matches!(step, Command::Step(dir) if view.menaced().contains(&view.pos.step(dir)));
        (!is_menaced).then_some(step)
    }

    /// Goes to the chosen corridor, and waits there for the group.
    pub(super) fn keep_stand(&mut self, view: View) -> Option<Command> {
        if self.stand.at? == view.pos { Some(Command::Wait) } else { self.withdraw(view) }
    }
}

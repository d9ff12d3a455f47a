//! The bot's way to somewhere near. Unlike a player's walk, it will cross a trap or cut through a creature.

use crate::adventure::{Command, Refusal, View};
use crate::base::{Dir, GridPos, Rect, path};
use crate::data::TileKind;
use std::collections::VecDeque;

const STEP: u32 = 10;
const UNKNOWN: u32 = 22;
/// Grids searched before giving up. A floor has fewer.
const SEARCH: usize = 9000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// Within so many steps of a grid.
    Near(GridPos, i32),
    /// Loot, a parcel, or the edge of the known.
    News,
    Stair(TileKind),
    Land,
}

struct Ground<'a> {
    view: View<'a>,
    goal: Goal,
    loot: Vec<GridPos>,
    /// An errand within a place keeps within its walls: one step outside them, and the bot would forget it.
    walls: Option<Rect>,
    /// What it costs to get past each creature and trap. None where it cannot be done.
    hindrances: Vec<(GridPos, Option<u32>)>,
}

pub fn is_deep(view: View, pos: GridPos) -> bool {
    view.tile(pos).is_some_and(|tile| tile.kind == TileKind::Deep)
}

impl<'a> Ground<'a> {
    fn new(view: View<'a>, goal: Goal) -> Self {
        let creatures = view.creatures().filter(|it| !it.makes_way());
        let creatures = creatures.map(|it| (it.pos, (!it.is_neutral()).then_some(8 * STEP)));
        let traps = view.traps().filter(|_| !view.sheet.floats()).map(|(pos, _)| (pos, Some(60 * STEP)));
        let loot = view.loot().filter(|(_, it)| !it.is_ignored).map(|(pos, _)| pos);
        let loot = loot.chain(view.parcel().map(|(pos, _)| pos)).filter(|&pos| pos != view.pos);
        let holds_goal = |walls: &Rect| matches!(goal, Goal::Near(pos, _) if walls.contains(pos));
        Self {
            view,
            goal,
            walls: view.place().map(|place| place.rect).filter(holds_goal),
            loot: if goal == Goal::News { loot.collect() } else { Vec::new() },
            hindrances: creatures.chain(traps).collect(),
        }
    }

    fn cost(&self, to: GridPos) -> Option<u32> {
        let view = self.view;
        if self.walls.is_some_and(|walls| !walls.contains(to)) {
            return None;
        }
        let Some(tile) = view.tile(to) else {
            let guesses = view.floor().is_none() && matches!(self.goal, Goal::Near(..));
            return (guesses && view.bounds().contains(to)).then_some(UNKNOWN);
        };
        let ground = match tile.kind {
            TileKind::Door if self.goal == Goal::Near(to, 0) => STEP,
            TileKind::Gate if view.is_locked(to) => return None,
            TileKind::Deep if view.sheet.floats() => STEP,
            TileKind::Deep if view.sheet.can_swim() || is_deep(view, view.pos) => 20 * STEP,
            TileKind::Deep => return None,
            kind if !kind.can_be_stood_on() => return None,
            kind if kind.is_slow() => 2 * STEP,
            TileKind::Open | TileKind::Tree if view.floor().is_none() => STEP + 2,
            _ => STEP,
        };
        self.hindrances.iter().filter(|it| it.0 == to).try_fold(ground, |sum, it| Some(sum + it.1?))
    }
}

impl path::Map for Ground<'_> {
    type Node = GridPos;

    fn moves(&mut self, from: GridPos, reach: &mut impl FnMut(GridPos, u32)) {
        for dir in Dir::ALL {
            if let Some(cost) = self.cost(from.step(dir)) {
                reach(from.step(dir), cost + u32::from(dir.is_diagonal()));
            }
        }
    }

    fn estimate(&self, from: GridPos) -> u32 {
        if let Goal::Near(goal, _) = self.goal { from.steps_to(goal) as u32 * (STEP + 2) } else { 0 }
    }

    fn is_goal(&self, pos: GridPos) -> bool {
        let view = self.view;
        let is_unknown = |near| view.tile(near).is_none() && view.bounds().contains(near);
        match self.goal {
            Goal::Near(goal, reach) => pos.steps_to(goal) <= reach,
            Goal::News => self.loot.contains(&pos) || (pos != view.pos && pos.around(1).any(is_unknown)),
            Goal::Stair(kind) => view.tile(pos).is_some_and(|tile| tile.kind == kind),
            Goal::Land => !is_deep(view, pos),
        }
    }
}

#[derive(Default)]
pub struct Way {
    goal: Option<Goal>,
    /// Each grid, with what it was expected to cost.
    steps: VecDeque<(GridPos, Option<u32>)>,
}

impl Way {
    pub fn steps_left(&self) -> usize {
        self.steps.len()
    }

    pub fn leads_to(&self, goal: Goal) -> bool {
        self.goal == Some(goal) && !self.steps.is_empty()
    }

    /// None on arriving, or if there is no way.
    pub fn step(&mut self, view: View, goal: Goal) -> Option<Command> {
        let (here, mut ground) = (view.pos, Ground::new(view, goal));
        let is_sound = self.goal == Some(goal)
            && self.steps.front().is_some_and(|(next, _)| next.steps_to(here) == 1)
            && self.steps.back().is_some_and(|&(end, _)| path::Map::is_goal(&ground, end))
            && self
                .steps
                .iter()
                .take(2)
                .all(|&(pos, cost)| ground.cost(pos).is_some_and(|it| Some(it) <= cost));
        if !is_sound {
            let grids = path::find(&mut ground, [(here, 0)], SEARCH).unwrap_or_default();
            self.steps = grids.into_iter().skip(1).map(|pos| (pos, ground.cost(pos))).collect();
            self.goal = Some(goal);
        }
        let (next, _) = self.steps.pop_front()?;
        let step = Command::Step(here.dir_to(next)?);
        let springs = matches!(view.peril_at(next), Some(Refusal::WouldSpring(_)));
        Some(if springs { Command::Insist(step.into()) } else { step })
    }
}

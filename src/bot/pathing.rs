//! The bot's path to somewhere near. Unlike a player's walk, it will cross a trap or cut through a creature.

use crate::adventure::{Command, Refusal, RuleView, SeenHazard, View, WarView};
use crate::base::{Dir, GridPos, Rect, path};
use crate::data::TileKind;
use foldhash::HashMap;
use std::collections::VecDeque;

/// The cost of a step on a road or a floor.
const STEP: u32 = 10;
const OFF_ROAD: u32 = STEP + 2;
const UNKNOWN: u32 = 22;
const SWIMMING: u32 = 20 * STEP;
const PAST_CREATURE: u32 = 8 * STEP;
const PAST_CAMP: u32 = 8 * STEP;
const OVER_TRAP: u32 = 60 * STEP;
const THROUGH_HARM: u32 = 30 * STEP;
const THROUGH_SNARE: u32 = 10 * STEP;
/// Grids searched before giving up. A floor has fewer.
const SEARCH_LIMIT: usize = 9000;

/// Where a path leads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// To within `reach` steps of a grid.
    Near {
        pos: GridPos,
        reach: i32,
    },
    /// To loot, a parcel, or the edge of the known.
    Explore,
    /// The edge of the known, whatever loot there is.
    Unknown,
    Stair(TileKind),
    /// Out of deep water.
    Land,
}

impl Goal {
    pub fn at(pos: GridPos) -> Goal {
        Goal::Near { pos, reach: 0 }
    }

    pub fn beside(pos: GridPos) -> Goal {
        Goal::Near { pos, reach: 1 }
    }
}

/// What the hero knows of the ground, as a map to search for one goal.
struct SearchMap<'a> {
    view: View<'a>,
    goal: Goal,
    loot: Vec<GridPos>,
    /// An errand within a place keeps within its walls: one step outside them, and the bot would forget it.
    walls: Option<Rect>,
    /// What the creatures, traps and hazards on a grid add to its cost. None if it cannot be passed.
    obstacles: HashMap<GridPos, Option<u32>>,
    camps: Vec<Rect>,
}

pub fn is_deep(view: View, pos: GridPos) -> bool {
    view.tile(pos).is_some_and(|tile| tile.kind == TileKind::Deep)
}

impl<'a> SearchMap<'a> {
    fn new(view: View<'a>, goal: Goal) -> Self {
        let mut obstacles = HashMap::default();
        let mut add = |pos, extra: Option<u32>| {
            let sum: &mut Option<u32> = obstacles.entry(pos).or_insert(Some(0));
            *sum = sum.zip(extra).map(|(sum, extra)| sum + extra);
        };
        for creature in view.creatures().filter(|it| !it.makes_way()) {
            add(creature.pos, (!creature.is_neutral()).then_some(PAST_CREATURE));
        }
        for (pos, _) in view.traps().filter(|_| !view.sheet.floats()) {
            add(pos, Some(OVER_TRAP));
        }
        for pos in view.hazards().known().map(|hazard| hazard.pos) {
            if let Some(risk) = view.hazards().risk_at(pos) {
                add(pos, Some(if risk.harm.is_some() { THROUGH_HARM } else { THROUGH_SNARE }));
            }
        }
        for pos in RuleView::of(view).into_iter().flat_map(RuleView::shunned) {
            add(pos, Some(OVER_TRAP));
        }
        let mut loot = Vec::new();
        if goal == Goal::Explore {
            loot.extend(view.loot().filter(|(_, it)| !it.is_ignored).map(|(pos, _)| pos));
            loot.extend(view.parcel().map(|(pos, _)| pos));
            loot.retain(|&pos| pos != view.pos);
        }
        let holds_goal = |walls: &Rect| matches!(goal, Goal::Near { pos, .. } if walls.contains(pos));
        let walls = view.place().map(|place| place.rect).filter(holds_goal);
        let camps = if let Goal::Near { pos, .. } = goal {
            WarView::of(view).camps_to_avoid(pos)
        } else {
            Vec::new()
        };
        Self { view, goal, loot, walls, obstacles, camps }
    }

    /// None where the bot would not step.
    fn cost(&self, to: GridPos) -> Option<u32> {
        let view = self.view;
        if self.walls.is_some_and(|walls| !walls.contains(to)) {
            return None;
        }
        let exposure = if self.camps.iter().any(|camp| camp.contains(to)) { PAST_CAMP } else { 0 };
        let Some(tile) = view.tile(to) else {
            let may_guess = view.floor().is_none() && matches!(self.goal, Goal::Near { .. });
            return (may_guess && view.bounds().contains(to)).then_some(UNKNOWN + exposure);
        };
        let cost = match tile.kind {
            TileKind::Door if self.goal == Goal::at(to) => STEP,
            TileKind::Gate if view.is_locked(to) => return None,
            TileKind::Deep if view.sheet.floats() => STEP,
            TileKind::Deep if view.sheet.can_swim() || is_deep(view, view.pos) => SWIMMING,
            TileKind::Deep => return None,
            kind if !kind.can_be_stood_on() => return None,
            kind if kind.is_slow() => 2 * STEP,
            TileKind::Open | TileKind::Tree if view.floor().is_none() => OFF_ROAD,
            _ => STEP,
        };
        Some(cost + exposure + self.obstacles.get(&to).copied().unwrap_or(Some(0))?)
    }
}

impl path::Map for SearchMap<'_> {
    type Node = GridPos;

    fn moves(&mut self, from: GridPos, reach: &mut impl FnMut(GridPos, u32)) {
        for dir in Dir::ALL {
            if let Some(cost) = self.cost(from.step(dir)) {
                reach(from.step(dir), cost + u32::from(dir.is_diagonal()));
            }
        }
    }

    fn estimate(&self, from: GridPos) -> u32 {
        if let Goal::Near { pos, .. } = self.goal { from.steps_to(pos) as u32 * OFF_ROAD } else { 0 }
    }

    fn is_goal(&self, here: GridPos) -> bool {
        let view = self.view;
        let is_unknown = |near| view.tile(near).is_none() && view.bounds().contains(near);
        match self.goal {
            Goal::Near { pos, reach } => here.steps_to(pos) <= reach,
            Goal::Explore | Goal::Unknown => {
                self.loot.contains(&here) || (here != view.pos && here.around(1).any(is_unknown))
            }
            Goal::Stair(kind) => view.tile(here).is_some_and(|tile| tile.kind == kind),
            Goal::Land => !is_deep(view, here),
        }
    }
}

/// One step of a path.
struct PlannedStep {
    pos: GridPos,
    expected_cost: Option<u32>,
}

/// The path being followed, which is kept for as long as it looks sound.
#[derive(Default)]
pub struct Path {
    goal: Option<Goal>,
    steps: VecDeque<PlannedStep>,
}

impl Path {
    pub fn steps_left(&self) -> usize {
        self.steps.len()
    }

    pub fn leads_to(&self, goal: Goal) -> bool {
        self.goal == Some(goal) && !self.steps.is_empty()
    }

    /// The next step toward `goal`. None on arriving, or if there is no way.
    pub fn step(&mut self, view: View, goal: Goal) -> Option<Command> {
        let mut map = SearchMap::new(view, goal);
        if !self.is_sound(&map) {
            let grids = path::find(&mut map, [(view.pos, 0)], SEARCH_LIMIT).unwrap_or_default();
            self.steps = grids
                .into_iter()
                .skip(1)
                .map(|pos| PlannedStep { pos, expected_cost: map.cost(pos) })
                .collect();
            self.goal = Some(goal);
        }
        let next = self.steps.pop_front()?.pos;
        let will_pass = |hazard: SeenHazard| hazard.kind.harm.is_some() && hazard.turns_left.is_some();
        if view.peril_at(next).is_some()
            && view.creature_at(next).is_none()
            && view.hazards().at(next).any(will_pass)
        {
            return Some(Command::Wait);
        }
        let step = view.hazards().sure_step(view.pos.dir_to(next)?);
        let springs_trap = matches!(view.peril_at(next), Some(Refusal::WouldSpring(_)));
        Some(if springs_trap { Command::Insist(step.into()) } else { step })
    }

    /// Whether it still leads from the hero to the goal, with its next steps no dearer than was expected.
    fn is_sound(&self, map: &SearchMap) -> bool {
        let is_as_expected =
            |step: &PlannedStep| map.cost(step.pos).is_some_and(|cost| Some(cost) <= step.expected_cost);
        self.goal == Some(map.goal)
            && self.steps.front().is_some_and(|next| next.pos.steps_to(map.view.pos) == 1)
            && self.steps.back().is_some_and(|last| path::Map::is_goal(map, last.pos))
            && self.steps.iter().take(2).all(is_as_expected)
    }
}

//! The way to a grid, over what the hero knows.

use super::is_paved;
use crate::adventure::View;
use crate::base::{Array2, BlockPos, Dir, GridPos, path};
use crate::data::TileKind;
use crate::world::Tile;
use std::collections::{BTreeMap, VecDeque};

const ROAD: u32 = 10;
/// What a grid is guessed to cost before it is seen.
const UNKNOWN: u32 = 30;
/// Grids searched before giving up: enough for a road across the widest world, and for a walk on screen.
const LONG_SEARCH: usize = 1_500_000;
const SHORT_SEARCH: usize = 12_000;
const ON_SCREEN: i32 = 48;

/// None where the hero would not go. Roads are preferred by more than the time that they save.
fn cost(kind: TileKind) -> Option<u32> {
    match kind {
        _ if !kind.can_be_stood_on() => None,
        _ if is_paved(kind) => Some(ROAD),
        TileKind::Open => Some(19),
        TileKind::Tree => Some(25),
        TileKind::Deep => Some(120),
        _ => Some(45),
    }
}

/// Whether a planned step still looks sound. A creature that will not make way is walked round.
pub fn can_pass(view: View, step: GridPos, goal: GridPos) -> bool {
    let ground = view
        .tile(step)
        .is_none_or(|tile| cost(tile.kind).is_some() || (step == goal && tile.kind == TileKind::Door));
    ground
        && view.peril_at(step).is_none()
        && view.creature_at(step).is_none_or(|creature| creature.makes_way(view.data))
}

struct Planner<'a> {
    view: View<'a>,
    goal: GridPos,
    /// How near counts as there.
    reach: i32,
    into_unknown: bool,
    /// Safely, or because the hero is out of their depth already.
    swims: bool,
    /// What each grid still to go is expected to cost. Above a road's, the search is quick but not exact.
    optimism: u32,
    occupied: Vec<GridPos>,
    blocks: BTreeMap<BlockPos, Array2<GridPos, Option<Tile>>>,
}

impl Planner<'_> {
    fn kind(&mut self, pos: GridPos) -> Option<TileKind> {
        let remembered =
            || self.blocks.entry(pos.block()).or_insert_with(|| self.view.tiles(pos.block().rect()))[pos];
        self.view.tile(pos).or_else(remembered).map(|tile| tile.kind)
    }
}

impl path::Map for Planner<'_> {
    type Node = GridPos;

    fn moves(&mut self, from: GridPos, reach: &mut impl FnMut(GridPos, u32)) {
        for dir in Dir::ALL {
            let to = from.step(dir);
            let cost = match self.kind(to) {
                _ if self.occupied.contains(&to) || !self.view.bounds().contains(to) => None,
                Some(TileKind::Door) if to == self.goal => Some(ROAD),
                _ if to != self.goal && self.view.is_locked(to) => None,
                Some(TileKind::Deep) if !self.swims => None,
                Some(kind) => cost(kind),
                None => self.into_unknown.then_some(UNKNOWN),
            };
            // A diagonal takes no longer, but a walk that zigzags looks drunk.
            if let Some(cost) = cost {
                reach(to, cost + 2 * u32::from(dir.is_diagonal()));
            }
        }
    }

    fn estimate(&self, from: GridPos) -> u32 {
        let (dx, dy) = (from.x.abs_diff(self.goal.x), from.y.abs_diff(self.goal.y));
        dx.max(dy) * self.optimism + dx.min(dy) * 2
    }

    fn is_goal(&self, pos: GridPos) -> bool {
        pos.steps_to(self.goal) <= self.reach
    }
}

/// The steps from where the hero stands. A far goal is sought over known ground first.
pub fn plan(view: View, goal: GridPos) -> Option<VecDeque<GridPos>> {
    let traps = view.traps().map(|(pos, _)| pos).filter(|&pos| view.peril_at(pos).is_some());
    let occupied =
        view.creatures().filter(|it| !it.makes_way(view.data)).map(|it| it.pos).chain(traps).collect();
    let mut planner = Planner {
        view,
        goal,
        reach: 0,
        into_unknown: true,
        swims: view.sheet.can_swim() || view.tile(view.hero.pos).is_some_and(|it| it.kind == TileKind::Deep),
        optimism: ROAD,
        occupied,
        blocks: BTreeMap::new(),
    };
    let solid = planner.kind(goal).is_some_and(|kind| cost(kind).is_none() && kind != TileKind::Door);
    planner.reach = i32::from(solid || planner.occupied.contains(&goal));

    let start = [(view.hero.pos, 0)];
    let route = if view.floor().is_some() {
        planner.into_unknown = planner.kind(goal).is_none();
        path::find(&mut planner, start, SHORT_SEARCH)
    } else if view.hero.pos.steps_to(goal) <= ON_SCREEN {
        path::find(&mut planner, start, SHORT_SEARCH)
    } else {
        planner.into_unknown = false;
        let by_known_ground = planner.kind(goal).and_then(|_| path::find(&mut planner, start, LONG_SEARCH));
        by_known_ground.or_else(|| {
            (planner.into_unknown, planner.optimism) = (true, UNKNOWN + 2);
            path::find(&mut planner, start, LONG_SEARCH / 8)
        })
    };
    Some(route?.into_iter().skip(1).collect())
}

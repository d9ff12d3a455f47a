//! What the hero expects each grid to cost, from what they have seen and what their map shows.

use super::is_paved;
use crate::adventure::{RuleView, View, WarView};
use crate::base::{Array2, BLOCK, BlockPos, GridPos, Rect};
use crate::data::{Perk, Terrain, TileKind};

/// The cost of a step on a road, which takes one turn. All other costs are on this scale.
pub const ROAD: u32 = 100;
/// Added to a diagonal step. It takes no longer, but a walk that zigzags looks wrong.
pub const DIAGONAL: u32 = 2;
/// The guess for a grid that is neither seen nor on the map: open ground, with an average share of detours.
pub const UNKNOWN: u32 = 115;
/// The guess for an unseen grid of a place on the way, whose gates may be anywhere.
const UNKNOWN_STREETS: u32 = 4 * ROAD;
/// The guess for an unseen grid of such a place's wall: the walk along it to a gate.
const UNKNOWN_WALL: u32 = 25 * ROAD;
/// The guess for an unseen grid of a dungeon floor, most of which is rock.
const UNKNOWN_UNDERGROUND: u32 = 2 * ROAD;
/// Added to the step off the map near a river or a sea, for a hero who cannot swim. The water most likely runs on,
/// and without this a route would go round the end of what the map shows of it.
const PAST_WATERS_END: u16 = 30 * ROAD as u16;
/// How near that is, in blocks.
const WATER_REACH: i32 = 2;
/// Added to a step in deep water, so that a dry way of about the same length is taken.
const SWIMMING: u32 = ROAD / 2;
/// The cost of deep water to a hero who is drowning in it.
const DROWNING: u32 = 20 * ROAD;
/// The cost of a web, or of fire to a hero who is already in it.
const RISKY: u16 = 15 * ROAD as u16;

/// Added to a step near a besieging host.
const PAST_CAMP: u32 = 8 * ROAD;

const GRIDS_IN_BLOCK: usize = (BLOCK * BLOCK) as usize;

/// How much a route gives up to stay on a road.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Preference {
    /// A road is taken when it is about as quick as any other way.
    #[default]
    Quickest,
    /// A road is taken even when it is nearly twice as long, and a far journey keeps to ground already seen.
    Roads,
}

impl Preference {
    /// Added to each step off a road.
    fn off_road(self) -> u32 {
        match self {
            Preference::Quickest => 6,
            Preference::Roads => 90,
        }
    }
}

/// What a plan assumes of grids that have not been seen. The world map shows the lie of the land round where the hero
/// has been, but no road or bridge that has not been seen, so it can show a barrier where there is a way.
#[derive(Clone, Copy, PartialEq)]
pub enum Unseen {
    Impassable,
    Passable,
    /// As the map shows them, and passable beyond it.
    AsMapped,
    /// The same, but passable within the rectangle.
    AsMappedOutside(Rect),
}

/// What the hero expects of one grid.
#[derive(Clone, Copy)]
pub struct Expected {
    /// None if it is neither seen nor on the map.
    pub kind: Option<TileKind>,
    /// None where the hero would not step.
    pub cost: Option<u16>,
    /// Added to a step onto it from a grid whose kind is known.
    entry_cost: u16,
    /// A search has already gone on from here.
    pub is_expanded: bool,
}

/// The expectations for one plan, worked out a block at a time as a search reaches them.
pub struct CostMap<'a> {
    view: View<'a>,
    goal: GridPos,
    preference: Preference,
    unseen: Unseen,
    /// The places and mouths found, where the map's wild land has been built over.
    landmarks: Vec<Rect>,
    camps: Vec<Rect>,
    /// For each block, one more than its index in `blocks`; or 0 until it is needed.
    numbers: Array2<BlockPos, u32>,
    blocks: Vec<[Expected; GRIDS_IN_BLOCK]>,
}

/// The time of a step onto such ground, in hundredths of a turn at ordinary speed.
pub fn step_time(view: View, kind: TileKind) -> u32 {
    let is_surefooted = view.sheet.traits.has(Perk::Surefooted) && kind != TileKind::Deep;
    if kind.is_slow() && !view.sheet.floats() && !is_surefooted {
        view.data.rules.slow_step.into()
    } else {
        ROAD
    }
}

impl<'a> CostMap<'a> {
    pub fn new(view: View<'a>, goal: GridPos, preference: Preference, unseen: Unseen) -> Self {
        let (first, last) = view.bounds().corner_blocks();
        let mut landmarks = Vec::new();
        if view.floor().is_none() {
            landmarks.extend(view.found().map(|found| found.extent));
        }
        let mut costs = CostMap {
            view,
            goal,
            preference,
            unseen,
            landmarks,
            camps: WarView::of(view).camps_to_avoid(goal),
            numbers: Array2::filled(first, last.x - first.x + 1, last.y - first.y + 1, 0),
            blocks: Vec::new(),
        };
        let creatures = view.creatures().filter(|it| !it.makes_way()).map(|it| it.pos);
        let traps = view.traps().map(|(pos, _)| pos).filter(|&pos| view.peril_at(pos).is_some());
        let shunned = RuleView::of(view).into_iter().flat_map(RuleView::shunned);
        for pos in creatures.chain(traps).chain(shunned) {
            if let Some(expected) = costs.get_mut(pos) {
                expected.cost = None;
            }
        }
        for pos in view.hazards().known().map(|hazard| hazard.pos) {
            if let Some(risk) = view.hazards().risk_at(pos)
                && let Some(expected) = costs.get_mut(pos)
            {
                let is_barred = (risk.harm.is_some() || pos == goal) && view.peril_at(pos).is_some();
                expected.cost = expected.cost.filter(|_| !is_barred).map(|_| RISKY);
            }
        }
        costs
    }

    /// None outside the world or the floor.
    #[inline]
    pub fn get_mut(&mut self, pos: GridPos) -> Option<&mut Expected> {
        let block = pos.block();
        let mut number = *self.numbers.get(block)?;
        if number == 0 {
            self.blocks.push(self.work_out(block));
            number = self.blocks.len() as u32;
            self.numbers[block] = number;
        }
        let (column, row) = pos.in_block();
        Some(&mut self.blocks[number as usize - 1][row * BLOCK as usize + column])
    }

    /// The cost of a step between neighbours. None where the hero would not step.
    #[inline]
    pub fn step_cost(&mut self, from: GridPos, to: GridPos) -> Option<u32> {
        let is_diagonal = from.x != to.x && from.y != to.y;
        let expected = *self.get_mut(to)?;
        let mut cost = u32::from(expected.cost?) + if is_diagonal { DIAGONAL } else { 0 };
        if expected.entry_cost > 0 && self.get_mut(from)?.kind.is_some() {
            cost += u32::from(expected.entry_cost);
        }
        Some(cost)
    }

    /// Whether a block is off the map, near water on it that the hero cannot cross.
    fn is_past_waters_end(&self, block: BlockPos) -> bool {
        let view = self.view;
        let shows_water = |near: BlockPos| {
            view.charted(near) >= 0.0
                && view.cell(near).is_some_and(|cell| cell.river || cell.terrain == Terrain::Ocean)
        };
        matches!(self.unseen, Unseen::AsMapped | Unseen::AsMappedOutside(_))
            && !view.sheet.can_swim()
            && view.charted(block) < 0.0
            && view.cell(block).is_some()
            && block.around(WATER_REACH).any(shows_water)
    }

    fn work_out(&self, block: BlockPos) -> [Expected; GRIDS_IN_BLOCK] {
        let view = self.view;
        let bounds = view.bounds();
        let seen = view.tiles(block.rect());
        let is_mapped = match self.unseen {
            Unseen::Impassable | Unseen::Passable => false,
            Unseen::AsMapped => view.charted(block) >= 0.0,
            Unseen::AsMappedOutside(rect) => view.charted(block) >= 0.0 && !rect.overlaps(block.rect()),
        };
        let survey = if is_mapped { view.survey(block) } else { None };
        let landmark = self.landmarks.iter().find(|extent| extent.overlaps(block.rect()));
        let entry_cost = if self.is_past_waters_end(block) { PAST_WATERS_END } else { 0 };
        std::array::from_fn(|index| {
            let pos = block.origin().offset(index as i32 % BLOCK, index as i32 / BLOCK);
            let built_over = landmark.filter(|extent| extent.contains(pos));
            let mapped = survey.as_ref().filter(|_| built_over.is_none()).map(|survey| survey.block.at(pos));
            let kind = seen[pos].or(mapped).map(|tile| tile.kind);
            let on_the_way = built_over.filter(|extent| !extent.contains(self.goal));
            let cost = match kind {
                _ if !bounds.contains(pos) => None,
                Some(kind) => self.cost_of(kind, pos),
                None if self.unseen == Unseen::Impassable => None,
                None if view.floor().is_some() => Some(UNKNOWN_UNDERGROUND),
                None if on_the_way.is_some_and(|extent| extent.on_border(pos)) => Some(UNKNOWN_WALL),
                None if on_the_way.is_some() => Some(UNKNOWN_STREETS),
                None => Some(UNKNOWN.max(ROAD + self.preference.off_road())),
            };
            let exposure = if self.camps.iter().any(|camp| camp.contains(pos)) { PAST_CAMP } else { 0 };
            let cost = cost.map(|cost| u16::try_from(cost + exposure).unwrap_or(u16::MAX));
            Expected {
                kind,
                cost,
                entry_cost: if kind.is_none() { entry_cost } else { 0 },
                is_expanded: false,
            }
        })
    }

    fn cost_of(&self, kind: TileKind, pos: GridPos) -> Option<u32> {
        let view = self.view;
        let off_road = self.preference.off_road();
        match kind {
            TileKind::Door if pos == self.goal => Some(ROAD),
            TileKind::Gate if pos != self.goal && view.is_locked(pos) => None,
            _ if !kind.can_be_stood_on() => None,
            _ if is_paved(kind) => Some(ROAD),
            TileKind::Deep if view.sheet.can_swim() => Some(step_time(view, kind) + off_road + SWIMMING),
            TileKind::Deep => {
                let is_in_water = view.tile(view.pos).is_some_and(|tile| tile.kind == TileKind::Deep);
                is_in_water.then_some(DROWNING)
            }
            // A hero among trees cannot see what is coming.
            TileKind::Tree => Some(ROAD + off_road + off_road / 2),
            _ => Some(step_time(view, kind) + off_road),
        }
    }
}

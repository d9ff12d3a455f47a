//! The steps to one grid, over ground that a land creature can cross.

use crate::adventure::actors::movement;
use crate::adventure::context::Reader;
use crate::base::{Array2, GridPos, Rect};

/// How far hunters find their way round things.
const SEARCH_REACH: i32 = 16;
const SEARCH_SIDE: usize = 2 * SEARCH_REACH as usize + 1;
const UNREACHED: u8 = u8::MAX;
/// Marks a grid that a search has gone round.
const SHUNNED: u8 = UNREACHED - 1;

/// A breadth-first search from a goal, which goes only as far as those who have asked. It has a bit for each grid, so
/// that it looks at each once and not from all eight sides. There is an empty row above and below.
pub struct Distances {
    area: Rect,
    steps: Array2<GridPos, u8>,
    /// The grids that are `reach` steps away, and those not yet looked at.
    frontier: [u64; SEARCH_SIDE + 2],
    unseen: [u64; SEARCH_SIDE + 2],
    reach: u8,
    /// Whether any grid that was reached has a hazard that someone might mind.
    pub has_risk: bool,
}

impl Distances {
    pub fn to(goal: GridPos) -> Distances {
        let area = Rect::at(goal, 1, 1).grown(SEARCH_REACH);
        let mut steps = Array2::filled(area.origin(), area.w, area.h, UNREACHED);
        steps[goal] = 0;
        let mut frontier = [0_u64; SEARCH_SIDE + 2];
        frontier[SEARCH_REACH as usize + 1] = 1 << SEARCH_REACH;
        let unseen = frontier.map(|row| ((1 << SEARCH_SIDE) - 1) & !row);
        Distances { area, steps, frontier, unseen, reach: 0, has_risk: false }
    }

    pub fn at(&self, pos: GridPos) -> u8 {
        self.steps.get(pos).copied().unwrap_or(UNREACHED)
    }

    /// Searches on until it is known which steps from `from` lead nearer. `is_shunned` is asked only about grids with a
    /// risky hazard.
    pub fn extend_to(&mut self, cx: Reader, from: GridPos, is_shunned: impl Fn(GridPos) -> bool) {
        let is_in_reach = self.area.grown(1).contains(from);
        while is_in_reach
            && self.at(from) >= SHUNNED
            && self.reach + 1 < SHUNNED
            && self.frontier.iter().any(|&row| row != 0)
        {
            self.spread(cx, &is_shunned);
        }
    }

    fn spread(&mut self, cx: Reader, is_shunned: impl Fn(GridPos) -> bool) {
        let has_hazards = cx.state.area().overlay.has_hazards();
        let last = std::mem::replace(&mut self.frontier, [0; SEARCH_SIDE + 2]);
        self.reach += 1;
        for row in 1..=SEARCH_SIDE {
            let near = last[row - 1] | last[row] | last[row + 1];
            let mut fresh = (near << 1 | near | near >> 1) & self.unseen[row];
            self.unseen[row] &= !fresh;
            while fresh != 0 {
                let column = fresh.trailing_zeros();
                fresh &= fresh - 1;
                let pos = self.area.origin().offset(column as i32, row as i32 - 1);
                if !movement::is_walkable(cx, pos) {
                    continue;
                }
                let is_risky = has_hazards && cx.map.flags_at(pos).hazards.is_risky();
                self.has_risk |= is_risky;
                if is_risky && is_shunned(pos) {
                    self.steps[pos] = SHUNNED;
                } else {
                    self.steps[pos] = self.reach;
                    self.frontier[row] |= 1 << column;
                }
            }
        }
    }
}

//! Whether the bot is getting anywhere.

use crate::adventure::View;
use crate::base::{BlockPos, GridPos};
use crate::world::FloorId;
use std::collections::BTreeSet;

/// Turns within a few grids of one spot. The longest rest is shorter, and a night at an inn is not counted.
pub const LONGEST_HALT: u64 = 700;
const HALT_REACH: i32 = 8;
/// Turns with no new block entered, before all plans are made afresh.
pub const LULL_BEFORE_REPLANNING: u64 = 4000;

/// A way of making no progress.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stall {
    /// The hero has kept to one spot.
    Halted,
    /// The hero moves, but only over old ground.
    Circling,
}

/// A spot that the hero has kept near.
#[derive(Clone, Copy)]
struct Halt {
    floor: Option<FloorId>,
    pos: GridPos,
    since_turn: u64,
}

/// Watches where the hero goes, to notice a [`Stall`].
#[derive(Default)]
pub struct Progress {
    /// The blocks entered, of the surface and of each floor.
    entered: BTreeSet<(Option<FloorId>, BlockPos)>,
    /// The turn on which a new block was last entered.
    last_gain: u64,
    /// The turn of that, or of the last report of circling since.
    last_gain_or_report: u64,
    halt: Option<Halt>,
}

impl Progress {
    /// Call it before each command. A stall is reported once, and again only if it lasts as long again.
    pub fn update(&mut self, view: View) -> Option<Stall> {
        let turn = view.clock.turn();
        let floor = view.floor();
        let is_new_block = self.entered.insert((floor, view.pos.block()));
        if is_new_block {
            self.last_gain = turn;
            self.last_gain_or_report = turn;
        }
        let lasts = |halt: &Halt| {
            halt.floor == floor && halt.pos.steps_to(view.pos) <= HALT_REACH && !view.is_indoors()
        };
        let halt = self.halt.filter(lasts).unwrap_or(Halt { floor, pos: view.pos, since_turn: turn });
        self.halt = Some(halt);
        if turn > self.last_gain_or_report + LULL_BEFORE_REPLANNING {
            self.last_gain_or_report = turn;
            Some(Stall::Circling)
        } else if turn > halt.since_turn + LONGEST_HALT {
            self.halt = None;
            Some(Stall::Halted)
        } else {
            None
        }
    }

    /// Whether fresh plans have not helped either, as when the bot is driven back up the same stairs for ever.
    pub fn is_stalemate(&self, view: View) -> bool {
        self.lull(view) > 3 * LULL_BEFORE_REPLANNING
    }

    /// Turns since the hero last entered a new block.
    pub fn lull(&self, view: View) -> u64 {
        view.clock.turn() - self.last_gain
    }
}

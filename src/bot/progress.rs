//! Whether the bot is getting anywhere.

use crate::adventure::View;
use crate::base::{BlockPos, GridPos};
use crate::world::FloorId;
use std::collections::BTreeSet;

/// Turns within a few grids of one spot. The longest rest is shorter, and a night at an inn is not counted.
const LONGEST_HALT: u64 = 700;
const HALT_REACH: i32 = 8;
/// Turns with no new ground, before all plans are made afresh.
const LONGEST_LULL: u64 = 4000;

pub enum Rut {
    Halted,
    Circling,
}

#[derive(Default)]
pub struct Progress {
    trodden: BTreeSet<(Option<FloorId>, BlockPos)>,
    /// The turns on which new ground was last trodden, and on which the lack of it was last reported.
    gained: (u64, u64),
    halt: Option<(Option<FloorId>, GridPos, u64)>,
}

impl Progress {
    pub fn note(&mut self, view: View) -> Option<Rut> {
        let (turn, floor, here) = (view.clock.turn(), view.floor(), view.pos);
        if self.trodden.insert((floor, here.block())) {
            self.gained = (turn, turn);
        }
        let stays = |&(on, at, _): &(_, GridPos, _)| on == floor && at.steps_to(here) <= HALT_REACH;
        let halt = self.halt.filter(stays).filter(|_| !view.is_indoors()).unwrap_or((floor, here, turn));
        self.halt = Some(halt);
        if turn > self.gained.1 + LONGEST_LULL {
            self.gained.1 = turn;
            Some(Rut::Circling)
        } else {
            self.halt.take_if(|_| turn > halt.2 + LONGEST_HALT).map(|_| Rut::Halted)
        }
    }

    /// Fresh plans have not helped either, as when the bot is driven back up the same stairs for ever.
    pub fn is_stalemate(&self, view: View) -> bool {
        self.lull(view) > 3 * LONGEST_LULL
    }

    /// Turns since the hero last stood in a new block, of the surface or of a floor.
    pub fn lull(&self, view: View) -> u64 {
        view.clock.turn() - self.gained.0
    }
}

//! The law as it now stands: the generated world's, with the hero's deeds laid over it.

use crate::base::{BlockPos, GridPos};
use crate::world::{Blocks, Landmark, World};
use serde::{Deserialize, Serialize};

/// The law never quite reaches home's.
const FIRMEST: f32 = 250.0;

/// A place won back, or a dungeon's keeper killed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deed {
    pub at: Landmark,
    /// The turn on which it takes effect. None once it has.
    pub due: Option<u64>,
}

/// The law of each block, from 0 to 255.
pub struct Law(Blocks<u8>);

impl Law {
    pub fn of(world: &World, deeds: &[Deed]) -> Law {
        let mut laws = world.land.cells.map(|_, cell| cell.law);
        for deed in deeds.iter().filter(|deed| deed.due.is_none()) {
            for (law, rise) in laws.values_mut().iter_mut().zip(rises_from(world, deed.at).values()) {
                *law = (*law).max((f32::from(*law) + rise).min(FIRMEST) as u8);
            }
        }
        Law(laws)
    }

    pub fn at(&self, block: BlockPos) -> u8 {
        *self.0.clamped(block)
    }
}

/// How much one deed raises each block's law: round its landmark, and along a place's road home.
fn rises_from(world: &World, landmark: Landmark) -> Blocks<f32> {
    let rules = &world.data.rules.frontier;
    let centre = world.extent_of(landmark).centre().block().vec();
    let rise = if let Landmark::Place(_) = landmark { &rules.restoring } else { &rules.keeper };
    let reach_squared = (rise.reach + 1.0) * (rise.reach + 1.0);
    let mut rises = world.land.cells.map(|block, _| {
        let offset = block.vec() - centre;
        rise.amount * (1.0 - offset.dot(offset) / reach_squared).max(0.0)
    });
    if let Landmark::Place(place) = landmark {
        for block in world.road_home(place).step_by(8).map(GridPos::block).flat_map(|block| block.around(1)) {
            if let Some(rise) = rises.get_mut(block) {
                *rise = rise.max(rules.road);
            }
        }
    }
    rises
}

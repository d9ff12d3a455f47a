//! The frontier: the rilmani's settlements, and country that can be won back.

pub mod deeds;
mod law;
pub mod outlands;
pub mod settlers;
pub mod waystations;

pub use deeds::Reclaiming;
pub use law::{Deed, Law};
pub use waystations::Posting;

use crate::base::{BlockPos, GridPos};
use crate::world::{Block, Landmark, PlaceId, SettlementId, World};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// What has become of the surface's places and settlements. Whatever is not named here is as the seed made it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Frontier {
    pub deeds: Vec<Deed>,
    /// The posts of those who were killed, in fallen places and in settlements.
    pub emptied: BTreeSet<GridPos>,
    /// The grids from which a settlement's goods were taken.
    pub looted: BTreeSet<GridPos>,
    pub seen: BTreeSet<SettlementId>,
    pub angry: BTreeSet<SettlementId>,
    /// Where settlers wait for a hero who went off without them.
    pub waiting: Option<GridPos>,
    /// The holdout that the hero is away in.
    pub posting: Option<Posting>,
    /// The cities whose holdouts have become waystations.
    pub waystations: Vec<PlaceId>,
}

impl Frontier {
    pub fn is_restored(&self, place: PlaceId) -> bool {
        self.deeds.contains(&Deed { at: Landmark::Place(place), due: None })
    }

    /// A generated block, with the decay cleared from any place in it that was won back.
    pub fn block(&self, world: &World, pos: BlockPos) -> Block {
        let data = world.tables();
        let parts = &data.generator.parts;
        let mut block = world.block(pos);
        for place in
            world.places.iter().filter(|place| place.rect.overlaps(pos.rect()) && self.is_restored(place.id))
        {
            let decay = data
                .towns
                .decay
                .iter()
                .filter(|(who, _)| *who == place.inhabitants)
                .flat_map(|(_, scatter)| scatter);
            block.change(place.rect, |_, tile| match tile.feature {
                Some(feature) if feature == parts.dead_lamp.id() => tile.with(data, Some(parts.lamp.id())),
                Some(feature) if feature == parts.boarded_door.id() => tile.with(data, Some(parts.door.id())),
                Some(feature) if decay.clone().any(|(litter, _)| litter.id() == feature) => {
                    tile.with(data, None)
                }
                _ => tile,
            });
        }
        block
    }
}

//! The law as it now stands: the generated world, with the hero's deeds laid over it.

use crate::adventure::Game;
use crate::base::{BlockPos, GridPos};
use crate::data::{Inhabitants, TileKind};
use crate::world::{Block, Landmark, Place, PlaceId, World};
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

impl super::Frontier {
    pub fn is_restored(&self, place: PlaceId) -> bool {
        self.deeds.contains(&Deed { at: Landmark::Place(place), due: None })
    }

    /// A block as it is now.
    pub fn block(&self, world: &World, pos: BlockPos) -> Block {
        let (data, parts, mut block) = (world.tables(), &world.tables().generator.parts, world.block(pos));
        for place in
            world.places.iter().filter(|place| place.rect.overlaps(pos.rect()) && self.is_restored(place.id))
        {
            let decay = || {
                data.towns
                    .decay
                    .iter()
                    .filter(|(who, _)| *who == place.inhabitants)
                    .flat_map(|(_, scatter)| scatter)
            };
            block.change(place.rect, |_, tile| match tile.feature {
                Some(it) if it == parts.dead_lamp.id() => tile.with(data, Some(parts.lamp.id())),
                Some(it) if it == parts.boarded_door.id() => tile.with(data, Some(parts.door.id())),
                Some(it) if decay().any(|(litter, _)| litter.id() == it) => tile.with(data, None),
                _ => tile,
            });
        }
        let columns = pos.origin()..pos.origin().offset(crate::base::BLOCK, 0);
        for &opened in self.opened.range(columns).filter(|opened| opened.block() == pos) {
            block.change(crate::base::Rect::at(opened, 1, 1), |_, tile| {
                tile.with(data, (tile.kind == TileKind::Gate).then(|| data.settlements.open_door.id()))
            });
        }
        block
    }
}

impl Game {
    pub(in crate::adventure) fn inhabitants(&self, place: &Place) -> Inhabitants {
        if self.state.frontier.is_restored(place.id) { Inhabitants::Villagers } else { place.inhabitants }
    }

    pub(in crate::adventure) fn law(&self, block: BlockPos) -> u8 {
        *self.law.clamped(block)
    }

    pub(in crate::adventure) fn danger_at(&self, block: BlockPos) -> u8 {
        crate::world::danger_of(self.world.tables(), self.law(block))
    }

    /// Works the law out afresh from the deeds.
    pub(in crate::adventure) fn lay_down_law(&mut self) {
        let (world, rules) = (&self.world, &self.data.rules.frontier);
        self.law = world.land.cells.map(|_, cell| cell.law);
        for deed in self.state.frontier.deeds.iter().filter(|deed| deed.due.is_none()) {
            let centre = world.extent_of(deed.at).centre().block();
            let (rise, reach) = if let Landmark::Place(_) = deed.at { rules.restoring } else { rules.keeper };
            let mut rises = world.land.cells.map(|block, _| {
                rise * (1.0
                    - (block.vec() - centre.vec()).dot(block.vec() - centre.vec())
                        / ((reach + 1.0) * (reach + 1.0)))
                    .max(0.0)
            });
            if let Landmark::Place(place) = deed.at {
                for block in
                    world.road_home(place).step_by(8).map(GridPos::block).flat_map(|block| block.around(1))
                {
                    rises.get_mut(block).into_iter().for_each(|rise| *rise = rise.max(rules.road));
                }
            }
            for (law, rise) in self.law.values_mut().iter_mut().zip(rises.values()) {
                *law = (*law).max((f32::from(*law) + rise).min(FIRMEST) as u8);
            }
        }
    }
}

//! Who and what is in a room, from the seed and the room's position alone.

use super::Room;
use crate::base::{GridPos, Random};
use crate::data::{Amount, Goods, Id, Species};
use crate::world::World;

/// What a room holds until the hero changes it.
pub struct Contents {
    pub creatures: Vec<(GridPos, Id<Species>)>,
    pub goods: Vec<(GridPos, Goods)>,
}

/// Chooses so many of the `free` grids.
fn choose_grids(amount: Amount, mut free: Vec<GridPos>, random: &mut Random) -> Vec<GridPos> {
    match amount {
        Amount::Nothing => free.clear(),
        Amount::Squares(chance) => free.retain(|_| random.percent(chance)),
        Amount::Between(span) => {
            random.shuffle(&mut free);
            free.truncate(random.within(span.ends()) as usize);
        }
    }
    free
}

impl World {
    pub fn contents(&self, room: &Room) -> Contents {
        let kind = self.tables().room(room.kind);
        let random = &mut self.spec.seed.part("contents").at(room.door).stream();
        let free: Vec<GridPos> =
            room.inside.grids().filter(|&pos| kind.fixture.is_none() || pos != room.fixture_pos).collect();
        // A shopkeeper stands beside its counter, and never in the way to it.
        let keeps_clear =
            |pos: &GridPos| room.business.is_none() || (pos.x != room.door.x && pos.y != room.door.y);
        let occupied = choose_grids(kind.folk, free.iter().copied().filter(keeps_clear).collect(), random);
        let dwellers = kind.dwellers.iter().map(|(species, weight)| (species.id(), *weight));
        let creatures = occupied
            .into_iter()
            .filter_map(|pos| Some((pos, random.pick_weighted(dwellers.clone())?)))
            .collect();

        let stocked = choose_grids(kind.goods, free, random);
        let household = self.tables().settlements.household.iter().copied();
        let mut goods: Vec<_> = stocked
            .into_iter()
            .filter_map(|pos| Some((pos, kind.only.or_else(|| random.pick_weighted(household.clone()))?)))
            .collect();
        if random.percent(kind.chest) {
            goods.retain(|(pos, _)| *pos != room.fixture_pos);
            goods.push((room.fixture_pos, Goods::Chest));
        }
        Contents { creatures, goods }
    }
}

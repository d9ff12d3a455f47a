//! The creatures of a dungeon's floors.

use super::{Placement, find_spot, spawn, spawn_group, spawn_weight, uniques};
use crate::adventure::actors::{Mood, movement};
use crate::adventure::context::Context;
use crate::adventure::event::TravelEvent;
use crate::base::GridPos;
use crate::data::{Dungeon, Id, Species};
use crate::world::Tracts;

/// No newcomer joins a floor that has this many creatures.
const CROWDED: usize = 40;
/// The chance in percent that a group is from one depth further down.
const OUT_OF_DEPTH_CHANCE: f32 = 20.0;
/// Only one group in this many may be led by a unique.
const GROUPS_PER_UNIQUE: usize = 6;
/// A vault's guard is from this many depths further down.
const GUARD_DEPTHS: u8 = 2;
const FLOOR_SPOT_TRIES: usize = 8;

impl Species {
    pub fn dwells_in(&self, dungeon: Id<Dungeon>) -> bool {
        self.dungeons.iter().any(|home| home.id() == dungeon)
    }
}

/// One of the species that live on the hero's floor, as if the depth were `level`.
fn pick_dweller(cx: &mut Context, level: u8, may_be_unique: bool) -> Option<Id<Species>> {
    let dungeon = cx.world.mouth(cx.state.floor()?.mouth).dungeon;
    let dwellers = cx.data.species.iter().filter(|(id, species)| {
        species.keeps.is_none()
            && species.dwells_in(dungeon)
            && (!species.unique || (may_be_unique && uniques::is_at_large(cx.read(), *id)))
    });
    let weighted: Vec<_> = dwellers.map(|(id, species)| (id, spawn_weight(species, level))).collect();
    cx.state.random.pick_weighted(weighted.into_iter())
}

/// A grid anywhere on the floor that is out of the hero's sight, and not in the keeper's lair.
pub fn find_floor_spot(cx: &mut Context, species: Id<Species>) -> Option<GridPos> {
    let species = &cx.data.species[species];
    let lair = cx.map.lair;
    let is_outside_lair = |pos: &GridPos| lair.is_none_or(|lair| !lair.contains(*pos));
    (0..FLOOR_SPOT_TRIES)
        .find_map(|_| find_spot(cx, species, cx.map.rect, Placement::OutOfSight).filter(is_outside_lair))
}

/// A spot that is near a tract if one can be found, so that fights happen where the dungeon's rule matters.
fn find_group_spot(cx: &mut Context, species: Id<Species>) -> Option<GridPos> {
    let mut spot = find_floor_spot(cx, species)?;
    for _ in 0..FLOOR_SPOT_TRIES {
        let is_by_tract = |tracts: &Tracts| spot.around(2).any(|pos| tracts.letter_at(pos).is_some());
        if cx.map.tracts.as_ref().is_none_or(is_by_tract) {
            break;
        }
        spot = find_floor_spot(cx, species).unwrap_or(spot);
    }
    Some(spot)
}

/// Adds groups to the hero's floor, each asleep with a chance in percent.
pub fn populate(cx: &mut Context, groups: usize, asleep_chance: f32) {
    if cx.state.peace {
        return;
    }
    for group in 1..=groups {
        let level = cx.read().danger().saturating_add(cx.state.random.percent(OUT_OF_DEPTH_CHANCE).into());
        let Some(species) = pick_dweller(cx, level, group.is_multiple_of(GROUPS_PER_UNIQUE)) else {
            continue;
        };
        let Some(pos) = find_group_spot(cx, species) else { continue };
        let mood = if cx.state.random.percent(asleep_chance) { Mood::Asleep } else { Mood::Idle };
        spawn_group(cx, species, pos, mood, Placement::OutOfSight);
    }
}

pub fn add_newcomer(cx: &mut Context) {
    if cx.state.actors.creatures().count() < CROWDED {
        populate(cx, 1, 0.0);
    }
}

pub fn spawn_guard(cx: &mut Context, pos: GridPos, depth: u8) {
    let Some(species) = pick_dweller(cx, depth.saturating_add(GUARD_DEPTHS), false) else { return };
    if !cx.state.peace && movement::suits(cx.read(), &cx.data.species[species], pos) {
        spawn(cx, species, pos, Mood::Asleep);
    }
}

/// Puts a dungeon's keeper in its lair, unless it is dead or there already.
pub fn spawn_keeper(cx: &mut Context, dungeon: Id<Dungeon>, lair: GridPos) {
    let Some((id, keeper)) = cx.data.keeper_of(dungeon) else { return };
    if cx.state.peace || cx.state.uniques.contains_key(&keeper.id) {
        return;
    }
    if !uniques::exists(cx.state, id)
        && let Some(&pos) = movement::reachable_spots(cx.read(), lair, 6).first()
    {
        spawn_group(cx, id, pos, Mood::Asleep, Placement::OutOfSight);
        let plan = cx.state.floor().and_then(|floor| cx.world.lair_on(floor));
        if let Some(plan) = plan
            && let Some(keeper) = cx.state.actors.creatures_mut().find(|actor| actor.pos() == pos)
        {
            keeper.phases_begun = Some(0);
            keeper.max_health = (keeper.max_health.saturating_mul(plan.health.into()) / 100).max(1);
            keeper.health = keeper.max_health;
        }
    }
    cx.emit(TravelEvent::KeeperIsHere(id));
}

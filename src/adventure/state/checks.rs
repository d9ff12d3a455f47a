//! Refuses a state that parses but that play could not have made, before it can overflow or index out of bounds.

use super::State;
use crate::adventure::actors::{Actor, are_in_order};
use crate::data::Fault;
use crate::world::{Landmark, World};

pub const IMPOSSIBLE_NUMBER: &str = "it holds a number that no game could reach";

pub fn check(state: &State, world: &World) -> Result<(), Fault> {
    Fault::ensure(has_sound_actors(state), "", "its hero and creatures are not listed as a game lists them")?;
    Fault::ensure(has_plausible_numbers(state), "", IMPOSSIBLE_NUMBER)?;
    Fault::ensure(belongs_in(state, world), "", "it describes things that are not in its world")
}

fn has_sound_actors(state: &State) -> bool {
    let created = state.actors.created();
    state.actors.is_well_formed()
        && state.floors.values().all(|floor| are_in_order(&floor.creatures, created))
}

fn has_plausible_numbers(state: &State) -> bool {
    let is_small = |number: i32| number.unsigned_abs() < 1 << 30;
    let is_sound =
        |actor: &Actor| is_small(actor.health) && is_small(actor.max_health) && actor.max_health > 0;
    let hero = &state.hero;
    state.clock.is_plausible()
        && state.commands.max(state.actors.created().into()) < u64::from(u32::MAX / 2)
        && [hero.mana, hero.fuel].into_iter().all(is_small)
        && hero.recovering.health.abs().max(hero.recovering.mana.abs()) <= 1.0
        && state.actors.iter().all(is_sound)
}

fn belongs_in(state: &State, world: &World) -> bool {
    let knowledge = &state.knowledge;
    let bounds = world.bounds();
    let offered = state.visiting.iter().flat_map(|visit| visit.offer.iter().chain(&visit.notices));
    let mut landmarks = (knowledge.stood_in.iter().map(|&place| Landmark::Place(place)))
        .chain(knowledge.found.iter().copied())
        .chain(state.story.landmarks())
        .chain(state.jobs.iter().chain(offered).filter_map(|job| job.task.landmark()))
        .chain(state.frontier.deeds.iter().map(|deed| deed.at))
        .chain(state.dungeon_floors().map(|floor| Landmark::Mouth(floor.mouth)));
    let surface_pos = state.surface_pos();
    bounds.contains(surface_pos)
        && world.land.cells.contains(state.window)
        && state.window.steps_to(surface_pos.block()) <= 1
        && state.actors.creatures().all(|creature| bounds.contains(creature.pos()))
        && state.campaign.belongs_in(world, state.clock.minutes())
        && state.news.belongs_in(world)
        && state.winnings.belongs_in(world)
        && state.rilmani.belongs_in(world)
        && state.pins.iter().all(|pin| bounds.contains(pin.pos))
        && state.jobs.iter().all(|job| bounds.contains(job.at))
        && state.surface.piles.keys().all(|&pos| bounds.contains(pos))
        && knowledge.travelled.iter().all(|&block| world.land.cells.contains(block))
        && landmarks.all(|landmark| world.landmarks().any(|real| real == landmark))
        && state.floors.keys().all(|&floor| world.floor_beside(floor, 0).is_some())
        && state
            .floor()
            .is_none_or(|floor| state.floors.contains_key(&floor) && floor.rect().contains(state.hero_pos()))
        && state.frontier.seen.iter().all(|id| usize::from(id.0) < world.settlements.len())
}

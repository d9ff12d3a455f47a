//! Uniques: never two of one, and remembered once they have been hurt.

use super::dungeon::find_floor_spot;
use super::spawn;
use crate::adventure::actors::{ActorId, Mood, movement};
use crate::adventure::context::{Context, Reader};
use crate::adventure::town::jobs;
use crate::adventure::{Item, State};
use crate::base::{BlockPos, GridPos};
use crate::data::{Id, Species};
use serde::{Deserialize, Serialize};

/// A remembered unique turns up between these many grids from where it was.
const LEAST_STRAYING: i32 = 3;
const MOST_STRAYING: i32 = 12;

/// What has become of a unique that is not in play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fate {
    Slain,
    /// On the surface, outside the live window, since a turn.
    Wounded {
        near: GridPos,
        health: i32,
        since: u64,
        stolen: Vec<Item>,
    },
}

/// Whether one is alive in play, or on a floor that the hero has left.
pub fn exists(state: &State, species: Id<Species>) -> bool {
    let elsewhere = state.floors.values().flat_map(|floor| &floor.creatures);
    state.actors.creatures().chain(elsewhere).any(|actor| actor.species_id() == Some(species))
}

/// Whether a unique could be met anywhere that suits it.
pub fn is_at_large(cx: Reader, species: Id<Species>) -> bool {
    !cx.state.uniques.contains_key(&cx.data.species[species].id)
        && !exists(cx.state, species)
        && !jobs::is_quarry(cx.state, species)
}

pub fn remember_if_wounded(cx: &mut Context, id: ActorId) {
    let since = cx.state.clock.turn();
    let actor = &mut cx.state.actors[id];
    if let Some(species) =
        actor.species(cx.data).filter(|species| species.unique && actor.health < actor.max_health)
    {
        let stolen = std::mem::take(&mut actor.stolen);
        cx.state.uniques.insert(
            species.id.clone(),
            Fate::Wounded { near: actor.pos(), health: actor.health, since, stolen },
        );
    }
}

/// Each wounded unique, and where it was left.
fn remembered(cx: Reader) -> Vec<(Id<Species>, GridPos)> {
    let wounded = |(id, fate): (&String, &Fate)| match fate {
        Fate::Wounded { near, .. } => Some((cx.data.species.find(id)?, *near)),
        Fate::Slain => None,
    };
    cx.state.uniques.iter().filter_map(wounded).collect()
}

fn respawn(cx: &mut Context, species: Id<Species>, pos: GridPos) {
    let fate = cx.state.uniques.remove(&cx.data.species[species].id);
    let Some(Fate::Wounded { health, since, stolen, .. }) = fate else { return };
    let percent_healed =
        cx.state.clock.turn().saturating_sub(since) / u64::from(cx.data.rules.life.unique_heals_every);
    let actor = spawn(cx, species, pos, Mood::Idle);
    let healed = actor.max_health.saturating_mul(percent_healed.min(100) as i32) / 100;
    actor.health = health.saturating_add(healed).min(actor.max_health);
    actor.stolen = stolen;
}

/// Brings back those that were left in a block, out of the hero's sight.
pub fn return_to_block(cx: &mut Context, block: BlockPos) {
    for (species, near) in remembered(cx.read()).into_iter().filter(|(_, near)| near.block() == block) {
        let mut spots = movement::reachable_spots(cx.read(), near, MOST_STRAYING);
        spots.retain(|&pos| {
            pos.steps_to(near) >= LEAST_STRAYING
                && !cx.map.is_visible(pos)
                && movement::suits(cx.read(), &cx.data.species[species], pos)
        });
        if let Some(&pos) = cx.state.random.pick(&spots) {
            respawn(cx, species, pos);
        }
    }
}

/// A wounded unique may be met on a floor instead. One with a price on its head stays where the job says.
pub fn follow_underground(cx: &mut Context) {
    if cx.state.peace {
        return;
    }
    for (species, _) in remembered(cx.read()) {
        let follows =
            !jobs::is_quarry(cx.state, species) && cx.state.random.percent(cx.data.rules.life.unique_follows);
        if follows && let Some(pos) = find_floor_spot(cx, species) {
            respawn(cx, species, pos);
        }
    }
}

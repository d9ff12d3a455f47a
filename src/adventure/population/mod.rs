//! Where creatures come from.

pub mod dungeon;
pub mod folding;
pub mod summoning;
pub mod surface;
pub mod uniques;

use super::actors::{Actor, Body, Mood, movement};
use super::context::{Context, Reader};
use super::set_pieces;
use crate::base::{GridPos, Rect};
use crate::data::{Habit, Id, Kin, Species, Temper, TileKind};

/// Nothing hostile starts this near to the hero.
const SURFACE_CLEARANCE: i32 = 24;
const DUNGEON_CLEARANCE: i32 = 7;
const SPOT_TRIES: usize = 6;
/// How much likelier an escort is to come from its leader's own dungeon.
const LOCAL_ESCORT_WEIGHT: f32 = 20.0;

/// Where new creatures may be put.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Placement {
    #[default]
    OutOfSight,
    /// The hero has only just arrived, and sees the harmless life that was there already.
    InSight,
}

/// A species' weight where the danger is `level`: none if it is stronger than that, and little if it is far weaker.
pub fn spawn_weight(species: &Species, level: u8) -> f32 {
    let Some(below) = level.checked_sub(species.level) else { return 0.0 };
    let outgrown = 1.0 + f32::from(below.saturating_sub(2 + level / 8));
    f32::from(species.commonness) / (outgrown * outgrown * outgrown)
}

/// Adds one creature, which must not be given a mood that needs a target.
pub fn spawn<'c>(cx: &'c mut Context, species: Id<Species>, pos: GridPos, mood: Mood) -> &'c mut Actor {
    let health = cx.data.rules.vitals(&cx.data.species[species]).health;
    let body = Body::Creature(cx.data.species.refer(species));
    let acts_at = cx.state.clock.ticks();
    cx.state.actors.add(|id| Actor { mood, acts_at, ..Actor::new(id, body, pos, health) })
}

/// Whether one could be found here without having appeared before the hero's eyes.
fn can_start(cx: Reader, species: &Species, pos: GridPos, placement: Placement) -> bool {
    let is_hostile = species.temper == Temper::Hostile;
    let clearance = if cx.state.is_underground() { DUNGEON_CLEARANCE } else { SURFACE_CLEARANCE };
    let is_unnoticed = !cx.map.is_visible(pos) || (placement == Placement::InSight && !is_hostile);
    let is_in_town = !cx.state.is_underground()
        && (cx.world.place_at(pos).is_some() || cx.world.settlement_at(pos).is_some());
    is_unnoticed
        && !is_in_town
        && !set_pieces::covers(cx, pos)
        && (!is_hostile || pos.steps_to(cx.state.hero_pos()) >= clearance)
        && !matches!(
            cx.map.kind(pos),
            TileKind::Gate | TileKind::WayDown | TileKind::WayUp | TileKind::Wall | TileKind::Rock
        )
        && movement::suits(cx, species, pos)
        && cx.state.actors.is_vacant(pos)
}

/// Tries a few grids of an area at random.
pub fn find_spot(cx: &mut Context, species: &Species, area: Rect, placement: Placement) -> Option<GridPos> {
    (0..SPOT_TRIES).find_map(|_| {
        let dx = cx.state.random.between(0, area.w - 1);
        let dy = cx.state.random.between(0, area.h - 1);
        Some(area.origin().offset(dx, dy)).filter(|&pos| can_start(cx.read(), species, pos, placement))
    })
}

/// Adds a creature with its pack or its escort. `mood` is that of any who neither lurk nor go without sleep.
pub fn spawn_group(cx: &mut Context, leader: Id<Species>, pos: GridPos, mood: Mood, placement: Placement) {
    let data = cx.data;
    let mood_of = |species: Id<Species>| match &data.species[species] {
        species if species.has(Habit::Ambusher) => Mood::Lurking,
        species if species.has(Habit::Sleepless) => Mood::Idle,
        _ => mood,
    };
    spawn(cx, leader, pos, mood_of(leader));
    for habit in &data.species[leader].habits {
        let (count, follower) = match *habit {
            Habit::Pack(size) => (cx.state.random.within(size.ends()) - 1, Some(leader)),
            Habit::Escort(kin, size) => {
                (cx.state.random.within(size.ends()), pick_escort(cx, &data.species[leader], kin))
            }
            _ => continue,
        };
        let Some(follower) = follower else { continue };
        let mut spots = movement::reachable_spots(cx.read(), pos, 3);
        spots.retain(|&spot| can_start(cx.read(), &data.species[follower], spot, placement));
        for spot in spots.into_iter().take(count.max(0) as usize) {
            spawn(cx, follower, spot, mood_of(follower));
        }
    }
}

fn pick_escort(cx: &mut Context, leader: &Species, kin: Kin) -> Option<Id<Species>> {
    let is_underground = cx.state.is_underground();
    let kinds = cx.data.species.iter().filter(|(_, species)| {
        species.kin == kin
            && species.can_be_summoned()
            && species.level <= leader.level
            && (is_underground || !species.enters_deep_water())
    });
    let weight = |species: &Species| {
        let is_local = (species.dungeons.iter())
            .any(|home| leader.dungeons.contains(home) || leader.keeps.as_ref() == Some(home));
        let level = species.level.max(leader.level - leader.level / 5);
        spawn_weight(species, level) * if is_local { LOCAL_ESCORT_WEIGHT } else { 1.0 }
    };
    let weighted: Vec<_> = kinds.map(|(id, species)| (id, weight(species))).collect();
    cx.state.random.pick_weighted(weighted.into_iter())
}

//! Creatures that others make: by summoning, breeding and splitting.

use super::{spawn, spawn_weight};
use crate::adventure::Event;
use crate::adventure::actors::{ActorId, HERO, Mood, movement};
use crate::adventure::ai::awareness;
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::CreatureEvent;
use crate::adventure::powers::Cause;
use crate::base::GridPos;
use crate::data::{Id, Kin, Span, Species};

/// No more are made while this many such are within `CROWD_RANGE` of their target.
const MOST_SUMMONED: usize = 9;
const CROWD_RANGE: i32 = 14;

pub fn has_room_near(cx: Reader, target: GridPos) -> bool {
    let near = cx
        .state
        .actors
        .creatures()
        .filter(|actor| actor.is_summoned && actor.pos().steps_to(target) <= CROWD_RANGE);
    near.count() < MOST_SUMMONED
}

fn spawn_summoned(cx: &mut Context, species: Id<Species>, pos: GridPos, target: ActorId) -> ActorId {
    let deadline = awareness::hunt_deadline(cx.read());
    let actor = spawn(cx, species, pos, Mood::Idle);
    actor.is_summoned = true;
    actor.hunt(target, deadline);
    actor.id
}

/// Makes another of a creature beside it, on its side, if there is room.
pub fn duplicate(cx: &mut Context, id: ActorId) -> Option<ActorId> {
    let parent = &cx.state.actors[id];
    let target = awareness::focus(cx.state, parent);
    if !has_room_near(cx.read(), target.pos()) {
        return None;
    }
    let pos = parent
        .pos()
        .around(1)
        .find(|&pos| movement::can_enter(cx.read(), id, pos) && !cx.map.is_shut(pos))?;
    let faction = parent.faction;
    let copy = spawn_summoned(cx, parent.species_id()?, pos, target.id);
    cx.state.actors[copy].faction = faction;
    Some(copy)
}

/// Shares a creature's health with a new half.
pub fn split(cx: &mut Context, id: ActorId) {
    let share = cx.state.actors[id].health / 2;
    if share == 0 {
        return;
    }
    let Some(half) = duplicate(cx, id) else { return };
    cx.state.actors[id].health -= share;
    let half = &mut cx.state.actors[half];
    half.health = share;
    // Half of a captain can be more than the whole of its kind.
    half.max_health = half.max_health.max(share);
    cx.emit_if_seen(id, CreatureEvent::Split);
}

/// A creature's summons join its side and hunt its target. Those of the hero or of a trap hunt the hero.
pub fn summon(cx: &mut Context, cause: &Cause, kin: Kin, count: Span, around: GridPos) {
    if cx.state.peace {
        return;
    }
    let summoner = cause.by.filter(|&id| id != HERO).map(|id| &cx.state.actors[id]);
    // One who holds a post may be far above the country's level, and its summons must not be.
    let level =
        if summoner.is_some_and(|actor| actor.post.is_none()) { cause.level } else { cx.read().danger() };
    let target = summoner.map_or(HERO, |actor| awareness::focus(cx.state, actor).id);
    let faction = summoner.filter(|_| target != HERO).map(|actor| actor.faction(cx.data));
    let mut spots = movement::reachable_spots(cx.read(), around, 3);
    spots.truncate(cx.state.random.within(count.ends()) as usize);
    for pos in spots {
        if let Some(species) = pick_summoned(cx, kin, level, pos) {
            let id = spawn_summoned(cx, species, pos, target);
            cx.state.actors[id].faction = faction;
            cx.emit(Event::Sparkle(pos));
        }
    }
}

/// Lesser ones than the summoner answer, if there are any so small.
fn pick_summoned(cx: &mut Context, kin: Kin, level: u8, pos: GridPos) -> Option<Id<Species>> {
    let answers = |species: &Species| {
        species.kin == kin && species.can_be_summoned() && movement::suits(cx.read(), species, pos)
    };
    let kinds: Vec<_> = cx.data.species.iter().filter(|(_, species)| answers(species)).collect();
    let weakest = kinds.iter().map(|(_, species)| species.level).min().unwrap_or(0);
    let level = (level - level / 4).max(weakest);
    cx.state.random.pick_weighted(kinds.iter().map(|(id, species)| (*id, spawn_weight(species, level))))
}

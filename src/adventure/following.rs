//! Who comes along when the hero leaves: companions always, and the enemies at hand by a stair.

use super::actors::{Actor, ActorId, HERO, Mood, movement};
use super::ai::awareness;
use super::allies::{AllyEvent, Duty, upkeep};
use super::clock::Ticks;
use super::context::{Context, Reader};
use super::event::CreatureEvent;
use crate::base::GridPos;
use crate::data::{Habit, Species, Status};

/// A companion that has fallen this far behind, out of sight, finds a way to catch up.
const STRAGGLING: i32 = 10;
const CATCH_UP_REACH: i32 = 4;
/// Those who come along are put within the first of these that has room.
const LANDING_REACHES: [i32; 2] = [4, 30];

/// Whether a creature would follow the hero by a stair. A keeper or a sentry does not leave what it guards.
pub fn would_pursue(cx: Reader, actor: &Actor) -> bool {
    let is_free_to_leave = |species: &Species| {
        species.keeps.is_none() && !species.has(Habit::Rooted) && !species.has(Habit::Aquatic)
    };
    actor.pos().steps_to(cx.state.hero_pos()) == 1
        && matches!(actor.mood, Mood::Hunting(_))
        && actor.is_hostile(cx.data)
        && actor.post.is_none()
        && actor.membership.is_none()
        && !actor.statuses.has(Status::Held)
        && !actor.statuses.has(Status::Afraid)
        && actor.species(cx.data).is_some_and(is_free_to_leave)
}

/// The hero is taking a stair, and the enemies at hand set off after them.
pub fn pursue(cx: &mut Context) {
    let pursuers = cx.state.actors.select(|actor| would_pursue(cx.read(), actor));
    take_along(cx, &pursuers);
}

/// The hero is about to be somewhere else. Companions set out too, and any other ally is let go.
pub fn set_out(cx: &mut Context) {
    for id in cx.state.actors.select(|actor| actor.is_ally() && !actor.travels_with_hero(cx.data)) {
        if cx.state.actors[id].companion().is_some() {
            upkeep::send_away(cx, id, AllyEvent::Faded);
        } else {
            upkeep::end_charm(cx, id);
        }
    }
    let companions = cx.state.actors.select(Actor::is_ally);
    take_along(cx, &companions);
}

fn take_along(cx: &mut Context, ids: &[ActorId]) {
    for &id in ids {
        let traveller = cx.state.actors.take(id);
        cx.deferred.travellers.extend(traveller);
    }
}

/// Puts those who set out, and any companion that the live window has left behind, beside the hero.
pub fn arrive(cx: &mut Context) {
    let strays = cx.state.actors.select(|actor| actor.is_ally() && !cx.map.rect.contains(actor.pos()));
    take_along(cx, &strays);
    for mut traveller in std::mem::take(&mut cx.deferred.travellers) {
        let Some(pos) = landing_for(cx.read(), &traveller) else { continue };
        let id = traveller.id;
        let is_pursuer = !traveller.is_ally();
        traveller.position = pos.into();
        traveller.readied = None;
        // It spends on the way the turn that the hero does.
        traveller.acts_at = cx.state.clock.ticks() + Ticks::MOVE;
        if is_pursuer {
            traveller.hunt(HERO, awareness::hunt_deadline(cx.read()));
        } else {
            traveller.set_duty(Duty::Follow);
            traveller.calm(Mood::Idle);
        }
        cx.state.actors.restore(vec![traveller]);
        if is_pursuer {
            cx.emit_if_seen(id, CreatureEvent::Pursued);
        }
    }
}

/// Ground that suits it if there is any near, and otherwise wherever the hero could be, as in the open sea.
fn landing_for(cx: Reader, traveller: &Actor) -> Option<GridPos> {
    let species = traveller.species(cx.data)?;
    let hero = cx.state.hero_pos();
    let is_free = |&pos: &GridPos| {
        cx.bounds().contains(pos) && cx.map.kind(pos).can_be_stood_on() && cx.state.actors.is_vacant(pos)
    };
    let suited = LANDING_REACHES.into_iter().find_map(|reach| movement::spot_for(cx, species, hero, reach));
    suited.or_else(|| LANDING_REACHES.into_iter().find_map(|reach| hero.nearest(reach, is_free)))
}

/// Brings up a companion that has lost the hero, from the side that it was on.
pub fn catch_up(cx: &mut Context, id: ActorId) {
    let actor = &cx.state.actors[id];
    let from = actor.pos();
    let hero = cx.state.hero_pos();
    let is_on_its_way = actor.target.is_none()
        && !actor.statuses.has(Status::Held)
        && actor.ally.is_some_and(|ally| !matches!(ally.duty, Duty::Hold(_)));
    let is_lost = from.steps_to(hero) > STRAGGLING && !cx.map.is_visible(from);
    if !is_on_its_way || !is_lost || !actor.travels_with_hero(cx.data) {
        return;
    }
    let mut spots = movement::reachable_spots(cx.read(), hero, CATCH_UP_REACH);
    spots.retain(|&pos| movement::can_stand(cx.read(), id, pos));
    if let Some(to) = spots.into_iter().min_by_key(|pos| pos.steps_to(from)) {
        cx.state.actors.move_to(id, to);
    }
}

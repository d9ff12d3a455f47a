//! What time does to allies: they grow, heal, are paid, and leave.

use super::{Ally, AllyEvent, Bond, announce, level_for};
use crate::adventure::actors::{ActorId, HERO, Mood};
use crate::adventure::ai::awareness;
use crate::adventure::clock::Ticks;
use crate::adventure::context::{Context, Reader};
use crate::adventure::{Event, Statuses, following};

/// One turn of an ally's life.
pub fn tick(cx: &mut Context, id: ActorId) {
    let Some(ally) = cx.state.actors[id].ally else { return };
    let turn = cx.state.clock.turn();
    match ally.bond {
        Bond::Summoned { until } if until < turn => send_away(cx, id, AllyEvent::Faded),
        Bond::Charmed { until } if until < turn => end_charm(cx, id),
        Bond::Hired { paid_until } if paid_until <= turn => pay(cx, id, ally),
        Bond::Charmed { .. } => {}
        _ => {
            match_level(cx, id);
            heal(cx, id);
            following::catch_up(cx, id);
        }
    }
}

/// The turn on which a wage that is paid now runs out.
pub fn next_payday(cx: Reader) -> u64 {
    cx.state.clock.turn() + Ticks::DAY.0 / Ticks::MOVE.0
}

/// Nobody asks for wages in the middle of a fight.
fn pay(cx: &mut Context, id: ActorId, ally: Ally) {
    let actor = &cx.state.actors[id];
    let Some(species) = actor.species(cx.data).filter(|_| actor.target.is_none()) else { return };
    let wage = cx.data.allies.wage(species, level_for(cx.read()));
    let Some(left) = cx.state.hero.gold.checked_sub(wage) else {
        return send_away(cx, id, AllyEvent::LeftUnpaid(wage));
    };
    cx.state.hero.gold = left;
    let bond = Bond::Hired { paid_until: next_payday(cx.read()) };
    cx.state.actors[id].ally = Some(Ally { bond, ..ally });
    announce(cx, id, AllyEvent::Paid(wage));
}

/// Keeps a companion at the hero's level, and as far below its full health as it was.
fn match_level(cx: &mut Context, id: ActorId) {
    let level = level_for(cx.read());
    let actor = &mut cx.state.actors[id];
    let Some(species) = actor.species(cx.data) else { return };
    let Some(companion) = actor.ally.as_mut().and_then(|ally| ally.companion.as_mut()) else { return };
    if companion.level != level {
        companion.level = level;
        let wounds = actor.max_health - actor.health;
        actor.max_health = cx.data.allies.full_health(species, level);
        actor.health = (actor.max_health - wounds).max(1);
    }
}

fn heal(cx: &mut Context, id: ActorId) {
    let actor = &cx.state.actors[id];
    if actor.health < actor.max_health && actor.target.is_none() && actor.statuses.wasting(cx.data) == 0.0 {
        let healed = actor.max_health as f32 * cx.data.allies.healing / 100.0 + cx.state.random.fraction();
        let actor = &mut cx.state.actors[id];
        actor.health = actor.health.saturating_add(healed as i32).min(actor.max_health);
    }
}

/// The companions share the hero's night at an inn.
pub fn refresh_all(cx: &mut Context) {
    for actor in cx.state.actors.creatures_mut().filter(|actor| actor.companion().is_some()) {
        actor.statuses = Statuses::default();
        actor.health = actor.max_health;
    }
}

/// It leaves the game alive.
pub fn send_away(cx: &mut Context, id: ActorId, why: AllyEvent) {
    let pos = cx.state.actors[id].pos();
    if why == AllyEvent::Faded && cx.map.is_visible(pos) {
        cx.emit(Event::Sparkle(pos));
    }
    announce(cx, id, why);
    cx.state.actors[id].dismiss();
}

/// It turns on the hero again, and so do those of its own side who were fighting it.
pub fn end_charm(cx: &mut Context, id: ActorId) {
    let deadline = awareness::hunt_deadline(cx.read());
    cx.state.actors[id].ally = None;
    cx.state.actors[id].readied = None;
    for actor in cx.state.actors.creatures_mut().filter(|actor| actor.id == id || actor.target == Some(id)) {
        if actor.is_hostile(cx.data) {
            actor.hunt(HERO, deadline);
        } else {
            actor.calm(Mood::Idle);
        }
    }
    announce(cx, id, AllyEvent::CharmEnded);
}

//! Losing and regaining health.

use super::{Source, death, modifiers};
use crate::adventure::Event;
use crate::adventure::actors::{ActorId, HERO};
use crate::adventure::ai::awareness;
use crate::adventure::allies::{self, AllyEvent};
use crate::adventure::context::Context;
use crate::adventure::event::{HeroEvent, Hit};
use crate::adventure::hazards;
use crate::adventure::hero::growth;
use crate::adventure::outdoors::terrain;
use crate::adventure::powers::reactions::{self, Occasion};
use crate::adventure::powers::{Cause, effects};
use crate::data::{Element, Status, When};

/// An actor is badly hurt with one part in this many of its health left.
const BADLY_HURT_SHARE: i32 = 3;
/// The hero is warned on falling to this percentage of their health.
const NEAR_DEATH_PERCENT: i32 = 30;

/// What gets through of an element's damage: at least 1, unless the victim is immune.
pub fn after_resistance(amount: i32, exposure: i32) -> i32 {
    (amount.saturating_mul(exposure).saturating_add(50) / 100).max(exposure.signum())
}

/// Takes health from an actor, and kills it if that is all. An element is resisted, and has its side effects;
/// damage with none is dealt as it is.
pub fn damage(cx: &mut Context, cause: &Cause, victim: ActorId, element: Option<Element>, amount: i32) {
    if !cx.state.is_in_play(victim) {
        return;
    }
    let exposure = element.map_or(100, |element| cx.read().stats(victim).exposure(element));
    let amount = if element.is_some() { after_resistance(amount, exposure) } else { amount };
    let mut amount = modifiers::apply(cx, cause, victim, element, amount);
    let health = cx.state.actors[victim].health;
    let is_saved = victim == HERO
        && amount >= health
        && !cause.source.is_inescapable()
        && reactions::cheat_death(cx, cause.by);
    if is_saved {
        amount = health - 1;
    }
    if cause.by == Some(HERO) && victim != HERO && matches!(cause.source, Source::Spell(_)) {
        let occasion = Occasion::of(When::Harms, HERO);
        cx.reactions.push_back(Occasion { other: Some(victim), damage: amount, element, ..occasion });
    }
    // It is told as the hero saw it when the blow fell.
    let participant = cx.participant(victim);
    let by = cause.by.map(|id| cx.participant(id));
    let actor = &mut cx.state.actors[victim];
    let before = actor.health;
    actor.health = before.saturating_sub(amount).max(0);
    let is_fatal = !actor.is_alive();
    if participant.is_seen() || by.is_some_and(|by| by.is_seen()) {
        let source = cause.source.clone();
        let amount = if victim == HERO { amount.min(before) } else { amount };
        cx.emit(Event::Damaged(Hit { victim: participant, by, source, element, amount, exposure, is_fatal }));
    }
    if let Some(attacker) = cause.by {
        awareness::provoke(cx, victim, attacker);
    }
    if is_fatal {
        return death::kill(cx, victim, cause);
    }
    note_low_health(cx, cause, victim, before);
    if let Some(element) = element.filter(|_| exposure >= 100 && amount > 0) {
        apply_side_effect(cx, cause, victim, element, amount);
    }
    hazards::touch_underfoot(cx, cause, victim, element);
    terrain::after_damage(cx, cause, victim);
}

fn note_low_health(cx: &mut Context, cause: &Cause, victim: ActorId, before: i32) {
    let actor = &cx.state.actors[victim];
    let fell_to = |limit: i32| before > limit && actor.health <= limit;
    if cause.by.is_some() && fell_to(actor.max_health / BADLY_HURT_SHARE) {
        cx.reactions.push_back(Occasion { other: cause.by, ..Occasion::of(When::BadlyHurt, victim) });
    }
    if victim == HERO && fell_to(actor.max_health * NEAR_DEATH_PERCENT / 100) {
        cx.emit(HeroEvent::NearDeath);
    } else if actor.is_lasting_ally() && fell_to(actor.max_health / BADLY_HURT_SHARE) {
        allies::announce(cx, victim, AllyEvent::BadlyHurt);
    }
}

fn apply_side_effect(cx: &mut Context, cause: &Cause, victim: ActorId, element: Element, amount: i32) {
    match element {
        Element::Poison => effects::inflict(cx, cause, victim, Status::Poisoned, (3 + amount / 3).min(10)),
        Element::Nether if victim == HERO => growth::drain_experience(cx, 1),
        Element::Chaos => {
            let takes_hold = cx.state.random.percent(cx.data.rules.combat.chaos);
            if takes_hold && victim == HERO {
                growth::mutate(cx);
            } else if takes_hold {
                effects::inflict(cx, cause, victim, Status::Confused, 4);
            }
        }
        _ => {}
    }
}

pub fn heal(cx: &mut Context, id: ActorId, amount: i32) {
    if !cx.state.is_in_play(id) {
        return;
    }
    let actor = &mut cx.state.actors[id];
    let amount = amount.min(actor.max_health - actor.health);
    if amount > 0 {
        actor.health += amount;
        let at = actor.pos();
        if cx.map.is_visible(at) {
            cx.emit(Event::Healed { at, amount });
        }
    }
}

/// Damage to the hero that nobody deals and nothing resists.
pub fn hurt_hero(cx: &mut Context, source: Source, amount: i32) {
    damage(cx, &Cause::impersonal(source, cx.state.hero_pos(), 0), HERO, None, amount);
}

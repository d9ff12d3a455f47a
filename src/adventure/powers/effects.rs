//! What each effect does to an actor.

use super::{Cause, hero_effects};
use crate::adventure::actors::{ActorId, Controller, HERO, Mood, movement};
use crate::adventure::ai::awareness;
use crate::adventure::clock::Ticks;
use crate::adventure::combat::damage::{damage, heal};
use crate::adventure::context::Context;
use crate::adventure::event::CreatureEvent;
use crate::adventure::hero::growth;
use crate::adventure::population::summoning;
use crate::adventure::{Event, Target};
use crate::base::{Dice, GridPos};
use crate::data::{Effect, Habit, Status};

/// The turns for which one who is put to sleep cannot wake.
const LEAST_SLEEP: u64 = 3;
/// A teleport of more grids than this is shown as a cut, not as a move.
const SHORT_TELEPORT: i32 = 12;

pub fn apply_all(cx: &mut Context, cause: &Cause, id: ActorId, effects: &[Effect]) {
    for effect in effects {
        apply_effect(cx, cause, id, effect);
    }
}

pub fn apply_effect(cx: &mut Context, cause: &Cause, id: ActorId, effect: &Effect) {
    // What bursts as it dies may still let something out.
    if !cx.state.is_in_play(id) && !matches!(effect, Effect::Summon(..) | Effect::Alarm(_)) {
        return;
    }
    let pos = cx.state.actors[id].pos();
    match *effect {
        Effect::Damage(element, dice) => {
            let amount = roll(cx, cause, dice);
            damage(cx, cause, id, Some(element), amount);
        }
        Effect::Retaliate(percent) => {
            let amount = (cause.answered_damage.saturating_mul(percent.into()).saturating_add(50)) / 100;
            if amount > 0 {
                damage(cx, cause, id, None, amount);
            }
        }
        Effect::Leech(dice) => leech(cx, cause, id, dice),
        Effect::Heal(dice) => {
            let amount = roll(cx, cause, dice);
            heal(cx, id, amount);
        }
        Effect::Mend(percent) => heal(cx, id, cx.state.actors[id].max_health * i32::from(percent) / 100),
        Effect::Inflict(status, turns) => {
            let turns = turns.roll(&mut cx.state.random);
            inflict(cx, cause, id, status, turns);
        }
        Effect::Cure(ref statuses) => cure(cx, id, statuses),
        Effect::Teleport(reach) => teleport(cx, id, reach.into()),
        Effect::Push(grids) => {
            shove(cx, cause, id, grids.into(), |pos| cause.from.dir_to(pos).map(|dir| pos.step(dir)))
        }
        Effect::Pull => {
            shove(cx, cause, id, pos.steps_to(cause.from) - 1, |pos| {
                pos.dir_to(cause.from).map(|dir| pos.step(dir))
            });
        }
        Effect::Summon(kin, count) => summoning::summon(cx, cause, kin, count, pos),
        Effect::Alarm(reach) => awareness::raise_alarm(cx, pos, reach.into()),
        _ if id == HERO => hero_effects::apply(cx, cause, effect),
        Effect::Sleep => put_to_sleep(cx, cause, id),
        Effect::Flee(turns) => put_to_flight(cx, cause, id, turns),
        Effect::Split => summoning::split(cx, id),
        Effect::Descend => drop_through_floor(cx, id),
        // A creature has no pack, mana or experience.
        _ => {}
    }
    if id == HERO {
        growth::recompute_stats(cx);
    }
}

/// Rolls dice at the cause's strength.
pub fn roll(cx: &mut Context, cause: &Cause, dice: Dice) -> i32 {
    (dice.roll(&mut cx.state.random).saturating_mul(cause.strength).saturating_add(50) / 100).max(1)
}

/// Rolls a saving throw against something of this level.
pub fn roll_saving_throw(cx: &mut Context, id: ActorId, level: u8) -> bool {
    let saving = &cx.data.rules.combat.saving;
    let stats = cx.read().stats(id);
    let chance =
        saving.base + stats.saving() + saving.per_level * (f32::from(stats.level()) - f32::from(level));
    cx.state.random.percent(chance.clamp(5.0, 85.0))
}

/// Rolls a saving throw against a cause. Nobody resists what they do to themselves.
pub fn resists(cx: &mut Context, cause: &Cause, id: ActorId) -> bool {
    cause.by != Some(id) && roll_saving_throw(cx, id, cause.level)
}

pub fn inflict(cx: &mut Context, cause: &Cause, id: ActorId, status: Status, turns: i32) {
    let rules = cx.data.status(status);
    let party = cx.party(id);
    let is_resisted = cx.read().stats(id).is_immune(status) || (rules.harmful && resists(cx, cause, id));
    let actor = &mut cx.state.actors[id];
    let is_new = !is_resisted && !actor.statuses.has(status);
    if !is_resisted {
        // The turn in which it starts is not one of those that it lasts.
        actor.statuses.add(status, turns + 1);
        if rules.wastes > 0.0 && id != HERO {
            actor.afflicted_by = cause.credit;
        }
    }
    if is_new && matches!(status, Status::Stunned | Status::Confused) {
        actor.readied = None;
    }
    let is_awake = actor.mood != Mood::Asleep;
    if party.is_seen() && is_new {
        cx.emit(Event::StatusBegan { actor: party, status });
    } else if party.is_seen() && is_resisted {
        cx.emit(Event::StatusResisted { actor: party, status });
    }
    if let Some(user) = cause.by.filter(|&user| is_awake && (user == HERO || rules.harmful)) {
        awareness::provoke(cx, id, user);
    }
    if id == HERO && is_new {
        growth::recompute_stats(cx);
    }
}

pub fn cure(cx: &mut Context, id: ActorId, statuses: &[Status]) {
    let party = cx.party(id);
    for &status in statuses {
        let had_it = cx.state.actors[id].statuses.end(status);
        if had_it && party.is_seen() {
            cx.emit(Event::StatusEnded { actor: party, status });
        }
    }
}

fn leech(cx: &mut Context, cause: &Cause, victim: ActorId, dice: Dice) {
    let amount = roll(cx, cause, dice);
    if !cx.read().stats(victim).is_living() {
        return cx.emit_if_seen(victim, CreatureEvent::HasNoLife);
    }
    let taken = amount.min(cx.state.actors[victim].health);
    damage(cx, cause, victim, None, amount);
    if let Some(user) = cause.by.filter(|&user| user != victim) {
        heal(cx, user, taken);
    }
}

fn put_to_sleep(cx: &mut Context, cause: &Cause, id: ActorId) {
    let is_resisted = cx.read().stats(id).has_habit(Habit::Sleepless) || resists(cx, cause, id);
    if is_resisted {
        return cx.emit_if_seen(id, CreatureEvent::ResistedSleep);
    }
    let actor = &mut cx.state.actors[id];
    actor.calm(Mood::Asleep);
    actor.readied = None;
    actor.acts_at += Ticks::MOVE * LEAST_SLEEP;
    cx.emit_if_seen(id, CreatureEvent::FellAsleep);
}

/// It runs from whoever frightened it, or from the one that its own reaction answers.
fn put_to_flight(cx: &mut Context, cause: &Cause, id: ActorId, turns: u8) {
    let actors = &cx.state.actors;
    let answered = match cause.target {
        Target::Grid(pos) => actors.at(pos).map(|other| other.id),
        _ => None,
    };
    let threat = [cause.by, answered].into_iter().flatten().find(|&other| other != id);
    let until = cx.state.clock.turn() + u64::from(turns);
    cx.state.actors[id].flee(threat.unwrap_or(HERO), until);
}

/// A creature that falls is out of the game, so one that the game must remember catches the edge.
fn drop_through_floor(cx: &mut Context, id: ActorId) {
    let actor = &cx.state.actors[id];
    let has_floor_below = cx.state.floor().is_some_and(|floor| cx.world.floor_beside(floor, 1).is_some());
    let is_remembered =
        actor.is_unique(cx.data) || !actor.stolen.is_empty() || actor.controller == Controller::Follower;
    if has_floor_below && !is_remembered {
        cx.emit_if_seen(id, CreatureEvent::Fell);
        cx.state.actors[id].dismiss();
    }
}

/// To the far half of the grids that could be walked to.
pub fn teleport(cx: &mut Context, id: ActorId, reach: i32) {
    let from = cx.state.actors[id].pos();
    let mut spots = movement::reachable_spots(cx.read(), from, reach);
    spots.retain(|&pos| movement::can_stand(cx.read(), id, pos));
    let Some(&to) = cx.state.random.pick(&spots[spots.len() / 2..]) else { return };
    for pos in [from, to] {
        if id == HERO || cx.map.is_visible(pos) {
            cx.emit(Event::Sparkle(pos));
        }
    }
    if id == HERO && from.steps_to(to) > SHORT_TELEPORT {
        cx.emit(Event::Carried);
    }
    cx.state.actors[id].statuses.end(Status::Held);
    movement::displace(cx, id, to, None);
}

/// Moves an actor up to so many grids, each chosen by `next`, until something is in the way.
fn shove(
    cx: &mut Context,
    cause: &Cause,
    id: ActorId,
    grids: i32,
    next: impl Fn(GridPos) -> Option<GridPos>,
) {
    if cx.read().stats(id).has_habit(Habit::Rooted) {
        return;
    }
    let from = cx.state.actors[id].pos();
    let end = std::iter::successors(next(from), |&pos| next(pos))
        .take(grids.max(0) as usize)
        .take_while(|&pos| movement::can_enter(cx.read(), id, pos) && !cx.map.is_shut(pos))
        .last();
    if let Some(to) = end {
        cx.emit(Event::Moved { actor: id, from, to });
        movement::displace(cx, id, to, cause.credit);
    }
}

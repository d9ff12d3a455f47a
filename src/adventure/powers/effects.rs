//! What each effect does to an actor.

use super::requirements::{self, Circumstances};
use super::{Cause, hero_effects, manoeuvres};
use crate::adventure::actors::{ActorId, HERO, Mood, movement};
use crate::adventure::ai::awareness;
use crate::adventure::allies;
use crate::adventure::clock::Ticks;
use crate::adventure::combat::damage::{damage, heal};
use crate::adventure::combat::{Source, melee, missiles};
use crate::adventure::context::Context;
use crate::adventure::event::CreatureEvent;
use crate::adventure::hazards::{self, pushes};
use crate::adventure::hero::growth;
use crate::adventure::population::summoning;
use crate::adventure::{Event, Target};
use crate::base::{Dice, GridPos};
use crate::data::{Effect, Habit, Status};
use std::borrow::Cow;

/// The turns for which one who is put to sleep cannot wake.
const LEAST_SLEEP: u64 = 3;
/// A teleport of more grids than this is shown as a cut, not as a move.
const SHORT_TELEPORT: i32 = 12;

pub fn apply_all(cx: &mut Context, cause: &Cause, id: ActorId, effects: &[Effect]) {
    let mut cause = Cow::Borrowed(cause);
    for effect in effects {
        apply_effect(cx, &cause, id, effect);
        // A push that follows a rush is from where the user now stands.
        if let Some(user) = cause.by.filter(|_| effect.moves_user()) {
            cause.to_mut().from = cx.state.actors[user].pos();
        }
    }
}

/// Whether an effect still happens when the one caught is dead. What bursts as it dies may let something out.
fn outlasts_victim(effect: &Effect) -> bool {
    matches!(
        effect,
        Effect::Lay(_)
            | Effect::Summon(..)
            | Effect::CallAlly(..)
            | Effect::Alarm(_)
            | Effect::If(..)
            | Effect::OnUser(_)
            | Effect::Recoil(_)
    )
}

pub fn apply_effect(cx: &mut Context, cause: &Cause, id: ActorId, effect: &Effect) {
    if !cx.state.is_in_play(id) && !outlasts_victim(effect) {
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
        Effect::Mend(percent) => {
            heal(cx, id, cx.state.actors[id].max_health.saturating_mul(percent.into()) / 100)
        }
        Effect::Inflict(status, turns) => {
            let turns = turns.roll(&mut cx.state.random);
            inflict(cx, cause, id, status, turns);
        }
        Effect::Cure(ref statuses) => cure(cx, id, statuses),
        Effect::Teleport(reach) => teleport(cx, id, reach.into()),
        Effect::Push(grids) => {
            if let Some(dir) = cause.from.dir_to(pos) {
                pushes::push(cx, cause, id, dir, grids);
            }
        }
        Effect::Lay(_) | Effect::Clear(_) => {
            hazards::affect_grids(cx, cause, std::slice::from_ref(effect), &[pos], &[]);
        }
        Effect::Pull => pull(cx, cause, id),
        Effect::Summon(kin, count) => summoning::summon(cx, cause, kin, count, pos),
        Effect::CallAlly(ref species, turns) => allies::call(cx, cause, species, turns, pos),
        Effect::Charm(turns) => allies::charm(cx, cause, id, turns),
        Effect::Alarm(reach) => awareness::raise_alarm(cx, pos, reach.into()),
        Effect::Strike(percent) => melee::sure_strike(cx, cause, id, percent),
        Effect::Shoot(percent) => missiles::sure_shot(cx, cause, id, percent),
        Effect::Execute(percent) => execute(cx, cause, id, percent),
        Effect::Rush | Effect::Vault | Effect::Swap | Effect::Recoil(_) => {
            if let Some(user) = cause.by.filter(|&user| user != id) {
                manoeuvres::apply(cx, effect, user, id);
            }
        }
        Effect::If(ref requires, ref effects) => {
            let owner = cause.by.unwrap_or(id);
            let circumstances =
                Circumstances { owner, other: Some(id), means: cause.source.means(), element: None };
            if requirements::are_met(cx, requires, circumstances) {
                apply_all(cx, cause, id, effects);
            }
        }
        Effect::OnUser(ref effects) => {
            if let Some(user) = cause.by {
                apply_all(cx, cause, user, effects);
            }
        }
        Effect::Spend(percent) => spend(cx, id, percent),
        _ if id == HERO => hero_effects::apply(cx, cause, effect),
        Effect::Stagger(turns) => stagger(cx, id, turns),
        Effect::Distract => distract(cx, id),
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
    let participant = cx.participant(id);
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
    if participant.is_seen() && is_new {
        cx.emit(Event::StatusBegan { actor: participant, status });
    } else if participant.is_seen() && is_resisted {
        cx.emit(Event::StatusResisted { actor: participant, status });
    }
    if let Some(user) = cause.by.filter(|&user| is_awake && (user == HERO || rules.harmful)) {
        awareness::provoke(cx, id, user);
    }
    if id == HERO && is_new {
        growth::recompute_stats(cx);
    }
}

pub fn cure(cx: &mut Context, id: ActorId, statuses: &[Status]) {
    let participant = cx.participant(id);
    for &status in statuses {
        let had_it = cx.state.actors[id].statuses.end(status);
        if had_it && participant.is_seen() {
            cx.emit(Event::StatusEnded { actor: participant, status });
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

fn execute(cx: &mut Context, cause: &Cause, id: ActorId, percent: u8) {
    let actor = &cx.state.actors[id];
    let percent = if actor.is_unique(cx.data) { percent / 2 } else { percent };
    let health = actor.health;
    if i64::from(health) * 100 < i64::from(actor.max_health) * i64::from(percent) {
        // Twice over, so that nothing which lessens damage leaves it standing.
        damage(cx, cause, id, None, health.saturating_mul(2));
    }
}

fn spend(cx: &mut Context, id: ActorId, percent: u8) {
    let actor = &cx.state.actors[id];
    let amount = (actor.max_health.saturating_mul(percent.into()) / 100).max(1).min(actor.health - 1);
    if amount > 0 {
        damage(cx, &Cause::impersonal(Source::BloodMagic, actor.pos(), 0), id, None, amount);
    }
}

fn stagger(cx: &mut Context, id: ActorId, turns: u8) {
    let now = cx.state.clock.ticks();
    let actor = &mut cx.state.actors[id];
    let was_readying = actor.readied.take().is_some();
    // Staggers do not add up, or a crowd of them would hold a keeper for good.
    actor.acts_at = actor.acts_at.max(now + Ticks::MOVE * u64::from(turns));
    cx.emit_if_seen(id, CreatureEvent::Staggered { was_readying });
}

fn distract(cx: &mut Context, id: ActorId) {
    let now = cx.state.clock.ticks();
    let actor = &mut cx.state.actors[id];
    if !actor.is_unwary() {
        actor.calm(Mood::Idle);
        actor.readied = None;
        actor.acts_at = actor.acts_at.max(now + Ticks::MOVE);
        cx.emit_if_seen(id, CreatureEvent::Distracted);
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
    let is_remembered = actor.is_unique(cx.data) || !actor.stolen.is_empty() || actor.is_with_hero();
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

/// Drags an actor to beside the user, until something is in the way.
fn pull(cx: &mut Context, cause: &Cause, id: ActorId) {
    if cx.read().stats(id).has_habit(Habit::Rooted) {
        return;
    }
    let from = cx.state.actors[id].pos();
    let grids = from.steps_to(cause.from) - 1;
    let next = |pos: GridPos| pos.dir_to(cause.from).map(|dir| pos.step(dir));
    let end = std::iter::successors(next(from), |&pos| next(pos))
        .take(grids.max(0) as usize)
        .take_while(|&pos| movement::can_enter(cx.read(), id, pos) && !cx.map.is_shut(pos))
        .last();
    if let Some(to) = end {
        cx.emit(Event::Moved { actor: id, from, to });
        movement::displace(cx, id, to, cause.credit);
    }
}

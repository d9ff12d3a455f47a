//! The computer's controller: what creatures do with their turns.

pub mod abilities;
mod ally;
pub mod awareness;
mod distances;
pub mod keepers;
mod paths;
mod upkeep;

pub use upkeep::tick_creatures;

use super::actors::{Actor, ActorId, Controller, HERO, Mood, factions, movement};
use super::clock::Ticks;
use super::combat::{Source, melee};
use super::context::Context;
use super::event::CreatureEvent;
use super::hazards::{caution, contact, kicks};
use super::outdoors::weather;
use super::parties::marching;
use super::population::summoning;
use super::powers::{Cause, effects, reactions};
use super::rilmani::daily;
use crate::base::GridPos;
use crate::data::{Habit, Species, Status, Temper};
use awareness::Fighters;
use paths::Paths;

/// Beyond this many grids from the hero, a creature with nothing to hunt stands still.
const ACTIVE_RANGE: i32 = 40;
const SHY_DISTANCE: i32 = 5;
const FOLLOW_DISTANCE: i32 = 2;
/// The percentage of its usual time that a step takes an ally who has fallen behind.
const HURRIED_STEP: u16 = 50;

// Chances in percent, each turn.
const STROLL_CHANCE: f32 = 45.0;
const BACK_OFF_CHANCE: f32 = 55.0;
const BREED_CHANCE: f32 = 12.0;
const PILFER_CHANCE: f32 = 20.0;
const STUMBLE_CHANCE: f32 = 75.0;
const ERRATIC_CHANCE: f32 = 50.0;

/// What the creatures share while they catch up with the clock.
struct Round {
    fighters: Fighters,
    paths: Paths,
}

/// Gives each creature, in order, all the turns that it is due.
pub fn take_turns(cx: &mut Context) {
    let now = cx.state.clock.ticks();
    let mut round = Round { fighters: Fighters::of(cx.read()), paths: Paths::default() };
    for id in cx.state.actors.select(|actor| is_due(actor, now)) {
        let Some(species) = cx.state.actors[id].species(cx.data) else { continue };
        while cx.state.ending.is_none() && is_due(&cx.state.actors[id], now) {
            let cost = take_turn(cx, &mut round, id, species);
            reactions::resolve(cx);
            let speed = cx.read().stats(id).speed();
            let actor = &mut cx.state.actors[id];
            actor.acts_at += cost.at_speed(speed);
            // However quick it is, the hero has a turn to answer a warning.
            if actor.readied.is_some() {
                actor.acts_at = actor.acts_at.max(now);
            }
        }
    }
}

fn is_due(actor: &Actor, now: Ticks) -> bool {
    actor.acts_at < now && actor.is_alive() && actor.controller != Controller::Player
}

/// Returns how long it takes at ordinary speed.
fn take_turn(cx: &mut Context, round: &mut Round, id: ActorId, species: &Species) -> Ticks {
    let actor = &cx.state.actors[id];
    if actor.is_unwary()
        && actor.membership.is_none()
        && actor.pos().steps_to(cx.state.hero_pos()) > ACTIVE_RANGE
    {
        return Ticks::MOVE;
    }
    // Waking takes its turn, so the hero always has a moment's notice.
    let has_woken = if actor.is_ally() {
        ally::choose_target(cx, id);
        false
    } else {
        awareness::look_for_enemies(cx, &round.fighters, id)
    };
    if has_woken {
        return Ticks::MOVE;
    }
    if cx.state.actors[id].readied.is_some() {
        abilities::release(cx, id);
        return Ticks::MOVE;
    }
    let has_spoken = keepers::begin_next_phase(cx, id);
    if has_spoken {
        return Ticks::MOVE;
    }
    let Some(to) = act(cx, &mut round.paths, id, species) else { return Ticks::MOVE };
    let actor = &cx.state.actors[id];
    if !actor.is_alive() || actor.statuses.has(Status::Held) || species.has(Habit::Rooted) {
        return Ticks::MOVE;
    }
    let from = actor.pos();
    let is_at_door = kicks::struggle_with_door(cx, species, to);
    if is_at_door {
        return Ticks::MOVE;
    }
    let is_unhindered =
        species.has(Habit::Flies) || (species.enters_deep_water() && cx.map.kind(to).is_water());
    let is_hurrying = ally::is_hurrying(cx.read(), &cx.state.actors[id]);
    movement::walk(cx, id, to);
    contact::slide(cx, id, from);
    let cost = if is_unhindered { Ticks::MOVE } else { movement::step_cost(&cx.data.rules, cx.map.kind(to)) };
    let cost = weather::step_time(cx.read(), id, from, to, cost);
    if is_hurrying { cost.percent(HURRIED_STEP) } else { cost }
}

/// Does what it can from where it stands, and returns any step that it wants to take.
fn act(cx: &mut Context, paths: &mut Paths, id: ActorId, species: &Species) -> Option<GridPos> {
    let actor = &cx.state.actors[id];
    if matches!(actor.mood, Mood::Asleep | Mood::Lurking) {
        return None;
    }
    let other = awareness::focus(cx.state, actor);
    let other_id = other.id;
    let other_pos = other.pos();
    let distance = actor.pos().steps_to(other_pos);
    let is_lost = actor.statuses.has(Status::Confused) || (actor.statuses.has(Status::Blind) && distance > 1);
    if is_lost && cx.state.random.percent(STUMBLE_CHANCE) {
        return paths::random_step(cx, id);
    }
    let can_move = !actor.statuses.has(Status::Held) && !species.has(Habit::Rooted);
    if can_move && let Some(step) = caution::way_out(cx.read(), id, other_pos) {
        return Some(step);
    }
    let is_afraid = actor.statuses.has(Status::Afraid);
    match actor.mood {
        _ if is_afraid => paths::step_away(cx.read(), id, other_id),
        Mood::Fleeing(_) => flee(cx, id, other_id),
        _ if actor.is_ally() => ally::act(cx, id, species),
        Mood::Hunting(_) => hunt(cx, paths, id, species, other_id),
        _ => idle(cx, paths, id, species),
    }
}

/// A fighter that is cornered turns and strikes.
fn flee(cx: &mut Context, id: ActorId, from: ActorId) -> Option<GridPos> {
    let step = paths::step_away(cx.read(), id, from);
    let actors = &cx.state.actors;
    let is_beside = actors[id].pos().steps_to(actors[from].pos()) == 1;
    if step.is_none() && is_beside && factions::would_attack(cx.data, &actors[id], &actors[from]) {
        melee::strike(cx, id, from);
    }
    step
}

fn hunt(
    cx: &mut Context,
    paths: &mut Paths,
    id: ActorId,
    species: &Species,
    target: ActorId,
) -> Option<GridPos> {
    let actor = &cx.state.actors[id];
    let distance = actor.pos().steps_to(cx.state.actors[target].pos());
    if species.has(Habit::Breeds) && !actor.is_summoned && cx.state.random.percent(BREED_CHANCE) {
        let young = summoning::duplicate(cx, id);
        if young.is_some() {
            cx.emit_if_seen(id, CreatureEvent::Multiplied);
            return None;
        }
    }
    if species.has(Habit::KicksProps)
        && let Some(prop) = kicks::chance_against(cx.read(), id, target)
    {
        kicks::kick_prop(cx, id, prop);
        return None;
    }
    if let Some(ability) = abilities::choose(cx, id, target) {
        abilities::begin(cx, id, ability, target);
        return None;
    }
    if cx.state.actors[id].keeps_range(cx.data) && awareness::is_in_view_of(cx.read(), id, target) {
        let step = paths::step_away(cx.read(), id, target);
        if step.is_some() && distance <= 2 && cx.state.random.percent(BACK_OFF_CHANCE) {
            return step;
        }
        if (2..=4).contains(&distance) && abilities::has_shot(cx.read(), id, target) {
            return None;
        }
    }
    if distance == 1 {
        melee::strike(cx, id, target);
        let steps_back = species.has(Habit::HitAndRun) && cx.state.random.percent(BACK_OFF_CHANCE);
        if steps_back { paths::step_away(cx.read(), id, target) } else { None }
    } else if species.has(Habit::Erratic) && cx.state.random.percent(ERRATIC_CHANCE) {
        paths::random_step(cx, id)
    } else {
        paths.step_toward(cx.read(), id, species, target)
    }
}

fn idle(cx: &mut Context, paths: &mut Paths, id: ActorId, species: &Species) -> Option<GridPos> {
    let actor = &cx.state.actors[id];
    let from_hero = actor.pos().steps_to(cx.state.hero_pos());
    if actor.controller == Controller::Follower {
        return if from_hero > FOLLOW_DISTANCE {
            paths.step_toward(cx.read(), id, species, HERO)
        } else {
            None
        };
    }
    if actor.membership.is_some() {
        let goal = marching::goal_of(cx.read(), actor)?;
        marching::open_gate_toward(cx, id, goal);
        return paths.step_toward_grid(cx.read(), id, goal);
    }
    if actor.is_aloof(cx.data) {
        return daily::step(cx, id);
    }
    if species.temper == Temper::Shy && from_hero <= SHY_DISTANCE && cx.map.flags_at(actor.pos()).is_in_line {
        return paths::step_away(cx.read(), id, HERO);
    }
    let can_pilfer = species.has(Habit::Pilfers) && from_hero == 1 && actor.stolen.is_empty();
    if can_pilfer && cx.state.random.percent(PILFER_CHANCE) {
        let cause = Cause::by(cx.read(), id, Source::Ability);
        for effect in species.blows.iter().flat_map(|blow| &blow.effects) {
            effects::apply_effect(cx, &cause, HERO, effect);
        }
        return None;
    }
    if cx.state.random.percent(STROLL_CHANCE) { paths::random_step(cx, id) } else { None }
}

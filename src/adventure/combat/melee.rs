//! Hand to hand.

use super::attack::{Strike, attack};
use crate::adventure::Event;
use crate::adventure::actors::{ActorId, factions};
use crate::adventure::context::{Context, Reader};
use crate::adventure::powers::Cause;
use crate::data::{Perk, Species};

/// An actor attacks another beside it, with whatever its body fights with.
pub fn strike(cx: &mut Context, attacker: ActorId, defender: ActorId) {
    let species = cx.state.actors[attacker].species(cx.data);
    if species.is_some_and(|species| species.blows.is_empty()) {
        return;
    }
    show_swing(cx, attacker, defender);
    match species {
        Some(species) => {
            let strikes = natural_strikes(cx.read(), species, attacker, defender);
            attack(cx, attacker, defender, &strikes);
        }
        None => strike_with_weapon(cx, attacker, defender),
    }
}

/// The attack of [`Effect::Strike`](crate::data::Effect::Strike). It never carries on into a second enemy.
pub fn sure_strike(cx: &mut Context, cause: &Cause, defender: ActorId, percent: u16) {
    let Some(attacker) = cause.by.filter(|&id| id != defender && cx.state.is_in_play(id)) else { return };
    show_swing(cx, attacker, defender);
    let melee = cx.sheet.melee.clone();
    let strikes = match cx.state.actors[attacker].species(cx.data) {
        Some(species) => natural_strikes(cx.read(), species, attacker, defender),
        None => {
            let rolls = roll_blows(cx, melee.blows).max(1);
            vec![Strike::weapon(cx.read(), &melee, defender, rolls)]
        }
    };
    let strikes: Vec<Strike> = strikes.into_iter().map(|strike| strike.made_sure(cause, percent)).collect();
    attack(cx, attacker, defender, &strikes);
}

fn show_swing(cx: &mut Context, attacker: ActorId, defender: ActorId) {
    let [from, at] = [attacker, defender].map(|id| cx.state.actors[id].pos());
    if cx.map.is_visible(from) || cx.map.is_visible(at) {
        cx.emit(Event::Swung { by: attacker, from, at });
    }
}

/// A fraction of a blow is the chance of one more.
fn roll_blows(cx: &mut Context, percent: i32) -> i32 {
    percent / 100 + i32::from(cx.state.random.percent((percent % 100) as f32))
}

fn natural_strikes<'a>(
    cx: Reader,
    species: &'a Species,
    attacker: ActorId,
    defender: ActorId,
) -> Vec<Strike<'a>> {
    species.blows.iter().map(|blow| Strike::natural(cx, blow, attacker, defender)).collect()
}

fn strike_with_weapon(cx: &mut Context, attacker: ActorId, defender: ActorId) {
    let melee = cx.sheet.melee.clone();
    let second =
        if melee.traits.has(Perk::Cleave) { second_enemy(cx.read(), attacker, defender) } else { None };
    // A slow weapon sometimes has no blow ready, but never against the unwary.
    let least = i32::from(cx.state.actors[defender].is_unwary());
    let rolls = roll_blows(cx, melee.blows).max(least);
    let strike = Strike::weapon(cx.read(), &melee, defender, rolls);
    attack(cx, attacker, defender, &[strike]);
    if let Some(second) = second.filter(|&second| cx.state.is_in_play(second)) {
        // The first blow may have raised the hero's level.
        let melee = cx.sheet.melee.clone();
        let strike = Strike::weapon(cx.read(), &melee, second, 1);
        attack(cx, attacker, second, &[strike]);
    }
}

/// Another enemy in sight beside the attacker.
fn second_enemy(cx: Reader, attacker: ActorId, first: ActorId) -> Option<ActorId> {
    let attacker = &cx.state.actors[attacker];
    (attacker.pos().around(1).filter_map(|pos| cx.state.actors.at(pos)))
        .find(|other| {
            other.id != first && factions::would_attack(cx.data, other, attacker) && cx.map.shows(other)
        })
        .map(|other| other.id)
}

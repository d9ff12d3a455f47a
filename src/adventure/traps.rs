//! Traps: noticing them, and setting them off.

use super::Event;
use super::actors::ActorId;
use super::combat::Source;
use super::context::Context;
use super::event::HeroEvent;
use super::powers::{Cause, effects};
use crate::base::{GridPos, Random};
use crate::data::{GameData, Id, Perk, Ref, Stat, Trap};
use serde::{Deserialize, Serialize};

/// What each point of wits above 10 adds to the chance of noticing a trap.
const SEARCH_PER_WITS: f32 = 3.0;

/// A trap on a grid. It goes off once.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacedTrap {
    pub trap: Ref<Trap>,
    #[serde(rename = "known")]
    pub is_known: bool,
}

/// One of the traps that are found at a depth.
pub fn pick(data: &GameData, depth: u8, random: &mut Random) -> Option<Id<Trap>> {
    let suited = data.traps.iter().filter(|(_, trap)| (trap.depths.min..=trap.depths.max).contains(&depth));
    random.pick_weighted(suited.map(|(id, _)| (id, 1.0)))
}

/// Sets off any trap under an actor that does not float. `credit` is whoever put it there.
pub fn spring(cx: &mut Context, victim: ActorId, credit: Option<ActorId>) {
    let pos = cx.state.actors[victim].pos();
    if !cx.state.area().traps.contains_key(&pos) || cx.read().stats(victim).floats() {
        return;
    }
    if let Some(placed) = cx.state.area_mut().traps.remove(&pos) {
        set_off(cx, placed.trap.id(), victim, credit);
    }
}

pub fn set_off(cx: &mut Context, id: Id<Trap>, victim: ActorId, credit: Option<ActorId>) {
    let trap = &cx.data.traps[id];
    let depth = cx.read().danger();
    let participant = cx.participant(victim);
    if participant.is_seen() {
        cx.emit(Event::TrapSprung { victim: participant, trap: id });
    }
    let cause = Cause {
        credit,
        strength: 100 + cx.data.rules.combat.trap_growth * i32::from(depth.saturating_sub(trap.depths.min)),
        ..Cause::impersonal(Source::Trap(cx.data.traps.refer(id)), participant.pos, depth)
    };
    effects::apply_all(cx, &cause, victim, &trap.effects);
}

/// The hero looks out for traps without being told to.
pub fn search(cx: &mut Context) {
    let searching = &cx.data.rules.hero.searching;
    let chance = searching.chance + SEARCH_PER_WITS * (cx.sheet.stat(Stat::Wits) - 10) as f32;
    let hero = cx.state.hero_pos();
    let hidden =
        cx.state.area().traps.iter().filter(|(pos, trap)| !trap.is_known && cx.map.is_visible(**pos));
    for pos in hidden.map(|(&pos, _)| pos).collect::<Vec<GridPos>>() {
        let is_noticed = cx.sheet.traits.has(Perk::Trapwise)
            || (pos.steps_to(hero) <= searching.reach.into() && cx.state.random.percent(chance));
        if is_noticed && let Some(placed) = cx.state.area_mut().traps.get_mut(&pos) {
            placed.is_known = true;
            let trap = placed.trap.id();
            cx.emit(HeroEvent::NoticedTrap(trap));
        }
    }
}

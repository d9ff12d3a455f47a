//! The hero's standing with the rilmani, who all keep the same books. `frontier::outlands` has their settlements.

pub mod daily;
pub mod errands;

use super::actors::{Actor, ActorId, Mood};
use super::context::{Context, Reader};
use super::town::shops;
use super::{Event, Item};
use crate::data::{Faction, Fault, GameData, Grade, Id, ItemKind, Kin, RilmaniErrand, Temper};
use crate::world::{Settlement, SettlementId, World};
use errands::Undertaking;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Standing goes no further than this either way.
const STANDING_LIMIT: i16 = 99;

/// The hero's page in the rilmani's books.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Account {
    pub standing: i16,
    /// The errand in hand, and the one on offer in the last conversation.
    pub errand: Option<Undertaking>,
    pub offer: Option<Undertaking>,
    /// The day on which each settlement last gave an errand.
    asked: BTreeMap<SettlementId, u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RilmaniEvent {
    /// With the grade that it now earns, which is None in arrears.
    StandingChanged {
        by: i16,
        now: i16,
        grade: Option<Id<Grade>>,
    },
    ErrandTaken,
    ErrandReady,
    ErrandPaid {
        errand: Id<RilmaniErrand>,
        pay: u32,
    },
    MadeAmends,
}

impl From<RilmaniEvent> for Event {
    fn from(event: RilmaniEvent) -> Event {
        Event::Rilmani(event)
    }
}

impl Account {
    pub fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        data.errands.link(self.errand.iter_mut().chain(&mut self.offer).map(|it| &mut it.errand))
    }

    pub fn belongs_in(&self, world: &World) -> bool {
        let is_sound = |it: &Undertaking| {
            usize::from(it.from.0) < world.settlements.len()
                && it.pin.is_none_or(|pos| world.bounds().contains(pos))
        };
        (-STANDING_LIMIT..=STANDING_LIMIT).contains(&self.standing)
            && self.errand.iter().chain(&self.offer).all(is_sound)
    }
}

/// The grades that the hero has reached.
fn grades(cx: Reader<'_>) -> impl Iterator<Item = (Id<Grade>, &Grade)> {
    cx.data.grades.iter().filter(move |(_, grade)| i16::from(grade.from) <= cx.state.rilmani.standing)
}

/// The best of them. None in arrears.
pub fn grade(cx: Reader) -> Option<Id<Grade>> {
    grades(cx).max_by_key(|(_, grade)| grade.from).map(|(id, _)| id)
}

pub fn has_truce(cx: Reader) -> bool {
    grades(cx).any(|(_, grade)| grade.truce)
}

/// The settlement that an actor belongs to.
fn home_of<'a>(cx: Reader<'a>, actor: &Actor) -> Option<&'a Settlement> {
    cx.state.settlement_at(cx.world, actor.post?)
}

/// The same, if it is one of the rilmani who could deal for it.
pub fn dealt_for<'a>(cx: Reader<'a>, actor: &Actor) -> Option<&'a Settlement> {
    let is_rilmani = actor.faction(cx.data) == Faction::Rilmani && actor.species(cx.data)?.kin == Kin::Folk;
    if is_rilmani { home_of(cx, actor) } else { None }
}

pub fn change_standing(cx: &mut Context, by: i16) {
    let account = &mut cx.state.rilmani;
    let now = (account.standing + by).clamp(-STANDING_LIMIT, STANDING_LIMIT);
    let by = now - std::mem::replace(&mut account.standing, now);
    if by != 0 {
        cx.emit(RilmaniEvent::StandingChanged { by, now, grade: grade(cx.read()) });
        apply_truce(cx);
    }
}

/// Puts the settlements' fighters who are in play on the side that the hero's standing calls for.
pub fn apply_truce(cx: &mut Context) {
    let side = has_truce(cx.read()).then_some(Faction::Rilmani);
    let is_fighter = |actor: &Actor| {
        actor.faction != side
            && actor.temper(cx.data) == Temper::Hostile
            && home_of(cx.read(), actor).is_some()
    };
    for id in cx.state.actors.select(is_fighter) {
        let actor = &mut cx.state.actors[id];
        actor.faction = side;
        if !actor.is_hostile(cx.data) && !actor.is_unwary() {
            actor.calm(Mood::Idle);
        }
    }
}

/// The hero's side has killed a creature.
pub fn note_kill(cx: &mut Context, victim: ActorId) {
    let actor = &cx.state.actors[victim];
    if actor.faction(cx.data) == Faction::Rilmani && home_of(cx.read(), actor).is_some() {
        change_standing(cx, -i16::from(cx.data.rilmani.killing));
    } else if actor.is_hostile(cx.data) {
        errands::count_kill(cx, actor.pos());
    }
}

/// What it would cost to clear any arrears, and to calm every settlement that has turned.
pub fn amends(cx: Reader) -> u32 {
    let arrears = cx.state.rilmani.standing.min(0).unsigned_abs();
    (u32::from(arrears) + cx.state.frontier.angry.len() as u32) * u32::from(cx.data.rilmani.amends)
}

/// They have been paid for.
pub fn make_amends(cx: &mut Context) {
    cx.state.frontier.angry.clear();
    for id in cx.state.actors.select(|actor| actor.is_angered && home_of(cx.read(), actor).is_some()) {
        cx.state.actors[id].is_angered = false;
        cx.state.actors[id].calm(Mood::Idle);
    }
    cx.emit(RilmaniEvent::MadeAmends);
    change_standing(cx, -cx.state.rilmani.standing.min(0));
}

/// The hero buys one. It has been paid for, and there is room for it.
pub fn buy(cx: &mut Context, kind: Id<ItemKind>) {
    let item = Item::plain(cx.data, kind, 1);
    let price = item.value(cx.data);
    shops::receive_purchase(cx, item, price);
}

//! The four ways to become an ally: being hired, freed, summoned or charmed.

use super::{Ally, AllyEvent, Bond, Companion, Duty, announce, companions, level_for, upkeep};
use crate::adventure::actors::{ActorId, Controller, HERO, Mood, movement};
use crate::adventure::ai::awareness;
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::HeroEvent;
use crate::adventure::powers::{Cause, effects};
use crate::adventure::{Event, Refusal, population};
use crate::base::GridPos;
use crate::data::{Effect, Faction, Id, Name, Power, Species};

/// A newcomer appears within this many grids of where it is wanted.
const ARRIVAL_REACH: i32 = 6;

fn is_full(cx: Reader) -> bool {
    companions(cx.state).count() >= cx.data.allies.most.into()
}

/// The summons that has been there longest.
fn oldest_summons(cx: Reader) -> Option<ActorId> {
    companions(cx.state).find(|actor| !actor.is_lasting_ally()).map(|actor| actor.id)
}

/// Whether there is room for one more, if need be in the place of a summons.
pub fn has_room(cx: Reader) -> bool {
    !is_full(cx) || oldest_summons(cx).is_some()
}

/// Refuses a power that would only summon an ally for whom there is no room.
pub fn check_room_to_call(cx: Reader, power: &Power) -> Result<(), Refusal> {
    let only_calls = !power.effects.is_empty()
        && power.effects.iter().all(|effect| matches!(effect, Effect::CallAlly(..)));
    if only_calls && !has_room(cx) { Err(Refusal::TooManyCompanions(cx.data.allies.most)) } else { Ok(()) }
}

/// A name that no other companion has, while there are any such.
fn pick_name(cx: &mut Context, species: &Species) -> u16 {
    let data = cx.data;
    let taken: Vec<&str> = companions(cx.state)
        .filter_map(|actor| Some(data.allies.name(actor.species(data)?, actor.companion()?.name)))
        .collect();
    let names = (0..u16::MAX).zip(data.allies.names_for(species));
    let free: Vec<u16> =
        names.filter(|(_, name)| !taken.contains(&name.as_str())).map(|(at, _)| at).collect();
    cx.state.random.pick(&free).copied().unwrap_or(0)
}

/// Makes a creature a companion, for whom there must be room.
fn enlist(cx: &mut Context, id: ActorId, bond: Bond) {
    let Some(species) = cx.state.actors[id].species(cx.data) else { return };
    if is_full(cx.read())
        && let Some(oldest) = oldest_summons(cx.read())
    {
        upkeep::send_away(cx, oldest, AllyEvent::Faded);
    }
    let companion = Companion { name: pick_name(cx, species), level: level_for(cx.read()) };
    let actor = &mut cx.state.actors[id];
    actor.ally = Some(Ally { bond, duty: Duty::Follow, companion: Some(companion) });
    actor.controller = Controller::Computer;
    actor.is_summoned = matches!(bond, Bond::Summoned { .. });
    actor.is_angered = false;
    actor.max_health = cx.data.allies.full_health(species, companion.level);
    actor.health = actor.max_health;
    actor.readied = None;
    actor.calm(Mood::Idle);
    announce(cx, id, AllyEvent::Joined(bond));
}

fn spot_near(cx: Reader, species: Id<Species>, near: GridPos) -> Option<GridPos> {
    movement::spot_for(cx, &cx.data.species[species], near, ARRIVAL_REACH)
}

/// A captive joins the hero. Returns false if there is no room, and it has gone its own way.
pub fn recruit(cx: &mut Context, id: ActorId) -> bool {
    if cx.state.actors[id].companion().is_some() {
        return true;
    }
    let joins = has_room(cx.read());
    if joins {
        enlist(cx, id, Bond::Freed);
    } else {
        upkeep::send_away(cx, id, AllyEvent::Declined);
    }
    joins
}

/// A hireling, whose fee covers the first day, comes out to the hero.
pub fn hire(cx: &mut Context, species: Id<Species>, pos: GridPos) {
    let id = population::spawn(cx, species, pos, Mood::Idle).id;
    let paid_until = upkeep::next_payday(cx.read());
    enlist(cx, id, Bond::Hired { paid_until });
}

/// A trap or a shrine has no side, and so serves the hero.
fn serves_hero(cx: Reader, cause: &Cause) -> bool {
    cause.by.is_none_or(|id| cx.state.actors[id].faction(cx.data) == Faction::Hero)
}

/// Summons an ally on or beside a grid.
pub fn call(cx: &mut Context, cause: &Cause, species: &Name<Species>, turns: u16, near: GridPos) {
    let Some(species) = cx.data.species.named(species).filter(|_| serves_hero(cx.read(), cause)) else {
        return;
    };
    let Some(pos) = spot_near(cx.read(), species, near).filter(|_| has_room(cx.read())) else {
        return cx.emit(HeroEvent::CalledInVain);
    };
    let until = cx.state.clock.turn() + u64::from(turns);
    let id = population::spawn(cx, species, pos, Mood::Idle).id;
    cx.emit(Event::Sparkle(pos));
    enlist(cx, id, Bond::Summoned { until });
}

/// A summons that is aimed at one grid needs nobody to be standing there.
pub fn call_to_empty_grid(cx: &mut Context, cause: &Cause, power: &Power, grids: &[GridPos]) {
    let &[pos] = grids else { return };
    if !power.aim.needs_target() || !cx.state.actors.is_vacant(pos) {
        return;
    }
    for effect in &power.effects {
        if let Effect::CallAlly(species, turns) = effect {
            call(cx, cause, species, *turns, pos);
        }
    }
}

/// An enemy changes sides for a while, unless it is unique or makes its saving throw.
pub fn charm(cx: &mut Context, cause: &Cause, id: ActorId, turns: u16) {
    let actor = &cx.state.actors[id];
    if !actor.is_hostile(cx.data) || !serves_hero(cx.read(), cause) {
        return;
    }
    if actor.is_unique(cx.data) || effects::resists(cx, cause, id) {
        announce(cx, id, AllyEvent::ResistedCharm);
        return awareness::provoke(cx, id, cause.by.unwrap_or(HERO));
    }
    let bond = Bond::Charmed { until: cx.state.clock.turn() + u64::from(turns) };
    let actor = &mut cx.state.actors[id];
    actor.ally = Some(Ally { bond, duty: Duty::Attack(None), companion: None });
    actor.readied = None;
    actor.calm(Mood::Idle);
    announce(cx, id, AllyEvent::Joined(bond));
}

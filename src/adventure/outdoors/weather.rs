//! What the weather does. That over the hero holds for all who are in play.

use super::{OutdoorEvent, is_wild};
use crate::adventure::actors::{Actor, ActorId, HERO};
use crate::adventure::clock::Ticks;
use crate::adventure::context::{Context, Reader};
use crate::adventure::rilmani::errands;
use crate::adventure::{Refusal, hazards};
use crate::base::{GridPos, hash_at};
use crate::data::{Burning, Element, Hazard, Id, Perk, TileKind, Weather};
use serde::{Deserialize, Serialize};

/// A wizard's words for no weather, and for the sky's own.
pub const CLEAR: &str = "clear";
const NATURAL: &str = "natural";
/// Lightning chooses among those within this many steps of the hero.
const LIGHTNING_REACH: i32 = 8;
/// The minutes for which a change in the weather holds, or it would flicker for one who walks along a front's edge.
const SHORTEST_CHANGE: u64 = 20;

/// The last change in the weather over the hero.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    /// An id, or none for a clear sky.
    weather: Option<String>,
    began: u64,
    at: GridPos,
}

/// The weather over a grid of the surface, so many turns from now.
pub fn at(cx: Reader, pos: GridPos, turns_ahead: u64) -> Option<Id<Weather>> {
    match &cx.state.outdoors.fixed_weather {
        Some(id) => cx.data.weather.find(id),
        None => cx.world.weather_at(pos, cx.state.clock.minutes() + turns_ahead),
    }
}

/// None underground, and under a clear sky.
#[inline]
pub fn current(cx: Reader) -> Option<Id<Weather>> {
    if cx.state.is_underground() {
        return None;
    }
    let pos = cx.state.hero_pos();
    let outdoors = &cx.state.outdoors;
    let is_fresh = |change: &&Change| {
        cx.state.clock.minutes() < change.began.saturating_add(SHORTEST_CHANGE)
            && pos.steps_to(change.at) <= SHORTEST_CHANGE as i32
    };
    match outdoors.last_change.as_ref().filter(is_fresh).filter(|_| outdoors.fixed_weather.is_none()) {
        Some(change) => change.weather.as_ref().and_then(|id| cx.data.weather.find(id)),
        None => at(cx, pos, 0),
    }
}

#[inline]
pub fn overhead(cx: Reader<'_>) -> Option<&Weather> {
    current(cx).map(|id| &cx.data.weather[id])
}

pub fn burning(cx: Reader) -> Burning {
    overhead(cx).map_or(Burning::Usual, |weather| weather.fire)
}

/// Tells the hero if the weather is no longer as it was `before`.
pub fn announce_change(cx: &mut Context, before: Option<Id<Weather>>) {
    let now = current(cx.read());
    match (before, now) {
        (before, Some(now)) if before != Some(now) => cx.emit(OutdoorEvent::WeatherBegan(now)),
        (Some(before), None) if !cx.state.is_underground() => cx.emit(OutdoorEvent::WeatherEnded(before)),
        _ => return,
    }
    let weather = now.map(|id| cx.data.weather[id].id.clone());
    cx.state.outdoors.last_change =
        Some(Change { weather, began: cx.state.clock.minutes(), at: cx.state.hero_pos() });
}

/// How long a step takes in this weather, given its `usual` time. Only open ground is changed.
pub fn step_time(cx: Reader, id: ActorId, from: GridPos, to: GridPos, usual: Ticks) -> Ticks {
    if cx.map.kind(to) != TileKind::Open {
        return usual;
    }
    let Some(weather) = overhead(cx).filter(|_| is_wild(cx, to)) else { return usual };
    let stats = cx.stats(id);
    let is_unhindered = stats.floats()
        || if id == HERO {
            cx.sheet.traits.has(Perk::Surefooted)
        } else {
            stats.exposure(Element::Cold) < 100
        };
    let drag = if is_unhindered { 100 } else { weather.drag };
    let gale = u16::from(weather.gale);
    let against_wind = match (to.vec() - from.vec()).dot(cx.world.wind().vec()) {
        0.1.. => 100 - gale,
        ..-0.1 => 100 + gale,
        _ => 100,
    };
    usual.percent(drag).percent(against_wind).max(Ticks(1))
}

/// Whether lightning could choose someone: they stand in the open, with nothing taller beside them.
fn is_exposed(cx: Reader, actor: &Actor) -> bool {
    let pos = actor.pos();
    !pos.around(1).any(|near| cx.map.is_opaque(near)) && is_wild(cx, pos)
}

pub fn tick(cx: &mut Context, turn: u64) {
    let Some(id) = current(cx.read()) else { return };
    errands::count_turn_in_weather(cx);
    if let Some(lightning) = &cx.data.weather[id].lightning
        && turn.is_multiple_of(lightning.every.into())
        && !cx.state.peace
    {
        mark(cx, lightning.hazard.id(), turn);
    }
}

/// Lightning marks the ground round the hero or an enemy in sight.
fn mark(cx: &mut Context, warning: Id<Hazard>, turn: u64) {
    let hero = cx.state.hero_pos();
    let is_near_enemy = |actor: &Actor| {
        actor.is_hostile(cx.data) && cx.map.shows(actor) && actor.pos().steps_to(hero) <= LIGHTNING_REACH
    };
    let candidates: Vec<ActorId> = (cx.state.actors.iter())
        .filter(|actor| (actor.id == HERO || is_near_enemy(actor)) && is_exposed(cx.read(), actor))
        .map(|actor| actor.id)
        .collect();
    let roll = usize::from(hash_at(cx.world.spec.seed.part("lightning").0 ^ turn, hero) as u16);
    let Some(&chosen) = candidates.get(roll % candidates.len().max(1)) else { return };
    let participant = cx.participant(chosen);
    cx.emit(OutdoorEvent::Marked(participant));
    for pos in participant.pos.around(1) {
        hazards::lay(cx, pos, warning, None);
    }
}

/// A wizard fixes the weather everywhere, or lets it go.
pub fn fix(cx: &mut Context, id: &str) -> Result<(), Refusal> {
    if ![CLEAR, NATURAL].contains(&id) && cx.data.weather.find(id).is_none() {
        return Err(Refusal::NoSuch("weather", id.into()));
    }
    cx.state.outdoors.last_change = None;
    cx.state.outdoors.fixed_weather = (id != NATURAL).then(|| id.into());
    Ok(())
}

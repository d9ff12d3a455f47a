//! Each terrain's rule. A grid follows that of its own country.

use super::{OutdoorEvent, is_wild, weather};
use crate::adventure::Event;
use crate::adventure::actors::{ActorId, HERO, movement};
use crate::adventure::clock::Ticks;
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::TravelEvent;
use crate::adventure::items::{Maker, Quality, ground};
use crate::adventure::powers::{Cause, effects};
use crate::base::{BLOCK, GridPos};
use crate::data::{GameData, Habit, Id, Means, Status, Terrain, TerrainEffect, TerrainRule, TileKind};
use crate::world::Landmark;

const MINUTES_IN_A_TIDE: u64 = 12 * 60;

pub(super) fn rule_for(data: &GameData, terrain: Terrain) -> Option<Id<TerrainRule>> {
    data.terrain_rules.iter().find(|(_, rule)| rule.terrain == terrain).map(|(id, _)| id)
}

/// The rule of the terrain that a grid of the surface is in.
pub fn rule_of(cx: Reader, pos: GridPos) -> Option<Id<TerrainRule>> {
    let tile = cx.map.tiles.get(pos).filter(|_| !cx.state.is_underground())?;
    rule_for(cx.data, cx.data.countries[tile.country].terrain)
}

/// The same, if it holds on that very grid.
pub fn rule_on(cx: Reader, pos: GridPos) -> Option<Id<TerrainRule>> {
    rule_of(cx, pos)
        .filter(|&id| cx.data.terrain_rules[id].on.contains(&cx.map.kind(pos)) && is_wild(cx, pos))
}

fn effect_on(cx: Reader, pos: GridPos) -> Option<TerrainEffect> {
    rule_on(cx, pos).map(|id| cx.data.terrain_rules[id].effect)
}

/// Tells a terrain's rule, the first time that the hero stands where it holds.
pub fn tell_rule(cx: &mut Context) {
    let pos = cx.state.hero_pos();
    let is_new = |&id: &Id<TerrainRule>| !cx.state.outdoors.told.contains(&cx.data.terrain_rules[id].terrain);
    if let Some(id) = rule_of(cx.read(), pos).filter(is_new).and_then(|_| rule_on(cx.read(), pos)) {
        cx.state.outdoors.told.push(cx.data.terrain_rules[id].terrain);
        cx.emit(OutdoorEvent::RuleTold(id));
    }
}

/// Whether the hero has gone to ground, and has done nothing since.
#[inline]
pub fn is_concealed(cx: Reader) -> bool {
    cx.state.outdoors.concealed_until.is_some_and(|until| cx.state.clock.ticks() <= until)
}

/// Whether that hides the hero from one on a grid.
#[inline]
pub fn conceals_hero_from(cx: Reader, viewer: GridPos) -> bool {
    let hero = cx.state.hero_pos();
    is_concealed(cx)
        && matches!(effect_on(cx, hero), Some(TerrainEffect::Conceals(range)) if hero.steps_to(viewer) > range.into())
}

pub(super) fn notice_percent(cx: Reader, pos: GridPos) -> u16 {
    match effect_on(cx, pos) {
        Some(TerrainEffect::Exposes { by_night, .. }) if cx.state.clock.is_dark(&cx.data.rules) => by_night,
        Some(TerrainEffect::Exposes { by_day, .. }) => by_day,
        _ => 100,
    }
}

/// The percentage of an attack's damage that the ground spares its victim.
pub fn shelter(cx: Reader, cause: &Cause, victim: ActorId) -> i32 {
    let pos = cx.state.actors[victim].pos();
    match effect_on(cx, pos) {
        Some(TerrainEffect::Shields(percent))
            if cause.by.is_some() && cx.map.kind(cause.from) != cx.map.kind(pos) =>
        {
            percent.into()
        }
        _ => 0,
    }
}

/// A blow or a shot may drive its victim into a mire.
pub fn after_damage(cx: &mut Context, cause: &Cause, victim: ActorId) {
    if !matches!(cause.source.means(), Some(Means::Melee | Means::Missile)) {
        return;
    }
    let actor = &cx.state.actors[victim];
    let Some(TerrainEffect::Mires(turns)) = effect_on(cx.read(), actor.pos()) else { return };
    let stats = cx.read().stats(victim);
    let is_spared = stats.floats() || stats.has_habit(Habit::Swims) || stats.has_habit(Habit::Aquatic);
    if !is_spared && !actor.statuses.has(Status::Held) {
        effects::inflict(cx, cause, victim, Status::Held, turns.into());
    }
}

/// What the land does for a hero who waits a turn on it.
pub fn wait(cx: &mut Context) {
    match effect_on(cx.read(), cx.state.hero_pos()) {
        Some(TerrainEffect::Conceals(_)) => go_to_ground(cx),
        Some(TerrainEffect::Lookout(blocks)) if has_view(cx.read()) => survey(cx, i32::from(blocks) * BLOCK),
        Some(TerrainEffect::Flotsam { .. }) if is_beside(cx.read(), TileKind::is_water) => comb_shore(cx),
        Some(TerrainEffect::Current(grids)) if cx.sheet.can_swim() => drift(cx, grids),
        _ => {}
    }
}

fn is_beside(cx: Reader, is_wanted: impl Fn(TileKind) -> bool) -> bool {
    cx.state.hero_pos().around(1).any(|near| is_wanted(cx.map.kind(near)))
}

fn go_to_ground(cx: &mut Context) {
    if !is_concealed(cx.read()) {
        cx.emit(OutdoorEvent::WentToGround);
    }
    cx.state.outdoors.concealed_until = Some(cx.state.clock.ticks() + Ticks::MOVE.at_speed(cx.sheet.speed));
}

fn has_view(cx: Reader) -> bool {
    is_beside(cx, |kind| kind == TileKind::Rock)
        && cx.daylight() >= 1.0
        && weather::current(cx).is_none()
        && !cx.state.actors.hero().statuses.has(Status::Blind)
}

/// Puts the places and settlements within `reach` grids on the map. A mouth is a hole, and does not show from afar.
pub fn survey(cx: &mut Context, reach: i32) {
    let world = cx.world;
    let hero = cx.state.hero_pos();
    let is_near = |pos: GridPos| pos.distance(hero) <= reach as f32;
    let mut count = 0;
    for place in world.places.iter().filter(|place| is_near(place.rect.centre())) {
        let is_new = cx.state.knowledge.found.insert(Landmark::Place(place.id));
        if is_new {
            count += 1;
            cx.emit(TravelEvent::Found(Landmark::Place(place.id)));
        }
    }
    let known_before = cx.state.frontier.seen.len();
    let settlements = world.settlements.iter().filter(|settlement| is_near(settlement.rect.centre()));
    cx.state.frontier.seen.extend(settlements.map(|settlement| settlement.id));
    count += cx.state.frontier.seen.len() - known_before;
    if count > 0 {
        cx.emit(OutdoorEvent::Surveyed(count));
    }
}

/// The number of the tide, if it is out and the hero has not yet searched it.
pub fn fresh_tide(cx: Reader, effect: TerrainEffect) -> Option<u64> {
    let TerrainEffect::Flotsam { ebb, hours } = effect else { return None };
    let minutes = cx.state.clock.minutes() + MINUTES_IN_A_TIDE - u64::from(ebb % 12) * 60;
    let tide = minutes / MINUTES_IN_A_TIDE;
    let is_out = minutes % MINUTES_IN_A_TIDE < u64::from(hours) * 60;
    (is_out && cx.state.outdoors.combed_tide != Some(tide)).then_some(tide)
}

fn comb_shore(cx: &mut Context) {
    let hero = cx.state.hero_pos();
    let Some(tide) = effect_on(cx.read(), hero).and_then(|effect| fresh_tide(cx.read(), effect)) else {
        return;
    };
    cx.state.outdoors.combed_tide = Some(tide);
    // A wild coast has better wrecks, but none far above the finder.
    let level = cx.read().danger().min(cx.read().stats(HERO).level());
    let mut random = cx.world.spec.seed.part("flotsam").at(hero.block()).at((tide as i32, 0)).stream();
    let mut maker = Maker { data: cx.data, random: &mut random, artifacts: &mut cx.state.artifacts };
    if let Some(item) = maker.find(level, Quality::Ordinary) {
        cx.emit(OutdoorEvent::Combed(cx.named(&item)));
        ground::place(cx, item, hero);
    }
}

fn drift(cx: &mut Context, grids: u8) {
    let wind = cx.world.wind();
    let from = cx.state.hero_pos();
    let is_open = |&pos: &GridPos| cx.map.kind(pos).is_water() && movement::can_enter(cx.read(), HERO, pos);
    let way = std::iter::successors(Some(from.step(wind)), |pos| Some(pos.step(wind)));
    if let Some(to) = way.take(grids.into()).take_while(is_open).last() {
        cx.emit(OutdoorEvent::Drifted(wind));
        cx.emit(Event::Moved { actor: HERO, from, to });
        movement::displace(cx, HERO, to, None);
    }
}

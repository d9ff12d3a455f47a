//! The player's step, which may also be an attack, a knock at a door or the picking of a lock.

use super::refuse_while;
use crate::adventure::actors::{ActorId, HERO, Mood, movement};
use crate::adventure::ai::awareness;
use crate::adventure::clock::Ticks;
use crate::adventure::combat::melee;
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::HeroEvent;
use crate::adventure::frontier::outlands;
use crate::adventure::hazards::{contact, props};
use crate::adventure::outdoors::weather;
use crate::adventure::set_pieces::choices;
use crate::adventure::{Refusal, dungeon_rule, town};
use crate::base::{Dir, GridPos};
use crate::data::{Perk, Status, TileKind};

pub fn step(cx: &mut Context, dir: Dir, is_confirmed: bool) -> Result<Ticks, Refusal> {
    let from = cx.state.hero_pos();
    let cost = stride(cx, dir, is_confirmed)?;
    contact::slide(cx, HERO, from);
    Ok(cost)
}

/// A step that keeps its footing on ice, and takes as long as one on slow ground.
pub fn creep(cx: &mut Context, dir: Dir, is_confirmed: bool) -> Result<Ticks, Refusal> {
    Ok(stride(cx, dir, is_confirmed)?.max(Ticks::MOVE.percent(cx.data.rules.slow_step)))
}

fn stride(cx: &mut Context, dir: Dir, is_confirmed: bool) -> Result<Ticks, Refusal> {
    let pos = cx.state.hero_pos();
    if !cx.state.actors.hero().statuses.has(Status::Confused) {
        return step_to(cx, pos.step(dir), is_confirmed);
    }
    let stumbles = cx.state.random.percent(cx.data.rules.combat.stumbling);
    let dir = if stumbles { Dir::ALL[cx.state.random.below(Dir::ALL.len())] } else { dir };
    // The dice have been rolled, so it is too late to refuse.
    step_to(cx, pos.step(dir), is_confirmed).or_else(|_| {
        cx.emit(HeroEvent::Blundered);
        Ok(Ticks::MOVE)
    })
}

fn step_to(cx: &mut Context, to: GridPos, is_confirmed: bool) -> Result<Ticks, Refusal> {
    let Some(&tile) = cx.map.tiles.get(to).filter(|_| cx.read().bounds().contains(to)) else {
        return Err(Refusal::WorldsEdge);
    };
    let occupant = cx.state.actors.creature_at(to);
    if let Some(other) = occupant.filter(|other| !other.makes_way(cx.data)) {
        return attack(cx, other.id, is_confirmed);
    }
    let occupant = occupant.map(|other| other.id);
    if let Some(piece) = choices::offering_at(cx.read(), to) {
        return Ok(choices::approach(cx, piece, to));
    }
    match tile.kind {
        TileKind::Door => return town::enter(cx, to),
        TileKind::Lava => return Err(Refusal::Lava),
        TileKind::Fixture if props::can_shove(cx.read(), to) => return Ok(shove(cx, to)),
        kind if !kind.can_be_stood_on() => return Err(Refusal::Blocked(tile.name(cx.data).into())),
        _ => {}
    }
    if cx.state.actors.hero().statuses.has(Status::Held) {
        cx.emit(HeroEvent::HeldFast);
        return Ok(Ticks::MOVE);
    }
    if cx.read().is_locked(to) {
        return outlands::unlock(cx, to, is_confirmed);
    }
    // In a fight, a step onto a dungeon's own ground is a tactic, and a question would be in the way.
    let minds_tracts = || cx.read().threats().next().is_none();
    if !is_confirmed
        && let Some(question) = water_or_trap_at(cx.read(), to)
            .or_else(|| tract_peril_at(cx.read(), to).filter(|_| minds_tracts()))
    {
        return Err(question);
    }
    if let Some(other) = occupant {
        let aside = step_aside(cx.read(), other).ok_or(Refusal::NoRoom)?;
        movement::walk(cx, other, aside);
    }
    let from = cx.state.hero_pos();
    movement::walk(cx, HERO, to);
    let is_unhindered =
        cx.sheet.floats() || (cx.sheet.traits.has(Perk::Surefooted) && tile.kind != TileKind::Deep);
    let cost = if is_unhindered { Ticks::MOVE } else { movement::step_cost(&cx.data.rules, tile.kind) };
    Ok(weather::step_time(cx.read(), HERO, from, to, cost))
}

/// Moves a barrel one grid on. The hero stays, since what it stood on may be no place to step.
fn shove(cx: &mut Context, pos: GridPos) -> Ticks {
    props::shove(cx, pos);
    Ticks::MOVE
}

fn attack(cx: &mut Context, defender: ActorId, is_confirmed: bool) -> Result<Ticks, Refusal> {
    refuse_while(cx.read(), &[Status::Afraid])?;
    outlands::confirm_attack_on_neutral(cx.read(), &[cx.state.actors[defender].pos()], is_confirmed)?;
    if cx.state.actors[defender].mood == Mood::Lurking {
        awareness::rouse(cx, defender, HERO);
    }
    melee::strike(cx, HERO, defender);
    Ok(Ticks::MOVE)
}

/// Where one who makes way goes: to the hero's grid if it can.
fn step_aside(cx: Reader, id: ActorId) -> Option<GridPos> {
    let hero = cx.state.hero_pos();
    if movement::can_stand(cx, id, hero) {
        return Some(hero);
    }
    cx.state.actors[id].pos().around(2).find(|&pos| movement::can_enter(cx, id, pos))
}

/// The question to ask before a step onto a grid that the hero knows to be dangerous.
pub fn peril_at(cx: Reader, pos: GridPos) -> Option<Refusal> {
    water_or_trap_at(cx, pos).or_else(|| tract_peril_at(cx, pos))
}

fn tract_peril_at(cx: Reader, pos: GridPos) -> Option<Refusal> {
    dungeon_rule::shunned_at(cx, pos).map(|tract| Refusal::WouldSpring(tract.name.clone()))
}

fn water_or_trap_at(cx: Reader, pos: GridPos) -> Option<Refusal> {
    let is_deep = |pos| cx.map.flags_at(pos).is_known && cx.map.kind(pos) == TileKind::Deep;
    if !cx.sheet.can_swim() && is_deep(pos) && !is_deep(cx.state.hero_pos()) {
        return Some(Refusal::WouldDrown { load: cx.sheet.load, most: cx.sheet.capacity / 2 });
    }
    let placed = cx.state.area().traps.get(&pos).filter(|placed| placed.is_known && !cx.sheet.floats())?;
    Some(Refusal::WouldSpring(cx.data.traps[&placed.trap].name.clone()))
}

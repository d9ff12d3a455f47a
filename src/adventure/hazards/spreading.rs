//! What each turn does to hazards: they harm, spread, billow and end. Nothing here draws a random number.

use super::laying::{self, Origin};
use super::probe::Probe;
use super::{GroundEvent, Patch, contact, elements, emit_once, props};
use crate::adventure::context::Context;
use crate::adventure::outdoors::weather;
use crate::adventure::powers::reactions;
use crate::base::{Dir, GridPos, hash_at};
use crate::data::{Burning, Element, Hazard, Height, Id, Spread};

/// The turns that fire lasts in weather that douses it.
const DOUSED_TURNS: u64 = 2;

/// A patch that does something this turn.
struct Active {
    pos: GridPos,
    kind: Id<Hazard>,
    age: u64,
    range: u8,
    origin: Origin,
}

pub fn tick(cx: &mut Context, turn: u64) {
    if !cx.state.area().overlay.has_hazards() {
        return;
    }
    expire(cx, turn);
    let is_active = |hazard: &Hazard, patch: &Patch| hazard.harm.is_some() || patch.range > 0;
    let active: Vec<Active> = (cx.state.area().overlay.patches())
        .filter(|(_, patch)| patch.since < turn && is_active(&cx.data.hazards[&patch.kind], patch))
        .map(|(pos, patch)| Active {
            pos,
            kind: patch.kind.id(),
            age: turn - patch.since,
            range: patch.range,
            origin: Origin { credit: patch.credit, turn, range: None, lasts: None },
        })
        .collect();
    for patch in &active {
        if let Some(id) = cx.state.actors.at(patch.pos).map(|actor| actor.id) {
            contact::harm(cx, id, patch.kind, patch.origin.credit);
        }
    }
    let burning = weather::burning(cx.read());
    for patch in &active {
        let spreads = cx.data.hazards[patch.kind].spreads.as_ref();
        let burning =
            if spreads.is_some_and(|it| it.element == Element::Fire) { burning } else { Burning::Usual };
        match spreads {
            _ if burning == Burning::Doused => douse(cx, patch),
            _ if patch.range == 0 => {}
            Some(spread) if patch.age >= spread.delay.into() || burning == Burning::Fanned => {
                spread_from(cx, patch, spread)
            }
            Some(_) => {}
            None => billow(cx, patch),
        }
    }
    reactions::resolve(cx);
}

fn douse(cx: &mut Context, patch: &Active) {
    let layer = cx.state.area_mut().overlay.layer_mut(cx.data.hazards[patch.kind].height);
    if let Some(own) = layer.get_mut(&patch.pos).filter(|own| own.kind.id() == patch.kind) {
        own.until = own.until.map(|until| until.min(own.since + DOUSED_TURNS));
    }
}

/// Ends the patches whose time is up.
pub fn expire(cx: &mut Context, turn: u64) {
    let over = cx.state.area().overlay.patches().filter(|(_, patch)| patch.is_over(turn));
    let over: Vec<_> = over.map(|(pos, patch)| (pos, patch.kind.id(), patch.credit)).collect();
    for (pos, kind, credit) in over {
        laying::clear(cx, pos, kind);
        if let Some(left) = cx.data.hazards[kind].leaves.as_ref().and_then(|name| cx.data.hazards.named(name))
        {
            if cx.data.hazards[left].harm.is_some() {
                emit_once(cx, pos, GroundEvent::Laid(left));
            }
            laying::put(cx, pos, left, Origin { credit, turn, range: None, lasts: None });
        }
    }
}

fn spread_from(cx: &mut Context, patch: &Active, spread: &Spread) {
    let element = spread.element;
    let step_cost = u8::from(!cx.state.is_underground());
    for dir in Dir::ALL {
        let near = patch.pos.step(dir);
        let flags = cx.map.flags_at(near).hazards;
        if flags.reacts_nearby() {
            for hazard in Probe::real(cx.read()).hazards_at(near) {
                let Some(reaction) = cx.data.hazards[hazard].reaction_to(element).filter(|it| it.nearby)
                else {
                    continue;
                };
                let grids = Probe::real(cx.read()).stretch(&[near], hazard, reaction.chain);
                let origin = Origin { range: Some(patch.range - step_cost), ..patch.origin };
                elements::react(cx, hazard, element, &grids, origin);
            }
        } else if !flags.has_any()
            && let Some(kind) = Probe::real(cx.read()).kindled_at(near, element)
        {
            // The uneven cost gives a burn in the open a ragged edge.
            let cost = 2 + (hash_at(0, near) & 1) as u8;
            if let Some(left) = patch.range.checked_sub(cost) {
                laying::put(cx, near, kind, Origin { range: Some(left), ..patch.origin });
            }
        }
        props::strike(cx, near, element, patch.origin.credit);
    }
}

/// A cloud widens once from each of its grids, and the new ones end when it does.
fn billow(cx: &mut Context, patch: &Active) {
    let height = cx.data.hazards[patch.kind].height;
    let layer = cx.state.area_mut().overlay.layer_mut(height);
    let Some(own) = layer.get_mut(&patch.pos).filter(|own| own.kind.id() == patch.kind) else { return };
    own.range = 0;
    let lasts =
        own.until.map(|until| u16::try_from(until.saturating_sub(patch.origin.turn)).unwrap_or(u16::MAX));
    for near in Dir::CARDINAL.map(|dir| patch.pos.step(dir)) {
        let is_taken = cx.state.area().overlay.get(near, height).is_some();
        if !is_taken && (height == Height::Air || !cx.map.flags_at(near).hazards.has_any()) {
            laying::put(cx, near, patch.kind, Origin { range: Some(patch.range - 1), lasts, ..patch.origin });
        }
    }
}

//! Putting a hazard on a grid, and taking it off.

use super::probe::Probe;
use super::{Patch, contact, elements};
use crate::adventure::actors::ActorId;
use crate::adventure::context::{Context, Reader};
use crate::base::GridPos;
use crate::data::{Hazard, Id};

/// Where a new patch comes from.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub credit: Option<ActorId>,
    pub turn: u64,
    /// What is left of the range of whatever spread here. With none, it starts afresh.
    pub range: Option<u8>,
    /// How long it lasts, if not as usual.
    pub lasts: Option<u16>,
}

impl Origin {
    pub fn now(cx: Reader, credit: Option<ActorId>) -> Origin {
        Origin { credit, turn: cx.state.clock.turn(), range: None, lasts: None }
    }
}

/// Lays a hazard, which meets whatever is already there. A grid that has no room for it is passed over.
pub fn lay(cx: &mut Context, pos: GridPos, kind: Id<Hazard>, credit: Option<ActorId>) {
    let origin = Origin::now(cx.read(), credit);
    let hazards = &cx.data.hazards;
    let element_of = |id: Id<Hazard>| hazards[id].spreads.as_ref().map(|spread| spread.element);
    if let Some(element) = element_of(kind) {
        let is_met = Probe::real(cx.read())
            .ground_at(pos)
            .is_some_and(|old| hazards[old].reaction_to(element).is_some());
        elements::touch(cx, &[pos], element, origin);
        if is_met {
            return;
        }
    }
    let old_element = Probe::real(cx.read()).ground_at(pos).and_then(element_of);
    put(cx, pos, kind, origin);
    if let Some(element) = old_element.filter(|&element| hazards[kind].reaction_to(element).is_some()) {
        elements::touch(cx, &[pos], element, origin);
    }
}

/// Lays a hazard that a floor begins with, which stays until something changes it.
pub fn lay_lasting(cx: &mut Context, pos: GridPos, kind: Id<Hazard>) {
    if Probe::real(cx.read()).fits(pos, kind) {
        let range = cx.data.hazards[kind].spreads.as_ref().map_or(0, |spread| spread.range);
        let kind = cx.data.hazards.refer(kind);
        insert(cx, pos, Patch { kind, since: 0, until: None, range, credit: None, is_seen: false });
    }
}

/// Puts a hazard in place of any other of its height, and lets it act on whoever is there. More of the same only lasts longer.
pub(super) fn put(cx: &mut Context, pos: GridPos, kind: Id<Hazard>, origin: Origin) {
    if !Probe::real(cx.read()).fits(pos, kind) {
        return;
    }
    let hazard = &cx.data.hazards[kind];
    let until = origin.turn + u64::from(origin.lasts.unwrap_or(hazard.lasts));
    let layer = cx.state.area_mut().overlay.layer_mut(hazard.height);
    if let Some(same) = layer.get_mut(&pos).filter(|patch| patch.kind.id() == kind) {
        same.until = same.until.map(|old| old.max(until));
        return;
    }
    let full_range = hazard.spreads.as_ref().map_or(hazard.billows, |spread| spread.range);
    let patch = Patch {
        kind: cx.data.hazards.refer(kind),
        since: origin.turn,
        until: Some(until),
        range: origin.range.map_or(full_range, |left| left.min(full_range)),
        credit: origin.credit,
        is_seen: cx.map.is_visible(pos),
    };
    insert(cx, pos, patch);
    if let Some(id) = cx.state.actors.at(pos).map(|actor| actor.id) {
        contact::engulf(cx, id, kind, origin.credit);
    }
}

fn insert(cx: &mut Context, pos: GridPos, patch: Patch) {
    let overlay = &mut cx.state.area_mut().overlay;
    overlay.layer_mut(cx.data.hazards[&patch.kind].height).insert(pos, patch);
    overlay.show(cx.data, cx.map, pos);
}

/// Takes a hazard off a grid, if it is there. Natural water stays.
pub fn clear(cx: &mut Context, pos: GridPos, kind: Id<Hazard>) {
    let height = cx.data.hazards[kind].height;
    let overlay = &mut cx.state.area_mut().overlay;
    if overlay.get(pos, height).is_some_and(|patch| patch.kind.id() == kind) {
        overlay.layer_mut(height).remove(&pos);
        overlay.show(cx.data, cx.map, pos);
    }
}

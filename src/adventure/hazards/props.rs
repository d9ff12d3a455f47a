//! Barrels and braziers: shoving them, rolling them and setting them off.

use super::contact::{self, LONGEST_SLIDE};
use super::laying::Origin;
use super::probe::{PlacedProp, Probe};
use super::{GroundEvent, elements};
use crate::adventure::actors::ActorId;
use crate::adventure::combat::Source;
use crate::adventure::context::{Context, Reader};
use crate::adventure::powers::Cause;
use crate::adventure::{Event, Projectile};
use crate::base::{Dir, GridPos};
use crate::data::{Element, Feature, Height, Id, TileKind};

/// What a knock would do to a prop.
pub(super) struct Tumble {
    /// Where it comes to rest, or breaks.
    pub end: GridPos,
    /// Whom it rolls into.
    pub struck: Option<ActorId>,
    /// The grids that it spills over. Empty if it stays whole.
    pub spill: Vec<GridPos>,
}

/// Puts a feature on a grid, or clears it, for good.
pub fn set_feature(cx: &mut Context, pos: GridPos, feature: Option<Id<Feature>>) {
    let overlay = &mut cx.state.area_mut().overlay;
    overlay.set_feature(pos, feature.map(|id| cx.data.features.refer(id)));
    cx.map.set_feature(cx.data, pos, feature);
}

/// Whether a prop could stand on a grid without burying anything but a trap that nobody has noticed.
pub fn has_room(cx: Reader, pos: GridPos) -> bool {
    can_rest(Probe::real(cx), pos)
}

fn can_rest(probe: Probe, pos: GridPos) -> bool {
    let cx = probe.cx;
    let Some(tile) = cx.map.tiles.get(pos) else { return false };
    let is_plain = |feature: &Feature| feature.kind.is_none() && feature.light == 0;
    matches!(tile.kind, TileKind::Open | TileKind::Road | TileKind::Slow | TileKind::Shallows)
        && tile.feature.is_none_or(|feature| is_plain(&cx.data.features[feature]))
        && !cx.state.area().piles.contains_key(&pos)
        && cx.map.fetch_spot != Some(pos)
        && !Probe::preview(cx).has_trap(pos)
        && probe.actor_at(pos).is_none()
        && probe.knows(pos)
}

/// Whether a hazard on a grid would set a prop off.
fn is_set_off_at(probe: Probe, prop: PlacedProp, pos: GridPos) -> bool {
    let data = probe.cx.data;
    let mut spreading = probe.hazards_at(pos).filter_map(|kind| data.hazards[kind].spreads.as_ref());
    spreading.any(|spread| data.props[prop.id].set_off_by.contains(&spread.element))
}

/// One that rolls breaks on whatever stops it. One that does not tips over, away from the knock.
pub(super) fn tumble(probe: Probe, prop: PlacedProp, dir: Dir) -> Tumble {
    let rules = &probe.cx.data.props[prop.id];
    let mut end = prop.pos;
    if rules.rolls == 0 {
        let beyond = Some(end.step(dir)).filter(|&pos| probe.has_room_for(pos, Height::Flat));
        let mut spill = probe.burst(beyond.unwrap_or(end), rules.radius);
        spill.retain(|&pos| pos != end.step(dir.opposite()));
        return Tumble { end, struck: None, spill };
    }
    let mut left = rules.rolls;
    for _ in 0..usize::from(rules.rolls) + LONGEST_SLIDE {
        let next = end.step(dir);
        if left == 0 || !probe.knows(next) {
            break;
        }
        let struck = probe.actor_at(next).map(|actor| actor.id);
        if struck.is_some() || is_set_off_at(probe, prop, next) {
            return Tumble { end: next, struck, spill: probe.burst(next, rules.radius) };
        }
        if !can_rest(probe, next) {
            return Tumble { end, struck: None, spill: probe.burst(end, rules.radius) };
        }
        end = next;
        if probe.footing_at(end).is_none() {
            left -= 1;
        }
    }
    Tumble { end, struck: None, spill: Vec::new() }
}

pub(super) fn knock(cx: &mut Context, prop: PlacedProp, dir: Dir, credit: Option<ActorId>) {
    let Tumble { end, struck, spill } = tumble(Probe::real(cx.read()), prop, dir);
    let sprite = cx.data.features[prop.feature].sprite.as_ref();
    if let Some(sprite) = sprite.filter(|_| end != prop.pos && cx.map.is_visible(prop.pos)) {
        cx.emit(Event::Flew { what: Projectile::Item(sprite.id()), from: prop.pos, to: end });
    }
    if spill.is_empty() {
        return shift(cx, prop, end);
    }
    wreck(cx, prop, end);
    if let Some(victim) = struck {
        contact::hurt(cx, victim, cx.data.rules.pushes.slam, Source::Collision, credit);
    }
    release(cx, prop, end, &spill, credit);
}

/// Knocks each prop on these grids away from whoever pushes.
pub(super) fn knock_all(cx: &mut Context, cause: &Cause, grids: &[GridPos]) {
    let standing: Vec<GridPos> = grids.iter().copied().filter(|&pos| is_prop_at(cx.read(), pos)).collect();
    for pos in standing {
        if let (Some(prop), Some(dir)) = (Probe::real(cx.read()).prop_at(pos), cause.from.dir_to(pos)) {
            knock(cx, prop, dir, cause.credit);
        }
    }
}

fn is_prop_at(cx: Reader, pos: GridPos) -> bool {
    Probe::real(cx).prop_at(pos).is_some()
}

fn shift(cx: &mut Context, prop: PlacedProp, to: GridPos) {
    set_feature(cx, prop.pos, None);
    set_feature(cx, to, Some(prop.feature));
}

/// The barrel on a grid that the hero's step would move, and where to.
fn shoved(cx: Reader, pos: GridPos) -> Option<(PlacedProp, GridPos)> {
    let probe = Probe::real(cx);
    let prop = probe.prop_at(pos).filter(|prop| cx.data.props[prop.id].rolls > 0)?;
    let to = pos.step(cx.state.hero_pos().dir_to(pos)?);
    (can_rest(probe, to) && !is_set_off_at(probe, prop, to)).then_some((prop, to))
}

pub fn can_shove(cx: Reader, pos: GridPos) -> bool {
    shoved(cx, pos).is_some()
}

pub fn shove(cx: &mut Context, pos: GridPos) {
    if let Some((prop, to)) = shoved(cx.read(), pos) {
        shift(cx, prop, to);
        cx.emit(GroundEvent::Shoved(prop.feature));
    }
}

/// The prop on a grid, if an element would set it off.
pub(super) fn primed_at(probe: Probe, pos: GridPos, element: Element) -> Option<PlacedProp> {
    probe.prop_at(pos).filter(|prop| probe.cx.data.props[prop.id].set_off_by.contains(&element))
}

/// Sets off any prop on a grid that answers to this element.
#[inline]
pub fn strike(cx: &mut Context, pos: GridPos, element: Element, credit: Option<ActorId>) {
    if cx.map.kind(pos) != TileKind::Fixture {
        return;
    }
    let probe = Probe::real(cx.read());
    let Some(prop) = primed_at(probe, pos, element) else { return };
    let spill = probe.burst(pos, cx.data.props[prop.id].radius);
    wreck(cx, prop, pos);
    release(cx, prop, pos, &spill, credit);
    elements::touch(cx, &[pos], element, Origin::now(cx.read(), credit));
}

pub(super) fn strike_all(cx: &mut Context, grids: &[GridPos], element: Element, credit: Option<ActorId>) {
    for &pos in grids {
        strike(cx, pos, element, credit);
    }
}

/// Takes a prop off the map before it spills, so that it can go off only once.
fn wreck(cx: &mut Context, prop: PlacedProp, at: GridPos) {
    set_feature(cx, prop.pos, cx.data.props[prop.id].wreck.as_ref().map(|wreck| wreck.id()));
    if cx.map.is_visible(at) {
        cx.emit(GroundEvent::Burst { prop: prop.id, feature: prop.feature });
    }
}

fn release(cx: &mut Context, prop: PlacedProp, centre: GridPos, grids: &[GridPos], credit: Option<ActorId>) {
    let rules = &cx.data.props[prop.id];
    if let Some(blast) = rules.blast {
        let seen: Vec<GridPos> = grids.iter().copied().filter(|&pos| cx.map.is_visible(pos)).collect();
        if !seen.is_empty() {
            cx.emit(Event::Blast { element: Some(blast.element), from: centre, grids: seen });
        }
        let victims: Vec<ActorId> =
            grids.iter().filter_map(|&pos| cx.state.actors.at(pos)).map(|it| it.id).collect();
        for victim in victims {
            contact::hurt(cx, victim, blast, Source::Prop(cx.data.features.refer(prop.feature)), credit);
        }
        elements::strike(cx, grids, blast.element, Origin::now(cx.read(), credit));
    }
    if let Some(kind) = cx.data.hazards.named(&rules.spills) {
        elements::spill(cx, grids, kind, credit);
    }
}

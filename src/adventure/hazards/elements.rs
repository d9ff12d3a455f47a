//! What powers and elements do to the ground.

use super::laying::{self, Origin};
use super::probe::Probe;
use super::{GroundEvent, contact, emit_once, props};
use crate::adventure::Event;
use crate::adventure::actors::ActorId;
use crate::adventure::combat::Source;
use crate::adventure::context::Context;
use crate::adventure::powers::{Cause, effects};
use crate::base::GridPos;
use crate::data::{Effect, Element, Hazard, HazardReaction, Id, Perk};

/// Applies a power to the grids that it reached. `caught` are those on whom it has already acted.
pub fn affect_grids(
    cx: &mut Context,
    cause: &Cause,
    effects: &[Effect],
    grids: &[GridPos],
    caught: &[ActorId],
) {
    if effects.iter().any(|effect| matches!(effect, Effect::Push(_))) {
        props::knock_all(cx, cause, grids);
    }
    for effect in effects {
        match effect {
            Effect::Damage(element, _) => {
                conduct(cx, cause, effect, *element, grids, caught);
                strike(cx, grids, *element, Origin::now(cx.read(), cause.credit));
            }
            Effect::Lay(name) => {
                if let Some(kind) = cx.data.hazards.named(name) {
                    spill(cx, grids, kind, cause.credit);
                }
            }
            Effect::Clear(name) => {
                let Some(kind) = cx.data.hazards.named(name) else { continue };
                for &pos in grids {
                    laying::clear(cx, pos, kind);
                }
            }
            _ => {}
        }
    }
}

/// Lays a hazard on each of these grids, and sets off the props there that it would.
pub(super) fn spill(cx: &mut Context, grids: &[GridPos], kind: Id<Hazard>, credit: Option<ActorId>) {
    for &pos in grids {
        emit_once(cx, pos, GroundEvent::Laid(kind));
        laying::lay(cx, pos, kind, credit);
    }
    if let Some(spread) = &cx.data.hazards[kind].spreads {
        props::strike_all(cx, grids, spread.element, credit);
    }
}

/// An element falls on grids: on their hazards, their tinder and their props.
pub(super) fn strike(cx: &mut Context, grids: &[GridPos], element: Element, origin: Origin) {
    touch(cx, grids, element, origin);
    for &pos in grids {
        if let Some(kind) = Probe::real(cx.read()).kindled_at(pos, element) {
            emit_once(cx, pos, GroundEvent::Laid(kind));
            laying::put(cx, pos, kind, origin);
        }
    }
    props::strike_all(cx, grids, element, origin.credit);
}

/// The element of a blow, a trap or a trigger, or the brands of the hero's weapon, also reach the hazards that were
/// laid where the victim stands. A power reaches its grids for itself.
pub fn touch_underfoot(cx: &mut Context, cause: &Cause, victim: ActorId, element: Option<Element>) {
    let pos = cx.state.actors[victim].pos();
    if !cx.map.flags_at(pos).hazards.has_any() {
        return;
    }
    let brand = |perk: &Perk| if let Perk::Brand(element) = perk { Some(*element) } else { None };
    let elements: Vec<Element> = match cause.source {
        Source::Blow { .. } | Source::Trap(_) | Source::Reaction => element.into_iter().collect(),
        Source::Weapon { .. } => cx.sheet.melee.traits.flags.iter().filter_map(brand).collect(),
        _ => Vec::new(),
    };
    for element in elements {
        touch(cx, &[pos], element, Origin::now(cx.read(), cause.credit));
    }
}

/// A reaction, with each grid that it runs through and that grid's steps from where it began.
pub(super) struct Reacting<'a> {
    pub hazard: Id<Hazard>,
    pub reaction: &'a HazardReaction,
    pub grids: Vec<(GridPos, u8)>,
}

/// The reactions that an element would begin on these grids.
pub(super) fn reactions<'a>(probe: Probe<'a>, grids: &[GridPos], element: Element) -> Vec<Reacting<'a>> {
    let mut all = Vec::new();
    for (id, hazard) in probe.cx.data.hazards.iter() {
        let Some(reaction) = hazard.reaction_to(element) else { continue };
        let starts = grids_with(probe, grids, id);
        if !starts.is_empty() {
            all.push(Reacting { hazard: id, reaction, grids: probe.stretch(&starts, id, reaction.chain) });
        }
    }
    all
}

fn grids_with(probe: Probe, grids: &[GridPos], hazard: Id<Hazard>) -> Vec<GridPos> {
    grids.iter().copied().filter(|&pos| probe.hazards_at(pos).any(|other| other == hazard)).collect()
}

/// An element meets the hazards on these grids. Each reacts as it was beforehand, so ice that melts does not also steam.
pub(super) fn touch(cx: &mut Context, grids: &[GridPos], element: Element, origin: Origin) {
    let begun = reactions(Probe::real(cx.read()), grids, element);
    let begun: Vec<_> = begun.into_iter().map(|it| (it.hazard, it.grids)).collect();
    for (hazard, grids) in begun {
        react(cx, hazard, element, &grids, origin);
    }
}

pub(super) fn react(
    cx: &mut Context,
    hazard: Id<Hazard>,
    element: Element,
    grids: &[(GridPos, u8)],
    origin: Origin,
) {
    let Some(reaction) = cx.data.hazards[hazard].reaction_to(element) else { return };
    let is_confined = !cx.state.is_underground();
    let full_range =
        cx.data.hazards.iter().filter_map(|(_, it)| it.spreads.as_ref()).map(|it| it.range).max();
    for &(pos, steps) in grids {
        let mut range = origin.range;
        if let Some(left) = range.or(full_range).filter(|_| is_confined) {
            let Some(left) = left.checked_sub(steps) else { continue };
            range = Some(left);
        }
        // A fire that creeps through grass is not news at every grid.
        if origin.range.is_none() || reaction.chain > 0 {
            emit_once(cx, pos, GroundEvent::Reacted { hazard, to: element });
        }
        let victim = cx.state.actors.at(pos).map(|actor| actor.id);
        let victim = victim.filter(|&id| contact::is_exposed(cx.read(), id, hazard));
        laying::clear(cx, pos, hazard);
        for left in reaction.leaves.iter().filter_map(|name| cx.data.hazards.named(name)) {
            let lasts = reaction.lasts.filter(|_| left != hazard);
            laying::put(cx, pos, left, Origin { range, lasts, ..origin });
        }
        if let Some(victim) = victim {
            let cause = contact::cause_of(
                cx.read(),
                Source::Hazard(cx.data.hazards.refer(hazard)),
                pos,
                origin.credit,
            );
            effects::apply_all(cx, &cause, victim, &reaction.effects);
        }
    }
}

/// Each hazard that would carry an element from these grids, with the grids that it would carry it to.
pub(super) fn conductors(
    probe: Probe,
    grids: &[GridPos],
    element: Element,
) -> Vec<(Id<Hazard>, Vec<GridPos>)> {
    let mut all = Vec::new();
    for (id, hazard) in probe.cx.data.hazards.iter() {
        let Some(conduction) = hazard.conducts.filter(|conduction| conduction.element == element) else {
            continue;
        };
        let stretch = probe.stretch(&grids_with(probe, grids, id), id, conduction.steps);
        if !stretch.is_empty() {
            all.push((id, stretch.into_iter().map(|(pos, _)| pos).collect()));
        }
    }
    all
}

/// Passes damage on to everyone else who stands in the same water, its dealer included.
fn conduct(
    cx: &mut Context,
    cause: &Cause,
    damage: &Effect,
    element: Element,
    grids: &[GridPos],
    caught: &[ActorId],
) {
    for (hazard, mut stretch) in conductors(Probe::real(cx.read()), grids, element) {
        let standing = stretch.iter().filter_map(|&pos| cx.state.actors.at(pos));
        let victims: Vec<ActorId> = standing
            .filter(|actor| !caught.contains(&actor.id) && !actor.is_bystander(cx.data))
            .map(|actor| actor.id)
            .filter(|&id| contact::is_exposed(cx.read(), id, hazard))
            .collect();
        stretch.retain(|&pos| cx.map.is_visible(pos));
        if let Some(&from) = stretch.first() {
            emit_once(cx, from, GroundEvent::Conducted { hazard, element });
            cx.emit(Event::Blast { element: Some(element), from, grids: stretch });
        }
        for victim in victims {
            effects::apply_effect(cx, cause, victim, damage);
        }
    }
}

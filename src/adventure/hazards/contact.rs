//! What hazards do to the actors in them.

use super::GroundEvent;
use super::probe::Probe;
use crate::adventure::Event;
use crate::adventure::actors::{ActorId, HERO, movement};
use crate::adventure::ai::awareness;
use crate::adventure::combat::{Source, damage};
use crate::adventure::context::{Context, Reader};
use crate::adventure::powers::{Cause, effects};
use crate::base::{Dir, GridPos, along_curve};
use crate::data::{Element, Footing, Habit, Harm, Hazard, Height, Id, Perk, TileKind};

/// Harm takes its percentage of no more than this many times the health that is usual where it happens, so that a
/// keeper does not burn as fast as its guards.
const LARGEST_BULK: f32 = 2.0;
/// The most grids that anything slides.
pub(super) const LONGEST_SLIDE: usize = 8;

/// Whether a hazard can do anything to an actor.
pub fn is_exposed(cx: Reader, id: ActorId, kind: Id<Hazard>) -> bool {
    let hazard = &cx.data.hazards[kind];
    let stats = cx.stats(id);
    let is_unharmed = match cx.state.actors[id].species(cx.data) {
        Some(species) => species
            .habits
            .iter()
            .any(|habit| matches!(habit, Habit::Unharmed(name) if name.as_str() == hazard.id)),
        None => (cx.sheet.traits.flags.iter())
            .any(|perk| matches!(perk, Perk::Unharmed(name) if name.as_str() == hazard.id)),
    };
    let is_poison = hazard.harm.is_some_and(|harm| harm.element == Element::Poison);
    let is_out_of_reach = hazard.height == Height::Flat && stats.floats();
    !is_unharmed && !is_out_of_reach && (stats.is_living() || !is_poison)
}

/// The damage of some harm to an actor, before any resistance.
fn amount(cx: Reader, id: ActorId, harm: Harm) -> i32 {
    let largest = along_curve(&cx.data.rules.life.health, cx.danger().into()) * LARGEST_BULK;
    let bulk = (cx.state.actors[id].max_health as f32).min(largest);
    i32::from(harm.points) + (bulk * f32::from(harm.percent) / 100.0).round() as i32
}

/// The health that some harm would take from an actor.
pub fn expected(cx: Reader, id: ActorId, harm: Harm) -> i32 {
    let exposure = cx.stats(id).exposure(harm.element);
    let amount = amount(cx, id, harm);
    if amount == 0 { 0 } else { damage::after_resistance(amount, exposure) }
}

/// A cause with no doer, credited to whoever brought it about if they are still here.
pub(super) fn cause_of(cx: Reader, source: Source, pos: GridPos, credit: Option<ActorId>) -> Cause {
    let credit = credit.filter(|&id| cx.state.actors.get(id).is_some());
    Cause { credit, ..Cause::impersonal(source, pos, cx.danger()) }
}

/// Deals harm, and wakes its victim. Townsfolk are hurt like anyone, but never killed.
pub(super) fn hurt(cx: &mut Context, id: ActorId, harm: Harm, source: Source, credit: Option<ActorId>) {
    let actor = &cx.state.actors[id];
    let is_spared = actor.is_bystander(cx.data) && expected(cx.read(), id, harm) >= actor.health;
    let amount = amount(cx.read(), id, harm);
    if amount == 0 || is_spared || !cx.state.is_in_play(id) {
        return;
    }
    let cause = cause_of(cx.read(), source, actor.pos(), credit);
    if id != HERO && cause.credit == Some(HERO) {
        awareness::provoke(cx, id, HERO);
    } else if id != HERO {
        awareness::stir(cx, id);
    }
    damage::damage(cx, &cause, id, Some(harm.element), amount);
}

/// A hazard does its harm, if it has any, to an actor in it.
pub(super) fn harm(cx: &mut Context, id: ActorId, kind: Id<Hazard>, credit: Option<ActorId>) {
    if let Some(harm) = cx.data.hazards[kind].harm.filter(|_| is_exposed(cx.read(), id, kind)) {
        hurt(cx, id, harm, Source::Hazard(cx.data.hazards.refer(kind)), credit);
    }
}

/// A hazard has its effects, if it has any, on an actor who has just come into it.
fn catch(cx: &mut Context, id: ActorId, kind: Id<Hazard>, credit: Option<ActorId>) {
    let hazard = &cx.data.hazards[kind];
    if hazard.effects.is_empty() || !cx.state.is_in_play(id) || !is_exposed(cx.read(), id, kind) {
        return;
    }
    let victim = cx.participant(id);
    if victim.is_seen() {
        cx.emit(GroundEvent::Caught { victim, hazard: kind });
    }
    let now = cx.state.clock.turn();
    let patch = cx.state.area_mut().overlay.layer_mut(hazard.height).get_mut(&victim.pos);
    if let (Some(patch), Some(turns)) = (patch, hazard.tears_after) {
        patch.until = Some(patch.until.unwrap_or(u64::MAX).min(now + u64::from(turns)));
    }
    let cause = cause_of(cx.read(), Source::Hazard(cx.data.hazards.refer(kind)), victim.pos, credit);
    effects::apply_all(cx, &cause, id, &hazard.effects);
}

/// All that a hazard does to an actor whom it is laid under, or who is thrown into it.
pub(super) fn engulf(cx: &mut Context, id: ActorId, kind: Id<Hazard>, credit: Option<ActorId>) {
    harm(cx, id, kind, credit);
    catch(cx, id, kind, credit);
}

/// The risky hazards under an actor, each with whoever laid it.
fn risks_under(cx: Reader, id: ActorId) -> Vec<(Id<Hazard>, Option<ActorId>)> {
    let pos = cx.state.actors[id].pos();
    if !cx.map.flags_at(pos).hazards.is_risky() {
        return Vec::new();
    }
    let live = cx.state.area().overlay.patches_at(pos).filter(|patch| !patch.is_over(cx.state.clock.turn()));
    live.map(|patch| (patch.kind.id(), patch.credit)).collect()
}

/// An actor has been put on its grid by `by`, or by nobody.
pub fn land(cx: &mut Context, id: ActorId, by: Option<ActorId>) {
    for (kind, laid_by) in risks_under(cx.read(), id) {
        if by.is_some() {
            harm(cx, id, kind, by);
        }
        catch(cx, id, kind, by.or(laid_by));
    }
}

/// An actor has walked onto its grid. Any harm waits for the end of the turn.
pub fn enter(cx: &mut Context, id: ActorId) {
    land(cx, id, None);
}

/// The hazard on a grid that would carry an actor's step on.
pub(super) fn slippery_at(probe: Probe, id: ActorId, pos: GridPos) -> Option<Id<Hazard>> {
    let (kind, footing) = probe.footing_at(pos)?;
    let is_surefooted = id == HERO && probe.cx.sheet.traits.has(Perk::Surefooted);
    (footing == Footing::Sliding && !is_surefooted && is_exposed(probe.cx, id, kind)).then_some(kind)
}

/// Where a step onto `onto` comes to rest. A slide stops short of deep water and of anything in the way.
pub(super) fn slide_end(probe: Probe, id: ActorId, onto: GridPos, dir: Dir) -> GridPos {
    let cx = probe.cx;
    let mut end = onto;
    for _ in 0..LONGEST_SLIDE {
        let next = end.step(dir);
        let is_open = || {
            probe.knows(next)
                && movement::can_stand(cx, id, next)
                && cx.map.kind(next) != TileKind::Deep
                && !cx.map.is_shut(next)
                && probe.actor_at(next).is_none()
        };
        if slippery_at(probe, id, end).is_none() || !is_open() {
            break;
        }
        end = next;
    }
    end
}

/// Carries on an actor who has just stepped from `from` onto ice.
pub fn slide(cx: &mut Context, id: ActorId, from: GridPos) {
    let onto = cx.state.actors[id].pos();
    let probe = Probe::real(cx.read());
    let Some(hazard) = slippery_at(probe, id, onto).filter(|_| cx.state.is_in_play(id)) else { return };
    let Some(dir) = from.dir_to(onto).filter(|_| from.steps_to(onto) == 1) else { return };
    let to = slide_end(probe, id, onto, dir);
    if to == onto {
        return;
    }
    let actor = cx.participant(id);
    if actor.is_seen() {
        cx.emit(GroundEvent::Slid { actor, hazard });
        cx.emit(Event::Moved { actor: id, from: onto, to });
    }
    movement::displace(cx, id, to, None);
}

//! Which hazards an actor keeps out of, and its way out of one.

use super::contact;
use super::probe::Probe;
use crate::adventure::actors::{ActorId, HERO, movement};
use crate::adventure::context::Reader;
use crate::base::{Array2, Dir, GridPos};
use crate::data::{Hazard, Id, TileKind};
use std::collections::BTreeMap;
use std::rc::Rc;

/// How many steps away safe ground is looked for.
const ESCAPE_STEPS: i32 = 4;

/// Whether an actor would rather not be in a hazard. A creature that resists its harm does not mind it.
pub fn minds(cx: Reader, id: ActorId, kind: Id<Hazard>) -> bool {
    let hazard = &cx.data.hazards[kind];
    let least_exposure = if id == HERO { 1 } else { 100 };
    let is_hurt = hazard.harm.is_some_and(|harm| cx.stats(id).exposure(harm.element) >= least_exposure);
    (is_hurt || !hazard.effects.is_empty()) && contact::is_exposed(cx, id, kind)
}

/// Kinds of hazard, by their indices.
pub type HazardSet = Rc<[usize]>;

/// The kinds of hazard that creatures mind, remembered by species. Those who agree can share a map of the way round.
#[derive(Default)]
pub struct Minded(BTreeMap<usize, HazardSet>);

impl Minded {
    pub fn of(&mut self, cx: Reader, id: ActorId) -> HazardSet {
        let work_out = || -> HazardSet {
            let minded = cx.data.hazards.iter().filter(|&(kind, it)| it.is_risky() && minds(cx, id, kind));
            minded.map(|(kind, _)| kind.index()).collect()
        };
        let actor = &cx.state.actors[id];
        // A status may ward one creature and not its fellows.
        match actor.species_id().filter(|_| actor.statuses.is_empty()) {
            Some(species) => self.0.entry(species.index()).or_insert_with(work_out).clone(),
            None => work_out(),
        }
    }
}

/// A hazard on a grid that an actor minds, a harmful one first.
#[inline]
fn risk_at(probe: Probe, id: ActorId, pos: GridPos) -> Option<Id<Hazard>> {
    let cx = probe.cx;
    if !cx.map.flags_at(pos).hazards.is_risky() {
        return None;
    }
    probe
        .hazards_at(pos)
        .filter(|&kind| minds(cx, id, kind))
        .max_by_key(|&kind| cx.data.hazards[kind].harm.is_some())
}

/// Whether a creature would go round a grid.
#[inline]
pub fn shuns(cx: Reader, id: ActorId, pos: GridPos) -> bool {
    risk_at(Probe::real(cx), id, pos).is_some()
}

/// Whether a grid holds harm that will pass, which a creature would sooner wait out than cross.
pub fn is_worth_waiting_out(cx: Reader, id: ActorId, pos: GridPos) -> bool {
    cx.map.flags_at(pos).hazards.is_risky()
        && cx.state.area().overlay.patches_at(pos).any(|patch| {
            patch.until.is_some()
                && cx.data.hazards[&patch.kind].harm.is_some()
                && minds(cx, id, patch.kind.id())
        })
}

/// A hazard on a grid that the hero knows of, and would rather not step in.
pub fn known_risk_at(cx: Reader, pos: GridPos) -> Option<Id<Hazard>> {
    risk_at(Probe::preview(cx), HERO, pos)
}

/// Where the hero would expect a step to end.
pub fn expected_end(cx: Reader, dir: Dir) -> GridPos {
    contact::slide_end(Probe::preview(cx), HERO, cx.state.hero_pos().step(dir), dir)
}

/// For an actor who stands in harm, the first step to the nearest safe grid. Of those, it takes the nearest to `toward`.
pub fn way_out(cx: Reader, id: ActorId, toward: GridPos) -> Option<GridPos> {
    let probe = if id == HERO { Probe::preview(cx) } else { Probe::real(cx) };
    let start = cx.state.actors[id].pos();
    risk_at(probe, id, start).filter(|&kind| cx.data.hazards[kind].harm.is_some())?;
    let can_stand = movement::standing_room(cx, id);
    let is_open = |pos| {
        probe.knows(pos)
            && probe.actor_at(pos).is_none()
            && can_stand(pos)
            && !cx.is_locked(pos)
            && (id != HERO || (cx.map.kind(pos) != TileKind::Deep && !probe.has_trap(pos)))
    };
    // A creature does not stop to tell one risk from another, which keeps a crowd in a fire cheap.
    let is_safe = |pos| {
        if id == HERO { risk_at(probe, id, pos).is_none() } else { !cx.map.flags_at(pos).hazards.is_risky() }
    };
    let side = 2 * ESCAPE_STEPS + 1;
    let mut is_tried = Array2::filled(start.offset(-ESCAPE_STEPS, -ESCAPE_STEPS), side, side, false);
    // Each grid reached, nearest first, with the first step of the way to it.
    let mut reached = Vec::with_capacity((side * side) as usize);
    reached.push((start, None));
    let mut edge = 0..1;
    for steps in 1..=ESCAPE_STEPS {
        for index in edge.clone() {
            let (pos, first) = reached[index];
            for dir in Dir::ALL {
                let near = pos.step(dir);
                let is_new = !std::mem::replace(&mut is_tried[near], true);
                if is_new && (steps < ESCAPE_STEPS || is_safe(near)) && is_open(near) {
                    reached.push((near, first.or(Some(near))));
                }
            }
        }
        edge = edge.end..reached.len();
        let safe = reached[edge.clone()].iter().filter(|(pos, _)| is_safe(*pos));
        if let Some(&(_, first)) = safe.min_by_key(|(pos, _)| pos.steps_to(toward)) {
            return first;
        }
        if edge.is_empty() || (steps == 1 && !start.around(ESCAPE_STEPS).any(is_safe)) {
            break;
        }
    }
    None
}

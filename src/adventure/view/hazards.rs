//! What the hero knows of hazards and props, and expects of them.

use super::View;
use crate::adventure::actors::HERO;
use crate::adventure::context::Reader;
use crate::adventure::hazards::prospect::{self, Prospect};
use crate::adventure::hazards::{Patch, caution, contact, kicks};
use crate::adventure::{Command, Refusal};
use crate::base::{Dir, GridPos};
use crate::data::{Feature, Harm, Hazard, Power, Prop, Status};

/// The part of the hero's view that is about the ground.
#[derive(Clone, Copy)]
pub struct KnownHazards<'a> {
    cx: Reader<'a>,
}

/// A hazard that the hero has seen on a grid.
#[derive(Clone, Copy)]
pub struct SeenHazard<'a> {
    pub pos: GridPos,
    pub kind: &'a Hazard,
    /// None if it lies until something changes it.
    pub turns_left: Option<u64>,
}

impl<'a> View<'a> {
    pub fn hazards(self) -> KnownHazards<'a> {
        KnownHazards { cx: self.cx() }
    }
}

impl<'a> KnownHazards<'a> {
    fn seen(self, pos: GridPos, patch: &Patch) -> Option<SeenHazard<'a>> {
        let turns_left = patch.until.map(|until| until.saturating_sub(self.cx.state.clock.turn()));
        let is_known = patch.is_seen && self.cx.map.rect.contains(pos);
        is_known.then(|| SeenHazard { pos, kind: &self.cx.data.hazards[&patch.kind], turns_left })
    }

    /// All that were laid on the live map: those on the ground, and then those in the air.
    pub fn known(self) -> impl Iterator<Item = SeenHazard<'a>> {
        self.cx.state.area().overlay.patches().filter_map(move |(pos, patch)| self.seen(pos, patch))
    }

    pub fn at(self, pos: GridPos) -> impl Iterator<Item = SeenHazard<'a>> {
        self.cx.state.area().overlay.patches_at(pos).filter_map(move |patch| self.seen(pos, patch))
    }

    /// A hazard on a grid that would hurt or catch the hero.
    #[inline]
    pub fn risk_at(self, pos: GridPos) -> Option<&'a Hazard> {
        caution::known_risk_at(self.cx, pos).map(|kind| &self.cx.data.hazards[kind])
    }

    /// Whether a kind of hazard would hurt or catch the hero.
    pub fn minds(self, hazard: &Hazard) -> bool {
        self.cx.data.hazards.find(&hazard.id).is_some_and(|kind| caution::minds(self.cx, HERO, kind))
    }

    /// The health that some harm would take from the hero.
    pub fn cost_of(self, harm: Harm) -> i32 {
        contact::expected(self.cx, HERO, harm)
    }

    /// Where the hero would expect a step to end, with any slide.
    pub fn end_of_step(self, dir: Dir) -> GridPos {
        caution::expected_end(self.cx, dir)
    }

    /// The step to a neighbouring grid that ends there: on ice, a slow and careful one.
    pub fn sure_step(self, dir: Dir) -> Command {
        let from = self.cx.state.hero_pos();
        if self.is_attack(dir) || caution::expected_end(self.cx, dir) == from.step(dir) {
            Command::Step(dir)
        } else {
            Command::Creep(dir)
        }
    }

    /// The question to ask a player before a step that would end in a hazard. The rules never ask it, since a script
    /// of release 1 could not answer.
    pub fn warning(self, dir: Dir) -> Option<Refusal> {
        let is_held = self.cx.state.actors.hero().statuses.has(Status::Held);
        if is_held || self.is_attack(dir) { None } else { self.peril_at(caution::expected_end(self.cx, dir)) }
    }

    fn is_attack(self, dir: Dir) -> bool {
        let other = self.cx.state.actors.at(self.cx.state.hero_pos().step(dir));
        other.is_some_and(|other| self.cx.perceives(other) && !other.makes_way(self.cx.data))
    }

    /// Why the hero would not step on a grid. One who stands in a hazard is not put off by more of it.
    pub(super) fn peril_at(self, pos: GridPos) -> Option<Refusal> {
        let risk = self.risk_at(pos)?;
        let is_in_it =
            self.risk_at(self.cx.state.hero_pos()).is_some_and(|own| own.id == risk.id && own.harm.is_some());
        (!is_in_it).then(|| Refusal::WouldEnter(risk.name.clone()))
    }

    /// If the hero stands in harm, the first step to the nearest safe grid.
    pub fn way_out(self) -> Option<Dir> {
        let here = self.cx.state.hero_pos();
        here.dir_to(caution::way_out(self.cx, HERO, here)?)
    }

    pub fn prop_at(self, pos: GridPos) -> Option<(&'a Feature, &'a Prop)> {
        prospect::known_prop_at(self.cx, pos)
    }

    /// The grids beside the hero that could be kicked.
    pub fn kickable(self) -> Vec<GridPos> {
        self.cx.state.hero_pos().around(1).filter(|&pos| kicks::check(self.cx, pos).is_ok()).collect()
    }

    /// What the hero's power would do to the ground, and where it would push those whom it catches.
    pub fn prospect(self, power: &Power, at: GridPos) -> Prospect {
        prospect::of_power(self.cx, power, at)
    }

    pub fn shot_prospect(self, at: GridPos) -> Prospect {
        prospect::of_shot(self.cx, at)
    }

    pub fn kick_prospect(self, at: GridPos) -> Prospect {
        prospect::of_kick(self.cx, at)
    }
}

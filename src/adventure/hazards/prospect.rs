//! What a power or a kick would do to the ground, as far as the hero can tell.

use super::kicks::{self, Kickable};
use super::probe::{PlacedProp, Probe};
use super::pushes::{self, Impact};
use super::{caution, contact, elements, props};
use crate::adventure::actors::{ActorId, HERO, factions};
use crate::adventure::context::Reader;
use crate::adventure::powers::{Aiming, manoeuvres};
use crate::base::{Dir, GridPos};
use crate::data::{Aim, Effect, Element, Feature, Hazard, Id, Power, Prop};

/// All that is foreseen.
#[derive(Default)]
pub struct Prospect {
    pub outcomes: Vec<Outcome>,
    /// Whether the hero would be hurt or caught by any of it.
    pub harms_hero: bool,
}

/// One thing that would happen.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Laid {
        hazard: Id<Hazard>,
        grids: Vec<GridPos>,
    },
    Reacts {
        hazard: Id<Hazard>,
        to: Element,
        grids: Vec<GridPos>,
    },
    Conducts {
        hazard: Id<Hazard>,
        element: Element,
        grids: Vec<GridPos>,
    },
    Bursts {
        feature: Id<Feature>,
        is_blast: bool,
        grids: Vec<GridPos>,
    },
    Rolls {
        feature: Id<Feature>,
        from: GridPos,
        to: GridPos,
    },
    /// `damage` is what the impact would take.
    Pushed {
        actor: ActorId,
        from: GridPos,
        to: GridPos,
        impact: Option<Impact>,
        damage: i32,
    },
    Shuts(GridPos),
}

/// Gathers a prospect.
struct Foresight<'a> {
    probe: Probe<'a>,
    prospect: Prospect,
    /// The props that it has already counted as gone.
    spent: Vec<GridPos>,
}

/// Of the hero's power, aimed at a grid.
pub fn of_power(cx: Reader, power: &Power, at: GridPos) -> Prospect {
    let mut foresight = Foresight::new(cx);
    let mut grids = Aiming::preview(cx, HERO, at).reach(power.aim);
    grids.retain(|&pos| cx.map.is_visible(pos));
    for effect in &power.effects {
        if let Effect::Push(length) = *effect {
            foresight.push(pushing_from(cx, power, at, &grids), &grids, length);
        }
    }
    for effect in &power.effects {
        match effect {
            Effect::Damage(element, _) if power.aim != Aim::Oneself => {
                foresight.conduct(&grids, *element);
                foresight.strike(&grids, *element);
            }
            Effect::Lay(name) => {
                if let Some(hazard) = cx.data.hazards.named(name) {
                    foresight.spill(&grids, hazard);
                }
            }
            _ => {}
        }
    }
    foresight.prospect
}

/// Where the hero will be when a power pushes: after any leap or rush.
fn pushing_from(cx: Reader, power: &Power, at: GridPos, caught: &[GridPos]) -> GridPos {
    let moved_to = match (power.aim, power.effects.first()) {
        (Aim::Leap(..), _) => Aiming::preview(cx, HERO, at).leap_landing(),
        (_, Some(rush @ Effect::Rush)) => (caught.iter().find_map(|&pos| cx.state.actors.creature_at(pos)))
            .and_then(|other| manoeuvres::destination(cx, rush, HERO, other.id)),
        _ => None,
    };
    moved_to.unwrap_or(cx.state.hero_pos())
}

/// Of an arrow or a thrown knife, which can break a barrel.
pub fn of_shot(cx: Reader, at: GridPos) -> Prospect {
    let mut foresight = Foresight::new(cx);
    foresight.set_off(&[Aiming::preview(cx, HERO, at).landing()], Element::Force);
    foresight.prospect
}

/// Of the hero's kick at a grid.
pub fn of_kick(cx: Reader, at: GridPos) -> Prospect {
    let mut foresight = Foresight::new(cx);
    match (kicks::check(cx, at), cx.state.hero_pos().dir_to(at)) {
        (Ok(Kickable::Door), _) => foresight.prospect.outcomes.push(Outcome::Shuts(at)),
        (Ok(Kickable::Prop), Some(dir)) => foresight.knock(at, dir),
        _ => {}
    }
    foresight.prospect
}

impl<'a> Foresight<'a> {
    fn new(cx: Reader<'a>) -> Self {
        Foresight { probe: Probe::preview(cx), prospect: Prospect::default(), spent: Vec::new() }
    }

    fn covers_hero(&self, grids: &[GridPos]) -> bool {
        grids.contains(&self.probe.cx.state.hero_pos())
    }

    fn push(&mut self, origin: GridPos, grids: &[GridPos], length: u8) {
        let cx = self.probe.cx;
        let hero = cx.state.actors.hero();
        for &from in grids {
            let Some(dir) = origin.dir_to(from) else { continue };
            self.knock(from, dir);
            let is_caught = |actor: &&_| factions::is_foe(cx.data, hero, actor);
            let Some(actor) =
                self.probe.actor_at(from).filter(is_caught).filter(|it| !it.is_bystander(cx.data))
            else {
                continue;
            };
            let pushes::Course { end: to, impact } = pushes::course(self.probe, actor.id, dir, length);
            let damage = impact.map_or(0, |it| contact::expected(cx, actor.id, it.harm(&cx.data.rules)));
            self.prospect.outcomes.push(Outcome::Pushed { actor: actor.id, from, to, impact, damage });
            if let Some(Impact::Solid(pos)) = impact {
                self.set_off(&[pos], Element::Force);
            }
        }
    }

    fn knock(&mut self, pos: GridPos, dir: Dir) {
        let Some(prop) = self.probe.prop_at(pos) else { return };
        let tumble = props::tumble(self.probe, prop, dir);
        self.spent.push(pos);
        if tumble.end != pos {
            self.prospect.outcomes.push(Outcome::Rolls { feature: prop.feature, from: pos, to: tumble.end });
        }
        if !tumble.spill.is_empty() {
            self.burst(prop, tumble.spill);
        }
    }

    fn conduct(&mut self, grids: &[GridPos], element: Element) {
        for (hazard, grids) in elements::conductors(self.probe, grids, element) {
            self.prospect.harms_hero |=
                self.covers_hero(&grids) && contact::is_exposed(self.probe.cx, HERO, hazard);
            self.prospect.outcomes.push(Outcome::Conducts { hazard, element, grids });
        }
    }

    fn strike(&mut self, grids: &[GridPos], element: Element) {
        self.touch(grids, element);
        let kindled = |&pos: &GridPos| self.probe.kindled_at(pos, element);
        if let Some(hazard) = grids.iter().find_map(kindled) {
            let grids = grids.iter().copied().filter(|pos| kindled(pos).is_some()).collect();
            self.lay(grids, hazard);
        }
        self.set_off(grids, element);
    }

    fn touch(&mut self, grids: &[GridPos], element: Element) {
        let cx = self.probe.cx;
        for reacting in elements::reactions(self.probe, grids, element) {
            let grids: Vec<GridPos> = reacting.grids.into_iter().map(|(pos, _)| pos).collect();
            let mut left = reacting.reaction.leaves.iter().filter_map(|name| cx.data.hazards.named(name));
            let is_harmful = left.any(|kind| caution::minds(cx, HERO, kind))
                || (!reacting.reaction.effects.is_empty() && contact::is_exposed(cx, HERO, reacting.hazard));
            self.prospect.harms_hero |= is_harmful && self.covers_hero(&grids);
            self.prospect.outcomes.push(Outcome::Reacts { hazard: reacting.hazard, to: element, grids });
        }
    }

    fn set_off(&mut self, grids: &[GridPos], element: Element) {
        for &pos in grids {
            let Some(prop) = props::primed_at(self.probe, pos, element) else { continue };
            if self.spent.contains(&pos) {
                continue;
            }
            self.spent.push(pos);
            let rules = &self.probe.cx.data.props[prop.id];
            let spill = self.probe.burst(pos, rules.radius);
            self.burst(prop, spill.clone());
            // What set it off then meets what it spilt, as when a flame breaks a barrel of oil.
            let Some(hazard) = self.probe.cx.data.hazards.named(&rules.spills) else { continue };
            if let Some(reaction) = self.probe.cx.data.hazards[hazard].reaction_to(element) {
                self.prospect.harms_hero |= reaction.chain > 0 && self.covers_hero(&spill);
                self.prospect.outcomes.push(Outcome::Reacts { hazard, to: element, grids: spill });
            }
        }
    }

    fn burst(&mut self, prop: PlacedProp, mut grids: Vec<GridPos>) {
        let data = self.probe.cx.data;
        let rules = &data.props[prop.id];
        grids.retain(|&pos| self.probe.knows(pos));
        let is_blast = rules.blast.is_some();
        self.prospect.outcomes.push(Outcome::Bursts {
            feature: prop.feature,
            is_blast,
            grids: grids.clone(),
        });
        if let Some(blast) = rules.blast {
            self.prospect.harms_hero |= self.covers_hero(&grids);
            self.strike(&grids, blast.element);
        } else if let Some(hazard) = data.hazards.named(&rules.spills) {
            self.spill(&grids, hazard);
        }
    }

    fn spill(&mut self, grids: &[GridPos], kind: Id<Hazard>) {
        let probe = self.probe;
        let hazards = &probe.cx.data.hazards;
        let element = hazards[kind].spreads.as_ref().map(|spread| spread.element);
        let is_met = |pos| {
            let old = probe.ground_at(pos).zip(element);
            old.is_some_and(|(old, element)| hazards[old].reaction_to(element).is_some())
        };
        let bare = grids.iter().copied().filter(|&pos| probe.fits(pos, kind) && !is_met(pos));
        self.lay(bare.collect(), kind);
        if let Some(element) = element {
            self.touch(grids, element);
            self.set_off(grids, element);
        }
    }

    fn lay(&mut self, grids: Vec<GridPos>, hazard: Id<Hazard>) {
        if !grids.is_empty() {
            self.prospect.harms_hero |=
                self.covers_hero(&grids) && caution::minds(self.probe.cx, HERO, hazard);
            self.prospect.outcomes.push(Outcome::Laid { hazard, grids });
        }
    }
}

/// The feature of the prop that the hero knows to be on a grid, and its rules.
pub fn known_prop_at<'a>(cx: Reader<'a>, pos: GridPos) -> Option<(&'a Feature, &'a Prop)> {
    let prop = Probe::preview(cx).prop_at(pos)?;
    Some((&cx.data.features[prop.feature], &cx.data.props[prop.id]))
}

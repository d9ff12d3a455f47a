//! Who holds each place, and the winning of it back.

use super::Deed;
use crate::adventure::creatures::fitness;
use crate::adventure::stage::Stage;
use crate::adventure::{Event, Game, Mood, Task, Tone};
use crate::base::{GridPos, along_curve};
use crate::data::{Habit, Habitat, Id, Inhabitants, Kin, Species, Temper};
use crate::world::{Landmark, Place};

/// What is left to do before a fallen place is won back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reclaiming {
    Garrison {
        left: usize,
        has_captain: bool,
    },
    Dens(usize),
    Settlers,
    /// Only to wait, for so many turns.
    Returning(u64),
}

impl Game {
    /// The posts of a place's occupants, held or not. A captain has the first, and dens the first few.
    fn posts(&self, place: &Place) -> Vec<GridPos> {
        let life = &self.world.tables().rules.life;
        let share = match self.inhabitants(place) {
            Inhabitants::Villagers if self.state.clock.is_dark(&self.data.rules) => life.out_at_night / 100.0,
            Inhabitants::Villagers => 1.0,
            Inhabitants::Beasts | Inhabitants::Monsters => 1.0 / 3.0,
            Inhabitants::Nobody => 0.0,
        };
        let people = f32::from(life.townsfolk) * (place.rect.w * place.rect.h) as f32 / 256.0;
        self.world.posts(place, (people * share).round() as usize)
    }

    fn dens_in(&self, place: &Place) -> usize {
        self.world.tables().rules.frontier.dens[place.band as usize].into()
    }

    pub(in crate::adventure) fn reclaiming(&self, place: &Place) -> Option<Reclaiming> {
        let frontier = &self.state.frontier;
        if let Some(deed) = frontier.deeds.iter().find(|deed| deed.at == Landmark::Place(place.id)) {
            return deed.due.map(|due| Reclaiming::Returning(due.saturating_sub(self.state.clock.turn())));
        }
        let held = || self.posts(place).into_iter().map(|post| !frontier.emptied.contains(&post));
        Some(match place.inhabitants {
            Inhabitants::Villagers => return None,
            Inhabitants::Nobody => Reclaiming::Settlers,
            Inhabitants::Beasts => {
                Reclaiming::Dens(held().take(self.dens_in(place)).filter(|&held| held).count())
            }
            Inhabitants::Monsters => Reclaiming::Garrison {
                left: held().filter(|&held| held).count(),
                has_captain: held().next() == Some(true),
            },
        })
    }

    /// A fallen place's occupants come from the seed, so that they are the same on every visit.
    fn occupant(&mut self, place: &Place, number: usize, post: GridPos) -> Option<Id<Species>> {
        let inhabitants = self.inhabitants(place);
        let data = if inhabitants.is_fallen() { self.world.tables() } else { &*self.data };
        let danger = self.danger_at(place.rect.centre().block());
        let weight = |it: &Species| match inhabitants {
            Inhabitants::Villagers if it.habitat.contains(&Habitat::Streets) => f32::from(it.commonness),
            _ if it.unique
                || it.temper != Temper::Hostile
                || it.enters_deep_water()
                || it.has(Habit::Ambusher) =>
            {
                0.0
            }
            _ if !it.habitat.iter().any(|it| matches!(it, Habitat::Wild(_))) => 0.0,
            Inhabitants::Beasts if matches!(it.kin, Kin::Beast | Kin::Vermin) => fitness(it, danger),
            Inhabitants::Monsters if !matches!(it.kin, Kin::Beast | Kin::Vermin | Kin::Plant | Kin::Ooze) => {
                fitness(it, danger.max(3))
            }
            _ => 0.0,
        };
        if inhabitants == Inhabitants::Beasts && number < self.dens_in(place) {
            return Some(data.roles.den.id());
        }
        let mut fixed = self.world.spec.seed.part("occupants").at(post).stream();
        let random = if inhabitants.is_fallen() { &mut fixed } else { &mut self.state.random };
        random.pick_weighted(data.species.iter().map(|(id, it)| (id, weight(it))))
    }

    /// The free grid at or beside a post that is in the window, if nobody holds it and nobody would see one come.
    pub(super) fn vacancy(&self, post: GridPos) -> Option<GridPos> {
        let is_held = self.state.creatures.iter().any(|it| it.post == Some(post) && it.is_alive());
        let is_free = |&pos: &GridPos| {
            let unseen = self.just_arrived || !self.stage.sighting(pos).visible;
            self.stage.kind(pos).can_be_stood_on()
                && !self.stage.is_shut_gate(pos)
                && self.is_vacant(pos)
                && unseen
        };
        (!is_held && !self.state.peace && self.stage.rect.contains(post))
            .then(|| post.nearest(1, is_free))
            .flatten()
    }

    pub(in crate::adventure) fn man_place(&mut self, place: &Place) {
        let (data, inhabitants) = (self.data.clone(), self.inhabitants(place));
        for (number, post) in self.posts(place).into_iter().enumerate() {
            let is_lost = inhabitants.is_fallen() && self.state.frontier.emptied.contains(&post);
            let Some(pos) = self.vacancy(post).filter(|_| !is_lost) else { continue };
            let Some(species) = self.occupant(place, number, post) else { continue };
            let usual = along_curve(&data.rules.life.health, self.danger_at(post.block()).into()) as i32;
            let index = self.spawn(species, pos, Mood::Idle);
            let creature = &mut self.state.creatures[index];
            (creature.post, creature.is_captain) =
                (Some(post), inhabitants == Inhabitants::Monsters && number == 0);
            if creature.is_captain || species == data.roles.den.id() {
                creature.max_health =
                    creature.max_health.max(usual) * i32::from(data.rules.frontier.captain) / 100;
                creature.health = creature.max_health;
            }
        }
    }

    /// One who held a post has been killed.
    pub(in crate::adventure) fn empty_post(&mut self, post: GridPos) {
        let world = self.world.clone();
        let place = world.place_at(post);
        if place.is_some_and(|place| !self.inhabitants(place).is_fallen()) {
            return;
        }
        let before = place.and_then(|place| self.reclaiming(place));
        self.state.frontier.emptied.insert(post);
        let Some((place, left)) = place
            .and_then(|place| Some((place, self.reclaiming(place)?)))
            .filter(|(_, left)| Some(*left) != before)
        else {
            return;
        };
        match left {
            Reclaiming::Garrison { left: 0, .. } | Reclaiming::Dens(0) => self.win_back(place),
            Reclaiming::Garrison { left, .. } => {
                self.say(Tone::Notable, format!("{left} of the garrison still hold {}.", place.name))
            }
            Reclaiming::Dens(left) => {
                self.say(Tone::Notable, format!("Dens left in {}: {left}.", place.name))
            }
            _ => {}
        }
    }

    pub(super) fn win_back(&mut self, place: &Place) {
        let rules = &self.data.rules;
        let due = self.state.clock.turn() + u64::from(rules.frontier.return_after);
        let glory = along_curve(&rules.life.experience, self.danger_at(place.rect.centre().block()).into())
            * rules.frontier.glory;
        self.state.frontier.deeds.push(Deed { at: Landmark::Place(place.id), due: Some(due) });
        self.say(
            Tone::Good,
            format!("{} is won back! Word will spread, and people will come within hours.", place.name),
        );
        self.gain_experience(glory as u32);
        self.advance_jobs(|job| job.task == Task::Restore(place.id));
    }

    /// Lets the deeds whose time has come take effect.
    pub(in crate::adventure) fn honour_deeds(&mut self) {
        let (world, turn) = (self.world.clone(), self.state.clock.turn());
        while let Some(deed) =
            self.state.frontier.deeds.iter_mut().find(|deed| deed.due.is_some_and(|due| due <= turn))
        {
            deed.due = None;
            let (at, name) = (deed.at, world.name_of(deed.at));
            self.lay_down_law();
            self.events.push(Event::LawRose(at));
            if !matches!(at, Landmark::Place(id) if world.place(id).inhabitants.is_fallen()) {
                self.say(Tone::Good, format!("The law grows firmer for miles round {name}."));
                continue;
            }
            self.say(Tone::Good, format!("People are back in {name}. The boards come off its doors, and the law spreads from its gates."));
            if self.state.delve.is_none() && world.extent_of(at).overlaps(self.stage.rect) {
                let is_squatter = |it: &crate::adventure::Creature| {
                    world.extent_of(at).contains(it.post.unwrap_or(it.pos))
                        && (it.post.is_some() || it.conjured)
                };
                self.state.creatures.iter_mut().filter(|it| is_squatter(it)).for_each(|it| it.health = 0);
                self.stage = Stage::of_surface(&world, self.state.window, &self.state, None);
                self.look_around();
                self.change_shift();
                self.just_arrived = true;
            }
        }
    }
}

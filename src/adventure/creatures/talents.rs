//! Creatures' shots, spells and breaths, and the making of more creatures.

use super::fitness;
use crate::adventure::magic::Cause;
use crate::adventure::{Creature, Event, Game, Target, Tone, capitalised};
use crate::base::GridPos;
use crate::data::{Aim, Effect, Kin, Power, Span, Status};

/// No more are bred or summoned while this many such are about.
const MOST_CONJURED: usize = 9;

impl Game {
    fn can_conjure(&self) -> bool {
        let near = |it: &&Creature| it.conjured && it.is_alive() && it.pos.steps_to(self.state.hero.pos) < 15;
        self.state.creatures.iter().filter(near).count() < MOST_CONJURED
    }

    fn would_help(&self, effect: &Effect, on: &Creature) -> bool {
        match effect {
            Effect::Heal(_) | Effect::Mend(_) => on.health * 3 < on.max_health * 2,
            Effect::Inflict(status, _) => !on.statuses.has(*status),
            Effect::Cure(statuses) => statuses.iter().any(|&status| on.statuses.has(status)),
            Effect::Teleport(_) => on.pos.steps_to(self.state.hero.pos) <= 2,
            Effect::Summon(..) => !on.conjured && self.can_conjure(),
            Effect::Alarm(reach) => (self.state.creatures.iter()).any(|it| {
                it.is_unwary() && it.is_hostile(&self.data) && it.pos.steps_to(on.pos) <= (*reach).into()
            }),
            _ => true,
        }
    }

    fn is_worth_using(&self, index: usize, Power(aim, effects): &Power) -> bool {
        let (user, hero) = (&self.state.creatures[index], &self.state.hero);
        let helps = |on: &Creature| effects.iter().any(|effect| self.would_help(effect, on));
        let harms = |effect: &Effect| match effect {
            Effect::Inflict(status, _) => !hero.statuses.has(*status),
            Effect::Pull => user.pos.steps_to(hero.pos) > 1,
            Effect::Summon(..) => self.would_help(effect, user),
            _ => true,
        };
        match *aim {
            Aim::Oneself => helps(user),
            Aim::Allies(_) => self
                .reach(&Cause::creature(self, index), *aim)
                .into_iter()
                .filter_map(|pos| self.creature_at(pos))
                .any(|it| helps(&self.state.creatures[it])),
            _ => {
                effects.iter().any(harms)
                    && self.reach(&Cause::creature(self, index), *aim).contains(&hero.pos)
            }
        }
    }

    pub(super) fn has_shot(&self, index: usize) -> bool {
        let talents = &self.data.species[&self.state.creatures[index].species].talents;
        talents
            .iter()
            .any(|talent| talent.power.0.needs_target() && self.is_worth_using(index, &talent.power))
    }

    /// Returns whether that took its turn. Nothing strikes from the dark, unless the hero is blind.
    pub(super) fn try_talents(&mut self, index: usize) -> bool {
        let (data, creature) = (self.data.clone(), &self.state.creatures[index]);
        let sighting = self.stage.sighting(creature.pos);
        let faces_hero =
            sighting.visible || (sighting.in_line && self.state.hero.statuses.has(Status::Blind));
        let in_range = creature.pos.steps_to(self.state.hero.pos) <= data.rules.combat.range.1.into();
        if !faces_hero || !in_range || creature.statuses.has(Status::Stunned) {
            return false;
        }
        for (number, talent) in data.species[&creature.species].talents.iter().enumerate() {
            if self.state.random.below(talent.one_in.into()) == 0 && self.is_worth_using(index, &talent.power)
            {
                self.state.creatures[index].readied = Some((number, self.state.hero.pos));
                match &talent.warning {
                    Some(warning) => {
                        self.say(Tone::Danger, capitalised(&format!("{} {warning}!", self.the(index))))
                    }
                    None => _ = self.release_talent(index),
                }
                return true;
            }
        }
        false
    }

    /// Returns whether it had one ready.
    pub(super) fn release_talent(&mut self, index: usize) -> bool {
        let (data, creature) = (self.data.clone(), &mut self.state.creatures[index]);
        let Some((number, aim)) = creature.readied.take() else { return false };
        let Some(talent) = data.species[&creature.species].talents.get(number) else { return false };
        self.say(Tone::Notable, capitalised(&format!("{} {}.", self.the(index), talent.text)));
        let cause = Cause {
            target: Target::Grid(aim),
            reckless: talent.warning.is_some(),
            ..Cause::creature(self, index)
        };
        self.unleash(&cause, &talent.power);
        true
    }

    /// The grids that the talent which it has readied will strike.
    pub(in crate::adventure) fn menaced_by(&self, index: usize) -> Vec<GridPos> {
        let creature = &self.state.creatures[index];
        let Some((number, aim)) = creature.readied else { return Vec::new() };
        let cause = Cause { target: Target::Grid(aim), ..Cause::creature(self, index) };
        let talent = self.data.species[&creature.species].talents.get(number);
        talent.map_or(Vec::new(), |talent| self.swept(&cause, talent.power.0))
    }

    /// Makes another beside it.
    pub(in crate::adventure) fn bud(&mut self, index: usize) -> Option<usize> {
        let parent = &self.state.creatures[index];
        let pos = parent
            .pos
            .around(1)
            .find(|&pos| self.can_bear(index, pos) && self.is_vacant(pos) && !self.stage.is_shut_gate(pos));
        let young = self.spawn(parent.species.id(), pos.filter(|_| self.can_conjure())?, self.hunting());
        self.state.creatures[young].conjured = true;
        Some(young)
    }

    pub(in crate::adventure) fn summon(&mut self, kin: Kin, count: Span, level: u8, around: GridPos) {
        let (data, mut spots) = (self.data.clone(), self.within_walk(around, 3));
        spots.truncate(if self.state.peace { 0 } else { self.state.random.within(count.ends()) as usize });
        for pos in spots {
            let kinds: Vec<_> = data
                .species
                .iter()
                .filter(|(_, it)| it.kin == kin && it.answers_calls() && self.suits(it, pos))
                .collect();
            // Lesser ones answer, if there are any so small.
            let level = (level - level / 4).max(kinds.iter().map(|(_, it)| it.level).min().unwrap_or(0));
            if let Some(species) =
                self.state.random.pick_weighted(kinds.iter().map(|(id, it)| (*id, fitness(it, level))))
            {
                let index = self.spawn(species, pos, self.hunting());
                self.state.creatures[index].conjured = true;
                self.events.push(Event::Sparkle(pos));
            }
        }
    }
}

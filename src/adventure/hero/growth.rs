//! Experience, stats and mutations: winning them and losing them.

use crate::adventure::{Event, Game, Sheet, Tone};
use crate::data::words::word;
use crate::data::{Perk, Stat};

impl Game {
    /// Brings the sheet up to date with the hero.
    pub(in crate::adventure) fn reckon(&mut self) {
        self.sheet = Sheet::of(&self.data, &self.state.hero);
        let hero = &mut self.state.hero;
        (hero.health, hero.mana) =
            (hero.health.min(self.sheet.max_health), hero.mana.min(self.sheet.max_mana));
    }

    pub(in crate::adventure) fn set_experience(&mut self, experience: u32) {
        let (data, before) = (self.data.clone(), self.sheet.clone());
        let hero = &mut self.state.hero;
        (hero.experience, hero.peak_experience) = (experience, hero.peak_experience.max(experience));
        self.reckon();
        let level = self.sheet.level;
        if level < before.level {
            self.say(Tone::Danger, format!("You sink to level {level}."));
        } else if level > before.level && self.state.hero.health > 0 {
            self.state.hero.health += (self.sheet.max_health - before.max_health).max(0);
            self.state.hero.mana += (self.sheet.max_mana - before.max_mana).max(0);
            self.events.push(Event::Levelled(level));
            self.say(Tone::Good, format!("You reach level {level}!"));
            let is_new = |from: u8| (before.level + 1..=level).contains(&from);
            for (_, perk) in
                data.classes[&self.state.hero.class].perks.iter().filter(|(from, _)| is_new(*from))
            {
                self.say(Tone::Good, format!("You have a new knack: {}.", perk.words(&data)));
            }
            for spell in self.state.hero.spells(&data).into_iter().filter(|&it| is_new(data.spells[it].level))
            {
                self.say(Tone::Good, format!("You can now cast {}.", data.spells[spell].name));
            }
        }
    }

    pub(in crate::adventure) fn gain_experience(&mut self, amount: u32) {
        self.set_experience(self.state.hero.experience.saturating_add(amount));
    }

    pub(in crate::adventure) fn drain_experience(&mut self, percent: u8) {
        let experience = self.state.hero.experience;
        let mut lost = (u64::from(experience) * u64::from(percent) / 100) as u32 + 2;
        if self.sheet.traits.has(Perk::HoldLife) {
            lost /= 2;
            self.say(Tone::Notable, "You hold on to your life, but some of it slips away.");
        } else {
            self.say(Tone::Danger, "You feel your life draining away!");
        }
        self.set_experience(experience.saturating_sub(lost));
    }

    pub(in crate::adventure) fn restore_experience(&mut self) {
        if self.state.hero.experience < self.state.hero.peak_experience {
            self.say(Tone::Good, "Your life flows back.");
            self.set_experience(self.state.hero.peak_experience);
        }
    }

    pub(in crate::adventure) fn drain_stat(&mut self, stat: Stat) {
        if self.sheet.traits.has(Perk::Sustain) {
            self.say(Tone::Plain, format!("Your {} wavers, and holds.", word(stat)));
        } else if self.sheet.stat(stat) > 3 {
            self.state.hero.drained[stat as usize] += 1;
            self.say(Tone::Danger, format!("Your {} is drained.", word(stat)));
        }
    }

    pub(in crate::adventure) fn restore_stats(&mut self) {
        if std::mem::take(&mut self.state.hero.drained) != [0; 5] {
            self.say(Tone::Good, "You are yourself again.");
        }
    }

    pub(in crate::adventure) fn mutate(&mut self) {
        let (data, hero) = (self.data.clone(), &mut self.state.hero);
        let lacking =
            data.mutations.iter().filter(|(id, _)| hero.mutations.iter().all(|had| had.id() != *id));
        if let Some((id, mutation)) = self.state.random.pick_weighted(lacking.map(|it| (it, 1.0))) {
            hero.mutations.push(data.mutations.refer(id));
            self.say(Tone::Notable, format!("{} (Mutation: {})", mutation.text, mutation.name));
        }
    }
}

//! Blows, wounds and death.

use super::{Actor, Event, Game, Tone, with_article};
use crate::base::Dice;
use crate::data::Temper;

impl Game {
    fn roll_blow(&mut self, accuracy: f32, damage: Dice) -> Option<i32> {
        self.state.random.percent(accuracy).then(|| damage.roll(&mut self.state.random))
    }

    pub(super) fn hero_strikes(&mut self, index: usize) {
        let data = self.data.clone();
        let class = &data.classes[&self.state.hero.class];
        let damage = self.roll_blow(class.accuracy, class.damage);
        let creature = &mut self.state.creatures[index];
        let (species, at, target) =
            (&data.species[&creature.species], creature.pos, Actor::Creature(creature.id));
        creature.health -= damage.unwrap_or(0);
        let killed = creature.health <= 0;
        self.events.push(Event::Struck { by: Actor::Hero, from: self.state.hero.pos, target, at, damage });
        let (tone, verb) = match damage {
            None => (Tone::Plain, "miss"),
            Some(_) if killed => (Tone::Good, "kill"),
            Some(_) => (Tone::Plain, "hit"),
        };
        self.say(tone, format!("You {verb} the {}.", species.name));
        if killed {
            self.state.creatures.remove(index);
            if let Some(gold) = species.gold {
                *self.state.loot.entry(at).or_default() += gold.roll(&mut self.state.random) as u32;
            }
        }
    }

    pub(super) fn creature_strikes(&mut self, index: usize) {
        let data = self.data.clone();
        let creature = &self.state.creatures[index];
        let (species, by, from) =
            (&data.species[&creature.species], Actor::Creature(creature.id), creature.pos);
        let Temper::Hostile { verb, damage, accuracy, .. } = &species.temper else { return };
        let damage = self.roll_blow(*accuracy, *damage);
        self.events.push(Event::Struck { by, from, target: Actor::Hero, at: self.state.hero.pos, damage });
        match damage {
            Some(damage) => {
                self.say(Tone::Danger, format!("The {} {verb} you.", species.name));
                self.wound_hero(damage, &with_article(&species.name));
            }
            None => self.say(Tone::Plain, format!("The {} misses you.", species.name)),
        }
    }

    pub(super) fn wound_hero(&mut self, damage: i32, cause: &str) {
        let hero = &mut self.state.hero;
        hero.health = hero.health.saturating_sub(damage).max(0);
        if hero.health == 0 && hero.killed_by.is_none() {
            hero.killed_by = Some(cause.into());
            self.state.visiting = None;
            self.say(Tone::Danger, format!("You are killed by {cause}."));
        }
    }
}

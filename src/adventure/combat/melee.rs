//! Hand to hand.

use crate::adventure::magic::{Cause, Who};
use crate::adventure::{Actor, Event, Game, Mood, Tone, capitalised};
use crate::data::{Habit, Perk};

impl Game {
    pub(in crate::adventure) fn hero_strikes(&mut self, index: usize) {
        let (from, at) = (self.state.hero.pos, self.state.creatures[index].pos);
        let is_second = |&other: &usize| {
            other != index && self.state.creatures[other].is_hostile(&self.data) && self.is_seen(other)
        };
        let second = from.around(1).filter_map(|pos| self.creature_at(pos)).find(is_second);
        self.events.push(Event::Swung { by: Actor::Hero, from, at });
        let blows = self.sheet.melee.blows;
        let blows = blows / 100 + i32::from(self.state.random.percent((blows % 100) as f32));
        // A slow weapon sometimes has no blow ready, but never against a sleeper.
        let blows = blows.max(self.state.creatures[index].is_unwary().into());
        self.swing_at(index, blows);
        if let Some(second) = second
            .filter(|&it| self.sheet.melee.traits.has(Perk::Cleave) && self.state.creatures[it].is_alive())
        {
            self.swing_at(second, 1);
        }
    }

    fn swing_at(&mut self, index: usize, blows: i32) {
        let (data, attack, name) = (self.data.clone(), self.sheet.melee.clone(), self.the(index));
        let creature = &self.state.creatures[index];
        let (species, health) = (&data.species[&creature.species], creature.health);
        let ambush = if creature.is_unwary() { attack.traits.ambush.max(0) } else { 0 };
        let hits: Vec<i32> = (0..blows)
            .filter_map(|blow| self.roll_attack(&attack, index, if blow == 0 { ambush } else { 0 }))
            .collect();
        let damage: i32 = hits.iter().sum();
        match hits.len() {
            0 => return self.miss(index, format!("You miss {name}.")),
            _ if ambush > 0 => self.say(Tone::Good, format!("You catch {name} unawares, for {damage}.")),
            _ if damage >= health => {}
            1 => self.say(Tone::Plain, format!("You hit {name} for {damage}.")),
            2 => self.say(Tone::Plain, format!("You hit {name} twice, for {damage}.")),
            times => self.say(Tone::Plain, format!("You hit {name} {times} times, for {damage}.")),
        }
        if species.is_living() {
            let stolen =
                (damage.min(health) * attack.traits.vampiric) as f32 / 100.0 + self.state.random.fraction();
            self.heal(Who::Hero, stolen as i32);
        }
        self.wound_creature(index, damage);
        if species.has(Habit::Splits)
            && self.state.creatures[index].health > 1
            && let Some(half) = self.bud(index)
        {
            let health = self.state.creatures[index].health / 2;
            self.state.creatures[index].health -= health;
            // Half of a captain can be more than the whole of its kind.
            let half = &mut self.state.creatures[half];
            (half.health, half.max_health) = (health, half.max_health.max(health));
            self.report(index, Tone::Notable, "splits in two");
        }
    }

    pub(super) fn miss(&mut self, index: usize, text: String) {
        let creature = &self.state.creatures[index];
        self.events.push(Event::Struck {
            target: Actor::Creature(creature.id),
            at: creature.pos,
            damage: None,
        });
        self.say(Tone::Plain, text);
        self.provoke(index);
    }

    pub(in crate::adventure) fn creature_strikes(&mut self, index: usize) {
        let (data, creature) = (self.data.clone(), &self.state.creatures[index]);
        let (species, from, at) = (&data.species[&creature.species], creature.pos, self.state.hero.pos);
        let (odds, plus) =
            (data.rules.odds(creature.skill(&data), self.sheet.armour), creature.traits(&data).damage);
        let (cause, name) = (Cause::creature(self, index), capitalised(&self.the(index)));
        if species.blows.is_empty() {
            return;
        }
        self.events.push(Event::Swung { by: Actor::Creature(creature.id), from, at });
        let (health, mut landed) = (self.state.hero.health, false);
        for blow in &species.blows {
            let creature = &self.state.creatures[index];
            let still_at_it = creature.pos.steps_to(self.state.hero.pos) == 1 && self.state.ending.is_none();
            if still_at_it && self.state.random.percent(odds) {
                landed = true;
                let (line, before) = (self.events.len(), self.state.hero.health);
                if let Some(dice) = blow.damage {
                    let damage = dice.roll(&mut self.state.random) + plus;
                    self.damage(&cause, Who::Hero, blow.element, damage.max(1));
                }
                // Said first, though what it cost is known only now.
                let lost = Some(before - self.state.hero.health).filter(|&lost| lost > 0);
                let text = format!(
                    "{name} {} you{}.",
                    blow.verb,
                    lost.map_or(String::new(), |it| format!(" for {it}"))
                );
                self.events.insert(line, Event::Said(Tone::Danger, text));
                blow.effects.iter().for_each(|effect| self.affect(&cause, Who::Hero, effect));
            }
        }
        if !landed {
            self.events.push(Event::Struck { target: Actor::Hero, at, damage: None });
            self.say(Tone::Plain, format!("{name} misses you."));
        }
        let thorns = ((health - self.state.hero.health).max(0) * self.sheet.traits.thorns + 50) / 100;
        if thorns > 0
            && self.state.ending.is_none()
            && !matches!(self.state.creatures[index].mood, Mood::Fleeing(_))
        {
            self.wound_creature(index, thorns);
        }
    }
}

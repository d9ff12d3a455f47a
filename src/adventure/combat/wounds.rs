//! Damage, healing and death.

use crate::adventure::creatures::Fate;
use crate::adventure::items::{Maker, Quality};
use crate::adventure::magic::{Cause, Who};
use crate::adventure::{Actor, Ending, Event, Game, Mood, Tone, capitalised};
use crate::data::{Element, Habit, Status};

/// A creature is badly hurt below this share of its health.
const BADLY_HURT: i32 = 3;
const FLEES_FOR: u64 = 8;

impl Game {
    /// After armour and resistances, and with the element's side effects.
    pub(in crate::adventure) fn damage(&mut self, cause: &Cause, who: Who, element: Element, amount: i32) {
        let data = self.data.clone();
        let exposure = match who {
            Who::Hero => self.sheet.exposure(&data, element),
            Who::Creature(index) => self.state.creatures[index].exposure(&data, element),
        };
        let amount = ((amount * exposure + 50) / 100).max(exposure.signum());
        match who {
            Who::Hero => self.wound_hero(amount, &cause.name),
            Who::Creature(index) => {
                match exposure {
                    _ if cause.by != Some(Who::Hero) || amount >= self.state.creatures[index].health => {}
                    0 => self.report(index, Tone::Plain, "is unharmed"),
                    ..100 => self.report(index, Tone::Plain, &format!("resists, and takes {amount}")),
                    _ => self.report(index, Tone::Plain, &format!("takes {amount}")),
                }
                self.wound_creature(index, amount);
            }
        }
        match (element, who) {
            _ if exposure < 100 || !self.is_standing(who) => {}
            (Element::Poison, _) => self.inflict(cause, who, Status::Poisoned, (3 + amount / 3).min(10)),
            (Element::Nether, Who::Hero) => self.drain_experience(1),
            (Element::Chaos, _) if !self.state.random.percent(data.rules.combat.chaos) => {}
            (Element::Chaos, Who::Hero) => self.mutate(),
            (Element::Chaos, _) => self.inflict(cause, who, Status::Confused, 4),
            _ => {}
        }
    }

    pub(in crate::adventure) fn heal(&mut self, who: Who, amount: i32) {
        let (at, full, standing) = (self.pos_of(who), self.full_health(who), self.is_standing(who));
        let health = match who {
            Who::Hero => &mut self.state.hero.health,
            Who::Creature(index) => &mut self.state.creatures[index].health,
        };
        let amount = amount.min(full - *health);
        if amount > 0 && standing {
            *health += amount;
            self.events.extend(self.stage.sighting(at).visible.then_some(Event::Healed { at, amount }));
        }
    }

    pub(in crate::adventure) fn wound_hero(&mut self, damage: i32, cause: &str) {
        if self.state.ending.is_some() {
            return;
        }
        let (hero, low) = (&mut self.state.hero, self.sheet.max_health * 3 / 10);
        let was_well = hero.health > low;
        hero.health = hero.health.saturating_sub(damage).max(0);
        self.events.push(Event::Struck { target: Actor::Hero, at: hero.pos, damage: Some(damage) });
        if hero.health == 0 {
            self.state.ending = Some(Ending::Killed(cause.into()));
            self.state.visiting = None;
            self.say(Tone::Danger, format!("You are killed by {cause}."));
        } else if was_well && hero.health <= low {
            self.say(Tone::Danger, "You are close to death!");
        }
    }

    /// It has been attacked, whether or not it was hurt.
    pub(in crate::adventure) fn provoke(&mut self, index: usize) {
        if self.state.creatures[index].is_wary(&self.data) {
            self.state.creatures[index].post.into_iter().for_each(|post| self.give_offence(post));
            self.state.creatures[index].is_angered = true;
        }
        self.rouse(index);
    }

    pub(in crate::adventure) fn wound_creature(&mut self, index: usize, damage: i32) {
        if !self.state.creatures[index].is_alive() {
            return;
        }
        self.provoke(index);
        let (data, seen, turn) = (self.data.clone(), self.is_seen(index), self.state.clock.turn());
        let creature = &mut self.state.creatures[index];
        let (species, was_well) =
            (&data.species[&creature.species], creature.health * BADLY_HURT > creature.max_health);
        creature.health -= damage;
        self.events.extend(seen.then_some(Event::Struck {
            target: Actor::Creature(creature.id),
            at: creature.pos,
            damage: Some(damage),
        }));
        if !creature.is_alive() {
            self.slay(index);
        } else if was_well && creature.health * BADLY_HURT <= creature.max_health {
            if species.has(Habit::Frenzies) {
                creature.statuses.add(Status::Hasted, 20);
                self.report(index, Tone::Danger, "flies into a frenzy");
            } else if species.has(Habit::Coward) {
                creature.mood = Mood::Fleeing(turn + FLEES_FOR);
                self.report(index, Tone::Plain, "turns and runs");
            }
        }
    }

    pub(in crate::adventure) fn slay(&mut self, index: usize) {
        let (data, seen, name) = (self.data.clone(), self.is_seen(index), self.the(index));
        let is_notable = self.state.creatures[index].is_captain
            || data.species[&self.state.creatures[index].species].unique;
        let creature = &mut self.state.creatures[index];
        let (id, at, earned, post) = (creature.species.id(), creature.pos, !creature.conjured, creature.post);
        let (species, mut drops) = (&data.species[id], std::mem::take(&mut creature.stolen));
        if seen {
            self.events.push(Event::Slain { at, sprite: species.sprite.id() });
            let verb = if species.is_living() { "dies" } else { "is destroyed" };
            self.say(Tone::Good, capitalised(&format!("{name} {verb}.")));
        }
        *self.state.knowledge.kills.entry(species.id.clone()).or_default() += 1;
        if earned {
            let mut maker =
                Maker { data: &data, random: &mut self.state.random, artifacts: &mut self.state.artifacts };
            let [gold, item] = [species.loot.0, species.loot.1]
                .map(|chance| is_notable || maker.random.percent(chance.into()));
            let quality = if is_notable { Quality::Fine } else { Quality::Ordinary };
            for _ in 0..if species.keeps.is_some() { 3 } else { 1 } {
                drops.extend(gold.then(|| maker.heap(species.level)).flatten());
                drops.extend(item.then(|| maker.find(species.level, quality)).flatten());
            }
            self.gain_experience(data.rules.vitals(species).experience);
            let feast = (self.sheet.max_mana * self.sheet.traits.soul_feast.max(0) + 99) / 100;
            self.state.hero.mana = (self.state.hero.mana + feast).min(self.sheet.max_mana);
            self.count_head(id);
        }
        drops.into_iter().for_each(|item| self.lay(item, at, false));
        if species.unique {
            self.state.uniques.insert(species.id.clone(), Fate::Slain);
        }
        post.into_iter().for_each(|post| self.empty_post(post));
        if let Some(dungeon) = &species.keeps {
            self.keeper_falls(dungeon.id());
        }
        for habit in &species.habits {
            if let Habit::Explodes(power) = habit {
                self.report(index, Tone::Danger, "bursts");
                self.unleash(&Cause { reckless: true, ..Cause::creature(self, index) }, power);
            }
        }
    }
}

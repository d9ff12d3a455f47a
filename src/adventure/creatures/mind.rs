//! What creatures do with their turns.

use super::moving::Trail;
use crate::adventure::magic::{Cause, Who};
use crate::adventure::{Game, Mood, Tone, capitalised, clock};
use crate::base::GridPos;
use crate::data::{Habit, Status, Temper};

/// Beyond this many grids from the hero, a creature with nothing to hunt stands still.
const WAKEFUL_WITHIN: i32 = 40;
const SHY_DISTANCE: i32 = 5;
const AMBUSH_DISTANCE: i32 = 2;
const PACK_CALL: i32 = 6;
/// Chances in percent, each turn.
const STROLLS: f32 = 45.0;
const BACKS_OFF: f32 = 55.0;
const BREEDS: f32 = 12.0;
const PILFERS: f32 = 20.0;

impl Game {
    pub(in crate::adventure) fn move_creatures(&mut self) {
        let (now, mut trail) = (self.state.clock.ticks(), None);
        for index in 0..self.state.creatures.len() {
            while self.state.creatures[index].acts_at < now
                && self.state.creatures[index].is_alive()
                && self.state.ending.is_none()
            {
                let ticks = self.act(index, &mut trail);
                let creature = &mut self.state.creatures[index];
                let haste = if creature.statuses.is_empty() { 0 } else { creature.traits(&self.data).speed };
                let speed = i32::from(self.data.species[&creature.species].speed) * (100 + haste) / 100;
                creature.acts_at += ticks * 100 / speed.clamp(5, 600) as u64;
                // However quick it is, the hero has a turn to answer a warning.
                creature.acts_at = creature.acts_at.max(if creature.readied.is_some() { now } else { 0 });
            }
        }
    }

    /// Returns the ticks that it takes at ordinary speed.
    fn act(&mut self, index: usize, trail: &mut Option<Trail>) -> u64 {
        let creature = &self.state.creatures[index];
        if creature.is_unwary() && creature.pos.steps_to(self.state.hero.pos) > WAKEFUL_WITHIN {
            return clock::MOVE;
        }
        // Waking takes its turn, so the hero always has a moment's notice.
        let to =
            if self.notice(index) || self.release_talent(index) { None } else { self.decide(index, trail) };
        let creature = &self.state.creatures[index];
        let species = &self.data.species[&creature.species];
        let (stuck, swims) =
            (creature.statuses.has(Status::Held) || species.has(Habit::Rooted), species.enters_deep_water());
        match to.filter(|_| !stuck && creature.is_alive()) {
            Some(to) => {
                let at_home = species.has(Habit::Flies) || (swims && self.stage.kind(to).is_water());
                self.shift(index, to);
                if at_home { clock::MOVE } else { self.step_ticks(self.stage.kind(to)) }
            }
            None => clock::MOVE,
        }
    }

    /// Does what it can from where it stands, or chooses a step.
    fn decide(&mut self, index: usize, trail: &mut Option<Trail>) -> Option<GridPos> {
        let (data, creature) = (self.data.clone(), &self.state.creatures[index]);
        let (species, statuses) = (&data.species[&creature.species], &creature.statuses);
        let distance = creature.pos.steps_to(self.state.hero.pos);
        let in_line = self.stage.sighting(creature.pos).in_line;
        let bewildered = statuses.has(Status::Confused) || (statuses.has(Status::Blind) && distance > 1);
        let afraid = statuses.has(Status::Afraid);
        match creature.mood {
            Mood::Asleep | Mood::Lurking => None,
            _ if bewildered && self.state.random.percent(75.0) => self.stray_step(index),
            mood if afraid || matches!(mood, Mood::Fleeing(_)) => self.step_away(index).or_else(|| {
                let cornered = distance == 1 && !afraid && self.state.creatures[index].is_hostile(&data);
                cornered.then(|| self.creature_strikes(index)).and(None)
            }),
            Mood::Hunting(_) => self.hunt(index, trail),
            _ if creature.follows && distance > 2 => {
                self.step_toward_hero(index, trail.get_or_insert_with(|| self.trail()))
            }
            // The rilmani stay at their posts, and out of the way of their counters.
            _ if creature.follows || creature.is_wary(&data) => None,
            _ if species.temper == Temper::Shy && distance <= SHY_DISTANCE && in_line => {
                self.step_away(index)
            }
            _ if species.has(Habit::Pilfers)
                && distance == 1
                && creature.stolen.is_empty()
                && self.state.random.percent(PILFERS) =>
            {
                let cause = Cause::creature(self, index);
                species
                    .blows
                    .iter()
                    .flat_map(|blow| &blow.effects)
                    .for_each(|effect| self.affect(&cause, Who::Hero, effect));
                None
            }
            _ => self.state.random.percent(STROLLS).then(|| self.stray_step(index)).flatten(),
        }
    }

    fn hunt(&mut self, index: usize, trail: &mut Option<Trail>) -> Option<GridPos> {
        let (data, creature) = (self.data.clone(), &self.state.creatures[index]);
        let (species, distance) =
            (&data.species[&creature.species], creature.pos.steps_to(self.state.hero.pos));
        if species.has(Habit::Breeds)
            && !creature.conjured
            && self.state.random.percent(BREEDS)
            && self.bud(index).is_some()
        {
            self.report(index, Tone::Notable, "multiplies");
            return None;
        }
        if self.try_talents(index) {
            return None;
        }
        if species.has(Habit::KeepsRange) && self.is_seen(index) {
            let away =
                self.step_away(index).filter(|_| distance <= 2 && self.state.random.percent(BACKS_OFF));
            if away.is_some() || ((2..=4).contains(&distance) && self.has_shot(index)) {
                return away;
            }
        }
        if distance == 1 {
            self.creature_strikes(index);
            let darts = species.has(Habit::HitAndRun) && self.state.random.percent(BACKS_OFF);
            darts.then(|| self.step_away(index)).flatten()
        } else if species.has(Habit::Erratic) && self.state.random.percent(50.0) {
            self.stray_step(index)
        } else {
            self.step_toward_hero(index, trail.get_or_insert_with(|| self.trail()))
        }
    }

    /// Returns whether it has just woken.
    fn notice(&mut self, index: usize) -> bool {
        let (life, turn, hunting) = (&self.data.rules.life, self.state.clock.turn(), self.hunting());
        let creature = &mut self.state.creatures[index];
        let distance = creature.pos.steps_to(self.state.hero.pos);
        let in_line = self.stage.sighting(creature.pos).in_line;
        let hidden = self.state.hero.statuses.has(Status::Veiled) && distance > 1;
        let noise = (10 - self.sheet.traits.stealth).clamp(1, 15) as f32 / 10.0;
        let range = life.notice as f32 * noise;
        let notices = match creature.mood {
            Mood::Fleeing(until) | Mood::Hunting(until) if until < turn || hidden => {
                creature.mood = Mood::Idle;
                false
            }
            Mood::Hunting(_) if in_line && distance <= 2 * life.notice => {
                creature.mood = hunting;
                false
            }
            Mood::Hunting(_) | Mood::Fleeing(_) => false,
            _ if !in_line || hidden || !creature.is_hostile(&self.data) => false,
            Mood::Lurking => distance <= AMBUSH_DISTANCE,
            _ if distance as f32 > range => false,
            Mood::Idle => self.state.random.percent(life.heeding * noise),
            Mood::Asleep => self
                .state
                .random
                .percent(life.waking * noise * noise * (1.0 - distance as f32 / (range + 2.0))),
        };
        let was = creature.mood;
        if notices {
            self.rouse(index);
            match was {
                Mood::Lurking => self.report(index, Tone::Danger, "springs from hiding"),
                Mood::Asleep => self.report(index, Tone::Notable, "wakes"),
                _ => self.report(index, Tone::Notable, "has seen you"),
            }
        }
        notices && was != Mood::Lurking
    }

    /// Sets it hunting, with any pack that it is one of.
    pub(in crate::adventure) fn rouse(&mut self, index: usize) {
        let (hunting, creature) = (self.hunting(), &self.state.creatures[index]);
        let (id, pos, species) = (creature.id, creature.pos, creature.species.clone());
        let habits = &self.data.species[&species].habits;
        let (packs, leads) = (
            habits.iter().any(|it| matches!(it, Habit::Pack(_))),
            habits.iter().any(|it| matches!(it, Habit::Escort(..))),
        );
        for other in &mut self.state.creatures {
            let answers =
                (leads || (packs && other.species == species)) && other.pos.steps_to(pos) <= PACK_CALL;
            if (other.id == id || answers) && other.is_unwary() {
                other.mood = if other.is_hostile(&self.data) { hunting } else { Mood::Idle };
            }
        }
    }

    /// Says what it does, if the hero can see it.
    pub(in crate::adventure) fn report(&mut self, index: usize, tone: Tone, deed: &str) {
        if self.is_seen(index) {
            self.say(tone, capitalised(&format!("{} {deed}.", self.the(index))));
        }
    }

    /// What a turn does to each creature.
    pub(in crate::adventure) fn keep_creatures_up(&mut self) {
        for index in 0..self.state.creatures.len() {
            let (life, creature) = (&self.data.rules.life, &mut self.state.creatures[index]);
            if !creature.is_alive()
                || (creature.health == creature.max_health && creature.statuses.is_empty())
            {
                continue;
            }
            let species = &self.data.species[&creature.species];
            let percent = match creature.statuses.wasting(&self.data) {
                0.0 if species.has(Habit::Regenerates) || creature.statuses.has(Status::Regenerating) => {
                    life.healing.1
                }
                0.0 => life.healing.0,
                // A unique's health is several creatures' worth, and poison is not to scale with that.
                wasting => -wasting * if species.unique { 0.5 } else { 2.0 },
            };
            let change =
                (creature.max_health as f32 * percent / 100.0 + self.state.random.fraction()).floor() as i32;
            creature.statuses.tick();
            creature.health = (creature.health + change).min(creature.max_health);
            if !creature.is_alive() {
                self.slay(index);
            }
        }
    }
}

//! The effects that can happen to anyone.

use super::{Cause, Who};
use crate::adventure::{Actor, Event, Game, Mood, Statuses, Tone};
use crate::base::{Dice, GridPos};
use crate::data::{Effect, Element, Perk, Status};

/// What is added to the saving throws of ordinary creatures, and of uniques.
const CREATURES_SAVE: (f32, f32) = (-15.0, 20.0);

impl Game {
    pub(in crate::adventure) fn affect(&mut self, cause: &Cause, who: Who, effect: &Effect) {
        // What bursts as it dies may still let something out.
        if !self.is_standing(who) && !matches!(effect, Effect::Summon(..) | Effect::Alarm(_)) {
            return;
        }
        match (effect, who) {
            (&Effect::Damage(element, dice), _) => {
                let amount = self.roll(cause, dice);
                self.damage(cause, who, element, amount);
            }
            (&Effect::Leech(dice), _) => self.leech(cause, who, dice),
            (&Effect::Heal(dice), _) => {
                let amount = self.roll(cause, dice);
                self.heal(who, amount);
            }
            (&Effect::Mend(percent), _) => self.heal(who, self.full_health(who) * i32::from(percent) / 100),
            (&Effect::Inflict(status, turns), _) => {
                let turns = turns.roll(&mut self.state.random);
                self.inflict(cause, who, status, turns);
            }
            (Effect::Cure(statuses), _) => statuses.iter().for_each(|&status| self.cure(who, status)),
            (&Effect::Teleport(reach), _) => self.teleport(who, reach.into()),
            (&Effect::Push(grids), _) => {
                self.shove(who, grids.into(), |pos| cause.from.dir_to(pos).map(|dir| pos.step(dir)))
            }
            (Effect::Pull, _) => self.pull(cause, who),
            (&Effect::Summon(kin, count), _) => {
                let level = match cause.by {
                    Some(Who::Creature(index)) if self.state.creatures[index].post.is_none() => cause.level,
                    _ => self.danger(),
                };
                self.summon(kin, count, level, self.pos_of(who));
            }
            (&Effect::Alarm(reach), _) => self.raise_alarm(self.pos_of(who), reach.into()),
            (Effect::Sleep, Who::Creature(index)) => self.lull(cause, index),
            (_, Who::Hero) => self.befall(cause, effect),
            (_, Who::Creature(_)) => {}
        }
        if who == Who::Hero {
            self.reckon();
        }
    }

    pub(super) fn roll(&mut self, cause: &Cause, dice: Dice) -> i32 {
        ((dice.roll(&mut self.state.random) * cause.strength + 50) / 100).max(1)
    }

    /// Nobody resists what they do to themselves.
    pub(in crate::adventure) fn saves(&mut self, cause: &Cause, who: Who) -> bool {
        let (even, a_level) = self.data.rules.combat.saving;
        let bonus = match who {
            Who::Hero => self.sheet.saving as f32,
            Who::Creature(index) if self.data.species[&self.state.creatures[index].species].unique => {
                CREATURES_SAVE.1
            }
            Who::Creature(_) => CREATURES_SAVE.0,
        };
        let chance = even + bonus + a_level * (f32::from(self.level_of(who)) - f32::from(cause.level));
        cause.by != Some(who) && self.state.random.percent(chance.clamp(5.0, 85.0))
    }

    fn statuses_of(&mut self, who: Who) -> &mut Statuses {
        match who {
            Who::Hero => &mut self.state.hero.statuses,
            Who::Creature(index) => &mut self.state.creatures[index].statuses,
        }
    }

    fn is_immune(&self, who: Who, status: Status) -> bool {
        let Who::Creature(index) = who else {
            let traits = &self.sheet.traits;
            return traits.has(Perk::Immune(status))
                || (status == Status::Poisoned && traits.has(Perk::Resist(Element::Poison)));
        };
        let species = &self.data.species[&self.state.creatures[index].species];
        species.immune.contains(&status)
            || (matches!(status, Status::Poisoned | Status::Cut) && !species.is_living())
    }

    pub(in crate::adventure) fn inflict(&mut self, cause: &Cause, who: Who, status: Status, turns: i32) {
        let data = self.data.clone();
        let rules = data.status(status);
        let resisted = self.is_immune(who, status) || (rules.harmful && self.saves(cause, who));
        // The turn in which it starts is not one of those that it lasts.
        let is_new = !resisted && self.statuses_of(who).add(status, turns + 1);
        match who {
            Who::Hero if is_new => self.say(
                if rules.harmful { Tone::Danger } else { Tone::Good },
                format!("You are {}.", rules.word),
            ),
            Who::Hero => {}
            Who::Creature(index) => {
                if is_new {
                    self.report(index, Tone::Plain, &format!("is {}", rules.word));
                } else if resisted && rules.wastes == 0.0 {
                    self.report(index, Tone::Plain, &format!("will not be {}", rules.word));
                }
                if is_new && matches!(status, Status::Stunned | Status::Confused) {
                    self.state.creatures[index].readied = None;
                }
                if cause.by == Some(Who::Hero) && self.state.creatures[index].mood != Mood::Asleep {
                    self.provoke(index);
                }
            }
        }
        if who == Who::Hero && is_new {
            self.reckon();
        }
    }

    pub(in crate::adventure) fn cure(&mut self, who: Who, status: Status) {
        if self.statuses_of(who).end(status) && who == Who::Hero {
            self.announce_end(status);
        }
    }

    fn leech(&mut self, cause: &Cause, who: Who, dice: Dice) {
        let amount = self.roll(cause, dice);
        let taken = match who {
            Who::Hero => amount.min(self.state.hero.health),
            Who::Creature(index) if self.data.species[&self.state.creatures[index].species].is_living() => {
                amount.min(self.state.creatures[index].health)
            }
            Who::Creature(index) => return self.report(index, Tone::Plain, "has no life to take"),
        };
        match who {
            Who::Hero => self.wound_hero(amount, &cause.name),
            Who::Creature(index) => self.wound_creature(index, amount),
        }
        cause.by.into_iter().filter(|&user| user != who).for_each(|user| self.heal(user, taken));
    }

    fn lull(&mut self, cause: &Cause, index: usize) {
        let species = &self.data.species[&self.state.creatures[index].species];
        if species.has(crate::data::Habit::Sleepless) || self.saves(cause, Who::Creature(index)) {
            return self.report(index, Tone::Plain, "will not sleep");
        }
        let creature = &mut self.state.creatures[index];
        (creature.mood, creature.readied) = (Mood::Asleep, None);
        // It cannot wake at once.
        creature.acts_at += 3 * crate::adventure::clock::MOVE;
        self.report(index, Tone::Good, "falls asleep");
    }

    pub(in crate::adventure) fn raise_alarm(&mut self, from: GridPos, reach: i32) {
        for index in 0..self.state.creatures.len() {
            if self.state.creatures[index].pos.steps_to(from) <= reach {
                self.rouse(index);
            }
        }
    }

    fn put(&mut self, who: Who, pos: GridPos) {
        match who {
            Who::Hero => self.stand_at(pos),
            Who::Creature(index) => {
                (self.state.creatures[index].pos, self.state.creatures[index].readied) = (pos, None)
            }
        }
    }

    pub(in crate::adventure) fn teleport(&mut self, who: Who, reach: i32) {
        let from = self.pos_of(who);
        let mut spots = self.within_walk(from, reach);
        if let Who::Creature(index) = who {
            spots.retain(|&pos| self.can_bear(index, pos));
        }
        let Some(&to) = self.state.random.pick(&spots[spots.len() / 2..]) else { return };
        self.events.extend(
            [from, to]
                .into_iter()
                .filter(|&pos| who == Who::Hero || self.stage.sighting(pos).visible)
                .map(Event::Sparkle),
        );
        self.events.extend((who == Who::Hero && from.steps_to(to) > 12).then_some(Event::Carried));
        self.statuses_of(who).end(Status::Held);
        self.put(who, to);
    }

    fn pull(&mut self, cause: &Cause, who: Who) {
        let toward = |pos: GridPos| pos.dir_to(cause.from).map(|dir| pos.step(dir));
        self.shove(who, self.pos_of(who).steps_to(cause.from) - 1, toward);
    }

    fn shove(&mut self, who: Who, grids: i32, next: impl Fn(GridPos) -> Option<GridPos>) {
        let from = self.pos_of(who);
        let gives_way = |&pos: &GridPos| {
            let footing = match who {
                Who::Hero => self.stage.kind(pos).can_be_stood_on() && self.bounds().contains(pos),
                Who::Creature(index) => {
                    self.can_bear(index, pos)
                        && !self.data.species[&self.state.creatures[index].species]
                            .has(crate::data::Habit::Rooted)
                }
            };
            footing && self.is_vacant(pos) && !self.stage.is_shut_gate(pos)
        };
        let way = std::iter::successors(next(from), |&pos| next(pos))
            .take(grids.max(0) as usize)
            .take_while(gives_way);
        if let Some(to) = way.last() {
            let actor = if let Who::Creature(index) = who {
                Actor::Creature(self.state.creatures[index].id)
            } else {
                Actor::Hero
            };
            self.events.push(Event::Moved { actor, from, to });
            self.put(who, to);
        }
    }
}

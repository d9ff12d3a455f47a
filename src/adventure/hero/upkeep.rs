//! What each turn does to the hero. Eating and filling the lamp need no command.

use crate::adventure::magic::{Cause, Who};
use crate::adventure::{Game, Passage, Tone};
use crate::data::{Effect, Perk, Status, TileKind};

/// With this many turns of food left, the hero eats.
const HUNGRY: f32 = 500.0;

impl Game {
    pub(in crate::adventure) fn keep_up(&mut self) {
        self.feed();
        self.tend_lamp();
        self.recover();
        self.suffer_fits();
        self.search();
        let ended = self.state.hero.statuses.tick();
        for &status in &ended {
            self.announce_end(status);
        }
        if let Some((turns, mouth)) = self.state.hero.recall.take() {
            if turns > 1 {
                self.state.hero.recall = Some((turns - 1, mouth));
            } else {
                self.passage = Some(Passage::Recall(mouth));
            }
        }
        if !ended.is_empty() {
            self.reckon();
        }
    }

    pub(in crate::adventure) fn announce_end(&mut self, status: Status) {
        self.say(Tone::Plain, format!("You are no longer {}.", self.data.status(status).word));
    }

    /// Uses up the cheapest thing in the pack for what it gives, and returns how much that is.
    fn consume(&mut self, verb: &str, gives: impl Fn(&Effect) -> Option<u16>) -> Option<u16> {
        let data = self.data.clone();
        let offers = self.state.hero.pack.iter().filter_map(|(slot, item)| {
            let kind = &data.items[&item.kind];
            let amount = kind.power.as_ref()?.1.iter().find_map(&gives)?;
            (kind.category == crate::data::Category::Food).then_some((
                kind.price * 1000 / u32::from(amount.max(1)),
                slot,
                amount,
            ))
        });
        let (_, slot, amount) = offers.min()?;
        let item = self.state.hero.pack.take(slot, 1);
        self.say(Tone::Plain, format!("You {verb} {}.", self.names().of(&item)));
        Some(amount)
    }

    fn feed(&mut self) {
        let before = self.state.hero.food;
        let left = (before - (100 + self.sheet.traits.appetite).max(10) as f32 / 100.0).max(0.0);
        self.state.hero.food = left;
        if left > HUNGRY {
        } else if let Some(turns) =
            self.consume("eat", |it| if let Effect::Nourish(turns) = it { Some(*turns) } else { None })
        {
            self.state.hero.food += f32::from(turns);
        } else if before > HUNGRY {
            self.say(Tone::Notable, "You are hungry, and have no food. A general store sells it.");
        } else if before > 0.0 && left == 0.0 {
            self.say(Tone::Danger, "You are starving!");
        }
    }

    fn tend_lamp(&mut self) {
        let burns =
            self.state.hero.pack.iter().any(|(_, item)| item.worn && self.data.items[&item.kind].burns);
        if !burns || self.view().daylight() == 1.0 {
            return;
        }
        let before = self.state.hero.fuel;
        self.state.hero.fuel = (before - 1).max(0);
        if self.state.hero.fuel == 0 {
            match self.consume("fill your light with", |it| {
                if let Effect::Refuel(turns) = it { Some(*turns) } else { None }
            }) {
                Some(turns) => self.state.hero.fuel = turns.into(),
                None if before > 0 => self.say(Tone::Danger, "Your light gutters out, and you have no oil."),
                None => {}
            }
            self.reckon();
        }
    }

    fn recover(&mut self) {
        let (rules, sheet, hero) = (&self.data.rules.hero, &self.sheet, &mut self.state.hero);
        let pace = (100 + sheet.traits.regeneration).max(10) as f32 / 100.0;
        let rate = |(points, percent): (f32, f32), full: i32| (points + percent * full as f32 / 100.0) * pace;
        let drowning = self.stage.kind(hero.pos) == TileKind::Deep && !sheet.can_swim();
        let (wasting, cause) = match hero.statuses.wasting(&self.data) {
            wasting if drowning => (wasting + rules.drowning, "drowning"),
            0.0 if hero.food == 0.0 => (rules.starving, "hunger"),
            wasting if hero.statuses.has(Status::Poisoned) => (wasting, "poison"),
            wasting => (wasting, "loss of blood"),
        };
        let lost = (wasting * sheet.max_health as f32 / 100.0).max(f32::from(drowning));
        hero.recovering.0 += if lost > 0.0 { -lost } else { rate(rules.healing, sheet.max_health) };
        hero.recovering.1 += rate(rules.mana_return, sheet.max_mana);
        let (health, mana) = (hero.recovering.0 as i32, hero.recovering.1 as i32);
        hero.recovering = (hero.recovering.0.fract(), hero.recovering.1.fract());
        hero.mana = (hero.mana + mana).min(sheet.max_mana);
        hero.health = (hero.health + health.max(0)).min(sheet.max_health);
        if drowning {
            self.say(Tone::Danger, "You are drowning!");
        }
        if health < 0 {
            self.wound_hero(-health, cause);
        }
    }

    fn suffer_fits(&mut self) {
        let fits: Vec<Perk> =
            self.sheet.traits.gifts.iter().filter(|it| matches!(it, Perk::Fits(..))).cloned().collect();
        for fit in fits {
            if let Perk::Fits(every, effect, text) = fit
                && self.state.random.below(every.into()) == 0
            {
                self.say(Tone::Notable, text);
                self.affect(&Cause::hero(self, "a fit", 100), Who::Hero, &effect);
            }
        }
    }
}

//! Wearing things, and using them.

use super::{Item, Slot};
use crate::adventure::magic::Cause;
use crate::adventure::{Game, Refusal, Target, Tone, capitalised, clock};
use crate::data::{Category, Status};

impl Game {
    pub(in crate::adventure) fn item(&self, slot: Slot) -> Result<&Item, Refusal> {
        self.state.hero.pack.get(slot).ok_or(Refusal::NoSuchItem)
    }

    pub(in crate::adventure) fn wear(&mut self, slot: Slot) -> Result<u64, Refusal> {
        let (item, pack) = (self.item(slot)?, &self.state.hero.pack);
        if !item.category(&self.data).is_worn() {
            return Err(Refusal::Unsuited("wear"));
        } else if item.worn {
            return Err(Refusal::AlreadyWorn);
        } else if pack.lines() - 1 + pack.displaced_by(&self.data, item).len()
            > self.data.rules.hero.pack_lines
        {
            return Err(Refusal::PackFull);
        }
        let verb = if item.category(&self.data).is_weapon() { "wield" } else { "put on" };
        self.say(Tone::Plain, format!("You {verb} {}.", self.names().of(item)));
        self.state.hero.pack.wear(&self.data, slot);
        Ok(clock::MOVE)
    }

    pub(in crate::adventure) fn remove(&mut self, slot: Slot) -> Result<u64, Refusal> {
        let item = self.item(slot)?;
        if !item.worn {
            return Err(Refusal::NotWorn);
        } else if !self.state.hero.pack.has_room(&self.data, item) {
            return Err(Refusal::PackFull);
        }
        self.say(Tone::Plain, format!("You put away {}.", self.names().of(item)));
        self.state.hero.pack[slot].worn = false;
        Ok(clock::MOVE)
    }

    /// Why it cannot be used now, whatever it is aimed at.
    pub(in crate::adventure) fn check_use(&self, slot: Slot) -> Result<(), Refusal> {
        let item = self.item(slot)?;
        let (category, turn) = (item.category(&self.data), self.state.clock.turn());
        match category {
            _ if item.power(&self.data).is_none() || category == Category::Missile => {
                Err(Refusal::Unsuited("use"))
            }
            Category::Scroll => self.unless_hindered(&[Status::Blind, Status::Confused]),
            _ if category.is_charged() && item.charges == 0 => Err(Refusal::Spent),
            _ if category.is_worn() && !item.worn => Err(Refusal::NotWorn),
            _ if item.ready_at > turn => Err(Refusal::NotReady(item.ready_at - turn)),
            _ => Ok(()),
        }
    }

    pub(in crate::adventure) fn use_item(&mut self, slot: Slot, target: Target) -> Result<u64, Refusal> {
        self.check_use(slot)?;
        let (data, item) = (self.data.clone(), self.item(slot)?.times(1));
        let (power, rest) = item.power(&data).ok_or(Refusal::Unsuited("use"))?;
        match self.check_target(power, target) {
            Ok(()) => {}
            Err(refusal) if self.names().is_known(&item) => return Err(refusal),
            // Enough of it is read to know it, and it is kept for when it can do some good.
            Err(_) => {
                self.learn(&item);
                return Ok(0);
            }
        }
        let category = item.category(&data);
        let verb = match category {
            Category::Potion => "drink",
            Category::Scroll => "read",
            Category::Wand => "aim",
            Category::Staff => "raise",
            _ => "use",
        };
        let held = &mut self.state.hero.pack[slot];
        held.count -= u32::from(category.stacks());
        held.charges -= u8::from(category.is_charged());
        held.ready_at =
            if rest > 0 && !category.stacks() { self.state.clock.turn() + u64::from(rest) } else { 0 };
        let used = held.times(1);
        self.say(Tone::Plain, format!("You {verb} {}.", self.names().of(&used)));
        self.learn(&item);
        let cause = Cause { target, ..Cause::hero(self, &self.names().of(&item), 100) };
        self.unleash(&cause, power);
        Ok(clock::MOVE)
    }

    pub(in crate::adventure) fn learn(&mut self, item: &Item) {
        if !self.names().is_known(item) {
            let was = self.names().bare(item);
            self.state.knowledge.learned.insert(item.kind.name().into());
            self.say(
                Tone::Notable,
                capitalised(&format!("the {was} is {}.", self.names().of(&item.times(1)))),
            );
        }
    }

    /// A scroll and the recharger both do this.
    pub(in crate::adventure) fn recharge(&mut self, slot: Slot) {
        let (data, item) = (&self.data, &mut self.state.hero.pack[slot]);
        let kind = &data.items[&item.kind];
        let (tone, text) = if self.state.random.percent(item.recharge_risk(data)) {
            item.count = 0;
            (Tone::Danger, format!("The {} bursts into splinters!", kind.name))
        } else {
            let added = kind.charges.map_or(0, |span| self.state.random.within(span.ends()) * 2 / 3 + 1);
            item.charges = item.charges.saturating_add(added as u8);
            (Tone::Good, format!("The {} hums. It now has {} charges.", kind.name, item.charges))
        };
        self.say(tone, text);
    }
}

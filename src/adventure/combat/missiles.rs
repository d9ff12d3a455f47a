//! Shooting and throwing.

use crate::adventure::magic::{Cause, Who};
use crate::adventure::{Attack, Event, Flying, Game, Item, Refusal, Slot, Target, Tone, clock};
use crate::base::GridPos;
use crate::data::{Aim, Category, Power};

impl Game {
    pub(in crate::adventure) fn fire(&mut self, at: GridPos) -> Result<u64, Refusal> {
        let hero = &self.state.hero;
        let (launcher, slot) = hero.pack.loaded(&self.data).ok_or(Refusal::NoLauncher)?;
        let slot = slot.ok_or(Refusal::NoAmmunition)?;
        self.check_shot(Aim::Bolt, at)?;
        let attack = self.sheet.shot(&self.data, hero, [launcher, &hero.pack[slot]]);
        self.let_fly(slot, at, &attack);
        Ok(clock::MOVE)
    }

    pub(in crate::adventure) fn throw(&mut self, slot: Slot, at: GridPos) -> Result<u64, Refusal> {
        let item = self.item(slot)?;
        if !matches!(item.category(&self.data), Category::Missile | Category::Potion) {
            return Err(Refusal::Unsuited("throw"));
        }
        self.check_shot(
            item.power(&self.data)
                .map(|(power, _)| power.0)
                .filter(|aim| aim.needs_target())
                .unwrap_or(Aim::Bolt),
            at,
        )?;
        self.let_fly(slot, at, &self.sheet.shot(&self.data, &self.state.hero, [item]));
        Ok(clock::MOVE)
    }

    fn check_shot(&self, aim: Aim, at: GridPos) -> Result<(), Refusal> {
        self.check_aim(Aim::Bolt, Target::Grid(at))?;
        self.mind_the_wary(
            &self.reach(&Cause { target: Target::Grid(at), ..Cause::hero(self, "", 100) }, aim),
        )
    }

    fn let_fly(&mut self, slot: Slot, at: GridPos, attack: &Attack) {
        let (data, item) = (self.data.clone(), self.state.hero.pack.take(slot, 1));
        let cause = Cause { target: Target::Grid(at), ..Cause::hero(self, &self.names().of(&item), 100) };
        let end = self.landing(&cause);
        self.events.push(Event::Flew {
            what: Flying::Thing(self.names().sprite(&item)),
            from: cause.from,
            to: end,
        });
        let victim = self.creature_at(end).filter(|&index| !self.state.creatures[index].makes_way(&data));
        if let Some((power, _)) = item.power(&data) {
            return self.shatter(&Cause { target: Target::Grid(end), ..cause }, &item, power, victim);
        }
        if let Some(index) = victim {
            let (missile, name) = (&data.items[&item.kind].name, self.the(index));
            let ambush =
                if self.state.creatures[index].is_unwary() { attack.traits.ambush.max(0) / 2 } else { 0 };
            match self.roll_attack(attack, index, ambush) {
                None => self.miss(index, format!("The {missile} misses {name}.")),
                Some(damage) => {
                    self.say(Tone::Plain, format!("The {missile} hits {name} for {damage}."));
                    self.wound_creature(index, damage);
                    if self.state.random.percent(data.rules.combat.breakage)
                        && item.category(&data) == Category::Ammunition
                    {
                        return;
                    }
                }
            }
        }
        self.lay(item, end, false);
    }

    /// A thrown thing with a power has it where it lands, and is used up.
    fn shatter(&mut self, cause: &Cause, item: &Item, power: &Power, victim: Option<usize>) {
        self.say(Tone::Plain, format!("You throw {}.", self.names().of(item)));
        match (power.0, victim, cause.target) {
            (Aim::Ball(radius), _, Target::Grid(end)) => {
                let grids = self.burst(end, radius.into());
                self.strike_grids(cause, power, end, grids);
            }
            (_, Some(index), _) => {
                self.learn(item);
                self.events.push(Event::Sparkle(self.state.creatures[index].pos));
                power.1.iter().for_each(|effect| self.affect(cause, Who::Creature(index), effect));
            }
            _ => self.say(Tone::Plain, "It is wasted on the ground."),
        }
    }
}

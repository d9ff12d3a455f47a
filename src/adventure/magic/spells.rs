//! The hero's casting, and what any power must be given to work on.

use super::Cause;
use crate::adventure::{Game, Refusal, Slot, Target, Tone, clock};
use crate::data::{Aim, Effect, Id, Perk, Power, Spell, Status};
use crate::world::FloorId;

/// What must be chosen before a power is used.
pub enum Wanted {
    Nothing,
    Grid(Aim),
    /// In words, and the things carried that would do.
    Item(&'static str, Vec<Slot>),
    /// The deepest floor reached in each.
    Dungeon(Vec<FloorId>),
}

impl Game {
    pub(in crate::adventure) fn wanted_by(&self, Power(aim, effects): &Power) -> Wanted {
        let items = |words, suits: &dyn Fn(&crate::adventure::Item) -> bool| {
            Wanted::Item(
                words,
                self.state.hero.pack.iter().filter(|(_, item)| suits(item)).map(|(slot, _)| slot).collect(),
            )
        };
        let wanted = effects.iter().find_map(|effect| match *effect {
            Effect::Enchant(what) => {
                let words =
                    if what == crate::data::Enchantment::Armour { "a piece of armour" } else { "a weapon" };
                Some(items(words, &|item| item.can_take(&self.data, what)))
            }
            Effect::Recharge => {
                Some(items("a wand or a staff", &|item| item.category(&self.data).is_charged()))
            }
            Effect::Recall if self.state.delve.is_none() && self.state.hero.recall.is_none() => {
                Some(Wanted::Dungeon(self.state.deepest_floors()))
            }
            _ => None,
        });
        if aim.needs_target() { Wanted::Grid(*aim) } else { wanted.unwrap_or(Wanted::Nothing) }
    }

    pub(in crate::adventure) fn check_target(&self, power: &Power, target: Target) -> Result<(), Refusal> {
        let is_for_dungeons = |effect: &Effect| {
            matches!(effect, Effect::Ascend | Effect::Descend | Effect::Dig | Effect::Illuminate(_))
        };
        let digs_in = power.1.contains(&Effect::Dig)
            && matches!(target, Target::Grid(pos) if self.settlement_at(pos).is_some());
        if self.state.delve.is_none() && power.1.iter().all(is_for_dungeons) && !digs_in {
            return Err(Refusal::NotUnderground);
        }
        self.check_aim(power.0, target)?;
        self.mind_the_wary(&self.reach(&Cause { target, ..Cause::hero(self, "", 100) }, power.0))?;
        match (self.wanted_by(power), target) {
            (Wanted::Nothing, Target::Nothing | Target::Grid(_)) => Ok(()),
            (Wanted::Nothing, _) => Err(Refusal::Unsuited("use on that")),
            (Wanted::Grid(_), _) => Ok(()),
            (Wanted::Item(_, slots), Target::Item(slot)) if slots.contains(&slot) => Ok(()),
            (Wanted::Item(words, _), _) => Err(Refusal::NeedsItem(words)),
            (Wanted::Dungeon(floors), Target::Dungeon(mouth))
                if floors.iter().any(|floor| floor.mouth == mouth) =>
            {
                Ok(())
            }
            (Wanted::Dungeon(floors), Target::Nothing) if !floors.is_empty() => Ok(()),
            (Wanted::Dungeon(_), _) => Err(Refusal::NoRecall),
        }
    }

    /// Why it cannot be cast now, whatever it is aimed at; or else the health that it will take.
    pub(in crate::adventure) fn check_cast(&self, id: Id<Spell>) -> Result<i32, Refusal> {
        let (hero, spell) = (&self.state.hero, &self.data.spells[id]);
        if !hero.spells(&self.data).contains(&id) {
            return Err(Refusal::UnknownSpell);
        } else if spell.level > self.sheet.level {
            return Err(Refusal::SpellTooHard(spell.level));
        }
        self.unless_hindered(&[Status::Blind, Status::Confused])?;
        let (cost, mana) = (i32::from(spell.mana), hero.mana);
        let blood = (cost - mana).max(0) * self.data.rules.hero.blood_price;
        let can_pay = cost <= mana || (self.sheet.traits.has(Perk::BloodMagic) && blood < hero.health);
        if can_pay { Ok(blood) } else { Err(Refusal::NoMana { cost, mana }) }
    }

    pub(in crate::adventure) fn cast(&mut self, id: &str, target: Target) -> Result<u64, Refusal> {
        let data = self.data.clone();
        let id = data.spells.find(id).ok_or(Refusal::UnknownSpell)?;
        let (spell, blood) = (&data.spells[id], self.check_cast(id)?);
        self.check_target(&spell.power, target)?;
        self.state.hero.mana = (self.state.hero.mana - i32::from(spell.mana)).max(0);
        if blood > 0 {
            self.say(Tone::Notable, "You pay in blood.");
            self.wound_hero(blood, "a bad bargain");
        }
        if self.state.hero.statuses.has(Status::Stunned)
            && self.state.random.percent(data.rules.combat.fumbling)
        {
            self.say(Tone::Danger, format!("Your head rings, and {} comes out wrong.", spell.name));
        } else {
            self.say(Tone::Plain, format!("You cast {}.", spell.name));
            self.unleash(
                &Cause { target, ..Cause::hero(self, &spell.name, self.sheet.strength_of(spell)) },
                &spell.power,
            );
        }
        Ok(clock::MOVE)
    }
}

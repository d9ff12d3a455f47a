//! Perks, summed.

use crate::data::{Aim, Effect, Perk, Power, Requirement, Trigger, When};

#[derive(Clone, Default)]
pub struct Traits {
    pub(super) stats: [i32; 5],
    pub accuracy: i32,
    pub damage: i32,
    pub armour: i32,
    pub stealth: i32,
    pub(super) light: i32,
    pub(super) carrying: i32,
    pub speed: i32,
    pub(super) blows: i32,
    pub(super) archery: i32,
    pub(super) health: i32,
    pub(super) mana: i32,
    pub(super) spell_power: i32,
    pub(super) saving: i32,
    pub regeneration: i32,
    pub appetite: i32,
    pub ambush: i32,
    pub vampiric: i32,
    pub thorns: i32,
    pub soul_feast: i32,
    pub(super) cooldowns: i32,
    pub(super) spell_cost: i32,
    pub leadership: i32,
    /// The perks that are not numbers, each once.
    pub flags: Vec<Perk>,
}

impl Traits {
    pub fn with<'a>(mut self, perks: impl IntoIterator<Item = &'a Perk>) -> Traits {
        for perk in perks {
            let (total, by) = match *perk {
                Perk::Stat(stat, by) => (&mut self.stats[stat as usize], by),
                Perk::Accuracy(by) => (&mut self.accuracy, by),
                Perk::Damage(by) => (&mut self.damage, by),
                Perk::Armour(by) => (&mut self.armour, by),
                Perk::Stealth(by) => (&mut self.stealth, by),
                Perk::Light(by) => (&mut self.light, by),
                Perk::Carrying(by) => (&mut self.carrying, by),
                Perk::Speed(by) => (&mut self.speed, by),
                Perk::Blows(by) => (&mut self.blows, by),
                Perk::Archery(by) => (&mut self.archery, by),
                Perk::Health(by) => (&mut self.health, by),
                Perk::Mana(by) => (&mut self.mana, by),
                Perk::SpellPower(by) => (&mut self.spell_power, by),
                Perk::Saving(by) => (&mut self.saving, by),
                Perk::Regeneration(by) => (&mut self.regeneration, by),
                Perk::Appetite(by) => (&mut self.appetite, by),
                Perk::Ambush(by) => (&mut self.ambush, by),
                Perk::Vampiric(by) => (&mut self.vampiric, by),
                Perk::Thorns(by) => (&mut self.thorns, by),
                Perk::SoulFeast(by) => (&mut self.soul_feast, by),
                Perk::Cooldowns(by) => (&mut self.cooldowns, by),
                Perk::SpellCost(by) => (&mut self.spell_cost, by),
                Perk::Leadership(by) => (&mut self.leadership, by),
                _ if self.flags.contains(perk) => continue,
                _ => {
                    self.flags.push(perk.clone());
                    continue;
                }
            };
            *total += i32::from(by);
        }
        self
    }

    pub fn has(&self, perk: Perk) -> bool {
        self.flags.contains(&perk)
    }

    /// Its triggers for an occasion. Thorns and soul feast are summed first, so each is one trigger.
    pub fn triggers_on(&self, when: When) -> Vec<Trigger> {
        let percent = |total: i32| u16::try_from(total.max(0)).unwrap_or(u16::MAX);
        let summed = match when {
            When::Struck if self.thorns > 0 => Some(Trigger::new(
                when,
                Power { aim: Aim::Smite, effects: vec![Effect::Retaliate(percent(self.thorns))] },
            )),
            When::Kills if self.soul_feast > 0 => {
                let then =
                    Power { aim: Aim::Oneself, effects: vec![Effect::RegainMana(percent(self.soul_feast))] };
                Some(Trigger { requires: vec![Requirement::OtherNotSummoned], ..Trigger::new(when, then) })
            }
            _ => None,
        };
        self.flags.iter().filter_map(|perk| perk.trigger_on(when)).chain(summed).collect()
    }
}

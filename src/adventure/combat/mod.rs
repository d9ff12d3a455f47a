//! Blows and shots, wounds and deaths.

mod melee;
mod missiles;
mod wounds;

use super::{Attack, Creature, Game};
use crate::data::{GameData, Perk};

impl Attack {
    /// The percentage of its damage that it does to a creature.
    pub fn keenness(&self, data: &GameData, creature: &Creature) -> i32 {
        let kin = data.species[&creature.species].kin;
        let bonuses = self.traits.gifts.iter().map(|perk| match *perk {
            Perk::Slay(slain) if slain == kin => 100,
            Perk::Brand(element) if creature.exposure(data, element) >= 100 => {
                creature.exposure(data, element) / 2
            }
            _ => 0,
        });
        self.force * (100 + bonuses.max().unwrap_or(0)) / 100
    }

    /// In percent. Nothing that is asleep is missed.
    pub fn odds(&self, data: &GameData, creature: &Creature) -> f32 {
        if creature.mood == super::Mood::Asleep {
            100.0
        } else {
            data.rules.odds(self.skill, creature.armour(data))
        }
    }
}

impl Game {
    /// None is a miss.
    fn roll_attack(&mut self, attack: &Attack, index: usize, ambush: i32) -> Option<i32> {
        let (creature, random) = (&self.state.creatures[index], &mut self.state.random);
        random.percent(attack.odds(&self.data, creature)).then(|| {
            let rolled = attack.dice.iter().map(|dice| dice.roll(random)).sum::<i32>() + attack.plus;
            let exposure = creature.exposure(&self.data, crate::data::Element::Force).max(50);
            (rolled * attack.keenness(&self.data, creature) / 100 * (100 + ambush) / 100 * exposure / 100)
                .max(1)
        })
    }
}

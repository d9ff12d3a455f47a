//! The figures that buildings, belongings, skills and events change.

use crate::data::positional::positional;
use serde::{Deserialize, Serialize};
use std::ops::Index;

/// One figure of a town or a citizen. A town's counts for each of its citizens.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Factor {
    // Only a town has these.
    /// Added to its defence.
    Defence,
    /// The percentage added to its buildings' defence.
    Walls,
    /// The rations that each night adds to the well.
    Water,
    /// The meals that each night adds to the bank.
    Food,
    /// The building materials that each night adds to the bank.
    Salvage,
    /// What each night adds to morale.
    Morale,
    /// Added to the percent chance of rain.
    Rain,
    /// Added to the percent chance that a wave comes from where the tower said.
    Foresight,
    /// The percentage added to those who climb an unwatched wall.
    Climbers,
    /// Added to the percent chance that a zone's zombies multiply.
    Breeding,
    /// Added to the action points that converting scrap takes.
    Converting,

    // A citizen can have these too.
    /// Added to the morning's action points, and to a refill.
    Points,
    /// The percentage added to work on a site.
    Labour,
    /// Added to the percent chance that a search finds something.
    Search,
    /// Added to what a citizen counts for in a zone.
    Control,
    /// Added to the things that a bag holds.
    Bag,
    /// Above 0, one citizen can move a load for two.
    Haul,
    /// Added to the percent chance of living through a night outside.
    Camping,
    /// Added to the percent chance that an infection kills.
    Infection,
    /// Added to the percent chance of a wound in fleeing.
    Fleeing,
    /// Added to the percent chance of killing with no weapon.
    Unarmed,
    /// Added to the percent chance that a weapon breaks.
    Wear,
    /// Added to the zombies that a house keeps out.
    Door,
    /// Added to the zombies that a watcher kills in a wave.
    Watch,
    /// The percentage added to a watcher's risk.
    Danger,
    /// Added to what a watcher mends.
    Mending,
    /// The percentage added to what a thrown thing kills.
    Throwing,
    /// Added to the grids seen in a great ruin.
    Sight,
    /// Added to the steps that can be taken in one.
    Air,
    /// Added to standing, when others decide whether to trust.
    Sway,
    /// Added to the percent chance that a crime is seen.
    Witnesses,
}

impl Factor {
    /// Whether a town would be glad of such a change.
    pub fn is_welcome(self, amount: i16) -> bool {
        use Factor::*;
        (amount < 0)
            == matches!(
                self,
                Climbers | Breeding | Converting | Infection | Fleeing | Wear | Danger | Witnesses
            )
    }
}

const FACTORS: usize = Factor::Witnesses as usize + 1;
/// No sum goes further from 0, so that none can overflow what it is added to.
const LARGEST_SUM: i16 = 5000;

positional! {
    /// A change to one factor.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Modifier {
        pub factor: Factor,
        pub amount: i16,
    }
}

/// The sum of some modifiers, for each factor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Factors([i16; FACTORS]);

impl Factors {
    pub fn add(&mut self, factor: Factor, amount: i16) {
        let sum = &mut self.0[factor as usize];
        *sum = sum.saturating_add(amount).clamp(-LARGEST_SUM, LARGEST_SUM);
    }

    pub fn add_all(&mut self, modifiers: &[Modifier]) {
        for modifier in modifiers {
            self.add(modifier.factor, modifier.amount);
        }
    }

    /// `base` plus the factor, and never below 0.
    pub fn added_to(&self, factor: Factor, base: u32) -> u32 {
        base.saturating_add_signed(self[factor].into())
    }

    /// `base` changed by the factor as a percentage.
    pub fn scaled(&self, factor: Factor, base: u32) -> u32 {
        (u64::from(base) * u64::from(self.added_to(factor, 100)) / 100) as u32
    }

    /// A percent chance plus the factor.
    pub fn chance(&self, factor: Factor, base: f32) -> f32 {
        (base + f32::from(self[factor])).clamp(0.0, 100.0)
    }
}

/// A number for each factor. One that is not listed has 0.
#[derive(Deserialize)]
#[serde(from = "Vec<(Factor, f32)>")]
pub struct ByFactor([f32; FACTORS]);

impl From<Vec<(Factor, f32)>> for ByFactor {
    fn from(listed: Vec<(Factor, f32)>) -> Self {
        let mut all = [0.0; FACTORS];
        for (factor, number) in listed {
            all[factor as usize] = number;
        }
        ByFactor(all)
    }
}

impl Index<Factor> for ByFactor {
    type Output = f32;
    fn index(&self, factor: Factor) -> &f32 {
        &self.0[factor as usize]
    }
}

impl Index<Factor> for Factors {
    type Output = i16;
    fn index(&self, factor: Factor) -> &i16 {
        &self.0[factor as usize]
    }
}

//! The sums of the modifiers that a town and a citizen are under.

use super::Query;
use crate::data::{Factor, Factors};
use crate::holdout::{Citizen, Seat};

impl Query<'_> {
    /// From its trait, its buildings, its bank, its events and its morale.
    pub fn town_factors(self) -> Factors {
        let holdout = &self.data.holdout;
        let town = &self.state.town;
        let mut factors = Factors::default();
        factors.add_all(&holdout.life.hardships[self.state.charter.kind as usize]);
        if let Some(town_trait) = town.town_trait(self.data) {
            factors.add_all(&town_trait.modifiers);
        }
        for site in town.sites.iter().filter(|site| site.built) {
            let construction = &holdout.constructions[&site.kind];
            factors.add_all(&construction.modifiers);
            for modifier in construction.upgrade.iter().flat_map(|upgrade| &upgrade.modifiers) {
                factors.add(modifier.factor, modifier.amount.saturating_mul(site.level.into()));
            }
        }
        for supply in town.bank.supplies(self.data) {
            factors.add_all(&supply.banked);
        }
        for lasting in &town.affairs.lasting {
            factors.add(lasting.factor, lasting.amount);
        }
        let (low, high) = holdout.life.morale.thresholds;
        let morale = town.affairs.morale;
        factors.add(Factor::Points, i16::from(morale >= high) - i16::from(morale < low));
        factors
    }

    /// The town's, with those of a citizen's belongings, skills and state.
    pub fn factors_with(self, mut factors: Factors, citizen: &Citizen) -> Factors {
        let holdout = &self.data.holdout;
        for supply in citizen.bag.supplies(self.data) {
            factors.add_all(&supply.carried);
        }
        for supply in citizen.chest.supplies(self.data) {
            factors.add_all(&supply.at_home);
        }
        for skill in citizen.life.skills.iter().filter_map(|id| holdout.skills.get(id)) {
            factors.add_all(&skill.modifiers);
        }
        for &(factor, amount) in &citizen.life.edges {
            factors.add(factor, amount);
        }
        let (vices, rules) = (citizen.vices, &holdout.life.vices);
        for (applies, modifiers) in [
            (vices.is_drunk, &rules.drunk),
            (vices.is_hungover, &rules.hungover),
            (vices.is_in_withdrawal, &rules.withdrawal),
            (citizen.is_ghoul(), &rules.ghoul),
        ] {
            if applies {
                factors.add_all(modifiers);
            }
        }
        factors
    }

    pub fn factors(self, seat: Seat) -> Factors {
        self.factors_with(self.town_factors(), &self.state[seat])
    }
}

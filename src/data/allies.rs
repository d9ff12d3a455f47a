//! What all allies share: how many there can be, how they grow, what they cost and what they are called.

use super::Species;
use crate::base::along_curve;
use serde::Deserialize;

/// `allies.ron`. The curves are by level, on the creatures' scale.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AllyRules {
    /// The most companions at once.
    pub most: u8,
    /// Full health, of which a species has its own percentage.
    pub health: Vec<(f32, f32)>,
    /// A companion's dice grow from its species' level to its own as this does.
    pub damage: Vec<(f32, f32)>,
    /// The percentage of full health that a companion regains in a turn with no enemy about.
    pub healing: f32,
    /// What a hireling asks to set out, of which a species has its own percentage.
    pub fee: Vec<(f32, f32)>,
    /// A day's wage, in percent of the fee.
    pub wage: u8,
    /// How many kinds of hireling an inn has on one day.
    pub at_an_inn: u8,
    /// For a species that has no `names` of its own.
    pub names: Vec<String>,
}

/// No dice are scaled by more than this percentage.
const GREATEST_STRENGTH: f32 = 10_000.0;

impl AllyRules {
    pub fn full_health(&self, species: &Species, level: u8) -> i32 {
        ((along_curve(&self.health, level.into()) * f32::from(species.health) / 100.0) as i32).max(1)
    }

    /// The percentage of its dice that a companion does.
    pub fn strength(&self, species: &Species, level: u8) -> i32 {
        let at = |level: u8| along_curve(&self.damage, level.into()).max(1.0);
        (100.0 * at(level) / at(species.level)).min(GREATEST_STRENGTH) as i32
    }

    pub fn fee(&self, species: &Species, level: u8) -> u32 {
        (along_curve(&self.fee, level.into()) * f32::from(species.fee.unwrap_or(100)) / 100.0) as u32
    }

    pub fn wage(&self, species: &Species, level: u8) -> u32 {
        self.fee(species, level).saturating_mul(self.wage.into()) / 100
    }

    /// The names that one of this species can have.
    pub fn names_for<'a>(&'a self, species: &'a Species) -> &'a [String] {
        if species.unique {
            std::slice::from_ref(&species.name)
        } else if species.names.is_empty() {
            &self.names
        } else {
            &species.names
        }
    }

    /// One of those names. If a mod has taken it away, it is the species' own.
    pub fn name<'a>(&'a self, species: &'a Species, index: u16) -> &'a str {
        self.names_for(species).get(usize::from(index)).unwrap_or(&species.name)
    }
}

//! Any actor's figures, whether they come from the hero's sheet or from a species.

use super::Actor;
use crate::adventure::Sheet;
use crate::adventure::hero::{Traits, exposure};
use crate::data::{Element, GameData, Habit, Kin, Perk, Species, Status};

/// What is added to the saving throw of an ordinary creature.
const CREATURE_SAVING: f32 = -15.0;
const UNIQUE_SAVING: f32 = 20.0;
/// A captain's bonus to accuracy.
const CAPTAIN_ACCURACY: i32 = 5;

#[derive(Clone, Copy)]
pub struct ActorStats<'a> {
    data: &'a GameData,
    actor: &'a Actor,
    origin: Origin<'a>,
}

#[derive(Clone, Copy)]
enum Origin<'a> {
    Sheet(&'a Sheet),
    Species(&'a Species),
}

impl<'a> ActorStats<'a> {
    pub fn of(data: &'a GameData, sheet: &'a Sheet, actor: &'a Actor) -> Self {
        Self { data, actor, origin: actor.species(data).map_or(Origin::Sheet(sheet), Origin::Species) }
    }

    /// What a creature's statuses give it. The hero's are already on the sheet.
    fn status_traits(self) -> Traits {
        Traits::default().with(self.actor.statuses.perks(self.data))
    }

    fn has_status_perk(self, wanted: &Perk) -> bool {
        self.actor.statuses.perks(self.data).any(|perk| perk == wanted)
    }

    /// On the creatures' scale, over whose sixty levels the hero's forty are stretched.
    pub fn level(self) -> u8 {
        match self.origin {
            Origin::Sheet(sheet) => sheet.level.saturating_add(sheet.level / 2),
            Origin::Species(species) => {
                let own = self.actor.membership.map_or(species.level, |membership| membership.level);
                self.actor.companion().map_or(own, |companion| companion.level)
            }
        }
    }

    /// The percentage of their dice that a creature's blows and abilities do.
    pub fn strength(self) -> i32 {
        match (self.origin, self.actor.companion()) {
            (Origin::Species(species), Some(companion)) => {
                self.data.allies.strength(species, companion.level)
            }
            (Origin::Species(species), None) if self.actor.is_leaderless() => {
                self.data.rules.strength_of(species) * i32::from(self.data.winning.leaderless) / 100
            }
            (Origin::Species(species), None) if self.actor.membership.is_some() => {
                self.data.allies.strength(species, self.level()) * self.data.rules.strength_at(self.level())
                    / 100
            }
            (Origin::Species(species), None) => self.data.rules.strength_of(species),
            (Origin::Sheet(_), _) => 100,
        }
    }

    pub fn armour(self) -> i32 {
        match self.origin {
            Origin::Sheet(sheet) => sheet.armour,
            Origin::Species(species) => {
                self.data.rules.vitals_at(species, self.level()).armour + self.status_traits().armour
            }
        }
    }

    /// Its skill at hitting, which is set against armour.
    pub fn skill(self) -> i32 {
        match self.origin {
            Origin::Sheet(sheet) => sheet.melee.skill,
            Origin::Species(species) => {
                let captains_bonus = if self.actor.is_captain { CAPTAIN_ACCURACY } else { 0 };
                let accuracy = self.status_traits().accuracy + captains_bonus;
                self.data.rules.vitals_at(species, self.level()).skill
                    + accuracy * self.data.rules.combat.skill_a_plus
            }
        }
    }

    /// What is added to the dice of each blow.
    pub fn damage_bonus(self) -> i32 {
        match self.origin {
            Origin::Sheet(sheet) => sheet.melee.plus,
            Origin::Species(_) => self.status_traits().damage,
        }
    }

    /// In percent of the ordinary.
    pub fn speed(self) -> i32 {
        match self.origin {
            Origin::Sheet(sheet) => sheet.speed,
            Origin::Species(species) => {
                let haste = if self.actor.statuses.is_empty() { 0 } else { self.status_traits().speed };
                (i32::from(species.speed) * (100 + haste) / 100).clamp(5, 600)
            }
        }
    }

    pub fn stealth(self) -> i32 {
        match self.origin {
            Origin::Sheet(sheet) => sheet.traits.stealth,
            Origin::Species(_) => self.status_traits().stealth,
        }
    }

    /// The percentage that is added to its saving throws.
    pub fn saving(self) -> f32 {
        match self.origin {
            Origin::Sheet(sheet) => sheet.saving as f32,
            Origin::Species(species) if species.unique => UNIQUE_SAVING,
            Origin::Species(_) => CREATURE_SAVING,
        }
    }

    /// The percentage of an element's damage that gets through.
    pub fn exposure(self, element: Element) -> i32 {
        match self.origin {
            Origin::Sheet(sheet) => sheet.exposure(self.data, element),
            Origin::Species(species) => match (element, species.kin) {
                (Element::Nether, Kin::Undead) => 0,
                (Element::Light, Kin::Undead | Kin::Demon) if !species.resists.contains(&element) => 200,
                _ => exposure(
                    species.resists.contains(&element) || self.has_status_perk(&Perk::Resist(element)),
                    species.weak_to.contains(&element),
                ),
            },
        }
    }

    pub fn is_immune(self, status: Status) -> bool {
        match self.origin {
            Origin::Sheet(sheet) => {
                sheet.traits.has(Perk::Immune(status))
                    || (status == Status::Poisoned && sheet.traits.has(Perk::Resist(Element::Poison)))
            }
            Origin::Species(species) => {
                species.immune.contains(&status)
                    || (matches!(status, Status::Poisoned | Status::Cut) && !species.is_living())
            }
        }
    }

    pub fn kin(self) -> Kin {
        match self.origin {
            Origin::Sheet(_) => Kin::Folk,
            Origin::Species(species) => species.kin,
        }
    }

    pub fn is_living(self) -> bool {
        self.kin().is_living()
    }

    pub fn has_habit(self, habit: Habit) -> bool {
        matches!(self.origin, Origin::Species(species) if species.has(habit))
    }

    /// Whether it passes over traps.
    pub fn floats(self) -> bool {
        match self.origin {
            Origin::Sheet(sheet) => sheet.floats(),
            Origin::Species(species) => species.has(Habit::Flies) || self.has_status_perk(&Perk::Levitation),
        }
    }
}

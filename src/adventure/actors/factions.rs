//! Who fights whom. `actors.ron` says which factions are enemies, and a species' temper says whether it fights.

use super::{Actor, Controller};
use crate::data::{Faction, GameData, Kin, Temper};

impl Actor {
    pub fn faction(&self, data: &GameData) -> Faction {
        if self.is_ally() {
            return Faction::Hero;
        }
        self.faction.unwrap_or_else(|| self.species(data).map_or(Faction::Hero, |species| species.faction()))
    }

    /// The hero's is [`Temper::Hostile`], as for anyone who fights.
    pub fn temper(&self, data: &GameData) -> Temper {
        self.species(data).filter(|_| !self.is_ally()).map_or(Temper::Hostile, |species| species.temper)
    }

    /// Whether it attacks its enemies, and they attack it.
    pub fn is_fighter(&self, data: &GameData) -> bool {
        self.is_angered || self.temper(data) == Temper::Hostile
    }

    pub fn is_enemy_of(&self, data: &GameData, faction: Faction) -> bool {
        (self.is_angered && faction == Faction::Hero && !self.is_ally())
            || data.actors.are_enemies(self.faction(data), faction)
    }

    /// Whether it would attack the hero.
    pub fn is_hostile(&self, data: &GameData) -> bool {
        self.is_fighter(data) && self.is_enemy_of(data, Faction::Hero)
    }

    /// Whether it is at peace with the hero, but would turn on them if struck.
    pub fn is_neutral(&self, data: &GameData) -> bool {
        matches!(self.temper(data), Temper::Wary | Temper::Hostile)
            && !self.is_hostile(data)
            && !self.is_friend(data)
            && self.faction(data) != Faction::Hero
    }

    /// Whether it keeps to itself, as the rilmani do until they are angered.
    pub fn is_aloof(&self, data: &GameData) -> bool {
        self.temper(data) == Temper::Wary && !self.is_angered
    }

    /// Whether shots and spells pass it by. A thief is fair game.
    pub fn is_bystander(&self, data: &GameData) -> bool {
        self.temper(data) == Temper::Peaceful && self.stolen.is_empty()
    }

    /// Whether it changes places with the hero, rather than being struck.
    pub fn makes_way(&self, data: &GameData) -> bool {
        self.is_bystander(data) || self.is_friend(data) || self.faction(data) == Faction::Hero
    }

    pub fn can_talk(&self, data: &GameData) -> bool {
        (self.is_bystander(data) || self.is_friend(data))
            && self.species(data).is_some_and(|species| species.kin == Kin::Folk)
    }
}

pub fn are_enemies(data: &GameData, first: &Actor, second: &Actor) -> bool {
    first.id != second.id
        && (first.is_enemy_of(data, second.faction(data)) || second.is_enemy_of(data, first.faction(data)))
}

/// Whether `user`'s shots and harmful powers pass `other` by.
pub fn passes_by(data: &GameData, user: &Actor, other: &Actor) -> bool {
    other.is_bystander(data) || (other.is_friend(data) && !are_enemies(data, user, other))
}

/// Whether one would start a fight with the other.
pub fn would_attack(data: &GameData, attacker: &Actor, defender: &Actor) -> bool {
    attacker.is_fighter(data) && defender.is_fighter(data) && are_enemies(data, attacker, defender)
}

/// Whether `user`'s powers treat `other` as a foe. What the player aims, they mean for anyone not on their side.
pub fn is_foe(data: &GameData, user: &Actor, other: &Actor) -> bool {
    match user.controller {
        Controller::Player => other.faction(data) != user.faction(data),
        Controller::Computer | Controller::Follower => are_enemies(data, user, other),
    }
}

//! What a hero is made of, and can become.

use super::defaults::hundred;
use super::positional::positional;
use super::table::{Ref, entry};
use super::{ItemKind, Perk, Power, Rgb, SpriteSet, Stat, Status};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum School {
    Arcane,
    Holy,
    Pact,
    Wild,
    Shadow,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub id: String,
    pub name: String,
    pub description: String,
    pub sprite: Ref<SpriteSet>,
    /// Might, wits, spirit, grace and vigour. An ordinary person has 10.
    pub stats: [i16; 5],
    /// The next of these rises at every second level.
    pub growth: Vec<Stat>,
    pub health: Progression,
    pub melee_skill: Progression,
    pub missile_skill: Progression,
    /// In percent.
    pub blows: Progression,
    pub magic: Option<Magic>,
    /// Each from a level on.
    pub perks: Vec<(u8, Perk)>,
    pub gold: u32,
    pub kit: Vec<(Ref<ItemKind>, u32)>,
}
entry!(Class, "class");

positional! {
    /// A figure that grows with the hero's level.
    pub struct Progression {
        pub at_first: f32,
        pub per_level: f32,
    }
}

impl Progression {
    pub fn at(&self, level: u8) -> f32 {
        self.at_first + self.per_level * f32::from(level - 1)
    }
}

/// A class's way of casting.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Magic {
    pub school: School,
    /// Raises mana and the power of spells.
    pub stat: Stat,
    pub mana: Progression,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct People {
    pub id: String,
    pub name: String,
    pub description: String,
    /// Of the experience that a level takes, in percent.
    #[serde(default = "hundred")]
    pub learning: u16,
    pub perks: Vec<Perk>,
}
entry!(People, "people");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    pub id: String,
    pub name: String,
    pub description: String,
    pub sprite: Ref<SpriteSet>,
    pub school: School,
    pub level: u8,
    pub mana: u8,
    pub power: Power,
    /// Its damage and healing grow by this percentage for each of the hero's levels above its own.
    #[serde(default)]
    pub growth: u8,
}
entry!(Spell, "spell");

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Worth {
    Good,
    Mixed,
    Bad,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mutation {
    pub id: String,
    pub name: String,
    /// Said when it is gained.
    pub text: String,
    pub worth: Worth,
    /// Only a set piece gives it, and it never comes at random.
    #[serde(default, rename = "bestowed")]
    pub is_bestowed: bool,
    pub perks: Vec<Perk>,
}
entry!(Mutation, "mutation");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatusRules {
    pub status: Status,
    /// As in "You are poisoned."
    pub word: String,
    pub help: String,
    pub colour: Rgb,
    #[serde(default)]
    pub harmful: bool,
    /// The percentage of full health lost each turn.
    #[serde(default)]
    pub wastes: f32,
    /// A creature gains only their speed, accuracy, damage, armour, regeneration, resistances, `Deals` and `Takes`.
    #[serde(default)]
    pub perks: Vec<Perk>,
}

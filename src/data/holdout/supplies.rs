//! What a citizen can carry, and what can be made of it.

use super::{Consequence, Construction, Modifier, Rarity};
use crate::data::SpriteSet;
use crate::data::positional::positional;
use crate::data::table::{Fault, Name, Ref, Table, entry};
use serde::Deserialize;

/// What a weapon does in a fight and on the watch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WeaponStats {
    /// The zombies that one blow kills.
    pub kills: u8,
    /// The percent chance that a blow breaks it.
    pub break_chance: u8,
    /// What it adds to the town's defence while a watcher carries it.
    pub watch_defence: u8,
}

/// What a supply is for.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(from = "WrittenSupplyEffect")]
pub enum SupplyEffect {
    Water,
    FoulWater,
    Food,
    Flesh,
    Tonic {
        action_points: u8,
    },
    Bandage,
    Medicine,
    Calm,
    Material,
    Scrap,
    Defence,
    /// Adds to the percent chance of living through a night outside.
    Cover {
        bonus: u8,
    },
    Weapon(WeaponStats),
    Blueprint(Rarity),
    /// Holds a blueprint.
    Chest(Rarity),
    Soul,
    Key,
    /// It is for a recipe, or for what it gives by being kept.
    Part,
    /// Using it does only what its `then` says.
    Usable,
    /// Can be put in a neighbour's water.
    Poison,
}

impl SupplyEffect {
    pub fn weapon(self) -> Option<WeaponStats> {
        match self {
            Self::Weapon(stats) => Some(stats),
            _ => None,
        }
    }

    pub fn is_weapon(self) -> bool {
        matches!(self, Self::Weapon(_))
    }
}

/// A [`SupplyEffect`] as `supplies.ron` writes it, with its numbers by position.
#[derive(Deserialize)]
#[serde(rename = "SupplyEffect")]
enum WrittenSupplyEffect {
    Water,
    FoulWater,
    Food,
    Flesh,
    Tonic(u8),
    Bandage,
    Medicine,
    Calm,
    Material,
    Scrap,
    Defence,
    Cover(u8),
    Weapon(u8, u8, u8),
    Blueprint(Rarity),
    Chest(Rarity),
    Soul,
    Key,
    Part,
    Usable,
    Poison,
}

impl From<WrittenSupplyEffect> for SupplyEffect {
    fn from(written: WrittenSupplyEffect) -> Self {
        use WrittenSupplyEffect as Written;
        match written {
            Written::Water => Self::Water,
            Written::FoulWater => Self::FoulWater,
            Written::Food => Self::Food,
            Written::Flesh => Self::Flesh,
            Written::Tonic(action_points) => Self::Tonic { action_points },
            Written::Bandage => Self::Bandage,
            Written::Medicine => Self::Medicine,
            Written::Calm => Self::Calm,
            Written::Material => Self::Material,
            Written::Scrap => Self::Scrap,
            Written::Defence => Self::Defence,
            Written::Cover(bonus) => Self::Cover { bonus },
            Written::Weapon(kills, break_chance, watch_defence) => {
                Self::Weapon(WeaponStats { kills, break_chance, watch_defence })
            }
            Written::Blueprint(rarity) => Self::Blueprint(rarity),
            Written::Chest(rarity) => Self::Chest(rarity),
            Written::Soul => Self::Soul,
            Written::Key => Self::Key,
            Written::Part => Self::Part,
            Written::Usable => Self::Usable,
            Written::Poison => Self::Poison,
        }
    }
}

/// How hard a supply is to carry. A bag holds one that is not light.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub enum Bulk {
    #[default]
    Light,
    Heavy,
    /// It leaves a zone only with a leader or a follower to take the other end.
    ForTwo,
}

/// A kind of item that a citizen can carry.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Supply {
    pub id: String,
    pub name: String,
    pub description: String,
    pub sprite: Ref<SpriteSet>,
    #[serde(rename = "does")]
    pub effect: SupplyEffect,
    /// What giving it to the town adds to a citizen's standing.
    pub worth: u8,
    #[serde(default)]
    pub bulk: Bulk,
    /// What using it is called, if its effect does not say.
    pub verb: Option<String>,
    /// What using it does, besides its effect.
    #[serde(default)]
    pub then: Vec<Consequence>,
    /// What is left when it is used up or breaks.
    pub leaves: Option<Name<Supply>>,
    /// The zombies that it kills if a watcher throws it. A weapon with none kills twice what it adds to the watch.
    pub thrown: Option<u8>,
    /// What it gives its owner from their bag.
    #[serde(default)]
    pub carried: Vec<Modifier>,
    /// What it gives its owner from their chest.
    #[serde(default)]
    pub at_home: Vec<Modifier>,
    /// What it gives the town from the bank.
    #[serde(default)]
    pub banked: Vec<Modifier>,
}
entry!(Supply, "supply");

impl Supply {
    pub fn kills_if_thrown(&self) -> u32 {
        let as_weapon = self.effect.weapon().map_or(0, |it| 2 * u32::from(it.watch_defence));
        self.thrown.map_or(as_weapon, u32::from)
    }
}

positional! {
    /// So many of one supply.
    pub struct SupplyCount {
        pub supply: Ref<Supply>,
        pub count: u16,
    }
}

positional! {
    /// One row of a table of finds.
    pub struct LootEntry {
        pub supply: Ref<Supply>,
        pub weight: f32,
    }
}

/// A way of making some supplies into others.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub id: String,
    pub name: String,
    pub needs: Vec<SupplyCount>,
    /// It must be at hand, and is kept.
    pub tool: Option<Ref<Supply>>,
    /// If it names one, it can be made only in a town where that stands.
    pub at: Option<Ref<Construction>>,
    /// The action points that it takes.
    #[serde(default)]
    pub labour: u8,
    #[serde(default)]
    pub makes: Vec<SupplyCount>,
    /// What it does besides, such as opening a box.
    #[serde(default)]
    pub then: Vec<Consequence>,
    /// Whether a town must learn it first.
    #[serde(default)]
    pub secret: bool,
}
entry!(Recipe, "recipe");

impl Recipe {
    pub(in crate::data) fn link(
        &mut self,
        supplies: &Table<Supply>,
        constructions: &Table<Construction>,
    ) -> Result<(), Fault> {
        Fault::ensure(!self.needs.is_empty(), "needs", "this list is empty")?;
        let counted = self.needs.iter_mut().chain(&mut self.makes).map(|it| &mut it.supply);
        supplies.link(counted.chain(&mut self.tool))?;
        constructions.link(&mut self.at)
    }
}

/// Checks that there is a supply for each effect that the rules create by themselves.
pub(in crate::data) fn check_supplies(supplies: &Table<Supply>) -> Result<(), Fault> {
    use SupplyEffect::{Flesh, Food, Key, Scrap, Soul, Water};
    for effect in [Water, Food, Flesh, Scrap, Soul, Key] {
        let exists = supplies.iter().any(|(_, supply)| supply.effect == effect);
        Fault::ensure(exists, "[", format!("no supply does {effect:?}"))?;
    }
    Ok(())
}

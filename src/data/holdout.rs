//! The holdout's supplies, constructions, ruins and words. Its numbers are in [`rules`].

mod rules;
mod time;

pub use rules::{DayRules, HoldoutRules, House, KindRules};
pub use time::{Minutes, TimeOfDay};

use super::SpriteSet;
use super::positional::positional;
use super::table::{Fault, Id, Ref, Table, entry};
use serde::{Deserialize, Serialize};

/// The plots that a town has for construction sites.
pub const MAX_SITES: usize = 45;
/// The houses that a town has.
pub const MAX_CITIZENS: u8 = 40;

/// All of the holdout's data.
pub struct Holdout {
    pub supplies: Table<Supply>,
    pub constructions: Table<Construction>,
    pub ruins: Table<Ruin>,
    pub rules: HoldoutRules,
    pub words: HoldoutWords,
}

impl Holdout {
    /// The first supply that has this effect.
    pub fn supply_with(&self, effect: SupplyEffect) -> Option<Id<Supply>> {
        self.supplies.iter().find(|(_, supply)| supply.effect == effect).map(|(id, _)| id)
    }
}

/// How hard a blueprint is to find.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Rarity {
    Common,
    Uncommon,
    Rare,
    VeryRare,
}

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
        }
    }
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
}
entry!(Supply, "supply");

/// What a finished construction does, apart from adding defence and water.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum BuildingEffect {
    Workshop,
    Sawmill,
    /// Puts so much food in the bank each morning.
    Harvest(u8),
    Watchtower,
    SearchTower,
    Battlements,
    PortalLock,
    Pump,
    Purifier,
    Gutters,
    Hammam,
    Gallows,
    Infirmary,
    /// Only changes how the town's wall looks.
    Rampart,
    /// Only changes how the ground round the town looks.
    Moat,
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

/// Something that the town can build.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Construction {
    pub id: String,
    pub name: String,
    pub description: String,
    pub sprite: Ref<SpriteSet>,
    /// The action points that it takes.
    pub labour: u16,
    /// The materials that it takes from the bank.
    pub needs: Vec<SupplyCount>,
    /// The construction that must stand first.
    #[serde(rename = "after")]
    pub prerequisite: Option<Ref<Construction>>,
    #[serde(default)]
    pub defence: u16,
    /// The rations that finishing it adds to the well.
    #[serde(default)]
    pub water: u16,
    #[serde(rename = "gives")]
    pub effect: Option<BuildingEffect>,
    /// The kind of blueprint that unlocks it, if it needs one.
    pub blueprint: Option<Rarity>,
}
entry!(Construction, "construction");

/// A kind of ruin that stands in a zone of the desert.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ruin {
    pub id: String,
    pub name: String,
    pub sprite: Ref<SpriteSet>,
    /// Added to a camper's percent chance of living through the night.
    pub cover: u8,
    pub loot: Vec<LootEntry>,
}
entry!(Ruin, "ruin");

/// How a computer citizen tends to behave, and the voice in which any citizen posts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Temperament {
    Builder,
    Scavenger,
    Hoarder,
    Shirker,
    Daredevil,
    Thief,
}

/// What a forum post is about. Each has its own lines in `holdout_words.ron`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Topic {
    Find,
    Ruin,
    Horde,
    Propose,
    Second,
    Doubt,
    Built,
    Ration,
    Plenty,
    Help,
    Coming,
    Thanks,
    Accuse,
    Mourn,
    Gate,
    Short,
    Join,
}

positional! {
    /// A town's name is a word from each list.
    pub struct TownNames {
        pub first: Vec<String>,
        pub second: Vec<String>,
    }
}

positional! {
    /// One way of saying something. `{what}` and `{who}` in it are filled in.
    pub struct ForumLine {
        pub voice: Temperament,
        pub template: String,
    }
}

positional! {
    /// The ways of talking about one topic.
    pub struct TopicLines {
        pub topic: Topic,
        pub lines: Vec<ForumLine>,
    }
}

/// The names of towns and citizens, and the forum's sentences.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HoldoutWords {
    pub towns: TownNames,
    pub citizens: Vec<String>,
    pub talk: Vec<TopicLines>,
}

pub(super) fn link_constructions(
    all: &mut Table<Construction>,
    sprites: &Table<SpriteSet>,
    supplies: &Table<Supply>,
) -> Result<(), Fault> {
    all.prepare(|construction| {
        sprites.link([&mut construction.sprite])?;
        supplies.link(construction.needs.iter_mut().map(|need| &mut need.supply))
    })?;
    // Copied out, because the table cannot be searched while it is being changed.
    let mut prerequisites: Vec<_> = all.entries.iter().map(|it| it.prerequisite.clone()).collect();
    all.link(prerequisites.iter_mut().flatten())?;
    for (construction, prerequisite) in all.entries.iter_mut().zip(prerequisites) {
        construction.prerequisite = prerequisite;
    }
    Fault::ensure(all.len() <= MAX_SITES, "[", format!("a town has room for {MAX_SITES} sites"))
}

/// Checks that there is a supply for each effect that the rules create by themselves.
pub(super) fn check_supplies(supplies: &Table<Supply>) -> Result<(), Fault> {
    use SupplyEffect::{Flesh, Food, Key, Scrap, Soul, Water};
    for effect in [Water, Food, Flesh, Scrap, Soul, Key] {
        let exists = supplies.iter().any(|(_, supply)| supply.effect == effect);
        Fault::ensure(exists, "[", format!("no supply does {effect:?}"))?;
    }
    Ok(())
}

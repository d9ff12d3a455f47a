//! The types of `lib/gamedata`, with their loading and cross-checks.

mod actors;
mod allies;
mod campaign;
mod checks;
mod creatures;
mod defaults;
mod descriptions;
mod doll;
mod dungeon_rules;
mod effects;
mod floors;
mod generator;
mod hazards;
mod heroes;
mod holdout;
mod items;
mod keepsakes;
mod lairs;
mod land;
mod load;
mod manual;
mod mods;
mod notices;
mod outdoors;
mod points;
mod positional;
mod requirements;
mod rilmani;
mod rules;
mod set_pieces;
mod settlements;
mod sharing;
mod sounds;
#[cfg(test)]
mod sprite_text;
mod sprites;
mod table;
mod tale;
mod talents;
#[cfg(test)]
mod tests;
mod towns;
mod townsfolk;
mod troubles;
mod version;
mod winning;
pub mod words;

pub use actors::{ActorRules, Faction, Trigger, When};
pub use allies::AllyRules;
pub use campaign::{CampaignRules, LARGEST_PARTY, PartyKind, Role};
pub use creatures::{Ability, Blow, Habit, Habitat, Roles, Species, Temper, Trap};
pub use doll::Doll;
pub use dungeon_rules::{Clause, DungeonRule, Moment, Pattern, Reach, Tract, Who};
pub use effects::{Aim, Effect, Element, Enchantment, Kin, Perk, Power, Stat, Status};
pub use floors::{FloorType, Interior, Vault};
pub use generator::{Dungeon, Generator, Neighbour, Octaves, SafeZone};
pub use hazards::{
    FloorHazards, Footing, Harm, Hazard, HazardReaction, Height, Prop, PushRules, Spread, Stretches,
};
pub use heroes::{Class, Mutation, People, Spell, StatusRules, Worth};
pub use holdout::{
    Angle, BuildingEffect, Bulk, Choice, Circumstance, Concern, Consequence, Construction, DayRules,
    Distinction, EventRole, Factor, Factors, GATE, HeroSkill, Holdout, HoldoutRules, House, KindRules,
    LifeRules, LootEntry, MAX_CITIZENS, MAX_SITES, Merit, Minutes, Modifier, Price, Rarity, Ruin, Scene,
    Strike, Supply, SupplyCount, SupplyEffect, SupplyRecipe, TOWN, Tally, Temperament, TimeOfDay, Topic,
    TownEvent, TownPlan, TownTrait, Ward, Whom, Worths,
};
pub use items::{Artifact, Category, Ego, Flavours, ItemKind, Shop};
pub use keepsakes::{Keepsake, KeepsakeSort};
pub use lairs::{Lair, Phase};
pub use land::{Condition, Country, Edge, Feature, Field, Ground, Rgb, Scatter, Stance, Terrain, TileKind};
pub use load::{DataError, parse};
pub use manual::{Manual, Reference};
pub use mods::{Mod, ModInfo, PATCH_SUFFIX};
pub use notices::{Bribe, Errand, Favour, Gift, Notice, Twist, Upshot};
pub use outdoors::{Burning, OutdoorRules, TerrainEffect, TerrainRule, Weather, WeatherLook};
pub use points::{CENTREPIECE, Setting, Siting};
pub use requirements::{Means, Requirement, Situation};
pub use rilmani::{ErrandTask, Grade, RilmaniErrand, RilmaniRules};
pub use rules::{Recovery, Rules};
pub use set_pieces::{
    Cost, FIRST_STAGE, Letter, Occupant, Outcome, Pick, PieceChoice, PieceEvent, Prize, SetPiece, Side,
    TALLEST_PLAN, Timing, WIDEST_PLAN,
};
pub use settlements::{Amount, Goods, RoomKind, Settlements, SizeRange, VILLAGE_GAP};
pub use sharing::SharingRules;
pub use sounds::{Ambience, Cue, Layer, Recipe, Sounds, Wave};
pub use sprites::{Atlas, LARGEST_SPRITE, Sprite, SpriteKit, SpriteSet};
pub use table::{Entry, Fault, Id, Name, Ref, Table};
pub use tale::{Afterwards, Passage, Prompt, Subject, Tale, filled};
pub use talents::{Buff, Talent};
pub use towns::{
    Band, BandRules, Business, Fence, FieldScore, Footprint, Inhabitants, Look, Names, Premises, Rung,
    Service, Style, Towns, Yard,
};
pub use townsfolk::{Offering, Townsperson};
pub use troubles::{Term, Trouble, TroubleAnswer};
pub use version::GeneratorVersion;
pub use winning::{Chief, Defence, WinningRules, Work};

use serde::Deserialize;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The widths, in blocks, that a world can have. The least is the default.
pub const WORLD_WIDTHS: RangeInclusive<i32> = 129..=513;

/// All content and rules, linked and checked.
pub struct GameData {
    /// In the order that they were laid on; empty for the built-in data.
    pub mods: Vec<ModInfo>,
    /// What a mod's author should know of, such as a file that nothing reads. None holds a path.
    pub warnings: Vec<String>,
    /// What generator 1 reads, if any patch makes that differ.
    generator_1: Option<Box<GameData>>,
    pub atlas: Arc<Atlas>,
    pub manual: Manual,
    pub sprites: Table<SpriteSet>,
    pub kit: SpriteKit,
    pub doll: Doll,
    pub grounds: Table<Ground>,
    pub features: Table<Feature>,
    pub styles: Table<Style>,
    pub countries: Table<Country>,
    pub premises: Table<Premises>,
    pub dungeons: Table<Dungeon>,
    pub classes: Table<Class>,
    pub species: Table<Species>,
    pub peoples: Table<People>,
    pub spells: Table<Spell>,
    pub talents: Table<Talent>,
    pub items: Table<ItemKind>,
    pub egos: Table<Ego>,
    pub artifacts: Table<Artifact>,
    pub tale: Tale,
    pub passages: Table<Passage>,
    pub townsfolk: Table<Townsperson>,
    pub board: Table<Notice>,
    pub flavours: Flavours,
    pub shops: Table<Shop>,
    pub mutations: Table<Mutation>,
    pub keepsakes: Table<Keepsake>,
    pub traps: Table<Trap>,
    pub hazards: Table<Hazard>,
    pub props: Table<Prop>,
    pub weather: Table<Weather>,
    pub terrain_rules: Table<TerrainRule>,
    pub outdoors: OutdoorRules,
    pub winning: WinningRules,
    pub chiefs: Table<Chief>,
    pub works: Table<Work>,
    pub rilmani: RilmaniRules,
    pub grades: Table<Grade>,
    pub errands: Table<RilmaniErrand>,
    pub floor_hazards: Table<FloorHazards>,
    pub vaults: Table<Vault>,
    pub dungeon_rules: Table<DungeonRule>,
    pub lairs: Table<Lair>,
    pub set_pieces: Table<SetPiece>,
    /// In the order of the dungeons.
    interiors: Table<Interior>,
    /// In the order of the statuses.
    pub statuses: Vec<StatusRules>,
    pub holdout: Holdout,
    pub actors: ActorRules,
    pub allies: AllyRules,
    pub campaign: CampaignRules,
    pub sharing: SharingRules,
    pub parties: Table<PartyKind>,
    pub troubles: Table<Trouble>,
    pub roles: Roles,
    pub settlements: Settlements,
    pub towns: Towns,
    pub names: Names,
    pub sounds: Sounds,
    pub generator: Generator,
    pub rules: Rules,
}

impl GameData {
    /// The data as a generator reads it: whole files and a mod's changes to them, but nothing that a patch adds.
    /// All that is made from a seed and never saved must read this. An id means the same in both.
    /// The one exception is what generator 2 adds to floors and the surface, whose tables only patches fill.
    #[inline]
    pub fn for_generator(&self, version: GeneratorVersion) -> &GameData {
        match version {
            GeneratorVersion::V1 | GeneratorVersion::V2 => self.generator_1.as_deref().unwrap_or(self),
        }
    }

    pub fn band(&self, band: Band) -> &BandRules {
        &self.towns.bands[band as usize]
    }

    pub fn status(&self, status: Status) -> &StatusRules {
        &self.statuses[status as usize]
    }

    pub fn interior(&self, dungeon: Id<Dungeon>) -> &Interior {
        &self.interiors.entries[dungeon.index()]
    }

    /// The set pieces that dungeons' floors have.
    pub fn floor_pieces(&self) -> impl Iterator<Item = (Id<SetPiece>, &SetPiece)> + Clone {
        self.set_pieces.iter().filter(|(_, piece)| piece.site.is_none())
    }

    /// The set pieces that stand in the open.
    pub fn point_kinds(&self) -> impl Iterator<Item = (Id<SetPiece>, &SetPiece)> + Clone {
        self.set_pieces.iter().filter(|(_, piece)| piece.site.is_some())
    }

    /// The species that keeps a dungeon, whether or not it still lives.
    pub fn keeper_of(&self, dungeon: Id<Dungeon>) -> Option<(Id<Species>, &Species)> {
        self.species.iter().find(|(_, it)| it.keeps.as_ref().is_some_and(|kept| kept.id() == dungeon))
    }

    pub fn lair(&self, dungeon: Id<Dungeon>) -> Option<&Lair> {
        self.lairs.get(&self.dungeons[dungeon].id)
    }

    /// A dungeon's rule, on the floors that a generator makes.
    pub fn dungeon_rule(&self, dungeon: &Dungeon, version: GeneratorVersion) -> Option<Id<DungeonRule>> {
        self.dungeon_rules.find(&dungeon.id).filter(|_| !version.is_first())
    }

    /// The built-in data, shared by every test.
    #[cfg(test)]
    pub fn built_in() -> Arc<GameData> {
        static DATA: std::sync::OnceLock<Arc<GameData>> = std::sync::OnceLock::new();
        DATA.get_or_init(|| GameData::load(&Default::default()).unwrap().into()).clone()
    }

    /// With one mod of these whole files and patches, by file name.
    #[cfg(test)]
    pub fn load(texts: &std::collections::BTreeMap<String, String>) -> Result<GameData, DataError> {
        let texts = texts.clone();
        GameData::with_mods(if texts.is_empty() {
            Vec::new()
        } else {
            vec![Mod { name: "test".into(), texts, ..Mod::default() }]
        })
    }

    /// With a mod of one patch.
    #[cfg(test)]
    #[track_caller]
    pub fn with_patch(text: &str) -> Arc<GameData> {
        GameData::load(&[("test.patch.ron".into(), text.into())].into()).unwrap().into()
    }
}

/// Scales a count for the default world to one `width` blocks wide.
pub fn scale_to_width(count: u8, width: i32) -> usize {
    let default = *WORLD_WIDTHS.start();
    ((i32::from(count) * width + default / 2) / default) as usize
}

/// From one number to another, both included. Left out, it is every percentage.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "(u8, u8)")]
pub struct Span {
    pub min: u8,
    pub max: u8,
}

impl Span {
    /// Whether a share from 0 to 1 is within these percentages.
    #[inline]
    pub fn holds(self, share: f32) -> bool {
        (f32::from(self.min)..=f32::from(self.max)).contains(&(share * 100.0))
    }

    pub fn includes(self, number: u8) -> bool {
        (self.min..=self.max).contains(&number)
    }

    pub fn ends(self) -> (i32, i32) {
        (self.min.into(), self.max.into())
    }
}

impl Default for Span {
    fn default() -> Self {
        Span { min: 0, max: 100 }
    }
}

impl TryFrom<(u8, u8)> for Span {
    type Error = String;
    fn try_from((low, high): (u8, u8)) -> Result<Self, String> {
        if low <= high {
            Ok(Span { min: low, max: high })
        } else {
            Err(format!("({low}, {high}) runs backwards"))
        }
    }
}

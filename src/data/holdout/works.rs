//! What a town can build.

use super::{Factor, Modifier, Rarity, Supply, SupplyCount};
use crate::data::SpriteSet;
use crate::data::table::{Fault, Ref, Table, entry};
use serde::Deserialize;

/// The most constructions that the data can have.
pub const MAX_SITES: usize = 200;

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

/// Where a construction stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Ward {
    #[default]
    Yard,
    Water,
    Gate,
    /// On the wall, on every side.
    Wall,
    /// Outside the wall, on every side.
    Field,
}

/// How a defence is seen to stop zombies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Strike {
    #[default]
    Block,
    Spike,
    Fire,
    Shot,
    Blast,
    Spray,
    Lure,
}

/// The levels that a building can be voted up by.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upgrade {
    pub levels: u8,
    #[serde(default)]
    pub defence: u16,
    /// The rations that it adds to the well, once.
    #[serde(default)]
    pub water: u16,
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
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
    #[serde(default)]
    pub ward: Ward,
    #[serde(default)]
    pub strike: Strike,
    /// Of those that have the same one, a town can finish only one.
    pub branch: Option<String>,
    /// Whether it is gone after an attack, and can be built again.
    #[serde(default)]
    pub one_night: bool,
    /// What it gives the town while it stands.
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// What each of the town's nightly votes for it adds.
    pub upgrade: Option<Upgrade>,
}
entry!(Construction, "construction");

impl Construction {
    /// At once, or night by night.
    pub fn gives_water(&self) -> bool {
        self.water > 0 || self.modifiers.iter().any(|it| it.factor == Factor::Water && it.amount > 0)
    }
}

pub(in crate::data) fn link_constructions(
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

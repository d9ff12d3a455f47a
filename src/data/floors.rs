//! How each dungeon's floors are built and furnished.

use super::positional::positional;
use super::table::{Ref, entry};
use super::{Feature, Ground, Rgb, Scatter};
use serde::Deserialize;

/// A way of carving a floor.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum FloorType {
    /// Rooms joined by corridors.
    Rooms,
    Caverns,
    /// Pillared halls with pools and canals.
    Flooded,
    /// Long galleries lined with cells.
    Crypts,
    /// Rooms that share their walls, round a great hall.
    Fortress,
}

positional! {
    /// A dungeon's standing water, or lava.
    pub struct Pools {
        pub edge: Ref<Ground>,
        pub middle: Ref<Ground>,
        /// The percentage of open ground that they cover.
        pub share: f32,
    }
}

/// What one dungeon's floors are made of. Its id is the dungeon's.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Interior {
    pub id: String,
    /// Its floors take these in turn.
    #[serde(rename = "plans")]
    pub floor_types: Vec<FloorType>,
    /// Built walls, and the living rock of caverns.
    pub wall: Ref<Feature>,
    pub rock: Ref<Feature>,
    pub paving: Ref<Ground>,
    /// Caverns, corridors, and worn patches in the paving.
    pub earth: Ref<Ground>,
    pub pools: Pools,
    pub pillar: Ref<Feature>,
    /// Stands in lit rooms, and gives light.
    pub lamp: Ref<Feature>,
    /// The percentage of rooms that are lit.
    pub lit: f32,
    /// Solid things that stand against walls.
    pub furniture: Scatter,
    /// Things underfoot.
    pub litter: Scatter,
    /// The colour of the dark.
    pub gloom: Rgb,
}
entry!(Interior, "interior");

/// A treasure room. In its rows `#` is wall, `.` floor, `+` a door, `O` a pillar, `~` a pool, `^` a trap, `$` an
/// item, `C` a chest and `M` a guard. Its border is wall with at least one door.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vault {
    pub id: String,
    pub from_depth: u8,
    pub rows: Vec<String>,
}
entry!(Vault, "vault");

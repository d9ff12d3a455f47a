//! The figures that shape a world.

use super::positional::positional;
use super::table::{Fault, Ref, Table, entry};
use super::{Condition, Country, Feature, FieldScore, Ground, Span, Terrain};
use crate::base::noise::Octave;
use serde::Deserialize;

pub type Octaves = Vec<Octave>;

positional! {
    /// The ends of a range that a value is drawn from.
    #[derive(Clone, Copy)]
    pub struct Extremes {
        pub least: f32,
        pub most: f32,
    }
}

positional! {
    /// The terrain of an inland block whose fields meet a condition.
    pub struct InlandTerrain {
        pub terrain: Terrain,
        pub when: Condition,
    }
}

positional! {
    /// A site within `range` of a place loses up to `penalty` of its appeal.
    #[derive(Clone, Copy)]
    pub struct Crowding {
        pub range: f32,
        pub penalty: f32,
    }
}

positional! {
    /// Where the place nearest to home may be.
    #[derive(Clone, Copy)]
    pub struct Neighbour {
        /// How far from home it is sought.
        pub reach: f32,
        /// How much further every other place must be.
        pub lead: f32,
    }
}

positional! {
    /// The country round home and the road to its neighbour.
    #[derive(Clone, Copy)]
    pub struct SafeZone {
        /// The law is at its best this far out.
        pub reach: f32,
        /// Beyond that, it falls by at most this much a block.
        pub fall: f32,
    }
}

positional! {
    /// A distance for the shallowest dungeon and for the deepest. The others lie between.
    pub struct ByDepth {
        pub shallowest: f32,
        pub deepest: f32,
    }
}

/// `generator.ron`. Distances are in blocks unless they say otherwise. Counts are for the default width.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Generator {
    pub noise: FieldNoise,
    pub sea: Sea,
    pub lakes: Lakes,
    pub rivers: Rivers,
    /// An inland block is the first of these that holds, or else grassland.
    pub terrain: Vec<InlandTerrain>,
    pub places: Places,
    pub roads: Roads,
    pub mouths: Mouths,
    /// Danger level by law, from 0 to 255.
    pub danger: Vec<(f32, f32)>,
    pub parts: Parts,
}

impl Generator {
    pub(super) fn link(
        &mut self,
        countries: &Table<Country>,
        grounds: &Table<Ground>,
        features: &Table<Feature>,
    ) -> Result<(), Fault> {
        Fault::ensure(self.places.count >= 3, "places", "a world needs at least 3 places")?;
        Fault::ensure(self.sea.margin >= 2, "margin", "the margin of sea is at least 2 blocks")?;
        let Extremes { least, most } = self.rivers.width;
        Fault::ensure(least >= 2.0 && most <= 12.0, "width", "a river is 2 to 12 grids wide")?;
        countries.link([&mut self.lakes.country])?;
        self.parts.link(grounds, features)
    }
}

/// The noise that each smooth field starts from.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FieldNoise {
    pub height: Octaves,
    /// Mountains follow the lines where this is zero.
    pub ridges: Octaves,
    /// And arms of the sea the lines where this is.
    pub gulfs: Octaves,
    /// Keeps the outer coast from running straight along the edge of the world.
    pub capes: Octaves,
    pub warmth: Octaves,
    pub rain: Octaves,
    pub magic: Octaves,
    pub population: Octaves,
    pub law: Octaves,
}

/// How much sea there is, and how the land meets it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sea {
    /// Of all blocks, in percent.
    pub share: Extremes,
    /// Always sea, along every edge.
    pub margin: i32,
    /// The land sinks over this distance from the margin.
    pub slope: f32,
}

/// How many lakes there are, and how large.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lakes {
    pub tries: u8,
    pub size: Span,
    /// A try is the lowest of this many inland blocks.
    #[serde(rename = "soundings")]
    pub samples: u8,
    pub country: Ref<Country>,
}

/// How many rivers there are, and their shape.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rivers {
    pub count: u8,
    /// Percentages of height.
    pub source: Span,
    pub shortest: usize,
    /// In grids.
    pub width: Extremes,
    /// Grids to either side.
    pub meander: f32,
    /// Grids from one ford to the next.
    pub fords: Span,
}

/// How the sites of places are chosen.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Places {
    pub count: u8,
    pub spacing: f32,
    pub appeal: FieldScore,
    pub crowding: Crowding,
    pub neighbour: Neighbour,
    /// The worst danger level on the road to that neighbour.
    pub first_road_danger: u8,
    /// How much of the law comes from nearness to home, from 0 to 1.
    pub home_rule: f32,
    #[serde(rename = "peace")]
    pub safe_zone: SafeZone,
}

/// What it costs a road to cross a block.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roads {
    pub on_road: u8,
    pub costs: Vec<(Terrain, u16)>,
    pub river: u8,
    pub direct_within: f32,
}

/// Where dungeons open.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mouths {
    pub spacing: f32,
    /// The distance sought from home.
    pub from_home: ByDepth,
    /// The same from the nearest place.
    pub from_places: ByDepth,
}

/// A dungeon: its name, its depths and where its mouth lies.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dungeon {
    pub id: String,
    pub name: String,
    pub description: String,
    pub depths: Span,
    pub terrain: Terrain,
    /// Preferred within that terrain.
    pub countries: Vec<Ref<Country>>,
    pub mouth: Ref<Feature>,
}
entry!(Dungeon, "dungeon");

impl Dungeon {
    /// A mouth's id is one byte, and caves have the upper half.
    pub const MOST: u8 = 128;
}

macro_rules! parts {
    (grounds: $($ground:ident),*; features: $($feature:ident),*) => {
        /// The grounds and features that the generator itself lays.
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Parts {
            $(pub $ground: Ref<Ground>,)*
            $(pub $feature: Ref<Feature>,)*
        }

        impl Parts {
            pub(super) fn link(&mut self, grounds: &Table<Ground>, features: &Table<Feature>) -> Result<(), Fault> {
                grounds.link([$(&mut self.$ground),*])?;
                features.link([$(&mut self.$feature),*])
            }
        }
    };
}

parts!(
    grounds: road, path, shallows, channel, abyss;
    features: bridge_across, bridge_along, building, door, boarded_door, gate_west_leaf, gate_east_leaf, gate_along, stair,
        well, lamp, dead_lamp, signpost, mouth_side, reeds, dungeon_door, dungeon_door_open, stair_up, stair_deeper
);

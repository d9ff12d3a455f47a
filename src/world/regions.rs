//! Named regions. Each is worked out when it is asked for, so they add nothing to the making of a world.

use super::World;
use crate::base::{BlockPos, GridPos, hash_at};
use crate::data::Terrain;
use serde::{Deserialize, Serialize};

/// The world is cut into squares of this many blocks, each of which holds the heart of one region.
const SPACING: i32 = 13;
/// The blocks round a square's edge where no heart lies.
const MARGIN: i32 = 2;
/// Added to the squared distance from a heart of another terrain, so that borders tend to follow the land.
const OTHER_TERRAIN: i32 = 30;
const ACROSS_THE_COAST: i32 = 400;

/// A region's square, counted from the top left of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RegionId(i32, i32);

/// A stretch of country with a name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub id: RegionId,
    /// A block that is always in it, and gives it its terrain.
    pub heart: BlockPos,
    pub terrain: Terrain,
}

impl World {
    fn regions_a_side(&self) -> i32 {
        (self.spec.blocks + SPACING / 2) / SPACING
    }

    fn region_in_square(&self, salt: u64, column: i32, row: i32) -> Region {
        let bits = hash_at(salt, (column, row));
        let along = |square: i32, bits: u64| {
            let offset = MARGIN + (bits % (SPACING - 2 * MARGIN) as u64) as i32;
            (square * SPACING + offset).min(self.spec.blocks - 1)
        };
        let heart = BlockPos::new(along(column, bits), along(row, bits >> 32));
        Region { id: RegionId(column, row), heart, terrain: self.land.cell(heart).terrain }
    }

    /// Every region, row by row.
    pub fn regions(&self) -> impl Iterator<Item = Region> {
        let side = self.regions_a_side();
        let salt = self.spec.seed.part("regions").0;
        (0..side * side).map(move |index| self.region_in_square(salt, index % side, index / side))
    }

    pub fn region_at(&self, pos: GridPos) -> Region {
        let block = pos.block();
        let terrain = self.land.cell(block).terrain;
        let last = self.regions_a_side() - 1;
        let salt = self.spec.seed.part("regions").0;
        let remoteness = |region: &Region| {
            let gap = block.offset(-region.heart.x, -region.heart.y);
            let unlikeness = match (region.terrain, terrain) {
                (own, other) if own == other => 0,
                (Terrain::Ocean, _) | (_, Terrain::Ocean) => ACROSS_THE_COAST,
                _ => OTHER_TERRAIN,
            };
            gap.x * gap.x + gap.y * gap.y + unlikeness
        };
        let square = BlockPos::new(block.x / SPACING, block.y / SPACING);
        let region_in =
            |near: BlockPos| self.region_in_square(salt, near.x.clamp(0, last), near.y.clamp(0, last));
        square.around(1).map(region_in).min_by_key(remoteness).unwrap_or_else(|| region_in(square))
    }

    /// Such as "the Tithe Fens". No two share a first word while there are words to go round.
    pub fn region_name(&self, region: Region) -> String {
        let RegionId(column, row) = region.id;
        let seed = self.spec.seed.part("region names");
        let mut words: Vec<&String> = self.data.outdoors.region_words.iter().collect();
        seed.stream().shuffle(&mut words);
        let first = words[(row * self.regions_a_side() + column) as usize % words.len()];
        let rules = self.data.terrain_rules.iter().filter(|(_, rule)| rule.terrain == region.terrain);
        let endings: Vec<&String> = rules.flat_map(|(_, rule)| &rule.regions).collect();
        match seed.at((column, row)).stream().pick(&endings) {
            Some(last) => format!("the {first} {last}"),
            None => format!("the {first} March"),
        }
    }
}

//! The smooth fields that every block has.

use super::water::{self, Drainage, Water};
use super::{Blocks, WorldSpec, proximity};
use crate::base::noise::{self, Octave};
use crate::base::{BlockPos, Seed, lerp};
use crate::data::{
    Condition, Country, Field, FieldScore, GameData, Generator, Id, Octaves, Terrain, WORLD_WIDTHS,
};

/// What is known of one block. Each `f32` field is the share of the land that has less of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub height: f32,
    pub warmth: f32,
    pub rain: f32,
    pub magic: f32,
    pub population: f32,
    pub law: u8,
    /// Blocks from the nearest coast; negative on water.
    pub coast: f32,
    pub water: Water,
    pub river: bool,
    /// Joined by land to most of the rest.
    pub mainland: bool,
    pub terrain: Terrain,
    /// The coast wanders across blocks, so each has a country for its dry grids and one for its wet ones.
    pub dry_country: Id<Country>,
    pub wet_country: Id<Country>,
}

impl Cell {
    pub fn country(&self) -> Id<Country> {
        if self.water == Water::None { self.dry_country } else { self.wet_country }
    }

    #[inline]
    pub fn field(&self, field: Field) -> f32 {
        match field {
            Field::Height => self.height,
            Field::Warmth => self.warmth,
            Field::Rain => self.rain,
            Field::Magic => self.magic,
            Field::Population => self.population,
            Field::Law => f32::from(self.law) / 255.0,
        }
    }

    #[inline]
    pub fn meets(&self, condition: &Condition) -> bool {
        condition.iter().all(|&(field, span)| span.holds(self.field(field)))
    }

    pub fn score(&self, FieldScore { constant, weights }: &FieldScore) -> f32 {
        constant + weights.iter().map(|&(field, weight)| self.field(field) * weight).sum::<f32>()
    }
}

/// The cell of every block.
pub struct Land {
    pub cells: Blocks<Cell>,
}

impl Land {
    /// Past the edge of the world, the sea at the edge runs on.
    #[inline]
    pub fn cell(&self, block: BlockPos) -> &Cell {
        self.cells.clamped(block)
    }

    pub fn width(&self) -> i32 {
        self.cells.width()
    }

    /// Ranks `value` of each block and its noise among the dry blocks.
    pub(super) fn ranked(
        &self,
        noise: &Blocks<f32>,
        value: impl Fn(BlockPos, &Cell, f32) -> f32,
    ) -> Blocks<f32> {
        let mut field = self.cells.map(|block, cell| value(block, cell, noise[block]));
        noise::rank(field.values_mut(), |i| self.cells.values()[i].water == Water::None);
        field
    }

    /// Copies a field into the cells.
    pub(super) fn store(&mut self, field: &Blocks<f32>, set: impl Fn(&mut Cell, f32)) {
        for (cell, &value) in self.cells.values_mut().iter_mut().zip(field.values()) {
            set(cell, value);
        }
    }
}

fn noise_field(seed: Seed, name: &str, width: i32, octaves: &Octaves) -> Blocks<f32> {
    Blocks::from_values(
        BlockPos::default(),
        width,
        width,
        noise::field(seed.part(name), width as usize, octaves),
    )
}

/// Height, water, climate and magic.
pub fn shape(data: &GameData, WorldSpec { seed, blocks: width, .. }: WorldSpec) -> (Land, Drainage) {
    let octaves = &data.generator.noise;
    let elevation = elevation(data, seed, width);
    let (water, drainage) = water::flood(data, seed, &elevation);
    let coast = water::coast_distance(&water);
    let mainland = water::mainland(&water);
    let unassigned = data.generator.lakes.country.id();
    let mut land = Land {
        cells: water.map(|block, &water| Cell {
            height: 0.0,
            warmth: 0.0,
            rain: 0.0,
            magic: 0.0,
            population: 0.0,
            law: 0,
            coast: coast[block],
            water,
            river: false,
            mainland: mainland[block],
            terrain: Terrain::Ocean,
            dry_country: unassigned,
            wet_country: unassigned,
        }),
    };
    let noise = |name, octaves| noise_field(seed, name, width, octaves);

    land.store(&land.ranked(&elevation, |_, _, elevation| elevation), |cell, height| cell.height = height);
    let warmth = land.ranked(&noise("warmth", &octaves.warmth), |block, cell, noise| {
        2.0 * block.y as f32 / width as f32 + 0.55 * noise - 0.5 * cell.height * cell.height * cell.height
    });
    land.store(&warmth, |cell, warmth| cell.warmth = warmth);
    land.store(&land.ranked(&noise("rain", &octaves.rain), |_, _, noise| noise), |cell, rain| {
        cell.rain = rain
    });
    land.store(&land.ranked(&noise("magic", &octaves.magic), |_, _, noise| noise), |cell, magic| {
        cell.magic = magic
    });
    (land, drainage)
}

/// Rolling noise with ridges on its high parts, sinking toward the edge of the world and cut by gulfs.
fn elevation(data: &GameData, seed: Seed, width: i32) -> Blocks<f32> {
    let Generator { noise: octaves, sea, .. } = &data.generator;
    let ridges = noise_field(seed, "ridges", width, &octaves.ridges);
    let gulfs = noise_field(seed, "gulfs", width, &octaves.gulfs);
    // A wider world has as many capes, each larger, or from afar it would look square.
    let scale = width as f32 / *WORLD_WIDTHS.start() as f32;
    let cape_octaves = octaves.capes.iter().map(|it| Octave::new(it.wavelength * scale, it.weight)).collect();
    let capes = noise_field(seed, "capes", width, &cape_octaves);
    let middle = (width - 1) as f32 / 2.0;
    let crease = |noise: f32, sharpness: f32| (1.0 - sharpness * noise.abs()).max(0.0);
    noise_field(seed, "height", width, &octaves.height).map(|block, &rolling| {
        let x = (block.x as f32 - middle).abs();
        let y = (block.y as f32 - middle).abs();
        // A square with its corners cut off.
        let inland = middle - sea.margin as f32 - x.max(y).max((x + y) * 0.57);
        // Folded rather than cut off at the margin, where a cut would leave a straight coast.
        let bay = sea.slope * scale * (0.33 + 0.9 * capes[block]).abs();
        let brink = (0.5 - (inland - bay) / (3.0 * scale)).clamp(0.0, 1.2);
        let gulf = crease(gulfs[block], 4.0) * (1.0 - inland / (0.8 * middle)).max(0.0);
        let range =
            crease(ridges[block], 4.5) * (rolling * 1.5 + 0.65).clamp(0.0, 1.0) * (inland / 14.0).min(1.0);
        0.5 * rolling + 0.6 * range - 0.85 * gulf - 1.3 * brink
    })
}

/// Population and law: people keep to mild, low, watered land, and the law follows them in part.
pub fn add_population_and_law(data: &GameData, seed: Seed, land: &mut Land) {
    let octaves = &data.generator.noise;
    let noise = |name, octaves| noise_field(seed, name, land.width(), octaves);
    let people = noise("population", &octaves.population);
    let order = noise("law", &octaves.law);
    let from_water =
        proximity::distance_to(&land.cells.map(|_, cell| cell.river || cell.water != Water::None));
    let harshness = |cell: &Cell| {
        let heat = cell.warmth * 2.0 - 1.0;
        let wet = cell.rain * 2.0 - 1.0;
        0.3 * heat * heat + 0.12 * wet * wet + 0.3 * cell.height * cell.height
    };
    let population = land.ranked(&people, |block, cell, noise| {
        noise - harshness(cell) + lerp(0.3, 0.0, (from_water[block] / 9.0).min(1.0))
    });
    land.store(&population, |cell, population| cell.population = population);
    let law = land.ranked(&order, |_, cell, noise| noise - 1.3 * harshness(cell) + 0.1 * cell.population);
    land.store(&law, |cell, law| cell.law = (law * 255.0) as u8);
}

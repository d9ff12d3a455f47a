//! The land grid by grid: which country each grid is in, where the water starts, and what grows there.

use super::blend::{ROW, UNDITHERED, Warped, around, squares};
use super::{Land, Tile};
use crate::base::noise::{NoiseTile, Octave};
use crate::base::{BLOCK, BlockPos, GridPos, Rect, Seed, hash_at};
use crate::data::{Country, Feature, GameData, Ground, Id, Scatter, Span, TileKind};

/// Zones are told apart in twentieths of each noise.
const STEPS: usize = 20;
const SCATTER_SLOTS: usize = 512;
/// Grids from the waterline.
const SHALLOWS: f32 = -3.0;
const ABYSS: f32 = -13.0;
/// Grids that the broad noise moves the waterline either way.
const COAST_WARP: f32 = 4.6;
/// The same for a border between countries: half a block, so that it is as likely on any line as on another.
const BORDER_WARP: f32 = 8.0;

/// The layers of the two noises. Their periods share no factor, so the land as a whole never repeats.
const WARP_X: i32 = 0;
const WARP_Y: i32 = 1;
const ZONE: i32 = 2;

/// The noises and look-up tables that give each wild grid its tile.
pub struct GroundCover {
    broad: NoiseTile,
    fine: NoiseTile,
    salt: u64,
    countries: Vec<CountryCover>,
    /// For each zone of each country, which of `tiles` each roll gives. A whole tile for every roll would not stay in
    /// the processor's cache.
    roll_tables: Vec<[u16; SCATTER_SLOTS]>,
    tiles: Vec<Tile>,
}

/// One country's share of those tables.
struct CountryCover {
    /// Indexes into `roll_tables`, by the broad noise and the fine.
    zone_at: [u16; STEPS * STEPS],
    bank: Tile,
    abyss: Tile,
}

/// A tile, with the kind that its ground and feature give it.
#[inline]
pub fn tile(data: &GameData, country: Id<Country>, ground: Id<Ground>, feature: Option<Id<Feature>>) -> Tile {
    let kind = feature.and_then(|feature| data.features[feature].kind).unwrap_or(data.grounds[ground].kind);
    Tile { kind, ground, feature, country }
}

/// The feature that a roll from 0 to 100 lands on.
#[inline]
pub fn scattered(scatter: &Scatter, roll: f32) -> Option<Id<Feature>> {
    scatter.get(index_of_roll(scatter, roll)).map(|(feature, _)| feature.id())
}

#[inline]
fn index_of_roll(scatter: &Scatter, mut roll: f32) -> usize {
    for (index, (_, share)) in scatter.iter().enumerate() {
        roll -= share;
        if roll < 0.0 {
            return index;
        }
    }
    scatter.len()
}

impl GroundCover {
    pub fn new(data: &GameData, seed: Seed) -> Self {
        let seed = seed.part("texture");
        let mut ground_cover = Self {
            broad: NoiseTile::new(seed.part("broad"), 251, &[Octave::new(21.0, 1.0), Octave::new(9.0, 0.38)]),
            fine: NoiseTile::new(seed.part("fine"), 173, &[Octave::new(7.5, 1.0), Octave::new(3.7, 0.3)]),
            salt: seed.0,
            countries: Vec::new(),
            roll_tables: Vec::new(),
            tiles: Vec::new(),
        };
        for (id, country) in data.countries.all() {
            ground_cover.add_country(data, id, country);
        }
        ground_cover
    }

    /// Turns a country's zones into tables.
    fn add_country(&mut self, data: &GameData, id: Id<Country>, country: &Country) {
        let steps_in =
            |span: Span| (0..STEPS).filter(move |&step| span.holds((step as f32 + 0.5) / STEPS as f32));
        let bare = self.add_roll_table(&Vec::new(), |_| tile(data, id, country.turf.id(), None));
        let mut zone_at = [bare; STEPS * STEPS];
        // Where zones overlap, the first one listed wins.
        for zone in country.zones.iter().rev() {
            let ground = zone.ground.as_ref().unwrap_or(&country.turf).id();
            let table = self.add_roll_table(&zone.scatter, |feature| tile(data, id, ground, feature));
            for broad in steps_in(zone.broad) {
                for fine in steps_in(zone.fine) {
                    zone_at[broad * STEPS + fine] = table;
                }
            }
        }
        let [bank, abyss] =
            [&country.bank, &data.generator.parts.abyss].map(|it| tile(data, id, it.id(), None));
        self.countries.push(CountryCover { zone_at, bank, abyss });
    }

    fn add_roll_table(&mut self, scatter: &Scatter, tile_with: impl Fn(Option<Id<Feature>>) -> Tile) -> u16 {
        let rolls: [f32; SCATTER_SLOTS] =
            std::array::from_fn(|slot| (slot as f32 + 0.5) * 100.0 / SCATTER_SLOTS as f32);
        let mut table = [0; SCATTER_SLOTS];
        let mut first = 0;
        for index in 0..=scatter.len() {
            let end = rolls.partition_point(|&roll| index_of_roll(scatter, roll) <= index);
            table[first..end].fill(self.tiles.len() as u16);
            first = end;
            self.tiles.push(tile_with(scatter.get(index).map(|(feature, _)| feature.id())));
        }
        self.roll_tables.push(table);
        self.roll_tables.len() as u16 - 1
    }

    /// Grids from the waterline of the sea or a lake; negative on water.
    pub fn coast_at(&self, land: &Land, pos: GridPos) -> f32 {
        let (x, y) = pos.in_block();
        Warped::row(y, self.noises(pos.block())(y), COAST_WARP, UNDITHERED)
            .coast(x, &squares(&around(land, pos.block()), |cell| cell.coast))
    }

    /// Each layer of the broad noise and of the fine, by the row of a block.
    #[inline(always)]
    fn noises<'a>(&'a self, block: BlockPos) -> impl Fn(usize) -> [[&'a [u8]; 3]; 2] {
        let corner = block.origin();
        let broad = |layer| self.broad.patch(layer, corner);
        let broad = [broad(WARP_X), broad(WARP_Y), broad(ZONE)];
        let fine = |layer| self.fine.patch(layer, corner);
        let fine = [fine(WARP_X), fine(WARP_Y), fine(ZONE)];
        #[inline(always)]
        move |y| [[broad[0](y), broad[1](y), broad[2](y)], [fine[0](y), fine[1](y), fine[2](y)]]
    }

    pub fn country_at(&self, land: &Land, pos: GridPos) -> Id<Country> {
        let mut rows = [[self.countries[0].bank; BLOCK as usize]; BLOCK as usize];
        self.fill(land, Rect::at(pos, 1, 1), &mut rows);
        let (x, y) = pos.in_block();
        rows[y][x].country
    }

    #[inline]
    pub fn chance_at(&self, pos: GridPos) -> u64 {
        hash_at(self.salt, pos)
    }

    pub fn bank_of(&self, country: Id<Country>) -> Tile {
        self.countries[country.index()].bank
    }

    pub fn abyss_of(&self, country: Id<Country>) -> Tile {
        self.countries[country.index()].abyss
    }

    /// Part of one block, as nature left it.
    pub fn fill(&self, land: &Land, part: Rect, rows: &mut [[Tile; ROW]; ROW]) {
        fill(self, land, part, rows);
    }
}

/// It is compiled again for AVX2, which works on twice as many grids at once and gives the same tiles.
#[multiversion::multiversion(targets("x86_64+avx2+bmi2"))]
fn fill(tables: &GroundCover, land: &Land, part: Rect, rows: &mut [[Tile; ROW]; ROW]) {
    let block = part.origin().block();
    let (left, top) = part.origin().in_block();
    let cells = around(land, block);
    let noises = tables.noises(block);
    let coasts = squares(&cells, |it| it.coast);
    let is_coastal = cells.iter().any(|it| it.coast < 0.5);
    let (mut dry_countries, mut wet_countries) = ([0; 9], [0; 9]);
    for (i, cell) in cells.iter().enumerate() {
        (dry_countries[i], wet_countries[i]) =
            (cell.dry_country.index() as u32, cell.wet_country.index() as u32);
    }
    // Where one country is all round, no row need be warped.
    let is_dry_mixed = dry_countries != [dry_countries[0]; 9];
    let is_wet_mixed = wet_countries != [wet_countries[0]; 9];
    let wanted = left..(left + part.w as usize).min(ROW);
    // In a loop of their own, so that each row reads them from memory eight at a time.
    let mut chances = [[0; ROW]; ROW];
    for (y, row) in chances.iter_mut().enumerate().skip(top).take(part.h as usize) {
        for (chance, x) in row.iter_mut().zip(0..) {
            *chance = tables.chance_at(block.origin().offset(x, y as i32)) as u32;
        }
    }
    let (roll_tables, tiles) = (&tables.roll_tables[..], &tables.tiles[..]);
    for (y, (row, chances)) in rows.iter_mut().zip(&chances).enumerate().skip(top).take(part.h as usize) {
        let noises @ [broad, fine] = noises(y);
        let dry = if is_dry_mixed {
            let mut dither = *UNDITHERED;
            for (dither, shift) in dither.iter_mut().zip([16, 24]) {
                for (dither, chance) in dither.iter_mut().zip(chances) {
                    *dither = (f32::from((chance >> shift) as u8) - 127.5) / 128.0;
                }
            }
            Warped::row(y, noises, BORDER_WARP, &dither).dominant_countries(&dry_countries)
        } else {
            [dry_countries[0]; ROW]
        };
        let step = |noise: u8| u16::from(noise) * STEPS as u16 / 256;
        let mut steps = [0; ROW];
        for x in 0..ROW {
            steps[x] = step(broad[2][x]) * STEPS as u16 + step(fine[2][x]);
        }
        let cover = |x: usize, country: &CountryCover| {
            let zone = country.zone_at[usize::from(steps[x])];
            tiles[usize::from(roll_tables[usize::from(zone)][chances[x] as usize % SCATTER_SLOTS])]
        };
        if !is_coastal {
            for x in wanted.clone() {
                row[x] = cover(x, &tables.countries[dry[x] as usize]);
            }
            continue;
        }
        let shore = Warped::row(y, noises, COAST_WARP, UNDITHERED);
        let wet = if is_wet_mixed {
            Warped::row(y, noises, BORDER_WARP, UNDITHERED).dominant_countries(&wet_countries)
        } else {
            [wet_countries[0]; ROW]
        };
        for x in wanted.clone() {
            let coast = shore.coast(x, &coasts);
            let unevenness = f32::from(fine[2][x]) / 128.0;
            let (dry, wet) = (&tables.countries[dry[x] as usize], &tables.countries[wet[x] as usize]);
            row[x] = if coast > 1.5 + unevenness {
                cover(x, dry)
            } else if coast > 0.0 {
                dry.bank
            } else {
                match cover(x, wet) {
                    _ if coast > SHALLOWS + 1.0 - unevenness => wet.bank,
                    deep if coast > ABYSS => deep,
                    deep if deep.kind == TileKind::Deep => Tile { feature: deep.feature, ..wet.abyss },
                    _ => wet.abyss,
                }
            };
        }
    }
}

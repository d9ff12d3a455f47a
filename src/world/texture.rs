//! The land grid by grid: which country each grid is in, where the water starts, and what grows there.

use super::{Cell, Land, Tile};
use crate::base::noise::NoiseTile;
use crate::base::{BLOCK, BlockPos, GridPos, Rect, Seed, lerp, scatter};
use crate::data::{Country, Feature, GameData, Ground, Id, Scatter, TileKind};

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

pub struct Texture {
    broad: NoiseTile,
    fine: NoiseTile,
    salt: u64,
    countries: Vec<Cover>,
}

/// A country's zones, unrolled into tables.
struct Cover {
    zone_at: [[u8; STEPS]; STEPS],
    zones: Vec<[Tile; SCATTER_SLOTS]>,
    bank: Tile,
    abyss: Tile,
}

pub fn tile(data: &GameData, country: Id<Country>, ground: Id<Ground>, feature: Option<Id<Feature>>) -> Tile {
    let kind = feature.and_then(|feature| data.features[feature].kind).unwrap_or(data.grounds[ground].kind);
    Tile { kind, ground, feature, country }
}

/// The feature that a roll from 0 to 100 lands on.
pub fn scattered(scatter: &Scatter, mut roll: f32) -> Option<Id<Feature>> {
    scatter.iter().find_map(|(feature, share)| {
        roll -= share;
        (roll < 0.0).then(|| feature.id())
    })
}

impl Cover {
    fn new(data: &GameData, id: Id<Country>, country: &Country) -> Self {
        let share = |step: usize| (step as f32 + 0.5) / STEPS as f32;
        let zone_at = std::array::from_fn(|broad| {
            std::array::from_fn(|fine| {
                let zone = country
                    .zones
                    .iter()
                    .position(|z| z.broad.holds(share(broad)) && z.fine.holds(share(fine)));
                zone.unwrap_or(country.zones.len()) as u8
            })
        });
        let bare = tile(data, id, country.turf.id(), None);
        let zones = country.zones.iter().map(|zone| {
            std::array::from_fn(|slot| {
                let feature = scattered(&zone.scatter, (slot as f32 + 0.5) * 100.0 / SCATTER_SLOTS as f32);
                tile(data, id, zone.ground.as_ref().unwrap_or(&country.turf).id(), feature)
            })
        });
        Self {
            zone_at,
            zones: zones.chain([[bare; SCATTER_SLOTS]]).collect(),
            bank: tile(data, id, country.bank.id(), None),
            abyss: tile(data, id, data.generator.parts.abyss.id(), None),
        }
    }
}

/// The middles of the nine blocks around one, between which its grids are blended.
struct Neighbourhood<'a>([[&'a Cell; 3]; 3]);

/// A point among those middles: the one to its north-west, and how far past it the point is.
#[derive(Clone, Copy)]
struct Between {
    column: usize,
    row: usize,
    east: f32,
    south: f32,
}

impl Between {
    #[inline]
    fn warped((x, y): (usize, usize), broad: [u8; 2], fine: [u8; 2], reach: f32, dither: [f32; 2]) -> Self {
        let along = |offset: usize, axis: usize| {
            let warp = (f32::from(broad[axis]) - 127.5) * (reach / 128.0)
                + (f32::from(fine[axis]) - 127.5) * (1.3 / 128.0);
            // The rare grid that is moved past the outer middles would have had their country anyway.
            ((offset as f32 + 8.5 + warp + dither[axis]) / BLOCK as f32).clamp(0.0, 2.0)
        };
        let (u, v) = (along(x, 0), along(y, 1));
        let (column, row) = (usize::from(u >= 1.0), usize::from(v >= 1.0));
        Self { column, row, east: u - column as f32, south: v - row as f32 }
    }
}

impl<'a> Neighbourhood<'a> {
    fn of(land: &'a Land, block: BlockPos) -> Self {
        Self([-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| land.cell(block.offset(dx, dy)))))
    }

    #[inline]
    fn corners(&self, at: Between) -> [&'a Cell; 4] {
        let (north, south) = (&self.0[at.row], &self.0[at.row + 1]);
        [north[at.column], north[at.column + 1], south[at.column], south[at.column + 1]]
    }

    /// Grids from the waterline; negative on water.
    #[inline]
    fn coast(&self, at: Between) -> f32 {
        let [nw, ne, sw, se] = self.corners(at).map(|cell| cell.coast);
        lerp(lerp(nw, ne, at.east), lerp(sw, se, at.east), at.south) * BLOCK as f32
    }

    /// The country with the most weight. Kin pool their weights, which rounds off the corners of blocks.
    #[inline]
    fn vote(&self, at: Between, country_of: impl Fn(&Cell) -> Id<Country>) -> Id<Country> {
        let countries = self.corners(at).map(country_of);
        if countries == [countries[0]; 4] {
            return countries[0];
        }
        let (west, north) = (1.0 - at.east, 1.0 - at.south);
        let weights = [west * north, at.east * north, west * at.south, at.east * at.south];
        let mut best = (0.0, countries[0]);
        for country in countries {
            let votes: f32 = (0..4).map(|i| if countries[i] == country { weights[i] } else { 0.0 }).sum();
            if votes > best.0 {
                best = (votes, country);
            }
        }
        best.1
    }
}

impl Texture {
    pub fn new(data: &GameData, seed: Seed) -> Self {
        let seed = seed.part("texture");
        Self {
            broad: NoiseTile::new(seed.part("broad"), 251, &[(21.0, 1.0), (9.0, 0.38)]),
            fine: NoiseTile::new(seed.part("fine"), 173, &[(7.5, 1.0), (3.7, 0.3)]),
            salt: seed.0,
            countries: data.countries.iter().map(|(id, country)| Cover::new(data, id, country)).collect(),
        }
    }

    /// Grids from the waterline of the sea or a lake; negative on water.
    pub fn coast_at(&self, land: &Land, pos: GridPos) -> f32 {
        let warp = |noise: &NoiseTile| [noise.at(WARP_X, pos), noise.at(WARP_Y, pos)];
        let at = Between::warped(pos.in_block(), warp(&self.broad), warp(&self.fine), COAST_WARP, [0.0; 2]);
        Neighbourhood::of(land, pos.block()).coast(at)
    }

    pub fn country_at(&self, land: &Land, pos: GridPos) -> Id<Country> {
        let mut rows = [[self.countries[0].bank; BLOCK as usize]; BLOCK as usize];
        self.fill(land, Rect::at(pos, 1, 1), &mut rows);
        let (x, y) = pos.in_block();
        rows[y][x].country
    }

    pub fn chance_at(&self, pos: GridPos) -> u64 {
        scatter(self.salt, pos)
    }

    pub fn bank_of(&self, country: Id<Country>) -> Tile {
        self.countries[country.index()].bank
    }

    pub fn abyss_of(&self, country: Id<Country>) -> Tile {
        self.countries[country.index()].abyss
    }

    /// Part of one block, as nature left it.
    pub fn fill(&self, land: &Land, part: Rect, rows: &mut [[Tile; BLOCK as usize]; BLOCK as usize]) {
        let (block, (left, top)) = (part.origin().block(), part.origin().in_block());
        let around = Neighbourhood::of(land, block);
        let own = around.0[1][1].dry_country;
        let coastal = around.0.as_flattened().iter().any(|cell| cell.coast < 0.5);
        let mixed = around.0.as_flattened().iter().any(|cell| cell.dry_country != own);
        for (y, row) in rows.iter_mut().enumerate().skip(top).take(part.h as usize) {
            let start = block.origin().offset(0, y as i32);
            let broad = [WARP_X, WARP_Y, ZONE].map(|layer| self.broad.row(layer, start));
            let fine = [WARP_X, WARP_Y, ZONE].map(|layer| self.fine.row(layer, start));
            for (x, tile) in row.iter_mut().enumerate().skip(left).take(part.w as usize) {
                let chance = self.chance_at(start.offset(x as i32, 0));
                let warped = |reach, dither| {
                    Between::warped(
                        (x, y),
                        [broad[0][x], broad[1][x]],
                        [fine[0][x], fine[1][x]],
                        reach,
                        dither,
                    )
                };
                let cover = |country: Id<Country>| {
                    let cover = &self.countries[country.index()];
                    let step = |noise: u8| usize::from(noise) * STEPS / 256;
                    let zone = cover.zone_at[step(broad[2][x])][step(fine[2][x])];
                    cover.zones[usize::from(zone)][chance as usize % SCATTER_SLOTS]
                };
                let dither = [chance >> 16, chance >> 24].map(|bits| (f32::from(bits as u8) - 127.5) / 128.0);
                let dry = if mixed {
                    around.vote(warped(BORDER_WARP, dither), |cell| cell.dry_country)
                } else {
                    own
                };
                let coast = if coastal { around.coast(warped(COAST_WARP, [0.0; 2])) } else { f32::MAX };
                let unevenness = f32::from(fine[2][x]) / 128.0;
                *tile = if coast > 1.5 + unevenness {
                    cover(dry)
                } else if coast > 0.0 {
                    self.bank_of(dry)
                } else {
                    let wet = around.vote(warped(BORDER_WARP, [0.0; 2]), |cell| cell.wet_country);
                    match cover(wet) {
                        _ if coast > SHALLOWS + 1.0 - unevenness => self.bank_of(wet),
                        deep if coast > ABYSS => deep,
                        deep if deep.kind == TileKind::Deep => {
                            Tile { feature: deep.feature, ..self.abyss_of(wet) }
                        }
                        _ => self.abyss_of(wet),
                    }
                };
            }
        }
    }
}

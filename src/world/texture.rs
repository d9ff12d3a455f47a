//! The land grid by grid: which country each grid is in, where the water starts, and what grows there.

use super::blend::{Ballot, ROW, UNDITHERED, Warped, squares};
use super::{Land, Tile};
use crate::base::noise::NoiseTile;
use crate::base::{BLOCK, GridPos, Rect, Seed, scatter};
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
    zones: Vec<Lots>,
    bank: Tile,
    abyss: Tile,
}

/// What each roll gives in one zone. A whole tile for every roll would not stay in the processor's cache.
struct Lots {
    tiles: Vec<Tile>,
    index: [u16; SCATTER_SLOTS],
}

impl Lots {
    fn of(scatter: &Scatter, tile_with: impl Fn(Option<Id<Feature>>) -> Tile) -> Self {
        let mut tiles: Vec<Tile> = Vec::new();
        let index = std::array::from_fn(|slot| {
            let feature = scattered(scatter, (slot as f32 + 0.5) * 100.0 / SCATTER_SLOTS as f32);
            if tiles.last().is_none_or(|last| last.feature != feature) {
                tiles.push(tile_with(feature));
            }
            tiles.len() as u16 - 1
        });
        Self { tiles, index }
    }

    #[inline]
    fn draw(&self, chance: u32) -> Tile {
        self.tiles[usize::from(self.index[chance as usize % SCATTER_SLOTS])]
    }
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
        let bare = Lots { tiles: vec![tile(data, id, country.turf.id(), None)], index: [0; SCATTER_SLOTS] };
        let zones = country.zones.iter().map(|zone| {
            let ground = zone.ground.as_ref().unwrap_or(&country.turf).id();
            Lots::of(&zone.scatter, |feature| tile(data, id, ground, feature))
        });
        Self {
            zone_at,
            zones: zones.chain([bare]).collect(),
            bank: tile(data, id, country.bank.id(), None),
            abyss: tile(data, id, data.generator.parts.abyss.id(), None),
        }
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
        let (x, y) = pos.in_block();
        Warped::row(y, self.noises(pos.offset(-(x as i32), 0)), COAST_WARP, UNDITHERED)
            .coast(x, &squares(land, pos.block(), |cell| cell.coast))
    }

    /// Each layer of the broad noise and of the fine, for the row from `start`.
    #[inline(always)]
    fn noises(&self, start: GridPos) -> [[&[u8]; 3]; 2] {
        let (broad, fine) = (|layer| self.broad.row(layer, start), |layer| self.fine.row(layer, start));
        [[broad(WARP_X), broad(WARP_Y), broad(ZONE)], [fine(WARP_X), fine(WARP_Y), fine(ZONE)]]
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
        let own = land.cell(block).dry_country;
        let (coasts, dry) = (squares(land, block, |it| it.coast), squares(land, block, |it| it.dry_country));
        let coastal = coasts.as_flattened().iter().any(|&coast| coast < 0.5);
        let mixed = (dry != [[own; 4]; 4]).then(|| dry.map(Ballot::of));
        let wet = coastal.then(|| squares(land, block, |it| it.wet_country).map(Ballot::of));
        for (y, row) in rows.iter_mut().enumerate().skip(top).take(part.h as usize) {
            let start = block.origin().offset(0, y as i32);
            let noises @ [broad, fine] = self.noises(start);
            let (mut chances, mut dither) = ([0; ROW], *UNDITHERED);
            chances
                .iter_mut()
                .zip(0..)
                .for_each(|(chance, x)| *chance = self.chance_at(start.offset(x, 0)) as u32);
            let borders = mixed.as_ref().map(|ballots| {
                for (dither, shift) in dither.iter_mut().zip([16, 24]) {
                    for (dither, chance) in dither.iter_mut().zip(chances) {
                        *dither = (f32::from((chance >> shift) as u8) - 127.5) / 128.0;
                    }
                }
                (Warped::row(y, noises, BORDER_WARP, &dither), ballots)
            });
            let water = wet.as_ref().map(|ballots| {
                (
                    Warped::row(y, noises, COAST_WARP, UNDITHERED),
                    Warped::row(y, noises, BORDER_WARP, UNDITHERED),
                    ballots,
                )
            });
            for (x, tile) in row.iter_mut().enumerate().skip(left).take(part.w as usize) {
                let cover = |country: Id<Country>| {
                    let cover = &self.countries[country.index()];
                    let step = |noise: u8| usize::from(noise) * STEPS / 256;
                    let zone = cover.zone_at[step(broad[2][x])][step(fine[2][x])];
                    cover.zones[usize::from(zone)].draw(chances[x])
                };
                let dry = || borders.as_ref().map_or(own, |(warped, ballots)| warped.vote(x, ballots));
                let Some((shore, wet_borders, ballots)) = &water else {
                    *tile = cover(dry());
                    continue;
                };
                let coast = shore.coast(x, &coasts);
                let unevenness = f32::from(fine[2][x]) / 128.0;
                *tile = if coast > 1.5 + unevenness {
                    cover(dry())
                } else if coast > 0.0 {
                    self.bank_of(dry())
                } else {
                    let wet = wet_borders.vote(x, ballots);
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

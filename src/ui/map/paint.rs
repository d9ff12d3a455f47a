//! The map's colours: a pixel for each grid, shaded as if the land stood in relief.

use crate::base::noise::{NoiseTile, Octave};
use crate::base::{BLOCK, BlockPos, Seed, lerp, map4};
use crate::data::{GameData, Rgb, Terrain, TileKind};
use crate::ui::toolkit::draw::Colour;
use crate::world::{Block, Cell};

pub const ROAD_EDGE: Colour = Colour::hex(0x4f3328);
const SIDE: usize = BLOCK as usize;
/// A block's pixels, row by row.
pub type Pixels = Vec<[u8; 4]>;

/// Paints blocks of the map.
pub struct Painter {
    bumps: NoiseTile,
}

/// A value for each of the nine blocks around one.
struct Neighbourhood {
    rows: [[f32; 3]; 3],
}

impl Neighbourhood {
    fn of(block: BlockPos, value: impl Fn(BlockPos) -> f32) -> Neighbourhood {
        Neighbourhood { rows: [-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| value(block.offset(dx, dy)))) }
    }

    /// The value at a grid of the middle block, blended between the blocks' middles.
    fn at(&self, x: usize, y: usize) -> f32 {
        let placed = |at: usize| ((at + 8) / SIDE, ((at + 8) % SIDE) as f32 / SIDE as f32);
        let ((column, east), (row, south)) = (placed(x), placed(y));
        let along = |row: &[f32; 3]| lerp(row[column], row[column + 1], east);
        lerp(along(&self.rows[row]), along(&self.rows[row + 1]), south)
    }
}

impl Painter {
    pub fn new() -> Self {
        Self {
            bumps: NoiseTile::new(Seed(0), 199, &[(40.0, 1.0), (18.0, 0.55), (9.0, 0.2)].map(Octave::from)),
        }
    }

    /// Paints one block. `charted` is how far inside the known country each block is; the paint frays out where it is zero.
    pub fn paint<'a>(
        &self,
        data: &GameData,
        block: &Block,
        cell: impl Fn(BlockPos) -> &'a Cell,
        charted: impl Fn(BlockPos) -> f32,
    ) -> Pixels {
        let height = |at: BlockPos| cell(at).height * (0.4 + cell(at).height);
        let slope = Neighbourhood::of(block.pos, |at| {
            height(at.offset(1, 0)) + height(at.offset(0, 1)) - 2.0 * height(at)
        });
        let roughness = Neighbourhood::of(block.pos, |at| {
            if cell(at).terrain == Terrain::Mountains { 1.0 } else { 0.13 + 0.25 * cell(at).height }
        });
        let charted = Neighbourhood::of(block.pos, charted);
        let coast = Neighbourhood::of(block.pos, |at| cell(at).coast);

        let mut pixels = Vec::with_capacity(SIDE * SIDE);
        let [near, far] = [-1, 1].map(|by| self.bumps.patch(0, block.pos.origin().offset(by, by)));
        for (y, row) in block.rows.iter().enumerate() {
            let near = near(y);
            let far = far(y);
            for (x, tile) in row.iter().enumerate() {
                let Rgb(own) = tile
                    .feature
                    .and_then(|id| data.features[id].colour)
                    .unwrap_or(data.grounds[tile.ground].colour);
                let bump = (f32::from(far[x]) - f32::from(near[x])) / 150.0;
                let relief = 1.0 + (slope.at(x, y) * 0.8 + bump * roughness.at(x, y)).clamp(-0.4, 0.32);
                let (of_country, light) = match tile.kind {
                    TileKind::Deep => (0.0, 1.0 + (coast.at(x, y) * 0.035).clamp(-0.22, 0.0)),
                    TileKind::Open | TileKind::Slow | TileKind::Tree | TileKind::Rock | TileKind::Boulder => {
                        (0.55, relief)
                    }
                    _ => (0.0, 1.0),
                };
                let Rgb(country) = data.countries[tile.country].colour;
                let part = |i: usize| (lerp(own[i].into(), country[i].into(), of_country) * light) as u8;
                let inside = charted.at(x, y) + (f32::from(near[x]) / 255.0 - 0.5) * 0.5;
                pixels.push([part(0), part(1), part(2), (inside * 900.0) as u8]);
            }
        }
        pixels
    }
}

/// Averages squares of `factor` pixels a side.
pub fn shrunk(pixels: &Pixels, factor: usize) -> Pixels {
    let side = SIDE / factor;
    let average = |i: usize| {
        let square = (0..factor * factor)
            .map(move |n| (i / side * factor + n / factor) * SIDE + i % side * factor + n % factor);
        map4([0, 1, 2, 3], |part| {
            (square.clone().map(|at| usize::from(pixels[at][part])).sum::<usize>() / (factor * factor)) as u8
        })
    };
    (0..side * side).map(average).collect()
}

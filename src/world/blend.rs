//! How the coasts and countries of neighbouring blocks run into each other, so that no border shows.

use super::{Cell, Land};
use crate::base::{BLOCK, BlockPos, lerp};
use std::hint::select_unpredictable;

pub const ROW: usize = BLOCK as usize;
pub const UNDITHERED: &[[f32; ROW]; 2] = &[[0.0; ROW]; 2];

/// Where each grid of a row lies among the middles of the nine blocks around its own, once noise has moved it.
/// A whole row is worked out at once, which the compiler does several grids at a time if it is all inlined.
pub struct Warped {
    /// Which four middles are round it: north-west, north-east, south-west or south-east.
    square: [u32; ROW],
    /// How far across that square it is.
    east: [f32; ROW],
    south: [f32; ROW],
}

impl Warped {
    #[inline(always)]
    pub fn row(y: usize, [broad, fine]: [[&[u8]; 3]; 2], reach: f32, dither: &[[f32; ROW]; 2]) -> Self {
        let along = |offset: usize, axis: usize, x: usize| {
            let warp = (f32::from(broad[axis][x]) - 127.5) * (reach / 128.0)
                + (f32::from(fine[axis][x]) - 127.5) * (1.3 / 128.0);
            // The rare grid that is moved past the outer middles would have had their country anyway.
            let along = ((offset as f32 + 8.5 + warp + dither[axis][x]) / BLOCK as f32).clamp(0.0, 2.0);
            if along >= 1.0 { (1, along - 1.0) } else { (0, along) }
        };
        let mut warped = Self { square: [0; ROW], east: [0.0; ROW], south: [0.0; ROW] };
        for x in 0..ROW {
            let (column, east) = along(x, 0, x);
            let (row, south) = along(y, 1, x);
            warped.square[x] = row * 2 + column;
            warped.east[x] = east;
            warped.south[x] = south;
        }
        warped
    }

    /// Grids from the waterline; negative on water.
    #[inline(always)]
    pub fn coast(&self, x: usize, coasts: &[[f32; 4]; 4]) -> f32 {
        let [nw, ne, sw, se] = coasts[self.square[x] as usize % 4];
        lerp(lerp(nw, ne, self.east[x]), lerp(sw, se, self.east[x]), self.south[x]) * BLOCK as f32
    }

    /// For each grid, the country with the most weight among `countries`, which are the nine middles' indexes. Corners of
    /// one country pool their weights, which rounds off the corners of blocks. Its loop has no branch, so that it is vectorised.
    #[inline(always)]
    pub fn dominant_countries(&self, countries: &[u32; 9]) -> [u32; ROW] {
        let mut dominant = [countries[4]; ROW];
        let mut reached = 0;
        for square in self.square {
            reached |= 1 << square;
        }
        let is_plain = |square: u32, first: usize| {
            let is_own = |at: usize| countries[first + at] == countries[4];
            reached >> square & 1 == 0 || is_own(0) & is_own(1) & is_own(3) & is_own(4)
        };
        if is_plain(0, 0) && is_plain(1, 1) && is_plain(2, 3) && is_plain(3, 4) {
            return dominant;
        }
        for (x, dominant) in dominant.iter_mut().enumerate() {
            let (is_east, is_south) = (self.square[x] & 1 != 0, self.square[x] & 2 != 0);
            let corner = |at: usize| {
                let in_row = |at: usize| select_unpredictable(is_east, countries[at + 1], countries[at]);
                select_unpredictable(is_south, in_row(at + 3), in_row(at))
            };
            let corners = [corner(0), corner(1), corner(3), corner(4)];
            let (east, south) = (self.east[x], self.south[x]);
            let (west, north) = (1.0 - east, 1.0 - south);
            let weights = [west * north, east * north, west * south, east * south];
            let pooled = |own: usize| {
                let share = |i: usize| select_unpredictable(corners[i] == corners[own], weights[i], 0.0);
                (corners[own], share(0) + share(1) + share(2) + share(3))
            };
            let better = |(a, a_weight): (u32, f32), (b, b_weight): (u32, f32)| {
                let is_better = b_weight > a_weight;
                (select_unpredictable(is_better, b, a), select_unpredictable(is_better, b_weight, a_weight))
            };
            *dominant = better(better(pooled(0), pooled(1)), better(pooled(2), pooled(3))).0;
        }
        dominant
    }
}

/// A block and the eight round it, row by row.
#[inline]
pub fn around(land: &Land, block: BlockPos) -> [&Cell; 9] {
    std::array::from_fn(|i| land.cell(block.offset(i as i32 % 3 - 1, i as i32 / 3 - 1)))
}

/// Something of the corners of each of the four squares that meet at the middle of those nine.
#[inline(always)]
pub fn squares<T>(cells: &[&Cell; 9], of: impl Fn(&Cell) -> T) -> [[T; 4]; 4] {
    let square =
        |first: usize| [of(cells[first]), of(cells[first + 1]), of(cells[first + 3]), of(cells[first + 4])];
    [square(0), square(1), square(3), square(4)]
}

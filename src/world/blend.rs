//! How the coasts and countries of neighbouring blocks run into each other, so that no border shows.

use super::{Cell, Land};
use crate::base::{BLOCK, BlockPos, lerp};
use crate::data::{Country, Id};

pub const ROW: usize = BLOCK as usize;
pub const UNDITHERED: &[[f32; ROW]; 2] = &[[0.0; ROW]; 2];

/// Where each grid of a row lies among the middles of the nine blocks around its own, once noise has moved it.
/// A whole row is worked out at once, which the compiler does four grids at a time if it is all inlined.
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

    /// The country with the most weight. Corners of one country pool their weights, which rounds off the corners of blocks.
    #[inline(always)]
    pub fn dominant_country(&self, x: usize, corners: &[Corners; 4]) -> Id<Country> {
        let Corners { countries, matches } = &corners[self.square[x] as usize % 4];
        let Some(matches) = matches else { return countries[0] };
        let east = self.east[x];
        let south = self.south[x];
        let west = 1.0 - east;
        let north = 1.0 - south;
        let mut totals = [0.0; 4];
        for (weight, matches) in
            [west * north, east * north, west * south, east * south].into_iter().zip(matches)
        {
            for (total, is_match) in totals.iter_mut().zip(matches) {
                *total += weight * is_match;
            }
        }
        let better = |a: usize, b: usize| if totals[b] > totals[a] { b } else { a };
        countries[better(better(0, 1), better(2, 3))]
    }
}

/// The countries at the corners of a square.
pub struct Corners {
    countries: [Id<Country>; 4],
    /// 1 for each two corners that have the same country, and 0 for the rest. None if all four have.
    matches: Option<[[f32; 4]; 4]>,
}

#[inline]
pub fn corners_of([nw, ne, sw, se]: [[Id<Country>; 4]; 4]) -> [Corners; 4] {
    let of = |countries @ [a, b, c, d]: [Id<Country>; 4]| {
        let matches_of =
            |own| [f32::from(own == a), f32::from(own == b), f32::from(own == c), f32::from(own == d)];
        Corners {
            countries,
            matches: (countries != [a; 4])
                .then(|| [matches_of(a), matches_of(b), matches_of(c), matches_of(d)]),
        }
    };
    [of(nw), of(ne), of(sw), of(se)]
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

//! How near each block is to those that are marked.

use super::Blocks;
use crate::base::Dir;

/// For each block, a bit for each direction in which the next block is marked.
pub fn neighbours(marked: &Blocks<bool>) -> Blocks<u8> {
    let mut bits = marked.map(|_, _| 0);
    let width = marked.width() as usize;
    for dir in Dir::ALL {
        let (dx, dy) = dir.delta();
        let skips = |delta: i32| (usize::from(delta < 0), usize::from(delta > 0));
        let (x, beyond_x) = skips(dx);
        let (y, beyond_y) = skips(dy);
        for (row, beyond) in bits.values_mut().chunks_mut(width).skip(y).zip(marked.rows().skip(beyond_y)) {
            for (own, &is_marked) in row[x..].iter_mut().zip(&beyond[beyond_x..]) {
                *own |= u8::from(is_marked) << dir as u8;
            }
        }
    }
    bits
}

/// The blocks that are marked, or are next to one that is.
pub fn touching(mut marked: Blocks<bool>) -> Blocks<bool> {
    let neighbours = neighbours(&marked);
    for (own, &bits) in marked.values_mut().iter_mut().zip(neighbours.values()) {
        *own |= bits != 0;
    }
    marked
}

/// Blocks from each block to the nearest that is `marked`, a diagonal counting for 1.4.
pub fn distance_to(marked: &Blocks<bool>) -> Blocks<f32> {
    let width = marked.width() as usize;
    let mut distance = marked.map(|_, &marked| if marked { 0.0_f32 } else { 1e6 });
    let values = distance.values_mut();
    // Cheaper than `f32::min`, which must allow for NaN.
    let least = |a: f32, b: f32| if a < b { a } else { b };
    // One sweep from the top left, then the same sweep over the array turned round.
    for _ in 0..2 {
        for y in 0..width {
            let (above, rest) = values.split_at_mut(y * width);
            let row = &mut rest[..width];
            if let Some(above) = above.rchunks(width).next() {
                for (own, north) in row.iter_mut().zip(above) {
                    *own = least(*own, north + 1.0);
                }
                for (own, north_west) in row[1..].iter_mut().zip(above) {
                    *own = least(*own, north_west + 1.4);
                }
                for (own, north_east) in row.iter_mut().zip(&above[1..]) {
                    *own = least(*own, north_east + 1.4);
                }
            }
            let mut west = f32::MAX;
            for own in row {
                *own = least(*own, west + 1.0);
                west = *own;
            }
        }
        values.reverse();
    }
    distance
}

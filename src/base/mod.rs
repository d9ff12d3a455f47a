//! Geometry, random streams, noise, sight and paths: nothing here knows the game.

mod array;
mod bits;
mod checksum;
mod dice;
mod digest;
mod erased;
mod geometry;
pub mod names;
pub mod noise;
pub mod path;
mod random;
pub mod sight;
#[cfg(test)]
mod tests;

pub use array::Array2;
pub use bits::{BlockBits, GridSet};
pub use checksum::Checksum;
pub use dice::Dice;
pub use digest::{Digested, DigestedGrids, digest};
pub use erased::{Erased, from_ron, to_ron};
pub use geometry::{BLOCK, BlockPos, Dir, GridPos, Rect, Vec2};
pub use random::{Fingerprint, Random, Seed, hash_at};

/// Reads `x` off a curve of points in rising order, holding the end values beyond them.
pub fn along_curve(curve: &[(f32, f32)], x: f32) -> f32 {
    let Some(next) = curve.iter().position(|&(at, _)| at >= x) else {
        return curve.last().map_or(0.0, |&(_, y)| y);
    };
    let (x1, y1) = curve[next];
    if next == 0 {
        return y1;
    }
    let (x0, y0) = curve[next - 1];
    lerp(y0, y1, (x - x0) / (x1 - x0))
}

/// `value.floor() as i32`, for values within four million of zero. On a plain x86-64 that is a call into the C library
/// and then a checked cast, while this is done four values at a time.
#[inline]
pub fn floor_of(value: f32) -> i32 {
    /// An `f32` of this size has no bits left for a fraction.
    const WHOLE: f32 = (3 << 22) as f32;
    let rounded = value + WHOLE;
    rounded.to_bits().wrapping_sub(WHOLE.to_bits() + u32::from(rounded - WHOLE > value)) as i32
}

/// `values.map(change)`, which is not inlined from another unit of code, for loops over every grid of a frame.
#[inline(always)]
pub fn map4<T, U>([a, b, c, d]: [T; 4], change: impl Fn(T) -> U) -> [U; 4] {
    [change(a), change(b), change(c), change(d)]
}

pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

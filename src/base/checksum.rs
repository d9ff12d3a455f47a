//! A quick digest of a few values, to tell whether two games have played alike.

use super::{Fingerprint, GridPos, Random, Seed};

/// A digest being built. Journals store the result, so the arithmetic never changes.
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct Checksum(u64);

impl Checksum {
    /// Starts from the stream's next draw, which leaves the stream as it was.
    pub fn of_stream(random: &Random) -> Checksum {
        Checksum(random.clone().below(u32::MAX as usize) as u64)
    }

    pub fn and(self, number: impl Into<i128>) -> Checksum {
        let bits = number.into() as u64;
        Checksum(Seed(self.0.wrapping_add(1)).at(((bits >> 32) as i32, bits as i32)).0)
    }

    pub fn at(self, pos: GridPos) -> Checksum {
        self.and(pos.x).and(pos.y)
    }

    pub fn text(self, text: &str) -> Checksum {
        self.and(Fingerprint::of(text))
    }

    /// Adds a collection, with the same result whatever its order.
    pub fn in_any_order(self, parts: impl Iterator<Item = Checksum>) -> Checksum {
        self.and(parts.map(|Checksum(bits)| bits).fold(0, u64::wrapping_add))
    }

    pub fn finish(self) -> u32 {
        self.0 as u32
    }
}

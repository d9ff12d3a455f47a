//! Hashing, ranges and shuffles are written out here because saves depend on them never changing.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The number that a world, or one part of it, is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seed(pub u64);

impl Seed {
    /// A 64-bit number is itself; any other text is trimmed, case-folded and hashed.
    pub fn from_text(text: &str) -> Seed {
        let text = text.trim();
        // Going through upper case also folds ß and the two lower case sigmas.
        let folded = || text.to_uppercase().chars().flat_map(char::to_lowercase).collect::<String>();
        Seed(text.parse().unwrap_or_else(|_| Fingerprint::of(&folded())))
    }

    /// The seed of one feature, so that a new draw in one feature moves no other.
    #[inline]
    pub fn part(self, feature: &str) -> Seed {
        Seed(mix(mix(self.0) ^ Fingerprint::of(feature)))
    }

    /// The seed of one position.
    pub fn at(self, pos: impl Into<(i32, i32)>) -> Seed {
        Seed(hash_at(self.0, pos))
    }

    pub fn stream(self) -> Random {
        Random(Pcg32::new(mix(self.0), self.0))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[inline]
fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// Random bits that belong to a position.
#[inline]
pub fn hash_at(salt: u64, pos: impl Into<(i32, i32)>) -> u64 {
    let (x, y) = pos.into();
    mix(salt ^ (u64::from(x as u32) << 32 | u64::from(y as u32)).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// A 64-bit hash of whatever is written to it.
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    #[inline]
    pub fn of(text: &str) -> u64 {
        let mut print = Self::new();
        print.add(text);
        print.finish()
    }

    #[inline]
    pub fn add(&mut self, text: &str) {
        for byte in text.bytes() {
            self.add_byte(byte);
        }
    }

    #[inline]
    fn add_byte(&mut self, byte: u8) {
        self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    }

    #[inline]
    pub fn finish(&self) -> u64 {
        mix(self.0)
    }
}

impl postcard::ser_flavors::Flavor for Fingerprint {
    type Output = u64;

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.add_byte(byte);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u64> {
        Ok(self.finish())
    }
}

#[cfg(test)]
impl fmt::Write for Fingerprint {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.add(text);
        Ok(())
    }
}

/// A stream of random numbers that is the same on every system.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Random(Pcg32);

impl Random {
    #[inline]
    pub fn below(&mut self, limit: usize) -> usize {
        ((u64::from(self.0.next_u32()) * limit as u64) >> 32) as usize
    }

    /// Both ends are possible.
    #[inline]
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1).max(1) as usize) as i32
    }

    pub fn within(&mut self, (low, high): (i32, i32)) -> i32 {
        self.between(low, high)
    }

    /// From 0 up to, but never, 1.
    #[inline]
    pub fn fraction(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// From `-size` to `size`.
    pub fn jitter(&mut self, size: f32) -> f32 {
        (self.fraction() * 2.0 - 1.0) * size
    }

    /// True with this chance in percent.
    pub fn percent(&mut self, chance: f32) -> bool {
        self.fraction() * 100.0 < chance
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len()))
    }

    pub fn pick_weighted<T>(&mut self, choices: impl Iterator<Item = (T, f32)> + Clone) -> Option<T> {
        let mut left = self.fraction() * choices.clone().map(|(_, weight)| weight).sum::<f32>();
        let mut last = None;
        for (choice, weight) in choices.filter(|(_, weight)| *weight > 0.0) {
            last = Some(choice);
            left -= weight;
            if left < 0.0 {
                break;
            }
        }
        last
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in (1..items.len()).rev() {
            items.swap(i, self.below(i + 1));
        }
    }
}

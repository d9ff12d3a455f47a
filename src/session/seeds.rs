//! Seeds that come from chance or from the date.

use crate::base::Seed;
use std::hash::{BuildHasher, RandomState};
use std::time::SystemTime;

/// A seed below this is short enough to read out to a friend.
const SHORT_SEEDS: u64 = 1_000_000_000;
const SECONDS_PER_DAY: u64 = 86_400;

pub(super) fn shortened(seed: Seed) -> Seed {
    Seed(seed.0 % SHORT_SEEDS)
}

/// A random seed.
pub fn fresh_seed() -> Seed {
    shortened(Seed(RandomState::new().hash_one(())))
}

/// The seed that was typed, or a random one if nothing was.
pub fn seed_from(typed: &str) -> Seed {
    if typed.trim().is_empty() { fresh_seed() } else { Seed::from_text(typed) }
}

/// The seed that is the same for everybody, from one midnight UTC to the next.
pub fn daily_seed() -> Seed {
    let day = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / SECONDS_PER_DAY;
    shortened(Seed(day).part("daily"))
}

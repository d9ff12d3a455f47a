//! Which generator made a world or a holdout.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A released generator never changes, because what it makes is not saved. Stored as its number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub enum GeneratorVersion {
    /// The default, because what release 1 stored names no version.
    #[default]
    V1 = 1,
    /// Gives floors their dungeon's rule, set pieces and a keeper's lair, and the land its points of interest. All else
    /// is as generator 1 makes it.
    V2 = 2,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("there is no generator {0}; the newest that this release has is {newest}", newest = GeneratorVersion::NEWEST)]
pub struct UnknownGenerator(pub u32);

impl GeneratorVersion {
    /// What a new game gets.
    pub const NEWEST: GeneratorVersion = GeneratorVersion::V2;

    pub fn number(self) -> u32 {
        self as u32
    }

    /// For `skip_serializing_if`, so that a state of release 1 keeps its hash.
    pub fn is_first(&self) -> bool {
        *self == GeneratorVersion::V1
    }
}

impl TryFrom<u32> for GeneratorVersion {
    type Error = UnknownGenerator;

    fn try_from(number: u32) -> Result<Self, UnknownGenerator> {
        match number {
            1 => Ok(GeneratorVersion::V1),
            2 => Ok(GeneratorVersion::V2),
            _ => Err(UnknownGenerator(number)),
        }
    }
}

impl From<GeneratorVersion> for u32 {
    fn from(version: GeneratorVersion) -> u32 {
        version.number()
    }
}

impl fmt::Display for GeneratorVersion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.number().fmt(f)
    }
}

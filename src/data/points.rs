//! Where in the open country a set piece may stand, which makes it a point of interest.

use super::{Condition, Terrain};
use serde::Deserialize;

/// The letter of a point's centrepiece, whose sprite is its icon.
pub const CENTREPIECE: char = '@';

/// Where a kind of point of interest is put.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Siting {
    pub settings: Vec<Setting>,
    /// Left out, any but the ocean.
    #[serde(default)]
    pub terrains: Vec<Terrain>,
    #[serde(default)]
    pub when: Condition,
    /// In a world of any width.
    pub most: Option<u8>,
    /// With these names, each one has a cave under it, and a world has no more of them than there are names.
    #[serde(default)]
    pub caves: Vec<String>,
}

/// How a point of interest lies to the roads.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Setting {
    /// A few steps from a road.
    Roadside,
    /// The same, at one end of a bridge.
    Bridge,
    /// Off the roads.
    Wild,
    /// Far from any road.
    Remote,
    /// Where a hero of an earlier game died.
    Grave,
}

impl Siting {
    pub fn allows(&self, terrain: Terrain) -> bool {
        if self.terrains.is_empty() { terrain != Terrain::Ocean } else { self.terrains.contains(&terrain) }
    }
}

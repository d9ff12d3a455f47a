//! What play has done to the surface or to one floor. The seed gives the grids, and this is laid over them.

use super::clock::Ticks;
use super::hazards::Overlay;
use super::items::{Piles, is_default};
use super::set_pieces::PlacedPieces;
use super::traps::PlacedTrap;
use crate::base::{DigestedGrids, GridPos, GridSet, Rect};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    /// The grids that the hero knows.
    pub seen: DigestedGrids,
    /// The grids that magic has lit for good.
    pub lit: GridSet,
    pub changes: BTreeMap<GridPos, GridChange>,
    pub piles: Piles,
    pub traps: BTreeMap<GridPos, PlacedTrap>,
    #[serde(default, skip_serializing_if = "PlacedPieces::is_empty")]
    pub set_pieces: PlacedPieces,
    #[serde(default, skip_serializing_if = "is_default")]
    pub overlay: Overlay,
}

/// How a grid differs from what the seed made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum GridChange {
    /// A door that stays open, or a wall that was dug through.
    Opened,
    /// A dungeon's door that has been shut again.
    Shut,
    /// A leaf of a place's gate, open until this time.
    GateOpen { until: Ticks },
}

/// The entries of a map that lie in a rectangle. Grids sort by column, so only its columns are searched.
pub fn within<T>(map: &BTreeMap<GridPos, T>, rect: Rect) -> impl Iterator<Item = (GridPos, &T)> {
    let columns = rect.origin()..rect.origin().offset(rect.w, 0);
    map.range(columns).map(|(&pos, value)| (pos, value)).filter(move |(pos, _)| rect.contains(*pos))
}

impl Area {
    pub fn changes_in(&self, rect: Rect) -> impl Iterator<Item = (GridPos, GridChange)> {
        within(&self.changes, rect).map(|(pos, &change)| (pos, change))
    }

    /// Each leaf of an open gate, with the time from which it may close.
    pub fn open_gates(&self) -> impl Iterator<Item = (GridPos, Ticks)> {
        self.changes.iter().filter_map(|(&pos, change)| match *change {
            GridChange::GateOpen { until } => Some((pos, until)),
            GridChange::Opened | GridChange::Shut => None,
        })
    }
}

//! An area's set pieces. The surface gathers hundreds, so a command must cost only for those that are near.

use super::PlacedPiece;
use crate::base::{Digested, GridPos, Rect};
use crate::data::WIDEST_PLAN;
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

type List = Digested<Vec<Digested<PlacedPiece>>>;

/// In the order that they were added. A piece never moves.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "List")]
pub struct PlacedPieces {
    list: List,
    origins: Vec<GridPos>,
}

impl From<List> for PlacedPieces {
    fn from(list: List) -> Self {
        PlacedPieces { origins: list.iter().map(|placed| placed.origin).collect(), list }
    }
}

impl Serialize for PlacedPieces {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.list.serialize(serializer)
    }
}

impl PlacedPieces {
    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &PlacedPiece> + Clone {
        self.list.iter().map(|placed| &**placed)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut PlacedPiece> {
        self.list.iter_mut().map(|placed| &mut **placed)
    }

    /// All that overlap `rect`, and some that are beside it, each with its index.
    pub fn near(&self, rect: Rect) -> impl Iterator<Item = (usize, &PlacedPiece)> + Clone {
        let rect = rect.grown(WIDEST_PLAN);
        let near = self.origins.iter().enumerate().filter(move |(_, origin)| rect.contains(**origin));
        near.map(|(index, _)| (index, &self[index]))
    }

    /// The same, for a loop that changes them.
    pub fn indices_near(&self, rect: Rect) -> Vec<usize> {
        self.near(rect).map(|(index, _)| index).collect()
    }

    pub fn has_one_at(&self, origin: GridPos) -> bool {
        self.origins.contains(&origin)
    }

    pub fn push(&mut self, placed: PlacedPiece) {
        self.origins.push(placed.origin);
        self.list.push(placed.into());
    }

    pub fn retain(&mut self, is_kept: impl Fn(&PlacedPiece) -> bool) {
        self.list.retain(|placed| is_kept(placed));
        *self = std::mem::take(&mut self.list).into();
    }
}

impl Index<usize> for PlacedPieces {
    type Output = PlacedPiece;

    fn index(&self, index: usize) -> &PlacedPiece {
        &self.list[index]
    }
}

impl IndexMut<usize> for PlacedPieces {
    fn index_mut(&mut self, index: usize) -> &mut PlacedPiece {
        &mut self.list[index]
    }
}

use super::{BlockPos, GridPos};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One bit for each grid of a block: a row to a number, with the west grid in the lowest bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BlockBits(pub [u16; 16]);

impl BlockBits {
    #[inline]
    pub fn get(&self, pos: GridPos) -> bool {
        let (x, y) = pos.in_block();
        self.0[y] >> x & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, pos: GridPos) {
        let (x, y) = pos.in_block();
        self.0[y] |= 1 << x;
    }

    pub fn is_empty(&self) -> bool {
        self.0 == [0; 16]
    }
}

/// A sparse set of grids.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GridSet(BTreeMap<BlockPos, BlockBits>);

impl GridSet {
    pub fn contains(&self, pos: GridPos) -> bool {
        self.0.get(&pos.block()).is_some_and(|bits| bits.get(pos))
    }

    /// Returns whether it is new.
    pub fn insert(&mut self, pos: GridPos) -> bool {
        let bits = self.0.entry(pos.block()).or_default();
        let is_new = !bits.get(pos);
        bits.set(pos);
        is_new
    }

    /// A block that is too far out for its grids to have positions is wrapped round.
    pub fn grids(&self) -> impl Iterator<Item = GridPos> {
        self.0.iter().flat_map(|(block, bits)| {
            let [left, top] = [block.x, block.y].map(|it| it.wrapping_mul(super::BLOCK));
            (0..).zip(bits.0).filter(|&(_, row)| row != 0).flat_map(move |(y, row)| {
                (0..super::BLOCK)
                    .filter(move |x| row >> x & 1 == 1)
                    .map(move |x| GridPos::new(left + x, top + y))
            })
        })
    }

    pub fn in_block(&self, block: BlockPos) -> BlockBits {
        self.0.get(&block).copied().unwrap_or_default()
    }

    #[cfg(test)]
    pub fn blocks(&self) -> impl Iterator<Item = BlockPos> {
        self.0.keys().copied()
    }
}

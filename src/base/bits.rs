use super::{BlockPos, GridPos, hash_at};
use serde::{Deserialize, Serialize, Serializer};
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
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "BTreeMap<BlockPos, BlockBits>")]
pub struct GridSet {
    blocks: BTreeMap<BlockPos, BlockBits>,
    /// The sum of its rows' hashes, which stands for it in a [`digest`](super::digest).
    hash: u64,
}

fn hash_of_row(block: BlockPos, row: usize, bits: u16) -> u64 {
    if bits == 0 { 0 } else { hash_at((row as u64) << 16 | u64::from(bits), (block.x, block.y)) }
}

impl From<BTreeMap<BlockPos, BlockBits>> for GridSet {
    fn from(blocks: BTreeMap<BlockPos, BlockBits>) -> GridSet {
        let rows = blocks.iter().flat_map(|(&block, bits)| {
            bits.0.into_iter().enumerate().map(move |(row, bits)| hash_of_row(block, row, bits))
        });
        GridSet { hash: rows.fold(0, u64::wrapping_add), blocks }
    }
}

impl Serialize for GridSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            self.blocks.serialize(serializer)
        } else {
            self.hash.serialize(serializer)
        }
    }
}

impl GridSet {
    pub fn contains(&self, pos: GridPos) -> bool {
        self.blocks.get(&pos.block()).is_some_and(|bits| bits.get(pos))
    }

    pub fn insert(&mut self, pos: GridPos) {
        let (block, (_, row)) = (pos.block(), pos.in_block());
        let bits = self.blocks.entry(block).or_default();
        let before = hash_of_row(block, row, bits.0[row]);
        bits.set(pos);
        self.hash = self.hash.wrapping_sub(before).wrapping_add(hash_of_row(block, row, bits.0[row]));
    }

    pub fn in_block(&self, block: BlockPos) -> BlockBits {
        self.blocks.get(&block).copied().unwrap_or_default()
    }

    #[cfg(test)]
    pub fn blocks(&self) -> impl Iterator<Item = BlockPos> {
        self.blocks.keys().copied()
    }
}

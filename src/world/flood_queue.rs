//! A priority queue of blocks, lowest first, for flooding the land.

use super::Blocks;
use crate::base::BlockPos;

/// The order of all blocks is known beforehand, so a bit for each does the work of a heap.
pub struct FloodQueue {
    sorted: Vec<BlockPos>,
    /// Each block's index in `sorted`.
    ranks: Blocks<u32>,
    /// A bit for each rank that is in the queue.
    queued: Vec<u64>,
    /// No word of `queued` before this one has a bit set.
    first_word: usize,
}

impl FloodQueue {
    pub fn new(levels: &Blocks<u16>) -> Self {
        // A counting sort. Equal levels go column by column.
        let mut next_rank = vec![0_u32; usize::from(u16::MAX) + 1];
        for &level in levels.values() {
            next_rank[usize::from(level)] += 1;
        }
        let mut total = 0;
        for slot in &mut next_rank {
            let count = *slot;
            *slot = total;
            total += count;
        }
        let mut sorted = vec![BlockPos::default(); levels.values().len()];
        let mut ranks = levels.map(|_, _| 0);
        for x in 0..levels.width() {
            for y in 0..levels.width() {
                let block = BlockPos::new(x, y);
                let rank = &mut next_rank[usize::from(levels[block])];
                sorted[*rank as usize] = block;
                ranks[block] = *rank;
                *rank += 1;
            }
        }
        Self { queued: vec![0; sorted.len().div_ceil(64)], sorted, ranks, first_word: 0 }
    }

    pub fn push(&mut self, block: BlockPos) {
        let rank = self.ranks[block] as usize;
        self.queued[rank / 64] |= 1 << (rank % 64);
        self.first_word = self.first_word.min(rank / 64);
    }

    pub fn pop(&mut self) -> Option<BlockPos> {
        self.first_word += self.queued[self.first_word..].iter().position(|&word| word != 0)?;
        let word = &mut self.queued[self.first_word];
        let rank = self.first_word * 64 + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(self.sorted[rank])
    }
}

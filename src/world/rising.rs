//! Blocks that wait for the rising sea, lowest first.

use super::Blocks;
use crate::base::BlockPos;

/// Their order is known beforehand, so a bit for each does the work of a heap.
pub struct Rising {
    in_order: Vec<BlockPos>,
    turns: Blocks<u32>,
    waiting: Vec<u64>,
    /// No word of `waiting` before this one has a bit set.
    first: usize,
}

impl Rising {
    pub fn new(levels: &Blocks<u16>) -> Self {
        // A counting sort. Equal levels go column by column.
        let mut before = vec![0_u32; usize::from(u16::MAX) + 1];
        levels.values().iter().for_each(|&level| before[usize::from(level)] += 1);
        before.iter_mut().fold(0, |total, count| total + std::mem::replace(count, total));
        let (mut in_order, mut turns) =
            (vec![BlockPos::default(); levels.values().len()], levels.map(|_, _| 0));
        levels.positions().map(|it| BlockPos::new(it.y, it.x)).for_each(|block| {
            let turn = &mut before[usize::from(levels[block])];
            (in_order[*turn as usize], turns[block]) = (block, *turn);
            *turn += 1;
        });
        Self { waiting: vec![0; in_order.len().div_ceil(64)], in_order, turns, first: 0 }
    }

    pub fn push(&mut self, block: BlockPos) {
        let turn = self.turns[block] as usize;
        self.waiting[turn / 64] |= 1 << (turn % 64);
        self.first = self.first.min(turn / 64);
    }

    pub fn pop(&mut self) -> Option<BlockPos> {
        self.first += self.waiting[self.first..].iter().position(|&word| word != 0)?;
        let word = &mut self.waiting[self.first];
        let turn = self.first * 64 + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(self.in_order[turn])
    }
}

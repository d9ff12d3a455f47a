//! Rivers and roads, drawn once as bits so that any block can be built alone.

use super::Blocks;
use crate::base::{BLOCK, BlockBits, BlockPos, GridPos, Vec2};

#[derive(Clone, Copy)]
pub enum Mark {
    Bank,
    River,
    Channel,
    /// Cleared of all that would hide or block a road.
    Verge,
    Road,
    BridgeAcross,
    BridgeAlong,
    Signpost,
}

#[derive(Clone, Default)]
pub struct BlockMarks([BlockBits; Mark::Signpost as usize + 1]);

impl BlockMarks {
    #[inline]
    pub fn has(&self, mark: Mark, pos: GridPos) -> bool {
        self.0[mark as usize].get(pos)
    }

    pub fn any(&self, mark: Mark) -> bool {
        !self.0[mark as usize].is_empty()
    }
}

pub struct Marks(Blocks<Option<Box<BlockMarks>>>);

impl Marks {
    pub fn new(width: i32) -> Self {
        Self(Blocks::filled(BlockPos::default(), width, width, None))
    }

    pub fn in_block(&self, block: BlockPos) -> Option<&BlockMarks> {
        self.0.get(block)?.as_deref()
    }

    pub fn has(&self, mark: Mark, pos: GridPos) -> bool {
        self.in_block(pos.block()).is_some_and(|marks| marks.has(mark, pos))
    }

    pub fn set(&mut self, mark: Mark, pos: GridPos) {
        self.set_row(mark, pos.y, pos.x, pos.x);
    }

    /// Marks a row from `first` to `last`, both included.
    #[inline]
    pub fn set_row(&mut self, mark: Mark, y: i32, mut first: i32, last: i32) {
        while first <= last {
            let start = GridPos::new(first, y);
            let (column, row) = start.in_block();
            let length = (last - first + 1).min(BLOCK - column as i32);
            if let Some(marks) = self.0.get_mut(start.block()) {
                marks.get_or_insert_default().0[mark as usize].0[row] |=
                    (((1_u32 << length) - 1) << column) as u16;
            }
            first += length;
        }
    }

    pub fn set_disc(&mut self, mark: Mark, centre: Vec2, radius: f32) {
        // `f32::ceil` is a call into the C library on a plain x86-64.
        let ceiling = |value: f32| value as i32 + i32::from((value as i32 as f32) < value);
        for y in ceiling(centre.y - radius)..=(centre.y + radius) as i32 {
            let rise = y as f32 - centre.y;
            let half = (radius * radius - rise * rise).max(0.0).sqrt();
            self.set_row(mark, y, ceiling(centre.x - half), (centre.x + half) as i32);
        }
    }
}

//! Rivers and roads, drawn once as bits so that any block can be built alone.

use super::Blocks;
use crate::base::{BLOCK, BlockBits, BlockPos, GridPos, Vec2, floor_of};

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

    #[inline]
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

    /// Marks discs, each a centre and a radius, that mostly overlap the one before.
    pub fn set_discs(&mut self, mark: Mark, discs: impl Iterator<Item = (Vec2, f32)>) {
        const ROWS: usize = 32;
        let mut draw =
            |(y, west, east): (i32, f32, f32)| self.set_row(mark, y, -floor_of(-west), floor_of(east));
        // Each row's run grows for as long as the discs touch it, and is only then drawn.
        let mut runs = [(0, 1.0_f32, 0.0_f32); ROWS];
        for (centre, radius) in discs {
            for y in -floor_of(radius - centre.y)..floor_of(centre.y + radius) + 1 {
                let rise = y as f32 - centre.y;
                let half = (radius * radius - rise * rise).max(0.0).sqrt();
                let (west, east, run) = (centre.x - half, centre.x + half, &mut runs[y as usize % ROWS]);
                if run.0 == y && west <= run.2 && run.1 <= east {
                    *run = (y, west.min(run.1), east.max(run.2));
                } else {
                    draw(std::mem::replace(run, (y, west, east)));
                }
            }
        }
        runs.into_iter().for_each(draw);
    }
}

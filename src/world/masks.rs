//! Rivers and roads, drawn once as bits so that any block can be built alone.

use super::Blocks;
use crate::base::{BLOCK, BlockBits, BlockPos, GridPos, Rect, Vec2, floor_of};

/// One layer of bits.
#[derive(Clone, Copy)]
pub enum Mask {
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

/// Every mask of one block.
#[derive(Clone, Default)]
pub struct BlockMasks([BlockBits; Mask::Signpost as usize + 1]);

impl BlockMasks {
    #[inline]
    pub fn has(&self, mask: Mask, pos: GridPos) -> bool {
        self.0[mask as usize].get(pos)
    }

    pub fn any(&self, mask: Mask) -> bool {
        !self.0[mask as usize].is_empty()
    }

    /// The grids that have any of these masks.
    #[inline]
    pub fn union(&self, masks: &[Mask]) -> BlockBits {
        let mut union = BlockBits::default();
        for &mask in masks {
            for (row, bits) in union.0.iter_mut().zip(self.0[mask as usize].0) {
                *row |= bits;
            }
        }
        union
    }
}

/// Part of one row that is waiting to be drawn.
#[derive(Clone, Copy)]
struct Run {
    y: i32,
    west: f32,
    east: f32,
}

/// The masks of every block that has any.
pub struct Masks(Blocks<Option<Box<BlockMasks>>>);

impl Masks {
    pub fn new(width: i32) -> Self {
        Self(Blocks::filled(BlockPos::default(), width, width, None))
    }

    #[inline]
    pub fn in_block(&self, block: BlockPos) -> Option<&BlockMasks> {
        self.0.get(block)?.as_deref()
    }

    #[inline]
    pub fn has(&self, mask: Mask, pos: GridPos) -> bool {
        self.in_block(pos.block()).is_some_and(|masks| masks.has(mask, pos))
    }

    pub fn has_bridge(&self, pos: GridPos) -> bool {
        self.has(Mask::BridgeAcross, pos) || self.has(Mask::BridgeAlong, pos)
    }

    /// Whether any grid of `rect` has any of these masks.
    pub fn touches(&self, masks: &[Mask], rect: Rect) -> bool {
        rect.blocks().any(|block| {
            let Some(BlockMasks(layers)) = self.in_block(block) else { return false };
            let part = block.rect().intersection(rect);
            let (column, row) = part.origin().in_block();
            let columns = (((1_u32 << part.w) - 1) << column) as u16;
            let mut rows = masks.iter().flat_map(|&mask| &layers[mask as usize].0[row..][..part.h as usize]);
            rows.any(|bits| bits & columns != 0)
        })
    }

    pub fn set(&mut self, mask: Mask, pos: GridPos) {
        self.set_row(mask, pos.y, pos.x, pos.x);
    }

    /// Sets a row from `first` to `last`, both included.
    #[inline]
    pub fn set_row(&mut self, mask: Mask, y: i32, mut first: i32, last: i32) {
        while first <= last {
            let start = GridPos::new(first, y);
            let (column, row) = start.in_block();
            let length = (last - first + 1).min(BLOCK - column as i32);
            if let Some(masks) = self.0.get_mut(start.block()) {
                let BlockMasks(layers) = &mut **masks.get_or_insert_default();
                let BlockBits(rows) = &mut layers[mask as usize];
                rows[row] |= (((1_u32 << length) - 1) << column) as u16;
            }
            first += length;
        }
    }

    /// Sets discs, each a centre and a radius, that mostly overlap the one before.
    pub fn set_discs(&mut self, mask: Mask, discs: impl Iterator<Item = (Vec2, f32)>) {
        const ROWS: usize = 32;
        let mut draw = |run: Run| self.set_row(mask, run.y, -floor_of(-run.west), floor_of(run.east));
        // Each row's run grows for as long as the discs touch it, and is only then drawn.
        let mut runs = [Run { y: 0, west: 1.0, east: 0.0 }; ROWS];
        for (centre, radius) in discs {
            for y in -floor_of(radius - centre.y)..floor_of(centre.y + radius) + 1 {
                let rise = y as f32 - centre.y;
                let half = (radius * radius - rise * rise).max(0.0).sqrt();
                let new = Run { y, west: centre.x - half, east: centre.x + half };
                let run = &mut runs[y as usize % ROWS];
                if run.y == y && new.west <= run.east && run.west <= new.east {
                    *run = Run { y, west: new.west.min(run.west), east: new.east.max(run.east) };
                } else {
                    draw(*run);
                    *run = new;
                }
            }
        }
        for run in runs {
            draw(run);
        }
    }
}

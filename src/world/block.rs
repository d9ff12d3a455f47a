//! One block of grids, built alone: nature first, then rivers, points of interest, roads, mouths, places and settlements over it.

use super::masks::{BlockMasks, Mask};
use super::{Mouth, Place, Tile, World, cover};
use crate::base::{Array2, BLOCK, BlockBits, BlockPos, GridPos, Rect};
use crate::data::{Feature, Ground, Id, Terrain, TileKind};

/// Grids of cleared ground outside a wall.
const APRON: i32 = 2;

/// The tiles of one block.
pub struct Block {
    pub pos: BlockPos,
    pub rows: [[Tile; BLOCK as usize]; BLOCK as usize],
}

impl Block {
    #[inline]
    pub fn at(&self, pos: GridPos) -> Tile {
        let (x, y) = pos.in_block();
        self.rows[y][x]
    }

    /// Copies the part that lies in `rect`.
    pub fn copy_into(&self, tiles: &mut Array2<GridPos, Tile>, rect: Rect) {
        let part = self.pos.rect().intersection(rect);
        for y in part.y..part.bottom() {
            let start = GridPos::new(part.x, y);
            let (column, row) = start.in_block();
            tiles
                .run_mut(start, part.w as usize)
                .copy_from_slice(&self.rows[row][column..][..part.w as usize]);
        }
    }

    /// Replaces each of its tiles that lies in `rect`.
    pub fn change(&mut self, rect: Rect, change: impl Fn(GridPos, Tile) -> Tile) {
        for pos in self.pos.rect().intersection(rect).grids() {
            let (x, y) = pos.in_block();
            self.rows[y][x] = change(pos, self.rows[y][x]);
        }
    }

    /// Replaces each of its tiles that is one of `grids`.
    fn change_each(&mut self, grids: BlockBits, change: impl Fn(GridPos, Tile) -> Tile) {
        for (y, (row, mut bits)) in (0..).zip(self.rows.iter_mut().zip(grids.0)) {
            while bits != 0 {
                let x = bits.trailing_zeros() as usize;
                row[x] = change(self.pos.origin().offset(x as i32, y), row[x]);
                bits &= bits - 1;
            }
        }
    }
}

impl World {
    /// A block before anything was built on it.
    pub fn wild_block(&self, pos: BlockPos) -> Block {
        self.wild_part(pos, pos.rect())
    }

    /// The same, with only the grids within `wanted` sure to be made.
    pub(super) fn wild_part(&self, pos: BlockPos, wanted: Rect) -> Block {
        let part = pos.rect().intersection(wanted);
        let mut block = Block { pos, rows: [[self.open_sea(); BLOCK as usize]; BLOCK as usize] };
        self.ground_cover.fill(&self.land, part, &mut block.rows);
        if let Some(masks) = self.masks.in_block(pos).filter(|masks| masks.any(Mask::Bank)) {
            block.change_each(masks.union(&[Mask::Bank, Mask::Channel]), |pos, tile| {
                self.with_river(masks, pos, tile)
            });
        }
        block
    }

    pub fn block(&self, pos: BlockPos) -> Block {
        let mut block = self.wild_block(pos);
        for point in self.points_clearing(pos.rect()) {
            block.change(point.clearing(), |pos, tile| self.with_point(point, pos, tile));
        }
        let near = pos.rect().grown(APRON);
        let place = self.places.iter().find(|place| place.rect.overlaps(near));
        if let Some(place) = place {
            block.change(place.rect.grown(APRON), |pos, tile| self.with_place(place, pos, tile));
        }
        if let Some(masks) =
            self.masks.in_block(pos).filter(|masks| masks.any(Mask::Verge) || masks.any(Mask::Signpost))
        {
            let walled = |pos| place.is_some_and(|place| place.rect.contains(pos));
            block.change_each(
                masks.union(&[
                    Mask::Verge,
                    Mask::Road,
                    Mask::BridgeAcross,
                    Mask::BridgeAlong,
                    Mask::Signpost,
                ]),
                |pos, tile| if walled(pos) { tile } else { self.with_road(masks, pos, tile) },
            );
        }
        for mouth in self.mouths.iter().filter(|mouth| mouth.clearing().overlaps(near)) {
            block.change(mouth.clearing(), |pos, tile| self.with_mouth(mouth, pos, tile));
        }
        for settlement in self.settlements.iter().filter(|settlement| settlement.rect.overlaps(near)) {
            block.change(settlement.rect.grown(APRON), |pos, tile| {
                self.with_settlement(settlement, pos, tile)
            });
        }
        block
    }

    /// The tile of the sea at the edge of the world.
    pub fn open_sea(&self) -> Tile {
        self.ground_cover.abyss_of(self.land.cell(BlockPos::default()).wet_country)
    }

    pub(super) fn with_ground(&self, tile: Tile, ground: Id<Ground>, feature: Option<Id<Feature>>) -> Tile {
        cover::tile(self.tables(), tile.country, ground, feature)
    }

    /// Level open ground, keeping the flowers.
    pub(super) fn cleared(&self, tile: Tile) -> Tile {
        match (tile.kind, self.tables().grounds[tile.ground].kind) {
            (TileKind::Open, _) => tile,
            (TileKind::Tree | TileKind::Slow, TileKind::Open) => self.with_ground(tile, tile.ground, None),
            _ => self.with_ground(tile, self.tables().countries[tile.country].turf.id(), None),
        }
    }

    fn with_place(&self, place: &Place, pos: GridPos, tile: Tile) -> Tile {
        let turf = self.tables().countries[self.land.cell(place.rect.centre().block()).dry_country].turf.id();
        match place.layout.plots.get(pos) {
            Some(plot) => self.with_ground(tile, plot.ground.unwrap_or(turf), plot.feature),
            None if place.rect.grown(1).contains(pos) => self.with_ground(tile, turf, None),
            None => self.cleared(tile),
        }
    }

    pub(super) fn is_at_sea(&self, tile: Tile) -> bool {
        self.tables().countries[tile.country].terrain == Terrain::Ocean
    }

    fn with_river(&self, masks: &BlockMasks, pos: GridPos, tile: Tile) -> Tile {
        let parts = &self.tables().generator.parts;
        if masks.has(Mask::Channel, pos) && !(self.is_at_sea(tile) && tile.kind == TileKind::Deep) {
            self.with_ground(tile, parts.channel.id(), None)
        } else if self.is_at_sea(tile) || !masks.has(Mask::Bank, pos) {
            tile
        } else if masks.has(Mask::River, pos) {
            self.with_ground(tile, parts.shallows.id(), None)
        } else {
            let reeds =
                self.ground_cover.chance_at(pos) >> 40 & 7 == 0 && self.land.cell(pos.block()).warmth > 0.2;
            self.with_ground(
                tile,
                self.ground_cover.bank_of(tile.country).ground,
                reeds.then_some(parts.reeds.id()),
            )
        }
    }

    fn with_road(&self, masks: &BlockMasks, pos: GridPos, tile: Tile) -> Tile {
        let parts = &self.tables().generator.parts;
        let has = |mask| masks.has(mask, pos);
        if has(Mask::BridgeAcross) || has(Mask::BridgeAlong) {
            let deck = if has(Mask::BridgeAlong) { &parts.bridge_along } else { &parts.bridge_across };
            self.with_ground(
                tile,
                if tile.kind.is_water() { tile.ground } else { parts.road.id() },
                Some(deck.id()),
            )
        } else if has(Mask::Road) {
            self.with_ground(tile, parts.road.id(), None)
        } else if self.is_at_sea(tile) || has(Mask::River) {
            tile
        } else if has(Mask::Signpost) {
            self.with_ground(tile, self.cleared(tile).ground, Some(parts.signpost.id()))
        } else if has(Mask::Verge) {
            self.cleared(tile)
        } else {
            tile
        }
    }

    fn with_mouth(&self, mouth: &Mouth, pos: GridPos, tile: Tile) -> Tile {
        let parts = &self.tables().generator.parts;
        if pos == mouth.pos {
            self.with_ground(tile, parts.road.id(), Some(self.tables().dungeons[mouth.dungeon].mouth.id()))
        } else if mouth.rock().contains(pos) {
            self.with_ground(tile, self.cleared(tile).ground, Some(parts.mouth_side.id()))
        } else if mouth.forecourt().contains(pos) {
            self.with_ground(tile, parts.road.id(), None)
        } else if tile.kind == TileKind::Road {
            tile
        } else {
            self.cleared(tile)
        }
    }
}

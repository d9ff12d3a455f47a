//! Where the dungeons open: the shallow ones near home, the deep ones far from anywhere.

use super::cover::GroundCover;
use super::sites::Site;
use super::water::Water;
use super::{Land, WorldError, clear_blocks, dangers_by_law, proximity};
use crate::base::{BlockPos, GridPos, Rect, lerp};
use crate::data::{Dungeon, GameData, Id, Terrain, WORLD_WIDTHS};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The entrance of a dungeon.
pub struct Mouth {
    pub dungeon: Id<Dungeon>,
    /// The way down. It opens to the south.
    pub pos: GridPos,
}

impl Mouth {
    /// The way down and the rock about it.
    pub fn rock(&self) -> Rect {
        Rect::at(self.pos.offset(-1, -1), 3, 2)
    }

    /// The paving in front of it.
    pub fn forecourt(&self) -> Rect {
        Rect::at(self.pos.offset(-1, 1), 3, 2)
    }

    /// The ground that is cleared round it.
    pub fn clearing(&self) -> Rect {
        Rect::at(self.pos.offset(-3, -2), 7, 7)
    }
}

/// One for each dungeon, in their order.
pub fn place(
    data: &GameData,
    land: &Land,
    ground_cover: &GroundCover,
    sites: &[Site],
) -> Result<Vec<Mouth>, WorldError> {
    let rules = &data.generator.mouths;
    let mut centres = land.cells.map(|_, _| false);
    let mut free = land.cells.map(|_, cell| cell.mainland && !cell.river);
    for site in sites {
        centres[site.block] = true;
        clear_blocks(&mut free, site.grounds().grown(32));
    }
    let from_places = proximity::distance_to(&centres);
    let dangers = dangers_by_law(data).map(f32::from);
    let mut by_terrain = Terrain::ALL.map(|_| Vec::new());
    for block in free.positions().filter(|&block| free[block]) {
        by_terrain[land.cells[block].terrain as usize].push(block);
    }
    let deepest = data.dungeons.iter().map(|(_, dungeon)| dungeon.depths.min).max().unwrap_or(1);

    let mut mouths: Vec<Mouth> = Vec::new();
    for (id, dungeon) in data.dungeons.iter() {
        let depth = f32::from(dungeon.depths.min);
        let rank = (depth - 1.0) / f32::from(deepest.max(2) - 1);
        let from_home = lerp(
            rules.from_home.shallowest,
            rules.from_home.deepest * land.width() as f32 / *WORLD_WIDTHS.start() as f32,
            rank,
        );
        let remoteness = lerp(rules.from_places.shallowest, rules.from_places.deepest, rank);
        let unfitness = |block: BlockPos| {
            let cell = &land.cells[block];
            let in_its_country = dungeon.countries.iter().any(|country| country.id() == cell.dry_country);
            (block.distance(sites[0].block) - from_home).abs() * lerp(1.0, 0.15, rank)
                + (from_places[block] - remoteness).abs() * lerp(0.3, 2.0, rank)
                // No fitting country makes up for a deep dungeon on the doorstep of a place.
                + (0.7 * remoteness - from_places[block]).max(0.0) * 30.0 * rank
                + (dangers[usize::from(cell.law)] - depth).abs() * lerp(1.2, 0.4, rank)
                + if in_its_country { 0.0 } else { lerp(2.0, 16.0, rank) }
        };
        let mouth_in = |block: BlockPos| Mouth { dungeon: id, pos: block.centre() };
        let has_room = |block: BlockPos| {
            land.cell(block.offset(0, 1)).water == Water::None
                && block.offset(0, 1).around(1).all(|near| !land.cell(near).river)
                && mouths.iter().all(|other| other.pos.block().distance(block) >= rules.spacing)
                && mouth_in(block).clearing().grids().all(|grid| ground_cover.coast_at(land, grid) > 0.0)
                && data.countries[ground_cover.country_at(land, block.centre())].terrain == dungeon.terrain
        };
        // Checking for room is slow, so it is done from the fittest block on, until one has it.
        let ranked = |&block: &BlockPos| Reverse(((unfitness(block) * 1e3) as u32, block));
        let mut fittest: BinaryHeap<_> = by_terrain[dungeon.terrain as usize].iter().map(ranked).collect();
        let best =
            std::iter::from_fn(|| fittest.pop()).map(|Reverse((_, block))| block).find(|&b| has_room(b));
        mouths.push(mouth_in(best.ok_or_else(|| WorldError::NoRoom(dungeon.name.clone()))?));
    }
    Ok(mouths)
}

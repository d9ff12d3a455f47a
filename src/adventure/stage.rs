//! The grids that are live: on the surface, a window of 9×9 blocks; underground, the whole floor.

use super::State;
use crate::base::{Array2, BLOCK, BlockPos, GridPos, Rect};
use crate::data::{Feature, GameData, Ref, TileKind};
use crate::world::{Tile, World};

pub const WINDOW_BLOCKS: i32 = 9;

#[derive(Clone, Copy, Default)]
pub struct Sighting {
    pub opaque: bool,
    pub known: bool,
    /// Nothing blocks the line from the hero, though it may be too dark to see.
    pub in_line: bool,
    pub visible: bool,
    /// By a lamp, lava or the like.
    pub lit: bool,
    /// What shows over this grid has been added to the hero's knowledge.
    pub seen_closely: bool,
}

pub struct Stage {
    pub rect: Rect,
    pub tiles: Array2<GridPos, Tile>,
    pub sight: Array2<GridPos, Sighting>,
    /// Holds every grid that is in line.
    pub last_look: Rect,
    /// On a floor, where a thing that is to be fetched lies.
    pub nook: Option<GridPos>,
    lights_placed: bool,
}

impl Stage {
    pub fn new(tiles: Array2<GridPos, Tile>, rect: Rect) -> Stage {
        let sight = tiles.map(|_, tile| Sighting { opaque: tile.kind.blocks_sight(), ..Sighting::default() });
        Stage {
            rect,
            tiles,
            sight,
            last_look: Rect::at(rect.origin(), 0, 0),
            nook: None,
            lights_placed: false,
        }
    }

    pub fn empty() -> Stage {
        Stage::new(Array2::from_values(GridPos::default(), 0, 0, Vec::new()), Rect::default())
    }

    /// The window around `centre`, taking from `old` the blocks that it shares.
    pub fn of_surface(world: &World, centre: BlockPos, state: &State, old: Option<&Stage>) -> Stage {
        let rect = Rect::centred(centre.centre(), WINDOW_BLOCKS * BLOCK, WINDOW_BLOCKS * BLOCK);
        let kept = old.map_or(Rect::default(), |old| old.rect.intersection(rect));
        let mut tiles = Array2::filled(rect.origin(), rect.w, rect.h, world.open_sea());
        let mut sight = Array2::filled(rect.origin(), rect.w, rect.h, Sighting::default());
        if let Some(old) = old.filter(|_| kept.w > 0) {
            for start in (kept.y..kept.bottom()).map(|y| GridPos::new(kept.x, y)) {
                let length = kept.w as usize;
                tiles.run_mut(start, length).copy_from_slice(old.tiles.run(start, length));
                sight.run_mut(start, length).copy_from_slice(old.sight.run(start, length));
            }
        }
        for block in rect.blocks().filter(|block| !kept.contains(block.origin())) {
            let (built, seen) = (state.frontier.block(world, block), state.knowledge.seen.in_block(block));
            built.copy_into(&mut tiles, rect);
            for (y, row) in built.rows.iter().enumerate() {
                let sightings = sight.run_mut(block.origin().offset(0, y as i32), row.len());
                for (x, (sighting, tile)) in sightings.iter_mut().zip(row).enumerate() {
                    (sighting.opaque, sighting.known) = (tile.kind.blocks_sight(), seen.0[y] >> x & 1 == 1);
                }
            }
        }
        let last_look = old.map_or(Rect::default(), |old| old.last_look).intersection(rect);
        let mut stage = Stage { rect, tiles, sight, last_look, nook: None, lights_placed: false };
        state.open_gates.iter().for_each(|(gate, _)| stage.set_gate(*gate, true));
        stage
    }

    /// Beyond the stage, all is rock.
    #[inline]
    pub fn kind(&self, pos: GridPos) -> TileKind {
        self.tiles.get(pos).map_or(TileKind::Rock, |tile| tile.kind)
    }

    #[inline]
    pub fn sighting(&self, pos: GridPos) -> Sighting {
        self.sight.get(pos).copied().unwrap_or_default()
    }

    pub fn is_shut_gate(&self, pos: GridPos) -> bool {
        self.kind(pos) == TileKind::Gate && self.sighting(pos).opaque
    }

    pub fn set_gate(&mut self, gate: [GridPos; 2], open: bool) {
        for pos in gate {
            if let Some(sighting) = self.sight.get_mut(pos) {
                sighting.opaque = !open;
            }
        }
    }

    /// Opens a door, or clears a wall.
    pub fn break_open(&mut self, data: &GameData, pos: GridPos, open_door: &Ref<Feature>) {
        let tile = self.tiles[pos];
        self.tiles[pos] = tile.with(data, (tile.kind == TileKind::Gate).then(|| open_door.id()));
        self.sight[pos].opaque = false;
    }

    /// Only the dark needs this, so it waits until then.
    pub fn place_lights(&mut self, data: &GameData) {
        if std::mem::replace(&mut self.lights_placed, true) {
            return;
        }
        for (pos, tile) in self.tiles.positions().zip(self.tiles.values()) {
            let reach = tile.light(data);
            if reach > 0 {
                for near in pos.around(reach).filter(|near| near.distance(pos) <= reach as f32 + 0.5) {
                    if let Some(sighting) = self.sight.get_mut(near) {
                        sighting.lit = true;
                    }
                }
            }
        }
    }
}

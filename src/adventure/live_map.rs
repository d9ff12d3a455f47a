//! The grids that are in play: on the surface, a window of 9×9 blocks; underground, the whole floor.

use super::State;
use super::actors::{Actor, Controller, Mood};
use super::area::{Area, GridChange};
use super::hazards::HazardFlags;
use crate::base::{Array2, BLOCK, BlockPos, GridPos, Rect, sight};
use crate::data::{Feature, GameData, Id, TileKind};
use crate::world::{Block, Floor, Tile, Tracts, World};

pub const WINDOW_BLOCKS: i32 = 9;
/// One whom a hazard hides is seen from this many grids away, and no further.
const COVER_RANGE: i32 = 2;

/// What is worked out about a grid from its tile, its change and the hero's sight.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct GridFlags {
    pub is_opaque: bool,
    pub is_open_gate: bool,
    pub is_known: bool,
    /// Nothing blocks the line from the hero, though it may be too dark to see.
    pub is_in_line: bool,
    pub is_visible: bool,
    /// By a lamp, lava or the like.
    pub is_lit: bool,
    /// What shows over this grid has been added to the hero's knowledge.
    pub is_studied: bool,
    pub hazards: HazardFlags,
}

pub struct LiveMap {
    pub rect: Rect,
    pub tiles: Array2<GridPos, Tile>,
    pub flags: Array2<GridPos, GridFlags>,
    /// Holds every grid that is in line with the hero.
    pub sight_bounds: Rect,
    /// Where the hero stood when that was worked out.
    pub eye: GridPos,
    /// Whether the hero's field of view must be worked out again.
    pub is_sight_stale: bool,
    /// On a floor, where a thing that is to be fetched lies.
    pub fetch_spot: Option<GridPos>,
    /// On a floor that has one, the keeper's lair.
    pub lair: Option<Rect>,
    /// On a floor whose dungeon has a rule.
    pub tracts: Option<Tracts>,
    /// What a door here becomes when it is opened.
    open_door: Id<Feature>,
    are_lights_placed: bool,
}

/// A block of the surface as it now stands.
pub fn surface_block(world: &World, state: &State, pos: BlockPos) -> Block {
    let mut block = state.frontier.block(world, pos);
    for (grid, change) in state.surface.changes_in(pos.rect()) {
        let open_door = world.data.settlements.open_door.id();
        block.change(Rect::at(grid, 1, 1), |_, tile| changed(&world.data, tile, change, open_door));
    }
    block
}

fn window_of(state: &State) -> Rect {
    Rect::centred(state.window.centre(), WINDOW_BLOCKS * BLOCK, WINDOW_BLOCKS * BLOCK)
}

fn changed(data: &GameData, tile: Tile, change: GridChange, open_door: Id<Feature>) -> Tile {
    match change {
        GridChange::Opened => tile.with(data, (tile.kind == TileKind::Gate).then_some(open_door)),
        GridChange::Shut => tile.with(data, Some(data.generator.parts.dungeon_door.id())),
        GridChange::GateOpen { .. } => tile,
    }
}

impl LiveMap {
    pub fn new(tiles: Array2<GridPos, Tile>, rect: Rect, open_door: Id<Feature>) -> LiveMap {
        let flags =
            tiles.map(|_, tile| GridFlags { is_opaque: tile.kind.blocks_sight(), ..GridFlags::default() });
        LiveMap::from_parts(rect, tiles, flags, open_door)
    }

    fn from_parts(
        rect: Rect,
        tiles: Array2<GridPos, Tile>,
        flags: Array2<GridPos, GridFlags>,
        open_door: Id<Feature>,
    ) -> LiveMap {
        LiveMap {
            rect,
            tiles,
            flags,
            sight_bounds: Rect::at(rect.origin(), 0, 0),
            eye: rect.origin(),
            is_sight_stale: true,
            fetch_spot: None,
            lair: None,
            tracts: None,
            open_door,
            are_lights_placed: false,
        }
    }

    /// For the moment between leaving a floor and arriving elsewhere.
    pub fn empty(data: &GameData) -> LiveMap {
        let tiles = Array2::from_values(GridPos::default(), 0, 0, Vec::new());
        LiveMap::new(tiles, Rect::default(), data.settlements.open_door.id())
    }

    pub fn of_floor(floor: &Floor, area: &Area, data: &GameData) -> LiveMap {
        let open_door = data.generator.parts.dungeon_door_open.id();
        let mut map = LiveMap::new(floor.tiles.clone(), floor.rect, open_door);
        map.apply_changes(data, area, floor.rect);
        for pos in floor.rect.grids() {
            let flags = &mut map.flags[pos];
            flags.is_known = area.seen.contains(pos);
            flags.is_lit = area.lit.contains(pos) || floor.lit_rooms.iter().any(|room| room.contains(pos));
        }
        map.fetch_spot = Some(floor.fetch_spot);
        map.lair = floor.lair;
        map.tracts = floor.tracts.clone();
        map
    }

    /// The state's live window.
    pub fn of_surface(world: &World, state: &State) -> LiveMap {
        let rect = window_of(state);
        let mut map = LiveMap::from_parts(
            rect,
            Array2::filled(rect.origin(), rect.w, rect.h, world.open_sea()),
            Array2::filled(rect.origin(), rect.w, rect.h, GridFlags::default()),
            world.data.settlements.open_door.id(),
        );
        for block in rect.blocks() {
            map.build_block(world, state, block);
        }
        map
    }

    /// Becomes the state's live window, keeping the blocks that it already has.
    pub fn scroll(&mut self, world: &World, state: &State) {
        let (old, rect) = (self.rect, window_of(state));
        if old.w != rect.w || !old.overlaps(rect) {
            *self = LiveMap::of_surface(world, state);
            return;
        }
        self.rect = rect;
        self.tiles.scroll_to(rect.origin());
        self.flags.scroll_to(rect.origin());
        self.sight_bounds = self.sight_bounds.intersection(rect);
        self.is_sight_stale = true;
        self.are_lights_placed = false;
        for block in rect.blocks().filter(|block| !old.contains(block.origin())) {
            self.build_block(world, state, block);
        }
    }

    fn build_block(&mut self, world: &World, state: &State, pos: BlockPos) {
        let block = state.frontier.block(world, pos);
        let seen = state.surface.seen.in_block(pos);
        block.copy_into(&mut self.tiles, self.rect);
        for (y, row) in block.rows.iter().enumerate() {
            let start = pos.origin().offset(0, y as i32);
            for (x, (flags, tile)) in self.flags.run_mut(start, row.len()).iter_mut().zip(row).enumerate() {
                let is_known = seen.0[y] >> x & 1 == 1;
                *flags = GridFlags { is_opaque: tile.kind.blocks_sight(), is_known, ..GridFlags::default() };
            }
        }
        self.apply_changes(&world.data, &state.surface, pos.rect());
    }

    fn apply_changes(&mut self, data: &GameData, area: &Area, rect: Rect) {
        for (pos, change) in area.changes_in(rect) {
            self.apply_change(data, pos, Some(change));
        }
        area.overlay.show_in(data, self, rect);
    }

    /// Puts a prop or its wreck on a grid, or clears it. None of them blocks sight.
    pub fn set_feature(&mut self, data: &GameData, pos: GridPos, feature: Option<Id<Feature>>) {
        if let Some(tile) = self.tiles.get(pos).map(|tile| tile.with(data, feature)) {
            self.set_tile(pos, tile);
            self.are_lights_placed &= tile.light(data) == 0;
        }
    }

    /// Replaces a tile of the map. Water under ice is firm ground.
    pub fn set_tile(&mut self, pos: GridPos, tile: Tile) {
        let is_bridged = tile.kind.is_water() && self.flags[pos].hazards.bridges();
        self.tiles[pos] = if is_bridged { Tile { kind: TileKind::Open, ..tile } } else { tile };
    }

    /// Shows a grid's change, or with none shuts its gate. A grid outside the map is passed over.
    pub fn apply_change(&mut self, data: &GameData, pos: GridPos, change: Option<GridChange>) {
        let Some(tile) = self.tiles.get_mut(pos) else { return };
        if let Some(change) = change {
            *tile = changed(data, *tile, change, self.open_door);
        }
        let flags = &mut self.flags[pos];
        flags.is_open_gate = matches!(change, Some(GridChange::GateOpen { .. }));
        flags.is_opaque = tile.kind.blocks_sight() && !flags.is_open_gate;
    }

    /// Beyond the map, all is rock.
    #[inline]
    pub fn kind(&self, pos: GridPos) -> TileKind {
        self.tiles.get(pos).map_or(TileKind::Rock, |tile| tile.kind)
    }

    #[inline]
    pub fn flags_at(&self, pos: GridPos) -> GridFlags {
        self.flags.get(pos).copied().unwrap_or_default()
    }

    #[inline]
    pub fn is_visible(&self, pos: GridPos) -> bool {
        self.flags_at(pos).is_visible
    }

    /// Whether a grid stops sight and shots, as all beyond the map does.
    #[inline]
    pub fn is_opaque(&self, pos: GridPos) -> bool {
        self.flags.get(pos).is_none_or(|flags| flags.is_opaque)
    }

    /// Whether the hero sees an actor.
    pub fn shows(&self, actor: &Actor) -> bool {
        let is_hidden = || self.hides(actor.pos(), self.eye) && actor.controller != Controller::Follower;
        actor.mood != Mood::Lurking && self.is_visible(actor.pos()) && !is_hidden()
    }

    /// Whether smoke or tall grass on a grid hides whoever is there from a viewer.
    #[inline]
    pub fn hides(&self, pos: GridPos, viewer: GridPos) -> bool {
        self.flags_at(pos).hazards.hides() && pos.steps_to(viewer) > COVER_RANGE
    }

    /// Whether nothing opaque, and no smoke, lies between two grids.
    pub fn has_line(&self, from: GridPos, to: GridPos) -> bool {
        let between = from.steps_to(to) - 1;
        let blocks =
            |&pos: &GridPos| self.flags.get(pos).is_none_or(|it| it.is_opaque || it.hazards.blocks_sight());
        between < 1 || sight::lines(from, to, between).any(|line| !line.iter().any(blocks))
    }

    /// Whether a grid is a shut gate or a shut door.
    pub fn is_shut(&self, pos: GridPos) -> bool {
        self.kind(pos) == TileKind::Gate && !self.flags_at(pos).is_open_gate
    }

    /// Marks the grids that lamps light. Only the dark needs this, so it waits until then.
    pub fn place_lights(&mut self, data: &GameData) {
        if self.are_lights_placed {
            return;
        }
        self.are_lights_placed = true;
        for (pos, tile) in self.tiles.positions().zip(self.tiles.values()) {
            let reach = tile.light(data);
            if reach > 0 {
                for near in pos.around(reach).filter(|near| near.distance(pos) <= reach as f32 + 0.5) {
                    if let Some(flags) = self.flags.get_mut(near) {
                        flags.is_lit = true;
                    }
                }
            }
        }
    }
}

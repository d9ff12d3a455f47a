//! A dungeon's floors. Each comes from (seed, dungeon, depth) alone, and is all connected.

mod carving;
mod furnishing;
mod lair;
mod set_pieces;
mod tracts;
mod tunnels;

pub use set_pieces::PieceSite;
pub use tracts::Tracts;

use super::{MouthId, Tile, World};
use crate::base::{Array2, GridPos, Random, Rect, Seed};
use crate::data::{FloorType, Hazard, Id, Interior, Lair};
use lair::PlacedLair;
use tracts::TractLayer;

/// One floor of one dungeon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct FloorId {
    pub mouth: MouthId,
    pub depth: u8,
}

impl FloorId {
    pub fn rect(self) -> Rect {
        if self.mouth.is_cave() {
            return Rect::new(0, 0, 46, 30);
        }
        let growth = i32::from(self.depth.min(24));
        Rect::new(0, 0, 56 + growth / 2, 36 + growth / 4)
    }
}

/// What starts on a grid of a floor. The adventure decides exactly what.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpawnKind {
    Item,
    Treasure,
    Gold,
    Chest,
    Trap,
    Guard,
}

/// A floor as the seed makes it.
pub struct Floor {
    pub rect: Rect,
    pub tiles: Array2<GridPos, Tile>,
    /// The way up.
    pub up: GridPos,
    /// Far from the way up: the way down, or on the last floor the keeper's lair.
    pub far_end: GridPos,
    /// Where a thing that is to be fetched lies.
    pub fetch_spot: GridPos,
    pub lit_rooms: Vec<Rect>,
    pub spawns: Vec<(GridPos, SpawnKind)>,
    pub set_pieces: Vec<PieceSite>,
    /// The hazards that it starts with, which lie until something changes them.
    pub hazards: Vec<(GridPos, Id<Hazard>)>,
    /// The room that the keeper's lair fills, on a floor that has one.
    pub lair: Option<Rect>,
    /// None if its dungeon has no rule.
    pub tracts: Option<Tracts>,
}

/// What a grid is while the floor is being built, before it is given a ground and a feature.
#[derive(Clone, Copy, Debug, PartialEq)]
enum FloorCell {
    Solid,
    Paved,
    Earth,
    Door,
    Pillar,
    Lamp,
    Furniture,
    PoolEdge,
    Pool,
}

impl FloorCell {
    fn is_floor(self) -> bool {
        matches!(self, FloorCell::Paved | FloorCell::Earth)
    }

    fn is_walkable(self) -> bool {
        matches!(self, FloorCell::Paved | FloorCell::Earth | FloorCell::Door | FloorCell::PoolEdge)
    }
}

/// A floor while it is being built.
struct FloorBuilder<'a> {
    interior: &'a Interior,
    floor_type: FloorType,
    rect: Rect,
    cells: Array2<GridPos, FloorCell>,
    rooms: Vec<Rect>,
    /// The rooms that are built from a plan, such as the vault. Nothing else is dug or put in them, and they are lit.
    reserved: Vec<Rect>,
    lair: Option<PlacedLair<'a>>,
    spawns: Vec<(GridPos, SpawnKind)>,
    random: Random,
}

impl World {
    pub fn floor_seed(&self, id: FloorId) -> Seed {
        self.spec.seed.part(&self.dungeon(id.mouth).id).at((id.depth.into(), 0))
    }

    /// The floor that is so much deeper, if the dungeon has one.
    pub fn floor_beside(&self, id: FloorId, deeper: i8) -> Option<FloorId> {
        let depths = self.dungeon(id.mouth).depths;
        id.depth
            .checked_add_signed(deeper)
            .filter(|&depth| depths.includes(depth))
            .map(|depth| FloorId { depth, ..id })
    }

    /// Whether it is a dungeon's last floor.
    pub fn has_keeper(&self, id: FloorId) -> bool {
        !id.mouth.is_cave() && self.floor_beside(id, 1).is_none()
    }

    /// The plan of the keeper's lair, if one is built on this floor.
    pub fn lair_on(&self, id: FloorId) -> Option<&Lair> {
        let is_built = !self.spec.generator.is_first() && self.has_keeper(id);
        self.data.lair(self.mouth(id.mouth).dungeon).filter(|_| is_built)
    }

    pub fn floor(&self, id @ FloorId { mouth, depth }: FloorId) -> Floor {
        let data = self.tables();
        let seed = self.floor_seed(id);
        let rect = id.rect();
        let interior = data.interior(self.mouth(mouth).dungeon);
        let (first_depth, last_depth) = self.dungeon(mouth).depths.ends();
        let mut builder = FloorBuilder {
            interior,
            floor_type: if mouth.is_cave() {
                FloorType::Caverns
            } else {
                interior.floor_types[(i32::from(depth) - first_depth) as usize % interior.floor_types.len()]
            },
            rect,
            cells: Array2::filled(rect.origin(), rect.w, rect.h, FloorCell::Solid),
            rooms: Vec::new(),
            reserved: Vec::new(),
            lair: None,
            spawns: Vec::new(),
            random: seed.part("layout").stream(),
        };
        match self.lair_on(id) {
            Some(lair) => builder.place_lair(lair),
            None if mouth.is_cave() => {}
            None => builder.place_vault(data, depth),
        }
        builder.carve();
        builder.join_regions();
        let sites =
            if self.spec.generator.is_first() { Vec::new() } else { builder.site_set_pieces(self, id) };
        builder.add_doors();
        builder.random = seed.part("dressing").stream();
        let country = self.land.cell(self.mouth(mouth).pos.block()).dry_country;
        let lair = builder.lair;
        let reserved = builder.reserved.clone();
        let mut floor = builder.finish(data, country, i32::from(depth) == last_depth);
        floor.build_set_pieces(&self.data, interior, sites);
        if let Some(lair) = lair {
            lair.furnish(&self.data, &mut floor);
        }
        if let Some(rule) = self.data.dungeon_rule(self.dungeon(mouth), self.spec.generator) {
            let layer =
                TractLayer::new(&self.data, &mut floor, rule, &reserved, seed.part("tracts").stream());
            floor.tracts = Some(layer.lay_all(lair, i32::from(depth) == first_depth));
        }
        floor
    }
}

impl FloorBuilder<'_> {
    fn cell(&self, pos: GridPos) -> FloorCell {
        self.cells.get(pos).copied().unwrap_or(FloorCell::Solid)
    }

    fn can_dig(&self, pos: GridPos) -> bool {
        self.rect.grown(-1).contains(pos) && !self.is_reserved(pos)
    }

    fn is_reserved(&self, pos: GridPos) -> bool {
        self.reserved.iter().any(|room| room.contains(pos))
    }
}

//! A dungeon's floors. Each comes from (seed, dungeon, depth) alone, and is all connected.

mod dressing;
mod plans;
mod tunnels;

use super::{MouthId, Tile, World};
use crate::base::{Array2, GridPos, Random, Rect, Seed};
use crate::data::{Interior, Plan};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct FloorId {
    pub mouth: MouthId,
    pub depth: u8,
}

impl FloorId {
    pub fn rect(self) -> Rect {
        let growth = i32::from(self.depth.min(24));
        Rect::new(0, 0, 56 + growth / 2, 36 + growth / 4)
    }
}

/// What is to be found on a grid. The adventure decides exactly what.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Find {
    Item,
    Treasure,
    Gold,
    Chest,
    Trap,
    Guard,
}

pub struct Floor {
    pub rect: Rect,
    pub tiles: Array2<GridPos, Tile>,
    pub up: GridPos,
    /// Far from the way up: the way down, or on the last floor the keeper's lair.
    pub far_end: GridPos,
    /// Where a thing that is to be fetched lies.
    pub nook: GridPos,
    pub lit_rooms: Vec<Rect>,
    pub finds: Vec<(GridPos, Find)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cut {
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

impl Cut {
    fn is_floor(self) -> bool {
        matches!(self, Cut::Paved | Cut::Earth)
    }

    fn is_walkable(self) -> bool {
        matches!(self, Cut::Paved | Cut::Earth | Cut::Door | Cut::PoolEdge)
    }
}

/// A floor while it is being dug.
struct Digger<'a> {
    interior: &'a Interior,
    plan: Plan,
    rect: Rect,
    cuts: Array2<GridPos, Cut>,
    rooms: Vec<Rect>,
    /// Nothing is dug or put here once the vault is in it. Empty on a floor with none.
    vault: Rect,
    finds: Vec<(GridPos, Find)>,
    random: Random,
}

impl World {
    pub fn floor_seed(&self, id: FloorId) -> Seed {
        self.spec.seed.part(&self.dungeon(id.mouth).id).at((id.depth.into(), 0))
    }

    /// The floor that is so much deeper, if the dungeon has one.
    pub fn floor_beside(&self, id: FloorId, deeper: i8) -> Option<FloorId> {
        let (first, last) = self.dungeon(id.mouth).depths.ends();
        id.depth
            .checked_add_signed(deeper)
            .filter(|depth| (first..=last).contains(&i32::from(*depth)))
            .map(|depth| FloorId { depth, ..id })
    }

    pub fn floor(&self, id @ FloorId { mouth, depth }: FloorId) -> Floor {
        let (data, seed, rect) = (self.tables(), self.floor_seed(id), id.rect());
        let (dungeon, interior) = (self.dungeon(mouth), data.interior(self.mouth(mouth).dungeon));
        let mut digger = Digger {
            interior,
            plan: interior.plans[usize::from(depth - dungeon.depths.0) % interior.plans.len()],
            rect,
            cuts: Array2::filled(rect.origin(), rect.w, rect.h, Cut::Solid),
            rooms: Vec::new(),
            vault: Rect::default(),
            finds: Vec::new(),
            random: seed.part("layout").stream(),
        };
        digger.sink_vault(data, depth);
        digger.carve();
        digger.join_all();
        digger.hang_doors();
        digger.random = seed.part("dressing").stream();
        let country = self.land.cell(self.mouth(mouth).pos.block()).dry_country;
        digger.dress(data, country, depth == dungeon.depths.1)
    }
}

impl Digger<'_> {
    fn cut(&self, pos: GridPos) -> Cut {
        self.cuts.get(pos).copied().unwrap_or(Cut::Solid)
    }

    fn can_dig(&self, pos: GridPos) -> bool {
        self.rect.grown(-1).contains(pos) && !self.vault.contains(pos)
    }
}

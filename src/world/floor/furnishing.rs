//! Pillars, lamps, furniture, pools, stairs and spawns. Nothing solid is put where there is no way round it.

use super::{Floor, FloorBuilder, FloorCell, SpawnKind};
use crate::base::noise::{self, Octave};
use crate::base::{Dir, GridPos, Rect, Seed};
use crate::data::{Country, FloorType, GameData, Id};
use crate::world::cover;

/// Caverns have no rooms to light. A wall-side grid has a lamp with this share of a room's chance of being lit.
const CAVE_LAMPS: f32 = 0.18;
/// The percentage of paving that is worn down to the earth.
const WORN_PAVING: f32 = 14.0;

/// The grids that [`Floor`] has fields for.
struct KeySpots {
    up: GridPos,
    far_end: GridPos,
    fetch_spot: GridPos,
}

impl FloorBuilder<'_> {
    fn is_in_the_open(&self, pos: GridPos) -> bool {
        self.can_dig(pos) && pos.around(1).all(|near| self.cell(near).is_floor())
    }

    /// With wall along one side, and clear floor on the other three.
    #[inline]
    fn is_against_wall(&self, pos: GridPos, wall: Dir) -> bool {
        let beside = |turn: i32| self.cell(pos.step(wall.turned(turn)));
        self.cell(pos).is_floor()
            && [0, -1, 1].into_iter().all(|turn| beside(turn) == FloorCell::Solid)
            && (2..7).all(|turn| beside(turn).is_floor())
            && self.can_dig(pos)
    }

    /// Whether a grid can be walked on, and is neither a door nor in a reserved room.
    fn is_free(&self, pos: GridPos) -> bool {
        self.cells[pos].is_walkable() && self.cells[pos] != FloorCell::Door && self.can_dig(pos)
    }

    fn is_free_all_round(&self, pos: GridPos) -> bool {
        self.is_free(pos) && pos.around(1).all(|near| self.cell(near).is_walkable())
    }

    /// Returns the rooms that are lit, walls included.
    fn add_pillars_and_lamps(&mut self) -> Vec<Rect> {
        let mut lit_rooms = self.reserved.clone();
        for room in self.rooms.clone() {
            let is_large = room.h >= 7 && room.w >= 7;
            if is_large && (self.floor_type == FloorType::Flooded || self.random.percent(55.0)) {
                self.add_pillars(room);
            }
            if self.random.percent(self.interior.lit) {
                lit_rooms.push(room.grown(1));
                self.add_lamps(room);
            }
        }
        lit_rooms
    }

    fn add_pillars(&mut self, room: Rect) {
        let spacing = if (room.w - 3) % 3 == 0 { 3 } else { 4 };
        for x in (room.x + 1 + (room.w - 3) % spacing / 2..room.right() - 1).step_by(spacing as usize) {
            for pos in [room.y + 2, room.bottom() - 2].map(|y| GridPos::new(x, y)) {
                if self.is_in_the_open(pos) {
                    self.cells[pos] = FloorCell::Pillar;
                }
            }
        }
    }

    fn add_lamps(&mut self, room: Rect) {
        for x in (room.x + 1..room.right()).step_by((room.w - 3).clamp(3, 9) as usize) {
            let pos = GridPos::new(x, room.y);
            if self.is_against_wall(pos, Dir::N) {
                self.cells[pos] = FloorCell::Lamp;
            }
        }
    }

    /// The percentage of grids beside walls that furniture takes.
    fn furniture_share(&self) -> f32 {
        self.interior.furniture.iter().map(|(_, share)| share).sum()
    }

    fn add_furniture(&mut self) {
        let furniture_share = self.furniture_share();
        for pos in self.rect.grids() {
            if !Dir::CARDINAL.into_iter().any(|wall| self.is_against_wall(pos, wall)) {
                continue;
            }
            if self.floor_type == FloorType::Caverns && self.random.percent(self.interior.lit * CAVE_LAMPS) {
                self.cells[pos] = FloorCell::Lamp;
            } else if self.random.percent(furniture_share) {
                self.cells[pos] = FloorCell::Furniture;
            }
        }
    }

    /// A smooth field over the floor, spread evenly from 0 to 100.
    fn noise(&mut self, wavelength: f32) -> impl Fn(GridPos) -> f32 + use<> {
        let side = self.rect.w as usize;
        let seed = Seed(self.random.below(1 << 30) as u64);
        let mut field =
            noise::field(seed, side, &[Octave::new(wavelength, 1.0), Octave::new(wavelength / 2.5, 0.4)]);
        noise::rank(&mut field, |_| true);
        move |pos| field[pos.y as usize * side + pos.x as usize] * 100.0
    }

    fn add_pools(&mut self) {
        let height = self.noise(11.0);
        let share = self.interior.pools.share * if self.floor_type == FloorType::Flooded { 3.5 } else { 1.5 };
        let is_wet = |&pos: &GridPos| self.can_dig(pos) && self.cells[pos].is_floor() && height(pos) < share;
        let wet: Vec<GridPos> = self.rect.grids().filter(is_wet).collect();
        for &pos in &wet {
            self.cells[pos] = FloorCell::PoolEdge;
        }
        // The middle of a pool has its edge all round it, so there is always a way past.
        for pos in wet {
            if pos.around(1).all(|near| matches!(self.cell(near), FloorCell::PoolEdge | FloorCell::Pool)) {
                self.cells[pos] = FloorCell::Pool;
            }
        }
    }

    /// Also returns the free grids that are left.
    fn choose_key_spots(&mut self) -> (KeySpots, Vec<GridPos>) {
        let is_open = |&pos: &GridPos| self.is_free_all_round(pos) && self.cells[pos].is_floor();
        let mut open: Vec<GridPos> = self.rect.grids().filter(is_open).collect();
        self.keep_far_from_lair(&mut open);
        let fallback = self.rect.grids().find(|&pos| self.is_free(pos)).unwrap_or(self.rect.centre());
        let up = self.random.pick(&open).copied().unwrap_or(fallback);
        let mut spots = self.flood(up, &Dir::ALL, &mut self.cells.map(|_, _| false));
        spots.retain(|&pos| self.is_free_all_round(pos) && pos.steps_to(up) > 2);
        // They are in order of their distance from the way up.
        let mut take_beyond = |percent: usize| {
            let index =
                self.random.between((spots.len() * percent / 100) as i32, spots.len() as i32 - 1) as usize;
            if index < spots.len() { spots.remove(index) } else { fallback }
        };
        let far_end = self.lair.map_or_else(|| take_beyond(80), |lair| lair.keeper());
        let fetch_spot = take_beyond(50);
        (KeySpots { up, far_end, fetch_spot }, spots)
    }

    fn add_spawns(&mut self, data: &GameData, mut spots: Vec<GridPos>) {
        self.random.shuffle(&mut spots);
        let loot = &data.rules.loot;
        for (kind, count) in [
            (SpawnKind::Item, loot.items),
            (SpawnKind::Gold, loot.heaps),
            (SpawnKind::Chest, loot.chests),
            (SpawnKind::Trap, loot.traps),
        ] {
            for _ in 0..self.random.within(count.ends()) {
                // Traps keep apart, so that they never close a way between them.
                let is_by_a_trap = |pos: &GridPos| {
                    self.spawns.iter().any(|(other, it)| *it == SpawnKind::Trap && other.steps_to(*pos) < 3)
                };
                if let Some(pos) = std::iter::from_fn(|| spots.pop()).find(|pos| !is_by_a_trap(pos)) {
                    self.spawns.push((pos, kind));
                }
            }
        }
    }

    /// Furnishes the floor, and turns its cells into tiles.
    pub(super) fn finish(mut self, data: &GameData, country: Id<Country>, is_last: bool) -> Floor {
        let lit_rooms = self.add_pillars_and_lamps();
        self.add_furniture();
        self.add_pools();
        let (KeySpots { up, far_end, fetch_spot }, spots) = self.choose_key_spots();
        self.add_spawns(data, spots);

        let interior = self.interior;
        let parts = &data.generator.parts;
        let wear = self.noise(7.0);
        let furniture_share = self.furniture_share();
        let tiles = self.cells.map(|pos, &cell| {
            let is_cave =
                self.floor_type == FloorType::Caverns && !self.reserved.iter().any(|room| room.contains(pos));
            let is_corridor = cell == FloorCell::Earth && self.floor_type != FloorType::Fortress;
            let ground = match cell {
                FloorCell::PoolEdge => &interior.pools.edge,
                FloorCell::Pool => &interior.pools.middle,
                _ if is_cave || is_corridor || wear(pos) < WORN_PAVING => &interior.earth,
                _ => &interior.paving,
            };
            let roll = self.random.fraction();
            let feature = match cell {
                _ if pos == up => Some(parts.stair_up.id()),
                _ if pos == far_end && !is_last => Some(parts.stair_deeper.id()),
                FloorCell::Solid if is_cave => Some(interior.rock.id()),
                FloorCell::Solid => Some(interior.wall.id()),
                FloorCell::Door => Some(parts.dungeon_door.id()),
                FloorCell::Pillar => Some(interior.pillar.id()),
                FloorCell::Lamp => Some(interior.lamp.id()),
                FloorCell::Furniture => cover::scattered(&interior.furniture, roll * furniture_share),
                FloorCell::Paved | FloorCell::Earth => cover::scattered(&interior.litter, roll * 100.0),
                FloorCell::PoolEdge | FloorCell::Pool => None,
            };
            cover::tile(data, country, ground.id(), feature)
        });
        Floor {
            rect: self.rect,
            tiles,
            up,
            far_end,
            fetch_spot,
            lit_rooms,
            spawns: self.spawns,
            set_pieces: Vec::new(),
            hazards: Vec::new(),
            lair: self.lair.map(|lair| lair.room),
            tracts: None,
        }
    }
}

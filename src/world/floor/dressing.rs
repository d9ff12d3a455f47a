//! Pillars, lamps, furniture, pools, stairs and finds. Nothing solid is put where there is no way round it.

use super::{Cut, Digger, Find, Floor};
use crate::base::{Dir, GridPos, Rect, Seed, noise};
use crate::data::{Country, GameData, Id, Plan};
use crate::world::texture;

/// Caverns have no rooms to light. A wall-side grid has a lamp with this share of a room's chance of being lit.
const CAVE_LAMPS: f32 = 0.18;

impl Digger<'_> {
    fn in_the_open(&self, pos: GridPos) -> bool {
        self.can_dig(pos) && pos.around(1).all(|near| self.cut(near).is_floor())
    }

    /// With wall along one side, and clear floor on the other three.
    fn against_wall(&self, pos: GridPos, wall: Dir) -> bool {
        let is = |turn: i32| self.cut(pos.step(wall.turned(turn)));
        self.can_dig(pos)
            && self.cut(pos).is_floor()
            && (-1..=1).all(|turn| is(turn) == Cut::Solid)
            && (2..=6).all(|turn| is(turn).is_floor())
    }

    fn furnish(&mut self) -> Vec<Rect> {
        let mut lit_rooms: Vec<Rect> = [self.vault].into_iter().filter(|vault| vault.w > 0).collect();
        for room in self.rooms.clone() {
            if room.h >= 7 && room.w >= 7 && (self.plan == Plan::Flooded || self.random.percent(55.0)) {
                let spacing = if (room.w - 3) % 3 == 0 { 3 } else { 4 };
                for x in (room.x + 1 + (room.w - 3) % spacing / 2..room.right() - 1).step_by(spacing as usize)
                {
                    for pos in [room.y + 2, room.bottom() - 2].map(|y| GridPos::new(x, y)) {
                        self.cuts[pos] = if self.in_the_open(pos) { Cut::Pillar } else { self.cuts[pos] };
                    }
                }
            }
            if self.random.percent(self.interior.lit) {
                lit_rooms.push(room.grown(1));
                for pos in (room.x + 1..room.right())
                    .step_by((room.w - 3).clamp(3, 9) as usize)
                    .map(|x| GridPos::new(x, room.y))
                {
                    self.cuts[pos] = if self.against_wall(pos, Dir::N) { Cut::Lamp } else { self.cuts[pos] };
                }
            }
        }
        let furniture: f32 = self.interior.furniture.iter().map(|(_, share)| share).sum();
        for pos in self.rect.grids() {
            if Dir::CARDINAL.into_iter().any(|wall| self.against_wall(pos, wall)) {
                if self.plan == Plan::Caverns && self.random.percent(self.interior.lit * CAVE_LAMPS) {
                    self.cuts[pos] = Cut::Lamp;
                } else if self.random.percent(furniture) {
                    self.cuts[pos] = Cut::Furniture;
                }
            }
        }
        lit_rooms
    }

    fn noise(&mut self, wavelength: f32) -> impl Fn(GridPos) -> f32 + use<> {
        let side = self.rect.w as usize;
        let mut field = noise::field(
            Seed(self.random.below(1 << 30) as u64),
            side,
            &[(wavelength, 1.0), (wavelength / 2.5, 0.4)],
        );
        noise::rank(&mut field, |_| true);
        move |pos| field[pos.y as usize * side + pos.x as usize] * 100.0
    }

    fn fill_pools(&mut self) {
        let (height, share) =
            (self.noise(11.0), self.interior.pools.2 * if self.plan == Plan::Flooded { 3.5 } else { 1.5 });
        let wet: Vec<GridPos> = self
            .rect
            .grids()
            .filter(|&pos| self.can_dig(pos) && self.cuts[pos].is_floor() && height(pos) < share)
            .collect();
        wet.iter().for_each(|&pos| self.cuts[pos] = Cut::PoolEdge);
        // The middle of a pool has its edge all round it, so there is always a way past.
        for pos in wet {
            if pos.around(1).all(|near| matches!(self.cut(near), Cut::PoolEdge | Cut::Pool)) {
                self.cuts[pos] = Cut::Pool;
            }
        }
    }

    /// The way up, the far end and the nook; then the finds.
    fn choose_spots(&mut self, data: &GameData) -> [GridPos; 3] {
        let is_free = |digger: &Self, pos: GridPos| {
            digger.cuts[pos].is_walkable() && digger.cuts[pos] != Cut::Door && digger.can_dig(pos)
        };
        let roomy = |digger: &Self, pos: GridPos| {
            is_free(digger, pos) && pos.around(1).all(|near| digger.cut(near).is_walkable())
        };
        let open: Vec<GridPos> =
            self.rect.grids().filter(|&pos| roomy(self, pos) && self.cuts[pos].is_floor()).collect();
        let anywhere = self.rect.grids().find(|&pos| is_free(self, pos)).unwrap_or(self.rect.centre());
        let up = self.random.pick(&open).copied().unwrap_or(anywhere);
        let mut spots = self.flood(up, &Dir::ALL, &mut self.cuts.map(|_, _| false));
        spots.retain(|&pos| roomy(self, pos) && pos.steps_to(up) > 2);
        let mut take = |from: usize, to: usize| {
            let index =
                self.random.between((spots.len() * from / 100) as i32, (spots.len() * to / 100) as i32 - 1)
                    as usize;
            (index < spots.len()).then(|| spots.remove(index))
        };
        let (far_end, nook) = (take(80, 100).unwrap_or(anywhere), take(50, 100).unwrap_or(anywhere));

        self.random.shuffle(&mut spots);
        let loot = &data.rules.loot;
        for (find, span) in [
            (Find::Item, loot.items),
            (Find::Gold, loot.heaps),
            (Find::Chest, loot.chests),
            (Find::Trap, loot.traps),
        ] {
            for _ in 0..self.random.within(span.ends()) {
                // Traps keep apart, so that they never close a way between them.
                let crowded = |pos: &GridPos| {
                    self.finds.iter().any(|(other, it)| *it == Find::Trap && other.steps_to(*pos) < 3)
                };
                let spot = std::iter::from_fn(|| spots.pop()).find(|pos| !crowded(pos));
                self.finds.extend(spot.map(|pos| (pos, find)));
            }
        }
        [up, far_end, nook]
    }

    pub(super) fn dress(mut self, data: &GameData, country: Id<Country>, is_last: bool) -> Floor {
        let lit_rooms = self.furnish();
        self.fill_pools();
        let [up, far_end, nook] = self.choose_spots(data);
        let (interior, parts, wear) = (self.interior, &data.generator.parts, self.noise(7.0));
        let furniture: f32 = interior.furniture.iter().map(|(_, share)| share).sum();
        let is_cave = |pos: GridPos| self.plan == Plan::Caverns && !self.vault.contains(pos);
        let tiles = self.cuts.map(|pos, &cut| {
            let bare = is_cave(pos) || cut == Cut::Earth && self.plan != Plan::Fortress || wear(pos) < 14.0;
            let ground = match cut {
                Cut::PoolEdge => &interior.pools.0,
                Cut::Pool => &interior.pools.1,
                _ if bare => &interior.earth,
                _ => &interior.paving,
            };
            let roll = self.random.fraction();
            let feature = match cut {
                _ if pos == up => Some(parts.stair_up.id()),
                _ if pos == far_end && !is_last => Some(parts.stair_deeper.id()),
                Cut::Solid => Some(if is_cave(pos) { &interior.rock } else { &interior.wall }.id()),
                Cut::Door => Some(parts.dungeon_door.id()),
                Cut::Pillar => Some(interior.pillar.id()),
                Cut::Lamp => Some(interior.lamp.id()),
                Cut::Furniture => texture::scattered(&interior.furniture, roll * furniture),
                Cut::Paved | Cut::Earth => texture::scattered(&interior.litter, roll * 100.0),
                Cut::PoolEdge | Cut::Pool => None,
            };
            texture::tile(data, country, ground.id(), feature)
        });
        Floor { rect: self.rect, tiles, up, far_end, nook, lit_rooms, finds: self.finds }
    }
}

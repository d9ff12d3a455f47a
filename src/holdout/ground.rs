//! The grids of the town, the desert and a great ruin. None of it is stored.

use super::{Place, Seat, View};
use crate::base::{BLOCK, Dir, GridPos, Rect, lerp, scatter};
use crate::data::{Feature, Gift, Ground, Id, MOST_CITIZENS, MOST_SITES, Ref, TileKind};
use crate::world::Tile;

/// Wall included.
pub const TOWN: Rect = Rect::new(0, 0, 49, 32);
pub const GATE: [GridPos; 2] = [GridPos::new(24, 31), GridPos::new(25, 31)];
pub const RUIN: Rect = Rect::new(0, 0, 41, 25);
pub const RUIN_DOOR: GridPos = GridPos::new(20, 23);
pub const RUIN_ROOMS: usize = 12;
/// A zone fills the screen, so it has this many times the bones and scrub of the same country in the adventure.
const STREWN: f32 = 3.0;

/// Something in the town that stands on one grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Well,
    Bank,
    Works,
    Forum,
    Roll,
    Gate,
    Site(usize),
    House(Seat),
}

impl Spot {
    pub fn all() -> impl Iterator<Item = Spot> {
        let fixed = [Spot::Well, Spot::Bank, Spot::Works, Spot::Forum, Spot::Roll, Spot::Gate].into_iter();
        fixed
            .chain((0..MOST_SITES).map(Spot::Site))
            .chain((0..MOST_CITIZENS).map(|seat| Spot::House(Seat(seat))))
    }

    pub fn pos(self) -> GridPos {
        // The first of each row are nearest the middle, where the player is.
        let outward = |index: i32| if index % 2 == 0 { -index / 2 } else { (index + 1) / 2 };
        match self {
            Spot::Well => (21, 16),
            Spot::Bank => (16, 14),
            Spot::Works => (24, 13),
            Spot::Forum => (28, 16),
            Spot::Roll => (32, 14),
            Spot::Gate => (GATE[0].x, GATE[0].y),
            Spot::Site(index) => (24 + 3 * outward(index as i32 / 3), 10 - 3 * (index as i32 % 3)),
            Spot::House(Seat(seat)) => {
                let column = outward(i32::from(seat / 4));
                (if column > 0 { 25 } else { 21 } + 4 * column, 19 + 3 * i32::from(seat % 4))
            }
        }
        .into()
    }

    pub fn doorstep(self) -> GridPos {
        self.pos().step(if self == Spot::Gate { Dir::N } else { Dir::S })
    }

    pub fn at(pos: GridPos) -> Option<Spot> {
        Spot::all().find(|spot| spot.pos() == pos).or((pos == GATE[1]).then_some(Spot::Gate))
    }
}

/// Between the houses, along the wall and beside the square, but never on a way to anything.
fn is_cluttered(pos: GridPos) -> bool {
    let is_yard = pos.y >= 19 && pos.y % 3 == 1 && pos.x % 4 == 3 && !(23..=27).contains(&pos.x);
    let is_by_wall = pos.y == 1 || (pos.x == 1 || pos.x == TOWN.w - 2) && pos.y > 12;
    let is_wing = (12..=16).contains(&pos.y) && (pos.x - 24).abs() > 10 && (pos.x + pos.y) % 2 == 0;
    let percent = if is_yard {
        62
    } else if is_by_wall {
        30
    } else if is_wing {
        20
    } else {
        0
    };
    scatter(0, pos) % 100 < percent
}

pub fn is_open_in_town(pos: GridPos) -> bool {
    TOWN.grown(-1).contains(pos) && !is_cluttered(pos) && Spot::at(pos).is_none()
}

/// The inside of a great ruin's room, and its door.
pub fn ruin_room(index: usize) -> (Rect, GridPos) {
    let (column, row) = (index as i32 % 4, index as i32 / 4);
    let inside = Rect::new([2, 11, 23, 32][column as usize], 2 + 7 * row, 7, 3);
    (inside, GridPos::new(inside.centre().x, inside.bottom()))
}

pub fn is_ruin_floor(pos: GridPos) -> bool {
    let in_corridor = ((pos.y % 7 == 6 && (2..39).contains(&pos.x)) || pos.x == RUIN_DOOR.x)
        && (6..=RUIN_DOOR.y).contains(&pos.y);
    in_corridor || (0..RUIN_ROOMS).map(ruin_room).any(|(inside, door)| inside.contains(pos) || door == pos)
}

/// Smooth, from 0 to 1.
fn patches(salt: u64, pos: GridPos, size: i32) -> f32 {
    let (x, y) = (pos.x.div_euclid(size), pos.y.div_euclid(size));
    let corner = |dx, dy| (scatter(salt, (x + dx, y + dy)) % 1000) as f32 / 1000.0;
    let [east, south] = [pos.x, pos.y].map(|at| at.rem_euclid(size) as f32 / size as f32);
    lerp(lerp(corner(0, 0), corner(1, 0), east), lerp(corner(0, 1), corner(1, 1), east), south)
}

impl View<'_> {
    fn laid(self, ground: &Ref<Ground>, feature: Option<Id<Feature>>) -> Tile {
        let themes = &self.rules.themes;
        let country = themes[usize::from(self.charter().theme) % themes.len()].id();
        Tile {
            kind: feature.and_then(|it| self.data.features[it].kind).unwrap_or(TileKind::Open),
            ground: ground.id(),
            feature,
            country,
        }
    }

    /// In the manner of the theme's country, with nothing that would block the way.
    fn waste(self, pos: GridPos, is_bare: bool) -> Tile {
        let (salt, country) =
            (self.charter().seed.0, &self.data.countries[self.laid(&self.rules.street, None).country]);
        let (broad, fine) = (patches(salt, pos, 9), patches(!salt, pos, 3));
        let zone = country.zones.iter().find(|it| it.broad.holds(broad) && it.fine.holds(fine));
        let mut roll = (scatter(salt, pos) % 10_000) as f32 / 100.0 / STREWN;
        let features = zone
            .into_iter()
            .flat_map(|zone| &zone.scatter)
            .filter(|(it, _)| !is_bare && self.data.features[it].kind.is_none_or(TileKind::can_be_stood_on));
        let feature = features.into_iter().find(|(_, share)| {
            roll -= share;
            roll < 0.0
        });
        self.laid(
            zone.and_then(|zone| zone.ground.as_ref()).unwrap_or(&country.turf),
            feature.map(|(it, _)| it.id()),
        )
    }

    /// The town's grids for whoever draws many: what is built is looked up once.
    pub fn town_tiles(self) -> impl Fn(GridPos) -> Tile {
        let (rules, parts, has_moat) = (self.rules, &self.data.generator.parts, self.has(Gift::Moat));
        let ramparts =
            self.sites().filter(|(it, site)| site.built && it.gives == Some(Gift::Rampart)).count();
        let (across, along, corner) = &rules.walls[ramparts.min(rules.walls.len() - 1)];
        move |pos| {
            let [at_side, at_end] =
                [(pos.x, TOWN.w), (pos.y, TOWN.h)].map(|(at, size)| at == 0 || at == size - 1);
            let on_lane = Rect::new(4, 20, 43, 10).contains(pos) && pos.y % 3 == 2;
            let on_street = ((24..=25).contains(&pos.x) && pos.y >= 13)
                || Rect::new(15, 14, 19, 4).contains(pos)
                || on_lane;
            let feature = match GATE.iter().position(|&gate| gate == pos) {
                Some(leaf) => Some([&parts.gate_west_leaf, &parts.gate_east_leaf][leaf]),
                None if TOWN.grown(-1).contains(pos) && is_cluttered(pos) => rules
                    .clutter
                    .get((scatter(self.charter().seed.0, pos) % rules.clutter.len().max(1) as u64) as usize),
                None if !TOWN.on_border(pos) => {
                    [(19, 14), (30, 14), (23, 30), (26, 30)].contains(&pos.into()).then_some(&parts.lamp)
                }
                None if at_side && at_end => Some(corner),
                None => Some(if at_end { across } else { along }),
            };
            match self.waste(pos, TOWN.grown(3).contains(pos)) {
                _ if on_street && TOWN.grown(5).contains(pos) => {
                    self.laid(&rules.street, feature.map(Ref::id))
                }
                _ if has_moat && TOWN.grown(3).contains(pos) && !TOWN.grown(1).contains(pos) => {
                    self.laid(&rules.moat, None)
                }
                tile => feature.map_or(tile, |it| tile.with(self.data, Some(it.id()))),
            }
        }
    }

    /// A grid of the desert or the ruin that the citizen is in, if its zone is on their map.
    pub fn outer_tile(self, pos: GridPos) -> Option<Tile> {
        let Place::Ruin(zone) = self.me.place else {
            let is_near = matches!(self.me.place, Place::Desert(zone) if zone.steps_to(pos.block()) <= 1);
            let is_built_on = pos.steps_to(pos.block().centre()) <= 1;
            return (self.holds(pos.block()) && (is_near || self.note(pos.block()).is_some()))
                .then(|| self.waste(pos, is_built_on));
        };
        let (look, parts) = (self.data.interior(self.rules.great_ruin_look.id()), &self.data.generator.parts);
        let door = (0..RUIN_ROOMS)
            .find(|&index| ruin_room(index).1 == pos)
            .and_then(|index| self.rooms(zone).get(index));
        let feature = match door {
            Some(room) => {
                Some(if room.locked { &self.data.settlements.lock } else { &parts.dungeon_door_open })
            }
            None if pos == RUIN_DOOR => Some(&parts.stair_up),
            None => (!is_ruin_floor(pos)).then_some(&look.wall),
        };
        (RUIN.contains(pos) && pos.around(1).any(is_ruin_floor))
            .then(|| self.laid(&look.paving, feature.map(Ref::id)))
    }

    /// Whether a step could end there, zone borders and locks aside.
    pub fn is_walkable(self, pos: GridPos) -> bool {
        match self.me.place {
            Place::Town => is_open_in_town(pos),
            Place::Desert(_) => {
                self.holds(pos.block()) && (pos != pos.block().centre() || !self.is_built_on(pos.block()))
            }
            Place::Ruin(_) => is_ruin_floor(pos),
        }
    }

    /// Where a citizen who has come into a zone whole, or somebody else in it, is shown.
    pub fn somewhere_in(zone: crate::base::BlockPos, who: i32) -> GridPos {
        let luck = scatter(who as u64, zone);
        let pos = zone.origin().offset(2 + (luck % 12) as i32, 2 + ((luck >> 8) % 12) as i32);
        if pos.steps_to(zone.centre()) <= 1 { pos.offset(0, BLOCK / 4) } else { pos }
    }
}

//! Where things stand in the town, a zone and a great ruin, and where a citizen can step. None of it is stored.

use crate::base::{BLOCK, BlockPos, Dir, GridPos, Rect, hash_at};
use crate::data::{MAX_CITIZENS, MAX_SITES};
use crate::holdout::desert::DesertBounds;
use crate::holdout::{Place, Seat};

/// The town's grids, wall included.
pub const TOWN: Rect = Rect::new(0, 0, 49, 32);
/// The two leaves of the gate, west first.
pub const GATE: [GridPos; 2] = [GridPos::new(24, 31), GridPos::new(25, 31)];
/// A great ruin's grids.
pub const RUIN: Rect = Rect::new(0, 0, 41, 25);
/// The way out of a great ruin.
pub const RUIN_STAIR: GridPos = GridPos::new(20, 23);
pub const RUIN_ROOMS: usize = 12;

/// Something in the town that stands on one grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Well,
    Bank,
    Works,
    Forum,
    Roll,
    Gate,
    /// The plot of the site that has this index.
    Site(usize),
    House(Seat),
}

/// 0, 1, -1, 2, -2 and so on, so that the first of a row are nearest the middle of the town.
fn outward(index: i32) -> i32 {
    if index % 2 == 0 { -index / 2 } else { (index + 1) / 2 }
}

impl Spot {
    pub fn all() -> impl Iterator<Item = Spot> {
        let fixed = [Spot::Well, Spot::Bank, Spot::Works, Spot::Forum, Spot::Roll, Spot::Gate];
        let sites = (0..MAX_SITES).map(Spot::Site);
        let houses = (0..MAX_CITIZENS).map(|seat| Spot::House(Seat(seat)));
        fixed.into_iter().chain(sites).chain(houses)
    }

    pub fn pos(self) -> GridPos {
        match self {
            Spot::Well => GridPos::new(21, 16),
            Spot::Bank => GridPos::new(16, 14),
            Spot::Works => GridPos::new(24, 13),
            Spot::Forum => GridPos::new(28, 16),
            Spot::Roll => GridPos::new(32, 14),
            Spot::Gate => GATE[0],
            Spot::Site(index) => {
                let index = index as i32;
                GridPos::new(24 + 3 * outward(index / 3), 10 - 3 * (index % 3))
            }
            Spot::House(Seat(seat)) => {
                let column = outward(i32::from(seat / 4));
                let street_side = if column > 0 { 25 } else { 21 };
                GridPos::new(street_side + 4 * column, 19 + 3 * i32::from(seat % 4))
            }
        }
    }

    /// The grid that it is used from.
    pub fn doorstep(self) -> GridPos {
        self.pos().step(if self == Spot::Gate { Dir::N } else { Dir::S })
    }

    pub fn at(pos: GridPos) -> Option<Spot> {
        if GATE.contains(&pos) { Some(Spot::Gate) } else { Spot::all().find(|spot| spot.pos() == pos) }
    }
}

/// Clutter stands between the houses, along the wall and beside the square, but never on a way to anything.
pub(super) fn is_cluttered(pos: GridPos) -> bool {
    let is_yard = pos.y >= 19 && pos.y % 3 == 1 && pos.x % 4 == 3 && !(23..=27).contains(&pos.x);
    let is_by_wall = pos.y == 1 || (pos.x == 1 || pos.x == TOWN.w - 2) && pos.y > 12;
    let is_beside_square = (12..=16).contains(&pos.y) && (pos.x - 24).abs() > 10 && (pos.x + pos.y) % 2 == 0;
    let percent = if is_yard {
        62
    } else if is_by_wall {
        30
    } else if is_beside_square {
        20
    } else {
        0
    };
    hash_at(0, pos) % 100 < percent
}

pub fn is_open_in_town(pos: GridPos) -> bool {
    TOWN.grown(-1).contains(pos) && !is_cluttered(pos) && Spot::at(pos).is_none()
}

/// The floor of a great ruin's room.
pub fn room_floor(index: usize) -> Rect {
    Rect::new([2, 11, 23, 32][index % 4], 2 + 7 * (index / 4) as i32, 7, 3)
}

/// Every room's door is in its south wall.
pub fn room_door(index: usize) -> GridPos {
    let floor = room_floor(index);
    GridPos::new(floor.centre().x, floor.bottom())
}

pub fn room_with_floor(pos: GridPos) -> Option<usize> {
    (0..RUIN_ROOMS).find(|&index| room_floor(index).contains(pos))
}

pub fn room_with_door(pos: GridPos) -> Option<usize> {
    (0..RUIN_ROOMS).find(|&index| room_door(index) == pos)
}

pub fn is_ruin_floor(pos: GridPos) -> bool {
    let is_corridor = (pos.y % 7 == 6 && (2..39).contains(&pos.x)) || pos.x == RUIN_STAIR.x;
    (is_corridor && (6..=RUIN_STAIR.y).contains(&pos.y))
        || room_with_floor(pos).is_some()
        || room_with_door(pos).is_some()
}

/// Whether a step could end there, zone borders and locks aside. A landmark blocks the middle of its zone.
pub fn is_walkable(
    place: Place,
    pos: GridPos,
    bounds: DesertBounds,
    has_landmark: impl FnOnce(BlockPos) -> bool,
) -> bool {
    match place {
        Place::Town => is_open_in_town(pos),
        Place::Desert(_) => {
            let zone = pos.block();
            bounds.contains(zone) && !(pos == zone.centre() && has_landmark(zone))
        }
        Place::Ruin(_) => is_ruin_floor(pos),
    }
}

/// What a step onto a neighbouring grid amounts to.
#[derive(Clone, Copy, PartialEq)]
pub enum StepKind {
    Plain,
    OutOfTown,
    IntoTown,
    /// Into the zone that lies this way.
    OverBorder(Dir),
    /// Inside this zone's great ruin, where it takes air.
    InRuin(BlockPos),
}

pub fn step_kind(place: Place, to: GridPos, bounds: DesertBounds) -> StepKind {
    match place {
        Place::Town if GATE.contains(&to) => StepKind::OutOfTown,
        Place::Town => StepKind::Plain,
        Place::Desert(_) if to == bounds.town_zone().centre() => StepKind::IntoTown,
        Place::Desert(zone) => zone.dir_to(to.block()).map_or(StepKind::Plain, StepKind::OverBorder),
        Place::Ruin(zone) => StepKind::InRuin(zone),
    }
}

/// Where in a zone the figure that has this number stands, if it did not walk there grid by grid.
pub fn standing_pos(zone: BlockPos, figure: u64) -> GridPos {
    let bits = hash_at(figure, zone);
    let pos = zone.origin().offset(2 + (bits % 12) as i32, 2 + ((bits >> 8) % 12) as i32);
    if pos.steps_to(zone.centre()) <= 1 { pos.offset(0, BLOCK / 4) } else { pos }
}

/// Whether a step to a grid is one within the town, a zone or a great ruin.
pub fn stays_in_place(place: Place, to: GridPos, bounds: DesertBounds) -> bool {
    matches!(step_kind(place, to, bounds), StepKind::Plain | StepKind::InRuin(_))
}

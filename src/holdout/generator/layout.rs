//! Where things stand in the town, a zone and a great ruin, and where a citizen can step. None of it is stored.

use crate::base::{BLOCK, BlockPos, Dir, GridPos, GridSet, Rect, hash_at};
use crate::data::{MAX_CITIZENS, TownPlan};
use crate::holdout::desert::DesertBounds;
use crate::holdout::{Place, Seat, Side};

pub use crate::data::{GATE, TOWN};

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
    /// The middle of a wall, where its watchers stand.
    Post(Side),
}

impl Spot {
    /// A site that has no plot is worked on from the works.
    pub fn pos(self, plan: &TownPlan) -> GridPos {
        let [well, bank, works, forum, roll] = plan.fixtures;
        match self {
            Spot::Well => well,
            Spot::Bank => bank,
            Spot::Works => works,
            Spot::Forum => forum,
            Spot::Roll => roll,
            Spot::Gate => GATE[0],
            Spot::Site(index) => plan.plot(index).unwrap_or(works),
            Spot::House(seat) => plan.houses[seat.index()],
            Spot::Post(side) => along_wall(side, if side == Side::South { -4 } else { 0 }, 0),
        }
    }

    /// The grid that it is used from.
    pub fn doorstep(self, plan: &TownPlan) -> GridPos {
        match self {
            Spot::Gate => GATE[0].step(Dir::N),
            Spot::Post(side) => {
                let inside = self.pos(plan).step(side.dir().opposite());
                inside.nearest(3, |&pos| plan.is_open(pos)).unwrap_or(inside)
            }
            _ => self.pos(plan).step(Dir::S),
        }
    }

    /// Any grid of the wall but the gate is its side's post.
    pub fn at(plan: &TownPlan, pos: GridPos) -> Option<Spot> {
        if TOWN.contains(pos) && TOWN.on_border(pos) {
            return Some(if GATE.contains(&pos) { Spot::Gate } else { Spot::Post(Side::nearest(pos)) });
        }
        let fixed = [Spot::Well, Spot::Bank, Spot::Works, Spot::Forum, Spot::Roll];
        let houses = (0..MAX_CITIZENS).map(|seat| Spot::House(Seat(seat)));
        let other = fixed.into_iter().chain(houses).find(|spot| spot.pos(plan) == pos);
        other.or_else(|| plan.site_at(pos).map(Spot::Site))
    }
}

/// The grid so far to the east or south of a wall's middle, and so far outside it.
pub fn along_wall(side: Side, along: i32, outside: i32) -> GridPos {
    let middle = TOWN.centre();
    match side {
        Side::North => GridPos::new(middle.x + along, -outside),
        Side::East => GridPos::new(TOWN.w - 1 + outside, middle.y + along),
        Side::South => GridPos::new(middle.x + along, TOWN.h - 1 + outside),
        Side::West => GridPos::new(-outside, middle.y + along),
    }
}

/// How a great ruin's rooms are laid out.
#[derive(Clone, Copy, PartialEq)]
pub enum RuinShape {
    /// Generator 1's.
    Halls,
    Maze,
}

impl RuinShape {
    pub fn of<T>(maze: Option<T>) -> RuinShape {
        if maze.is_some() { RuinShape::Maze } else { RuinShape::Halls }
    }

    pub fn room_floor(self, index: usize) -> Rect {
        let row = (index / 4) as i32;
        match self {
            RuinShape::Halls => Rect::new([2, 11, 23, 32][index % 4], 2 + 7 * row, 7, 3),
            RuinShape::Maze => Rect::new([3, 13, 25, 35][index % 4], 1 + 8 * row, 3, 3),
        }
    }

    /// Every room's door is in its south wall.
    pub fn room_door(self, index: usize) -> GridPos {
        let floor = self.room_floor(index);
        GridPos::new(if self == RuinShape::Halls { floor.centre().x } else { floor.x }, floor.bottom())
    }

    pub fn room_with_floor(self, pos: GridPos) -> Option<usize> {
        (0..RUIN_ROOMS).find(|&index| self.room_floor(index).contains(pos))
    }

    pub fn room_with_door(self, pos: GridPos) -> Option<usize> {
        (0..RUIN_ROOMS).find(|&index| self.room_door(index) == pos)
    }
}

pub fn is_hall_floor(pos: GridPos) -> bool {
    let is_corridor = (pos.y % 7 == 6 && (2..39).contains(&pos.x)) || pos.x == RUIN_STAIR.x;
    (is_corridor && (6..=RUIN_STAIR.y).contains(&pos.y))
        || RuinShape::Halls.room_with_floor(pos).is_some()
        || RuinShape::Halls.room_with_door(pos).is_some()
}

/// What decides where a citizen can step.
#[derive(Clone, Copy)]
pub struct Footing<'a> {
    pub plan: &'a TownPlan,
    pub bounds: DesertBounds,
    /// The floor of the maze that they are in.
    pub maze: Option<&'a GridSet>,
}

impl Footing<'_> {
    /// Whether a step could end there, zone borders and locks aside. A landmark blocks the middle of its zone.
    pub fn is_walkable(
        self,
        place: Place,
        pos: GridPos,
        has_landmark: impl FnOnce(BlockPos) -> bool,
    ) -> bool {
        match place {
            Place::Town => self.plan.is_open(pos),
            Place::Desert(_) => {
                let zone = pos.block();
                self.bounds.contains(zone) && !(pos == zone.centre() && has_landmark(zone))
            }
            Place::Ruin(_) => self.maze.map_or_else(|| is_hall_floor(pos), |floor| floor.contains(pos)),
        }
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

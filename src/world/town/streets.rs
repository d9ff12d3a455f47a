//! A place's square, streets and gates. Roads need the gates before the rest can be built.

use crate::base::{Array2, Dir, GridPos, Random, Rect, Seed, path};
use crate::data::GameData;
use crate::world::sites::Site;
use crate::world::{PlaceId, RoadNode, RoadSegment};

/// Grids kept between a main street and the wall beside it: room for a row of houses.
const WALL_ROOM: i32 = 7;
/// Grids between a main street and a back street.
const BACK_STREET_GAP: i32 = 5;

/// The paving and gates of a place that has no buildings yet.
pub struct Streets {
    pub site: Site,
    pub paved: Array2<GridPos, bool>,
    pub square: Rect,
    /// North, east, south and west: the first of each gate's two grids.
    pub gates: [GridPos; 4],
    pub segments: Vec<RoadSegment>,
}

impl Streets {
    pub fn plan(data: &GameData, seed: Seed, site: &Site) -> Streets {
        let band = data.band(site.band);
        let walls = site.rect;
        let mut random = seed.part("streets").at(site.block).stream();
        let drift = if site.id == PlaceId::HOME { 0 } else { walls.w / 9 };
        let centre = walls.centre().offset(random.between(-drift, drift), 0);
        let square = Rect::centred(centre, band.square.w + 2 * random.between(0, 1), band.square.h);
        let mut streets = Streets {
            site: *site,
            paved: Array2::filled(walls.origin(), walls.w, walls.h, false),
            square,
            gates: [centre; 4],
            segments: Vec::new(),
        };
        streets.pave(square);
        for side in 0..4 {
            streets.run_to_gate(&mut random, side, if side % 2 == 1 { band.street_width } else { 2 });
        }
        let mut quarters = [(0, 1), (0, 3), (2, 1), (2, 3)];
        random.shuffle(&mut quarters);
        for &(cross, main) in quarters.iter().take(band.back_streets) {
            streets.add_back_street(&mut random, cross, main, band.street_width);
        }
        streets
    }

    fn pave(&mut self, rect: Rect) {
        for pos in rect.grids() {
            self.paved[pos] = true;
        }
    }

    /// Paves between two points in line, each the north-west corner of the street's width.
    fn pave_between(&mut self, from: GridPos, to: GridPos, width: i32) {
        self.pave(Rect::at(from, width, width).union(Rect::at(to, width, width)));
    }

    fn run_to_gate(&mut self, random: &mut Random, side: usize, width: i32) {
        let walls = self.site.rect;
        let square = self.square;
        let dir = Dir::CARDINAL[side];
        let top_row = walls.y + WALL_ROOM;
        let bottom_row = walls.bottom() - WALL_ROOM - width;
        let column = random.between(square.x, square.right() - 2);
        let row = (square.centre().y + random.between(-2, 1)).min(square.bottom() - width);
        let mut corners = vec![match dir {
            Dir::N => GridPos::new(column, square.y),
            Dir::S => GridPos::new(column, square.bottom() - 2),
            Dir::W => GridPos::new(square.x, row),
            _ => GridPos::new(square.right() - width, row),
        }];
        let (dx, _) = dir.delta();
        let mut at = corners[0];
        loop {
            let x = at.x + dx * random.between(11, 20);
            if side.is_multiple_of(2) || !(walls.x + 8..walls.right() - 8 - width).contains(&x) {
                break;
            }
            corners.push(GridPos::new(x, at.y));
            at = GridPos::new(x, (at.y + [-2, -1, 1, 2][random.below(4)]).clamp(top_row, bottom_row));
            corners.push(at);
        }
        // A broad street narrows to the gate's two grids for its last steps.
        let (narrows, inside, gate) = match dir {
            Dir::N => (at, GridPos::new(at.x, walls.y), GridPos::new(at.x, walls.y)),
            Dir::S => (at, GridPos::new(at.x, walls.bottom() - 2), GridPos::new(at.x, walls.bottom() - 1)),
            Dir::W => {
                (GridPos::new(walls.x + 3, at.y), GridPos::new(walls.x, at.y), GridPos::new(walls.x, at.y))
            }
            _ => {
                let gate = GridPos::new(walls.right() - 1, at.y);
                (gate.offset(-2 - width, 0), gate.offset(-1, 0), gate)
            }
        };
        corners.push(narrows);
        for pair in corners.windows(2) {
            self.pave_between(pair[0], pair[1], width);
        }
        self.pave_between(narrows, inside, 2);

        corners.push(gate.step(dir.opposite()));
        let grids = path::traced(&corners.iter().map(|corner| corner.vec()).collect::<Vec<_>>());
        self.segments.push(RoadSegment {
            ends: [RoadNode::Square(self.site.id), RoadNode::Gate(self.site.id, side)],
            grids,
        });
        self.gates[side] = gate;
    }

    /// A loop that leaves the cross street toward one gate and comes back to the main street toward another.
    fn add_back_street(&mut self, random: &mut Random, cross: usize, main: usize, main_width: i32) {
        let walls = self.site.rect;
        let street = &self.segments[main].grids;
        let joint = street[street.len() * random.between(60, 88) as usize / 100];
        let rows = street.iter().map(|grid| grid.y);
        let y = match Dir::CARDINAL[cross] {
            Dir::N => rows.min().unwrap_or(joint.y) - BACK_STREET_GAP - 2,
            _ => rows.max().unwrap_or(joint.y) + main_width + BACK_STREET_GAP,
        };
        let y = y.clamp(walls.y + 2, walls.bottom() - 4);
        let corner = GridPos::new(joint.x, y);
        self.pave_between(GridPos::new(self.gates[cross].x, y), corner, 2);
        self.pave_between(corner, joint, 2);
    }
}

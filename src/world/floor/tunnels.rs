//! Corridors and doors, and the guarantee that every part of a floor can be reached.

use super::{FloorBuilder, FloorCell};
use crate::base::{Array2, Dir, GridPos, hash_at, path};
use crate::data::FloorType;

/// A pocket of cave smaller than this is filled in rather than joined.
const LEAST_POCKET: usize = 10;

/// The search for a corridor's course.
struct Tunnel<'a> {
    builder: &'a FloorBuilder<'a>,
    goal: GridPos,
}

impl path::Map for Tunnel<'_> {
    type Node = GridPos;

    fn moves(&mut self, from: GridPos, reach: &mut impl FnMut(GridPos, u32)) {
        let builder = self.builder;
        for dir in Dir::CARDINAL.into_iter().filter(|&dir| builder.can_dig(from.step(dir))) {
            let to = from.step(dir);
            // Digging alongside open ground would wear away the wall between.
            let grazes =
                [2, -2].into_iter().any(|turn| builder.cell(to.step(dir.turned(turn))) != FloorCell::Solid);
            let hardness = if builder.floor_type == FloorType::Caverns {
                hash_at(0, to) % 7
            } else {
                ((to.x & 1) + (to.y & 1)) as u64
            };
            reach(
                to,
                if builder.cell(to) != FloorCell::Solid {
                    2
                } else {
                    4 + hardness as u32 + 20 * u32::from(grazes)
                },
            );
        }
    }

    fn estimate(&self, from: GridPos) -> u32 {
        4 * (from.x.abs_diff(self.goal.x) + from.y.abs_diff(self.goal.y))
    }

    fn is_goal(&self, pos: GridPos) -> bool {
        pos == self.goal
    }
}

impl FloorBuilder<'_> {
    pub(super) fn tunnel(&mut self, from: GridPos, goal: GridPos) {
        for pos in
            path::find(&mut Tunnel { builder: self, goal }, [(from, 0)], usize::MAX).unwrap_or_default()
        {
            if self.cells[pos] == FloorCell::Solid {
                self.cells[pos] = FloorCell::Earth;
            }
        }
    }

    /// Each room to the nearest before it, and some to the next nearest, so that there are ways round.
    pub(super) fn link_rooms(&mut self) {
        let centres: Vec<GridPos> = self.rooms.iter().map(|room| room.centre()).collect();
        for (index, &centre) in centres.iter().enumerate() {
            let mut earlier = centres[..index].to_vec();
            earlier.sort_by_key(|other| other.distance(centre) as u32);
            let links = 1 + usize::from(self.random.percent(50.0));
            for other in earlier.into_iter().take(links) {
                self.tunnel(centre, other);
            }
        }
    }

    /// The walkable grids that can be reached from `start` by `dirs`, nearest first.
    pub(super) fn flood(
        &self,
        start: GridPos,
        dirs: &[Dir],
        reached: &mut Array2<GridPos, bool>,
    ) -> Vec<GridPos> {
        let mut region = vec![start];
        let mut done = 0;
        reached[start] = true;
        while let Some(&pos) = region.get(done) {
            done += 1;
            for next in dirs.iter().map(|&dir| pos.step(dir)) {
                if self.cell(next).is_walkable() && !reached[next] {
                    reached[next] = true;
                    region.push(next);
                }
            }
        }
        region
    }

    /// Tunnels from each separate region to the largest.
    pub(super) fn join_regions(&mut self) {
        let mut reached = self.cells.map(|_, _| false);
        let mut regions = Vec::new();
        for pos in self.rect.grids() {
            if self.cells[pos].is_walkable() && !reached[pos] && self.can_dig(pos) {
                let mut region = self.flood(pos, &Dir::CARDINAL, &mut reached);
                region.retain(|&pos| self.can_dig(pos));
                regions.push(region);
            }
        }
        regions.sort_by_key(|region| std::cmp::Reverse(region.len()));
        let mut regions = regions.into_iter();
        let mut joined = regions.next().unwrap_or_default();
        let (caves, pockets): (Vec<_>, Vec<_>) =
            regions.partition(|region| self.floor_type != FloorType::Caverns || region.len() >= LEAST_POCKET);
        for pos in pockets.into_iter().flatten() {
            self.cells[pos] = FloorCell::Solid;
        }
        for region in caves {
            let nearest = |among: &[GridPos], to: GridPos| {
                among.iter().copied().min_by_key(|pos| pos.steps_to(to)).unwrap_or(to)
            };
            let goal = nearest(&joined, region[region.len() / 2]);
            self.tunnel(nearest(&region, goal), goal);
            joined.extend(region);
        }
    }

    pub(super) fn add_doors(&mut self) {
        let chance = if self.floor_type == FloorType::Flooded { 25.0 } else { 70.0 };
        for frame in self.rooms.clone().into_iter().map(|room| room.grown(1)) {
            for pos in frame.border() {
                let [north, east, south, west] = Dir::CARDINAL.map(|dir| self.cell(pos.step(dir)));
                let framed = |jambs: [FloorCell; 2], ways: [FloorCell; 2]| {
                    jambs == [FloorCell::Solid; 2] && ways.iter().all(|way| way.is_floor())
                };
                let fits = framed([north, south], [east, west]) || framed([east, west], [north, south]);
                if self.cells[pos] == FloorCell::Earth && fits && self.random.percent(chance) {
                    self.cells[pos] = FloorCell::Door;
                }
            }
        }
    }
}

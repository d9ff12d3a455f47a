//! Corridors and doors, and the guarantee that every part of a floor can be reached.

use super::{Cut, Digger};
use crate::base::{Array2, Dir, GridPos, path, scatter};
use crate::data::Plan;
use std::collections::VecDeque;

/// A pocket of cave smaller than this is filled in rather than joined.
const LEAST_POCKET: usize = 10;

struct Tunnel<'a> {
    digger: &'a Digger<'a>,
    goal: GridPos,
}

impl path::Map for Tunnel<'_> {
    type Node = GridPos;

    fn moves(&mut self, from: GridPos, reach: &mut impl FnMut(GridPos, u32)) {
        let digger = self.digger;
        for dir in Dir::CARDINAL.into_iter().filter(|&dir| digger.can_dig(from.step(dir))) {
            let to = from.step(dir);
            // Digging alongside open ground would wear away the wall between.
            let grazes = [2, -2].into_iter().any(|turn| digger.cut(to.step(dir.turned(turn))) != Cut::Solid);
            let hardness = if digger.plan == Plan::Caverns {
                scatter(0, to) % 7
            } else {
                ((to.x & 1) + (to.y & 1)) as u64
            };
            reach(
                to,
                if digger.cut(to) != Cut::Solid { 2 } else { 4 + hardness as u32 + 20 * u32::from(grazes) },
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

impl Digger<'_> {
    pub(super) fn tunnel(&mut self, from: GridPos, goal: GridPos) {
        for pos in path::find(&mut Tunnel { digger: self, goal }, [(from, 0)], usize::MAX).unwrap_or_default()
        {
            if self.cuts[pos] == Cut::Solid {
                self.cuts[pos] = Cut::Earth;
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
            earlier.into_iter().take(links).for_each(|other| self.tunnel(centre, other));
        }
    }

    /// The walkable grids that can be reached from `start` by `dirs`, nearest first.
    pub(super) fn flood(
        &self,
        start: GridPos,
        dirs: &[Dir],
        reached: &mut Array2<GridPos, bool>,
    ) -> Vec<GridPos> {
        let (mut edge, mut region) = (VecDeque::from([start]), Vec::new());
        reached[start] = true;
        while let Some(pos) = edge.pop_front() {
            region.push(pos);
            let steps = dirs.iter().map(|&dir| pos.step(dir));
            edge.extend(steps.filter(|&next| {
                self.cut(next).is_walkable() && !std::mem::replace(&mut reached[next], true)
            }));
        }
        region
    }

    pub(super) fn join_all(&mut self) {
        let (mut reached, mut regions) = (self.cuts.map(|_, _| false), Vec::new());
        for pos in self.rect.grids() {
            if self.cuts[pos].is_walkable() && !reached[pos] && self.can_dig(pos) {
                let mut region = self.flood(pos, &Dir::CARDINAL, &mut reached);
                region.retain(|&pos| self.can_dig(pos));
                regions.push(region);
            }
        }
        regions.sort_by_key(|region| std::cmp::Reverse(region.len()));
        let mut regions = regions.into_iter();
        let mut joined = regions.next().unwrap_or_default();
        let (caves, pockets): (Vec<_>, Vec<_>) =
            regions.partition(|region| self.plan != Plan::Caverns || region.len() >= LEAST_POCKET);
        pockets.into_iter().flatten().for_each(|pos| self.cuts[pos] = Cut::Solid);
        for region in caves {
            let nearest = |among: &[GridPos], to: GridPos| {
                among.iter().copied().min_by_key(|pos| pos.steps_to(to)).unwrap_or(to)
            };
            let goal = nearest(&joined, region[region.len() / 2]);
            self.tunnel(nearest(&region, goal), goal);
            joined.extend(region);
        }
    }

    pub(super) fn hang_doors(&mut self) {
        let chance = if self.plan == Plan::Flooded { 25.0 } else { 70.0 };
        for frame in self.rooms.clone().into_iter().map(|room| room.grown(1)) {
            for pos in frame.border() {
                let [north, east, south, west] = Dir::CARDINAL.map(|dir| self.cut(pos.step(dir)));
                let framed = |jambs: [Cut; 2], ways: [Cut; 2]| {
                    jambs == [Cut::Solid; 2] && ways.iter().all(|way| way.is_floor())
                };
                let fits = framed([north, south], [east, west]) || framed([east, west], [north, south]);
                if self.cuts[pos] == Cut::Earth && fits && self.random.percent(chance) {
                    self.cuts[pos] = Cut::Door;
                }
            }
        }
    }
}

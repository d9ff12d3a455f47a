//! From joined blocks to curves, bridges and signposts.

use super::route::{Network, Terminus};
use super::{RoadNode, RoadSegment, bridges};
use crate::base::{BlockPos, Dir, GridPos, Rect, Seed, Vec2, path};
use crate::world::cover::GroundCover;
use crate::world::masks::{Mask, Masks};
use crate::world::town::Streets;
use crate::world::{Blocks, Land, Mouth};

/// How far a road may stray from the middle of a block, in grids.
const WANDER: f32 = 3.5;
/// How far a fork may move to stand clear of water.
const FORK_SHIFT: i32 = 12;

/// Turns a routed network into segments and masks.
pub struct RoadPainter<'a> {
    pub land: &'a Land,
    pub ground_cover: &'a GroundCover,
    pub places: &'a [Streets],
    pub mouths: &'a [Mouth],
    pub masks: &'a mut Masks,
    /// The blocks that have a river, or water in one beside them.
    pub waterside: Blocks<bool>,
}

/// The 2×2 grids of road that a segment's grid stands for.
pub fn square(corner: GridPos) -> Rect {
    Rect::at(corner, 2, 2)
}

impl RoadPainter<'_> {
    pub fn draw(mut self, network: &Network, seed: Seed) -> Vec<RoadSegment> {
        let mut segments = segments(network, seed.part("road bends"), |spot| self.clear_of_water(spot));
        for segment in &mut segments {
            self.bridge(segment);
            self.pave(&segment.grids);
        }
        let mut signposted = Vec::new();
        for segment in &segments {
            for end in segment.ends {
                if !matches!(end, RoadNode::Mouth(_)) && !signposted.contains(&end) {
                    signposted.push(end);
                    self.add_signpost(segment.from(end)[0]);
                }
            }
        }
        segments
    }

    fn is_wet(&self, grid: GridPos) -> bool {
        let cell = self.land.cell(grid.block());
        cell.river && self.masks.has(Mask::River, grid)
            || cell.coast < 2.0 && self.ground_cover.coast_at(self.land, grid) <= 0.0
    }

    pub(super) fn needs_bridge(&self, corner: GridPos) -> bool {
        let may_be_wet = |grid: GridPos| self.waterside.get(grid.block()) != Some(&false);
        [(0, 0), (1, 0), (0, 1), (1, 1)]
            .into_iter()
            .map(|(x, y)| corner.offset(x, y))
            .any(|grid| may_be_wet(grid) && self.is_wet(grid))
    }

    pub(super) fn is_built_on(&self, area: Rect) -> bool {
        self.places.iter().any(|streets| streets.site.rect.grown(1).overlaps(area))
            || self.mouths.iter().any(|mouth| mouth.rock().overlaps(area))
    }

    /// The nearest spot with room for a fork and its signpost.
    fn clear_of_water(&self, spot: Vec2) -> Vec2 {
        let is_clear = |&corner: &GridPos| {
            let room = square(corner).grown(3);
            !room.grids().any(|grid| self.is_wet(grid)) && !self.is_built_on(room)
        };
        let wanted = spot.round();
        if is_clear(&wanted) {
            return spot;
        }
        let mut near: Vec<GridPos> = wanted.around(FORK_SHIFT).collect();
        near.sort_by_key(|grid| (grid.distance(wanted) * 10.0) as u32);
        near.into_iter().find(is_clear).map_or(spot, GridPos::vec)
    }

    fn pave(&mut self, line: &[GridPos]) {
        for (i, &corner) in line.iter().enumerate() {
            let heading = || line[(i + 1).min(line.len() - 1)].vec() - line[i.saturating_sub(1)].vec();
            let surface =
                if self.needs_bridge(corner) { bridges::deck(Dir::nearest(heading())) } else { Mask::Road };
            for y in corner.y..corner.y + 2 {
                self.masks.set_row(surface, y, corner.x, corner.x + 1);
            }
            let verge = square(corner).grown(1);
            // One more row to the south, or the trees there would hide the road.
            for y in verge.y..=verge.bottom() {
                self.masks.set_row(Mask::Verge, y, verge.x, verge.right() - 1);
            }
        }
    }

    fn add_signpost(&mut self, near: GridPos) {
        let paved = |grid| self.masks.has(Mask::Road, grid) || self.masks.has_bridge(grid);
        let free = |&grid: &GridPos| {
            !paved(grid) && !self.is_wet(grid) && !self.is_built_on(Rect::at(grid, 1, 1).grown(1))
        };
        let spot = near.around(4).filter(free).min_by_key(|grid| (grid.distance(near) * 10.0) as u32);
        if let Some(spot) = spot {
            self.masks.set(Mask::Signpost, spot);
        }
    }
}

/// Splits the network at its forks, and draws a curve through each piece.
fn segments(network: &Network, seed: Seed, fork_near: impl Fn(Vec2) -> Vec2) -> Vec<RoadSegment> {
    let termini_at =
        |block: BlockPos| network.termini.iter().filter(move |terminus| terminus.approach == block);
    let is_fork =
        |block: BlockPos| network.links[block].count_ones() as usize + termini_at(block).count() != 2;
    let anchor = |block: BlockPos| {
        let mut random = seed.at(block).stream();
        let free = block.centre().vec() + Vec2::new(random.jitter(WANDER), random.jitter(WANDER));
        let spot = match termini_at(block).next() {
            Some(Terminus { start, outward: Dir::E | Dir::W, .. }) => Vec2::new(free.x, start.vec().y),
            Some(Terminus { start, end: RoadNode::Mouth(_), .. }) => start.offset(0, 9).vec(),
            Some(Terminus { start, .. }) => Vec2::new(start.vec().x, free.y),
            None => free,
        };
        if is_fork(block) { fork_near(spot) } else { spot }
    };
    let stub =
        |terminus: &Terminus| [terminus.start.vec(), terminus.start.vec() + terminus.outward.vec() * 3.0];

    let mut unwalked = network.links.clone();
    let mut segments: Vec<RoadSegment> = Vec::new();
    // Adds the segment that starts at `from`, and says whether there was one left to add.
    let mut walk =
        |from: RoadNode, mut points: Vec<Vec2>, mut block: BlockPos, segments: &mut Vec<RoadSegment>| {
            let to = loop {
                points.push(anchor(block));
                if is_fork(block) && points.len() > 1 {
                    break RoadNode::Fork(block);
                }
                if let Some(terminus) =
                    termini_at(block).find(|terminus| terminus.end != from && points.len() > 1)
                {
                    points.extend(stub(terminus).into_iter().rev());
                    break terminus.end;
                }
                let Some(dir) = Dir::among(unwalked[block]).next() else {
                    return false;
                };
                unwalked[block] &= !(1 << dir as u8);
                block = block.step(dir);
                unwalked[block] &= !(1 << dir.opposite() as u8);
            };
            segments.push(RoadSegment { ends: [from, to], grids: path::traced(&path::rounded(points, 3)) });
            true
        };
    for terminus in &network.termini {
        if segments.iter().all(|segment| segment.ends[1] != terminus.end) {
            walk(terminus.end, stub(terminus).to_vec(), terminus.approach, &mut segments);
        }
    }
    for fork in network.links.positions().filter(|&block| network.links[block] != 0 && is_fork(block)) {
        while walk(RoadNode::Fork(fork), Vec::new(), fork, &mut segments) {}
    }
    segments
}

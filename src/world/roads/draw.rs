//! From joined blocks to curves, bridges and signposts.

use super::route::{Network, Terminus};
use super::{Lane, LaneEnd};
use crate::base::{BlockPos, Dir, GridPos, Rect, Seed, Vec2, path};
use crate::world::marks::{Mark, Marks};
use crate::world::texture::Texture;
use crate::world::town::Streets;
use crate::world::{Land, Mouth};

/// How far a road may stray from the middle of a block, in grids.
const WANDER: f32 = 3.5;
const LONGEST_HALF_SPAN: usize = 12;
/// Grids of road on each bank that are bent to meet a bridge squarely.
const BRIDGE_APPROACHES: [usize; 3] = [9, 5, 14];

pub struct Surveyor<'a> {
    pub land: &'a Land,
    pub texture: &'a Texture,
    pub places: &'a [Streets],
    pub mouths: &'a [Mouth],
    pub marks: &'a mut Marks,
}

fn square(corner: GridPos) -> Rect {
    Rect::at(corner, 2, 2)
}

impl Surveyor<'_> {
    pub fn draw(mut self, network: &Network, seed: Seed) -> Vec<Lane> {
        let mut lanes = lanes(network, seed.part("road bends"));
        for lane in &mut lanes {
            self.square_up_bridges(&mut lane.grids);
            self.pave(&lane.grids);
        }
        let mut posted = Vec::new();
        for lane in &lanes {
            for end in lane.ends {
                if !matches!(end, LaneEnd::Mouth(_)) && !posted.contains(&end) {
                    posted.push(end);
                    self.post_sign(lane.from(end)[0]);
                }
            }
        }
        lanes
    }

    fn is_wet(&self, grid: GridPos) -> bool {
        let cell = self.land.cell(grid.block());
        cell.river && self.marks.has(Mark::River, grid)
            || cell.coast < 2.0 && self.texture.coast_at(self.land, grid) <= 0.0
    }

    fn needs_bridge(&self, corner: GridPos) -> bool {
        square(corner).grids().any(|grid| self.is_wet(grid))
    }

    fn is_built_on(&self, area: Rect) -> bool {
        self.places.iter().any(|streets| streets.site.rect.grown(1).overlaps(area))
            || self.mouths.iter().any(|mouth| mouth.rock().overlaps(area))
    }

    /// Makes each crossing straight, and due east–west or north–south, where the banks allow it.
    fn square_up_bridges(&self, line: &mut Vec<GridPos>) {
        let mut from = 0;
        while let Some(first) = (from..line.len()).find(|&i| self.needs_bridge(line[i])) {
            let past = (first..line.len()).find(|&i| !self.needs_bridge(line[i])).unwrap_or(line.len());
            from = past;
            let mut best: Option<(usize, usize, usize, Vec<GridPos>)> = None;
            for approach in BRIDGE_APPROACHES {
                let (start, end) = (first.saturating_sub(approach), (past + approach).min(line.len() - 1));
                for dir in Dir::CARDINAL {
                    let Some((span, crossing)) =
                        self.crossing(line[start], line[(first + past - 1) / 2], dir, line[end])
                    else {
                        continue;
                    };
                    let detour = crossing.len().saturating_sub(end - start);
                    if best.as_ref().is_none_or(|best| 2 * span + detour < best.0) {
                        best = Some((2 * span + detour, start, end, crossing));
                    }
                }
            }
            if let Some((_, start, end, crossing)) = best {
                from = start + crossing.len();
                line.splice(start..=end, crossing);
            }
        }
    }

    /// A way from `start` to `end` that is wet only where it runs toward `dir` through `middle`, with the
    /// length of that span.
    fn crossing(
        &self,
        start: GridPos,
        middle: GridPos,
        dir: Dir,
        end: GridPos,
    ) -> Option<(usize, Vec<GridPos>)> {
        let bank = |dir: Dir| {
            let mut outward =
                std::iter::successors(Some(middle), |grid| Some(grid.step(dir))).take(LONGEST_HALF_SPAN);
            outward.find(|&grid| !self.needs_bridge(grid)).map(|bank| bank.step(dir))
        };
        let (near, far) = (bank(dir.opposite())?, bank(dir)?);
        let bend = |points: [Vec2; 3]| path::traced(&path::rounded(points.to_vec(), 2));
        let before = bend([start.vec(), near.vec() - dir.vec() * 3.0, near.vec()]);
        let after = bend([far.vec(), far.vec() + dir.vec() * 3.0, end.vec()]);
        let sound = |&grid: &GridPos| !self.needs_bridge(grid) && !self.is_built_on(square(grid));
        let span = path::traced(&[near.vec(), far.vec()]);
        (before.iter().chain(&after).all(sound))
            .then(|| (span.len(), [&before[..], &span[1..span.len() - 1], &after].concat()))
    }

    fn pave(&mut self, line: &[GridPos]) {
        for (i, &corner) in line.iter().enumerate() {
            let heading = line[(i + 2).min(line.len() - 1)].vec() - line[i.saturating_sub(2)].vec();
            let deck =
                if heading.x.abs() >= heading.y.abs() { Mark::BridgeAcross } else { Mark::BridgeAlong };
            let surface = if self.needs_bridge(corner) { deck } else { Mark::Road };
            square(corner).grids().for_each(|grid| self.marks.set(surface, grid));
            let verge = square(corner).grown(1);
            // One more row to the south, or the trees there would hide the road.
            for y in verge.y..=verge.bottom() {
                self.marks.set_row(Mark::Verge, y, verge.x, verge.right() - 1);
            }
        }
    }

    fn post_sign(&mut self, near: GridPos) {
        let paved = |grid| {
            [Mark::Road, Mark::BridgeAcross, Mark::BridgeAlong].iter().any(|&m| self.marks.has(m, grid))
        };
        let free = |&grid: &GridPos| {
            !paved(grid) && !self.is_wet(grid) && !self.is_built_on(Rect::at(grid, 1, 1).grown(1))
        };
        let spot = near.around(4).filter(free).min_by_key(|grid| (grid.distance(near) * 10.0) as u32);
        if let Some(spot) = spot {
            self.marks.set(Mark::Signpost, spot);
        }
    }
}

/// Splits the network at its forks, and draws a curve through each piece.
fn lanes(network: &Network, seed: Seed) -> Vec<Lane> {
    let termini_at =
        |block: BlockPos| network.termini.iter().filter(move |terminus| terminus.approach == block);
    let is_fork =
        |block: BlockPos| network.links[block].count_ones() as usize + termini_at(block).count() != 2;
    let anchor = |block: BlockPos| {
        let mut random = seed.at(block).stream();
        let free = block.centre().vec() + Vec2::new(random.jitter(WANDER), random.jitter(WANDER));
        match termini_at(block).next() {
            Some(Terminus { start, outward: Dir::E | Dir::W, .. }) => Vec2::new(free.x, start.vec().y),
            Some(Terminus { start, end: LaneEnd::Mouth(_), .. }) => start.offset(0, 9).vec(),
            Some(Terminus { start, .. }) => Vec2::new(start.vec().x, free.y),
            None => free,
        }
    };
    let stub =
        |terminus: &Terminus| [terminus.start.vec(), terminus.start.vec() + terminus.outward.vec() * 3.0];

    let mut unwalked = network.links.clone();
    let mut lanes: Vec<Lane> = Vec::new();
    let mut walk = |from: LaneEnd, mut points: Vec<Vec2>, mut block: BlockPos, lanes: &mut Vec<Lane>| {
        let to = loop {
            points.push(anchor(block));
            if is_fork(block) && points.len() > 1 {
                break LaneEnd::Fork(block);
            }
            if let Some(terminus) =
                termini_at(block).find(|terminus| terminus.end != from && points.len() > 1)
            {
                points.extend(stub(terminus).into_iter().rev());
                break terminus.end;
            }
            let Some(dir) = Dir::ALL.into_iter().find(|&dir| unwalked[block] >> dir as u8 & 1 == 1) else {
                return false;
            };
            unwalked[block] &= !(1 << dir as u8);
            block = block.step(dir);
            unwalked[block] &= !(1 << dir.opposite() as u8);
        };
        lanes.push(Lane { ends: [from, to], grids: path::traced(&path::rounded(points, 3)) });
        true
    };
    for terminus in &network.termini {
        if lanes.iter().all(|lane| lane.ends[1] != terminus.end) {
            walk(terminus.end, stub(terminus).to_vec(), terminus.approach, &mut lanes);
        }
    }
    for fork in network.links.positions().filter(|&block| network.links[block] != 0 && is_fork(block)) {
        while walk(LaneEnd::Fork(fork), Vec::new(), fork, &mut lanes) {}
    }
    lanes
}

//! The sea, lakes, and the way that water runs off the land.

use super::Blocks;
use super::flood_queue::FloodQueue;
use super::proximity::distance_to;
use crate::base::{BlockPos, Dir, Seed, floor_of, lerp, noise};
use crate::data::{GameData, scale_to_width};
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

/// Levels added for each block from the middle of a lake, so that it is open water and not a string of puddles.
const LAKE_BOWL: f32 = 600.0;

/// The standing water that covers a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Water {
    None,
    Sea,
    Lake,
}

/// For each block, the way toward the sea.
pub type Drainage = Blocks<Option<Dir>>;

/// Raises the sea from the edge, lowest block first. The sea is the first share of blocks reached, so it is
/// all one water; carrying on over the land gives every block a way down to it.
pub fn flood(data: &GameData, seed: Seed, elevation: &Blocks<f32>) -> (Blocks<Water>, Drainage) {
    let sea = &data.generator.sea;
    let width = elevation.width();
    let share = lerp(sea.share.least, sea.share.most, seed.part("sea").stream().fraction());
    let mut sea_left = (share / 100.0 * (width * width) as f32) as i32;

    let mut levels = elevation.clone();
    noise::rank(levels.values_mut(), |_| true);
    let levels = levels.map(|_, level| floor_of(level * 65_535.0) as u16);
    let in_margin =
        |block: BlockPos| block.x.min(block.y) < sea.margin || block.x.max(block.y) >= width - sea.margin;
    let mut reached = levels.map(|block, _| in_margin(block));
    let mut queue =
        FloodQueue::new(&levels.map(|block, level| if reached[block] { 0 } else { level.saturating_add(1) }));
    for block in levels.positions().filter(|&block| reached[block]) {
        queue.push(block);
    }
    let mut water = levels.map(|_, _| Water::None);
    let mut drainage = levels.map(|_, _| None);
    while let Some(block) = queue.pop() {
        if sea_left > 0 || in_margin(block) {
            water[block] = Water::Sea;
            sea_left -= 1;
        }
        // The sea spreads only by whole sides, so that no part of it hangs on by a corner.
        let sides = if sea_left > 0 { Dir::CARDINAL_BITS } else { u8::MAX };
        let is_new = |dir: Dir| u8::from(reached.get(block.step(dir)) == Some(&false)) << dir as u8;
        for dir in Dir::among(sides & Dir::ALL.into_iter().map(is_new).sum::<u8>()) {
            let next = block.step(dir);
            reached[next] = true;
            drainage[next] = Some(dir.opposite());
            queue.push(next);
        }
    }
    cut_coves(&mut water);
    add_lakes(data, seed, &levels, &mut water);
    (water, drainage)
}

/// Breaks each stretch of coast that the noise happened to leave running straight along the edge.
fn cut_coves(water: &mut Blocks<Water>) {
    let width = water.width();
    for side in 0..4 {
        let block = |along: i32, deep: i32| {
            let far = width - 1 - deep;
            BlockPos::from([(along, deep), (far, along), (along, far), (deep, along)][side])
        };
        let mut run: Vec<(i32, i32)> = Vec::new();
        for along in 0..width {
            let Some(deep) = (0..width).find(|&deep| water[block(along, deep)] != Water::Sea) else {
                continue;
            };
            let bend = run.iter().rposition(|&(_, other)| (other - deep).abs() > 1);
            run.drain(..bend.map_or(0, |index| index + 1));
            run.push((along, deep));
            if run.len() as i32 == width / 5 {
                let middle = run.len() / 2;
                let (along, deep) = run[middle];
                let centre = block(along, deep);
                for cove in centre.around(2).filter(|near| near.distance(centre) < 2.5) {
                    water[cove] = Water::Sea;
                }
                run.drain(..=middle);
            }
        }
    }
}

fn add_lakes(data: &GameData, seed: Seed, levels: &Blocks<u16>, water: &mut Blocks<Water>) {
    let lakes = &data.generator.lakes;
    let mut random = seed.part("lakes").stream();
    let from_sea = distance_to(&water.map(|_, &water| water == Water::Sea));
    let inland: Vec<BlockPos> = water.positions().filter(|&block| from_sea[block] > 9.0).collect();
    for _ in 0..scale_to_width(lakes.tries, water.width()) {
        let samples = (0..lakes.samples).filter_map(|_| random.pick(&inland).copied());
        let Some(spring) = samples.min_by_key(|&block| levels[block]) else { return };
        let size = random.within(lakes.size.ends()) as usize;
        let mut lake = BTreeSet::new();
        let depth = |block: BlockPos| {
            Some(u32::from(*levels.get(block)?) + (block.distance(spring) * LAKE_BOWL) as u32)
        };
        let mut rim = BinaryHeap::from([Reverse((0, spring))]);
        while lake.len() < size {
            let Some(Reverse((_, block))) = rim.pop() else { break };
            let is_new = lake.insert(block);
            if is_new {
                let around = Dir::CARDINAL.map(|dir| block.step(dir));
                rim.extend(around.into_iter().filter_map(|next| Some(Reverse((depth(next)?, next)))));
            }
        }
        if lake.iter().all(|&block| from_sea[block] > 2.0) {
            for block in lake {
                water[block] = Water::Lake;
            }
        }
    }
}

/// Signed distance from the coast, blurred so that the coast does not follow the sides of blocks.
pub fn coast_distance(water: &Blocks<Water>) -> Blocks<f32> {
    let to_water = distance_to(&water.map(|_, &water| water != Water::None));
    let to_land = distance_to(&water.map(|_, &water| water == Water::None));
    let sharp = to_water.map(|block, &inland| if inland > 0.0 { inland - 0.5 } else { 0.5 - to_land[block] });
    sharp.map(|block, &own| {
        if own.abs() > 3.0 {
            return own;
        }
        let blurred = block.around(1).map(|near| sharp.clamped(near)).sum::<f32>() / 9.0;
        if own > 0.0 { blurred.max(0.1) } else { blurred.min(-0.1) }
    })
}

/// The largest body of land.
pub fn mainland(water: &Blocks<Water>) -> Blocks<bool> {
    let mut unvisited = water.map(|_, &water| water == Water::None);
    let mut largest = Vec::new();
    for start in water.positions() {
        if !unvisited[start] {
            continue;
        }
        unvisited[start] = false;
        let mut body = vec![start];
        let mut done = 0;
        while let Some(&block) = body.get(done) {
            done += 1;
            for next in Dir::CARDINAL.map(|dir| block.step(dir)) {
                if let Some(is_unvisited @ true) = unvisited.get_mut(next) {
                    *is_unvisited = false;
                    body.push(next);
                }
            }
        }
        if body.len() > largest.len() {
            largest = body;
        }
    }
    let mut mainland = unvisited;
    for block in largest {
        mainland[block] = true;
    }
    mainland
}

//! Rivers, from springs in the uplands down the land's drainage.

use super::masks::{Mask, Masks};
use super::water::{Drainage, Water};
use super::{Blocks, Land};
use crate::base::{BlockPos, Random, Seed, Vec2, lerp, path};
use crate::data::{GameData, scale_to_width};

/// Grids between the discs that a river is drawn with.
const SPACING: f32 = 1.25;
/// Over this many discs a river swells from its spring to its full width.
const SPRING: f32 = 6.0;
/// Blocks from the coast at which the middle of a block is under water, however the waterline wanders.
const OFFSHORE: f32 = -0.5;

/// One of the discs that a river is drawn with. Sizes are in grids.
pub struct Disc {
    pub centre: Vec2,
    pub width: f32,
    /// The deep part's centre and width; none at a ford.
    pub channel: Option<(Vec2, f32)>,
    /// How far the bank reaches beyond the water.
    pub bank: f32,
}

/// Draws every river, and notes the blocks that have one.
pub fn draw(data: &GameData, seed: Seed, land: &mut Land, drainage: &Drainage, masks: &mut Masks) {
    for river in courses(data, seed, land, drainage) {
        masks.set_discs(Mask::River, river.iter().map(|it| (it.centre, it.width / 2.0)));
        masks.set_discs(Mask::Bank, river.iter().map(|it| (it.centre, it.width / 2.0 + it.bank)));
        masks.set_discs(
            Mask::Channel,
            river.iter().filter_map(|it| it.channel).map(|(at, width)| (at, width / 2.0)),
        );
    }
    land.cells.change(|block, cell| cell.river = masks.in_block(block).is_some_and(|it| it.any(Mask::River)));
}

/// Each river from its spring down.
pub fn courses(data: &GameData, seed: Seed, land: &Land, drainage: &Drainage) -> Vec<Vec<Disc>> {
    let rules = &data.generator.rivers;
    let seed = seed.part("rivers");
    let is_upland =
        |&block: &BlockPos| land.cells[block].mainland && rules.source.holds(land.cells[block].height);
    let uplands: Vec<BlockPos> = land.cells.positions().filter(is_upland).collect();
    // Rivers are counted by area, so that a wide world is as well watered as a small one.
    let wanted = scale_to_width(rules.count, land.width()) * scale_to_width(1, land.width());
    let mut random = seed.stream();
    let mut near_river: Blocks<Option<usize>> = land.cells.map(|_, _| None);
    let mut rivers: Vec<Vec<Disc>> = Vec::new();
    for _ in 0..wanted * 12 {
        if rivers.len() == wanted {
            break;
        }
        let Some(&spring) = random.pick(&uplands) else { break };
        let coast = |block: BlockPos| land.cell(block).coast;
        let has_ended = |block: BlockPos| coast(block) < OFFSHORE || near_river[block].is_some();
        let flows_on = |&block: &BlockPos| match land.cells[block].water {
            _ if has_ended(block) => None,
            // The drainage leads through a lake and out again, so make for its middle instead.
            Water::Lake => (block.around(1).min_by(|&a, &b| coast(a).total_cmp(&coast(b))))
                .filter(|&next| coast(next) < coast(block)),
            _ => drainage[block].map(|dir| block.step(dir)),
        };
        let course: Vec<BlockPos> = std::iter::successors(Some(spring), flows_on).collect();
        let end = course[course.len() - 1];
        if course.len() < rules.shortest.max(2) || !has_ended(end) {
            continue;
        }

        let mut points: Vec<Vec2> = course.iter().step_by(2).map(|block| block.centre().vec()).collect();
        points.truncate((course.len() - 1).div_ceil(2));
        let outfall = end.centre().vec();
        let from_outfall = |disc: &&Disc| (disc.centre - outfall).length() as u32;
        let confluence = near_river[end].and_then(|river| rivers[river].iter().min_by_key(from_outfall));
        points.push(confluence.map_or(outfall, |disc| disc.centre));
        for near in course.iter().flat_map(|block| block.around(1)) {
            if let Some(slot) = near_river.get_mut(near) {
                slot.get_or_insert(rivers.len());
            }
        }
        rivers.push(meander(data, &mut seed.at(spring).stream(), points));
    }
    rivers
}

fn meander(data: &GameData, random: &mut Random, points: Vec<Vec2>) -> Vec<Disc> {
    let rules = &data.generator.rivers;
    let mut bends = path::resampled(&path::rounded(points, 2), 19.0);
    let straight = bends.clone();
    for i in 1..bends.len().saturating_sub(2) {
        let side = if i % 2 == 0 { 1.0 } else { -1.0 };
        let swing = side * rules.meander * (0.75 + random.jitter(0.9));
        bends[i] = bends[i] + (straight[i + 1] - straight[i - 1]).unit().perpendicular() * swing;
    }
    let line = path::resampled(&path::rounded(bends, 3), SPACING);

    let mut wobble = |period: usize| {
        let knots: Vec<f32> = (0..line.len() / period + 2).map(|_| random.fraction()).collect();
        move |i: usize| lerp(knots[i / period], knots[i / period + 1], (i % period) as f32 / period as f32)
    };
    let widths = wobble(12);
    let depths = wobble(7);
    let drifts = wobble(9);
    let banks = wobble(6);
    let mut next_ford = random.within(rules.fords.ends()) as f32;
    let mut discs = Vec::with_capacity(line.len());
    for (i, &centre) in line.iter().enumerate() {
        let past_ford = i as f32 * SPACING - next_ford;
        if past_ford > 7.0 {
            next_ford += random.within(rules.fords.ends()) as f32;
        }
        let swell = (i as f32 / SPRING).min(1.0);
        let width = lerp(rules.width.least, rules.width.most, widths(i)) * lerp(0.4, 1.0, swell);
        let channel_width = width * lerp(0.38, 0.54, depths(i));
        let across = (line[(i + 1).min(line.len() - 1)] - line[i.saturating_sub(1)]).unit().perpendicular();
        let drift = (drifts(i) - 0.5) * (width - channel_width - 2.6).max(0.0);
        let channel = (past_ford < 0.0 && swell == 1.0).then_some((centre + across * drift, channel_width));
        discs.push(Disc { centre, width, channel, bank: lerp(0.3, 1.9, banks(i)) });
    }
    discs
}

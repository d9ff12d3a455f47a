use super::*;
use crate::base::{BLOCK, BlockPos, Rect, path};
use crate::data::Terrain;
use crate::world::{Landmark, MouthId, RoadNode, RoadSegment};
use std::collections::{BTreeMap, BTreeSet};

/// The segments outside the walls.
fn highways(world: &World) -> impl Iterator<Item = &RoadSegment> {
    world.segments.iter().filter(|segment| !matches!(segment.ends[0], RoadNode::Square(_)))
}

#[test]
fn between_2_and_5_percent_of_blocks_carry_a_road_at_the_default_width() {
    let share = |world: &World| 100.0 * world.road_blocks().len() as f32 / (129.0 * 129.0);
    let mut shares: Vec<f32> = every_world().iter().filter(|w| w.spec.blocks == 129).map(share).collect();
    shares.sort_by(f32::total_cmp);
    assert_within("least road %", shares[0], 2.0..=5.0);
    assert_within("most road %", shares[shares.len() - 1], 2.0..=5.0);
    assert_within("mean road %", mean(shares), 2.5..=4.0);
}

#[test]
fn a_road_segment_is_an_unbroken_line_of_paved_squares() {
    in_every_world(|world| {
        let grids = Grids::of(world);
        for segment in &world.segments {
            for pair in segment.grids.windows(2) {
                ensure!(pair[0].steps_to(pair[1]) == 1, "a gap at {:?}", pair[0]);
            }
            for &corner in &segment.grids {
                ensure!(Rect::at(corner, 2, 2).grids().all(|pos| is_paved(grids.kind(pos))), "at {corner:?}");
            }
        }
        Ok(())
    });
}

#[test]
fn every_road_segment_ends_at_a_gate_a_square_a_mouth_or_a_fork_of_three_or_more() {
    in_every_world(|world| {
        let mut tips: BTreeMap<RoadNode, Vec<GridPos>> = BTreeMap::new();
        for segment in &world.segments {
            ensure!(segment.ends[0] != segment.ends[1], "a segment returns to {:?}", segment.ends[0]);
            for end in segment.ends {
                tips.entry(end).or_default().push(segment.from(end)[0]);
            }
        }
        for (end, tips) in tips {
            let arrives = |&tip: &GridPos| match end {
                RoadNode::Square(id) => world.place(id).layout.square.contains(tip),
                RoadNode::Gate(id, side) => world.place(id).layout.gates[side].steps_to(tip) <= 2,
                RoadNode::Mouth(id) => world.mouth(id).pos.steps_to(tip) == 1,
                RoadNode::Fork(_) => tips.len() >= 3 && tip == tips[0],
            };
            ensure!(tips.iter().all(arrives), "segments to {end:?} stop at {tips:?}");
        }
        Ok(())
    });
}

#[test]
fn no_road_doubles_back() {
    in_every_world(|world| {
        for stretch in highways(world).flat_map(|segment| segment.grids.windows(25)) {
            ensure!(stretch[0].distance(stretch[24]) >= 10.0, "a hairpin at {:?}", stretch[12]);
        }
        for bend in highways(world).flat_map(|segment| segment.grids.windows(7)) {
            let before = bend[3].vec() - bend[0].vec();
            let after = bend[6].vec() - bend[3].vec();
            ensure!(before.dot(after) >= 0.0, "a kink at {:?}", bend[3]);
        }
        Ok(())
    });
}

#[test]
fn roads_make_no_loop_shorter_than_8_blocks() {
    fn returns(world: &World, walked: &mut Vec<usize>, at: RoadNode, home: RoadNode, left: usize) -> bool {
        highways(world).enumerate().any(|(index, segment)| {
            let Some(side) = segment.ends.iter().position(|&end| end == at) else { return false };
            if walked.contains(&index) || segment.grids.len() > left {
                return false;
            }
            walked.push(index);
            let next = segment.ends[1 - side];
            let found = next == home || returns(world, walked, next, home, left - segment.grids.len());
            walked.pop();
            found
        })
    }
    in_every_world(|world| {
        for segment in highways(world) {
            let end = segment.ends[0];
            ensure!(!returns(world, &mut Vec::new(), end, end, 8 * 16), "a loop at {:?}", segment.grids[0]);
        }
        Ok(())
    });
}

#[test]
fn every_bridge_is_short_straight_and_two_wide_with_its_planks_one_way() {
    in_every_world(|world| {
        let grids = Grids::of(world);
        let parts = &world.data.generator.parts;
        let decks = [parts.bridge_across.id(), parts.bridge_along.id()];
        let deck_at = |pos| decks.iter().position(|&deck| grids.tile(pos).feature == Some(deck));
        for &start in highways(world).flat_map(|segment| &segment.grids) {
            let Some(axis) = deck_at(start) else { continue };
            let bridge = flood(start, |pos| deck_at(pos).is_some());
            let planks: Vec<_> =
                bridge.blocks().flat_map(|b| b.rect().grids()).filter(|&pos| bridge.contains(pos)).collect();
            let outline = planks.iter().map(|&pos| Rect::at(pos, 1, 1)).reduce(Rect::union).unwrap();
            let (length, width) = if axis == 0 { (outline.w, outline.h) } else { (outline.h, outline.w) };
            let whole = outline.grids().all(|pos| deck_at(pos) == Some(axis));
            ensure!(whole && width == 2 && length <= 20, "the bridge over {outline:?}");
        }
        Ok(())
    });
}

#[test]
fn a_road_over_a_river_or_the_sea_is_a_bridge() {
    in_every_world(|world| {
        let grids = Grids::of(world);
        for pos in
            highways(world).flat_map(|segment| &segment.grids).flat_map(|&at| Rect::at(at, 2, 2).grids())
        {
            let tile = grids.tile(pos);
            let wet = world.masks.has(crate::world::masks::Mask::River, pos)
                || world.data.countries[tile.country].terrain == Terrain::Ocean;
            ensure!(!wet || tile.feature.is_some(), "no bridge at {pos:?}");
        }
        Ok(())
    });
}

#[test]
fn roads_go_round_bogs_peaks_and_the_sea() {
    let share_on = |terrain| {
        percent(numbered_worlds().iter().flat_map(|world| {
            world.road_blocks().into_iter().map(move |block| world.land.cell(block).terrain == terrain)
        }))
    };
    assert_within("road on grassland %", share_on(Terrain::Grassland), 55.0..=100.0);
    assert_within("road on swamp %", share_on(Terrain::Swamp), 0.0..=2.0);
    assert_within("road on mountains %", share_on(Terrain::Mountains), 0.0..=4.0);
    assert_within("road on ocean %", share_on(Terrain::Ocean), 0.0..=0.1);
}

/// The country with no roads in it, at the promised costs in tenths.
struct CrossCountry<'a> {
    world: &'a World,
    goal: BlockPos,
}

impl CrossCountry<'_> {
    fn price(&self, from: BlockPos, to: BlockPos) -> u32 {
        let cell = self.world.land.cell(to);
        let cost = [500, 6, 2, 5, 14, 3, 25][cell.terrain as usize] + if cell.river { 18 } else { 0 };
        cost * if from.x == to.x || from.y == to.y { 10 } else { 14 }
    }
}

impl path::Map for CrossCountry<'_> {
    type Node = BlockPos;

    fn moves(&mut self, from: BlockPos, reach: &mut impl FnMut(BlockPos, u32)) {
        for dir in Dir::ALL {
            reach(from.step(dir), self.price(from, from.step(dir)));
        }
    }

    fn estimate(&self, from: BlockPos) -> u32 {
        20 * from.steps_to(self.goal) as u32
    }

    fn is_goal(&self, block: BlockPos) -> bool {
        block == self.goal
    }
}

/// A road costs 1 a block, so one laid by least cost is no longer than a new one would cost.
fn joined_directly(world: &World, from: Landmark, to: Landmark) -> Result<(), String> {
    /// Blocks allowed for going round to a gate.
    const GATES: u32 = 6;
    let [start, goal] = [from, to].map(|landmark| world.extent_of(landmark).centre().block());
    let mut country = CrossCountry { world, goal };
    let way = path::find(&mut country, [(start, 0)], usize::MAX).unwrap();
    let cost = way.windows(2).map(|pair| country.price(pair[0], pair[1])).sum::<u32>() / 10;
    let blocks = world.road_distance(from, to).ok_or("no road")? as u32 / BLOCK as u32;
    ensure!(blocks <= cost + GATES, "{start:?} to {goal:?} is {blocks} by road, and a new one costs {cost}");
    Ok(())
}

#[test]
fn places_within_30_blocks_are_joined_by_a_direct_road() {
    in_every_place(|world, place| {
        let near = |other: &&Place| other.rect.centre().distance(place.rect.centre()) <= 30.0 * BLOCK as f32;
        (world.places.iter().filter(|other| other.id < place.id).filter(near)).try_for_each(|other| {
            joined_directly(world, Landmark::Place(other.id), Landmark::Place(place.id))
        })
    });
}

#[test]
fn a_spur_joins_each_mouth_to_its_nearest_place() {
    in_every_world(|world| {
        (0..).zip(&world.mouths).try_for_each(|(id, mouth)| {
            let distance = |place: &&Place| (place.rect.centre().distance(mouth.pos) * 100.0) as u32;
            let nearest = world.places.iter().min_by_key(distance).unwrap();
            joined_directly(world, Landmark::Mouth(MouthId(id)), Landmark::Place(nearest.id))
        })
    });
}

#[test]
fn a_signpost_stands_at_each_fork_and_points_down_its_roads() {
    in_every_world(|world| {
        let grids = Grids::of(world);
        let signpost = Some(world.data.generator.parts.signpost.id());
        let ends =
            world.segments.iter().flat_map(|segment| segment.ends.map(|end| (end, segment.from(end)[0])));
        let forks: BTreeSet<_> = ends.filter(|(end, _)| matches!(end, RoadNode::Fork(_))).collect();
        for (_, fork) in forks {
            let sign = fork.around(4).find(|&pos| grids.tile(pos).feature == signpost);
            let arms = world.signpost(sign.ok_or(format!("no signpost at {fork:?}"))?);
            ensure!(arms.len() >= 2, "the signpost at {fork:?} has {} arms", arms.len());
        }
        Ok(())
    });
}

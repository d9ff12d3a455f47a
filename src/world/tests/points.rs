//! Points of interest: how many there are, what they keep clear of, and how evenly they line the roads.

use super::*;
use crate::base::Rect;
use crate::data::{CENTREPIECE, GeneratorVersion, Setting};
use crate::world::masks::Mask;
use crate::world::{EARSHOT, Landmark, PointOfInterest};
use std::collections::BTreeSet;

fn settings_of<'a>(world: &'a World, point: &PointOfInterest) -> &'a [Setting] {
    &world.data.set_pieces[point.kind].site.as_ref().unwrap().settings
}

#[test]
fn a_world_has_400_of_30_kinds_each_suited_to_its_country() {
    in_every_world(|world| {
        let points = &world.points_of_interest;
        let kinds: BTreeSet<_> = points.iter().map(|point| point.kind.index()).collect();
        ensure!(points.len() >= 400 && kinds.len() >= 30, "{} points of {} kinds", points.len(), kinds.len());
        for point in points {
            let piece = &world.data.set_pieces[point.kind];
            let block = point.rect.centre().block();
            let is_in_its_terrain = piece.site.as_ref().unwrap().allows(world.land.cell(block).terrain);
            ensure!(
                is_in_its_terrain && piece.depths.includes(world.danger(block)),
                "{} at {block:?}",
                piece.id
            );
        }
        Ok(())
    });
    let counts = || numbered_worlds().iter().map(|world| world.points_of_interest.len() as f32);
    assert_within("fewest points of interest", counts().fold(f32::MAX, f32::min), 400.0..=900.0);
    assert_within("points of interest", mean(counts()), 400.0..=900.0);
}

#[test]
fn none_lies_over_a_road_a_place_a_mouth_a_settlement_or_another() {
    in_every_world(|world| {
        for point in &world.points_of_interest {
            let built = world.landmarks().map(|it| world.extent_of(it));
            let is_over_road = point.rect.grids().any(|pos| world.masks.has(Mask::Road, pos));
            let is_clear =
                built.chain(world.settlements.iter().map(|it| it.rect)).all(|it| !it.overlaps(point.rect));
            ensure!(is_clear && !is_over_road && world.points_in(point.rect).count() == 1, "{point:?}");
        }
        Ok(())
    });
}

#[test]
fn nearly_all_road_is_within_four_blocks_of_one_and_the_best_are_further() {
    let mut least = 100.0_f32;
    for world in numbered_worlds() {
        let is_near = |pos: GridPos| {
            world.points_in(Rect::at(pos, 1, 1).grown(64)).any(|it| it.rect.centre().distance(pos) <= 64.0)
        };
        least = least.min(percent(
            world.segments.iter().flat_map(|it| it.grids.iter().step_by(8)).map(|&pos| is_near(pos)),
        ));
        let roads = world.road_blocks();
        let remote = world.points_of_interest.iter().filter(|it| settings_of(world, it) == [Setting::Remote]);
        let from_road = |point: &PointOfInterest| {
            roads.iter().map(|it| it.distance(point.rect.centre().block())).fold(f32::MAX, f32::min)
        };
        let distances: Vec<f32> = remote.map(from_road).collect();
        assert!(
            distances.len() >= 10 && distances.iter().all(|&it| it > 6.0),
            "seed {}: {distances:?}",
            world.spec.seed
        );
    }
    assert_within("least share of road near a point", least, 95.0..=100.0);
}

/// The steps between one new point within earshot, or one place, and the next. Sight only shortens them.
fn gaps_along(world: &World, road: &[GridPos]) -> Vec<f32> {
    let mut passed = BTreeSet::new();
    let mut gaps = Vec::new();
    let mut steps = 0.0;
    for &pos in road {
        let is_new = world.points_in(Rect::at(pos, 1, 1).grown(EARSHOT)).any(|point| passed.insert(point.id));
        if !is_new && world.place_at(pos).is_none() {
            steps += 1.0;
        } else if steps > 0.0 {
            gaps.push(std::mem::take(&mut steps));
        }
    }
    gaps
}

#[test]
fn the_road_between_two_places_passes_one_at_least_every_150_steps() {
    let mut gaps = Vec::new();
    for world in numbered_worlds() {
        for pair in world.places.windows(2).step_by(3) {
            let is_from_here =
                |it: &crate::world::RoadSegment| it.ends[0] == Landmark::Place(pair[0].id).into();
            let segment = world.segments.iter().position(is_from_here).unwrap();
            gaps.extend(gaps_along(
                world,
                &world.road_from(segment, 0, Landmark::Place(pair[1].id)).unwrap(),
            ));
        }
    }
    assert_within("mean steps between points", mean(gaps.iter().copied()), 40.0..=100.0);
    assert_within("most steps between points", gaps.iter().copied().fold(0.0, f32::max), 0.0..=150.0);
}

#[test]
fn a_kind_seldom_comes_twice_within_seven_blocks() {
    let are_repeats = numbered_worlds()[..20].iter().flat_map(|world| {
        world.points_of_interest.iter().map(|point| {
            let mut around = world.points_in(point.rect.grown(7 * crate::base::BLOCK));
            around.any(|other| other.kind == point.kind && other.id != point.id)
        })
    });
    assert_within("points with another of their kind close by", percent(are_repeats), 0.0..=10.0);
}

#[test]
fn each_can_be_walked_up_to_from_the_country_round_it() {
    let mut are_open = Vec::new();
    for world in &numbered_worlds()[..4] {
        let grids = Grids::of(world);
        for point in &world.points_of_interest {
            let piece = &world.data.set_pieces[point.kind];
            let around = point.rect.grown(12).intersection(world.bounds());
            let reached = flood(piece.doorstep(point.rect.origin()), |pos| {
                around.contains(pos) && grids.kind(pos).is_firm()
            });
            let (centrepiece, _) =
                piece.grids(point.rect.origin()).find(|(_, it)| *it == CENTREPIECE).unwrap();
            are_open.push(
                centrepiece.around(1).any(|pos| reached.contains(pos))
                    && around.border().any(|pos| reached.contains(pos)),
            );
        }
    }
    assert_within("points that can be reached dry-shod", percent(are_open), 99.5..=100.0);
}

#[test]
fn generator_1_has_none_and_generator_2_changes_only_their_clearings() {
    for world in &numbered_worlds()[..2] {
        let first = generate(WorldSpec { generator: GeneratorVersion::V1, ..world.spec });
        assert!(first.points_of_interest.is_empty() && first.cave_floors().next().is_none());
        // All but the last, which is of the grids.
        assert_eq!(
            golden::hashes(&first).split_last().unwrap().1,
            golden::hashes(world).split_last().unwrap().1
        );
        for block in world.road_blocks().into_iter().chain(world.land.cells.positions().step_by(29)) {
            let (old, new) = (first.block(block), world.block(block));
            for pos in block.rect().grids().filter(|&pos| old.at(pos) != new.at(pos)) {
                assert!(world.points_clearing(Rect::at(pos, 1, 1)).next().is_some(), "{pos:?} has changed");
                assert!(!world.masks.has(Mask::Road, pos), "the road at {pos:?} has changed");
            }
        }
    }
}

#[test]
fn every_cave_is_one_whole_floor_with_a_set_piece_and_no_keeper() {
    for world in &numbered_worlds()[..6] {
        assert!(world.cave_floors().count() >= 10);
        for id in world.cave_floors() {
            let floor = world.floor(id);
            assert!(world.floor_beside(id, 1).or(world.floor_beside(id, -1)).is_none());
            assert!(
                floor.lair.is_none()
                    && floor.tiles.values().iter().all(|tile| tile.kind != TileKind::WayDown)
            );
            let [site] = floor.set_pieces[..] else { panic!("{id:?} has no set piece") };
            let reached = flood(floor.up, |pos| floor.tiles[pos].kind.is_firm());
            assert!(reached.contains(world.data.set_pieces[site.piece].door(site.origin)), "{id:?}");
        }
    }
}

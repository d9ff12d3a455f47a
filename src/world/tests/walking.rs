//! The world as the hero meets it: grid by grid, with no help from its segments.

use super::*;
use crate::base::{BlockPos, Rect};
use std::collections::BTreeSet;

fn roads_from_home(grids: &Grids) -> GridSet {
    flood(grids.world.home().layout.meeting_point, |pos| is_paved(grids.kind(pos)))
}

#[test]
#[ignore = "long"]
fn roads_lead_from_the_staircase_to_every_gate_and_mouth_and_every_door_can_be_walked_to() {
    in_every_world(|world| {
        let grids = Grids::of(world);
        let roads = roads_from_home(&grids);
        for mouth in &world.mouths {
            ensure!(roads.contains(mouth.pos), "no road to the mouth at {:?}", mouth.pos);
        }
        for landmark in world.landmarks() {
            ensure!(roads.contains(world.arrival_at(landmark)), "arrival at {landmark:?} is off the road");
        }
        for place in &world.places {
            for gate in (0..4).flat_map(|side| place.gate(side)) {
                ensure!(roads.contains(gate), "no road to the gate at {gate:?}");
            }
            let on_foot =
                flood(place.gate(0)[0], |pos| place.rect.contains(pos) && grids.kind(pos).can_be_stood_on());
            for door in place.layout.buildings.iter().map(|building| building.door) {
                ensure!(on_foot.contains(door.step(Dir::S)), "no way to the door at {door:?}");
            }
        }
        Ok(())
    });
}

#[test]
#[ignore = "long"]
fn every_road_grid_is_part_of_a_2_by_2_square_of_road_and_is_joined_to_home() {
    in_every_world(|world| {
        let grids = Grids::of(world);
        let roads = roads_from_home(&grids);
        let built = world.landmarks().flat_map(|landmark| world.extent_of(landmark).grown(4).blocks());
        let marked = world.land.cells.positions().filter(|&block| world.masks.in_block(block).is_some());
        let blocks: BTreeSet<BlockPos> = built.chain(marked).collect();
        for pos in blocks.iter().flat_map(|block| block.rect().grids()) {
            if grids.kind(pos) == TileKind::Road {
                let paved = |corner| Rect::at(corner, 2, 2).grids().all(|pos| is_paved(grids.kind(pos)));
                ensure!(Rect::at(pos.offset(-1, -1), 2, 2).grids().any(paved), "narrow at {pos:?}");
                ensure!(roads.contains(pos), "a stray piece of road at {pos:?}");
            }
        }
        Ok(())
    });
}

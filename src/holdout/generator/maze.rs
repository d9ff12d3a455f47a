//! The dark mazes that are generator 2's great ruins.

use super::layout::{RUIN, RUIN_ROOMS, RUIN_STAIR, RuinShape};
use crate::base::{Dir, GridPos, GridSet, Random, Rect};
use crate::data::GameData;
use crate::holdout::desert::Maze;

/// The percent chance that a wall between two corridors is knocked through, so that there are ways round a zombie.
const LOOP_CHANCE: f32 = 16.0;
/// No zombie starts nearer the stair than this.
const CLEAR_OF_STAIR: i32 = 7;

/// Corridors meet on odd grids, clear of the rooms and of the stair's stub.
fn is_junction(pos: GridPos) -> bool {
    pos.x % 2 == 1
        && pos.y % 2 == 1
        && RUIN.grown(-1).contains(pos)
        && RuinShape::Maze.room_with_floor(pos).is_none()
        && pos.steps_to(RUIN_STAIR) > 1
}

pub fn make(data: &GameData, random: &mut Random) -> Maze {
    let mut floor = GridSet::default();
    let start = RUIN_STAIR.offset(-1, -2);
    floor.insert(start);
    let mut trail = vec![start];
    while let Some(&here) = trail.last() {
        let leads_on = |dir: &Dir| {
            is_junction(here.step(*dir).step(*dir)) && !floor.contains(here.step(*dir).step(*dir))
        };
        let ways: Vec<Dir> = Dir::CARDINAL.into_iter().filter(leads_on).collect();
        if let Some(&dir) = random.pick(&ways) {
            floor.insert(here.step(dir));
            floor.insert(here.step(dir).step(dir));
            trail.push(here.step(dir).step(dir));
        } else {
            trail.pop();
        }
    }
    let mut junctions: Vec<GridPos> = RUIN.grids().filter(|&pos| is_junction(pos)).collect();
    for (&pos, dir) in junctions.iter().flat_map(|pos| [(pos, Dir::E), (pos, Dir::S)]) {
        if is_junction(pos.step(dir).step(dir)) && random.percent(LOOP_CHANCE) {
            floor.insert(pos.step(dir));
        }
    }
    let rooms = (0..RUIN_ROOMS)
        .flat_map(|room| RuinShape::Maze.room_floor(room).grids().chain([RuinShape::Maze.room_door(room)]));
    for pos in rooms.chain(Rect::at(RUIN_STAIR.offset(0, -2), 1, 3).grids()) {
        floor.insert(pos);
    }

    junctions.retain(|pos| pos.steps_to(RUIN_STAIR) >= CLEAR_OF_STAIR);
    random.shuffle(&mut junctions);
    junctions.truncate(random.within(data.holdout.life.maze.zombies.ends()) as usize);
    Maze { floor, zombies: junctions }
}

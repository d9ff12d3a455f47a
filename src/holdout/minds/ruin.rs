//! A citizen's visit to a great ruin that has straight halls.

use super::{Mind, take_loot};
use crate::base::{BlockPos, Dir, GridPos};
use crate::data::SupplyEffect;
use crate::holdout::generator::layout::{RUIN_STAIR, RuinShape, is_hall_floor};
use crate::holdout::{Command, SeatView};

/// The next step to the stair, or to the grid just inside a door. Every room opens southward on a corridor, and every
/// corridor on the passage from the stair.
fn next_step(from: GridPos, to: GridPos) -> Dir {
    let corridor = if to == RUIN_STAIR { to.y } else { to.y + 2 };
    let toward_column = |x: i32| if x > from.x { Dir::E } else { Dir::W };
    if from.x == to.x && (to.y..=corridor).contains(&from.y) {
        Dir::N
    } else if from.y == corridor {
        toward_column(to.x)
    } else if from.x == RUIN_STAIR.x {
        if corridor > from.y { Dir::S } else { Dir::N }
    } else if is_hall_floor(from.step(Dir::S)) {
        Dir::S
    } else {
        toward_column(RUIN_STAIR.x)
    }
}

/// The steps from one grid to another, counted no further than `limit`.
fn steps_between(mut from: GridPos, to: GridPos, limit: u16) -> u16 {
    let mut steps = 0;
    while from != to && steps < limit {
        from = from.step(next_step(from, to));
        steps += 1;
    }
    steps
}

/// The grid just inside the next room to loot, if there is air to get back from it. Locked rooms come first, while
/// there is a key, and then the nearest.
fn next_room(view: &SeatView) -> Option<GridPos> {
    let air = view.me.today.air;
    let has_key = view.carries(SupplyEffect::Key);
    let mut reachable = Vec::new();
    for (index, room) in view.rooms.iter().enumerate() {
        if room.has_loot && (has_key || !room.locked) {
            let inside = RuinShape::Halls.room_door(index).step(Dir::N);
            let steps = steps_between(view.me.pos, inside, air);
            if steps + steps_between(inside, RUIN_STAIR, air) < air {
                reachable.push(((!room.locked, steps), inside));
            }
        }
    }
    reachable.into_iter().min_by_key(|&(rank, _)| rank).map(|(_, inside)| inside)
}

impl Mind {
    /// Loots room after room while there is space in the bag, and then leaves.
    pub(super) fn decide_in_ruin(&mut self, view: &SeatView, zone: BlockPos) -> Option<Command> {
        if let Some(survey) = view.survey() {
            return self.decide_in_maze(view, zone, survey);
        }
        if let Some(command) = take_loot(view) {
            return Some(command);
        }
        if view.has_room()
            && let Some(room) = next_room(view)
        {
            return Some(Command::Step(next_step(view.me.pos, room)));
        }
        self.note_emptied_ruin(zone);
        Some(Command::Step(next_step(view.me.pos, RUIN_STAIR)))
    }
}

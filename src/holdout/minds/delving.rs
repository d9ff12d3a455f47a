//! A citizen's visit to a great ruin.

use super::Mind;
use crate::base::{BlockPos, Dir, GridPos};
use crate::data::Does;
use crate::holdout::ground::{RUIN_DOOR, is_ruin_floor, ruin_room};
use crate::holdout::{Command, View};

/// Every room opens southward on a corridor, and every corridor on the passage from the stair.
fn step(from: GridPos, to: GridPos) -> Dir {
    let corridor = if to == RUIN_DOOR { to.y } else { to.y + 2 };
    let toward = |x: i32| if x > from.x { Dir::E } else { Dir::W };
    match () {
        () if from.x == to.x && (to.y..=corridor).contains(&from.y) => Dir::N,
        () if from.y == corridor => toward(to.x),
        () if from.x == RUIN_DOOR.x => [Dir::N, Dir::S][usize::from(corridor > from.y)],
        () if is_ruin_floor(from.step(Dir::S)) => Dir::S,
        () => toward(RUIN_DOOR.x),
    }
}

fn steps(from: GridPos, to: GridPos, most: u16) -> u16 {
    let way = std::iter::successors(Some(from), |&at| Some(at.step(step(at, to))));
    way.take(most.into()).take_while(|&at| at != to).count() as u16
}

impl Mind {
    /// From room to room, nearest first, while there is air to get back and room in the bag.
    pub(super) fn delve(&mut self, view: View, zone: BlockPos) -> Option<Command> {
        let (me, air, supplies) = (view.me, view.me.today.air, &view.data.holdout.supplies);
        let (has_room, has_key) =
            (me.bag.len() < view.rules.bag, me.bag.count_doing(view.data, Does::Key) > 0);
        let loot = view.at_hand().and_then(|heap| heap.iter().next()).filter(|_| has_room);
        if let Some(id) = loot {
            return Some(Command::Take(supplies[id].id.clone()));
        }
        let rooms = view.rooms(zone).iter().enumerate();
        let rooms = rooms.filter(|(_, room)| has_room && room.cache.len() > 0 && (has_key || !room.locked));
        let nearest = rooms
            .map(|(index, room)| (ruin_room(index).1.step(Dir::N), room.locked))
            .map(|(to, is_locked)| (!is_locked, steps(me.pos, to, air), to))
            .filter(|&(_, there, to)| there + steps(to, RUIN_DOOR, air) < air)
            .min_by_key(|&(is_plain, there, _)| (is_plain, there));
        if nearest.is_none() && !self.plundered.contains(&zone) {
            self.plundered.push(zone);
        }
        Some(Command::Step(step(me.pos, nearest.map_or(RUIN_DOOR, |(.., to)| to))))
    }
}

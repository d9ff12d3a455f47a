//! The rilmani's day: out of doors while it is light, and back to their posts for the night.

use super::home_of;
use crate::adventure::actors::{ActorId, movement};
use crate::adventure::context::{Context, Reader};
use crate::adventure::hazards::caution;
use crate::base::{Dir, GridPos, path};
use crate::world::{Room, Settlement};

/// They keep within this many steps of their own doors.
const YARD_REACH: i32 = 4;
/// The chance in percent, each turn, that one who is in nobody's way strolls.
const STROLL_CHANCE: f32 = 20.0;
/// Grids searched for a way in or out.
const SEARCH_LIMIT: usize = 150;

/// The ground about one room, as a map to search.
struct Yard<'a> {
    cx: Reader<'a>,
    id: ActorId,
    settlement: &'a Settlement,
    room: &'a Room,
    /// With none, any grid that is out of the way will do.
    goal: Option<GridPos>,
}

impl Yard<'_> {
    fn can_enter(&self, pos: GridPos) -> bool {
        let is_own = self.settlement.room_at(pos).is_none_or(|room| room.door == self.room.door);
        is_own
            && movement::can_enter(self.cx, self.id, pos)
            && !self.cx.is_locked(pos)
            && !caution::shuns(self.cx, self.id, pos)
    }

    /// Whether a grid is out of doors, near home, and not a doorstep.
    fn is_out_of_the_way(&self, pos: GridPos) -> bool {
        let is_doorstep = |room: &Room| Dir::CARDINAL.iter().any(|&dir| room.door.step(dir) == pos);
        pos.steps_to(self.room.door) <= YARD_REACH
            && self.settlement.room_at(pos).is_none()
            && !self.settlement.rooms.iter().any(is_doorstep)
    }
}

impl path::Map for Yard<'_> {
    type Node = GridPos;

    fn moves(&mut self, from: GridPos, reach: &mut impl FnMut(GridPos, u32)) {
        for to in Dir::ALL.map(|dir| from.step(dir)).into_iter().filter(|&to| self.can_enter(to)) {
            reach(to, 1);
        }
    }

    fn estimate(&self, from: GridPos) -> u32 {
        self.goal.map_or(0, |goal| from.steps_to(goal) as u32)
    }

    fn is_goal(&self, pos: GridPos) -> bool {
        self.goal.map_or_else(|| self.is_out_of_the_way(pos), |goal| goal == pos)
    }
}

/// The step that one with nothing else to do takes. Those who keep a counter or an altar stay by it.
pub fn step(cx: &mut Context, id: ActorId) -> Option<GridPos> {
    let actor = &cx.state.actors[id];
    let (from, post) = (actor.pos(), actor.post?);
    let settlement = cx.world.settlement(home_of(cx.read(), actor)?.id);
    let room = settlement.room_at(post).filter(|room| room.business.is_none())?;
    let is_day = !cx.state.clock.is_dark(&cx.data.rules);
    let stroll = (is_day && cx.state.random.percent(STROLL_CHANCE))
        .then(|| from.step(Dir::ALL[cx.state.random.below(Dir::ALL.len())]));
    let mut yard = Yard { cx: cx.read(), id, settlement, room, goal: (!is_day).then_some(post) };
    if path::Map::is_goal(&yard, from) {
        return stroll.filter(|&to| yard.can_enter(to) && yard.is_out_of_the_way(to));
    }
    let way = path::find(&mut yard, [(from, 0)], SEARCH_LIMIT);
    // One who is at its post may be in the way of another, who then makes do with any grid indoors.
    let nearer = || {
        let steps = Dir::ALL.map(|dir| from.step(dir)).into_iter();
        steps.filter(|_| !is_day && !room.inside.contains(from)).filter(|&to| yard.can_enter(to)).find(
            |&to| {
                room.inside.contains(to)
                    || (from != room.door && to.distance(room.door) < from.distance(room.door))
            },
        )
    };
    way.map_or_else(nearer, |way| way.get(1).copied())
}

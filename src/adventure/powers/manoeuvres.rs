//! The effects that move a power's user.

use crate::adventure::Event;
use crate::adventure::actors::{ActorId, movement};
use crate::adventure::context::{Context, Reader};
use crate::base::GridPos;
use crate::data::{Effect, Habit, Status, TileKind};

/// Whether an actor can come down on a grid, and would want to.
pub fn can_land(cx: Reader, id: ActorId, pos: GridPos) -> bool {
    cx.map.rect.contains(pos)
        && movement::can_stand(cx, id, pos)
        && !cx.map.is_shut(pos)
        && (cx.map.kind(pos) != TileKind::Deep || cx.stats(id).floats())
}

/// Where an effect would take its user, if there is room.
pub fn destination(cx: Reader, effect: &Effect, user: ActorId, other: ActorId) -> Option<GridPos> {
    let [from, at] = [user, other].map(|id| cx.state.actors[id].pos());
    let is_free = |&pos: &GridPos| cx.state.actors.is_vacant(pos) && can_land(cx, user, pos);
    let by_distance = |a: &GridPos, b: &GridPos| a.distance(from).total_cmp(&b.distance(from));
    let beside = at.around(1).filter(|&pos| pos != at).filter(is_free);
    match *effect {
        Effect::Rush if from.steps_to(at) == 1 => Some(from),
        Effect::Rush => beside
            .filter(|&pos| pos.steps_to(from) < at.steps_to(from) && cx.map.has_line(from, pos))
            .min_by(by_distance),
        Effect::Vault => {
            let straight_over = from.dir_to(at).map(|dir| at.step(dir)).filter(is_free);
            straight_over
                .or_else(|| beside.filter(|pos| pos.steps_to(from) > at.steps_to(from)).min_by(by_distance))
        }
        Effect::Swap => {
            let can_move = !cx.stats(other).has_habit(Habit::Rooted) && movement::can_stand(cx, other, from);
            Some(at).filter(|_| can_move && can_land(cx, user, at))
        }
        Effect::Recoil(grids) => {
            let away = at.dir_to(from)?;
            let line = std::iter::successors(Some(from.step(away)), |pos| Some(pos.step(away)));
            line.take(grids.into()).take_while(is_free).last()
        }
        _ => None,
    }
}

pub fn apply(cx: &mut Context, effect: &Effect, user: ActorId, other: ActorId) {
    let from = cx.state.actors[user].pos();
    let can_move = cx.state.is_in_play(user) && !cx.state.actors[user].statuses.has(Status::Held);
    let Some(to) = destination(cx.read(), effect, user, other).filter(|&to| can_move && to != from) else {
        return;
    };
    if *effect == Effect::Swap {
        // Both stand on their new grids before either's arrival has any effect.
        cx.state.actors.move_to(other, from);
        jump(cx, user, to);
        cx.emit(Event::Moved { actor: other, from: to, to: from });
        if cx.state.is_in_play(other) {
            movement::displace(cx, other, from, Some(user));
        }
    } else {
        jump(cx, user, to);
    }
}

pub fn jump(cx: &mut Context, id: ActorId, to: GridPos) {
    cx.emit(Event::Moved { actor: id, from: cx.state.actors[id].pos(), to });
    movement::displace(cx, id, to, None);
}

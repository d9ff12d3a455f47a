//! Playing a seat for somebody: as caretaker for a person who is away, or under a viewer's orders.

use super::Mind;
use super::desert::{PACE, break_out, go_home};
use super::night::best_post;
use super::town::treat_ailments;
use crate::base::BlockPos;
use crate::holdout::{Command, Order, Pace, Place, Seat, SeatView, check};

/// The order that stands for a seat, if a viewer has it.
pub(super) fn order_of(view: &SeatView) -> Option<&Order> {
    view.me.tenant.as_ref()?.order.as_ref()
}

/// With no crime seen, chat can bring a person only halfway to being shunned, which may be to being hanged.
fn chat_may_accuse(view: &SeatView, seat: Seat) -> bool {
    let them = view.neighbour(seat);
    !them.controller.is_for_person()
        || them.seen_at_crime
        || usize::from(them.complaints) < view.rules().complaints_to_shun / 2
}

/// An accusation, and then the watch, if they have been ordered and can be done now.
pub(super) fn obey(view: &SeatView) -> Option<Command> {
    let suspect = view.me.tenant.as_ref()?.suspect.filter(|&seat| !view.neighbour(seat).complained_of);
    // It is one complaint. A call on the forum would bring more, and let one viewer have anybody shunned.
    let accusation = suspect.filter(|&seat| chat_may_accuse(view, seat)).map(Command::Complain).into_iter();
    let post = match order_of(view) {
        Some(&Order::Watch(side, _)) if !view.me.today.is_on_watch => {
            Some(side.unwrap_or_else(|| best_post(view)))
        }
        Some(&Order::Watch(side, _)) => side.filter(|&side| side != view.me.today.post),
        _ => None,
    };
    accusation.chain(post.map(Command::Guard)).find(|command| check(view, command).is_ok())
}

impl Mind {
    /// Changes today's plan to suit an order. `way_home` is the town's zone, for one who is outside.
    pub(in crate::holdout) fn take_order(&mut self, order: &Order, way_home: Option<BlockPos>) {
        self.plan.goes_out = *order == Order::Scavenge;
        self.plan.has_been_out = false;
        self.plan.goal = way_home.filter(|_| !self.plan.goes_out);
    }

    /// Goes home and drinks, and takes no risk and nothing of anybody's. In a brisk town it also works. In a slow one
    /// it waits until late, in case the person comes.
    pub(super) fn decide_as_caretaker(&mut self, view: &SeatView) -> Option<Command> {
        let is_slow = view.sharing.is_some_and(|it| it.terms.pace == Pace::Slow);
        let needed = view.data.sharing.caretaker + PACE * view.distance_home(view.zone());
        if is_slow && view.time_left() > needed {
            return Some(Command::Wait(view.time_left() - needed));
        }
        match view.me.place {
            Place::Ruin(zone) => self.decide_in_ruin(view, zone),
            Place::Desert(_) if view.me.today.is_camping => None,
            Place::Desert(_) if view.is_pinned => break_out(view),
            Place::Desert(_) => go_home(view),
            Place::Town => (treat_ailments(view).or_else(|| self.get_water(view)))
                .or_else(|| self.shut_gate(view))
                .or_else(|| if is_slow { None } else { self.work(view) }),
        }
    }
}

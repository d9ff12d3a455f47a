//! A good player, for `holdout-sim`: it works like any scavenger, and leads through the vote and the forum. It has no
//! power that a person in the same seat lacks.

use super::civics::needs_rescuers;
use super::night::best_post;
use super::planning::{EVENING, Planner, rations_each, shortfall};
use super::{DayPlan, Mind, withdraw};
use crate::base::Seed;
use crate::data::Minutes;
use crate::holdout::{Call, Command, SeatView, Wish, check};

/// How long followers are given to draw water and take arms.
const GATHERING_TIME: Minutes = Minutes(30);
/// How long before the attack it is home: in time for the day's finds to be built with.
const HOME_BY: Minutes = Minutes(200);
/// How long before the attack it decides about the watch: before the others do.
const ON_WATCH_BY: Minutes = Minutes(110);
/// How long before the attack it makes its last call.
const LAST_CALL: Minutes = Minutes(60);
/// The days of water in the well below which it calls for rationing.
const RATION_BELOW: f32 = 1.5;
/// So high that it takes nobody's word over its own.
const SCEPTICISM: f32 = 1000.0;
/// The things that it takes from the bank in a day, to grant wishes with.
const MOST_GIFTS: u8 = 3;

/// Chooses commands for a person's seat.
pub struct GoodPlayer {
    mind: Mind,
}

impl GoodPlayer {
    pub fn new(seed: Seed) -> GoodPlayer {
        GoodPlayer {
            mind: Mind { scepticism: SCEPTICISM, is_far_sighted: true, ..Mind::new(seed.part("steward")) },
        }
    }

    pub fn decide(&mut self, view: &SeatView) -> Command {
        let me = &view.me;
        if self.mind.plan.day != view.day {
            self.mind.plan = DayPlan {
                day: view.day,
                goes_out: true,
                home_by: HOME_BY,
                minds_the_gate: true,
                last_post_read: self.mind.plan.last_post_read,
                ..DayPlan::default()
            };
        }
        if view.battle().is_some() {
            return self.mind.order_for_wave(view).unwrap_or(Command::Sleep);
        }
        if let Some(command) = self.vote(view).or_else(|| grant_wish(view)) {
            return command;
        }
        let is_leaving = me.is_in_town() && !self.mind.plan.has_been_out && !me.wounded && !me.terrified;
        let is_watch_needed = view.time_left() < ON_WATCH_BY && shortfall(view) > 0;
        let calls = [
            self.water_call(view),
            proposal(view),
            is_leaving.then_some(Call::Expedition),
            (!self.mind.plan.has_been_out && view.time_left() > EVENING).then_some(Call::AllHands),
            is_watch_needed.then_some(Call::Muster),
            rescue(view),
        ];
        if view.time_left() > LAST_CALL
            && let Some(call) =
                calls.into_iter().flatten().find(|call| check(view, &Command::Post(call.clone())).is_ok())
        {
            return Command::Post(call);
        }
        let is_gathering = view
            .calls()
            .any(|(post, call)| *call == Call::Expedition && view.time - post.time < GATHERING_TIME);
        if is_leaving && is_gathering {
            return Command::Wait(Minutes(10));
        }
        let guard = Command::Guard(best_post(view));
        if is_watch_needed && !me.today.is_on_watch && !me.is_hurt() && check(view, &guard).is_ok() {
            return guard;
        }
        self.mind.decide(view)
    }

    fn vote(&self, view: &SeatView) -> Option<Command> {
        let today = &view.me.today;
        let on_event = if today.choice.is_none() { self.mind.vote_on_event(view) } else { None };
        let is_due = today.upgrade.is_none() && view.time_left() < ON_WATCH_BY;
        on_event.or_else(|| if is_due { self.mind.vote_on_upgrade(view) } else { None })
    }

    /// Calls for rationing every day that the well is low, and once for its end.
    fn water_call(&self, view: &SeatView) -> Option<Call> {
        let is_low = rations_each(view) < RATION_BELOW;
        let is_rationing = self.mind.rationing_caller.is_some();
        (is_low != is_rationing || (is_low && view.me.is_in_town())).then_some(Call::Ration(is_low))
    }
}

/// From its own bag, or else from the bank.
fn grant_wish(view: &SeatView) -> Option<Command> {
    let wishes = view
        .town
        .affairs
        .wishes
        .iter()
        .filter(|(seat, _)| view.me.is_in_town() && view.neighbour(**seat).is_here());
    let mut wishes =
        wishes.filter_map(|(&seat, wish)| if let Wish::Supply(id) = wish { Some((seat, id)) } else { None });
    let offer = wishes.clone().map(|(seat, _)| Command::Offer(seat)).find(|offer| check(view, offer).is_ok());
    offer.or_else(|| {
        wishes.find_map(|(_, id)| withdraw(view, |it| it.id == *id && view.me.today.withdrawn < MOST_GIFTS))
    })
}

/// Takes up a cry for help that too few have answered.
fn rescue(view: &SeatView) -> Option<Call> {
    let mut cries = view.calls().filter(|(post, _)| post.is_cry_for_help() && post.seat != view.seat);
    let (_, call) = cries.find(|(post, call)| {
        !view.neighbour(post.seat).is_inside && post.zone.is_some_and(|zone| needs_rescuers(view, call, zone))
    })?;
    Some(call.clone())
}

/// The site that gives most for its materials.
fn proposal(view: &SeatView) -> Option<Call> {
    let planner = Planner::new(view, true);
    let scored =
        planner.candidate_sites(true).map(|(construction, site)| (construction, planner.priority(site)));
    let (best, worth) = scored.max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    (worth > view.rules().habits.site_choice.least_worth).then(|| Call::Propose(best.id.clone()))
}

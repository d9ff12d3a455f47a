//! A good player, for `holdout-sim`: it works like any scavenger, and leads through the forum and by example. It has
//! no power that a person in the same seat lacks.

use super::civics::needs_hands;
use super::judgement::{appeal, days_of_water, prospects, shortfall};
use super::{Mind, Plan};
use crate::base::Seed;
use crate::data::Gift;
use crate::holdout::forum::{Post, has_said};
use crate::holdout::{Call, Command, Place, View};

/// The minutes that followers are given to draw water and take arms.
const MUSTER: u16 = 30;
/// Minutes before the attack: home in time to have the day's finds built with, and on the wall before the watch is set.
const HOME_BY: i32 = 180;
const ON_WATCH: u16 = 110;
/// The days of water in the well below which it calls for rationing, and below which it builds for water.
const RATION_BELOW: f32 = 2.0;
const DIG_BELOW: f32 = 1.0;
/// The zombies too many that houses and the watch can be left to cope with.
const BEARABLE: i32 = 40;

pub struct Steward(Mind);

impl Steward {
    pub fn new(seed: Seed) -> Steward {
        // It takes nobody's word over its own.
        Steward(Mind { scepticism: 1000.0, ..Mind::new(seed.part("steward")) })
    }

    pub fn decide(&mut self, view: View) -> Command {
        let (mind, me, left) = (&mut self.0, view.me, view.rules.day.1 - view.minute);
        if mind.plan.day != view.day {
            mind.plan = Plan {
                day: view.day,
                goes_out: true,
                home_by: HOME_BY,
                minds_the_gate: true,
                read: mind.plan.read,
                ..Plan::default()
            };
        }
        let is_home = me.place == Place::Town;
        let leaving = is_home && !mind.plan.has_been_out && !me.wounded && !me.terrified;
        let rations = days_of_water(view) < RATION_BELOW;
        let calls = [
            (rations != mind.rationer.is_some() || (rations && is_home)).then_some(Call::Ration(rations)),
            proposal(view),
            leaving.then_some(Call::Expedition),
            rescue(view),
        ];
        let musters =
            |(post, call): (&Post, &Call)| *call == Call::Expedition && view.minute < post.minute + MUSTER;
        let stands =
            is_home && left < ON_WATCH && !me.today.watches && !me.terrified && view.has(Gift::Battlements);
        match calls.into_iter().flatten().find(|call| !has_said(view, call)) {
            Some(call) if left > 60 => Command::Post(call),
            _ if leaving && view.calls().any(musters) => Command::Wait(10),
            _ if stands && shortfall(view) > 0 => Command::Watch(true),
            _ => mind.decide(view),
        }
    }
}

/// Takes up a cry for help that too few have answered.
fn rescue(view: View) -> Option<Call> {
    let is_unanswered = |(post, call): &(&Post, &Call)| {
        **call == Call::Rescue(post.seat)
            && post.seat != view.seat
            && !view.neighbour(post.seat).is_inside
            && post.zone.is_some_and(|zone| needs_hands(view, call, zone))
    };
    view.calls().find(is_unanswered).map(|(_, call)| call.clone())
}

/// Water while the walls will do, and otherwise the most defence for the materials.
fn proposal(view: View) -> Option<Call> {
    let a_ration = match (shortfall(view) > BEARABLE, days_of_water(view) < DIG_BELOW) {
        (true, false) => 0.0,
        (true, true) => 0.5,
        (false, false) => 0.4,
        (false, true) => 2.0,
    };

    let best =
        prospects(view).map(|(it, _)| (it, appeal(view, it, a_ration))).max_by(|a, b| a.1.total_cmp(&b.1));
    best.filter(|&(_, worth)| worth > view.rules.habits.worthwhile.0)
        .map(|(it, _)| Call::Propose(it.id.clone()))
}

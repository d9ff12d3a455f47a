//! A good player, for `holdout-sim`: it works like any builder, and leads through the forum. It has no power that a
//! person in the same seat lacks.

use super::judgement::{can_afford, days_of_water, merit, shortfall};
use super::{Mind, Plan};
use crate::base::Seed;
use crate::holdout::{Call, Command, Place, View};

pub struct Steward(Mind);

impl Steward {
    pub fn new(seed: Seed) -> Steward {
        Steward(Mind { scepticism: i32::MAX / 2, ..Mind::new(seed.part("steward")) })
    }

    pub fn decide(&mut self, view: View) -> Command {
        let mind = &mut self.0;
        if mind.plan.day != view.day {
            mind.plan = Plan {
                day: view.day,
                goes_out: true,
                minds_the_gate: true,
                read: mind.plan.read,
                ..Plan::default()
            };
        }
        let is_new = |call: &Call| view.calls().all(|(post, made)| post.seat != view.seat || made != call);
        let leaving = !mind.plan.has_been_out && !view.me.wounded && !view.me.terrified;
        let calls = [
            Some(Call::Ration(true)).filter(|_| days_of_water(view) < 6.0),
            proposal(view),
            leaving.then_some(Call::Expedition),
        ];
        match calls.into_iter().flatten().find(is_new).filter(|_| view.me.place == Place::Town) {
            Some(call) => Command::Post(call),
            None => mind.decide(view),
        }
    }
}

/// Water while the walls will do, and otherwise the most defence for the materials.
fn proposal(view: View) -> Option<Call> {
    let a_ration = if shortfall(view, 0) > 0 {
        0.0
    } else if days_of_water(view) < 2.0 {
        2.0
    } else {
        0.4
    };
    let best = view
        .sites()
        .filter(|(it, site)| view.is_open(site) && can_afford(view, it))
        .max_by(|a, b| merit(view, a.0, a_ration).total_cmp(&merit(view, b.0, a_ration)));
    best.filter(|(it, _)| merit(view, it, a_ration) > 2.5).map(|(it, _)| Call::Propose(it.id.clone()))
}

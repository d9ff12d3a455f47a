//! A good player, for `holdout-sim`: it works like any scavenger, and leads through the forum and by example. It has
//! no power that a person in the same seat lacks.

use super::civics::needs_rescuers;
use super::planning::{SiteAppraiser, candidate_sites, days_of_water, shortfall};
use super::{DayPlan, Mind};
use crate::base::Seed;
use crate::data::{BuildingEffect, Minutes};
use crate::holdout::{Call, Command, SeatView};

/// How long followers are given to draw water and take arms.
const MUSTER_TIME: Minutes = Minutes(30);
/// How long before the attack it is home: in time for the day's finds to be built with.
const HOME_BY: Minutes = Minutes(180);
/// How long before the attack it joins the watch: before the others decide whether to.
const ON_WATCH_BY: Minutes = Minutes(110);
/// How long before the attack it makes its last call.
const LAST_CALL: Minutes = Minutes(60);
/// The days of water in the well below which it calls for rationing.
const RATION_BELOW: f32 = 2.0;
/// The days of water in the well below which it builds for water.
const BUILD_FOR_WATER_BELOW: f32 = 1.0;
/// The zombies too many that houses and the watch can be left to cope with.
const BEARABLE_SHORTFALL: i32 = 40;
/// So high that it takes nobody's word over its own.
const SCEPTICISM: f32 = 1000.0;

/// Chooses commands for a person's seat.
pub struct GoodPlayer {
    mind: Mind,
}

impl GoodPlayer {
    pub fn new(seed: Seed) -> GoodPlayer {
        GoodPlayer { mind: Mind { scepticism: SCEPTICISM, ..Mind::new(seed.part("steward")) } }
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
        let is_leaving = me.is_in_town() && !self.mind.plan.has_been_out && !me.wounded && !me.terrified;
        let calls =
            [self.water_call(view), proposal(view), is_leaving.then_some(Call::Expedition), rescue(view)];
        if view.time_left() > LAST_CALL
            && let Some(call) = calls.into_iter().flatten().find(|call| !view.has_posted(call))
        {
            return Command::Post(call);
        }
        let is_mustering =
            view.calls().any(|(post, call)| *call == Call::Expedition && view.time - post.time < MUSTER_TIME);
        if is_leaving && is_mustering {
            return Command::Wait(Minutes(10));
        }
        let may_watch = me.is_in_town()
            && !me.today.is_on_watch
            && !me.terrified
            && view.has(BuildingEffect::Battlements);
        if may_watch && view.time_left() < ON_WATCH_BY && shortfall(view) > 0 {
            return Command::Watch(true);
        }
        self.mind.decide(view)
    }

    /// Calls for rationing every day that the well is low, and once for its end.
    fn water_call(&self, view: &SeatView) -> Option<Call> {
        let is_low = days_of_water(view) < RATION_BELOW;
        let is_rationing = self.mind.rationing_caller.is_some();
        (is_low != is_rationing || (is_low && view.me.is_in_town())).then_some(Call::Ration(is_low))
    }
}

/// Takes up a cry for help that too few have answered.
fn rescue(view: &SeatView) -> Option<Call> {
    let mut cries = view.calls().filter(|(post, _)| post.is_cry_for_help() && post.seat != view.seat);
    let (_, call) = cries.find(|(post, call)| {
        !view.neighbour(post.seat).is_inside && post.zone.is_some_and(|zone| needs_rescuers(view, call, zone))
    })?;
    Some(call.clone())
}

/// Water while the walls will do, and otherwise the most defence for the materials.
fn proposal(view: &SeatView) -> Option<Call> {
    let is_short = shortfall(view) > BEARABLE_SHORTFALL;
    let is_dry = days_of_water(view) < BUILD_FOR_WATER_BELOW;
    let ration_value = match (is_short, is_dry) {
        (true, false) => 0.0,
        (true, true) => 0.5,
        (false, false) => 0.4,
        (false, true) => 2.0,
    };
    let appraiser = SiteAppraiser::new(view, ration_value);
    let scored = candidate_sites(view).map(|(construction, site)| (construction, appraiser.priority(site)));
    let (best, worth) = scored.max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    (worth > view.rules().habits.site_choice.least_worth).then(|| Call::Propose(best.id.clone()))
}

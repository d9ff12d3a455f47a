//! The computer's citizens. Each reads one seat's view, and answers with an ordinary command.

mod chores;
mod judgement;
mod outing;
mod steward;

pub use steward::Steward;

use super::{Call, Command, Place, Seat, View};
use crate::base::{BlockPos, Random, Seed};
use crate::data::{Does, Temperament};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mind {
    random: Random,
    /// The standing that someone needs, for this one to do as they ask.
    scepticism: i32,
    plan: Plan,
}

/// Made each morning.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Plan {
    day: u16,
    goes_out: bool,
    has_been_out: bool,
    goal: Option<BlockPos>,
    minds_the_gate: bool,
    /// The number of the last post read.
    read: u32,
}

impl Mind {
    pub fn new(seed: Seed) -> Mind {
        let mut random = seed.stream();
        Mind { scepticism: random.between(-6, 24), random, plan: Plan::default() }
    }

    pub fn decide(&mut self, view: View) -> Command {
        if self.plan.day != view.day {
            let (goes_out, minds_the_gate) = match view.me.temperament {
                Temperament::Scavenger | Temperament::Daredevil => (90.0, 8.0),
                Temperament::Hoarder | Temperament::Thief => (55.0, 18.0),
                Temperament::Builder => (20.0, 35.0),
                Temperament::Shirker => (10.0, 0.0),
            };
            // The fewer are left, the more it is everybody's business.
            let minds_the_gate = self.random.percent(minds_the_gate * 25.0 / view.alive().min(25) as f32);
            self.plan = Plan {
                day: view.day,
                goes_out: self.random.percent(goes_out),
                minds_the_gate,
                read: self.plan.read,
                ..Plan::default()
            };
        }
        let command = if view.me.place == Place::Town { self.in_town(view) } else { self.outside(view) };
        command.unwrap_or(Command::Wait(if view.minute + 100 > view.rules.day.1 { 12 } else { 45 }))
    }

    /// Standing is earned by giving and working, and more is expected as the days go by.
    fn trusts(&self, view: View, leader: Seat) -> bool {
        let is_own = leader == view.seat || (leader == Seat::PLAYER && view.me.is_friend);
        let contrary =
            if matches!(view.me.temperament, Temperament::Shirker | Temperament::Thief) { 15 } else { 0 };
        is_own
            || view.neighbour(leader).standing >= self.scepticism + contrary + 6 * (i32::from(view.day) - 1)
    }

    /// Of today's calls that `wanted` picks out, that of the best regarded citizen whom this one trusts.
    fn heeded<'a, T>(&self, view: View<'a>, wanted: impl Fn(&'a Call) -> Option<T>) -> Option<T> {
        let calls = view
            .calls()
            .filter_map(|(post, call)| Some((post, wanted(call)?)))
            .filter(|(post, _)| self.trusts(view, post.seat));
        calls.max_by_key(|(post, _)| (view.neighbour(post.seat).standing, post.number)).map(|(_, it)| it)
    }
}

/// Uses the first such thing in the bag.
fn use_one(view: View, does: Does) -> Option<Command> {
    view.me.bag.find(view.data, |it| it == does).map(|it| Command::Use(it.id.clone()))
}

/// Drinks or eats, if that would bring action points back.
fn refill(view: View) -> Option<Command> {
    let today = &view.me.today;
    use_one(view, Does::Water).filter(|_| !today.drank).or(use_one(view, Does::Food).filter(|_| !today.ate))
}

/// The action points that could be spent today, with what is in the bag.
fn budget(view: View) -> i32 {
    let (me, full) = (view.me, i32::from(view.rules.action_points) - i32::from(view.me.wounded));
    let drinks =
        !me.today.drank && me.thirst != super::Thirst::Dehydrated && use_one(view, Does::Water).is_some();
    i32::from(me.points)
        + full * (i32::from(drinks) + i32::from(!me.today.ate && use_one(view, Does::Food).is_some()))
}

//! The computer's citizens. Each reads one seat's view, and answers with an ordinary command.

mod chores;
mod civics;
mod delving;
mod judgement;
mod outing;
mod steward;

pub use steward::Steward;

use super::{Call, Command, Game, Place, Seat, View};
use crate::base::{BlockPos, Random, Seed};
use crate::data::{Does, Temperament};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mind {
    random: Random,
    /// From 0 to 1: how much standing someone needs, for this one to do as they ask.
    scepticism: f32,
    /// Whose call to ration water stands.
    rationer: Option<Seat>,
    /// Great ruins that had nothing more for this one.
    plundered: Vec<BlockPos>,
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
    /// Minutes before the attack.
    home_by: i32,
    minds_the_gate: bool,
    has_struck: bool,
    /// The number of the last post read.
    read: u32,
}

impl Mind {
    pub(super) fn belongs_in(&self, state: &super::State) -> bool {
        (0.0..=1.0).contains(&self.scepticism)
            && (0..24 * 60).contains(&self.plan.home_by)
            && state.seats_all(self.rationer)
            && self.plan.goal.is_none_or(|zone| state.holds(zone))
    }

    pub fn new(seed: Seed) -> Mind {
        let mut random = seed.stream();
        let scepticism = random.fraction();
        Mind { scepticism, random, rationer: None, plundered: Vec::new(), plan: Plan::default() }
    }

    pub fn decide(&mut self, view: View) -> Command {
        if self.plan.day != view.day {
            let habits = &view.rules.habits;
            let (goes_out, minds_the_gate) = habits.days[view.me.temperament as usize];
            // The fewer are left, the more it is everybody's business.
            let minds_the_gate = self.random.percent(minds_the_gate * 25.0 / view.alive().min(25) as f32);
            self.plan = Plan {
                day: view.day,
                goes_out: self.random.percent(goes_out),
                home_by: self.random.within(habits.home_by.ends()),
                minds_the_gate,
                read: self.plan.read,
                ..Plan::default()
            };
        }
        let command = match view.me.place {
            Place::Town => self.in_town(view),
            Place::Desert(_) => self.outside(view),
            Place::Ruin(zone) => self.delve(view, zone),
        };
        command.unwrap_or(Command::Wait(if view.minute + 100 > view.rules.day.1 { 12 } else { 45 }))
    }

    /// Standing is earned by giving and working, and more is expected as the days go by.
    fn trusts(&self, view: View, leader: Seat) -> bool {
        let is_own = leader == view.seat || (leader == Seat::PLAYER && view.me.is_friend);
        let contrary =
            if matches!(view.me.temperament, Temperament::Shirker | Temperament::Thief) { 15 } else { 0 };
        let [least, most, daily] = <[i16; 3]>::from(view.rules.habits.scepticism).map(i32::from);
        let asked = least + ((most - least) as f32 * self.scepticism) as i32;
        is_own || view.neighbour(leader).standing >= asked + contrary + daily * (i32::from(view.day) - 1)
    }

    /// The latest of today's calls that `wanted` picks out, from someone whom this one trusts.
    fn heeded<'a, T>(&self, view: View<'a>, wanted: impl Fn(&'a Call) -> Option<T>) -> Option<T> {
        view.calls().find_map(|(post, call)| wanted(call).filter(|_| self.trusts(view, post.seat)))
    }
}

impl Game {
    pub(super) fn believers(&self, leader: Seat) -> u32 {
        let believes = |&seat: &Seat| {
            seat != leader
                && self.state[seat].mind.as_ref().is_some_and(|it| it.trusts(self.view(seat), leader))
        };
        self.state.living(|_| true).into_iter().filter(believes).count() as u32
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

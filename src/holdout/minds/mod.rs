//! The computer's citizens. Each reads one seat's view, and answers with an ordinary command.

mod civics;
mod desert;
mod good_player;
mod planning;
mod ruin;
mod standing_in;
mod town;

pub use good_player::GoodPlayer;
pub use planning::best_sites;

use super::{Citizen, Command, Controller, Order, Place, Seat, SeatView, State};
use crate::base::{BlockPos, Random, Seed};
use crate::data::{HoldoutRules, Minutes, SupplyEffect, Temperament};
use serde::{Deserialize, Serialize};

/// The extra standing that a shirker or a thief asks of a leader.
const CONTRARY_EXTRA: i32 = 15;
/// With fewer alive than this, each is that much likelier to mind the gate.
const SMALL_POPULATION: u32 = 25;
/// An idle citizen looks about more often from this long before the attack.
const ALERT_BEFORE: Minutes = Minutes(100);
const IDLE_WAIT: Minutes = Minutes(45);
const ALERT_WAIT: Minutes = Minutes(12);

/// What the computer remembers of playing one seat.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mind {
    random: Random,
    /// From 0 to 1: how much standing someone needs, for this citizen to do as they ask.
    scepticism: f32,
    /// Whose call to ration water stands.
    #[serde(rename = "rationer")]
    rationing_caller: Option<Seat>,
    /// Great ruins that had nothing more for this citizen.
    #[serde(rename = "plundered")]
    emptied_ruins: Vec<BlockPos>,
    plan: DayPlan,
}

/// What a citizen means to do today. It is made each morning.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DayPlan {
    day: u16,
    goes_out: bool,
    has_been_out: bool,
    /// The zone that they are making for.
    goal: Option<BlockPos>,
    /// How long before the attack they mean to be home.
    home_by: Minutes,
    minds_the_gate: bool,
    #[serde(rename = "has_struck")]
    has_assaulted: bool,
    /// The number of the last post that they have read.
    #[serde(rename = "read")]
    last_post_read: u32,
}

impl Mind {
    pub fn new(seed: Seed) -> Mind {
        let mut random = seed.stream();
        let scepticism = random.fraction();
        Mind {
            scepticism,
            random,
            rationing_caller: None,
            emptied_ruins: Vec::new(),
            plan: DayPlan::default(),
        }
    }

    pub(super) fn is_valid_in(&self, state: &State) -> bool {
        (0.0..=1.0).contains(&self.scepticism)
            && self.plan.home_by < Minutes::DAY
            && state.are_valid_seats(self.rationing_caller)
            && self.plan.goal.is_none_or(|zone| state.bounds.contains(zone))
    }

    pub fn decide(&mut self, view: &SeatView) -> Command {
        if self.plan.day != view.day {
            self.plan_day(view);
        }
        let command = match view.me.place {
            _ if view.me.controller == Controller::Caretaker => self.take_care(view),
            Place::Town => self.decide_in_town(view),
            Place::Desert(_) => self.decide_in_desert(view),
            Place::Ruin(zone) => Some(self.decide_in_ruin(view, zone)),
        };
        command.unwrap_or(Command::Wait(if view.time_left() < ALERT_BEFORE { ALERT_WAIT } else { IDLE_WAIT }))
    }

    fn plan_day(&mut self, view: &SeatView) {
        let habits = &view.rules().habits;
        let chances = &habits.days[view.me.temperament as usize];
        let gate_chance =
            chances.mind_gate_chance * SMALL_POPULATION as f32 / view.alive.min(SMALL_POPULATION) as f32;
        self.plan = DayPlan {
            day: view.day,
            minds_the_gate: self.random.percent(gate_chance),
            goes_out: self.random.percent(chances.go_out_chance),
            home_by: Minutes(self.random.within(habits.home_by.ends())),
            last_post_read: self.plan.last_post_read,
            ..DayPlan::default()
        };
        if let Some(order) = standing_in::order_of(view) {
            self.plan.goes_out = *order == Order::Scavenge;
        }
    }

    /// The standing that a leader needs, for `me` to do as they ask. More is expected as the days go by.
    pub(super) fn standing_asked(&self, rules: &HoldoutRules, me: &Citizen, day: u16) -> i32 {
        let scepticism = &rules.habits.scepticism;
        let spread = i32::from(scepticism.most) - i32::from(scepticism.least);
        let is_contrary = matches!(me.temperament, Temperament::Shirker | Temperament::Thief);
        i32::from(scepticism.least)
            + (spread as f32 * self.scepticism) as i32
            + if is_contrary { CONTRARY_EXTRA } else { 0 }
            + i32::from(scepticism.daily) * (i32::from(day) - 1)
    }

    fn trusts(&self, view: &SeatView, leader: Seat) -> bool {
        leader == view.seat
            || view.me.friend_of.contains(leader)
            || view.neighbour(leader).standing >= self.standing_asked(view.rules(), &view.me, view.day)
    }
}

/// Uses the first such thing in the bag.
fn use_carried(view: &SeatView, effect: SupplyEffect) -> Option<Command> {
    view.me.bag.first_with(&view.data, effect).map(|supply| Command::Use(supply.id.clone()))
}

/// Drinks or eats, if the citizen has not yet today.
fn refill(view: &SeatView) -> Option<Command> {
    let today = &view.me.today;
    let drink = if today.drank { None } else { use_carried(view, SupplyEffect::Water) };
    if drink.is_some() || today.ate { drink } else { use_carried(view, SupplyEffect::Food) }
}

/// A command that takes an action point, or else what would bring some back.
fn with_a_point(view: &SeatView, command: Command) -> Option<Command> {
    if view.me.action_points > 0 { Some(command) } else { refill(view) }
}

/// Takes something from the bank, if that is allowed.
fn withdraw(view: &SeatView, wanted: impl Fn(SupplyEffect) -> bool) -> Option<Command> {
    if view.me.today.withdrawn >= view.rules().withdrawals || !view.has_room() || view.is_shunned() {
        return None;
    }
    view.town.bank.find(&view.data, wanted).map(|supply| Command::Take(supply.id.clone()))
}

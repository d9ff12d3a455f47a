//! The computer's citizens. Each reads one seat's view, and answers with an ordinary command.

mod appraisal;
mod camper;
mod civics;
mod desert;
mod good_player;
mod justice;
mod maze;
mod night;
mod planning;
mod ruin;
mod standing_in;
mod town;
mod voting;
mod work;

pub use camper::camp_out;
pub use good_player::GoodPlayer;
pub use planning::{best_sites, best_upgrades};

use super::affairs::USUAL_MORALE;
use super::{Citizen, Command, Controller, Order, Place, Seat, SeatView, State};
use crate::base::{BlockPos, Fingerprint, GridPos, Random, Seed, hash_at};
use crate::data::{Concern, HoldoutRules, Minutes, Supply, SupplyEffect, Temperament};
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
    /// Whether it judges as a good player does, without the town's blind spot, tastes or whims.
    #[serde(skip)]
    is_far_sighted: bool,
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
    #[serde(default)]
    has_considered_watch: bool,
    /// The grids still to come in a maze, with the last first.
    #[serde(default)]
    route: Vec<GridPos>,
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
            is_far_sighted: false,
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
            _ if view.me.controller == Controller::Caretaker => self.decide_as_caretaker(view),
            Place::Town => self.decide_in_town(view),
            Place::Desert(_) => self.decide_in_desert(view),
            Place::Ruin(zone) => self.decide_in_ruin(view, zone),
        };
        command.unwrap_or(Command::Wait(if view.time_left() < ALERT_BEFORE { ALERT_WAIT } else { IDLE_WAIT }))
    }

    fn plan_day(&mut self, view: &SeatView) {
        let habits = &view.rules().habits;
        let chances = &habits.days[view.me.temperament as usize];
        let gate_chance =
            chances.mind_gate_chance * SMALL_POPULATION as f32 / view.alive.min(SMALL_POPULATION) as f32;
        let go_out_chance = chances.go_out_chance * self.zeal(view, Concern::Scavenging);
        self.plan = DayPlan {
            day: view.day,
            minds_the_gate: self.random.percent(gate_chance),
            goes_out: self.random.percent(go_out_chance),
            home_by: Minutes(self.random.within(habits.home_by.ends())),
            last_post_read: self.plan.last_post_read,
            ..DayPlan::default()
        };
        if let Some(order) = standing_in::order_of(view) {
            self.plan.goes_out = *order == Order::Scavenge;
        }
    }

    /// What the town's morale and blind spot multiply a citizen's willingness by.
    fn zeal(&self, view: &SeatView, concern: Concern) -> f32 {
        let rules = &view.data.holdout.life.minds;
        let affairs = &view.town.affairs;
        let for_morale = 1.0 + rules.zeal * (f32::from(affairs.morale) - f32::from(USUAL_MORALE)) / 100.0;
        for_morale * if affairs.neglects == Some(concern) { (1.0 + rules.neglect) / 2.0 } else { 1.0 }
    }

    fn note_emptied_ruin(&mut self, zone: BlockPos) {
        if !self.emptied_ruins.contains(&zone) {
            self.emptied_ruins.push(zone);
        }
    }

    /// What the town's taste multiplies the worth of the site that has this index by.
    fn taste_for(&self, view: &SeatView, site: usize) -> f32 {
        let bits = hash_at(Fingerprint::of(&view.town.name), (site as i32, view.bounds.side));
        let taste = if self.is_far_sighted { 0.0 } else { view.data.holdout.life.minds.taste };
        1.0 + taste * signed_fraction(bits)
    }

    /// Whether `me` would do as a leader asks, given their standing and their nights in town. More is expected with
    /// each night.
    pub(super) fn would_trust(
        &self,
        rules: &HoldoutRules,
        me: &Citizen,
        (leader, standing, nights): (Seat, i32, u16),
    ) -> bool {
        let scepticism = &rules.habits.scepticism;
        let spread = i32::from(scepticism.most) - i32::from(scepticism.least);
        let is_contrary = matches!(me.temperament, Temperament::Shirker | Temperament::Thief);
        let asked = i32::from(scepticism.least)
            + (spread as f32 * self.scepticism) as i32
            + if is_contrary { CONTRARY_EXTRA } else { 0 }
            + i32::from(scepticism.daily) * i32::from(nights);
        let is_friend = me.friend_of.contains(leader) || me.ties.friend == Some(leader);
        !me.ties.grudges.contains(leader) && (is_friend || standing >= asked)
    }

    fn trusts(&self, view: &SeatView, leader: Seat) -> bool {
        let them = view.neighbour(leader);
        leader == view.seat
            || self.would_trust(
                view.rules(),
                &view.me,
                (leader, them.standing + i32::from(them.sway), them.nights),
            )
    }
}

/// From -1 to 1, by a hash.
fn signed_fraction(bits: u64) -> f32 {
    (bits % 2001) as f32 / 1000.0 - 1.0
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

/// Takes the first thing in a great ruin's room that can be carried.
fn take_loot(view: &SeatView) -> Option<Command> {
    let loot = view.at_hand.as_ref()?.supplies(&view.data).find(|it| view.can_lift(it))?;
    view.has_room().then(|| Command::Take(loot.id.clone()))
}

fn may_withdraw(view: &SeatView) -> bool {
    view.me.is_in_town()
        && view.me.today.withdrawn < view.rules().withdrawals
        && view.has_room()
        && !view.is_shunned()
}

/// Takes something from the bank, if that is allowed.
fn withdraw(view: &SeatView, wanted: impl Fn(&Supply) -> bool) -> Option<Command> {
    if !may_withdraw(view) {
        return None;
    }
    let found = view.town.bank.supplies(&view.data).find(|it| wanted(it) && view.can_lift(it));
    found.map(|supply| Command::Take(supply.id.clone()))
}

//! What each command does, and what a night does.
//!
//! These functions change the state and emit events. They read no view and write no sentence. A command reaches them
//! only after [`check`](super::check) has passed it, so each assumes that its conditions hold.

mod attack;
mod ballots;
mod callers;
mod consequences;
mod crafting;
mod crime;
mod forum;
mod health;
mod morning;
mod movement;
mod night;
mod odd_jobs;
mod ruin;
mod scavenging;
mod scenes;
mod society;
mod supplies;
mod talk;
pub(super) mod tenancy;
mod works;

pub(super) use attack::fight_wave;
pub(super) use ballots::{close as close_ballot, debate};
#[cfg(test)]
pub(super) use health::{kill, wound};
pub(super) use morning::first_dawn;
pub(super) use movement::MAX_FOLLOWERS;
pub(super) use night::{dusk, end_night};
pub(super) use scavenging::dog_carries;

use super::affairs::Story;
use super::event::Audience;
use super::generator::layout::Spot;
use super::query::Query;
use super::refusal::{Store, Unknown};
use super::town::{LogEntry, LoggedAction};
use super::{Command, Delivery, Event, Refusal, Seat, State};
use crate::data::{
    BuildingEffect, Construction, GameData, HoldoutRules, Id, KindRules, Minutes, Supply, TownPlan,
};

/// The entries that the town's log keeps.
const LOG_LENGTH: usize = 60;

/// How long a command takes. An error means that `check` passed what it should not have.
type Outcome = Result<Minutes, Refusal>;

/// Carries out a command that has passed `check`.
pub(super) fn execute(ctx: &mut Context, seat: Seat, command: &Command) -> Outcome {
    match *command {
        Command::Wait(_) if ctx.state.is_under_attack() => {
            attack::give_order(ctx, seat, ctx.state[seat].today.standing_order)
        }
        Command::Wait(minutes) => Ok(minutes.max(Minutes(1))),
        Command::Sleep | Command::Vigil => Ok(Minutes::DAY),
        Command::Say(channel, ref text) => talk::say(ctx, seat, channel, text),
        Command::Point(zone) => talk::point(ctx, seat, zone),

        Command::Step(dir) => movement::step(ctx, seat, dir),
        Command::Go(dir) | Command::Flee(dir) => movement::cross_border(ctx, seat, dir),
        Command::Leave => movement::leave_town(ctx, seat),
        Command::Enter => movement::enter_town(ctx, seat),
        Command::Explore => ruin::enter(ctx, seat),
        Command::Follow(leader) => movement::follow(ctx, seat, leader),

        Command::Use(ref id) => supplies::use_supply(ctx, seat, ctx.supply(id)?),
        Command::Give(ref id) => supplies::give(ctx, seat, ctx.supply(id)?),
        Command::Take(ref id) => supplies::take(ctx, seat, ctx.supply(id)?),
        Command::Stow(ref id) => supplies::stow(ctx, seat, ctx.supply(id)?),
        Command::Fetch(ref id) => supplies::fetch(ctx, seat, ctx.supply(id)?),
        Command::Draw => supplies::draw_ration(ctx, seat),

        Command::Convert(ref id) => works::convert(ctx, seat, ctx.supply(id)?),
        Command::Build(ref id, points) => works::build(ctx, seat, ctx.construction(id)?, points),
        Command::Upgrade => works::upgrade_house(ctx, seat),
        Command::Scan => works::scan(ctx, seat),
        Command::Craft(ref id) => crafting::craft(ctx, seat, id),
        Command::Gate => works::move_gate(ctx, seat),

        Command::Watch(joins) => attack::set_watch(ctx, seat, joins),
        Command::Guard(side) => attack::guard(ctx, seat, side),
        Command::Order(order) => attack::give_order(ctx, seat, order),

        Command::Cast(choice) => ballots::cast(ctx, seat, choice),
        Command::Argue(choice) => ballots::argue(ctx, seat, choice),
        Command::Back(ref id) => ballots::back_upgrade(ctx, seat, ctx.construction(id)?),
        Command::Choose(choice) => scenes::choose(ctx, seat, choice),
        Command::Answer(choice) => callers::answer(ctx, seat, choice),
        Command::OddJob(ref id, choice) => odd_jobs::work(ctx, seat, id, choice),
        Command::Learn(ref id) => scenes::learn(ctx, seat, id),
        Command::Perform(ref id) => scenes::perform(ctx, seat, id),

        Command::Offer(wisher) => society::offer(ctx, seat, wisher),
        Command::Frame(scapegoat) => society::frame(ctx, seat, scapegoat),
        Command::Poison(victim) => crime::poison(ctx, seat, victim),
        Command::Steal(victim) => crime::steal(ctx, seat, victim),
        Command::Assault(victim) => crime::assault(ctx, seat, victim),
        Command::Devour(victim) => crime::devour(ctx, seat, victim),
        Command::Complain(accused) => crime::complain(ctx, seat, accused),

        Command::Cure(patient) => health::cure(ctx, seat, patient),
        Command::Rain => works::dance_for_rain(ctx, seat),
        Command::Vote(office, candidate) => forum::vote(ctx, seat, office, candidate),
        Command::Post(ref call) => forum::post_call(ctx, seat, call),

        Command::Search => scavenging::search(ctx, seat),
        Command::Fight => scavenging::fight(ctx, seat),
        Command::Camp => scavenging::camp(ctx, seat),
        Command::Knack => scavenging::use_knack(ctx, seat),
    }
}

/// What a rule works on: the data, the state, and the events on their way to people.
pub(super) struct Context<'a> {
    data: &'a GameData,
    rules: &'a HoldoutRules,
    kind: &'a KindRules,
    state: &'a mut State,
    outbox: &'a mut Vec<Delivery>,
}

impl<'a> Context<'a> {
    pub fn new(data: &'a GameData, state: &'a mut State, outbox: &'a mut Vec<Delivery>) -> Self {
        Context { data, rules: &data.holdout.rules, kind: state.charter.kind.rules(data), state, outbox }
    }

    fn query(&self) -> Query<'_> {
        Query { data: self.data, state: self.state }
    }

    /// Delivers an event to each person in its audience.
    fn emit(&mut self, audience: Audience, event: Event) {
        for (seat, citizen) in self.state.seats().zip(&self.state.citizens).filter(|(_, it)| it.is_person()) {
            let hears = match audience {
                Audience::Seat(listener) => seat == listener,
                Audience::Place(place) => citizen.place == place && citizen.is_alive(),
                Audience::Town => true,
                Audience::Dead => !citizen.is_alive(),
            };
            if hears {
                self.outbox.push(Delivery { seat, event: event.clone() });
            }
        }
    }

    /// Emits an event that only one citizen learns of.
    fn tell(&mut self, seat: Seat, event: Event) {
        if self.state[seat].is_person() {
            self.emit(Audience::Seat(seat), event);
        }
    }

    fn add_to_log(&mut self, seat: Seat, action: LoggedAction) {
        let entry = LogEntry { day: self.state.day, time: self.state.time, seat, action };
        let town = &mut *self.state.town;
        town.log.push(entry);
        if town.old_log.len() + town.log.len() > LOG_LENGTH {
            if town.old_log.is_empty() {
                town.log.remove(0);
            } else {
                town.old_log.remove(0);
            }
        }
    }

    fn spend(&mut self, seat: Seat, needed: u8) -> Result<(), Refusal> {
        let has = self.state[seat].action_points;
        self.state[seat].action_points = has.checked_sub(needed).ok_or(Refusal::Tired { needed, has })?;
        Ok(())
    }

    /// Takes a supply out of a citizen's bag, and out of the game.
    fn consume(&mut self, seat: Seat, id: Id<Supply>) -> Result<(), Refusal> {
        self.state[seat].bag.remove(id).ok_or_else(|| self.lacks(Store::Bag, id))?;
        self.state.items_used += 1;
        Ok(())
    }

    fn lacks(&self, store: Store, id: Id<Supply>) -> Refusal {
        Refusal::Lacks(store, self.data.holdout.supplies[id].name.clone())
    }

    /// Moves a citizen who uses something in town to its doorstep, so that they are seen there.
    fn stand_at(&mut self, seat: Seat, spot: Spot) {
        let plan = self.plan();
        let citizen = &mut self.state[seat];
        if citizen.is_in_town() && citizen.pos.steps_to(spot.pos(plan)) > 1 {
            let beside = spot.doorstep(plan).offset(i32::from(seat.0 % 3) - 1, 0);
            citizen.pos = if plan.is_open(beside) { beside } else { spot.doorstep(plan) };
        }
    }

    fn plan(&self) -> &'a TownPlan {
        self.state.town.plan(self.data)
    }

    /// Keeps something for tomorrow's gazette.
    fn record(&mut self, story: Story) {
        let day = self.state.day;
        self.state.town.affairs.stories.push((day, story));
    }

    fn has(&self, effect: BuildingEffect) -> bool {
        self.state.town.has(self.data, effect)
    }

    fn supply(&self, id: &str) -> Result<Id<Supply>, Refusal> {
        self.data.holdout.supplies.find(id).ok_or(Refusal::NoSuch(Unknown::Supply))
    }

    /// The id by which commands and events name a supply.
    fn supply_id(&self, id: Id<Supply>) -> String {
        self.data.holdout.supplies[id].id.clone()
    }

    fn construction(&self, id: &str) -> Result<Id<Construction>, Refusal> {
        self.data.holdout.constructions.find(id).ok_or(Refusal::NoSuch(Unknown::Site))
    }
}

//! A running holdout: its inputs, its clock and its views.

use super::refusal::Unknown;
use super::rules::{self, Context};
use super::shared::Shared;
use super::{
    Arrival, Citizen, Command, Controller, Delivery, Friend, Input, Refusal, Seat, SeatView, State, check,
    generator, soul_points_for, view,
};
use crate::base::Fingerprint;
use crate::data::{Fault, GameData, Minutes, TimeOfDay};
use std::sync::Arc;

/// How long a computer citizen whose command was refused waits before deciding again.
const RETRY_AFTER: Minutes = Minutes(20);

/// A holdout in play.
#[derive(Clone)]
pub struct Game {
    pub(super) data: Arc<GameData>,
    pub(super) state: State,
    /// The citizens' names by seat, gathered once so that every view can share them.
    pub(super) names: Shared<Vec<String>>,
}

impl Game {
    pub fn begin(data: Arc<GameData>, arrival: &Arrival) -> Game {
        let mut state = generator::found(&data, arrival);
        state.match_sites_to(&data);
        rules::dawn(&mut Context::new(&data, &mut state, &mut Vec::new()));
        Game::new(data, state)
    }

    pub fn resume(data: Arc<GameData>, mut state: State) -> Result<Game, Fault> {
        state.prepare(&data)?;
        Ok(Game::new(data, state))
    }

    fn new(data: Arc<GameData>, state: State) -> Game {
        let names: Vec<String> = state.citizens.iter().map(|it| it.name.to_string()).collect();
        Game { data, state, names: names.into() }
    }

    /// Applies one input, and returns what each person learns by it. A refused input changes nothing.
    pub fn apply(&mut self, input: &Input) -> Result<Vec<Delivery>, Refusal> {
        if self.state.is_over() {
            return Err(Refusal::Over);
        }
        let mut outbox = Vec::new();
        match *input {
            Input::Act(seat, ref command) => self.act(seat, command, &mut outbox)?,
            Input::Advance(minutes) => self.advance(minutes, &mut outbox),
            Input::Turn(seat, ref command) => {
                self.act(seat, command, &mut outbox)?;
                self.advance(self.time_until_a_person_is_free(), &mut outbox);
            }
            Input::SetController(seat, controller) => self.set_controller(seat, controller)?,
        }
        self.state.commands += 1;
        Ok(outbox)
    }

    /// `seat` must be one of the town's.
    pub fn view(&self, seat: Seat) -> SeatView {
        view::build(self, seat)
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn data(&self) -> &GameData {
        &self.data
    }

    /// Those who would come to another town with a person, with the soul points that they have now.
    pub fn friends_of(&self, seat: Seat) -> Vec<Friend> {
        let friends = self.state.citizens.iter().filter(|it| it.friend_of.contains(seat));
        let with_points_earned = |it: &Citizen| Friend {
            name: it.name.to_string(),
            face: it.face,
            temperament: it.temperament,
            points: it.soul_points + soul_points_for(it.nights_survived(self.state.day).into()),
        };
        friends.map(with_points_earned).collect()
    }

    /// How many ordinary ruins the desert has, found or not.
    pub fn ruin_count(&self) -> usize {
        self.state.zones.iter().filter(|zone| zone.ruin.is_some()).count()
    }

    /// How many great ruins the desert has, found or not.
    pub fn great_ruin_count(&self) -> usize {
        self.state.zones.iter().filter(|zone| !zone.rooms.is_empty()).count()
    }

    /// A hash of the whole state.
    pub fn hash(&self) -> u64 {
        let mut hash = Fingerprint::new();
        ron::ser::to_writer(&mut hash, &self.state)
            .expect("the state is plain data, and hashing cannot fail");
        hash.finish()
    }

    /// Carries out a person's command, and charges its time to their seat alone.
    fn act(&mut self, seat: Seat, command: &Command, outbox: &mut Vec<Delivery>) -> Result<(), Refusal> {
        if !self.citizen(seat)?.is_person() {
            return Err(Refusal::NotAPerson);
        }
        check(&self.view(seat), command)?;
        let duration = rules::execute(&mut self.context(outbox), seat, command)?;
        self.charge(seat, duration);
        Ok(())
    }

    /// Moves the town's clock. The computer's citizens act in order of time, and then the night comes if it is due.
    fn advance(&mut self, minutes: Minutes, outbox: &mut Vec<Delivery>) {
        let attack = self.attack_time();
        let until = (self.state.time + minutes.max(Minutes::ZERO)).min(attack);
        while let Some(seat) = self.next_computer_seat(until) {
            self.state.time = self.state.time.max(self.state[seat].busy_until);
            let duration = self.play_computer_seat(seat, outbox).unwrap_or(RETRY_AFTER);
            self.charge(seat, duration.max(Minutes(1)));
        }
        self.state.time = until;
        if until == attack {
            rules::night(&mut self.context(outbox));
        }
    }

    fn set_controller(&mut self, seat: Seat, controller: Controller) -> Result<(), Refusal> {
        let needs_mind = self.citizen(seat)?.mind.is_none() && controller == Controller::Computer;
        if needs_mind {
            self.state[seat].mind = Some(generator::new_mind(&self.state.charter, seat));
        }
        self.state[seat].controller = controller;
        Ok(())
    }

    /// The computer's citizen who is free soonest, if that is before `until`.
    fn next_computer_seat(&self, until: TimeOfDay) -> Option<Seat> {
        let mut next = None;
        let mut soonest = until;
        for (seat, citizen) in self.state.seats().zip(&self.state.citizens) {
            if citizen.busy_until < soonest
                && citizen.is_alive()
                && !citizen.is_person()
                && citizen.mind.is_some()
            {
                next = Some(seat);
                soonest = citizen.busy_until;
            }
        }
        next
    }

    /// Returns how long the mind's command takes, unless it is refused.
    fn play_computer_seat(&mut self, seat: Seat, outbox: &mut Vec<Delivery>) -> Option<Minutes> {
        let view = self.view(seat);
        let command = self.state[seat].mind.as_mut()?.decide(&view);
        check(&view, &command).ok()?;
        // While the view lives it shares the town, and the first change would copy it.
        drop(view);
        rules::execute(&mut self.context(outbox), seat, &command).ok()
    }

    fn charge(&mut self, seat: Seat, duration: Minutes) {
        let start = self.state.time.max(self.state[seat].busy_until);
        self.state[seat].busy_until = (start + duration).min(self.attack_time());
    }

    /// With no person alive, it is the rest of the day.
    fn time_until_a_person_is_free(&self) -> Minutes {
        let people = self.state.citizens.iter().filter(|it| it.is_person() && it.is_alive());
        people.map(|it| it.busy_until).min().unwrap_or(self.attack_time()) - self.state.time
    }

    fn attack_time(&self) -> TimeOfDay {
        self.data.holdout.rules.day.attack
    }

    fn citizen(&self, seat: Seat) -> Result<&Citizen, Refusal> {
        self.state.citizen(seat).ok_or(Refusal::NoSuch(Unknown::Seat))
    }

    pub(super) fn context<'a>(&'a mut self, outbox: &'a mut Vec<Delivery>) -> Context<'a> {
        Context::new(&self.data, &mut self.state, outbox)
    }
}

//! A running holdout: its inputs, its clock and its views.

use super::minds::Mind;
use super::query::Query;
use super::refusal::Unknown;
use super::rules::{self, Context, tenancy};
use super::shared::Shared;
use super::{
    Arrival, Channel, Charter, Citizen, Command, Controller, Deed, Delivery, Friend, Input, Newcomer, Pace,
    Phase, Refusal, Seat, SeatView, Sharing, State, Terms, check, generator, soul_points_for, view,
};
use crate::base::{Fingerprint, to_ron};
use crate::data::{Fault, GameData, Minutes, TimeOfDay};
use std::sync::Arc;

/// How long a computer citizen whose command was refused waits before deciding again.
const RETRY_AFTER: Minutes = Minutes(20);

type Question = fn(&Mind, &SeatView) -> Option<Command>;

/// A holdout in play.
#[derive(Clone)]
pub struct Game {
    pub(super) data: Arc<GameData>,
    pub(super) state: State,
    /// The citizens' names by seat, gathered once so that every view can share them.
    pub(super) names: Shared<Vec<String>>,
    /// The seat whose events are put into words. It is not saved.
    pub reader: Seat,
}

fn names_in(state: &State) -> Shared<Vec<String>> {
    state.citizens.iter().map(|it| it.name.to_string()).collect::<Vec<_>>().into()
}

impl Game {
    pub fn begin(data: Arc<GameData>, arrival: &Arrival) -> Game {
        let mut state = generator::found(&data, arrival);
        state.match_sites_to(&data);
        rules::first_dawn(&mut Context::new(&data, &mut state, &mut Vec::new()));
        let mut game = Game::new(data, state);
        game.open_debate(&mut Vec::new());
        game
    }

    /// A town in which the computer has every seat, until people come.
    pub fn begin_shared(data: Arc<GameData>, id: String, charter: Charter, terms: Terms) -> Game {
        let nobody = Arrival::of_stranger(id, charter, String::new());
        let Game { data, mut state, names, .. } = Game::begin(data, &nobody);
        let spare_name = data.holdout.words.citizens.iter().find(|name| !names.contains(name));
        let mind = generator::new_mind(&state.charter, Seat::FOUNDER);
        let founder = &mut state[Seat::FOUNDER];
        founder.name = spare_name.map_or("Stranger 0", String::as_str).to_string().into();
        founder.controller = Controller::Computer;
        founder.mind = Some(mind);
        state.sharing = Some(Sharing { terms, phase: Phase::Gathering });
        Game::new(data, state)
    }

    pub fn resume(data: Arc<GameData>, mut state: State) -> Result<Game, Fault> {
        state.prepare(&data)?;
        Ok(Game::new(data, state))
    }

    fn new(data: Arc<GameData>, state: State) -> Game {
        Game { data, names: names_in(&state), state, reader: Seat::FOUNDER }
    }

    /// Applies one input, and returns what each person learns by it. A refused input changes nothing.
    pub fn apply(&mut self, input: &Input) -> Result<Vec<Delivery>, Refusal> {
        let is_allowed_when_over = matches!(
            input,
            Input::Request(_, _, Command::Say(..))
                | Input::Turn(_, Command::Say(Channel::Grave, _))
                | Input::Unseat(_)
                | Input::Ban(_)
        );
        if self.state.is_over() && !is_allowed_when_over {
            return Err(Refusal::Over);
        }
        let mut outbox = Vec::new();
        match *input {
            Input::Act(seat, ref command)
            | Input::Turn(seat, ref command @ Command::Say(Channel::Grave, _)) => {
                self.act(seat, command, &mut outbox)?
            }
            Input::Advance(minutes) => self.advance(minutes, &mut outbox),
            Input::Turn(seat, ref command) => {
                self.act(seat, command, &mut outbox)?;
                self.advance(self.time_until_a_person_is_free(), &mut outbox);
            }
            Input::SetController(seat, controller) => self.set_controller(seat, controller, &mut outbox)?,
            Input::Request(seat, number, ref command) => self.request(seat, number, command, &mut outbox)?,
            Input::Seat(seat, ref newcomer) => self.seat(seat, newcomer, &mut outbox)?,
            Input::Unseat(seat) => _ = self.unseat(seat, &mut outbox)?,
            Input::Ban(seat) => {
                let key = self.unseat(seat, &mut outbox)?;
                self.state.banned.insert(key);
            }
            Input::Order(seat, ref order) => {
                self.citizen(seat)?;
                tenancy::give_order(&mut self.context(&mut outbox), seat, order)?;
            }
            Input::Acclaim(ref site) => tenancy::acclaim(&mut self.context(&mut outbox), site)?,
            Input::AcclaimChoice(choice) => {
                tenancy::acclaim_choice(&mut self.context(&mut outbox), choice)?;
                self.canvass(Mind::vote_on_event, &mut outbox);
            }
            Input::AcclaimUpgrade(ref site) => {
                tenancy::acclaim_upgrade(&mut self.context(&mut outbox), site)?
            }
            Input::SetPhase(phase) => self.state.sharing.as_mut().ok_or(Refusal::NotShared)?.phase = phase,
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
        self.records_of(|it| it.friend_of.contains(seat))
    }

    pub fn enemies_of(&self, seat: Seat) -> Vec<Friend> {
        self.records_of(|it| it.ties.grudges.contains(seat))
    }

    fn records_of(&self, is_wanted: impl Fn(&&Citizen) -> bool) -> Vec<Friend> {
        let wanted = self.state.citizens.iter().filter(is_wanted);
        let with_points_earned = |it: &Citizen| Friend {
            name: it.name.to_string(),
            face: it.face,
            temperament: it.temperament,
            points: it.soul_points + soul_points_for(it.nights_survived(self.state.day).into()),
        };
        wanted.map(with_points_earned).collect()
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
        Fingerprint::of(&to_ron(&self.state).expect("the state is plain data"))
    }

    /// Carries out a person's command, and charges its time to their seat alone.
    fn act(&mut self, seat: Seat, command: &Command, outbox: &mut Vec<Delivery>) -> Result<(), Refusal> {
        if !self.citizen(seat)?.is_person() {
            return Err(Refusal::NotAPerson);
        }
        check(&self.view(seat), command)?;
        let is_shared = self.state.sharing.is_some();
        if let Command::Sleep | Command::Vigil = command {
            self.state[seat].today.keeps_vigil = *command == Command::Vigil;
            if is_shared {
                self.state[seat].today.is_ready = true;
                return Ok(());
            }
        }
        let vote = self.state[seat].today.choice;
        let duration = rules::execute(&mut self.context(outbox), seat, command)?;
        if self.state[seat].today.choice != vote {
            self.recount(outbox);
        } else if let Command::Back(_) = command {
            self.canvass(Mind::vote_on_upgrade, outbox);
        }
        self.charge(seat, duration);
        if is_shared && duration > Minutes::ZERO {
            let today = &mut self.state[seat].today;
            today.is_ready = false;
            today.spent = (today.spent + duration).min(Minutes::DAY);
        }
        Ok(())
    }

    fn request(
        &mut self,
        seat: Seat,
        number: u64,
        command: &Command,
        outbox: &mut Vec<Delivery>,
    ) -> Result<(), Refusal> {
        let tenant = self.citizen(seat)?.tenant.as_ref().ok_or(Refusal::NotAPerson)?;
        if number <= tenant.last_request {
            return Err(Refusal::Repeated);
        }
        self.act(seat, command, outbox)?;
        if let Some(tenant) = &mut self.state[seat].tenant {
            tenant.last_request = number;
        }
        Ok(())
    }

    fn seat(&mut self, seat: Seat, newcomer: &Newcomer, outbox: &mut Vec<Delivery>) -> Result<(), Refusal> {
        self.citizen(seat)?;
        let own = self.state.seat_of(&newcomer.key);
        if own.map_or(!self.state.free_seats().contains(&seat), |own| own != seat) {
            return Err(Refusal::SeatTaken);
        }
        tenancy::seat(&mut self.context(outbox), seat, newcomer);
        self.names = names_in(&self.state);
        Ok(())
    }

    /// Returns the key of whoever had it.
    fn unseat(&mut self, seat: Seat, outbox: &mut Vec<Delivery>) -> Result<String, Refusal> {
        self.citizen(seat)?;
        let tenant = tenancy::unseat(&mut self.context(outbox), seat)?;
        self.names = names_in(&self.state);
        Ok(tenant.key)
    }

    /// Moves the town's clock. The computer's citizens act in order of time, and then the night comes if it is due.
    /// During the attack, any time at all brings the next wave.
    fn advance(&mut self, minutes: Minutes, outbox: &mut Vec<Delivery>) {
        if self.state.is_under_attack() {
            return self.press_attack(minutes > Minutes::ZERO, outbox);
        }
        let attack = self.attack_time();
        let until = (self.state.time + minutes.max(Minutes::ZERO)).min(attack);
        let poll_closes = Query { data: &self.data, state: &self.state }.poll_closes();
        if poll_closes <= until && self.state.is_voting() {
            self.play_until(poll_closes.max(self.state.time), outbox);
            rules::close_ballot(&mut self.context(outbox));
        }
        self.play_until(until, outbox);
        if until == attack {
            self.canvass(Mind::vote_on_upgrade, outbox);
            rules::dusk(&mut self.context(outbox));
            self.press_attack(true, outbox);
        }
    }

    fn play_until(&mut self, until: TimeOfDay, outbox: &mut Vec<Delivery>) {
        while let Some(seat) = self.next_computer_seat(until) {
            self.state.time = self.state.time.max(self.state[seat].busy_until);
            let duration = self.play_computer_seat(seat, outbox).unwrap_or(RETRY_AFTER);
            self.charge(seat, duration.max(Minutes(1)));
        }
        self.state.time = until;
    }

    /// Fights waves until one waits for a person's order, or the night is over.
    fn press_attack(&mut self, mut is_forced: bool, outbox: &mut Vec<Delivery>) {
        while self.state.is_under_attack() {
            if !std::mem::take(&mut is_forced) && self.state.awaits_orders() {
                return;
            }
            for seat in self.state.living(|it| it.today.is_on_watch) {
                self.consult(seat, Mind::order_for_wave, outbox);
            }
            rules::fight_wave(&mut self.context(outbox));
        }
        rules::end_night(&mut self.context(outbox));
        self.open_debate(outbox);
    }

    /// Has the computer give one seat's answer to a question that takes no time.
    fn consult(&mut self, seat: Seat, ask: Question, outbox: &mut Vec<Delivery>) {
        let Some(mind) = self.state[seat].mind.as_ref().filter(|_| !self.state[seat].is_person()) else {
            return;
        };
        let view = self.view(seat);
        let answer = ask(mind, &view).filter(|command| check(&view, command).is_ok());
        drop(view);
        if let Some(command) = answer {
            // It has passed its check.
            let _ = rules::execute(&mut self.context(outbox), seat, &command);
        }
    }

    fn canvass(&mut self, ask: Question, outbox: &mut Vec<Delivery>) {
        for seat in self.state.living(|_| true) {
            self.consult(seat, ask, outbox);
        }
    }

    /// The computer's citizens vote first, so that a person sees how the town leans.
    fn open_debate(&mut self, outbox: &mut Vec<Delivery>) {
        if self.state.is_voting() {
            self.canvass(Mind::vote_on_event, outbox);
            rules::debate(&mut self.context(outbox));
        }
    }

    /// Has the computer's citizens vote again, and closes the vote once no person or viewer is left to.
    fn recount(&mut self, outbox: &mut Vec<Delivery>) {
        self.canvass(Mind::vote_on_event, outbox);
        let is_awaited = |it: &Citizen| match it.controller {
            Controller::Computer => false,
            Controller::Viewer => !it.today.is_choice_ordered,
            Controller::Person | Controller::Caretaker => it.today.choice.is_none(),
        };
        if self.state.living(is_awaited).is_empty() {
            rules::close_ballot(&mut self.context(outbox));
        }
    }

    fn set_controller(
        &mut self,
        seat: Seat,
        controller: Controller,
        outbox: &mut Vec<Delivery>,
    ) -> Result<(), Refusal> {
        let needs_mind = self.citizen(seat)?.mind.is_none() && controller != Controller::Person;
        if needs_mind {
            self.state[seat].mind = Some(generator::new_mind(&self.state.charter, seat));
        }
        tenancy::hand_over(&mut self.context(outbox), seat, controller);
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
        let deed = if view.me.controller == Controller::Viewer { Deed::of(&view, &command) } else { None };
        // While the view lives it shares the town, and the first change would copy it.
        drop(view);
        let duration = rules::execute(&mut self.context(outbox), seat, &command).ok()?;
        if let Some(deed) = deed {
            tenancy::note_deed(&mut self.context(outbox), seat, deed);
        }
        Some(duration)
    }

    /// In a slow town a person has the whole day, whenever they come.
    fn charge(&mut self, seat: Seat, duration: Minutes) {
        let citizen = &self.state[seat];
        let is_slow = self.state.has_pace(Pace::Slow);
        let start = if is_slow && citizen.is_person() {
            citizen.busy_until
        } else {
            citizen.busy_until.max(self.state.time)
        };
        self.state[seat].busy_until = (start + duration).min(self.attack_time());
    }

    /// One who is ready for the attack is not free before it. With no person alive, it is the rest of the day.
    pub fn time_until_a_person_is_free(&self) -> Minutes {
        let people =
            self.state.citizens.iter().filter(|it| it.is_person() && it.is_alive() && !it.today.is_ready);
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

//! One town as its host runs it: the game, its clock, and the guests in its seats.

use super::clock::{Clock, Moment};
use super::connection::Connection;
use super::protocol::{Introduction, ToGuest, ToHost, Update};
use super::views::{Baseline, Publisher};
use crate::data::Minutes;
use crate::holdout::text::Message;
use crate::holdout::{Controller, Event, Input, Newcomer, Pace, Phase, Refusal, Seat, State, Unknown};
use crate::net::LinkError;
use crate::session::HoldoutSession;
use std::collections::BTreeMap;

/// A guest who is owed no answer is updated at most this often, in seconds.
const UPDATE_INTERVAL: f64 = 0.25;
pub(super) const REPLACED: &str = "you have joined again from somewhere else";

/// A guest in a seat.
struct Seated {
    connection: Connection,
    sent: Baseline,
    /// The revision of the last view that was sent, and when.
    revision: Option<u64>,
    updated_at: f64,
    events: Vec<Event>,
    answers: Vec<Result<(), Refusal>>,
}

pub struct SharedTown {
    /// Anything may be applied to it. The guests are told at the next poll.
    pub session: HoldoutSession,
    clock: Clock,
    /// The clock stands until this moment, so that the morning can be read.
    wakes_at: f64,
    /// How long that is after each attack.
    morning_seconds: f64,
    /// How long a wave waits for orders.
    wave_seconds: f64,
    /// How many waves had been fought when the next began to wait, and until when it does.
    waiting_wave: Option<(usize, f64)>,
    /// When it starts by itself, in a lobby.
    pub(super) starts_at: Option<f64>,
    guests: BTreeMap<Seat, Seated>,
    /// When each person without a connection was first missed.
    missed_at: BTreeMap<Seat, f64>,
    publisher: Publisher,
}

impl SharedTown {
    /// `day_seconds` replaces the length of the day that its pace gives.
    pub(super) fn new(session: HoldoutSession, day_seconds: Option<f64>) -> SharedTown {
        let rules = &session.data().sharing;
        let usual = f64::from(rules.day_seconds);
        let is_brisk = session.state().sharing.is_none_or(|it| it.terms.pace == Pace::Brisk);
        let day_seconds = day_seconds.or(is_brisk.then_some(usual));
        let scale = day_seconds.filter(|_| is_brisk).map_or(0.0, |it| (it / usual).min(1.0));
        SharedTown {
            morning_seconds: scale * f64::from(rules.morning_seconds),
            wave_seconds: scale * (f64::from(rules.wave_seconds) + f64::from(rules.wave_showing_seconds)),
            waiting_wave: None,
            clock: Clock::new(day_seconds),
            wakes_at: 0.0,
            starts_at: None,
            guests: BTreeMap::new(),
            missed_at: BTreeMap::new(),
            publisher: Publisher::default(),
            session,
        }
    }

    pub fn state(&self) -> &State {
        self.session.state()
    }

    pub fn phase(&self) -> Phase {
        self.state().sharing.map_or(Phase::Running, |sharing| sharing.phase)
    }

    /// The seats that people have, whether they are there or not.
    pub fn people(&self) -> impl Iterator<Item = Seat> {
        self.state().seats().filter(|&seat| self.state()[seat].controller.is_for_person())
    }

    pub(super) fn has_guests(&self) -> bool {
        !self.guests.is_empty()
    }

    pub fn start(&mut self, now: Moment) -> Result<(), &'static str> {
        if self.phase() != Phase::Gathering {
            return Err("The town has started already.");
        }
        tracing::info!(town = self.session.key(), people = self.people().count(), "started");
        self.clock.start(&self.session.data().holdout.rules.day, now);
        self.starts_at = None;
        self.set_phase(Phase::Running)
    }

    pub fn set_paused(&mut self, is_paused: bool) -> Result<(), &'static str> {
        if self.phase() == Phase::Gathering {
            return Err("The town has not started yet.");
        }
        self.set_phase(if is_paused { Phase::Paused } else { Phase::Running })
    }

    fn set_phase(&mut self, phase: Phase) -> Result<(), &'static str> {
        self.session.apply(&Input::SetPhase(phase)).map_err(|_| "This town's story is over.")
    }

    /// Takes a seat from a person or a viewer. One who is not banned may come back, to any free seat.
    pub fn remove(&mut self, seat: Seat, is_banned: bool) -> Result<(), Refusal> {
        self.session.apply(&if is_banned { Input::Ban(seat) } else { Input::Unseat(seat) })?;
        tracing::info!(town = self.session.key(), seat = seat.0, is_banned, "removed");
        self.missed_at.remove(&seat);
        if let Some(guest) = self.guests.remove(&seat) {
            let done = if is_banned { "banned you from" } else { "removed you from" };
            guest.connection.refuse(format!("the host has {done} this town"));
        }
        Ok(())
    }

    /// Gives a guest their own seat, or else a free one. One who has neither is refused.
    pub(super) fn admit(&mut self, connection: Connection, introduction: Introduction) {
        let key = connection.key().to_string();
        let seat = match self.seat_for(key, introduction) {
            Ok(seat) => seat,
            Err(reason) => return connection.refuse(reason),
        };
        if connection.send(&ToGuest::Welcome { id: self.session.key().into() }).is_err() {
            return;
        }
        self.missed_at.remove(&seat);
        let guest = Seated {
            connection,
            sent: Baseline::default(),
            revision: None,
            updated_at: f64::MIN,
            events: Vec::new(),
            answers: Vec::new(),
        };
        if let Some(old) = self.guests.insert(seat, guest) {
            old.connection.refuse(REPLACED);
        }
    }

    fn seat_for(&mut self, key: String, introduction: Introduction) -> Result<Seat, &'static str> {
        let state = self.state();
        if let Some(seat) = state.seat_of(&key) {
            if !state[seat].is_person() {
                // It fails only in a town that is over, which can still be looked at.
                let _ = self.session.apply(&Input::SetController(seat, Controller::Person));
            }
            return Ok(seat);
        }
        let reason = if state.is_over() { "this town has fallen" } else { "the town is full" };
        let &seat = state.free_seats().first().ok_or(reason)?;
        let Introduction { name, profession, days_as_hero, .. } = introduction;
        tracing::info!(town = self.session.key(), seat = seat.0, key, ?name, "arrived");
        let newcomer = Newcomer { key, name, profession, controller: Controller::Person, days_as_hero };
        self.session.apply(&Input::Seat(seat, newcomer)).map_err(|_| reason)?;
        Ok(seat)
    }

    /// Carries out what the guests have sent, moves the clock, and tells each guest what has changed.
    pub(super) fn poll(&mut self, now: Moment) {
        for seat in self.guests.keys().copied().collect::<Vec<_>>() {
            if self.hear(seat, now.seconds).is_err() {
                self.guests.remove(&seat);
            }
        }
        self.appoint_caretakers(now.seconds);
        self.advance_clock(now);
        self.session.tick();
        for message in self.session.take_events() {
            if let Message::Event(delivery) = message
                && let Some(guest) = self.guests.get_mut(&delivery.seat)
            {
                guest.events.push(delivery.event);
            }
        }
        let Self { guests, session, publisher, .. } = self;
        let starts_in = self.starts_at.map(|at| (at - now.seconds).ceil() as u16);
        guests.retain(|&seat, guest| guest.update(session, publisher, seat, now.seconds, starts_in).is_ok());
    }

    fn hear(&mut self, seat: Seat, now: f64) -> Result<(), LinkError> {
        let is_gathering = self.phase() == Phase::Gathering;
        let Some(guest) = self.guests.get_mut(&seat) else { return Ok(()) };
        while let Some(message) = guest.connection.receive(now)? {
            let answer = match message {
                ToHost::Command(_, command) if command.is_talk() && !guest.connection.may_talk(now) => {
                    Err(Refusal::TooTalkative)
                }
                ToHost::Command(number, command) => {
                    match self.session.apply(&Input::Request(seat, number, command)) {
                        Err(Refusal::Repeated) => Ok(()),
                        outcome => outcome,
                    }
                }
                ToHost::Look => Ok(()),
                // A lobby has judged the guest by the profession that they came with.
                ToHost::Choose(profession) if is_gathering && self.starts_at.is_none() => {
                    let name = self.session.state()[seat].name.to_string();
                    let key = guest.connection.key().to_string();
                    let days_as_hero = self.session.state()[seat].life.days_as_hero;
                    let newcomer =
                        Newcomer { key, name, profession, controller: Controller::Person, days_as_hero };
                    self.session.apply(&Input::Seat(seat, newcomer))
                }
                ToHost::Leave if is_gathering => {
                    let _ = self.session.apply(&Input::Unseat(seat));
                    return Err(LinkError::Lost);
                }
                ToHost::Choose(_) | ToHost::Leave | ToHost::Join(_) => Err(Refusal::NoSuch(Unknown::Choice)),
            };
            guest.answers.push(answer);
        }
        Ok(())
    }

    fn appoint_caretakers(&mut self, now: f64) {
        let absence_seconds = f64::from(self.session.data().sharing.absence_seconds);
        let state = self.session.state();
        let missing =
            state.seats().filter(|seat| state[*seat].is_person() && !self.guests.contains_key(seat));
        for seat in missing.collect::<Vec<_>>() {
            if now - *self.missed_at.entry(seat).or_insert(now) >= absence_seconds {
                self.missed_at.remove(&seat);
                // It fails only in a town that is over.
                let _ = self.session.apply(&Input::SetController(seat, Controller::Caretaker));
            }
        }
    }

    fn advance_clock(&mut self, now: Moment) {
        if self.phase() != Phase::Running || self.state().is_over() || now.seconds < self.wakes_at {
            return self.clock.halt();
        }
        let day = self.state().day;
        let minutes = match self.state().waves_fought() {
            Some(fought) => self.wave_due(fought, now),
            None => {
                self.waiting_wave = None;
                self.clock
                    .due(&self.session.data().holdout.rules.day, self.session.state().time, now)
                    .max(self.idle_time())
            }
        };
        if minutes > Minutes::ZERO
            && self.session.apply(&Input::Advance(minutes)).is_ok()
            && self.state().day != day
        {
            tracing::info!(town = self.session.key(), day, fell = self.state().is_over(), "night");
            self.wakes_at = now.seconds + self.morning_seconds;
        }
    }

    /// A minute, which brings the next wave, once every order is in or the time for them is up.
    fn wave_due(&mut self, fought: usize, now: Moment) -> Minutes {
        self.clock.halt();
        self.waiting_wave.take_if(|(wave, _)| *wave != fought);
        let (_, until) = *self.waiting_wave.get_or_insert((fought, now.seconds + self.wave_seconds));
        Minutes((now.seconds >= until || !self.state().awaits_orders()).into())
    }

    /// The time that nobody in a brisk town has any use for. With no person alive, the dead are waited for.
    fn idle_time(&self) -> Minutes {
        let state = self.state();
        let people = || state.seats().map(|seat| &state[seat]).filter(|it| it.is_person());
        let is_wanted = people().any(|it| it.is_alive())
            || (people().next().is_some() && people().all(|it| it.today.is_ready));
        let is_brisk = state.sharing.is_some_and(|it| it.terms.pace == Pace::Brisk);
        if is_brisk && is_wanted { self.session.time_until_a_person_is_free() } else { Minutes::ZERO }
    }
}

impl Seated {
    fn update(
        &mut self,
        session: &HoldoutSession,
        publisher: &mut Publisher,
        seat: Seat,
        now: f64,
        starts_in: Option<u16>,
    ) -> Result<(), LinkError> {
        let revision = Some(session.state().commands);
        let quiet_for = now - self.updated_at;
        let is_stale = self.revision != revision || (starts_in.is_some() && quiet_for >= 1.0);
        if self.answers.is_empty() && !(is_stale && quiet_for >= UPDATE_INTERVAL) {
            return Ok(());
        }
        (self.revision, self.updated_at) = (revision, now);
        let [own, common] = publisher.changes(&mut self.sent, session.view_of(seat));
        let (events, answers) = (std::mem::take(&mut self.events), std::mem::take(&mut self.answers));
        self.connection.send(&ToGuest::Update(Update { own, common, events, answers, starts_in }))
    }
}

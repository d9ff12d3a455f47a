//! A session of the holdout, and what it adds to the profile. Unless it is shared, the person at this computer has the
//! founder's seat.

use super::{MarkKind, Session, SessionError, SessionMode, joining};
use crate::data::words::{Tone, counted};
use crate::data::{GameData, Minutes};
use crate::holdout::text::{self, Message, Sentence};
use crate::holdout::{
    Arrival, Charter, Command, Controller, Delivery, Event, Friend, Game, Input, Neighbour, Refusal, Seat,
    SeatView, State, Terms, soul_points_for,
};
use crate::storage::{self, GameFiles, Home, Origin, Stay, StorageError};
use std::sync::Arc;

/// The last one standing earns a hero day for each day from this one on.
const FIRST_DAY_OF_LAST_STAND: u16 = 5;
const MAX_LAST_STAND_DAYS: u16 = 10;

/// A running holdout.
pub type HoldoutSession = Session<Game>;

impl HoldoutSession {
    pub fn join(home: &Home, data: Arc<GameData>, arrival: &Arrival) -> Result<HoldoutSession, SessionError> {
        let mut arrival = arrival.clone();
        // An inn's hero is found again by name, so that stays just as it is.
        if arrival.nights.is_none() {
            arrival.name = storage::clean_name(&arrival.name)?;
        }
        let game = Game::begin(data.clone(), &arrival);
        let mut session = HoldoutSession::new(data, Some(GameFiles::create(home, &game)?), game);
        let view = session.view();
        let attack = view.rules().day.attack;
        session.say(
            Tone::Notable,
            format!("You are the last to arrive in {}. The horde comes at {attack}.", view.town.name),
        );
        Ok(session)
    }

    /// Begins a town whose seats other people are to take.
    pub fn share(
        home: &Home,
        data: Arc<GameData>,
        id: String,
        charter: Charter,
        terms: Terms,
    ) -> Result<HoldoutSession, SessionError> {
        let game = Game::begin_shared(data.clone(), id, charter, terms);
        Ok(HoldoutSession::new(data, Some(GameFiles::create(home, &game)?), game))
    }

    pub fn view(&self) -> SeatView {
        self.game.view(self.game.reader)
    }

    pub fn view_of(&self, seat: Seat) -> SeatView {
        self.game.view(seat)
    }

    /// Follows another seat from now on, in a replay.
    pub fn read_as(&mut self, seat: Seat) {
        if self.state().citizen(seat).is_some() {
            self.game.reader = seat;
        }
    }

    /// The whole town, secrets included.
    pub fn state(&self) -> &State {
        self.game.state()
    }

    pub fn time_until_a_person_is_free(&self) -> Minutes {
        self.game.time_until_a_person_is_free()
    }

    pub fn charter(&self) -> &Charter {
        &self.game.state().charter
    }

    /// Plays a turn. A command that was tried and failed on a secret is journalled, and still reported as refused.
    pub fn order(&mut self, command: Command) -> Result<(), Refusal> {
        let earlier_events = self.events.len();
        self.apply(&Input::Turn(Seat::FOUNDER, command))?;
        for message in &self.events[earlier_events..] {
            if let Message::Event(Delivery { seat: Seat::FOUNDER, event: Event::Failed(refusal) }) = message {
                return Err(refusal.clone());
            }
        }
        Ok(())
    }

    /// None while the player is still playing.
    pub fn stay(&self) -> Option<Stay> {
        let stay = stay_of(&self.view(), &joining::id_of(self.charter()))?;
        let reader = self.game.reader;
        Some(Stay { friends: self.game.friends_of(reader), enemies: self.game.enemies_of(reader), ..stay })
    }

    /// What the stay added to the profile, once it has ended. A town pays only for bettering its best.
    pub fn soul_points_paid(&self) -> Option<u32> {
        self.files.as_ref()?.home.soul_points_paid_for(self.key())
    }

    /// Whether this was an inn's job, and it has ended one way or the other.
    pub fn is_due_back(&self) -> bool {
        self.game.state().nights_agreed.is_some() && self.game.has_ended()
    }
}

/// What a person's stay adds to their profile. None until it has ended.
pub fn stay_of(view: &SeatView, town_id: &str) -> Option<Stay> {
    let me = &view.me;
    let kind = view.kind_rules();
    let nights = view.nights_survived();
    let fate = match me.death {
        Some(death) => text::death(death),
        None if view.is_job_done => format!("Held it for the {} agreed.", counted(nights, "night")),
        None => return None,
    };
    let days = nights + u16::from(me.death.is_some());

    let mut hero_days_earned = u32::from(nights);
    let earned = me.life.distinctions.iter().filter_map(|id| view.data.holdout.distinctions.get(id));
    let mut distinctions: Vec<_> = earned.map(|it| (it.name.clone(), 1)).collect();
    if let Some(after) = kind.guide_after
        && me.profession.is_some()
        && days > after
    {
        distinctions.push(("Spiritual guide".into(), u32::from(days - after)));
    }
    if view.town.last_standing == Some(view.seat) && days >= FIRST_DAY_OF_LAST_STAND {
        let prize = (days + 1 - FIRST_DAY_OF_LAST_STAND).min(MAX_LAST_STAND_DAYS);
        hero_days_earned += u32::from(prize) * u32::from(kind.last_standing.unwrap_or(1));
        if kind.last_standing.is_some() {
            distinctions.push(("Last one standing, hardcore".into(), 1));
        }
    }
    // A view does not hold a citizen's soul points, so only their nights here count.
    let remembered = |is_wanted: fn(&&Neighbour) -> bool| {
        let friend = |it: &Neighbour| Friend {
            name: view.name(it.seat).into(),
            face: it.face,
            temperament: it.temperament,
            points: soul_points_for(it.nights.into()),
        };
        view.roll
            .iter()
            .filter(|it| it.controller == Controller::Computer)
            .filter(is_wanted)
            .map(friend)
            .collect()
    };
    Some(Stay {
        town: view.town.name.clone(),
        kind: view.kind,
        name: me.name.to_string(),
        profession: me.profession,
        nights,
        fate,
        soul_points: soul_points_for(nights.into()),
        hero_days_earned,
        hero_days_spent: if me.profession.is_some() { days.into() } else { 0 },
        distinctions,
        friends: remembered(|it| it.is_fond),
        enemies: remembered(|it| it.is_resentful),
        score: view.neighbour(view.seat).score,
        chronicle: Some(text::chronicle(view)),
        met: view
            .town
            .affairs
            .ballots
            .iter()
            .map(|it| &it.event)
            .chain(&me.life.scenes_met)
            .cloned()
            .collect(),
        town_id: Some(town_id.into()),
        mods: Vec::new(),
    })
}

impl SessionMode for Game {
    fn log_line(message: &Message) -> Option<(Tone, &str)> {
        match message {
            Message::Line(line) => Some((line.tone, &line.text)),
            Message::Event(_) => None,
        }
    }

    fn log_event(tone: Tone, text: String) -> Message {
        Message::Line(Sentence { tone, text })
    }

    fn autosave_key(&self) -> impl PartialEq + use<> {
        (self.state().day, self.state()[Seat::FOUNDER].is_alive())
    }

    fn has_ended(&self) -> bool {
        !self.state()[Seat::FOUNDER].is_alive() || self.state().is_job_done()
    }

    fn milestones(&self) -> Vec<String> {
        let nights = self.state()[Seat::FOUNDER].nights_survived(self.state().day);
        (1..=nights).map(|night| format!("Night {night}")).collect()
    }

    fn mark_kinds(&self) -> Vec<MarkKind> {
        vec![MarkKind::Night(self.state().day.saturating_sub(1))]
    }

    fn write_final_records(
        session: &HoldoutSession,
        home: &Home,
        origin: &Origin,
    ) -> Result<(), StorageError> {
        // Each of a shared town's people keeps their own record.
        let Some(stay) = session.stay().filter(|_| session.state().sharing.is_none()) else { return Ok(()) };
        home.record_stay(session.key(), &Stay { mods: origin.mods_ever.iter().cloned().collect(), ..stay })
    }
}

//! A session of the holdout, and what it adds to the profile.

use super::{Session, SessionError, SessionMode};
use crate::data::GameData;
use crate::data::words::Tone;
use crate::holdout::{Arrival, Command, Event, Game, Refusal, Seat, View};
use crate::storage::{self, GameFiles, Home, Origin, Stay, StorageError};
use std::sync::Arc;

/// The last one standing earns a hero day for each night from this one on, up to a limit.
const LAST_STAND: (u16, u16) = (5, 10);

pub type HoldoutSession = Session<Game>;

impl HoldoutSession {
    pub fn join(home: &Home, data: Arc<GameData>, arrival: &Arrival) -> Result<HoldoutSession, SessionError> {
        let mut arrival = arrival.clone();
        // An inn's hero is found again by name, so that stays just as it is.
        if arrival.nights.is_none() {
            arrival.name = storage::clean_name(&arrival.name)?;
        }
        let game = Game::begin(data.clone(), &arrival);
        let mut holding = HoldoutSession::new(data, Some(GameFiles::create(home, &game)?), game);
        let welcome =
            format!("You are the last to arrive in {}. The horde comes at 23:00.", holding.view().town.name);
        holding.say(Tone::Notable, welcome);
        Ok(holding)
    }

    pub fn rejoin(home: &Home, data: Arc<GameData>, id: &str) -> Result<HoldoutSession, SessionError> {
        HoldoutSession::open(home, data, id)
    }

    /// What the stay added to the profile, once it has ended. A town pays only for bettering its best.
    pub fn soul_points_paid(&self) -> Option<u32> {
        self.files.as_ref()?.home.soul_points_paid_for(self.key())
    }

    pub fn view(&self) -> View<'_> {
        self.game.view(Seat::PLAYER)
    }

    pub fn order(&mut self, command: Command) -> Result<(), Refusal> {
        self.apply(&(Seat::PLAYER, command))
    }

    /// Whether this was an inn's job, and it has ended one way or the other.
    pub fn is_due_back(&self) -> bool {
        self.view().nights_agreed().is_some() && stay_of(self.view()).is_some()
    }
}

/// None while the player is still playing.
pub fn stay_of(view: View) -> Option<Stay> {
    let (me, nights) = (view.me, view.nights_survived());
    let fate = match &me.death {
        Some((day, cause)) => format!("Died of {cause} on day {day}."),
        None => view.has_held().then(|| format!("Held it for the {nights} nights agreed."))?,
    };
    let days = nights + u16::from(me.death.is_some());
    let is_last = view.town.last_standing == Some(view.seat) && days >= LAST_STAND.0;
    let last_stand = if is_last {
        (days + 1 - LAST_STAND.0).min(LAST_STAND.1) * u16::from(view.kind.last_standing.unwrap_or(1))
    } else {
        0
    };
    let guided = view
        .kind
        .guide_after
        .filter(|_| me.profession.is_some())
        .map_or(0, |after| days.saturating_sub(after));
    let distinctions = [
        ("Spiritual guide", u32::from(guided)),
        ("Last one standing, hardcore", u32::from(is_last && view.kind.last_standing.is_some())),
    ];
    Some(Stay {
        town: view.town.name.clone(),
        kind: view.charter().kind,
        name: me.name.clone(),
        profession: me.profession,
        nights,
        fate,
        soul_points: crate::holdout::soul_points_for(nights.into()),
        hero_days_earned: u32::from(nights) + u32::from(last_stand),
        hero_days_spent: me.profession.map_or(0, |_| days.into()),
        distinctions: distinctions
            .into_iter()
            .filter(|(_, count)| *count > 0)
            .map(|(name, count)| (name.into(), count))
            .collect(),
        friends: view.friends(),
        town_id: Some(super::joining::id_of(view.charter())),
        mods: Vec::new(),
    })
}

impl SessionMode for Game {
    fn said(event: &Event) -> Option<(Tone, &str)> {
        if let Event::Said(tone, text) = event { Some((*tone, text)) } else { None }
    }

    fn saying(tone: Tone, text: String) -> Event {
        Event::Said(tone, text)
    }

    fn autosave_key(&self) -> impl PartialEq + use<> {
        (self.state().day, self.view(Seat::PLAYER).me.death.is_some())
    }

    fn has_ended(&self) -> bool {
        self.view(Seat::PLAYER).has_ended()
    }

    fn milestones(&self) -> Vec<String> {
        (1..=self.view(Seat::PLAYER).nights_survived()).map(|night| format!("Night {night}")).collect()
    }

    fn write_final_records(
        holding: &HoldoutSession,
        home: &Home,
        origin: &Origin,
    ) -> Result<(), StorageError> {
        let Some(stay) = stay_of(holding.view()) else { return Ok(()) };
        home.record_stay(holding.key(), &Stay { mods: origin.mods_ever.iter().cloned().collect(), ..stay })
    }
}

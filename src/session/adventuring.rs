//! A session of the adventure.

use super::{Kept, Session, SessionError, record};
use crate::adventure::{Beginning, Event, Game, Tone, View};
use crate::base::Seed;
use crate::data::GameData;
use crate::storage::{self, GameFiles, Home, Life, StorageError};
use std::sync::Arc;

/// A hero's name from the data that no stored hero has.
pub fn unused_name(home: &Home, data: &GameData, seed: Seed) -> String {
    home.free_name::<Game>(seed.part("hero's name").stream().pick(&data.names.heroes).map_or("Hero", String::as_str))
}

impl Session {
    pub fn begin(home: &Home, data: Arc<GameData>, beginning: &Beginning) -> Result<Session, SessionError> {
        storage::check_name(&beginning.name)?;
        let (game, events) = Game::begin(data.clone(), beginning)?;
        let mut session = Session::new(data, Some(GameFiles::create(home, &game)?), game);
        session.note(events);
        Ok(session)
    }

    pub fn resume(home: &Home, data: Arc<GameData>, name: &str) -> Result<Session, SessionError> {
        Session::open(home, data, name)
    }

    pub fn view(&self) -> View<'_> {
        self.game.view()
    }

    pub fn life(&self) -> Life {
        record::life(self.view())
    }
}

impl Kept for Game {
    fn said(event: &Event) -> Option<(Tone, &str)> {
        if let Event::Said(tone, text) = event { Some((*tone, text)) } else { None }
    }

    fn saying(tone: Tone, text: String) -> Event {
        Event::Said(tone, text)
    }

    fn chapter(&self) -> impl PartialEq + use<> {
        (self.view().floor(), self.view().ending().is_some(), self.view().posting())
    }

    /// The text record, and the place in the hall of fame.
    fn close_the_book(session: &Session, home: &Home) -> Result<(), StorageError> {
        let (view, log) = (session.view(), session.log());
        let Some(life) = view.ending().map(|_| session.life()) else { return Ok(()) };
        if !view.is_wizard() {
            home.enter_hall(&life)?;
        }
        home.write_record(&life, &record::text(view, &life, log.iter().skip(log.len().saturating_sub(20))))
    }
}

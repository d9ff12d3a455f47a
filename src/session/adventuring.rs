//! A session of the adventure.

use super::{Session, SessionError, SessionMode, record};
use crate::adventure::{Beginning, Ending, Event, Game, Tone, View};
use crate::base::Seed;
use crate::data::GameData;
use crate::storage::{self, GameFiles, Home, Life, StorageError};
use crate::world::{Landmark, World};
use std::sync::Arc;

/// A hero's name from the data that no stored hero has.
pub fn unused_name(home: &Home, data: &GameData, seed: Seed) -> String {
    home.free_name::<Game>(
        seed.part("hero's name").stream().pick(&data.names.heroes).map_or("Hero", String::as_str),
    )
}

impl Session {
    pub fn begin(home: &Home, data: Arc<GameData>, beginning: &Beginning) -> Result<Session, SessionError> {
        Session::begin_in(home, World::generate(data, beginning.world)?, beginning)
    }

    pub fn begin_in(home: &Home, world: World, beginning: &Beginning) -> Result<Session, SessionError> {
        storage::check_name(&beginning.name)?;
        let (data, (game, events)) = (world.data.clone(), Game::begin_in(world.into(), beginning));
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

impl SessionMode for Game {
    fn said(event: &Event) -> Option<(Tone, &str)> {
        if let Event::Said(tone, text) = event { Some((*tone, text)) } else { None }
    }

    fn saying(tone: Tone, text: String) -> Event {
        Event::Said(tone, text)
    }

    fn chapter(&self) -> impl PartialEq + use<> {
        (self.view().floor(), self.view().ending().is_some(), self.view().posting())
    }

    fn has_ended(&self) -> bool {
        self.view().ending().is_some()
    }

    fn milestones(&self) -> Vec<String> {
        let view = self.view();
        let levels = (5..=view.sheet.level).step_by(5).map(|level| format!("Level {level}"));
        let depths = (10..=view.greatest_depth()).step_by(10).map(|depth| format!("Depth {depth}"));
        let keepers = view.deeds().filter_map(|deed| match deed {
            Landmark::Mouth(mouth) => Some(view.dungeon(mouth).name.clone()),
            Landmark::Place(_) => None,
        });
        levels
            .chain(depths)
            .chain(keepers)
            .chain((view.ending() == Some(&Ending::Won)).then(|| "Victory".into()))
            .collect()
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

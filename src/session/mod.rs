//! Owns the running game: applies commands, journals them, keeps the log, and saves.

mod record;

use crate::adventure::{Beginning, Command, Event, Game, Refusal, Tone, View};
use crate::base::Seed;
use crate::data::GameData;
use crate::storage::{HeroFiles, Home, Life, Recovered, StorageError};
use crate::world::WorldError;
use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::{Duration, Instant};

const LOG_LENGTH: usize = 500;

#[derive(Debug, thiserror::Error)]
pub enum SessionError {
    #[error(transparent)]
    Storage(#[from] StorageError),
    #[error(transparent)]
    World(#[from] WorldError),
}

/// A seed by chance, short enough to read out to a friend.
pub fn fresh_seed() -> Seed {
    Seed(RandomState::new().hash_one(()) % 1_000_000_000)
}

/// A hero's name from the data that no stored hero has.
pub fn unused_name(home: &Home, data: &GameData, seed: Seed) -> String {
    home.free_name(seed.part("hero's name").stream().pick(&data.names.heroes).map_or("Hero", String::as_str))
}

pub struct LogLine {
    pub tone: Tone,
    pub text: String,
    pub repeats: u32,
    pub turn: u64,
}

pub struct Session {
    game: Game,
    home: Home,
    files: HeroFiles,
    log: VecDeque<LogLine>,
    /// Not yet taken by whoever shows them.
    events: Vec<Event>,
    /// When a save was last tried, and how many commands the last good one held.
    saved: (Instant, u64),
    /// Why the last write failed, until one succeeds.
    trouble: Option<String>,
}

impl Session {
    pub fn begin(home: &Home, data: Arc<GameData>, beginning: &Beginning) -> Result<Session, SessionError> {
        let (game, events) = Game::begin(data, beginning)?;
        let mut session = Session::new(home, HeroFiles::create(home, game.state())?, game);
        session.note(events);
        Ok(session)
    }

    pub fn resume(home: &Home, data: Arc<GameData>, name: &str) -> Result<Session, SessionError> {
        let (files, Recovered { game, notices }) = HeroFiles::open(home, name, data)?;
        let mut session = Session::new(home, files, game);
        session.close_the_book();
        notices.into_iter().for_each(|notice| session.say(Tone::Danger, notice));
        Ok(session)
    }

    fn new(home: &Home, files: HeroFiles, game: Game) -> Session {
        let saved = (Instant::now(), game.state().commands);
        Session {
            game,
            home: home.clone(),
            files,
            log: VecDeque::new(),
            events: Vec::new(),
            saved,
            trouble: None,
        }
    }

    pub fn view(&self) -> View<'_> {
        self.game.view()
    }

    pub fn hash(&self) -> u64 {
        self.game.hash()
    }

    pub fn log(&self) -> &VecDeque<LogLine> {
        &self.log
    }

    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    /// The command is in the journal before its events can be taken.
    pub fn apply(&mut self, command: &Command) -> Result<(), Refusal> {
        let (number, floor) = (self.game.state().commands, self.view().floor());
        let events = self.game.apply(command)?;
        self.note(events);
        if let Err(error) = self.files.record(number, command) {
            self.report(&error);
        }
        if self.view().ending().is_some() || self.view().floor() != floor {
            self.autosave();
        }
        self.close_the_book();
        self.tick();
        Ok(())
    }

    pub fn life(&self) -> Life {
        record::life(self.view())
    }

    /// Once a life is over, writes its record and its place in the hall of fame, if a crash has not kept them back.
    fn close_the_book(&mut self) {
        if self.view().ending().is_none() {
            return;
        }
        let life = self.life();
        let text = record::text(self.view(), &life, self.log.iter().skip(self.log.len().saturating_sub(20)));
        let entered = if self.view().is_wizard() { Ok(()) } else { self.home.enter_hall(&life) };
        if let Err(error) = entered.and_then(|()| self.home.write_record(&life, &text)) {
            self.report(&error);
        }
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Saves if it is time to.
    pub fn tick(&mut self) {
        let interval = Duration::from_secs(self.view().data.rules.autosave_seconds.into());
        if self.saved.1 != self.game.state().commands && self.saved.0.elapsed() >= interval {
            self.autosave();
        }
    }

    fn autosave(&mut self) {
        // A failure has been reported, and play goes on.
        let _ = self.save();
    }

    pub fn save(&mut self) -> Result<(), StorageError> {
        self.saved.0 = Instant::now();
        self.files.save(self.game.state()).inspect_err(|error| self.report(error))?;
        self.saved.1 = self.game.state().commands;
        self.trouble = None;
        Ok(())
    }

    fn report(&mut self, error: &StorageError) {
        let text = format!("Your game is not being saved: {error}.");
        if self.trouble.replace(text.clone()).is_none() {
            self.say(Tone::Danger, text);
        }
    }

    /// Adds a line that is not the game's own, such as a refusal.
    pub fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.note(vec![Event::Said(tone, text.into())]);
    }

    fn note(&mut self, events: Vec<Event>) {
        let turn = self.view().clock.turn();
        for event in &events {
            let Event::Said(tone, text) = event else { continue };
            match self.log.back_mut() {
                Some(last) if last.text == *text => (last.repeats, last.turn) = (last.repeats + 1, turn),
                _ => self.log.push_back(LogLine { tone: *tone, text: text.clone(), repeats: 1, turn }),
            }
        }
        self.log.drain(..self.log.len().saturating_sub(LOG_LENGTH));
        self.events.extend(events);
    }
}

//! Owns the running game: applies commands, journals and records them, keeps the log, and saves.

mod adventuring;
mod holding;
pub mod joining;
mod playing;
mod record;
mod replay;
#[cfg(test)]
mod tests;

pub use adventuring::unused_name;
pub use holding::{HoldoutSession, stay_of};
pub use playing::{Playing, Running};
pub use replay::Replay;

use crate::adventure;
use crate::base::Seed;
use crate::data::GameData;
use crate::data::words::Tone;
use crate::storage::{GameFiles, Home, Mode, Recovered, StorageError, Timer};
use crate::world::WorldError;
use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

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

/// By chance, if nothing was typed.
pub fn seed_from(typed: &str) -> Seed {
    if typed.trim().is_empty() { fresh_seed() } else { Seed::from_text(typed) }
}

/// The same for everybody, from one midnight UTC to the next.
pub fn daily_seed() -> Seed {
    let day = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / 86_400;
    Seed(Seed(day).part("daily").0 % 1_000_000_000)
}

pub struct LogLine {
    pub tone: Tone,
    pub text: String,
    pub repeats: u32,
    pub turn: u64,
}

/// What a session does differently in each mode.
pub trait SessionMode: Mode {
    fn said(event: &Self::Event) -> Option<(Tone, &str)>;
    fn saying(tone: Tone, text: String) -> Self::Event;
    /// The game is saved whenever this changes.
    fn chapter(&self) -> impl PartialEq + use<Self>;
    fn has_ended(&self) -> bool;
    /// All that have been reached, for the timer's splits.
    fn milestones(&self) -> Vec<String>;
    /// Once the player's part is over, writes what outlives it. To do so again changes nothing.
    fn close_the_book(session: &Session<Self>, home: &Home) -> Result<(), StorageError>;
}

pub struct Session<M: SessionMode = adventure::Game> {
    game: M,
    data: Arc<GameData>,
    /// A game that is only being watched has none.
    files: Option<GameFiles<M>>,
    log: VecDeque<LogLine>,
    /// Not yet taken by whoever shows them.
    events: Vec<M::Event>,
    /// When a save was last tried, and how many commands the last good one held.
    saved: (Instant, u64),
    /// Why the last write failed, until one succeeds.
    trouble: Option<String>,
    /// The command being carried out, for the report if it panics.
    in_hand: Option<M::Command>,
    timer: Timer,
}

impl<M: SessionMode> Session<M> {
    fn new(data: Arc<GameData>, files: Option<GameFiles<M>>, game: M) -> Self {
        let saved = (Instant::now(), game.commands());
        let timer = files.as_ref().map(GameFiles::timer).unwrap_or_default();
        Session {
            game,
            data,
            files,
            log: VecDeque::new(),
            events: Vec::new(),
            saved,
            trouble: None,
            in_hand: None,
            timer,
        }
    }

    fn open(home: &Home, data: Arc<GameData>, name: &str) -> Result<Self, SessionError> {
        let (files, Recovered { game, notices }) = GameFiles::open(home, name, data.clone())?;
        let mut session = Session::new(data, Some(files), game);
        session.close_the_book();
        notices.into_iter().for_each(|notice| session.say(Tone::Danger, notice));
        Ok(session)
    }

    /// Carries on with other data, if the game fits it.
    pub fn reload(&mut self, data: Arc<GameData>) -> Result<(), String> {
        self.save().map_err(|error| error.to_string())?;
        (self.game, self.data) = (M::restore(data.clone(), self.game.state().clone())?, data);
        Ok(())
    }

    pub fn key(&self) -> &str {
        self.game.key()
    }

    pub fn turn(&self) -> u64 {
        self.game.turn()
    }

    pub fn hash(&self) -> u64 {
        self.game.hash()
    }

    pub fn log(&self) -> &VecDeque<LogLine> {
        &self.log
    }

    pub fn timer(&self) -> &Timer {
        &self.timer
    }

    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    pub fn is_watched(&self) -> bool {
        self.files.is_none()
    }

    /// The command is in the journal before its events can be taken.
    pub fn apply(&mut self, command: &M::Command) -> Result<(), M::Refusal> {
        let chapter = self.game.chapter();
        self.in_hand = Some(command.clone());
        let events = self.game.carry_out(command);
        self.in_hand = None;
        self.note(events?);
        if let Some(Err(error)) = self.files.as_mut().map(|files| files.record(command, &self.game)) {
            self.complain(&error);
        }
        if self.game.chapter() != chapter {
            self.autosave();
            self.close_the_book();
        }
        self.tick();
        Ok(())
    }

    fn close_the_book(&mut self) {
        if let Some(Err(error)) = self.files.as_ref().map(|files| M::close_the_book(self, &files.home)) {
            self.complain(&error);
        }
    }

    pub fn take_events(&mut self) -> Vec<M::Event> {
        std::mem::take(&mut self.events)
    }

    /// Saves if it is time to.
    pub fn tick(&mut self) {
        let interval = Duration::from_secs(self.data.rules.autosave_seconds.into());
        if self.saved.1 != self.game.commands() && self.saved.0.elapsed() >= interval {
            self.autosave();
        }
    }

    fn autosave(&mut self) {
        // A failure has been reported, and play goes on.
        let _ = self.save();
    }

    pub fn save(&mut self) -> Result<(), StorageError> {
        self.saved.0 = Instant::now();
        let saved = self.files.as_mut().map_or(Ok(()), |files| {
            files.save(&self.game)?;
            if self.timer.seconds > 0.0 { files.save_timer(&self.timer) } else { Ok(()) }
        });
        saved.inspect_err(|error| self.complain(error))?;
        self.saved.1 = self.game.commands();
        self.trouble = None;
        Ok(())
    }

    fn complain(&mut self, error: &StorageError) {
        let text = format!("Your game is not being saved: {error}.");
        if self.trouble.replace(text.clone()).is_none() {
            self.say(Tone::Danger, text);
        }
    }

    /// Adds a line that is not the game's own, such as a refusal.
    pub fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.note(vec![M::saying(tone, text.into())]);
    }

    fn note(&mut self, events: Vec<M::Event>) {
        let turn = self.game.turn();
        for (tone, text) in events.iter().filter_map(M::said) {
            match self.log.back_mut() {
                Some(last) if last.text == text => (last.repeats, last.turn) = (last.repeats + 1, turn),
                _ => self.log.push_back(LogLine { tone, text: text.into(), repeats: 1, turn }),
            }
        }
        self.log.drain(..self.log.len().saturating_sub(LOG_LENGTH));
        self.events.extend(events);
    }
}

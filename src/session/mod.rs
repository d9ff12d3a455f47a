//! Owns the running game: applies commands, journals and records them, keeps the log, and saves.

mod adventuring;
mod holding;
pub mod joining;
mod record;
mod replay;

pub use adventuring::unused_name;
pub use holding::{Holding, stay_of};
pub use replay::Replay;

use crate::adventure::{self, Command};
use crate::base::Seed;
use crate::data::GameData;
use crate::data::words::Tone;
use crate::holdout::{Arrival, Charter, Kind};
use crate::storage::{GameFiles, Home, Mode, Recovered, Report, StorageError};
use crate::world::WorldError;
use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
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
pub trait Kept: Mode {
    fn said(event: &Self::Event) -> Option<(Tone, &str)>;
    fn saying(tone: Tone, text: String) -> Self::Event;
    /// The game is saved whenever this changes.
    fn chapter(&self) -> impl PartialEq + use<Self>;
    /// Once the player's part is over, writes what outlives it. To do so again changes nothing.
    fn close_the_book(session: &Session<Self>, home: &Home) -> Result<(), StorageError>;
}

pub struct Session<M: Kept = adventure::Game> {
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
}

impl<M: Kept> Session<M> {
    fn new(data: Arc<GameData>, files: Option<GameFiles<M>>, game: M) -> Self {
        let saved = (Instant::now(), game.commands());
        Session { game, data, files, log: VecDeque::new(), events: Vec::new(), saved, trouble: None, in_hand: None }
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
        let saved = self.files.as_mut().map_or(Ok(()), |files| files.save(&self.game));
        saved.inspect_err(|error| self.complain(error))?;
        self.saved.1 = self.game.commands();
        self.trouble = None;
        Ok(())
    }

    /// Writes a bug report, unless the game is only being watched.
    pub fn report(&self, report: &Report) -> Option<Result<PathBuf, StorageError>> {
        let in_hand = self.in_hand.as_ref().and_then(|command| ron::to_string(command).ok());
        let note = format!("{}{}", report.note, in_hand.map_or(String::new(), |it| format!("\nThe next command was {it}.")));
        Some(self.files.as_ref()?.report(&Report { note: &note, ..*report }, &self.game))
    }

    /// Writes the report of a panic, and says in a sentence what happened and where the report is.
    pub fn report_panic(&self, cause: &(dyn std::any::Any + Send)) -> String {
        let cause = cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
        let note = format!("Outmarch met a fault of its own: {}.", cause.unwrap_or("an unknown one"));
        match self.report(&Report { note: &note, screenshot: None, is_panic: true }) {
            Some(Ok(path)) => format!("{note} Your game is saved up to that moment. Please send in {}", path.display()),
            Some(Err(error)) => format!("{note} No report was made: {error}"),
            None => note,
        }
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

/// A game of either mode.
pub enum Playing {
    Adventure(Box<Session>),
    Holdout(Box<Holding>),
}

impl Playing {
    /// Whether a hero has set out for an inn's holdout, or their part in it has ended.
    pub fn must_move(&self) -> bool {
        match self {
            Playing::Adventure(session) => session.view().posting().is_some(),
            Playing::Holdout(holding) => holding.is_due_back(),
        }
    }

    /// Follows such a hero to where they now are. Each step can be worked out again from the files, so a crash
    /// between them loses nothing.
    pub fn moved_on(self, home: &Home) -> Result<Playing, SessionError> {
        match self {
            Playing::Adventure(mut session) => {
                let Some(posting) = session.view().posting() else { return Ok(Playing::Adventure(session)) };
                let (id, name) = (format!("{} at {} after {}", session.key(), posting.seed, session.game.commands()), session.key().into());
                if !home.has::<crate::holdout::Game>(&id) {
                    let charter = Charter::usual(Kind::Small, posting.seed);
                    let arrival = Arrival { id, charter, name, profession: None, friends: Vec::new(), nights: Some(posting.nights) };
                    return Ok(Playing::Holdout(Holding::join(home, session.data.clone(), &arrival)?.into()));
                }
                let holding = Holding::rejoin(home, session.data.clone(), &id)?;
                if !holding.is_due_back() {
                    return Ok(Playing::Holdout(holding.into()));
                }
                let death = holding.view().me.death.clone().map(|(_, cause)| cause);
                session.apply(&Command::Return(death)).expect("a hero who is away can always return");
                Ok(Playing::Adventure(session))
            }
            Playing::Holdout(holding) if holding.is_due_back() => {
                let (data, name) = (holding.data.clone(), holding.view().me.name.clone());
                drop(holding);
                Playing::Adventure(Session::resume(home, data, &name)?.into()).moved_on(home)
            }
            holdout => Ok(holdout),
        }
    }
}

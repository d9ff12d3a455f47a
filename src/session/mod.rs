//! Owns the running game: applies commands, journals and records them, keeps the log, and saves.

mod adventuring;
mod any_session;
mod client;
mod holdout;
pub mod joining;
mod log;
mod marks;
mod record;
mod replay;
mod running;
mod seeds;
#[cfg(test)]
mod tests;

pub use adventuring::unused_name;
pub use any_session::AnySession;
pub use client::{HoldoutClient, LocalClient, Update};
pub use holdout::{HoldoutSession, stay_of};
pub use log::{Log, LogLine};
pub use marks::{Mark, MarkKind, Marks};
pub use replay::Replay;
pub use running::RunningSession;
pub use seeds::{daily_seed, fresh_seed, seed_from};

use crate::adventure;
use crate::data::GameData;
use crate::data::words::Tone;
use crate::storage::{GameFiles, GameFolder, Home, Mode, NamedPath, Opened, Origin, StorageError, Timer};
use crate::world::WorldError;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Why a game could not be begun or opened.
#[derive(Debug, thiserror::Error)]
pub enum SessionError {
    #[error(transparent)]
    Storage(#[from] StorageError),
    #[error(transparent)]
    World(#[from] WorldError),
}

/// What a session does differently in each mode.
pub trait SessionMode: Mode {
    /// The log's line for an event, if it has one.
    fn log_line(event: &Self::Event) -> Option<(Tone, &str)>;
    /// An event that only puts a line in the log.
    fn log_event(tone: Tone, text: String) -> Self::Event;
    /// A value whose every change is worth a save, such as the hero's floor.
    fn autosave_key(&self) -> impl PartialEq + use<Self>;
    fn has_ended(&self) -> bool;
    /// The name of each milestone that has been reached, for the timer's splits.
    fn milestones(&self) -> Vec<String>;
    /// All that is so of the game now and that a viewer marks.
    fn mark_kinds(&self) -> Vec<MarkKind>;
    /// Takes up whatever is stored beside the game's state.
    fn reopen(_: &mut Session<Self>) {}
    /// Once the player's part is over, writes what outlives it. To do so again changes nothing.
    fn write_final_records(session: &Session<Self>, home: &Home, origin: &Origin)
    -> Result<(), StorageError>;
}

/// A running game, with its files, its log and its timer.
pub struct Session<M: SessionMode = adventure::Game> {
    game: M,
    data: Arc<GameData>,
    /// A game that is only being watched has none.
    files: Option<GameFiles<M>>,
    log: Log,
    /// The events that have not yet been taken by whoever shows them.
    events: Vec<M::Event>,
    last_save_attempt: Instant,
    /// Whether a save is wanted as soon as the last one is written.
    is_save_due: bool,
    /// How many commands the last save held.
    commands_saved: u64,
    /// Why the last write failed, until a save succeeds.
    save_failure: Option<String>,
    /// The command being carried out, for the report if it panics.
    current_command: Option<M::Command>,
    timer: Timer,
    /// In an inn's holdout, the folder of the hero who came here. A copy of that folder would hold the same name.
    hero_folder: Option<GameFolder>,
}

impl<M: SessionMode> Session<M> {
    fn new(data: Arc<GameData>, files: Option<GameFiles<M>>, game: M) -> Self {
        Session {
            last_save_attempt: Instant::now(),
            is_save_due: false,
            commands_saved: game.commands(),
            timer: files.as_ref().map(GameFiles::timer).unwrap_or_default(),
            game,
            data,
            files,
            log: Log::default(),
            events: Vec::new(),
            save_failure: None,
            current_command: None,
            hero_folder: None,
        }
    }

    /// One that stores nothing, and can only be watched.
    pub fn unstored(data: Arc<GameData>, game: M) -> Self {
        Session::new(data, None, game)
    }

    /// Opens the stored game that a typed name or an id means.
    pub fn open(home: &Home, data: Arc<GameData>, name: &str) -> Result<Self, SessionError> {
        Session::open_folder(home, data, home.find::<M>(name)?)
    }

    /// Opens a stored game. Anything that was wrong with its files is told in the log.
    pub fn open_folder(home: &Home, data: Arc<GameData>, folder: GameFolder) -> Result<Self, SessionError> {
        let Opened { files, game, notices } = GameFiles::open(home, folder, &data)?;
        let mut session = Session::new(data, Some(files), game);
        M::reopen(&mut session);
        session.write_final_records();
        for notice in notices {
            session.say(Tone::Danger, notice);
        }
        Ok(session)
    }

    /// Carries on with other data, if the game fits it.
    pub fn reload(&mut self, data: Arc<GameData>) -> Result<(), String> {
        self.save().map_err(|error| error.to_string())?;
        self.game = M::restore(data.clone(), self.game.state().clone())?;
        M::reopen(self);
        self.data = data;
        if let Some(files) = &mut self.files
            && let Err(error) = files.save_with_new_data(&self.game)
        {
            self.report_save_failure(&error);
        }
        Ok(())
    }

    /// What the game is stored under: a hero's name, or a holdout's id.
    pub fn key(&self) -> &str {
        self.game.key()
    }

    pub fn turn(&self) -> u64 {
        self.game.turn()
    }

    pub fn hash(&self) -> u64 {
        self.game.hash()
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    /// Drops the log's lines that hold a name.
    pub fn forget(&mut self, name: &str) {
        self.log.forget(name);
    }

    pub fn data(&self) -> &Arc<GameData> {
        &self.data
    }

    /// A sentence on why the game is not being saved, for as long as it is not.
    pub fn save_failure(&self) -> Option<&str> {
        self.save_failure.as_deref()
    }

    /// Whether it is a replay, which stores nothing.
    pub fn is_watched(&self) -> bool {
        self.files.is_none()
    }

    /// Where it is being recorded, unless it is only being watched.
    pub fn recording(&self) -> Option<NamedPath> {
        self.files.as_ref().map(|files| files.folder.recording())
    }

    /// Carries out a command. It is in the journal before its events can be taken.
    pub fn apply(&mut self, command: &M::Command) -> Result<(), M::Refusal> {
        let autosave_key = self.game.autosave_key();
        self.current_command = Some(command.clone());
        let events = self.game.carry_out(command);
        self.current_command = None;
        self.add_events(events?);
        if let Some(files) = &mut self.files
            && let Err(error) = files.record(command, &self.game)
        {
            self.report_save_failure(&error);
        }
        if self.game.autosave_key() != autosave_key {
            self.is_save_due = true;
            if self.game.has_ended() {
                // A failure has been told in the log.
                let _ = self.save();
            }
            self.write_final_records();
        }
        self.tick();
        Ok(())
    }

    fn write_final_records(&mut self) {
        if let Some(files) = &self.files
            && let Err(error) = M::write_final_records(self, &files.home, files.origin())
        {
            self.report_save_failure(&error);
        }
    }

    /// Those that [`Session::take_events`] would give.
    pub fn untaken_events(&self) -> &[M::Event] {
        &self.events
    }

    /// The events since the last call.
    pub fn take_events(&mut self) -> Vec<M::Event> {
        std::mem::take(&mut self.events)
    }

    /// Hears how the writing in the background went, and saves if it is time to.
    pub fn tick(&mut self) {
        let Some(files) = &mut self.files else { return };
        let (outcome, is_writing) = (files.poll(), files.is_writing());
        if let Err(error) = outcome {
            self.report_save_failure(&error);
        }
        let interval = Duration::from_secs(self.data.rules.autosave_seconds.into());
        let is_unsaved = self.commands_saved != self.game.commands() || self.save_failure.is_some();
        self.is_save_due |= is_unsaved && self.last_save_attempt.elapsed() >= interval;
        if self.is_save_due && !is_writing {
            self.autosave();
        }
    }

    /// Saves in the background. A failure is told in the log, and play goes on.
    pub fn autosave(&mut self) {
        // After a failure the journal may have a gap, which only a finished save makes good.
        if self.save_failure.is_some() {
            let _ = self.save();
            return;
        }
        (self.last_save_attempt, self.is_save_due) = (Instant::now(), false);
        self.commands_saved = self.game.commands();
        if let Some(Err(error)) = self.files.as_mut().map(|files| files.begin_save(&self.game, &self.timer)) {
            self.report_save_failure(&error);
        }
    }

    /// Saves now. A failure is also told in the log.
    pub fn save(&mut self) -> Result<(), StorageError> {
        (self.last_save_attempt, self.is_save_due) = (Instant::now(), false);
        if let Err(error) = self.write_save_and_timer() {
            self.report_save_failure(&error);
            return Err(error);
        }
        self.commands_saved = self.game.commands();
        self.save_failure = None;
        Ok(())
    }

    fn write_save_and_timer(&mut self) -> Result<(), StorageError> {
        let Some(files) = &mut self.files else { return Ok(()) };
        files.save(&self.game)?;
        files.save_timer(&self.timer)
    }

    /// Only the first of a run of failures goes in the log.
    fn report_save_failure(&mut self, error: &StorageError) {
        let text = format!("Your game is not being saved: {error}.");
        if self.save_failure.is_none() {
            self.say(Tone::Danger, text.clone());
        }
        self.save_failure = Some(text);
    }

    /// Adds a line that is not the game's own, such as a refusal.
    pub fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.add_events(vec![M::log_event(tone, text.into())]);
    }

    fn add_events(&mut self, events: Vec<M::Event>) {
        let turn = self.game.turn();
        for (tone, text) in events.iter().filter_map(M::log_line) {
            self.log.add(tone, text, turn);
        }
        self.events.extend(events);
    }
}

/// Writes again, from its game, each entry of the hall or the profile that cannot be read.
pub fn rebuild_records(home: &Home, data: &Arc<GameData>) {
    rebuild_records_of::<adventure::Game>(home, data);
    rebuild_records_of::<crate::holdout::Game>(home, data);
}

fn rebuild_records_of<M: SessionMode>(home: &Home, data: &Arc<GameData>) {
    for summary in home.games_with_damaged_records::<M>() {
        if let Ok(game) = M::restore(data.clone(), summary.state) {
            // An entry that cannot be mended stays as it was, and is tried again next time.
            let _ = M::write_final_records(&Session::unstored(data.clone(), game), home, &summary.origin);
        }
    }
}

//! What can be done with a game without knowing its mode, or whether it runs on this computer.

use super::{Log, Session, SessionMode};
use crate::base::to_ron;
use crate::data::words::Tone;
use crate::storage::{NamedPath, Report, StorageError, Timer};
use std::any::Any;

pub trait RunningSession {
    fn log(&self) -> &Log;
    /// Adds a line that is not the game's own.
    fn say(&mut self, tone: Tone, text: String);
    /// What the log's lines age by.
    fn turn(&self) -> u64;
    fn timer(&self) -> &Timer;
    /// Runs the timer on, unless the game has ended, and takes any splits that are due.
    fn pass_time(&mut self, seconds: f64);
    /// A sentence on what is wrong with saving or with the connection, for as long as it is.
    fn trouble(&self) -> Option<String>;
    /// Whether it is a replay.
    fn is_watched(&self) -> bool;
    /// Saves if it is time to.
    fn tick(&mut self);
    fn save(&mut self) -> Result<(), StorageError>;
    /// Writes a bug report, if the game's files are on this computer.
    fn report(&self, report: &Report) -> Option<Result<NamedPath, StorageError>>;

    /// Writes the report of a panic, and says what happened and where the report is.
    fn report_panic(&self, cause: &(dyn Any + Send)) -> String {
        let cause =
            cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
        let note = format!("Outmarch met a fault of its own: {}.", cause.unwrap_or("an unknown one"));
        match self.report(&Report { note: &note, screenshot: None, is_panic: true }) {
            Some(Ok(path)) => {
                format!(
                    "{note} Your game is saved up to that moment. Please send in {path}, from the game's folder."
                )
            }
            Some(Err(error)) => format!("{note} No report was made: {error}"),
            None => note,
        }
    }
}

impl<M: SessionMode> RunningSession for Session<M> {
    fn log(&self) -> &Log {
        &self.log
    }

    fn say(&mut self, tone: Tone, text: String) {
        Session::say(self, tone, text);
    }

    fn turn(&self) -> u64 {
        Session::turn(self)
    }

    fn timer(&self) -> &Timer {
        &self.timer
    }

    fn pass_time(&mut self, seconds: f64) {
        if !self.game.has_ended() {
            self.timer.seconds += seconds;
        }
        for milestone in self.game.milestones() {
            if self.timer.splits.iter().all(|(name, _)| *name != milestone) {
                self.timer.splits.push((milestone, self.timer.seconds));
            }
        }
    }

    fn trouble(&self) -> Option<String> {
        self.save_failure.clone()
    }

    fn is_watched(&self) -> bool {
        Session::is_watched(self)
    }

    fn tick(&mut self) {
        Session::tick(self);
    }

    fn save(&mut self) -> Result<(), StorageError> {
        Session::save(self)
    }

    fn report(&self, report: &Report) -> Option<Result<NamedPath, StorageError>> {
        let mut note = report.note.to_string();
        if let Some(Ok(command)) = self.current_command.as_ref().map(to_ron) {
            note += &format!("\nThe next command was {command}.");
        }
        Some(self.files.as_ref()?.write_report(&Report { note: &note, ..*report }, &self.game))
    }
}

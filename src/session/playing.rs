//! What can be done with a game without knowing its mode.

use super::{HoldoutSession, Session, SessionError, SessionMode};
use crate::adventure::Command;
use crate::holdout::{Arrival, Charter, Kind};
use crate::storage::{Home, Report, StorageError, Timer};
use std::any::Any;
use std::path::PathBuf;

/// A game of either mode.
pub enum Playing {
    Adventure(Box<Session>),
    Holdout(Box<HoldoutSession>),
}

impl Playing {
    /// Follows a hero who has set out for an inn's holdout, or whose part there has ended. Each step can
    /// be worked out again from the files, so a crash between them loses nothing.
    pub fn moved_on(self, home: &Home) -> Result<Playing, SessionError> {
        match self {
            Playing::Adventure(mut session) => {
                let Some(posting) = session.view().posting() else { return Ok(Playing::Adventure(session)) };
                let (id, name) = (
                    super::joining::id_from(&format!(
                        "{} at {} after {}",
                        session.key(),
                        posting.seed,
                        session.view().revision()
                    )),
                    session.key().into(),
                );
                if !home.has::<crate::holdout::Game>(&id) {
                    let charter = Charter::usual(Kind::Small, posting.seed);
                    let arrival = Arrival {
                        id,
                        charter,
                        name,
                        profession: None,
                        friends: Vec::new(),
                        nights: Some(posting.nights),
                    };
                    return Ok(Playing::Holdout(
                        HoldoutSession::join(home, session.data.clone(), &arrival)?.into(),
                    ));
                }
                let holding = HoldoutSession::rejoin(home, session.data.clone(), &id)?;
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

pub trait Running {
    /// Writes a bug report, unless the game is only being watched.
    fn report(&self, report: &Report) -> Option<Result<PathBuf, StorageError>>;
    /// Writes the report of a panic, and says what happened and where the report is.
    fn report_panic(&self, cause: &(dyn Any + Send)) -> String;
    /// Runs the timer on, unless the game has ended, and takes any splits that are due.
    fn pass_time(&mut self, seconds: f64) -> &Timer;
}

impl<M: SessionMode> Running for Session<M> {
    fn report(&self, report: &Report) -> Option<Result<PathBuf, StorageError>> {
        let in_hand = self.in_hand.as_ref().and_then(|command| ron::to_string(command).ok());
        let note = format!(
            "{}{}",
            report.note,
            in_hand.map_or(String::new(), |it| format!("\nThe next command was {it}."))
        );
        Some(self.files.as_ref()?.report(&Report { note: &note, ..*report }, &self.game))
    }

    fn report_panic(&self, cause: &(dyn Any + Send)) -> String {
        let cause =
            cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
        let note = format!("Outmarch met a fault of its own: {}.", cause.unwrap_or("an unknown one"));
        match self.report(&Report { note: &note, screenshot: None, is_panic: true }) {
            Some(Ok(path)) => {
                format!("{note} Your game is saved up to that moment. Please send in {}", path.display())
            }
            Some(Err(error)) => format!("{note} No report was made: {error}"),
            None => note,
        }
    }

    fn pass_time(&mut self, seconds: f64) -> &Timer {
        self.timer.seconds += if self.game.has_ended() { 0.0 } else { seconds };
        for milestone in self.game.milestones() {
            if self.timer.splits.iter().all(|(name, _)| *name != milestone) {
                self.timer.splits.push((milestone, self.timer.seconds));
            }
        }
        &self.timer
    }
}

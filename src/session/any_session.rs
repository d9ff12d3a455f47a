//! What can be done with a game without knowing its mode.

use super::{HoldoutSession, Session, SessionError, SessionMode, joining};
use crate::adventure::{Command, Posting, Tone};
use crate::holdout::{self, Arrival, Charter, Kind};
use crate::storage::{Home, NamedPath, Report, StorageError, Timer};
use std::any::Any;

/// A game of either mode.
pub enum AnySession {
    Adventure(Box<Session>),
    Holdout(Box<HoldoutSession>),
}

impl AnySession {
    /// The game that is to be played now. That is another one if a hero has set out for an inn's holdout, or if their
    /// part there has ended. Each step can be worked out again from the files, so a crash between them loses nothing.
    pub fn follow_inn_job(self, home: &Home) -> Result<AnySession, SessionError> {
        match self {
            AnySession::Adventure(hero) => match hero.view().posting() {
                Some(posting) => follow_to_holdout(hero, posting, home),
                None => Ok(AnySession::Adventure(hero)),
            },
            AnySession::Holdout(town) if town.is_due_back() => {
                open_hero_of(*town, home)?.follow_inn_job(home)
            }
            town => Ok(town),
        }
    }
}

/// Opens or begins the holdout that a hero is away in. If their part there has ended, or its files are
/// damaged, brings them back instead.
fn follow_to_holdout(
    mut hero: Box<Session>,
    posting: Posting,
    home: &Home,
) -> Result<AnySession, SessionError> {
    let id =
        joining::id_from(&format!("{} at {} after {}", hero.key(), posting.seed, hero.view().revision()));
    let mut town = match home.folder_of::<holdout::Game>(&id) {
        Some(folder) => match HoldoutSession::open_folder(home, hero.data.clone(), folder) {
            Err(SessionError::Storage(error @ StorageError::Damaged { .. })) => {
                hero.say(
                    Tone::Danger,
                    format!("The inn's holdout cannot be opened, so the job has failed: {error}."),
                );
                return Ok(bring_back(hero, &Command::ReturnUnpaid));
            }
            opened => opened?,
        },
        None => {
            let arrival = Arrival {
                id,
                charter: Charter {
                    generator: hero.view().world().generator,
                    ..Charter::usual(Kind::Small, posting.seed)
                },
                name: hero.key().into(),
                profession: None,
                friends: Vec::new(),
                nights: Some(posting.nights),
            };
            HoldoutSession::join(home, hero.data.clone(), &arrival)?
        }
    };
    if town.is_due_back() {
        let death = town.view().me.death.map(|death| holdout::text::cause(death.cause).to_string());
        return Ok(bring_back(hero, &Command::Return(death)));
    }
    town.hero_folder = hero.files.as_ref().map(|files| files.folder.clone());
    Ok(AnySession::Holdout(town.into()))
}

fn bring_back(mut hero: Box<Session>, command: &Command) -> AnySession {
    hero.apply(command).expect("a hero who is away can always return");
    AnySession::Adventure(hero)
}

/// Closes an inn's holdout, and opens the hero who came to it.
fn open_hero_of(town: HoldoutSession, home: &Home) -> Result<AnySession, SessionError> {
    let hero = match &town.hero_folder {
        Some(folder) => Session::open_folder(home, town.data.clone(), folder.clone())?,
        None => Session::resume(home, town.data.clone(), &town.view().me.name)?,
    };
    Ok(AnySession::Adventure(hero.into()))
}

/// What the program does with a session of either mode.
pub trait RunningSession {
    /// Writes a bug report, unless the game is only being watched.
    fn report(&self, report: &Report) -> Option<Result<NamedPath, StorageError>>;
    /// Writes the report of a panic, and says what happened and where the report is.
    fn report_panic(&self, cause: &(dyn Any + Send)) -> String;
    /// Runs the timer on, unless the game has ended, and takes any splits that are due.
    fn pass_time(&mut self, seconds: f64) -> &Timer;
}

impl<M: SessionMode> RunningSession for Session<M> {
    fn report(&self, report: &Report) -> Option<Result<NamedPath, StorageError>> {
        let mut note = report.note.to_string();
        if let Some(Ok(command)) = self.current_command.as_ref().map(ron::to_string) {
            note += &format!("\nThe next command was {command}.");
        }
        Some(self.files.as_ref()?.write_report(&Report { note: &note, ..*report }, &self.game))
    }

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

    fn pass_time(&mut self, seconds: f64) -> &Timer {
        if !self.game.has_ended() {
            self.timer.seconds += seconds;
        }
        for milestone in self.game.milestones() {
            if self.timer.splits.iter().all(|(name, _)| *name != milestone) {
                self.timer.splits.push((milestone, self.timer.seconds));
            }
        }
        &self.timer
    }
}

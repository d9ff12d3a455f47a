//! A game of either mode, and the way between an inn and its holdout.

use super::{HoldoutSession, Session, SessionError, joining};
use crate::adventure::{Command, Posting, Tone};
use crate::holdout::{self, Arrival, Charter, Kind};
use crate::storage::{Home, StorageError};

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
            let generator = hero.view().world().generator;
            let charter = Charter { generator, ..Charter::usual(Kind::Small, posting.seed) };
            let arrival = Arrival {
                nights: Some(posting.nights),
                ..Arrival::of_stranger(id, charter, hero.key().into())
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
        None => Session::open(home, town.data.clone(), &town.view().me.name)?,
    };
    Ok(AnySession::Adventure(hero.into()))
}

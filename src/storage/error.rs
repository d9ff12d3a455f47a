//! Why a file could not be read or written.

use super::{LONGEST_NAME, NamedPath};
use crate::data::{DataError, GameData};
use std::io;

/// A failure, in words for the player. A stored file is named from the home, so no message holds a whole path.
/// None starts with a file's name, which the window would give a capital letter.
#[derive(Debug, thiserror::Error)]
pub enum StorageError {
    #[error("cannot {action} {path}: {source}")]
    Io { action: &'static str, path: NamedPath, source: io::Error },
    #[error("cannot find a folder for this user's files; name one with --home")]
    NoHome,
    #[error(
        "a name is 1 to {LONGEST_NAME} characters that can be seen, with no line breaks or control codes"
    )]
    BadName,
    #[error("there is already a hero called {0}; load that one, or choose another name")]
    NameTaken(String),
    #[error("there is no hero called {0}")]
    NoSuchHero(String),
    #[error("the game in {0} is being played in another copy of Outmarch")]
    InUse(NamedPath),
    #[error("the file {0} was saved by a newer Outmarch; update the game to open it")]
    Newer(NamedPath),
    #[error("the file {path} is damaged: {cause}")]
    Damaged { path: NamedPath, cause: String },
    #[error("the file {path} does not fit this game's data: {cause}")]
    Unfit { path: NamedPath, cause: String },
    #[error("the file {path} needs the mod \"{name}\"; start the game with --data and that mod's folder")]
    MissingMod { path: NamedPath, name: String },
    #[error(
        "the file {0} is not one of the game's data files, which are {names}; a file of single entries is named NAME.patch.ron",
        names = GameData::file_names().collect::<Vec<_>>().join(", ")
    )]
    UnknownDataFile(NamedPath),
    #[error(transparent)]
    Data(#[from] DataError),
}

impl StorageError {
    pub(super) fn damaged(path: &NamedPath, cause: impl ToString) -> StorageError {
        StorageError::Damaged { path: path.clone(), cause: cause.to_string() }
    }

    /// Whether the message names a file from the home, which a reader may not know how to find.
    pub fn is_about_home(&self) -> bool {
        match self {
            Self::Io { path, .. }
            | Self::Damaged { path, .. }
            | Self::Unfit { path, .. }
            | Self::MissingMod { path, .. }
            | Self::InUse(path)
            | Self::Newer(path) => path.is_in_home(),
            _ => false,
        }
    }
}

/// For `map_err`: says what was being done, and to which file.
pub(super) fn failed(
    action: &'static str,
    path: impl Into<NamedPath>,
) -> impl FnOnce(io::Error) -> StorageError {
    move |source| StorageError::Io { action, path: path.into(), source }
}

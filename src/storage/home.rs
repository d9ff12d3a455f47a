//! The folder that holds all stored files, and finding games in it.

use super::names::file_stem;
use super::{GameFolder, Mode, NamedPath, SavedState, StorageError, Summary, failed};
use crate::base::names;
use std::cmp::Reverse;
use std::path::{Path, PathBuf};

/// The folder that holds all stored files.
#[derive(Clone)]
pub struct Home {
    path: PathBuf,
}

impl Home {
    /// The given folder, or else the system's usual one. It is made when something is first stored.
    pub fn at(folder: Option<PathBuf>) -> Result<Home, StorageError> {
        let usual =
            || directories::ProjectDirs::from("", "", "Outmarch").map(|dirs| dirs.data_dir().to_owned());
        let folder = folder.or_else(usual).ok_or(StorageError::NoHome)?;
        let path = std::path::absolute(&folder).map_err(failed("use", &folder))?;
        Ok(Home { path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn entry(&self, name: &str) -> NamedPath {
        NamedPath::in_home(&self.path, name)
    }

    /// A home of its own, in a folder of this one.
    pub(super) fn within(&self, folder: &str, name: &str) -> Home {
        Home { path: self.path.join(folder).join(name) }
    }

    /// The folder that a new game with this key gets.
    pub(super) fn usual_folder<M: Mode>(&self, key: &str) -> GameFolder {
        GameFolder::new(self.entry(M::FOLDER).join(file_stem(key)))
    }

    fn folders<M: Mode>(&self) -> impl Iterator<Item = GameFolder> + use<M> {
        self.entry(M::FOLDER).entries().into_iter().map(GameFolder::new)
    }

    /// The folder of the game with just this key: its usual one, or else one that has been renamed.
    pub fn folder_of<M: Mode>(&self, key: &str) -> Option<GameFolder> {
        let usual = self.usual_folder::<M>(key);
        if usual.holds_a_game() {
            return Some(usual);
        }
        latest::<M>(self.folders::<M>().filter(GameFolder::is_renamed), |stored| stored == key)
    }

    /// The folder of the game that a typed name means. Release 1 kept the spaces round a name, so an exact match is
    /// tried first.
    pub fn find<M: Mode>(&self, name: &str) -> Result<GameFolder, StorageError> {
        let straight = names::straighten(name);
        self.folder_of::<M>(name)
            .or_else(|| self.folder_of::<M>(names::trim(name)))
            .or_else(|| latest::<M>(self.folders::<M>(), |stored| names::straighten(stored) == straight))
            .ok_or_else(|| StorageError::NoSuchHero(name.into()))
    }

    pub fn has<M: Mode>(&self, key: &str) -> bool {
        self.folder_of::<M>(key).is_some()
    }

    /// `wanted`, or if that is taken, `wanted` with a number.
    pub fn free_name<M: Mode>(&self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted} {number}"));
        let mut candidates = std::iter::once(wanted.to_string()).chain(numbered);
        candidates.find(|name| !self.has::<M>(name)).unwrap_or_default()
    }

    /// Every stored game of a mode, most recently played first. One that cannot be read is an error in the list.
    pub fn games<M: Mode>(&self) -> Vec<Result<Summary<M::State>, StorageError>> {
        let mut games: Vec<_> = self.folders::<M>().filter_map(|folder| folder.summary::<M>()).collect();
        games.sort_by_key(|game| Reverse(game.as_ref().ok().map(|summary| summary.played)));
        games
    }
}

/// The most recently played of `folders` whose game's key is wanted.
fn latest<M: Mode>(
    folders: impl Iterator<Item = GameFolder>,
    is_wanted: impl Fn(&str) -> bool,
) -> Option<GameFolder> {
    let games = folders.filter_map(|folder| folder.summary::<M>()?.ok());
    games.filter(|game| is_wanted(game.state.key())).max_by_key(|game| game.played).map(|game| game.folder)
}

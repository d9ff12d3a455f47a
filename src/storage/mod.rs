//! Everything that touches files: heroes' saves and journals, and data that replaces the built-in.

mod hero_files;
mod journal;
mod records;
mod snapshot;
#[cfg(test)]
mod tests;

pub use hero_files::{HeroFiles, Recovered, Summary};
pub use records::Life;

use crate::base::Fingerprint;
use crate::data::{DataError, GameData};
use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub const LONGEST_NAME: usize = 40;
/// No file is read past this many bytes, unpacked.
const LARGEST_FILE: u64 = 64 << 20;

#[derive(Debug, thiserror::Error)]
pub enum StorageError {
    #[error("cannot {action} {}: {source}", path.display())]
    Io { action: &'static str, path: PathBuf, source: io::Error },
    #[error("cannot find a folder for this user's files; name one with --home")]
    NoHome,
    #[error("a hero's name is 1 to {LONGEST_NAME} characters, with no line breaks or control codes")]
    BadName,
    #[error("there is already a hero called {0}; load that one, or choose another name")]
    NameTaken(String),
    #[error("there is no hero called {0}")]
    NoSuchHero(String),
    #[error("{0} is being played in another copy of Outmarch")]
    InUse(String),
    #[error("{} was saved by a newer Outmarch; update the game to open it", .0.display())]
    Newer(PathBuf),
    #[error("{} is damaged: {cause}", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error("{} does not fit this game's data: {cause}", path.display())]
    Unfit { path: PathBuf, cause: String },
    #[error("{} is not one of the game's data files, which are {}", .0.display(), GameData::file_names().collect::<Vec<_>>().join(", "))]
    UnknownDataFile(PathBuf),
    #[error(transparent)]
    Data(#[from] DataError),
}

/// For `map_err`: says what was being done, and to what.
fn failed(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> StorageError {
    let path = path.to_owned();
    move |source| StorageError::Io { action, path, source }
}

fn read_limited(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if reader.take(LARGEST_FILE + 1).read_to_end(&mut bytes)? as u64 > LARGEST_FILE {
        return Err(io::Error::other(format!("it holds more than {} MiB", LARGEST_FILE >> 20)));
    }
    Ok(bytes)
}

fn entries_of(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

/// The built-in data, with the RON files of `folder` in place of those of the same names.
pub fn load_data(folder: Option<&Path>) -> Result<GameData, StorageError> {
    let mut replacements = BTreeMap::new();
    let paths = folder.map_or(Ok(Vec::new()), |folder| entries_of(folder).map_err(failed("read", folder)))?;
    for path in paths.into_iter().filter(|path| path.extension().is_some_and(|extension| extension == "ron"))
    {
        let known = GameData::file_names().find(|name| path.ends_with(name));
        let name = known.ok_or_else(|| StorageError::UnknownDataFile(path.clone()))?;
        let bytes = fs::File::open(&path).and_then(read_limited).map_err(failed("read", &path))?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if malformed {
            let line =
                text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)).unwrap_or(0) + 1;
            return Err(DataError { file: name.into(), line, cause: "save this file as UTF-8".into() }.into());
        }
        replacements.insert(name.to_string(), text.into_owned());
    }
    Ok(GameData::load(&replacements)?)
}

/// A few plain letters of a hero's name help a person to find it; the hash keeps all names apart, even where
/// file names ignore case.
fn file_name(name: &str) -> String {
    let letters: String = name.chars().filter(char::is_ascii_alphanumeric).take(16).collect();
    format!("{}_{:016x}", letters.to_lowercase(), Fingerprint::of(name))
}

/// The folder that holds all stored files.
#[derive(Clone)]
pub struct Home(PathBuf);

impl Home {
    pub fn at(folder: Option<PathBuf>) -> Result<Home, StorageError> {
        let usual =
            || directories::ProjectDirs::from("", "", "Outmarch").map(|dirs| dirs.data_dir().to_owned());
        folder.or_else(usual).map(Home).ok_or(StorageError::NoHome)
    }

    fn folder_of(&self, name: &str) -> PathBuf {
        self.0.join("heroes").join(file_name(name))
    }

    pub fn has_hero(&self, name: &str) -> bool {
        !hero_files::generations(&self.folder_of(name)).is_empty()
    }

    /// `wanted`, or if that is taken, `wanted` with a number.
    pub fn free_name(&self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted} {number}"));
        std::iter::once(wanted.to_string())
            .chain(numbered)
            .find(|name| !self.has_hero(name))
            .unwrap_or_default()
    }

    /// Most recently played first. A hero with no save that can be read is an error in the list.
    pub fn heroes(&self) -> Vec<Result<Summary, StorageError>> {
        let folders = entries_of(&self.0.join("heroes")).unwrap_or_default();
        let mut heroes: Vec<_> = folders.iter().filter_map(|folder| hero_files::summarise(folder)).collect();
        heroes.sort_by_key(|hero| std::cmp::Reverse(hero.as_ref().ok().map(|summary| summary.played)));
        heroes
    }
}

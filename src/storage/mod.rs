//! Everything that touches files: saves, journals, recordings, the profile, settings, the feed and mods.

mod feed;
mod game_files;
mod journal;
mod mode;
mod mods;
mod preferences;
mod profile;
mod recording;
mod records;
mod report;
mod snapshot;
#[cfg(test)]
mod tests;

pub use feed::{Bulletin, Feed};
pub use game_files::{GameFiles, Recovered, Summary, Timer, check_name};
pub use mode::Mode;
pub use mods::{ModWatch, load_data};
pub use profile::{Profile, Stay};
pub use recording::{Recorder, Recording};
pub use records::Life;
pub use report::{Report, open_recording};
#[cfg(test)]
pub use snapshot::read as read_save;

use crate::base::Fingerprint;
use crate::data::{DataError, GameData};
use std::io::{Read, Write};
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
    #[error("a name is 1 to {LONGEST_NAME} characters, with no line breaks or control codes")]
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
    #[error(
        "{} is not one of the game's data files, which are {}; a file of single entries is named NAME.patch.ron",
        .0.display(),
        GameData::file_names().collect::<Vec<_>>().join(", ")
    )]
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

/// Writes beside `path`, syncs, then renames: a crash leaves the whole file or none.
fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    // Makes the rename itself durable. Not every system can, and the file is in place all the same.
    let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Makes its folder too.
fn write_anew(path: &Path, bytes: &[u8]) -> Result<(), StorageError> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| write_whole(path, bytes))
        .map_err(failed("write", path))
}

/// One that exists is left as it is.
fn write_once(path: &Path, text: &str) -> Result<(), StorageError> {
    if path.exists() { Ok(()) } else { write_anew(path, text.as_bytes()) }
}

fn write_ron_once(path: &Path, value: &impl serde::Serialize) -> Result<(), StorageError> {
    write_once(path, &ron::to_string(value).map_err(io::Error::other).map_err(failed("write", path))?)
}

/// A crash may leave a half-written file of another name among them.
fn ron_files_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths = entries_of(folder).unwrap_or_default();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ron"));
    paths
}

fn entries_of(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

/// A file that people edit. A byte-order mark chooses its encoding.
fn read_text(path: &Path) -> Result<String, StorageError> {
    let bytes = fs::File::open(path).and_then(read_limited).map_err(failed("read", path))?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let line = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)).unwrap_or(0) + 1;
        return Err(DataError {
            file: path.display().to_string(),
            line,
            cause: "save this file as UTF-8".into(),
        }
        .into());
    }
    Ok(text.into_owned())
}

pub fn png(picture: &image::RgbaImage) -> Vec<u8> {
    let mut bytes = io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).map_or(Vec::new(), |()| bytes.into_inner())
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
        let folder = folder.or_else(usual).ok_or(StorageError::NoHome)?;
        std::path::absolute(&folder).map(Home).map_err(failed("use", &folder))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    fn folder_of<M: Mode>(&self, name: &str) -> PathBuf {
        self.0.join(M::FOLDER).join(file_name(name))
    }

    /// The first of `stem-1`, `stem-2`… that is not in `folder`.
    fn fresh_path(&self, folder: &str, stem: &str, extension: &str) -> PathBuf {
        let mut paths = (1..).map(|number| self.0.join(folder).join(format!("{stem}-{number}.{extension}")));
        paths.find(|path| !path.exists()).unwrap_or_default()
    }

    pub fn has<M: Mode>(&self, name: &str) -> bool {
        !game_files::generations(&self.folder_of::<M>(name)).is_empty()
    }

    /// `wanted`, or if that is taken, `wanted` with a number.
    pub fn free_name<M: Mode>(&self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted} {number}"));
        std::iter::once(wanted.to_string())
            .chain(numbered)
            .find(|name| !self.has::<M>(name))
            .unwrap_or_default()
    }

    /// Most recently played first. A game with no save that can be read is an error in the list.
    pub fn games<M: Mode>(&self) -> Vec<Result<Summary<M::State>, StorageError>> {
        let folders = entries_of(&self.0.join(M::FOLDER)).unwrap_or_default();
        let mut games: Vec<_> = folders.iter().filter_map(|folder| game_files::summarise(folder)).collect();
        games.sort_by_key(|game| std::cmp::Reverse(game.as_ref().ok().map(|summary| summary.played)));
        games
    }
}

//! What a finished game leaves in the hall and the profile: a small file of its own, written once. So two copies of the
//! program need no lock, and a crash can neither lose a result nor count it twice.

use super::files::{DAMAGED_PREFIX, move_aside, read_ron, write_ron};
use super::names::{file_stem, stem_within};
use super::{Home, Life, Mode, NamedPath, SavedState, Stay, StorageError, Summary};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeSet;

pub(super) const HALL: &str = "hall";
pub(super) const PROFILE: &str = "profile";

/// The records in a folder. macOS leaves hidden files beside them, and a crash a half-written one.
pub(super) fn record_files(folder: &NamedPath) -> Vec<NamedPath> {
    let is_record =
        |name: &str| name.ends_with(".ron") && !name.starts_with('.') && !name.starts_with(DAMAGED_PREFIX);
    folder.entries().into_iter().filter(|path| is_record(&path.file_name())).collect()
}

/// Writes a record unless a sound one is there. A damaged one is kept aside.
pub(super) fn write_once<T: Serialize + DeserializeOwned>(
    path: &NamedPath,
    record: &T,
) -> Result<(), StorageError> {
    if read_ron::<T>(path).is_ok() {
        return Ok(());
    }
    if path.path().metadata().is_ok_and(|file| file.len() > 0) {
        move_aside(path)?;
    }
    write_ron(path, record)
}

/// The file stems of the games whose records in `folder` cannot be read.
fn unreadable_stems<T: DeserializeOwned>(folder: &NamedPath) -> impl Iterator<Item = String> + use<T> {
    let unreadable = record_files(folder).into_iter().filter(|path| read_ron::<T>(path).is_err());
    unreadable.filter_map(|path| stem_within(&path.file_name()).map(String::from))
}

impl Home {
    /// The stored games whose entry in the hall or the profile cannot be read, and so must be written again.
    pub fn games_with_damaged_records<M: Mode>(&self) -> Vec<Summary<M::State>> {
        let in_hall = unreadable_stems::<Life>(&self.entry(HALL));
        let stems: BTreeSet<String> = in_hall.chain(unreadable_stems::<Stay>(&self.entry(PROFILE))).collect();
        if stems.is_empty() {
            return Vec::new();
        }
        let games = self.games::<M>().into_iter().flatten();
        games.filter(|game| stems.contains(&file_stem(game.state.key()))).collect()
    }
}

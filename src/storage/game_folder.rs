//! One game's folder, and what can be read of it without opening the game.
//!
//! Saves are numbered by generation, and `journal-N` holds what followed `save-N`. No save is ever rewritten, so a crash
//! at any moment leaves a save and an unbroken run of journals after it.

use super::names::{file_stem, stem_within};
use super::snapshot::{self, Stored};
use super::{Mode, NamedPath, Origin, Recording, SavedState, StorageError, failed};
use std::fs::{File, TryLockError};
use std::time::SystemTime;

const LOCK: &str = "lock";

/// The folder of one stored game, under whatever name it has now.
#[derive(Clone)]
pub struct GameFolder {
    pub(super) path: NamedPath,
}

/// A stored game as a list shows it: at its last save, with no journal played.
pub struct Summary<S> {
    pub state: S,
    pub origin: Origin,
    pub played: SystemTime,
    pub folder: GameFolder,
}

impl<S: SavedState> Summary<S> {
    /// The folder's name, unless that is the one that the game gave it. It tells a copy from its original.
    pub fn unusual_folder_name(&self) -> Option<String> {
        Some(self.folder.path.file_name()).filter(|name| *name != file_stem(self.state.key()))
    }
}

/// The newest save that can be read.
pub(super) struct SoundSave<S> {
    pub generation: u64,
    pub stored: Stored<S>,
    /// The newer saves, all damaged.
    pub passed_over: Vec<NamedPath>,
}

impl GameFolder {
    pub(super) fn new(path: NamedPath) -> GameFolder {
        GameFolder { path }
    }

    pub fn recording(&self) -> NamedPath {
        self.path.join("recording.omr")
    }

    pub(super) fn lent_names(&self) -> NamedPath {
        self.path.join("chat-names.ron")
    }

    pub(super) fn timer(&self) -> NamedPath {
        self.path.join("timer.ron")
    }

    pub(super) fn save(&self, generation: u64) -> NamedPath {
        self.path.join(format!("save-{generation}.ron.gz"))
    }

    pub(super) fn journal(&self, generation: u64) -> NamedPath {
        self.path.join(format!("journal-{generation}.txt"))
    }

    /// The generations that have a save, in rising order.
    pub(super) fn saves(&self) -> Vec<u64> {
        self.numbered("save-", ".ron.gz")
    }

    /// The generations that have a journal, in rising order.
    pub(super) fn journals(&self) -> Vec<u64> {
        self.numbered("journal-", ".txt")
    }

    fn numbered(&self, prefix: &str, suffix: &str) -> Vec<u64> {
        let number = |path: &NamedPath| {
            path.file_name().strip_prefix(prefix)?.strip_suffix(suffix)?.parse::<u32>().ok()
        };
        let mut numbers: Vec<u64> = self.path.entries().iter().filter_map(number).map(u64::from).collect();
        numbers.sort_unstable();
        numbers
    }

    /// Whether it has a save, or a recording that could stand in for one.
    pub(super) fn holds_a_game(&self) -> bool {
        !self.saves().is_empty() || Recording::open(&self.recording()).is_ok()
    }

    /// Whether its name is not one that the game gives.
    pub(super) fn is_renamed(&self) -> bool {
        let name = self.path.file_name();
        stem_within(&name) != Some(&name)
    }

    /// None if there are no saves. If all are damaged, the error is the newest one's.
    pub(super) fn newest_sound_save<M: Mode>(&self) -> Result<Option<SoundSave<M::State>>, StorageError> {
        let mut passed_over = Vec::new();
        let mut first_error = None;
        for generation in self.saves().into_iter().rev() {
            match snapshot::read_save::<M>(&self.save(generation)) {
                Ok(stored) => return Ok(Some(SoundSave { generation, stored, passed_over })),
                Err(error @ StorageError::Damaged { .. }) => {
                    passed_over.push(self.save(generation));
                    first_error.get_or_insert(error);
                }
                Err(error) => return Err(error),
            }
        }
        first_error.map_or(Ok(None), Err)
    }

    /// None if the folder holds no game.
    pub(super) fn summary<M: Mode>(&self) -> Option<Result<Summary<M::State>, StorageError>> {
        let files = self.path.entries().into_iter().filter(|path| path.file_name() != LOCK);
        let played = files.filter_map(|path| path.path().metadata().ok()?.modified().ok()).max()?;
        let newest = match self.newest_sound_save::<M>().transpose() {
            Some(save) => save.map(|save| (save.stored.content, save.stored.origin)),
            None => {
                let recording = Recording::open(&self.recording()).ok()?;
                recording.last_snapshot::<M>().map(|(start, chunk)| (start, chunk.origin))
            }
        };
        Some(newest.map(|(state, origin)| Summary { state, origin, played, folder: self.clone() }))
    }

    /// Keeps other copies of the program out until the file is closed, however this one ends.
    pub(super) fn lock(&self) -> Result<File, StorageError> {
        let path = self.path.join(LOCK);
        let opened = File::options().create(true).append(true).read(true).open(&path);
        let file = opened.map_err(failed("write", &path))?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => Err(StorageError::InUse(self.path.clone())),
            Err(TryLockError::Error(error)) => Err(failed("lock", &path)(error)),
        }
    }
}

//! One hero's folder. Saves are numbered, and `journal-N` holds what followed `save-N`. No file is ever
//! rewritten, so a crash at any moment leaves a save and an unbroken run of journals after it.

use super::journal::{self, Journal};
use super::{Home, LONGEST_NAME, StorageError, entries_of, failed, snapshot};
use crate::adventure::{Command, Game, State};
use crate::data::GameData;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

pub struct HeroFiles {
    folder: PathBuf,
    /// Of the journal being written.
    generation: u64,
    journal: Journal,
    /// The system lets go of this when the process ends, however it ends.
    _lock: File,
}

pub struct Recovered {
    pub game: Game,
    /// What went wrong on the way, for the player.
    pub notices: Vec<String>,
}

pub struct Summary {
    pub state: State,
    pub played: SystemTime,
}

fn save_path(folder: &Path, generation: u64) -> PathBuf {
    folder.join(format!("save-{generation}.ron.gz"))
}

fn journal_path(folder: &Path, generation: u64) -> PathBuf {
    folder.join(format!("journal-{generation}.txt"))
}

/// The numbers of the files named `prefix`, a number, then `suffix`, in rising order.
fn numbered(folder: &Path, prefix: &str, suffix: &str) -> Vec<u64> {
    let number = |path: &PathBuf| {
        path.file_name()?.to_str()?.strip_prefix(prefix)?.strip_suffix(suffix)?.parse::<u32>().ok()
    };
    let mut numbers: Vec<u64> =
        entries_of(folder).unwrap_or_default().iter().filter_map(number).map(u64::from).collect();
    numbers.sort_unstable();
    numbers
}

pub(super) fn generations(folder: &Path) -> Vec<u64> {
    numbered(folder, "save-", ".ron.gz")
}

fn journals(folder: &Path) -> Vec<u64> {
    numbered(folder, "journal-", ".txt")
}

/// A save's number and state, and the damaged saves passed over to reach it.
type Sound = (u64, State, Vec<PathBuf>);

/// The newest save that can be read. None if there are no saves.
fn newest_sound(folder: &Path) -> Option<Result<Sound, StorageError>> {
    let (mut damaged, mut first_error) = (Vec::new(), None);
    for generation in generations(folder).into_iter().rev() {
        match snapshot::read(&save_path(folder, generation)) {
            Ok(state) => return Some(Ok((generation, state, damaged))),
            Err(error @ StorageError::Damaged { .. }) => {
                damaged.push(save_path(folder, generation));
                first_error.get_or_insert(error);
            }
            Err(error) => return Some(Err(error)),
        }
    }
    first_error.map(Err)
}

pub(super) fn summarise(folder: &Path) -> Option<Result<Summary, StorageError>> {
    let modified = |path: &PathBuf| path.metadata().and_then(|about| about.modified()).ok();
    let played = entries_of(folder).ok()?.iter().filter_map(modified).max()?;
    Some(newest_sound(folder)?.map(|(_, state, _)| Summary { state, played }))
}

fn lock(folder: &Path, name: &str) -> Result<File, StorageError> {
    let path = folder.join("lock");
    let file =
        File::options().create(true).append(true).read(true).open(&path).map_err(failed("write", &path))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(StorageError::InUse(name.into())),
        Err(TryLockError::Error(error)) => Err(failed("lock", &path)(error)),
    }
}

/// A name beside `path` that nothing has, so that one damaged file never replaces another.
fn aside(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut names = (1..).map(|number| path.with_file_name(format!("damaged-{number}-{name}")));
    names.find(|candidate| !candidate.exists()).unwrap_or_default()
}

impl HeroFiles {
    pub fn create(home: &Home, state: &State) -> Result<HeroFiles, StorageError> {
        let name = &state.hero.name;
        if name.trim().is_empty() || name.chars().count() > LONGEST_NAME || name.chars().any(char::is_control)
        {
            return Err(StorageError::BadName);
        }
        let folder = home.folder_of(name);
        fs::create_dir_all(&folder).map_err(failed("create", &folder))?;
        let _lock = lock(&folder, name)?;
        if home.has_hero(name) {
            return Err(StorageError::NameTaken(name.clone()));
        }
        let generation = journals(&folder).last().copied().unwrap_or(0);
        let mut files =
            HeroFiles { journal: Journal::continuing(PathBuf::new(), 0), generation, folder, _lock };
        // Twice, so that there is a save to fall back on from the start.
        files.save(state)?;
        files.save(state)?;
        Ok(files)
    }

    pub fn open(
        home: &Home,
        name: &str,
        data: Arc<GameData>,
    ) -> Result<(HeroFiles, Recovered), StorageError> {
        let folder = home.folder_of(name);
        let missing = || StorageError::NoSuchHero(name.into());
        if !home.has_hero(name) {
            return Err(missing());
        }
        let _lock = lock(&folder, name)?;
        let (saved, state, damaged) = newest_sound(&folder).ok_or_else(missing)??;
        let unfit = |error: crate::adventure::ResumeError| StorageError::Unfit {
            path: save_path(&folder, saved),
            cause: error.to_string(),
        };
        let mut game = Game::resume(data, state).map_err(unfit)?;

        let mut notices = Vec::new();
        let (mut generation, mut written, mut broken) = (saved, 0, Vec::new());
        for number in journals(&folder).into_iter().filter(|&number| number >= saved) {
            let entries = journal::read(&journal_path(&folder, number))?;
            let follows = |(number, command): &(u64, Command)| {
                *number == game.state().commands && game.apply(command).is_ok()
            };
            if !broken.is_empty() || !entries.commands.iter().all(follows) || entries.damaged {
                broken.push(journal_path(&folder, number));
            }
            (generation, written) = (number, entries.length);
        }
        if !broken.is_empty() {
            notices.push(format!(
                "The journal is damaged, so anything after turn {} is lost.",
                game.state().clock.turn()
            ));
        }

        let journal = Journal::continuing(journal_path(&folder, generation), written);
        let mut files = HeroFiles { folder, generation, journal, _lock };
        if !damaged.is_empty() {
            notices.insert(
                0,
                "The last save is damaged. The one before it and its journal were used instead.".into(),
            );
        }
        if !notices.is_empty() {
            for path in &damaged {
                fs::rename(path, aside(path)).map_err(failed("move", path))?;
            }
            // Copied, because its sound beginning is still needed until the new save is written.
            for path in &broken {
                fs::copy(path, aside(path)).map_err(failed("copy", path))?;
            }
            notices.push(format!("What was damaged is kept in {}.", files.folder.display()));
            files.save(game.state())?;
            files.save(game.state())?;
        }
        Ok((files, Recovered { game, notices }))
    }

    /// `number` is how many commands came before it.
    pub fn record(&mut self, number: u64, command: &Command) -> Result<(), StorageError> {
        self.journal.append(number, command)
    }

    /// If this fails, the old save and its journal carry on as they were.
    pub fn save(&mut self, state: &State) -> Result<(), StorageError> {
        snapshot::write(&save_path(&self.folder, self.generation + 1), state)?;
        self.generation += 1;
        self.journal = Journal::continuing(journal_path(&self.folder, self.generation), 0);

        let saves = generations(&self.folder);
        let oldest_kept = saves.iter().rev().nth(1).copied().unwrap_or(0);
        let old_saves = saves.into_iter().filter(|&n| n < oldest_kept).map(|n| save_path(&self.folder, n));
        let old_journals = journals(&self.folder)
            .into_iter()
            .filter(|&n| n < oldest_kept)
            .map(|n| journal_path(&self.folder, n));
        let is_abandoned =
            |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(".tmp"));
        let abandoned = entries_of(&self.folder).unwrap_or_default().into_iter().filter(is_abandoned);
        for path in old_saves.chain(old_journals).chain(abandoned) {
            // One that will not go does no harm, and is tried again next time.
            let _ = fs::remove_file(path);
        }
        Ok(())
    }
}

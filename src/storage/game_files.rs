//! One game's folder. Saves are numbered, and `journal-N` holds what followed `save-N`. No save is ever
//! rewritten, so a crash at any moment leaves a save and an unbroken run of journals after it.

use super::journal::{self, Journal};
use super::recording::{Recorder, Recording};
use super::{Home, LONGEST_NAME, Mode, Report, StorageError, entries_of, failed, snapshot};
use crate::data::GameData;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

const RECORDING: &str = "recording.omr";
const TIMER: &str = "timer.ron";

/// Time played in the window, which is no part of the game's state.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Timer {
    pub seconds: f64,
    /// Each milestone, and when it was reached.
    pub splits: Vec<(String, f64)>,
}

pub struct GameFiles<M: Mode> {
    pub home: Home,
    folder: PathBuf,
    /// Of the journal being written.
    generation: u64,
    journal: Journal,
    recorder: Recorder<M>,
    /// The system lets go of this when the process ends, however it ends.
    _lock: File,
}

pub struct Recovered<M> {
    pub game: M,
    /// What went wrong on the way, for the player.
    pub notices: Vec<String>,
}

pub struct Summary<S> {
    pub state: S,
    pub played: SystemTime,
    pub recording: PathBuf,
}

pub fn check_name(name: &str) -> Result<(), StorageError> {
    let is_bad =
        name.trim().is_empty() || name.chars().count() > LONGEST_NAME || name.chars().any(char::is_control);
    if is_bad { Err(StorageError::BadName) } else { Ok(()) }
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
type Sound<S> = (u64, S, Vec<PathBuf>);

/// The newest save that can be read. None if there are no saves.
fn newest_sound<S: DeserializeOwned>(folder: &Path) -> Option<Result<Sound<S>, StorageError>> {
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

pub(super) fn summarise<S: DeserializeOwned>(folder: &Path) -> Option<Result<Summary<S>, StorageError>> {
    let modified = |path: &PathBuf| path.metadata().and_then(|about| about.modified()).ok();
    let played = entries_of(folder).ok()?.iter().filter_map(modified).max()?;
    Some(newest_sound(folder)?.map(|(_, state, _)| Summary {
        state,
        played,
        recording: folder.join(RECORDING),
    }))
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

impl<M: Mode> GameFiles<M> {
    pub fn create(home: &Home, game: &M) -> Result<Self, StorageError> {
        let (name, folder) = (game.key(), home.folder_of::<M>(game.key()));
        fs::create_dir_all(&folder).map_err(failed("create", &folder))?;
        let _lock = lock(&folder, name)?;
        if home.has::<M>(name) {
            return Err(StorageError::NameTaken(name.into()));
        }
        let generation = journals(&folder).last().copied().unwrap_or(0);
        let (journal, recorder) =
            (Journal::continuing(PathBuf::new(), 0), Recorder::new(folder.join(RECORDING), game));
        let mut files = GameFiles { home: home.clone(), journal, recorder, generation, folder, _lock };
        // Twice, so that there is a save to fall back on from the start.
        files.save(game)?;
        files.save(game)?;
        Ok(files)
    }

    pub fn open(home: &Home, name: &str, data: Arc<GameData>) -> Result<(Self, Recovered<M>), StorageError> {
        let folder = home.folder_of::<M>(name);
        let missing = || StorageError::NoSuchHero(name.into());
        if !home.has::<M>(name) {
            return Err(missing());
        }
        let _lock = lock(&folder, name)?;
        let (saved, state, damaged) = newest_sound(&folder).ok_or_else(missing)??;
        let unfit = |cause| StorageError::Unfit { path: save_path(&folder, saved), cause };
        let mut game = M::restore(data, state).map_err(unfit)?;

        let (mut notices, recording) = (Vec::new(), folder.join(RECORDING));
        let frames = Recording::open(&recording).map(|it| it.frames).unwrap_or_default();
        if frames.is_empty() && recording.exists() {
            fs::rename(&recording, aside(&recording)).map_err(failed("move", &recording))?;
            notices.push("The recording is damaged, so a new one starts here.".into());
        }
        // The recording takes up again at the last of its chunks that the journal reaches.
        let mut recorder = Recorder::after(recording.clone(), &frames, &game);
        let (mut generation, mut written, mut broken) = (saved, 0, Vec::new());
        for number in journals(&folder).into_iter().filter(|&number| number >= saved) {
            let entries = journal::read(&journal_path(&folder, number))?;
            let follows = |(number, command): &(u64, M::Command)| {
                if *number != game.commands() || game.carry_out(command).is_err() {
                    return false;
                }
                recorder.push(command);
                if frames.iter().any(|frame| frame.commands.end == game.commands()) {
                    recorder = Recorder::after(recording.clone(), &frames, &game);
                }
                true
            };
            if !broken.is_empty() || !entries.commands.iter().all(follows) || entries.damaged {
                broken.push(journal_path(&folder, number));
            }
            (generation, written) = (number, entries.length);
        }
        if !broken.is_empty() {
            notices.push(format!("The journal is damaged, so anything after turn {} is lost.", game.turn()));
        }

        let journal = Journal::continuing(journal_path(&folder, generation), written);
        let mut files = GameFiles { home: home.clone(), folder, generation, journal, recorder, _lock };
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
            files.save(&game)?;
            files.save(&game)?;
        }
        Ok((files, Recovered { game, notices }))
    }

    /// `game` has just carried it out.
    pub fn record(&mut self, command: &M::Command, game: &M) -> Result<(), StorageError> {
        let journalled = self.journal.append(game.commands() - 1, command);
        journalled.and(self.recorder.record(command, game))
    }

    /// One that cannot be read starts again.
    pub fn timer(&self) -> Timer {
        super::read_text(&self.folder.join(TIMER))
            .ok()
            .and_then(|text| ron::from_str(&text).ok())
            .unwrap_or_default()
    }

    pub fn save_timer(&self, timer: &Timer) -> Result<(), StorageError> {
        super::write_anew(&self.folder.join(TIMER), ron::to_string(timer).unwrap_or_default().as_bytes())
    }

    pub fn report(&self, report: &Report, game: &M) -> Result<PathBuf, StorageError> {
        self.home.write_report(report, game, &self.recorder)
    }

    /// If this fails, the old save and its journal carry on as they were.
    pub fn save(&mut self, game: &M) -> Result<(), StorageError> {
        // First, because the journal that could mend the recording is about to be let go.
        let recorded = self.recorder.flush(game);
        snapshot::write(&save_path(&self.folder, self.generation + 1), game.state())?;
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
        recorded
    }
}

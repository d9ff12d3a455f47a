//! The files of a game that is being played: its saves, journal, recording and timer.

use super::background::Background;
use super::files::{TEMPORARY_PREFIX, copy_aside, move_aside, read_ron, write_ron};
use super::journal::Journal;
use super::recorder::{self, Recorder};
use super::recovery::{self, Recovery};
use super::{
    GameFolder, Home, Mode, NamedPath, Origin, Recording, Report, SavedState, StorageError, failed, snapshot,
};
use crate::adventure::LentName;
use crate::data::GameData;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::sync::Arc;

/// Time played in the window, which is no part of the game's state.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Timer {
    pub seconds: f64,
    /// Each milestone, and the second at which it was reached.
    pub splits: Vec<(String, f64)>,
}

impl Timer {
    /// A game that has never been in a window has no such file.
    fn write(&self, folder: &GameFolder) -> Result<(), StorageError> {
        if self.seconds > 0.0 { write_ron(&folder.timer(), self) } else { Ok(()) }
    }
}

/// The open files of one game. No other copy of the program can open them meanwhile.
pub struct GameFiles<M: Mode> {
    pub home: Home,
    pub folder: GameFolder,
    /// The number of the newest save, and of the journal being written.
    generation: u64,
    journal: Journal,
    recorder: Recorder<M>,
    /// Whether a chunk has been closed that no job has been given yet.
    has_chunk_to_write: bool,
    /// It is dropped before the lock, so no other copy of the program finds a save half written.
    background: Background,
    _lock: File,
}

/// A stored game that has been opened.
pub struct Opened<M: Mode> {
    pub files: GameFiles<M>,
    pub game: M,
    /// What went wrong on the way, for the player.
    pub notices: Vec<String>,
}

/// What became of a recording when its game was opened.
struct ResumedRecording {
    /// The bytes that a recorder can go on from.
    length: u64,
    /// What to tell the player, if the old file had to be kept aside.
    notice: Option<&'static str>,
}

impl<M: Mode> GameFiles<M> {
    fn new(
        home: &Home,
        folder: GameFolder,
        generation: u64,
        journal: Journal,
        recorder: Recorder<M>,
        lock: File,
    ) -> Self {
        let background = Background::new(folder.path.clone());
        let home = home.clone();
        GameFiles {
            home,
            folder,
            generation,
            journal,
            recorder,
            has_chunk_to_write: false,
            background,
            _lock: lock,
        }
    }

    pub fn create(home: &Home, game: &M) -> Result<Self, StorageError> {
        let folder = home.usual_folder::<M>(game.key());
        fs::create_dir_all(&folder.path).map_err(failed("create", &folder.path))?;
        let lock = folder.lock()?;
        if folder.holds_a_game() {
            return Err(StorageError::NameTaken(game.key().into()));
        }
        // These are of a game that can no longer be opened, but somebody may still want them.
        let journals = folder.journals().into_iter().map(|generation| folder.journal(generation));
        for leftover in journals.chain([folder.recording(), folder.timer()]) {
            if leftover.path().exists() {
                move_aside(&leftover)?;
            }
        }
        let recorder = Recorder::new(folder.recording(), game);
        let journal = Journal::continuing(folder.journal(0), 0, recorder.origin());
        let mut files = GameFiles::new(home, folder, 0, journal, recorder, lock);
        files.save_twice(game)?;
        Ok(files)
    }

    /// If the game is refused, no file has changed.
    pub fn open(home: &Home, folder: GameFolder, data: &Arc<GameData>) -> Result<Opened<M>, StorageError> {
        let lock = folder.lock()?;
        let recovery: Recovery<M> = recovery::recover(&folder, data)?;
        let Recovery { game, open_chunk, origin, generation, mut notices, .. } = recovery;

        let recording = resume_recording::<M>(&folder, recovery.recording, open_chunk.start.commands())?;
        notices.extend(recording.notice.map(String::from));
        for save in &recovery.damaged_saves {
            move_aside(save)?;
        }
        // Copied, because their sound lines are still needed until the new save is written.
        for journal in &recovery.unfinished_journals {
            copy_aside(journal)?;
        }
        let is_anything_aside = recording.notice.is_some()
            || !recovery.damaged_saves.is_empty()
            || !recovery.unfinished_journals.is_empty();
        if is_anything_aside {
            notices.push(format!("What could not be used is kept in {}.", folder.path));
        }

        let journal = Journal::continuing(folder.journal(generation), recovery.journal_length, &origin);
        let recorder = Recorder::continuing(folder.recording(), recording.length, open_chunk, origin);
        let mut files = GameFiles::new(home, folder, generation, journal, recorder, lock);
        if !notices.is_empty() {
            files.save_twice(&game)?;
        } else if recovery.is_save_outdated {
            // A journal has one origin, so a new one must begin.
            files.save(&game)?;
        }
        Ok(Opened { files, game, notices })
    }

    /// What the files are being written with.
    pub fn origin(&self) -> &Origin {
        self.recorder.origin()
    }

    /// Saves a game whose data has been replaced since its last save, so that what follows names the new data.
    pub fn save_with_new_data(&mut self, game: &M) -> Result<(), StorageError> {
        self.recorder.set_origin(self.origin().continued_with(game.data()));
        self.save(game)
    }

    /// Journals and records a command that `game` has just carried out.
    pub fn record(&mut self, command: &M::Command, game: &M) -> Result<(), StorageError> {
        let journalled = self.journal.append(command, game.state());
        self.has_chunk_to_write |= self.recorder.add(command, game);
        journalled
    }

    /// Takes the result of what was being written in the background, and starts on any chunk that is waiting.
    pub fn poll(&mut self) -> Result<(), StorageError> {
        self.background.poll()?;
        if !self.is_writing() && std::mem::take(&mut self.has_chunk_to_write) {
            let writer = self.recorder.writer();
            self.background.start(move || writer.write_closed())?;
        }
        Ok(())
    }

    pub fn is_writing(&self) -> bool {
        self.background.is_busy()
    }

    /// Begins the next journal now, and writes its save in the background. Until that is done, or if it fails, the old
    /// save and both journals hold the game.
    pub fn begin_save(&mut self, game: &M, timer: &Timer) -> Result<(), StorageError> {
        self.recorder.close_chunk(game);
        self.has_chunk_to_write = false;
        self.begin_next_journal();
        let (writer, state, timer) = (self.recorder.writer(), game.state().clone(), timer.clone());
        let (folder, generation, origin) = (self.folder.clone(), self.generation, self.origin().clone());
        self.background.start(move || {
            let recorded = writer.write_closed();
            snapshot::write_save(&folder.save(generation), &state, &origin)?;
            remove_old_saves(&folder);
            recorded.and(timer.write(&folder))
        })
    }

    fn begin_next_journal(&mut self) {
        self.generation += 1;
        self.journal = Journal::continuing(self.folder.journal(self.generation), 0, self.origin());
    }

    /// The stored timer. One that cannot be read starts again.
    pub fn timer(&self) -> Timer {
        read_ron(&self.folder.timer()).unwrap_or_default()
    }

    pub fn save_timer(&self, timer: &Timer) -> Result<(), StorageError> {
        timer.write(&self.folder)
    }

    /// Empty if their file cannot be read.
    pub fn lent_names(&self) -> Vec<LentName> {
        read_ron(&self.folder.lent_names()).unwrap_or_default()
    }

    pub fn save_lent_names(&self, names: &[LentName]) -> Result<(), StorageError> {
        write_ron(&self.folder.lent_names(), &names)
    }

    pub fn write_report(&self, report: &Report, game: &M) -> Result<NamedPath, StorageError> {
        self.home.write_report(report, game, &self.recorder)
    }

    /// Writes the next save. If this fails, the old save and its journal carry on as they were.
    pub fn save(&mut self, game: &M) -> Result<(), StorageError> {
        // Whatever the last job failed to write is written here.
        let _ = self.background.finish();
        // First, because the journal that could mend the recording is about to be let go.
        let recorded = self.recorder.flush(game);
        snapshot::write_save(&self.folder.save(self.generation + 1), game.state(), self.origin())?;
        self.begin_next_journal();
        remove_old_saves(&self.folder);
        remove(
            self.folder
                .path
                .entries()
                .into_iter()
                .filter(|path| path.file_name().starts_with(TEMPORARY_PREFIX)),
        );
        recorded
    }

    /// Leaves a save to fall back on that needs no older journal.
    fn save_twice(&mut self, game: &M) -> Result<(), StorageError> {
        self.save(game)?;
        self.save(game)
    }
}

/// Keeps the last two saves and their journals.
fn remove_old_saves(folder: &GameFolder) {
    let saves = folder.saves();
    let oldest_kept = saves.iter().rev().nth(1).copied().unwrap_or(0);
    let is_old = |generation: &u64| *generation < oldest_kept;
    remove(saves.into_iter().filter(is_old).map(|generation| folder.save(generation)));
    remove(folder.journals().into_iter().filter(is_old).map(|generation| folder.journal(generation)));
}

fn remove(paths: impl Iterator<Item = NamedPath>) {
    for path in paths {
        // One that will not go does no harm, and is tried again next time.
        let _ = fs::remove_file(path);
    }
}

/// Makes a recording ready to go on after `commands` commands. Whatever that would drop is first kept aside.
fn resume_recording<M: Mode>(
    folder: &GameFolder,
    recording: Option<Recording>,
    commands: u64,
) -> Result<ResumedRecording, StorageError> {
    let Some(recording) = recording else {
        if !folder.recording().path().exists() {
            return Ok(ResumedRecording { length: 0, notice: None });
        }
        move_aside(&folder.recording())?;
        let notice = Some("The recording is damaged, so a new one starts here.");
        return Ok(ResumedRecording { length: 0, notice });
    };
    let count = recording.frames.iter().take_while(|frame| frame.commands.end <= commands).count();
    let (kept, dropped) = recording.frames.split_at(count);
    // A chunk that a crash cut short is still in the journal, unless a save has followed it.
    let has_lost_its_end = recording.is_cut_short && recording.span().end < commands;
    let notice = if recording.damage.is_some() || has_lost_its_end {
        "Part of the recording is damaged. The rest can still be watched."
    } else if !dropped.is_empty() {
        "The recording went on past this turn, so its end has been cut off."
    } else {
        let length = kept.last().map_or(0, |frame| frame.bytes.end);
        return Ok(ResumedRecording { length, notice: None });
    };
    copy_aside(&recording.path)?;
    Ok(ResumedRecording { length: recorder::rewrite::<M>(&recording, kept)?, notice: Some(notice) })
}

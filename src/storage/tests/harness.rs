//! All set-up, and all reaching into a hero, for the tests beside this file. They go through a session,
//! because that is how files get written in play.

use crate::adventure::{Beginning, Command, State, Wizard};
use crate::base::{Dir, Seed};
use crate::data::GameData;
use crate::session::{Session, SessionError};
use crate::storage::{Home, StorageError, entries_of, load_data};
use crate::world::WorldSpec;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use std::collections::BTreeMap;
use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

pub const NAME: &str = "Tester";

/// A home in a temporary folder.
pub struct Disk {
    pub root: TempDir,
    pub home: Home,
}

impl Disk {
    pub fn new() -> Disk {
        Disk::under("home")
    }

    pub fn under(path: &str) -> Disk {
        let root = TempDir::new().unwrap();
        Disk { home: Home::at(Some(root.path().join(path))).unwrap(), root }
    }

    /// The built-in data with one mod, whose folder has this name and holds this patch.
    pub fn data_with_mod(&self, name: &str, patch: &str) -> Arc<GameData> {
        let folder = self.root.path().join(name);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("test.patch.ron"), patch).unwrap();
        load_data(&[folder]).unwrap().into()
    }

    pub fn begin_as(&self, name: &str) -> Result<Session, StorageError> {
        self.begin_with(GameData::built_in(), name)
    }

    pub fn begin_with(&self, data: Arc<GameData>, name: &str) -> Result<Session, StorageError> {
        let class = data.classes.find("mage").unwrap();
        let beginning = Beginning {
            world: WorldSpec::of(Seed(1)),
            name: name.into(),
            class,
            people: data.peoples.find("marcher").unwrap(),
            wizard: true,
        };
        Session::begin(&self.home, data, &beginning).map_err(storage_error)
    }

    pub fn begin(&self) -> Session {
        self.begin_as(NAME).unwrap()
    }

    pub fn resume_as(&self, name: &str) -> Result<Session, StorageError> {
        Session::open(&self.home, GameData::built_in(), name).map_err(storage_error)
    }

    pub fn resume_with(&self, data: Arc<GameData>) -> Result<Session, StorageError> {
        Session::open(&self.home, data, NAME).map_err(storage_error)
    }

    #[track_caller]
    pub fn resume(&self) -> Session {
        self.resume_as(NAME).unwrap()
    }

    /// Why the hero cannot be opened. Trying must have changed no file.
    #[track_caller]
    pub fn refusal(&self) -> StorageError {
        self.refusal_with(GameData::built_in())
    }

    #[track_caller]
    pub fn refusal_with(&self, data: Arc<GameData>) -> StorageError {
        let before = self.contents();
        let error = self.resume_with(data).err().expect("the hero should be refused");
        assert!(self.contents() == before, "refused with \"{error}\", yet files changed");
        error
    }

    pub fn folder(&self) -> PathBuf {
        self.home.usual_folder::<crate::adventure::Game>(NAME).path.path().into()
    }

    /// The hero's files whose names start so, oldest first.
    pub fn files(&self, prefix: &str) -> Vec<PathBuf> {
        let mut files = entries_of(&self.folder()).unwrap();
        files.retain(|path| path.file_name().unwrap().to_string_lossy().starts_with(prefix));
        files.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
        files
    }

    pub fn newest(&self, prefix: &str) -> PathBuf {
        self.files(prefix).pop().unwrap()
    }

    pub fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let read = |path: PathBuf| (path.clone(), fs::read(path).unwrap());
        self.files("").into_iter().filter(|path| !path.ends_with("lock")).map(read).collect()
    }

    pub fn kept_aside(&self) -> Vec<Vec<u8>> {
        self.files("damaged-").iter().map(|path| fs::read(path).unwrap()).collect()
    }

    /// Puts a file where the hero's folder should be, which stops even root from writing.
    #[cfg(unix)]
    pub fn block(&self) {
        fs::rename(self.folder(), self.root.path().join("moved")).unwrap();
        fs::write(self.folder(), "").unwrap();
    }

    #[cfg(unix)]
    pub fn unblock(&self) {
        fs::remove_file(self.folder()).unwrap();
        fs::rename(self.root.path().join("moved"), self.folder()).unwrap();
    }

    /// Plays, saves, plays on and crashes. Returns the hash at the save and after each later command.
    pub fn crash_after_a_save(&self) -> Vec<u64> {
        let mut session = self.begin();
        play(&mut session, 10);
        session.save().unwrap();
        [vec![session.hash()], play(&mut session, 10)].concat()
    }
}

fn storage_error(error: SessionError) -> StorageError {
    match error {
        SessionError::Storage(error) => error,
        other => panic!("{other}"),
    }
}

/// Gives `count` commands that are all carried out, and returns the hash after each.
pub fn play(session: &mut Session, count: usize) -> Vec<u64> {
    let give = |index: usize| {
        let command = match index % 4 {
            3 => Command::Wizard(Wizard::Gold(index as u32)),
            _ => Command::Step(Dir::ALL[index * 3 % 8]),
        };
        session.apply(&command).or_else(|_| session.apply(&Command::Wait)).unwrap();
        session.hash()
    };
    (0..count).map(give).collect()
}

pub fn kill(session: &mut Session) {
    wizard(session, Wizard::Hurt(u32::MAX));
}

pub fn wizard(session: &mut Session, command: Wizard) {
    session.apply(&Command::Wizard(command)).unwrap();
}

pub fn is_dead(state: &State) -> bool {
    state.ending.is_some()
}

pub fn log(session: &Session) -> String {
    session.log().iter().map(|line| line.text.clone() + "\n").collect()
}

pub fn unpack(save: &Path) -> String {
    let mut text = String::new();
    GzDecoder::new(fs::File::open(save).unwrap()).read_to_string(&mut text).unwrap();
    text
}

pub fn pack(save: &Path, text: &str) {
    let mut packer = GzEncoder::new(fs::File::create(save).unwrap(), Compression::fast());
    packer.write_all(text.as_bytes()).unwrap();
    packer.finish().unwrap();
}

/// Changes a file, and returns what it then holds.
pub fn edit_file(path: &Path, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = fs::read(path).unwrap();
    change(&mut bytes);
    fs::write(path, &bytes).unwrap();
    bytes
}

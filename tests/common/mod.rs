//! Running the built program in a home of its own. Shared by the command-line and real-window tests.

use serde_json::Value;
use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

/// A home folder, inside a temporary folder where the program runs.
pub struct Home {
    pub path: PathBuf,
    pub scratch: TempDir,
}

/// How a run of the program ended, and what it wrote to its two streams.
#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Outcome {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.err);
        self.out
    }

    /// The same, read as JSON.
    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.success()).unwrap()
    }
}

impl Home {
    pub fn new() -> Home {
        Home::under("home")
    }

    pub fn under(path: &str) -> Home {
        let scratch = TempDir::new().unwrap();
        Home { path: scratch.path().join(path), scratch }
    }

    /// Holds a copy of every file under `folder`.
    pub fn copy_of(folder: &Path) -> Home {
        let home = Home::new();
        copy_folder(folder, &home.path);
        home
    }

    /// With no display, and run from outside the repository, so that it can rely on neither.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_outmarch"));
        command.arg("--home").arg(&self.path).args(args).current_dir(self.scratch.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, args: &[&str], input: impl AsRef<[u8]>) -> Outcome {
        // From a file, a long input cannot deadlock against the output.
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).unwrap();
        file.rewind().unwrap();
        let output = self.command(args).stdin(file).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!err.contains("panicked"), "{args:?}: {err}");
        Outcome { code: output.status.code(), out, err }
    }

    /// The replies of `script` to the lines of `input`, whether they were obeyed or not.
    #[track_caller]
    pub fn replies(&self, args: &[&str], input: impl AsRef<[u8]>) -> Vec<Value> {
        let out = self.run(&[&["script"], args].concat(), input).success();
        out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The last reply to lines that must all be obeyed.
    #[track_caller]
    pub fn play(&self, args: &[&str], input: &str) -> Value {
        let mut replies = self.replies(args, input);
        assert_eq!(replies.len(), input.lines().count());
        for (line, reply) in input.lines().zip(&replies) {
            assert_eq!(reply["ok"], true, "{line}: {reply}");
        }
        replies.pop().unwrap()
    }

    #[track_caller]
    pub fn state(&self, name: &str) -> Value {
        self.play(&["--load", name], "state")
    }

    /// Every stored file.
    pub fn files(&self) -> Vec<PathBuf> {
        files_under(&self.path)
    }

    /// What each stored file holds, less the locks.
    pub fn contents(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let files = self.files().into_iter().filter(|path| !path.ends_with("lock"));
        files.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }

    /// The stored files whose names start with `prefix`, lowest number first.
    pub fn named(&self, prefix: &str) -> Vec<PathBuf> {
        let mut files = self.files();
        files.retain(|path| path.file_name().unwrap().to_str().unwrap().starts_with(prefix));
        files.sort_by_key(|path| path.as_os_str().len());
        files
    }
}

fn copy_folder(from: &Path, to: &Path) {
    for file in files_under(from) {
        let copy = to.join(file.strip_prefix(from).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        paths.flat_map(|it| if it.is_dir() { files_under(&it) } else { vec![it] }).collect();
    files.sort();
    files
}

pub fn world(seed: &str) -> Value {
    Home::new().run(&["world", "--seed", seed], "").json()
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list"))
}

#[track_caller]
pub fn number(value: &Value) -> i64 {
    value.as_i64().unwrap_or_else(|| panic!("{value} is not a whole number"))
}

/// Of a reply, a place or a dungeon.
#[track_caller]
pub fn position(value: &Value) -> (i64, i64) {
    (number(&value["x"]), number(&value["y"]))
}

pub fn middle(place: &Value) -> (i64, i64) {
    let (x, y) = position(place);
    (x + number(&place["w"]) / 2, y + number(&place["h"]) / 2)
}

pub fn home_of(world: &Value) -> &Value {
    list(&world["places"]).iter().find(|place| place["home"] == true).unwrap()
}

/// The place nearest to home that has a working magetower.
pub fn tower_town(world: &Value) -> &Value {
    let (x, y) = middle(home_of(world));
    let has_tower = |place: &&Value| list(&place["services"]).iter().any(|it| it["kind"] == "magetower");
    let towns = list(&world["places"]).iter().filter(|place| place["home"] == false).filter(has_tower);
    towns.min_by_key(|town| (middle(town).0 - x).pow(2) + (middle(town).1 - y).pow(2)).unwrap()
}

/// The script line that carries a wizard into a place.
pub fn goto(place: &Value) -> String {
    let (x, y) = middle(place);
    format!("wizard goto {x} {y}")
}

//! Finished lives: the hall of fame, and a text record of each.

use super::files::{read_ron, write_file};
use super::names::file_stem;
use super::records::{HALL, record_files, write_once};
use super::{Home, NamedPath, StorageError};
use crate::adventure::Remains;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// The summary of one hero's game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Life {
    pub name: String,
    /// The people and the class, as in "Delver Priest".
    pub calling: String,
    /// How it ended, as a sentence.
    pub fate: String,
    pub won: bool,
    pub score: u64,
    pub seed: u64,
    pub level: u8,
    pub greatest_depth: u8,
    pub days: u64,
    pub turns: u64,
    pub kills: u32,
    pub uniques: u32,
    pub places: u32,
    /// Places won back.
    pub restored: u32,
    pub keepers: u32,
    /// Blocks of the known land where the danger is lower than it was.
    pub calmed: u32,
    /// The names of the mods that it was ever played with.
    #[serde(default)]
    pub mods: Vec<String>,
    /// For a hero who died, what a later game makes a grave of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remains: Option<Remains>,
}

impl Life {
    /// Each figure's label and value, in the order that they are shown.
    pub fn figures(&self) -> Vec<(&'static str, String)> {
        let figures: [(_, u64); 11] = [
            ("Score", self.score),
            ("Level", self.level.into()),
            ("Greatest depth", self.greatest_depth.into()),
            ("Days", self.days),
            ("Turns", self.turns),
            ("Kills", self.kills.into()),
            ("Uniques slain", self.uniques.into()),
            ("Places visited", self.places.into()),
            ("Places won back", self.restored.into()),
            ("Keepers slain", self.keepers.into()),
            ("Blocks made safer", self.calmed.into()),
        ];
        figures.map(|(name, figure)| (name, figure.to_string())).into()
    }
}

impl Home {
    /// The file's name holds the seed, so messages do not give it.
    fn file_of_life(&self, folder: &str, life: &Life, extension: &str) -> NamedPath {
        let name = format!("{}_{}_{}.{extension}", file_stem(&life.name), life.seed, life.turns);
        self.entry(folder).join_unnamed(&name)
    }

    /// Writes a life's text record, unless it is there already.
    pub fn write_record(&self, life: &Life, text: &str) -> Result<(), StorageError> {
        let path = self.file_of_life("records", life, "txt");
        if path.path().metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(());
        }
        write_file(&path, text.as_bytes())
    }

    pub fn enter_hall(&self, life: &Life) -> Result<(), StorageError> {
        write_once(&self.file_of_life(HALL, life, "ron"), life)
    }

    /// Each life once, however many copies of its file there are, and the best first. A file that cannot be read is passed
    /// over.
    pub fn hall(&self) -> Vec<Life> {
        let files = record_files(&self.entry(HALL));
        let mut lives: Vec<Life> = files.iter().filter_map(|path| read_ron(path).ok()).collect();
        lives.sort_by_key(|life| (Reverse(life.score), life.name.clone()));
        let mut seen = BTreeSet::new();
        lives.retain(|life| seen.insert((life.name.clone(), life.seed, life.turns)));
        lives
    }
}

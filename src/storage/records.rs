//! Finished lives: a text record of each, and the hall of fame. Each life has its own files, so two copies of the
//! game never write the same one.

use super::{Home, StorageError, read_limited, ron_files_in, write_once, write_ron_once};
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Life {
    pub name: String,
    /// As in "Delver Priest".
    pub calling: String,
    /// A sentence.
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
    pub restored: u32,
    pub keepers: u32,
    /// Blocks of the known land where the danger is lower than it was.
    pub calmed: u32,
}

impl Life {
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
    fn record_path(&self, folder: &str, life: &Life, extension: &str) -> PathBuf {
        self.0.join(folder).join(format!(
            "{}_{}_{}.{extension}",
            super::file_name(&life.name),
            life.seed,
            life.turns
        ))
    }

    pub fn write_record(&self, life: &Life, text: &str) -> Result<(), StorageError> {
        write_once(&self.record_path("records", life, "txt"), text)
    }

    pub fn enter_hall(&self, life: &Life) -> Result<(), StorageError> {
        write_ron_once(&self.record_path("hall", life, "ron"), life)
    }

    /// The best first. An entry that cannot be read is passed over, and left as it is.
    pub fn hall(&self) -> Vec<Life> {
        let read =
            |path: &PathBuf| ron::de::from_bytes(&fs::File::open(path).and_then(read_limited).ok()?).ok();
        let mut lives: Vec<Life> = ron_files_in(&self.0.join("hall")).iter().filter_map(read).collect();
        lives.sort_by_key(|life| (std::cmp::Reverse(life.score), life.name.clone()));
        lives
    }
}

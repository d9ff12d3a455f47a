//! What wrote a file: the release, and the mods that it had loaded.

use crate::data::{GameData, ModInfo};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// The release and the data that a save, a journal or a chunk of a recording was written with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub release: String,
    /// The mods that were loaded.
    pub mods: Vec<ModInfo>,
    /// The mods that made the game's land. Terrain is not saved, so the game cannot open without them.
    pub land_mods: Vec<ModInfo>,
    /// The name of every mod that the game has ever been played with.
    pub mods_ever: BTreeSet<String>,
}

impl Origin {
    /// The origin of a game that begins now.
    pub(super) fn new(data: &GameData) -> Origin {
        Origin {
            release: RELEASE.into(),
            mods: data.mods.clone(),
            land_mods: data.mods.iter().filter(|it| it.changes_land).cloned().collect(),
            mods_ever: data.mods.iter().map(|it| it.name.clone()).collect(),
        }
    }

    /// The origin of the same game, going on in this release with `data`.
    pub(super) fn continued_with(&self, data: &GameData) -> Origin {
        let mut origin = Origin { land_mods: self.land_mods.clone(), ..Origin::new(data) };
        origin.mods_ever.extend(self.mods_ever.iter().cloned());
        origin
    }

    pub fn is_this_release(&self) -> bool {
        self.release == RELEASE
    }

    /// The first mod that was loaded then, and is not now.
    pub(super) fn missing_mod(&self, data: &GameData) -> Option<&str> {
        first_missing(&self.mods, data)
    }

    pub(super) fn missing_land_mod(&self, data: &GameData) -> Option<&str> {
        first_missing(&self.land_mods, data)
    }

    /// As in `Outmarch 0.1.0 with the mod "isles"`.
    pub fn describe(&self) -> String {
        let names: Vec<String> = self.mods.iter().map(|it| format!("\"{}\"", it.name)).collect();
        match names.len() {
            0 => format!("Outmarch {}", self.release),
            1 => format!("Outmarch {} with the mod {}", self.release, names[0]),
            _ => format!("Outmarch {} with the mods {}", self.release, names.join(", ")),
        }
    }
}

/// A mod that has been edited, or whose folder has been renamed, is still the same mod.
fn first_missing<'a>(mods: &'a [ModInfo], data: &GameData) -> Option<&'a str> {
    let is_loaded = |old: &ModInfo| {
        data.mods.iter().any(|new| new.name == old.name || new.fingerprint == old.fingerprint)
    };
    mods.iter().find(|old| !is_loaded(old)).map(|old| old.name.as_str())
}

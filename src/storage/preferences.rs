//! The files that belong to the player rather than to a game: settings, the window's place, hints seen and pictures.

use super::files::{read_ron, write_file, write_ron};
use super::{Home, NamedPath, StorageError, failed, read_text};
use crate::data::parse;
use serde::{Serialize, de::DeserializeOwned};
use std::collections::BTreeSet;
use std::io;

const SETTINGS: &str = "settings.ron";
const WINDOW: &str = "window.ron";
const HINTS: &str = "hints.txt";

impl Home {
    /// The stored settings, or the default ones if there is no file.
    pub fn settings<T: DeserializeOwned + Default>(&self) -> Result<T, StorageError> {
        let path = self.entry(SETTINGS);
        if !path.path().exists() {
            return Ok(T::default());
        }
        Ok(parse(SETTINGS, &read_text(path)?)?)
    }

    /// Stores the settings, unless the file has a mistake in it. That is left for its owner to mend.
    pub fn save_settings<T: Serialize + DeserializeOwned + Default>(
        &self,
        settings: &T,
    ) -> Result<(), StorageError> {
        self.settings::<T>()?;
        let path = self.entry(SETTINGS);
        let style = ron::ser::PrettyConfig::new().compact_arrays(true);
        let text = ron::ser::to_string_pretty(settings, style).map_err(io::Error::other);
        write_file(&path, text.map_err(failed("write", &path))?.as_bytes())
    }

    /// Where the window last was. None if that cannot be read.
    pub fn window_placement<T: DeserializeOwned>(&self) -> Option<T> {
        read_ron(&self.entry(WINDOW)).ok()
    }

    pub fn save_window_placement(&self, placement: &impl Serialize) -> Result<(), StorageError> {
        write_ron(&self.entry(WINDOW), placement)
    }

    /// The ids of the hints that have been shown.
    pub fn hints_seen(&self) -> BTreeSet<String> {
        read_text(self.entry(HINTS)).unwrap_or_default().split_whitespace().map(String::from).collect()
    }

    pub fn save_hints_seen(&self, seen: &BTreeSet<String>) -> Result<(), StorageError> {
        let lines: String = seen.iter().map(|id| format!("{id}\n")).collect();
        write_file(&self.entry(HINTS), lines.as_bytes())
    }

    /// Stores a picture as `stem` and the first unused number.
    pub fn save_picture(&self, stem: &str, extension: &str, bytes: &[u8]) -> Result<NamedPath, StorageError> {
        let path = self.entry("pictures").first_unused(|number| format!("{stem}-{number}.{extension}"));
        write_file(&path, bytes)?;
        Ok(path)
    }
}

//! The files that belong to the player rather than to a game: settings, hints seen, viewers' names and pictures.

use super::{Home, StorageError, check_name, failed, read_text, write_anew};
use crate::data::{DataError, parse};
use serde::{Serialize, de::DeserializeOwned};
use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;

const SETTINGS: &str = "settings.ron";
const HINTS: &str = "hints.txt";
const VIEWERS: &str = "viewers.txt";

impl Home {
    pub fn settings<T: DeserializeOwned + Default>(&self) -> Result<T, StorageError> {
        let path = self.0.join(SETTINGS);
        if !path.exists() {
            return Ok(T::default());
        }
        Ok(parse(&path.display().to_string(), &read_text(&path)?)?)
    }

    /// A file with a mistake in it is left for its owner to mend.
    pub fn save_settings<T: Serialize + DeserializeOwned + Default>(
        &self,
        settings: &T,
    ) -> Result<(), StorageError> {
        self.settings::<T>()?;
        let (path, style) = (self.0.join(SETTINGS), ron::ser::PrettyConfig::new().compact_arrays(true));
        let text = ron::ser::to_string_pretty(settings, style).map_err(io::Error::other);
        write_anew(&path, text.map_err(failed("write", &path))?.as_bytes())
    }

    pub fn hints_seen(&self) -> BTreeSet<String> {
        read_text(&self.0.join(HINTS)).unwrap_or_default().split_whitespace().map(String::from).collect()
    }

    pub fn save_hints_seen(&self, seen: &BTreeSet<String>) -> Result<(), StorageError> {
        write_anew(
            &self.0.join(HINTS),
            seen.iter().map(|id| format!("{id}\n")).collect::<String>().as_bytes(),
        )
    }

    /// A name a line, each once.
    pub fn viewers(&self) -> Result<Vec<String>, StorageError> {
        let (path, mut seen) = (self.0.join(VIEWERS), BTreeSet::new());
        let text = read_text(&path)?;
        let lines =
            (1..).zip(text.lines().map(str::trim)).filter(|(_, name)| !name.is_empty() && seen.insert(*name));
        let checked = lines.map(|(line, name)| match check_name(name) {
            Ok(()) => Ok(name.into()),
            Err(error) => {
                Err(DataError { file: path.display().to_string(), line, cause: error.to_string() }.into())
            }
        });
        checked.collect()
    }

    pub fn save_picture(&self, stem: &str, png: &[u8]) -> Result<PathBuf, StorageError> {
        let path = self.fresh_path("pictures", stem, "png");
        write_anew(&path, png).map(|()| path)
    }
}

impl Home {
    /// Where the window was last closed, unless that was never stored or cannot be read.
    pub fn window_placement<T: DeserializeOwned>(&self) -> Option<T> {
        ron::from_str(&read_text(&self.0.join("window.ron")).ok()?).ok()
    }

    pub fn save_window_placement<T: Serialize>(&self, placement: &T) -> Result<(), StorageError> {
        let path = self.0.join("window.ron");
        let text = ron::to_string(placement).map_err(io::Error::other);
        write_anew(&path, text.map_err(failed("write", &path))?.as_bytes())
    }
}

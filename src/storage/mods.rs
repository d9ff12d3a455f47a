//! A mod: a folder of RON files and PNG tiles that are laid over the built-in ones.

use super::{StorageError, entries_of, failed, read_text};
use crate::data::{GameData, LARGEST_SPRITE};
use image::{ImageFormat, ImageReader, Limits, RgbaImage};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

fn read_tile(path: &Path) -> Result<RgbaImage, StorageError> {
    let (mut reader, mut limits) =
        (ImageReader::open(path).map_err(failed("read", path))?, Limits::default());
    (limits.max_image_width, limits.max_image_height) = (Some(LARGEST_SPRITE), Some(LARGEST_SPRITE));
    limits.max_alloc = Some(super::LARGEST_FILE);
    reader.limits(limits);
    reader.set_format(ImageFormat::Png);
    let cause = |error| format!("{error} (a tile is a PNG of at most {LARGEST_SPRITE} pixels each way)");
    Ok(reader
        .decode()
        .map_err(|error| StorageError::Damaged { path: path.into(), cause: cause(error) })?
        .into_rgba8())
}

/// The built-in data, with the files of `folder` in place of those of the same names.
pub fn load_data(folder: Option<&Path>) -> Result<GameData, StorageError> {
    let (mut texts, mut tiles) = (BTreeMap::new(), BTreeMap::new());
    for path in folder.map_or(Ok(Vec::new()), |folder| entries_of(folder).map_err(failed("read", folder)))? {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        match name.rsplit_once('.') {
            // Editors and macOS leave hidden files beside the real ones.
            _ if name.starts_with('.') => {}
            Some((_, "ron")) if GameData::file_names().all(|known| known != name) => {
                return Err(StorageError::UnknownDataFile(path));
            }
            Some((_, "ron")) => _ = texts.insert(name, read_text(&path)?),
            Some((sprite, "png")) => _ = tiles.insert(sprite.to_string(), read_tile(&path)?),
            _ => {}
        }
    }
    Ok(GameData::modded(&texts, tiles)?)
}

/// Notices when a mod's files change.
pub struct ModWatch {
    pub folder: PathBuf,
    stamps: BTreeMap<PathBuf, Option<(SystemTime, u64)>>,
}

impl ModWatch {
    pub fn new(folder: PathBuf) -> ModWatch {
        let mut watch = ModWatch { folder, stamps: BTreeMap::new() };
        watch.has_changed();
        watch
    }

    /// Since the last call.
    pub fn has_changed(&mut self) -> bool {
        let stamp = |path: &Path| path.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
        let stamps =
            entries_of(&self.folder).unwrap_or_default().into_iter().map(|path| (path.clone(), stamp(&path)));
        std::mem::replace(&mut self.stamps, stamps.collect()) != self.stamps
    }
}

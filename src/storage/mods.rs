//! Reads mods: folders of RON files and PNG tiles that are laid over the built-in ones.

use super::{NamedPath, StorageError, entries_of, failed, read_text};
use crate::data::{GameData, LARGEST_SPRITE, Mod, PATCH_SUFFIX};
use image::io::{Limits, Reader as ImageReader};
use image::{ImageFormat, RgbaImage};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The built-in data, with each folder laid over those before it.
pub fn load_data(folders: &[PathBuf]) -> Result<GameData, StorageError> {
    let mut mods = Vec::new();
    let mut seen = Vec::new();
    for folder in folders {
        // The same folder named twice would add everything twice.
        let real_path =
            folder.canonicalize().map_err(failed("find the mod", NamedPath::by_file_name(folder)))?;
        if !seen.contains(&real_path) {
            mods.push(read_mod(&NamedPath::by_file_name(&real_path))?);
            seen.push(real_path);
        }
    }
    Ok(GameData::with_mods(mods)?)
}

fn read_mod(folder: &NamedPath) -> Result<Mod, StorageError> {
    let mut contents = Mod { name: folder.file_name(), ..Mod::default() };
    let mut paths = entries_of(folder.path()).map_err(failed("read", folder))?;
    paths.sort();
    for path in paths.iter().filter_map(|path| path.file_name()).map(|name| folder.join(name)) {
        let name = path.file_name().to_lowercase();
        match name.rsplit_once('.') {
            // Editors and macOS leave hidden files beside the real ones.
            _ if name.starts_with('.') => {}
            Some((_, "ron")) => {
                if !name.ends_with(PATCH_SUFFIX) && GameData::file_names().all(|known| known != name) {
                    return Err(StorageError::UnknownDataFile(path));
                }
                contents.texts.insert(name, read_text(&path)?);
            }
            Some((sprite, "png")) => {
                contents.tiles.insert(sprite.into(), read_tile(&path)?);
            }
            _ => contents.other_files.push(path.file_name()),
        }
    }
    Ok(contents)
}

fn read_tile(path: &NamedPath) -> Result<RgbaImage, StorageError> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(LARGEST_SPRITE);
    limits.max_image_height = Some(LARGEST_SPRITE);
    limits.max_alloc = Some(super::LARGEST_FILE);
    let mut reader = ImageReader::open(path).map_err(failed("read", path))?;
    reader.limits(limits);
    reader.set_format(ImageFormat::Png);
    let tile = reader.decode().map_err(|error| StorageError::Damaged {
        path: path.into(),
        cause: format!("{error} (a tile is a PNG of at most {LARGEST_SPRITE} pixels each way)"),
    })?;
    Ok(tile.into_rgba8())
}

/// Notices when the files of any mod change.
pub struct ModWatch {
    pub folders: Vec<PathBuf>,
    /// The time and length of each file.
    stamps: BTreeMap<PathBuf, Option<(SystemTime, u64)>>,
}

impl ModWatch {
    pub fn new(folders: Vec<PathBuf>) -> ModWatch {
        ModWatch { stamps: stamps_in(&folders), folders }
    }

    /// Since the last call.
    pub fn has_changed(&mut self) -> bool {
        let stamps = stamps_in(&self.folders);
        let has_changed = stamps != self.stamps;
        self.stamps = stamps;
        has_changed
    }
}

fn stamps_in(folders: &[PathBuf]) -> BTreeMap<PathBuf, Option<(SystemTime, u64)>> {
    let stamp = |path: &Path| path.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
    let paths = folders.iter().flat_map(|folder| entries_of(folder).unwrap_or_default());
    paths.map(|path| (path.clone(), stamp(&path))).collect()
}

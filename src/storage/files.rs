//! Reading within a limit, writing without tearing, and naming files in messages.

use super::{StorageError, failed};
use crate::base::{from_ron, to_ron};
use crate::data::DataError;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::{fmt, iter};

/// No file is read past this many bytes, unpacked.
pub(super) const LARGEST_FILE: u64 = 64 << 20;
/// Starts the name of a file that is still being written.
pub(super) const TEMPORARY_PREFIX: &str = ".tmp";
/// Starts the name of a file that has been kept aside.
pub(super) const DAMAGED_PREFIX: &str = "damaged-";

/// A path, with the name that messages give it. A whole path holds the account's name, and messages are seen on streams.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedPath {
    path: PathBuf,
    name: String,
    is_in_home: bool,
}

impl NamedPath {
    /// An entry of the home folder, named from there.
    pub(super) fn in_home(home: &Path, name: &str) -> NamedPath {
        NamedPath { path: home.join(name), name: name.into(), is_in_home: true }
    }

    /// Any file, named without its folders.
    pub fn by_file_name(path: &Path) -> NamedPath {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into();
        NamedPath { path: path.into(), name, is_in_home: false }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn is_in_home(&self) -> bool {
        self.is_in_home
    }

    pub(super) fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub(super) fn join(&self, entry: impl AsRef<Path>) -> NamedPath {
        let name = format!("{}/{}", self.name, entry.as_ref().display());
        NamedPath { path: self.path.join(entry), name, is_in_home: self.is_in_home }
    }

    /// An entry of this folder whose own name must not be shown.
    pub(super) fn join_unnamed(&self, entry: &str) -> NamedPath {
        NamedPath { name: format!("a file in {}", self.name), ..self.join(entry) }
    }

    /// What this folder holds. One that cannot be read holds nothing.
    pub(super) fn entries(&self) -> Vec<NamedPath> {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        entries.map(|entry| self.join(entry.file_name())).collect()
    }

    /// The first entry of this folder, counting from 1, that does not exist.
    pub(super) fn first_unused(&self, name: impl Fn(u32) -> String) -> NamedPath {
        self.join(name(first_unused_number(&self.path, &name)))
    }
}

impl fmt::Display for NamedPath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl AsRef<Path> for NamedPath {
    fn as_ref(&self) -> &Path {
        &self.path
    }
}

/// Named just as it was given, as suits a path from the command line.
impl From<PathBuf> for NamedPath {
    fn from(path: PathBuf) -> NamedPath {
        NamedPath { name: path.display().to_string(), path, is_in_home: false }
    }
}

impl From<&Path> for NamedPath {
    fn from(path: &Path) -> NamedPath {
        path.to_owned().into()
    }
}

impl From<&PathBuf> for NamedPath {
    fn from(path: &PathBuf) -> NamedPath {
        path.clone().into()
    }
}

impl From<&NamedPath> for NamedPath {
    fn from(path: &NamedPath) -> NamedPath {
        path.clone()
    }
}

fn first_unused_number(folder: &Path, name: impl Fn(u32) -> String) -> u32 {
    (1..u32::MAX).find(|&number| !folder.join(name(number)).exists()).unwrap_or(u32::MAX)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

pub(super) fn entries_of(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

/// Copies up to `limit` bytes, and fails if there are more.
pub(super) fn copy_limited(reader: impl Read, writer: &mut impl Write, limit: u64) -> io::Result<u64> {
    let length = io::copy(&mut reader.take(limit + 1), writer)?;
    if length > limit {
        return Err(io::Error::other(format!("it holds more than {} MiB", limit >> 20)));
    }
    Ok(length)
}

pub(super) fn read_limited(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    copy_limited(reader, &mut bytes, LARGEST_FILE)?;
    Ok(bytes)
}

pub(super) fn read_bytes(path: &NamedPath) -> Result<Vec<u8>, StorageError> {
    File::open(path).and_then(read_limited).map_err(failed("read", path))
}

/// Reads a file that people edit. A byte-order mark chooses its encoding.
pub(super) fn read_text(path: impl Into<NamedPath>) -> Result<String, StorageError> {
    let path = path.into();
    let bytes = read_bytes(&path)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        let mut lines = iter::zip(1.., text.lines());
        let line = lines.find(|(_, line)| line.contains(char::REPLACEMENT_CHARACTER)).map_or(1, |(at, _)| at);
        return Err(
            DataError { file: path.to_string(), line, cause: "save this file as UTF-8".into() }.into()
        );
    }
    Ok(text.into_owned())
}

/// Reads a RON file that the game wrote.
pub(super) fn read_ron<T: serde::de::DeserializeOwned>(path: &NamedPath) -> Result<T, StorageError> {
    from_ron(&read_text(path)?).map_err(|error| StorageError::damaged(path, error))
}

/// Lets `write` fill a new file beside `path`, syncs it, then renames it: a crash leaves the whole file or none.
pub(super) fn replace_with(
    path: &NamedPath,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<(), StorageError> {
    let folder = folder_of(path.path());
    let replace = || {
        // `tempfile`'s own way of making a file lets only its owner read it, and puts whole paths in its errors.
        let mut temporary = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .make_in(folder, |path| File::create_new(path))?;
        write(temporary.as_file_mut())?;
        temporary.as_file().sync_all()?;
        let mut temporary = temporary.into_temp_path();
        fs::rename(&temporary, path)?;
        temporary.disable_cleanup(true);
        sync_folder_of(path.path());
        Ok(())
    };
    replace().map_err(failed("write", path))
}

/// Makes a new name durable. Not every system can, and the file is in place all the same.
pub(super) fn sync_folder_of(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

pub(super) fn create_folder_of(path: &NamedPath) -> Result<(), StorageError> {
    fs::create_dir_all(folder_of(path.path())).map_err(failed("write", path))
}

/// Replaces a file whole, making its folder if need be.
pub(super) fn write_file(path: &NamedPath, bytes: &[u8]) -> Result<(), StorageError> {
    create_folder_of(path)?;
    replace_with(path, |file| file.write_all(bytes))
}

pub(super) fn write_ron(path: &NamedPath, value: &impl serde::Serialize) -> Result<(), StorageError> {
    let text = to_ron(value).map_err(io::Error::other).map_err(failed("write", path))?;
    write_file(path, text.as_bytes())
}

/// Opens a file for adding to, after its first `length` bytes. The rest is dropped.
pub(super) fn open_to_append(path: &NamedPath, length: u64) -> io::Result<File> {
    let mut file = File::options().create(true).write(true).truncate(false).open(path)?;
    file.set_len(length)?;
    io::Seek::seek(&mut file, io::SeekFrom::End(0))?;
    Ok(file)
}

/// A name beside `path` that nothing has, so that one damaged file never replaces another.
fn aside(path: &NamedPath) -> PathBuf {
    let folder = folder_of(path.path());
    let name = |number| format!("{DAMAGED_PREFIX}{number}-{}", path.file_name());
    folder.join(name(first_unused_number(folder, name)))
}

pub(super) fn move_aside(path: &NamedPath) -> Result<(), StorageError> {
    fs::rename(path, aside(path)).map_err(failed("move", path))
}

pub(super) fn copy_aside(path: &NamedPath) -> Result<(), StorageError> {
    fs::copy(path, aside(path)).map_err(failed("copy", path))?;
    Ok(())
}

/// A picture as the bytes of a PNG file. One with no pixels gives none.
pub fn png(picture: &image::RgbaImage) -> Vec<u8> {
    let mut bytes = io::Cursor::new(Vec::new());
    match picture.write_to(&mut bytes, image::ImageFormat::Png) {
        Ok(()) => bytes.into_inner(),
        Err(_) => Vec::new(),
    }
}

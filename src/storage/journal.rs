//! The commands given since a save: a line each, with its number and a checksum.

use super::{StorageError, failed, read_limited};
use crate::base::Fingerprint;
use serde::{Serialize, de::DeserializeOwned};
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub struct Journal {
    path: PathBuf,
    file: Option<File>,
    /// Bytes of whole lines in the file.
    written: u64,
    /// Lines that could not be written yet. They are tried again with each new one, so there is never a gap.
    waiting: String,
}

fn checksum(entry: &str) -> String {
    format!("{:08x}", Fingerprint::of(entry) as u32)
}

impl Journal {
    /// Carries on after the first `written` bytes of the file, which need not exist yet.
    pub fn continuing(path: PathBuf, written: u64) -> Self {
        Self { path, file: None, written, waiting: String::new() }
    }

    /// Hands the line to the system before returning, so it outlives a crash or a kill.
    pub fn append(&mut self, number: u64, command: &impl Serialize) -> Result<(), StorageError> {
        self.try_append(number, command).map_err(failed("write", &self.path))
    }

    fn try_append(&mut self, number: u64, command: &impl Serialize) -> io::Result<()> {
        let entry = format!("{number} {}", ron::to_string(command).map_err(io::Error::other)?);
        self.waiting += &format!("{} {entry}\n", checksum(&entry));
        let mut file = match self.file.take() {
            Some(file) => file,
            None => {
                let mut file = File::options().create(true).write(true).truncate(false).open(&self.path)?;
                file.set_len(self.written)?;
                file.seek(SeekFrom::End(0))?;
                file
            }
        };
        file.write_all(self.waiting.as_bytes())?;
        self.written += std::mem::take(&mut self.waiting).len() as u64;
        self.file = Some(file);
        Ok(())
    }
}

pub struct Entries<C> {
    pub commands: Vec<(u64, C)>,
    /// Bytes that those came from.
    pub length: u64,
    /// A whole line could not be read. A last line with no end is only a write that a crash cut short.
    pub damaged: bool,
}

pub fn read<C: DeserializeOwned>(path: &Path) -> Result<Entries<C>, StorageError> {
    let bytes = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        opened => opened.and_then(read_limited).map_err(failed("read", path))?,
    };
    let mut entries = Entries { commands: Vec::new(), length: 0, damaged: false };
    for line in bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n")) {
        let Some(entry) = parse(line) else { return Ok(Entries { damaged: true, ..entries }) };
        entries.commands.push(entry);
        entries.length += line.len() as u64;
    }
    Ok(entries)
}

fn parse<C: DeserializeOwned>(line: &[u8]) -> Option<(u64, C)> {
    let (sum, entry) = str::from_utf8(line).ok()?.trim_end().split_once(' ')?;
    let (number, command) = entry.split_once(' ').filter(|_| sum == checksum(entry))?;
    Some((number.parse().ok()?, ron::from_str(command).ok()?))
}

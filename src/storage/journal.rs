//! The commands given since a save. Each line starts with a checksum of the rest of it.
//!
//! ```text
//! 0a1b2c3d (format:2,generator:2,origin:(release:"0.2.0",…))    the header
//! 4e5f6a7b 41:9c0d1e2f Step(N)    the command's number, the state's checksum after it, and the command
//! 4e5f6a7b 41 Step(N)    format 1, which has no header either
//! ```

use super::files::{open_to_append, read_bytes, sync_folder_of};
use super::snapshot::{FORMAT_VERSION, Versions};
use super::{Mode, NamedPath, Origin, SavedState, StorageError, failed, format1};
use crate::base::{Fingerprint, from_ron, to_ron};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

/// A power cut loses about this much play.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    generator: u32,
    origin: Origin,
}

fn line_checksum(text: &str) -> String {
    format!("{:08x}", Fingerprint::of(text) as u32)
}

fn line(text: &str) -> String {
    format!("{} {text}\n", line_checksum(text))
}

/// A thread that gets a file's new lines onto the disk, so that the game never waits for that.
pub(super) struct Syncer {
    requests: SyncSender<()>,
    failures: Receiver<io::Error>,
}

impl Syncer {
    /// Calls `sync` after each request, but at most once an `interval`. A last request outlives the `Syncer`.
    pub fn start(
        interval: Duration,
        mut sync: impl FnMut() -> io::Result<()> + Send + 'static,
    ) -> io::Result<Syncer> {
        let (requests, requested) = mpsc::sync_channel(1);
        let (report, failures) = mpsc::channel();
        thread::Builder::new().name("journal sync".into()).spawn(move || {
            for () in requested {
                if let Err(error) = sync() {
                    let _ = report.send(error);
                }
                thread::sleep(interval);
            }
        })?;
        Ok(Syncer { requests, failures })
    }

    /// Returns at once, with the failure of an earlier sync if there was one.
    pub fn request(&self) -> io::Result<()> {
        // If the queue is full, the sync that is waiting will cover this too.
        let _ = self.requests.try_send(());
        self.failures.try_recv().map_or(Ok(()), Err)
    }
}

/// A journal being written.
pub(super) struct Journal {
    path: NamedPath,
    origin: Origin,
    /// None until the first line, and after a failed write.
    open: Option<(File, Syncer)>,
    /// Bytes of whole lines in the file.
    written: u64,
    /// Lines that could not be written yet. They are tried again with each new one, so there is never a gap.
    unwritten: String,
}

impl Journal {
    /// Carries on after the first `written` bytes of the file, which need not exist yet.
    pub fn continuing(path: NamedPath, written: u64, origin: &Origin) -> Journal {
        Journal { path, origin: origin.clone(), open: None, written, unwritten: String::new() }
    }

    /// Adds the command that has just led to `state`. The system has the line on return, so it outlives a kill.
    pub fn append(&mut self, command: &impl Serialize, state: &impl SavedState) -> Result<(), StorageError> {
        self.try_append(command, state).map_err(failed("write", &self.path))
    }

    fn try_append(&mut self, command: &impl Serialize, state: &impl SavedState) -> io::Result<()> {
        if self.written == 0 && self.unwritten.is_empty() {
            let origin = self.origin.clone();
            let header = Header { format: FORMAT_VERSION, generator: state.generator(), origin };
            self.unwritten = line(&to_ron(&header).map_err(io::Error::other)?);
        }
        let command = to_ron(command).map_err(io::Error::other)?;
        self.unwritten += &line(&format!("{}:{:08x} {command}", state.commands() - 1, state.checksum()));

        let (mut file, syncer) = match self.open.take() {
            Some(open) => open,
            None => self.open_file()?,
        };
        file.write_all(self.unwritten.as_bytes())?;
        self.written += self.unwritten.len() as u64;
        self.unwritten.clear();
        syncer.request()?;
        self.open = Some((file, syncer));
        Ok(())
    }

    fn open_file(&self) -> io::Result<(File, Syncer)> {
        let file = open_to_append(&self.path, self.written)?;
        let shared = file.try_clone()?;
        let mut unsynced_name = Some(self.path.clone());
        let syncer = Syncer::start(SYNC_INTERVAL, move || {
            if let Some(path) = unsynced_name.take() {
                sync_folder_of(path.path());
            }
            shared.sync_data()
        })?;
        Ok((file, syncer))
    }
}

/// A stored command.
#[derive(Clone)]
pub(super) struct Entry<C> {
    /// How many commands came before it.
    pub number: u64,
    pub command: C,
    /// The state's checksum after it, where that was stored.
    pub checksum: Option<u32>,
}

/// A journal as it was read.
pub(super) struct Contents<C> {
    pub path: NamedPath,
    pub origin: Origin,
    /// Those of every sound line, before or after any damage.
    pub entries: Vec<Entry<C>>,
    /// Bytes of sound lines.
    pub length: u64,
    pub is_damaged: bool,
}

pub(super) fn read<M: Mode>(path: NamedPath) -> Result<Contents<M::Command>, StorageError> {
    let bytes = read_bytes(&path)?;
    let mut contents =
        Contents { path, origin: format1::origin(), entries: Vec::new(), length: 0, is_damaged: false };
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        if !line.ends_with(b"\n") {
            contents.is_damaged |= !is_start_of_line(line);
            break;
        }
        let text = checked_text(line).unwrap_or_default();
        if let Some(entry) = parse_entry::<M>(text) {
            contents.entries.push(entry);
        } else if from_ron::<Versions>(text).is_ok_and(|versions| versions.is_newer()) {
            return Err(StorageError::Newer(contents.path));
        } else if let Ok(header) = from_ron::<Header>(text) {
            contents.origin = header.origin;
        } else {
            contents.is_damaged = true;
            continue;
        }
        contents.length += line.len() as u64;
    }
    Ok(contents)
}

/// Whether this is only a write that a crash cut short, and so a command whose result was never shown. A power cut leaves
/// zeros instead.
fn is_start_of_line(bytes: &[u8]) -> bool {
    bytes.iter().take(8).all(u8::is_ascii_hexdigit) && !bytes.iter().any(u8::is_ascii_control)
}

/// What follows a line's checksum, if the two agree.
fn checked_text(line: &[u8]) -> Option<&str> {
    let (sum, text) = str::from_utf8(line).ok()?.trim_end().split_once(' ')?;
    (sum == line_checksum(text)).then_some(text)
}

fn parse_entry<M: Mode>(text: &str) -> Option<Entry<M::Command>> {
    let (numbers, command) = text.split_once(' ')?;
    Some(match numbers.split_once(':') {
        Some((number, checksum)) => Entry {
            number: number.parse().ok()?,
            command: from_ron(command).ok()?,
            checksum: Some(u32::from_str_radix(checksum, 16).ok()?),
        },
        None => Entry {
            number: numbers.parse().ok()?,
            command: from_ron::<M::OldCommand>(command).ok()?.into(),
            checksum: None,
        },
    })
}

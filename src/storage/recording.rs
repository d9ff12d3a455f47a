//! A recording: a line that names the mode, then chunks. A chunk is a snapshot, the commands that followed it and
//! the hash that they led to. Before each stand three little-endian numbers, so that any can be found unread: how
//! many commands came before it (8 bytes), how many it holds (4), and its length (4).

use super::{LARGEST_FILE, Mode, StorageError, failed, snapshot};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::{Path, PathBuf};

const HEADING: &str = "Outmarch recording of ";
const COMMANDS_A_CHUNK: NonZeroUsize = NonZeroUsize::new(400).unwrap();
const FRAME: u64 = 16;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chunk<S, C> {
    pub release: String,
    pub start: S,
    pub commands: Vec<C>,
    /// None if a panic left the state half changed.
    pub hash: Option<u64>,
}

pub struct Frame {
    /// The numbers of its commands.
    pub commands: Range<u64>,
    bytes: Range<u64>,
}

pub struct Recording {
    pub path: PathBuf,
    file: File,
    mode: String,
    /// Never empty.
    pub frames: Vec<Frame>,
    /// It ends in the middle of a chunk.
    pub is_cut_short: bool,
}

impl Recording {
    pub fn open(path: &Path) -> Result<Recording, StorageError> {
        let file = File::open(path).map_err(failed("read", path))?;
        let length = file.metadata().map_err(failed("read", path))?.len();
        Recording::within(path, file, 0..length)
    }

    pub(super) fn within(path: &Path, file: File, bytes: Range<u64>) -> Result<Recording, StorageError> {
        let damaged = |cause: &str| StorageError::Damaged { path: path.into(), cause: cause.into() };
        let (mut reader, mut heading) = (BufReader::new(&file), Vec::new());
        let read = reader.seek(SeekFrom::Start(bytes.start));
        read.and_then(|_| reader.by_ref().take(64).read_until(b'\n', &mut heading))
            .map_err(failed("read", path))?;
        let mode =
            heading.strip_prefix(HEADING.as_bytes()).ok_or_else(|| damaged("it is not a recording"))?;
        let (mut frames, mut at, mut numbers) =
            (Vec::new(), bytes.start + heading.len() as u64, [0; FRAME as usize]);
        while at + FRAME <= bytes.end && reader.read_exact(&mut numbers).is_ok() {
            let numbers = u128::from_le_bytes(numbers);
            let (first, count, length) = (numbers as u64, (numbers >> 64) as u32, (numbers >> 96) as u64);
            if length == 0 || length > LARGEST_FILE || at + FRAME + length > bytes.end {
                break;
            }
            frames.push(Frame {
                commands: first..first.saturating_add(count.into()),
                bytes: at + FRAME..at + FRAME + length,
            });
            at += FRAME + length;
            reader.seek_relative(length as i64).map_err(failed("read", path))?;
        }
        if frames.is_empty() {
            return Err(damaged("it ends before its first snapshot"));
        }
        let mode = String::from_utf8_lossy(mode).trim().into();
        Ok(Recording { path: path.into(), file, mode, frames, is_cut_short: at != bytes.end })
    }

    pub fn is_of<M: Mode>(&self) -> bool {
        self.mode == M::FOLDER
    }

    pub fn chunk<M: Mode>(&mut self, index: usize) -> Result<Chunk<M::State, M::Command>, StorageError> {
        let Frame { commands, bytes } = &self.frames[index];
        let mut packed = vec![0; (bytes.end - bytes.start) as usize];
        let read =
            self.file.seek(SeekFrom::Start(bytes.start)).and_then(|_| self.file.read_exact(&mut packed));
        read.map_err(failed("read", &self.path))?;
        let chunk: Chunk<_, _> = snapshot::unpack(&packed, &self.path)?;
        let miscounted = || StorageError::Damaged {
            path: self.path.clone(),
            cause: "a chunk's commands are miscounted".into(),
        };
        (chunk.commands.len() as u64 == commands.end - commands.start).then_some(chunk).ok_or_else(miscounted)
    }
}

/// Adds a chunk every few hundred commands. What a crash keeps from it is in the journal.
pub struct Recorder<M: Mode> {
    path: PathBuf,
    /// Bytes of whole chunks in the file.
    written: u64,
    commands_a_chunk: NonZeroUsize,
    /// The chunk in hand: how many commands came before it, its snapshot and its commands.
    first: u64,
    start: M::State,
    commands: Vec<M::Command>,
}

impl<M: Mode> Recorder<M> {
    /// Replaces any file that is there, once it has something to write.
    pub fn new(path: PathBuf, game: &M) -> Self {
        Recorder {
            path,
            written: 0,
            commands_a_chunk: COMMANDS_A_CHUNK,
            first: game.commands(),
            start: game.state().clone(),
            commands: Vec::new(),
        }
    }

    /// Fewer snapshots make a smaller file, which is slower to seek in. None keeps the usual interval.
    pub fn with_snapshot_every(self, commands: Option<NonZeroUsize>) -> Self {
        Recorder { commands_a_chunk: commands.unwrap_or(COMMANDS_A_CHUNK), ..self }
    }

    /// Carries on after the last of `frames` that `game` has got to the end of.
    pub(super) fn after(path: PathBuf, frames: &[Frame], game: &M) -> Self {
        let last = frames.iter().take_while(|frame| frame.commands.end <= game.commands()).last();
        Recorder { written: last.map_or(0, |frame| frame.bytes.end), ..Recorder::new(path, game) }
    }

    pub(super) fn push(&mut self, command: &M::Command) {
        self.commands.push(command.clone());
    }

    /// `game` has just carried it out.
    pub fn record(&mut self, command: &M::Command, game: &M) -> Result<(), StorageError> {
        self.push(command);
        if self.commands.len().is_multiple_of(self.commands_a_chunk.get()) {
            self.flush(game)
        } else {
            Ok(())
        }
    }

    fn unwritten(&self, hash: Option<u64>) -> io::Result<Vec<u8>> {
        let (release, commands) = (env!("CARGO_PKG_VERSION").into(), self.commands.iter().collect());
        let packed = snapshot::pack(&Chunk { release, start: &self.start, commands, hash })?;
        let numbers =
            u128::from(self.first) | (self.commands.len() as u128) << 64 | (packed.len() as u128) << 96;
        let heading = if self.written == 0 { format!("{HEADING}{}\n", M::FOLDER) } else { String::new() };
        Ok([heading.as_bytes(), &numbers.to_le_bytes(), &packed].concat())
    }

    /// If this fails, the chunk stays in hand.
    pub fn flush(&mut self, game: &M) -> Result<(), StorageError> {
        if self.commands.is_empty() && self.written > 0 {
            return Ok(());
        }
        let append = || {
            let bytes = self.unwritten(Some(game.hash()))?;
            let mut file = File::options().create(true).write(true).truncate(false).open(&self.path)?;
            file.set_len(self.written)?;
            file.seek(SeekFrom::End(0))?;
            file.write_all(&bytes).map(|()| self.written + bytes.len() as u64)
        };
        let written = append().map_err(failed("write", &self.path))?;
        *self = Recorder {
            written,
            commands_a_chunk: self.commands_a_chunk,
            ..Recorder::new(self.path.clone(), game)
        };
        Ok(())
    }

    /// The whole recording up to this moment. It leaves the file as it is.
    pub(super) fn copy_to(&self, out: &mut impl Write, hash: Option<u64>) -> io::Result<()> {
        if self.written > 0 {
            io::copy(&mut File::open(&self.path)?.take(self.written), out)?;
        }
        out.write_all(&self.unwritten(hash)?)
    }

    pub(super) fn last_snapshot(&self) -> &M::State {
        &self.start
    }
}

//! Writing a recording. `recording.rs` describes the file.

use super::files::{open_to_append, replace_with};
use super::recording::{Frame, HEADING, Recording, StoredChunk, framed};
use super::{Mode, NamedPath, Origin, SavedState, StorageError, failed, snapshot};
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const COMMANDS_PER_CHUNK: NonZeroUsize = NonZeroUsize::new(400).unwrap();
/// A chunk has a snapshot if the file, with it, would be within the first of these plus the second for each command.
const FREE_BYTES: u64 = 128 * 1024;
const BYTES_PER_COMMAND: u64 = 10;
/// It has one in any case after this many commands, which bounds a seek and what damage can take.
const MOST_BETWEEN_SNAPSHOTS: u64 = 6000;

fn heading<M: Mode>() -> String {
    format!("{HEADING}{}\n", M::FOLDER)
}

/// The chunk that is still being added to.
pub(super) struct OpenChunk<M: Mode> {
    pub start: M::State,
    pub commands: Vec<M::Command>,
}

impl<M: Mode> OpenChunk<M> {
    pub fn starting_at(game: &M) -> Self {
        OpenChunk { start: game.state().clone(), commands: Vec::new() }
    }
}

/// A chunk that is waiting to be written.
struct ClosedChunk<M: Mode> {
    chunk: OpenChunk<M>,
    origin: Origin,
    hash: Option<u64>,
    checksum: Option<u32>,
    needs_snapshot: bool,
}

impl<M: Mode> ClosedChunk<M> {
    fn framed(&self, has_snapshot: bool) -> io::Result<Vec<u8>> {
        let OpenChunk { start, commands } = &self.chunk;
        let stored = StoredChunk {
            start: has_snapshot.then_some(start),
            commands,
            hash: self.hash,
            checksum: self.checksum,
        };
        let packed = snapshot::pack(&stored, start.generator(), &self.origin)?;
        Ok(framed(start.commands()..start.commands() + commands.len() as u64, has_snapshot, &packed))
    }
}

/// The last chunk written with a snapshot.
#[derive(Default)]
struct LastSnapshot {
    commands: u64,
    bytes: u64,
}

struct RecordingFile<M: Mode> {
    path: NamedPath,
    /// Bytes of whole chunks in the file, with its heading.
    written: u64,
    closed: Receiver<ClosedChunk<M>>,
    /// Those that could not be written yet, oldest first.
    unwritten: VecDeque<ClosedChunk<M>>,
    last_snapshot: LastSnapshot,
}

impl<M: Mode> RecordingFile<M> {
    fn write_closed(&mut self) -> io::Result<()> {
        self.unwritten.extend(self.closed.try_iter());
        while let Some(closed) = self.unwritten.front() {
            let commands = closed.chunk.start.commands();
            let has_snapshot = closed.needs_snapshot
                || commands.saturating_sub(self.last_snapshot.commands) >= MOST_BETWEEN_SNAPSHOTS
                || self.written + self.last_snapshot.bytes
                    <= FREE_BYTES + BYTES_PER_COMMAND.saturating_mul(commands);
            let mut bytes = if self.written == 0 { heading::<M>().into_bytes() } else { Vec::new() };
            bytes.extend(closed.framed(has_snapshot)?);
            open_to_append(&self.path, self.written)?.write_all(&bytes)?;
            self.written += bytes.len() as u64;
            if has_snapshot {
                self.last_snapshot = LastSnapshot { commands, bytes: bytes.len() as u64 };
            }
            self.unwritten.pop_front();
        }
        Ok(())
    }
}

/// Writes a recorder's closed chunks, from any thread.
pub(super) struct ChunkWriter<M: Mode>(Arc<Mutex<RecordingFile<M>>>);

impl<M: Mode> ChunkWriter<M> {
    fn file(&self) -> MutexGuard<'_, RecordingFile<M>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whatever fails is tried again by the next call.
    pub fn write_closed(&self) -> Result<(), StorageError> {
        let mut file = self.file();
        file.write_closed().map_err(failed("write", &file.path))
    }
}

/// Adds a chunk to a recording every few hundred commands. What a crash keeps from it is in the journal.
pub struct Recorder<M: Mode> {
    origin: Origin,
    /// None for the usual chunks, of which only some have snapshots.
    snapshot_every: Option<NonZeroUsize>,
    chunk: OpenChunk<M>,
    /// The file is empty, so that even a chunk with no commands is worth writing.
    is_blank: bool,
    /// The open chunk may not play on from the one before, which another release or other data wrote.
    needs_snapshot: bool,
    closed: Sender<ClosedChunk<M>>,
    writer: ChunkWriter<M>,
}

impl<M: Mode> Recorder<M> {
    /// Records a game from now on. It replaces any file that is there, once it has something to write.
    pub fn new(path: impl Into<NamedPath>, game: &M) -> Self {
        Recorder::continuing(path.into(), 0, OpenChunk::starting_at(game), Origin::new(game.data()))
    }

    /// Carries on after the first `written` bytes of the file.
    pub(super) fn continuing(path: NamedPath, written: u64, chunk: OpenChunk<M>, origin: Origin) -> Self {
        let (closed, queue) = mpsc::channel();
        let last_snapshot = LastSnapshot::default();
        let file = RecordingFile { path, written, closed: queue, unwritten: VecDeque::new(), last_snapshot };
        let writer = ChunkWriter(Arc::new(Mutex::new(file)));
        Recorder {
            origin,
            snapshot_every: None,
            chunk,
            is_blank: written == 0,
            needs_snapshot: true,
            closed,
            writer,
        }
    }

    /// Fewer snapshots make a smaller file, which is slower to seek in. None keeps the usual spacing.
    pub fn with_snapshot_every(self, commands: Option<NonZeroUsize>) -> Self {
        Recorder { snapshot_every: commands, ..self }
    }

    pub(super) fn origin(&self) -> &Origin {
        &self.origin
    }

    pub(super) fn set_origin(&mut self, origin: Origin) {
        self.origin = origin;
        self.needs_snapshot = true;
    }

    pub(super) fn writer(&self) -> ChunkWriter<M> {
        ChunkWriter(self.writer.0.clone())
    }

    /// Adds a command that `game` has just carried out, and writes the chunk if that fills it.
    pub fn record(&mut self, command: &M::Command, game: &M) -> Result<(), StorageError> {
        if self.add(command, game) { self.writer.write_closed() } else { Ok(()) }
    }

    /// The same, but writes nothing. Returns whether it closed a chunk.
    pub(super) fn add(&mut self, command: &M::Command, game: &M) -> bool {
        self.chunk.commands.push(command.clone());
        let is_full = self.chunk.commands.len() >= self.snapshot_every.unwrap_or(COMMANDS_PER_CHUNK).get();
        if is_full {
            self.close_chunk(game);
        }
        is_full
    }

    /// `game` is what the chunk has led to, if that can be trusted.
    fn closed(&self, chunk: OpenChunk<M>, game: Option<&M>) -> ClosedChunk<M> {
        ClosedChunk {
            chunk,
            origin: self.origin.clone(),
            hash: game.map(M::hash),
            checksum: game.map(|game| game.state().checksum()),
            needs_snapshot: self.needs_snapshot || self.snapshot_every.is_some(),
        }
    }

    /// Leaves the open chunk to the writer, and opens another.
    pub(super) fn close_chunk(&mut self, game: &M) {
        let chunk = std::mem::replace(&mut self.chunk, OpenChunk::starting_at(game));
        if !chunk.commands.is_empty() || self.is_blank {
            // The writer holds the other end.
            let _ = self.closed.send(self.closed(chunk, Some(game)));
            (self.is_blank, self.needs_snapshot) = (false, false);
        }
    }

    /// Writes all that has been recorded.
    pub fn flush(&mut self, game: &M) -> Result<(), StorageError> {
        self.close_chunk(game);
        self.writer.write_closed()
    }

    /// Writes the whole recording up to this moment, and leaves the file as it is.
    pub(super) fn copy_to(&self, out: &mut impl Write, game: Option<&M>) -> io::Result<()> {
        let file = &mut *self.writer.file();
        file.unwritten.extend(file.closed.try_iter());
        if file.written > 0 {
            io::copy(&mut File::open(&file.path)?.take(file.written), out)?;
        } else {
            out.write_all(heading::<M>().as_bytes())?;
        }
        let open = OpenChunk { start: self.chunk.start.clone(), commands: self.chunk.commands.clone() };
        for closed in file.unwritten.iter().chain([&self.closed(open, game)]) {
            out.write_all(&closed.framed(true)?)?;
        }
        Ok(())
    }

    pub(super) fn start_of_open_chunk(&self) -> &M::State {
        &self.chunk.start
    }
}

/// Replaces a recording's file with only these of its frames. Returns how many bytes a recorder can go on from.
pub(super) fn rewrite<M: Mode>(recording: &Recording, frames: &[Frame]) -> Result<u64, StorageError> {
    let mut length = 0;
    replace_with(&recording.path, |file| {
        if !frames.is_empty() {
            file.write_all(heading::<M>().as_bytes())?;
        }
        for frame in frames {
            recording.copy_frame(frame, file)?;
        }
        length = file.stream_position()?;
        Ok(())
    })?;
    Ok(length)
}

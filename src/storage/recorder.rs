//! Writing a recording. `recording.rs` describes the file.

use super::files::{open_to_append, replace_with};
use super::recording::{Frame, HEADING, Recording, StoredChunk, framed};
use super::{Mode, NamedPath, Origin, SavedState, StorageError, failed, snapshot};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::num::NonZeroUsize;

const COMMANDS_PER_CHUNK: NonZeroUsize = NonZeroUsize::new(400).unwrap();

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

/// Adds a chunk to a recording every few hundred commands. What a crash keeps from it is in the journal.
pub struct Recorder<M: Mode> {
    path: NamedPath,
    pub(super) origin: Origin,
    /// Bytes of whole chunks in the file, with its heading.
    written: u64,
    commands_per_chunk: NonZeroUsize,
    chunk: OpenChunk<M>,
}

impl<M: Mode> Recorder<M> {
    /// Records a game from now on. It replaces any file that is there, once it has something to write.
    pub fn new(path: impl Into<NamedPath>, game: &M) -> Self {
        Recorder::continuing(path.into(), 0, OpenChunk::starting_at(game), Origin::new(game.data()))
    }

    /// Carries on after the first `written` bytes of the file.
    pub(super) fn continuing(path: NamedPath, written: u64, chunk: OpenChunk<M>, origin: Origin) -> Self {
        Recorder { path, origin, written, commands_per_chunk: COMMANDS_PER_CHUNK, chunk }
    }

    /// Fewer snapshots make a smaller file, which is slower to seek in. None keeps the usual interval.
    pub fn with_snapshot_every(self, commands: Option<NonZeroUsize>) -> Self {
        Recorder { commands_per_chunk: commands.unwrap_or(COMMANDS_PER_CHUNK), ..self }
    }

    /// Adds a command that `game` has just carried out.
    pub fn record(&mut self, command: &M::Command, game: &M) -> Result<(), StorageError> {
        self.chunk.commands.push(command.clone());
        if self.chunk.commands.len().is_multiple_of(self.commands_per_chunk.get()) {
            self.flush(game)?;
        }
        Ok(())
    }

    /// The bytes that the file still lacks. `game` is what the open chunk has led to, if that can be trusted.
    fn unwritten(&self, game: Option<&M>) -> io::Result<Vec<u8>> {
        let OpenChunk { start, commands } = &self.chunk;
        let hash = game.map(M::hash);
        let checksum = game.map(|game| game.state().checksum());
        let stored = StoredChunk { start, commands, hash, checksum };
        let packed = snapshot::pack(&stored, start.generator(), &self.origin)?;
        let mut bytes = if self.written == 0 { heading::<M>().into_bytes() } else { Vec::new() };
        bytes.extend(framed(start.commands()..start.commands() + commands.len() as u64, &packed));
        Ok(bytes)
    }

    /// Writes the open chunk, and opens another. If this fails, the chunk stays open.
    pub fn flush(&mut self, game: &M) -> Result<(), StorageError> {
        if self.chunk.commands.is_empty() && self.written > 0 {
            return Ok(());
        }
        let append = || {
            let bytes = self.unwritten(Some(game))?;
            open_to_append(&self.path, self.written)?.write_all(&bytes)?;
            Ok(bytes.len() as u64)
        };
        self.written += append().map_err(failed("write", &self.path))?;
        self.chunk = OpenChunk::starting_at(game);
        Ok(())
    }

    /// Writes the whole recording up to this moment, and leaves the file as it is.
    pub(super) fn copy_to(&self, out: &mut impl Write, game: Option<&M>) -> io::Result<()> {
        if self.written > 0 {
            io::copy(&mut File::open(&self.path)?.take(self.written), out)?;
        }
        out.write_all(&self.unwritten(game)?)
    }

    pub(super) fn last_snapshot(&self) -> &M::State {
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

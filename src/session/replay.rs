//! Plays a recording into a session that stores nothing.

use super::{Session, SessionMode};
use crate::data::GameData;
use crate::data::words::Tone;
use crate::storage::{Chunk, Origin, Recording, SavedState, StorageError};
use std::ops::Range;
use std::sync::Arc;

/// A place in a recording. The game at that place is in a session, which each method is given.
pub struct Replay<M: SessionMode> {
    recording: Recording,
    data: Arc<GameData>,
    /// The chunk being played, and its index in the recording.
    chunk: Chunk<M>,
    index: usize,
    /// How many of that chunk's commands have been played.
    played: usize,
    /// The number of the first command by which the game was not as recorded.
    pub mismatch: Option<u64>,
    /// How the chunks that have been played to their ends were checked.
    pub checked: Checked,
    /// How many times the session's game has been replaced.
    pub jumps: u32,
}

/// Counts of commands, by what their result was compared with.
#[derive(Clone, Copy, Default)]
pub struct Checked {
    /// The hash of the whole state, which only the release that made a recording can compare.
    pub by_hash: u64,
    /// The state's checksum, as stored or as the next snapshot gives it.
    pub by_checksum: u64,
    /// Nothing: all that is known is that they were not refused.
    pub by_nothing: u64,
}

impl<M: SessionMode> Replay<M> {
    /// Returns the replay at its start, and the session that it plays into.
    pub fn open(recording: Recording, data: Arc<GameData>) -> Result<(Self, Session<M>), StorageError> {
        let (start, chunk) = recording.snapshot(0)?;
        let checked = Checked::default();
        let mut replay =
            Replay { recording, data, chunk, index: 0, played: 0, mismatch: None, checked, jumps: 0 };
        let session = replay.session_at(start)?;
        Ok((replay, session))
    }

    /// What wrote the chunk being played.
    pub fn origin(&self) -> &Origin {
        &self.chunk.origin
    }

    /// The numbers of the recording's commands.
    pub fn span(&self) -> Range<u64> {
        self.recording.span()
    }

    /// How many of the game's commands have been played.
    pub fn position(&self) -> u64 {
        self.recording.frames[self.index].commands.start + self.played as u64
    }

    fn is_at_end_of_chunk(&self) -> bool {
        self.played == self.chunk.commands.len()
    }

    fn enter(&mut self, index: usize, chunk: Chunk<M>) {
        self.index = index;
        self.chunk = chunk;
        self.played = 0;
    }

    fn session_at(&mut self, snapshot: M::State) -> Result<Session<M>, StorageError> {
        let unfit = |cause| StorageError::Unfit { path: self.recording.path.clone(), cause };
        let game = M::restore(self.data.clone(), snapshot).map_err(unfit)?;
        self.jumps += 1;
        Ok(Session::unstored(self.data.clone(), game))
    }

    /// Plays one command, or returns false at the end. A game that has strayed catches up at the next snapshot.
    pub fn step(&mut self, session: &mut Session<M>) -> Result<bool, StorageError> {
        while self.is_at_end_of_chunk() {
            if self.index + 1 == self.recording.frames.len() {
                self.check_end_of_chunk(session, None);
                return Ok(false);
            }
            self.go_on_to_next_chunk(session)?;
        }
        let outcome = session.apply(&self.chunk.commands[self.played]);
        self.played += 1;
        if outcome.is_err() {
            self.mismatch.get_or_insert(self.position());
        }
        Ok(true)
    }

    fn go_on_to_next_chunk(&mut self, session: &mut Session<M>) -> Result<(), StorageError> {
        let mut next = self.recording.chunk::<M>(self.index + 1)?;
        let snapshot = next.start.take();
        let follows_on = self.recording.frames[self.index + 1].commands.start == self.position();
        let is_as_recorded = self.check_end_of_chunk(session, snapshot.as_ref().filter(|_| follows_on));
        let cause = if !is_as_recorded {
            Some(format!("{} played this differently", self.origin().describe()))
        } else if !follows_on {
            self.mismatch.get_or_insert(self.position());
            Some("Part of the recording is missing".into())
        } else {
            None
        };
        // A checksum covers only part of the state, and a hash needs all of it to be as recorded.
        let needs_exact_start = self.chunk.hash.is_none() && next.hash.is_some();
        self.enter(self.index + 1, next);
        let Some(snapshot) = snapshot else { return Ok(()) };
        if cause.is_some() || needs_exact_start {
            *session = self.session_at(snapshot)?;
        }
        if let Some(cause) = cause {
            session.say(Tone::Danger, format!("{cause}, so it has caught up at a snapshot."));
        }
        Ok(())
    }

    /// Compares the game with the best evidence of what the chunk led to, and returns whether they agree.
    fn check_end_of_chunk(&mut self, session: &Session<M>, next_snapshot: Option<&M::State>) -> bool {
        let count = self.played as u64;
        let agrees = if let Some(hash) = self.chunk.hash {
            self.checked.by_hash += count;
            hash == session.hash()
        } else if let Some(checksum) = self.chunk.checksum.or(next_snapshot.map(M::State::checksum)) {
            self.checked.by_checksum += count;
            checksum == session.game.state().checksum()
        } else {
            self.checked.by_nothing += count;
            true
        };
        if !agrees {
            self.mismatch.get_or_insert(self.position());
        }
        agrees
    }

    /// Goes to a command's number, by way of the last snapshot before it.
    pub fn seek(&mut self, session: &mut Session<M>, goal: u64) -> Result<(), StorageError> {
        let index = self.recording.snapshot_before(goal);
        let (start, chunk) = self.recording.snapshot(index)?;
        self.enter(index, chunk);
        *session = self.session_at(start)?;
        let has_more = |replay: &Self| {
            !replay.is_at_end_of_chunk()
                || replay.recording.frames.get(replay.index + 1).is_some_and(|next| !next.has_snapshot)
        };
        while self.position() < goal && has_more(self) {
            session.take_events();
            self.step(session)?;
        }
        session.take_events();
        Ok(())
    }
}

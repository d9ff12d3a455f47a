//! Plays a recording into a session that stores nothing.

use super::{Session, SessionMode};
use crate::data::GameData;
use crate::data::words::Tone;
use crate::storage::{Recording, StorageError};
use std::ops::Range;
use std::sync::Arc;

pub struct Replay<M: SessionMode> {
    recording: Recording,
    data: Arc<GameData>,
    /// The chunk being played: its index, the numbers of its commands that are still to come, all of its commands,
    /// the hash that they should lead to, and the release that made it.
    index: usize,
    left: Range<u64>,
    commands: Vec<M::Command>,
    hash: Option<u64>,
    pub release: String,
    /// The number of the first command by which the game was not as recorded.
    pub mismatch: Option<u64>,
    /// How many times the session's game has been replaced.
    pub jumps: u32,
}

impl<M: SessionMode> Replay<M> {
    /// With the session at the start.
    pub fn open(recording: Recording, data: Arc<GameData>) -> Result<(Self, Session<M>), StorageError> {
        let (commands, release) = Default::default();
        let mut replay = Replay {
            recording,
            data,
            index: 0,
            left: 0..0,
            commands,
            hash: None,
            release,
            mismatch: None,
            jumps: 0,
        };
        let start = replay.load(0)?;
        let session = replay.restore(start)?;
        Ok((replay, session))
    }

    fn load(&mut self, index: usize) -> Result<M::State, StorageError> {
        let chunk = self.recording.chunk::<M>(index)?;
        (self.index, self.left) = (index, self.recording.frames[index].commands.clone());
        (self.commands, self.hash, self.release) = (chunk.commands, chunk.hash, chunk.release);
        Ok(chunk.start)
    }

    fn restore(&mut self, state: M::State) -> Result<Session<M>, StorageError> {
        let unfit = |cause| StorageError::Unfit { path: self.recording.path.clone(), cause };
        self.jumps += 1;
        Ok(Session::new(self.data.clone(), None, M::restore(self.data.clone(), state).map_err(unfit)?))
    }

    pub fn span(&self) -> Range<u64> {
        let frames = &self.recording.frames;
        frames[0].commands.start..frames[frames.len() - 1].commands.end.max(frames[0].commands.start)
    }

    /// How many commands have been played.
    pub fn position(&self) -> u64 {
        self.left.start
    }

    /// Returns false at the end. A game that has strayed catches up at the next snapshot.
    pub fn step(&mut self, session: &mut Session<M>) -> Result<bool, StorageError> {
        while self.left.is_empty() {
            let (at, strayed) = (self.position(), self.hash.is_some_and(|hash| hash != session.hash()));
            self.mismatch = self.mismatch.or(strayed.then_some(at));
            if self.index + 1 == self.recording.frames.len() {
                return Ok(false);
            }
            let start = self.load(self.index + 1)?;
            if strayed || at != self.position() {
                self.mismatch.get_or_insert(at);
                *session = self.restore(start)?;
                let cause = if strayed {
                    format!("Outmarch {} or its data played this differently", self.release)
                } else {
                    "Part of the recording is missing".into()
                };
                session.say(Tone::Danger, format!("{cause}, so it has caught up at a snapshot."));
            }
        }
        let command = &self.commands[self.commands.len() - (self.left.end - self.left.start) as usize];
        self.left.start += 1;
        if session.apply(command).is_err() {
            self.mismatch.get_or_insert(self.left.start);
        }
        Ok(true)
    }

    /// By way of the last snapshot before `goal`.
    pub fn seek(&mut self, session: &mut Session<M>, goal: u64) -> Result<(), StorageError> {
        let start =
            self.load(self.recording.frames.iter().rposition(|it| it.commands.start <= goal).unwrap_or(0))?;
        *session = self.restore(start)?;
        while self.position() < goal && !self.left.is_empty() {
            self.step(session)?;
        }
        session.take_events();
        Ok(())
    }
}

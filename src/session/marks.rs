//! The moments of a recording that are worth going to. They are found by playing it through on another thread.

use super::{Replay, SessionMode};
use crate::data::GameData;
use crate::storage::Recording;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;

/// A near death within this many commands of the last is part of it.
const SAME_FIGHT: u64 = 150;
/// The search sees whether it is still wanted after this many commands.
const COMMANDS_PER_BATCH: usize = 200;

/// Something that is so of a game for a while. It is marked where it begins.
#[derive(Clone, Debug, PartialEq)]
pub enum MarkKind {
    Day(u64),
    Floor { dungeon: String, depth: u8 },
    Night(u16),
    NearDeath,
}

impl MarkKind {
    /// How many commands before it a viewer should start, to see it come about.
    fn lead(&self) -> u64 {
        match self {
            MarkKind::Day(_) | MarkKind::Floor { .. } => 0,
            MarkKind::Night(_) => 1,
            MarkKind::NearDeath => 12,
        }
    }
}

pub struct Mark {
    /// The number of commands at which to start watching.
    pub position: u64,
    pub kind: MarkKind,
}

pub struct Marks {
    /// In order of position.
    pub found: Vec<Mark>,
    /// None once the search has ended.
    search: Option<Receiver<Vec<Mark>>>,
}

impl Marks {
    pub fn search<M: SessionMode>(recording: Recording, data: Arc<GameData>) -> Marks {
        let (batches, search) = mpsc::channel();
        // With no thread the channel closes, and there are no marks.
        let _ =
            thread::Builder::new().name("marks".into()).spawn(move || find::<M>(recording, data, &batches));
        Marks { found: Vec::new(), search: Some(search) }
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// Takes in what the search has found since the last call.
    pub fn update(&mut self) {
        while let Some(search) = &self.search {
            match search.try_recv() {
                Ok(batch) if batch.is_empty() => {}
                Ok(batch) => {
                    self.found.extend(batch);
                    self.found.sort_by_key(|mark| mark.position);
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.search = None,
            }
        }
    }
}

/// Stops at the end, at a chunk that cannot be played, or when nobody is listening.
fn find<M: SessionMode>(recording: Recording, data: Arc<GameData>, batches: &Sender<Vec<Mark>>) {
    let Ok((mut replay, mut session)) = Replay::<M>::open(recording, data) else { return };
    let mut before = session.game.mark_kinds();
    let mut last_near_death = None;
    let mut has_more = true;
    while has_more {
        let mut batch = Vec::new();
        for _ in 0..COMMANDS_PER_BATCH {
            has_more = replay.step(&mut session).unwrap_or(false);
            if !has_more {
                break;
            }
            session.take_events();
            let (now, position) = (session.game.mark_kinds(), replay.position());
            for kind in now.iter().filter(|kind| !before.contains(kind)) {
                let is_same_fight = *kind == MarkKind::NearDeath
                    && last_near_death.replace(position).is_some_and(|last| position < last + SAME_FIGHT);
                if !is_same_fight {
                    let position = position.saturating_sub(kind.lead()).max(replay.span().start);
                    batch.push(Mark { position, kind: kind.clone() });
                }
            }
            before = now;
        }
        has_more &= batches.send(batch).is_ok();
    }
}

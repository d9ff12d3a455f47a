//! `outmarch replay --verify`: plays a recording through, and fails unless it goes as it did.

use super::Failure;
use crate::adventure;
use crate::data::GameData;
use crate::holdout;
use crate::session::{Replay, Session, SessionMode};
use crate::storage::{self, Recording};
use serde_json::{Value, json};
use std::path::Path;
use std::sync::Arc;

/// The report on a recording that still plays as it was recorded.
pub fn verify(data: Arc<GameData>, path: &Path) -> Result<Value, Failure> {
    let (recording, _) = storage::open_recording(path)?;
    let cut_short = recording.is_cut_short.then_some("it ends in the middle of a chunk");
    if let Some(cause) = recording.damage.as_deref().or(cut_short) {
        return Err(Failure::Other(format!("{} is damaged: {cause}", recording.path)));
    }
    if recording.is_of::<holdout::Game>() {
        return Ok(play::<holdout::Game>(data, recording)?.1);
    }
    let (session, mut report) = play::<adventure::Game>(data, recording)?;
    report["outcome"] = super::outcome(session.view()).into();
    report["wizard"] = session.view().is_wizard().into();
    Ok(report)
}

fn play<M: SessionMode>(data: Arc<GameData>, recording: Recording) -> Result<(Session<M>, Value), Failure> {
    let path = recording.path.clone();
    let (mut replay, mut session) = Replay::<M>::open(recording, data)?;
    while replay.mismatch.is_none() && replay.step(&mut session)? {
        session.take_events();
    }
    if let Some(at) = replay.mismatch {
        let recorder = replay.origin().describe();
        return Err(Failure::Other(format!(
            "{path} no longer matches by command {at}; {recorder} recorded it"
        )));
    }
    let checked = replay.checked;
    let report = json!({
        "commands": replay.position(), "turns": session.turn(), "hash": format!("{:016x}", session.hash()),
        "checked": { "by_hash": checked.by_hash, "by_checksum": checked.by_checksum, "by_nothing": checked.by_nothing },
    });
    Ok((session, report))
}

//! `outmarch replay --verify`.

use super::Failure;
use crate::adventure;
use crate::data::GameData;
use crate::holdout;
use crate::session::{Replay, Session, SessionMode};
use crate::storage::{self, Recording};
use serde_json::{Value, json};
use std::path::Path;
use std::sync::Arc;

pub fn verify(data: Arc<GameData>, path: &Path) -> Result<Value, Failure> {
    let (recording, _) = storage::open_recording(path)?;
    if recording.is_cut_short {
        return Err(Failure::Other(format!(
            "{} is damaged: it ends in the middle of a chunk",
            path.display()
        )));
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
    match replay.mismatch {
        None => {
            let hash = format!("{:016x}", session.hash());
            let report = json!({ "commands": replay.position(), "turns": session.turn(), "hash": hash });
            Ok((session, report))
        }
        Some(at) => Err(Failure::Other(format!(
            "{} no longer matches by command {at}; Outmarch {} recorded it",
            path.display(),
            replay.release
        ))),
    }
}

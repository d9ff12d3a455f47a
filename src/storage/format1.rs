//! Reading what release 1 stored. Its saves, journals, recordings and reports all come through here.
//!
//! When a mode's state or command changes so that serde's defaults can no longer read the old one, keep the old shape as a
//! type of its own, convert it with `From`, and name it below.

use super::Origin;
use crate::adventure;
use crate::holdout;
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// The shapes in which format 1 stored a mode. One old command must become exactly one new command.
pub trait Format1 {
    type OldState: DeserializeOwned;
    type OldCommand: DeserializeOwned;
}

impl Format1 for adventure::Game {
    type OldState = adventure::format1::State;
    type OldCommand = adventure::Command;
}

impl Format1 for holdout::Game {
    type OldState = holdout::State;
    type OldCommand = (holdout::Seat, holdout::Command);
}

/// A chunk of a format 1 recording.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OldChunk<S, C> {
    #[serde(rename = "release")]
    _release: String,
    pub start: S,
    pub commands: Vec<C>,
    pub hash: Option<u64>,
}

/// Format 1 files name no origin. Only one release wrote them, and its mods are unknown.
pub(super) fn origin() -> Origin {
    Origin { release: "0.1.0".into(), mods: Vec::new(), land_mods: Vec::new(), mods_ever: Default::default() }
}

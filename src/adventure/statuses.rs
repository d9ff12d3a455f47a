//! An actor's statuses, such as poison and haste.

use crate::data::{GameData, Perk, Status};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Each status with its turns left.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Statuses(BTreeMap<Status, u16>);

impl Statuses {
    pub(super) const LONGEST: u16 = 9999;

    pub(super) fn turns_left(&self, status: Status) -> u16 {
        self.0.get(&status).copied().unwrap_or(0)
    }

    pub fn has(&self, status: Status) -> bool {
        self.0.contains_key(&status)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Status, u16)> {
        self.0.iter().map(|(&status, &turns)| (status, turns))
    }

    pub fn perks<'a>(&self, data: &'a GameData) -> impl Iterator<Item = &'a Perk> {
        self.0.keys().flat_map(|&status| &data.status(status).perks)
    }

    /// The percentage of full health that they take each turn.
    pub fn wasting(&self, data: &GameData) -> f32 {
        self.0.keys().map(|&status| data.status(status).wastes).sum()
    }

    /// The longer time stands, so that blows do not pile up a hold for ever.
    pub(super) fn add(&mut self, status: Status, turns: i32) {
        let left = self.0.entry(status).or_default();
        *left = (*left).max(turns.clamp(1, Self::LONGEST.into()) as u16);
    }

    /// Returns whether it was there.
    pub(super) fn end(&mut self, status: Status) -> bool {
        self.0.remove(&status).is_some()
    }

    /// Lets a turn go by, and returns those that have ended.
    pub(super) fn tick(&mut self) -> Vec<Status> {
        for left in self.0.values_mut() {
            *left = left.saturating_sub(1);
        }
        let ended = self.iter().filter(|&(_, left)| left == 0).map(|(status, _)| status).collect();
        self.0.retain(|_, left| *left > 0);
        ended
    }
}

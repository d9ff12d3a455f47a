//! What a hero takes away from the road: gifts that shut each other out, and handicaps that only fighting wears off.

use super::checks::checker_for;
use super::table::{Fault, entry};
use super::{Effect, Perk};
use serde::Deserialize;

/// Perks that a point of interest or a traveller gives.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keepsake {
    pub id: String,
    pub name: String,
    /// Said when it is gained.
    pub text: String,
    pub sort: KeepsakeSort,
    pub perks: Vec<Perk>,
    /// How many kills an oath or a burden lasts for.
    #[serde(default)]
    pub kills: u16,
    /// What happens to the hero when those have been made.
    #[serde(default)]
    pub reward: Vec<Effect>,
}
entry!(Keepsake, "keepsake");

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum KeepsakeSort {
    /// Kept until another token takes its place.
    Token,
    /// Kept until another lesson does.
    Lesson,
    /// One is in force at a time, and each is sworn once in a life.
    Oath,
    /// Any number can be borne, and one that is taken again lasts longer.
    Burden,
}

impl KeepsakeSort {
    /// Whether kills end it.
    pub fn wears_off(self) -> bool {
        matches!(self, KeepsakeSort::Oath | KeepsakeSort::Burden)
    }
}

impl Keepsake {
    pub(super) fn check(&mut self) -> Result<(), Fault> {
        let check = checker_for(&self.id);
        if self.sort.wears_off() {
            check(self.kills > 0, "an oath or a burden needs its kills")
        } else {
            check(self.kills == 0 && self.reward.is_empty(), "a token or a lesson has no kills and no reward")
        }
    }
}

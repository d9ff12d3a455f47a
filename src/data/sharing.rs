//! The figures of a holdout that several people play.

use super::Minutes;
use super::table::Fault;
use serde::Deserialize;

/// `sharing.ron`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SharingRules {
    /// How far ahead of a brisk town's clock a person may be, and still act.
    pub lead: Minutes,
    /// From this long before the attack, to open the gate is to open it late.
    pub late_gate: Minutes,
    /// How long before the attack a slow town's caretaker means to be home.
    pub caretaker: Minutes,
    /// The most that one person may write on the forum.
    pub posts_a_day: u8,
    /// In real seconds: a brisk day, and the halt after its attack.
    pub day_seconds: u16,
    pub morning_seconds: u16,
    /// How long a wave waits for orders, and how long the one before it takes to show.
    pub wave_seconds: u16,
    pub wave_showing_seconds: u16,
    /// How long a person may be away before the computer plays their seat.
    pub absence_seconds: u16,
    /// How long a lobby's town waits to fill, from its first arrival.
    pub lobby_seconds: u16,
    /// How long chat has to vote.
    pub poll_seconds: u16,
}

impl SharingRules {
    pub(super) fn check(&mut self) -> Result<(), Fault> {
        Fault::ensure(self.day_seconds > 0, "day_seconds", "this is at least 1")?;
        Fault::ensure(self.posts_a_day <= 50, "posts_a_day", "this is at most 50")
    }
}

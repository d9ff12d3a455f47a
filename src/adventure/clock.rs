use crate::base::along_curve;
use crate::data::Rules;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The ticks that one ordinary move takes. A move is a minute.
pub const MOVE: u64 = 100;
pub const DAY: u64 = 1440;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    ticks: u64,
    /// Minutes from the first midnight to the first move.
    began: u64,
}

impl Clock {
    pub fn starting_at(minute: u16) -> Self {
        Self { ticks: 0, began: minute.into() }
    }

    pub(super) fn is_plausible(self) -> bool {
        self.ticks.max(self.began) < 1 << 48
    }

    pub fn advance(&mut self, ticks: u64) {
        self.ticks += ticks;
    }

    /// Moves the hands on to a time of day, with no turns passing.
    pub fn set_minute(&mut self, minute: u16) {
        self.began += (u64::from(minute) + DAY - self.minute()) % DAY;
    }

    pub fn ticks(self) -> u64 {
        self.ticks
    }

    pub fn turn(self) -> u64 {
        self.ticks / MOVE
    }

    pub fn minute(self) -> u64 {
        (self.began + self.turn()) % DAY
    }

    pub fn day(self) -> u64 {
        (self.began + self.turn()) / DAY + 1
    }

    /// From 0 at night to 1 by day.
    pub fn daylight(self, rules: &Rules) -> f32 {
        along_curve(&rules.daylight, self.minute() as f32)
    }

    pub fn is_dark(self, rules: &Rules) -> bool {
        self.daylight(rules) < 0.5
    }

    pub fn advance_to_day(&mut self, rules: &Rules) {
        let limit = self.turn() + DAY;
        while self.daylight(rules) < 1.0 && self.turn() < limit {
            self.advance(MOVE);
        }
    }

    pub fn part_of_day(self, rules: &Rules) -> &'static str {
        match (self.daylight(rules), self.minute() / 60) {
            (0.0, _) => "night",
            (..1.0, ..12) => "dawn",
            (..1.0, _) => "dusk",
            (_, ..12) => "morning",
            (_, ..17) => "afternoon",
            _ => "evening",
        }
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.minute() / 60, self.minute() % 60)
    }
}

//! Game time.

use crate::base::along_curve;
use crate::data::Rules;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Add, AddAssign, Mul};

const MINUTES_IN_A_DAY: u64 = 1440;

/// Hundredths of a turn. A turn is one ordinary move, and one minute of the day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Ticks(pub u64);

impl Ticks {
    pub const NONE: Ticks = Ticks(0);
    pub const MOVE: Ticks = Ticks(100);
    pub const DAY: Ticks = Ticks(100 * MINUTES_IN_A_DAY);

    /// How long it takes one whose speed is this percentage of the ordinary.
    pub fn at_speed(self, percent: i32) -> Ticks {
        Ticks(self.0 * 100 / percent.max(1) as u64)
    }

    pub fn percent(self, percent: u16) -> Ticks {
        Ticks(self.0 * u64::from(percent) / 100)
    }
}

impl Add for Ticks {
    type Output = Ticks;
    fn add(self, other: Ticks) -> Ticks {
        Ticks(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Ticks {
    fn add_assign(&mut self, other: Ticks) {
        *self = *self + other;
    }
}

impl Mul<u64> for Ticks {
    type Output = Ticks;
    fn mul(self, times: u64) -> Ticks {
        Ticks(self.0 * times)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PartOfDay {
    Night,
    Dawn,
    Morning,
    Afternoon,
    Evening,
    Dusk,
}

impl fmt::Display for PartOfDay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        crate::data::words::word(self).fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    ticks: Ticks,
    /// Minutes from the first midnight to the first move.
    began: u64,
}

impl Clock {
    pub fn starting_at(minute: u16) -> Self {
        Self { ticks: Ticks::NONE, began: minute.into() }
    }

    pub(super) fn is_plausible(self) -> bool {
        self.ticks.0.max(self.began) < 1 << 48
    }

    pub(super) fn advance(&mut self, ticks: Ticks) {
        self.ticks += ticks;
    }

    /// Moves the hands on to a time of day, with no turns passing.
    pub(super) fn set_minute(&mut self, minute: u16) {
        self.began += (u64::from(minute) + MINUTES_IN_A_DAY - self.minute()) % MINUTES_IN_A_DAY;
    }

    /// The time since the game began.
    pub fn ticks(self) -> Ticks {
        self.ticks
    }

    pub fn turn(self) -> u64 {
        self.ticks.0 / Ticks::MOVE.0
    }

    /// The minutes since the first midnight.
    pub fn minutes(self) -> u64 {
        self.began.saturating_add(self.turn())
    }

    /// The minute of the day.
    pub fn minute(self) -> u64 {
        self.minutes() % MINUTES_IN_A_DAY
    }

    pub fn day(self) -> u64 {
        self.minutes() / MINUTES_IN_A_DAY + 1
    }

    /// From 0 at night to 1 by day.
    pub fn daylight(self, rules: &Rules) -> f32 {
        along_curve(&rules.daylight, self.minute() as f32)
    }

    pub fn is_dark(self, rules: &Rules) -> bool {
        self.daylight(rules) < 0.5
    }

    /// The time until full daylight, or a day if that never comes.
    pub(super) fn until_day(self, rules: &Rules) -> Ticks {
        let is_day = |&wait: &Ticks| Clock { ticks: self.ticks + wait, ..self }.daylight(rules) >= 1.0;
        (0..MINUTES_IN_A_DAY).map(|turns| Ticks::MOVE * turns).find(is_day).unwrap_or(Ticks::DAY)
    }

    pub fn part_of_day(self, rules: &Rules) -> PartOfDay {
        match (self.daylight(rules), self.minute() / 60) {
            (0.0, _) => PartOfDay::Night,
            (..1.0, ..12) => PartOfDay::Dawn,
            (..1.0, _) => PartOfDay::Dusk,
            (_, ..12) => PartOfDay::Morning,
            (_, ..17) => PartOfDay::Afternoon,
            _ => PartOfDay::Evening,
        }
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.minute() / 60, self.minute() % 60)
    }
}

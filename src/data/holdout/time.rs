//! The holdout's units of time.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Add, Mul, Sub};

/// A length of time. It is negative when it is the time to spare and there is none; files hold only 0 to 65,535.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u16", into = "u16")]
pub struct Minutes(pub i32);

impl Minutes {
    pub const ZERO: Minutes = Minutes(0);
    pub const DAY: Minutes = Minutes(24 * 60);

    /// How many times `other` goes into this.
    pub fn ratio(self, other: Minutes) -> f32 {
        self.0 as f32 / other.0 as f32
    }
}

impl From<u16> for Minutes {
    fn from(minutes: u16) -> Self {
        Minutes(minutes.into())
    }
}

impl From<Minutes> for u16 {
    fn from(Minutes(minutes): Minutes) -> u16 {
        minutes.clamp(0, u16::MAX.into()) as u16
    }
}

impl Add for Minutes {
    type Output = Minutes;
    fn add(self, other: Minutes) -> Minutes {
        Minutes(self.0 + other.0)
    }
}

impl Sub for Minutes {
    type Output = Minutes;
    fn sub(self, other: Minutes) -> Minutes {
        Minutes(self.0 - other.0)
    }
}

impl Mul<i32> for Minutes {
    type Output = Minutes;
    fn mul(self, times: i32) -> Minutes {
        Minutes(self.0 * times)
    }
}

/// A reading of the town's clock. It is stored as the minutes since midnight, and shown as in "08:30".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TimeOfDay(u16);

impl TimeOfDay {
    pub fn since_midnight(self) -> Minutes {
        self.0.into()
    }
}

impl Add<Minutes> for TimeOfDay {
    type Output = TimeOfDay;
    fn add(self, minutes: Minutes) -> TimeOfDay {
        TimeOfDay((self.since_midnight() + minutes).into())
    }
}

impl Sub for TimeOfDay {
    type Output = Minutes;
    fn sub(self, earlier: TimeOfDay) -> Minutes {
        self.since_midnight() - earlier.since_midnight()
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.0 / 60, self.0 % 60)
    }
}

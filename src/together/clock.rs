//! How real time moves a shared town's clock.

use crate::data::{DayRules, Minutes, TimeOfDay};
use chrono::Timelike;
use std::sync::LazyLock;
use std::time::Instant;

const SECONDS_PER_DAY: f64 = 86_400.0;
/// A slow town's night is missed, and so put off by a day, if the host was not running this near to it.
const ATTENTION_SECONDS: f64 = 300.0;
/// A slow town that starts with less than this left of the day has its first attack on the next.
const SHORTEST_FIRST_DAY: f64 = 2.0 * 3600.0;

/// A moment of real time.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    /// Since some start. It never goes back.
    pub seconds: f64,
    /// Since midnight, by the host's own clock.
    pub time_of_day: f64,
}

impl Moment {
    pub fn now() -> Moment {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        let time_of_day = chrono::Local::now().num_seconds_from_midnight().into();
        Moment { seconds: START.elapsed().as_secs_f64(), time_of_day }
    }
}

/// What a town's clock keeps time with.
pub enum Clock {
    /// A day takes so many seconds.
    Timed { day_seconds: f64, last: Option<f64>, minutes_owed: f64 },
    /// The town's time is the host's.
    Wall { seconds_left: Option<f64>, spares_a_night: bool },
}

impl Clock {
    /// With no length, a day is a real one.
    pub fn new(day_seconds: Option<f64>) -> Clock {
        match day_seconds {
            Some(day_seconds) => Clock::Timed { day_seconds, last: None, minutes_owed: 0.0 },
            None => Clock::Wall { seconds_left: None, spares_a_night: false },
        }
    }

    /// The first day begins now.
    pub fn start(&mut self, day: &DayRules, now: Moment) {
        if let Clock::Wall { spares_a_night, .. } = self {
            *spares_a_night = until_attack(day, now) < SHORTEST_FIRST_DAY;
        }
    }

    /// The town has been standing still, and the time since it was last asked is not to be made up.
    pub fn halt(&mut self) {
        match self {
            Clock::Timed { last, .. } => *last = None,
            Clock::Wall { seconds_left, .. } => *seconds_left = None,
        }
    }

    /// How far the town's clock is now to move from `time`. It never passes more than one night.
    pub fn due(&mut self, day: &DayRules, time: TimeOfDay, now: Moment) -> Minutes {
        let rest_of_day = day.attack - time;
        match self {
            Clock::Timed { day_seconds, last, minutes_owed } => {
                // A longer gap is a computer that has been asleep.
                let passed = (now.seconds - last.replace(now.seconds).unwrap_or(now.seconds)).min(5.0);
                *minutes_owed += passed * f64::from((day.attack - day.dawn).0) / *day_seconds;
                let whole = minutes_owed.floor();
                *minutes_owed -= whole;
                Minutes(whole as i32).min(rest_of_day)
            }
            Clock::Wall { seconds_left, spares_a_night } => {
                let left = until_attack(day, now);
                let before = seconds_left.replace(left);
                if let Some(before) = before.filter(|before| left - before > SECONDS_PER_DAY / 2.0) {
                    let is_night = !std::mem::take(spares_a_night) && before <= ATTENTION_SECONDS;
                    return if is_night { rest_of_day } else { Minutes::ZERO };
                }
                // Only the turn of the hour brings the attack.
                let lag = rest_of_day - Minutes((left / 60.0).ceil().max(1.0) as i32);
                if *spares_a_night { Minutes::ZERO } else { lag.max(Minutes::ZERO) }
            }
        }
    }
}

/// From more than none to a whole day.
fn until_attack(day: &DayRules, now: Moment) -> f64 {
    let attack = f64::from(day.attack.since_midnight().0) * 60.0;
    SECONDS_PER_DAY - (now.time_of_day - attack).rem_euclid(SECONDS_PER_DAY)
}

//! Limits the frame rate, for a display that does not and for a game in which nothing is happening.

use std::time::Duration;

/// Shorter than a frame at 240 Hz, so that vertical sync alone sets the pace on such a display or a slower one.
const BUSY_FRAME: Duration = Duration::from_millis(4);
/// Water still moves at this rate, and the first key is not kept waiting noticeably.
const IDLE_FRAME: Duration = Duration::from_millis(50);
const IDLE_AFTER: Duration = Duration::from_secs(2);

/// How long to sleep before swapping buffers. `since_last_sleep` includes the wait for the last swap.
pub fn sleep_time(since_last_sleep: Duration, since_activity: Duration) -> Duration {
    let shortest_frame = if since_activity < IDLE_AFTER { BUSY_FRAME } else { IDLE_FRAME };
    shortest_frame.saturating_sub(since_last_sleep)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The frames shown in a second of simulated time, when each takes 2 ms to draw.
    fn frames_a_second(refresh_rate: Option<u32>, since_activity: Duration) -> u32 {
        let mut now = Duration::ZERO;
        let mut last_sleep = Duration::ZERO;
        let mut frames = 0;
        while now < Duration::from_millis(999) {
            now += Duration::from_millis(2);
            now += sleep_time(now - last_sleep, since_activity);
            last_sleep = now;
            if let Some(rate) = refresh_rate {
                let refresh = Duration::from_secs(1) / rate;
                now = refresh * (now.as_nanos() / refresh.as_nanos() + 1) as u32;
            }
            frames += 1;
        }
        frames
    }

    #[test]
    fn a_busy_game_misses_no_refresh() {
        for rate in [60, 120, 144, 165, 240] {
            assert_eq!(frames_a_second(Some(rate), Duration::ZERO), rate);
        }
    }

    #[test]
    fn without_vertical_sync_the_rate_is_limited_and_an_idle_game_draws_seldom() {
        assert_eq!(frames_a_second(None, Duration::ZERO), 250);
        assert_eq!(frames_a_second(None, IDLE_AFTER), 20);
    }
}

//! What each part of the night gives to be drawn, and the time that it is drawn at.

use crate::base::Vec2;
use crate::ui::holdout::words::Verdict;
use crate::ui::scene::Figure;

/// The grids from the top of the screen to its foot, in a close shot.
pub const CLOSE_SHOT: f32 = 16.0;

/// From 0 to 1, as `seconds` goes from `start` to `end`.
pub fn progress(seconds: f32, start: f32, end: f32) -> f32 {
    ((seconds - start) / (end - start)).clamp(0.0, 1.0)
}

/// One frame of the night.
pub struct Shot {
    /// The grid that the camera makes for, and how many it shows from top to bottom.
    pub centre: Vec2,
    pub height: f32,
    pub figures: Vec<Figure>,
    pub headline: Verdict,
    pub caption: String,
}

/// The seconds into a wave or the tour of the doors, now and a frame ago.
#[derive(Clone, Copy, Default)]
pub struct Playhead {
    pub seconds: f32,
    pub before: f32,
}

impl Playhead {
    /// Whether this frame is the one that reaches a moment.
    pub fn passes(self, moment: f32) -> bool {
        self.before <= moment && moment < self.seconds && self.seconds - self.before < 1.0
    }
}

//! Roughly where something lies on the surface.

use crate::base::{BLOCK, Dir, GridPos};
use crate::data::words::on_foot;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bearing {
    pub blocks: u32,
    pub dir: Dir,
}

impl Bearing {
    pub fn between(from: GridPos, to: GridPos) -> Bearing {
        let gap = to.vec() - from.vec();
        Bearing { blocks: ((gap.length() / BLOCK as f32).round() as u32).max(1), dir: Dir::nearest(gap) }
    }

    /// As in "3 hours north-east".
    pub fn brief(self) -> String {
        format!("{} {}", on_foot(self.blocks), self.dir.name())
    }
}

/// As in "about 3 hours north-east".
impl fmt::Display for Bearing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "about {}", self.brief())
    }
}

//! What the interface remembers about first-time hints.

use std::collections::BTreeSet;

/// Which hints have been read, and which one is on the screen.
pub struct Hints {
    /// The ids of those that have been read.
    pub seen: BTreeSet<String>,
    pub(super) showing: Option<ShownHint>,
}

/// The hint that is on the screen.
pub(super) struct ShownHint {
    pub id: &'static str,
    /// How long it has been there.
    pub seconds: f32,
}

impl Hints {
    pub fn having_seen(seen: BTreeSet<String>) -> Hints {
        Hints { seen, showing: None }
    }
}

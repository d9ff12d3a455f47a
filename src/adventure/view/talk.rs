//! The open conversation, and the pins on the hero's map.

use super::{Creature, View};
use crate::adventure::pins::Pin;
use crate::adventure::talk::{self, Speech};
use crate::base::GridPos;

/// The conversation that is open.
pub struct Talk<'a> {
    pub speaker: Creature<'a>,
    pub speech: Speech,
}

impl<'a> Talk<'a> {
    pub fn open(view: View<'a>) -> Option<Talk<'a>> {
        let (speaker, speech) = talk::open(view.cx())?;
        Some(Talk { speaker: Creature::of(view.cx(), speaker)?, speech })
    }

    pub fn is_open(view: View) -> bool {
        talk::is_open(view.cx())
    }

    /// Whether someone in sight on a grid would hold a conversation.
    pub fn is_offered_at(view: View, pos: GridPos) -> bool {
        let cx = view.cx();
        let seen = cx.state.actors.creature_at(pos).filter(|actor| cx.map.shows(actor));
        seen.is_some_and(|actor| talk::topic_of(cx, actor).is_some())
    }
}

impl Pin {
    /// Those on the hero's map, oldest first.
    pub fn all(view: View<'_>) -> &[Pin] {
        &view.cx().state.pins
    }
}

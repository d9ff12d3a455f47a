use super::CreatureId;
use crate::base::GridPos;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Actor {
    Hero,
    Creature(CreatureId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Plain,
    Good,
    Notable,
    Danger,
}

/// Something that the hero perceived. Events drive messages and animation.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Said(Tone, String),
    Moved {
        actor: Actor,
        from: GridPos,
        to: GridPos,
    },
    /// No damage is a miss.
    Struck {
        by: Actor,
        from: GridPos,
        target: Actor,
        at: GridPos,
        damage: Option<i32>,
    },
    /// The hero was carried somewhere without walking.
    Carried,
    /// The hero came in at the gate of a place.
    Arrived,
}

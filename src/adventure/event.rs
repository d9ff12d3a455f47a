use super::{CreatureId, Dream, Tone};
use crate::base::GridPos;
use crate::data::{Element, Family, Id};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Actor {
    Hero,
    Creature(CreatureId),
}

/// What is seen flying.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flying {
    Thing(Id<Family>),
    Magic(Option<Element>),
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
    Swung {
        by: Actor,
        from: GridPos,
        at: GridPos,
    },
    /// No damage is a miss.
    Struck {
        target: Actor,
        at: GridPos,
        damage: Option<i32>,
    },
    Healed {
        at: GridPos,
        amount: i32,
    },
    Slain {
        at: GridPos,
        sprite: Id<Family>,
    },
    Flew {
        what: Flying,
        from: GridPos,
        to: GridPos,
    },
    Blast {
        element: Option<Element>,
        from: GridPos,
        grids: Vec<GridPos>,
    },
    Sparkle(GridPos),
    Levelled(u8),
    /// The hero was carried somewhere without walking.
    Carried,
    /// The hero came in at the gate of a place, or onto a floor.
    Arrived,
    /// A deed has taken effect.
    LawRose(crate::world::Landmark),
    /// The hero slept at an inn.
    Slept(Option<Dream>),
}

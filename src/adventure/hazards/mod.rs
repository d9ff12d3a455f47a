//! Ground that fights: hazards and what they do to actors and to each other, pushes, props and doors.

pub mod caution;
pub mod contact;
mod elements;
mod inferno;
pub mod kicks;
mod laying;
mod overlay;
mod probe;
pub mod props;
pub mod prospect;
pub mod pushes;
pub mod scatter;
mod spreading;

pub use elements::{affect_grids, touch_underfoot};
pub use laying::{clear, lay};
pub use overlay::{HazardFlags, Overlay, Patch};
pub use spreading::{expire, tick};

use super::Event;
use super::context::{Context, Reader};
use super::event::Participant;
use crate::base::GridPos;
use crate::data::{Element, Feature, Hazard, Id, Prop};
use probe::Probe;

/// Something that happens to the ground, or because of it.
#[derive(Clone, Debug, PartialEq)]
pub enum GroundEvent {
    Laid(Id<Hazard>),
    Reacted {
        hazard: Id<Hazard>,
        to: Element,
    },
    Conducted {
        hazard: Id<Hazard>,
        element: Element,
    },
    Caught {
        victim: Participant,
        hazard: Id<Hazard>,
    },
    Slid {
        actor: Participant,
        hazard: Id<Hazard>,
    },
    Slammed {
        victim: Participant,
        into: Obstacle,
    },
    Kicked {
        by: Participant,
        feature: Id<Feature>,
    },
    Shoved(Id<Feature>),
    Burst {
        prop: Id<Prop>,
        feature: Id<Feature>,
    },
    DoorShut,
    /// Something failed to open a door that the hero shut.
    DoorRattled,
}

/// What a push ends against.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    /// With its name.
    Solid(String),
    Actor(Participant),
    Lava,
}

/// The hazards on a grid: on the ground, and then in the air. Natural water is one.
pub fn at(cx: Reader<'_>, pos: GridPos) -> impl Iterator<Item = Id<Hazard>> + use<> {
    Probe::real(cx).hazards_at(pos)
}

/// Whether a hazard could be laid on a grid.
pub fn has_room_for(cx: Reader, pos: GridPos, kind: Id<Hazard>) -> bool {
    Probe::real(cx).has_room_for(pos, cx.data.hazards[kind].height)
}

/// Whether laying a hazard on a grid would put it where it is not yet.
pub fn would_cover(cx: Reader, pos: GridPos, kind: Id<Hazard>) -> bool {
    Probe::real(cx).fits(pos, kind) && at(cx, pos).all(|other| other != kind)
}

/// Emits an event if the hero sees the grid, and has not been told the same in this command.
fn emit_once(cx: &mut Context, pos: GridPos, event: GroundEvent) {
    let event = Event::from(event);
    if cx.map.is_visible(pos) && !cx.events.contains(&event) {
        cx.emit(event);
    }
}

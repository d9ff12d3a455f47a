//! Creatures on the hero's side that take orders. A companion is any of them but a charmed one: it has a name, is
//! scaled to the hero, and counts against the limit.

pub mod friendly_fire;
mod joining;
pub mod orders;
pub mod upkeep;

pub use joining::{call, call_to_empty_grid, charm, check_room_to_call, has_room, hire, recruit};
pub use orders::Order;

use super::State;
use super::actors::{Actor, ActorId, Controller, HERO};
use super::context::{Context, Reader};
use super::event::{Event, Participant};
use crate::base::GridPos;
use crate::data::{GameData, Habit};
use serde::{Deserialize, Serialize};

/// What makes a creature an ally.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ally {
    pub bond: Bond,
    pub duty: Duty,
    /// None for a charmed creature, which keeps its own figures.
    pub companion: Option<Companion>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Companion {
    /// Its index among the names for the species.
    pub name: u16,
    /// On the creatures' scale.
    pub level: u8,
}

/// Why an ally stays. The numbers are turns on the clock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Bond {
    Hired { paid_until: u64 },
    Freed,
    Summoned { until: u64 },
    Charmed { until: u64 },
}

/// The order that an ally is carrying out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Duty {
    Follow,
    Hold(GridPos),
    /// One enemy, or any in sight.
    Attack(Option<ActorId>),
}

impl Duty {
    /// The order as a script gives it.
    pub fn word(self) -> &'static str {
        match self {
            Duty::Follow => "follow",
            Duty::Hold(_) => "hold",
            Duty::Attack(_) => "attack",
        }
    }
}

/// Something that an ally, or a creature that might have been one, does or undergoes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AllyEvent {
    Joined(Bond),
    /// A freed captive goes its own way, since the hero has enough companions.
    Declined,
    ResistedCharm,
    CharmEnded,
    Faded,
    Paid(u32),
    LeftUnpaid(u32),
    Dismissed,
    BadlyHurt,
    Follows,
    Holds,
    Attacks(Option<Participant>),
}

impl Actor {
    #[inline]
    pub fn is_ally(&self) -> bool {
        self.ally.is_some()
    }

    #[inline]
    pub fn companion(&self) -> Option<Companion> {
        self.ally?.companion
    }

    /// Whether it is an ally or a settler on the road, and so is never dropped as a passer-by would be.
    pub fn is_with_hero(&self) -> bool {
        self.is_ally() || self.controller == Controller::Follower
    }

    /// Whether it goes wherever the hero is carried.
    pub fn travels_with_hero(&self, data: &GameData) -> bool {
        self.companion().is_some() && self.species(data).is_some_and(|species| !species.has(Habit::Rooted))
    }

    /// Whether it is a hireling or a freed captive, whose life is worth more than a fight.
    pub fn is_lasting_ally(&self) -> bool {
        self.ally.is_some_and(|ally| matches!(ally.bond, Bond::Hired { .. } | Bond::Freed))
    }

    pub fn set_duty(&mut self, duty: Duty) {
        if let Some(ally) = &mut self.ally {
            ally.duty = duty;
        }
    }
}

pub fn companions(state: &State) -> impl Iterator<Item = &Actor> {
    state.actors.creatures().filter(|actor| actor.companion().is_some())
}

/// The level that every companion is kept at.
pub fn level_for(cx: Reader) -> u8 {
    cx.stats(HERO).level()
}

/// Emits an event if the hero knows who it is about, as they always do of a companion.
pub fn announce(cx: &mut Context, id: ActorId, event: AllyEvent) {
    let participant = cx.participant(id);
    if participant.is_seen() {
        cx.emit(Event::Ally(participant, event));
    }
}

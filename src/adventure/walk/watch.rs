//! The one rule that stops all automatic movement, a held key included.

use crate::adventure::{ActorId, Creature, Mood, OutdoorView, View, WarView};
use crate::data::Status;
use crate::world::FloorId;

/// A creature this many levels below the hero is not worth stopping a journey for.
const OUTGROWN: u8 = 8;

/// Why automatic movement stopped early, in words for the player.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Alarm {
    #[error("You stop: you are hurt.")]
    Hurt,
    #[error("You stop: there is {0} near.")]
    Threat(String),
    #[error("You stop: you are {0}. Rest until it passes.")]
    Hindered(String),
    #[error("You stop to get your bearings.")]
    Moved,
    #[error("You stop: there is more to explore, but {0} is in the way.")]
    InTheWay(String),
    #[error("You stop: only loot is left, but {0} is in the way.")]
    LootCutOff(String),
    #[error("You stop: only loot is left, on the same grid as {0}.")]
    LootInPeril(String),
    #[error("You stop: you know of no way on.")]
    NoWayOn,
    #[error("You stop: the ground ahead is not safe.")]
    Marked,
    #[error("You stop: lightning is about to strike here.")]
    Lightning,
    #[error("You stop: there are arsonists inside the wall.")]
    Arson,
}

/// A threat that the hero knew of on setting out.
struct KnownThreat {
    id: ActorId,
    was_adjacent: bool,
}

/// What the hero knew on setting out, against which anything alarming is noticed.
pub struct Watch {
    health: i32,
    /// Being confused or held does not stop a rest.
    is_resting: bool,
    knew_of_arson: bool,
    floor: Option<FloorId>,
    threats: Vec<KnownThreat>,
}

impl Watch {
    pub fn new(view: View) -> Self {
        let threats = alarming(view)
            .map(|threat| KnownThreat { id: threat.id, was_adjacent: threat.pos.steps_to(view.pos) == 1 });
        Self {
            health: view.health,
            is_resting: false,
            knew_of_arson: WarView::of(view).arson().is_some(),
            floor: view.floor(),
            threats: threats.collect(),
        }
    }

    pub(super) fn while_resting(view: View) -> Self {
        Self { is_resting: true, ..Self::new(view) }
    }

    /// Call it before each step.
    pub fn check(&mut self, view: View) -> Result<(), Alarm> {
        let lost = self.health - view.health;
        self.health = view.health;
        if lost > tolerated_loss(view) {
            return Err(Alarm::Hurt);
        }
        if self.floor != view.floor() {
            return Err(Alarm::Moved);
        }
        if self.is_resting && OutdoorView::of(view).marked().any(|pos| pos == view.pos) {
            return Err(Alarm::Lightning);
        }
        if self.is_resting && !self.knew_of_arson && WarView::of(view).arson().is_some() {
            return Err(Alarm::Arson);
        }
        for status in [Status::Confused, Status::Held] {
            if !self.is_resting && view.statuses.has(status) {
                return Err(Alarm::Hindered(view.data.status(status).word.clone()));
            }
        }
        for threat in alarming(view) {
            let is_adjacent = threat.pos.steps_to(view.pos) == 1;
            let known = self.threats.iter().find(|known| known.id == threat.id);
            if known.is_none_or(|known| is_adjacent && !known.was_adjacent) {
                return Err(Alarm::Threat(threat.species.a()));
            }
        }
        Ok(())
    }
}

/// The threats, less sleepers too far off to be on the screen, and outgrown creatures in the open that are not yet at hand.
fn alarming(view: View<'_>) -> impl Iterator<Item = Creature<'_>> {
    let near = view.data.rules.alarm_distance.into();
    let is_outgrown = move |it: &Creature| {
        view.floor().is_none()
            && !it.species.unique
            && it.scaling(view).is_none()
            && it.species.level.saturating_add(OUTGROWN) <= view.sheet.level
    };
    view.threats().filter(move |it| {
        let distance = it.pos.steps_to(view.pos);
        (it.mood != Mood::Asleep || distance <= near) && (distance == 1 || !is_outgrown(it))
    })
}

/// The health that a step may cost without an alarm: the toll of poison or a cut, until it becomes a danger.
fn tolerated_loss(view: View) -> i32 {
    if view.health * 2 <= view.sheet.max_health {
        return 0;
    }
    (view.statuses.wasting(view.data) * view.sheet.max_health as f32 / 50.0).ceil() as i32
}

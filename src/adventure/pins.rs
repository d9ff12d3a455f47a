//! Pins: grids of the surface that the hero has been told of, and has yet to reach.

use super::Event;
use super::context::Context;
use crate::base::GridPos;
use serde::{Deserialize, Serialize};

/// The oldest gives way to any more than these.
const MOST_PINS: usize = 12;
/// A pin comes off the map when the hero is within this many steps.
const ARRIVAL_REACH: i32 = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    pub pos: GridPos,
    /// The name of what is there.
    pub label: String,
}

/// Puts a pin on the map, in place of any on that grid.
pub fn add(cx: &mut Context, pos: GridPos, label: impl Into<String>) {
    let pin = Pin { pos, label: label.into() };
    if cx.state.pins.contains(&pin) {
        return;
    }
    remove(cx, pos);
    if cx.state.pins.len() >= MOST_PINS {
        cx.state.pins.remove(0);
    }
    cx.emit(Event::Pinned(pin.clone()));
    cx.state.pins.push(pin);
}

pub fn remove(cx: &mut Context, pos: GridPos) {
    cx.state.pins.retain(|pin| pin.pos != pos);
}

pub fn remove_reached(cx: &mut Context) {
    if !cx.state.is_underground() {
        let here = cx.state.hero_pos();
        let found = &cx.state.knowledge.found;
        // A landmark that is on the map has a mark of its own.
        let is_charted = |pin: &Pin| found.iter().any(|&it| cx.world.arrival_at(it) == pin.pos);
        cx.state.pins.retain(|pin| pin.pos.steps_to(here) > ARRIVAL_REACH && !is_charted(pin));
    }
}

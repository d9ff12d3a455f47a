//! Opening and closing gates, doors and walls.

use super::area::GridChange;
use super::clock::Ticks;
use super::context::Context;
use super::event::TravelEvent;
use crate::base::GridPos;

/// The one way that a grid changes: in the saved layer, and on the live map.
fn set_change(cx: &mut Context, pos: GridPos, change: Option<GridChange>) {
    let changes = &mut cx.state.area_mut().changes;
    match change {
        Some(change) => changes.insert(pos, change),
        None => changes.remove(&pos),
    };
    cx.map.apply_change(cx.data, pos, change);
    cx.map.is_sight_stale = true;
}

/// Opens a place's gate for a while, or any other door for good.
pub fn open(cx: &mut Context, pos: GridPos) {
    if cx.state.is_underground() || cx.world.settlement_at(pos).is_some() {
        break_open(cx, pos);
    } else if let Some(gate) = cx.world.place_at(pos).and_then(|place| place.gate_at(pos)) {
        // The step that opens it is not one of the moves that it stays open for.
        let moves = u64::from(cx.data.rules.gate_closes_after) + 1;
        let until = cx.state.clock.ticks() + Ticks::MOVE * moves;
        for leaf in gate {
            set_change(cx, leaf, Some(GridChange::GateOpen { until }));
        }
    }
}

/// Opens a door or digs a wall for good, in a dungeon or a settlement.
pub fn break_open(cx: &mut Context, pos: GridPos) {
    set_change(cx, pos, Some(GridChange::Opened));
}

/// Shuts a dungeon's open door.
pub fn shut(cx: &mut Context, pos: GridPos) {
    set_change(cx, pos, Some(GridChange::Shut));
}

/// Closes each gate whose time is up, unless somebody stands in it.
pub fn close_due(cx: &mut Context) {
    let now = cx.state.clock.ticks();
    while let Some(gate) = next_to_close(cx, now) {
        for leaf in gate {
            set_change(cx, leaf, None);
        }
        if gate.iter().any(|&leaf| cx.map.is_visible(leaf)) {
            cx.emit(TravelEvent::GateClosed);
        }
    }
}

fn next_to_close(cx: &Context, now: Ticks) -> Option<[GridPos; 2]> {
    let due = cx.state.surface.open_gates().filter(|&(_, until)| until <= now);
    due.filter_map(|(leaf, _)| cx.world.place_at(leaf)?.gate_at(leaf))
        .find(|gate| gate.iter().all(|&leaf| cx.state.actors.is_vacant(leaf)))
}

/// Closes every gate, as the hero leaves the surface.
pub fn close_all(cx: &mut Context) {
    cx.state.surface.changes.retain(|_, change| !matches!(change, GridChange::GateOpen { .. }));
}

//! The enemies that a point of interest has released. One that is left behind goes home and waits, so that running
//! away wins nothing.

use crate::adventure::actors::{Actor, HERO, Mood, movement};
use crate::adventure::ai::awareness;
use crate::adventure::context::Context;
use crate::adventure::{State, population};
use crate::base::Rect;
use crate::data::Faction;

/// They come out again within this many grids of the middle of their point.
const RETURN_REACH: i32 = 8;

pub fn is_released(state: &State, actor: &Actor) -> bool {
    state.surface.set_pieces.iter().any(|placed| placed.foes.contains(&actor.id))
}

/// Takes out of play those that are outside `window`.
pub fn send_home(cx: &mut Context, window: Rect) {
    for index in 0..cx.state.surface.set_pieces.len() {
        if cx.state.surface.set_pieces[index].foes.is_empty() {
            continue;
        }
        let placed = &mut cx.state.surface.set_pieces[index];
        for actor in cx.state.actors.creatures_mut().filter(|actor| placed.foes.contains(&actor.id)) {
            if !window.contains(actor.pos()) && actor.is_hostile(cx.data) {
                placed.waiting.extend(actor.species_id().map(|id| cx.data.species.refer(id)));
                actor.dismiss();
            }
        }
    }
}

/// Puts back in play, healed, those that wait at one of the surface's set pieces.
pub fn bring_back(cx: &mut Context, index: usize) {
    let placed = &mut cx.state.surface.set_pieces[index];
    let centre = placed.rect(cx.data).centre();
    for species in std::mem::take(&mut placed.waiting) {
        let spot = movement::spot_for(cx.read(), &cx.data.species[&species], centre, RETURN_REACH);
        let Some(spot) = spot.filter(|_| !cx.state.peace) else { continue };
        let deadline = awareness::hunt_deadline(cx.read());
        let actor = population::spawn(cx, species.id(), spot, Mood::Idle);
        actor.faction = Some(Faction::Lawless);
        actor.hunt(HERO, deadline);
        let id = actor.id;
        cx.state.surface.set_pieces[index].foes.push(id);
    }
}

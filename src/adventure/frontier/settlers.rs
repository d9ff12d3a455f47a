//! Settlers, who follow the hero on foot to an empty place.

use super::deeds;
use crate::adventure::State;
use crate::adventure::actors::{Actor, ActorId, Controller, Mood, movement};
use crate::adventure::context::Context;
use crate::adventure::event::FrontierEvent;
use crate::adventure::population;
use crate::adventure::town::rumours::Remark;
use crate::base::{GridPos, Rect};
use crate::data::Inhabitants;
use crate::world::{Landmark, Place};
use std::ops::Range;

/// One who has fallen this far behind, out of sight, finds a way to catch up.
const STRAGGLING: Range<i32> = 12..24;
/// Settlers who were left waiting come back into play when the hero is this near.
const REJOIN_DISTANCE: i32 = 40;

fn is_following(actor: &Actor) -> bool {
    actor.controller == Controller::Follower
}

/// Whether a family is following the hero, or waiting for them.
pub fn are_recruited(state: &State) -> bool {
    state.frontier.waiting.is_some() || state.actors.creatures().any(is_following)
}

/// Whether a place is empty, and has not been won back.
pub fn are_wanted(state: &State, place: &Place) -> bool {
    state.inhabitants(place) == Inhabitants::Nobody
        && state.frontier.deeds.iter().all(|deed| deed.at != Landmark::Place(place.id))
}

/// Adds a family that follows the hero.
pub fn spawn(cx: &mut Context, near: GridPos) {
    for pos in
        movement::reachable_spots(cx.read(), near, 4).into_iter().take(cx.data.rules.frontier.settlers.into())
    {
        population::spawn(cx, cx.data.roles.settler.id(), pos, Mood::Idle).controller = Controller::Follower;
    }
}

/// If the hero knows of an empty place, this settler's family sets out. Returns the settler's answer.
pub fn recruit(cx: &mut Context, settler: ActorId) -> Remark {
    if are_recruited(cx.state) {
        return Remark::AlreadyFollowing;
    }
    let pos = cx.state.actors[settler].pos();
    let is_known = |place: &Place| cx.state.knowledge.found.contains(&Landmark::Place(place.id));
    let empty = cx.world.places.iter().filter(|place| are_wanted(cx.state, place) && is_known(place));
    let Some(place) = empty.min_by_key(|place| place.rect.centre().steps_to(pos)) else {
        return Remark::SeeksEmptyPlace;
    };
    cx.state.actors[settler].dismiss();
    spawn(cx, pos);
    Remark::WillFollow(place.id)
}

/// If any is about to fall outside the window, they all wait there.
pub fn leave_behind(cx: &mut Context, window: Rect) {
    let Some(left) =
        cx.state.actors.creatures().find(|actor| is_following(actor) && !window.contains(actor.pos()))
    else {
        return;
    };
    cx.state.frontier.waiting = Some(left.pos());
    for settler in cx.state.actors.creatures_mut().filter(|actor| is_following(actor)) {
        settler.dismiss();
    }
    cx.emit(FrontierEvent::SettlersLeftBehind);
}

/// Keeps the settlers with the hero, and settles them when they come to an empty place together.
pub fn lead(cx: &mut Context) {
    if cx.state.is_underground() || !are_recruited(cx.state) {
        return;
    }
    let hero = cx.state.hero_pos();
    if let Some(pos) = cx.state.frontier.waiting.take_if(|pos| pos.steps_to(hero) <= REJOIN_DISTANCE) {
        spawn(cx, pos);
    }
    let straggles = |actor: &Actor| {
        is_following(actor) && STRAGGLING.contains(&actor.pos().steps_to(hero)) && !cx.map.shows(actor)
    };
    for id in cx.state.actors.select(straggles) {
        let from = cx.state.actors[id].pos();
        if let Some(to) =
            movement::reachable_spots(cx.read(), hero, 5).into_iter().min_by_key(|pos| pos.steps_to(from))
        {
            cx.state.actors.move_to(id, to);
        }
    }
    let Some(place) = cx.world.place_at(hero).filter(|place| are_wanted(cx.state, place)) else { return };
    if cx.state.actors.creatures().any(|actor| is_following(actor) && place.rect.contains(actor.pos())) {
        for settler in cx.state.actors.creatures_mut().filter(|actor| is_following(actor)) {
            settler.controller = Controller::Computer;
        }
        cx.emit(FrontierEvent::SettlersArrived);
        deeds::win_back(cx, place);
    }
}

//! Being on the surface: the window that follows the hero, and entering and leaving places.

use super::Event;
use super::actors::{HERO, movement};
use super::context::{Context, Reader};
use super::event::TravelEvent;
use super::following;
use super::frontier::deeds;
use super::live_map::LiveMap;
use super::outdoors::{self, terrain};
use super::population::{self, Placement};
use super::{set_pieces, winning};
use crate::base::{BlockPos, Dir, GridPos};
use crate::world::{FirstRoad, Landmark, Place, RoadNode};

/// Grids from the window's middle at which it moves. More than half a block, so that pacing over a block's
/// border does not rebuild it each step; the edge stays 59 grids away, beyond sight and the widest zoom.
const RECENTRE_DISTANCE: i32 = 13;

/// What a new hero is told.
pub fn welcome(cx: Reader) -> Vec<Event> {
    let FirstRoad { place: neighbour, segments: route } = &cx.world.first_road;
    let mut events = vec![TravelEvent::Began];
    for end in route.first().into_iter().flat_map(|&segment| cx.world.segments[segment].ends) {
        if let RoadNode::Gate(_, side) = end {
            events.push(TravelEvent::FirstRoad { to: *neighbour, gate: Dir::CARDINAL[side] });
        }
    }
    events.push(TravelEvent::FirstStair);
    if cx.data.classes[&cx.state.hero.class].magic.is_some() {
        events.push(TravelEvent::NeedsSpellbook);
    }
    events.into_iter().map(Event::from).collect()
}

/// All that follows on the surface from the hero's having moved.
pub fn follow_hero(cx: &mut Context, from: GridPos) {
    let pos = cx.state.hero_pos();
    if pos.steps_to(cx.state.window.centre()) >= RECENTRE_DISTANCE {
        recentre(cx, pos.block());
    }
    if pos.block() != from.block() {
        enter_block(cx, from.block(), pos.block());
        outdoors::note_region(cx);
    }
    terrain::tell_rule(cx);
    match (cx.world.place_at(from), cx.world.place_at(pos)) {
        (before, Some(place)) if before.is_none_or(|before| before.id != place.id) => enter_place(cx, place),
        (Some(place), None) => cx.emit(TravelEvent::Left(place.id)),
        _ => {}
    }
}

/// Carries the hero to the free grid nearest to `pos`.
pub fn carry_to(cx: &mut Context, pos: GridPos) {
    following::set_out(cx);
    recentre(cx, pos.block());
    let is_free = |&near: &GridPos| {
        cx.map.kind(near).can_be_stood_on()
            && !cx.map.is_shut(near)
            && cx.world.bounds().contains(near)
            && cx.state.actors.creature_at(near).is_none()
    };
    let landing = [1, 4, 48].into_iter().find_map(|reach| pos.nearest(reach, is_free)).unwrap_or(pos);
    cx.state.visiting = None;
    cx.deferred.placement = Placement::InSight;
    cx.emit(Event::Carried);
    movement::displace(cx, HERO, landing, None);
}

fn recentre(cx: &mut Context, centre: BlockPos) {
    let old = cx.map.rect;
    cx.state.window = centre;
    cx.map.scroll(cx.world, cx.state);
    cx.state.actors.cover(cx.map.rect);
    set_pieces::restore_tiles(cx);
    let window = cx.map.rect;
    population::surface::unload_outside(cx, window);
    cx.deferred.unpopulated.extend(window.blocks().filter(|block| !old.contains(block.origin())));
}

/// Builds the window afresh, after a change to the world that it shows.
pub fn rebuild_window(cx: &mut Context) {
    cx.set_map(LiveMap::of_surface(cx.world, cx.state));
    set_pieces::restore_tiles(cx);
}

fn enter_block(cx: &mut Context, from: BlockPos, block: BlockPos) {
    let rules = &cx.data.rules;
    if cx.chart.distance_from_travelled(block) > 0.0 {
        cx.state.knowledge.travelled.push(block);
        cx.chart.add(rules, block);
    }
    let [before, danger] = [from, block].map(|block| cx.read().danger_at(block));
    if rules.order_rank(before) != rules.order_rank(danger) {
        cx.emit(TravelEvent::LawChanged { danger, is_worse: danger > before });
    }
}

fn enter_place(cx: &mut Context, place: &Place) {
    cx.state.knowledge.stood_in.insert(place.id);
    cx.state.knowledge.found.insert(Landmark::Place(place.id));
    if !cx.state.inhabitants(place).is_fallen() {
        super::sight::learn(cx, place.rect);
    }
    cx.emit(TravelEvent::Entered { place: place.id, inhabitants: cx.state.inhabitants(place) });
    if let Some(task) = deeds::reclaiming(cx.read(), place) {
        cx.emit(TravelEvent::CanBeWonBack(task));
    }
    winning::enter(cx, place);
    cx.emit(Event::Arrived);
}

//! Where an actor can stand, and what follows when one moves.

use super::{ActorId, HERO};
use crate::adventure::clock::Ticks;
use crate::adventure::context::{Context, Reader};
use crate::adventure::hazards::contact;
use crate::adventure::items::ground;
use crate::adventure::powers::reactions::Occasion;
use crate::adventure::town::jobs;
use crate::adventure::{Event, dungeon_rule, gates, surface, traps};
use crate::base::{Array2, Dir, GridPos, Rect};
use crate::data::{Faction, Habit, Habitat, Rules, Species, TileKind, When};

/// Whether a land creature can walk on a grid. Creatures open doors that are not locked, but not a place's gates.
#[inline]
pub fn is_walkable(cx: Reader, pos: GridPos) -> bool {
    let kind = cx.map.kind(pos);
    kind.can_be_stood_on()
        && kind != TileKind::Deep
        && (cx.state.is_underground()
            || !cx.map.is_shut(pos)
            || (cx.world.settlement_at(pos).is_some() && !cx.is_locked(pos)))
}

/// Whether a creature of this species can be on a grid.
pub fn suits(cx: Reader, species: &Species, pos: GridPos) -> bool {
    cx.bounds().contains(pos)
        && match cx.map.kind(pos) {
            kind if species.has(Habit::Aquatic) => kind.is_water(),
            TileKind::Deep => species.enters_deep_water(),
            TileKind::Lava => species.has(Habit::Flies),
            TileKind::Wall | TileKind::Rock => {
                cx.state.is_underground() && species.has(Habit::PassesWalls) && !cx.map.rect.on_border(pos)
            }
            _ => is_walkable(cx, pos),
        }
}

/// Whether an actor can be on a grid, were it vacant. Townsfolk never leave their place.
pub fn can_stand(cx: Reader, id: ActorId, pos: GridPos) -> bool {
    standing_room(cx, id)(pos)
}

/// [`can_stand`], for asking of many grids.
#[inline]
pub fn standing_room(cx: Reader<'_>, id: ActorId) -> impl Fn(GridPos) -> bool {
    let actor = &cx.state.actors[id];
    let species = actor.species(cx.data);
    let is_townsfolk = species.is_some_and(|species| species.habitat.contains(&Habitat::Streets))
        && !actor.is_with_hero()
        && !cx.state.is_underground();
    let home = if is_townsfolk { cx.world.place_at(actor.pos()) } else { None };
    move |pos| match species {
        Some(species) => {
            suits(cx, species, pos) && home.is_none_or(|place| place.rect.grown(-1).contains(pos))
        }
        None => cx.map.kind(pos).can_be_stood_on() && cx.bounds().contains(pos),
    }
}

pub fn can_enter(cx: Reader, id: ActorId, pos: GridPos) -> bool {
    cx.state.actors.is_vacant(pos) && can_stand(cx, id, pos)
}

/// The walkable, vacant grids that could be walked to from `from` within `reach`, nearest first. Teleporting only to
/// these strands nobody in a pocket of the crags.
pub fn reachable_spots(cx: Reader, from: GridPos, reach: i32) -> Vec<GridPos> {
    let area = Rect::at(from, 1, 1).grown(reach).intersection(cx.map.rect).intersection(cx.bounds());
    let mut is_reached = Array2::filled(area.origin(), area.w, area.h, false);
    if let Some(start) = is_reached.get_mut(from) {
        *start = true;
    }
    let mut grids = vec![from];
    let mut next = 0;
    while let Some(&pos) = grids.get(next) {
        next += 1;
        for near in Dir::ALL.map(|dir| pos.step(dir)) {
            if is_reached.get(near) == Some(&false)
                && cx.map.kind(near).can_be_stood_on()
                && !cx.is_locked(near)
            {
                is_reached[near] = true;
                grids.push(near);
            }
        }
    }
    let traps = &cx.state.area().traps;
    grids.retain(|&pos| {
        is_walkable(cx, pos)
            && !cx.map.is_shut(pos)
            && cx.state.actors.is_vacant(pos)
            && !traps.contains_key(&pos)
    });
    grids
}

/// The nearest of those grids that suits a species.
pub fn spot_for(cx: Reader, species: &Species, near: GridPos, reach: i32) -> Option<GridPos> {
    reachable_spots(cx, near, reach).into_iter().find(|&pos| suits(cx, species, pos))
}

/// How long a step onto this ground takes, for one whom it hinders.
pub fn step_cost(rules: &Rules, onto: TileKind) -> Ticks {
    if onto.is_slow() { Ticks::MOVE.percent(rules.slow_step) } else { Ticks::MOVE }
}

/// An actor takes a step of its own, opening any door. Those who live here know where the traps are.
pub fn walk(cx: &mut Context, id: ActorId, to: GridPos) {
    if cx.map.is_shut(to) {
        gates::open(cx, to);
    }
    if id == HERO || cx.map.is_visible(to) {
        cx.emit(Event::Moved { actor: id, from: cx.state.actors[id].pos(), to });
    }
    note_step(cx, id, to);
    arrive(cx, id, to);
    if cx.state.actors[id].faction(cx.data) == Faction::Hero {
        traps::spring(cx, id, None);
    }
    contact::enter(cx, id);
}

/// Queues what the hero's triggers may answer: a step of their own, or an enemy's that ends beside them.
fn note_step(cx: &mut Context, id: ActorId, to: GridPos) {
    let hero = cx.state.hero_pos();
    let actor = &cx.state.actors[id];
    if id == HERO {
        cx.reactions.push_back(Occasion::of(When::Steps, HERO));
    } else if to.steps_to(hero) == 1 && actor.pos().steps_to(hero) > 1 && actor.is_hostile(cx.data) {
        cx.reactions.push_back(Occasion { other: Some(id), ..Occasion::of(When::Approached, HERO) });
    }
}

/// Puts an actor on a grid that it did not walk to. Whoever put it there is credited with what a trap does.
pub fn displace(cx: &mut Context, id: ActorId, to: GridPos, by: Option<ActorId>) {
    cx.state.actors[id].readied = None;
    arrive(cx, id, to);
    traps::spring(cx, id, by);
    contact::land(cx, id, by);
}

fn arrive(cx: &mut Context, id: ActorId, to: GridPos) {
    let from = cx.state.actors[id].pos();
    cx.state.actors.move_to(id, to);
    dungeon_rule::note_move(cx, id);
    if id == HERO {
        cx.state.hero.talents.moved_on = cx.state.clock.turn();
        if !cx.state.is_underground() {
            surface::follow_hero(cx, from);
        }
        ground::auto_pick_up(cx);
        jobs::advance_errands(cx);
    }
}

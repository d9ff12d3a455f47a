//! The actors in play, found by id or by grid.

use super::{Actor, Body};
use crate::base::{Array2, GridPos, Rect};
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

/// Ids count up and are never reused, so one can be saved, and means the same actor on any floor and after a reload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ActorId(u32);

pub const HERO: ActorId = ActorId(0);
/// Well over the actors that are ever in play, so that few share a hint.
const HINTS: usize = 2048;
/// On the occupancy grid, where an `Option` would double its size.
const NOBODY: u32 = u32::MAX;

impl ActorId {
    pub fn number(self) -> u32 {
        self.0
    }
}

/// An actor's grid. Change it with [`Actors::move_to`], which keeps the occupancy grid true.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Position(GridPos);

impl Position {
    #[inline]
    pub fn get(self) -> GridPos {
        self.0
    }
}

impl From<GridPos> for Position {
    fn from(pos: GridPos) -> Self {
        Position(pos)
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Actors {
    /// In order of id, which is the order of their turns. The hero is first.
    list: Vec<Actor>,
    /// How many creatures there have ever been, which is the last id given.
    created: u32,
    /// Who was last put on each grid of the live map. It is checked on use, so it need never be wiped.
    #[serde(skip)]
    occupancy: Option<Array2<GridPos, u32>>,
    /// Where each actor was last put in the list, by the low bits of its id. It is checked on use, and saves a search.
    #[serde(skip)]
    hints: Vec<u16>,
}

/// Whether a list holds only creatures, in rising order of ids that have been given.
pub fn are_in_order(creatures: &[Actor], created: u32) -> bool {
    creatures.is_sorted_by(|first, second| first.id < second.id)
        && creatures.iter().all(|actor| actor.body != Body::Hero && (1..=created).contains(&actor.id.0))
}

impl Actors {
    pub fn new(hero: Actor, mut creatures: Vec<Actor>, created: u32) -> Actors {
        creatures.insert(0, hero);
        Actors { list: creatures, created, occupancy: None, hints: Vec::new() }
    }

    pub fn is_well_formed(&self) -> bool {
        self.list.split_first().is_some_and(|(hero, creatures)| {
            hero.id == HERO && hero.body == Body::Hero && are_in_order(creatures, self.created)
        })
    }

    pub fn created(&self) -> u32 {
        self.created
    }

    #[inline]
    pub fn hero(&self) -> &Actor {
        &self.list[0]
    }

    pub fn hero_mut(&mut self) -> &mut Actor {
        &mut self.list[0]
    }

    #[inline]
    fn index_of(&self, id: ActorId) -> Option<usize> {
        let hint = self.hints.get(id.0 as usize % HINTS).map_or(0, |&index| usize::from(index));
        if self.list.get(hint).is_some_and(|actor| actor.id == id) { Some(hint) } else { self.search_for(id) }
    }

    #[cold]
    fn search_for(&self, id: ActorId) -> Option<usize> {
        self.list.binary_search_by_key(&id, |actor| actor.id).ok()
    }

    /// Brings the hints up to date, from this index of the list on.
    fn renew_hints(&mut self, first: usize) {
        self.hints.resize(HINTS, 0);
        for (index, actor) in self.list.iter().enumerate().skip(first) {
            self.hints[actor.id.0 as usize % HINTS] = index as u16;
        }
    }

    /// None if it has left the arena, as a remembered target may have.
    #[inline]
    pub fn get(&self, id: ActorId) -> Option<&Actor> {
        self.index_of(id).map(|index| &self.list[index])
    }

    /// The hero, and every creature living or just dead.
    pub fn iter(&self) -> impl Iterator<Item = &Actor> + Clone {
        self.list.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Actor> {
        self.list.iter_mut()
    }

    /// Every living actor but the hero.
    pub fn creatures(&self) -> impl Iterator<Item = &Actor> + Clone {
        self.list[1..].iter().filter(|actor| actor.is_alive())
    }

    pub fn creatures_mut(&mut self) -> impl Iterator<Item = &mut Actor> {
        self.list[1..].iter_mut().filter(|actor| actor.is_alive())
    }

    /// The ids of the living creatures that `wanted` accepts, for a loop that changes the game.
    pub fn select(&self, wanted: impl Fn(&Actor) -> bool) -> Vec<ActorId> {
        self.creatures().filter(|actor| wanted(actor)).map(|actor| actor.id).collect()
    }

    /// Whoever is alive on a grid.
    #[inline]
    pub fn at(&self, pos: GridPos) -> Option<&Actor> {
        let id = ActorId(self.occupancy.as_ref()?.get(pos).copied().filter(|&number| number != NOBODY)?);
        self.get(id).filter(|actor| actor.pos() == pos && (actor.is_alive() || id == HERO))
    }

    #[inline]
    pub fn creature_at(&self, pos: GridPos) -> Option<&Actor> {
        self.at(pos).filter(|actor| actor.id != HERO)
    }

    #[inline]
    pub fn is_vacant(&self, pos: GridPos) -> bool {
        self.at(pos).is_none()
    }

    /// Adds a creature, made with the next id.
    pub fn add(&mut self, make: impl FnOnce(ActorId) -> Actor) -> &mut Actor {
        self.created += 1;
        let actor = make(ActorId(self.created));
        self.set_occupant(actor.pos(), Some(actor.id));
        let index = self.list.len();
        self.list.push(actor);
        self.renew_hints(index);
        &mut self.list[index]
    }

    pub fn move_to(&mut self, id: ActorId, to: GridPos) {
        self.vacate(id);
        self[id].position = to.into();
        self.set_occupant(to, Some(id));
    }

    fn vacate(&mut self, id: ActorId) {
        let pos = self[id].pos();
        // When two change places, the other is already there.
        if self.at(pos).is_some_and(|occupant| occupant.id == id) {
            self.set_occupant(pos, None);
        }
    }

    fn set_occupant(&mut self, pos: GridPos, id: Option<ActorId>) {
        if let Some(occupant) = self.occupancy.as_mut().and_then(|grid| grid.get_mut(pos)) {
            *occupant = id.map_or(NOBODY, ActorId::number);
        }
    }

    /// Builds the occupancy grid for a new live map.
    pub fn cover(&mut self, rect: Rect) {
        let mut grid = match self.occupancy.take() {
            Some(grid) if grid.width() == rect.w && grid.values().len() == (rect.w * rect.h) as usize => grid,
            _ => Array2::filled(rect.origin(), rect.w, rect.h, NOBODY),
        };
        grid.scroll_to(rect.origin());
        for actor in self.creatures().chain([self.hero()]) {
            if let Some(occupant) = grid.get_mut(actor.pos()) {
                *occupant = actor.id.0;
            }
        }
        self.occupancy = Some(grid);
        self.renew_hints(0);
    }

    /// Their ids may stay on the occupancy grid, where they no longer find anyone.
    pub fn remove_dead(&mut self) {
        if let Some(first) = self.list.iter().position(|actor| !actor.is_alive()) {
            self.list.retain(|actor| actor.is_alive() || actor.id == HERO);
            self.renew_hints(first);
        }
    }

    /// Takes every living creature out, as the hero leaves.
    pub fn take_creatures(&mut self) -> Vec<Actor> {
        self.list.drain(1..).filter(Actor::is_alive).collect()
    }

    /// Takes one creature out, to be put back somewhere else.
    pub fn take(&mut self, id: ActorId) -> Option<Actor> {
        let index = self.index_of(id).filter(|_| id != HERO)?;
        self.vacate(id);
        let actor = self.list.remove(index);
        self.renew_hints(index);
        Some(actor)
    }

    /// Puts back creatures that were taken out.
    pub fn restore(&mut self, creatures: Vec<Actor>) {
        for actor in &creatures {
            self.set_occupant(actor.pos(), Some(actor.id));
        }
        self.list.extend(creatures);
        self.list.sort_by_key(|actor| actor.id);
        self.renew_hints(0);
    }
}

/// An id that the action in hand has come by is always there, because the dead are removed only between actions.
impl Index<ActorId> for Actors {
    type Output = Actor;
    #[inline]
    fn index(&self, id: ActorId) -> &Actor {
        self.get(id).expect("the actor is in the arena")
    }
}

impl IndexMut<ActorId> for Actors {
    #[inline]
    fn index_mut(&mut self, id: ActorId) -> &mut Actor {
        let index = self.index_of(id).expect("the actor is in the arena");
        &mut self.list[index]
    }
}

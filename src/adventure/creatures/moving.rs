//! Where creatures can go, and how they find their way.

use crate::adventure::{Actor, Event, Game};
use crate::base::{Array2, Dir, GridPos, Rect};
use crate::data::{Habit, Habitat, Species, TileKind};
use std::collections::VecDeque;

/// How far hunters find their way round things.
const TRAIL_REACH: i32 = 16;

/// Steps to the hero over ground that a land creature can cross.
pub(super) type Trail = Array2<GridPos, u8>;

impl Game {
    pub(in crate::adventure) fn shift(&mut self, index: usize, to: GridPos) {
        if self.stage.is_shut_gate(to) {
            self.open_gate(to);
        }
        let creature = &mut self.state.creatures[index];
        let from = std::mem::replace(&mut creature.pos, to);
        if self.stage.sighting(to).visible {
            self.events.push(Event::Moved { actor: Actor::Creature(creature.id), from, to });
        }
    }

    /// Creatures open doors that are not locked, but not a town's gates.
    fn is_firm(&self, pos: GridPos) -> bool {
        let kind = self.stage.kind(pos);
        kind.can_be_stood_on()
            && kind != TileKind::Deep
            && (self.state.delve.is_some()
                || !self.stage.is_shut_gate(pos)
                || (self.settlement_at(pos).is_some() && !self.is_locked(pos)))
    }

    pub(in crate::adventure) fn suits(&self, species: &Species, pos: GridPos) -> bool {
        let underground = self.state.delve.is_some();
        self.bounds().contains(pos)
            && match self.stage.kind(pos) {
                kind if species.has(Habit::Aquatic) => kind.is_water(),
                TileKind::Deep => species.enters_deep_water(),
                TileKind::Lava => species.has(Habit::Flies),
                TileKind::Wall | TileKind::Rock => {
                    underground && species.has(Habit::PassesWalls) && !self.stage.rect.on_border(pos)
                }
                _ => self.is_firm(pos),
            }
    }

    /// Townsfolk never leave their place.
    pub(in crate::adventure) fn can_bear(&self, index: usize, pos: GridPos) -> bool {
        let creature = &self.state.creatures[index];
        let species = &self.data.species[&creature.species];
        let home = self.world.place_at(creature.pos).filter(|_| {
            species.habitat.contains(&Habitat::Streets) && !creature.follows && self.state.delve.is_none()
        });
        self.suits(species, pos) && home.is_none_or(|place| place.rect.grown(-1).contains(pos))
    }

    pub(in crate::adventure) fn is_vacant(&self, pos: GridPos) -> bool {
        pos != self.state.hero.pos && self.creature_at(pos).is_none()
    }

    fn ways(&self, index: usize) -> impl Iterator<Item = GridPos> {
        let from = self.state.creatures[index].pos;
        Dir::ALL
            .into_iter()
            .map(move |dir| from.step(dir))
            .filter(move |&to| self.can_bear(index, to) && self.is_vacant(to))
    }

    /// Only a hunter passes a gate or a door, which keeps the wild out of towns and guards in their vaults.
    pub(super) fn stray_step(&mut self, index: usize) -> Option<GridPos> {
        let to = self.state.creatures[index].pos.step(Dir::ALL[self.state.random.below(8)]);
        let barred = matches!(
            self.stage.kind(to),
            TileKind::Gate | TileKind::WayDown | TileKind::WayUp | TileKind::Wall | TileKind::Rock
        );
        (!barred && self.can_bear(index, to) && self.is_vacant(to)).then_some(to)
    }

    pub(super) fn step_away(&self, index: usize) -> Option<GridPos> {
        let remoteness = |pos: GridPos| (pos.distance(self.state.hero.pos) * 100.0) as u32;
        let now = remoteness(self.state.creatures[index].pos);
        self.ways(index)
            .filter(|&to| remoteness(to) > now && self.stage.kind(to) != TileKind::Gate)
            .max_by_key(|&to| remoteness(to))
    }

    pub(super) fn trail(&self) -> Trail {
        let hero = self.state.hero.pos;
        let area = Rect::at(hero, 1, 1).grown(TRAIL_REACH);
        let mut steps = Trail::filled(area.origin(), area.w, area.h, u8::MAX);
        steps[hero] = 0;
        let mut edge = VecDeque::from([hero]);
        while let Some(pos) = edge.pop_front() {
            for next in Dir::ALL.map(|dir| pos.step(dir)) {
                if steps.get(next) == Some(&u8::MAX) && steps[pos] < u8::MAX - 1 && self.is_firm(next) {
                    steps[next] = steps[pos] + 1;
                    edge.push_back(next);
                }
            }
        }
        steps
    }

    pub(super) fn step_toward_hero(&self, index: usize, trail: &Trail) -> Option<GridPos> {
        let (hero, creature) = (self.state.hero.pos, &self.state.creatures[index]);
        let species = &self.data.species[&creature.species];
        let nearness = |pos: GridPos| (pos.distance(hero) * 100.0) as u32;
        // What is not bound to the land takes the straight way while that is open.
        let is_free = species.enters_deep_water() || species.has(Habit::PassesWalls);
        let in_line = self.stage.sighting(creature.pos).in_line || species.has(Habit::PassesWalls);
        let straight = || {
            self.ways(index)
                .filter(|&to| to.steps_to(hero) < creature.pos.steps_to(hero))
                .min_by_key(|&to| nearness(to))
        };
        let remoteness = |pos: GridPos| (trail.get(pos).copied().unwrap_or(u8::MAX), nearness(pos));
        let by_trail = || {
            self.ways(index)
                .filter(|&to| remoteness(to) < remoteness(creature.pos))
                .min_by_key(|&to| remoteness(to))
        };
        (is_free && in_line).then(straight).flatten().or_else(by_trail)
    }

    /// The firm, empty grids that could be walked to from `from` within `reach`, nearest first. Teleporting only to
    /// these strands nobody in a pocket of the crags.
    pub(in crate::adventure) fn within_walk(&self, from: GridPos, reach: i32) -> Vec<GridPos> {
        let area =
            Rect::at(from, 1, 1).grown(reach).intersection(self.stage.rect).intersection(self.bounds());
        let mut reached = Array2::filled(area.origin(), area.w, area.h, false);
        if let Some(start) = reached.get_mut(from) {
            *start = true;
        }
        let (mut grids, mut next) = (vec![from], 0);
        while let Some(&pos) = grids.get(next) {
            next += 1;
            for near in Dir::ALL.map(|dir| pos.step(dir)) {
                if reached.get(near) == Some(&false)
                    && self.stage.kind(near).can_be_stood_on()
                    && !self.is_locked(near)
                {
                    reached[near] = true;
                    grids.push(near);
                }
            }
        }
        grids.retain(|&pos| {
            self.is_firm(pos)
                && !self.stage.is_shut_gate(pos)
                && self.is_vacant(pos)
                && self.state.trap_at(pos).is_none()
        });
        grids
    }
}

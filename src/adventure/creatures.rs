//! What creatures do with their turns.

use super::{Actor, Event, Game, Mood, Tone, capitalised, clock, with_article};
use crate::base::{Array2, Dir, GridPos, Rect};
use crate::data::{Temper, TileKind};
use std::collections::VecDeque;

/// Beyond this many grids from the hero, a creature with nothing to hunt stands still.
const WAKEFUL_WITHIN: i32 = 40;
/// How far hunters find their way round things.
const TRAIL_REACH: i32 = 16;
const SHY_DISTANCE: i32 = 5;
const STROLL_CHANCE: f32 = 45.0;

/// Steps to the hero over ground that a hunter can cross.
type Trail = Array2<GridPos, u8>;

impl Game {
    pub(super) fn creature_at(&self, pos: GridPos) -> Option<usize> {
        self.state.creatures.iter().position(|creature| creature.pos == pos)
    }

    pub(super) fn move_creatures(&mut self) {
        let now = self.state.clock.ticks();
        let mut trail = None;
        for index in 0..self.state.creatures.len() {
            while self.state.creatures[index].acts_at < now && self.state.hero.killed_by.is_none() {
                let ticks = self.act(index, &mut trail);
                let creature = &mut self.state.creatures[index];
                creature.acts_at += ticks * 100 / u64::from(self.data.species[&creature.species].speed);
            }
        }
    }

    /// Returns the ticks that it takes at ordinary speed.
    fn act(&mut self, index: usize, trail: &mut Option<Trail>) -> u64 {
        let (pos, hero) = (self.state.creatures[index].pos, self.state.hero.pos);
        let distance = pos.steps_to(hero);
        self.notice(index);
        let creature = &self.state.creatures[index];
        let to = match (&self.data.species[&creature.species].temper, creature.mood) {
            (_, Mood::Hunting(_)) if distance == 1 => {
                self.creature_strikes(index);
                None
            }
            (_, Mood::Hunting(_)) => self.step_toward_hero(pos, trail.get_or_insert_with(|| self.trail())),
            _ if distance > WAKEFUL_WITHIN => None,
            (Temper::Shy, _) if distance <= SHY_DISTANCE && self.stage.sighting(pos).in_line => {
                let ways = Dir::ALL.into_iter().map(|dir| pos.step(dir)).filter(|&to| self.can_wander_to(to));
                ways.max_by_key(|to| (to.distance(hero) * 100.0) as u32)
            }
            _ => {
                let to = pos.step(Dir::ALL[self.state.random.below(8)]);
                Some(to).filter(|&to| self.state.random.percent(STROLL_CHANCE) && self.can_wander_to(to))
            }
        };
        let Some(to) = to else { return clock::MOVE };
        self.shift(index, to);
        self.step_ticks(self.stage.kind(to))
    }

    fn notice(&mut self, index: usize) {
        let (turn, creature) = (self.state.clock.turn(), &mut self.state.creatures[index]);
        let species = &self.data.species[&creature.species];
        let Temper::Hostile { notices, .. } = species.temper else { return };
        let (sighting, was_idle) = (self.stage.sighting(creature.pos), creature.mood == Mood::Idle);
        let range = i32::from(notices) * if was_idle { 1 } else { 2 };
        if sighting.in_line && creature.pos.steps_to(self.state.hero.pos) <= range {
            creature.mood = Mood::Hunting(turn + u64::from(self.data.rules.hunt_lasts));
            if was_idle && sighting.visible {
                let news = format!("{} has seen you.", capitalised(&with_article(&species.name)));
                self.say(Tone::Notable, news);
            }
        } else if matches!(creature.mood, Mood::Hunting(until) if until < turn) {
            creature.mood = Mood::Idle;
        }
    }

    pub(super) fn shift(&mut self, index: usize, to: GridPos) {
        let creature = &mut self.state.creatures[index];
        let from = std::mem::replace(&mut creature.pos, to);
        if self.stage.sighting(to).visible {
            self.events.push(Event::Moved { actor: Actor::Creature(creature.id), from, to });
        }
    }

    /// Ground that a land creature can be on.
    pub(super) fn bears_creatures(&self, pos: GridPos) -> bool {
        let kind = self.stage.kind(pos);
        kind.can_be_stood_on() && kind != TileKind::Deep && !self.stage.is_shut_gate(pos)
    }

    fn is_vacant(&self, pos: GridPos) -> bool {
        self.bears_creatures(pos) && pos != self.state.hero.pos && self.creature_at(pos).is_none()
    }

    /// Only a hunter passes a gate, which keeps townsfolk in and the wild out.
    pub(super) fn can_wander_to(&self, pos: GridPos) -> bool {
        !matches!(self.stage.kind(pos), TileKind::Gate | TileKind::WayDown) && self.is_vacant(pos)
    }

    fn trail(&self) -> Trail {
        let hero = self.state.hero.pos;
        let area = Rect::at(hero, 1, 1).grown(TRAIL_REACH);
        let mut steps = Trail::filled(area.origin(), area.w, area.h, u8::MAX);
        steps[hero] = 0;
        let mut edge = VecDeque::from([hero]);
        while let Some(pos) = edge.pop_front() {
            for next in Dir::ALL.map(|dir| pos.step(dir)) {
                if steps.get(next) == Some(&u8::MAX) && steps[pos] < u8::MAX - 1 && self.bears_creatures(next)
                {
                    steps[next] = steps[pos] + 1;
                    edge.push_back(next);
                }
            }
        }
        steps
    }

    fn step_toward_hero(&self, from: GridPos, trail: &Trail) -> Option<GridPos> {
        let hero = self.state.hero.pos;
        let remoteness =
            |pos: GridPos| (trail.get(pos).copied().unwrap_or(u8::MAX), (pos.distance(hero) * 100.0) as u32);
        let ways = Dir::ALL.into_iter().map(|dir| from.step(dir));
        ways.filter(|&to| remoteness(to) < remoteness(from) && self.is_vacant(to))
            .min_by_key(|&to| remoteness(to))
    }
}

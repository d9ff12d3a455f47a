//! What the rules are given: a [`Context`] to change the game, or a [`Reader`] to ask about it.

use super::actors::{Actor, ActorId, ActorStats, Body, HERO, Mood};
use super::dungeon::FloorChange;
use super::event::{CreatureEvent, Identity, NamedItem, Participant};
use super::frontier::Law;
use super::items::{Looks, Maker};
use super::live_map::LiveMap;
use super::narration::Narrator;
use super::population::Placement;
use super::powers::reactions::Occasion;
use super::sight::Chart;
use super::{Event, Item, Names, Sheet, State};
use crate::base::{BlockPos, GridPos, Rect};
use crate::data::{GameData, Perk};
use crate::world::{World, danger_of};
use std::collections::VecDeque;

/// How far minds are sensed.
const TELEPATHY_RANGE: i32 = 20;

/// The game, borrowed for one command.
pub struct Context<'a> {
    pub data: &'a GameData,
    pub world: &'a World,
    pub looks: &'a Looks,
    pub state: &'a mut State,
    pub map: &'a mut LiveMap,
    pub chart: &'a mut Chart,
    pub law: &'a mut Law,
    pub sheet: &'a mut Sheet,
    /// What the hero has perceived so far.
    pub events: Vec<Event>,
    /// What has happened that may set off a trigger.
    pub reactions: VecDeque<Occasion>,
    pub deferred: Deferred,
}

/// Work that replaces or adds many actors, and so waits until the action in hand is over.
#[derive(Default)]
pub struct Deferred {
    pub floor_change: Option<FloorChange>,
    /// Those who are on their way with the hero, and so are in no arena.
    pub travellers: Vec<Actor>,
    /// Blocks of the surface that need creatures, and where those may be put.
    pub unpopulated: Vec<BlockPos>,
    pub placement: Placement,
}

impl Deferred {
    /// Populates a window that the hero has only just come into.
    pub fn arrival(window: Rect) -> Deferred {
        Deferred {
            unpopulated: window.blocks().collect(),
            placement: Placement::InSight,
            ..Deferred::default()
        }
    }
}

/// The whole game, secrets included, to read only.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub data: &'a GameData,
    pub world: &'a World,
    pub looks: &'a Looks,
    pub state: &'a State,
    pub map: &'a LiveMap,
    pub chart: &'a Chart,
    pub law: &'a Law,
    pub sheet: &'a Sheet,
}

impl Context<'_> {
    #[inline]
    pub fn read(&self) -> Reader<'_> {
        let Context { data, world, looks, state, map, chart, law, sheet, .. } = self;
        Reader { data, world, looks, state, map, chart, law, sheet }
    }

    pub fn emit(&mut self, event: impl Into<Event>) {
        self.events.push(event.into());
    }

    /// Emits something that a creature does, if the hero sees it.
    pub fn emit_if_seen(&mut self, id: ActorId, event: CreatureEvent) {
        let participant = self.participant(id);
        if participant.is_seen() {
            self.emit(Event::Creature(participant, event));
        }
    }

    pub fn participant(&self, id: ActorId) -> Participant {
        self.read().participant(id)
    }

    /// An item as the hero knows it now.
    pub fn named(&self, item: &Item) -> NamedItem {
        NamedItem { item: item.clone(), is_known: self.read().names().is_known(item) }
    }

    /// Rolls items from the game's own random stream.
    pub fn maker(&mut self) -> Maker<'_> {
        Maker { data: self.data, random: &mut self.state.random, artifacts: &mut self.state.artifacts }
    }

    pub fn set_map(&mut self, map: LiveMap) {
        self.state.actors.cover(map.rect);
        *self.map = map;
    }
}

impl<'a> Reader<'a> {
    pub fn stats(self, id: ActorId) -> ActorStats<'a> {
        ActorStats::of(self.data, self.sheet, &self.state.actors[id])
    }

    /// The extent of the surface, or of the hero's floor.
    pub fn bounds(self) -> Rect {
        if self.state.is_underground() { self.map.rect } else { self.world.bounds() }
    }

    /// The level of what lives where the hero is: the depth, or what the law allows.
    pub fn danger(self) -> u8 {
        match self.state.floor() {
            Some(floor) => floor.depth,
            None => self.danger_at(self.state.hero_pos().block()),
        }
    }

    pub fn danger_at(self, block: BlockPos) -> u8 {
        danger_of(self.world.tables(), self.law.at(block))
    }

    /// From 0 at night or underground to 1 by day.
    pub fn daylight(self) -> f32 {
        if self.state.is_underground() { 0.0 } else { self.state.clock.daylight(&self.data.rules) }
    }

    pub fn names(self) -> Names<'a> {
        Names::new(self.data, self.looks, &self.state.knowledge.learned)
    }

    pub fn narrator(self) -> Narrator<'a> {
        Narrator::new(self.world, self.looks)
    }

    /// An actor as the hero perceives it now.
    pub fn participant(self, id: ActorId) -> Participant {
        let actor = &self.state.actors[id];
        let identity = match (&actor.body, actor.companion()) {
            (Body::Hero, _) => Identity::Hero,
            (Body::Creature(species), Some(companion)) => {
                Identity::Companion { species: species.id(), name: companion.name }
            }
            (Body::Creature(species), None) if actor.membership.is_some() && self.map.shows(actor) => {
                Identity::Member {
                    species: species.id(),
                    captain: actor.membership.and_then(|it| it.captain),
                }
            }
            (Body::Creature(species), None) if self.map.shows(actor) => match actor.title() {
                Some(title) => Identity::Chief { species: species.id(), title: title.id() },
                None => Identity::Creature { species: species.id(), is_captain: actor.is_captain },
            },
            (Body::Creature(_), None) => Identity::Unseen,
        };
        Participant { id, pos: actor.pos(), identity }
    }

    /// Whether the hero sees an actor, or senses its mind. They always know where a companion is.
    pub fn perceives(self, actor: &Actor) -> bool {
        self.map.shows(actor)
            || actor.companion().is_some()
            || (actor.pos().steps_to(self.state.hero_pos()) <= TELEPATHY_RANGE
                && self.sheet.traits.has(Perk::Telepathy))
    }

    /// The enemies in sight that are hunting the hero, or near enough to start.
    pub fn threats(self) -> impl Iterator<Item = &'a Actor> {
        let rules = &self.data.rules;
        let range = if self.state.is_underground() { rules.dungeon_sight } else { rules.alarm_distance };
        self.state.actors.creatures().filter(move |actor| {
            let is_near = actor.pos().steps_to(self.state.hero_pos()) <= range.into();
            let is_hunting = matches!(actor.mood, Mood::Hunting(_)) && actor.target == Some(HERO);
            let is_in_sight = self.map.is_visible(actor.pos()) && self.perceives(actor);
            is_in_sight && actor.is_hostile(self.data) && (is_near || is_hunting)
        })
    }

    pub fn is_locked(self, pos: GridPos) -> bool {
        self.map.tiles.get(pos).is_some_and(|tile| tile.feature == Some(self.data.settlements.lock.id()))
    }
}

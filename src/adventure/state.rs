//! All that a save holds. Terrain is not here: it comes from the seed.

use super::{Beginning, Clock};
use crate::base::{BlockPos, GridPos, GridSet, Random};
use crate::data::{Class, Fault, Ref, Species};
use crate::world::{Landmark, PlaceId, World, WorldSpec};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub world: WorldSpec,
    /// How many have been carried out. Journal entries are numbered by it.
    pub commands: u64,
    pub hero: Hero,
    pub clock: Clock,
    pub(super) wizard: bool,
    pub(super) peace: bool,
    pub(super) random: Random,
    /// The middle block of the live window.
    pub(super) window: BlockPos,
    pub(super) creatures: Vec<Creature>,
    pub(super) creatures_made: u32,
    /// Gold on the ground.
    pub(super) loot: BTreeMap<GridPos, u32>,
    /// The grids of each open gate, and the tick from which it will close.
    pub(super) open_gates: Vec<([GridPos; 2], u64)>,
    /// The place, and the index of its establishment, that the hero is inside.
    pub(super) visiting: Option<(PlaceId, usize)>,
    pub(super) knowledge: Knowledge,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hero {
    pub name: String,
    pub class: Ref<Class>,
    pub pos: GridPos,
    pub health: i32,
    pub max_health: i32,
    pub gold: u32,
    pub killed_by: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CreatureId(pub(super) u32);

impl CreatureId {
    pub fn number(self) -> u32 {
        self.0
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Creature {
    pub id: CreatureId,
    pub species: Ref<Species>,
    pub pos: GridPos,
    pub health: i32,
    pub mood: Mood,
    pub(super) acts_at: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mood {
    Idle,
    /// Until this turn, unless it sees the hero again.
    Hunting(u64),
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Knowledge {
    pub seen: GridSet,
    pub travelled: BTreeSet<BlockPos>,
    pub found: BTreeSet<Landmark>,
    pub stood_in: BTreeSet<PlaceId>,
}

impl State {
    pub(super) fn new(world: &World, beginning: &Beginning, seen: GridSet) -> Self {
        let class = &world.data.classes[beginning.class];
        let pos = world.home().layout.meeting_point;
        Self {
            world: world.spec,
            commands: 0,
            hero: Hero {
                name: beginning.name.clone(),
                class: world.data.classes.refer(beginning.class),
                pos,
                health: class.health.into(),
                max_health: class.health.into(),
                gold: class.gold,
                killed_by: None,
            },
            clock: Clock::starting_at(world.data.rules.start_minute),
            wizard: beginning.wizard,
            peace: false,
            random: world.spec.seed.part("adventure").stream(),
            window: pos.block(),
            creatures: Vec::new(),
            creatures_made: 0,
            loot: BTreeMap::new(),
            open_gates: Vec::new(),
            visiting: None,
            knowledge: Knowledge {
                seen,
                travelled: [pos.block()].into(),
                found: [Landmark::Place(PlaceId::HOME)].into(),
                stood_in: [PlaceId::HOME].into(),
            },
        }
    }

    /// Finds the content that a loaded state names, and checks that the state belongs in this world.
    pub(super) fn link(&mut self, world: &World) -> Result<(), Fault> {
        world.data.classes.link([&mut self.hero.class])?;
        world.data.species.link(self.creatures.iter_mut().map(|creature| &mut creature.species))?;

        let (knowledge, bounds) = (&self.knowledge, world.bounds());
        let places = knowledge.stood_in.iter().chain(self.visiting.iter().map(|(place, _)| place));
        let mut landmarks =
            places.map(|&place| Landmark::Place(place)).chain(knowledge.found.iter().copied());
        let sound = bounds.contains(self.hero.pos)
            && world.land.cells.contains(self.window)
            && self.window.steps_to(self.hero.pos.block()) <= 1
            && self.hero.max_health > 0
            && self.creatures.iter().all(|creature| bounds.contains(creature.pos))
            && self.loot.keys().all(|&pos| bounds.contains(pos))
            && knowledge.travelled.iter().all(|&block| world.land.cells.contains(block))
            && landmarks.all(|landmark| world.landmarks().any(|real| real == landmark))
            && self.visiting.is_none_or(|(place, index)| index < world.place(place).establishments.len());
        Fault::unless(sound, "", "it describes things that are not in its world")
    }
}

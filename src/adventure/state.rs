//! All that a save holds. Terrain is not here: it comes from the seed.

use super::creatures::Fate;
use super::delve::{Delve, Level};
use super::frontier::Frontier;
use super::items::Piles;
use super::town::{Stock, Visit};
use super::traps::Snare;
use super::{Beginning, Clock, Creature, Hero, Item, Job, Task};
use crate::base::{BlockPos, GridPos, GridSet, Random};
use crate::data::Fault;
use crate::world::{FloorId, Landmark, PlaceId, World, WorldSpec};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// No count gets near this in play.
const ABSURD: u32 = 1 << 30;

/// Where a key is a string, it is the id of some content.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub world: WorldSpec,
    /// How many have been carried out. Journal entries are numbered by it.
    pub commands: u64,
    pub hero: Hero,
    pub clock: Clock,
    pub ending: Option<Ending>,
    pub(super) wizard: bool,
    pub(super) peace: bool,
    pub(super) random: Random,

    /// The middle block of the live window.
    pub(super) window: BlockPos,
    pub(super) surface_piles: Piles,
    /// The grids of each open gate, and the tick from which it will close.
    pub(super) open_gates: Vec<([GridPos; 2], u64)>,
    pub(super) delve: Option<Delve>,
    pub(super) levels: BTreeMap<FloorId, Level>,

    /// In the live window, or on the hero's floor.
    pub(super) creatures: Vec<Creature>,
    pub(super) creatures_made: u32,
    pub(super) uniques: BTreeMap<String, Fate>,
    pub(super) frontier: Frontier,
    pub(super) artifacts: BTreeSet<String>,

    pub(super) visiting: Option<Visit>,
    pub(super) stocks: BTreeMap<String, Stock>,
    pub(super) house: Vec<Item>,
    pub(super) jobs: Vec<Job>,
    pub(super) jobs_taken: BTreeMap<PlaceId, u32>,
    pub(super) knowledge: Knowledge,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    /// By what.
    Killed(String),
    Won,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Knowledge {
    pub seen: GridSet,
    /// The blocks stood in, in the order that they were first reached.
    pub travelled: Vec<BlockPos>,
    pub found: BTreeSet<Landmark>,
    /// Those of the found that have not been seen.
    pub dreamed: BTreeSet<Landmark>,
    pub stood_in: BTreeSet<PlaceId>,
    /// The kinds of potion and scroll that are known.
    pub learned: BTreeSet<String>,
    /// Each creature met, and how many of it were killed.
    pub kills: BTreeMap<String, u32>,
}

impl State {
    pub(super) fn new(world: &World, beginning: &Beginning) -> Self {
        let hero = Hero::new(&world.data, beginning, world.home().layout.meeting_point);
        let mut knowledge = Knowledge {
            travelled: vec![hero.pos.block()],
            found: [Landmark::Place(PlaceId::HOME)].into(),
            stood_in: [PlaceId::HOME].into(),
            learned: hero.pack.iter().map(|(_, item)| item.kind.name().into()).collect(),
            ..Knowledge::default()
        };
        world.home().rect.grids().for_each(|pos| knowledge.seen.insert(pos));
        Self {
            world: world.spec,
            commands: 0,
            clock: Clock::starting_at(world.data.rules.start_minute),
            ending: None,
            wizard: beginning.wizard,
            peace: false,
            random: world.spec.seed.part("adventure").stream(),
            window: hero.pos.block(),
            surface_piles: Piles::new(),
            open_gates: Vec::new(),
            delve: None,
            levels: BTreeMap::new(),
            creatures: Vec::new(),
            creatures_made: 0,
            uniques: BTreeMap::new(),
            frontier: Frontier::default(),
            artifacts: BTreeSet::new(),
            visiting: None,
            stocks: BTreeMap::new(),
            house: Vec::new(),
            jobs: Vec::new(),
            jobs_taken: BTreeMap::new(),
            hero,
            knowledge,
        }
    }

    pub(super) fn level(&self) -> Option<&Level> {
        self.levels.get(&self.delve?.floor)
    }

    pub(super) fn level_mut(&mut self) -> Option<&mut Level> {
        self.levels.get_mut(&self.delve?.floor)
    }

    /// Those of the surface, or of the hero's floor.
    pub(super) fn piles(&self) -> &Piles {
        self.level().map_or(&self.surface_piles, |level| &level.piles)
    }

    pub(super) fn piles_mut(&mut self) -> &mut Piles {
        let level = self.delve.and_then(|delve| self.levels.get_mut(&delve.floor));
        level.map_or(&mut self.surface_piles, |level| &mut level.piles)
    }

    pub(super) fn trap_at(&self, pos: GridPos) -> Option<&Snare> {
        self.level()?.traps.get(&pos)
    }

    pub fn greatest_depth(&self) -> u8 {
        self.levels.keys().map(|floor| floor.depth).max().unwrap_or(0)
    }

    /// The deepest reached in each dungeon, from the shallowest of them.
    pub(super) fn deepest_floors(&self) -> Vec<FloorId> {
        let by_mouth: BTreeMap<_, _> = self.levels.keys().map(|&floor| (floor.mouth, floor)).collect();
        let mut floors: Vec<FloorId> = by_mouth.into_values().collect();
        floors.sort_by_key(|floor| floor.depth);
        floors
    }

    /// Finds the content that a loaded state names, and checks that the state belongs in this world.
    pub(super) fn link(&mut self, world: &World) -> Result<(), Fault> {
        let (data, hero) = (&*world.data, &mut self.hero);
        data.classes.link([&mut hero.class])?;
        data.peoples.link([&mut hero.people])?;
        data.mutations.link(&mut hero.mutations)?;
        let (mut items, mut creatures): (Vec<&mut Item>, Vec<&mut Creature>) =
            (hero.pack.items_mut().collect(), self.creatures.iter_mut().collect());
        let mut piles: Vec<&mut Piles> = vec![&mut self.surface_piles];
        for level in self.levels.values_mut() {
            data.traps.link(level.traps.values_mut().map(|snare| &mut snare.trap))?;
            creatures.extend(&mut level.creatures);
            piles.push(&mut level.piles);
        }
        for creature in creatures {
            data.species.link([&mut creature.species])?;
            items.extend(&mut creature.stolen);
        }
        for fate in self.uniques.values_mut() {
            if let Fate::Wounded { stolen, .. } = fate {
                items.extend(stolen);
            }
        }
        items.extend(
            piles.into_iter().flat_map(|piles| piles.values_mut().flatten()).map(|lying| &mut lying.item),
        );
        items.extend(self.stocks.values_mut().flat_map(|stock| &mut stock.items).chain(&mut self.house));
        let absurd = "it holds a number that no game could reach";
        Fault::unless(items.iter().all(|item| item.count < ABSURD), "", absurd)?;
        items.into_iter().try_for_each(|item| item.link(data))?;
        Fault::unless(self.is_plausible(), "", absurd)?;
        for job in self.jobs.iter_mut().chain(self.visiting.iter_mut().flat_map(|visit| &mut visit.offer)) {
            if let Task::Bounty(species) | Task::Hunt(species) = &mut job.task {
                data.species.link([species])?;
            }
        }
        Fault::unless(self.belongs_in(world), "", "it describes things that are not in its world")
    }

    fn is_plausible(&self) -> bool {
        let (hero, is_small) = (&self.hero, |number: i32| number.unsigned_abs() < ABSURD);
        self.clock.is_plausible()
            && self.commands.max(self.creatures_made.into()) < u64::from(u32::MAX / 2)
            && [hero.health, hero.mana, hero.fuel].into_iter().all(is_small)
            && hero.recovering.0.abs().max(hero.recovering.1.abs()) <= 1.0
            && self.creatures.iter().all(|it| is_small(it.health) && is_small(it.max_health))
    }

    fn belongs_in(&self, world: &World) -> bool {
        let (knowledge, bounds) = (&self.knowledge, world.bounds());
        let places = knowledge.stood_in.iter();
        let landmarks = places.map(|&place| Landmark::Place(place)).chain(knowledge.found.iter().copied());
        let landmarks = landmarks.chain(self.frontier.deeds.iter().map(|deed| deed.at));
        let mut landmarks = landmarks.chain(self.levels.keys().map(|floor| Landmark::Mouth(floor.mouth)));
        let above = self.delve.map_or(self.hero.pos, |delve| delve.entrance);
        bounds.contains(above)
            && world.land.cells.contains(self.window)
            && self.window.steps_to(above.block()) <= 1
            && self.creatures.iter().all(|creature| bounds.contains(creature.pos) && creature.max_health > 0)
            && self.surface_piles.keys().all(|&pos| bounds.contains(pos))
            && knowledge.travelled.iter().all(|&block| world.land.cells.contains(block))
            && landmarks.all(|landmark| world.landmarks().any(|real| real == landmark))
            && self.levels.keys().all(|&floor| world.floor_beside(floor, 0).is_some())
            && self.delve.is_none_or(|delve| {
                self.levels.contains_key(&delve.floor) && delve.floor.rect().contains(self.hero.pos)
            })
            && self.frontier.seen.iter().all(|id| usize::from(id.0) < world.settlements.len())
    }
}

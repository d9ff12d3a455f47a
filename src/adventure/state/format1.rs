//! A state as format 1 stored it, and how it becomes today's. Types that have not changed shape are shared.

use super::Knowledge;
use crate::adventure::actors::{Actor, ActorId, Actors, Body, Controller, HERO, Mood, Readied};
use crate::adventure::area::{Area, GridChange};
use crate::adventure::clock::Ticks;
use crate::adventure::combat::{Death, Source};
use crate::adventure::dungeon::{Underground, VisitedFloor};
use crate::adventure::frontier::Deed;
use crate::adventure::hero::{Recall, Recovering};
use crate::adventure::items::{Pack, Piles};
use crate::adventure::population::uniques::Fate;
use crate::adventure::town::jobs::{Progress, Terms};
use crate::adventure::town::{self, Stock};
use crate::adventure::traps::PlacedTrap;
use crate::adventure::{self, Clock, Item, Posting, Statuses, Task};
use crate::base::{BlockPos, GridPos, GridSet, Random};
use crate::data::{Class, Mutation, People, Ref, Species, Status};
use crate::world::{FloorId, Landmark, MouthId, PlaceId, SettlementId, WorldSpec};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    world: WorldSpec,
    commands: u64,
    hero: Hero,
    clock: Clock,
    ending: Option<Ending>,
    wizard: bool,
    peace: bool,
    random: Random,
    window: BlockPos,
    surface_piles: Piles,
    open_gates: Vec<([GridPos; 2], Ticks)>,
    delve: Option<Underground>,
    levels: BTreeMap<FloorId, Level>,
    creatures: Vec<Creature>,
    creatures_made: u32,
    uniques: BTreeMap<String, Fate>,
    frontier: Frontier,
    artifacts: BTreeSet<String>,
    visiting: Option<Visit>,
    stocks: BTreeMap<String, Stock>,
    house: Vec<Item>,
    jobs: Vec<Job>,
    jobs_taken: BTreeMap<PlaceId, u32>,
    knowledge: KnowledgeAndGrids,
}

#[derive(Deserialize)]
enum Ending {
    Killed(String),
    Won,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Hero {
    name: String,
    class: Ref<Class>,
    people: Ref<People>,
    pos: GridPos,
    health: i32,
    mana: i32,
    recovering: (f32, f32),
    gold: u32,
    experience: u32,
    peak_experience: u32,
    gained: [i16; 5],
    drained: [i16; 5],
    statuses: Statuses,
    mutations: Vec<Ref<Mutation>>,
    pack: Pack,
    food: f32,
    fuel: i32,
    recall: Option<(u16, MouthId)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Creature {
    id: ActorId,
    species: Ref<Species>,
    pos: GridPos,
    health: i32,
    max_health: i32,
    mood: Mood,
    acts_at: Ticks,
    #[serde(default)]
    statuses: Statuses,
    #[serde(default)]
    readied: Option<(usize, GridPos)>,
    #[serde(default)]
    stolen: Vec<Item>,
    #[serde(default)]
    conjured: bool,
    #[serde(default)]
    post: Option<GridPos>,
    #[serde(default)]
    is_captain: bool,
    #[serde(default)]
    is_angered: bool,
    #[serde(default)]
    follows: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Level {
    seen: GridSet,
    lit: GridSet,
    opened: BTreeSet<GridPos>,
    piles: Piles,
    traps: BTreeMap<GridPos, PlacedTrap>,
    creatures: Vec<Creature>,
    left_at: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Frontier {
    deeds: Vec<Deed>,
    emptied: BTreeSet<GridPos>,
    looted: BTreeSet<GridPos>,
    opened: BTreeSet<GridPos>,
    seen: BTreeSet<SettlementId>,
    angry: BTreeSet<SettlementId>,
    waiting: Option<GridPos>,
    posting: Option<Posting>,
    waystations: Vec<PlaceId>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct KnowledgeAndGrids {
    seen: GridSet,
    travelled: Vec<BlockPos>,
    found: BTreeSet<Landmark>,
    dreamed: BTreeSet<Landmark>,
    stood_in: BTreeSet<PlaceId>,
    learned: BTreeSet<String>,
    kills: BTreeMap<String, u32>,
}

fn opened(grids: BTreeSet<GridPos>) -> impl Iterator<Item = (GridPos, GridChange)> {
    grids.into_iter().map(|pos| (pos, GridChange::Opened))
}

impl From<State> for adventure::State {
    fn from(old: State) -> Self {
        let Frontier { deeds, emptied, looted, opened: doors, seen, angry, waiting, posting, waystations } =
            old.frontier;
        let frontier = adventure::frontier::Frontier {
            deeds,
            emptied,
            looted,
            seen,
            angry,
            waiting,
            posting,
            waystations,
        };
        let KnowledgeAndGrids { seen, travelled, found, dreamed, stood_in, learned, kills } = old.knowledge;
        let gates = (old.open_gates.into_iter())
            .flat_map(|(gate, until)| gate.map(|leaf| (leaf, GridChange::GateOpen { until })));
        let (hero, hero_actor) = old.hero.split();
        Self {
            world: old.world,
            commands: old.commands,
            hero,
            clock: old.clock,
            ending: old.ending.map(Into::into),
            wizard: old.wizard,
            peace: old.peace,
            random: old.random,
            window: old.window,
            surface: Area {
                seen: seen.into(),
                changes: opened(doors).chain(gates).collect(),
                piles: old.surface_piles,
                ..Area::default()
            },
            floors: old
                .levels
                .into_iter()
                .map(|(id, level)| (id, VisitedFloor::from(level).into()))
                .collect(),
            underground: old.delve,
            actors: Actors::new(
                hero_actor,
                old.creatures.into_iter().map(Into::into).collect(),
                old.creatures_made,
            ),
            uniques: old.uniques,
            frontier,
            campaign: crate::campaign::Campaign::new(old.world.seed, old.clock.minutes()),
            news: Default::default(),
            outdoors: Default::default(),
            winnings: Default::default(),
            rilmani: Default::default(),
            dealings: Default::default(),
            wounded_quarry: Default::default(),
            artifacts: old.artifacts,
            visiting: old.visiting.map(Into::into),
            conversation: None,
            pins: Vec::new(),
            stocks: old.stocks.into(),
            house: old.house,
            boards: Default::default(),
            story: Default::default(),
            jobs: old.jobs.into_iter().map(Into::into).collect(),
            rations: BTreeMap::new(),
            // The days were not kept. Day 0 is before any game began.
            last_hired: old.jobs_taken.into_keys().map(|place| (place, 0)).collect(),
            knowledge: Knowledge { travelled: travelled.into(), found, dreamed, stood_in, learned, kills },
        }
    }
}

impl From<Ending> for adventure::Ending {
    fn from(old: Ending) -> Self {
        match old {
            Ending::Killed(cause) => Self::Killed(Death { killer: None, source: Source::Recorded(cause) }),
            Ending::Won => Self::Won,
        }
    }
}

impl Hero {
    fn split(self) -> (adventure::Hero, Actor) {
        // Full health was not stored. Resuming the game works it out.
        let mut actor = Actor::hero(self.pos, self.health.max(1));
        actor.health = self.health;
        actor.statuses = self.statuses;
        let (health, mana) = self.recovering;
        let hero = adventure::Hero {
            name: self.name,
            class: self.class,
            people: self.people,
            mana: self.mana,
            recovering: Recovering { health, mana },
            gold: self.gold,
            experience: self.experience,
            peak_experience: self.peak_experience,
            gained: self.gained,
            drained: self.drained,
            mutations: self.mutations,
            pack: self.pack,
            food: self.food,
            fuel: self.fuel,
            recall: self.recall.map(|(turns_left, mouth)| Recall { turns_left, mouth }),
            talents: Default::default(),
            boons: Vec::new(),
            keepsakes: Default::default(),
        };
        (hero, actor)
    }
}

impl From<Creature> for Actor {
    /// In format 1 a creature could only hunt, flee or be poisoned by the hero.
    fn from(old: Creature) -> Self {
        let is_wasting = old.statuses.has(Status::Poisoned) || old.statuses.has(Status::Cut);
        Actor {
            id: old.id,
            body: Body::Creature(old.species),
            faction: None,
            ally: None,
            controller: if old.follows { Controller::Follower } else { Controller::Computer },
            target: matches!(old.mood, Mood::Hunting(_) | Mood::Fleeing(_)).then_some(HERO),
            position: old.pos.into(),
            health: old.health,
            max_health: old.max_health,
            statuses: old.statuses,
            afflicted_by: is_wasting.then_some(HERO),
            mood: old.mood,
            acts_at: old.acts_at,
            readied: old.readied.map(|(ability, aim)| Readied { ability, aim }),
            stolen: old.stolen,
            post: old.post,
            is_summoned: old.conjured,
            is_captain: old.is_captain,
            rank: None,
            phases_begun: None,
            is_angered: old.is_angered,
            membership: None,
        }
    }
}

impl From<Level> for VisitedFloor {
    fn from(old: Level) -> Self {
        let changes = opened(old.opened).collect();
        VisitedFloor {
            area: Area {
                seen: old.seen.into(),
                lit: old.lit,
                changes,
                piles: old.piles,
                traps: old.traps,
                ..Area::default()
            },
            creatures: old.creatures.into_iter().map(Into::into).collect(),
            left_at: old.left_at,
            impending: Vec::new(),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Job {
    task: Task,
    title: String,
    terms: String,
    at: GridPos,
    pay: u32,
    progress: (u8, u8),
}

impl From<Job> for adventure::Job {
    fn from(old: Job) -> Self {
        let Job { task, title, terms, at, pay, progress: (done, needed) } = old;
        Self {
            task,
            terms: Terms::Written { title, terms },
            at,
            pay,
            progress: Progress { done, needed },
            commission: None,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Visit {
    door: GridPos,
    offer: Option<Job>,
}

impl From<Visit> for town::Visit {
    fn from(old: Visit) -> Self {
        Self { door: old.door, offer: old.offer.map(Into::into), notices: Vec::new() }
    }
}

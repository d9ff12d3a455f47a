//! All that a save holds. Terrain is not here: it comes from the seed.

mod checks;
mod checksum;
pub mod format1;
mod link;

use super::actors::{Actor, ActorId, Actors, HERO};
use super::area::Area;
use super::combat::Death;
use super::dungeon::{Underground, VisitedFloor};
use super::frontier::Frontier;
use super::items::is_default;
use super::news::News;
use super::outdoors::Outdoors;
use super::parties::Dealings;
use super::pins::Pin;
use super::population::uniques::Fate;
use super::rilmani::Account;
use super::tale::Story;
use super::talk::Conversation;
use super::town::board::Boards;
use super::town::{Stock, Visit};
use super::winning::Winnings;
use super::{Beginning, Clock, Hero, Item, Job, Sheet, Statuses};
use crate::base::{BlockPos, Digested, GridPos, Random};
use crate::campaign::{Campaign, Member};
use crate::data::{Fault, Inhabitants};
use crate::world::{FloorId, Landmark, Place, PlaceId, Settlement, World, WorldSpec};
use link::Link;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The saved game. Where a key is a string, it is the id of some content.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub world: WorldSpec,
    /// How many have been carried out. Journal entries are numbered by it.
    pub commands: u64,
    pub hero: Hero,
    pub clock: Clock,
    pub ending: Option<Ending>,
    /// Whether wizard commands are allowed, and whether one has stopped creatures from coming.
    pub(super) wizard: bool,
    pub(super) peace: bool,
    pub(super) random: Random,

    /// The middle block of the live window.
    pub(super) window: BlockPos,
    pub(super) surface: Area,
    pub(super) floors: BTreeMap<FloorId, Digested<VisitedFloor>>,
    pub(super) underground: Option<Underground>,

    /// The hero, and the creatures in the live window or on the hero's floor.
    pub(super) actors: Actors,
    pub(super) uniques: BTreeMap<String, Fate>,
    pub(super) frontier: Frontier,
    pub(super) campaign: Campaign,
    pub(super) news: News,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) outdoors: Outdoors,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) winnings: Winnings,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) rilmani: Account,
    pub(super) dealings: Dealings,
    /// Those of a bounty that were hurt, and then left outside the live window.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) wounded_quarry: BTreeMap<GridPos, Member>,
    /// The artifacts that exist, or have.
    pub(super) artifacts: BTreeSet<String>,

    pub(super) visiting: Option<Visit>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) conversation: Option<Conversation>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) pins: Vec<Pin>,
    pub(super) stocks: Digested<BTreeMap<String, Stock>>,
    /// How many of each rationed staple the hero has bought.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) rations: BTreeMap<String, u32>,
    /// What is stored in the hero's house.
    pub(super) house: Vec<Item>,
    pub(super) jobs: Vec<Job>,
    /// The day on which the hero last took a job in each place.
    pub(super) last_hired: BTreeMap<PlaceId, u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) boards: Boards,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) story: Story,
    pub(super) knowledge: Knowledge,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Killed(Death),
    Won,
}

/// What the hero has learned, besides the grids seen.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Knowledge {
    /// The blocks stood in, in the order that they were first reached.
    pub travelled: Digested<Vec<BlockPos>>,
    pub found: BTreeSet<Landmark>,
    /// Those of the found that have not been seen.
    pub dreamed: BTreeSet<Landmark>,
    pub stood_in: BTreeSet<PlaceId>,
    /// The kinds of potion and scroll that are known.
    pub learned: BTreeSet<String>,
    /// Each species met, and how many of it the hero has killed.
    pub kills: BTreeMap<String, u32>,
}

impl State {
    pub(super) fn new(world: &World, beginning: &Beginning) -> Self {
        let hero = Hero::new(&world.data, beginning);
        let pos = world.home().layout.meeting_point;
        let health = Sheet::of(&world.data, &hero, &Statuses::default()).max_health;
        let knowledge = Knowledge {
            travelled: vec![pos.block()].into(),
            found: [Landmark::Place(PlaceId::HOME)].into(),
            stood_in: [PlaceId::HOME].into(),
            learned: hero.pack.iter().map(|(_, item)| item.kind.name().into()).collect(),
            ..Knowledge::default()
        };
        let mut surface = Area::default();
        for pos in world.home().rect.grids() {
            surface.seen.insert(pos);
        }
        Self {
            world: world.spec,
            commands: 0,
            hero,
            clock: Clock::starting_at(world.data.rules.start_minute),
            ending: None,
            wizard: beginning.wizard,
            peace: false,
            random: world.spec.seed.part("adventure").stream(),
            window: pos.block(),
            surface,
            floors: BTreeMap::new(),
            underground: None,
            actors: Actors::new(Actor::hero(pos, health), Vec::new(), 0),
            uniques: BTreeMap::new(),
            frontier: Frontier::default(),
            campaign: Campaign::new(world.spec.seed, world.data.rules.start_minute.into()),
            news: News::default(),
            outdoors: Outdoors::default(),
            winnings: Winnings::default(),
            rilmani: Account::default(),
            dealings: Dealings::default(),
            wounded_quarry: BTreeMap::new(),
            artifacts: BTreeSet::new(),
            visiting: None,
            conversation: None,
            pins: Vec::new(),
            stocks: Digested::default(),
            house: Vec::new(),
            rations: BTreeMap::new(),
            jobs: Vec::new(),
            last_hired: BTreeMap::new(),
            boards: Boards::default(),
            story: Story::default(),
            knowledge,
        }
    }

    /// Finds the content that a loaded state names, and checks that it can be played in this world.
    pub(super) fn prepare(&mut self, world: &World) -> Result<(), Fault> {
        self.link(&world.data)?;
        super::points::reconcile(self, world);
        checks::check(self, world)?;
        self.winnings.adopt(world, self.frontier.deeds.iter().map(|deed| deed.at), self.clock.day());
        Ok(())
    }

    pub(super) fn hero_pos(&self) -> GridPos {
        self.actors.hero().pos()
    }

    /// Where the hero is on the surface, or where they left it.
    pub(super) fn surface_pos(&self) -> GridPos {
        self.underground.map_or(self.hero_pos(), |underground| underground.entrance)
    }

    /// Whether anything can still happen to an actor. Nothing touches a hero who has won.
    pub(super) fn is_in_play(&self, id: ActorId) -> bool {
        if id == HERO { self.ending.is_none() } else { self.actors.get(id).is_some_and(Actor::is_alive) }
    }

    pub(super) fn is_underground(&self) -> bool {
        self.underground.is_some()
    }

    /// The floor that the hero is on.
    pub(super) fn floor(&self) -> Option<FloorId> {
        self.underground.map(|underground| underground.floor)
    }

    /// The floors that have been visited, but for caves.
    pub(super) fn dungeon_floors(&self) -> impl Iterator<Item = FloorId> {
        self.floors.keys().copied().filter(|floor| !floor.mouth.is_cave())
    }

    /// The surface, or the hero's floor.
    pub(super) fn area(&self) -> &Area {
        self.floor().and_then(|id| self.floors.get(&id)).map_or(&self.surface, |floor| &floor.area)
    }

    pub(super) fn area_mut(&mut self) -> &mut Area {
        self.floor()
            .and_then(|id| self.floors.get_mut(&id))
            .map_or(&mut self.surface, |floor| &mut floor.area)
    }

    /// The place that the hero is in.
    pub(super) fn place<'w>(&self, world: &'w World) -> Option<&'w Place> {
        world.place_at(self.hero_pos()).filter(|_| !self.is_underground())
    }

    /// The settlement that a live grid is in.
    pub(super) fn settlement_at<'w>(&self, world: &'w World, pos: GridPos) -> Option<&'w Settlement> {
        world.settlement_at(pos).filter(|_| !self.is_underground())
    }

    /// Who lives in a place now.
    pub(super) fn inhabitants(&self, place: &Place) -> Inhabitants {
        if self.frontier.is_restored(place.id) {
            Inhabitants::Villagers
        } else if self.campaign.holds(place.id) {
            Inhabitants::Monsters
        } else {
            place.inhabitants
        }
    }

    /// How many times a place has fallen, whether or not the hero knows.
    pub fn places_lost(&self) -> u32 {
        self.campaign.places_lost()
    }

    pub fn greatest_depth(&self) -> u8 {
        self.deepest_floors().last().map_or(0, |floor| floor.depth)
    }

    /// The deepest floor reached in each dungeon, from the shallowest of them.
    pub(super) fn deepest_floors(&self) -> Vec<FloorId> {
        let mut floors = Vec::new();
        // Floors are in order of mouth and then depth, so each step passes over a whole dungeon.
        let mut deepest = self.floors.keys().next_back();
        while let Some(&floor) = deepest {
            floors.extend((!floor.mouth.is_cave()).then_some(floor));
            deepest = self.floors.range(..FloorId { depth: 0, ..floor }).next_back().map(|(id, _)| id);
        }
        floors.reverse();
        floors.sort_by_key(|floor| floor.depth);
        floors
    }
}

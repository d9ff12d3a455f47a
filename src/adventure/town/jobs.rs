//! Jobs in hand: taking them, keeping count, and paying.

use super::board::{self, Commission, Reward};
use super::{Choice, Deal};
use crate::adventure::actors::Mood;
use crate::adventure::clock::Ticks;
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::TownEvent;
use crate::adventure::frontier::settlers;
use crate::adventure::population::{self, Placement, uniques};
use crate::adventure::{Refusal, State};
use crate::base::{BlockPos, GridPos};
use crate::campaign::PartyId;
use crate::data::{Id, Ref, Species};
use crate::world::{FloorId, Landmark, PlaceId};
use serde::{Deserialize, Serialize};

/// Work that an inn offers, or that the hero has taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Job {
    pub task: Task,
    pub terms: Terms,
    /// Where it leads, on the surface.
    pub at: GridPos,
    pub pay: u32,
    pub progress: Progress,
    /// For one that was a notice on a board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commission: Option<Box<Commission>>,
}

/// What must be done for a job.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    /// To kill several of a species.
    Bounty(Ref<Species>),
    /// To kill a unique.
    Hunt(Ref<Species>),
    /// To reach a parcel on a floor.
    Fetch(FloorId),
    /// To reach a place.
    Letter(PlaceId),
    /// To win a fallen place back.
    Restore(PlaceId),
    /// To reach a spot in open country. This is where the search began.
    Search(GridPos),
    /// To lift the siege of a place.
    Relieve(PlaceId),
    /// To break a warband.
    Rout(PartyId),
}

/// What the hero was told on being offered a job, beyond its task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Terms {
    Offered {
        /// The door that directions are given from.
        from: GridPos,
        /// The thing to be fetched, as the data names it.
        parcel: Option<String>,
        /// The danger of the place to be won back.
        danger: Option<DangerRange>,
        /// King Nobody has taken that place since the game began, so it has a garrison whatever the seed gave it.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        is_conquered: bool,
    },
    /// Format 1 stored only the sentences.
    Written { title: String, terms: String },
}

/// The least and the worst of several danger levels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DangerRange {
    pub least: u8,
    pub worst: u8,
}

/// How far a job has got, in kills or in its one step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub done: u8,
    pub needed: u8,
}

impl Task {
    /// The place or dungeon that it names, if any.
    pub fn landmark(&self) -> Option<Landmark> {
        match *self {
            Task::Fetch(floor) => Some(Landmark::Mouth(floor.mouth)),
            Task::Letter(place) | Task::Restore(place) | Task::Relieve(place) => Some(Landmark::Place(place)),
            Task::Bounty(_) | Task::Hunt(_) | Task::Search(_) | Task::Rout(_) => None,
        }
    }
}

impl Job {
    pub fn is_done(&self) -> bool {
        self.progress.done >= self.progress.needed
    }

    /// What it gives besides gold.
    pub fn reward(&self) -> Option<&Reward> {
        self.commission.as_ref()?.reward.as_ref()
    }

    /// Whether it is a search that has led on from where it began.
    pub fn has_moved(&self) -> bool {
        matches!(self.task, Task::Search(first) if first != self.at)
    }

    /// The species that it is to kill, if any.
    pub fn quarry(&self) -> Option<Id<Species>> {
        if let Task::Bounty(species) | Task::Hunt(species) = &self.task { Some(species.id()) } else { None }
    }
}

/// A deal that takes a job on, unless the hero has too many.
pub(super) fn choice_to_take(cx: Reader, deal: Deal) -> Choice {
    let most = cx.data.rules.jobs.most;
    Choice::free(cx, deal).refused_if(cx.state.jobs.len() >= most, Refusal::TooManyJobs(most))
}

/// The offer, if there is one, and then each job in hand.
pub(super) fn choices(cx: Reader, offer: Option<&Job>) -> Vec<Choice> {
    let jobs = &cx.state.jobs;
    let offer = offer.map(|job| choice_to_take(cx, Deal::Accept(job.clone())));
    let reports = jobs.iter().enumerate().map(|(index, job)| {
        let lacks_room =
            matches!(job.reward(), Some(Reward::Gear(item)) if !cx.state.hero.pack.has_room(cx.data, item));
        Choice::free(cx, Deal::Report(index))
            .refused_if(!job.is_done(), Refusal::Unfinished)
            .refused_if(lacks_room, Refusal::PackFull)
    });
    offer.into_iter().chain(reports).collect()
}

pub(super) fn accept(cx: &mut Context, job: Job) {
    if let Some(visit) = &mut cx.state.visiting {
        visit.offer = None;
    }
    if let Some(place) = cx.state.place(cx.world) {
        cx.state.last_hired.insert(place.id, cx.state.clock.day());
    }
    take(cx, job);
}

pub(super) fn take(cx: &mut Context, job: Job) {
    let needs_settlers =
        matches!(job.task, Task::Restore(place) if settlers::are_wanted(cx.state, cx.world.place(place)));
    if needs_settlers && !settlers::are_recruited(cx.state) {
        settlers::spawn(cx, cx.state.hero_pos());
    }
    cx.emit(TownEvent::JobTaken(job.clone()));
    cx.state.jobs.push(job);
}

pub(super) fn collect_pay(cx: &mut Context, index: usize) {
    let job = cx.state.jobs.remove(index);
    cx.state.hero.gold = cx.state.hero.gold.saturating_add(job.pay);
    cx.emit(TownEvent::JobPaid(job.pay));
    if let Some(reward) = job.reward() {
        board::reward(cx, reward.clone());
    }
}

/// The hero gives up a job, by its index.
pub fn abandon(cx: &mut Context, index: usize) -> Result<Ticks, Refusal> {
    if index >= cx.state.jobs.len() {
        return Err(Refusal::NoSuchJob);
    }
    let job = cx.state.jobs.remove(index);
    cx.emit(TownEvent::JobAbandoned(job));
    Ok(Ticks::NONE)
}

/// Takes each unfinished job that `advances` accepts one step on.
pub fn advance(cx: &mut Context, advances: impl Fn(&Job) -> bool) {
    for job in cx.state.jobs.iter_mut().filter(|job| !job.is_done() && advances(job)) {
        job.progress.done += 1;
        cx.events.push(TownEvent::JobAdvanced(job.clone()).into());
    }
}

/// Counts a kill toward each job for that species.
pub fn count_kill(cx: &mut Context, species: Id<Species>) {
    advance(cx, |job| job.quarry() == Some(species));
}

/// Advances the jobs that are done by standing somewhere.
pub fn advance_errands(cx: &mut Context) {
    let task = match cx.state.floor() {
        Some(floor) => (cx.map.fetch_spot == Some(cx.state.hero_pos())).then_some(Task::Fetch(floor)),
        None => cx.state.place(cx.world).map(|place| Task::Letter(place.id)),
    };
    if let Some(task) = task {
        advance(cx, |job| job.task == task);
    }
}

/// Whether a job in hand is to kill this species.
pub fn is_quarry(state: &State, species: Id<Species>) -> bool {
    state.jobs.iter().any(|job| job.quarry() == Some(species))
}

/// Makes sure that there is quarry where the offer said.
pub fn spawn_quarry(cx: &mut Context, block: BlockPos, placement: Placement) {
    let rules = &cx.data.rules.jobs;
    let nearby =
        cx.state.jobs.iter().filter(|job| !job.is_done() && job.at.block().steps_to(block) <= rules.range);
    for (id, at) in nearby.filter_map(|job| Some((job.quarry()?, job.at))).collect::<Vec<_>>() {
        let species = &cx.data.species[id];
        let comes = if species.unique {
            species.keeps.is_none()
                && at.block().steps_to(block) <= 1
                && !uniques::exists(cx.state, id)
                && !cx.state.uniques.contains_key(&species.id)
        } else {
            cx.state.random.percent(rules.plenty)
        };
        let Some(pos) = population::find_spot(cx, species, block.rect(), placement).filter(|_| comes) else {
            continue;
        };
        if species.unique {
            population::spawn_group(cx, id, pos, Mood::Idle, placement);
        } else {
            population::spawn(cx, id, pos, Mood::Idle);
        }
    }
}

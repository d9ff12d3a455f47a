//! An inn's board: the notices that are posted beside its job of the day.

pub mod favours;
pub mod twists;
pub mod war_work;

use super::jobs::{self, Job, Task};
use super::{Choice, Deal, offers};
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::TownEvent;
use crate::adventure::items::Maker;
use crate::adventure::tale::next;
use crate::adventure::{Item, news};
use crate::base::{GridPos, Random, along_curve};
use crate::data::{Category, Errand, Favour, Gift, Notice, Ref};
use crate::world::{Landmark, Place, PlaceId};
use serde::{Deserialize, Serialize};

/// Kinds of notice are tried this many times for each slot of the board.
const TRIES: usize = 60;
/// Gear is rolled this many levels above the job, and has an ego with this chance in percent.
const GEAR_LEVELS: u8 = 4;
const GEAR_EGO: f32 = 50.0;

/// What a job from a notice has besides its task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Commission {
    pub notice: Ref<Notice>,
    /// Where it was on the board.
    pub(in crate::adventure) slot: u8,
    /// What the notice's blanks stand for.
    pub patron: String,
    pub name: String,
    pub place: String,
    pub reward: Option<Reward>,
    /// The level of whatever it brings about.
    pub(in crate::adventure) level: u8,
    pub(in crate::adventure) twist: twists::Secret,
}

/// What is given besides gold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reward {
    Gear(Item),
    Favour(Favour),
}

/// What the hero has had from the boards.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boards {
    /// The notices that were taken down on `day`, each by its place and its slot.
    pub day: u64,
    pub taken: Vec<(PlaceId, u8)>,
    pub favours: Vec<Favour>,
    /// The last few spots at which a search has ended, so that no wreck is paid for twice.
    pub searched: Vec<GridPos>,
}

/// An errand that could be posted now.
struct Opening {
    job: Job,
    /// Whom and where it concerns, unless that is a stranger and the inn's own place.
    name: Option<String>,
    place: Option<Landmark>,
}

fn opening(cx: Reader, errand: Errand, door: GridPos, random: &mut Random) -> Option<Opening> {
    let job = match errand {
        Errand::Bounty => offers::bounty(cx, door, random)?,
        Errand::Hunt => offers::hunt(cx, door, random)?,
        Errand::Fetch => offers::fetch(cx, door, random)?,
        Errand::Letter => offers::letter(cx, door, random)?,
        Errand::Search => offers::search(cx, door, random)?,
        Errand::Relieve => return war_work::relief(cx, door),
        Errand::Rout => return war_work::rout(cx, door),
        Errand::Salvage => return war_work::salvage(cx, door),
        Errand::Warn => return war_work::warning(cx, door),
        Errand::Retake => return war_work::retaking(cx, door),
    };
    let name = job.quarry().map(|species| cx.data.species[species].name.clone());
    Some(Opening { name, place: job.task.landmark(), job })
}

/// Something to wear that is a little better than what lies about at a level.
fn gear(cx: Reader, level: u8, random: &mut Random) -> Option<Item> {
    let loot = &cx.data.rules.loot;
    let level = level.saturating_add(GEAR_LEVELS);
    let worn: Vec<(Category, f32)> = loot.categories.iter().copied().filter(|(it, _)| it.is_worn()).collect();
    let mut maker = Maker { data: cx.data, random, artifacts: &mut Default::default() };
    maker.ware(&worn, level, along_curve(&loot.plus, level.into()), GEAR_EGO)
}

fn post(cx: Reader, place: &Place, door: GridPos, slot: u8, random: &mut Random) -> Option<Job> {
    let tale = &cx.data.tale;
    let weighted = cx.data.board.iter().map(|(id, notice)| (id, f32::from(notice.commonness)));
    let id = random.pick_weighted(weighted)?;
    let notice = &cx.data.board[id];
    let Opening { job, name, place: about } = opening(cx, notice.errand, door, random)?;
    let level = match job.task {
        Task::Fetch(floor) => floor.depth,
        _ => cx.danger_at(job.at.block()),
    };
    let reward = match notice.gives {
        // An easy errand does not outfit a strong hero, nor a hard one a weak hero who only carries a letter.
        Some(Gift::Gear) => Some(Reward::Gear(gear(cx, level.min(next::suited_depth(cx)), random)?)),
        Some(Gift::Favour(favour)) => Some(Reward::Favour(favour)),
        None => None,
    };
    let share = if reward.is_some() { u64::from(tale.gold_beside_goods) } else { 100 };
    let pay = (u64::from(job.pay) * u64::from(notice.pay) * share / 10_000).min(u32::MAX.into()) as u32;
    let mut stranger = || tale.name_at(door.offset(random.between(1, 1 << 20), 0));
    let commission = Commission {
        notice: cx.data.board.refer(id),
        slot,
        patron: stranger(),
        name: name.unwrap_or_else(stranger),
        place: about.map_or(place.name.as_str(), |landmark| cx.world.name_of(landmark)).into(),
        reward,
        level,
        twist: twists::Secret::roll(notice, random),
    };
    Some(Job { pay, commission: Some(commission.into()), ..job })
}

/// The day's notices at an inn's door, less those that have been taken down. `offer` is its job of the day.
pub fn notices(cx: Reader, place: &Place, door: GridPos, offer: Option<&Job>) -> Vec<Job> {
    let boards = &cx.state.boards;
    let day = cx.state.clock.day();
    let kind = |job: &Job| job.commission.as_ref().map(|it| it.notice.id());
    let poster = |job: &Job| job.commission.as_ref().map(|it| (it.slot, it.patron.clone(), it.notice.id()));
    let mut posted: Vec<Job> = Vec::new();
    for slot in 0..cx.data.tale.notices_at_an_inn {
        let mut random = cx.world.spec.seed.part("notices").at(door).at((slot.into(), day as i32)).stream();
        let is_new = |job: &Job| {
            let mut others = cx.state.jobs.iter().chain(offer).chain(&posted);
            // One that the hero has taken down is rolled as it was, so that those after it are too.
            others.all(|other| {
                poster(other) == poster(job) || (other.task != job.task && kind(other) != kind(job))
            })
        };
        posted.extend((0..TRIES).find_map(|_| post(cx, place, door, slot, &mut random).filter(is_new)));
    }
    let is_taken = |it: &Commission| boards.day == day && boards.taken.contains(&(place.id, it.slot));
    posted.retain(|job| !job.commission.as_deref().is_some_and(is_taken));
    posted
}

pub(super) fn choices(cx: Reader, notices: &[Job]) -> Vec<Choice> {
    notices.iter().map(|job| jobs::choice_to_take(cx, Deal::Answer(job.clone()))).collect()
}

/// The hero takes a notice down.
pub(super) fn answer(cx: &mut Context, job: Job) {
    let day = cx.state.clock.day();
    let place = cx.state.visiting.as_ref().and_then(|visit| cx.world.place_at(visit.door));
    let boards = &mut cx.state.boards;
    if std::mem::replace(&mut boards.day, day) != day {
        boards.taken.clear();
    }
    boards.taken.extend(place.zip(job.commission.as_ref()).map(|(place, it)| (place.id, it.slot)));
    if let Some(visit) = &mut cx.state.visiting {
        visit.notices.retain(|posted| *posted != job);
    }
    if let Task::Rout(party) = job.task {
        news::sight(cx, party);
    }
    jobs::take(cx, job);
}

/// Brings the jobs from notices up to date with where the hero is, and what they know.
pub fn follow(cx: &mut Context) {
    twists::follow(cx);
    war_work::drop_lapsed(cx);
}

/// Hands over what a job gives besides gold. There is room for it.
pub(super) fn reward(cx: &mut Context, reward: Reward) {
    cx.emit(TownEvent::Rewarded(reward.clone()));
    match reward {
        Reward::Gear(item) => cx.state.hero.receive(cx.data, item),
        Reward::Favour(favour) => cx.state.boards.favours.push(favour),
    }
}

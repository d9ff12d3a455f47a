//! Making up the job that an inn offers.

use super::jobs::{self, DangerRange, Job, Progress, Task, Terms};
use crate::adventure::Reclaiming;
use crate::adventure::context::Reader;
use crate::adventure::frontier::deeds;
use crate::adventure::population::{spawn_weight, uniques};
use crate::base::{BLOCK, BlockPos, GridPos, Random, along_curve};
use crate::data::{Habit, Id, Species, Temper, Terrain};
use crate::world::{FloorId, Landmark, Place};

/// Quarry lives at least this many blocks off, which is outside the live window.
const NEAREST_QUARRY: i32 = 7;
/// A hunted unique may be this many levels above its country.
const HUNT_LEVELS: u8 = 6;
/// A search pays as so many kills. Its spot is within so many grids of the middle of a block.
const SEARCH_HEADS: u32 = 4;
const SEARCH_SPREAD: i32 = 5;
/// Jobs are rolled this many times before the inn is taken to have none.
const TRIES: usize = 12;

/// A kind of job.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Bounty,
    Hunt,
    Fetch,
    Letter,
    Restore,
    Keeper,
}

fn roll_kind(cx: Reader, random: &mut Random) -> Option<Kind> {
    let weights = &cx.data.rules.jobs.kinds;
    let kinds = [
        (Kind::Bounty, weights.bounty),
        (Kind::Hunt, weights.hunt),
        (Kind::Fetch, weights.fetch),
        (Kind::Letter, weights.letter),
        (Kind::Restore, weights.restore),
        (Kind::Keeper, weights.keeper),
    ];
    random.pick_weighted(kinds.into_iter())
}

/// Whether the hero has already taken a place's job for the day.
pub fn is_taken_today(cx: Reader, place: &Place) -> bool {
    cx.state.last_hired.get(&place.id) == Some(&cx.state.clock.day())
}

/// The day's job at a door of a place, unless it has been taken.
pub fn make(cx: Reader, place: &Place, door: GridPos) -> Option<Job> {
    if is_taken_today(cx, place) {
        return None;
    }
    let is_first = !cx.state.last_hired.contains_key(&place.id);
    let days_gone = cx.state.clock.day() as i32 - 1;
    let mut random = cx.world.spec.seed.part("jobs").at(door).at((0, days_gone)).stream();
    (0..TRIES).find_map(|_| {
        let rolled = roll_kind(cx, &mut random);
        let job = match rolled.filter(|_| !is_first).unwrap_or(Kind::Bounty) {
            Kind::Bounty => bounty(cx, door, &mut random),
            Kind::Hunt => hunt(cx, door, &mut random),
            Kind::Fetch => fetch(cx, door, &mut random),
            Kind::Letter => letter(cx, door, &mut random),
            Kind::Restore => restore(cx, door),
            Kind::Keeper => keeper(cx, door),
        };
        job.filter(|job| cx.state.jobs.iter().all(|held| held.task != job.task))
    })
}

/// The pay for killing so many creatures of a level. Other jobs are priced as a number of kills.
pub(super) fn pay_for(cx: Reader, kills: u32, level: u8) -> u32 {
    (along_curve(&cx.data.rules.jobs.pay, level.into()) as u32).saturating_mul(kills)
}

/// A job of one step, offered at `from`.
pub(super) fn new_job(task: Task, from: GridPos, at: GridPos, pay: u32) -> Job {
    let terms = Terms::Offered { from, parcel: None, danger: None, is_conquered: false };
    Job { task, terms, at, pay, progress: Progress { done: 0, needed: 1 }, commission: None }
}

/// A block of open country, within reach but outside the live window.
fn pick_country(cx: Reader, from: GridPos, random: &mut Random) -> Option<BlockPos> {
    let land = &cx.world.land;
    let is_open_country = |block: &BlockPos| {
        let cell = land.cell(*block);
        block.steps_to(from.block()) >= NEAREST_QUARRY
            && cell.mainland
            && cell.terrain != Terrain::Mountains
            && block.around(1).all(|near| land.cell(near).terrain != Terrain::Ocean)
            && cx.world.places.iter().all(|place| !place.rect.overlaps(block.rect().grown(BLOCK)))
    };
    let blocks: Vec<BlockPos> =
        from.block().around(cx.data.rules.jobs.reach).filter(is_open_country).collect();
    random.pick(&blocks).copied()
}

/// A hostile creature, and the middle of a block within reach where it lives.
fn pick_quarry(
    cx: Reader,
    from: GridPos,
    is_unique: bool,
    random: &mut Random,
) -> Option<(Id<Species>, GridPos)> {
    let land = &cx.world.land;
    let block = pick_country(cx, from, random)?;
    let local = cx.data.species.iter().filter(|(id, species)| {
        let is_easy_to_find =
            !species.enters_deep_water() && !species.has(Habit::Nocturnal) && !species.has(Habit::Ambusher);
        species.unique == is_unique
            && species.temper == Temper::Hostile
            && species.lives_in(land.cell(block))
            && is_easy_to_find
            && (!is_unique || uniques::is_at_large(cx, *id))
    });
    let level = cx.danger_at(block).saturating_add(if is_unique { HUNT_LEVELS } else { 0 });
    let id = random.pick_weighted(local.map(|(id, species)| (id, spawn_weight(species, level))))?;
    Some((id, block.centre()))
}

pub(super) fn bounty(cx: Reader, from: GridPos, random: &mut Random) -> Option<Job> {
    let (id, at) = pick_quarry(cx, from, false, random)?;
    let needed = random.within(cx.data.rules.jobs.heads.ends()) as u8;
    let pay = pay_for(cx, needed.into(), cx.data.species[id].level);
    let task = Task::Bounty(cx.data.species.refer(id));
    Some(Job { progress: Progress { done: 0, needed }, ..new_job(task, from, at, pay) })
}

/// For a unique of the country round about.
pub(super) fn hunt(cx: Reader, from: GridPos, random: &mut Random) -> Option<Job> {
    let (id, at) = pick_quarry(cx, from, true, random)?;
    let pay = pay_for(cx, cx.data.rules.jobs.hunt_heads, cx.data.species[id].level);
    Some(new_job(Task::Hunt(cx.data.species.refer(id)), from, at, pay))
}

/// For a grid that has firm ground all round it, so that it can be walked to.
pub(super) fn search(cx: Reader, from: GridPos, random: &mut Random) -> Option<Job> {
    let block = pick_country(cx, from, random)?;
    let tiles = cx.world.block(block);
    let is_clear = |pos: &GridPos| pos.around(2).all(|near| tiles.at(near).kind.is_firm());
    let at = block.centre().nearest(SEARCH_SPREAD, is_clear)?;
    let is_settled = cx.world.settlements.iter().any(|it| it.rect.grown(BLOCK).contains(at));
    (!is_settled).then(|| new_job(Task::Search(at), from, at, pay_for(cx, SEARCH_HEADS, cx.danger_at(block))))
}

/// From a floor a little deeper than the hero has been.
pub(super) fn fetch(cx: Reader, from: GridPos, random: &mut Random) -> Option<Job> {
    let rules = &cx.data.rules.jobs;
    let depth = cx.state.greatest_depth().saturating_add(random.between(1, 3) as u8);
    let floors = cx.world.mouth_ids().filter_map(|mouth| cx.world.floor_beside(FloorId { mouth, depth }, 0));
    let floor = floors.min_by_key(|floor| cx.world.mouth(floor.mouth).pos.steps_to(from))?;
    let parcel = random.pick(&rules.parcels)?.clone();
    let job = new_job(
        Task::Fetch(floor),
        from,
        cx.world.mouth(floor.mouth).pos,
        pay_for(cx, rules.fetch_heads, depth),
    );
    Some(Job {
        terms: Terms::Offered { from, parcel: Some(parcel), danger: None, is_conquered: false },
        ..job
    })
}

/// To one of the two nearest living places that the hero has not been to.
pub(super) fn letter(cx: Reader, from: GridPos, random: &mut Random) -> Option<Job> {
    let is_unvisited = |place: &&Place| {
        !cx.state.knowledge.stood_in.contains(&place.id) && !cx.state.inhabitants(place).is_fallen()
    };
    let mut places: Vec<&Place> = cx.world.places.iter().filter(is_unvisited).collect();
    places.sort_by_key(|place| place.rect.centre().steps_to(from));
    places.truncate(2);
    Some(letter_to(cx, from, random.pick(&places)?))
}

pub(super) fn letter_to(cx: Reader, from: GridPos, place: &Place) -> Job {
    let at = cx.world.arrival_at(Landmark::Place(place.id));
    let pay = cx.data.rules.jobs.letter_a_block.saturating_mul(from.block().distance(at.block()) as u32);
    new_job(Task::Letter(place.id), from, at, pay)
}

/// Whether a place is fallen, and is not already a job.
pub(super) fn can_be_restored(cx: Reader, place: &Place) -> bool {
    deeds::reclaiming(cx, place).is_some_and(|left| !matches!(left, Reclaiming::Returning(_)))
        && cx.state.jobs.iter().all(|job| job.task != Task::Restore(place.id))
}

/// For the nearest place that can be restored.
fn restore(cx: Reader, from: GridPos) -> Option<Job> {
    let places = cx.world.places.iter().filter(|place| can_be_restored(cx, place));
    Some(restoring_of(cx, from, places.min_by_key(|place| place.rect.centre().steps_to(from))?))
}

pub(super) fn restoring_of(cx: Reader, from: GridPos, place: &Place) -> Job {
    let at = cx.world.arrival_at(Landmark::Place(place.id));
    let pay = pay_for(cx, cx.data.rules.jobs.restore_heads, cx.danger_at(place.rect.centre().block()));
    let terms = Terms::Offered {
        from,
        parcel: None,
        danger: danger_in(cx, place),
        is_conquered: cx.state.campaign.holds(place.id),
    };
    Job { terms, ..new_job(Task::Restore(place.id), from, at, pay) }
}

/// The dangers met in a place and just outside its gates. A place spans several blocks, each with its own law.
fn danger_in(cx: Reader, place: &Place) -> Option<DangerRange> {
    let dangers = || place.rect.grown(1).blocks().map(|block| cx.danger_at(block));
    let worst = dangers().max()?.max(deeds::occupant_level(cx, place));
    Some(DangerRange { least: dangers().min()?, worst })
}

/// For the weakest keeper that still lives.
fn keeper(cx: Reader, from: GridPos) -> Option<Job> {
    let living = cx.data.species.iter().filter(|(id, species)| {
        species.keeps.is_some()
            && !cx.state.uniques.contains_key(&species.id)
            && !jobs::is_quarry(cx.state, *id)
    });
    let (id, keeper) = living.min_by_key(|(_, species)| species.level)?;
    let kept = keeper.keeps.as_ref()?.id();
    let at = cx.world.mouths.iter().find(|mouth| mouth.dungeon == kept)?.pos;
    let pay = pay_for(cx, cx.data.rules.jobs.hunt_heads, keeper.level);
    Some(new_job(Task::Hunt(cx.data.species.refer(id)), from, at, pay))
}

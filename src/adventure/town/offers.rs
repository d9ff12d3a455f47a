//! Making up the job that an inn offers.

use super::jobs::{self, Job, Task};
use super::rumours::Bearing;
use crate::adventure::Reclaiming;
use crate::adventure::context::Reader;
use crate::adventure::frontier::deeds;
use crate::adventure::population::{spawn_weight, uniques};
use crate::base::{BlockPos, GridPos, Random, along_curve};
use crate::data::{Habit, Temper, Terrain};
use crate::world::{FloorId, Landmark, Place};

/// Quarry lives at least this many blocks off, which is outside the live window.
const NEAREST_QUARRY: i32 = 7;
/// A hunted unique may be this many levels above its country.
const HUNT_LEVELS: u8 = 6;
const TRIES: usize = 12;

/// The same on each visit, until it is taken.
pub fn make(cx: Reader, place: &Place, door: GridPos) -> Option<Job> {
    let taken = cx.state.jobs_taken.get(&place.id).copied().unwrap_or(0);
    let mut random = cx.world.spec.seed.part("jobs").at(door).at((taken as i32, 0)).stream();
    (0..TRIES).find_map(|_| {
        // The first job in a place is the basic one.
        let kind =
            random.pick_weighted(cx.data.rules.jobs.kinds.into_iter().enumerate()).filter(|_| taken > 0);
        let job = match kind {
            Some(1) => cull(cx, door, true, &mut random),
            Some(2) => fetch(cx, door, &mut random),
            Some(3) => letter(cx, door, &mut random),
            Some(4) => restoring(cx, door),
            Some(5) => keeper(cx, door),
            _ => cull(cx, door, false, &mut random),
        };
        job.filter(|job| cx.state.jobs.iter().all(|held| held.task != job.task))
    })
}

fn pay_for(cx: Reader, heads: u32, level: u8) -> u32 {
    (along_curve(&cx.data.rules.jobs.pay, level.into()) as u32).saturating_mul(heads)
}

fn one_step_job(task: Task, title: String, terms: String, at: GridPos, pay: u32) -> Job {
    Job { task, title, terms, at, pay, progress: (0, 1) }
}

/// A bounty, or a hunt for a unique.
fn cull(cx: Reader, from: GridPos, is_hunt: bool, random: &mut Random) -> Option<Job> {
    let data = cx.data;
    let rules = &data.rules.jobs;
    let is_country = |block: &BlockPos| {
        let cell = cx.world.land.cell(*block);
        block.steps_to(from.block()) >= NEAREST_QUARRY
            && cell.mainland
            && cell.terrain != Terrain::Mountains
            && block.around(1).all(|near| cx.world.land.cell(near).terrain != Terrain::Ocean)
            && cx.world.places.iter().all(|place| !place.rect.overlaps(block.rect().grown(16)))
    };
    let block = *random.pick(&from.block().around(rules.reach).filter(is_country).collect::<Vec<_>>())?;
    let cell = cx.world.land.cell(block);
    let local = data.species.iter().filter(|(id, species)| {
        let is_easy_to_find =
            !species.enters_deep_water() && !species.has(Habit::Nocturnal) && !species.has(Habit::Ambusher);
        species.unique == is_hunt
            && species.temper == Temper::Hostile
            && species.lives_in(cell)
            && is_easy_to_find
            && (!is_hunt || uniques::is_at_large(cx, *id))
    });
    let level = cx.danger_at(block).saturating_add(if is_hunt { HUNT_LEVELS } else { 0 });
    let id = random.pick_weighted(local.map(|(id, species)| (id, spawn_weight(species, level))))?;
    let name = &data.species[id].name;
    let level = data.species[id].level;
    let at = block.centre();
    let ground = format!("in the {}, {}", data.countries[cell.country()].name, Bearing::between(from, at));
    if is_hunt {
        let terms = format!("Kill {name} (level {level}), last seen {ground}.");
        let pay = pay_for(cx, rules.hunt_heads, level);
        return Some(one_step_job(
            Task::Hunt(data.species.refer(id)),
            format!("Hunt: {name}"),
            terms,
            at,
            pay,
        ));
    }
    let heads = random.within(rules.heads.ends()) as u8;
    Some(Job {
        task: Task::Bounty(data.species.refer(id)),
        title: format!("Bounty: {name}"),
        terms: format!("Wanted dead: {name} (level {level}), {heads} head. Look {ground}."),
        at,
        pay: pay_for(cx, heads.into(), level),
        progress: (0, heads),
    })
}

/// From a floor a little deeper than the hero has been.
fn fetch(cx: Reader, from: GridPos, random: &mut Random) -> Option<Job> {
    let rules = &cx.data.rules.jobs;
    let depth = cx.state.greatest_depth().saturating_add(random.between(1, 3) as u8);
    let floors = cx.world.mouth_ids().filter_map(|mouth| cx.world.floor_beside(FloorId { mouth, depth }, 0));
    let floor = floors.min_by_key(|floor| cx.world.mouth(floor.mouth).pos.steps_to(from))?;
    let parcel = random.pick(&rules.parcels)?;
    let at = cx.world.mouth(floor.mouth).pos;
    let name = &cx.world.dungeon(floor.mouth).name;
    let terms = format!("Fetch {parcel} from depth {depth} of {name}, {}.", Bearing::between(from, at));
    Some(one_step_job(
        Task::Fetch(floor),
        format!("Fetch: {parcel}"),
        terms,
        at,
        pay_for(cx, rules.fetch_heads, depth),
    ))
}

/// To one of the two nearest living places that the hero has not been to.
fn letter(cx: Reader, from: GridPos, random: &mut Random) -> Option<Job> {
    let is_unvisited = |place: &&Place| {
        !cx.state.knowledge.stood_in.contains(&place.id) && !cx.state.inhabitants(place).is_fallen()
    };
    let mut places: Vec<&Place> = cx.world.places.iter().filter(is_unvisited).collect();
    places.sort_by_key(|place| place.rect.centre().steps_to(from));
    let place = random.pick(&places[..places.len().min(2)])?;
    let at = cx.world.arrival_at(Landmark::Place(place.id));
    let terms = format!(
        "Carry a letter to the {} of {}, {}.",
        place.band.name(),
        place.name,
        Bearing::between(from, at)
    );
    let pay = cx.data.rules.jobs.letter_a_block.saturating_mul(from.block().distance(at.block()) as u32);
    Some(one_step_job(Task::Letter(place.id), format!("Letter: {}", place.name), terms, at, pay))
}

/// For the nearest fallen place that is not already a job.
fn restoring(cx: Reader, from: GridPos) -> Option<Job> {
    let open = cx
        .world
        .places
        .iter()
        .filter(|place| cx.state.jobs.iter().all(|job| job.task != Task::Restore(place.id)));
    let tasks = open.filter_map(|place| {
        Some(match deeds::reclaiming(cx, place)? {
            Reclaiming::Garrison { .. } => (place, "Retake", "Kill the captain and garrison of"),
            Reclaiming::Dens(_) => (place, "Clear", "Destroy the dens in"),
            Reclaiming::Settlers => (place, "Resettle", "Lead settlers, on foot, to"),
            Reclaiming::Returning(_) => return None,
        })
    });
    let (place, verb, deed) = tasks.min_by_key(|(place, ..)| place.rect.centre().steps_to(from))?;
    let at = cx.world.arrival_at(Landmark::Place(place.id));
    let danger = cx.danger_at(place.rect.centre().block());
    let terms = format!("{deed} {} (danger {danger}), {}.", place.name, Bearing::between(from, at));
    let pay = pay_for(cx, cx.data.rules.jobs.restore_heads, danger);
    Some(one_step_job(Task::Restore(place.id), format!("{verb}: {}", place.name), terms, at, pay))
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
    let dungeon = &cx.data.dungeons[kept];
    let terms = format!(
        "Kill {}, who keeps depth {} of {}, {}.",
        keeper.name,
        dungeon.depths.1,
        dungeon.name,
        Bearing::between(from, at)
    );
    let pay = pay_for(cx, cx.data.rules.jobs.hunt_heads, keeper.level);
    Some(one_step_job(
        Task::Hunt(cx.data.species.refer(id)),
        format!("Hunt: {}", keeper.name),
        terms,
        at,
        pay,
    ))
}

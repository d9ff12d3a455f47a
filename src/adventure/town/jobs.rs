//! Jobs: devising them, keeping count, and paying.

use super::rumours::bearing;
use super::{Choice, Deal};
use crate::adventure::creatures::fitness;
use crate::adventure::{Game, Mood, Reclaiming, Refusal, Tone};
use crate::base::{BlockPos, GridPos, Random, along_curve};
use crate::data::{Habit, Id, Ref, Species, Temper, Terrain};
use crate::world::{FloorId, Landmark, Place, PlaceId};
use serde::{Deserialize, Serialize};

/// Quarry lives at least this many blocks off, which is outside the live window.
const NEAREST_QUARRY: i32 = 7;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Job {
    pub task: Task,
    pub title: String,
    /// What is wanted, and where to look.
    pub terms: String,
    /// On the surface.
    pub at: GridPos,
    pub pay: u32,
    /// Steps done, of so many.
    pub progress: (u8, u8),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    Bounty(Ref<Species>),
    Hunt(Ref<Species>),
    Fetch(FloorId),
    Letter(PlaceId),
    /// To win a fallen place back.
    Restore(PlaceId),
}

impl Job {
    pub fn is_done(&self) -> bool {
        self.progress.0 >= self.progress.1
    }

    pub fn quarry(&self) -> Option<Id<Species>> {
        if let Task::Bounty(species) | Task::Hunt(species) = &self.task { Some(species.id()) } else { None }
    }

    /// As in "2/5".
    pub fn state(&self) -> String {
        if self.is_done() { "done".into() } else { format!("{}/{}", self.progress.0, self.progress.1) }
    }
}

impl Game {
    /// The same on each visit, until it is taken.
    pub(super) fn devise_job(&self, place: &Place, door: GridPos) -> Option<Job> {
        let taken = self.state.jobs_taken.get(&place.id).copied().unwrap_or(0);
        let mut random = self.world.spec.seed.part("jobs").at(door).at((taken as i32, 0)).stream();
        (0..12).find_map(|_| {
            // The first job in a place is the basic one.
            let kind = random
                .pick_weighted(self.data.rules.jobs.kinds.into_iter().enumerate())
                .filter(|_| taken > 0);
            let job = match kind {
                Some(1) => self.devise_cull(door, true, &mut random),
                Some(2) => self.devise_fetch(door, &mut random),
                Some(3) => self.devise_letter(door, &mut random),
                Some(4) => self.devise_restoring(door),
                Some(5) => self.devise_keeper(door),
                _ => self.devise_cull(door, false, &mut random),
            };
            job.filter(|job| self.state.jobs.iter().all(|held| held.task != job.task))
        })
    }

    fn pay_for(&self, heads: u32, level: u8) -> u32 {
        (along_curve(&self.data.rules.jobs.pay, level.into()) as u32).saturating_mul(heads)
    }

    /// A bounty, or a hunt for a unique.
    fn devise_cull(&self, from: GridPos, unique: bool, random: &mut Random) -> Option<Job> {
        let (data, rules) = (&*self.data, &self.data.rules.jobs);
        let is_country = |block: &BlockPos| {
            let cell = self.world.land.cell(*block);
            let is_land = |near| self.world.land.cell(near).terrain != Terrain::Ocean;
            block.steps_to(from.block()) >= NEAREST_QUARRY
                && cell.mainland
                && cell.terrain != Terrain::Mountains
                && block.around(1).all(is_land)
                && self.world.places.iter().all(|place| !place.rect.overlaps(block.rect().grown(16)))
        };
        let block = *random.pick(&from.block().around(rules.reach).filter(is_country).collect::<Vec<_>>())?;
        let (cell, danger) = (self.world.land.cell(block), self.danger_at(block));
        let local = data.species.iter().filter(|(id, it)| {
            let is_plain_to_find =
                !it.enters_deep_water() && !it.has(Habit::Nocturnal) && !it.has(Habit::Ambusher);
            it.unique == unique
                && it.temper == Temper::Hostile
                && it.lives_in(cell)
                && is_plain_to_find
                && (!unique || self.is_at_large(*id))
        });
        let level = if unique { danger.saturating_add(6) } else { danger };
        let id = random.pick_weighted(local.map(|(id, it)| (id, fitness(it, level))))?;
        let (species, at) = (&data.species[id], block.centre());
        let place = format!("in the {}, {}", data.countries[cell.country()].name, bearing(from, at));
        Some(if unique {
            let terms = format!("Kill {} (level {}), last seen {place}.", species.name, species.level);
            let pay = self.pay_for(rules.hunt_heads, species.level);
            Job {
                task: Task::Hunt(data.species.refer(id)),
                title: format!("Hunt: {}", species.name),
                terms,
                at,
                pay,
                progress: (0, 1),
            }
        } else {
            let heads = random.within(rules.heads.ends()) as u8;
            let terms = format!(
                "Wanted dead: {} (level {}), {heads} head. Look {place}.",
                species.name, species.level
            );
            let pay = self.pay_for(heads.into(), species.level);
            Job {
                task: Task::Bounty(data.species.refer(id)),
                title: format!("Bounty: {}", species.name),
                terms,
                at,
                pay,
                progress: (0, heads),
            }
        })
    }

    /// From a floor a little deeper than the hero has been.
    fn devise_fetch(&self, from: GridPos, random: &mut Random) -> Option<Job> {
        let rules = &self.data.rules.jobs;
        let depth = self.state.greatest_depth().saturating_add(random.between(1, 3) as u8);
        let floors = self
            .world
            .mouth_ids()
            .map(|mouth| FloorId { mouth, depth })
            .filter(|&floor| self.world.floor_beside(floor, 0).is_some());
        let floor = floors.min_by_key(|floor| self.world.mouth(floor.mouth).pos.steps_to(from))?;
        let (parcel, name, at) = (
            random.pick(&rules.parcels)?,
            &self.world.dungeon(floor.mouth).name,
            self.world.mouth(floor.mouth).pos,
        );
        let terms = format!("Fetch {parcel} from depth {depth} of {name}, {}.", bearing(from, at));
        Some(Job {
            task: Task::Fetch(floor),
            title: format!("Fetch: {parcel}"),
            terms,
            at,
            pay: self.pay_for(rules.fetch_heads, depth),
            progress: (0, 1),
        })
    }

    fn devise_letter(&self, from: GridPos, random: &mut Random) -> Option<Job> {
        let unvisited = |place: &&Place| {
            !self.state.knowledge.stood_in.contains(&place.id) && !self.inhabitants(place).is_fallen()
        };
        let mut places: Vec<&Place> = self.world.places.iter().filter(unvisited).collect();
        places.sort_by_key(|place| place.rect.centre().steps_to(from));
        let place = random.pick(&places[..places.len().min(2)])?;
        let at = self.world.arrival_at(Landmark::Place(place.id));
        let terms =
            format!("Carry a letter to the {} of {}, {}.", place.band.name(), place.name, bearing(from, at));
        let pay =
            self.data.rules.jobs.letter_a_block.saturating_mul(from.block().distance(at.block()) as u32);
        Some(Job {
            task: Task::Letter(place.id),
            title: format!("Letter: {}", place.name),
            terms,
            at,
            pay,
            progress: (0, 1),
        })
    }

    /// For the nearest fallen place that is not already a job.
    fn devise_restoring(&self, from: GridPos) -> Option<Job> {
        let open = self
            .world
            .places
            .iter()
            .filter(|place| self.state.jobs.iter().all(|job| job.task != Task::Restore(place.id)));
        let tasks = open.filter_map(|place| {
            Some(match self.reclaiming(place)? {
                Reclaiming::Garrison { .. } => (place, "Retake", "Kill the captain and garrison of"),
                Reclaiming::Dens(_) => (place, "Clear", "Destroy the dens in"),
                Reclaiming::Settlers => (place, "Resettle", "Lead settlers, on foot, to"),
                Reclaiming::Returning(_) => return None,
            })
        });
        let (place, verb, deed) = tasks.min_by_key(|(place, ..)| place.rect.centre().steps_to(from))?;
        let (at, danger) =
            (self.world.arrival_at(Landmark::Place(place.id)), self.danger_at(place.rect.centre().block()));
        let terms = format!("{deed} {} (danger {danger}), {}.", place.name, bearing(from, at));
        let pay = self.pay_for(self.data.rules.jobs.restore_heads, danger);
        Some(Job {
            task: Task::Restore(place.id),
            title: format!("{verb}: {}", place.name),
            terms,
            at,
            pay,
            progress: (0, 1),
        })
    }

    /// For the weakest keeper that still lives.
    fn devise_keeper(&self, from: GridPos) -> Option<Job> {
        let living = self.data.species.iter().filter(|(id, it)| {
            it.keeps.is_some() && !self.state.uniques.contains_key(&it.id) && !self.is_wanted(*id)
        });
        let (id, keeper) = living.min_by_key(|(_, it)| it.level)?;
        let mouth = self
            .world
            .mouths
            .iter()
            .find(|mouth| keeper.keeps.as_ref().is_some_and(|kept| kept.id() == mouth.dungeon))?;
        let (dungeon, at) = (&self.data.dungeons[mouth.dungeon], mouth.pos);
        let terms = format!(
            "Kill {}, who keeps depth {} of {}, {}.",
            keeper.name,
            dungeon.depths.1,
            dungeon.name,
            bearing(from, at)
        );
        let pay = self.pay_for(self.data.rules.jobs.hunt_heads, keeper.level);
        Some(Job {
            task: Task::Hunt(self.data.species.refer(id)),
            title: format!("Hunt: {}", keeper.name),
            terms,
            at,
            pay,
            progress: (0, 1),
        })
    }

    pub(super) fn job_choices(&self, offer: Option<&Job>) -> Vec<Choice> {
        let (jobs, most) = (&self.state.jobs, self.data.rules.jobs.most);
        let choice = |label, refusal, deal| Choice { label, price: None, most: 1, refusal, deal };
        let offer = offer.map(|job| {
            let label = format!("Take the job: {} It pays {} gold.", job.terms, job.pay);
            choice(
                label,
                (jobs.len() >= most).then_some(Refusal::TooManyJobs(most)),
                Deal::Accept(job.clone()),
            )
        });
        let reports = jobs.iter().enumerate().map(|(index, job)| match job.is_done() {
            true => choice(format!("Collect {} gold for {}", job.pay, job.title), None, Deal::Report(index)),
            false => choice(
                format!("{} ({})", job.title, job.state()),
                Some(Refusal::Unfinished),
                Deal::Report(index),
            ),
        });
        offer.into_iter().chain(reports).collect()
    }

    pub(super) fn accept(&mut self, job: Job) {
        self.state.visiting.iter_mut().for_each(|visit| visit.offer = None);
        if let Some(place) = self.place().map(|place| place.id) {
            *self.state.jobs_taken.entry(place).or_default() += 1;
        }
        if matches!(job.task, Task::Restore(place) if self.wants_settlers(self.world.place(place)))
            && !self.has_settlers()
        {
            self.muster_settlers(self.state.hero.pos);
        }
        self.say(Tone::Notable, format!("You take the job, and mark it on your map. {}", job.terms));
        self.state.jobs.push(job);
    }

    pub(super) fn collect_pay(&mut self, index: usize) {
        let job = self.state.jobs.remove(index);
        self.state.hero.gold = self.state.hero.gold.saturating_add(job.pay);
        self.say(Tone::Good, format!("You are paid {} gold.", job.pay));
    }

    pub(in crate::adventure) fn abandon(&mut self, index: usize) -> Result<u64, Refusal> {
        let title = self.state.jobs.get(index).ok_or(Refusal::NoSuchJob)?.title.clone();
        self.state.jobs.remove(index);
        self.say(Tone::Plain, format!("You give up the job. ({title})"));
        Ok(0)
    }

    pub(in crate::adventure) fn advance_jobs(&mut self, advances: impl Fn(&Job) -> bool) {
        for index in 0..self.state.jobs.len() {
            let job = &mut self.state.jobs[index];
            if !job.is_done() && advances(job) {
                job.progress.0 += 1;
                let news = format!(
                    "{}: {}.{}",
                    job.title,
                    job.state(),
                    if job.is_done() { " Any inn will pay you." } else { "" }
                );
                self.say(Tone::Good, news);
            }
        }
    }

    pub(in crate::adventure) fn count_head(&mut self, species: Id<Species>) {
        self.advance_jobs(|job| job.quarry() == Some(species));
    }

    /// The jobs that are done by standing somewhere.
    pub(in crate::adventure) fn advance_errands(&mut self) {
        let at_nook = self
            .state
            .delve
            .filter(|_| self.stage.nook == Some(self.state.hero.pos))
            .map(|delve| Task::Fetch(delve.floor));
        if let Some(task) = at_nook.or(self.place().map(|place| Task::Letter(place.id))) {
            self.advance_jobs(|job| job.task == task);
        }
    }

    pub(in crate::adventure) fn is_wanted(&self, species: Id<Species>) -> bool {
        self.state.jobs.iter().any(|job| job.quarry() == Some(species))
    }

    /// Makes sure that there is quarry where the offer said.
    pub(in crate::adventure) fn bring_quarry(&mut self, block: BlockPos) {
        let (data, rules) = (self.data.clone(), &self.data.rules.jobs);
        let open = self
            .state
            .jobs
            .iter()
            .filter(|job| !job.is_done() && job.at.block().steps_to(block) <= rules.range);
        for (id, at) in open.filter_map(|job| Some((job.quarry()?, job.at))).collect::<Vec<_>>() {
            let species = &data.species[id];
            let comes = match species.unique {
                _ if species.keeps.is_some() => false,
                true => {
                    at.block().steps_to(block) <= 1
                        && !self.exists(id)
                        && !self.state.uniques.contains_key(&species.id)
                }
                false => self.state.random.percent(data.rules.jobs.plenty),
            };
            match self.starting_spot(species, block.rect()).filter(|_| comes) {
                Some(pos) if species.unique => self.spawn_group(id, pos, false),
                Some(pos) => _ = self.spawn(id, pos, Mood::Idle),
                None => {}
            }
        }
    }
}

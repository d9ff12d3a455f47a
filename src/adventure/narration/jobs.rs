//! The titles and terms of jobs.

use super::Narrator;
use crate::adventure::town::jobs::{DangerRange, Terms};
use crate::adventure::town::rumours::Bearing;
use crate::adventure::{Job, Task};
use crate::data::Inhabitants;

/// What a fetched thing is called if the job does not say.
const SOME_PARCEL: &str = "a parcel";

/// The words for winning back a place that has such inhabitants.
struct Restoring {
    title: &'static str,
    task: &'static str,
}

fn restoring(inhabitants: Inhabitants) -> Restoring {
    match inhabitants {
        Inhabitants::Monsters => Restoring { title: "Retake", task: "Kill the captain and garrison of" },
        Inhabitants::Beasts => Restoring { title: "Clear", task: "Destroy the dens in" },
        Inhabitants::Nobody | Inhabitants::Villagers => {
            Restoring { title: "Resettle", task: "Lead settlers, on foot, to" }
        }
    }
}

impl Job {
    /// How far it has got, as in "2/5".
    pub fn state(&self) -> String {
        if self.is_done() {
            "done".into()
        } else {
            format!("{}/{}", self.progress.done, self.progress.needed)
        }
    }
}

impl Narrator<'_> {
    /// As in "Bounty: wolf".
    pub fn job_title(self, job: &Job) -> String {
        let parcel = match &job.terms {
            Terms::Written { title, .. } => return title.clone(),
            Terms::Offered { parcel, .. } => parcel.as_deref().unwrap_or(SOME_PARCEL),
        };
        match &job.task {
            Task::Bounty(species) => format!("Bounty: {}", self.data.species[species].name),
            Task::Hunt(species) => format!("Hunt: {}", self.data.species[species].name),
            Task::Fetch(_) => format!("Fetch: {parcel}"),
            Task::Letter(place) => format!("Letter: {}", self.world.place(*place).name),
            Task::Restore(place) => {
                let place = self.world.place(*place);
                format!("{}: {}", restoring(place.inhabitants).title, place.name)
            }
        }
    }

    /// What is wanted, and where to look from where the job was offered.
    pub fn job_terms(self, job: &Job) -> String {
        let (from, parcel, danger) = match &job.terms {
            Terms::Written { terms, .. } => return terms.clone(),
            Terms::Offered { from, parcel, danger } => {
                (*from, parcel.as_deref().unwrap_or(SOME_PARCEL), *danger)
            }
        };
        let bearing = Bearing::between(from, job.at);
        let country = &self.data.countries[self.world.land.cell(job.at.block()).country()].name;
        match &job.task {
            Task::Bounty(species) => {
                let species = &self.data.species[species];
                format!(
                    "Wanted dead: {} (level {}), {} head. Look in the {country}, {bearing}.",
                    species.name, species.level, job.progress.needed
                )
            }
            Task::Hunt(species) => {
                let species = &self.data.species[species];
                let name = &species.name;
                match species.keeps.as_ref().map(|dungeon| &self.data.dungeons[dungeon]) {
                    Some(kept) => {
                        format!(
                            "Kill {name}, who keeps depth {} of {}, {bearing}.",
                            kept.depths.max, kept.name
                        )
                    }
                    None => format!(
                        "Kill {name} (level {}), last seen in the {country}, {bearing}.",
                        species.level
                    ),
                }
            }
            Task::Fetch(floor) => {
                format!(
                    "Fetch {parcel} from depth {} of {}, {bearing}.",
                    floor.depth,
                    self.world.dungeon(floor.mouth).name
                )
            }
            Task::Letter(place) => {
                let place = self.world.place(*place);
                format!("Carry a letter to the {} of {}, {bearing}.", place.band.name(), place.name)
            }
            Task::Restore(place) => {
                let place = self.world.place(*place);
                let danger = match danger {
                    Some(DangerRange { least, worst }) if least < worst => {
                        format!(" (danger {least} to {worst})")
                    }
                    Some(DangerRange { worst, .. }) => format!(" (danger {worst})"),
                    None => String::new(),
                };
                format!("{} {}{danger}, {bearing}.", restoring(place.inhabitants).task, place.name)
            }
        }
    }
}

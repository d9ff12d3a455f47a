//! The titles and terms of jobs.

use super::Narrator;
use crate::adventure::Bearing;
use crate::adventure::town::jobs::{DangerRange, Terms};
use crate::adventure::{Job, Reward, Task};
use crate::data::{Favour, Inhabitants, filled};
use crate::world::Place;

/// What a fetched thing is called if the job does not say.
const SOME_PARCEL: &str = "a parcel";

/// The words for winning back a place from its holders.
struct Restoring {
    title: &'static str,
    task: &'static str,
}

fn restoring(job: &Job, place: &Place) -> Restoring {
    let is_conquered = matches!(job.terms, Terms::Offered { is_conquered: true, .. });
    match if is_conquered { Inhabitants::Monsters } else { place.inhabitants } {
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

impl Favour {
    /// As in "you are owed …".
    pub fn words(self) -> &'static str {
        match self {
            Favour::Journey => "a free journey by magetower",
            Favour::Rune => "a free rune at a magesmith's",
            Favour::Restoring => "a free restoring of stats or levels",
            Favour::Hireling => "a hireling with no fee",
        }
    }
}

impl Narrator<'_> {
    /// One of the texts of a job's notice, with its blanks filled.
    pub fn notice_text(self, job: &Job, text: &str) -> String {
        let Some(it) = &job.commission else { return text.into() };
        filled(text, &[("patron", &it.patron), ("name", self.looks.called(&it.name)), ("place", &it.place)])
    }

    pub(super) fn twist(self, job: &Job, twist: u8) -> String {
        let notice = job.commission.as_ref().map(|it| &self.data.board[&it.notice]);
        let text = notice.and_then(|notice| notice.twists.get(usize::from(twist))).map_or("", |it| &it.text);
        let onward = match job.terms {
            Terms::Offered { from, .. } if job.has_moved() && !job.is_done() => {
                format!(
                    " The trail leads {}, and the job now pays {}.",
                    Bearing::between(from, job.at),
                    self.job_pay(job)
                )
            }
            _ => String::new(),
        };
        format!("{}{onward}", self.notice_text(job, text))
    }

    pub fn reward(self, reward: &Reward) -> String {
        match reward {
            Reward::Gear(item) => self.names(true).in_sentence(item),
            Reward::Favour(favour) => favour.words().into(),
        }
    }

    /// As in "120 gold and a free rune at a magesmith's".
    pub fn job_pay(self, job: &Job) -> String {
        let reward = job.reward().map(|reward| format!(" and {}", self.reward(reward)));
        format!("{} gold{}", job.pay, reward.unwrap_or_default())
    }

    /// As in "Bounty: wolf".
    pub fn job_title(self, job: &Job) -> String {
        if let Some(commission) = &job.commission {
            return self.notice_text(job, &self.data.board[&commission.notice].title);
        }
        let parcel = match &job.terms {
            Terms::Written { title, .. } => return title.clone(),
            Terms::Offered { parcel, .. } => parcel.as_deref().unwrap_or(SOME_PARCEL),
        };
        match &job.task {
            Task::Bounty(species) => format!("Bounty: {}", self.data.species[species].name),
            Task::Hunt(species) => format!("Hunt: {}", self.data.species[species].name),
            Task::Fetch(_) => format!("Fetch: {parcel}"),
            Task::Search(_) => "Search".into(),
            Task::Relieve(place) => format!("Relieve: {}", self.world.place(*place).name),
            Task::Rout(_) => "Rout: raiders".into(),
            Task::Letter(place) => format!("Letter: {}", self.world.place(*place).name),
            Task::Restore(place) => {
                let place = self.world.place(*place);
                format!("{}: {}", restoring(job, place).title, place.name)
            }
        }
    }

    /// Any notice's own words, and then the task.
    pub fn job_terms(self, job: &Job) -> String {
        let Some(commission) = &job.commission else { return self.task_terms(job) };
        format!(
            "{} {}",
            self.notice_text(job, &self.data.board[&commission.notice].text),
            self.task_terms(job)
        )
    }

    /// What is wanted, and where to look from where the job was offered.
    fn task_terms(self, job: &Job) -> String {
        let (from, parcel, danger) = match &job.terms {
            Terms::Written { terms, .. } => return terms.clone(),
            Terms::Offered { from, parcel, danger, .. } => {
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
            Task::Relieve(place) if self.world.place(*place).rect.contains(from) => {
                "Lift the siege, by arms or by gold.".into()
            }
            Task::Relieve(_) => format!("Lift the siege, by arms or by gold. It is {bearing}."),
            Task::Rout(_) => format!("Break the warband, which is camped by the road {bearing}."),
            Task::Search(_) => format!("Go to the spot in the {country}, {bearing}."),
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
                format!("{} {}{danger}, {bearing}.", restoring(job, place).task, place.name)
            }
        }
    }
}

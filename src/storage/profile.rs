//! The holdout's profile: the sum of a record for each stay in a town.

use super::files::read_ron;
use super::names::{file_stem, stem_within};
use super::records::{PROFILE, record_files, write_once};
use super::{Home, StorageError};
use crate::data::HoldoutRules;
use crate::holdout::{Acquaintance, Friend, Kind, Past, Profession};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// The letters of a town's id that its file's stem begins with: `town` and ten digits. A number may follow them.
const TOWN_LETTERS: usize = 14;
/// A new town avoids the events and scenes of so many before it.
const TOWNS_REMEMBERED: usize = 3;

/// The player's part in one holdout, once it has ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stay {
    /// The town's name.
    pub town: String,
    pub kind: Kind,
    /// The player's name there.
    pub name: String,
    pub profession: Option<Profession>,
    pub nights: u16,
    /// How it ended, as a sentence.
    pub fate: String,
    /// What its nights are worth. In a [`Profile`], what they paid.
    pub soul_points: u32,
    pub hero_days_earned: u32,
    pub hero_days_spent: u32,
    /// Each one's name and count.
    pub distinctions: Vec<(String, u32)>,
    pub friends: Vec<Friend>,
    /// The id of the first game in a town of this kind and seed. Release 1 stored none, and paid for every stay in full.
    #[serde(default)]
    pub town_id: Option<String>,
    /// The names of the mods that it was ever played with.
    #[serde(default)]
    pub mods: Vec<String>,
    #[serde(default)]
    pub score: u32,
    /// Those who bore the player a grudge at the end.
    #[serde(default)]
    pub enemies: Vec<Friend>,
    /// The town's story up to the player's end. Release 1 kept none.
    #[serde(default)]
    pub chronicle: Option<crate::holdout::text::Chronicle>,
    /// The ids of its events, and of the player's scenes.
    #[serde(default)]
    pub met: Vec<String>,
}

/// All the player's stays, and what they add up to.
#[derive(Default)]
pub struct Profile {
    /// Latest first.
    pub stays: Vec<Stay>,
    /// Why some stays could not be read. Their files are left as they are.
    pub unreadable: Vec<StorageError>,
}

impl Profile {
    fn total(&self, part: impl Fn(&Stay) -> u32) -> u32 {
        self.stays.iter().map(part).fold(0, u32::saturating_add)
    }

    pub fn soul_points(&self) -> u32 {
        self.total(|stay| stay.soul_points)
    }

    pub fn days_as_hero(&self) -> u32 {
        self.total(|stay| stay.hero_days_spent)
    }

    /// The hero days left to spend.
    pub fn hero_days(&self, rules: &HoldoutRules) -> u32 {
        let earned = self.total(|stay| stay.hero_days_earned);
        rules.hero_days.saturating_add(earned).saturating_sub(self.days_as_hero())
    }

    pub fn is_mayor(&self, rules: &HoldoutRules) -> bool {
        self.days_as_hero() >= rules.mayor
    }

    /// The count of each distinction, by its name.
    pub fn distinctions(&self) -> BTreeMap<&str, u32> {
        let mut totals = BTreeMap::<_, u32>::new();
        for (name, count) in self.stays.iter().flat_map(|stay| &stay.distinctions) {
            let total = totals.entry(name.as_str()).or_default();
            *total = total.saturating_add(*count);
        }
        totals
    }

    /// A new town has two friends and an enemy, from the latest stays that made any.
    pub fn past(&self) -> Past {
        let known = |is_enemy| {
            self.stays.iter().flat_map(move |stay| {
                let citizens = if is_enemy { &stay.enemies } else { &stay.friends };
                citizens.first().map(|citizen| Acquaintance {
                    citizen: citizen.clone(),
                    town: stay.town.clone(),
                    is_enemy,
                })
            })
        };
        let mut acquaintances: Vec<_> = known(false).take(2).chain(known(true).take(1)).collect();
        let mut seen = BTreeSet::new();
        acquaintances.retain(|it| seen.insert(it.citizen.name.clone()));
        let met = self.stays.iter().take(TOWNS_REMEMBERED).flat_map(|stay| stay.met.clone()).collect();
        Past { days_as_hero: self.days_as_hero(), acquaintances, met }
    }

    /// Each friend once, with the most points that they have had. The richest are first.
    pub fn friends(&self) -> Vec<Friend> {
        let mut friends: Vec<Friend> = self.stays.iter().flat_map(|stay| stay.friends.clone()).collect();
        friends.sort_by_key(|friend| Reverse(friend.points));
        let mut seen = BTreeSet::new();
        friends.retain(|friend| seen.insert(friend.name.clone()));
        friends
    }
}

/// A stay, and the stem that its file has or was copied from.
struct Record {
    stem: Option<String>,
    stay: Stay,
}

impl Record {
    fn is_same_stay(&self, other: &Record) -> bool {
        match (&self.stem, &other.stem) {
            (Some(stem), Some(other_stem)) => stem == other_stem,
            _ => self.stay == other.stay,
        }
    }

    /// What all stays in one town share.
    fn town(&self) -> String {
        let stem = self.stay.town_id.as_deref().map(file_stem).or(self.stem.clone());
        stem.unwrap_or_default().chars().take(TOWN_LETTERS).collect()
    }
}

/// Lowers each stay's points to what it added to its town's best. `records` are oldest first.
fn pay_only_for_bettering(records: &mut [Record]) {
    let mut bests = BTreeMap::<String, u32>::new();
    let (paid_in_full, others): (Vec<_>, Vec<_>) =
        records.iter_mut().partition(|it| it.stay.town_id.is_none());
    for record in paid_in_full.into_iter().chain(others) {
        let best = bests.entry(record.town()).or_default();
        let worth = record.stay.soul_points;
        if record.stay.town_id.is_some() {
            record.stay.soul_points = worth.saturating_sub(*best);
        }
        *best = worth.max(*best);
    }
}

impl Home {
    /// Adds a stay to the profile, unless it is there already. `id` is what its game is stored under.
    pub fn record_stay(&self, id: &str, stay: &Stay) -> Result<(), StorageError> {
        write_once(&self.entry(PROFILE).join(file_stem(id) + ".ron"), stay)
    }

    pub fn profile(&self) -> Profile {
        let (records, unreadable) = self.read_profile();
        Profile { stays: records.into_iter().rev().map(|record| record.stay).collect(), unreadable }
    }

    /// The soul points that a recorded stay added to the profile.
    pub fn soul_points_paid_for(&self, id: &str) -> Option<u32> {
        let (records, _) = self.read_profile();
        let stem = Some(file_stem(id));
        records.into_iter().find(|record| record.stem == stem).map(|record| record.stay.soul_points)
    }

    /// Each stay once, oldest first, and the errors of those that have no sound file.
    fn read_profile(&self) -> (Vec<Record>, Vec<StorageError>) {
        let mut paths = record_files(&self.entry(PROFILE));
        paths.sort_by_cached_key(|path| {
            (path.path().metadata().and_then(|file| file.modified()).ok(), path.file_name())
        });
        let mut records: Vec<Record> = Vec::new();
        let mut failures = Vec::new();
        for path in paths {
            let stem = stem_within(&path.file_name()).map(String::from);
            let record = match read_ron(&path) {
                Ok(stay) => Record { stem, stay },
                Err(error) => {
                    failures.push((stem, error));
                    continue;
                }
            };
            match records.iter_mut().find(|known| known.is_same_stay(&record)) {
                // Two computers that share a folder can each finish the same game.
                Some(known) if record.stay.soul_points > known.stay.soul_points => *known = record,
                Some(_) => {}
                None => records.push(record),
            }
        }
        pay_only_for_bettering(&mut records);
        failures.retain(|(stem, _)| stem.is_none() || records.iter().all(|record| record.stem != *stem));
        (records, failures.into_iter().map(|(_, error)| error).collect())
    }
}

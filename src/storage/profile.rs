//! The holdout's profile. It is the sum of a file for each town, written once when the player's part there ends, so
//! a crash can neither lose points nor double them.

use super::{Home, StorageError, failed, file_name, read_limited, ron_files_in, write_ron_once};
use crate::data::HoldoutRules;
use crate::holdout::{Friend, Kind, Profession};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stay {
    pub town: String,
    pub kind: Kind,
    pub name: String,
    pub profession: Option<Profession>,
    pub nights: u16,
    /// A sentence.
    pub fate: String,
    pub soul_points: u32,
    pub hero_days_earned: u32,
    pub hero_days_spent: u32,
    pub distinctions: Vec<(String, u32)>,
    pub friends: Vec<Friend>,
}

#[derive(Default)]
pub struct Profile {
    /// Latest first.
    pub stays: Vec<Stay>,
    /// These files are left as they are.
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

    pub fn hero_days(&self, rules: &HoldoutRules) -> u32 {
        rules
            .hero_days
            .saturating_add(self.total(|stay| stay.hero_days_earned))
            .saturating_sub(self.days_as_hero())
    }

    pub fn is_mayor(&self, rules: &HoldoutRules) -> bool {
        self.days_as_hero() >= rules.mayor
    }

    pub fn distinctions(&self) -> BTreeMap<&str, u32> {
        let mut all = BTreeMap::<_, u32>::new();
        for (name, count) in self.stays.iter().flat_map(|stay| &stay.distinctions) {
            all.entry(name.as_str()).and_modify(|sum| *sum = sum.saturating_add(*count)).or_insert(*count);
        }
        all
    }

    /// Each once, with their points as they now are. The richest are first.
    pub fn friends(&self) -> Vec<Friend> {
        let mut all: Vec<Friend> = self.stays.iter().flat_map(|stay| stay.friends.clone()).collect();
        all.sort_by_key(|friend| std::cmp::Reverse(friend.points));
        let mut named = std::collections::BTreeSet::new();
        all.retain(|friend| named.insert(friend.name.clone()));
        all
    }
}

impl Home {
    /// `id` is what the town is stored under.
    pub fn record_stay(&self, id: &str, stay: &Stay) -> Result<(), StorageError> {
        write_ron_once(&self.0.join("profile").join(file_name(id) + ".ron"), stay)
    }

    pub fn profile(&self) -> Profile {
        let mut paths = ron_files_in(&self.0.join("profile"));
        paths.sort_by_cached_key(|path| std::cmp::Reverse(path.metadata().and_then(|it| it.modified()).ok()));
        let read = |path: PathBuf| {
            let bytes = File::open(&path).and_then(read_limited).map_err(failed("read", &path))?;
            ron::de::from_bytes(&bytes)
                .map_err(|error| StorageError::Damaged { path, cause: error.to_string() })
        };
        let mut profile = Profile::default();
        for stay in paths.into_iter().map(read) {
            stay.map_or_else(|error| profile.unreadable.push(error), |stay| profile.stays.push(stay));
        }
        profile
    }
}

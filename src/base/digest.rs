//! Hashing a whole state in a time that does not grow with it.
//!
//! A state is hashed in postcard's form, and stored in RON. A part that is large and seldom changed tells the two apart
//! by `is_human_readable`, and gives postcard only the hash that it has kept. So none can be sent over a network.

use super::{Fingerprint, GridPos, GridSet, hash_at};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, OnceLock};

pub fn digest(value: &impl Serialize) -> u64 {
    postcard::serialize_with_flavor(value, Fingerprint::new())
        .expect("a state is plain data, with no list of unknown length")
}

/// A value that keeps its hash until it is changed. Clones share it until then too.
#[derive(Clone, Default)]
pub struct Digested<T>(Arc<(T, OnceLock<u64>)>);

impl<T> From<T> for Digested<T> {
    fn from(value: T) -> Self {
        Digested(Arc::new((value, OnceLock::new())))
    }
}

impl<T> Deref for Digested<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.0
    }
}

impl<T: Clone> DerefMut for Digested<T> {
    fn deref_mut(&mut self) -> &mut T {
        let (value, kept) = Arc::make_mut(&mut self.0);
        kept.take();
        value
    }
}

impl<T: Serialize> Serialize for Digested<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (value, kept) = &*self.0;
        if serializer.is_human_readable() {
            value.serialize(serializer)
        } else {
            kept.get_or_init(|| digest(value)).serialize(serializer)
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Digested<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Digested::from)
    }
}

/// A set of grids that only grows, and keeps its hash as it does.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "GridSet")]
pub struct DigestedGrids {
    set: GridSet,
    /// The sum of its grids' hashes.
    hash: u64,
}

const GRID_SALT: u64 = 1;

impl DigestedGrids {
    #[inline]
    pub fn insert(&mut self, pos: GridPos) {
        if self.set.insert(pos) {
            self.hash = self.hash.wrapping_add(hash_at(GRID_SALT, pos));
        }
    }
}

impl From<GridSet> for DigestedGrids {
    fn from(set: GridSet) -> Self {
        DigestedGrids { hash: set.grids().map(|pos| hash_at(GRID_SALT, pos)).fold(0, u64::wrapping_add), set }
    }
}

impl Deref for DigestedGrids {
    type Target = GridSet;

    fn deref(&self) -> &GridSet {
        &self.set
    }
}

impl Serialize for DigestedGrids {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            self.set.serialize(serializer)
        } else {
            self.hash.serialize(serializer)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kept_hash_follows_each_change_and_a_clone_keeps_its_own() {
        let mut list = Digested::from(vec![1, 2]);
        let (before, copy) = (digest(&list), list.clone());
        list.push(3);
        assert_eq!([digest(&list), digest(&copy)], [digest(&Digested::from(vec![1, 2, 3])), before]);
        assert!(digest(&list) != before && ron::to_string(&list).unwrap() == "[1,2,3]");
    }

    #[test]
    fn a_set_of_grids_hashes_by_its_members_however_it_was_made() {
        let grids: Vec<_> = (0..300).map(|n| GridPos::new(n * 7 % 40, n * 13 % 50)).collect();
        let (mut forward, mut backward) = (DigestedGrids::default(), DigestedGrids::default());
        for (&first, &last) in grids.iter().zip(grids.iter().rev()) {
            forward.insert(first);
            backward.insert(last);
        }
        let loaded: DigestedGrids = ron::from_str(&ron::to_string(&forward).unwrap()).unwrap();
        assert_eq!([digest(&backward), digest(&loaded)], [digest(&forward); 2]);
        backward.insert(GridPos::new(41, 0));
        assert_ne!(digest(&backward), digest(&forward));
    }
}

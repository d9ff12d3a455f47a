//! Content is listed in tables, and refers to other content by name.

use crate::base::Fingerprint;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::marker::PhantomData;
use std::num::NonZeroU16;
use std::ops::Index;
use std::sync::{Arc, OnceLock};

/// Something that a [`Table`] can hold.
pub trait Entry {
    /// What to call one in a message.
    const KIND: &'static str;
    fn id(&self) -> &str;
}

/// Implements [`Entry`] for a struct with an `id` field.
macro_rules! entry {
    ($type:ty, $kind:literal) => {
        impl $crate::data::table::Entry for $type {
            const KIND: &'static str = $kind;
            fn id(&self) -> &str {
                &self.id
            }
        }
    };
}
pub(super) use entry;

/// An index into the table of `T`. Never stored: a [`Ref`] is.
pub struct Id<T>(NonZeroU16, PhantomData<fn() -> T>);

impl<T> Id<T> {
    fn new(index: usize) -> Self {
        Self(NonZeroU16::MIN.saturating_add(index as u16), PhantomData)
    }

    pub fn index(self) -> usize {
        usize::from(self.0.get()) - 1
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", self.index())
    }
}

/// A name in a file. It knows its [`Id`] once [`Table::link`] has found it.
pub struct Ref<T> {
    name: Arc<str>,
    id: Id<T>,
}

impl<T> Ref<T> {
    pub fn id(&self) -> Id<T> {
        self.id
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

impl<T> Clone for Ref<T> {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), id: self.id }
    }
}

impl<T> PartialEq for Ref<T> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<T> fmt::Debug for Ref<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name.fmt(f)
    }
}

impl<T> Serialize for Ref<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.name.serialize(serializer)
    }
}

impl<'de, T> Deserialize<'de> for Ref<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self { name: Arc::deserialize(deserializer)?, id: Id::new(usize::from(u16::MAX)) })
    }
}

/// An entry's id that is looked up only when it is used. Powers and perks hold these, because every table has some,
/// and they may name an entry that a mod has removed. `mods/names.rs` checks them.
#[derive(Deserialize)]
#[serde(transparent, bound = "")]
pub struct Name<T> {
    text: Arc<str>,
    #[serde(skip)]
    table: PhantomData<fn() -> T>,
}

impl<T> Name<T> {
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl<T> Clone for Name<T> {
    fn clone(&self) -> Self {
        Self { text: self.text.clone(), table: PhantomData }
    }
}

impl<T> PartialEq for Name<T> {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl<T> fmt::Debug for Name<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.text.fmt(f)
    }
}

/// Something wrong with data that parsed. `near` is text to search for, to find the line.
#[derive(Debug)]
pub struct Fault {
    pub near: String,
    /// The id of the entry in which to search.
    pub entry: Option<String>,
    pub cause: String,
}

impl Fault {
    /// An error unless `holds`.
    pub fn ensure(holds: bool, near: &str, cause: impl Into<String>) -> Result<(), Fault> {
        if holds { Ok(()) } else { Err(Fault { near: near.into(), entry: None, cause: cause.into() }) }
    }
}

/// All the content of one kind, in the order that it is written.
#[derive(Deserialize)]
#[serde(from = "Vec<T>")]
pub struct Table<T> {
    pub(super) entries: Vec<T>,
    /// How many of them, from the first, [`Table::iter`] gives.
    listed: usize,
    /// The fingerprint of each entry's id with its index, in order. It is made by the first search.
    by_id: OnceLock<Vec<(u64, usize)>>,
}

impl<T> From<Vec<T>> for Table<T> {
    fn from(entries: Vec<T>) -> Self {
        let listed = entries.len();
        Table { entries, listed, by_id: OnceLock::new() }
    }
}

impl<T: Entry> Table<T> {
    /// How many entries are listed.
    pub fn len(&self) -> usize {
        self.listed
    }

    /// The listed entries. In a generator's view, those added since can be found by name, but are not listed.
    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> + Clone {
        self.entries[..self.listed].iter().enumerate().map(|(index, entry)| (Id::new(index), entry))
    }

    pub(super) fn sort_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        self.entries.sort_by_key(key);
        self.by_id.take();
    }

    pub(super) fn unlist_last(&mut self, count: usize) {
        self.listed -= count;
    }

    /// Every entry, listed or not.
    pub fn all(&self) -> impl Iterator<Item = (Id<T>, &T)> + Clone {
        self.entries.iter().enumerate().map(|(index, entry)| (Id::new(index), entry))
    }

    pub fn find(&self, name: &str) -> Option<Id<T>> {
        let by_id = self.by_id.get_or_init(|| {
            let mut by_id: Vec<_> =
                self.entries.iter().map(|entry| Fingerprint::of(entry.id())).zip(0..).collect();
            by_id.sort_unstable();
            by_id
        });
        let wanted = Fingerprint::of(name);
        let alike = by_id[by_id.partition_point(|&(it, _)| it < wanted)..]
            .iter()
            .take_while(|&&(it, _)| it == wanted);
        alike.map(|&(_, index)| Id::new(index)).find(|&id| self[id].id() == name)
    }

    /// The entry that has this id.
    pub fn get(&self, name: &str) -> Option<&T> {
        self.find(name).map(|id| &self[id])
    }

    pub fn named(&self, name: &Name<T>) -> Option<Id<T>> {
        self.find(name.as_str())
    }

    /// A linked reference to an entry.
    pub fn refer(&self, id: Id<T>) -> Ref<T> {
        Ref { name: self[id].id().into(), id }
    }

    /// Looks each reference up by its name.
    pub fn link<'a>(&self, references: impl IntoIterator<Item = &'a mut Ref<T>>) -> Result<(), Fault>
    where
        T: 'a,
    {
        for reference in references {
            let name = &reference.name;
            reference.id = self.find(name).ok_or_else(|| Fault {
                near: format!("\"{name}\""),
                entry: None,
                cause: format!("there is no {} called \"{name}\"", T::KIND),
            })?;
        }
        Ok(())
    }

    /// Checks that the table is usable, then links and checks each entry.
    pub(super) fn prepare(&mut self, mut each: impl FnMut(&mut T) -> Result<(), Fault>) -> Result<(), Fault> {
        Fault::ensure(self.entries.len() < usize::from(u16::MAX), "[", "a table has at most 65,534 entries")?;
        let within = |entry: &T, fault| Fault { entry: Some(entry.id().into()), ..fault };
        for (id, entry) in self.all() {
            let quoted = format!("\"{}\"", entry.id());
            Fault::ensure(self.find(entry.id()) == Some(id), &quoted, format!("{quoted} is defined twice"))
                .map_err(|fault| within(entry, fault))?;
        }
        for entry in &mut self.entries {
            each(entry).map_err(|fault| within(entry, fault))?;
        }
        Ok(())
    }
}

impl<T> Index<Id<T>> for Table<T> {
    type Output = T;
    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        &self.entries[id.index()]
    }
}

impl<T> Index<&Ref<T>> for Table<T> {
    type Output = T;
    #[inline]
    fn index(&self, reference: &Ref<T>) -> &T {
        &self[reference.id]
    }
}

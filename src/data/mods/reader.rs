//! Parses one file or table with its patches, and reports a mistake by file, line and cause.

use super::document::{Blame, Document, locate};
use super::node::Node;
use super::patch::{self, Edit, EditKind, Patcher, Section, View};
use super::sources::{Source, Sources};
use crate::data::{DataError, Entry, Fault, GameData, Table, parse};
use serde::de::{DeserializeOwned, IgnoredAny};
use std::collections::BTreeMap;

pub struct Reader<'a> {
    sources: &'a Sources,
    patches: Vec<&'a Source>,
    sections: Vec<Section<'a>>,
    view: View,
    /// The edits that were left out, each with the mistake that it made.
    pub(super) dropped: BTreeMap<Edit, DataError>,
    /// The edits that were not.
    pub(super) met: Vec<MetEdit>,
}

pub(super) struct MetEdit {
    pub edit: Edit,
    /// The file that it patches, and the field that it is in.
    pub file: String,
    pub field: String,
}

/// One or more files with their patches laid over them.
struct Patched<'a> {
    documents: Vec<Document<'a>>,
    /// How many entries the patches added to the end of a table.
    added: usize,
    met: Vec<MetEdit>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        sources: &'a Sources,
        patches: impl Iterator<Item = &'a Source>,
    ) -> Result<Self, DataError> {
        let patches: Vec<&Source> = patches.collect();
        let mut sections = Vec::new();
        for patch in &patches {
            sections.extend(patch::sections(patch)?);
        }
        Ok(Reader { sources, patches, sections, view: View::Play, dropped: BTreeMap::new(), met: Vec::new() })
    }

    /// What this one dropped stays out, so that an id means the same in both views.
    pub(super) fn with_view(self, view: View) -> Self {
        Reader { view, met: Vec::new(), ..self }
    }

    pub(super) fn has_patches(&self) -> bool {
        !self.patches.is_empty()
    }

    pub(super) fn uses(&self, patch: &Source) -> bool {
        self.patches.iter().any(|it| it.index == patch.index)
    }

    /// Whether the data is for playing with. A generator's view need only link.
    pub fn is_for_play(&self) -> bool {
        self.view == View::Play
    }

    /// A file's one value, which `link` links and checks.
    pub fn value<T: DeserializeOwned>(
        &mut self,
        file: &str,
        link: impl Fn(&mut T) -> Result<(), Fault>,
    ) -> Result<T, DataError> {
        self.read(&[file], |Patched { documents, .. }| {
            let mut value = documents[0].parse()?;
            link(&mut value).map_err(|fault| locate(documents, fault))?;
            Ok(value)
        })
    }

    /// A table whose entries are linked and checked one by one.
    pub fn table<T: DeserializeOwned + Entry>(
        &mut self,
        file: &str,
        link: impl Fn(&mut T) -> Result<(), Fault>,
    ) -> Result<Table<T>, DataError> {
        self.whole_table(&[file], |table| table.prepare(&link))
    }

    /// A table that generator 1 never reads, and so is empty in its view.
    pub fn play_table<T: DeserializeOwned + Entry>(
        &mut self,
        file: &str,
        link: impl Fn(&mut T) -> Result<(), Fault>,
    ) -> Result<Table<T>, DataError> {
        if self.is_for_play() { self.table(file, link) } else { Ok(Vec::new().into()) }
    }

    /// A table that is written in one or more files, and is linked and checked as a whole.
    pub fn whole_table<T: DeserializeOwned + Entry>(
        &mut self,
        files: &[&str],
        link: impl Fn(&mut Table<T>) -> Result<(), Fault>,
    ) -> Result<Table<T>, DataError> {
        let hides_added = !self.is_for_play();
        self.read(files, |Patched { documents, added, .. }| {
            let mut entries = Vec::new();
            for document in documents {
                entries.extend(document.parse::<Vec<T>>()?);
            }
            let mut table = Table::from(entries);
            if hides_added {
                table.unlist_last(*added);
            }
            // A table that is newer than release 1 has an empty file, and gets its entries from patches.
            let may_be_empty = || {
                parse::<Vec<IgnoredAny>>("", GameData::built_in_text(files[0])).is_ok_and(|it| it.is_empty())
            };
            Fault::ensure(
                table.len() > 0 || may_be_empty(),
                "[",
                format!("there must be at least one {}", T::KIND),
            )
            .and_then(|()| link(&mut table))
            .map_err(|fault| locate(documents, fault))?;
            Ok(table)
        })
    }

    /// Tries again without the edit that a mistake is blamed on, for as long as that may be left out.
    fn read<T>(
        &mut self,
        files: &[&str],
        parse: impl Fn(&Patched) -> Result<T, Blame>,
    ) -> Result<T, DataError> {
        loop {
            let patched = self.patched(files)?;
            match parse(&patched) {
                Ok(value) => {
                    self.met.extend(patched.met);
                    return Ok(value);
                }
                Err(Blame { error, edit: Some(edit) }) if self.may_drop(edit) => {
                    self.dropped.insert(edit, error)
                }
                Err(Blame { error, .. }) => return Err(error),
            };
        }
    }

    fn may_drop(&self, edit: Edit) -> bool {
        match self.view {
            View::Play => {
                self.sources.get(edit.source).is_built_in() && self.sources.of_mods().next().is_some()
            }
            // It may depend on something that this view goes without.
            View::Generator1 => edit.kind == EditKind::Change,
        }
    }

    fn patched(&self, files: &[&str]) -> Result<Patched<'a>, DataError> {
        let sources: Vec<&Source> = files.iter().map(|file| self.sources.whole_file(file)).collect();
        let sections: Vec<&Section> =
            self.sections.iter().filter(|it| files.contains(&it.file.as_str())).collect();
        if sections.is_empty() {
            return Ok(Patched {
                documents: sources.into_iter().map(Document::of_file).collect(),
                added: 0,
                met: Vec::new(),
            });
        }

        let mut root = Node::parse(sources[0])?;
        for source in &sources[1..] {
            root.children_mut().extend_from_slice(Node::parse(source)?.children());
        }
        let before = root.children().len();
        let mut patcher = Patcher { view: self.view, dropped: &self.dropped, met: Vec::new() };
        for section in sections {
            patcher.apply(&mut root, section);
        }
        let met = patcher.met.into_iter().map(|(edit, field)| MetEdit { edit, file: files[0].into(), field });
        Ok(Patched {
            documents: vec![Document::of_node(&root)],
            added: root.children().len().saturating_sub(before),
            met: met.collect(),
        })
    }
}

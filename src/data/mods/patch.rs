//! Lays one section of a patch over the value that it names.

use super::node::{Brackets, Child, Node};
use super::sources::Source;
use crate::data::{DataError, GameData};
use std::collections::BTreeMap;

/// In bytes. Taking a patch apart needs many times its size in memory.
const LARGEST_PATCH: usize = 1 << 20;
/// An entry of a list is known by the first of these fields that it has.
const KEY_FIELDS: [&str; 3] = ["id", "status", "title"];
/// Lists of pairs, in which an entry is known by its first half.
const LISTS_OF_PAIRS: [&str; 3] = ["cues", "ambiences", "talk"];
/// Lists inside a file whose entries other values can name, as they can a whole table's.
const INNER_TABLES: [&str; 1] = ["rooms"];

/// Who the data is being put together for.
#[derive(Clone, Copy, PartialEq)]
pub enum View {
    /// Everything applies.
    Play,
    /// Only a mod's changes to what is there apply. Added entries can be named, but are not listed.
    Generator1,
}

/// The least part of a patch that can be left out: an entry, an item of `Add`, or a value outside any entry.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edit {
    /// The index of the patch, and where in it the edit starts.
    pub source: usize,
    pub offset: usize,
    pub kind: EditKind,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum EditKind {
    Addition,
    Change,
}

/// What a patch says about one file.
#[derive(Clone)]
pub struct Section<'a> {
    /// With its `.ron`.
    pub file: String,
    pub node: Node<'a>,
}

pub fn sections(patch: &Source) -> Result<Vec<Section<'_>>, DataError> {
    if patch.text.len() > LARGEST_PATCH {
        return Err(patch.error_at(0, format!("a patch holds at most {} MiB; split it", LARGEST_PATCH >> 20)));
    }
    let root = Node::parse(patch)?;
    let is_struct =
        root.brackets() == Some(Brackets::Round) && (root.has_fields() || root.children().is_empty());
    if !is_struct {
        return Err(root.error(
            "a patch names the files that it changes, as in (creatures: [...], rules: (...))".into(),
        ));
    }
    let mut sections = Vec::new();
    for Child { name, node } in root.children() {
        let file = format!("{}.ron", name.as_deref().unwrap_or_default());
        if GameData::file_names().all(|known| known != file) {
            let known: Vec<&str> = GameData::file_names().map(|it| it.trim_end_matches(".ron")).collect();
            return Err(node.error(format!("there is no {file} to patch; choose from {}", known.join(", "))));
        }
        sections.push(Section { file, node: node.clone() });
    }
    Ok(sections)
}

/// Applies sections. A patch of the wrong shape simply replaces the value, and parsing then finds the mistake.
pub struct Patcher<'a> {
    pub view: View,
    /// The edits to leave out.
    pub dropped: &'a BTreeMap<Edit, DataError>,
    /// Each edit that was met and not dropped, with the field that it is in.
    pub met: Vec<(Edit, String)>,
}

/// Where in a file a value is.
#[derive(Clone, Copy)]
struct Context<'a> {
    /// The nearest field round it; empty at the top.
    field: &'a str,
    /// The change to an entry that it is part of.
    edit: Option<Edit>,
}

impl Patcher<'_> {
    pub fn apply<'a>(&mut self, base: &mut Node<'a>, section: &Section<'a>) {
        self.merge(base, &section.node, Context { field: "", edit: None });
    }

    fn merge<'a>(&mut self, base: &mut Node<'a>, patch: &Node<'a>, context: Context) {
        let appended = appended_list(patch);
        let list = appended.unwrap_or(patch);
        let has_like_brackets = patch.variant().is_empty() && patch.brackets() == base.brackets();
        if base.is_list() && list.is_list() && holds_entries(list, context.field) {
            self.merge_entries(base, list, context);
        } else if base.is_list() && appended.is_some() {
            self.append(base, list, context);
        } else if patch.variant().is_empty()
            && patch.brackets() == Some(Brackets::Round)
            && patch.children().is_empty()
        {
            // `()` leaves a value as it is.
        } else if has_like_brackets && patch.has_fields() && (base.has_fields() || base.children().is_empty())
        {
            self.merge_fields(base, patch, context);
        } else if has_like_brackets
            && is_tuple(patch)
            && is_tuple(base)
            && patch.children().len() == base.children().len()
        {
            for (own, new) in base.children_mut().iter_mut().zip(patch.children()) {
                self.merge(&mut own.node, &new.node, context);
            }
        } else if !is_kept_from(base, patch)
            && let Some(edit) = self.change(patch, context)
        {
            *base = patch.made_by(edit);
        }
    }

    fn merge_fields<'a>(&mut self, base: &mut Node<'a>, patch: &Node<'a>, context: Context) {
        for Child { name, node } in patch.children() {
            let context = Context { field: name.as_deref().unwrap_or_default(), ..context };
            let fields = base.children_mut();
            if let Some(own) = fields.iter_mut().find(|own| own.name == *name) {
                self.merge(&mut own.node, node, context);
            } else if let Some(list) = appended_list(node) {
                // A list that is left out is an empty one.
                let Some(edit) = self.addition(list, context, false) else { continue };
                fields.push(Child { name: name.clone(), node: list.made_by(edit) });
            } else if let Some(edit) = self.change(node, context) {
                fields.push(Child { name: name.clone(), node: node.made_by(edit) });
            }
        }
    }

    fn merge_entries<'a>(&mut self, base: &mut Node<'a>, patch: &Node<'a>, context: Context) {
        let is_table = context.field.is_empty() || INNER_TABLES.contains(&context.field);
        let mut keys: Vec<_> = base.children().iter().map(|own| key_of(&own.node, context.field)).collect();
        for Child { node: entry, .. } in patch.children() {
            let key = key_of(entry, context.field);
            let entries = base.children_mut();
            match keys.iter().position(|&own| key.is_some() && own == key).map(|index| &mut entries[index]) {
                Some(own) if is_kept_from(&own.node, entry) => {}
                Some(own) => {
                    let edit = context.edit.unwrap_or(Edit::at(entry, EditKind::Change));
                    if !self.dropped.contains_key(&edit) {
                        self.merge(&mut own.node, entry, Context { field: "entry", edit: Some(edit) });
                    }
                }
                None => {
                    let Some(edit) = self.addition(entry, context, is_table) else { continue };
                    entries.push(Child { name: None, node: entry.made_by(edit) });
                    keys.push(key);
                }
            }
        }
    }

    fn append<'a>(&mut self, base: &mut Node<'a>, list: &Node<'a>, context: Context) {
        for Child { node, .. } in list.children() {
            if let Some(edit) = self.addition(node, context, false) {
                base.children_mut().push(Child { name: None, node: node.made_by(edit) });
            }
        }
    }

    /// The edit that puts `new` in place of a value, unless this view goes without it.
    fn change(&mut self, new: &Node, context: Context) -> Option<Edit> {
        let edit = context.edit.unwrap_or(Edit::at(new, EditKind::Change));
        if self.dropped.contains_key(&edit) {
            return None;
        }
        // An entry's key only says which one is meant.
        if !KEY_FIELDS.contains(&context.field) {
            self.met.push((Edit::at(new, EditKind::Change), context.field.into()));
        }
        (self.view == View::Play || !new.source.is_built_in()).then_some(edit)
    }

    /// The edit that adds `new` to a list, unless this view goes without it.
    fn addition(&mut self, new: &Node, context: Context, to_table: bool) -> Option<Edit> {
        let edit = context.edit.unwrap_or(Edit::at(new, EditKind::Addition));
        if self.dropped.contains_key(&edit) {
            return None;
        }
        self.met.push((Edit::at(new, EditKind::Addition), context.field.into()));
        (self.view == View::Play || to_table).then_some(edit)
    }
}

impl Edit {
    fn at(node: &Node, kind: EditKind) -> Edit {
        Edit { source: node.source.index, offset: node.offset(), kind }
    }
}

/// A built-in patch never changes what a mod's whole file says.
fn is_kept_from(base: &Node, patch: &Node) -> bool {
    patch.source.is_built_in() && !base.source.is_built_in()
}

/// The list in `Add([...])`.
fn appended_list<'n, 'a>(patch: &'n Node<'a>) -> Option<&'n Node<'a>> {
    match patch.children() {
        [Child { name: None, node }] if patch.variant() == "Add" && node.is_list() => Some(node),
        _ => None,
    }
}

fn is_tuple(node: &Node) -> bool {
    node.brackets() == Some(Brackets::Round) && !node.has_fields()
}

/// Whether a patch's list is matched entry by entry, rather than put in place of the list that is there.
fn holds_entries(list: &Node, field: &str) -> bool {
    field.is_empty() || list.children().first().is_some_and(|first| key_of(&first.node, field).is_some())
}

fn key_of<'a>(entry: &Node<'a>, list_field: &str) -> Option<&'a str> {
    if LISTS_OF_PAIRS.contains(&list_field) {
        entry.children().first().map(|first| first.node.text)
    } else {
        KEY_FIELDS.iter().find_map(|field| entry.field(field)).map(|key| key.text)
    }
}

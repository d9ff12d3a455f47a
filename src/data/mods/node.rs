//! A RON value as a piece of its file's text, which can be taken apart a level at a time. Unlike `ron::Value`, it
//! keeps the names of variants and knows its line.

use super::patch::Edit;
use super::sources::Source;
use crate::data::{DataError, parse};
use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use std::cell::OnceCell;
use std::fmt;

#[derive(Clone)]
pub struct Node<'a> {
    pub source: &'a Source,
    /// A slice of the source's text, with no space or comment round it.
    pub text: &'a str,
    /// The edit that put it in its document.
    pub edit: Option<Edit>,
    /// Whether its children may differ from its text.
    pub is_changed: bool,
    children: OnceCell<Vec<Child<'a>>>,
}

#[derive(Clone)]
pub struct Child<'a> {
    /// A struct's field, or a map's key.
    pub name: Option<String>,
    pub node: Node<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Brackets {
    /// A struct, a tuple, or a variant with values.
    Round,
    Square,
    Curly,
}

impl<'a> Node<'a> {
    pub fn parse(source: &'a Source) -> Result<Node<'a>, DataError> {
        let raw: &RawValue = parse(&source.label, &source.text)?;
        Ok(Node::new(source, raw, None))
    }

    fn new(source: &'a Source, raw: &'a RawValue, edit: Option<Edit>) -> Node<'a> {
        Node { source, text: raw.trim().get_ron(), edit, is_changed: false, children: OnceCell::new() }
    }

    /// Where it starts in its file, in bytes.
    pub fn offset(&self) -> usize {
        self.text.as_ptr().addr() - self.source.text.as_ptr().addr()
    }

    pub fn error(&self, cause: String) -> DataError {
        self.source.error_at(self.offset(), cause)
    }

    /// The word that it starts with, as `Ball` in `Ball(2)`. Empty for a plain struct, tuple, list or map.
    pub fn variant(&self) -> &'a str {
        let end = self.text.find(|it: char| !it.is_alphanumeric() && it != '_');
        &self.text[..end.unwrap_or(self.text.len())]
    }

    /// None for a number, a string or a bare word.
    pub fn brackets(&self) -> Option<Brackets> {
        match self.text.chars().last()? {
            ')' => Some(Brackets::Round),
            ']' => Some(Brackets::Square),
            '}' => Some(Brackets::Curly),
            _ => None,
        }
    }

    pub fn is_list(&self) -> bool {
        self.brackets() == Some(Brackets::Square)
    }

    /// Whether its children have names.
    pub fn has_fields(&self) -> bool {
        self.children().first().is_some_and(|child| child.name.is_some())
    }

    pub fn children(&self) -> &[Child<'a>] {
        self.children.get_or_init(|| {
            // The whole file has parsed, so each part of it does.
            let pieces = self
                .brackets()
                .and_then(|_| ron::from_str::<Pieces>(&self.text[self.variant().len()..]).ok());
            let child = |(name, raw)| Child { name, node: Node::new(self.source, raw, self.edit) };
            pieces.map_or(Vec::new(), |Pieces(pieces)| pieces.into_iter().map(child).collect())
        })
    }

    pub fn children_mut(&mut self) -> &mut Vec<Child<'a>> {
        self.children();
        self.is_changed = true;
        self.children.get_mut().expect("it was just filled")
    }

    pub fn field(&self, name: &str) -> Option<&Node<'a>> {
        let child = self.children().iter().find(|child| child.name.as_deref() == Some(name));
        child.map(|child| &child.node)
    }

    /// A copy that is known to come from `edit`.
    pub fn made_by(&self, edit: Edit) -> Node<'a> {
        Node { edit: Some(edit), children: OnceCell::new(), ..*self }
    }
}

/// The text of each value between a pair of brackets, with its name if it has one.
struct Pieces<'a>(Vec<(Option<String>, &'a RawValue)>);

impl<'de> Deserialize<'de> for Pieces<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Pieces(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Pieces<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value in brackets")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(raw) = items.next_element()? {
            self.0.push((None, raw));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some((name, raw)) = fields.next_entry()? {
            self.0.push((Some(name), raw));
        }
        Ok(self)
    }
}

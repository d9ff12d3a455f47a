//! A RON value as a piece of its file's text, which can be taken apart a level at a time. Unlike `ron::Value`, it
//! keeps the names of variants and knows its line.

use super::patch::Edit;
use super::sources::Source;
use super::split::{self, Piece};
use crate::data::{DataError, parse};
use ron::value::RawValue;
use std::cell::OnceCell;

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
        // The tests parse the built-in files, so there is no need to check them on every start.
        let text = if source.is_built_in() {
            &source.text
        } else {
            parse::<&RawValue>(&source.label, &source.text)?.get_ron()
        };
        Ok(Node::new(source, split::trimmed(text), None))
    }

    fn new(source: &'a Source, text: &'a str, edit: Option<Edit>) -> Node<'a> {
        Node { source, text, edit, is_changed: false, children: OnceCell::new() }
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
            let name_of = |key: &str| match self.brackets() {
                Some(Brackets::Curly) => ron::from_str(key).unwrap_or_else(|_| key.into()),
                _ => key.trim_start_matches("r#").to_string(),
            };
            let child = |Piece { key, value }| Child {
                name: key.map(name_of),
                node: Node::new(self.source, value, self.edit),
            };
            split::pieces(self.text).into_iter().map(child).collect()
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

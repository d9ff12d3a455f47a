//! Text to be parsed, which remembers the file and line that each of its own lines came from.

use super::node::{Brackets, Node};
use super::patch::Edit;
use super::sources::Source;
use crate::data::{DataError, Fault, parse};
use serde::de::DeserializeOwned;
use std::borrow::Cow;

pub struct Document<'a> {
    text: Cow<'a, str>,
    /// In the order of their lines.
    runs: Vec<Run<'a>>,
}

/// Lines that were copied together from one file.
struct Run<'a> {
    /// Counted from 0, in the document.
    first_line: usize,
    line_count: usize,
    source: &'a Source,
    /// In bytes, in the source.
    offset: usize,
    edit: Option<Edit>,
}

/// A mistake, and the edit that made it if a patch did.
pub struct Blame {
    pub error: DataError,
    pub edit: Option<Edit>,
}

impl<'a> Document<'a> {
    pub fn of_file(source: &'a Source) -> Document<'a> {
        let run = Run { first_line: 0, line_count: 0, source, offset: 0, edit: None };
        Document { text: Cow::Borrowed(&source.text), runs: vec![run] }
    }

    pub fn of_node(node: &Node<'a>) -> Document<'a> {
        let mut document = Document { text: Cow::default(), runs: Vec::new() };
        document.write("", node, "");
        document
    }

    /// Each value starts a line, so that a line has one origin.
    fn write(&mut self, before: &str, node: &Node<'a>, after: &str) {
        let (open, close) = match node.brackets() {
            Some(Brackets::Round) if node.is_changed => ('(', ')'),
            Some(Brackets::Square) if node.is_changed => ('[', ']'),
            Some(Brackets::Curly) if node.is_changed => ('{', '}'),
            _ => return self.write_run(&format!("{before}{}{after}", node.text), node),
        };
        self.write_run(&format!("{before}{}{open}", node.variant()), node);
        for child in node.children() {
            let name = match &child.name {
                Some(key) if open == '{' => format!("{key:?}: "),
                Some(field) => format!("{field}: "),
                None => String::new(),
            };
            self.write(&name, &child.node, ",");
        }
        self.write_run(&format!("{close}{after}"), node);
    }

    fn write_run(&mut self, text: &str, node: &Node<'a>) {
        self.runs.push(Run {
            first_line: self.runs.last().map_or(0, |run| run.first_line + run.line_count),
            line_count: text.matches('\n').count() + 1,
            source: node.source,
            offset: node.offset(),
            edit: node.edit,
        });
        self.text.to_mut().push_str(text);
        self.text.to_mut().push('\n');
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Blame> {
        parse("", &self.text).map_err(|error| self.blame(error.line.saturating_sub(1), error.cause))
    }

    /// `line` is counted from 0, in the document.
    fn blame(&self, line: usize, cause: String) -> Blame {
        let run = self.run_at(line);
        let mut error = run.source.error_at(run.offset, cause);
        error.line += line - run.first_line;
        Blame { error, edit: run.edit }
    }

    /// The line at which a fault's entry starts: the last such, so that an entry that is defined twice is blamed on
    /// its second definition.
    fn entry_line(&self, fault: &Fault) -> Option<usize> {
        let heading = format!("id:\"{}\"", fault.entry.as_ref()?);
        let lines: Vec<&str> = self.text.lines().collect();
        lines.iter().rposition(|line| line.replace(' ', "").contains(&heading))
    }

    /// The first line from `start` on that holds `text`, comments aside.
    fn line_with(&self, text: &str, start: usize) -> Option<usize> {
        let holds = |line: &str| line.contains(text) && !line.trim_start().starts_with("//");
        Some(start + self.text.lines().skip(start).position(holds)?)
    }

    /// The first line that a patch put here and that holds `text`.
    fn patched_line_with(&self, text: &str) -> Option<usize> {
        let mut lines = self.text.lines().enumerate();
        lines
            .find(|&(number, line)| line.contains(text) && self.run_at(number).edit.is_some())
            .map(|(number, _)| number)
    }

    fn run_at(&self, line: usize) -> &Run<'a> {
        &self.runs[self.runs.partition_point(|run| run.first_line <= line) - 1]
    }
}

/// Finds the line of a fault in the documents that a value was parsed from.
pub fn locate(documents: &[Document], fault: Fault) -> Blame {
    let in_entry = documents.iter().rev().find_map(|document| {
        let start = document.entry_line(&fault)?;
        Some((document, document.line_with(&fault.near, start).unwrap_or(start)))
    });
    // A name that is both in a file and in a patch is the patch's mistake.
    let is_name = fault.near.starts_with('"');
    let in_patch = || Some((&documents[0], documents[0].patched_line_with(&fault.near).filter(|_| is_name)?));
    let anywhere =
        || documents.iter().find_map(|document| Some((document, document.line_with(&fault.near, 0)?)));
    let (document, line) = in_entry.or_else(in_patch).or_else(anywhere).unwrap_or((&documents[0], 0));
    document.blame(line, fault.cause)
}

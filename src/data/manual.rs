//! The manual's pages and the first-time hints. In their text, `{explore}` stands for that action's key.

use serde::Deserialize;
use std::collections::BTreeMap;

/// `manual.ron`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manual {
    pub pages: Vec<Page>,
    pub hints: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    pub title: String,
    /// Paragraphs. One that starts with `# ` is a heading.
    #[serde(default)]
    pub text: Vec<String>,
    /// Follows the text.
    pub then: Option<Reference>,
}

/// A table that is written from the data or the keymap.
#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Reference {
    AdventureKeys,
    HoldoutKeys,
    Heroes,
    Conditions,
    Dungeons,
    Prices,
    Kinds,
    Sites,
}

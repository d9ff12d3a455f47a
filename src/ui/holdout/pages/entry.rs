//! The parts that a page is made of.

use crate::data::Sprite;
use crate::ui::holdout::action::UiAction;
use crate::ui::toolkit::widgets::{Card, FACT, Row};

/// All that a page shows at one moment.
#[derive(Default)]
pub struct PageContents {
    pub title: String,
    /// Shown beside the title.
    pub note: String,
    pub entries: Vec<Entry>,
    /// Shown if there are no entries.
    pub when_empty: &'static str,
    /// Lines of the town's log, shown under the list.
    pub log: Vec<String>,
    /// Whether it needs a tall dialog.
    pub is_long: bool,
}

/// A row of a page, with its card and its buttons.
pub struct Entry {
    /// Tells it from the page's other entries, from one view to the next.
    pub key: String,
    row: Row,
    pub card: Card,
    /// Enter presses the first.
    pub buttons: Vec<Button>,
}

/// Something that can be done with an entry.
pub struct Button {
    pub letter: char,
    pub label: String,
    pub action: UiAction,
}

impl Entry {
    pub fn new(key: impl Into<String>, row: Row, card: Card) -> Entry {
        Entry { key: key.into(), row, card, buttons: Vec::new() }
    }

    /// A name and a sentence about it, with no buttons yet.
    pub fn described(icon: Sprite, name: &str, about: impl Into<String>) -> Entry {
        let card = Card {
            icon: Some(icon),
            title: name.into(),
            lines: vec![(about.into(), FACT)],
            ..Card::default()
        };
        Entry::new(name, Row::new(name).with_icon(icon), card)
    }

    /// An entry that is one action.
    pub fn action(icon: Sprite, name: &str, about: impl Into<String>, action: impl Into<UiAction>) -> Entry {
        Entry::described(icon, name, about).with_button('D', name, action)
    }

    pub fn add_button(&mut self, letter: char, label: impl Into<String>, action: impl Into<UiAction>) {
        self.buttons.push(Button { letter, label: label.into(), action: action.into() });
    }

    pub fn with_button(
        mut self,
        letter: char,
        label: impl Into<String>,
        action: impl Into<UiAction>,
    ) -> Entry {
        self.add_button(letter, label, action);
        self
    }

    pub fn with_row(self, row: Row) -> Entry {
        Entry { row, ..self }
    }

    /// Moves the row out, for the list to own.
    pub fn take_row(&mut self) -> Row {
        std::mem::replace(&mut self.row, Row::new(""))
    }
}

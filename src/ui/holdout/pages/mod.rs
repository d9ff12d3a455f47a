//! What each of the holdout's pages offers. `counter.rs` draws them all alike.

pub mod goods;
pub mod outings;
pub mod people;
pub mod works;

use super::UiAction;
use crate::data::Sprite;
use crate::holdout::ground::Spot;
use crate::holdout::{Command, Seat, View};
use crate::ui::toolkit::widgets::{Card, FACT, Row};

#[derive(Clone, Copy)]
pub enum Page {
    Well,
    /// Outside, whatever lies at hand.
    Bank,
    Bag,
    House,
    /// With the site to start at.
    Works(Option<usize>),
    Forum,
    /// With the citizen to start at.
    Roll(Seat),
    Gate,
    Zone,
    Evening,
}

#[derive(Default)]
pub struct Sheet {
    pub title: String,
    /// Beside the title.
    pub note: String,
    pub entries: Vec<Entry>,
    pub when_empty: &'static str,
    /// Small lines under the list.
    pub foot: Vec<String>,
    pub is_long: bool,
}

pub struct Entry {
    /// Tells it from the page's others.
    pub subject: String,
    row: Row,
    pub card: Card,
    /// The likeliest first.
    pub deeds: Vec<Deed>,
}

pub struct Deed {
    pub letter: char,
    pub name: String,
    pub wish: UiAction,
}

impl Deed {
    pub fn refusal(&self, view: View) -> Option<String> {
        let wish = if let UiAction::Risk(_, wish) = &self.wish { wish } else { &self.wish };
        let (UiAction::Orders(commands) | UiAction::GoAndDo(commands)) = wish else { return None };
        view.refusal(commands.first()?).map(|refusal| refusal.to_string())
    }
}

impl Entry {
    fn new(subject: impl Into<String>, row: Row, card: Card) -> Entry {
        Entry { subject: subject.into(), row, card, deeds: Vec::new() }
    }

    /// A row that is one deed.
    fn simple(icon: Sprite, name: &str, about: impl Into<String>, wish: impl Into<UiAction>) -> Entry {
        let card = Card {
            icon: Some(icon),
            title: (name.into(), None),
            lines: vec![(about.into(), FACT)],
            ..Card::default()
        };
        Entry::new(name, Row::new(name).with_icon(icon), card).with('D', name, wish)
    }

    fn with(self, letter: char, name: impl Into<String>, wish: impl Into<UiAction>) -> Entry {
        self.with_if(true, letter, name, wish)
    }

    fn with_if(
        mut self,
        applies: bool,
        letter: char,
        name: impl Into<String>,
        wish: impl Into<UiAction>,
    ) -> Entry {
        self.deeds.extend(applies.then(|| Deed { letter, name: name.into(), wish: wish.into() }));
        self
    }

    pub fn take_row(&mut self) -> Row {
        std::mem::replace(&mut self.row, Row::new(""))
    }
}

fn go_and_do(command: Command) -> UiAction {
    UiAction::GoAndDo(vec![command])
}

fn points(view: View) -> String {
    super::words::counted(view.me.points, "action point")
}

/// The latest lines of the town's log that hold any of these words.
fn logged(view: View, words: &[&str], most: usize) -> Vec<String> {
    let lines = view.town.log.iter().rev().filter(|line| words.iter().any(|word| line.contains(word)));
    lines.take(most).cloned().collect()
}

impl Page {
    pub fn of(spot: Spot) -> Page {
        match spot {
            Spot::Well => Page::Well,
            Spot::Bank => Page::Bank,
            Spot::Works => Page::Works(None),
            Spot::Site(index) => Page::Works(Some(index)),
            Spot::Forum => Page::Forum,
            Spot::Gate => Page::Gate,
            Spot::House(Seat::PLAYER) => Page::House,
            Spot::House(seat) => Page::Roll(seat),
            Spot::Roll => Page::Roll(Seat::PLAYER),
        }
    }

    pub fn subject(self, view: View) -> String {
        match self {
            Page::Works(Some(index)) => {
                view.sites().nth(index).map(|(it, _)| it.id.clone()).unwrap_or_default()
            }
            Page::Roll(seat) => seat.0.to_string(),
            _ => String::new(),
        }
    }

    pub fn sheet(self, view: View) -> Sheet {
        match self {
            Page::Well => goods::well(view),
            Page::Bank => goods::bank(view),
            Page::Bag => goods::bag(view),
            Page::House => goods::house(view),
            Page::Works(_) => works::sheet(view),
            Page::Forum => people::forum(view),
            Page::Roll(_) => people::roll(view),
            Page::Gate => outings::gate(view),
            Page::Zone => outings::zone(view),
            Page::Evening => outings::evening(view),
        }
    }
}

//! A card that explains the row selected in a list.

use super::{Line, Ui};
use crate::data::Sprite;
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::theme::{self, Style};

/// The styles of a card's rules and of its descriptions.
pub const FACT: Style = theme::BODY.sized(13.0);
pub const FLAVOUR: Style = theme::NOTE.sized(13.0);

/// An empty line, to part paragraphs.
pub fn gap() -> Line {
    (String::new(), theme::SMALL.sized(5.0))
}

/// Divides a dialog's body into a list on the left and a card on the right.
pub fn split(ui: &mut Ui, mut body: Area) -> [Area; 2] {
    let mut card = body.cut_right(340.0);
    ui.fill(card.cut_left(24.0).inset(11.5, 4.0), theme::RAISED);
    [body, card]
}

/// A figure as it is and as it would be.
pub struct Change {
    pub name: &'static str,
    pub text: String,
    pub colour: Colour,
}

/// An icon, a title and paragraphs, shown beside a list or as a tooltip.
#[derive(Default)]
pub struct Card {
    pub icon: Option<Sprite>,
    pub title: String,
    /// None for the usual colour.
    pub title_colour: Option<Colour>,
    pub subtitle: String,
    pub lines: Vec<Line>,
    pub changes: Vec<Change>,
}

impl Card {
    /// Takes the room that it needs from the top of `area`.
    pub fn show(&self, ui: &mut Ui, area: &mut Area) {
        let mut head = area.cut_top(66.0);
        if let Some(icon) = self.icon {
            ui.icon(head.cut_left(66.0).inset(1.0, 1.0), icon);
            head.cut_left(10.0);
        }
        let style = theme::HEADING.coloured(self.title_colour.unwrap_or(theme::PARCHMENT));
        let is_long = ui.width(&self.title, style) > head.w;
        head.cut_top(if is_long { 2.0 } else { 10.0 });
        let under = head.cut_bottom(if is_long { 20.0 } else { 30.0 });
        ui.paragraph(&mut head, &self.title, style.sized(if is_long { 15.0 } else { 17.0 }));
        ui.label(Area { h: 20.0, ..under }, &self.subtitle, FLAVOUR);
        area.cut_top(6.0);
        ui.lines(area, &self.lines);
        if !self.changes.is_empty() && area.h > 60.0 {
            area.cut_top(8.0);
            ui.label(area.cut_top(22.0), "AGAINST WHAT YOU WEAR", theme::CAPTION);
        }
        for change in self.changes.iter().take((area.h.max(0.0) / 21.0) as usize) {
            ui.pair(
                area.cut_top(21.0),
                (change.name, theme::NOTE),
                (&change.text, theme::BODY.coloured(change.colour)),
            );
        }
    }

    pub fn into_tooltip(self) -> Vec<Line> {
        let title = (self.title, theme::HEADING.coloured(self.title_colour.unwrap_or(theme::PARCHMENT)));
        let changes = self
            .changes
            .into_iter()
            .map(|change| (format!("{}: {}", change.name, change.text), FACT.coloured(change.colour)));
        [title, (self.subtitle, theme::SMALL)].into_iter().chain(self.lines).chain(changes).collect()
    }
}

//! Shows any of the holdout's pages: a list, a card for the row selected, and what can be done with it.

use super::action::{Page, UiAction};
use super::pages::{self, Button, Entry};
use crate::holdout::{Event, Refusal, SeatView, check, text};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, FLAVOUR, Line, List, Row, Ui, split};

const BUTTON_HEIGHT: f32 = 27.0;
/// The most reasons for greyed buttons that there is room for.
const MAX_REASONS: usize = 2;

/// An open page.
pub struct PageDialog {
    page: Page,
    list: List,
    /// The key of the selected entry, so that it stays selected when the rows move.
    selected: String,
    /// The revision of the view that the rows were last made from.
    revision: Option<u64>,
    /// What came of the last thing done on this page.
    report: String,
    /// The latest news of others since then. It is shown only if there is no report.
    town_news: String,
}

impl PageDialog {
    pub fn open(page: Page, view: &SeatView) -> PageDialog {
        let mut list = List::default();
        list.selects_first = true;
        let selected = pages::first_key(page, view);
        PageDialog { page, list, selected, revision: None, report: String::new(), town_news: String::new() }
    }

    pub fn clear_report(&mut self) {
        self.report.clear();
        self.town_news.clear();
    }

    pub fn report_event(&mut self, view: &SeatView, event: &Event) {
        let Some(sentence) = text::sentence(view, event) else { return };
        let is_about_others = match *event {
            Event::Posted(ref post) => post.seat != view.seat,
            Event::GateMoved { by, .. } => by != view.seat,
            Event::Assault { attacker, .. } => attacker != view.seat,
            Event::SiteFinished { .. }
            | Event::Shunned(_)
            | Event::SawCrime { .. }
            | Event::ComplainedOf { .. } => true,
            _ => false,
        };
        if is_about_others {
            self.town_news = sentence.text;
        } else if matches!(event, Event::GainedFollower(_)) {
            // Up to four come, and there is room for one.
            self.report = sentence.text;
        } else {
            self.report += &(sentence.text + " ");
        }
    }

    pub fn report_refusal(&mut self, refusal: &Refusal) {
        self.report = format!("{refusal} {}", self.report);
    }

    pub fn show(&mut self, ui: &mut Ui, within: Area, view: &SeatView) -> Option<UiAction> {
        let contents = pages::contents(self.page, view);
        let height = if contents.is_long { 660.0 } else { 520.0 };
        let mut dialog = ui.dialog(within, (920.0, height), &contents.title);
        ui.aligned(dialog.corner, Align::Right, &contents.note, theme::ROW.coloured(theme::SKY));
        let [mut left, right] = split(ui, dialog.body);

        let report = if self.report.is_empty() { &self.town_news } else { self.report.trim_end() };
        let report_style = theme::BODY.sized(13.0).coloured(theme::GOLD);
        let report_height = ui.height_of(&[(report.into(), report_style)], left.w - 20.0).max(40.0);
        ui.paragraph(&mut left.cut_bottom(report_height).inset(10.0, 0.0), report, report_style);
        let line_height = theme::SMALL.line_height();
        let mut log = left.cut_bottom(contents.log.len() as f32 * line_height).inset(10.0, 0.0);
        for line in &contents.log {
            ui.fitted_label(log.cut_top(line_height), line, theme::SMALL);
        }

        let mut entries = contents.entries;
        if self.revision != Some(view.revision) {
            self.revision = Some(view.revision);
            if let Some(index) = entries.iter().position(|entry| entry.key == self.selected) {
                self.list.select(index);
            }
        }
        let rows: Vec<Row> = entries.iter_mut().map(Entry::take_row).collect();
        let is_row_chosen = self.list.show(ui, left, &rows).is_some();
        let close = ui.button(&mut dialog.keys, Key::Escape, "Close").then_some(UiAction::Close);
        let Some(entry) = entries.get(self.list.selected) else {
            ui.paragraph(&mut left.inset(10.0, 10.0), contents.when_empty, theme::NOTE);
            return close;
        };
        self.selected = entry.key.clone();
        let pressed = show_entry(ui, right, view, entry);
        let chosen = if is_row_chosen { entry.buttons.first() } else { pressed };
        chosen.map(|button| button.action.clone()).or(close)
    }
}

/// Draws an entry's card and buttons, and returns the button that is pressed. One that would be refused is greyed.
fn show_entry<'a>(ui: &mut Ui, mut area: Area, view: &SeatView, entry: &'a Entry) -> Option<&'a Button> {
    let refusal = |button: &Button| check(view, button.action.command()?).err();
    let refusals: Vec<Option<Refusal>> = entry.buttons.iter().map(refusal).collect();
    let mut reasons: Vec<&Refusal> = refusals.iter().flatten().collect();
    reasons.dedup();
    reasons.truncate(MAX_REASONS);
    let reasons: Vec<Line> =
        reasons.iter().map(|it| (it.to_string(), FLAVOUR.coloured(theme::ORANGE))).collect();

    let mut foot =
        area.cut_bottom(entry.buttons.len() as f32 * BUTTON_HEIGHT + ui.height_of(&reasons, area.w));
    entry.card.show(ui, &mut area);
    let mut pressed = None;
    for (index, (button, refusal)) in entry.buttons.iter().zip(&refusals).enumerate() {
        let row = foot.cut_top(BUTTON_HEIGHT);
        let key = if index == 0 { Key::Enter } else { Key::Char(button.letter) };
        if ui.button(&mut { row }, key, &button.label) {
            pressed = Some(button);
        }
        if refusal.is_some() {
            ui.fill(row, theme::PANEL.faded(0.6));
        }
    }
    ui.lines(&mut foot, &reasons);
    pressed
}

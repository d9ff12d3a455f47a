//! Shows any of the holdout's pages: a list, a card for the row selected, and what can be done with it.

use super::UiAction;
use super::pages::{Entry, Page};
use crate::holdout::View;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, FLAVOUR, List, Ui, split};

const DEED_ROW: f32 = 27.0;

pub struct Counter {
    page: Page,
    list: List,
    /// What the selected row is about, so that it stays selected when the rows move.
    subject: (u64, String),
    /// Why each of its deeds would be refused, with the revision and the row that this was asked at.
    refusals: ((u64, usize), Vec<Option<String>>),
}

impl Counter {
    pub fn open(page: Page, view: View) -> Counter {
        let mut list = List::default();
        list.careful = true;
        Counter { page, list, subject: (u64::MAX, page.subject(view)), refusals: ((u64::MAX, 0), Vec::new()) }
    }

    pub fn show(&mut self, ui: &mut Ui, within: Area, view: View, news: &str) -> Option<UiAction> {
        let sheet = self.page.sheet(view);
        let mut dialog = ui.dialog(within, (920.0, if sheet.is_long { 660.0 } else { 520.0 }), &sheet.title);
        ui.aligned(dialog.corner, Align::Right, &sheet.note, theme::ROW.coloured(theme::SKY));
        let [mut left, mut card] = split(ui, dialog.body);
        ui.paragraph(
            &mut left.cut_bottom(40.0).inset(10.0, 0.0),
            news,
            theme::BODY.sized(13.0).coloured(theme::GOLD),
        );
        let mut foot = left.cut_bottom(sheet.foot.len() as f32 * theme::SMALL.line_height()).inset(10.0, 0.0);
        sheet
            .foot
            .iter()
            .for_each(|line| ui.fitted(foot.cut_top(theme::SMALL.line_height()), line, theme::SMALL));
        let (rows, entries): (Vec<_>, Vec<Entry>) =
            sheet.entries.into_iter().map(|mut it| (it.take_row(), it)).unzip();
        if std::mem::replace(&mut self.subject.0, view.revision()) != view.revision() {
            entries
                .iter()
                .position(|it| it.subject == self.subject.1)
                .into_iter()
                .for_each(|index| self.list.keep_on(index));
        }
        let chosen = self.list.show(ui, left, &rows);
        let closes = ui.hint(&mut dialog.keys, Key::Escape, "Close").then_some(UiAction::Close);
        let Some(entry) = entries.get(self.list.selected) else {
            ui.paragraph(&mut left.inset(10.0, 10.0), sheet.when_empty, theme::NOTE);
            return closes;
        };
        self.subject.1 = entry.subject.clone();
        if self.refusals.0 != (view.revision(), self.list.selected) {
            self.refusals = (
                (view.revision(), self.list.selected),
                entry.deeds.iter().map(|it| it.refusal(view)).collect(),
            );
        }

        // A reason that several deeds share is given once.
        let mut reasons: Vec<_> = self
            .refusals
            .1
            .iter()
            .flatten()
            .map(|it| (it.clone(), FLAVOUR.coloured(theme::ORANGE)))
            .collect();
        reasons.dedup_by(|a, b| a.0 == b.0);
        reasons.truncate(2);
        let mut buttons =
            card.cut_bottom(entry.deeds.len() as f32 * DEED_ROW + ui.height_of(&reasons, card.w));
        entry.card.show(ui, &mut card);
        let mut wish = closes;
        for (index, (deed, refusal)) in entry.deeds.iter().zip(&self.refusals.1).enumerate() {
            let row = buttons.cut_top(DEED_ROW);
            if ui.hint(&mut { row }, if index == 0 { Key::Enter } else { Key::Char(deed.letter) }, &deed.name)
                || (index == 0 && chosen.is_some())
            {
                wish = Some(deed.wish.clone());
            }
            refusal.iter().for_each(|_| ui.fill(row, theme::PANEL.faded(0.6)));
        }
        ui.lines(&mut buttons, &reasons);
        wish
    }
}

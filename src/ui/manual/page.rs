//! The manual's dialog: the contents, the open page, and the search.

use super::tables::{self, TableRow};
use crate::base::names;
use crate::data::{GameData, Reference};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::hints::with_keys;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::keymap::Keymap;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Line, List, Reader, Row, Ui, gap};

/// What the open manual remembers between frames.
#[derive(Default)]
pub struct ManualPage {
    search: String,
    contents: List,
    reader: Reader,
}

impl ManualPage {
    /// Opens at the page that ends in this table, or else at the first.
    pub fn open(data: &GameData, table: Option<Reference>) -> ManualPage {
        let mut manual = ManualPage::default();
        let wanted = data.manual.pages.iter().position(|page| table.is_some() && page.then == table);
        manual.contents.selected = wanted.unwrap_or(0);
        manual.contents.unlettered = true;
        manual.contents.selects_first = true;
        manual
    }

    /// Returns whether it has been closed.
    pub fn show(&mut self, ui: &mut Ui, data: &GameData) -> bool {
        let mut dialog = ui.dialog(ui.screen, (1160.0, 690.0), "Manual");
        let search_before = self.search.clone();
        let page_before = self.contents.selected;
        ui.field(
            dialog.corner.cut_right(320.0).inset(0.0, 4.0),
            &mut self.search,
            "Type to search",
            60,
            true,
        );
        let contents_area = dialog.body.cut_left(190.0);
        dialog.body.cut_left(20.0);
        dialog.body.cut_top(6.0);
        self.show_text(ui, dialog.body, data);

        let rows: Vec<Row> = data.manual.pages.iter().map(|page| Row::new(&page.title)).collect();
        self.contents.show(ui, contents_area, &rows);
        if self.contents.selected != page_before {
            self.search.clear();
        }
        if self.contents.selected != page_before || self.search != search_before {
            self.reader = Reader::default();
        }
        let is_closed = ui.button(&mut dialog.keys, Key::Escape, "Close");
        let help = "Up and Down turn the pages. Page Up, Page Down and the wheel scroll.";
        ui.aligned(dialog.keys, Align::Right, help, theme::SMALL);
        is_closed
    }

    /// Shows the open page, or what the search finds on all of them.
    fn show_text(&mut self, ui: &mut Ui, area: Area, data: &GameData) {
        let search = names::fold(&self.search);
        let keymap = &ui.settings.keys;
        let pages = &data.manual.pages;
        let mut lines = Vec::new();
        if !search.is_empty() {
            lines.extend((0..pages.len()).flat_map(|index| page_lines(data, index, keymap, &search)));
            if lines.is_empty() {
                lines.push(("The manual does not mention that.".into(), theme::NOTE));
            }
        } else if let Some(page) = pages.get(self.contents.selected) {
            match page.then {
                Some(keys @ (Reference::AdventureKeys | Reference::HoldoutKeys)) => {
                    let sections = tables::key_sections(keys, keymap);
                    show_keys(ui, area, &sections);
                }
                _ => lines = page_lines(data, self.contents.selected, keymap, ""),
            }
        }
        self.reader.show(ui, area, &lines, !search.is_empty());
    }
}

/// A page's title, and those of its paragraphs that match `search`. Empty if none does.
fn page_lines(data: &GameData, index: usize, keymap: &Keymap, search: &str) -> Vec<Line> {
    let page = &data.manual.pages[index];
    let mut paragraphs: Vec<String> = page.text.iter().map(|text| with_keys(text, keymap)).collect();
    if let Some(table) = page.then {
        paragraphs
            .extend(tables::of(table, data, keymap).iter().map(|row| format!("{}: {}", row.name, row.text)));
    }
    paragraphs.retain(|text| names::fold(&format!("{} {text}", page.title)).contains(search));
    if paragraphs.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![(page.title.clone(), theme::TITLE.sized(20.0).coloured(theme::GOLD))];
    for text in paragraphs {
        lines.push(match text.strip_prefix("# ") {
            Some(heading) => (heading.into(), theme::HEADING),
            None => (text, theme::ROW),
        });
        lines.push(gap());
    }
    lines
}

/// Shows the sections of keys in two columns, as even as they can be.
fn show_keys(ui: &mut Ui, mut area: Area, sections: &[(&str, Vec<TableRow>)]) {
    let rows_of =
        |sections: &[(&str, Vec<TableRow>)]| sections.iter().map(|(_, rows)| rows.len() + 1).sum::<usize>();
    let longer = |(left, right)| rows_of(left).max(rows_of(right));
    let Some((left, right)) =
        (0..sections.len()).map(|at| sections.split_at(at)).min_by_key(|&it| longer(it))
    else {
        return;
    };
    let column_width = area.w / 2.0;
    let row_height = (area.h / longer((left, right)) as f32).min(26.0);
    for sections in [left, right] {
        let mut column = area.cut_left(column_width).inset(4.0, 0.0);
        for (heading, rows) in sections {
            let band = column.cut_top(row_height);
            ui.fill(band, theme::MIST);
            ui.label(band.inset(6.0, 0.0), &heading.to_uppercase(), theme::CAPTION.coloured(theme::TEAL));
            for TableRow { name, text } in rows {
                let mut row = column.cut_top(row_height);
                ui.aligned(row.cut_left(128.0), Align::Right, name, theme::KEY.sized(12.0));
                row.cut_left(12.0);
                ui.label(row, text, theme::BODY.sized(13.0));
            }
        }
    }
}

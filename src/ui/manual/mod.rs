//! The manual. Its keys come from the keymap, and its figures from the data.

mod tables;

use crate::base::names;
use crate::data::{GameData, Reference};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::hints::with_keys;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Line, List, Reader, Row, Ui, gap};

#[derive(Default)]
pub struct ManualPage {
    sought: String,
    contents: List,
    reader: Reader,
}

impl ManualPage {
    /// At the page that ends in this table, or else at the first.
    pub fn open(data: &GameData, table: Option<Reference>) -> ManualPage {
        let mut page = ManualPage::default();
        page.contents.selected =
            data.manual.pages.iter().position(|it| table.is_some() && it.then == table).unwrap_or(0);
        (page.contents.unlettered, page.contents.careful) = (true, true);
        page
    }

    /// Returns whether it has been closed.
    pub fn show(&mut self, ui: &mut Ui, data: &GameData) -> bool {
        let mut dialog = ui.dialog(ui.screen, (1160.0, 690.0), "Manual");
        let before = (self.sought.clone(), self.contents.selected);
        ui.field(
            dialog.corner.cut_right(320.0).inset(0.0, 4.0),
            &mut self.sought,
            "Type to search",
            60,
            true,
        );
        let (keymap, sought) = (ui.settings.keys.clone(), names::fold(&self.sought));
        let contents = dialog.body.cut_left(190.0);
        dialog.body.cut_left(20.0);
        dialog.body.cut_top(6.0);
        let mut lines = Vec::new();
        for (index, page) in data.manual.pages.iter().enumerate() {
            if sought.is_empty() && index != self.contents.selected {
                continue;
            }
            let table = page.then.map(|it| tables::of(it, data, &keymap)).unwrap_or_default();
            if sought.is_empty()
                && matches!(page.then, Some(Reference::AdventureKeys | Reference::HoldoutKeys))
            {
                show_keys(ui, dialog.body, &table);
                continue;
            }
            let paragraphs = page
                .text
                .iter()
                .map(|text| with_keys(text, &keymap))
                .chain(table.iter().map(|(name, text)| format!("{name}: {text}")));
            let found: Vec<String> = paragraphs
                .filter(|text| names::fold(&format!("{} {text}", page.title)).contains(&sought))
                .collect();
            lines.extend(
                (!found.is_empty())
                    .then(|| (page.title.clone(), theme::TITLE.sized(20.0).coloured(theme::GOLD))),
            );
            lines.extend(found.into_iter().flat_map(|text| [styled(text), gap()]));
        }
        lines.extend(
            (lines.is_empty() && !sought.is_empty())
                .then(|| ("The manual does not mention that.".into(), theme::NOTE)),
        );
        self.reader.show(ui, dialog.body, &lines, !sought.is_empty());
        let rows: Vec<Row> = data.manual.pages.iter().map(|page| Row::new(&page.title)).collect();
        self.contents.show(ui, contents, &rows);
        if before.1 != self.contents.selected {
            self.sought.clear();
        }
        if before != (self.sought.clone(), self.contents.selected) {
            self.reader = Reader::default();
        }
        let closes = ui.hint(&mut dialog.keys, Key::Escape, "Close");
        ui.aligned(
            dialog.keys,
            Align::Right,
            "Up and Down turn the pages. Page Up, Page Down and the wheel scroll.",
            theme::SMALL,
        );
        closes
    }
}

fn styled(text: String) -> Line {
    text.strip_prefix("# ").map_or((text.clone(), theme::ROW), |heading| (heading.into(), theme::HEADING))
}

fn show_keys(ui: &mut Ui, mut area: Area, table: &[(String, String)]) {
    let (rows, width) = (table.len().div_ceil(2), area.w / 2.0);
    let height = (area.h / rows as f32).min(26.0);
    for half in table.chunks(rows) {
        let mut column = area.cut_left(width);
        for (keys, help) in half {
            let mut row = column.cut_top(height);
            ui.aligned(row.cut_left(132.0), Align::Right, keys, theme::KEY.sized(12.0));
            ui.label(row.inset(6.0, 0.0).moved(6.0, 0.0), help, theme::BODY.sized(13.0));
        }
    }
}

//! A scrolling list, worked by arrows, letters or the mouse.

use super::{Align, Ui};
use crate::base::Dir;
use crate::base::names;
use crate::data::Sprite;
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::input::{Input, Key};
use crate::ui::toolkit::theme;

pub struct Row {
    pub label: String,
    pub colour: Colour,
    pub icon: Option<Sprite>,
    /// On the right.
    pub note: (String, Colour),
}

impl Row {
    pub fn new(label: impl Into<String>) -> Row {
        Row { label: label.into(), colour: theme::PARCHMENT, icon: None, note: (String::new(), theme::QUIET) }
    }

    pub fn noted(self, note: impl Into<String>, colour: Colour) -> Row {
        Row { note: (note.into(), colour), ..self }
    }

    pub fn with_icon(self, icon: Sprite) -> Row {
        Row { icon: Some(icon), ..self }
    }

    pub fn coloured(self, colour: Colour) -> Row {
        Row { colour, ..self }
    }
}

/// What a list remembers between frames.
#[derive(Clone, Copy, Default)]
pub struct List {
    pub selected: usize,
    /// A letter or a click only selects a row, and a second chooses it. The pointer can then
    /// cross the list to a button without changing what that button acts on.
    pub careful: bool,
    /// Letters are being typed into something else.
    pub unlettered: bool,
    /// The row that a letter or a click last selected.
    armed: Option<usize>,
    top: usize,
    must_show: bool,
}

impl List {
    pub const ROW_HEIGHT: f32 = 36.0;

    /// A dialog's height for so many rows.
    pub fn dialog_height(rows: usize) -> f32 {
        114.0 + rows as f32 * Self::ROW_HEIGHT
    }

    /// Selects it, scrolling no more than it must.
    pub fn keep_on(&mut self, index: usize) {
        (self.selected, self.must_show) = (index, true);
    }

    /// Returns whether it was selected already.
    pub fn select(&mut self, index: usize) -> bool {
        self.top = index;
        std::mem::replace(&mut self.selected, index) == index
    }

    /// Returns the row chosen by Enter, its letter or a click.
    pub fn show(&mut self, ui: &mut Ui, mut area: Area, rows: &[Row]) -> Option<usize> {
        let (count, last) = (rows.len(), rows.len().checked_sub(1)?);
        let shown = ((area.h / Self::ROW_HEIGHT) as usize).clamp(1, count);
        let at = self.selected.min(last);
        let moved = ui.take_key(|key| match key.dir()? {
            Dir::N => Some((at + last) % count),
            Dir::S => Some((at + 1) % count),
            Dir::NE => Some(at.saturating_sub(shown)),
            Dir::SE => Some((at + shown).min(last)),
            Dir::NW => Some(0),
            Dir::SW => Some(last),
            _ => None,
        });
        if std::mem::take(&mut self.must_show) {
            self.top = self.top.clamp((at + 1).saturating_sub(shown), at);
        }
        self.top = self.top.saturating_add_signed(-ui.wheel(area) as isize).min(count - shown);
        if shown < count {
            let track = Area { h: shown as f32 * Self::ROW_HEIGHT, ..area.cut_right(12.0) };
            ui.scroll_bar(track, &mut self.top, shown, count);
        }
        self.selected = moved.unwrap_or(at.clamp(self.top, self.top + shown - 1));
        self.top = self.top.clamp((self.selected + 1).saturating_sub(shown), self.selected);

        let mut chosen = (0..count.min(26)).find(|&index| !self.unlettered && ui.pressed(letter(index)));
        for (index, row) in rows.iter().enumerate().skip(self.top).take(shown) {
            let mut line = area.cut_top(Self::ROW_HEIGHT);
            if !self.careful && ui.hovers(line) && matches!(ui.input, Some(Input::Pointer(_))) {
                self.selected = index;
            }
            if ui.clicked(line) {
                chosen = Some(index);
            }
            if index == self.selected {
                ui.fill(line, theme::RAISED);
            } else if ui.hovers(line) {
                ui.fill(line, theme::MIST);
            }
            line = line.inset(10.0, 0.0);
            let key = line.cut_left(if self.unlettered { 0.0 } else { 22.0 });
            if index < 26 && !self.unlettered {
                ui.label(key, &letter(index).to_string(), theme::KEY.sized(15.0));
            }
            if let Some(icon) = row.icon {
                ui.icon(line.cut_left(34.0).inset(1.0, 2.0), icon);
                line.cut_left(8.0);
            }
            line.w -= ui.aligned(line, Align::Right, &row.note.0, theme::BODY.coloured(row.note.1)) + 8.0;
            let style = theme::ROW.coloured(row.colour);
            if ui.width(&row.label, style) <= line.w {
                ui.label(line, &row.label, style);
            } else {
                let parts = ui.wrap(&row.label, line.w, style.sized(12.5));
                let mut lines = Area::around(line.centre(), line.w, 16.0 * parts.len().min(2) as f32);
                for part in [parts[0].to_string(), parts[1..].join(" ")] {
                    ui.label(lines.cut_top(16.0), &part, style.sized(12.5));
                }
            }
        }
        let confirmed = chosen.filter(|&index| !self.careful || self.armed == Some(index));
        self.armed = chosen.or(self.armed).filter(|_| confirmed.is_none() && moved.is_none());
        self.selected = chosen.unwrap_or(self.selected);
        self.top = self.top.clamp((self.selected + 1).saturating_sub(shown), self.selected);
        confirmed.or(ui.pressed(Key::Enter).then_some(self.selected))
    }

    /// As [`Self::show`], under a field whose text picks out the rows that hold it. Returns an index into all of them.
    pub fn show_sought(
        &mut self,
        ui: &mut Ui,
        mut area: Area,
        sought: &mut String,
        rows: Vec<Row>,
    ) -> Option<usize> {
        ui.field(area.cut_top(40.0).inset(0.0, 4.0), sought, "Type to search", 40, true);
        let holds = |row: &Row| {
            names::fold(sought).split_whitespace().all(|word| names::fold(&row.label).contains(word))
        };
        let (indices, rows): (Vec<_>, Vec<_>) =
            rows.into_iter().enumerate().filter(|(_, row)| holds(row)).unzip();
        self.unlettered = true;
        self.show(ui, area, &rows).map(|index| indices[index])
    }
}

fn letter(index: usize) -> Key {
    Key::Char((b'a' + index as u8).into())
}

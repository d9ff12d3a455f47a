//! A scrolling list, worked by arrows, letters or the mouse.

use super::{Align, Ui};
use crate::base::{Dir, names};
use crate::data::Sprite;
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::input::{Input, Key};
use crate::ui::toolkit::theme;

/// What one row of a list shows.
#[derive(Clone)]
pub struct Row {
    pub label: String,
    pub colour: Colour,
    pub icon: Option<Sprite>,
    /// The text at its right end.
    pub note: String,
    pub note_colour: Colour,
}

impl Row {
    pub fn new(label: impl Into<String>) -> Row {
        Row {
            label: label.into(),
            colour: theme::PARCHMENT,
            icon: None,
            note: String::new(),
            note_colour: theme::QUIET,
        }
    }

    pub fn noted(self, note: impl Into<String>, note_colour: Colour) -> Row {
        Row { note: note.into(), note_colour, ..self }
    }

    pub fn with_icon(self, icon: Sprite) -> Row {
        Row { icon: Some(icon), ..self }
    }

    pub fn coloured(self, colour: Colour) -> Row {
        Row { colour, ..self }
    }

    fn draw(&self, ui: &mut Ui, mut area: Area) {
        if let Some(icon) = self.icon {
            ui.icon(area.cut_left(34.0).inset(1.0, 2.0), icon);
            area.cut_left(8.0);
        }
        let note_width = ui.aligned(area, Align::Right, &self.note, theme::BODY.coloured(self.note_colour));
        area.w -= note_width + 8.0;
        let style = theme::ROW.coloured(self.colour);
        if ui.width(&self.label, style) <= area.w {
            ui.label(area, &self.label, style);
            return;
        }
        // A long label is set smaller, on up to two lines.
        let style = style.sized(12.5);
        let parts = ui.wrap(&self.label, area.w, style);
        let mut lines = Area::around(area.centre(), area.w, 16.0 * parts.len().min(2) as f32);
        ui.label(lines.cut_top(16.0), parts[0], style);
        ui.label(lines.cut_top(16.0), &parts[1..].join(" "), style);
    }
}

/// What a list remembers between frames.
#[derive(Clone, Copy, Default)]
pub struct List {
    pub selected: usize,
    /// Whether a letter or a click only selects a row, and a second chooses it. The pointer can then
    /// cross the list to a button without changing what that button acts on.
    pub selects_first: bool,
    /// Whether rows go without letters, because letters are being typed into something else.
    pub unlettered: bool,
    /// The row that a letter or a click last selected.
    armed: Option<usize>,
    /// The first row in view.
    top: usize,
    /// Whether the next pass scrolls to the selected row. Otherwise the selection is kept within the rows in view.
    scrolls_to_selected: bool,
}

impl List {
    pub const ROW_HEIGHT: f32 = 36.0;

    /// A dialog's height for so many rows.
    pub fn dialog_height(rows: usize) -> f32 {
        114.0 + rows as f32 * Self::ROW_HEIGHT
    }

    /// Selects a row, scrolling no more than it must.
    pub fn select(&mut self, index: usize) {
        self.selected = index;
        self.scrolls_to_selected = true;
    }

    /// Returns the row chosen by Enter, its letter or a click.
    pub fn show(&mut self, ui: &mut Ui, mut area: Area, rows: &[Row]) -> Option<usize> {
        let count = rows.len();
        let last = count.checked_sub(1)?;
        let shown = ((area.h / Self::ROW_HEIGHT) as usize).clamp(1, count);
        self.selected = self.selected.min(last);
        let moved_to = ui.take_key(|key| match key.dir()? {
            Dir::N => Some((self.selected + last) % count),
            Dir::S => Some((self.selected + 1) % count),
            Dir::NE => Some(self.selected.saturating_sub(shown)),
            Dir::SE => Some((self.selected + shown).min(last)),
            Dir::NW => Some(0),
            Dir::SW => Some(last),
            _ => None,
        });
        if self.scrolls_to_selected {
            self.scrolls_to_selected = false;
            self.scroll_to_selected(shown);
        }
        self.top = self.top.saturating_add_signed(-ui.wheel(area) as isize).min(count - shown);
        if shown < count {
            let track = Area { h: shown as f32 * Self::ROW_HEIGHT, ..area.cut_right(12.0) };
            ui.scroll_bar(track, &mut self.top, shown, count);
        }
        self.selected = moved_to.unwrap_or(self.selected.clamp(self.top, self.top + shown - 1));
        self.scroll_to_selected(shown);

        let mut picked = (0..count).find(|&index| self.letter(index).is_some_and(|key| ui.pressed(key)));
        for (index, row) in rows.iter().enumerate().skip(self.top).take(shown) {
            let line = area.cut_top(Self::ROW_HEIGHT);
            if !self.selects_first && ui.hovers(line) && matches!(ui.input, Some(Input::Pointer(_))) {
                self.selected = index;
            }
            if ui.clicked(line) {
                picked = Some(index);
            }
            self.draw_row(ui, line, index, row);
        }
        if moved_to.is_some() {
            self.armed = None;
        }
        if let Some(index) = picked {
            self.selected = index;
            self.scroll_to_selected(shown);
            let is_chosen = !self.selects_first || self.armed == picked;
            self.armed = if is_chosen { None } else { picked };
            return is_chosen.then_some(index);
        }
        ui.pressed(Key::Enter).then_some(self.selected)
    }

    /// As [`Self::show`], under a search field that filters the rows. Returns an index into all of them.
    pub fn show_searchable(
        &mut self,
        ui: &mut Ui,
        mut area: Area,
        search: &mut String,
        rows: Vec<Row>,
    ) -> Option<usize> {
        ui.field(area.cut_top(40.0).inset(0.0, 4.0), search, "Type to search", 40, true);
        let search = names::fold(search);
        let matches =
            |row: &Row| search.split_whitespace().all(|word| names::fold(&row.label).contains(word));
        let (indices, rows): (Vec<_>, Vec<_>) =
            rows.into_iter().enumerate().filter(|(_, row)| matches(row)).unzip();
        self.unlettered = true;
        self.show(ui, area, &rows).map(|index| indices[index])
    }

    fn scroll_to_selected(&mut self, shown: usize) {
        self.top = self.top.clamp((self.selected + 1).saturating_sub(shown), self.selected);
    }

    /// The key that picks a row, if it has one.
    fn letter(&self, index: usize) -> Option<Key> {
        if self.unlettered { None } else { ('a'..='z').nth(index).map(Key::Char) }
    }

    fn draw_row(&self, ui: &mut Ui, line: Area, index: usize, row: &Row) {
        if index == self.selected {
            ui.fill(line, theme::RAISED);
        } else if ui.hovers(line) {
            ui.fill(line, theme::MIST);
        }
        let mut inside = line.inset(10.0, 0.0);
        let letter_area = inside.cut_left(if self.unlettered { 0.0 } else { 22.0 });
        if let Some(letter) = self.letter(index) {
            ui.label(letter_area, &letter.to_string(), theme::KEY.sized(15.0));
        }
        row.draw(ui, inside);
    }
}

//! A scrolling list, worked by arrows, letters or the mouse.

use super::Ui;
use crate::base::Dir;
use crate::data::Sprite;
use crate::ui::draw::{Area, Colour};
use crate::ui::input::{Input, Key};
use crate::ui::theme;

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
    /// The row that a letter or a click last selected.
    armed: Option<usize>,
    top: usize,
}

impl List {
    pub const ROW_HEIGHT: f32 = 36.0;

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
        self.top = self.top.saturating_add_signed(-ui.wheel(area) as isize).min(count - shown);
        if shown < count {
            self.scroll_bar(ui, area.cut_right(12.0), shown, count);
        }
        self.selected = moved.unwrap_or(at.clamp(self.top, self.top + shown - 1));
        self.top = self.top.clamp((self.selected + 1).saturating_sub(shown), self.selected);

        let mut chosen = (0..count.min(26)).find(|&index| ui.pressed(letter(index)));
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
            let key = line.cut_left(22.0);
            if index < 26 {
                ui.label(key, &letter(index).to_string(), theme::KEY.sized(15.0));
            }
            if let Some(icon) = row.icon {
                ui.icon(line.cut_left(34.0).inset(1.0, 2.0), icon);
                line.cut_left(8.0);
            }
            ui.pair(
                line,
                (&row.label, theme::ROW.coloured(row.colour)),
                (&row.note.0, theme::BODY.coloured(row.note.1)),
            );
        }
        let confirmed = chosen.filter(|&index| !self.careful || self.armed == Some(index));
        self.armed = chosen.or(self.armed).filter(|_| confirmed.is_none() && moved.is_none());
        self.selected = chosen.unwrap_or(self.selected);
        self.top = self.top.clamp((self.selected + 1).saturating_sub(shown), self.selected);
        confirmed.or(ui.pressed(Key::Enter).then_some(self.selected))
    }

    fn scroll_bar(&mut self, ui: &mut Ui, track: Area, shown: usize, count: usize) {
        let track = Area { h: shown as f32 * Self::ROW_HEIGHT, ..track };
        if let Some(pointer) = ui.pointer.filter(|_| ui.clicked(track)) {
            let middle = (ui.in_points(pointer).y - track.y) / track.h * count as f32;
            self.top = (middle as usize).saturating_sub(shown / 2).min(count - shown);
        }
        let (track, each) = (track.inset(3.0, 0.0), track.h / count as f32);
        ui.fill(track, theme::WELL);
        ui.fill(
            Area::new(track.x, track.y + each * self.top as f32, track.w, each * shown as f32),
            theme::HOVER,
        );
    }
}

fn letter(index: usize) -> Key {
    Key::Char((b'a' + index as u8).into())
}

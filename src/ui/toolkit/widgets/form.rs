//! A column of labelled fields.

use super::Ui;
use crate::base::Dir;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::{Input, Key};
use crate::ui::toolkit::theme;

/// Labelled rows, of which one has the keyboard.
#[derive(Default)]
pub struct Form {
    focus: usize,
    /// How many rows have been laid out so far in this pass.
    rows: usize,
    label_width: f32,
}

impl Form {
    /// Starts a pass, and takes a key that moves the focus.
    pub fn begin(&mut self, ui: &mut Ui, label_width: f32) {
        let rows = self.rows.max(1);
        let step = ui.take_key(|key| match key {
            Key::Tab | Key::Arrow(Dir::S) => Some(1),
            Key::Arrow(Dir::N) => Some(rows - 1),
            _ => None,
        });
        *self = Form { focus: (self.focus + step.unwrap_or(0)) % rows, rows: 0, label_width };
    }

    /// Takes a row from the top of `area`. Returns the room for its widget, and whether that has the keyboard.
    pub fn row(&mut self, ui: &mut Ui, area: &mut Area, label: &str) -> (Area, bool) {
        let index = self.rows;
        self.rows += 1;
        let mut row = area.cut_top(46.0).inset(0.0, 5.0);
        if ui.hovers(row) && matches!(ui.input, Some(Input::ButtonDown(_))) {
            self.focus = index;
        }
        ui.label(row.cut_left(self.label_width), label, theme::ROW.coloured(theme::QUIET));
        (row, self.focus == index)
    }
}

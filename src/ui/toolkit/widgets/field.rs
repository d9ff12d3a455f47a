//! Widgets that hold a value: a line of text, tabs, and a choice among a few.

use super::{Align, Ui};
use crate::base::{Dir, Vec2};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::{Input, Key};
use crate::ui::toolkit::theme;

impl Ui {
    /// Makes an [`Input::Typed`] the key of its command, and keeps its text for a field. A character of another
    /// script that the player has bound stays as it is.
    pub fn resolve(&mut self, input: Input) -> Input {
        self.typed = None;
        let Input::Typed { text, command, is_repeat } = input else { return input };
        self.typed = Some(text);
        let is_bound = !text.is_ascii_alphabetic() && self.settings.keys.is_custom(Key::Char(text));
        Input::key(Key::Char(if is_bound { text } else { command }), is_repeat)
    }

    fn well(&mut self, area: Area, focused: bool) {
        self.fill(area, theme::WELL);
        self.outline(area, if focused { theme::GOLD } else { theme::RAISED });
    }

    /// Shows `blank` while the text is empty.
    pub fn field(&mut self, area: Area, text: &mut String, blank: &str, longest: usize, focused: bool) {
        self.typed(area, text, (blank, longest), focused, false);
    }

    /// For a seed or a code, which stream mode hides.
    pub fn secret_field(
        &mut self,
        area: Area,
        text: &mut String,
        blank: &str,
        longest: usize,
        focused: bool,
    ) {
        self.typed(area, text, (blank, longest), focused, self.settings.stream_mode);
    }

    fn typed(
        &mut self,
        area: Area,
        text: &mut String,
        (blank, longest): (&str, usize),
        focused: bool,
        is_hidden: bool,
    ) {
        if focused {
            match self.input.take() {
                Some(Input::Press(Key::Char(letter)) | Input::Repeat(Key::Char(letter))) => {
                    text.push(self.typed.unwrap_or(letter))
                }
                Some(Input::Press(Key::Backspace) | Input::Repeat(Key::Backspace)) => _ = text.pop(),
                Some(Input::Paste(pasted)) => {
                    text.extend(pasted.trim().chars().filter(|letter| !letter.is_control()))
                }
                other => self.input = other,
            }
            *text = text.chars().take(longest).collect();
        }
        self.well(area, focused);
        let inside = area.inset(10.0, 0.0);
        let mask = "•".repeat(text.chars().count());
        let mut tail = if is_hidden { mask.as_str() } else { text.as_str() };
        while self.width(tail, theme::ROW) > inside.w - 4.0 && !tail.is_empty() {
            tail = &tail[tail.chars().next().map_or(0, char::len_utf8)..];
        }
        if text.is_empty() {
            self.label(inside.inset(4.0, 0.0), blank, theme::ROW.coloured(theme::FAINT));
        }
        let width = self.label(inside, tail, theme::ROW);
        if focused {
            self.wants.caret = Some(Vec2::new(inside.x + width, area.bottom()) * self.scale);
        }
        if focused && self.seconds.fract() < 0.6 {
            self.fill(Area::new(inside.x + width + 1.0, area.y + 7.0, 1.5, area.h - 14.0), theme::GOLD);
        }
    }

    /// Returns the one that is open after any click.
    pub fn tabs(&mut self, mut row: Area, names: &[&str], mut open: usize) -> usize {
        for (index, name) in names.iter().enumerate() {
            let mut tab = row.cut_left(self.width(name, theme::KEY.sized(15.0)) + 28.0);
            open = if self.clicked(tab) { index } else { open };
            let style = if index == open {
                theme::KEY.sized(15.0)
            } else {
                theme::ROW.coloured(if self.hovers(tab) { theme::PARCHMENT } else { theme::QUIET })
            };
            self.aligned(tab, Align::Centre, name, style);
            self.fill(tab.cut_bottom(2.0).inset(10.0, 0.0), theme::GOLD.faded(f32::from(index == open)));
        }
        open
    }

    /// Steps `index` through `count` choices, by the left and right keys or the arrows at its ends.
    pub fn stepper(&mut self, mut area: Area, index: &mut usize, count: usize, text: &str, focused: bool) {
        self.well(area, focused);
        for (end, dir, mark, step) in
            [(area.cut_left(32.0), Dir::W, "◀", count - 1), (area.cut_right(32.0), Dir::E, "▶", 1)]
        {
            let colour = if self.hovers(end) { theme::GOLD } else { theme::QUIET };
            self.aligned(end, Align::Centre, mark, theme::BODY.coloured(colour));
            if self.clicked(end)
                || self.take_key(|key| (focused && key == Key::Arrow(dir)).then_some(())).is_some()
            {
                *index = (*index + step) % count;
            }
        }
        self.aligned(area, Align::Centre, text, theme::ROW);
    }
}

/// Labelled rows, of which one has the keyboard.
#[derive(Default)]
pub struct Form {
    focus: usize,
    /// Laid out so far in this pass.
    rows: usize,
    label_width: f32,
}

impl Form {
    pub fn begin(&mut self, ui: &mut Ui, label_width: f32) {
        let rows = std::mem::take(&mut self.rows).max(1);
        let step = ui.take_key(|key| match key {
            Key::Tab | Key::Arrow(Dir::S) => Some(1),
            Key::Arrow(Dir::N) => Some(rows - 1),
            _ => None,
        });
        (self.focus, self.label_width) = ((self.focus + step.unwrap_or(0)) % rows, label_width);
    }

    /// Takes a row from the top of `area`. Returns the room for its widget, and whether that has the keyboard.
    pub fn row(&mut self, ui: &mut Ui, area: &mut Area, label: &str) -> (Area, bool) {
        let mut row = area.cut_top(46.0).inset(0.0, 5.0);
        if ui.hovers(row) && matches!(ui.input, Some(Input::ButtonDown(_))) {
            self.focus = self.rows;
        }
        ui.label(row.cut_left(self.label_width), label, theme::ROW.coloured(theme::QUIET));
        self.rows += 1;
        (row, self.focus + 1 == self.rows)
    }
}

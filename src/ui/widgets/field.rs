//! Widgets that hold a value: a line of text, tabs, and a choice among a few.

use super::{Align, Ui};
use crate::base::Dir;
use crate::ui::draw::Area;
use crate::ui::input::{Input, Key};
use crate::ui::theme;

impl Ui {
    fn well(&mut self, area: Area, focused: bool) {
        self.fill(area, theme::WELL);
        self.outline(area, if focused { theme::GOLD } else { theme::RAISED });
    }

    /// Shows `blank` while the text is empty.
    pub fn field(&mut self, area: Area, text: &mut String, blank: &str, longest: usize, focused: bool) {
        if focused {
            match self.input.take() {
                Some(Input::Press(Key::Char(letter)) | Input::Repeat(Key::Char(letter))) => text.push(letter),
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
        let mut tail = text.as_str();
        while self.width(tail, theme::ROW) > inside.w - 4.0 && !tail.is_empty() {
            tail = &tail[tail.chars().next().map_or(0, char::len_utf8)..];
        }
        if text.is_empty() {
            self.label(inside.inset(4.0, 0.0), blank, theme::ROW.coloured(theme::FAINT));
        }
        let width = self.label(inside, tail, theme::ROW);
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

//! Widgets that hold a value: a line of text, and a choice among a few.

use super::{Align, Ui};
use crate::base::{Dir, Vec2};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::{Input, Key};
use crate::ui::toolkit::theme;

impl Ui {
    /// A line of text of up to `longest` characters. `placeholder` is shown while it is empty.
    pub fn field(&mut self, area: Area, text: &mut String, placeholder: &str, longest: usize, focused: bool) {
        if focused {
            self.edit(text, longest);
        }
        self.draw_field(area, text, placeholder, focused);
    }

    /// A [`Self::field`] for a seed or a code, which stream mode hides.
    pub fn secret_field(
        &mut self,
        area: Area,
        text: &mut String,
        placeholder: &str,
        longest: usize,
        focused: bool,
    ) {
        if focused {
            self.edit(text, longest);
        }
        let shown = if self.settings.stream_mode { "•".repeat(text.chars().count()) } else { text.clone() };
        self.draw_field(area, &shown, placeholder, focused);
    }

    /// Takes the input if it types, deletes or pastes.
    fn edit(&mut self, text: &mut String, longest: usize) {
        match self.input.take() {
            Some(Input::Press(Key::Char(letter)) | Input::Repeat(Key::Char(letter))) => {
                text.push(self.typed.unwrap_or(letter));
            }
            Some(Input::Press(Key::Backspace) | Input::Repeat(Key::Backspace)) => {
                text.pop();
            }
            Some(Input::Paste(pasted)) => {
                text.extend(pasted.trim().chars().filter(|letter| !letter.is_control()))
            }
            other => self.input = other,
        }
        *text = text.chars().take(longest).collect();
    }

    fn draw_box(&mut self, area: Area, focused: bool) {
        self.fill(area, theme::SUNKEN);
        self.outline(area, if focused { theme::GOLD } else { theme::RAISED });
    }

    /// Shows as much of the end of `text` as fits.
    fn draw_field(&mut self, area: Area, text: &str, placeholder: &str, focused: bool) {
        self.draw_box(area, focused);
        let inside = area.inset(10.0, 0.0);
        let mut tail = text.chars();
        while !tail.as_str().is_empty() && self.width(tail.as_str(), theme::ROW) > inside.w - 4.0 {
            tail.next();
        }
        if text.is_empty() {
            self.label(inside.inset(4.0, 0.0), placeholder, theme::ROW.coloured(theme::FAINT));
        }
        let width = self.label(inside, tail.as_str(), theme::ROW);
        if focused {
            self.window.caret = Some(Vec2::new(inside.x + width, area.bottom()) * self.scale);
            if self.seconds.fract() < 0.6 {
                self.fill(Area::new(inside.x + width + 1.0, area.y + 7.0, 1.5, area.h - 14.0), theme::GOLD);
            }
        }
    }

    /// Steps `index` round `count` choices, by the left and right keys or the arrows at its ends.
    pub fn stepper(&mut self, mut area: Area, index: &mut usize, count: usize, text: &str, focused: bool) {
        self.draw_box(area, focused);
        let ends = [(area.cut_left(32.0), Dir::W, "◀", count - 1), (area.cut_right(32.0), Dir::E, "▶", 1)];
        for (end, dir, arrow, step) in ends {
            let colour = if self.hovers(end) { theme::GOLD } else { theme::QUIET };
            self.aligned(end, Align::Centre, arrow, theme::BODY.coloured(colour));
            let key = self.take_key(|key| (focused && key == Key::Arrow(dir)).then_some(key));
            if key.is_some() || self.clicked(end) {
                *index = (*index + step) % count;
            }
        }
        self.aligned(area, Align::Centre, text, theme::ROW);
    }
}

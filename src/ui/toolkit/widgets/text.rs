//! Labels and paragraphs.

use super::Ui;
use crate::base::{Dir, Vec2};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::theme::{self, Style};
use std::borrow::Cow;

/// Where text sits across its area.
#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// A paragraph of a card or a tooltip, with its style.
pub type Line = (String, Style);

impl Ui {
    /// Draws one character, with its middle at a pixel.
    pub fn glyph(&mut self, pixel: Vec2, letter: char, style: Style) {
        let mut bytes = [0; 4];
        let text = &*letter.encode_utf8(&mut bytes);
        let half = self.width(text, style) / 2.0;
        self.write(self.in_points(pixel) - Vec2::new(half, 0.0), text, style);
    }

    /// The height that lines take when wrapped to a width.
    pub fn height_of(&mut self, lines: &[Line], width: f32) -> f32 {
        lines
            .iter()
            .map(|(text, style)| self.wrap(text, width, *style).len() as f32 * style.line_height())
            .sum()
    }

    fn font_size(&self, style: Style) -> u16 {
        (style.size * self.scale).round() as u16
    }

    pub fn width(&mut self, text: &str, style: Style) -> f32 {
        let size = self.font_size(style);
        self.fonts.width(&mut self.list, style.face, size, text) / self.scale
    }

    fn write(&mut self, left_middle: Vec2, text: &str, style: Style) {
        let pen = (left_middle + Vec2::new(0.0, style.size * 0.36)) * self.scale;
        let size = self.font_size(style);
        self.fonts.draw(&mut self.list, style.face, size, pen, text, style.colour);
    }

    /// Draws one line, cut short if it is too long. Returns its width.
    pub fn aligned(&mut self, area: Area, align: Align, text: &str, style: Style) -> f32 {
        let mut text = Cow::Borrowed(text);
        let mut width = self.width(&text, style);
        while width > area.w + 0.5 && text.chars().count() > 1 {
            let kept = text.chars().count() - 2;
            text = text.chars().take(kept).chain(['…']).collect();
            width = self.width(&text, style);
        }
        let x = match align {
            Align::Left => area.x,
            Align::Centre => area.x + (area.w - width) / 2.0,
            Align::Right => area.x + (area.w - width),
        };
        self.write(Vec2::new(x, area.centre().y), &text, style);
        #[cfg(test)]
        if text.ends_with('…') && matches!(text, Cow::Owned(_)) {
            self.list.lost.push(text.to_string());
        }
        #[cfg(test)]
        self.list
            .texts
            .push((text.into(), Area::new(x, area.centre().y - style.size / 2.0, width, style.size)));
        width
    }

    /// Draws one line from the left. Returns its width.
    pub fn label(&mut self, area: Area, text: &str, style: Style) -> f32 {
        self.aligned(area, Align::Left, text, style)
    }

    /// Draws a label that shrinks, to a point, before it is cut short.
    pub fn fitted_label(&mut self, area: Area, text: &str, style: Style) {
        let shrink = (0.97 * area.w / self.width(text, style)).clamp(0.62, 1.0);
        self.label(area, text, style.sized((style.size * shrink).floor()));
    }

    /// Draws a text at each end of a row. The right one is never cut short.
    pub fn pair(
        &mut self,
        mut area: Area,
        (left, left_style): (&str, Style),
        (right, right_style): (&str, Style),
    ) {
        let right_width = self.aligned(area, Align::Right, right, right_style);
        area.w -= right_width + 8.0;
        self.label(area, left, left_style);
    }

    /// Draws text with a dark outline, which can be read over anything.
    pub fn outlined_text(&mut self, centre: Vec2, text: &str, style: Style) {
        let start = centre - Vec2::new(self.width(text, style) / 2.0, 0.0);
        let edge = style.coloured(theme::INK.faded(style.colour.opacity()));
        for dir in Dir::ALL {
            self.write(start + dir.vec() * (style.size / 9.0).clamp(1.4, 4.0), text, edge);
        }
        self.write(start, text, style);
        #[cfg(test)]
        self.list.captions.push(text.into());
    }

    /// Breaks text into lines no wider than `width`. There is always at least one.
    pub fn wrap<'t>(&mut self, text: &'t str, width: f32, style: Style) -> Vec<&'t str> {
        if self.width(text, style) <= width {
            return vec![text];
        }
        let mut lines = Vec::new();
        // The line being filled, as byte offsets.
        let mut start = 0;
        let mut end = 0;
        for word_end in text.match_indices(' ').map(|(at, _)| at).chain([text.len()]) {
            if self.width(&text[start..word_end], style) <= width {
                end = word_end;
                continue;
            }
            if end > start {
                lines.push(&text[start..end]);
                start = end + 1;
            }
            // A word longer than a line, such as a path, breaks anywhere.
            while self.width(&text[start..word_end], style) > width {
                let breaks = text[start..word_end].char_indices().skip(1).map(|(at, _)| start + at);
                let Some(at) = breaks.take_while(|&at| self.width(&text[start..at], style) <= width).last()
                else {
                    break;
                };
                lines.push(&text[start..at]);
                start = at;
            }
            end = word_end;
        }
        lines.push(&text[start..]);
        lines
    }

    /// Draws wrapped text. It takes the room that it needs from the top of `area`, and stops at the bottom.
    pub fn paragraph(&mut self, area: &mut Area, text: &str, style: Style) {
        for line in self.wrap(text, area.w, style) {
            if area.h + 0.5 >= style.line_height() {
                self.label(area.cut_top(style.line_height()), line, style);
            } else {
                #[cfg(test)]
                self.list.lost.push(line.into());
            }
        }
    }

    /// Draws each line as a [`Self::paragraph`].
    pub fn lines(&mut self, area: &mut Area, lines: &[Line]) {
        for (text, style) in lines {
            self.paragraph(area, text, *style);
        }
    }
}

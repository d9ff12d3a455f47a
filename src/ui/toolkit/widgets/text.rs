//! Labels, paragraphs, and a scrolling page of them.

use super::{Align, Line, Ui};
use crate::base::{Dir, Vec2};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme::{self, Style};
use std::borrow::Cow;

impl Ui {
    /// With any path cut out, from a secret to the next space after it.
    pub fn scrubbed<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let mut text = Cow::Borrowed(text);
        for secret in &self.secrets {
            while let Some((before, rest)) = text.split_once(secret) {
                text = format!("{before}(a hidden path){}", rest.trim_start_matches(|letter| letter != ' '))
                    .into();
            }
        }
        text
    }

    pub fn shown<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.settings.stream_mode { self.scrubbed(text) } else { Cow::Borrowed(text) }
    }

    /// One character, with its middle at a pixel.
    pub fn glyph(&mut self, pixel: Vec2, letter: char, style: Style) {
        let mut bytes = [0; 4];
        let text = &*letter.encode_utf8(&mut bytes);
        let half = self.width(text, style) / 2.0;
        self.write(self.in_points(pixel) - Vec2::new(half, 0.0), text, style);
    }

    pub fn height_of(&mut self, lines: &[Line], width: f32) -> f32 {
        lines
            .iter()
            .map(|(text, style)| {
                self.wrap(&self.shown(text), width, *style).len() as f32 * style.line_height()
            })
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
        let (pen, size) =
            ((left_middle + Vec2::new(0.0, style.size * 0.36)) * self.scale, self.font_size(style));
        self.fonts.draw(&mut self.list, (style.face, size), pen, text, style.colour);
    }

    /// One line, cut short if it is too long. Returns its width.
    pub fn aligned(&mut self, area: Area, align: Align, text: &str, style: Style) -> f32 {
        let mut text = self.shown(text);
        let mut width = self.width(&text, style);
        while width > area.w + 0.5 && text.chars().count() > 1 {
            let kept = text.chars().count() - 2;
            text = text.chars().take(kept).chain(['…']).collect();
            width = self.width(&text, style);
        }
        let x = area.x + (area.w - width) * [0.0, 0.5, 1.0][align as usize];
        self.write(Vec2::new(x, area.centre().y), &text, style);
        #[cfg(test)]
        self.list
            .lost
            .extend((text.ends_with('…') && matches!(text, Cow::Owned(_))).then(|| text.to_string()));
        #[cfg(test)]
        self.list
            .texts
            .push((text.into(), Area::new(x, area.centre().y - style.size / 2.0, width, style.size)));
        width
    }

    pub fn label(&mut self, area: Area, text: &str, style: Style) -> f32 {
        self.aligned(area, Align::Left, text, style)
    }

    /// A label that shrinks, to a point, before it is cut short.
    pub fn fitted(&mut self, area: Area, text: &str, style: Style) {
        let shrink = (0.97 * area.w / self.width(text, style)).clamp(0.62, 1.0);
        self.label(area, text, style.sized((style.size * shrink).floor()));
    }

    /// The right one is never cut short.
    pub fn pair(&mut self, mut area: Area, left: (&str, Style), right: (&str, Style)) {
        area.w -= self.aligned(area, Align::Right, right.0, right.1) + 8.0;
        self.label(area, left.0, left.1);
    }

    /// Text with a dark edge, which can be read over anything.
    pub fn edged(&mut self, centre: Vec2, text: &str, style: Style) {
        let start = centre - Vec2::new(self.width(text, style) / 2.0, 0.0);
        let edge = style.coloured(theme::INK.faded(f32::from(style.colour.0[3]) / 255.0));
        for dir in crate::base::Dir::ALL {
            self.write(start + dir.vec() * (style.size / 9.0).clamp(1.4, 4.0), text, edge);
        }
        self.write(start, text, style);
        #[cfg(test)]
        self.list.captions.push(text.into());
    }

    pub fn wrap<'t>(&mut self, text: &'t str, width: f32, style: Style) -> Vec<&'t str> {
        let (mut lines, mut start, mut end) = (Vec::new(), 0, 0);
        for word_end in text.match_indices(' ').map(|(at, _)| at).chain([text.len()]) {
            if end > start && self.width(&text[start..word_end], style) > width {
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

    /// Takes the room that it needs from the top of `area`, and stops at the bottom.
    pub fn paragraph(&mut self, area: &mut Area, text: &str, style: Style) {
        for line in self.wrap(&self.shown(text), area.w, style) {
            if area.h + 0.5 >= style.line_height() {
                self.label(area.cut_top(style.line_height()), line, style);
            } else {
                #[cfg(test)]
                self.list.lost.push(line.into());
            }
        }
    }

    pub fn lines(&mut self, area: &mut Area, lines: &[Line]) {
        lines.iter().for_each(|(text, style)| self.paragraph(area, text, *style));
    }
}

/// Scrolls by the wheel, its bar, and Page Up and Page Down.
#[derive(Default)]
pub struct Reader {
    top: usize,
}

impl Reader {
    pub fn at_the_end() -> Reader {
        Reader { top: usize::MAX }
    }

    /// With `arrows`, Up and Down scroll it too.
    pub fn show(&mut self, ui: &mut Ui, mut area: Area, paragraphs: &[Line], arrows: bool) {
        let (track, mut lines) = (area.cut_right(14.0), Vec::new());
        for (text, style) in paragraphs {
            lines.extend(
                ui.wrap(&ui.shown(text), area.w, *style).into_iter().map(|part| (part.to_string(), *style)),
            );
        }
        let fitting = |lines: &mut dyn Iterator<Item = &Line>| {
            let mut room = area.h;
            let fits = |(_, style): &&Line| {
                room -= style.line_height();
                room >= 0.0
            };
            lines.take_while(fits).count()
        };
        let page = fitting(&mut lines.iter().rev());
        let keyed = ui.take_key(|key| match key {
            Key::Arrow(dir @ (Dir::N | Dir::S)) if arrows => Some(dir.delta().1),
            Key::Arrow(dir @ (Dir::NE | Dir::SE)) => Some(dir.delta().1 * (page as i32 - 2).max(1)),
            _ => None,
        });
        let (scroll, last) = (keyed.unwrap_or(0) - 3 * ui.wheel(area), lines.len() - page);
        self.top = self.top.min(last).saturating_add_signed(scroll as isize).min(last);
        if last > 0 {
            ui.scroll_bar(track, &mut self.top, page, lines.len());
        }
        let shown = fitting(&mut lines[self.top..].iter());
        lines[self.top..][..shown]
            .iter()
            .for_each(|(text, style)| _ = ui.label(area.cut_top(style.line_height()), text, *style));
    }
}

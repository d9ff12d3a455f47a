//! The immediate-mode widgets. A screen is laid out once for each input, and once more to be shown.
//! Areas here are in points, which are pixels in a 1280×720 window.

mod field;
mod list;

pub use list::{List, Row};

use super::draw::{Area, Colour, DrawList, Paint, Quad, Sheet};
use super::input::{Button, Input, Key};
use super::text::{Fonts, SOLID};
use super::theme::{self, Style};
use crate::base::Vec2;
use crate::data::Sprite;

/// Every screen fits in this many points.
const LEAST_SCREEN: Vec2 = Vec2::new(1200.0, 700.0);

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// A line of a card or tooltip. It wraps.
pub type Line = (String, Style);

pub struct Ui {
    pub list: DrawList,
    fonts: Fonts,
    /// Pixels to a point.
    pub scale: f32,
    pub screen: Area,
    pub seconds: f64,
    /// Since the last frame. Zero in a pass that handles an input.
    pub elapsed: f32,
    /// Until something takes it.
    pub input: Option<Input>,
    /// In pixels. None once the keyboard has been used since it moved.
    pub pointer: Option<Vec2>,
    /// Something is moving, so the next frame should come soon.
    pub animating: bool,
}

impl Ui {
    pub fn new() -> Self {
        let mut list = DrawList::default();
        let fonts = Fonts::new(&mut list);
        let screen = Area::default();
        Self {
            list,
            fonts,
            scale: 1.0,
            screen,
            seconds: 0.0,
            elapsed: 0.0,
            input: None,
            pointer: None,
            animating: false,
        }
    }

    pub fn resize(&mut self, pixels: Vec2) {
        let fit = (pixels.x / LEAST_SCREEN.x).min(pixels.y / LEAST_SCREEN.y);
        self.scale = ((fit * 20.0).floor() / 20.0).clamp(0.25, 6.0);
        self.screen = Area::new(0.0, 0.0, pixels.x / self.scale, pixels.y / self.scale);
    }

    pub fn in_pixels(&self, area: Area) -> Area {
        let [x, y, right, bottom] =
            [area.x, area.y, area.right(), area.bottom()].map(|at| (at * self.scale).round());
        Area::new(x, y, right - x, bottom - y)
    }

    pub fn in_points(&self, pixel: Vec2) -> Vec2 {
        pixel * (1.0 / self.scale)
    }

    /// Lays out something that lies under an overlay, and so gets no input.
    pub fn behind(&mut self, draw: impl FnOnce(&mut Ui)) {
        let held = (self.input.take(), self.pointer.take());
        draw(self);
        (self.input, self.pointer) = held;
    }

    pub fn hovers(&self, area: Area) -> bool {
        self.pointer.is_some_and(|pointer| area.contains(self.in_points(pointer)))
    }

    /// Takes the input if it is a key that `meaning` knows. A held key counts again and again.
    pub fn take_key<T>(&mut self, meaning: impl FnOnce(Key) -> Option<T>) -> Option<T> {
        let Some(Input::Press(key) | Input::Repeat(key)) = self.input else { return None };
        meaning(key).inspect(|_| self.input = None)
    }

    pub fn pressed(&mut self, key: Key) -> bool {
        self.input.take_if(|input| *input == Input::Press(key)).is_some()
    }

    pub fn clicked_with(&mut self, button: Button, area: Area) -> bool {
        self.hovers(area) && self.input.take_if(|input| *input == Input::ButtonDown(button)).is_some()
    }

    pub fn clicked(&mut self, area: Area) -> bool {
        self.clicked_with(Button::Left, area)
    }

    pub fn wheel(&mut self, area: Area) -> i32 {
        let Some(Input::Wheel(notches)) = self.input else { return 0 };
        if self.hovers(area) { self.input.take().map_or(0, |_| notches) } else { 0 }
    }

    pub fn fill(&mut self, area: Area, colour: Colour) {
        let quad = Quad::new(self.in_pixels(area), SOLID, colour);
        self.list.batch(Sheet::Glyphs, Paint::Plain).push(quad);
    }

    /// `from` and `to` are in pixels.
    pub fn stroke(&mut self, from: Vec2, to: Vec2, width: f32, colour: Colour) {
        let along = (to - from).unit() * (width * self.scale / 2.0);
        let (from, to, across) = (from - along * 0.5, to + along * 0.5, along.perpendicular());
        let corners = [from - across, to - across, to + across, from + across];
        self.list.batch(Sheet::Glyphs, Paint::Plain).push(Quad {
            corners,
            source: SOLID,
            colour,
            extra: [0.0; 4],
        });
    }

    pub fn outline(&mut self, area: Area, colour: Colour) {
        let (Area { x, y, w, h }, line) = (self.in_pixels(area), self.scale.round().max(1.0));
        for (x, y, w, h) in
            [(x, y, w, line), (x, y + h - line, w, line), (x, y, line, h), (x + w - line, y, line, h)]
        {
            self.list.batch(Sheet::Glyphs, Paint::Plain).push(Quad::new(
                Area::new(x, y, w, h),
                SOLID,
                colour,
            ));
        }
    }

    pub fn rounded(&mut self, area: Area, colour: Colour) {
        [(0.0, 2.0), (1.0, 1.0), (2.0, 0.0)]
            .into_iter()
            .for_each(|(x, y)| self.fill(area.inset(x, y), colour));
    }

    pub fn panel(&mut self, area: Area) {
        self.fill(area, theme::PANEL);
        self.outline(area.inset(3.0, 3.0), theme::BORDER);
    }

    /// A sprite in the middle of `area`, at the largest whole scale that about fits.
    pub fn icon(&mut self, area: Area, sprite: Sprite) {
        let area = self.in_pixels(area);
        let fit = (area.w / sprite.w).min(area.h / sprite.h);
        let scale = if fit >= 0.8 { (fit + 0.45).floor() } else { fit };
        let at = Area::around(area.centre(), sprite.w * scale, sprite.h * scale);
        let quad = Quad::new(Area { x: at.x.round(), y: at.y.round(), ..at }, sprite, Colour::WHITE);
        self.list.batch(Sheet::Atlas, Paint::Plain).push(quad);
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
        let mut text = std::borrow::Cow::Borrowed(text);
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
        for line in self.wrap(text, area.w, style) {
            if area.h + 0.5 >= style.line_height() {
                self.label(area.cut_top(style.line_height()), line, style);
            }
        }
    }

    pub fn lines(&mut self, area: &mut Area, lines: &[Line]) {
        lines.iter().for_each(|(text, style)| self.paragraph(area, text, *style));
    }

    pub fn bar(&mut self, area: Area, share: f32, colour: Colour, name: &str, value: &str) {
        self.fill(area, theme::WELL);
        self.fill(Area { w: area.w * share.clamp(0.0, 1.0), ..area }, colour);
        let style = theme::BODY.sized(13.0).coloured(theme::BRIGHT);
        self.pair(area.inset(6.0, 0.0), (name, style), (value, style));
    }

    /// A key and what it does, taken from the left of `row`. Either the key or a click works it.
    pub fn hint(&mut self, row: &mut Area, key: Key, text: &str) -> bool {
        let name = key.to_string();
        let (cap, label) = ((self.width(&name, theme::KEY) + 14.0).max(22.0), self.width(text, theme::BODY));
        let whole = row.cut_left(cap + label + 22.0);
        let mut area = whole;
        let hovered = self.hovers(whole);
        let cap = Area::around(area.cut_left(cap).centre(), cap, 22.0);
        self.rounded(cap, if hovered { theme::HOVER } else { theme::RAISED });
        self.aligned(cap, Align::Centre, &name, theme::KEY);
        area.cut_left(6.0);
        self.label(area, text, if hovered { theme::BODY.coloured(theme::GOLD) } else { theme::BODY });
        self.clicked(whole) || self.pressed(key)
    }

    /// Dims the screen and opens a titled panel in the middle of `within`.
    pub fn dialog(&mut self, within: Area, (w, h): (f32, f32), title: &str) -> Dialog {
        self.fill(within, theme::INK.faded(0.6));
        let frame = Area::around(within.centre(), w.min(within.w - 24.0), h.min(within.h - 24.0));
        self.fill(frame.moved(5.0, 6.0), theme::INK.faded(0.5));
        self.panel(frame);
        let mut body = frame.inset(24.0, 14.0);
        let (mut corner, keys) = (body.cut_top(40.0), body.cut_bottom(30.0));
        let taken = self.label(corner, title, theme::TITLE);
        corner.cut_left(taken + 16.0);
        body.cut_bottom(6.0);
        Dialog { body, corner, keys }
    }

    /// A card beside `anchor` that stays inside `within`.
    pub fn tooltip(&mut self, anchor: Area, within: Area, lines: &[Line]) {
        let widest = lines.iter().map(|(text, style)| self.width(text, *style)).fold(0.0, f32::max);
        let width = (widest + 1.0).min(310.0);
        let height: f32 = lines
            .iter()
            .map(|(text, style)| self.wrap(text, width, *style).len() as f32 * style.line_height())
            .sum();
        let (w, h) = (width + 28.0, height + 20.0);
        let x = if anchor.right() + 8.0 + w <= within.right() {
            anchor.right() + 8.0
        } else {
            anchor.x - 8.0 - w
        };
        let card = Area::new(x, anchor.bottom() + 4.0, w, h).kept_in(within);
        self.panel(card);
        self.lines(&mut card.inset(14.0, 10.0), lines);
    }
}

/// The parts of an open dialog.
pub struct Dialog {
    pub body: Area,
    /// Beside the title.
    pub corner: Area,
    /// A row for [`Ui::hint`].
    pub keys: Area,
}

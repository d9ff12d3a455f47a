//! Rectangles, lines, panels and icons.

use super::Ui;
use crate::base::Vec2;
use crate::data::Sprite;
use crate::ui::toolkit::draw::{Area, Colour, Paint, Quad, Texture, mirrored};
use crate::ui::toolkit::text::SOLID;
use crate::ui::toolkit::theme;

/// The side of the usual icon, in its own pixels.
const ICON_SIDE: f32 = 16.0;

impl Ui {
    /// `area` is in pixels.
    fn fill_pixels(&mut self, area: Area, colour: Colour) {
        self.list.batch(Texture::Glyphs, Paint::Plain).push(Quad::new(area, SOLID, colour));
    }

    pub fn fill(&mut self, area: Area, colour: Colour) {
        self.fill_pixels(self.in_pixels(area), colour);
    }

    /// Draws a line between two pixels. Its width is in points.
    pub fn stroke(&mut self, from: Vec2, to: Vec2, width: f32, colour: Colour) {
        let along = (to - from).unit() * (width * self.scale / 2.0);
        let across = along.perpendicular();
        let start = from - along * 0.5;
        let end = to + along * 0.5;
        let corners = [start - across, end - across, end + across, start + across];
        let quad = Quad { corners, source: SOLID, colour, extra: [0.0; 4] };
        self.list.batch(Texture::Glyphs, Paint::Plain).push(quad);
    }

    pub fn outline(&mut self, area: Area, colour: Colour) {
        let area = self.in_pixels(area);
        let line = self.scale.round().max(1.0);
        self.fill_pixels(Area { h: line, ..area }, colour);
        self.fill_pixels(Area { y: area.bottom() - line, h: line, ..area }, colour);
        self.fill_pixels(Area { w: line, ..area }, colour);
        self.fill_pixels(Area { x: area.right() - line, w: line, ..area }, colour);
    }

    /// Fills an area but for its corners.
    pub fn rounded(&mut self, area: Area, colour: Colour) {
        for (x, y) in [(0.0, 2.0), (1.0, 1.0), (2.0, 0.0)] {
            self.fill(area.inset(x, y), colour);
        }
    }

    /// A fill that hides whatever was written there.
    pub fn backdrop(&mut self, area: Area, colour: Colour) {
        #[cfg(test)]
        self.list.cover(area);
        self.fill(area, colour);
    }

    pub fn panel(&mut self, area: Area) {
        self.backdrop(area, theme::PANEL);
        self.outline(area.inset(3.0, 3.0), theme::BORDER);
    }

    /// Fills an area with copies of a sprite side by side, with every other one mirrored.
    pub fn frieze(&mut self, area: Area, sprite: Sprite) {
        let area = self.in_pixels(area);
        let scale = (area.h / sprite.h - 0.1).ceil().max(1.0);
        let (w, h) = (sprite.w * scale, sprite.h * scale);
        self.list.clip = Some(area);
        for copy in 0..(area.w / w).ceil() as u16 {
            let source = mirrored(sprite, copy % 2 == 1);
            let place = Area::new(area.x + f32::from(copy) * w, (area.centre().y - h / 2.0).round(), w, h);
            self.list.batch(Texture::Atlas, Paint::Plain).push(Quad::new(place, source, Colour::WHITE));
        }
        self.list.clip = None;
    }

    /// An icon on a raised ground, `margin` points in from its edge.
    pub fn portrait(&mut self, area: Area, margin: f32, sprite: Sprite) {
        self.fill(area, theme::RAISED);
        self.icon(area.inset(margin, margin), sprite);
    }

    /// Draws a sprite in the middle of `area`, at the whole scale that a sprite of one grid would have there,
    /// unless it is too large for that.
    pub fn icon(&mut self, area: Area, sprite: Sprite) {
        let area = self.in_pixels(area);
        let fit = (area.w / sprite.w.max(ICON_SIDE)).min(area.h / sprite.h.max(ICON_SIDE));
        let scale = if fit >= 0.8 { (fit + 0.45).floor() } else { fit };
        let at = Area::around(area.centre(), sprite.w * scale, sprite.h * scale);
        let quad = Quad::new(Area { x: at.x.round(), y: at.y.round(), ..at }, sprite, Colour::WHITE);
        self.list.batch(Texture::Atlas, Paint::Plain).push(quad);
    }
}

//! The size of a point. The player's scale applies wherever there is room, and gives way where there is not.

use super::Ui;
use crate::base::Vec2;
use crate::ui::toolkit::draw::Area;

/// Every screen fits in this many points.
const SMALLEST_SCREEN: Vec2 = Vec2::new(1200.0, 700.0);
/// The least percentage in stream mode, so that a stream can be read on a phone.
const STREAM_SCALE: i32 = 130;

/// Few sizes of text mean few glyphs to keep.
fn stepped(scale: f32) -> f32 {
    ((scale * 20.0).floor() / 20.0).clamp(0.25, 9.0)
}

impl Ui {
    pub fn resize(&mut self, pixels: Vec2) {
        self.pixels = pixels;
        self.reset_scale();
    }

    /// Pixels to a point at 100%.
    pub fn usual_scale(&self) -> f32 {
        stepped(self.fit())
    }

    fn fit(&self) -> f32 {
        (self.pixels.x / SMALLEST_SCREEN.x).min(self.pixels.y / SMALLEST_SCREEN.y)
    }

    /// Goes back to the scale that the player has chosen, over the whole window.
    pub fn reset_scale(&mut self) {
        let least = if self.settings.stream_mode { STREAM_SCALE } else { 0 };
        self.rescale(stepped(self.fit() * self.settings.scale.value.max(least) as f32 / 100.0));
        self.screen = Area::new(0.0, 0.0, self.pixels.x / self.scale, self.pixels.y / self.scale);
    }

    pub(super) fn rescale(&mut self, scale: f32) {
        let factor = self.scale / scale;
        self.scale = scale;
        for area in self.kept_clear.iter_mut().chain([&mut self.screen]) {
            *area = area.scaled(factor);
        }
        #[cfg(test)]
        for (_, area) in &mut self.list.texts {
            *area = area.scaled(factor);
        }
    }

    /// Lowers the scale, to no less than 100%, until `area` has so many points. Returns it in the new points.
    pub fn make_room(&mut self, area: Area, width: f32, height: f32) -> Area {
        let before = self.scale;
        self.shrink((area.w / width).min(area.h / height));
        area.scaled(before / self.scale)
    }

    /// Lowers the scale to a share of itself, but to no less than 100%.
    pub(super) fn shrink(&mut self, share: f32) {
        self.rescale(stepped(self.scale * share).max(self.usual_scale()).min(self.scale));
    }

    /// For what fills the window.
    pub fn make_room_for_a_screen(&mut self) {
        self.make_room(self.screen, SMALLEST_SCREEN.x, SMALLEST_SCREEN.y);
    }

    /// Lays out a column that needs some height, and then goes back to the scale in use.
    pub fn in_column<T>(&mut self, area: Area, height: f32, lay_out: impl FnOnce(&mut Ui, Area) -> T) -> T {
        let before = self.scale;
        let area = self.make_room(area, 1.0, height);
        let result = lay_out(self, area);
        self.rescale(before);
        result
    }
}

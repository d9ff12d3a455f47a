//! Keeps panels and labels off what the player needs to see.

use super::Ui;
use crate::base::Vec2;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::theme::Style;

/// The points kept free at the top of a scene, for its row of buttons.
pub const BUTTON_STRIP: f32 = 52.0;
const MARGIN: f32 = 6.0;
/// How far the player's figure reaches from the middle of a scene.
const FIGURE_REACH: f32 = 24.0;
/// In stream mode this still leaves room for the run timer.
const WIDE_PANEL: f32 = 600.0;

/// A corner of a scene.
#[derive(Clone, Copy, PartialEq)]
pub enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

impl Corner {
    fn is_left(self) -> bool {
        matches!(self, Corner::TopLeft | Corner::BottomLeft)
    }

    fn is_top(self) -> bool {
        matches!(self, Corner::TopLeft | Corner::TopRight)
    }

    /// Itself, then the one beside it, then the other two.
    fn in_order_of_nearness(self) -> [Corner; 4] {
        let mut all = [Corner::TopLeft, Corner::TopRight, Corner::BottomLeft, Corner::BottomRight];
        all.sort_by_key(|it| (it.is_top() != self.is_top(), it.is_left() != self.is_left()));
        all
    }

    fn of(self, scene: Area, w: f32, h: f32) -> Area {
        let x = if self.is_left() { scene.x + MARGIN } else { scene.right() - MARGIN - w };
        let y = if self.is_top() { scene.y + BUTTON_STRIP } else { scene.bottom() - MARGIN - h };
        Area::new(x, y, w, h)
    }
}

impl Ui {
    /// How many of the things to be kept clear an area would cover.
    pub(super) fn covered_by(&self, area: Area) -> usize {
        self.kept_clear.iter().filter(|it| it.overlaps(area)).count()
    }

    /// The room for a panel in the corner that covers least, or else `usual`. Later panels keep off it.
    pub fn in_corner(&mut self, scene: Area, mut usual: Corner, w: f32, h: f32) -> Area {
        self.in_last_corner(scene, &mut usual, w, h)
    }

    /// As [`Self::in_corner`], for a panel that stays wherever it last had to move to.
    pub fn in_last_corner(&mut self, scene: Area, last: &mut Corner, w: f32, h: f32) -> Area {
        let corners = last.in_order_of_nearness().into_iter();
        *last = corners.min_by_key(|corner| self.covered_by(corner.of(scene, w, h))).unwrap_or(*last);
        let area = last.of(scene, w, h);
        self.kept_clear.push(area);
        area
    }

    /// Draws a panel in a corner and lays out what is on it. Where it would hide the middle of the scene, it
    /// widens, and large text gives way. `height` measures it at a width. Returns its area too.
    pub fn corner_panel<T>(
        &mut self,
        scene: Area,
        usual: Corner,
        (width, height): (f32, impl Fn(&mut Ui, f32) -> f32),
        lay_out: impl FnOnce(&mut Ui, Area) -> T,
    ) -> (Area, T) {
        let before = self.scale;
        let beside = scene.w / 2.0 - MARGIN - FIGURE_REACH;
        let above = scene.h / 2.0 - BUTTON_STRIP - FIGURE_REACH;
        let hides_middle = width > beside && height(self, width) > above;
        let width = if hides_middle { WIDE_PANEL.min(scene.w - 2.0 * MARGIN) } else { width };
        if hides_middle {
            let share = above / height(self, width);
            self.shrink(share);
        }
        let (lowered, height) = (self.scale, height(self, width));

        // The scene's buttons keep the player's scale, so the corner is chosen at it.
        self.rescale(before);
        let factor = lowered / before;
        let panel = self.in_corner(scene, usual, width * factor, height * factor);
        self.rescale(lowered);
        let area = Area::new(panel.x / factor, panel.y / factor, width, height);
        self.panel(area);
        let result = lay_out(self, area);
        self.rescale(before);
        (panel, result)
    }

    /// Writes on a map at the first of `centres` that covers nothing to be kept clear. With none, it is left out.
    pub fn map_label(&mut self, centres: impl IntoIterator<Item = Vec2>, text: &str, style: Style) {
        let width = self.width(text, style);
        let mut areas = centres.into_iter().map(|centre| Area::around(centre, width + 4.0, style.size + 1.0));
        if let Some(area) = areas.find(|&area| self.covered_by(area) == 0) {
            self.kept_clear.push(area);
            self.outlined_text(area.centre(), text, style);
        }
    }
}

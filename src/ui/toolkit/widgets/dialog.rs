//! Panels that lie over a screen: dialogs and tooltips.

use super::{Line, Ui};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::theme;

const WIDEST_TOOLTIP: f32 = 310.0;

/// The parts of an open dialog.
pub struct Dialog {
    /// The whole panel.
    pub frame: Area,
    pub body: Area,
    /// The room beside the title.
    pub corner: Area,
    /// The row for buttons.
    pub keys: Area,
}

impl Ui {
    /// Dims `within`, and opens a titled panel in the middle of it. One that is too large for that at the player's scale
    /// takes the whole screen, and may lower the scale for the rest of the pass.
    pub fn dialog(&mut self, within: Area, (width, height): (f32, f32), title: &str) -> Dialog {
        self.kept_clear.clear();
        let is_cramped =
            self.scale > self.usual_scale() && (within.w < width + 24.0 || within.h < height + 24.0);
        let within =
            if is_cramped { self.make_room(self.screen, width + 24.0, height + 24.0) } else { within };
        self.fill(within, theme::INK.faded(0.6));
        let frame = Area::around(within.centre(), width.min(within.w - 24.0), height.min(within.h - 24.0));
        self.fill(frame.moved(5.0, 6.0), theme::INK.faded(0.5));
        self.panel(frame);
        let mut body = frame.inset(24.0, 14.0);
        let mut corner = body.cut_top(40.0);
        let keys = body.cut_bottom(30.0);
        let title_width = self.label(corner, title, theme::TITLE);
        corner.cut_left(title_width + 16.0);
        body.cut_bottom(6.0);
        Dialog { frame, body, corner, keys }
    }

    /// Shows lines in a panel that stays inside `within`: beside `anchor`, or at a side if that covers less.
    pub fn tooltip(&mut self, anchor: Area, within: Area, lines: &[Line]) {
        let widest = lines.iter().map(|(text, style)| self.width(text, *style)).fold(0.0, f32::max);
        let text_width = (widest + 1.0).min(WIDEST_TOOLTIP);
        let width = text_width + 28.0;
        let height = self.height_of(lines, text_width) + 20.0;
        let fits_on_the_right = anchor.right() + 8.0 + width <= within.right();
        let x = if fits_on_the_right { anchor.right() + 8.0 } else { anchor.x - 8.0 - width };
        let below = anchor.bottom() + 4.0;
        let spots = [x, anchor.x - 8.0 - width, within.right(), within.x].into_iter().flat_map(|x| {
            [below, anchor.y - 4.0 - height].map(|y| Area::new(x, y, width, height).kept_in(within))
        });
        let Some(panel) = spots.min_by_key(|&spot| self.covered_by(spot)) else { return };
        self.panel(panel);
        self.lines(&mut panel.inset(14.0, 10.0), lines);
    }
}

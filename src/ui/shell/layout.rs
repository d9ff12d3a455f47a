//! How a game's screen is divided.

use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::widgets::Ui;

const SIDEBAR_WIDTH: f32 = 240.0;
const KEY_BAR_HEIGHT: f32 = 34.0;

/// The parts of a game's screen, in points.
#[derive(Clone, Copy)]
pub struct Layout {
    pub scene: Area,
    pub sidebar: Area,
    pub key_bar: Area,
    /// The scene and the key bar together. Dialogs open in the middle of it.
    pub main: Area,
}

impl Layout {
    pub fn of(ui: &Ui) -> Layout {
        let mut main = ui.screen;
        let sidebar = main.cut_right(SIDEBAR_WIDTH);
        let mut scene = main;
        let key_bar = scene.cut_bottom(KEY_BAR_HEIGHT);
        Layout { scene, sidebar, key_bar, main }
    }

    /// The key bar less its margins.
    pub fn key_row(self) -> Area {
        self.key_bar.inset(14.0, 0.0)
    }
}

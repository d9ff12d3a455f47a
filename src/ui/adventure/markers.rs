//! Small unlit sprites drawn over the scene: the cursor, footprints and the like.

use crate::adventure::View;
use crate::base::{GridPos, Vec2};
use crate::data::{Ref, SpriteSet};
use crate::ui::scene;
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::widgets::Ui;

/// Draws a family's first sprite with its middle at a point in the world.
pub fn stamp(ui: &mut Ui, camera: Camera, view: View, family: &Ref<SpriteSet>, at: Vec2, colour: Colour) {
    scene::stamp(ui, camera, view.data.sprites[family].first(), at, colour);
}

pub fn cursor(ui: &mut Ui, camera: Camera, view: View, pos: GridPos, colour: Colour) {
    stamp(ui, camera, view, &view.data.kit.cursor, middle(pos), colour);
}

/// Fills a grid but for its edge.
pub fn tint(ui: &mut Ui, camera: Camera, pos: GridPos, colour: Colour) {
    ui.fill(grid_area(ui, camera, pos).inset(1.0, 1.0), colour);
}

pub fn footprints(
    ui: &mut Ui,
    camera: Camera,
    view: View,
    steps: impl Iterator<Item = GridPos>,
    colour: Colour,
) {
    let in_view = camera.rect();
    for pos in steps.filter(|&pos| in_view.contains(pos)) {
        stamp(ui, camera, view, &view.data.kit.footprint, middle(pos), colour);
    }
}

/// Where a grid is on the screen, in points.
pub fn grid_area(ui: &Ui, camera: Camera, pos: GridPos) -> Area {
    let side = camera.zoom / ui.scale;
    Area::around(camera.to_points(ui, middle(pos)), side, side)
}

//! Keeps whatever can strike the hero in view and uncovered, and points to the other enemies from the scene's edge.

use super::cards;
use super::markers::grid_area;
use crate::adventure::View;
use crate::base::{Dir, Rect, Vec2};
use crate::ui::toolkit::camera::Camera;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{BUTTON_STRIP, Ui};

const MARKER_SIDE: f32 = 36.0;
const MOST_MARKERS: usize = 8;

/// The grids that must be in view: the hero's, and those of the enemies who are near enough to strike.
pub fn subject(view: View) -> Option<Rect> {
    let reach = view.data.rules.combat.range.creature;
    let strikers = view.threats().filter(|it| it.pos.steps_to(view.pos) <= i32::from(reach));
    let theirs = strikers.map(|it| Rect::at(it.pos, 1, 1)).reduce(Rect::union)?;
    Some(theirs.union(Rect::at(view.pos, 1, 1)))
}

/// Has panels keep off the hero, every enemy in sight, and the ground that is about to be struck.
pub fn keep_clear(ui: &mut Ui, camera: Camera, view: View) {
    let enemies = view.enemies().into_iter().map(|it| it.pos);
    for pos in enemies.chain(view.menaced()).chain([view.pos]) {
        ui.kept_clear.push(grid_area(ui, camera, pos));
    }
}

/// Draws a marker on the edge of `scene` for each of the nearest enemies that are beyond it.
pub fn draw_markers(ui: &mut Ui, scene: Area, camera: Camera, view: View) {
    let mut open = scene;
    open.cut_top(BUTTON_STRIP - 8.0);
    let hero = grid_area(ui, camera, view.pos).centre();
    let mut markers: Vec<Area> = Vec::new();
    for enemy in view.enemies() {
        let at = grid_area(ui, camera, enemy.pos).centre();
        let marker = Area::around(at, MARKER_SIDE, MARKER_SIDE).kept_in(open.inset(14.0, 14.0));
        if open.contains(at) || markers.len() == MOST_MARKERS || markers.iter().any(|it| it.overlaps(marker))
        {
            continue;
        }
        let colour = cards::odds(view, enemy).1;
        let way = Dir::nearest(at - hero);
        ui.rounded(marker, colour);
        ui.rounded(marker.inset(2.0, 2.0), theme::PANEL);
        ui.icon(marker.inset(3.0, 3.0), cards::creature_sprite(view, enemy));
        let tip: Vec2 = marker.centre() + way.vec().unit() * (MARKER_SIDE * 0.74);
        ui.outlined_text(tip, &Key::Arrow(way).to_string(), theme::KEY.coloured(colour));
        markers.push(marker);
    }
    ui.kept_clear.extend(markers);
}

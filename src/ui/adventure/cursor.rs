//! The cursor that points at a grid by keys or mouse, and looking about with it.

use super::action::{UiAction, close_button};
use super::{inspect, markers};
use crate::adventure::View;
use crate::base::{GridPos, Rect};
use crate::ui::shell::layout::Layout;
use crate::ui::toolkit::camera::Camera;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;

/// The cursor stops at doors within this many grids.
const DOOR_RANGE: i32 = 16;

/// Creatures, loot and shop doors, nearest first.
fn notable_grids(view: View) -> Vec<GridPos> {
    let mut grids: Vec<GridPos> = view.creatures().map(|creature| creature.pos).collect();
    grids.extend(view.loot().map(|(pos, _)| pos));
    for (_, building, establishment) in view.buildings_here(Rect::at(view.pos, 1, 1).grown(DOOR_RANGE)) {
        if establishment.is_some() {
            grids.push(building.door);
        }
    }
    grids.sort_by_key(|pos| pos.steps_to(view.pos));
    grids.dedup();
    grids
}

/// Where the cursor starts for a look.
pub fn first_notable_grid(view: View) -> GridPos {
    notable_grids(view).first().copied().unwrap_or(view.pos)
}

/// Moves the cursor by a direction key or the mouse, and keeps it in view.
pub fn steer(ui: &mut Ui, scene: Area, camera: Camera, view: View, cursor: &mut GridPos) {
    let step = ui.take_step().map(|dir| cursor.step(dir));
    if let Some(pos) = step.filter(|&pos| camera.rect().grown(-1).contains(pos)) {
        *cursor = pos;
    }
    if ui.input.is_some()
        && let Some(pointer) = ui.pointer_in(scene)
    {
        *cursor = camera.to_world(pointer).floor();
    }
    if !camera.rect().contains(*cursor) {
        *cursor = view.pos;
    }
}

/// The grid after `cursor` in a list, going round.
pub fn next_of(grids: &[GridPos], cursor: GridPos) -> GridPos {
    let after = grids.iter().position(|&pos| pos == cursor).map_or(0, |index| index + 1);
    grids.get(after).or(grids.first()).copied().unwrap_or(cursor)
}

/// The overlay that describes the grid under the cursor.
pub fn look(
    ui: &mut Ui,
    layout: Layout,
    camera: Camera,
    view: View,
    cursor: &mut GridPos,
) -> Option<UiAction> {
    steer(ui, layout.scene, camera, view, cursor);
    markers::cursor(ui, camera, view, *cursor, theme::GOLD);
    let lines = inspect::describe(view, *cursor)
        .unwrap_or_else(|| vec![(inspect::ground(view, *cursor), theme::BODY)]);
    ui.tooltip(markers::grid_area(ui, camera, *cursor), layout.scene, &lines);

    let mut keys = layout.key_row();
    if ui.button(&mut keys, Key::Tab, "Next thing") {
        let mut grids = notable_grids(view);
        grids.retain(|&pos| camera.rect().grown(-1).contains(pos));
        *cursor = next_of(&grids, *cursor);
    }
    if ui.button(&mut keys, Key::Enter, "Walk there") || ui.clicked(layout.scene) {
        return Some(UiAction::WalkTo(inspect::door_of(view, *cursor).unwrap_or(*cursor)));
    }
    if ui.pressed(ui.settings.keys.key(Action::Look)) {
        return Some(UiAction::Close);
    }
    close_button(ui, &mut keys)
}

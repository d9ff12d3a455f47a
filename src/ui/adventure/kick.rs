//! The overlay that chooses what to kick, and shows what would come of it.

use super::action::{Overlay, UiAction, close_cursor};
use super::{cursor, hazards, markers};
use crate::adventure::{Command, Refusal, View};
use crate::base::GridPos;
use crate::ui::shell::layout::Layout;
use crate::ui::toolkit::camera::Camera;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;

/// A lone door is shut at once. Anything else is shown first.
pub fn begin(view: View) -> Result<UiAction, Refusal> {
    match view.hazards().kickable()[..] {
        [] => Err(Refusal::NothingToKick),
        [pos] if view.hazards().prop_at(pos).is_none() => Ok(UiAction::Command(Command::Kick(pos))),
        [first, ..] => Ok(UiAction::Open(Overlay::Kick(first))),
    }
}

pub fn show(
    ui: &mut Ui,
    layout: Layout,
    camera: Camera,
    view: View,
    target: &mut GridPos,
) -> Option<UiAction> {
    let scene = layout.scene;
    let kickable = view.hazards().kickable();
    let stepped = ui.take_step().map(|dir| view.pos.step(dir));
    let pointed = ui.pointer_in(scene).map(|pointer| camera.to_world(pointer).floor());
    if let Some(pos) = stepped.or(pointed.filter(|_| ui.input.is_some())).filter(|pos| kickable.contains(pos))
    {
        *target = pos;
    }
    let prospect = view.hazards().kick_prospect(*target);
    hazards::show_prospect(ui, scene, camera, view, &prospect);
    markers::cursor(ui, camera, view, *target, theme::GOLD);

    let mut keys = layout.key_row();
    let kicks = ui.button(&mut keys, Key::Enter, "Kick")
        || ui.pressed(ui.settings.keys.key(Action::Kick))
        || (pointed == Some(*target) && ui.clicked(scene));
    if kickable.len() > 1 && ui.button(&mut keys, Key::Tab, "Next thing") {
        *target = cursor::next_of(&kickable, *target);
    }
    let shove = view
        .pos
        .dir_to(*target)
        .filter(|_| view.hazards().prop_at(*target).is_some_and(|(_, it)| it.rolls > 0));
    if let Some(dir) = shove
        && ui.button(&mut keys, Key::Char('s'), "Shove it one grid")
    {
        return Some(UiAction::Command(Command::Step(dir)));
    }
    let closed = close_cursor(ui, &mut keys, scene);
    closed.or(kicks.then_some(UiAction::Command(Command::Kick(*target))))
}

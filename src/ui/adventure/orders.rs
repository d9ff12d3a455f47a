//! The overlay that gives allies an order, with a cursor for the grid to hold or the enemy to attack.

use super::action::{Overlay, UiAction, close_cursor};
use super::{cursor, markers};
use crate::adventure::{ActorId, Allies, Command, Order, Refusal, View};
use crate::base::{GridPos, Vec2};
use crate::ui::shell::layout::Layout;
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;

/// The cursor starts on the nearest enemy, or else on the hero.
pub fn open(view: View, to: Option<ActorId>) -> Result<Overlay, Refusal> {
    if Allies::of(view).all().next().is_none() {
        return Err(Refusal::NoAlly);
    }
    Ok(Overlay::Orders(to, view.enemies().first().map_or(view.pos, |enemy| enemy.pos)))
}

pub fn show(
    ui: &mut Ui,
    layout: Layout,
    camera: Camera,
    view: View,
    to: &mut Option<ActorId>,
    cursor: &mut GridPos,
) -> Option<UiAction> {
    cursor::steer(ui, layout.scene, camera, view, cursor);
    let enemies: Vec<GridPos> = view.enemies().iter().map(|enemy| enemy.pos).collect();
    let (pointed, label, colour) = if enemies.contains(cursor) {
        (Order::Attack(Some(*cursor)), "Attack it", theme::RED)
    } else if *cursor == view.pos {
        (Order::Follow, "Come here", theme::GREEN)
    } else {
        (Order::Hold(Some(*cursor)), "Hold there", theme::GREEN)
    };
    let addressed: Vec<_> = Allies::of(view).all().filter(|ally| to.is_none_or(|id| id == ally.id)).collect();
    ui.list.clip = Some(camera.area);
    if let [ally] = addressed[..] {
        let above = camera.to_points(ui, middle(ally.pos) - Vec2::new(0.0, 0.8));
        ui.outlined_text(above, &ally.name(), theme::KEY.sized(12.0).coloured(theme::GREEN));
    }
    markers::cursor(ui, camera, view, *cursor, colour);
    ui.list.clip = None;

    let mut keys = layout.key_row();
    let whom = match addressed[..] {
        [ally] => ally.name(),
        _ => "all".into(),
    };
    if ui.button(&mut keys, Key::Char('w'), &format!("To {whom}")) {
        *to = next_ally(view, *to);
    }
    let chosen = ui.buttons(
        &mut keys,
        [
            (Key::Enter, label, pointed),
            (Key::Char('f'), "Follow", Order::Follow),
            (Key::Char('s'), "Stay", Order::Hold(None)),
            (Key::Char('a'), "Attack any", Order::Attack(None)),
        ],
    );
    if !enemies.is_empty() && ui.button(&mut keys, Key::Tab, "Next") {
        *cursor = cursor::next_of(&enemies, *cursor);
    }
    match chosen.or(ui.clicked(layout.scene).then_some(pointed)) {
        Some(order) => Some(UiAction::Command(Command::Order(order, *to))),
        None => close_cursor(ui, &mut keys, layout.scene),
    }
}

/// Each ally in turn, and then all of them.
fn next_ally(view: View, after: Option<ActorId>) -> Option<ActorId> {
    Allies::of(view).all().map(|ally| ally.id).find(|&id| Some(id) > after)
}

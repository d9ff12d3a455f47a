//! Points of interest: the card that a walk pauses on, and its row in the travel list.

use super::action::UiAction;
use super::words;
use crate::adventure::{KnownPoint, View};
use crate::data::words::{capitalised, word};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{FLAVOUR, Row, Ui};

const CARD_WIDTH: f32 = 500.0;
const ICON_WIDTH: f32 = 84.0;
const KEYS_HEIGHT: f32 = 30.0;

/// Where the card goes: in the top right of the scene, clear of the hero.
fn card_area(scene: Area, height: f32) -> Area {
    Area::new(scene.right() - CARD_WIDTH - 6.0, scene.y + 52.0, CARD_WIDTH, height)
}

/// Shows what a walk has paused for. Returns its area too, which hides the scene.
pub fn show_card(ui: &mut Ui, scene: Area, view: View, point: KnownPoint) -> (Area, Option<UiAction>) {
    let lines = [
        (capitalised(&point.piece.name), theme::HEADING.coloured(theme::GOLD)),
        (point.description(view.data).into(), FLAVOUR),
        (words::whereabouts(view, point), theme::NOTE),
    ];
    let height = ui.height_of(&lines, CARD_WIDTH - ICON_WIDTH - 28.0) + KEYS_HEIGHT + 24.0;
    let card = card_area(scene, height);
    ui.panel(card);
    let mut body = card.inset(14.0, 10.0);
    let icon = body.cut_left(ICON_WIDTH);
    if let Some(sprite) = point.icon(view.data) {
        ui.icon(Area::around(icon.centre(), 72.0, 72.0).moved(-6.0, 0.0), sprite);
    }
    let mut keys = body.cut_bottom(KEYS_HEIGHT);
    ui.lines(&mut body, &lines);
    (card, ui.key_bar(&mut keys, [Action::Approach, Action::Resume]).map(UiAction::Key))
}

/// For the travel list.
pub fn row(view: View, point: KnownPoint) -> Row {
    let note = format!("{}, {}", word(point.acquaintance()), words::bearing(view, point.rect.centre()));
    Row { icon: point.icon(view.data), ..Row::new(capitalised(&point.piece.name)) }.noted(note, theme::QUIET)
}

//! First-time hints. Each is shown once, when it first matters, and never takes a key.

pub use super::hint_state::Hints;

use super::draw::Area;
use super::hint_state::ShownHint;
use super::keymap::{BINDINGS, Keymap};
use super::theme;
use super::widgets::{Corner, Ui};
use crate::data::GameData;

/// A hint counts as read once it has been shown for this long.
const READ_SECONDS: f32 = 2.0;
/// A hint goes by itself after this long.
const LONGEST_SECONDS: f32 = 30.0;
const CARD_WIDTH: f32 = 496.0;
/// The most of the scene's width that it takes, which leaves room for the run timer.
const WIDEST_SHARE: f32 = 0.72;
/// The width of the margins and the cross.
const BESIDE_TEXT: f32 = 56.0;

/// Shows the first hint that applies and has not been seen. A candidate is an id, and whether it applies.
pub fn show_first(ui: &mut Ui, scene: Area, data: &GameData, candidates: &[(&'static str, bool)]) {
    let wanted = candidates
        .iter()
        .find(|(id, applies)| *applies && ui.settings.hints && !ui.hints.seen.contains(*id))
        .map(|(id, _)| *id);
    let replaced = ui.hints.showing.take_if(|shown| Some(shown.id) != wanted);
    if let Some(shown) = replaced.filter(|shown| shown.seconds >= READ_SECONDS) {
        ui.hints.seen.insert(shown.id.into());
    }
    let Some(id) = wanted else { return };
    let Some(text) = data.manual.hints.get(id) else { return };
    let seconds = ui.hints.showing.as_ref().map_or(0.0, |shown| shown.seconds) + ui.elapsed;
    ui.hints.showing = Some(ShownHint { id, seconds });

    let lines = [(with_keys(text, &ui.settings.keys), theme::BODY)];
    let width = CARD_WIDTH.min(scene.w * WIDEST_SHARE);
    let height = |ui: &mut Ui, width| ui.height_of(&lines, width - BESIDE_TEXT) + 24.0;
    let (card, ()) = ui.corner_panel(scene, Corner::TopLeft, (width, height), |ui, card| {
        ui.fill(Area::new(card.x + 4.0, card.y + 4.0, 4.0, card.h - 8.0), theme::GOLD);
        ui.lines(&mut Area { w: card.w - BESIDE_TEXT, ..card.inset(20.0, 12.0) }, &lines);
        let cross_style = if ui.hovers(card) { theme::KEY } else { theme::NOTE };
        ui.label(Area::new(card.right() - 26.0, card.y + 10.0, 20.0, 20.0), "✕", cross_style);
    });
    if ui.clicked(card) || seconds > LONGEST_SECONDS {
        ui.hints.seen.insert(id.into());
    }
}

/// The text with each `{action}` replaced by that action's key.
pub fn with_keys(text: &str, keymap: &Keymap) -> String {
    let mut parts = text.split('{');
    let mut result = parts.next().unwrap_or_default().to_string();
    for part in parts {
        if let Some((id, rest)) = part.split_once('}')
            && let Some(binding) = BINDINGS.iter().find(|binding| binding.id == id)
        {
            result += &format!("[{}]{rest}", keymap.key(binding.action));
        } else {
            result += &format!("{{{part}");
        }
    }
    result
}

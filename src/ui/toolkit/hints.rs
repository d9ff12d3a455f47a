//! A hint is shown once, when it first matters, and never takes a key.

use crate::data::GameData;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::keymap::{BINDINGS, Keymap};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;
use std::collections::BTreeSet;

/// A hint counts as read if it stood for the first, and goes by itself after the second.
const READ_SECONDS: f32 = 2.0;
const LONGEST_SECONDS: f32 = 30.0;

pub struct Hints {
    pub seen: BTreeSet<String>,
    /// With the seconds for which it has been.
    showing: Option<(&'static str, f32)>,
}

impl Hints {
    pub fn having_seen(seen: BTreeSet<String>) -> Hints {
        Hints { seen, showing: None }
    }
}

/// Shows the first that applies and has not been seen.
pub fn hint(ui: &mut Ui, field: Area, data: &GameData, candidates: &[(&'static str, bool)]) {
    let wanted = candidates
        .iter()
        .find(|(id, applies)| *applies && ui.settings.hints && !ui.hints.seen.contains(*id))
        .map(|(id, _)| *id);
    if let Some((id, age)) = ui.hints.showing.take_if(|(id, _)| Some(*id) != wanted) {
        ui.hints.seen.extend((age >= READ_SECONDS).then(|| id.into()));
    }
    let Some((id, text)) = wanted.and_then(|id| Some((id, data.manual.hints.get(id)?))) else { return };
    let age = ui.hints.showing.map_or(0.0, |(_, age)| age) + ui.elapsed;
    ui.hints.showing = Some((id, age));

    let (lines, width) = ([(with_keys(text, &ui.settings.keys), theme::BODY)], 440.0);
    let card = Area::new(field.x + 6.0, field.y + 52.0, width + 56.0, ui.height_of(&lines, width) + 24.0);
    ui.panel(card);
    ui.fill(Area::new(card.x + 4.0, card.y + 4.0, 4.0, card.h - 8.0), theme::GOLD);
    ui.lines(&mut Area { w: width, ..card.inset(20.0, 12.0) }, &lines);
    ui.label(
        Area::new(card.right() - 26.0, card.y + 10.0, 20.0, 20.0),
        "✕",
        if ui.hovers(card) { theme::KEY } else { theme::NOTE },
    );
    if ui.clicked(card) || age > LONGEST_SECONDS {
        ui.hints.seen.insert(id.into());
    }
}

/// With each `{action}` replaced by its key.
pub fn with_keys(text: &str, keymap: &Keymap) -> String {
    let mut parts = text.split('{');
    let start = parts.next().unwrap_or_default().to_string();
    parts.fold(start, |text, part| {
        let named =
            part.split_once('}').and_then(|(id, rest)| Some((BINDINGS.iter().find(|it| it.id == id)?, rest)));
        named.map_or(format!("{text}{{{part}"), |(binding, rest)| {
            format!("{text}[{}]{rest}", keymap.key(binding.action))
        })
    })
}

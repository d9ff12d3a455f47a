//! The list of the holdouts that the player has been in.

use crate::data::words::{listed, word};
use crate::storage::Profile;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{List, Row, Ui};

/// Returns whether it has been closed.
pub fn show(ui: &mut Ui, list: &mut List, profile: &Profile) -> bool {
    let mut dialog = ui.dialog(ui.screen, (900.0, 560.0), "Past towns");
    let distinctions = listed(
        profile.distinctions().into_iter().map(|(name, count)| format!("{} ×{count}", name.to_lowercase())),
    );
    let summary = if distinctions.is_empty() {
        "No distinctions yet.".into()
    } else {
        format!("Distinctions: {distinctions}.")
    };
    ui.paragraph(&mut dialog.body.cut_bottom(40.0), &summary, theme::BODY.coloured(theme::GOLD));
    let rows = profile.stays.iter().map(|stay| {
        let mark = if stay.mods.is_empty() { "" } else { ", modded" };
        Row::new(format!("{}, {}{mark}. {}", stay.town, word(stay.kind), stay.fate))
            .noted(format!("+{}", stay.soul_points), theme::SKY)
    });
    list.show(ui, dialog.body, &rows.collect::<Vec<_>>());
    ui.button(&mut dialog.keys, Key::Escape, "Back")
}

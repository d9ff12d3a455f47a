//! The holdouts that the player has been in, and then every distinction.

use crate::data::GameData;
use crate::data::words::word;
use crate::storage::Profile;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, List, Row, Ui};

/// Those that have been earned, and then the rest with how to earn them.
fn distinction_rows(data: &GameData, profile: &Profile) -> Vec<Row> {
    let earned = profile.distinctions();
    let all = || data.holdout.distinctions.iter().map(|(_, it)| it);
    let own = earned.iter().map(|(&name, count)| {
        let how = all().find(|it| it.name == name).map_or("", |it| &it.description);
        Row::new(format!("{name}. {how}")).coloured(theme::GOLD).noted(format!("×{count}"), theme::GOLD)
    });
    let unearned = all().filter(|it| !earned.contains_key(it.name.as_str()));
    own.chain(unearned.map(|it| Row::new(format!("{}. {}", it.name, it.description)).coloured(theme::FAINT)))
        .collect()
}

/// Returns whether it has been closed.
pub fn show(ui: &mut Ui, data: &GameData, list: &mut List, profile: &Profile) -> bool {
    let mut dialog = ui.dialog(ui.screen, (940.0, 600.0), "Past towns");
    let summary = format!("Distinctions: {}", profile.distinctions().len());
    ui.aligned(dialog.corner, Align::Right, &summary, theme::ROW.coloured(theme::GOLD));
    let stays = profile.stays.iter().map(|stay| {
        let mark = if stay.mods.is_empty() { "" } else { ", modded" };
        Row::new(format!("{}, {}{mark}. {} Score {}.", stay.town, word(stay.kind), stay.fate, stay.score))
            .noted(format!("+{}", stay.soul_points), theme::SKY)
    });
    list.show(ui, dialog.body, &stays.chain(distinction_rows(data, profile)).collect::<Vec<_>>());
    ui.button(&mut dialog.keys, Key::Escape, "Back")
}

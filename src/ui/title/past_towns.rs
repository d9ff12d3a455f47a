//! The holdouts that the player has been in, and then every distinction.

use crate::data::GameData;
use crate::data::words::word;
use crate::holdout::text::Chronicle;
use crate::storage::Profile;
use crate::ui::shell::holdout_facts::chronicle_lines;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, List, Reader, Row, Ui};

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

/// The list, and the story that is open over it.
#[derive(Default)]
pub struct PastTowns {
    list: List,
    reading: Option<(Chronicle, Reader)>,
}

impl PastTowns {
    /// Returns whether it has been closed.
    pub fn show(&mut self, ui: &mut Ui, data: &GameData, profile: &Profile) -> bool {
        let mut dialog = ui.dialog(ui.screen, (940.0, 600.0), "Past towns");
        if let Some((chronicle, reader)) = &mut self.reading {
            reader.show(ui, dialog.body, &chronicle_lines(chronicle), true);
            if ui.button(&mut dialog.keys, Key::Escape, "Back") {
                self.reading = None;
            }
            return false;
        }
        let summary = format!("Distinctions: {}", profile.distinctions().len());
        ui.aligned(dialog.corner, Align::Right, &summary, theme::ROW.coloured(theme::GOLD));
        let stays = profile.stays.iter().map(|stay| {
            let town = stay.chronicle.as_ref().map_or(&stay.town, |it| &it.title);
            let mark = if stay.mods.is_empty() { "" } else { ", modded" };
            Row::new(format!("{town} ({}{mark}). {} Score {}.", word(stay.kind), stay.fate, stay.score))
                .noted(format!("+{}", stay.soul_points), theme::SKY)
        });
        let rows: Vec<_> = stays.chain(distinction_rows(data, profile)).collect();
        let is_chosen = self.list.show(ui, dialog.body, &rows).is_some();
        if let Some(chronicle) = profile.stays.get(self.list.selected).and_then(|it| it.chronicle.as_ref())
            && (ui.button(&mut dialog.keys, Key::Enter, "Read its story") || is_chosen)
        {
            self.reading = Some((chronicle.clone(), Reader::default()));
        }
        ui.button(&mut dialog.keys, Key::Escape, "Back")
    }
}

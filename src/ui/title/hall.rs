//! The hall of fame.

use super::action::UiAction;
use crate::storage::Life;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{List, Row, Ui};

pub fn show(ui: &mut Ui, list: &mut List, lives: &[Life]) -> Option<UiAction> {
    let mut dialog = ui.dialog(ui.screen, (900.0, 560.0), "Hall of fame");
    let mut card = dialog.body.cut_right(340.0).inset(14.0, 6.0);
    let row = |life: &Life| {
        let mark = if life.mods.is_empty() { "" } else { " (modded)" };
        let row = Row::new(format!("{}, {}{mark}", life.name, life.calling))
            .noted(theme::grouped(life.score), theme::GOLD);
        row.coloured(if life.won { theme::GOLD } else { theme::PARCHMENT })
    };
    list.show(ui, dialog.body, &lives.iter().map(row).collect::<Vec<_>>());
    if let Some(life) = lives.get(list.selected) {
        ui.fitted_label(card.cut_top(34.0), &life.name, theme::TITLE);
        ui.paragraph(
            &mut card,
            &life.fate,
            theme::BODY.coloured(if life.won { theme::GOLD } else { theme::RED }),
        );
        if !life.mods.is_empty() {
            ui.paragraph(&mut card, &format!("Mods: {}.", life.mods.join(", ")), theme::NOTE);
        }
        card.cut_top(8.0);
        for (name, value) in life.figures() {
            ui.pair(card.cut_top(24.0), (name, theme::NOTE), (&value, theme::BODY));
        }
    }
    ui.button(&mut dialog.keys, Key::Escape, "Back").then_some(UiAction::Back)
}

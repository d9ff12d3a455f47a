//! The dialogs that both modes have: the menu, a question, and the one after a failed save.

use super::Exit;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{List, Row, Ui};

const SHARED_MENU_ENTRIES: [(&str, Action); 4] = [
    ("Messages", Action::Log),
    ("Manual", Action::Help),
    ("Settings", Action::Settings),
    ("Report a bug", Action::Report),
];

/// How the menu, or the dialog after a failed save, is closed.
#[derive(Clone, Copy)]
pub enum DialogResult {
    Close,
    Key(Action),
    SaveAndLeave(Exit),
    LeaveUnsaved(Exit),
}

pub fn menu(
    ui: &mut Ui,
    within: Area,
    list: &mut List,
    mode_entries: &[(&str, Action)],
    footnote: &str,
) -> Option<DialogResult> {
    let mut entries = vec![(Row::new("Back to the game"), DialogResult::Close)];
    for &(name, action) in mode_entries.iter().chain(&SHARED_MENU_ENTRIES) {
        let key = ui.settings.keys.key(action).to_string();
        entries.push((Row::new(name).noted(key, theme::FAINT), DialogResult::Key(action)));
    }
    entries.push((Row::new("Save and go to the title"), DialogResult::SaveAndLeave(Exit::ToTitle)));
    entries.push((Row::new("Save and quit"), DialogResult::SaveAndLeave(Exit::Quit)));
    let (rows, results): (Vec<Row>, Vec<DialogResult>) = entries.into_iter().unzip();

    let mut dialog = ui.dialog(within, (440.0, List::dialog_height(rows.len()) + 26.0), "Outmarch");
    ui.label(dialog.body.cut_bottom(24.0), footnote, theme::NOTE);
    let chosen = list.show(ui, dialog.body, &rows);
    if ui.button(&mut dialog.keys, Key::Escape, "Close") {
        return Some(DialogResult::Close);
    }
    chosen.map(|index| results[index])
}

/// Asks a question. Returns whether the player agrees, once they have answered.
pub fn confirm(ui: &mut Ui, within: Area, question: &str) -> Option<bool> {
    let mut dialog = ui.dialog(within, (620.0, 190.0), "Are you sure?");
    ui.paragraph(&mut dialog.body, question, theme::ROW);
    let answer = ui.buttons(&mut dialog.keys, [(Key::Char('y'), "Yes", true), (Key::Escape, "No", false)]);
    if ui.pressed(Key::Char('n')) { Some(false) } else { answer }
}

/// Asks what to do when the game could not be saved on the way out.
pub fn unsaved(ui: &mut Ui, within: Area, exit: Exit, error: &str) -> Option<DialogResult> {
    let mut dialog = ui.dialog(within, (700.0, 260.0), "The game could not be saved");
    ui.paragraph(&mut dialog.body, error, theme::BODY.coloured(theme::RED));
    let advice = "Your last save is whole. If you leave now, what came after it may be lost.";
    ui.paragraph(&mut dialog.body, advice, theme::BODY);
    let buttons = [
        (Key::Enter, "Try again", DialogResult::SaveAndLeave(exit)),
        (Key::Char('Q'), "Leave anyway", DialogResult::LeaveUnsaved(exit)),
        (Key::Escape, "Play on", DialogResult::Close),
    ];
    ui.buttons(&mut dialog.keys, buttons)
}

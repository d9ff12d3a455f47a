//! The list of the hero's talents.

use super::action::{Intent, Overlay, UiAction, close_button};
use super::{quickbar, talent_cards};
use crate::adventure::{Shortcut, TalentView, View};
use crate::data::words::counted;
use crate::data::{Id, Talent};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, List, Row, Ui, split};

fn row(view: View, id: Id<Talent>) -> Row {
    let talent = &view.data.talents[id];
    let row = Row::new(&talent.name).with_icon(view.data.sprites[&talent.sprite].first());
    match TalentView::of(view).ready_in(id) {
        0 if talent.is_move() => row.noted("ready", theme::GREEN),
        0 if talent.is_path => row.noted("path", theme::GOLD),
        0 => row,
        turns => row.noted(counted(turns, "turn"), theme::ORANGE),
    }
}

pub fn show(ui: &mut Ui, within: Area, view: View, list: &mut List) -> Option<UiAction> {
    let known = &view.sheet.talents;
    let mut dialog = ui.dialog(within, (820.0, List::dialog_height(known.len().clamp(10, 15))), "Talents");
    let mut later = view.data.rules.hero.picks.iter().skip(view.hero.talents.picked.len());
    if let Some(level) = later.find(|&&level| level > view.sheet.level) {
        let note = format!("next pick at level {level}");
        ui.aligned(dialog.corner, Align::Right, &note, theme::ROW.coloured(theme::QUIET));
    }
    let [list_area, mut card_area] = split(ui, dialog.body);
    let shortcut = known.get(list.selected).map(|&id| Shortcut::Move(view.data.talents[id].id.clone()));
    let arranged = shortcut.and_then(|shortcut| quickbar::assign_key(ui, &mut card_area, view, shortcut));
    let rows: Vec<Row> = known.iter().map(|&id| row(view, id)).collect();
    let chosen = list.show(ui, list_area, &rows);
    if let Some(command) = arranged {
        return Some(UiAction::CommandThen(command, Overlay::Talents(*list)));
    }
    if let Some(&id) = known.get(list.selected) {
        let talent = &view.data.talents[id];
        talent_cards::card(view, talent).show(ui, &mut card_area);
        let is_used =
            talent.is_move() && (ui.button(&mut dialog.keys, Key::Enter, "Use") || chosen.is_some());
        if is_used {
            return Some(UiAction::Intend(Intent::Perform(id)));
        }
    }
    if TalentView::of(view).has_pick() && ui.button(&mut dialog.keys, Key::Tab, "Pick a talent") {
        return Some(UiAction::Open(Overlay::PICK));
    }
    close_button(ui, &mut dialog.keys)
}

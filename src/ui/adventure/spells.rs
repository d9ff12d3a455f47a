//! The list of the hero's spells, with a card for the one selected.

use super::action::{Intent, Overlay, UiAction, close_button};
use super::{cards, quickbar};
use crate::adventure::{Shortcut, View};
use crate::data::{Id, Spell};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, List, Row, Ui, split};

fn row(view: View, id: Id<Spell>) -> Row {
    let spell = &view.data.spells[id];
    let row = Row::new(&spell.name).with_icon(view.data.sprites[&spell.sprite].first());
    match view.can_cast(id) {
        Ok(0) => row.noted(format!("{} mana", view.sheet.cost_of(spell)), theme::SKY),
        Ok(health) => row.noted(format!("{health} health"), theme::RED),
        Err(_) if spell.level > view.sheet.level => {
            row.coloured(theme::FAINT).noted(format!("level {}", spell.level), theme::FAINT)
        }
        Err(_) => {
            row.coloured(theme::FAINT).noted(format!("{} mana", view.sheet.cost_of(spell)), theme::FAINT)
        }
    }
}

pub fn show(ui: &mut Ui, within: Area, view: View, list: &mut List) -> Option<UiAction> {
    let spells = view.hero.spells(view.data);
    let mut dialog =
        ui.dialog(within, (820.0, List::dialog_height(spells.len().clamp(6, 15))), "Cast a spell");
    let mana = format!("{} of {} mana", view.hero.mana, view.sheet.max_mana);
    ui.aligned(dialog.corner, Align::Right, &mana, theme::ROW.coloured(theme::SKY));
    let [list_area, mut card_area] = split(ui, dialog.body);
    let rows: Vec<Row> = spells.iter().map(|&id| row(view, id)).collect();
    let shortcut = spells.get(list.selected).map(|&id| Shortcut::Spell(view.data.spells[id].id.clone()));
    let arranged = shortcut.and_then(|shortcut| quickbar::assign_key(ui, &mut card_area, view, shortcut));
    let chosen = list.show(ui, list_area, &rows);
    if let Some(command) = arranged {
        return Some(UiAction::CommandThen(command, Overlay::Spells(*list)));
    }
    let Some(&spell) = spells.get(list.selected) else {
        let text = if view.sheet.max_mana > 0 {
            "You carry no book of your magic. A bookseller sells the first."
        } else {
            "You have no magic of your own. Wands, staffs and scrolls work for anyone."
        };
        ui.paragraph(&mut list_area.inset(10.0, 10.0), text, theme::NOTE);
        return close_button(ui, &mut dialog.keys);
    };
    cards::spell(view, &view.data.spells[spell]).show(ui, &mut card_area);
    let is_pressed = ui.button(&mut dialog.keys, Key::Enter, "Cast");
    match view.can_cast(spell) {
        Ok(_) if is_pressed || chosen.is_some() => return Some(UiAction::Intend(Intent::Cast(spell))),
        Ok(_) => {}
        Err(refusal) => ui.paragraph(&mut card_area, &refusal.to_string(), theme::BODY.coloured(theme::RED)),
    }
    close_button(ui, &mut dialog.keys)
}

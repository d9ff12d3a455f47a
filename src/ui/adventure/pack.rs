//! The hero's inventory, which the game calls the pack: a list, with a card for the item selected.

use super::action::{Intent, UiAction, close_button};
use super::{cards, equipment};
use crate::adventure::{Command, Item, Slot, View};
use crate::data::Category;
use crate::data::words::capitalised;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::keymap::Purpose;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, List, Row, Ui, split};

fn title(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Browse => "Your pack",
        Purpose::Wear => "Wear or wield",
        Purpose::Remove => "Take off",
        Purpose::Drop => "Drop",
        Purpose::Throw => "Throw",
        Purpose::Drink => "Drink",
        Purpose::Read => "Read",
        Purpose::Device => "Use a device",
        Purpose::Eat => "Eat",
    }
}

fn suits(view: View, item: &Item, purpose: Purpose) -> bool {
    let category = item.category(view.data);
    match purpose {
        Purpose::Browse | Purpose::Drop => true,
        Purpose::Wear => category.is_worn() && !item.worn,
        Purpose::Remove => item.worn,
        Purpose::Throw => matches!(category, Category::Missile | Category::Potion),
        Purpose::Drink => category == Category::Potion,
        Purpose::Read => category == Category::Scroll,
        Purpose::Eat => category == Category::Food,
        Purpose::Device => !category.stacks() && item.power(view.data).is_some(),
    }
}

/// The slots of the items that suit a purpose. For throwing, potions come last.
pub fn slots_for(view: View, purpose: Purpose) -> Vec<Slot> {
    let pack = &view.hero.pack;
    let mut slots: Vec<Slot> =
        pack.iter().filter(|(_, item)| suits(view, item, purpose)).map(|(slot, _)| slot).collect();
    if purpose == Purpose::Throw {
        slots.sort_by_key(|&slot| pack[slot].category(view.data) == Category::Potion);
    }
    slots
}

fn action_for(purpose: Purpose, slot: Slot, item: &Item) -> UiAction {
    match purpose {
        Purpose::Wear => UiAction::Command(Command::Wear(slot)),
        Purpose::Remove => UiAction::Command(Command::Remove(slot)),
        Purpose::Drop => UiAction::Command(Command::Drop(slot, item.count)),
        Purpose::Throw => UiAction::Intend(Intent::Throw(slot)),
        _ => UiAction::Intend(Intent::Use(slot)),
    }
}

/// The buttons for an item while browsing. Its likeliest use is first, and has Enter.
fn browsing_buttons(view: View, item: &Item) -> Vec<(Key, &'static str, Purpose)> {
    let uses = [
        (Purpose::Drink, "Drink"),
        (Purpose::Read, "Read"),
        (Purpose::Eat, "Use"),
        (Purpose::Wear, "Wear"),
        (Purpose::Device, "Use"),
        (Purpose::Remove, "Take off"),
        (Purpose::Throw, "Throw"),
    ];
    let mut buttons = Vec::new();
    for (purpose, name) in uses.into_iter().filter(|(purpose, _)| suits(view, item, *purpose)) {
        let key = match purpose {
            _ if buttons.is_empty() => Key::Enter,
            Purpose::Throw => Key::Char('V'),
            _ => Key::Char('U'),
        };
        buttons.push((key, name, purpose));
    }
    buttons.push((Key::Char('D'), "Drop", Purpose::Drop));
    buttons
}

pub fn item_row(view: View, item: &Item, name: &str) -> Row {
    Row::new(capitalised(name)).with_icon(cards::item_icon(view, item)).coloured(cards::item_colour(item))
}

pub fn show(ui: &mut Ui, within: Area, view: View, purpose: Purpose, list: &mut List) -> Option<UiAction> {
    let pack = &view.hero.pack;
    let slots = slots_for(view, purpose);
    let has_figure = matches!(purpose, Purpose::Browse | Purpose::Wear | Purpose::Remove);
    let (width, fewest_rows) = if has_figure { (1000.0, 10) } else { (880.0, 8) };
    let height = List::dialog_height(slots.len().clamp(fewest_rows, 15));
    let mut dialog = ui.dialog(within, (width, height), title(purpose));
    let room = format!(
        "{} of {} lines, {} of {} lb",
        pack.lines(),
        view.data.rules.hero.pack_lines,
        view.sheet.load,
        view.sheet.capacity
    );
    ui.aligned(dialog.corner, Align::Right, &room, theme::NOTE);
    if has_figure {
        let selected = slots.get(list.selected).copied();
        let clicked = equipment::show(ui, dialog.body.cut_left(equipment::WIDTH), view, selected);
        if let Some(index) = slots.iter().position(|&slot| Some(slot) == clicked) {
            list.select(index);
        }
    }
    let [list_area, mut card_area] = split(ui, dialog.body);
    let row = |&slot: &Slot| {
        let item = &pack[slot];
        item_row(view, item, &view.names().counted(item))
            .noted(if item.worn { "worn" } else { "" }, theme::TEAL)
    };
    let can_drop = matches!(purpose, Purpose::Browse | Purpose::Drop);
    list.selects_first = can_drop;
    let chosen = list.show(ui, list_area, &slots.iter().map(row).collect::<Vec<_>>());
    let Some(&slot) = slots.get(list.selected) else {
        ui.paragraph(&mut list_area.inset(10.0, 10.0), "You carry nothing of the kind.", theme::NOTE);
        return close_button(ui, &mut dialog.keys);
    };
    let item = &pack[slot];
    cards::item(view, view.names(), item).show(ui, &mut card_area);

    let buttons = match purpose {
        Purpose::Browse => browsing_buttons(view, item),
        _ => vec![(Key::Enter, title(purpose), purpose)],
    };
    for (key, name, purpose) in buttons {
        let is_pressed = ui.button(&mut dialog.keys, key, name);
        if is_pressed || (key == Key::Enter && chosen.is_some()) {
            return Some(action_for(purpose, slot, item));
        }
    }
    if can_drop && item.count > 1 && ui.button(&mut dialog.keys, Key::Char('O'), "Drop one") {
        return Some(UiAction::Command(Command::Drop(slot, 1)));
    }
    close_button(ui, &mut dialog.keys)
}

//! The pack and the spells: a list, with a card for the line selected.

use super::intent::Intent;
use super::{UiAction, cards, closes};
use crate::adventure::{Command, Item, Slot, View, capitalised};
use crate::data::Category;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::keymap::Purpose;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, List, Row, Ui, split};

impl Purpose {
    fn title(self) -> &'static str {
        ["Your pack", "Wear or wield", "Take off", "Drop", "Throw", "Drink", "Read", "Use a device", "Eat"]
            [self as usize]
    }

    pub fn slots(self, view: View) -> Vec<Slot> {
        let suits = |item: &Item| match (self, item.category(view.data)) {
            (Purpose::Browse | Purpose::Drop, _) => true,
            (Purpose::Wear, category) => category.is_worn() && !item.worn,
            (Purpose::Remove, _) => item.worn,
            (Purpose::Throw, category) => matches!(category, Category::Missile | Category::Potion),
            (Purpose::Drink, category) => category == Category::Potion,
            (Purpose::Read, category) => category == Category::Scroll,
            (Purpose::Eat, category) => category == Category::Food,
            (Purpose::Device, category) => !category.stacks() && item.power(view.data).is_some(),
        };
        let mut slots: Vec<Slot> =
            view.hero.pack.iter().filter(|(_, item)| suits(item)).map(|(slot, _)| slot).collect();
        slots.sort_by_key(|&slot| {
            self == Purpose::Throw && view.hero.pack[slot].category(view.data) == Category::Potion
        });
        slots
    }

    fn wish(self, slot: Slot, item: &Item) -> UiAction {
        match self {
            Purpose::Wear => UiAction::Command(Command::Wear(slot)),
            Purpose::Remove => UiAction::Command(Command::Remove(slot)),
            Purpose::Drop => UiAction::Command(Command::Drop(slot, item.count)),
            Purpose::Throw => UiAction::Intend(Intent::Throw(slot)),
            _ => UiAction::Intend(Intent::Use(slot)),
        }
    }
}

/// What can be done with an item, the likeliest first.
fn uses(view: View, slot: Slot) -> Vec<(Purpose, &'static str)> {
    let all = [
        (Purpose::Drink, "Drink"),
        (Purpose::Read, "Read"),
        (Purpose::Eat, "Use"),
        (Purpose::Wear, "Wear"),
        (Purpose::Device, "Use"),
        (Purpose::Remove, "Take off"),
        (Purpose::Throw, "Throw"),
    ];
    all.into_iter().filter(|(purpose, _)| purpose.slots(view).contains(&slot)).collect()
}

pub fn item_row(view: View, item: &Item, name: &str) -> Row {
    Row::new(capitalised(name)).with_icon(cards::item_icon(view, item)).coloured(cards::item_colour(item))
}

pub fn show(ui: &mut Ui, within: Area, view: View, purpose: Purpose, list: &mut List) -> Option<UiAction> {
    let (slots, pack) = (purpose.slots(view), &view.hero.pack);
    let mut dialog = ui.dialog(
        within,
        (880.0, 114.0 + slots.len().clamp(8, 15) as f32 * List::ROW_HEIGHT),
        purpose.title(),
    );
    let room = format!(
        "{} of {} lines, {} of {} lb",
        pack.lines(),
        view.data.rules.hero.pack_lines,
        view.sheet.load,
        view.sheet.capacity
    );
    ui.aligned(dialog.corner, Align::Right, &room, theme::NOTE);
    let [left, mut card] = split(ui, dialog.body);
    let row = |&slot: &Slot| {
        item_row(view, &pack[slot], &view.names().counted(&pack[slot]))
            .noted(if pack[slot].worn { "worn" } else { "" }, theme::TEAL)
    };
    list.careful = matches!(purpose, Purpose::Browse | Purpose::Drop);
    let chosen = list.show(ui, left, &slots.iter().map(row).collect::<Vec<_>>());
    let Some(&slot) = slots.get(list.selected) else {
        ui.paragraph(&mut left.inset(10.0, 10.0), "You carry nothing of the kind.", theme::NOTE);
        return closes(ui, &mut dialog.keys);
    };
    let item = &pack[slot];
    cards::item(view, view.names(), item).show(ui, &mut card);

    let (mut uses, mut wish) =
        (if purpose == Purpose::Browse { uses(view, slot) } else { vec![(purpose, purpose.title())] }, None);
    uses.extend((purpose == Purpose::Browse).then_some((Purpose::Drop, "Drop")));
    for (index, (action, name)) in uses.into_iter().enumerate() {
        let key = match action {
            Purpose::Drop if purpose == Purpose::Browse => Key::Char('D'),
            _ if index == 0 => Key::Enter,
            Purpose::Throw => Key::Char('V'),
            _ => Key::Char('U'),
        };
        if ui.hint(&mut dialog.keys, key, name) || (key == Key::Enter && chosen.is_some()) {
            wish = Some(action.wish(slot, item));
        }
    }
    if list.careful && item.count > 1 && ui.hint(&mut dialog.keys, Key::Char('O'), "Drop one") {
        wish = Some(UiAction::Command(Command::Drop(slot, 1)));
    }
    closes(ui, &mut dialog.keys).or(wish)
}

pub fn spells(ui: &mut Ui, within: Area, view: View, list: &mut List) -> Option<UiAction> {
    let spells = view.hero.spells(view.data);
    let mut dialog = ui.dialog(
        within,
        (820.0, 114.0 + spells.len().clamp(6, 15) as f32 * List::ROW_HEIGHT),
        "Cast a spell",
    );
    ui.aligned(
        dialog.corner,
        Align::Right,
        &format!("{} of {} mana", view.hero.mana, view.sheet.max_mana),
        theme::ROW.coloured(theme::SKY),
    );
    let [left, mut card] = split(ui, dialog.body);
    let row = |&id: &crate::data::Id<crate::data::Spell>| {
        let spell = &view.data.spells[id];
        let row = Row::new(&spell.name).with_icon(view.data.sprites[&spell.sprite].first());
        match view.can_cast(id) {
            Ok(0) => row.noted(format!("{} mana", spell.mana), theme::SKY),
            Ok(blood) => row.noted(format!("{blood} health"), theme::RED),
            Err(_) if spell.level > view.sheet.level => {
                row.coloured(theme::FAINT).noted(format!("level {}", spell.level), theme::FAINT)
            }
            Err(_) => row.coloured(theme::FAINT).noted(format!("{} mana", spell.mana), theme::FAINT),
        }
    };
    let chosen = list.show(ui, left, &spells.iter().map(row).collect::<Vec<_>>());
    let Some(&spell) = spells.get(list.selected) else {
        let text = if view.sheet.max_mana > 0 {
            "You carry no book of your magic. A bookseller sells the first."
        } else {
            "You have no magic of your own. Wands, staffs and scrolls work for anyone."
        };
        ui.paragraph(&mut left.inset(10.0, 10.0), text, theme::NOTE);
        return closes(ui, &mut dialog.keys);
    };
    cards::spell(view, &view.data.spells[spell]).show(ui, &mut card);
    let refusal = view.can_cast(spell).err();
    refusal
        .iter()
        .for_each(|refusal| ui.paragraph(&mut card, &refusal.to_string(), theme::BODY.coloured(theme::RED)));
    let casts = (ui.hint(&mut dialog.keys, Key::Enter, "Cast") || chosen.is_some()) && refusal.is_none();
    closes(ui, &mut dialog.keys).or(casts.then_some(UiAction::Intend(Intent::Cast(spell))))
}

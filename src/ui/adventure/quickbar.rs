//! What the hero could do in a fight, as a row of buttons over the scene.

use super::intent::Intent;
use super::{UiAction, cards};
use crate::adventure::View;
use crate::data::{Category, Sprite};
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::keymap::Purpose;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;

const BUTTON: f32 = 40.0;

struct Button {
    intent: Intent,
    icon: Sprite,
    figure: (String, Colour),
}

fn buttons(view: View) -> Vec<Button> {
    let (data, pack) = (view.data, &view.hero.pack);
    let bow = pack.loaded(data).map(|(launcher, ammunition)| {
        let figure = (ammunition.map_or(0, |slot| pack[slot].count).to_string(), theme::BRIGHT);
        Button { intent: Intent::Fire, icon: cards::item_icon(view, launcher), figure }
    });
    let spells =
        view.hero.spells(data).into_iter().filter(|&id| data.spells[id].level <= view.sheet.level).map(
            |id| {
                let spell = &data.spells[id];
                Button {
                    intent: Intent::Cast(id),
                    icon: data.sprites[&spell.sprite].first(),
                    figure: (spell.mana.to_string(), theme::SKY),
                }
            },
        );
    let missiles = pack
        .iter()
        .filter(|(_, item)| item.category(data) == Category::Missile)
        .map(|(slot, _)| (slot, Intent::Throw(slot)));
    let usable =
        [Purpose::Drink, Purpose::Device, Purpose::Read].into_iter().flat_map(|purpose| purpose.slots(view));
    let known =
        usable.filter(|&slot| view.names().is_known(&pack[slot])).map(|slot| (slot, Intent::Use(slot)));
    let items = missiles.chain(known).map(|(slot, intent)| {
        let item = &pack[slot];
        let left = if item.category(data).is_charged() { item.charges.into() } else { item.count };
        Button { intent, icon: cards::item_icon(view, item), figure: (left.to_string(), theme::BRIGHT) }
    });
    bow.into_iter().chain(spells).chain(items).collect()
}

/// Returns whether the pointer is on a button, and what a click there asks for.
pub fn show(ui: &mut Ui, field: Area, view: View, last: Option<Intent>) -> (bool, Option<UiAction>) {
    let (mut row, mut hovered, mut wish) = (Area { h: BUTTON + 6.0, ..field }.inset(4.0, 3.0), false, None);
    for Button { intent, icon, figure } in buttons(view).into_iter().take((row.w / BUTTON) as usize) {
        let area = row.cut_left(BUTTON).inset(1.0, 1.0);
        let refusal = intent.wants(view).err();
        ui.rounded(area, if ui.hovers(area) { theme::HOVER } else { theme::PANEL.faded(0.88) });
        ui.icon(area.inset(3.0, 3.0), icon);
        if refusal.is_some() {
            ui.rounded(area, theme::INK.faded(0.65));
        }
        if last == Some(intent) {
            ui.outline(area, theme::GOLD);
            ui.edged(
                area.centre() - crate::base::Vec2::new(12.0, 12.0),
                &ui.settings.keys.key(crate::ui::toolkit::keymap::Action::Repeat).to_string(),
                theme::KEY.sized(12.0),
            );
        }
        ui.edged(
            area.centre() + crate::base::Vec2::new(10.0, 12.0),
            &figure.0,
            theme::KEY.sized(11.0).coloured(figure.1),
        );
        if ui.hovers(area) {
            hovered = true;
            let pack = &view.hero.pack;
            let card = match intent {
                Intent::Cast(spell) => Some(cards::spell(view, &view.data.spells[spell])),
                Intent::Use(slot) | Intent::Throw(slot) => Some(cards::item(view, view.names(), &pack[slot])),
                Intent::Fire => {
                    pack.loaded(view.data).map(|(launcher, _)| cards::item(view, view.names(), launcher))
                }
            };
            let mut lines = card.unwrap_or_default().into_tooltip();
            lines.extend(refusal.map(|refusal| (refusal.to_string(), theme::BODY.coloured(theme::RED))));
            ui.tooltip(area.moved(-BUTTON, 0.0), field, &lines);
        }
        wish = wish.or(ui.clicked(area).then_some(UiAction::Intend(intent)));
    }
    (hovered, wish)
}

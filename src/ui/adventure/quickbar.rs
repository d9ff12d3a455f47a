//! What the hero could do in a fight, as a row of buttons over the scene.

use super::action::Intent;
use super::{cards, pack};
use crate::adventure::{Slot, View};
use crate::base::Vec2;
use crate::data::{Category, Sprite};
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::keymap::{Action, Purpose};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Card, Ui};

const BUTTON_SIDE: f32 = 40.0;

struct QuickButton {
    intent: Intent,
    icon: Sprite,
    /// The uses left, or the cost in mana.
    badge: String,
    badge_colour: Colour,
}

/// What the mouse is doing on the quickbar.
#[derive(Default)]
pub struct Response {
    pub is_hovered: bool,
    pub clicked: Option<Intent>,
}

/// The launcher, then spells, then things to throw, then things to use.
fn buttons(view: View) -> Vec<QuickButton> {
    let data = view.data;
    let items = &view.hero.pack;
    let mut buttons = Vec::new();
    if let Some((launcher, ammunition)) = items.loaded(data) {
        buttons.push(QuickButton {
            intent: Intent::Fire,
            icon: cards::item_icon(view, launcher),
            badge: ammunition.map_or(0, |slot| items[slot].count).to_string(),
            badge_colour: theme::BRIGHT,
        });
    }
    for id in view.hero.spells(data) {
        let spell = &data.spells[id];
        if spell.level <= view.sheet.level {
            buttons.push(QuickButton {
                intent: Intent::Cast(id),
                icon: data.sprites[&spell.sprite].first(),
                badge: spell.mana.to_string(),
                badge_colour: theme::SKY,
            });
        }
    }
    for (slot, item) in items.iter() {
        if item.category(data) == Category::Missile {
            buttons.push(item_button(view, slot, Intent::Throw(slot)));
        }
    }
    for purpose in [Purpose::Drink, Purpose::Device, Purpose::Read] {
        for slot in pack::slots_for(view, purpose) {
            if view.names().is_known(&items[slot]) {
                buttons.push(item_button(view, slot, Intent::Use(slot)));
            }
        }
    }
    buttons
}

fn item_button(view: View, slot: Slot, intent: Intent) -> QuickButton {
    let item = &view.hero.pack[slot];
    let uses = if item.category(view.data).is_charged() { item.charges.into() } else { item.count };
    QuickButton {
        intent,
        icon: cards::item_icon(view, item),
        badge: uses.to_string(),
        badge_colour: theme::BRIGHT,
    }
}

fn card(view: View, intent: Intent) -> Option<Card> {
    let item = match intent {
        Intent::Cast(spell) => return Some(cards::spell(view, &view.data.spells[spell])),
        Intent::Use(slot) | Intent::Throw(slot) => &view.hero.pack[slot],
        Intent::Fire => view.hero.pack.loaded(view.data).map(|(launcher, _)| launcher)?,
    };
    Some(cards::item(view, view.names(), item))
}

pub fn show(ui: &mut Ui, scene: Area, view: View, last_intent: Option<Intent>) -> Response {
    let mut row = Area { h: BUTTON_SIDE + 6.0, ..scene }.inset(4.0, 3.0);
    let mut response = Response::default();
    for button in buttons(view).into_iter().take((row.w / BUTTON_SIDE) as usize) {
        let area = row.cut_left(BUTTON_SIDE).inset(1.0, 1.0);
        let refusal = button.intent.wants(view).err();
        ui.rounded(area, if ui.hovers(area) { theme::HOVER } else { theme::PANEL.faded(0.88) });
        ui.icon(area.inset(3.0, 3.0), button.icon);
        if refusal.is_some() {
            ui.rounded(area, theme::INK.faded(0.65));
        }
        if last_intent == Some(button.intent) {
            ui.outline(area, theme::GOLD);
            let repeat_key = ui.settings.keys.key(Action::Repeat).to_string();
            ui.outlined_text(area.centre() - Vec2::new(12.0, 12.0), &repeat_key, theme::KEY.sized(12.0));
        }
        let badge_style = theme::KEY.sized(11.0).coloured(button.badge_colour);
        ui.outlined_text(area.centre() + Vec2::new(10.0, 12.0), &button.badge, badge_style);
        if ui.hovers(area) {
            response.is_hovered = true;
            let mut lines = card(view, button.intent).unwrap_or_default().into_tooltip();
            if let Some(refusal) = refusal {
                lines.push((refusal.to_string(), theme::BODY.coloured(theme::RED)));
            }
            ui.tooltip(area.moved(-BUTTON_SIDE, 0.0), scene, &lines);
        }
        if ui.clicked(area) {
            response.clicked = Some(button.intent);
        }
    }
    response
}

//! What the hero could do in a fight, as a row of buttons over the scene.

use super::action::{Intent, UiAction};
use super::{cards, pack, talent_cards};
use crate::adventure::{Command, Shortcut, Slot, TalentView, View};
use crate::base::Vec2;
use crate::data::{Category, Sprite};
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::input::Button;
use crate::ui::toolkit::keymap::{Action, Purpose};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Card, Ui};

const BUTTON_SIDE: f32 = 40.0;

struct QuickButton {
    intent: Intent,
    icon: Sprite,
    /// The uses left, the cost in mana, or the turns of a cooldown.
    badge: String,
    badge_colour: Colour,
}

/// What the mouse is doing on the quickbar.
#[derive(Default)]
pub struct Response {
    pub is_hovered: bool,
    pub action: Option<UiAction>,
}

fn shortcut_button(view: View, shortcut: &Shortcut) -> Option<QuickButton> {
    let data = view.data;
    let intent = Intent::of(view, shortcut)?;
    let (sprite, badge, badge_colour) = match intent {
        Intent::Cast(id) => {
            (&data.spells[id].sprite, view.sheet.cost_of(&data.spells[id]).to_string(), theme::SKY)
        }
        Intent::Perform(id) => match TalentView::of(view).ready_in(id) {
            0 => (&data.talents[id].sprite, String::new(), theme::ORANGE),
            turns => (&data.talents[id].sprite, turns.to_string(), theme::ORANGE),
        },
        _ => return None,
    };
    Some(QuickButton { intent, icon: data.sprites[sprite].first(), badge, badge_colour })
}

/// The moves and spells, then the launcher, then things to throw, then things to use.
fn buttons(view: View, shortcuts: &[Shortcut]) -> Vec<QuickButton> {
    let data = view.data;
    let items = &view.hero.pack;
    let mut buttons: Vec<_> =
        shortcuts.iter().filter_map(|shortcut| shortcut_button(view, shortcut)).collect();
    if let Some((launcher, ammunition)) = items.loaded(data) {
        buttons.push(QuickButton {
            intent: Intent::Fire,
            icon: cards::item_icon(view, launcher),
            badge: ammunition.map_or(0, |slot| items[slot].count).to_string(),
            badge_colour: theme::BRIGHT,
        });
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
        Intent::Perform(talent) => return Some(talent_cards::card(view, &view.data.talents[talent])),
        Intent::Use(slot) | Intent::Throw(slot) => &view.hero.pack[slot],
        Intent::Fire => view.hero.pack.loaded(view.data).map(|(launcher, _)| launcher)?,
    };
    Some(cards::item(view, view.names(), item))
}

pub fn show(ui: &mut Ui, scene: Area, view: View, last_intent: Option<Intent>) -> Response {
    let mut row = Area { h: BUTTON_SIDE + 6.0, ..scene }.inset(4.0, 3.0);
    let mut response = Response::default();
    let shortcuts = TalentView::of(view).shortcuts();
    for (index, button) in
        buttons(view, &shortcuts).into_iter().enumerate().take((row.w / BUTTON_SIDE) as usize)
    {
        let shortcut = shortcuts.get(index);
        let area = row.cut_left(BUTTON_SIDE).inset(1.0, 1.0);
        let refusal = button.intent.wants(view).err();
        ui.rounded(area, if ui.hovers(area) { theme::HOVER } else { theme::PANEL.faded(0.88) });
        ui.icon(area.inset(3.0, 3.0), button.icon);
        if refusal.is_some() {
            ui.rounded(area, theme::INK.faded(0.42));
        }
        let is_last = last_intent == Some(button.intent);
        if is_last {
            ui.outline(area, theme::GOLD);
        }
        let has_key = shortcut.is_some() && index < Action::SHORTCUTS;
        if has_key || is_last {
            let key = ui.settings.keys.key(if has_key { Action::Shortcut(index) } else { Action::Repeat });
            ui.outlined_text(area.centre() - Vec2::new(12.0, 12.0), &key.to_string(), theme::KEY.sized(12.0));
        }
        let badge_style = theme::KEY.sized(11.0).coloured(button.badge_colour);
        ui.outlined_text(area.centre() + Vec2::new(10.0, 12.0), &button.badge, badge_style);
        if ui.hovers(area) {
            response.is_hovered = true;
            let mut lines = card(view, button.intent).unwrap_or_default().into_tooltip();
            if let Some(refusal) = refusal {
                lines.push((refusal.to_string(), theme::BODY.coloured(theme::RED)));
            }
            if shortcut.is_some() && shortcuts.len() > 1 {
                lines.push(("A right click moves it left along the bar.".into(), theme::SMALL));
            }
            ui.tooltip(area.moved(-BUTTON_SIDE, 0.0), scene, &lines);
        }
        if ui.clicked(area) {
            response.action = Some(UiAction::Intend(button.intent));
        } else if let Some(shortcut) = shortcut.filter(|_| ui.clicked_with(Button::Right, area)) {
            let to = index.checked_sub(1).unwrap_or(shortcuts.len() - 1);
            response.action = Some(UiAction::Command(Command::Arrange(shortcut.clone(), to)));
        }
    }
    response
}

/// In a list: says which key a move or a spell has, and gives it the one that is pressed. Takes the bottom of `area`.
pub fn assign_key(ui: &mut Ui, area: &mut Area, view: View, shortcut: Shortcut) -> Option<Command> {
    let shortcuts = TalentView::of(view).shortcuts();
    let own = shortcuts.iter().position(|it| *it == shortcut)?;
    let keys: Vec<_> = (0..shortcuts.len().min(Action::SHORTCUTS))
        .map(|index| ui.settings.keys.key(Action::Shortcut(index)))
        .collect();
    let mut row = area.cut_bottom(26.0);
    ui.label(row.cut_left(34.0), "Key", theme::NOTE);
    let mut chosen = None;
    for (index, key) in keys.into_iter().enumerate() {
        let cap = row.cut_left((ui.width(&key.to_string(), theme::KEY) + 16.0).max(28.0)).inset(2.0, 2.0);
        ui.rounded(cap, if ui.hovers(cap) { theme::HOVER } else { theme::RAISED });
        ui.aligned(cap, Align::Centre, &key.to_string(), if index == own { theme::KEY } else { theme::NOTE });
        if index == own {
            ui.outline(cap, theme::GOLD);
        }
        if ui.clicked(cap) || ui.pressed(key) {
            chosen = Some(index);
        }
    }
    chosen.map(|index| Command::Arrange(shortcut, index))
}

//! The hero's figure, with a slot for each thing that can be worn.

use super::cards;
use crate::adventure::{Slot, View};
use crate::data::Category::{self, *};
use crate::data::words::word;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Ui};

pub const WIDTH: f32 = 150.0;
const SLOT_SIDE: f32 = 46.0;
const FIGURE_HEIGHT: f32 = 100.0;
const SLOTS: [[Category; 3]; 4] =
    [[Light, Helm, Amulet], [Weapon, Body, Shield], [Launcher, Cloak, Gloves], [Ring, Boots, Ring]];

/// Returns the item whose slot was clicked.
pub fn show(ui: &mut Ui, mut area: Area, view: View, selected: Option<Slot>) -> Option<Slot> {
    area.cut_right(WIDTH - 3.0 * SLOT_SIDE);
    let stage = area.cut_top(FIGURE_HEIGHT).inset(2.0, 2.0);
    ui.rounded(stage, theme::MIST);
    ui.icon(stage.inset(4.0, 4.0), cards::hero_sprite(view));
    let mut unplaced: Vec<_> = view.hero.pack.iter().filter(|(_, item)| item.worn).collect();
    let mut clicked = None;
    for categories in SLOTS {
        let mut row = area.cut_top(SLOT_SIDE);
        for category in categories {
            let frame = row.cut_left(SLOT_SIDE).inset(2.0, 2.0);
            let found = unplaced.iter().position(|(_, item)| item.category(view.data) == category);
            let Some((slot, item)) = found.map(|index| unplaced.remove(index)) else {
                ui.rounded(frame, theme::SUNKEN);
                let name = if category == Launcher { "bow".into() } else { word(category) };
                ui.aligned(frame, Align::Centre, &name, theme::SMALL.sized(10.0).coloured(theme::FAINT));
                continue;
            };
            ui.rounded(frame, if ui.hovers(frame) { theme::HOVER } else { theme::RAISED });
            ui.icon(frame.inset(5.0, 5.0), cards::item_icon(view, item));
            if selected == Some(slot) {
                ui.outline(frame, theme::GOLD);
            } else if cards::item_colour(item) != theme::PARCHMENT {
                ui.outline(frame, cards::item_colour(item));
            }
            if ui.clicked(frame) {
                clicked = Some(slot);
            }
        }
    }
    area.cut_top(6.0);
    let figures = [
        ("Armour", view.sheet.armour.to_string()),
        ("Damage", format!("{:.1}", view.sheet.melee.mean_damage())),
        ("Speed", format!("{}%", view.sheet.speed)),
    ];
    for (name, figure) in figures {
        ui.pair(area.cut_top(20.0).inset(4.0, 0.0), (name, theme::NOTE), (&figure, theme::BODY));
    }
    clicked
}

//! The list of the kinds of creature that the hero has met.

use super::action::{UiAction, close_button};
use super::cards;
use crate::adventure::View;
use crate::data::Species;
use crate::data::words::capitalised;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::theme::{self, Palette};
use crate::ui::toolkit::widgets::{Align, List, Row, Ui, split};

fn row(view: View, species: &Species, palette: Palette) -> Row {
    Row::new(capitalised(&species.name))
        .with_icon(view.data.sprites[&species.sprite].first())
        .noted(format!("level {}", species.level), theme::danger(species.level, palette))
        .coloured(if species.unique { theme::ORANGE } else { theme::PARCHMENT })
}

pub fn show(ui: &mut Ui, within: Area, view: View, list: &mut List) -> Option<UiAction> {
    let met: Vec<&Species> = view.bestiary().into_iter().rev().map(|(species, _)| species).collect();
    let mut dialog = ui.dialog(within, (840.0, 620.0), "Creatures met");
    let tally = format!("{} of {}", met.len(), view.data.species.len());
    ui.aligned(dialog.corner, Align::Right, &tally, theme::NOTE);
    let [list_area, mut card_area] = split(ui, dialog.body);
    let rows: Vec<Row> = met.iter().map(|species| row(view, species, ui.settings.palette)).collect();
    list.show(ui, list_area, &rows);
    if let Some(species) = met.get(list.selected) {
        cards::species(view, species).show(ui, &mut card_area);
    }
    close_button(ui, &mut dialog.keys)
}

//! The head of a shop's or a service's dialog: its back wall, its keeper, its name, and the hero's gold.

use crate::adventure::View;
use crate::data::Premises;
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Dialog, Ui};

const HEIGHT: f32 = 64.0;
const FRAME: f32 = 5.0;

/// Takes the room that it needs from the top of the dialog, which has no title of its own.
pub fn draw(ui: &mut Ui, dialog: &mut Dialog, view: View, premises: &Premises, title: &str) {
    let sprites = &view.data.sprites;
    let colour = Colour::from(premises.colour);
    ui.fill(dialog.frame.inset(FRAME, FRAME), colour.faded(0.06));
    ui.outline(dialog.frame.inset(3.0, 3.0), colour);
    let mut banner = dialog.frame.inset(FRAME, FRAME).cut_top(HEIGHT);
    dialog.body.cut_top(banner.bottom() + 3.0 - dialog.body.y);
    if let Some(interior) = &premises.interior {
        ui.frieze(banner, sprites[interior].first());
    }
    banner.cut_left(14.0);
    ui.icon(banner.cut_left(HEIGHT), sprites[premises.keeper.as_ref().unwrap_or(&premises.sign)].first());
    banner.cut_left(8.0);

    let gold = format!("{} gold", theme::grouped(view.hero.gold));
    let gold_style = theme::ROW.coloured(theme::GOLD);
    banner.cut_right(14.0);
    let purse = banner.cut_right(ui.width(&gold, gold_style) + 24.0).inset(0.0, 18.0);
    ui.rounded(purse, theme::INK.faded(0.86));
    ui.aligned(purse, Align::Centre, &gold, gold_style);

    let plaque = Area { w: (ui.width(title, theme::TITLE) + 28.0).min(banner.w), ..banner }.inset(0.0, 13.0);
    ui.rounded(plaque, theme::INK.faded(0.86));
    ui.aligned(plaque, Align::Centre, title, theme::TITLE);
}

//! Inside a shop or a service.

use super::{Wish, magetower};
use crate::adventure::{Command, Dialog, View};
use crate::data::Service;
use crate::ui::chart::Chart;
use crate::ui::draw::Area;
use crate::ui::input::Key;
use crate::ui::theme;
use crate::ui::widgets::{Align, List, Ui};

pub fn show(
    ui: &mut Ui,
    within: Area,
    view: View,
    dialog: &Dialog,
    list: &mut List,
    chart: &mut Chart,
) -> Option<Wish> {
    let premises = &view.data.premises[dialog.premises];
    let is_magetower = matches!(premises.service(), Some(Service::Magetower { .. }));
    let mut frame =
        ui.dialog(within, if is_magetower { (920.0, 580.0) } else { (620.0, 190.0) }, &dialog.title);
    let gold = format!("{} gold", theme::grouped(view.hero.gold));
    ui.aligned(frame.corner, Align::Right, &gold, theme::ROW.coloured(theme::GOLD));
    ui.paragraph(&mut frame.body, &premises.description, theme::NOTE);
    frame.body.cut_top(10.0);
    let chosen = if is_magetower {
        magetower::show(ui, &mut frame, view, dialog, list, chart)
    } else {
        ui.paragraph(&mut frame.body, "Nothing is on offer.", theme::BODY);
        None
    };
    let leaves = ui.hint(&mut frame.keys, Key::Escape, "Leave");
    chosen.map(Command::Choose).or(leaves.then_some(Command::Leave)).map(Wish::Command)
}

//! Sieges and warbands as the hero last heard of them, each with the age of that news.

use super::marks::{Symbol, spots_round};
use crate::adventure::{View, WarView, ago};
use crate::base::GridPos;
use crate::campaign::{Odds, What};
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::Colour;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;

pub const WARBAND: Symbol = Symbol::new("×", 22.0, theme::RED);

pub fn draw(ui: &mut Ui, camera: Camera, view: View, with_names: bool) {
    let war = WarView::of(view);
    let spot = |ui: &Ui, pos: GridPos| camera.to_points(ui, middle(pos));
    let caption = |ui: &mut Ui, pos: GridPos, text: &str, at| {
        if with_names {
            let text = format!("{text}, {}", ago(war.age(at)));
            ui.map_label(spots_round(spot(ui, pos)), &text, WARBAND.style.sized(12.0));
        }
    };
    ui.list.clip = Some(camera.area);
    for seen in war.sightings() {
        WARBAND.draw(ui, spot(ui, seen.pos));
        caption(ui, seen.pos, view.narrator().captain(seen.captain), seen.at);
    }
    for siege in war.sieges() {
        WARBAND.draw(ui, spot(ui, siege.camp));
        caption(ui, war.place(siege.place).rect.centre(), "besieged", siege.as_of);
    }
    let is_latest = |number, place| war.latest_of(place).is_some_and(|latest| latest.number == number);
    for fall in war.reports().iter().filter(|it| it.what == What::PlaceFell && is_latest(it.number, it.place))
    {
        caption(ui, fall.pos, "fell", fall.at);
    }
    ui.list.clip = None;
}

pub fn colour_of(odds: Odds) -> Colour {
    match odds {
        Odds::WillHold => theme::GOLD,
        Odds::InDoubt => theme::ORANGE,
        Odds::WillFall => theme::RED,
    }
}

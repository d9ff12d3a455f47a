//! Winning country back: what a fallen place still needs, and the law before and after a deed.

use super::{UiAction, closes};
use crate::adventure::{Reclaiming, View};
use crate::base::BLOCK;
use crate::ui::map::{Chart, marks};
use crate::ui::toolkit::camera::middle;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;
use crate::world::{Landmark, Place};

/// Seconds for which the old law is shown, and that the new takes to spread.
const PAUSE: f32 = 0.7;
const SPREADS: f32 = 1.8;

/// What is left to do for a fallen place, in a few words.
pub fn still_to_do(view: View, place: &Place) -> Option<String> {
    Some(match view.reclaiming(place)? {
        Reclaiming::Garrison { left: 1, has_captain: true } => "Kill its captain".into(),
        Reclaiming::Garrison { left, has_captain: true } => format!("Kill its captain and {} more", left - 1),
        Reclaiming::Garrison { left, .. } => format!("Kill the last {left} of its garrison"),
        Reclaiming::Dens(1) => "Destroy its last den".into(),
        Reclaiming::Dens(left) => format!("Destroy its {left} dens"),
        Reclaiming::Settlers => "Lead settlers here from a town".into(),
        Reclaiming::Returning(turns) => format!("People return in {turns} turns"),
    })
}

pub fn spreading(
    ui: &mut Ui,
    within: Area,
    view: View,
    at: Landmark,
    age: &mut f32,
    chart: &mut Chart,
) -> Option<UiAction> {
    *age += ui.elapsed;
    ui.animating |= *age < PAUSE + SPREADS;
    let found = view.found().find(|found| found.landmark == at);
    let (name, pos) =
        found.as_ref().map_or(("the dungeon", view.surface_pos()), |found| (found.name, found.pos));
    let had_fallen =
        found.as_ref().and_then(|it| view.place_of(it)).is_some_and(|it| it.inhabitants.is_fallen());
    let title = match at {
        Landmark::Mouth(_) => format!("{} has no keeper", crate::adventure::capitalised(name)),
        Landmark::Place(_) if had_fallen => format!("{name} lives again"),
        Landmark::Place(_) => "The law spreads".into(),
    };
    let mut dialog = ui.dialog(within, (820.0, 600.0), &title);
    let [before, after] =
        [view.first_danger(pos.block()), view.danger(pos.block())].map(|it| it.unwrap_or(1));
    let change = if after < before {
        format!("The danger round {name} was {before}, and is now {after}.")
    } else {
        "The country here was quiet already. Further out, where the roads lead to deeper dungeons, it is not."
            .into()
    };
    let text = match at {
        Landmark::Place(_) if !had_fallen => format!("A waystation now stands on its road. {change}"),
        Landmark::Place(_) => {
            format!("Its services are open, its lamps are lit, and the road home is safer. {change}")
        }
        Landmark::Mouth(_) => format!("Less will come up out of it now. {change}"),
    };
    ui.paragraph(&mut dialog.body, &text, theme::ROW);
    let map = dialog.body.inset(0.0, 6.0);
    let camera = marks::fitted(ui.in_pixels(map), pos.block().rect().grown(9 * BLOCK), 0.0);
    chart.draw_land(ui, camera);
    chart.draw_law(ui, camera, view, ((*age - PAUSE) / SPREADS).clamp(0.0, 1.0));
    chart.draw_roads(ui, camera, view);
    marks::landmarks(ui, camera, view, Some(at));
    marks::hero(ui, camera, middle(view.surface_pos()));
    ui.outline(map, theme::BORDER);
    // Keys meant for the fight that has just ended must not close it unseen.
    closes(ui, &mut dialog.keys)
        .or(ui.pressed(Key::Enter).then_some(UiAction::Close))
        .filter(|_| *age > PAUSE / 2.0)
}

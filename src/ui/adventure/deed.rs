//! The card for a deed that has taken effect, with a map of the law before and after.

use super::action::{UiAction, close_button};
use crate::adventure::View;
use crate::base::{BLOCK, BlockPos};
use crate::data::words::capitalised;
use crate::ui::map::{Chart, marks};
use crate::ui::toolkit::camera::middle;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;
use crate::world::Landmark;

/// How long the old law is shown, and how long the new one then takes to fade in.
const PAUSE_SECONDS: f32 = 0.7;
const FADE_SECONDS: f32 = 1.8;
/// How many blocks the map shows each way from the landmark.
const MAP_RADIUS: i32 = 9;

/// What all the hero's deeds have done to the danger at a block, or failing that near it. The law can grow firmer
/// without changing the danger level.
fn danger_change(view: View, centre: BlockPos) -> String {
    let Some((first, now)) = view.first_danger(centre).zip(view.danger(centre)) else { return String::new() };
    if now < first {
        return format!("The danger there was {first} when you set out, and is now {now}.");
    }
    let fall = |block| Some(view.first_danger(block)?.saturating_sub(view.danger(block)?));
    match centre.around(MAP_RADIUS).filter_map(fall).max() {
        Some(most @ 1..) => {
            format!("The danger there is still {now}, but further out it has fallen by up to {most}.")
        }
        _ if now <= 1 => "The danger there was already as low as it goes.".into(),
        _ => format!("The danger there is still {now}."),
    }
}

pub fn show(
    ui: &mut Ui,
    within: Area,
    view: View,
    landmark: Landmark,
    age: &mut f32,
    chart: &mut Chart,
) -> Option<UiAction> {
    *age += ui.elapsed;
    ui.animating |= *age < PAUSE_SECONDS + FADE_SECONDS;
    let found = view.found().find(|found| found.landmark == landmark);
    let name = found.as_ref().map_or("the dungeon", |found| found.name);
    let block = found.as_ref().map_or(view.surface_pos(), |found| found.pos).block();
    let place = found.as_ref().and_then(|found| view.place_of(found));
    let (title, news) = match landmark {
        Landmark::Mouth(_) => {
            (format!("{} has no keeper", capitalised(name)), "Less will come up out of it now.")
        }
        Landmark::Place(_) if place.is_some_and(|place| place.inhabitants.is_fallen()) => (
            format!("{name} lives again"),
            "Its services are open, its lamps are lit, and the road home is safer.",
        ),
        Landmark::Place(_) => ("The law spreads".into(), "A waystation now stands on its road."),
    };
    let mut dialog = ui.dialog(within, (820.0, 600.0), &title);
    let text = format!("{news} The law grows firmer for miles round {name}. {}", danger_change(view, block));
    ui.paragraph(&mut dialog.body, &text, theme::ROW);

    let map = dialog.body.inset(0.0, 6.0);
    let camera = marks::camera_for(ui.in_pixels(map), block.rect().grown(MAP_RADIUS * BLOCK), 0.0);
    chart.draw_land(ui, camera);
    chart.draw_law(ui, camera, view, ((*age - PAUSE_SECONDS) / FADE_SECONDS).clamp(0.0, 1.0));
    chart.draw_roads(ui, camera, view);
    marks::landmarks(ui, camera, view, Some(landmark));
    marks::hero(ui, camera, middle(view.surface_pos()));
    ui.outline(map, theme::BORDER);

    let is_closed = close_button(ui, &mut dialog.keys).is_some() || ui.pressed(Key::Enter);
    // Keys meant for the fight that has just ended must not close it unseen.
    (is_closed && *age > PAUSE_SECONDS / 2.0).then_some(UiAction::Close)
}

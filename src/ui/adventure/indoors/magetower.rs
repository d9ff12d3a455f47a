//! The magetower's destinations and fares, listed and on a map.

use super::Numbered;
use crate::adventure::{Deal, Found, View};
use crate::base::{BLOCK, Rect, Vec2};
use crate::ui::map::{Chart, marks};
use crate::ui::toolkit::camera::middle;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{self, List, Row, Ui};

pub fn show(
    ui: &mut Ui,
    frame: &mut widgets::Dialog,
    view: View,
    options: &[Numbered],
    list: &mut List,
    chart: &mut Chart,
) -> Option<usize> {
    let mut left = frame.body.cut_left(340.0);
    let map = frame.body.inset(8.0, 0.0).moved(8.0, 0.0);
    let mut reason = left.cut_bottom(42.0);
    let found =
        |(_, option): &Numbered| view.found().find(|found| Deal::Journey(found.landmark) == option.deal);
    let destinations: Vec<Found> = options.iter().filter_map(found).collect();
    let fare = |index: usize| {
        let option = options[index].1;
        (
            theme::grouped(option.price.unwrap_or(0)),
            if option.refusal.is_some() { theme::FAINT } else { theme::GOLD },
        )
    };
    let row = |(index, found): (usize, &Found)| {
        let colour = if marks::warning(found).is_some() { theme::RED } else { theme::PARCHMENT };
        Row { note: fare(index), ..Row::new(&options[index].1.label).coloured(colour) }
    };
    let mut chosen = list.show(ui, left, &destinations.iter().enumerate().map(row).collect::<Vec<_>>());

    let spots = destinations.iter().map(|found| found.pos).chain([view.hero.pos]);
    let extent = spots.map(|pos| Rect::at(pos, 1, 1).grown(3 * BLOCK)).reduce(Rect::union)?;
    let camera = marks::fitted(ui.in_pixels(map), extent, 36.0 * ui.scale);
    chart.draw_land(ui, camera);
    chart.draw_roads(ui, camera, view);
    let selected = destinations.get(list.selected);
    if let Some(found) = selected {
        let [from, to] = [view.hero.pos, found.pos].map(|pos| camera.to_screen(middle(pos)));
        marks::dashes(ui, from, to, theme::PURPLE);
    }
    marks::landmarks(ui, camera, view, selected.map(|found| found.landmark));
    marks::hero(ui, camera, middle(view.hero.pos));
    for (index, found) in destinations.iter().enumerate() {
        let (at, (fare, colour)) = (marks::spot(ui, camera, found), fare(index));
        let below = if marks::warning(found).is_some() { 38.0 } else { 24.0 };
        ui.edged(at + Vec2::new(0.0, below), &fare, theme::KEY.coloured(colour));
        // The first click picks a destination, and the second pays for it.
        if ui.clicked(crate::ui::toolkit::draw::Area::around(at, 40.0, 40.0)) && list.select(index) {
            chosen = Some(index);
        }
    }
    ui.outline(map, theme::BORDER);

    if let Some(refusal) = &options.get(list.selected)?.1.refusal {
        ui.paragraph(&mut reason, &refusal.to_string(), theme::BODY.coloured(theme::RED));
    }
    chosen.or(ui.hint(&mut frame.keys, Key::Enter, "Travel").then_some(list.selected))
}

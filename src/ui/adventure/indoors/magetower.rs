//! The magetower's destinations and fares, listed and on a map.

use super::offer::Offer;
use crate::adventure::{Command, Deal, Found, View};
use crate::base::{BLOCK, Rect, Vec2};
use crate::ui::map::{Chart, marks};
use crate::ui::toolkit::camera::middle;
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Dialog, List, Row, Ui};

struct Destination<'a> {
    offer: Offer<'a>,
    found: Found<'a>,
}

impl Destination<'_> {
    fn fare(&self) -> String {
        theme::grouped(self.offer.choice.price.unwrap_or(0))
    }

    fn fare_colour(&self) -> Colour {
        if self.offer.choice.refusal.is_some() { theme::FAINT } else { theme::GOLD }
    }

    fn row(&self) -> Row {
        let colour = if marks::warning(&self.found).is_some() { theme::RED } else { theme::PARCHMENT };
        Row::new(&self.offer.choice.label).coloured(colour).noted(self.fare(), self.fare_colour())
    }
}

pub fn show(
    ui: &mut Ui,
    dialog: &mut Dialog,
    view: View,
    offers: &[Offer],
    list: &mut List,
    chart: &mut Chart,
) -> Option<Command> {
    let mut list_area = dialog.body.cut_left(340.0);
    let map_area = dialog.body.inset(8.0, 0.0).moved(8.0, 0.0);
    let mut refusal_area = list_area.cut_bottom(42.0);
    let mut destinations = Vec::new();
    for &offer in offers {
        if let Some(found) = view.found().find(|found| Deal::Journey(found.landmark) == offer.choice.deal) {
            destinations.push(Destination { offer, found });
        }
    }
    let rows: Vec<Row> = destinations.iter().map(Destination::row).collect();
    let mut chosen = list.show(ui, list_area, &rows);
    if let Some(clicked) = show_map(ui, map_area, view, chart, &destinations, list.selected) {
        // The first click selects a destination, and the second pays for it.
        if clicked == list.selected {
            chosen = Some(clicked);
        }
        list.select(clicked);
    }

    if let Some(refusal) = &destinations.get(list.selected)?.offer.choice.refusal {
        ui.paragraph(&mut refusal_area, &refusal.to_string(), theme::BODY.coloured(theme::RED));
    }
    if ui.button(&mut dialog.keys, Key::Enter, "Travel") {
        chosen = Some(list.selected);
    }
    chosen.map(|row| Command::Choose(destinations[row].offer.index))
}

/// Returns the destination that is clicked.
fn show_map(
    ui: &mut Ui,
    area: Area,
    view: View,
    chart: &mut Chart,
    destinations: &[Destination],
    selected: usize,
) -> Option<usize> {
    let spots = destinations.iter().map(|destination| destination.found.pos).chain([view.pos]);
    let extent = spots.map(|pos| Rect::at(pos, 1, 1).grown(3 * BLOCK)).reduce(Rect::union)?;
    let camera = marks::camera_for(ui.in_pixels(area), extent, 36.0 * ui.scale);
    chart.draw_land(ui, camera);
    chart.draw_roads(ui, camera, view);
    let selected = destinations.get(selected).map(|destination| &destination.found);
    if let Some(found) = selected {
        let [from, to] = [view.pos, found.pos].map(|pos| camera.to_screen(middle(pos)));
        marks::dashes(ui, from, to, theme::PURPLE);
    }
    marks::landmarks(ui, camera, view, selected.map(|found| found.landmark));
    marks::hero(ui, camera, middle(view.pos));
    let mut clicked = None;
    for (index, destination) in destinations.iter().enumerate() {
        let at = marks::spot(ui, camera, &destination.found);
        let below = if marks::warning(&destination.found).is_some() { 38.0 } else { 24.0 };
        ui.outlined_text(
            at + Vec2::new(0.0, below),
            &destination.fare(),
            theme::KEY.coloured(destination.fare_colour()),
        );
        if ui.clicked(Area::around(at, 40.0, 40.0)) {
            clicked = Some(index);
        }
    }
    ui.outline(area, theme::BORDER);
    clicked
}

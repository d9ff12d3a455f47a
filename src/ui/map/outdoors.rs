//! Regions' names and the weather, as the map shows them.

use crate::adventure::{OutdoorView, View};
use crate::base::{GridPos, Rect, Vec2};
use crate::data::Weather;
use crate::data::words::capitalised;
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::{Area, Colour, Paint, Quad, Texture};
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::text::SOLID;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;

/// The weather is a dot in each square of this many grids, since a wash would look like a lake.
const SQUARE: i32 = 8;
const DOT: i32 = 4;
const WEATHER_OPACITY: f32 = 0.8;

/// Draws the names of the charted regions. One that would cover another, or a landmark's, is left out.
pub fn region_names(ui: &mut Ui, camera: Camera, view: View) {
    let style = theme::HEADING.sized(14.0).coloured(theme::BRIGHT.faded(0.9));
    let on_screen = |ui: &Ui, pos: GridPos| ui.in_points(camera.to_screen(middle(pos)));
    let mut taken: Vec<Area> =
        view.found().map(|found| Area::around(on_screen(ui, found.pos), 90.0, 56.0)).collect();
    ui.list.clip = Some(camera.area);
    for (name, heart) in OutdoorView::of(view).charted_regions() {
        let name = capitalised(&name);
        let area = Area::around(on_screen(ui, heart), ui.width(&name, style), 18.0);
        let mut spots = [0.0, 30.0, -30.0].into_iter().map(|drop| area.moved(0.0, drop));
        if let Some(area) = spots.find(|&spot| !taken.iter().any(|other| other.overlaps(spot))) {
            taken.push(area);
            ui.outlined_text(area.centre(), &name, style);
        }
    }
    ui.list.clip = None;
}

/// Shades the weather that the hero can see. `with_names` names each kind once, with the way that it is moving.
pub fn weather(ui: &mut Ui, camera: Camera, view: View, with_names: bool) {
    let outdoors = OutdoorView::of(view);
    let sky = Rect::at(view.pos, 1, 1).grown(view.data.outdoors.horizon.into()).intersection(camera.rect());
    let mut nearest: Vec<(&Weather, GridPos)> = Vec::new();
    ui.list.clip = Some(camera.area);
    for row in sky.y.div_euclid(SQUARE)..=sky.bottom().div_euclid(SQUARE) {
        for column in sky.x.div_euclid(SQUARE)..=sky.right().div_euclid(SQUARE) {
            let square = Rect::new(column * SQUARE, row * SQUARE, SQUARE, SQUARE);
            let pos = square.centre();
            let Some(weather) = outdoors.weather_at(pos) else { continue };
            let colour = Colour::from(weather.colour).faded(WEATHER_OPACITY);
            ui.list.batch(Texture::Glyphs, Paint::Plain).push(Quad::new(
                camera.area_of(Rect::centred(pos, DOT, DOT)),
                SOLID,
                colour,
            ));
            match nearest.iter_mut().find(|(known, _)| known.id == weather.id) {
                Some((_, at)) if pos.distance(view.pos) < at.distance(view.pos) => *at = pos,
                Some(_) => {}
                None => nearest.push((weather, pos)),
            }
        }
    }
    for (weather, pos) in nearest.into_iter().filter(|_| with_names) {
        let at = ui.in_points(camera.to_screen(middle(pos))) + Vec2::new(0.0, 16.0);
        let label = format!("{} {}", weather.name, Key::Arrow(outdoors.wind()));
        ui.outlined_text(at, &label, theme::KEY.sized(12.0).coloured(theme::SKY));
    }
    ui.list.clip = None;
}

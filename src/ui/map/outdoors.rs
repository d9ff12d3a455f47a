//! Regions' names and the weather, as the map shows them.

use super::marks::Symbol;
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
/// In grids, and at most in points.
const DOT: (f32, f32) = (4.0, 3.0);
const WEATHER_OPACITY: f32 = 0.6;
/// Stands for the dots in a legend.
pub const WEATHER: Symbol = Symbol::new(":::", 15.0, theme::SKY);

/// Draws the names of the charted regions. One that would cover another label is left out.
pub fn region_names(ui: &mut Ui, camera: Camera, view: View) {
    let style = theme::HEADING.sized(14.0).coloured(theme::BRIGHT.faded(0.9));
    let on_screen = |ui: &Ui, pos: GridPos| camera.to_points(ui, middle(pos));
    ui.list.clip = Some(camera.area);
    for (name, heart) in OutdoorView::of(view).charted_regions() {
        let heart = on_screen(ui, heart);
        ui.map_label([0.0, 30.0, -30.0].map(|drop| heart + Vec2::new(0.0, drop)), &capitalised(&name), style);
    }
    ui.list.clip = None;
}

/// Shades the weather that the hero can see. Returns the nearest grid of each kind.
pub fn weather<'a>(ui: &mut Ui, camera: Camera, view: View<'a>) -> Vec<(&'a Weather, GridPos)> {
    let outdoors = OutdoorView::of(view);
    let sky = Rect::at(view.pos, 1, 1).grown(view.data.outdoors.horizon.into()).intersection(camera.rect());
    let dot = (DOT.0 * camera.zoom).min(DOT.1 * ui.scale);
    let mut nearest: Vec<(&Weather, GridPos)> = Vec::new();
    ui.list.clip = Some(camera.area);
    for row in sky.y.div_euclid(SQUARE)..=sky.bottom().div_euclid(SQUARE) {
        for column in sky.x.div_euclid(SQUARE)..=sky.right().div_euclid(SQUARE) {
            let square = Rect::new(column * SQUARE, row * SQUARE, SQUARE, SQUARE);
            let pos = square.centre();
            let Some(weather) = outdoors.weather_at(pos) else { continue };
            let stagger = Vec2::new((row.rem_euclid(2) * SQUARE / 2) as f32, 0.0);
            let colour = Colour::from(weather.colour).faded(WEATHER_OPACITY);
            ui.list.batch(Texture::Glyphs, Paint::Plain).push(Quad::new(
                Area::around(camera.to_screen(stagger + pos.vec()), dot, dot),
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
    ui.list.clip = None;
    nearest
}

/// Names each front, with the way that it is moving.
pub fn weather_names(ui: &mut Ui, camera: Camera, view: View, fronts: &[(&Weather, GridPos)]) {
    ui.list.clip = Some(camera.area);
    for &(weather, pos) in fronts {
        let at = camera.to_points(ui, middle(pos));
        let label = format!("{} {}", weather.name, Key::Arrow(OutdoorView::of(view).wind()));
        ui.map_label(super::marks::spots_round(at), &label, theme::KEY.sized(12.0).coloured(theme::SKY));
    }
    ui.list.clip = None;
}

//! The world map's screen: zooming, panning, and a card for the chosen landmark.

use super::{UiAction, travel};
use crate::adventure::{Found, FoundKind, View};
use crate::base::{BLOCK, GridPos, Vec2};
use crate::data::Band;
use crate::ui::map::{Chart, marks};
use crate::ui::scene::{self, Figure, Scene, SceneData};
use crate::ui::toolkit::camera::{Camera, TILE, middle};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::{Button, Input, Key};
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Line, Ui};
use crate::world::Landmark;

/// Pixels a grid. From 16 up, the map shows the tiles themselves.
const ZOOMS: [f32; 19] = [
    0.06, 0.09, 0.125, 0.18, 0.25, 0.35, 0.5, 0.7, 1.0, 1.4, 2.0, 3.0, 4.0, 6.0, 9.0, 16.0, 32.0, 48.0, 64.0,
];
/// Points.
const PAN: f32 = 70.0;
const PICK_WITHIN: f32 = 26.0;

#[derive(Default)]
pub struct WorldMap {
    /// The centre and zoom; until the first frame, none.
    frame: Option<(Vec2, f32)>,
    chosen: Option<Landmark>,
    /// While the button is down: the point of the world that it holds, and where on the screen it started.
    grip: Option<(Vec2, Vec2)>,
    shows_law: bool,
    close_up: Scene,
    /// Of the journey to the chosen landmark.
    preview: travel::Preview,
}

impl WorldMap {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        field: Area,
        side: Area,
        view: View,
        chart: &mut Chart,
    ) -> Option<UiAction> {
        let area = ui.in_pixels(field);
        let spots = view.found().map(|found| found.pos).chain(view.jobs().iter().map(|job| job.at));
        let extent =
            spots.fold(chart.extent(), |extent, pos| extent.union(pos.block().rect().grown(2 * BLOCK)));
        let fitted = || marks::fitted(area, extent, 0.0);
        let mut camera = self.frame.map_or_else(fitted, |(centre, zoom)| Camera { area, centre, zoom });
        let clicked = self.steer(ui, field, &mut camera, view);
        let chosen = view.found().find(|found| Some(found.landmark) == self.chosen);
        let reachable = chosen.as_ref().filter(|_| view.floor().is_none());
        let journey = reachable.map(|found| self.preview.select(view, travel::journey_to_landmark(found)));
        if journey.is_none() {
            self.preview = travel::Preview::default();
        }
        self.draw(ui, camera, view, chart);

        ui.panel(side);
        let mut side = side.inset(16.0, 12.0);
        let mut keys = side.cut_bottom(6.0 * 28.0);
        self.legend(ui, &mut side, view);
        ui.fitted(side.cut_top(32.0), chosen.as_ref().map_or("The world", |found| found.name), theme::TITLE);
        let forecast = self.preview.lines(view, ui.settings.palette);
        ui.lines(&mut side, &forecast);
        let about = "Drag or use the arrows to pan, and the wheel to zoom. Click a place to read about it, and again to walk there.";
        ui.lines(
            &mut side,
            &chosen
                .as_ref()
                .map_or(vec![(about.into(), theme::NOTE)], |found| card(view, found, ui.settings.palette)),
        );

        let walks = ui.hint(&mut keys.cut_top(28.0), Key::Enter, "Walk there") || clicked;
        self.preview.offer_other_way(ui, &mut keys.cut_top(28.0), view);
        if ui.hint(&mut keys.cut_top(28.0), Key::Tab, "Next place") {
            let after = view.found().skip_while(|found| Some(found.landmark) != self.chosen).nth(1);
            if let Some(next) = after.or(view.found().next()) {
                self.chosen = Some(next.landmark);
                camera.centre =
                    if camera.rect().grown(-4).contains(next.pos) { camera.centre } else { middle(next.pos) };
            }
        }
        let law = if self.shows_law { "Hide law" } else { "Show law" };
        self.shows_law ^= ui.hint(&mut keys.cut_top(28.0), Key::Char('L'), law) || ui.pressed(Key::Char('l'));
        let mut row = keys.cut_top(28.0);
        for (key, name, steps) in [('+', "In", 1), ('-', "Out", -1)] {
            if ui.hint(&mut row, Key::Char(key), name) {
                zoom(&mut camera, area.centre(), steps, view);
            }
        }
        self.frame = Some((camera.centre, camera.zoom));
        let closes = super::closes(ui, &mut keys)
            .or(ui.pressed(ui.settings.keys.key(Action::Map)).then_some(UiAction::Close));
        closes.or(journey.filter(|_| walks).map(UiAction::Travel))
    }

    /// Returns whether the landmark that was already chosen has been clicked.
    fn steer(&mut self, ui: &mut Ui, field: Area, camera: &mut Camera, view: View) -> bool {
        if let Some(dir) = ui.take_step() {
            camera.centre = camera.centre + GridPos::from(dir.delta()).vec() * (PAN * ui.scale / camera.zoom);
        }
        let pressed = |(action, _): &(Action, i32)| {
            ui.settings.keys.keys(*action).into_iter().any(|key| ui.pressed(key))
        };
        let keyed = [(Action::ZoomIn, 1), (Action::ZoomOut, -1)].into_iter().find(pressed);
        let about = ui.pointer.filter(|_| ui.hovers(field)).unwrap_or(camera.area.centre());
        zoom(camera, about, ui.wheel(field) + keyed.map_or(0, |(_, steps)| steps), view);

        let mut again = false;
        match (self.grip, ui.pointer) {
            (_, Some(pointer)) if ui.clicked(field) => self.grip = Some((camera.to_world(pointer), pointer)),
            (Some((_, began)), Some(pointer)) if ui.input == Some(Input::ButtonUp(Button::Left)) => {
                self.grip = None;
                if (pointer - began).length() < 5.0 * ui.scale {
                    let gap =
                        |found: &Found| (marks::spot(ui, *camera, found) - ui.in_points(pointer)).length();
                    let under = |found: &Found| {
                        gap(found) < PICK_WITHIN
                            || view.whereabouts(found).0.contains(camera.to_world(pointer).floor())
                    };
                    let picked = view
                        .found()
                        .filter(under)
                        .min_by(|a, b| gap(a).total_cmp(&gap(b)))
                        .map(|found| found.landmark);
                    again = std::mem::replace(&mut self.chosen, picked) == picked;
                }
            }
            (Some((held, _)), Some(pointer)) => {
                camera.centre = held - (pointer - camera.area.centre()) * (1.0 / camera.zoom)
            }
            _ => self.grip = None,
        }
        let side = view.world().bounds().w as f32;
        camera.centre = Vec2::new(camera.centre.x.clamp(0.0, side), camera.centre.y.clamp(0.0, side));
        again
    }

    fn draw(&mut self, ui: &mut Ui, camera: Camera, view: View, chart: &mut Chart) {
        let shows_tiles =
            camera.zoom >= TILE && camera.area.w.max(camera.area.h) / camera.zoom <= scene::WIDEST;
        if shows_tiles {
            let mut vista = SceneData::charted(view, scene::reach(camera));
            let sprite = view.data.sprites[&view.data.classes[&view.hero.class].sprite].first();
            vista.figures.extend(
                vista
                    .rect
                    .contains(view.surface_pos())
                    .then(|| Figure::still(sprite, crate::ui::scene::glyphs::PLAYER, view.surface_pos())),
            );
            self.close_up.draw(ui, camera, &vista);
        } else {
            chart.draw_land(ui, camera);
        }
        if self.shows_law {
            chart.draw_law(ui, camera, view, 1.0);
        }
        chart.draw_roads(ui, camera, view);
        draw_route(ui, camera, self.preview.steps());
        if !shows_tiles {
            marks::settlements(ui, camera, view);
            marks::landmarks(ui, camera, view, self.chosen);
            marks::jobs(ui, camera, view, true);
            marks::hero(ui, camera, middle(view.surface_pos()));
        }
    }

    fn legend(&self, ui: &mut Ui, side: &mut Area, view: View) {
        let palette = ui.settings.palette;
        let entries: Vec<(marks::Symbol, String)> = if self.shows_law {
            let swatch =
                |limit: u8| ("■", theme::BODY.sized(17.0).coloured(theme::danger(limit.min(60), palette)));
            view.data.rules.order.iter().map(|(limit, word)| (swatch(*limit), word.to_lowercase())).collect()
        } else {
            let bands = Band::ALL.map(|band| (marks::of_band(band), band.name().into()));
            bands
                .into_iter()
                .chain([
                    (marks::MOUTH, "dungeon".into()),
                    (marks::SETTLEMENT, "rilmani".into()),
                    (marks::JOB, "job".into()),
                    (("●", theme::BODY.sized(12.0).coloured(theme::BRIGHT)), "you".into()),
                ])
                .collect()
        };
        let mut area = side.cut_bottom(entries.len().div_ceil(2) as f32 * 26.0 + 12.0);
        for pair in entries.chunks(2) {
            let mut row = area.cut_top(26.0);
            for ((shape, style), name) in pair {
                let mut cell = row.cut_left(104.0);
                ui.edged(cell.cut_left(24.0).centre(), shape, *style);
                ui.label(cell.moved(4.0, 0.0), name, theme::NOTE.sized(13.0));
            }
        }
    }
}

/// Draws a planned way as a line through every few of its grids.
fn draw_route(ui: &mut Ui, camera: Camera, steps: &[GridPos]) {
    let stride = (6.0 / camera.zoom).ceil() as usize;
    let grids = steps.iter().step_by(stride.max(1)).chain(steps.last());
    let points: Vec<Vec2> = grids.map(|&pos| camera.to_screen(middle(pos))).collect();
    ui.list.clip = Some(camera.area);
    for (width, colour) in [(4.5, theme::INK), (2.2, theme::GOLD)] {
        for pair in points.windows(2) {
            ui.stroke(pair[0], pair[1], width, colour);
        }
    }
    ui.list.clip = None;
}

/// Keeps the point of the world that is under the pixel `about` where it is.
fn zoom(camera: &mut Camera, about: Vec2, steps: i32, view: View) {
    let whole_world = marks::fitted(camera.area, view.world().bounds(), 0.0).zoom;
    for _ in 0..steps.abs() {
        let closer = ZOOMS.into_iter().find(|&zoom| zoom > camera.zoom * 1.1);
        let wider =
            ZOOMS.into_iter().rfind(|&zoom| zoom < camera.zoom / 1.1).map(|zoom| zoom.max(whole_world));
        let zoom = if steps > 0 { closer } else { wider }.unwrap_or(camera.zoom);
        camera.centre = camera.centre + (about - camera.area.centre()) * (1.0 / camera.zoom - 1.0 / zoom);
        camera.zoom = zoom;
    }
}

pub fn bearing(view: View, pos: GridPos) -> String {
    let gap = pos.vec() - view.surface_pos().vec();
    match (gap.length() / BLOCK as f32).round() {
        0.0 => "here".into(),
        1.0 => format!("1 block {}", crate::base::Dir::nearest(gap).name()),
        blocks => format!("{blocks} blocks {}", crate::base::Dir::nearest(gap).name()),
    }
}

/// What the hero knows of a landmark.
pub fn card(view: View, found: &Found, palette: theme::Palette) -> Vec<Line> {
    let mut lines = Vec::new();
    match found.what {
        FoundKind::Mouth(dungeon) => {
            lines.push((
                format!("dungeon, depths {} to {}", dungeon.depths.0, dungeon.depths.1),
                theme::BODY.coloured(theme::ORANGE),
            ));
            lines.push((dungeon.description.clone(), theme::NOTE));
        }
        FoundKind::Place { band, visited, .. } => {
            let known = if visited { "visited" } else { "not visited" };
            lines.push((
                format!("{}, {known}", band.name()),
                theme::BODY.coloured(marks::of_band(band).1.colour),
            ));
            lines.extend(
                marks::warning(found)
                    .map(|label| (format!("{label}: no services"), theme::BODY.coloured(theme::RED))),
            );
        }
    }
    let place = view.place_of(found);
    lines.extend(
        place
            .and_then(|place| super::law::still_to_do(view, place))
            .map(|text| (text, theme::BODY.coloured(theme::ORANGE))),
    );
    lines.extend(view.deeds().any(|at| at == found.landmark).then(|| {
        (
            if place.is_some() { "won back" } else { "its keeper is dead" }.into(),
            theme::BODY.coloured(theme::GREEN),
        )
    }));
    lines.push((crate::adventure::capitalised(&bearing(view, found.pos)), theme::BODY.coloured(theme::GOLD)));
    if let Some(danger) = view.danger(found.pos.block()) {
        lines.push((
            format!("{} country", view.data.rules.order_word(danger)),
            theme::BODY.coloured(theme::danger(danger, palette)),
        ));
    }
    lines.push((String::new(), theme::SMALL.sized(6.0)));
    for (place, _, establishment) in view.buildings(view.whereabouts(found).0) {
        if let Some(establishment) = establishment.filter(|it| it.is_open(view.data, view.inhabitants(place)))
        {
            let is_trade = view.data.premises[establishment.premises].service().is_none();
            lines.push((
                establishment.title(view.data),
                if is_trade { theme::BODY } else { theme::NOTE }.sized(13.0),
            ));
        }
    }
    lines
}

//! The world map's overlay: zooming, panning, and a card for the selected landmark.

use super::route_preview::{Preview, journey_to_landmark};
use super::{cards, map_details};
use crate::adventure::{Found, Journey, KnownPoint, View};
use crate::base::{BLOCK, GridPos, Vec2};
use crate::data::Band;
use crate::data::words::capitalised;
use crate::ui::map::marks::{self, Symbol};
use crate::ui::map::{Chart, outdoors, war};
use crate::ui::scene::{self, Figure, Scene, SceneData, glyphs};
use crate::ui::shell::layout::Layout;
use crate::ui::toolkit::camera::{Camera, TILE, middle};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::{Button, Input, Key};
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;
use crate::world::Landmark;

/// Pixels a grid. From 16 up, the map shows the tiles themselves.
const ZOOMS: [f32; 19] = [
    0.06, 0.09, 0.125, 0.18, 0.25, 0.35, 0.5, 0.7, 1.0, 1.4, 2.0, 3.0, 4.0, 6.0, 9.0, 16.0, 32.0, 48.0, 64.0,
];
/// Points that a direction key pans by.
const PAN_STEP: f32 = 70.0;
/// Points from a landmark within which a click selects it.
const PICK_RADIUS: f32 = 26.0;
/// A drag of fewer points than this is a click.
const CLICK_SLOP: f32 = 5.0;
const BUTTON_ROW: f32 = 28.0;

/// How the player leaves the map.
pub enum MapChoice {
    Close,
    Travel(Journey),
}

/// A press of the mouse button that has not been let go.
#[derive(Clone, Copy)]
struct Drag {
    /// The point of the world that stays under the pointer.
    held: Vec2,
    /// Where the press was, in pixels.
    start: Vec2,
}

/// What the open map remembers between frames.
#[derive(Default)]
pub struct WorldMap {
    /// None until the first frame fits it to the known country.
    camera: Option<Camera>,
    selected: Option<Landmark>,
    /// A grid of the point of interest that is selected in place of a landmark.
    selected_point: Option<GridPos>,
    drag: Option<Drag>,
    shows_law: bool,
    /// The player has asked to walk, with no journey to make.
    has_nowhere_to_go: bool,
    close_up: Scene,
    /// The journey to the selected landmark.
    preview: Preview,
}

impl WorldMap {
    pub fn show(&mut self, ui: &mut Ui, layout: Layout, view: View, chart: &mut Chart) -> Option<MapChoice> {
        let area = ui.in_pixels(layout.main);
        let mut camera = match self.camera {
            Some(camera) => Camera { area, ..camera },
            None => first_camera(area, view, chart),
        };
        pan_and_zoom(ui, layout.main, &mut camera, view);
        let mut is_selected_again = false;
        if let Some(click) = self.update_drag(ui, layout.main, &mut camera) {
            let point = point_at(ui, camera, view, click);
            let picked = landmark_at(ui, camera, view, click).filter(|_| point.is_none());
            is_selected_again = picked == self.selected && point == self.selected_point;
            self.selected = picked;
            self.selected_point = point;
        }
        let world_side = view.world().bounds().w as f32;
        camera.centre =
            Vec2::new(camera.centre.x.clamp(0.0, world_side), camera.centre.y.clamp(0.0, world_side));
        let selected = view.found().find(|found| Some(found.landmark) == self.selected);
        let point = self.selected_point.and_then(|pos| KnownPoint::at(view, pos));
        let journey = match selected.as_ref().map(journey_to_landmark).or(point.map(|it| it.journey(view))) {
            Some(journey) if view.floor().is_none() => Some(self.preview.select(view, journey)),
            _ => {
                self.preview = Preview::default();
                None
            }
        };
        self.draw(ui, camera, view, chart);

        ui.panel(layout.sidebar);
        let mut sidebar = layout.sidebar.inset(16.0, 12.0);
        let mut keys = sidebar.cut_bottom(6.0 * BUTTON_ROW);
        // A place's details may need the legend's room.
        if self.shows_law || selected.is_none() {
            self.draw_legend(ui, &mut sidebar, view);
        }
        match point {
            Some(point) => {
                ui.fitted_label(sidebar.cut_top(32.0), &capitalised(&point.piece.name), theme::TITLE);
                ui.lines(&mut sidebar, &map_details::of_point(view, point, ui.settings.palette));
            }
            None => draw_details(ui, sidebar, view, selected.as_ref()),
        }
        draw_forecast(ui, layout.main, view, &self.preview);

        let walks = ui.button(&mut keys.cut_top(BUTTON_ROW), Key::Enter, "Walk there") || is_selected_again;
        self.has_nowhere_to_go = journey.is_none() && (walks || self.has_nowhere_to_go);
        if self.has_nowhere_to_go {
            draw_refusal(ui, layout.main, view);
        }
        self.preview.offer_other_way(ui, &mut keys.cut_top(BUTTON_ROW), view);
        self.show_view_buttons(ui, &mut keys, &mut camera, view);
        self.camera = Some(camera);
        if ui.button(&mut keys, Key::Escape, "Close") || ui.pressed(ui.settings.keys.key(Action::Map)) {
            return Some(MapChoice::Close);
        }
        journey.filter(|_| walks).map(MapChoice::Travel)
    }

    /// The buttons that change what the map shows.
    fn show_view_buttons(&mut self, ui: &mut Ui, keys: &mut Area, camera: &mut Camera, view: View) {
        if ui.button(&mut keys.cut_top(BUTTON_ROW), Key::Tab, "Next place") {
            let after = view.found().skip_while(|found| Some(found.landmark) != self.selected).nth(1);
            if let Some(next) = after.or(view.found().next()) {
                self.selected = Some(next.landmark);
                self.selected_point = None;
                if !camera.rect().grown(-4).contains(next.pos) {
                    camera.centre = middle(next.pos);
                }
            }
        }
        let law = if self.shows_law { "Hide law" } else { "Show law" };
        if ui.button(&mut keys.cut_top(BUTTON_ROW), Key::Char('L'), law) || ui.pressed(Key::Char('l')) {
            self.shows_law = !self.shows_law;
        }
        let zoom_buttons = [(Key::Char('+'), "In", 1), (Key::Char('-'), "Out", -1)];
        if let Some(steps) = ui.buttons(&mut keys.cut_top(BUTTON_ROW), zoom_buttons) {
            zoom(camera, camera.area.centre(), steps, view);
        }
    }

    /// Pans while the button is held. Returns the pixel clicked, if it is let go about where it was pressed.
    fn update_drag(&mut self, ui: &mut Ui, area: Area, camera: &mut Camera) -> Option<Vec2> {
        let Some(pointer) = ui.pointer else {
            self.drag = None;
            return None;
        };
        if ui.clicked(area) {
            self.drag = Some(Drag { held: camera.to_world(pointer), start: pointer });
            return None;
        }
        let drag = self.drag?;
        if ui.input == Some(Input::ButtonUp(Button::Left)) {
            self.drag = None;
            return ((pointer - drag.start).length() < CLICK_SLOP * ui.scale).then_some(pointer);
        }
        camera.centre = drag.held - (pointer - camera.area.centre()) * (1.0 / camera.zoom);
        None
    }

    fn draw(&mut self, ui: &mut Ui, camera: Camera, view: View, chart: &mut Chart) {
        let shows_tiles =
            camera.zoom >= TILE && camera.area.w.max(camera.area.h) / camera.zoom <= scene::WIDEST;
        if shows_tiles {
            let mut contents = SceneData::charted(view, scene::reach(camera));
            if contents.rect.contains(view.surface_pos()) {
                contents.figures.push(Figure::still(
                    cards::hero_sprite(view),
                    glyphs::PLAYER,
                    view.surface_pos(),
                ));
            }
            self.close_up.draw(ui, camera, &contents);
        } else {
            chart.draw_land(ui, camera);
        }
        if self.shows_law {
            chart.draw_law(ui, camera, view, 1.0);
        }
        chart.draw_roads(ui, camera, view);
        marks::route(ui, camera, self.preview.steps());
        if !shows_tiles {
            let fronts = outdoors::weather(ui, camera, view);
            // Labels that come earlier have the first choice of room.
            marks::points(ui, camera, view, self.selected_point);
            marks::landmarks(ui, camera, view, self.selected);
            marks::next_step(ui, camera, view, true);
            marks::jobs(ui, camera, view, true);
            war::draw(ui, camera, view, true);
            marks::pins(ui, camera, view, true);
            marks::settlements(ui, camera, view);
            marks::point_names(ui, camera, view, self.selected_point);
            outdoors::weather_names(ui, camera, view, &fronts);
            outdoors::region_names(ui, camera, view);
            marks::hero(ui, camera, middle(view.surface_pos()));
        }
    }

    /// Takes the bottom of `sidebar`.
    fn draw_legend(&self, ui: &mut Ui, sidebar: &mut Area, view: View) {
        let mut entries: Vec<(Symbol, String)> = Vec::new();
        if self.shows_law {
            for (danger, word) in &view.data.rules.order {
                let colour = theme::danger((*danger).min(60), ui.settings.palette);
                entries.push((Symbol::new("■", 17.0, colour), word.to_lowercase()));
            }
        } else {
            entries.extend(Band::ALL.map(|band| (marks::of_band(band), band.name().into())));
            entries.extend([
                (marks::MOUTH, "dungeon".into()),
                (marks::SETTLEMENT, "rilmani".into()),
                (marks::JOB, "job".into()),
                (marks::POINT, "to visit".into()),
                (marks::SPENT_POINT, "spent".into()),
                (marks::PIN, "pin".into()),
                (war::WARBAND, "warband".into()),
                (marks::NEXT, "next step".into()),
                (marks::HERO, "you".into()),
                (outdoors::WEATHER, "weather".into()),
            ]);
        }
        let mut area = sidebar.cut_bottom(entries.len().div_ceil(2) as f32 * 26.0 + 12.0);
        for pair in entries.chunks(2) {
            let mut row = area.cut_top(26.0);
            for (symbol, name) in pair {
                let mut cell = row.cut_left(104.0);
                symbol.draw(ui, cell.cut_left(24.0).centre());
                ui.label(cell.moved(4.0, 0.0), name, theme::NOTE.sized(13.0));
            }
        }
    }
}

/// The camera that shows all the known country, landmarks and jobs.
fn first_camera(area: Area, view: View, chart: &Chart) -> Camera {
    let spots = view.found().map(|found| found.pos).chain(view.jobs().iter().map(|job| job.at));
    let spots = spots.chain(view.first_road().1.map(|place| place.rect.centre()));
    let extent = spots.fold(chart.extent(), |extent, pos| extent.union(pos.block().rect().grown(2 * BLOCK)));
    marks::camera_for(area, extent, 0.0)
}

/// Obeys the direction keys, the zoom keys and the wheel.
fn pan_and_zoom(ui: &mut Ui, area: Area, camera: &mut Camera, view: View) {
    if let Some(dir) = ui.take_step() {
        camera.centre =
            camera.centre + GridPos::from(dir.delta()).vec() * (PAN_STEP * ui.scale / camera.zoom);
    }
    let mut steps = ui.wheel(area);
    for (action, step) in [(Action::ZoomIn, 1), (Action::ZoomOut, -1)] {
        for key in ui.settings.keys.keys(action) {
            if ui.pressed(key) {
                steps += step;
            }
        }
    }
    zoom(camera, ui.pointer_in(area).unwrap_or(camera.area.centre()), steps, view);
}

/// Zooms by steps of [`ZOOMS`]. The point of the world under the pixel `pivot` stays where it is.
fn zoom(camera: &mut Camera, pivot: Vec2, steps: i32, view: View) {
    let whole_world = marks::camera_for(camera.area, view.world().bounds(), 0.0).zoom;
    for _ in 0..steps.abs() {
        let closer = ZOOMS.into_iter().find(|&zoom| zoom > camera.zoom * 1.1);
        let wider =
            ZOOMS.into_iter().rfind(|&zoom| zoom < camera.zoom / 1.1).map(|zoom| zoom.max(whole_world));
        let zoom = if steps > 0 { closer } else { wider }.unwrap_or(camera.zoom);
        camera.centre = camera.centre + (pivot - camera.area.centre()) * (1.0 / camera.zoom - 1.0 / zoom);
        camera.zoom = zoom;
    }
}

/// The nearest landmark whose symbol or ground is under a pixel.
fn landmark_at(ui: &Ui, camera: Camera, view: View, pixel: Vec2) -> Option<Landmark> {
    let distance = |found: &Found| (marks::spot(ui, camera, found) - ui.in_points(pixel)).length();
    let is_under = |found: &Found| {
        distance(found) < PICK_RADIUS || found.extent.contains(camera.to_world(pixel).floor())
    };
    let nearest = view.found().filter(is_under).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.map(|found| found.landmark)
}

/// The middle of the point of interest under a pixel, unless a landmark's symbol is nearer.
fn point_at(ui: &Ui, camera: Camera, view: View, pixel: Vec2) -> Option<GridPos> {
    let distance = |pos: GridPos| (camera.to_points(ui, middle(pos)) - ui.in_points(pixel)).length();
    let points = KnownPoint::all(view).map(|point| point.rect.centre());
    let nearest = points.min_by(|a, b| distance(*a).total_cmp(&distance(*b)))?;
    let is_hidden = view.found().any(|found| distance(found.pos) < distance(nearest));
    (distance(nearest) < PICK_RADIUS / 2.0 && !is_hidden).then_some(nearest)
}

fn draw_details(ui: &mut Ui, mut area: Area, view: View, selected: Option<&Found>) {
    ui.fitted_label(area.cut_top(32.0), selected.map_or("The world", |found| found.name), theme::TITLE);
    match selected {
        Some(found) => ui.lines(&mut area, &map_details::of_landmark(view, found, ui.settings.palette)),
        None => {
            let help = "Drag or use the arrows to pan, and the wheel to zoom. \
                        Click a place to read about it, and again to walk there.";
            ui.paragraph(&mut area, help, theme::NOTE);
        }
    }
}

/// The selected journey's length and danger, in a corner of the map.
fn draw_forecast(ui: &mut Ui, map: Area, view: View, preview: &Preview) {
    let mut lines = preview.lines(view, ui.settings.palette);
    if !lines.is_empty() {
        lines.insert(0, ("The way there".into(), theme::HEADING));
        ui.tooltip(Area::new(map.x, map.y, 0.0, 0.0), map, &lines);
    }
}

/// Why there is no journey, where its forecast would be.
fn draw_refusal(ui: &mut Ui, map: Area, view: View) {
    let text = if view.floor().is_some() {
        "You cannot set out from underground."
    } else {
        "Choose where to walk first: click a place, a dungeon or a point to visit, or press Tab."
    };
    ui.tooltip(Area::new(map.x, map.y, 0.0, 0.0), map, &[(text.into(), theme::BODY.coloured(theme::GOLD))]);
}

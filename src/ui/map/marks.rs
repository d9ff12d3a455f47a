//! Landmarks and the hero, as the map marks them. Each band has both its own shape and its own colour.

use crate::adventure::{Acquaintance, Found, FoundKind, KnownPoint, Pin, TaleView, View};
use crate::base::{GridPos, Rect, Vec2};
use crate::data::words::capitalised;
use crate::data::{Band, Inhabitants};
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::theme::{self, Style};
use crate::ui::toolkit::widgets::Ui;
use crate::world::Landmark;

/// A character that marks something on a map.
#[derive(Clone, Copy)]
pub struct Symbol {
    pub shape: &'static str,
    pub style: Style,
}

impl Symbol {
    pub const fn new(shape: &'static str, size: f32, colour: Colour) -> Symbol {
        Symbol { shape, style: theme::BODY.sized(size).coloured(colour) }
    }

    fn sized(self, size: f32) -> Symbol {
        Symbol { style: self.style.sized(size), ..self }
    }

    /// `centre` is in points.
    pub fn draw(self, ui: &mut Ui, centre: Vec2) {
        ui.outlined_text(centre, self.shape, self.style);
    }
}

pub const MOUTH: Symbol = Symbol::new("▼", 16.0, theme::ORANGE);
pub const SETTLEMENT: Symbol = Symbol::new("◆", 13.0, theme::SKY);
pub const JOB: Symbol = Symbol::new("★", 20.0, theme::GOLD);
pub const PIN: Symbol = Symbol::new("◆", 15.0, theme::PARCHMENT);
pub const NEXT: Symbol = Symbol::new("▼", 18.0, Colour::hex(0xff8fd0));
/// In points. It clears a landmark's name.
const NEXT_LIFT: f32 = 42.0;
pub const POINT: Symbol = Symbol::new("✦", 14.0, theme::PARCHMENT);
pub const RUMOURED_POINT: Symbol = Symbol::new("?", 14.0, theme::GOLD);
pub const SPENT_POINT: Symbol = Symbol::new("✕", 10.0, theme::QUIET);
pub const HERO: Symbol = Symbol::new("●", 12.0, Colour::WHITE);

pub fn of_band(band: Band) -> Symbol {
    match band {
        Band::Village => Symbol::new("▲", 17.0, theme::GREEN),
        Band::Town => Symbol::new("■", 17.0, theme::TEAL),
        Band::City => Symbol::new("⬢", 22.0, theme::GOLD),
        Band::GreatCity => Symbol::new("●", 29.0, theme::PURPLE),
    }
}

fn symbol(found: &Found) -> Symbol {
    match found.what {
        FoundKind::Place { band, .. } => of_band(band),
        FoundKind::Mouth(_) => MOUTH,
    }
}

/// The word for a place that has fallen.
pub fn warning(found: &Found) -> Option<&'static str> {
    match found.what {
        FoundKind::Place { inhabitants, .. } => Inhabitants::label(inhabitants),
        FoundKind::Mouth(_) => None,
    }
}

/// Where a symbol's label may go, nearest first.
pub fn spots_round(at: Vec2) -> [Vec2; 6] {
    [18.0, -18.0, 33.0, -33.0, 48.0, 63.0].map(|down| at + Vec2::new(0.0, down))
}

/// Where a landmark is on the screen, in points.
pub fn spot(ui: &Ui, camera: Camera, found: &Found) -> Vec2 {
    camera.to_points(ui, middle(found.pos))
}

/// Draws symbols with names. A name that would cover another is left out, unless it is the selected one.
pub fn landmarks(ui: &mut Ui, camera: Camera, view: View, selected: Option<Landmark>) {
    ui.list.clip = Some(camera.area);
    let mut all: Vec<Found> = view.found().collect();
    all.sort_by_key(|found| Some(found.landmark) != selected);
    for found in all.iter().rev() {
        let at = spot(ui, camera, found);
        let symbol = symbol(found);
        if Some(found.landmark) == selected {
            Symbol::new("◯", symbol.style.size * 0.7 + 18.0, Colour::WHITE)
                .draw(ui, at - Vec2::new(0.0, 1.0));
        }
        symbol.draw(ui, at);
        ui.kept_clear.push(Area::around(at, symbol.style.size * 0.7, symbol.style.size * 0.7));
    }
    for found in &all {
        let at = spot(ui, camera, found);
        let offset = Vec2::new(0.0, symbol(found).style.size / 2.0 + 13.0);
        let style = match (&found.what, warning(found)) {
            (FoundKind::Mouth(_), _) => theme::HEADING.sized(13.0).coloured(theme::ORANGE),
            (_, Some(_)) => theme::HEADING.sized(15.0).coloured(theme::RED),
            _ => theme::HEADING.sized(15.0),
        };
        if Some(found.landmark) == selected {
            ui.kept_clear.retain(|it| !it.overlaps(Area::around(at - offset, 160.0, 16.0)));
        }
        ui.map_label([at - offset, at + offset], found.name, style);
        if let Some(label) = warning(found) {
            ui.map_label([at + offset, at + offset * 1.7], label, style.sized(12.0));
        }
    }
    if let (_, Some(neighbour)) = view.first_road() {
        let at = camera.to_points(ui, middle(neighbour.rect.centre()));
        RUMOURED_POINT.sized(18.0).draw(ui, at);
        ui.map_label(spots_round(at), &neighbour.name, theme::HEADING.sized(15.0));
    }
    ui.list.clip = None;
}

/// Draws the dungeons' mouths small and with no names.
pub fn mouths(ui: &mut Ui, camera: Camera, view: View) {
    ui.list.clip = Some(camera.area);
    for found in view.found().filter(|found| matches!(found.what, FoundKind::Mouth(_))) {
        let at = spot(ui, camera, &found);
        MOUTH.sized(12.0).draw(ui, at);
    }
    ui.list.clip = None;
}

/// Draws a planned way as a line through every few of its grids.
pub fn route(ui: &mut Ui, camera: Camera, steps: &[GridPos]) {
    let stride = (6.0 / camera.zoom).ceil() as usize;
    let grids = steps.iter().step_by(stride.max(1)).chain(steps.last());
    let points: Vec<Vec2> = grids.map(|&pos| camera.to_screen(middle(pos))).collect();
    ui.list.clip = Some(camera.area);
    for (width, colour) in [(4.5, theme::INK), (2.2, theme::SKY)] {
        for pair in points.windows(2) {
            ui.stroke(pair[0], pair[1], width, colour);
        }
    }
    ui.list.clip = None;
}

/// Draws a dashed line between two pixels.
pub fn dashes(ui: &mut Ui, from: Vec2, to: Vec2, colour: Colour) {
    let dashes = ((to - from).length() / (12.0 * ui.scale)).ceil();
    for (width, colour) in [(5.0, theme::INK), (2.5, colour)] {
        for dash in (0..dashes as u16).map(f32::from) {
            ui.stroke(from.lerp(to, dash / dashes), from.lerp(to, (dash + 0.45) / dashes), width, colour);
        }
    }
}

pub fn settlements(ui: &mut Ui, camera: Camera, view: View) {
    ui.list.clip = Some(camera.area);
    for (settlement, is_angry) in view.settlements() {
        let at = camera.to_points(ui, middle(settlement.rect.centre()));
        let style = if is_angry { SETTLEMENT.style.coloured(theme::RED) } else { SETTLEMENT.style };
        ui.outlined_text(at, SETTLEMENT.shape, style);
        if camera.zoom >= 2.0 * ui.scale || ui.hovers(Area::around(at, 24.0, 24.0)) {
            let name = format!("{}{}", settlement.kind.name(), if is_angry { ", angry" } else { "" });
            ui.map_label(spots_round(at), &name, style.sized(12.0));
        }
    }
    ui.list.clip = None;
}

fn point_symbol(point: KnownPoint) -> Symbol {
    match point.acquaintance() {
        Acquaintance::Rumoured => RUMOURED_POINT,
        Acquaintance::Seen | Acquaintance::Visited => POINT,
        Acquaintance::Spent => SPENT_POINT,
    }
}

/// Draws the points of interest. One is selected by any grid of it.
pub fn points(ui: &mut Ui, camera: Camera, view: View, selected: Option<GridPos>) {
    ui.list.clip = Some(camera.area);
    for point in KnownPoint::within(view, camera.rect()) {
        let at = camera.to_points(ui, middle(point.rect.centre()));
        let symbol = point_symbol(point);
        let is_selected = selected.is_some_and(|pos| point.rect.contains(pos));
        if is_selected {
            Symbol::new("◯", 26.0, Colour::WHITE).draw(ui, at - Vec2::new(0.0, 1.0));
        }
        symbol.draw(ui, at);
    }
    ui.list.clip = None;
}

/// Names the point that is selected or under the pointer and, on a close map, the others that there is room for.
pub fn point_names(ui: &mut Ui, camera: Camera, view: View, selected: Option<GridPos>) {
    ui.list.clip = Some(camera.area);
    for point in KnownPoint::within(view, camera.rect()) {
        let at = camera.to_points(ui, middle(point.rect.centre()));
        let is_pointed_at =
            selected.is_some_and(|pos| point.rect.contains(pos)) || ui.hovers(Area::around(at, 18.0, 18.0));
        if is_pointed_at || camera.zoom >= 3.0 * ui.scale {
            let (name, style) = (capitalised(&point.piece.name), point_symbol(point).style.sized(12.0));
            if is_pointed_at {
                ui.outlined_text(at - Vec2::new(0.0, 19.0), &name, style);
            } else {
                ui.map_label(spots_round(at), &name, style);
            }
        }
    }
    ui.list.clip = None;
}

/// Draws a star where each unfinished job is, and where settlers wait. One that is off the map is shown on its edge.
pub fn jobs(ui: &mut Ui, camera: Camera, view: View, with_names: bool) {
    let mut goals: Vec<(GridPos, String)> = Vec::new();
    for job in view.jobs().iter().filter(|job| !job.is_done()) {
        goals.push((view.trail_of(job), format!("{} ({})", view.narrator().job_title(job), job.state())));
    }
    goals.extend(view.waiting_settlers().map(|pos| (pos, "Settlers".into())));
    ui.list.clip = Some(camera.area);
    for (pos, name) in goals {
        let star = Area::around(camera.to_screen(middle(pos)), 18.0 * ui.scale, 18.0 * ui.scale);
        let at = ui.in_points(star.kept_in(camera.area).centre());
        if with_names {
            JOB.draw(ui, at);
            ui.map_label(spots_round(at), &name, theme::KEY.sized(12.0));
        } else {
            JOB.sized(14.0).draw(ui, at);
        }
    }
    ui.list.clip = None;
}

/// Draws the pins that are on this part of the map.
pub fn pins(ui: &mut Ui, camera: Camera, view: View, with_names: bool) {
    ui.list.clip = Some(camera.area);
    for pin in Pin::all(view) {
        let at = camera.to_points(ui, middle(pin.pos));
        PIN.draw(ui, at);
        if with_names {
            ui.map_label(spots_round(at), &pin.label, PIN.style.sized(12.0));
        }
    }
    ui.list.clip = None;
}

/// Points at where the next step leads, from the map's edge if that is beyond it.
pub fn next_step(ui: &mut Ui, camera: Camera, view: View, with_name: bool) {
    let target = camera.to_screen(middle(TaleView::of(view).next_step().pos));
    let (mark, lift) = if with_name { (NEXT, NEXT_LIFT) } else { (NEXT.sized(13.0), 9.0) };
    let room = Area::around(target - Vec2::new(0.0, lift * ui.scale), 36.0 * ui.scale, 2.0 * lift * ui.scale);
    let at = ui.in_points(room.kept_in(camera.area).centre());
    ui.list.clip = Some(camera.area);
    mark.draw(ui, at);
    if with_name {
        ui.kept_clear.push(Area::around(at, 14.0, 14.0));
        ui.map_label(
            [at - Vec2::new(0.0, 16.0), at + Vec2::new(28.0, 0.0), at - Vec2::new(28.0, 0.0)],
            "next",
            theme::KEY.sized(12.0).coloured(mark.style.colour),
        );
    }
    ui.list.clip = None;
}

/// Draws the hero's dot. `at` is in grids.
pub fn hero(ui: &mut Ui, camera: Camera, at: Vec2) {
    ui.list.clip = Some(camera.area);
    let centre = camera.to_points(ui, at);
    HERO.draw(ui, centre);
    ui.list.clip = None;
}

/// The camera that shows all of `grids` in `area`, with `margin` pixels to spare.
pub fn camera_for(area: Area, grids: Rect, margin: f32) -> Camera {
    let zoom = ((area.w - 2.0 * margin) / grids.w as f32).min((area.h - 2.0 * margin) / grids.h as f32);
    Camera { area, centre: grids.centre().vec(), zoom: zoom.max(0.01) }
}

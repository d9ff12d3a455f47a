//! Landmarks and the hero, as the map marks them. Each band has both its own shape and its own colour.

use crate::adventure::{Found, FoundKind, View};
use crate::base::Vec2;
use crate::data::{Band, Inhabitants};
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::theme::{self, Style};
use crate::ui::toolkit::widgets::Ui;
use crate::world::Landmark;

pub type Symbol = (&'static str, Style);

pub const MOUTH: Symbol = ("▼", theme::BODY.sized(16.0).coloured(theme::ORANGE));

pub const SETTLEMENT: Symbol = ("◆", theme::BODY.sized(13.0).coloured(theme::SKY));
pub const JOB: Symbol = ("★", theme::BODY.sized(20.0).coloured(theme::GOLD));

pub fn of_band(band: Band) -> Symbol {
    let (shape, size, colour) = match band {
        Band::Village => ("▲", 17.0, theme::GREEN),
        Band::Town => ("■", 17.0, theme::TEAL),
        Band::City => ("⬢", 22.0, theme::GOLD),
        Band::GreatCity => ("●", 29.0, theme::PURPLE),
    };
    (shape, theme::BODY.sized(size).coloured(colour))
}

pub fn symbol(found: &Found) -> Symbol {
    match found.what {
        FoundKind::Place { band, .. } => of_band(band),
        FoundKind::Mouth(_) => MOUTH,
    }
}

pub fn warning(found: &Found) -> Option<&'static str> {
    match found.what {
        FoundKind::Place { inhabitants, .. } => Inhabitants::label(inhabitants),
        FoundKind::Mouth(_) => None,
    }
}

/// Where a landmark is on the screen, in points.
pub fn spot(ui: &Ui, camera: Camera, found: &Found) -> Vec2 {
    ui.in_points(camera.to_screen(middle(found.pos)))
}

/// Symbols with names. A name that would cover another is left out, unless it is the chosen one.
pub fn landmarks(ui: &mut Ui, camera: Camera, view: View, chosen: Option<Landmark>) {
    ui.list.clip = Some(camera.area);
    let mut found: Vec<Found> = view.found().collect();
    found.sort_by_key(|found| Some(found.landmark) != chosen);
    for found in found.iter().rev() {
        let (at, (shape, style)) = (spot(ui, camera, found), symbol(found));
        if Some(found.landmark) == chosen {
            ui.edged(
                at - Vec2::new(0.0, 1.0),
                "◯",
                theme::BODY.sized(style.size * 0.7 + 18.0).coloured(Colour::WHITE),
            );
        }
        ui.edged(at, shape, style);
    }
    let mut named: Vec<Area> = Vec::new();
    for found in &found {
        let (at, rise) = (spot(ui, camera, found), Vec2::new(0.0, symbol(found).1.size / 2.0 + 13.0));
        let style = match (&found.what, warning(found)) {
            (FoundKind::Mouth(_), _) => theme::HEADING.sized(13.0).coloured(theme::ORANGE),
            (_, Some(_)) => theme::HEADING.sized(15.0).coloured(theme::RED),
            _ => theme::HEADING.sized(15.0),
        };
        let area = Area::around(at - rise, ui.width(found.name, style), 18.0);
        if named.iter().all(|other| !other.overlaps(area)) {
            named.push(area);
            ui.edged(area.centre(), found.name, style);
            warning(found).into_iter().for_each(|label| ui.edged(at + rise, label, style.sized(12.0)));
        }
    }
    ui.list.clip = None;
}

/// Between two pixels.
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
    for (settlement, angry) in view.settlements() {
        let at = ui.in_points(camera.to_screen(middle(settlement.rect.centre())));
        let style = if angry { SETTLEMENT.1.coloured(theme::RED) } else { SETTLEMENT.1 };
        ui.edged(at, SETTLEMENT.0, style);
        if camera.zoom >= 2.0 * ui.scale || ui.hovers(Area::around(at, 24.0, 24.0)) {
            ui.edged(
                at - Vec2::new(0.0, 17.0),
                &format!("{}{}", settlement.kind.name(), if angry { ", angry" } else { "" }),
                style.sized(12.0),
            );
        }
    }
    ui.list.clip = None;
}

/// A star where each unfinished job is, and where settlers wait. One that is off the map's edge is shown on it.
pub fn jobs(ui: &mut Ui, camera: Camera, view: View, named: bool) {
    ui.list.clip = Some(camera.area);
    let jobs = view
        .jobs()
        .iter()
        .filter(|job| !job.is_done())
        .map(|job| (view.trail_of(job), format!("{} ({})", job.title, job.state())));
    for (pos, name) in jobs.chain(view.waiting_settlers().map(|pos| (pos, "Settlers".into()))) {
        let star = Area::around(camera.to_screen(middle(pos)), 18.0 * ui.scale, 18.0 * ui.scale);
        let at = ui.in_points(star.kept_in(camera.area).centre());
        ui.edged(at, JOB.0, if named { JOB.1 } else { JOB.1.sized(14.0) });
        if named {
            ui.edged(
                at + Vec2::new(
                    0.0,
                    36.0 - 17.0 * f32::from(view.found().all(|it| it.pos.steps_to(pos) > 24)),
                ),
                &name,
                theme::KEY.sized(12.0),
            );
        }
    }
    ui.list.clip = None;
}

/// `at` is in grids.
pub fn hero(ui: &mut Ui, camera: Camera, at: Vec2) {
    ui.list.clip = Some(camera.area);
    let at = ui.in_points(camera.to_screen(at));
    ui.edged(at, "●", theme::BODY.sized(12.0).coloured(Colour::WHITE));
    ui.list.clip = None;
}

/// The camera that shows all of `grids` in `area`, with `margin` pixels to spare.
pub fn fitted(area: Area, grids: crate::base::Rect, margin: f32) -> Camera {
    let zoom = ((area.w - 2.0 * margin) / grids.w as f32).min((area.h - 2.0 * margin) / grids.h as f32);
    Camera { area, centre: grids.centre().vec(), zoom: zoom.max(0.01) }
}

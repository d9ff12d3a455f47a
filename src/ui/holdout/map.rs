//! The desert's map: a square for each zone, as the citizen last heard of it.

use super::action::UiAction;
use super::sprites::landmark_sprite;
use super::talk::Gestures;
use super::words;
use crate::base::{BLOCK, BlockPos, Rect, Vec2};
use crate::data::words::{capitalised, counted};
use crate::holdout::{Command, Landmark, Place, SeatView, ZoneNote, text, zones_apart};
use crate::ui::map::marks;
use crate::ui::toolkit::camera::Camera;
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::input::{Input, Key};
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Line, Ui, gap};

const FRESH: Colour = Colour::hex(0xd9b877);
const PICKED_OVER: Colour = Colour::hex(0x8a7458);
const UNKNOWN: Colour = Colour::hex(0x342f45);
/// The zombies that one citizen can hold a zone against.
const HARMLESS_ZOMBIES: u16 = 2;
/// A square of more points than this has room for numbers and signs.
const DETAILED_SQUARE: f32 = 19.0;
const LEGEND: &str = "A number counts the zombies last seen, × means that only scrap is left, ✝ is a soul, and ! is a call for help. Dark zones are unknown.";

pub fn zone_colour(view: &SeatView, zone: BlockPos) -> Colour {
    if zone == view.town_zone() {
        return theme::TEAL;
    }
    let Some(note) = view.note(zone) else { return UNKNOWN };
    let ground = if note.searched_out { PICKED_OVER } else { FRESH };
    let danger = f32::from(note.zombies.saturating_sub(HARMLESS_ZOMBIES)) / 12.0;
    ground.mixed(theme::BLOOD, danger.min(0.7))
}

/// The names of those who have called for help from a zone today, and are still out.
fn cries_for_help_from(view: &SeatView, zone: BlockPos) -> impl Iterator<Item = &str> {
    let cries = view.calls().filter(move |(post, _)| post.is_cry_for_help() && post.zone == Some(zone));
    let authors = cries.map(|(post, _)| view.neighbour(post.seat));
    authors.filter(|it| !it.is_inside && it.is_alive()).map(|it| view.name(it.seat))
}

fn describe_note(view: &SeatView, note: &ZoneNote) -> Vec<Line> {
    let when = if note.day == view.day { "today".into() } else { format!("on day {}", note.day) };
    let colour = if note.zombies > HARMLESS_ZOMBIES { theme::ORANGE } else { theme::PARCHMENT };
    let finds = if note.searched_out { "Only scrap is left." } else { "It is worth searching." };
    let mut lines = vec![
        (format!("{}, {when}.", capitalised(&words::zombies(note.zombies))), theme::BODY.coloured(colour)),
        (finds.into(), theme::BODY),
    ];
    if note.has_soul {
        lines.push(("A lost soul wanders there.".into(), theme::BODY.coloured(theme::SKY)));
    }
    if note.ground_items > 0 {
        lines.push((format!("Left on the ground: {}.", counted(note.ground_items, "thing")), theme::BODY));
    }
    lines
}

pub fn describe_zone(view: &SeatView, zone: BlockPos) -> Vec<Line> {
    let name = match view.landmark(zone) {
        Some(Landmark::Town) => view.town.name.clone(),
        Some(Landmark::Mound { digs }) => format!("A buried ruin: {} to dig", counted(*digs, "point")),
        Some(Landmark::Ruin(ruin)) => capitalised(&view.data.holdout.ruins[ruin].name),
        Some(Landmark::GreatRuin) => "A great ruin".into(),
        None => "Open desert".into(),
    };
    let mut lines =
        vec![(name, theme::HEADING), (capitalised(&text::bearing(view, zone)), theme::NOTE), gap()];
    match view.note(zone) {
        _ if zone == view.town_zone() => {}
        Some(note) => lines.extend(describe_note(view, note)),
        None => lines.push(("Nobody has come back with news of it.".into(), theme::NOTE)),
    }
    for name in cries_for_help_from(view, zone) {
        lines.push((format!("{name} has called for help from there."), theme::BODY.coloured(theme::RED)));
    }
    let round_trip = zones_apart(zone, view.zone()) + view.distance_home(zone);
    let points = view.points_in_reach();
    let colour = if round_trip > points { theme::RED } else { theme::GREEN };
    let cost = format!("There and home takes {round_trip} of your {}.", counted(points, "point"));
    lines.push((cost, theme::BODY.coloured(colour)));
    lines
}

/// A zone's square, in points.
fn square(ui: &Ui, camera: Camera, zone: BlockPos) -> Area {
    let side = camera.zoom * BLOCK as f32 / ui.scale;
    Area::around(ui.in_points(camera.area_of(zone.rect()).centre()), side, side)
}

/// Draws no more detail than the square has room for.
fn draw_signs(ui: &mut Ui, square: Area, view: &SeatView, zone: BlockPos) {
    let side = square.w;
    let at = |east: f32, south: f32| square.centre() + Vec2::new(side * east, side * south);
    let style = theme::KEY.sized((side * 0.32).clamp(10.0, 14.0)).coloured(theme::BRIGHT);
    if let Some(note) = view.note(zone).filter(|_| side > DETAILED_SQUARE) {
        if note.zombies > 0 {
            ui.outlined_text(at(0.25, 0.25), &note.zombies.to_string(), style);
        }
        if note.searched_out && zone != view.town_zone() {
            ui.outlined_text(at(-0.27, 0.25), "×", style.coloured(theme::QUIET));
        }
        if note.has_soul {
            ui.outlined_text(at(0.25, -0.25), "✝", style.coloured(theme::SKY));
        }
    }
    if cries_for_help_from(view, zone).next().is_some() {
        ui.outlined_text(at(-0.25, -0.2), "!", theme::KEY.sized(side.min(30.0) * 0.7).coloured(theme::RED));
    }
}

/// Fits `grids` into the area, and returns the camera that does so.
fn draw(ui: &mut Ui, area: Area, view: &SeatView, grids: Rect, gestures: &Gestures) -> Camera {
    let camera = marks::camera_for(ui.in_pixels(area), grids, 0.0);
    let zones = camera.rect().blocks().filter(|&zone| view.bounds.contains(zone));
    let squares: Vec<(BlockPos, Area)> = zones.map(|zone| (zone, square(ui, camera, zone))).collect();
    ui.fill(area, theme::SUNKEN);
    ui.list.clip = Some(camera.area);
    for &(zone, square) in &squares {
        ui.fill(square.inset(0.5, 0.5), zone_colour(view, zone));
    }
    for &(zone, square) in &squares {
        if let Some(landmark) = view.landmark(zone) {
            ui.icon(square.inset(square.w * 0.16, square.h * 0.16), landmark_sprite(view, landmark));
        }
    }
    for &(zone, square) in &squares {
        draw_signs(ui, square, view, zone);
    }
    for (seat, zone) in gestures.pointers() {
        let square = square(ui, camera, zone);
        ui.outline(square, theme::SKY);
        ui.outline(square.inset(1.0, 1.0), theme::SKY);
        if square.w > DETAILED_SQUARE {
            let above = Vec2::new(square.centre().x, square.y - 7.0);
            ui.outlined_text(above, view.name(seat), theme::KEY.sized(12.0).coloured(theme::SKY));
        }
    }
    marks::hero(ui, camera, view.zone().centre().vec());
    ui.list.clip = None;
    ui.outline(area, theme::BORDER);
    camera
}

/// The zones near the citizen.
pub fn minimap(ui: &mut Ui, area: Area, view: &SeatView, gestures: &Gestures) {
    draw(ui, area, view, view.zone().rect().grown(4 * BLOCK), gestures);
}

/// The whole map, on which the keys or the mouse pick a zone to walk to.
pub fn show(
    ui: &mut Ui,
    within: Area,
    view: &SeatView,
    picked: &mut BlockPos,
    gestures: &Gestures,
) -> Option<UiAction> {
    let mut dialog = ui.dialog(within, (920.0, 690.0), "The desert");
    let map = dialog.body.cut_left(dialog.body.h);
    let width = view.bounds.side * BLOCK;
    let camera = draw(ui, map, view, Rect::new(0, 0, width, width), gestures);

    let has_pointer_moved = matches!(ui.input, Some(Input::Pointer(_) | Input::ButtonDown(_)));
    let pointed =
        ui.pointer_in(map).filter(|_| has_pointer_moved).map(|it| camera.to_world(it).floor().block());
    let stepped_to = ui.take_step().map(|dir| picked.step(dir));
    if let Some(zone) = stepped_to.or(pointed).filter(|&zone| view.bounds.contains(zone)) {
        *picked = zone;
    }
    let cursor = square(ui, camera, *picked);
    for (inset, colour) in [(0.0, theme::BRIGHT), (1.0, theme::BRIGHT), (2.0, theme::INK)] {
        ui.outline(cursor.inset(inset, inset), colour);
    }

    let mut card = dialog.body.inset(10.0, 0.0).moved(10.0, 0.0);
    ui.paragraph(&mut card.cut_bottom(90.0), LEGEND, theme::SMALL);
    ui.lines(&mut card, &describe_zone(view, *picked));
    let walks = ui.button(&mut dialog.keys, Key::Enter, "Walk there") || ui.clicked(map);
    if view.sharing.is_some() && ui.button(&mut dialog.keys, Key::Char('P'), "Point it out to everybody") {
        return Some(Command::Point(*picked).into());
    }
    let closes =
        ui.button(&mut dialog.keys, Key::Escape, "Close") || ui.pressed(ui.settings.keys.key(Action::Map));
    if walks && !matches!(view.me.place, Place::Ruin(_)) {
        Some(UiAction::TravelTo(*picked))
    } else {
        closes.then_some(UiAction::Close)
    }
}

//! The desert's map: a square for each zone, as the town last heard of it.

use super::{UiAction, vistas, words};
use crate::base::{BLOCK, BlockPos, Rect, Vec2};
use crate::data::Sprite;
use crate::data::words::capitalised;
use crate::holdout::{Call, Landmark, Place, View, zones_apart};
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

pub fn zone_colour(view: View, zone: BlockPos) -> Colour {
    match view.note(zone) {
        _ if zone == view.centre() => theme::TEAL,
        Some(note) => if note.searched_out { PICKED_OVER } else { FRESH }
            .mixed(theme::BLOOD, (f32::from(note.zombies.saturating_sub(2)) / 12.0).min(0.7)),
        None => UNKNOWN,
    }
}

pub fn landmark_sprite(view: View, landmark: &Landmark) -> Sprite {
    let kit = &view.data.kit;
    let family = match landmark {
        Landmark::Town => &kit.town,
        Landmark::Mound(_) => &kit.mound,
        Landmark::Ruin(ruin) => &ruin.sprite,
        Landmark::GreatRuin => &kit.great_ruin,
    };
    vistas::sprite(view, family)
}

/// Those who have called for help from a zone today, and are still out.
fn callers<'a>(view: View<'a>, zone: BlockPos) -> impl Iterator<Item = &'a str> {
    let calls =
        view.calls().filter(move |(post, call)| post.zone == Some(zone) && **call == Call::Rescue(post.seat));
    calls
        .map(move |(post, _)| view.neighbour(post.seat))
        .filter(|it| !it.is_inside && it.death.is_none())
        .map(|it| it.name)
}

pub fn about(view: View, zone: BlockPos) -> Vec<Line> {
    let name = match view.landmark(zone) {
        Some(Landmark::Town) => view.town.name.clone(),
        Some(Landmark::Mound(left)) => format!("A buried ruin: {} to dig", words::counted(left, "point")),
        Some(Landmark::Ruin(ruin)) => capitalised(&ruin.name),
        Some(Landmark::GreatRuin) => "A great ruin".into(),
        None => "Open desert".into(),
    };
    let there = zones_apart(zone, view.zone());
    let (trip, has) = (there + view.distance_home(zone), view.points_in_reach());
    let mut lines = vec![(name, theme::HEADING), (capitalised(&view.bearing(zone)), theme::NOTE), gap()];
    match view.note(zone).filter(|_| zone != view.centre()) {
        Some(note) => {
            let seen = if note.day == view.day { "today".into() } else { format!("on day {}", note.day) };
            lines.push((
                format!("{}, {seen}.", capitalised(&words::zombies(note.zombies))),
                theme::BODY.coloured(if note.zombies > 2 { theme::ORANGE } else { theme::PARCHMENT }),
            ));
            lines.push((
                if note.searched_out { "Only scrap is left." } else { "It is worth searching." }.into(),
                theme::BODY,
            ));
            lines.extend(
                note.has_soul
                    .then(|| ("A lost soul wanders there.".into(), theme::BODY.coloured(theme::SKY))),
            );
            lines.extend((note.lying > 0).then(|| {
                (format!("Left on the ground: {}.", words::counted(note.lying, "thing")), theme::BODY)
            }));
        }
        None => lines.extend(
            (zone != view.centre()).then(|| ("Nobody has come back with news of it.".into(), theme::NOTE)),
        ),
    }
    lines.extend(
        callers(view, zone).map(|name| {
            (format!("{name} has called for help from there."), theme::BODY.coloured(theme::RED))
        }),
    );
    lines.push((
        format!("There and home takes {trip} of your {has} points."),
        theme::BODY.coloured(if trip > has { theme::RED } else { theme::GREEN }),
    ));
    lines
}

/// Returns the camera, and draws no more detail than the squares have room for.
fn draw(ui: &mut Ui, area: Area, view: View, zones: Rect) -> Camera {
    let camera = marks::fitted(ui.in_pixels(area), zones, 0.0);
    let side = camera.zoom * BLOCK as f32 / ui.scale;
    ui.fill(area, theme::WELL);
    ui.list.clip = Some(camera.area);
    let square = |ui: &Ui, zone: BlockPos| {
        Area::around(ui.in_points(camera.area_of(zone.rect()).centre()), side, side)
    };
    let shown = || camera.rect().blocks().filter(|&zone| view.holds(zone));
    shown().for_each(|zone| ui.fill(square(ui, zone).inset(0.5, 0.5), zone_colour(view, zone)));
    for (zone, landmark) in shown().filter_map(|zone| Some((zone, view.landmark(zone)?))) {
        ui.icon(square(ui, zone).inset(side * 0.16, side * 0.16), landmark_sprite(view, &landmark));
    }
    for zone in shown() {
        let (middle, note) = (square(ui, zone).centre(), view.note(zone).filter(|_| side > 19.0));
        let style = theme::KEY.sized((side * 0.32).clamp(10.0, 14.0)).coloured(theme::BRIGHT);
        if let Some(note) = note.filter(|it| it.zombies > 0) {
            ui.edged(middle + Vec2::new(side * 0.25, side * 0.25), &note.zombies.to_string(), style);
        }
        if note.is_some_and(|it| it.searched_out) && zone != view.centre() {
            ui.edged(middle + Vec2::new(-side * 0.27, side * 0.25), "×", style.coloured(theme::QUIET));
        }
        if note.is_some_and(|it| it.has_soul) {
            ui.edged(middle + Vec2::new(side * 0.25, -side * 0.25), "✝", style.coloured(theme::SKY));
        }
        if callers(view, zone).next().is_some() {
            ui.edged(
                middle - Vec2::new(side * 0.25, side * 0.2),
                "!",
                theme::KEY.sized(side.min(30.0) * 0.7).coloured(theme::RED),
            );
        }
    }
    marks::hero(ui, camera, view.zone().centre().vec());
    ui.list.clip = None;
    ui.outline(area, theme::BORDER);
    camera
}

pub fn small(ui: &mut Ui, area: Area, view: View) {
    draw(ui, area, view, view.zone().rect().grown(4 * BLOCK));
}

pub fn show(ui: &mut Ui, within: Area, view: View, picked: &mut BlockPos) -> Option<UiAction> {
    let mut dialog = ui.dialog(within, (920.0, 690.0), "The desert");
    let chart = dialog.body.cut_left(dialog.body.h);
    let camera = draw(ui, chart, view, Rect::new(0, 0, view.side() * BLOCK, view.side() * BLOCK));
    let pointed = ui
        .pointer
        .filter(|_| ui.hovers(chart) && matches!(ui.input, Some(Input::Pointer(_) | Input::ButtonDown(_))));
    let wanted =
        ui.take_step().map(|dir| picked.step(dir)).or(pointed.map(|it| camera.to_world(it).floor().block()));
    *picked = wanted.filter(|&zone| view.holds(zone)).unwrap_or(*picked);
    let side = camera.zoom * BLOCK as f32 / ui.scale;
    let square = Area::around(ui.in_points(camera.area_of(picked.rect()).centre()), side, side);
    [(0.0, theme::BRIGHT), (1.0, theme::BRIGHT), (2.0, theme::INK)]
        .into_iter()
        .for_each(|(by, colour)| ui.outline(square.inset(by, by), colour));

    let mut card = dialog.body.inset(10.0, 0.0).moved(10.0, 0.0);
    let legend = "A number counts the zombies last seen, × means that only scrap is left, ✝ is a soul, and ! is a call for help. Dark zones are unknown.";
    ui.paragraph(&mut card.cut_bottom(90.0), legend, theme::SMALL);
    ui.lines(&mut card, &about(view, *picked));
    let walks = (ui.hint(&mut dialog.keys, Key::Enter, "Walk there") || ui.clicked(chart))
        && !matches!(view.me.place, Place::Ruin(_));
    let closes =
        ui.hint(&mut dialog.keys, Key::Escape, "Close") || ui.pressed(ui.settings.keys.key(Action::Map));
    walks.then_some(UiAction::Trek(*picked)).or(closes.then_some(UiAction::Close))
}

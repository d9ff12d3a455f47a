//! The sidebar's small map: the country round the hero, or the plan of a floor.

use super::{Overlay, UiAction, closes};
use crate::adventure::View;
use crate::base::{GridPos, Rect, Vec2};
use crate::data::TileKind;
use crate::ui::map::{Chart, marks};
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::{Area, Colour, Paint, Quad, Sheet};
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::text::SOLID;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;

fn plan(ui: &mut Ui, camera: Camera, view: View) {
    let colour = |pos| {
        Some(match view.tile(pos)?.kind {
            TileKind::Gate => theme::BORDER,
            TileKind::Deep | TileKind::Shallows => Colour::hex(0x35608f),
            TileKind::Lava => theme::ORANGE,
            TileKind::Wall | TileKind::Rock => Colour::hex(0x7b7f96),
            _ => Colour::hex(0x383a52),
        })
    };
    let (bounds, quads) = (view.bounds(), ui.list.batch(Sheet::Glyphs, Paint::Plain));
    quads.push(Quad::new(camera.area, SOLID, theme::WELL));
    for y in bounds.y..bounds.bottom() {
        let row: Vec<_> = (bounds.x..bounds.right()).map(|x| colour(GridPos::new(x, y))).collect();
        let mut x = bounds.x;
        for run in row.chunk_by(|a, b| a == b) {
            quads.extend(run[0].map(|colour| {
                Quad::new(camera.area_of(Rect::new(x, y, run.len() as i32, 1)), SOLID, colour)
            }));
            x += run.len() as i32;
        }
    }
    quads.extend(
        view.loot().map(|(pos, _)| Quad::new(camera.area_of(Rect::at(pos, 1, 1)), SOLID, theme::GOLD)),
    );
    for pos in bounds.grids() {
        let mark = match view.tile(pos).map(|tile| tile.kind) {
            Some(TileKind::WayDown) => "▼",
            Some(TileKind::WayUp) => "▲",
            _ => continue,
        };
        ui.edged(
            ui.in_points(camera.to_screen(middle(pos))),
            mark,
            marks::MOUTH.1.sized(11.0).coloured(if mark == "▲" { theme::SKY } else { theme::ORANGE }),
        );
    }
}

/// A click opens the world map, or on a floor walks there.
pub fn show(ui: &mut Ui, area: Area, view: View, chart: &Chart, hero: Vec2) -> Option<UiAction> {
    let pixels = ui.in_pixels(area);
    let camera = match view.floor() {
        Some(_) => marks::fitted(pixels, view.bounds(), 1.0),
        None => Camera { area: pixels, centre: hero, zoom: ui.scale * 1.25 },
    };
    if view.floor().is_some() {
        plan(ui, camera, view);
    } else {
        chart.draw_land(ui, camera);
        ui.list.clip = Some(camera.area);
        for found in view.found().filter(|found| marks::symbol(found).0 == marks::MOUTH.0) {
            ui.edged(marks::spot(ui, camera, &found), marks::MOUTH.0, marks::MOUTH.1.sized(12.0));
        }
        marks::settlements(ui, camera, view);
        marks::jobs(ui, camera, view, false);
    }
    for pos in view.threats().map(|threat| threat.pos).chain(view.last_holders()) {
        ui.fill(Area::around(ui.in_points(camera.to_screen(middle(pos))), 4.0, 4.0), theme::RED);
    }
    marks::hero(ui, camera, hero);
    ui.outline(area, if ui.hovers(area) { theme::GOLD } else { theme::BORDER });
    let pointed = camera.to_world(ui.pointer.filter(|_| ui.clicked(area))?).floor();
    Some(if view.floor().is_some() { UiAction::WalkTo(pointed) } else { UiAction::Act(Action::Map) })
}

pub fn enlarged(ui: &mut Ui, within: Area, view: View, chart: &Chart, hero: Vec2) -> Option<UiAction> {
    let title = view.floor().map(|it| format!("{}, depth {}", view.dungeon(it.mouth).name, it.depth));
    let mut dialog = ui.dialog(within, (920.0, 660.0), &title.unwrap_or_default());
    let walks = show(ui, dialog.body, view, chart, hero);
    let leaves = ui.hint(&mut dialog.keys, ui.settings.keys.key(Action::Map), "The world");
    walks
        .or(closes(ui, &mut dialog.keys))
        .or(leaves.then(|| UiAction::Open(Overlay::Map(Default::default()))))
}

//! The sidebar's small map: the country round the hero, or the whole of a floor.

use super::action::{Overlay, UiAction, close_button};
use super::words;
use crate::adventure::{KnownPiece, RuleView, View, WarView};
use crate::base::{GridPos, Rect, Vec2};
use crate::data::TileKind;
use crate::ui::map::marks::Symbol;
use crate::ui::map::{Chart, marks, outdoors};
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::{Area, Colour, Paint, Quad, Texture};
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::text::SOLID;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;

const WAY_DOWN: Symbol = Symbol::new("▼", 11.0, theme::ORANGE);
const WAY_UP: Symbol = Symbol::new("▲", 11.0, theme::SKY);
const LOOT: Colour = theme::GOLD;
const TRAP: Colour = theme::PURPLE;
const LEGEND: [(Symbol, &str); 6] = [
    (WAY_DOWN, "down"),
    (WAY_UP, "up"),
    (Symbol::new("■", 13.0, LOOT), "loot"),
    (Symbol::new("■", 13.0, TRAP), "trap"),
    (marks::POINT, "to visit"),
    (marks::SPENT_POINT, "spent"),
];

fn tile_colour(kind: TileKind) -> Colour {
    match kind {
        TileKind::Gate => theme::BORDER,
        TileKind::Deep | TileKind::Shallows => Colour::hex(0x35608f),
        TileKind::Lava => theme::ORANGE,
        TileKind::Wall | TileKind::Rock => Colour::hex(0x7b7f96),
        _ => Colour::hex(0x383a52),
    }
}

fn draw_floor(ui: &mut Ui, camera: Camera, view: View) {
    let bounds = view.bounds();
    let quads = ui.list.batch(Texture::Glyphs, Paint::Plain);
    quads.push(Quad::new(camera.area, SOLID, theme::SUNKEN));
    for y in bounds.y..bounds.bottom() {
        let colour_at = |x| view.tile(GridPos::new(x, y)).map(|tile| tile_colour(tile.kind));
        let row: Vec<_> = (bounds.x..bounds.right()).map(colour_at).collect();
        let mut x = bounds.x;
        for run in row.chunk_by(|a, b| a == b) {
            if let Some(colour) = run[0] {
                quads.push(Quad::new(camera.area_of(Rect::new(x, y, run.len() as i32, 1)), SOLID, colour));
            }
            x += run.len() as i32;
        }
    }
    for (pos, _) in view.loot() {
        quads.push(Quad::new(camera.area_of(Rect::at(pos, 1, 1)), SOLID, LOOT));
    }
    // Smaller than a grid, so that loot on a trap shows round it.
    let shunned = RuleView::of(view).into_iter().flat_map(RuleView::shunned);
    for pos in view.traps().map(|(pos, _)| pos).chain(shunned) {
        let margin = camera.zoom * 0.2;
        quads.push(Quad::new(camera.area_of(Rect::at(pos, 1, 1)).inset(margin, margin), SOLID, TRAP));
    }
    for known in KnownPiece::all(view) {
        let symbol = if known.has_ended() { marks::SPENT_POINT } else { marks::POINT };
        symbol.draw(ui, camera.to_points(ui, middle(known.rect.centre())));
    }
    for pos in bounds.grids() {
        let symbol = match view.tile(pos).map(|tile| tile.kind) {
            Some(TileKind::WayDown) => WAY_DOWN,
            Some(TileKind::WayUp) => WAY_UP,
            _ => continue,
        };
        symbol.draw(ui, camera.to_points(ui, middle(pos)));
    }
}

fn draw_surface(ui: &mut Ui, camera: Camera, view: View, chart: &Chart) {
    chart.draw_land(ui, camera);
    outdoors::weather(ui, camera, view);
    marks::points(ui, camera, view, None);
    marks::mouths(ui, camera, view);
    marks::settlements(ui, camera, view);
    marks::jobs(ui, camera, view, false);
    marks::pins(ui, camera, view, false);
    crate::ui::map::war::draw(ui, camera, view, false);
    marks::next_step(ui, camera, view, false);
}

/// A click opens the world map, or on a floor walks there.
pub fn show(ui: &mut Ui, area: Area, view: View, chart: &Chart, hero_centre: Vec2) -> Option<UiAction> {
    let is_underground = view.floor().is_some();
    let pixels = ui.in_pixels(area);
    let camera = if is_underground {
        marks::camera_for(pixels, view.bounds(), 1.0)
    } else {
        Camera { area: pixels, centre: hero_centre, zoom: ui.scale * 1.25 }
    };
    if is_underground {
        draw_floor(ui, camera, view);
    } else {
        draw_surface(ui, camera, view, chart);
    }
    for pos in view.threats().map(|threat| threat.pos).chain(view.last_holders()) {
        ui.fill(Area::around(camera.to_points(ui, middle(pos)), 4.0, 4.0), theme::RED);
    }
    for pos in WarView::of(view).arson().into_iter().flat_map(|arson| arson.fires) {
        let mark = Area::around(camera.to_points(ui, middle(pos)), 8.0, 8.0);
        ui.fill(mark, theme::GOLD);
        ui.outline(mark, theme::RED);
    }
    marks::hero(ui, camera, hero_centre);
    ui.outline(area, if ui.hovers(area) { theme::GOLD } else { theme::BORDER });
    if !ui.clicked(area) {
        return None;
    }
    let pointed = camera.to_world(ui.pointer?).floor();
    Some(if is_underground { UiAction::WalkTo(pointed) } else { UiAction::Key(Action::Map) })
}

/// The floor's map as a dialog.
pub fn enlarged(ui: &mut Ui, within: Area, view: View, chart: &Chart, hero_centre: Vec2) -> Option<UiAction> {
    let mut dialog = ui.dialog(within, (920.0, 660.0), &words::floor_name(view).unwrap_or_default());
    let from_map = show(ui, dialog.body, view, chart, hero_centre);
    for (symbol, name) in LEGEND.into_iter().rev() {
        let mut cell = dialog.keys.cut_right(ui.width(name, theme::NOTE) + 36.0);
        symbol.draw(ui, cell.cut_left(22.0).centre());
        ui.label(cell, name, theme::NOTE);
    }
    if ui.button(&mut dialog.keys, ui.settings.keys.key(Action::Map), "The world") {
        return Some(UiAction::Open(Overlay::WorldMap(Box::default())));
    }
    close_button(ui, &mut dialog.keys).or(from_map)
}

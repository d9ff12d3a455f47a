//! Draws grids as tiles and sprites: the ground, then what lies on it, then what stands, row by row.

mod brush;
mod buildings;
mod data;
pub mod glyphs;
mod ground;
mod light;
mod scenery;

pub use data::{Figure, SceneData};

use crate::base::{GridPos, Rect, Vec2};
use crate::data::Sprite;
use crate::ui::toolkit::camera::{Camera, TILE};
use crate::ui::toolkit::draw::{Area, Colour, Paint, Quad, Sheet};
use crate::ui::toolkit::widgets::Ui;
use brush::Brush;

/// The most grids across or down that the light sheet can cover, margins aside.
pub const WIDEST: f32 = 240.0;

/// The grids that a vista needs for this camera. Tall things show from below the bottom edge.
pub fn reach(camera: Camera) -> Rect {
    let rect = camera.rect().grown(2);
    Rect { h: rect.h + 4, ..rect }
}

/// An unlit sprite with its middle at a point in the world.
pub fn stamp(ui: &mut Ui, camera: Camera, sprite: Sprite, at: Vec2, colour: Colour) {
    let scale = camera.zoom / TILE;
    let area = Area::around(camera.to_screen(at).round().vec(), sprite.w * scale, sprite.h * scale);
    ui.list.batch(Sheet::Atlas, Paint::Plain).push(Quad::new(area, sprite, colour));
}

#[derive(Default)]
pub struct Scene {
    light: light::LightMap,
}

impl Scene {
    pub fn draw(&mut self, ui: &mut Ui, camera: Camera, vista: &SceneData) {
        if ui.settings.glyphs {
            return glyphs::draw(ui, camera, vista);
        }
        let seconds = ui.idle_seconds();
        self.light.update(ui, camera, vista);
        ui.list.clip = Some(camera.area);
        ground::lay(ui.list.batch(Sheet::Atlas, Paint::Ground), camera, vista, seconds);

        let mut brush = Brush::new(ui.list.batch(Sheet::Atlas, Paint::Standing), camera, vista, seconds);
        let rect = vista.rect;
        let row = |y: i32| {
            let tiles = vista.tiles.run(GridPos::new(rect.x, y), rect.w as usize);
            (rect.x..)
                .zip(tiles)
                .filter_map(move |(x, tile)| Some((GridPos::new(x, y), tile.as_ref()?.feature?)))
        };
        for y in rect.y..rect.bottom() {
            row(y).for_each(|(pos, feature)| scenery::lying(&mut brush, pos, feature));
        }
        vista.buildings.iter().for_each(|(_, building, _)| buildings::shadow(&mut brush, building));
        vista.figures.iter().for_each(|figure| scenery::figure_shadow(&mut brush, figure));
        for y in rect.y..rect.bottom() {
            for &(place, building, establishment) in vista.buildings.iter().filter(|(_, b, _)| b.door.y == y)
            {
                buildings::raise(&mut brush, place, building, establishment);
            }
            row(y).for_each(|(pos, feature)| scenery::standing(&mut brush, pos, feature));
            for figure in vista.figures.iter().filter(|figure| (figure.at.y - 0.3).ceil() as i32 == y) {
                scenery::figure(&mut brush, figure, Colour::WHITE);
            }
        }
        // Over itself this changes nothing; over a roof or a treetop it shows who is behind.
        for figure in &vista.figures {
            scenery::figure(&mut brush, figure, Colour::WHITE.faded(figure.shows_through));
        }
        ui.list.clip = None;
    }
}

//! Draws a scene in layers: the ground, then what lies on it, then what stands, row by row.

use super::brush::Brush;
use super::{SceneData, buildings, glyphs, ground, hazards, light, scenery};
use crate::base::{GridPos, Rect, Vec2};
use crate::data::Sprite;
use crate::ui::toolkit::camera::{Camera, TILE};
use crate::ui::toolkit::draw::{Area, Colour, Paint, Quad, Texture};
use crate::ui::toolkit::widgets::Ui;

/// The most grids across or down that the light texture can cover, margins aside.
pub const WIDEST: f32 = 240.0;

/// The grids that a [`SceneData`] must hold for this camera. Tall things show from below the bottom edge.
pub fn reach(camera: Camera) -> Rect {
    let rect = camera.rect().grown(2);
    Rect { h: rect.h + 4, ..rect }
}

/// Draws an unlit sprite with its middle at a point in the world.
pub fn stamp(ui: &mut Ui, camera: Camera, sprite: Sprite, at: Vec2, colour: Colour) {
    let scale = camera.zoom / TILE;
    let area = Area::around(camera.to_screen(at).round().vec(), sprite.w * scale, sprite.h * scale);
    ui.list.batch(Texture::Atlas, Paint::Plain).push(Quad::new(area, sprite, colour));
}

/// Draws [`SceneData`], and remembers how far its light has faded in.
#[derive(Default)]
pub struct Scene {
    light: light::LightMap,
}

impl Scene {
    pub fn draw(&mut self, ui: &mut Ui, camera: Camera, scene: &SceneData) {
        if ui.settings.glyphs {
            return glyphs::draw(ui, camera, scene);
        }
        let seconds = ui.idle_seconds();
        self.light.update(ui, camera, scene);
        ui.list.clip = Some(camera.area);
        ground::draw(ui.list.batch(Texture::Atlas, Paint::Ground), camera, scene, seconds);

        let mut brush = Brush::new(ui.list.batch(Texture::Atlas, Paint::Standing), camera, scene, seconds);
        let rect = scene.rect;
        let features_in_row = |y: i32| {
            let tiles = scene.tiles.run(GridPos::new(rect.x, y), rect.w as usize);
            (rect.x..)
                .zip(tiles)
                .filter_map(move |(x, tile)| Some((GridPos::new(x, y), tile.as_ref()?.feature?)))
        };
        hazards::lying(&mut brush);
        for y in rect.y..rect.bottom() {
            for (pos, feature) in features_in_row(y) {
                scenery::lying(&mut brush, pos, feature);
            }
        }
        for (_, building, _) in &scene.buildings {
            buildings::shadow(&mut brush, building);
        }
        for figure in &scene.figures {
            scenery::figure_shadow(&mut brush, figure);
        }
        for y in rect.y..rect.bottom() {
            for &(place, building, establishment) in
                scene.buildings.iter().filter(|(_, building, _)| building.door.y == y)
            {
                buildings::draw(&mut brush, place, building, establishment);
            }
            for (pos, feature) in features_in_row(y) {
                scenery::standing(&mut brush, pos, feature);
            }
            for figure in scene.figures.iter().filter(|figure| (figure.at.y - 0.3).ceil() as i32 == y) {
                scenery::figure(&mut brush, figure, Colour::WHITE);
            }
            hazards::standing(&mut brush, y);
        }
        hazards::clouds(&mut brush);
        // Over itself this changes nothing; over a roof or a treetop it shows who is behind.
        for figure in &scene.figures {
            scenery::figure(&mut brush, figure, Colour::WHITE.faded(figure.shows_through));
        }
        ui.list.clip = None;
    }
}

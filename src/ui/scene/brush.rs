//! Places sprites in the scene. Offsets here are in a sprite's own pixels.

use super::SceneData;
use crate::base::{GridPos, Vec2};
use crate::data::{Family, Ref, Sprite};
use crate::ui::toolkit::camera::{Camera, TILE};
use crate::ui::toolkit::draw::{Area, Colour, Quad};
use crate::ui::toolkit::theme;

const SHADOW: f32 = 0.27;

pub struct Brush<'a> {
    quads: &'a mut Vec<Quad>,
    pub vista: &'a SceneData<'a>,
    pub seconds: f64,
    /// Where the vista starts on the screen.
    origin: Vec2,
    scale: f32,
    /// The top left of the grid being drawn on, from the vista's.
    grid: Vec2,
    /// The point, in grids from the vista's top left, whose light is taken.
    lit_from: Vec2,
    pub colour: Colour,
    pub glow: f32,
    pub flash: f32,
}

impl<'a> Brush<'a> {
    pub fn new(quads: &'a mut Vec<Quad>, camera: Camera, vista: &'a SceneData<'a>, seconds: f64) -> Self {
        let (origin, scale) = (camera.to_screen(vista.rect.origin().vec()), camera.zoom / TILE);
        let (grid, lit_from) = Default::default();
        Self {
            quads,
            vista,
            seconds,
            origin,
            scale,
            grid,
            lit_from,
            colour: Colour::WHITE,
            glow: 0.0,
            flash: 0.0,
        }
    }

    pub fn family(&self, family: &Ref<Family>) -> &'a Family {
        &self.vista.data.sprites[family]
    }

    /// Starts on a new thing, in the light of its own grid.
    #[inline]
    pub fn move_to(&mut self, grid: Vec2) {
        self.grid = grid - self.vista.rect.origin().vec();
        self.lit_from = self.grid + Vec2::new(0.5, 0.5);
        (self.colour, self.glow, self.flash) = (Colour::WHITE, 0.0, 0.0);
    }

    pub fn light_from(&mut self, grid: GridPos) {
        self.lit_from = grid.vec() - self.vista.rect.origin().vec() + Vec2::new(0.5, 0.5);
    }

    #[inline]
    pub fn stretch(&mut self, source: Sprite, area: Area) {
        let corner = self.origin + (self.grid * TILE + Vec2::new(area.x, area.y)) * self.scale;
        let corner = Vec2::new((corner.x + 0.5).floor(), (corner.y + 0.5).floor());
        self.quads.push(Quad {
            corners: Area::new(corner.x, corner.y, area.w * self.scale, area.h * self.scale).corners(),
            source,
            colour: self.colour,
            extra: [self.lit_from.x, self.lit_from.y, self.glow, self.flash],
        });
    }

    #[inline]
    pub fn put(&mut self, sprite: Sprite, x: f32, y: f32) {
        self.stretch(sprite, Area::new(x, y, sprite.w.abs(), sprite.h));
    }

    /// With the middle of its bottom edge this far from that of the grid.
    #[inline]
    pub fn stand(&mut self, sprite: Sprite, x: f32, y: f32) {
        self.put(sprite, x + ((TILE - sprite.w.abs()) / 2.0).floor(), y + TILE - sprite.h);
    }

    /// Lays a light that the night does not dim over what was just stood.
    pub fn shine(&mut self, sprite: Sprite, x: f32, y: f32) {
        let darkness = 1.0 - self.vista.daylight;
        if darkness > 0.0 {
            (self.colour, self.glow) = (Colour::WHITE.faded((darkness * 3.0).min(1.0)), 1.0);
            self.stand(sprite, x, y);
            (self.colour, self.glow) = (Colour::WHITE, 0.0);
        }
    }

    fn darken(&mut self, source: Sprite, area: Area) {
        let colour = std::mem::replace(&mut self.colour, theme::INK.faded(SHADOW));
        self.stretch(source, area);
        self.colour = colour;
    }

    pub fn round_shadow(&mut self, width: f32, x: f32, y: f32) {
        let (width, height) = (width.round(), (width * 0.2).round() + 2.0);
        let area = Area::new(x + 9.0 - (width / 2.0).round(), y + TILE + 1.0 - height, width, height);
        self.darken(self.family(&self.vista.data.kit.shadow).first(), area);
    }

    pub fn square_shadow(&mut self, area: Area) {
        self.darken(self.family(&self.vista.data.kit.solid).first().part(1.0, 1.0, 2.0, 2.0), area);
    }
}

#[inline]
pub fn mirrored(sprite: Sprite, mirror: bool) -> Sprite {
    if mirror { Sprite { x: sprite.x + sprite.w, w: -sprite.w, ..sprite } } else { sprite }
}

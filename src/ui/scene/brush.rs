//! Places sprites in the scene. Offsets here are in a sprite's own pixels.

use super::SceneData;
use crate::base::{GridPos, Vec2};
use crate::data::{Ref, Sprite, SpriteSet};
use crate::ui::toolkit::camera::{Camera, TILE};
use crate::ui::toolkit::draw::{Area, Colour, Quad};
use crate::ui::toolkit::theme;

const SHADOW_OPACITY: f32 = 0.27;

/// Pushes lit sprites for one grid at a time, with a current colour, glow and flash.
pub struct Brush<'a> {
    quads: &'a mut Vec<Quad>,
    pub scene: &'a SceneData<'a>,
    pub seconds: f64,
    /// Where the scene starts on the screen.
    origin: Vec2,
    scale: f32,
    /// The top left of the grid being drawn on, from the scene's.
    grid: Vec2,
    /// The point, in grids from the scene's top left, whose light is taken.
    lit_from: Vec2,
    pub colour: Colour,
    pub glow: f32,
    pub flash: f32,
}

impl<'a> Brush<'a> {
    pub fn new(quads: &'a mut Vec<Quad>, camera: Camera, scene: &'a SceneData<'a>, seconds: f64) -> Self {
        Self {
            quads,
            scene,
            seconds,
            origin: camera.to_screen(scene.rect.origin().vec()),
            scale: camera.zoom / TILE,
            grid: Vec2::default(),
            lit_from: Vec2::default(),
            colour: Colour::WHITE,
            glow: 0.0,
            flash: 0.0,
        }
    }

    pub fn family(&self, family: &Ref<SpriteSet>) -> &'a SpriteSet {
        &self.scene.data.sprites[family]
    }

    /// Starts on a new thing, in the light of its own grid.
    #[inline]
    pub fn move_to(&mut self, grid: Vec2) {
        self.grid = grid - self.scene.rect.origin().vec();
        self.lit_from = self.grid + Vec2::new(0.5, 0.5);
        self.colour = Colour::WHITE;
        self.glow = 0.0;
        self.flash = 0.0;
    }

    pub fn light_from(&mut self, grid: GridPos) {
        self.lit_from = grid.vec() - self.scene.rect.origin().vec() + Vec2::new(0.5, 0.5);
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

    /// Draws a sprite with its top left this far from that of the grid.
    #[inline]
    pub fn put(&mut self, sprite: Sprite, x: f32, y: f32) {
        self.stretch(sprite, Area::new(x, y, sprite.w.abs(), sprite.h));
    }

    /// Draws a sprite with the middle of its bottom edge this far from that of the grid.
    #[inline]
    pub fn stand(&mut self, sprite: Sprite, x: f32, y: f32) {
        self.put(sprite, x + ((TILE - sprite.w.abs()) / 2.0).floor(), y + TILE - sprite.h);
    }

    /// As [`Self::stand`], but turned clockwise about its feet by an angle in radians.
    pub fn topple(&mut self, sprite: Sprite, angle: f32) {
        self.stand(sprite, 0.0, -1.0);
        let pivot = self.origin + (self.grid * TILE + Vec2::new(TILE / 2.0, TILE - 5.0)) * self.scale;
        let (sin, cos) = angle.sin_cos();
        for corner in self.quads.last_mut().into_iter().flat_map(|quad| &mut quad.corners) {
            let arm = *corner - pivot;
            *corner = pivot + Vec2::new(arm.x * cos - arm.y * sin, arm.x * sin + arm.y * cos);
        }
    }

    /// As [`Self::stand`], for a light: it shows only after dark, and the night does not dim it.
    pub fn shine(&mut self, sprite: Sprite, x: f32, y: f32) {
        let darkness = 1.0 - self.scene.daylight;
        if darkness > 0.0 {
            self.colour = Colour::WHITE.faded((darkness * 3.0).min(1.0));
            self.glow = 1.0;
            self.stand(sprite, x, y);
            self.colour = Colour::WHITE;
            self.glow = 0.0;
        }
    }

    fn darken(&mut self, source: Sprite, area: Area) {
        let colour = std::mem::replace(&mut self.colour, theme::INK.faded(SHADOW_OPACITY));
        self.stretch(source, area);
        self.colour = colour;
    }

    pub fn round_shadow(&mut self, width: f32, x: f32, y: f32) {
        let height = (width * 0.2).round() + 2.0;
        let width = width.round();
        let area = Area::new(x + 9.0 - (width / 2.0).round(), y + TILE + 1.0 - height, width, height);
        self.darken(self.family(&self.scene.data.kit.shadow).first(), area);
    }

    pub fn square_shadow(&mut self, area: Area) {
        self.darken(self.scene.solid(), area);
    }
}

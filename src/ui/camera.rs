use super::draw::Area;
use crate::base::{GridPos, Rect, Vec2};

/// Pixels of a sprite along one grid.
pub const TILE: f32 = 16.0;

/// A part of the world shown in a part of the screen.
#[derive(Clone, Copy)]
pub struct Camera {
    /// In pixels.
    pub area: Area,
    /// In grids; the middle of grid 0 is at 0.5.
    pub centre: Vec2,
    /// Pixels to a grid.
    pub zoom: f32,
}

impl Camera {
    /// The world's top left falls on a whole pixel, so that sprites never shimmer.
    #[inline]
    fn origin(self) -> Vec2 {
        (self.area.centre() - self.centre * self.zoom).round().vec()
    }

    #[inline]
    pub fn to_screen(self, grids: Vec2) -> Vec2 {
        self.origin() + grids * self.zoom
    }

    pub fn to_world(self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin()) * (1.0 / self.zoom)
    }

    pub fn area_of(self, rect: Rect) -> Area {
        let corner = self.to_screen(rect.origin().vec());
        Area::new(corner.x, corner.y, rect.w as f32 * self.zoom, rect.h as f32 * self.zoom)
    }

    /// The grids that are at least partly in view.
    pub fn rect(self) -> Rect {
        let [first, _, last, _] = self.area.corners().map(|corner| self.to_world(corner).floor());
        Rect::at(first, last.x - first.x + 1, last.y - first.y + 1)
    }
}

pub fn middle(grid: GridPos) -> Vec2 {
    grid.vec() + Vec2::new(0.5, 0.5)
}

//! Cameras, which map grids of the world to pixels of the screen.

use super::draw::Area;
use super::widgets::{BUTTON_STRIP, Ui};
use crate::base::{GridPos, Rect, Vec2};

/// Pixels of a sprite along one grid.
pub const TILE: f32 = 16.0;

/// A part of the world shown in a part of the screen.
#[derive(Clone, Copy)]
pub struct Camera {
    /// Where it is shown, in pixels.
    pub area: Area,
    /// The point of the world in the middle, in grids. The middle of grid 0 is at 0.5.
    pub centre: Vec2,
    /// Pixels to a grid.
    pub zoom: f32,
}

impl Camera {
    /// The pixel of the world's top left. It is a whole pixel, so that sprites never shimmer.
    #[inline]
    fn origin(self) -> Vec2 {
        (self.area.centre() - self.centre * self.zoom).round().vec()
    }

    #[inline]
    pub fn to_screen(self, grids: Vec2) -> Vec2 {
        self.origin() + grids * self.zoom
    }

    /// As [`Self::to_screen`], but in the interface's points.
    pub fn to_points(self, ui: &Ui, grids: Vec2) -> Vec2 {
        ui.in_points(self.to_screen(grids))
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

/// The middle of a grid, in grids.
pub fn middle(grid: GridPos) -> Vec2 {
    grid.vec() + Vec2::new(0.5, 0.5)
}

/// Grids across at the widest zoom. The live window's edge is further off than this shows.
const WIDEST: f32 = 96.0;
const FEWEST_ROWS: f32 = 9.0;
/// The rate, a second, at which the camera closes on the player.
const GLIDE: f32 = 9.0;

/// A camera that glides after the player, at a whole number of pixels to one of a sprite.
pub struct FollowCamera {
    centre: Vec2,
    /// Steps of zoom beyond those of the settings.
    zoom: i32,
    /// Whether to zoom in, as underground, where sight is short.
    pub is_close: bool,
    /// The largest scale at which the grids that must be in view fit, while there are some.
    closest: Option<i32>,
}

impl FollowCamera {
    pub fn at(centre: Vec2) -> FollowCamera {
        FollowCamera { centre, zoom: 0, is_close: false, closest: None }
    }

    /// Moves toward `goal`, or with `jumps` goes straight there.
    pub fn follow(&mut self, ui: &mut Ui, goal: Vec2, jumps: bool) {
        let is_there = jumps || (goal - self.centre).length() < 0.02;
        self.centre =
            if is_there { goal } else { self.centre.lerp(goal, 1.0 - (-GLIDE * ui.animation_step()).exp()) };
        ui.animating |= !is_there;
    }

    /// The point nearest to `goal` from which all of `subject` is in view. It zooms out if it must, and stays out
    /// until there is no subject, so that it does not pump in a fight.
    pub fn frame(&mut self, ui: &Ui, scene: Area, goal: Vec2, subject: Option<Rect>) -> Vec2 {
        let Some(subject) = subject else {
            self.closest = None;
            return goal;
        };
        let area = ui.in_pixels(scene);
        let strip = BUTTON_STRIP * ui.scale;
        let fit = (area.w / subject.w as f32).min((area.h - strip) / subject.h as f32) / TILE;
        self.closest = Some(self.closest.unwrap_or(i32::MAX).min(fit as i32));
        let zoom = TILE * self.scale(ui, scene) as f32;
        let (across, down) = (area.w / 2.0 / zoom, area.h / 2.0 / zoom);
        Vec2::new(
            goal.x.max(subject.right() as f32 - across).min(subject.x as f32 + across),
            goal.y.max(subject.bottom() as f32 - down).min(subject.y as f32 + down - strip / zoom),
        )
    }

    fn usual_scale(&self, ui: &Ui) -> i32 {
        let base = if self.is_close { 3.0 } else { 2.0 };
        // Tiles follow the size of the window, but not the scale of the interface.
        (base * ui.usual_scale()).round() as i32 + ui.settings.zoom.value
    }

    /// Pixels of the screen to one of a sprite.
    fn scale(&self, ui: &Ui, scene: Area) -> i32 {
        let area = ui.in_pixels(scene);
        let least = (area.w.max(area.h) / TILE / WIDEST).ceil().max(1.0) as i32;
        let most = ((area.h / TILE / FEWEST_ROWS) as i32).min(self.closest.unwrap_or(i32::MAX));
        (self.usual_scale(ui) + self.zoom).min(most).max(least)
    }

    pub fn zoom(&mut self, ui: &Ui, scene: Area, steps: i32) {
        self.zoom = self.scale(ui, scene) - self.usual_scale(ui) + steps;
    }

    /// The camera for this frame, filling `scene`.
    pub fn fitted_to(&self, ui: &Ui, scene: Area) -> Camera {
        Camera { area: ui.in_pixels(scene), centre: self.centre, zoom: TILE * self.scale(ui, scene) as f32 }
    }
}

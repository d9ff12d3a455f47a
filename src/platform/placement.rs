//! The window's size and place on the desktop.

use serde::{Deserialize, Serialize};

/// A window's or a screen's size: in pixels, or on macOS in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub width: u16,
    pub height: u16,
}

impl Size {
    /// Of a first window, on a desktop at 100% scale.
    pub const USUAL: Size = Size { width: 1280, height: 720 };
    pub const SMALLEST: Size = Size { width: 320, height: 200 };
    pub const LARGEST: Size = Size { width: 16384, height: 16384 };

    pub fn is_allowed(self) -> bool {
        self == Size::clamped(self.width.into(), self.height.into())
    }

    /// The nearest size that a window may have.
    pub(super) fn clamped(width: i32, height: i32) -> Size {
        Size {
            width: width.clamp(Size::SMALLEST.width.into(), Size::LARGEST.width.into()) as u16,
            height: height.clamp(Size::SMALLEST.height.into(), Size::LARGEST.height.into()) as u16,
        }
    }

    /// The usual size at the desktop's `scale`, or as much of that as there is `room` for.
    #[cfg(any(test, not(target_os = "macos")))]
    pub(super) fn first(scale: f32, room: Size) -> Size {
        let scaled = |usual: u16, most: u16| ((f32::from(usual) * scale) as i32).min(most.into());
        Size::clamped(scaled(Size::USUAL.width, room.width), scaled(Size::USUAL.height, room.height))
    }
}

/// A rectangle of the desktop, in the system's own coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

/// Where a window is when it is not fullscreen. `window.ron` holds it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub bounds: Bounds,
    /// Only Windows keeps this apart from the bounds.
    pub is_maximised: bool,
}

impl Placement {
    pub fn size(self) -> Size {
        Size::clamped(self.bounds.width, self.bounds.height)
    }

    /// Shrunk and moved to lie on the desktop, which may have lost a screen since this was stored.
    pub fn kept_on(self, desktop: Bounds) -> Placement {
        let width = i32::from(self.size().width).min(desktop.width);
        let height = i32::from(self.size().height).min(desktop.height);
        let x = self.bounds.x.clamp(desktop.x, desktop.x + desktop.width - width);
        let y = self.bounds.y.clamp(desktop.y, desktop.y + desktop.height - height);
        Placement { bounds: Bounds { x, y, width, height }, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_size_follows_the_scale_and_fits_the_screen() {
        let screen = Size { width: 3840, height: 2100 };
        assert_eq!(Size::first(1.0, screen), Size::USUAL);
        assert_eq!(Size::first(2.0, screen), Size { width: 2560, height: 1440 });
        assert_eq!(Size::first(3.0, screen), screen);
        assert_eq!(Size::first(f32::NAN, screen), Size::SMALLEST);
    }

    #[test]
    fn a_stored_placement_always_ends_up_on_the_desktop() {
        let bounds = |x, y, width, height| Bounds { x, y, width, height };
        let desktop = bounds(-1920, 0, 3840, 1080);
        let kept = |bounds| Placement { bounds, is_maximised: false }.kept_on(desktop).bounds;
        assert_eq!(kept(bounds(-1000, 40, 900, 600)), bounds(-1000, 40, 900, 600));
        assert_eq!(kept(bounds(2500, 900, 900, 600)), bounds(1020, 480, 900, 600));
        assert_eq!(kept(bounds(i32::MIN, i32::MAX, i32::MAX, -5)), bounds(-1920, 880, 3840, 200));
    }
}

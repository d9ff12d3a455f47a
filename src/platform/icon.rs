//! The window's icon, which `build.rs` makes from `assets/icon.txt`.

use macroquad::miniquad::conf::Icon;

pub fn icon() -> Icon {
    Icon {
        small: *include_bytes!(concat!(env!("OUT_DIR"), "/icon-16.rgba")),
        medium: *include_bytes!(concat!(env!("OUT_DIR"), "/icon-32.rgba")),
        big: *include_bytes!(concat!(env!("OUT_DIR"), "/icon-64.rgba")),
    }
}

//! Where things are in a 1280×720 window, and how to tell one screen from another by its pixels.

use crate::picture::{Area, Picture};

pub const PANEL: u32 = 0x1e1b2b;
const SELECTED: u32 = 0x3d3f57;
const GOLD: u32 = 0xf5d160;

pub const FIELD: Area = Area::new(0, 0, 1040, 686);
const SIDEBAR: Area = Area::new(1040, 0, 240, 720);
const KEY_BAR: Area = Area::new(0, 686, 1040, 34);
const HEADLINE: Area = Area::new(400, 120, 480, 100);
/// Every dialog covers this.
const MIDDLE: Area = Area::new(330, 260, 380, 200);
/// Every shop's dialog covers this, and a dream's map does not.
const COUNTER: Area = Area::new(170, 300, 60, 120);
pub const MINIMAP: (usize, usize) = (1160, 170);
pub const NEW_GAME: (usize, usize) = (600, 392);
pub const BEGIN: (usize, usize) = (290, 581);
pub const TRAVEL: (usize, usize) = (140, 703);
/// In the magetower.
pub const FIRST_DESTINATION: (usize, usize) = (200, 133);
/// In a shop.
pub const FIRST_WARE: (usize, usize) = (200, 163);

/// The middle of the grid this far from a hero who is standing still.
pub fn grid(east: isize, south: isize) -> (usize, usize) {
    ((520 + east * 32) as usize, (343 + south * 32) as usize)
}

/// The row under the one that is selected, in the list of doors.
pub fn next_row(picture: &Picture) -> Option<(usize, usize)> {
    (0..600).find(|&y| picture.share(Area::new(280, y, 400, 1), SELECTED) == 1.0).map(|top| (400, top + 54))
}

pub fn is_title(picture: &Picture) -> bool {
    picture.share(HEADLINE, GOLD) > 0.1
}

pub fn has_dialog(picture: &Picture) -> bool {
    picture.share(MIDDLE, PANEL) > 0.15
}

/// Each shop and service tints its dialog a little.
pub fn is_indoors(picture: &Picture) -> bool {
    let colour = picture.commonest(COUNTER);
    let mut channels = colour.to_be_bytes().into_iter().zip(PANEL.to_be_bytes());
    channels.all(|(seen, plain)| (-3..=14).contains(&(i16::from(seen) - i16::from(plain))))
        && colour != PANEL
        && picture.share(COUNTER, colour) > 0.5
}

/// Coloured squares, or a shader that failed, would have few colours.
pub fn is_street(picture: &Picture) -> bool {
    [SIDEBAR, KEY_BAR].iter().all(|&area| picture.share(area, PANEL) > 0.4)
        && !has_dialog(picture)
        && picture.colours(FIELD) > 200
}

pub fn is_map(picture: &Picture) -> bool {
    picture.share(SIDEBAR, PANEL) > 0.4 && picture.share(KEY_BAR, PANEL) < 0.05
}

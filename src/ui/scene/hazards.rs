//! Hazards: pools beneath everything, flames and grass among the figures, and clouds over all.

use super::brush::Brush;
use crate::adventure::SeenHazard;
use crate::base::hash_at;
use crate::data::{Height, Sprite};
use crate::ui::toolkit::camera::TILE;
use crate::ui::toolkit::draw::Colour;

const FRAMES_A_SECOND: f64 = 7.0;
/// A cloud's frames, and its drift, are this much slower.
const CLOUD_PACE: f64 = 0.3;
const CLOUD_OPACITY: f32 = 0.66;
/// With this many turns left it is drawn fainter, as a sign that it is about to end.
const FADING_TURNS: u64 = 1;
/// Enough light of its own that it keeps its colour by a yellow lamp.
const OWN_LIGHT: f32 = 0.7;
const POOL_BANK: Colour = Colour::hex(0x77778c);

fn sprite(brush: &Brush, hazard: &SeenHazard, pace: f64) -> Sprite {
    let frame = if hazard.kind.moves { (brush.seconds * FRAMES_A_SECOND * pace) as u64 } else { 0 };
    brush.family(&hazard.kind.sprite).member(hash_at(2, hazard.pos) % 64 + frame)
}

fn opacity(hazard: &SeenHazard) -> f32 {
    if hazard.turns_left.is_some_and(|turns| turns <= FADING_TURNS) { 0.6 } else { 1.0 }
}

fn put_centred(brush: &mut Brush, sprite: Sprite, x: f32, y: f32) {
    brush.put(sprite, x + (TILE - sprite.w) / 2.0, y + (TILE - sprite.h) / 2.0);
}

/// Each is drawn darker and a pixel lower first, so that a whole pool has one bank and no seams.
pub fn lying(brush: &mut Brush) {
    let scene = brush.scene;
    for (colour, drop) in [(POOL_BANK, 1.0), (Colour::WHITE, 0.0)] {
        for hazard in scene.hazards.iter().filter(|hazard| hazard.kind.height == Height::Flat) {
            brush.move_to(hazard.pos.vec());
            brush.colour = colour.faded(opacity(hazard));
            brush.glow = if scene.visible[hazard.pos] { OWN_LIGHT } else { 0.0 };
            let sprite = sprite(brush, hazard, 1.0);
            put_centred(brush, sprite, 0.0, drop);
        }
    }
}

/// Those of one row that stand up from the ground.
pub fn standing(brush: &mut Brush, y: i32) {
    let scene = brush.scene;
    for hazard in
        scene.hazards.iter().filter(|hazard| hazard.pos.y == y && hazard.kind.height == Height::Tall)
    {
        brush.move_to(hazard.pos.vec());
        brush.colour = Colour::WHITE.faded(opacity(hazard));
        brush.glow = if hazard.kind.glows && scene.visible[hazard.pos] { 1.0 } else { 0.1 };
        let sprite = sprite(brush, hazard, 1.0);
        brush.stand(sprite, 0.0, 0.0);
    }
}

pub fn clouds(brush: &mut Brush) {
    let scene = brush.scene;
    for hazard in scene.hazards.iter().filter(|hazard| hazard.kind.height == Height::Air) {
        let phase = brush.seconds * FRAMES_A_SECOND * CLOUD_PACE / 2.0 + (hash_at(3, hazard.pos) % 7) as f64;
        brush.move_to(hazard.pos.vec());
        brush.colour = Colour::WHITE.faded(CLOUD_OPACITY * opacity(hazard));
        brush.glow = if scene.visible[hazard.pos] { OWN_LIGHT } else { 0.0 };
        let sprite = sprite(brush, hazard, CLOUD_PACE);
        put_centred(brush, sprite, (phase.sin() as f32 * 1.4).round(), -2.0);
    }
}

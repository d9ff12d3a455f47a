//! Features and figures, each according to its stance.

use super::Figure;
use super::brush::Brush;
use crate::base::{Dir, GridPos, hash_at};
use crate::data::{Feature, Id, Sprite, Stance, TileKind};
use crate::ui::toolkit::camera::TILE;
use crate::ui::toolkit::draw::{Area, Colour, mirrored};
use crate::world::Tile;
use std::f32::consts::FRAC_PI_2;

/// How far above its grid the top of a north–south wall is.
const WALL_RISE: f32 = 10.0;
const FRAMES_A_SECOND: f64 = 5.0;
const BREATH_SECONDS: f64 = 1.9;
/// The share of a figure's height that keeps still as it breathes.
const LEGS: f32 = 0.33;
/// In pixels, with its outline.
const FOOT: f32 = 4.0;

/// The sprite that a feature shows on this grid, and how far it is nudged.
#[inline]
fn pose(brush: &Brush, pos: GridPos, feature: &Feature) -> Option<(Sprite, f32, f32)> {
    let open = feature.open.as_ref().filter(|_| brush.scene.open_gates.contains(&pos));
    let family = brush.family(open.or(feature.sprite.as_ref())?);
    let hash = hash_at(1, pos);
    Some(match feature.stance {
        Stance::Wild | Stance::Low => {
            // Alternate rows lean opposite ways, so that a wood never stands in columns.
            let stagger = if pos.y & 1 == 0 { -2.0 } else { 2.0 };
            let x = (hash >> 32) % 5;
            let y = (hash >> 40) % 5;
            (
                mirrored(family.member(hash), feature.stance == Stance::Low && hash >> 48 & 1 == 1),
                x as f32 - 2.0 + stagger,
                y as f32 - 4.0,
            )
        }
        Stance::Moving => (family.member((brush.seconds * FRAMES_A_SECOND) as u64), 0.0, 0.0),
        Stance::Along => (family.member(hash), 0.0, -WALL_RISE),
        stance => (mirrored(family.member(hash), stance == Stance::AcrossMirrored), 0.0, 0.0),
    })
}

/// Draws what is beneath all that stands: ground cover, decks and shadows.
pub fn lying(brush: &mut Brush, pos: GridPos, feature: Id<Feature>) {
    let feature = &brush.scene.data.features[feature];
    let Some((sprite, x, y)) = pose(brush, pos, feature) else { return };
    brush.move_to(pos.vec());
    match feature.stance {
        Stance::Low | Stance::Flat => {
            brush.glow = if feature.light > 0 { 0.7 } else { 0.0 };
            brush.stand(sprite, x, y);
        }
        Stance::Wild | Stance::Placed | Stance::Moving if feature.kind != Some(TileKind::Gate) => {
            brush.round_shadow(sprite.w * 0.75, x, y);
        }
        Stance::Masonry => masonry(brush, pos, feature, sprite),
        Stance::Across => brush.square_shadow(Area::new(0.0, TILE, TILE, 4.0)),
        Stance::Along => brush.square_shadow(Area::new(TILE - 2.0, 0.0, 6.0, TILE)),
        Stance::BridgeAcross | Stance::BridgeAlong => bridge(brush, pos, sprite),
        _ => {}
    }
}

/// Draws a wall: its face where there is floor to the south; otherwise its top, with a line of light along each open side.
fn masonry(brush: &mut Brush, pos: GridPos, wall: &Feature, face: Sprite) {
    let scene = brush.scene;
    let is_wall =
        |tile: Tile| tile.feature.is_some_and(|it| scene.data.features[it].stance == Stance::Masonry);
    let is_open = |pos: GridPos| scene.tiles.get(pos).copied().flatten().is_some_and(|tile| !is_wall(tile));
    let (Some(top), false) = (&wall.top, is_open(pos.step(Dir::S))) else {
        brush.stand(face, 0.0, 0.0);
        return brush.square_shadow(Area::new(0.0, TILE, TILE, 3.0));
    };
    brush.stand(brush.family(top).first(), 0.0, 0.0);
    brush.colour = wall.colour.map_or(Colour::WHITE, Colour::from).faded(0.8);
    let solid = scene.solid();
    let beside = |dir: Dir| is_open(pos.step(dir)) || is_open(pos.step(dir).step(Dir::S));
    let edges = [
        (is_open(pos.step(Dir::N)), Area::new(0.0, 0.0, TILE, 2.0)),
        (beside(Dir::W), Area::new(0.0, 0.0, 2.0, TILE)),
        (beside(Dir::E), Area::new(TILE - 2.0, 0.0, 2.0, TILE)),
    ];
    for (is_exposed, area) in edges {
        if is_exposed {
            brush.stretch(solid, area);
        }
    }
}

fn bridge(brush: &mut Brush, pos: GridPos, deck: Sprite) {
    let scene = brush.scene;
    let kit = &scene.data.kit;
    let drops_off =
        |dir: Dir| scene.tiles.get(pos.step(dir)).copied().flatten().is_some_and(|tile| tile.kind.is_water());
    let [across, along] = [&kit.rail_across, &kit.rail_along].map(|rail| brush.family(rail).first());
    if drops_off(Dir::S) {
        brush.square_shadow(Area::new(0.0, TILE, TILE, 5.0));
    }
    brush.stand(deck, 0.0, 0.0);
    let rails = [
        (Dir::N, across, 0.0, 2.0 - across.h),
        (Dir::W, along, -1.0, TILE - along.h),
        (Dir::E, along, TILE + 1.0 - along.w, TILE - along.h),
        (Dir::S, across, 0.0, TILE + 1.0 - across.h),
    ];
    for (side, rail, x, y) in rails {
        if drops_off(side) {
            brush.put(rail, x, y);
        }
    }
}

/// Draws a feature that stands up from the ground.
pub fn standing(brush: &mut Brush, pos: GridPos, feature: Id<Feature>) {
    let feature = &brush.scene.data.features[feature];
    if matches!(
        feature.stance,
        Stance::Low | Stance::Flat | Stance::Masonry | Stance::BridgeAcross | Stance::BridgeAlong
    ) {
        return;
    }
    let Some((sprite, x, y)) = pose(brush, pos, feature) else { return };
    brush.move_to(pos.vec());
    brush.glow = if feature.light > 0 && feature.stance == Stance::Wild { 0.6 } else { 0.0 };
    brush.stand(sprite, x, y);
    if let Some(glow) = &feature.glow {
        brush.shine(brush.family(glow).first(), x, y);
    }
}

/// Draws a figure's shadow, or all of a flat one.
pub fn figure_shadow(brush: &mut Brush, figure: &Figure) {
    brush.move_to(figure.at);
    if figure.is_flat {
        return brush.stand(figure.sprite, 0.0, 0.0);
    }
    brush.round_shadow(figure.sprite.w * 0.7 * figure.opacity, -1.0, 0.0);
}

pub fn figure(brush: &mut Brush, figure: &Figure, colour: Colour) {
    if figure.is_flat {
        return;
    }
    brush.move_to(figure.at);
    // A little light of its own keeps it readable at night.
    brush.glow = 0.3;
    brush.colour = colour.faded(figure.opacity);
    brush.flash = figure.flash;
    let sprite = mirrored(figure.sprite, figure.faces_east);
    let ground = -1.0 - figure.lift;
    match figure.breath {
        _ if figure.fallen > 0.0 => {
            let backward = if figure.faces_east { -1.0 } else { 1.0 };
            brush.topple(sprite, backward * figure.fallen * FRAC_PI_2);
        }
        Some(_) if figure.lift > 0.0 => walking(brush, sprite, figure, ground),
        Some(number) => {
            let phase = brush.seconds / BREATH_SECONDS + f64::from(number) * 0.618;
            let sunk = if phase.fract() > 0.55 { 1.0 } else { 0.0 };
            let legs = (LEGS * sprite.h.min(2.0 * TILE)).round();
            brush.stand(sprite.part(0.0, sprite.h - legs, sprite.w, legs), 0.0, ground);
            brush.stand(sprite.part(0.0, 0.0, sprite.w, sprite.h - legs), 0.0, ground - legs + sunk);
        }
        None => brush.stand(sprite, 0.0, ground),
    }
}

/// Draws a figure with one foot on the ground: its left over one grid, and its right over the next.
fn walking(brush: &mut Brush, sprite: Sprite, figure: &Figure, ground: f32) {
    let half = (sprite.w / 2.0).trunc();
    let is_left = (figure.at.x.floor() + figure.at.y.floor()) as i32 % 2 == 0;
    let (start, width) = if is_left { (0.0, half) } else { (half, sprite.w - half) };
    let foot = sprite.part(start, sprite.h - FOOT, width, FOOT);
    brush.put(foot, ((TILE - sprite.w.abs()) / 2.0).floor() + start.abs(), TILE - FOOT + ground + 1.0);
    brush.stand(sprite, 0.0, ground);
}

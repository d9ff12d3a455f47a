//! A building is put together from a front, a roof, and what hangs on them. Offsets are from the top left of
//! its south-west grid.

use super::brush::Brush;
use crate::base::{GridPos, hash_at};
use crate::data::{Inhabitants, Premises, Sprite};
use crate::ui::toolkit::camera::TILE;
use crate::ui::toolkit::draw::{Area, Colour};
use crate::world::{Building, Establishment, Place};

/// Heights above the ground.
const EAVES: f32 = 20.0;
const SILL: f32 = 6.0;
const AWNING: f32 = 14.0;
/// Depths below the top of the roof.
const RIDGE: f32 = 14.0;
const SLOPE: f32 = 28.0;
/// Chances in a hundred, in a place with people, that a window is lit.
const LIT_WINDOW_PERCENT: u64 = 75;

pub fn shadow(brush: &mut Brush, Building { rect, .. }: &Building) {
    brush.move_to(rect.origin().vec());
    brush.square_shadow(Area::new(5.0, 4.0, rect.w as f32 * TILE, rect.h as f32 * TILE - 1.0));
}

/// Where in a sprite of three slices the piece for `index` of `count` starts: its first, middle or last slice.
fn slice(index: i32, count: i32) -> f32 {
    TILE * if index == 0 {
        0.0
    } else if index == count - 1 {
        2.0
    } else {
        1.0
    }
}

pub fn draw(brush: &mut Brush, place: &Place, building: &Building, establishment: Option<&Establishment>) {
    let data = brush.scene.data;
    let rect = building.rect;
    let premises = establishment.map(|establishment| &data.premises[establishment.premises]);
    let open = establishment.map_or(!brush.scene.inhabitants(place).is_fallen(), |it| {
        it.is_open(data, brush.scene.inhabitants(place))
    });
    let door = (building.door.x - rect.x) as f32 * TILE;
    brush.move_to(GridPos::new(rect.x, building.door.y).vec());
    // The whole of it is as clear as its clearest corner, so it never shows half in memory.
    let is_visible = |pos: &GridPos| brush.scene.visible.get(*pos) == Some(&true);
    let clearest = [building.door].into_iter().chain(rect.grids()).find(is_visible);
    brush.light_from(clearest.unwrap_or(building.door));
    if brush.scene.inhabitants(place).is_fallen() && !open {
        brush.colour = Colour::hex(0xc4bec8);
    }

    if let Some((tower, lights)) = premises.and_then(|premises| premises.tower.as_ref()) {
        brush.stand(brush.family(tower).first(), door, 0.0);
        if open {
            brush.shine(brush.family(lights).first(), door, 0.0);
        } else {
            brush.stand(brush.family(&data.kit.boarded_door).first(), door, 0.0);
        }
        return;
    }
    let front = data.sprites[building.front].first();
    for column in 0..rect.w {
        brush.stand(front.part(slice(column, rect.w), 0.0, TILE, front.h), column as f32 * TILE, 0.0);
    }
    let roof = premises.and_then(|premises| premises.roof.as_ref()).map_or(building.roof, |roof| roof.id());
    let tint = brush.colour;
    // Lamps light the front, and leave the roof to the moon.
    brush.glow = -1.0;
    draw_roof(brush, place, building, data.sprites[roof].first(), premises);
    brush.colour = tint;
    brush.glow = 0.0;
    draw_front(brush, place, building, premises, open);
    if place.inhabitants.is_fallen() && !brush.scene.inhabitants(place).is_fallen() {
        for column in 0..rect.w {
            brush.stand(
                brush.family(&data.kit.bunting).member(column as u64),
                column as f32 * TILE,
                3.0 - EAVES,
            );
        }
    }
}

fn draw_roof(
    brush: &mut Brush,
    place: &Place,
    building: &Building,
    roof: Sprite,
    premises: Option<&Premises>,
) {
    let data = brush.scene.data;
    let rect = building.rect;
    let rows = rect.h - 1;
    let top = TILE - EAVES - rows as f32 * TILE;
    for row in 0..rows {
        for column in 0..rect.w {
            let piece = roof.part(slice(column, rect.w), slice(row, rows), TILE, TILE);
            brush.put(piece, column as f32 * TILE, top + row as f32 * TILE);
        }
    }
    let hash = hash_at(2, building.door);
    let spot = |bits: u32| 6.0 + ((hash >> bits) % (rect.w as u64 * 16 - 28)) as f32;
    let ridge = top + RIDGE - TILE;
    let slope = top + SLOPE - TILE;
    let style = &data.styles[place.style];
    if let Some(crest) = premises.and_then(|premises| premises.crest.as_ref()) {
        brush.stand(brush.family(crest).first(), (rect.w - 1) as f32 * TILE / 2.0, ridge);
    } else if let Some(trim) = style.roof_trim.first() {
        let trim = brush.family(trim).member(hash >> 8);
        brush.stand(trim, spot(16), if style.smokes { ridge } else { slope });
        if style.smokes && !brush.scene.inhabitants(place).is_fallen() && !hash.is_multiple_of(3) {
            let frame = (brush.seconds * 3.0) as u64 + (hash >> 24);
            brush.colour = Colour::WHITE.faded(0.7);
            brush.stand(brush.family(&data.kit.smoke).member(frame), spot(16), ridge - trim.h + 2.0);
            brush.colour = Colour::WHITE;
        }
    }
    let wrecked = brush.scene.inhabitants(place).is_fallen()
        && brush.scene.inhabitants(place) != Inhabitants::Nobody
        && premises.is_none();
    let extra = if wrecked { Some(&data.kit.roof_hole) } else { style.roof_trim.get(1).filter(|_| rows > 2) };
    if let Some(extra) = extra.filter(|_| hash >> 32 & 3 > 0) {
        brush.stand(
            brush.family(extra).member(hash >> 36),
            spot(40),
            slope + if rows > 2 { 8.0 } else { 0.0 },
        );
    }
}

/// Draws the door, windows and sign.
fn draw_front(
    brush: &mut Brush,
    place: &Place,
    building: &Building,
    premises: Option<&Premises>,
    open: bool,
) {
    let kit = &brush.scene.data.kit;
    let rect = building.rect;
    let door_column = building.door.x - rect.x;
    let hash = hash_at(3, building.door);
    for column in 0..rect.w {
        let column_hash = hash_at(hash, (column, 0));
        // The outer columns hold the corner posts.
        let x = column as f32 * TILE
            + if column == 0 {
                2.0
            } else if column == rect.w - 1 {
                -2.0
            } else {
                0.0
            };
        match premises {
            _ if column == door_column => {}
            Some(premises) if column == door_column + 1 => {
                brush.glow = if open { 0.55 } else { 0.0 };
                brush.stand(brush.family(&premises.sign).first(), x, -SILL + 2.0);
                brush.glow = 0.0;
            }
            _ if !open && brush.scene.inhabitants(place) != Inhabitants::Nobody && column_hash % 3 > 0 => {
                brush.stand(brush.family(&kit.broken_window).member(column_hash >> 8), x, -SILL);
            }
            _ => {
                brush.stand(brush.family(&kit.window).member(hash), x, -SILL);
                if open && column_hash % 100 < LIT_WINDOW_PERCENT {
                    brush.shine(brush.family(&kit.lit_window).member(hash), x, -SILL);
                }
            }
        }
    }
    let door = if !open {
        &kit.boarded_door
    } else if premises.is_some() {
        &kit.shop_door
    } else {
        &kit.dwelling_door
    };
    let x = door_column as f32 * TILE;
    brush.stand(brush.family(door).member(hash >> 8), x, 0.0);
    if premises.is_some() && open {
        brush.stand(brush.family(&kit.awning).member(hash >> 16), x, -AWNING);
    }
}

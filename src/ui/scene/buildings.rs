//! A building is put together from a front, a roof, and what hangs on them. Offsets are from the top left of
//! its south-west grid.

use super::brush::Brush;
use crate::base::{GridPos, scatter};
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
const WAKEFUL: u64 = 75;

pub fn shadow(brush: &mut Brush, Building { rect, .. }: &Building) {
    let (w, h) = (rect.w as f32 * TILE, rect.h as f32 * TILE);
    brush.move_to(rect.origin().vec());
    brush.square_shadow(Area::new(5.0, 4.0, w, h - 1.0));
}

/// The first, a middle or the last sixteen pixels of a sprite.
fn slice(index: i32, count: i32) -> f32 {
    TILE * if index == 0 {
        0.0
    } else if index == count - 1 {
        2.0
    } else {
        1.0
    }
}

pub fn raise(brush: &mut Brush, place: &Place, building: &Building, establishment: Option<&Establishment>) {
    let (data, rect) = (brush.vista.data, building.rect);
    let premises = establishment.map(|establishment| &data.premises[establishment.premises]);
    let open = establishment.map_or(!brush.vista.inhabitants(place).is_fallen(), |it| {
        it.is_open(data, brush.vista.inhabitants(place))
    });
    let door = (building.door.x - rect.x) as f32 * TILE;
    brush.move_to(GridPos::new(rect.x, building.door.y).vec());
    // The whole of it is as clear as its clearest corner, so it never shows half in memory.
    let mut faces = rect.grids().filter(|&pos| brush.vista.visible.get(pos) == Some(&true));
    let in_sight = brush.vista.visible.get(building.door) == Some(&true);
    brush.light_from(faces.next().filter(|_| !in_sight).unwrap_or(building.door));
    if brush.vista.inhabitants(place).is_fallen() && !open {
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
    cover(brush, place, building, data.sprites[roof].first(), premises);
    (brush.colour, brush.glow) = (tint, 0.0);
    dress(brush, place, building, premises, open);
    if brush.vista.inhabitants(place) != place.inhabitants {
        for column in 0..rect.w {
            brush.stand(
                brush.family(&data.kit.bunting).member(column as u64),
                column as f32 * TILE,
                3.0 - EAVES,
            );
        }
    }
}

fn cover(brush: &mut Brush, place: &Place, building: &Building, roof: Sprite, premises: Option<&Premises>) {
    let (data, rect) = (brush.vista.data, building.rect);
    let rows = rect.h - 1;
    let top = TILE - EAVES - rows as f32 * TILE;
    for row in 0..rows {
        for column in 0..rect.w {
            let piece = roof.part(slice(column, rect.w), slice(row, rows), TILE, TILE);
            brush.put(piece, column as f32 * TILE, top + row as f32 * TILE);
        }
    }
    let chance = scatter(2, building.door);
    let spot = |bits: u32| 6.0 + ((chance >> bits) % (rect.w as u64 * 16 - 28)) as f32;
    let (ridge, slope) = (top + RIDGE - TILE, top + SLOPE - TILE);
    let style = &data.styles[place.style];
    if let Some(crest) = premises.and_then(|premises| premises.crest.as_ref()) {
        brush.stand(brush.family(crest).first(), (rect.w - 1) as f32 * TILE / 2.0, ridge);
    } else if let Some(trim) = style.roof_trim.first() {
        let trim = brush.family(trim).member(chance >> 8);
        brush.stand(trim, spot(16), if style.smokes { ridge } else { slope });
        if style.smokes && !brush.vista.inhabitants(place).is_fallen() && !chance.is_multiple_of(3) {
            let frame = (brush.seconds * 3.0) as u64 + (chance >> 24);
            brush.colour = Colour::WHITE.faded(0.7);
            brush.stand(brush.family(&data.kit.smoke).member(frame), spot(16), ridge - trim.h + 2.0);
            brush.colour = Colour::WHITE;
        }
    }
    let wrecked = brush.vista.inhabitants(place).is_fallen()
        && brush.vista.inhabitants(place) != Inhabitants::Nobody
        && premises.is_none();
    let extra = if wrecked { Some(&data.kit.roof_hole) } else { style.roof_trim.get(1).filter(|_| rows > 2) };
    if let Some(extra) = extra.filter(|_| chance >> 32 & 3 > 0) {
        brush.stand(
            brush.family(extra).member(chance >> 36),
            spot(40),
            slope + if rows > 2 { 8.0 } else { 0.0 },
        );
    }
}

/// The door, windows and sign.
fn dress(brush: &mut Brush, place: &Place, building: &Building, premises: Option<&Premises>, open: bool) {
    let (kit, rect) = (&brush.vista.data.kit, building.rect);
    let (door_column, chance) = (building.door.x - rect.x, scatter(3, building.door));
    for column in 0..rect.w {
        let (x, luck) = (column as f32 * TILE, scatter(chance, (column, 0)));
        // The outer columns hold the corner posts.
        let x = x + if column == 0 {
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
            _ if !open && brush.vista.inhabitants(place) != Inhabitants::Nobody && luck % 3 > 0 => {
                brush.stand(brush.family(&kit.broken_window).member(luck >> 8), x, -SILL);
            }
            _ => {
                brush.stand(brush.family(&kit.window).member(chance), x, -SILL);
                if open && luck % 100 < WAKEFUL {
                    brush.shine(brush.family(&kit.lit_window).member(chance), x, -SILL);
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
    brush.stand(brush.family(door).member(chance >> 8), x, 0.0);
    if premises.is_some() && open {
        brush.stand(brush.family(&kit.awning).member(chance >> 16), x, -AWNING);
    }
}

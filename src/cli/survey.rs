//! Reports on a world and on the data: `world`, `grids`, `floor`, `map` and `check-data`.

use super::Failure;
use crate::base::{Array2, BLOCK, GridPos, Rect};
use crate::data::{Dungeon, GameData, Id};
use crate::world::{Cell, FloorId, Place, PlaceId, Room, Settlement, Tile, World};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::Path;

/// The JSON of `outmarch world`.
pub fn world(world: &World) -> Value {
    let data = world.tables();
    let cells = &world.land.cells;
    let field = |value: &dyn Fn(&Cell) -> Value| {
        cells.rows().map(|row| row.iter().map(value).collect()).collect::<Vec<Value>>()
    };
    let terrain: Vec<String> =
        cells.rows().map(|row| row.iter().map(|cell| cell.terrain.symbol()).collect()).collect();
    let dungeons = world.mouths.iter().map(|mouth| {
        let dungeon = &data.dungeons[mouth.dungeon];
        json!({
            "name": dungeon.name, "x": mouth.pos.x, "y": mouth.pos.y,
            "min_depth": dungeon.depths.min, "max_depth": dungeon.depths.max,
        })
    });
    let regions = world.regions().map(|region| {
        let GridPos { x, y } = region.heart.centre();
        json!({ "name": world.region_name(region), "x": x, "y": y })
    });
    let points = world.points_of_interest.iter().map(|point| {
        let piece = &world.data.set_pieces[point.kind];
        let centre = point.rect.centre();
        json!({ "kind": piece.id, "name": piece.name, "x": centre.x, "y": centre.y, "level": point.level })
    });
    json!({
        "points_of_interest": points.collect::<Value>(),
        "generator": world.spec.generator,
        "blocks": world.spec.blocks,
        "terrain": terrain,
        "country": field(&|cell| data.countries[cell.country()].id.as_str().into()),
        "law": field(&|cell| cell.law.into()),
        "population": field(&|cell| ((cell.population * 255.0) as u8).into()),
        "roads": world.road_blocks(),
        "regions": regions.collect::<Value>(),
        "places": world.places.iter().map(|it| place(data, it)).collect::<Value>(),
        "dungeons": dungeons.collect::<Value>(),
        "settlements": world.settlements.iter().map(|it| settlement(world, it)).collect::<Value>(),
    })
}

fn place(data: &GameData, place: &Place) -> Value {
    let mut shops = Vec::new();
    let mut services = Vec::new();
    for (establishment, door) in place.doors().filter(|(it, _)| it.is_open(data, place.inhabitants)) {
        let premises = &data.premises[establishment.premises];
        match premises.service() {
            Some(_) => services.push(json!({ "kind": premises.id, "hiring": premises.hiring, "door": door })),
            None => shops.push(json!({ "trade": premises.id, "rung": establishment.rung, "door": door })),
        }
    }
    json!({
        "name": place.name, "home": place.id == PlaceId::HOME,
        "x": place.rect.x, "y": place.rect.y, "w": place.rect.w, "h": place.rect.h,
        "band": place.band, "inhabitants": place.inhabitants, "shops": shops, "services": services,
    })
}

fn settlement(world: &World, settlement: &Settlement) -> Value {
    let room = |room: &Room| {
        let contents = world.contents(room);
        let Rect { x, y, w, h } = room.inside;
        json!({
            "kind": world.data.room(room.kind).id, "x": x, "y": y, "w": w, "h": h, "door": room.door,
            "creatures": contents.creatures.iter().map(|(_, it)| world.data.species[*it].id.as_str()).collect::<Value>(),
            "items": contents.goods.iter().map(|(_, goods)| goods).collect::<Vec<_>>(),
        })
    };
    json!({ "kind": settlement.kind, "rooms": settlement.rooms.iter().map(room).collect::<Value>() })
}

/// Prints a rectangle of the surface, a symbol for each grid.
pub fn grids(world: &World, rect: Rect) -> Result<(), Failure> {
    let side = world.bounds().w;
    if rect.x < 0 || rect.y < 0 || rect.w > side - rect.x || rect.h > side - rect.y {
        let Rect { x, y, w, h } = rect;
        return Err(Failure::Other(format!(
            "the rectangle {x},{y},{w},{h} goes outside the world, which is {side} grids a side"
        )));
    }
    let mut out = io::BufWriter::new(io::stdout().lock());
    // A row of blocks at a time, so that the whole world never has to be in memory.
    for top in (0..side).step_by(BLOCK as usize) {
        let strip = Rect::new(0, top, side, BLOCK).intersection(rect);
        if strip.h > 0 {
            write_tiles(&mut out, &world.tiles(strip))?;
        }
    }
    Ok(out.flush()?)
}

/// Prints a dungeon's floor, a symbol for each grid.
pub fn floor(world: &World, dungeon: Id<Dungeon>, depth: u8) -> Result<(), Failure> {
    let mouth = world.mouth_ids().find(|&mouth| world.mouth(mouth).dungeon == dungeon);
    let Some(id) = mouth.and_then(|mouth| world.floor_beside(FloorId { mouth, depth }, 0)) else {
        let dungeon = &world.tables().dungeons[dungeon];
        let (first, last) = dungeon.depths.ends();
        return Err(Failure::Usage(format!("{} has depths {first} to {last}, not {depth}", dungeon.id)));
    };
    let mut out = io::BufWriter::new(io::stdout().lock());
    write_tiles(&mut out, &world.floor(id).tiles)?;
    Ok(out.flush()?)
}

fn write_tiles(out: &mut impl Write, tiles: &Array2<GridPos, Tile>) -> io::Result<()> {
    for row in tiles.rows() {
        writeln!(out, "{}", row.iter().map(|tile| tile.kind.symbol()).collect::<String>())?;
    }
    Ok(())
}

/// Writes the whole map as a PNG file.
pub fn map(world: &World, out: &Path) -> Result<(), Failure> {
    let written = crate::ui::picture(world).save_with_format(out, image::ImageFormat::Png);
    written.map_err(|error| Failure::Other(format!("cannot write {}: {error}", out.display())))
}

/// The JSON of `outmarch check-data`.
pub fn counts(data: &GameData) -> Value {
    json!({
        "creatures": data.species.len(),
        "uniques": data.species.iter().filter(|(_, species)| species.unique).count(),
        "items": data.items.len(),
        "egos": data.egos.len(),
        "artifacts": data.artifacts.len(),
        "set_pieces": data.floor_pieces().count(),
        "points_of_interest": data.point_kinds().count(),
        "spells": data.spells.len(),
        "talents": data.talents.len(),
        "mutations": data.mutations.len(),
        "hazards": data.hazards.len(),
        "peoples": data.peoples.len(),
        "constructions": data.holdout.constructions.len(),
        "events": data.holdout.events.len(),
        "scenes": data.holdout.scenes.len(),
        "supplies": data.holdout.supplies.len(),
        "recipes": data.holdout.recipes.len(),
        "ruins": data.holdout.ruins.len(),
        "hero_skills": data.holdout.skills.len(),
        "distinctions": data.holdout.distinctions.len(),
        "classes": data.classes.len(),
        "dungeons": data.dungeons.len(),
        "countries": data.countries.len(),
        "sprites": data.sprites.iter().map(|(_, family)| family.len()).sum::<usize>(),
    })
}

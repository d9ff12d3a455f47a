//! What the hero sees, and so comes to know.

use super::context::{Context, Reader};
use super::event::{CreatureEvent, TravelEvent};
use super::frontier::outlands;
use super::outdoors::weather;
use crate::base::{BlockPos, GridPos, Rect, lerp, sight};
use crate::data::{Rules, Status, TileKind};
use crate::world::{Blocks, World};

/// How far each block is from the nearest that the hero has stood in, which decides what the map shows.
pub struct Chart(Blocks<f32>);

impl Chart {
    pub fn of(world: &World, travelled: &[BlockPos]) -> Chart {
        let mut chart = Chart(world.land.cells.map(|_, _| f32::MAX));
        for &block in travelled {
            chart.add(&world.data.rules, block);
        }
        chart
    }

    pub fn add(&mut self, rules: &Rules, block: BlockPos) {
        for near in block.around(i32::from(rules.charting) + 2) {
            if let Some(distance) = self.0.get_mut(near) {
                *distance = distance.min(near.distance(block));
            }
        }
    }

    /// In blocks. It is only kept for those in or beside the charted country, and is huge for the rest.
    pub fn distance_from_travelled(&self, block: BlockPos) -> f32 {
        *self.0.clamped(block)
    }
}

/// All that the hero's field of view depends on, besides the map.
#[derive(PartialEq)]
pub struct Vantage {
    eye: GridPos,
    /// How far lines of sight run.
    line_limit: i32,
    /// How far the hero sees without the help of lamps.
    radius: i32,
    sees_lamps: bool,
}

impl Vantage {
    pub fn of(cx: Reader) -> Vantage {
        let rules = &cx.data.rules;
        let clear = if cx.state.is_underground() { rules.dungeon_sight } else { rules.day_sight };
        let line_limit = i32::from(weather::overhead(cx).map_or(clear, |weather| weather.sight.min(clear)));
        let limit = if cx.state.actors.hero().statuses.has(Status::Blind) { 1 } else { line_limit };
        let radius = lerp(cx.sheet.light as f32, rules.day_sight.into(), cx.daylight()) as i32;
        Vantage {
            eye: cx.state.hero_pos(),
            line_limit,
            radius: radius.min(limit),
            sees_lamps: limit == line_limit,
        }
    }
}

/// Works out the hero's field of view, and adds what is new in it to their knowledge.
pub fn update(cx: &mut Context) {
    let Vantage { eye, line_limit, radius, sees_lamps } = Vantage::of(cx.read());
    let map = &mut *cx.map;
    map.is_sight_stale = false;
    map.eye = eye;
    if radius < line_limit {
        map.place_lights(cx.data);
    }
    let last = map.sight_bounds;
    for y in (last.y..last.bottom()).filter(|_| last.w > 0) {
        for flags in map.flags.run_mut(GridPos::new(last.x, y), last.w as usize) {
            flags.is_in_line = false;
            flags.is_visible = false;
        }
    }
    map.sight_bounds = Rect::at(eye, 1, 1).grown(line_limit).intersection(map.rect);

    let reach = radius * radius + radius;
    let mut fresh = Vec::with_capacity(128);
    sight::cast(eye, line_limit, |pos| {
        let Some(flags) = map.flags.get_mut(pos) else { return true };
        let dx = pos.x - eye.x;
        let dy = pos.y - eye.y;
        flags.is_in_line = true;
        // With `|` and `&`, which have no branch to mispredict.
        flags.is_visible =
            (dx * dx + dy * dy <= reach) | ((flags.is_lit | flags.hazards.glows()) & sees_lamps);
        if flags.is_visible & !flags.is_studied {
            flags.is_studied = true;
            fresh.push(pos);
        }
        flags.is_opaque | flags.hazards.blocks_sight()
    });
    let mut learned = Vec::with_capacity(2 * fresh.len());
    for pos in fresh {
        study(cx, pos, &mut learned);
    }
    discover_landmarks(cx, &learned);
}

/// Learns a grid that is in sight, with whatever shows over it: the rest of a building, or more treetops.
fn study(cx: &mut Context, pos: GridPos, learned: &mut Vec<GridPos>) {
    let is_tall = |kind| matches!(kind, TileKind::Tree | TileKind::Rock);
    let kind = cx.map.kind(pos);
    if cx.state.is_underground() {
        learn_grid(cx, pos, learned);
    } else if is_tall(kind) {
        let skyline = Rect::at(pos, 1, 1).grown(cx.data.rules.skyline.into());
        for near in skyline.intersection(cx.map.rect).grids() {
            if is_tall(cx.map.tiles[near].kind) {
                learn_grid(cx, near, learned);
            }
        }
    } else if let Some(structure) = structure_at(cx.world, pos, kind) {
        for near in structure.intersection(cx.map.rect).grids() {
            learn_grid(cx, near, learned);
        }
    } else {
        learn_grid(cx, pos, learned);
    }
}

/// The building that a wall is part of. A settlement's rooms have no roofs, so each is plain from outside too.
fn structure_at(world: &World, pos: GridPos, kind: TileKind) -> Option<Rect> {
    if matches!(kind, TileKind::Wall | TileKind::Gate)
        && let Some(settlement) = world.settlement_at(pos)
    {
        return settlement.room_at(pos).map(|room| room.inside.grown(1));
    }
    if !matches!(kind, TileKind::Wall | TileKind::Door) {
        return None;
    }
    world.place_at(pos)?.layout.buildings.iter().map(|building| building.rect).find(|rect| rect.contains(pos))
}

/// Adds it to `learned` if it is a new grid of the surface.
#[inline]
fn learn_grid(cx: &mut Context, pos: GridPos, learned: &mut Vec<GridPos>) {
    let flags = &mut cx.map.flags[pos];
    if flags.is_known {
        return;
    }
    flags.is_known = true;
    cx.state.area_mut().seen.insert(pos);
    if !cx.state.is_underground() {
        learned.push(pos);
    }
}

fn discover_landmarks(cx: &mut Context, learned: &[GridPos]) {
    let Some(area) = learned.iter().map(|&pos| Rect::at(pos, 1, 1)).reduce(Rect::union) else { return };
    outlands::discover_settlements(cx, area, learned);
    for landmark in cx.world.landmarks() {
        let extent = cx.world.extent_of(landmark);
        if extent.overlaps(area) && learned.iter().any(|&pos| extent.contains(pos)) {
            let was_dreamed = cx.state.knowledge.dreamed.remove(&landmark);
            let is_new = cx.state.knowledge.found.insert(landmark);
            if was_dreamed || is_new {
                cx.emit(TravelEvent::Found(landmark));
            }
        }
    }
}

/// Adds grids to what the hero knows, whether they are in sight or not.
pub fn learn(cx: &mut Context, rect: Rect) {
    let mut learned = Vec::new();
    for pos in rect.intersection(cx.map.rect).grids() {
        learn_grid(cx, pos, &mut learned);
    }
    discover_landmarks(cx, &learned);
}

/// Lights the grids of a floor that are in line with the hero, for good.
pub fn illuminate(cx: &mut Context, reach: i32) {
    if !cx.state.is_underground() {
        return;
    }
    let hero = cx.state.hero_pos();
    for pos in hero.around(reach).filter(|&pos| pos.distance(hero) <= reach as f32 + 0.5) {
        if let Some(flags) = cx.map.flags.get_mut(pos).filter(|flags| flags.is_in_line) {
            flags.is_lit = true;
            cx.state.area_mut().lit.insert(pos);
        }
    }
}

/// Shows the ground, hazards, traps and treasure round the hero.
pub fn reveal(cx: &mut Context, reach: i32) {
    let hero = cx.state.hero_pos();
    let is_near = |pos: GridPos| pos.distance(hero) <= reach as f32;
    let mut learned = Vec::new();
    for pos in Rect::at(hero, 1, 1).grown(reach).intersection(cx.map.rect).grids().filter(|&pos| is_near(pos))
    {
        let is_solid = |beside| matches!(cx.map.kind(beside), TileKind::Wall | TileKind::Rock);
        if !cx.state.is_underground() || !pos.around(1).all(is_solid) {
            learn_grid(cx, pos, &mut learned);
        }
    }
    discover_landmarks(cx, &learned);
    let area = cx.state.area_mut();
    for ground_item in area.piles.iter_mut().filter(|(pos, _)| is_near(**pos)).flat_map(|(_, pile)| pile) {
        ground_item.is_seen = true;
    }
    area.overlay.mark_seen(is_near);
    for (&pos, trap) in &mut area.traps {
        trap.is_known |= is_near(pos);
    }
}

/// Remembers the things and the species that are in sight.
pub fn remember_visible(cx: &mut Context) {
    cx.state.area_mut().overlay.mark_seen(|pos| cx.map.is_visible(pos));
    let piles = cx.state.area_mut().piles.iter_mut().filter(|(pos, _)| cx.map.is_visible(**pos));
    for ground_item in piles.flat_map(|(_, pile)| pile) {
        ground_item.is_seen = true;
    }
    let mut last_species = None;
    for id in cx.state.actors.select(|actor| cx.map.shows(actor)) {
        let Some(species) = cx.state.actors[id].species(cx.data) else { continue };
        // A crowd is mostly runs of one species, and each run needs one look in the bestiary.
        let own = cx.state.actors[id].species_id();
        if std::mem::replace(&mut last_species, own) != own
            && !cx.state.knowledge.kills.contains_key(&species.id)
        {
            cx.state.knowledge.kills.insert(species.id.clone(), 0);
            cx.emit_if_seen(id, CreatureEvent::FirstSeen);
        }
    }
}

//! What is found only in one terrain. The seed says where it lies, and it does not grow again.

use super::terrain::rule_for;
use crate::adventure::Item;
use crate::adventure::context::{Context, Reader};
use crate::adventure::items::GroundItem;
use crate::base::{BLOCK, BlockPos, GridPos, Rect, hash_at};
use crate::data::{GameData, Id, ItemKind, Terrain};
use crate::world::{Tile, World};

/// How far the rilmani know where it lies, in blocks.
const KNOWN_REACH: i32 = 14;

pub fn kind_of(data: &GameData, terrain: Terrain) -> Option<Id<ItemKind>> {
    let rule = &data.terrain_rules[rule_for(data, terrain)?];
    Some(rule.forage.as_ref()?.id())
}

/// The one grid of a block that may have any.
fn spot_in(world: &World, block: BlockPos) -> Option<GridPos> {
    let bits = hash_at(world.spec.seed.part("forage").0, block);
    let along = |shift: u32| ((bits >> shift) % BLOCK as u64) as i32;
    (bits % 100 < world.data.outdoors.forage.into()).then(|| block.origin().offset(along(32), along(48)))
}

/// What lies on such a grid, if its tile suits.
fn kind_on(world: &World, pos: GridPos, tile: Tile) -> Option<Id<ItemKind>> {
    let terrain = world.data.countries[tile.country].terrain;
    let rule = &world.data.terrain_rules[rule_for(&world.data, terrain)?];
    let suits = rule.on.contains(&tile.kind)
        && tile.kind.can_be_stood_on()
        && world.place_at(pos).is_none()
        && world.settlement_at(pos).is_none();
    rule.forage.as_ref().filter(|_| suits).map(|kind| kind.id())
}

/// Lays a live block's forage, unless it is lying there already or has been taken.
pub fn lay(cx: &mut Context, block: BlockPos) {
    let Some(pos) = spot_in(cx.world, block) else { return };
    if let Some(kind) = kind_on(cx.world, pos, cx.map.tiles[pos])
        && !cx.state.surface.piles.contains_key(&pos)
        && cx.state.outdoors.foraged.insert(pos)
    {
        let is_seen = cx.map.flags_at(pos).is_known;
        let found = GroundItem { is_seen, ..GroundItem::new(Item::plain(cx.data, kind, 1)) };
        cx.state.surface.piles.insert(pos, vec![found]);
    }
}

/// Forage outside the window that was never taken is not kept: the seed can make it again.
pub fn unload(cx: &mut Context, window: Rect) {
    let piles = &mut cx.state.surface.piles;
    // Whatever else is left on the surface has a time at which it is scavenged.
    let is_forage = |lying: &GroundItem| lying.taken_at.is_none() && !lying.is_owned;
    cx.state.outdoors.foraged.retain(|&pos| {
        let is_untaken =
            !window.contains(pos) && piles.get(&pos).is_some_and(|pile| pile.iter().all(is_forage));
        if is_untaken {
            piles.remove(&pos);
        }
        !is_untaken
    });
}

/// Where a terrain's forage lies nearest to a grid, if any does nearby.
pub fn nearest(cx: Reader, from: GridPos, terrain: Terrain) -> Option<GridPos> {
    let world = cx.world;
    let wanted = kind_of(cx.data, terrain)?;
    let blocks = from.block().around(KNOWN_REACH);
    let suited = blocks.filter(|&it| world.land.cells.contains(it) && world.land.cell(it).terrain == terrain);
    let mut spots: Vec<GridPos> = suited.filter_map(|block| spot_in(world, block)).collect();
    spots.retain(|pos| !cx.state.outdoors.foraged.contains(pos) || cx.state.surface.piles.contains_key(pos));
    spots.sort_by_key(|pos| pos.steps_to(from));
    spots.into_iter().find(|&pos| kind_on(world, pos, world.block(pos.block()).at(pos)) == Some(wanted))
}

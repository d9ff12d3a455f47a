//! Where settlements lie: off the roads, in thinly governed country.

use super::layouts::Planner;
use super::{Settlement, SettlementId, SettlementKind};
use crate::base::{Array2, BLOCK, BlockPos, GridPos, Rect};
use crate::data::{Terrain, TileKind, in_proportion};
use crate::world::{Blocks, World, WorldError};

/// Grids kept clear between a settlement's plot and anything else that was built.
const MARGIN: i32 = 3;
/// In percent.
const MOST_BARRED: usize = 12;

/// The blocks that hold no water, road, river, place, mouth or shunned country.
fn vacant_blocks(world: &World) -> Blocks<bool> {
    let shunned = &world.data.settlements.shunned;
    let mut vacant = world.land.cells.map(|block, cell| {
        let is_dry = cell.mainland && cell.coast > 0.9 && cell.terrain != Terrain::Mountains;
        is_dry
            && world.marks.in_block(block).is_none()
            && shunned.iter().all(|it| it.id() != cell.dry_country)
    });
    let built =
        world.places.iter().map(|place| place.rect).chain(world.mouths.iter().map(|mouth| mouth.clearing()));
    built
        .flat_map(|rect| rect.grown(BLOCK).blocks())
        .for_each(|block| _ = vacant.get_mut(block).map(std::mem::take));
    vacant
}

fn wild_kinds(world: &World, rect: Rect) -> Array2<GridPos, TileKind> {
    let mut tiles = Array2::filled(rect.origin(), rect.w, rect.h, world.open_sea());
    rect.blocks().for_each(|block| world.wild_part(block, rect).copy_into(&mut tiles, rect));
    tiles.map(|_, tile| tile.kind)
}

/// Whether so little round it is rock or deep water that nothing walls it in.
fn is_in_the_open(world: &World, settlement: &Settlement) -> bool {
    let kinds = wild_kinds(world, settlement.rect.grown(2 * MARGIN));
    let barriers = kinds.values().iter().filter(|kind| !kind.can_be_stood_on() || **kind == TileKind::Deep);
    barriers.count() * 100 <= kinds.values().len() * MOST_BARRED
}

pub fn settle(world: &World) -> Result<Vec<Settlement>, WorldError> {
    let (data, rules, seed) = (&*world.data, &world.data.settlements, world.spec.seed.part("settlements"));
    let (mut vacant, mut settlements) = (vacant_blocks(world), Vec::new());
    let mut blocks: Vec<BlockPos> = vacant.positions().filter(|&block| vacant[block]).collect();
    // By a chance that belongs to the block, so that a change elsewhere in the world moves few of them.
    blocks.sort_by_cached_key(|&block| (world.danger(block) < rules.least_danger, seed.at(block).0));

    for (kind, count, terrains) in [
        (SettlementKind::Homesteads, rules.homesteads.count, &rules.homesteads.terrains),
        (SettlementKind::Village, rules.villages.count, &rules.villages.terrains),
        (SettlementKind::Tower, rules.towers.count, &rules.towers.terrains),
    ] {
        let mut sites = blocks.iter().filter(|&&block| terrains.contains(&world.land.cell(block).terrain));
        for number in 0..in_proportion(count, world.spec.blocks) {
            // Drawn before the site is sought, so that hard ground does not favour small clusters.
            let rooms =
                seed.part("rooms").at((number as i32, 0)).stream().within(rules.homesteads.rooms.ends())
                    as usize;
            let try_site = |&block: &BlockPos| {
                let mut planner = Planner { data, random: seed.part(kind.name()).at(block).stream() };
                let corner = block.origin().offset(
                    planner.random.between(-BLOCK, BLOCK / 2),
                    planner.random.between(-BLOCK / 2, BLOCK / 2),
                );
                let plot = Rect::at(corner, rules.plot.0.into(), rules.plot.1.into());
                if !plot.grown(MARGIN).blocks().all(|block| vacant.get(block) == Some(&true)) {
                    return None;
                }
                match kind {
                    SettlementKind::Tower => Some(planner.tower(corner)),
                    SettlementKind::Village => Some(planner.village(corner)),
                    SettlementKind::Homesteads => {
                        let kinds = wild_kinds(world, plot);
                        planner.homesteads(corner, rooms, |stand| {
                            let trees =
                                stand.grids().filter(|&pos| kinds[pos] == TileKind::Tree).count() as i32;
                            trees * 100 >= i32::from(rules.homesteads.trees) * stand.w * stand.h
                        })
                    }
                }
            };
            let settlement = sites
                .by_ref()
                .filter_map(try_site)
                .find(|it| is_in_the_open(world, it))
                .ok_or_else(|| WorldError::NoRoom(format!("another {}", kind.name())))?;
            let kept_clear = settlement.rect.grown((i32::from(rules.spacing) - 2).max(0) * BLOCK);
            kept_clear.blocks().for_each(|block| _ = vacant.get_mut(block).map(std::mem::take));
            settlements.push(Settlement { id: SettlementId(settlements.len() as u16), ..settlement });
        }
    }
    Ok(settlements)
}

//! Where settlements lie: off the roads, in thinly governed country.

use super::layouts::SettlementBuilder;
use super::{Settlement, SettlementId, SettlementKind};
use crate::base::{BLOCK, BlockPos, Rect};
use crate::data::{Terrain, TileKind, scale_to_width};
use crate::world::{Block, Blocks, Tile, World, WorldError, clear_blocks, dangers_by_law};

/// Grids kept clear between a settlement's plot and anything else that was built.
const MARGIN: i32 = 3;
/// The most of the ground round a settlement that may be impassable, in percent.
const MOST_BARRED: i32 = 12;

/// The blocks that hold no water, road, river, place, mouth or shunned country.
fn vacant_blocks(world: &World) -> Blocks<bool> {
    let shunned = &world.tables().settlements.shunned;
    let mut vacant = world.land.cells.map(|block, cell| {
        let is_dry = cell.mainland && cell.coast > 0.9 && cell.terrain != Terrain::Mountains;
        is_dry
            && world.masks.in_block(block).is_none()
            && shunned.iter().all(|it| it.id() != cell.dry_country)
    });
    let built =
        world.places.iter().map(|place| place.rect).chain(world.mouths.iter().map(|mouth| mouth.clearing()));
    for rect in built {
        clear_blocks(&mut vacant, rect.grown(BLOCK));
    }
    vacant
}

/// Whether nature left at most `most_barred` percent of `rect` as rock or deep water, too little to wall anything in.
pub fn is_mostly_firm(world: &World, rect: Rect, most_barred: i32) -> bool {
    let barred_in = |block| count_in(&world.wild_part(block, rect), rect, |kind| !kind.is_firm());
    rect.blocks().map(barred_in).sum::<i32>() * 100 <= rect.w * rect.h * most_barred
}

/// Grids of a block that are in `rect` and of a kind that counts.
fn count_in(block: &Block, rect: Rect, counts: impl Fn(TileKind) -> bool) -> i32 {
    let part = block.pos.rect().intersection(rect);
    let (left, top) = part.origin().in_block();
    let in_row = |row: &[Tile; BLOCK as usize]| {
        row[left..][..part.w as usize].iter().map(|tile| i32::from(counts(tile.kind))).sum::<i32>()
    };
    block.rows[top..][..part.h as usize].iter().map(in_row).sum()
}

/// Counts the trees in parts of a plot, making each of its blocks only when it is asked about.
fn tree_counter(world: &World, plot: Rect) -> impl FnMut(Rect) -> i32 {
    let mut made: Vec<Block> = Vec::with_capacity(plot.blocks().count());
    move |part| {
        let trees_in = |pos: BlockPos| {
            let index = made.iter().position(|block| block.pos == pos).unwrap_or_else(|| {
                made.push(world.wild_part(pos, plot));
                made.len() - 1
            });
            count_in(&made[index], part, |kind| kind == TileKind::Tree)
        };
        part.blocks().map(trees_in).sum()
    }
}

pub fn place_all(world: &World) -> Result<Vec<Settlement>, WorldError> {
    let data = world.tables();
    let rules = &data.settlements;
    let seed = world.spec.seed.part("settlements");
    let mut vacant = vacant_blocks(world);
    let mut settlements = Vec::new();
    let mut blocks: Vec<BlockPos> = vacant.positions().filter(|&block| vacant[block]).collect();
    let dangers = dangers_by_law(data);
    // Tame country last. Then by a chance that belongs to the block, so that a change elsewhere moves few of them.
    blocks.sort_by_cached_key(|&block| {
        let is_tame = dangers[usize::from(world.land.cells[block].law)] < rules.least_danger;
        u64::from(is_tame) << 63 | seed.at(block).0 >> 1
    });

    for (kind, count, terrains) in [
        (SettlementKind::Homesteads, rules.homesteads.count, &rules.homesteads.terrains),
        (SettlementKind::Village, rules.villages.count, &rules.villages.terrains),
        (SettlementKind::Tower, rules.towers.count, &rules.towers.terrains),
    ] {
        let mut sites = blocks.iter().filter(|&&block| terrains.contains(&world.land.cell(block).terrain));
        for number in 0..scale_to_width(count, world.spec.blocks) {
            // Drawn before the site is sought, so that hard ground does not favour small clusters.
            let rooms =
                seed.part("rooms").at((number as i32, 0)).stream().within(rules.homesteads.rooms.ends())
                    as usize;
            let try_site = |&block: &BlockPos| {
                let mut builder =
                    SettlementBuilder { data, random: seed.part(kind.name()).at(block).stream() };
                let corner = block.origin().offset(
                    builder.random.between(-BLOCK, BLOCK / 2),
                    builder.random.between(-BLOCK / 2, BLOCK / 2),
                );
                let plot = Rect::at(corner, rules.plot.w.into(), rules.plot.h.into());
                if !plot.grown(MARGIN).blocks().all(|block| vacant.get(block) == Some(&true)) {
                    return None;
                }
                match kind {
                    SettlementKind::Tower => Some(builder.tower(corner)),
                    SettlementKind::Village => Some(builder.village(corner)),
                    SettlementKind::Homesteads => {
                        let mut trees_in = tree_counter(world, plot);
                        builder.homesteads(corner, rooms, |stand| {
                            trees_in(stand) * 100 >= i32::from(rules.homesteads.trees) * stand.w * stand.h
                        })
                    }
                }
            };
            let settlement = sites
                .by_ref()
                .filter_map(try_site)
                .find(|it| is_mostly_firm(world, it.rect.grown(2 * MARGIN), MOST_BARRED))
                .ok_or_else(|| WorldError::NoRoom(format!("another {}", kind.name())))?;
            let kept_clear = settlement.rect.grown((i32::from(rules.spacing) - 2).max(0) * BLOCK);
            clear_blocks(&mut vacant, kept_clear);
            settlements.push(Settlement { id: SettlementId(settlements.len() as u16), ..settlement });
        }
    }
    Ok(settlements)
}

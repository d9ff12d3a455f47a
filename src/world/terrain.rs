//! Terrain and country, as functions of a block's fields.

use super::water::Water;
use super::{Blocks, Cell, Land};
use crate::base::{BlockPos, Dir};
use crate::data::{Country, GameData, Id, Terrain};

pub fn assign(data: &GameData, land: &mut Land) {
    let by_terrain = Terrain::ALL.map(|terrain| {
        data.countries
            .iter()
            .filter(|(_, country)| country.terrain == terrain)
            .collect::<Vec<(Id<Country>, _)>>()
    });
    let country = |terrain: Terrain, cell: &Cell| {
        let found = by_terrain[terrain as usize].iter().find(|(_, country)| cell.meets(&country.when));
        found.expect("loading checks that each terrain has a country with no condition").0
    };
    let [near_sea, near_lake] =
        [Water::Sea, Water::Lake].map(|water| touching(land.cells.map(|_, cell| cell.water == water)));
    land.cells.change(|block, cell| {
        let (by_sea, by_lake) = (near_sea[block], near_lake[block]);
        let dry = if by_sea || by_lake { Terrain::Shore } else { inland_terrain(data, cell) };
        cell.terrain = if cell.water == Water::None { dry } else { Terrain::Ocean };
        cell.dry_country = country(dry, cell);
        cell.wet_country =
            if by_lake { data.generator.lakes.country.id() } else { country(Terrain::Ocean, cell) };
    });
}

/// For each block, a bit for each direction in which the next block is marked.
pub fn neighbours(marked: &Blocks<bool>) -> Blocks<u8> {
    let mut bits = marked.map(|_, _| 0);
    for dir in Dir::ALL {
        let ((dx, dy), width) = (dir.delta(), marked.width() as usize);
        let skips = |delta: i32| (usize::from(delta < 0), usize::from(delta > 0));
        let ((x, beyond_x), (y, beyond_y)) = (skips(dx), skips(dy));
        for (row, beyond) in bits.values_mut().chunks_mut(width).skip(y).zip(marked.rows().skip(beyond_y)) {
            (row[x..].iter_mut().zip(&beyond[beyond_x..]))
                .for_each(|(own, &it)| *own |= u8::from(it) << dir as u8);
        }
    }
    bits
}

/// The blocks that are marked, or are next to one that is.
pub fn touching(mut marked: Blocks<bool>) -> Blocks<bool> {
    let neighbours = neighbours(&marked);
    marked.values_mut().iter_mut().zip(neighbours.values()).for_each(|(own, &bits)| *own |= bits != 0);
    marked
}

fn inland_terrain(data: &GameData, cell: &Cell) -> Terrain {
    data.generator.terrain.iter().find(|(_, when)| cell.meets(when)).map_or(Terrain::Grassland, |rule| rule.0)
}

/// Whether a place may stand on a block: it is neither wet nor mountain.
#[inline]
pub fn is_building_land(land: &Land, block: BlockPos) -> bool {
    let cell = land.cell(block);
    cell.mainland
        && !cell.river
        && matches!(cell.terrain, Terrain::Grassland | Terrain::Forest | Terrain::Wasteland)
}

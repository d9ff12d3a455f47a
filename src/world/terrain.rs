//! Terrain and country, as functions of a block's fields.

use super::proximity::touching;
use super::water::Water;
use super::{Cell, Land};
use crate::base::BlockPos;
use crate::data::{Country, GameData, Id, Terrain};

/// Gives every cell its terrain and countries.
pub fn assign(data: &GameData, land: &mut Land) {
    let by_terrain = Terrain::ALL.map(|terrain| {
        data.countries
            .iter()
            .filter(|(_, country)| country.terrain == terrain)
            .collect::<Vec<(Id<Country>, _)>>()
    });
    let country = |terrain: Terrain, cell: &Cell| {
        let found = by_terrain[terrain as usize].iter().find(|(_, country)| cell.meets(&country.when));
        let (id, _) = found.expect("loading checks that each terrain has a country with no condition");
        *id
    };
    let [near_sea, near_lake] =
        [Water::Sea, Water::Lake].map(|water| touching(land.cells.map(|_, cell| cell.water == water)));
    land.cells.change(|block, cell| {
        let by_lake = near_lake[block];
        let dry = if near_sea[block] || by_lake { Terrain::Shore } else { inland_terrain(data, cell) };
        cell.terrain = if cell.water == Water::None { dry } else { Terrain::Ocean };
        cell.dry_country = country(dry, cell);
        cell.wet_country =
            if by_lake { data.generator.lakes.country.id() } else { country(Terrain::Ocean, cell) };
    });
}

fn inland_terrain(data: &GameData, cell: &Cell) -> Terrain {
    data.generator
        .terrain
        .iter()
        .find(|rule| cell.meets(&rule.when))
        .map_or(Terrain::Grassland, |rule| rule.terrain)
}

/// Whether a place may stand on a block: it is neither wet nor mountain.
#[inline]
pub fn is_building_land(land: &Land, block: BlockPos) -> bool {
    let cell = land.cell(block);
    cell.mainland
        && !cell.river
        && matches!(cell.terrain, Terrain::Grassland | Terrain::Forest | Terrain::Wasteland)
}

//! Terrain and country, as functions of a block's fields.

use super::water::Water;
use super::{Blocks, Cell, Land};
use crate::base::BlockPos;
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
        [Water::Sea, Water::Lake].map(|water| touching(&land.cells.map(|_, cell| cell.water == water)));
    land.cells = land.cells.map(|block, cell| {
        let (by_sea, by_lake) = (near_sea[block], near_lake[block]);
        let dry = if by_sea || by_lake { Terrain::Shore } else { inland_terrain(data, cell) };
        Cell {
            terrain: if cell.water == Water::None { dry } else { Terrain::Ocean },
            dry_country: country(dry, cell),
            wet_country: if by_lake {
                data.generator.lakes.country.id()
            } else {
                country(Terrain::Ocean, cell)
            },
            ..*cell
        }
    });
}

/// The blocks that are marked, or are next to one that is.
fn touching(marked: &Blocks<bool>) -> Blocks<bool> {
    let spread = |marked: &Blocks<bool>, x, y| {
        marked.map(|block, &own| {
            own | marked.clamped(block.offset(x, y)) | marked.clamped(block.offset(-x, -y))
        })
    };
    spread(&spread(marked, 1, 0), 0, 1)
}

fn inland_terrain(data: &GameData, cell: &Cell) -> Terrain {
    data.generator.terrain.iter().find(|(_, when)| cell.meets(when)).map_or(Terrain::Grassland, |rule| rule.0)
}

/// Whether a place may stand on a block: it is neither wet nor mountain.
pub fn is_building_land(land: &Land, block: BlockPos) -> bool {
    let cell = land.cell(block);
    cell.mainland
        && !cell.river
        && matches!(cell.terrain, Terrain::Grassland | Terrain::Forest | Terrain::Wasteland)
}

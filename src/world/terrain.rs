//! Terrain and country, as functions of a block's fields.

use super::water::Water;
use super::{Cell, Land};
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
    land.cells = land.cells.map(|block, cell| {
        let touches = |water| cell.coast < 3.0 && block.around(1).any(|near| land.cell(near).water == water);
        let (by_sea, by_lake) = (touches(Water::Sea), touches(Water::Lake));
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

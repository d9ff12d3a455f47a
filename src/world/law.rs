//! The law is strongest at home and on the first road, and thins toward the far marches.

use super::{Land, PlaceId, RoadSegment, danger_of, proximity};
use crate::base::{BlockPos, lerp};
use crate::data::{GameData, SafeZone};

/// Leans the whole field toward home, which alone has perfect law.
pub fn centre_on_home(data: &GameData, land: &mut Land, home: BlockPos) {
    let rules = &data.generator.places;
    let from_home = land.cells.map(|block, _| block.distance(home));
    let law = land.ranked(&from_home, |_, cell, distance| {
        lerp(f32::from(cell.law) / 255.0, -distance / (0.7 * land.width() as f32), rules.home_rule)
    });
    land.store(&law, |cell, law| cell.law = (law * 245.0) as u8);
    land.store(&from_home, |cell, distance| cell.law = cell.law.max(law_near(data, 254, distance)));
    land.cells[home].law = u8::MAX;
}

/// Raises the law along the roads to home's neighbours, until they are safe for a new hero.
pub fn guard_first_roads(
    data: &GameData,
    land: &mut Land,
    segments: &[RoadSegment],
    roads: &[(PlaceId, Vec<usize>)],
) {
    let safe = |&law: &u8| danger_of(data, law) <= data.generator.places.first_road_danger;
    let least_law = (0..u8::MAX).find(safe).unwrap_or(u8::MAX);
    let mut on_road = land.cells.map(|_, _| false);
    for grid in roads.iter().flat_map(|(_, route)| route).flat_map(|&segment| &segments[segment].grids) {
        on_road[grid.block()] = true;
    }
    land.store(&proximity::distance_to(&on_road), |cell, distance| {
        cell.law = cell.law.max(law_near(data, least_law, distance))
    });
}

/// The least law at a distance from somewhere whose law is `best`.
fn law_near(data: &GameData, best: u8, distance: f32) -> u8 {
    let SafeZone { reach, fall } = data.generator.places.safe_zone;
    (f32::from(best) - (distance - reach).max(0.0) * fall) as u8
}

//! The waystation that a held desert town becomes: a small walled place beside the road from a city toward home.

use super::Streets;
use crate::base::{Array2, GridPos, Rect};
use crate::data::{Band, Inhabitants, Service};
use crate::world::place_spec::PlaceSpec;
use crate::world::sites::Site;
use crate::world::{Establishment, PlaceId, World, WorldError};

const WIDTH: i32 = 26;
const HEIGHT: i32 = 16;
/// Grids from the middle of the road to the wall.
const SET_BACK: i32 = 4;

impl World {
    /// As near halfway as there is dry, free ground.
    pub fn waystation_site(&self, city: PlaceId) -> Option<Rect> {
        let mut road: Vec<(usize, GridPos)> = self.road_home(city).step_by(6).enumerate().collect();
        let halfway = road.len() / 2;
        road.sort_by_key(|(index, _)| index.abs_diff(halfway));
        let across = WIDTH / 2 + SET_BACK;
        let down = HEIGHT / 2 + SET_BACK;
        let sides = [(0, -down), (0, down), (across, 0), (-across, 0)];
        let is_free = |rect: &Rect| {
            // A block is built with one place at most.
            let is_clear_of = |other: Rect| !other.overlaps(rect.grown(crate::base::BLOCK + 4));
            self.bounds().encloses(rect.grown(4))
                && self.landmarks().all(|it| is_clear_of(self.extent_of(it)))
                && self.points_clearing(rect.grown(2)).next().is_none()
                && self.settlements.iter().all(|it| !it.rect.overlaps(rect.grown(4)))
                && self
                    .segments
                    .iter()
                    .flat_map(|segment| &segment.grids)
                    .all(|&grid| !rect.grown(2).contains(grid))
                && self.tiles(rect.grown(3)).values().iter().all(|tile| !tile.kind.is_water())
        };
        road.into_iter()
            .flat_map(|(_, grid)| sides.map(|(x, y)| Rect::centred(grid.offset(x, y), WIDTH, HEIGHT)))
            .find(is_free)
    }

    /// Adds a place for each of these cities, in order.
    pub fn with_waystations(mut self, cities: &[PlaceId]) -> Result<World, WorldError> {
        for &city in cities {
            let rect = self.waystation_site(city).ok_or(WorldError::NoRoom("a waystation".into()))?;
            let site = Site {
                id: PlaceId(self.places.len() as u8),
                block: rect.centre().block(),
                band: Band::Village,
                rect,
            };
            let column = rect.centre().x;
            let row = rect.y + 10;
            let gates =
                [(column, rect.y), (rect.right() - 1, row), (column, rect.bottom() - 1), (rect.x, row)]
                    .map(GridPos::from);
            let square = Rect::new(column - 2, row - 1, 6, 4);
            let is_street = |pos: GridPos| {
                (column..column + 2).contains(&pos.x)
                    || (row..row + 2).contains(&pos.y)
                    || square.contains(pos)
            };
            let paved = Array2::filled(rect.origin(), rect.w, rect.h, ()).map(|pos, ()| is_street(pos));
            let services = self.tables().premises.iter().filter(|(_, it)| {
                matches!(it.service(), Some(Service::Inn { .. } | Service::Magetower { .. }))
            });
            let mut establishments: Vec<_> =
                services.map(|(premises, _)| Establishment { premises, rung: None }).collect();
            establishments.sort_by_key(|it| std::cmp::Reverse(self.tables().premises[it.premises].size.w));
            let spec = PlaceSpec {
                name: format!("{} Waystation", self.place(city).name),
                inhabitants: Inhabitants::Villagers,
                establishments,
            };
            let streets = Streets { site, paved, square, gates, segments: Vec::new() };
            self.places.push(super::build(self.tables(), self.spec.seed, &self.land, streets, spec)?);
        }
        Ok(self)
    }
}

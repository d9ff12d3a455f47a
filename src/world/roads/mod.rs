//! Roads: routed over blocks, then drawn as curves two grids wide.

mod bridges;
mod draw;
mod route;

use super::cover::GroundCover;
use super::masks::Masks;
use super::town::Streets;
use super::{Land, Landmark, Mouth, MouthId, PlaceId, World, WorldError, terrain};
use crate::base::{BLOCK, BlockPos, Dir, GridPos, Seed};
use crate::data::GameData;
use std::collections::{BTreeMap, BTreeSet};

/// Places this many grids further by road than the nearest count as nearest too: nobody could tell.
const AS_NEAR: usize = 3 * BLOCK as usize;

/// A node of the road graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LaneEnd {
    Square(PlaceId),
    /// The gate's index among north, east, south and west.
    Gate(PlaceId, usize),
    Mouth(MouthId),
    Fork(BlockPos),
}

impl From<Landmark> for LaneEnd {
    fn from(landmark: Landmark) -> LaneEnd {
        match landmark {
            Landmark::Place(id) => LaneEnd::Square(id),
            Landmark::Mouth(id) => LaneEnd::Mouth(id),
        }
    }
}

/// A stretch of road or street with no fork in it.
#[derive(Clone, Debug)]
pub struct Lane {
    pub ends: [LaneEnd; 2],
    /// From the first end to the second. Each is the north-west grid of a 2×2 square of road.
    pub grids: Vec<GridPos>,
}

/// One arm of a signpost.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub toward: Dir,
    pub landmark: Landmark,
    pub blocks: usize,
}

/// Routes and draws every road. Returns their lanes, and then those of the places' main streets.
pub fn lay(
    data: &GameData,
    seed: Seed,
    land: &Land,
    ground_cover: &GroundCover,
    places: &[Streets],
    mouths: &[Mouth],
    masks: &mut Masks,
) -> Result<Vec<Lane>, WorldError> {
    let network = route::connect(data, seed, land, places, mouths)?;
    let by_the_coast = terrain::touching(land.cells.map(|_, cell| cell.coast <= 0.0));
    let waterside = land.cells.map(|block, cell| cell.river || cell.coast < 2.0 && by_the_coast[block]);
    let mut lanes =
        draw::RoadPainter { land, ground_cover, places, mouths, masks, waterside }.draw(&network, seed);
    lanes.extend(places.iter().flat_map(|streets| streets.lanes.iter().cloned()));
    Ok(lanes)
}

/// The shortest way by road to one node.
struct Route {
    end: LaneEnd,
    /// In grids.
    distance: usize,
    lanes: Vec<usize>,
}

/// The route to every node that can be reached from `start`, nearest first.
fn routes_from(lanes: &[Lane], start: LaneEnd) -> Vec<Route> {
    let mut routes = Vec::new();
    let mut reached = BTreeSet::new();
    let mut open = BTreeMap::from([((0, start), Vec::new())]);
    while let Some(((distance, end), route)) = open.pop_first() {
        if reached.contains(&end) {
            continue;
        }
        reached.insert(end);
        for (index, lane) in lanes.iter().enumerate() {
            if let Some(side) = lane.ends.iter().position(|&other| other == end) {
                open.insert(
                    (distance + lane.grids.len(), lane.ends[1 - side]),
                    [&route[..], &[index]].concat(),
                );
            }
        }
        routes.push(Route { end, distance, lanes: route });
    }
    routes
}

/// Home's neighbours, nearest first, each with the lanes that lead to it.
pub fn nearest_to_home(lanes: &[Lane]) -> Vec<(PlaceId, Vec<usize>)> {
    let mut nearest = Vec::new();
    let mut limit = usize::MAX;
    for Route { end, distance, lanes } in
        routes_from(lanes, LaneEnd::Square(PlaceId::HOME)).into_iter().skip(1)
    {
        if let LaneEnd::Square(place) = end
            && distance <= limit
        {
            limit = limit.min(distance + AS_NEAR);
            nearest.push((place, lanes));
        }
    }
    nearest
}

impl Lane {
    /// The grids in order from `end`.
    pub fn from(&self, end: LaneEnd) -> Vec<GridPos> {
        let mut grids = self.grids.clone();
        if self.ends[0] != end {
            grids.reverse();
        }
        grids
    }
}

impl World {
    /// The grids of the roads from a place to home.
    pub fn road_home(&self, place: PlaceId) -> impl Iterator<Item = GridPos> {
        let route = routes_from(&self.lanes, LaneEnd::Square(PlaceId::HOME))
            .into_iter()
            .find(|route| route.end == LaneEnd::Square(place));
        route.into_iter().flat_map(|route| route.lanes).flat_map(|lane| &self.lanes[lane].grids).copied()
    }

    /// The grids of road from one of a lane's grids to a landmark.
    pub fn road_from(&self, lane: usize, index: usize, to: Landmark) -> Option<Vec<GridPos>> {
        let Lane { ends, grids } = &self.lanes[lane];
        let routes = routes_from(&self.lanes, to.into());
        let onward = |side: usize| {
            let Route { distance, lanes: route, .. } = routes.iter().find(|route| route.end == ends[side])?;
            Some((distance + [index, grids.len() - index][side], side, route))
        };
        let (_, side, route) = (0..2).filter_map(onward).min()?;
        let mut road: Vec<GridPos> =
            if side == 0 { grids[..=index].iter().rev().copied().collect() } else { grids[index..].into() };
        let mut at = ends[side];
        for lane in route.iter().rev().map(|&lane| &self.lanes[lane]) {
            road.extend(lane.from(at));
            at = lane.ends[usize::from(lane.ends[0] == at)];
        }
        road.dedup();
        Some(road)
    }

    /// Grids by road between two landmarks.
    #[cfg(test)]
    pub fn road_distance(&self, from: Landmark, to: Landmark) -> Option<usize> {
        routes_from(&self.lanes, from.into())
            .into_iter()
            .find(|route| route.end == to.into())
            .map(|route| route.distance)
    }

    /// What the signpost at `pos` says: the first landmark down each road from the fork or gate beside it.
    pub fn signpost(&self, pos: GridPos) -> Vec<Pointer> {
        let ends = self.lanes.iter().flat_map(|lane| lane.ends.map(|end| (end, lane.from(end)[0])));
        let Some((here, _)) = ends.min_by_key(|(_, grid)| grid.steps_to(pos)) else { return Vec::new() };
        let mut pointed = BTreeSet::new();
        let mut pointers = Vec::new();
        for route in routes_from(&self.lanes, here) {
            let landmark = match route.end {
                LaneEnd::Square(id) => Landmark::Place(id),
                LaneEnd::Mouth(id) => Landmark::Mouth(id),
                _ => continue,
            };
            let Some(&first) = route.lanes.first().filter(|lane| !pointed.contains(*lane)) else { continue };
            pointed.insert(first);
            let grids = self.lanes[first].from(here);
            let toward = Dir::nearest(grids[12.min(grids.len() - 1)].vec() - grids[0].vec());
            pointers.push(Pointer { toward, landmark, blocks: route.distance.div_ceil(BLOCK as usize) });
        }
        pointers
    }
}

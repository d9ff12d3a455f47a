//! Roads: routed over blocks, then drawn as curves two grids wide.

mod bridges;
mod draw;
mod route;
mod ways;

pub use ways::{Way, Ways};

use super::cover::GroundCover;
use super::masks::Masks;
use super::town::Streets;
use super::{Land, Landmark, Mouth, MouthId, PlaceId, World, WorldError, proximity};
use crate::base::{BLOCK, BlockPos, Dir, GridPos, Seed};
use crate::data::GameData;
use std::collections::{BTreeMap, BTreeSet};

/// Places this many grids further by road than the nearest count as nearest too: nobody could tell.
const AS_NEAR: usize = 3 * BLOCK as usize;

/// A node of the road graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RoadNode {
    Square(PlaceId),
    /// The gate's index among north, east, south and west.
    Gate(PlaceId, usize),
    Mouth(MouthId),
    Fork(BlockPos),
}

impl RoadNode {
    fn landmark(self) -> Option<Landmark> {
        match self {
            RoadNode::Square(id) => Some(Landmark::Place(id)),
            RoadNode::Mouth(id) => Some(Landmark::Mouth(id)),
            RoadNode::Gate(..) | RoadNode::Fork(_) => None,
        }
    }
}

impl From<Landmark> for RoadNode {
    fn from(landmark: Landmark) -> RoadNode {
        match landmark {
            Landmark::Place(id) => RoadNode::Square(id),
            Landmark::Mouth(id) => RoadNode::Mouth(id),
        }
    }
}

/// A stretch of road or street with no fork in it.
#[derive(Clone, Debug)]
pub struct RoadSegment {
    pub ends: [RoadNode; 2],
    /// From the first end to the second. Each is the north-west grid of a 2×2 square of road.
    pub grids: Vec<GridPos>,
}

/// One arm of a signpost.
#[derive(Clone, Copy)]
pub struct SignArm {
    pub toward: Dir,
    pub landmark: Landmark,
    pub blocks: usize,
}

/// Routes and draws every road. Returns their segments, and then those of the places' main streets.
pub fn lay(
    data: &GameData,
    seed: Seed,
    land: &Land,
    ground_cover: &GroundCover,
    places: &[Streets],
    mouths: &[Mouth],
    masks: &mut Masks,
) -> Result<Vec<RoadSegment>, WorldError> {
    let network = route::connect(data, seed, land, places, mouths)?;
    let by_the_coast = proximity::touching(land.cells.map(|_, cell| cell.coast <= 0.0));
    let waterside = land.cells.map(|block, cell| cell.river || cell.coast < 2.0 && by_the_coast[block]);
    let mut segments =
        draw::RoadPainter { land, ground_cover, places, mouths, masks, waterside }.draw(&network, seed);
    segments.extend(places.iter().flat_map(|streets| streets.segments.iter().cloned()));
    Ok(segments)
}

/// The shortest way by road to one node.
struct Route {
    end: RoadNode,
    /// In grids.
    distance: usize,
    segments: Vec<usize>,
}

/// The route to every node that can be reached from `start`, nearest first.
fn routes_from(segments: &[RoadSegment], start: RoadNode) -> Vec<Route> {
    let mut exits: Vec<(RoadNode, usize, RoadNode)> = (segments.iter().enumerate())
        .flat_map(|(index, RoadSegment { ends: [first, last], .. })| {
            [(*first, index, *last), (*last, index, *first)]
        })
        .collect();
    exits.sort_unstable();
    let mut routes: Vec<Route> = Vec::new();
    let mut reached = BTreeSet::new();
    // With the index of the route that each goes on from, and the segment that it adds.
    let mut open = BTreeMap::from([((0, start), None::<(usize, usize)>)]);
    while let Some(((distance, end), last)) = open.pop_first() {
        if !reached.insert(end) {
            continue;
        }
        let from_here = exits[exits.partition_point(|exit| exit.0 < end)..].iter();
        for &(_, index, onward) in from_here.take_while(|exit| exit.0 == end) {
            open.insert((distance + segments[index].grids.len(), onward), Some((routes.len(), index)));
        }
        let route = last.map(|(before, index)| [&routes[before].segments[..], &[index]].concat());
        routes.push(Route { end, distance, segments: route.unwrap_or_default() });
    }
    routes
}

fn route_between(segments: &[RoadSegment], start: RoadNode, end: RoadNode) -> Option<Route> {
    routes_from(segments, start).into_iter().find(|route| route.end == end)
}

/// Home's neighbours, nearest first, each with the segments that lead to it.
pub fn nearest_to_home(segments: &[RoadSegment]) -> Vec<(PlaceId, Vec<usize>)> {
    let mut nearest = Vec::new();
    let mut limit = usize::MAX;
    for Route { end, distance, segments } in
        routes_from(segments, RoadNode::Square(PlaceId::HOME)).into_iter().skip(1)
    {
        if let RoadNode::Square(place) = end
            && distance <= limit
        {
            limit = limit.min(distance + AS_NEAR);
            nearest.push((place, segments));
        }
    }
    nearest
}

impl RoadSegment {
    /// The grids in order from `end`.
    pub fn from(&self, end: RoadNode) -> Vec<GridPos> {
        let mut grids = self.grids.clone();
        if self.ends[0] != end {
            grids.reverse();
        }
        grids
    }
}

impl World {
    /// The grids of the roads between a place and home, segment by segment from home.
    pub fn road_home(&self, place: PlaceId) -> impl Iterator<Item = GridPos> {
        route_between(&self.segments, RoadNode::Square(PlaceId::HOME), RoadNode::Square(place))
            .into_iter()
            .flat_map(|route| route.segments)
            .flat_map(|segment| &self.segments[segment].grids)
            .copied()
    }

    /// The grids of road from one of a segment's grids to a landmark.
    pub fn road_from(&self, segment: usize, index: usize, to: Landmark) -> Option<Vec<GridPos>> {
        let RoadSegment { ends, grids } = &self.segments[segment];
        let routes = routes_from(&self.segments, to.into());
        let onward = |side: usize| {
            let Route { distance, segments: route, .. } =
                routes.iter().find(|route| route.end == ends[side])?;
            Some((distance + [index, grids.len() - index][side], side, route))
        };
        let (_, side, route) = (0..2).filter_map(onward).min()?;
        let mut road: Vec<GridPos> =
            if side == 0 { grids[..=index].iter().rev().copied().collect() } else { grids[index..].into() };
        let mut at = ends[side];
        for segment in route.iter().rev().map(|&segment| &self.segments[segment]) {
            road.extend(segment.from(at));
            at = segment.ends[usize::from(segment.ends[0] == at)];
        }
        road.dedup();
        Some(road)
    }

    /// Grids by road between two landmarks.
    #[cfg(test)]
    pub fn road_distance(&self, from: Landmark, to: Landmark) -> Option<usize> {
        route_between(&self.segments, from.into(), to.into()).map(|route| route.distance)
    }

    /// What the signpost at `pos` says: the first landmark down each road from the fork or gate beside it.
    pub fn signpost(&self, pos: GridPos) -> Vec<SignArm> {
        let ends =
            self.segments.iter().flat_map(|segment| segment.ends.map(|end| (end, segment.from(end)[0])));
        let Some((here, _)) = ends.min_by_key(|(_, grid)| grid.steps_to(pos)) else { return Vec::new() };
        let mut pointed = BTreeSet::new();
        let mut arms = Vec::new();
        for route in routes_from(&self.segments, here) {
            let Some(landmark) = route.end.landmark() else { continue };
            let Some(&first) = route.segments.first().filter(|segment| !pointed.contains(*segment)) else {
                continue;
            };
            pointed.insert(first);
            let grids = self.segments[first].from(here);
            let toward = Dir::nearest(grids[12.min(grids.len() - 1)].vec() - grids[0].vec());
            arms.push(SignArm { toward, landmark, blocks: route.distance.div_ceil(BLOCK as usize) });
        }
        arms
    }
}

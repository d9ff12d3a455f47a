//! The shortest way by road between any two landmarks, worked out when it is first asked for.

use super::{RoadNode, RoadSegment, routes_from};
use crate::base::GridPos;
use crate::world::{Landmark, PlaceId, World};
use std::collections::BTreeMap;
use std::sync::OnceLock;

/// For each landmark that has a road, its ways to the places.
pub struct Ways(BTreeMap<Landmark, OnceLock<BTreeMap<PlaceId, Vec<Leg>>>>);

/// A segment, as a way takes it.
struct Leg {
    segment: usize,
    is_reversed: bool,
}

/// The grids of road from a landmark to a place's square.
#[derive(Clone, Copy)]
pub struct Way<'w> {
    segments: &'w [RoadSegment],
    legs: &'w [Leg],
}

impl Ways {
    pub fn over(segments: &[RoadSegment]) -> Ways {
        let landmarks = segments.iter().flat_map(|segment| segment.ends).filter_map(RoadNode::landmark);
        Ways(landmarks.map(|landmark| (landmark, OnceLock::new())).collect())
    }
}

fn legs_from(segments: &[RoadSegment], start: RoadNode) -> BTreeMap<PlaceId, Vec<Leg>> {
    let mut all = BTreeMap::new();
    for route in routes_from(segments, start).into_iter().skip(1) {
        let RoadNode::Square(place) = route.end else { continue };
        let mut at = start;
        let leg = |segment: usize| {
            let ends = segments[segment].ends;
            let is_reversed = ends[0] != at;
            at = ends[usize::from(!is_reversed)];
            Leg { segment, is_reversed }
        };
        all.insert(place, route.segments.into_iter().map(leg).collect());
    }
    all
}

impl World {
    /// None from a place to itself, and for a waystation, which stands beside the road.
    pub fn way(&self, from: Landmark, to: PlaceId) -> Option<Way<'_>> {
        let all = self.ways.0.get(&from)?.get_or_init(|| legs_from(&self.segments, from.into()));
        Some(Way { segments: &self.segments, legs: all.get(&to)? })
    }

    pub fn is_on_the_roads(&self, place: PlaceId) -> bool {
        self.ways.0.contains_key(&Landmark::Place(place))
    }
}

impl Way<'_> {
    /// The index of its last grid.
    pub fn end(self) -> u32 {
        let grids: usize = self.legs.iter().map(|leg| self.segments[leg.segment].grids.len()).sum();
        grids.saturating_sub(1) as u32
    }

    /// Any index past its end gives the last grid.
    #[inline]
    pub fn grid(self, index: u32) -> GridPos {
        let mut left = index as usize;
        let mut last = GridPos::default();
        for leg in self.legs {
            let grids = &self.segments[leg.segment].grids;
            let Some(end) = grids.len().checked_sub(1) else { continue };
            let along = left.min(end);
            last = grids[if leg.is_reversed { end - along } else { along }];
            if left <= end {
                break;
            }
            left -= grids.len();
        }
        last
    }

    pub fn index_nearest(self, pos: GridPos) -> u32 {
        (0..=self.end()).min_by_key(|&index| self.grid(index).steps_to(pos)).unwrap_or(0)
    }

    /// The places whose squares it crosses between its ends.
    pub fn places_crossed(self) -> impl Iterator<Item = PlaceId> {
        self.legs.iter().skip(1).filter_map(move |leg| {
            match self.segments[leg.segment].ends[usize::from(leg.is_reversed)] {
                RoadNode::Square(place) => Some(place),
                _ => None,
            }
        })
    }
}

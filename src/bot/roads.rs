//! The roads that the hero has seen, as a network for long journeys.

use crate::adventure::View;
use crate::base::{Dir, GridPos};
use crate::data::TileKind;
use crate::world::Place;
use std::collections::BTreeSet;

/// Ends of road this near to each other are taken to meet, as they do at a fork or a gate.
const JUNCTION_REACH: i32 = 4;
/// How far from the end of a road a goal may lie.
const OFF_ROAD_REACH: i32 = 40;
/// Grids between the waypoints of a journey.
const WAYPOINT_SPACING: usize = 8;

/// One of the two ends of a stretch of road.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct End {
    stretch: usize,
    is_last: bool,
}

impl End {
    fn opposite(self) -> End {
        End { is_last: !self.is_last, ..self }
    }

    /// Its place in a list of all ends.
    fn index(self) -> usize {
        2 * self.stretch + usize::from(self.is_last)
    }
}

/// The shortest way to an end. The fields are in the order that ways are ranked by.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    steps: i32,
    end: End,
    previous: Option<End>,
}

/// The shortest ways by road from one grid.
pub struct RoadNetwork<'a> {
    stretches: Vec<&'a [GridPos]>,
    /// By [`End::index`]. None for an end that cannot be reached.
    arrivals: Vec<Option<Arrival>>,
}

/// Where a road runs on out of sight.
pub struct OpenEnd {
    pub pos: GridPos,
    /// A little further the same way, which is through any gate.
    pub beyond: GridPos,
    /// From the start of the network.
    pub steps: i32,
}

impl<'a> RoadNetwork<'a> {
    pub fn from(view: View<'a>, start: GridPos) -> Self {
        let mut stretches: Vec<&[GridPos]> = view.roads_seen().collect();
        let nearest_grids = stretches.iter().enumerate().filter_map(|(stretch, grids)| {
            let (index, grid) = grids.iter().enumerate().min_by_key(|(_, grid)| grid.steps_to(start))?;
            Some((grid.steps_to(start), stretch, index))
        });
        let Some((steps, stretch, index)) = nearest_grids.min() else {
            return Self { stretches, arrivals: Vec::new() };
        };
        // The nearest stretch is cut in two, to make an end to start from.
        stretches.push(&stretches[stretch][index..]);
        stretches[stretch] = &stretches[stretch][..=index];
        let mut network = Self { arrivals: vec![None; stretches.len() * 2], stretches };
        network.search(view, Arrival { steps, end: End { stretch, is_last: true }, previous: None });
        network
    }

    fn pos_of(&self, end: End) -> GridPos {
        let grids = self.stretches[end.stretch];
        grids[if end.is_last { grids.len() - 1 } else { 0 }]
    }

    /// Dijkstra's search, over the ends.
    fn search(&mut self, view: View, first: Arrival) {
        let ends: Vec<End> = (0..self.stretches.len())
            .flat_map(|stretch| [false, true].map(|is_last| End { stretch, is_last }))
            .collect();
        let positions: Vec<GridPos> = ends.iter().map(|&end| self.pos_of(end)).collect();
        // Within a place's walls there is always a way from one street to another.
        let places: Vec<&Place> = view.found().filter_map(|found| view.place_of(&found)).collect();
        let place_at: Vec<Option<usize>> =
            positions.iter().map(|&pos| places.iter().position(|place| place.rect.contains(pos))).collect();
        let mut open = BTreeSet::from([first]);
        while let Some(arrival) = open.pop_first() {
            let Arrival { steps, end, .. } = arrival;
            let here = end.index();
            if self.arrivals[here].is_some() {
                continue;
            }
            self.arrivals[here] = Some(arrival);
            let length = self.stretches[end.stretch].len() as i32;
            open.insert(Arrival { steps: steps + length, end: end.opposite(), previous: Some(end) });
            for (there, &other) in ends.iter().enumerate() {
                let gap = positions[there].steps_to(positions[here]);
                let shares_place = place_at[here].is_some() && place_at[here] == place_at[there];
                if self.arrivals[there].is_none() && (gap <= JUNCTION_REACH || shares_place) {
                    open.insert(Arrival { steps: steps + 2 * gap, end: other, previous: Some(end) });
                }
            }
        }
    }

    /// The end at which to leave the road for `goal`, with the steps all the way to `goal`.
    fn exit_for(&self, goal: GridPos) -> Option<Arrival> {
        let gap = |arrival: &Arrival| self.pos_of(arrival.end).steps_to(goal);
        let near = self.arrivals.iter().flatten().filter(|arrival| gap(arrival) <= OFF_ROAD_REACH);
        let exits = near.map(|arrival| Arrival { steps: arrival.steps + gap(arrival), ..*arrival });
        exits.min_by_key(|exit| (gap(exit) / JUNCTION_REACH, exit.steps, exit.end))
    }

    pub fn steps_to(&self, goal: GridPos) -> Option<i32> {
        self.exit_for(goal).map(|exit| exit.steps)
    }

    /// Grids along the way to `goal`, from the last to the first.
    pub fn waypoints(&self, goal: GridPos) -> Option<Vec<GridPos>> {
        let mut waypoints = vec![goal];
        let mut next = Some(self.exit_for(goal)?.end);
        while let Some(Arrival { end, previous, .. }) = next.and_then(|end| self.arrivals[end.index()]) {
            if previous == Some(end.opposite()) {
                let mut grids = self.stretches[end.stretch].to_vec();
                if end.is_last {
                    grids.reverse();
                }
                waypoints.extend(grids.into_iter().step_by(WAYPOINT_SPACING));
            } else {
                waypoints.push(self.pos_of(end));
            }
            next = previous;
        }
        Some(waypoints)
    }

    pub fn open_ends(&self, view: View) -> impl Iterator<Item = OpenEnd> {
        self.arrivals.iter().flatten().filter_map(move |arrival| {
            let pos = self.pos_of(arrival.end);
            let grids = self.stretches[arrival.end.stretch];
            let back = (grids.len() - 1).min(3);
            let behind = grids[if arrival.end.is_last { grids.len() - 1 - back } else { back }];
            let (dx, dy) = Dir::nearest(pos.vec() - behind.vec()).delta();
            let onward = |steps: i32| pos.offset(dx * steps, dy * steps);
            let is_unseen = |pos: GridPos| !view.seen(pos.block()).get(pos);
            // A road that ends at a gate is only seen again beyond it, and a glimpse through the gate may miss it.
            let is_at_gate = view.tile(onward(1)).is_some_and(|tile| tile.kind == TileKind::Gate);
            let beyond = (0..=3).flat_map(|steps| onward(steps).around(is_at_gate.into()));
            let runs_on = pos.around(1).chain(beyond).any(is_unseen);
            runs_on.then_some(OpenEnd { pos, beyond: onward(5), steps: arrival.steps })
        })
    }
}

//! The roads that the hero has seen, as a network for long journeys.

use crate::adventure::View;
use crate::base::{Dir, GridPos};
use crate::world::Place;
use std::collections::BTreeSet;

/// Ends of road this near to each other are taken to meet, as they do at a fork or a gate.
const MEETING: i32 = 4;
/// How far from the end of a road a goal may lie.
const OFF_ROAD: i32 = 40;
/// Grids between the waypoints of a journey.
const STRIDE: usize = 8;

/// The ways by road from one grid. Stretch `n` has the ends `2n` and `2n + 1`.
pub struct Roads<'a> {
    stretches: Vec<&'a [GridPos]>,
    /// For each end that can be reached, the steps to it and the end before it.
    reached: Vec<Option<(i32, Option<usize>)>>,
}

/// Where a road runs on out of sight.
pub struct Lead {
    pub end: GridPos,
    /// A little further the same way, which is through any gate.
    pub beyond: GridPos,
    pub steps: i32,
}

impl<'a> Roads<'a> {
    pub fn from(view: View<'a>, start: GridPos) -> Self {
        let mut stretches: Vec<&[GridPos]> = view.roads_seen().collect();
        let grids = stretches.iter().enumerate().filter_map(|(index, stretch)| {
            let (at, grid) = stretch.iter().enumerate().min_by_key(|(_, grid)| grid.steps_to(start))?;
            Some((grid.steps_to(start), index, at))
        });
        // The nearest stretch is cut in two, to make an end to start from.
        let Some((steps, index, at)) = grids.min() else { return Self { stretches, reached: Vec::new() } };
        stretches.push(&stretches[index][at..]);
        stretches[index] = &stretches[index][..=at];
        let mut roads = Self { reached: vec![None; stretches.len() * 2], stretches };
        roads.spread(view, 2 * index + 1, steps);
        roads
    }

    fn end(&self, end: usize) -> GridPos {
        let stretch = self.stretches[end / 2];
        stretch[end % 2 * (stretch.len() - 1)]
    }

    fn spread(&mut self, view: View, first: usize, steps: i32) {
        let ends: Vec<GridPos> = (0..self.reached.len()).map(|end| self.end(end)).collect();
        // Within a place's walls there is always a way from one street to another.
        let places: Vec<&Place> = view.found().filter_map(|it| view.place_of(&it)).collect();
        let within: Vec<_> =
            ends.iter().map(|&end| places.iter().position(|it| it.rect.contains(end))).collect();
        let mut open = BTreeSet::from([(steps, first, None)]);
        while let Some((steps, end, before)) = open.pop_first() {
            if self.reached[end].is_some() {
                continue;
            }
            self.reached[end] = Some((steps, before));
            open.insert((steps + self.stretches[end / 2].len() as i32, end ^ 1, Some(end)));
            let meets = |&other: &usize| {
                self.reached[other].is_none()
                    && (ends[other].steps_to(ends[end]) <= MEETING
                        || (within[end].is_some() && within[end] == within[other]))
            };
            open.extend(
                (0..ends.len())
                    .filter(meets)
                    .map(|other| (steps + 2 * ends[other].steps_to(ends[end]), other, Some(end))),
            );
        }
    }

    /// The steps to `goal`, and the end at which to leave the road for it.
    fn turning(&self, goal: GridPos) -> Option<(i32, usize)> {
        let turnings = self.reached.iter().enumerate().filter_map(|(end, reached)| {
            let across = self.end(end).steps_to(goal);
            reached.filter(|_| across <= OFF_ROAD).map(|(steps, _)| (across / MEETING, steps + across, end))
        });
        turnings.min().map(|(_, steps, end)| (steps, end))
    }

    pub fn steps_to(&self, goal: GridPos) -> Option<i32> {
        self.turning(goal).map(|(steps, _)| steps)
    }

    /// From the last to the first.
    pub fn waypoints(&self, goal: GridPos) -> Option<Vec<GridPos>> {
        let (mut end, mut waypoints) = (self.turning(goal)?.1, vec![goal]);
        while let Some((_, before)) = self.reached[end] {
            let mut grids =
                if before == Some(end ^ 1) { self.stretches[end / 2].to_vec() } else { vec![self.end(end)] };
            if end % 2 == 1 {
                grids.reverse();
            }
            waypoints.extend(grids.into_iter().step_by(STRIDE));
            let Some(before) = before else { break };
            end = before;
        }
        Some(waypoints)
    }

    pub fn leads(&self, view: View) -> impl Iterator<Item = Lead> {
        self.reached.iter().enumerate().filter_map(move |(index, reached)| {
            let (steps, end, stretch) = (reached.as_ref()?.0, self.end(index), self.stretches[index / 2]);
            let back = (stretch.len() - 1).min(3);
            let behind = stretch[if index % 2 == 0 { back } else { stretch.len() - 1 - back }];
            let ahead = Dir::nearest(end.vec() - behind.vec());
            let onward: Vec<_> =
                std::iter::successors(Some(end), |pos| Some(pos.step(ahead))).take(6).collect();
            let is_unseen = |pos: GridPos| !view.seen(pos.block()).get(pos);
            // A road that ends at a gate is only seen again beyond it.
            let runs_on = end.around(1).any(is_unseen) || onward[..=3].iter().copied().any(is_unseen);
            runs_on.then_some(Lead { end, beyond: onward[5], steps })
        })
    }
}

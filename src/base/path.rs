//! Least-cost search, and curves through points.

use super::{GridPos, Vec2};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::Hash;

pub trait Map {
    type Node: Copy + Ord + Hash;
    /// Reports each node one move away, with the cost of that move.
    fn moves(&mut self, from: Self::Node, reach: &mut impl FnMut(Self::Node, u32));
    /// What the rest of the way costs at least.
    fn estimate(&self, from: Self::Node) -> u32;
    fn is_goal(&self, node: Self::Node) -> bool;
}

/// A* from any of `starts`, each with a cost so far. The path holds both ends. Gives up after `patience`
/// nodes.
pub fn find<M: Map>(
    map: &mut M,
    starts: impl IntoIterator<Item = (M::Node, u32)>,
    patience: usize,
) -> Option<Vec<M::Node>> {
    // Only ever looked up, so its order cannot reach the result.
    let mut best = HashMap::<_, _, foldhash::fast::FixedState>::default();
    let mut open = BinaryHeap::new();
    for (start, cost) in starts {
        best.insert(start, (cost, start));
        open.push((Reverse(cost + map.estimate(start)), cost, start));
    }
    let mut improved = Vec::new();
    while let Some((_, cost, node)) = open.pop() {
        if best[&node].0 < cost {
            continue;
        }
        if map.is_goal(node) {
            let before = |node: &M::Node| Some(best[node].1).filter(|before| before != node);
            let mut path: Vec<_> = std::iter::successors(Some(node), before).collect();
            path.reverse();
            return Some(path);
        }
        if best.len() > patience {
            return None;
        }
        map.moves(node, &mut |next, price| {
            let known = best.entry(next).or_insert((u32::MAX, node));
            if cost + price < known.0 {
                *known = (cost + price, node);
                improved.push((next, cost + price));
            }
        });
        open.extend(improved.drain(..).map(|(next, cost)| (Reverse(cost + map.estimate(next)), cost, next)));
    }
    None
}

/// Rounds a line's corners, keeping its ends and the directions in which it leaves them.
pub fn rounded(mut points: Vec<Vec2>, passes: usize) -> Vec<Vec2> {
    for _ in 0..passes {
        let cuts =
            points.windows(2).flat_map(|pair| [pair[0].lerp(pair[1], 0.25), pair[0].lerp(pair[1], 0.75)]);
        points = points.first().copied().into_iter().chain(cuts).chain(points.last().copied()).collect();
    }
    points
}

/// Points along a line, `spacing` apart.
pub fn resampled(points: &[Vec2], spacing: f32) -> Vec<Vec2> {
    let mut samples = Vec::new();
    let mut along = 0.0;
    for pair in points.windows(2) {
        let length = (pair[1] - pair[0]).length();
        while along < length {
            samples.push(pair[0].lerp(pair[1], along / length));
            along += spacing;
        }
        along -= length;
    }
    samples.extend(points.last());
    samples
}

/// The grids under a line, each one king's move from the last, with no corner that a diagonal could cut.
pub fn traced(points: &[Vec2]) -> Vec<GridPos> {
    let mut grids: Vec<GridPos> = Vec::new();
    for grid in resampled(points, 0.5).into_iter().map(Vec2::round) {
        while matches!(grids[..], [.., before, _] if before.steps_to(grid) <= 1) {
            grids.pop();
        }
        if grids.last() != Some(&grid) {
            grids.push(grid);
        }
    }
    grids
}

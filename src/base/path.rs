//! Least-cost search, and curves through points.

#![allow(
    clippy::disallowed_types,
    reason = "the search looks nodes up in its table, and never iterates over it"
)]

use super::{Array2, BlockPos, GridPos, Vec2};
use std::collections::{BinaryHeap, HashMap};
use std::hash::Hash;

/// A graph to search.
pub trait Map {
    type Node: Copy + Ord + Hash;
    /// Reports each node one move away, with the cost of that move.
    fn moves(&mut self, from: Self::Node, reach: &mut impl FnMut(Self::Node, u32));
    /// What the rest of the way costs at least.
    fn estimate(&self, from: Self::Node) -> u32;
    fn is_goal(&self, node: Self::Node) -> bool;
}

/// The least cost found to each node, and the node before it. Only ever looked up, so its order cannot reach a result.
pub trait CostTable<N> {
    fn entry(&mut self, node: N) -> &mut (u32, N);
}

impl<N: Copy + Eq + Hash> CostTable<N> for HashMap<N, (u32, N), foldhash::fast::FixedState> {
    #[inline]
    fn entry(&mut self, node: N) -> &mut (u32, N) {
        self.entry(node).or_insert((u32::MAX, node))
    }
}

/// Quicker, for a search that covers much of a small map. Its costs must start at `u32::MAX`.
impl CostTable<BlockPos> for Array2<BlockPos, (u32, BlockPos)> {
    #[inline]
    fn entry(&mut self, node: BlockPos) -> &mut (u32, BlockPos) {
        &mut self[node]
    }
}

/// A* from any of `starts`, each with a cost so far. The path holds both ends. Gives up after `most_nodes`
/// nodes.
pub fn find<M: Map>(
    map: &mut M,
    starts: impl IntoIterator<Item = (M::Node, u32)>,
    most_nodes: usize,
) -> Option<Vec<M::Node>> {
    // Most searches fit in this, and growing it would take as long as a short one does.
    find_with(
        HashMap::with_capacity_and_hasher(most_nodes.min(800), Default::default()),
        map,
        starts,
        most_nodes,
    )
}

/// As [`find`], with the table that it is to keep its costs in.
pub fn find_with<M: Map>(
    mut best: impl CostTable<M::Node>,
    map: &mut M,
    starts: impl IntoIterator<Item = (M::Node, u32)>,
    most_nodes: usize,
) -> Option<Vec<M::Node>> {
    // The least estimate and then the greatest cost so far come first, in one number that compares quickly.
    let rank = |estimate: u32, cost: u32| u64::from(!(cost + estimate)) << 32 | u64::from(cost);
    let mut open = BinaryHeap::new();
    let mut improved = Vec::new();
    let mut reached = 0;
    for (start, cost) in starts {
        reached += usize::from(std::mem::replace(best.entry(start), (cost, start)).0 == u32::MAX);
        open.push((rank(map.estimate(start), cost), start));
    }
    while let Some((cost, node)) = open.pop().map(|(rank, node)| (rank as u32, node)) {
        if best.entry(node).0 < cost {
            continue;
        }
        if map.is_goal(node) {
            let before = |node: &M::Node| Some(best.entry(*node).1).filter(|before| before != node);
            let mut path: Vec<_> = std::iter::successors(Some(node), before).collect();
            path.reverse();
            return Some(path);
        }
        if reached > most_nodes {
            return None;
        }
        map.moves(node, &mut |next, price| {
            let known = best.entry(next);
            if cost + price < known.0 {
                reached += usize::from(known.0 == u32::MAX);
                *known = (cost + price, node);
                improved.push((next, cost + price));
            }
        });
        for (next, cost) in improved.drain(..) {
            open.push((rank(map.estimate(next), cost), next));
        }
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

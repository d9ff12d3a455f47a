//! Where a curve gets wet or kinks, the road is laid again: round the water, or squarely over it.

use super::draw::{RoadPainter, square};
use super::{RoadNode, RoadSegment};
use crate::base::{Array2, Dir, GridPos, path};
use crate::world::masks::Mask;
use std::cell::Cell;

/// Grids of road on each side that may be moved: the first of these that leaves no hairpin.
const APPROACHES: [usize; 3] = [16, 28, 44];
const LONGEST_SPAN: usize = 16;
/// Costs, where a straight step on land is 10.
const TURN: u32 = 8;
const ABUTMENTS: u32 = 80;
const PLANK: u32 = 16;
const MOST_NODES: usize = 30_000;

/// The mask of a bridge that runs this way.
pub fn deck(toward: Dir) -> Mask {
    if matches!(toward, Dir::E | Dir::W) { Mask::BridgeAcross } else { Mask::BridgeAlong }
}

/// A search over squares of road and their headings, each an index into `Dir::ALL`.
struct Crossing<'a> {
    painter: &'a RoadPainter<'a>,
    goal: GridPos,
    /// How the road goes on from the goal; none at a fork.
    onward: Option<Dir>,
    /// Whether a place or a mouth is among the squares of `firmness`.
    is_by_buildings: bool,
    /// Whether each square about the search is firm, once that has been asked.
    firmness: Array2<GridPos, Cell<Option<bool>>>,
}

impl RoadPainter<'_> {
    /// Leaves a stretch as it is, a causeway, only if there is no other way.
    pub(super) fn bridge(&self, segment: &mut RoadSegment) {
        // The squares next to a gate or a mouth must stay square to it.
        let [head, tail] = segment.ends.map(|end| if matches!(end, RoadNode::Fork(_)) { 0 } else { 2 });
        let mut from = head;
        loop {
            let line = segment.grids.clone();
            let last = line.len() - 1 - tail;
            let is_faulty = |&i: &usize| self.needs_bridge(line[i]) || doubles_back(&line, i);
            let Some(first) = (from..=last).find(is_faulty) else { return };
            let earliest = from;
            from = first + 1;
            for approach in APPROACHES {
                let next_fault = |&i: &usize| (i + 1..=last.min(i + 2 * approach)).rfind(is_faulty);
                let past = std::iter::successors(Some(first), next_fault).last().unwrap_or(first);
                let start = first.saturating_sub(approach).max(earliest);
                let end = (past + approach).min(last);
                let Some(way) = self.crossing(&line, start, end) else { continue };
                segment.grids = [&line[..start], &way, &line[end + 1..]].concat();
                from = start + way.len();
                if !(start.saturating_sub(12)..from + 12).any(|i| doubles_back(&segment.grids, i)) {
                    break;
                }
            }
        }
    }

    /// A new way between two squares of a line, in keeping with its headings there.
    fn crossing(&self, line: &[GridPos], start: usize, end: usize) -> Option<Vec<GridPos>> {
        let heading = |i: usize| {
            let behind = line[i.saturating_sub(2)];
            let ahead = line[(i + 2).min(line.len() - 1)];
            (1..line.len() - 1).contains(&i).then(|| Dir::nearest(ahead.vec() - behind.vec()))
        };
        let headings = Dir::ALL.into_iter().filter(|&dir| heading(start).is_none_or(|was| was == dir));
        let starts = headings.map(|dir| ((line[start], dir as u8), 0));
        let about = square(line[start]).union(square(line[end])).grown(LONGEST_SPAN as i32);
        let firmness = Array2::filled(about.origin(), about.w, about.h, Cell::new(None));
        let is_by_buildings = self.is_built_on(about.grown(1));
        let mut crossing =
            Crossing { painter: self, goal: line[end], onward: heading(end), is_by_buildings, firmness };
        let mut grids = vec![line[start]];
        for pair in path::find(&mut crossing, starts, MOST_NODES)?.windows(2) {
            let (at, _) = pair[0];
            let (to, dir) = pair[1];
            grids.extend(ray(at, Dir::ALL[usize::from(dir)]).take(at.steps_to(to) as usize));
        }
        Some(grids)
    }
}

/// Whether a line has a corner sharper than a right angle, or the tip of a hairpin, at `i`.
fn doubles_back(line: &[GridPos], i: usize) -> bool {
    let ends = |reach: usize| Some((line.get(i.checked_sub(reach)?)?.vec(), line.get(i + reach)?.vec()));
    ends(3).is_some_and(|(before, after)| (line[i].vec() - before).dot(after - line[i].vec()) < 0.0)
        || ends(12).is_some_and(|(before, after)| (after - before).length() < 10.0)
}

fn ray(from: GridPos, dir: Dir) -> impl Iterator<Item = GridPos> {
    std::iter::successors(Some(from.step(dir)), move |grid| Some(grid.step(dir)))
}

impl Crossing<'_> {
    #[inline]
    fn is_firm(&self, corner: GridPos) -> bool {
        let painter = self.painter;
        let known = self.firmness.get(corner);
        known.and_then(Cell::get).unwrap_or_else(|| {
            let is_built_on =
                (self.is_by_buildings || known.is_none()) && painter.is_built_on(square(corner));
            let is_firm = !is_built_on && !painter.needs_bridge(corner);
            if let Some(known) = known {
                known.set(Some(is_firm));
            }
            is_firm
        })
    }

    /// The far end and the cost of a bridge from `bank`. It is an earlier bridge, or keeps clear of them all.
    fn span(&self, bank: GridPos, dir: Dir) -> Option<(GridPos, u32)> {
        let painter = self.painter;
        let masks = &painter.masks;
        let length = ray(bank, dir).take(LONGEST_SPAN + 1).position(|at| !painter.needs_bridge(at))?;
        let far = ray(bank, dir).nth(length).filter(|&far| length > 0 && self.is_firm(far))?;
        let planks = square(bank.step(dir)).union(square(far.step(dir.opposite())));
        let steps = length as u32 + 1;
        if planks.grids().all(|grid| masks.has(deck(dir), grid)) {
            Some((far, steps * 10))
        } else {
            (!planks.grown(2).grids().any(|grid| masks.has_bridge(grid)))
                .then_some((far, ABUTMENTS + steps * PLANK))
        }
    }
}

impl path::Map for Crossing<'_> {
    type Node = (GridPos, u8);

    fn moves(&mut self, (at, heading): Self::Node, reach: &mut impl FnMut(Self::Node, u32)) {
        let ahead = Dir::ALL[usize::from(heading)];
        // Two steps after each turn keep a bend round.
        for (dir, steps, turn) in [(ahead, 1, 0), (ahead.turned(-1), 2, TURN), (ahead.turned(1), 2, TURN)] {
            if let Some(to) =
                (0..steps).try_fold(at, |at, _| Some(at.step(dir)).filter(|&to| self.is_firm(to)))
            {
                reach((to, dir as u8), turn + steps * if dir.is_diagonal() { 14 } else { 10 });
            } else if dir == ahead
                && !dir.is_diagonal()
                && let Some((far, cost)) = self.span(at, dir)
            {
                reach((far, heading), cost);
            }
        }
    }

    /// Half as much again as the least cost: a slightly longer way is worth a much shorter search.
    fn estimate(&self, (at, _): Self::Node) -> u32 {
        (at.distance(self.goal) * 15.0) as u32
    }

    fn is_goal(&self, (at, heading): Self::Node) -> bool {
        at == self.goal && self.onward.is_none_or(|dir| (-1..=1).any(|by| dir.turned(by) as u8 == heading))
    }
}

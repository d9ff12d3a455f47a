//! Running: round the bends of a road, or straight over open country.

use super::watch::Alarm;
use super::{is_paved, route};
use crate::adventure::View;
use crate::base::{Dir, GridPos};
use crate::data::TileKind;
use crate::world::{Landmark, RoadNode};
use std::collections::VecDeque;

/// A segment within this many steps is the one that the hero is on.
const ON_SEGMENT: usize = 3;
/// A road's direction is judged this many grids along it.
const LOOK_AHEAD: usize = 10;
/// The least agreement between the key and the road, as the cosine of the angle between them.
const LEAST_AGREEMENT: f32 = 0.3;
/// Taken off the agreement of a segment's last few grids, so that they do not outbid the segments that leave its end.
const SEGMENT_END_PENALTY: f32 = 0.65;

/// The grids of a road that the hero follows by eye. They cannot see where it goes, so it is never shown.
pub struct RoadRun {
    pub steps: VecDeque<GridPos>,
}

/// A segment's grids in one direction from the hero.
struct Candidate {
    agreement: f32,
    grids: Vec<GridPos>,
}

impl RoadRun {
    /// To the end of the segment that best agrees with `dir`.
    pub fn toward(view: View, dir: Dir) -> Option<RoadRun> {
        let here = view.pos;
        if view.floor().is_some() || !is_paved(view.tile(here)?.kind) {
            return None;
        }
        let mut candidates = candidates(view, dir);
        candidates.retain(|candidate| candidate.agreement > LEAST_AGREEMENT);
        candidates.sort_by(|a, b| b.agreement.total_cmp(&a.agreement));
        for Candidate { grids, .. } in candidates {
            let join = ON_SEGMENT.min(grids.len() - 1);
            let Some(mut steps) = route::steps_by_road(view, grids[join]) else { continue };
            // A longer way round means that the segment is behind a wall.
            if steps.len() <= here.steps_to(grids[join]) as usize + ON_SEGMENT {
                steps.extend(&grids[join + 1..]);
                return (!steps.is_empty()).then_some(RoadRun { steps });
            }
        }
        None
    }

    /// To the nearest known road, and along it by the signposts.
    pub fn by_the_signs(view: View, landmark: Landmark) -> Option<RoadRun> {
        let road = view.road_to(landmark)?;
        let (&start, rest) = road.split_first()?;
        let mut steps = route::steps_by_road(view, start)?;
        steps.extend(rest);
        Some(RoadRun { steps })
    }

    /// The next grid, or none at the end. The road is rejoined just past an obstacle, since the best way to its end
    /// may be another road.
    pub fn next_step(&mut self, view: View) -> Result<Option<GridPos>, Alarm> {
        let Some(&end) = self.steps.back() else { return Ok(None) };
        if route::is_obstructed(view, &self.steps, end) {
            let clear = (2..self.steps.len()).find(|&index| route::can_pass(view, self.steps[index], end));
            let rejoin = clear.unwrap_or(self.steps.len() - 1);
            let mut steps = route::steps_by_road(view, self.steps[rejoin]).ok_or(Alarm::NoWayOn)?;
            steps.extend(self.steps.range(rejoin + 1..));
            self.steps = steps;
        }
        Ok(self.steps.pop_front())
    }
}

/// Both directions of each segment that the hero is on. From a place's square, each of its streets.
fn candidates(view: View, dir: Dir) -> Vec<Candidate> {
    let here = view.pos;
    let square = view
        .place()
        .filter(|place| place.layout.square.contains(here))
        .map(|place| RoadNode::Square(place.id));
    let mut candidates = Vec::new();
    for segment in view.segments() {
        for end in segment.ends {
            let grids = segment.from(end);
            let nearest = (0..grids.len()).min_by_key(|&index| (grids[index].distance(here) * 100.0) as u32);
            let Some(nearest) = nearest else { continue };
            let leaves_square = Some(end) == square;
            let ahead = &grids[if leaves_square { 0 } else { nearest }..];
            if ahead.len() > 1 && (leaves_square || ahead[0].steps_to(here) <= ON_SEGMENT as i32) {
                let heading = (ahead[LOOK_AHEAD.min(ahead.len() - 1)].vec() - ahead[0].vec()).unit();
                let penalty = if ahead.len() <= ON_SEGMENT + 1 { SEGMENT_END_PENALTY } else { 0.0 };
                candidates
                    .push(Candidate { agreement: heading.dot(dir.vec()) - penalty, grids: ahead.to_vec() });
            }
        }
    }
    candidates
}

/// Whether a straight run has no reason to stop here.
pub fn can_go_straight(view: View, dir: Dir) -> bool {
    let here = view.pos;
    let previous = here.step(dir.opposite());
    let next = here.step(dir);
    let kind_at = |pos| view.tile(pos).map(|tile| tile.kind);
    let [Some(behind), Some(underfoot), Some(ahead)] = [previous, here, next].map(kind_at) else {
        return false;
    };
    let open_sides = |pos: GridPos| {
        [-2, 2].map(|turn| kind_at(pos.step(dir.turned(turn))).is_some_and(TileKind::can_be_stood_on))
    };
    let is_clear =
        ahead.can_be_stood_on() && view.bounds().contains(next) && route::can_pass(view, next, here);
    let is_on_stair = matches!(underfoot, TileKind::WayDown | TileKind::WayUp);
    let is_on_loot = view.loot().any(|(pos, _)| pos == here);
    let passes_opening = view.floor().is_some() && open_sides(here) != open_sides(previous);
    let passes_door = kind_at(here.step(Dir::N)) == Some(TileKind::Door);
    let meets_road = is_paved(underfoot) && !is_paved(behind);
    let leaves_road = is_paved(underfoot) && !is_paved(ahead) && underfoot != TileKind::Gate;
    let meets_water = ahead.is_water() && ahead != underfoot;
    let meets_gate = ahead == TileKind::Gate;
    let reasons_to_stop = [
        is_on_stair,
        is_on_loot,
        passes_opening,
        passes_door,
        meets_road,
        leaves_road,
        meets_water,
        meets_gate,
    ];
    is_clear && !reasons_to_stop.contains(&true)
}

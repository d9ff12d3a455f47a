//! Running: round the bends of a road, or straight over open country.

use super::{is_paved, route};
use crate::adventure::View;
use crate::base::{Dir, GridPos};
use crate::data::TileKind;
use crate::world::LaneEnd;
use std::collections::VecDeque;

/// A lane this many grids away is the one that the hero is on.
const ON_LANE: i32 = 3;
/// A road's direction is judged this many grids along it.
const GLANCE: usize = 10;
/// The least agreement between the key and the road, as the cosine of the angle between them.
const AGREEMENT: f32 = 0.3;

/// The steps to the end of the lane that best agrees with `dir`.
pub fn along_road(view: View, dir: Dir) -> Option<VecDeque<GridPos>> {
    let here = view.hero.pos;
    view.tile(here).filter(|tile| is_paved(tile.kind) && view.floor().is_none())?;
    let square = view
        .place()
        .filter(|place| place.layout.square.contains(here))
        .map(|place| LaneEnd::Square(place.id));
    let mut ways: Vec<(f32, Vec<GridPos>)> = Vec::new();
    for lane in view.lanes() {
        for end in lane.ends {
            let grids = lane.from(end);
            let Some(nearest) = (0..grids.len()).min_by_key(|&i| (grids[i].distance(here) * 100.0) as u32)
            else {
                continue;
            };
            let leaves_square = Some(end) == square;
            let ahead = &grids[if leaves_square { 0 } else { nearest }..];
            if ahead.len() > 1 && (leaves_square || ahead[0].steps_to(here) <= ON_LANE) {
                let agreement =
                    (ahead[GLANCE.min(ahead.len() - 1)].vec() - ahead[0].vec()).unit().dot(dir.vec());
                // The last steps of the lane just run must not outbid the lanes that leave its end.
                let stub = if ahead.len() <= ON_LANE as usize + 1 { 0.65 } else { 0.0 };
                ways.push((agreement - stub, ahead.to_vec()));
            }
        }
    }
    ways.sort_by(|a, b| b.0.total_cmp(&a.0));
    ways.into_iter().take_while(|(agreement, _)| *agreement > AGREEMENT).find_map(|(_, ahead)| {
        let join = ON_LANE.min(ahead.len() as i32 - 1) as usize;
        let mut steps = route::plan(view, ahead[join])?;
        // A longer way round means that the lane is behind a wall.
        let direct = steps.len() as i32 <= here.steps_to(ahead[join]) + ON_LANE;
        steps.extend(&ahead[join + 1..]);
        direct.then_some(steps)
    })
}

/// Whether a straight run has no reason to stop here.
pub fn goes_on(view: View, dir: Dir) -> bool {
    let (here, next) = (view.hero.pos, view.hero.pos.step(dir));
    let kinds = [here.step(dir.opposite()), here, next].map(|pos| view.tile(pos).map(|tile| tile.kind));
    let [Some(behind), Some(underfoot), Some(ahead)] = kinds else { return false };
    // Underground, an opening to either side is a reason to stop.
    let sides = |pos: GridPos| {
        [-2, 2].map(|turn| view.tile(pos.step(dir.turned(turn))).is_some_and(|it| it.kind.can_be_stood_on()))
    };
    let passes_door = view.tile(here.step(Dir::N)).is_some_and(|tile| tile.kind == TileKind::Door);
    let meets_road = is_paved(underfoot) && !is_paved(behind);
    let leaves_road = is_paved(underfoot) && !is_paved(ahead) && underfoot != TileKind::Gate;
    let meets_water = ahead.is_water() && ahead != underfoot;
    ahead.can_be_stood_on()
        && view.bounds().contains(next)
        && route::can_pass(view, next, here)
        && !matches!(underfoot, TileKind::WayDown | TileKind::WayUp)
        && !view.loot().any(|(pos, _)| pos == here)
        && (view.floor().is_none() || sides(here) == sides(here.step(dir.opposite())))
        && !(passes_door || meets_road || leaves_road || meets_water || (ahead == TileKind::Gate))
}

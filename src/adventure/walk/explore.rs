//! What is worth walking to next on a floor.

use crate::adventure::View;
use crate::base::{Array2, Dir, GridPos};
use crate::data::TileKind;
use std::collections::VecDeque;

/// The way to the nearest grid that is `wanted`, over known and safe ground in the live window.
pub fn way_to_nearest(view: View, reach: i32, wanted: impl Fn(GridPos) -> bool) -> Option<VecDeque<GridPos>> {
    let start = view.hero.pos;
    let mut came_from = Array2::filled(start.offset(-reach, -reach), 2 * reach + 1, 2 * reach + 1, None);
    view.creatures()
        .filter(|it| !it.makes_way(view.data))
        .for_each(|it| came_from.get_mut(it.pos).into_iter().for_each(|from| *from = Some(it.pos)));
    came_from[start] = Some(start);
    let mut edge = VecDeque::from([start]);
    while let Some(pos) = edge.pop_front() {
        if pos != start && wanted(pos) {
            let mut way: Vec<_> =
                std::iter::successors(Some(pos), |&at| came_from[at].filter(|&from| from != start)).collect();
            way.reverse();
            return Some(way.into());
        }
        for next in
            Dir::CARDINAL.into_iter().chain(Dir::CARDINAL.map(|dir| dir.turned(1))).map(|dir| pos.step(dir))
        {
            let firm = view
                .tile(next)
                .is_some_and(|tile| tile.kind.can_be_stood_on() && tile.kind != TileKind::Deep);
            if came_from.get(next) == Some(&None) && firm && view.peril_at(next).is_none() {
                came_from[next] = Some(pos);
                edge.push_back(next);
            }
        }
    }
    None
}

pub fn borders_unknown(view: View, pos: GridPos) -> bool {
    pos.around(1).any(|near| view.tile(near).is_none() && view.bounds().contains(near))
}

pub fn holds_news(view: View, pos: GridPos) -> bool {
    view.loot().any(|(at, lying)| at == pos && !lying.passed)
        || view.parcel().is_some_and(|(at, _)| at == pos)
}

/// To loot that is near, or else to the edge of the known. The surface has no end, so only its loot is sought.
pub fn next_way(view: View) -> Option<VecDeque<GridPos>> {
    let news: Vec<GridPos> = view
        .loot()
        .filter(|(_, it)| !it.passed)
        .map(|(pos, _)| pos)
        .chain(view.parcel().map(|(pos, _)| pos))
        .collect();
    let near_loot = (!news.is_empty()).then(|| way_to_nearest(view, 12, |pos| news.contains(&pos))).flatten();
    near_loot.or_else(|| {
        way_to_nearest(view, view.floor()?.rect().w, |pos| news.contains(&pos) || borders_unknown(view, pos))
    })
}

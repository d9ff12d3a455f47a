//! Exploring: to loot and to the edge of the known, each in turn.

use super::route;
use super::watch::Alarm;
use crate::adventure::{KnownPiece, Mood, Refusal, View, with_article};
use crate::base::{Array2, Dir, GridPos};
use crate::data::TileKind;
use std::collections::VecDeque;

/// Loot within this many steps is fetched before anything else. The surface has no end, so there only this is sought.
const NEAR_LOOT: i32 = 12;
/// Straight steps come first, so that a corridor's corners are looked into.
const DIRECTIONS: [Dir; 8] = [Dir::N, Dir::E, Dir::S, Dir::W, Dir::NE, Dir::SE, Dir::SW, Dir::NW];

/// The way to the next thing worth seeing. It crosses an obstacle only if nothing else is left, and the hero then
/// stops before that.
pub struct Exploration {
    steps: VecDeque<GridPos>,
    /// How many set pieces the hero knew of on setting out.
    pieces_known: usize,
}

impl Exploration {
    pub fn begin(view: View) -> Result<Exploration, Refusal> {
        if view.threats().any(|threat| matches!(threat.mood, Mood::Hunting(_))) {
            return Err(Refusal::EnemyNear);
        }
        match next_way(view) {
            Some(steps) => Ok(Exploration { steps, pieces_known: KnownPiece::all(view).count() }),
            None if view.floor().is_none() => Err(Refusal::NotUnderground),
            None if view.loot().any(|(pos, lying)| lying.awaits_room && pos != view.pos) => {
                Err(Refusal::ExploredButForLoot)
            }
            None => Err(Refusal::Explored),
        }
    }

    /// The next grid; or none if nothing is left, or if the hero has come to something for the player to decide on.
    pub fn next_step(&mut self, view: View) -> Result<Option<GridPos>, Alarm> {
        let here = view.pos;
        if self.steps.is_empty() && view.loot().any(|(pos, _)| pos == here) {
            return Ok(None);
        }
        if KnownPiece::all(view).count() > self.pieces_known {
            return Ok(None);
        }
        let is_clear = |&next: &GridPos| next.steps_to(here) == 1 && route::can_pass(view, next, here);
        let is_worthwhile =
            |&goal: &GridPos| borders_unknown(view, goal) || things_to_fetch(view).contains(&goal);
        if !self.steps.front().is_some_and(is_clear) || !self.steps.back().is_some_and(is_worthwhile) {
            self.steps = next_way(view).unwrap_or_default();
        }
        let Some(next) = self.steps.pop_front() else { return Ok(None) };
        let Some(obstacle) = obstacle_at(view, next) else { return Ok(Some(next)) };
        let way: Vec<GridPos> = [next].into_iter().chain(self.steps.iter().copied()).collect();
        Err(hindrance(view, &way).unwrap_or(Alarm::InTheWay(obstacle)))
    }
}

/// What keeps the hero from unseen ground, or else from the loot at the end of `way`.
fn hindrance(view: View, way: &[GridPos]) -> Option<Alarm> {
    let reach = view.floor()?.rect().w;
    let to_unseen =
        way_to_nearest(view, reach, |pos| can_stand_on(view, pos), |pos| borders_unknown(view, pos));
    if let Some(onward) = to_unseen {
        let (_, obstacle) = unavoidable_obstacle(view, reach, &Vec::from(onward))?;
        return Some(Alarm::InTheWay(obstacle));
    }
    let (pos, obstacle) = unavoidable_obstacle(view, reach, way)?;
    Some(if way.last() == Some(&pos) { Alarm::LootInPeril(obstacle) } else { Alarm::LootCutOff(obstacle) })
}

/// The last obstacle on a way that the hero can walk up to, since those before it have a way round. Its name says
/// where it is, unless it is beside the hero.
fn unavoidable_obstacle(view: View, reach: i32, way: &[GridPos]) -> Option<(GridPos, String)> {
    let is_free = |pos| can_stand_on(view, pos) && obstacle_at(view, pos).is_none();
    way.iter().rev().find_map(|&at| {
        let name = obstacle_at(view, at)?;
        way_to_nearest(view, reach, |pos| pos == at || is_free(pos), |pos| pos == at)?;
        let side = Dir::nearest(at.vec() - view.pos.vec()).name();
        Some((at, if at.steps_to(view.pos) > 1 { format!("{name} to the {side}") } else { name }))
    })
}

fn can_stand_on(view: View, pos: GridPos) -> bool {
    view.tile(pos).is_some_and(|tile| tile.kind.can_be_stood_on())
}

/// The name of what the player must deal with before stepping on a grid.
fn obstacle_at(view: View, pos: GridPos) -> Option<String> {
    if let Some(creature) = view.creature_at(pos).filter(|it| !it.makes_way()) {
        return Some(creature.species.a());
    }
    match view.peril_at(pos)? {
        Refusal::WouldEnter(hazard) => Some(format!("the {hazard}")),
        Refusal::WouldSpring(name) => Some(with_article(&name)),
        _ => Some("deep water".into()),
    }
}

fn borders_unknown(view: View, pos: GridPos) -> bool {
    pos.around(1).any(|near| view.tile(near).is_none() && view.bounds().contains(near))
}

/// Loot that the hero has not been to, loot that there is now room for, and a job's parcel.
fn things_to_fetch(view: View) -> Vec<GridPos> {
    let has_room = |item| view.hero.pack.has_room(view.data, item);
    let loot =
        view.loot().filter(|(_, lying)| !lying.is_ignored || (lying.awaits_room && has_room(&lying.item)));
    loot.map(|(pos, _)| pos).chain(view.parcel().map(|(pos, _)| pos)).collect()
}

fn next_way(view: View) -> Option<VecDeque<GridPos>> {
    let things = things_to_fetch(view);
    let creatures: Vec<GridPos> = view.creatures().filter(|it| !it.makes_way()).map(|it| it.pos).collect();
    let kind_at = |pos| view.tile(pos).map(|tile| tile.kind);
    let is_dry = |pos| kind_at(pos) != Some(TileKind::Deep);
    let is_passable = |pos| can_stand_on(view, pos);
    let is_free = |pos| is_passable(pos) && view.peril_at(pos).is_none() && !creatures.contains(&pos);
    let is_easy = |pos| is_free(pos) && is_dry(pos);

    if !things.is_empty()
        && let Some(way) = way_to_nearest(view, NEAR_LOOT, is_easy, |pos| things.contains(&pos))
    {
        return Some(way);
    }
    let reach = view.floor()?.rect().w;
    let is_safe = |pos| is_dry(pos) && view.hazards().risk_at(pos).is_none();
    let is_wanted = |pos| is_safe(pos) && (things.contains(&pos) || borders_unknown(view, pos));
    way_to_nearest(view, reach, is_easy, is_wanted)
        .or_else(|| way_to_nearest(view, reach, is_free, is_wanted))
        .or_else(|| way_to_nearest(view, reach, |pos| is_passable(pos) && is_dry(pos), is_wanted))
        .or_else(|| way_to_nearest(view, reach, is_passable, is_wanted))
}

/// A breadth-first search from the hero, no further than `reach` steps in any direction.
pub(super) fn way_to_nearest(
    view: View,
    reach: i32,
    can_enter: impl Fn(GridPos) -> bool,
    is_wanted: impl Fn(GridPos) -> bool,
) -> Option<VecDeque<GridPos>> {
    let start = view.pos;
    let mut came_from = Array2::filled(start.offset(-reach, -reach), 2 * reach + 1, 2 * reach + 1, None);
    came_from[start] = Some(start);
    let mut queue = VecDeque::from([start]);
    while let Some(mut pos) = queue.pop_front() {
        if pos != start && is_wanted(pos) {
            let mut way = VecDeque::new();
            while pos != start {
                way.push_front(pos);
                pos = came_from[pos]?;
            }
            return Some(way);
        }
        for dir in DIRECTIONS {
            let next = pos.step(dir);
            if came_from.get(next) == Some(&None) && can_enter(next) {
                came_from[next] = Some(pos);
                queue.push_back(next);
            }
        }
    }
    None
}

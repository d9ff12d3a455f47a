//! How creatures choose a step: toward an actor, away from one, or at random.

use super::awareness;
use super::distances::Distances;
use crate::adventure::actors::{ActorId, movement};
use crate::adventure::context::{Context, Reader};
use crate::adventure::hazards::caution::{self, HazardSet, Minded};
use crate::base::{Dir, GridPos};
use crate::data::{Habit, Species, Status, TileKind};
use std::collections::BTreeMap;

/// A marcher this near to its goal need not search.
const STRAIGHT_REACH: i32 = 4;
/// The most steps that a hunter adds to its way, to go round a hazard.
const LONGEST_DETOUR: u8 = 10;

/// A distance map for each actor that is being hunted or followed, made when first needed.
#[derive(Default)]
pub struct Paths {
    direct: BTreeMap<ActorId, Distances>,
    /// Those that go round hazards, also by the kinds that they go round.
    wary: BTreeMap<(ActorId, HazardSet), Distances>,
    minded: Minded,
    /// To the grids that parties are making for.
    marches: BTreeMap<GridPos, Distances>,
}

impl Paths {
    /// For one on the march. It takes the straight way while that is along a road, which saves a search.
    pub fn step_toward_grid(&mut self, cx: Reader, id: ActorId, goal: GridPos) -> Option<GridPos> {
        let from = cx.state.actors[id].pos();
        let is_straight = |&to: &GridPos| {
            cx.map.kind(to) == TileKind::Road
                && to.steps_to(goal) < from.steps_to(goal)
                && from.steps_to(goal) <= STRAIGHT_REACH
        };
        if let Some(to) = safe_steps(cx, id).filter(is_straight).min_by_key(|&to| fine_distance(to, goal)) {
            return Some(to);
        }
        let distances = self.marches.entry(goal).or_insert_with(|| Distances::to(goal));
        distances.extend_to(cx, from, |_| false);
        let remoteness = |pos: GridPos| (distances.at(pos), fine_distance(pos, goal));
        safe_steps(cx, id).filter(|&to| remoteness(to) < remoteness(from)).min_by_key(|&to| remoteness(to))
    }

    pub fn step_toward(
        &mut self,
        cx: Reader,
        id: ActorId,
        species: &Species,
        target: ActorId,
    ) -> Option<GridPos> {
        let from = cx.state.actors[id].pos();
        let goal = cx.state.actors[target].pos();
        let direct = self.direct.entry(target).or_insert_with(|| Distances::to(goal));
        direct.extend_to(cx, from, |_| false);
        let mut distances = &*direct;
        let mut has_way_round = false;
        if direct.has_risk {
            let wary =
                self.wary.entry((target, self.minded.of(cx, id))).or_insert_with(|| Distances::to(goal));
            wary.extend_to(cx, from, |pos| caution::shuns(cx, id, pos));
            has_way_round = wary.at(from) <= direct.at(from).saturating_add(LONGEST_DETOUR);
            if has_way_round {
                distances = wary;
            }
        }
        // With no way round, it waits for a fire to die, and braves anything else.
        let is_stranded = || caution::shuns(cx, id, from);
        let dares = |&to: &GridPos| {
            !caution::shuns(cx, id, to)
                || (!has_way_round && (is_stranded() || !caution::is_worth_waiting_out(cx, id, to)))
        };
        // What is not bound to the land takes the straight way while that is open.
        let goes_straight = species.has(Habit::PassesWalls)
            || (species.enters_deep_water() && awareness::has_line(cx, from, &cx.state.actors[target]));
        if goes_straight {
            let nearer = safe_steps(cx, id).filter(|&to| to.steps_to(goal) < from.steps_to(goal));
            if let Some(to) = nearer.min_by_key(|&to| fine_distance(to, goal)) {
                return Some(to);
            }
        }
        let remoteness = |pos: GridPos| (distances.at(pos), fine_distance(pos, goal));
        let now = remoteness(from);
        (Dir::ALL.into_iter().map(|dir| from.step(dir)))
            .filter(|&to| remoteness(to) < now && movement::can_enter(cx, id, to))
            .filter(dares)
            .min_by_key(|&to| remoteness(to))
    }
}

/// In hundredths of a grid, so that it can be a key.
fn fine_distance(from: GridPos, to: GridPos) -> u32 {
    (from.distance(to) * 100.0) as u32
}

fn open_steps(cx: Reader, id: ActorId) -> impl Iterator<Item = GridPos> {
    let from = cx.state.actors[id].pos();
    Dir::ALL.into_iter().map(move |dir| from.step(dir)).filter(move |&to| movement::can_enter(cx, id, to))
}

fn safe_steps(cx: Reader, id: ActorId) -> impl Iterator<Item = GridPos> {
    open_steps(cx, id).filter(move |&to| !caution::shuns(cx, id, to))
}

/// Only a hunter passes a gate or a door, which keeps the wild out of towns and guards in their vaults.
pub fn random_step(cx: &mut Context, id: ActorId) -> Option<GridPos> {
    let dir = Dir::ALL[cx.state.random.below(Dir::ALL.len())];
    let to = cx.state.actors[id].pos().step(dir);
    let is_barred = matches!(
        cx.map.kind(to),
        TileKind::Gate | TileKind::WayDown | TileKind::WayUp | TileKind::Wall | TileKind::Rock
    );
    let is_reckless =
        [Status::Confused, Status::Blind].iter().any(|&it| cx.state.actors[id].statuses.has(it));
    let is_shunned = !is_reckless && caution::shuns(cx.read(), id, to);
    (!is_barred && !is_shunned && movement::can_enter(cx.read(), id, to)).then_some(to)
}

pub fn step_away(cx: Reader, id: ActorId, threat: ActorId) -> Option<GridPos> {
    let threat = cx.state.actors[threat].pos();
    let now = fine_distance(cx.state.actors[id].pos(), threat);
    safe_steps(cx, id)
        .filter(|&to| fine_distance(to, threat) > now && cx.map.kind(to) != TileKind::Gate)
        .max_by_key(|&to| fine_distance(to, threat))
}

//! A citizen's visit to a great ruin that is a maze.

use super::{Mind, take_loot};
use crate::base::{Array2, BlockPos, Dir, GridPos};
use crate::data::SupplyEffect;
use crate::holdout::generator::layout::{RUIN, RUIN_STAIR, RuinShape};
use crate::holdout::life::Survey;
use crate::holdout::{Command, SeatView};
use std::collections::VecDeque;

/// The share of their air with which a citizen turns back. The way back is no longer than the way in.
const TURN_BACK_AT: f32 = 0.6;

/// The way over known floor to the nearest grid that is a goal, with its last grid first.
fn route(view: &SeatView, survey: &Survey, is_goal: impl Fn(GridPos) -> bool) -> Option<Vec<GridPos>> {
    let has_key = view.carries(SupplyEffect::Key);
    let locked: Vec<GridPos> = (0..view.rooms.len())
        .filter(|&it| view.rooms[it].locked && !has_key)
        .map(|it| RuinShape::Maze.room_door(it))
        .collect();
    let start = view.me.pos;
    let mut came_from = Array2::filled(RUIN.origin(), RUIN.w, RUIN.h, None);
    let mut frontier = VecDeque::from([start]);
    while let Some(pos) = frontier.pop_front() {
        if pos != start && is_goal(pos) {
            return Some(
                std::iter::successors(Some(pos), |&it| came_from[it].filter(|&from| from != start)).collect(),
            );
        }
        for to in Dir::ALL.map(|dir| pos.step(dir)) {
            let is_new = to != start && came_from.get(to) == Some(&None);
            if is_new && survey.floor.contains(to) && !locked.contains(&to) {
                came_from[to] = Some(pos);
                frontier.push_back(to);
            }
        }
    }
    None
}

impl Mind {
    /// Makes for loot or for the dark while there is air and room in the bag, and strikes at whatever is in the way.
    pub(super) fn decide_in_maze(
        &mut self,
        view: &SeatView,
        zone: BlockPos,
        survey: &Survey,
    ) -> Option<Command> {
        if let Some(command) = take_loot(view) {
            return Some(command);
        }
        let has_air =
            f32::from(view.me.today.air) > TURN_BACK_AT * f32::from(view.data.holdout.life.maze.air);
        let is_going_on = has_air && view.has_room() && !view.me.wounded;
        let is_on_route = self.plan.route.last().is_some_and(|&next| next.steps_to(view.me.pos) <= 1);
        if !is_on_route || (!is_going_on && self.plan.route.first() != Some(&RUIN_STAIR)) {
            let here = RuinShape::Maze.room_with_floor(view.me.pos);
            let has_loot =
                |room: usize| Some(room) != here && view.rooms.get(room).is_some_and(|it| it.has_loot);
            let is_promising = |pos: GridPos| {
                pos != RUIN_STAIR
                    && (RuinShape::Maze.room_with_floor(pos).is_some_and(has_loot)
                        || pos.around(1).any(|it| !survey.seen.contains(it)))
            };
            let onward = if is_going_on { route(view, survey, is_promising) } else { None };
            self.plan.route = onward.or_else(|| route(view, survey, |pos| pos == RUIN_STAIR))?;
        }
        if self.plan.route.first() == Some(&RUIN_STAIR) {
            self.note_emptied_ruin(zone);
        }
        let next = *self.plan.route.last()?;
        if !view.maze.as_ref()?.zombies.contains(&next) {
            self.plan.route.pop();
        }
        view.me.pos.dir_to(next).map(Command::Step)
    }
}

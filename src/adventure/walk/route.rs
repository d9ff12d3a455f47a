//! The way to a grid, over what the hero knows, and the following of it.

use super::costs::{CostMap, DIAGONAL, Preference, ROAD, UNKNOWN, Unseen};
use super::watch::Alarm;
use crate::adventure::View;
use crate::base::{Dir, GridPos, Rect, path};
use crate::data::TileKind;
use std::collections::VecDeque;

/// A goal within this many steps is near: it is sought exactly, and without the world map.
pub const NEAR: i32 = 48;
/// Grids searched before giving up: enough to get round a sea, and for a walk on screen.
const FAR_SEARCH: usize = 1_000_000;
const NEAR_SEARCH: usize = 16_000;
/// A goal from which nothing this many steps off can be reached is shut in.
const ENCLOSURE: i32 = 64;
/// A far route is reviewed after this many steps, or after one for each so many grids that its search took.
const STEPS_BETWEEN_REVIEWS: usize = 12;
const GRIDS_SEARCHED_A_STEP: usize = 1500;

/// Whether a planned step still looks sound. A creature that will not make way is walked round.
pub fn can_pass(view: View, step: GridPos, goal: GridPos) -> bool {
    let is_passable = |kind: TileKind| kind.can_be_stood_on() || (step == goal && kind == TileKind::Door);
    view.tile(step).is_none_or(|tile| is_passable(tile.kind))
        && view.peril_at(step).is_none()
        && view.creature_at(step).is_none_or(|creature| creature.makes_way())
}

/// What a search is looking for.
#[derive(Clone, Copy)]
enum Objective {
    /// To come within `reach` steps of a grid.
    Approach { goal: GridPos, reach: i32 },
    /// To get [`ENCLOSURE`] steps from a grid, or to the hero.
    Escape { from: GridPos, hero: GridPos },
}

/// One A* search over a cost map.
struct Search<'a> {
    costs: CostMap<'a>,
    objective: Objective,
    /// What each step still to go is expected to cost. Above a road's, the search is far quicker, and its route may
    /// be that much dearer than the best.
    step_estimate: u32,
    expanded: usize,
}

impl path::Map for Search<'_> {
    type Node = GridPos;

    fn moves(&mut self, from: GridPos, reach: &mut impl FnMut(GridPos, u32)) {
        // With an estimate that may be too high, a grid would otherwise be expanded again and again for tiny gains.
        match self.costs.get_mut(from) {
            Some(expected) if !expected.is_expanded => expected.is_expanded = true,
            _ => return,
        }
        self.expanded += 1;
        for dir in Dir::ALL {
            let to = from.step(dir);
            if let Some(cost) = self.costs.step_cost(from, to) {
                reach(to, cost);
            }
        }
    }

    fn estimate(&self, pos: GridPos) -> u32 {
        match self.objective {
            Objective::Approach { goal, .. } => {
                let dx = pos.x.abs_diff(goal.x);
                let dy = pos.y.abs_diff(goal.y);
                dx.max(dy) * self.step_estimate + dx.min(dy) * DIAGONAL
            }
            Objective::Escape { from, .. } => ENCLOSURE.abs_diff(pos.steps_to(from)) * self.step_estimate,
        }
    }

    fn is_goal(&self, pos: GridPos) -> bool {
        match self.objective {
            Objective::Approach { goal, reach } => pos.steps_to(goal) <= reach,
            Objective::Escape { from, hero } => pos.steps_to(from) >= ENCLOSURE || pos == hero,
        }
    }
}

/// What is asked of a route.
#[derive(Clone, Copy)]
struct Request {
    goal: GridPos,
    preference: Preference,
    is_far: bool,
}

/// The result of a search.
struct Solution<'a> {
    steps: VecDeque<GridPos>,
    costs: CostMap<'a>,
    expanded: usize,
}

impl Request {
    fn new(view: View, goal: GridPos, preference: Preference) -> Request {
        Request { goal, preference, is_far: view.floor().is_none() && view.pos.steps_to(goal) > NEAR }
    }

    fn solve(self, view: View<'_>) -> Option<Solution<'_>> {
        // Underground, what has not been seen is nearly all rock.
        let is_on_known_floor = view.floor().is_some() && view.tile(self.goal).is_some();
        if is_on_known_floor || (self.is_far && self.preference == Preference::Roads) {
            return self.search(view, Unseen::Impassable);
        }
        if !self.is_far {
            return self.search(view, Unseen::Passable);
        }
        // A search for a goal that is shut in would cover the whole world before it failed.
        let round_goal = Rect::at(self.goal, 1, 1).grown(ENCLOSURE);
        let choices = [Unseen::AsMapped, Unseen::AsMappedOutside(round_goal)];
        let unseen = choices.into_iter().find(|&unseen| !self.is_shut_in(view, unseen))?;
        self.search(view, unseen).or_else(|| self.search(view, Unseen::Passable))
    }

    fn is_shut_in(self, view: View, unseen: Unseen) -> bool {
        let mut costs = CostMap::new(view, self.goal, self.preference, unseen);
        let is_drowned =
            costs.get_mut(self.goal).is_some_and(|it| it.cost.is_none() && it.kind == Some(TileKind::Deep));
        let objective = Objective::Escape { from: self.goal, hero: view.pos };
        let mut search = Search { costs, objective, step_estimate: 4 * ROAD, expanded: 0 };
        is_drowned || path::find(&mut search, [(self.goal, 0)], FAR_SEARCH).is_none()
    }

    fn search(self, view: View<'_>, unseen: Unseen) -> Option<Solution<'_>> {
        let mut costs = CostMap::new(view, self.goal, self.preference, unseen);
        let at_goal = *costs.get_mut(self.goal)?;
        // The walk ends beside a solid goal, a creature or a trap. Deep water is not offered instead of its shore.
        let is_taken = view.creature_at(self.goal).is_some();
        let is_barred = at_goal.cost.is_none() && at_goal.kind.is_some_and(|kind| kind != TileKind::Deep);
        let ends_beside = is_barred || (is_taken && at_goal.cost.is_none());
        let objective = Objective::Approach { goal: self.goal, reach: i32::from(ends_beside) };
        let step_estimate =
            if self.is_far && self.preference == Preference::Quickest { UNKNOWN } else { ROAD };
        let mut search = Search { costs, objective, step_estimate, expanded: 0 };
        let limit = if self.is_far { FAR_SEARCH } else { NEAR_SEARCH };
        let grids = path::find(&mut search, [(view.pos, 0)], limit)?;
        Some(Solution {
            steps: grids.into_iter().skip(1).collect(),
            costs: search.costs,
            expanded: search.expanded,
        })
    }
}

/// The steps from where the hero stands, by road if the hero knows such a way.
pub fn steps_by_road(view: View, goal: GridPos) -> Option<VecDeque<GridPos>> {
    let solve = |preference| Request::new(view, goal, preference).solve(view);
    Some(solve(Preference::Roads).or_else(|| solve(Preference::Quickest))?.steps)
}

/// The cost of walking `steps` from `start`. None if the hero would not take one of them.
fn cost_of(costs: &mut CostMap, start: GridPos, steps: &VecDeque<GridPos>) -> Option<u32> {
    let mut total = 0;
    let mut from = start;
    for &to in steps {
        total += costs.step_cost(from, to)?;
        from = to;
    }
    Some(total)
}

/// A route that the hero planned, and plans again as they learn more.
pub struct Route {
    request: Request,
    pub steps: VecDeque<GridPos>,
    steps_until_review: usize,
}

impl Route {
    pub fn plan(view: View, goal: GridPos, preference: Preference) -> Option<Route> {
        let request = Request::new(view, goal, preference);
        let solution = request.solve(view)?;
        Some(Route { request, steps_until_review: review_interval(&solution), steps: solution.steps })
    }

    /// The next grid, or none on arriving.
    pub fn next_step(&mut self, view: View) -> Result<Option<GridPos>, Alarm> {
        if is_obstructed(view, &self.steps, self.request.goal) {
            let solution = self.request.solve(view).ok_or(Alarm::NoWayOn)?;
            self.steps_until_review = review_interval(&solution);
            self.steps = solution.steps;
        } else if self.request.is_far
            && self.request.preference == Preference::Quickest
            && self.steps_until_review == 0
            && !self.steps.is_empty()
        {
            self.review(view);
        }
        self.steps_until_review = self.steps_until_review.saturating_sub(1);
        Ok(self.steps.pop_front())
    }

    /// Takes up a better way, if what has come into sight or onto the map shows one. To change only for a gain keeps
    /// the hero from wavering between two ways round a lake.
    fn review(&mut self, view: View) {
        let Some(mut solution) = self.request.solve(view) else {
            self.steps_until_review = self.steps.len();
            return;
        };
        self.steps_until_review = review_interval(&solution);
        let old_cost = cost_of(&mut solution.costs, view.pos, &self.steps);
        let new_cost = cost_of(&mut solution.costs, view.pos, &solution.steps);
        if old_cost.is_none() || new_cost < old_cost {
            self.steps = solution.steps;
        }
    }
}

fn review_interval(solution: &Solution) -> usize {
    STEPS_BETWEEN_REVIEWS.max(solution.expanded / GRIDS_SEARCHED_A_STEP)
}

/// Whether the hero has left the route, or one of its next two steps cannot be taken.
pub fn is_obstructed(view: View, steps: &VecDeque<GridPos>, goal: GridPos) -> bool {
    steps.front().is_some_and(|next| next.steps_to(view.pos) != 1)
        || steps.iter().take(2).any(|&step| !can_pass(view, step, goal))
}

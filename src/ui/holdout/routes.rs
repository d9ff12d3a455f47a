//! Routes through the town, the desert and a ruin, and what a step or an arrival amounts to.

use super::action::{Page, UiAction};
use super::scenes;
use crate::base::path::{self, Map};
use crate::base::{BlockPos, Dir, GridPos};
use crate::data::words::counted;
use crate::holdout::layout::{self, GATE, Spot, StepKind};
use crate::holdout::{Command, Landmark, Place, SeatView, zones_apart};
use crate::ui::shell::movement::{Pace, Route};
use crate::ui::toolkit::keymap::Scope;
use std::collections::VecDeque;

/// Steps a second.
const PACE: f32 = 30.0;
/// The most grids that a search for a route looks at.
const SEARCH_LIMIT: usize = 60_000;
const STEP_COST: u32 = 10;
// What a route will go out of its way by, to save a border or to miss a zombie.
const BORDER_COST: u32 = 100 * STEP_COST;
const ZOMBIE_COST: u32 = 15 * STEP_COST;

/// A route that the citizen is following.
pub struct Walk {
    /// The grids still to come.
    pub grids: VecDeque<GridPos>,
    pub on_arrival: Option<UiAction>,
    /// The zone that it leads to, if it is to be taken up again after a refill.
    pub destination: Option<BlockPos>,
}

impl Route for Walk {
    const SCOPE: Scope = Scope::Holdout;
    const SWALLOWS_INTERRUPTING_KEY: bool = false;

    fn pace(&self) -> Pace {
        Pace::steady(PACE)
    }
}

impl Walk {
    /// Ends by opening the page of whatever is there.
    pub fn to_grid(view: &SeatView, goal: GridPos) -> Walk {
        Walk {
            grids: route_to(view, goal),
            on_arrival: page_at(view, goal).map(UiAction::Open),
            destination: None,
        }
    }

    /// Ends by opening its page.
    pub fn to_spot(view: &SeatView, spot: Spot) -> Walk {
        let is_there = view.me.pos.steps_to(spot.pos(view.plan())) <= 1;
        let grids = if is_there { VecDeque::new() } else { route_to(view, spot.doorstep(view.plan())) };
        Walk { grids, on_arrival: Some(UiAction::Open(Page::of(view, spot))), destination: None }
    }

    /// From town it only leads out through the gate, and the rest is planned from there.
    pub fn to_zone(view: &SeatView, zone: BlockPos) -> Walk {
        if view.me.is_in_town() {
            let mut grids = route_to(view, Spot::Gate.doorstep(view.plan()));
            grids.push_back(GATE[0]);
            return Walk { grids, on_arrival: Some(UiAction::TravelTo(zone)), destination: None };
        }
        Walk {
            grids: route_to(view, zone.centre().step(Dir::S)),
            on_arrival: (zone == view.town_zone()).then_some(UiAction::Open(Page::Gate)),
            destination: Some(zone),
        }
    }
}

/// Grids for the pathfinder.
struct GridMap<F> {
    /// The extra cost of a step, if it can be taken.
    extra_cost: F,
    goal: GridPos,
}

impl<F: Fn(GridPos, GridPos) -> Option<u32>> Map for GridMap<F> {
    type Node = GridPos;

    fn moves(&mut self, from: GridPos, reach: &mut impl FnMut(GridPos, u32)) {
        for dir in Dir::ALL {
            let to = from.step(dir);
            if let Some(extra) = (self.extra_cost)(from, to) {
                reach(to, extra + STEP_COST + u32::from(dir.is_diagonal()));
            }
        }
    }

    fn estimate(&self, from: GridPos) -> u32 {
        STEP_COST * from.steps_to(self.goal) as u32
    }

    fn is_goal(&self, node: GridPos) -> bool {
        node == self.goal
    }
}

/// The grids after `from`. It is empty if there is no way.
pub fn find(
    from: GridPos,
    goal: GridPos,
    extra_cost: impl Fn(GridPos, GridPos) -> Option<u32>,
) -> VecDeque<GridPos> {
    path::find(&mut GridMap { extra_cost, goal }, [(from, 0)], SEARCH_LIMIT)
        .into_iter()
        .flatten()
        .skip(1)
        .collect()
}

/// To a grid, or to the nearest that can be stood on. In the desert, by the fewest zones and then the fewest zombies.
fn route_to(view: &SeatView, wanted: GridPos) -> VecDeque<GridPos> {
    let is_in_desert = matches!(view.me.place, Place::Desert(_));
    let is_suitable =
        |pos: &GridPos| view.is_walkable(*pos) && (!is_in_desert || pos.block() == wanted.block());
    let goal = [wanted, wanted.step(Dir::S)].into_iter().find(is_suitable).or(wanted.nearest(3, is_suitable));
    let Some(goal) = goal else { return VecDeque::new() };
    find(view.me.pos, goal, |from, to| {
        if !view.is_walkable(to) {
            return None;
        }
        if !is_in_desert || from.block() == to.block() {
            return Some(0);
        }
        let is_nearer = zones_apart(to.block(), goal.block()) + 1 == zones_apart(from.block(), goal.block());
        let zombies = view.note(to.block()).map_or(1, |note| note.zombies.into());
        is_nearer.then_some(BORDER_COST + ZOMBIE_COST * zombies)
    })
}

/// The page of whatever is on a grid.
pub fn page_at(view: &SeatView, pos: GridPos) -> Option<Page> {
    let zone = pos.block();
    match view.me.place {
        Place::Town => Spot::at(view.plan(), pos).map(|spot| Page::of(view, spot)),
        Place::Desert(_) if pos == scenes::item_pile(zone) => {
            (view.note(zone)?.ground_items > 0).then_some(Page::Bank)
        }
        Place::Desert(_) if pos == zone.centre() => {
            Some(if *view.landmark(zone)? == Landmark::Town { Page::Gate } else { Page::Zone })
        }
        Place::Desert(_) => None,
        Place::Ruin(_) => scenes::room_loot(view).any(|loot| loot == pos).then_some(Page::Bank),
    }
}

/// A command that enters a zone. It is asked about first if it would leave the citizen too far out to walk home.
pub fn enter_zone(view: &SeatView, zone: BlockPos, command: Command) -> UiAction {
    let way_home = view.distance_home(zone);
    let points_left = view.points_in_reach() - 1;
    let is_stranded_already = view.points_in_reach() < view.distance_home(view.zone());
    if view.me.action_points == 0 || view.is_pinned || points_left >= way_home || is_stranded_already {
        return command.into();
    }
    let points_left = counted(points_left, "action point");
    UiAction::confirm(
        format!(
            "That zone is {way_home} from the gate, and you would have {points_left} left, counting your water and food. Go on?"
        ),
        command,
    )
}

/// A step into something opens its page.
pub fn step(view: &SeatView, dir: Dir) -> UiAction {
    let to = view.me.pos.step(dir);
    let can_pass = match layout::step_kind(view.me.place, to, view.bounds) {
        StepKind::OverBorder(_) if view.bounds.contains(to.block()) => {
            return enter_zone(view, to.block(), Command::Step(dir));
        }
        StepKind::OutOfTown | StepKind::IntoTown => view.town.gate_open,
        _ => view.is_walkable(to),
    };
    match page_at(view, to) {
        Some(page) if !can_pass => UiAction::Open(page),
        _ => Command::Step(dir).into(),
    }
}

/// A held key is only for walking: it stops short of a border, which costs a point.
pub fn is_free_step(view: &SeatView, dir: Dir) -> bool {
    let to = view.me.pos.step(dir);
    view.is_walkable(to)
        && !matches!(layout::step_kind(view.me.place, to, view.bounds), StepKind::OverBorder(_))
}

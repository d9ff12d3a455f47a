//! Moves the citizen: by single keys, by a key held down, and along a route.

use super::UiAction;
use super::pages::Page;
use crate::base::path::{self, Map};
use crate::base::{BlockPos, Dir, GridPos};
use crate::holdout::ground::{GATE, Spot};
use crate::holdout::{Command, Landmark, Place, View, zones_apart};
use crate::ui::toolkit::input::Input;
use crate::ui::toolkit::keymap::Scope;
use crate::ui::toolkit::widgets::Ui;
use std::collections::VecDeque;

/// Seconds before a held key starts to repeat.
const HOLD_DELAY: f32 = 0.2;
/// Steps a second.
const HELD_PACE: f32 = 13.0;
const ROUTE_PACE: f32 = 30.0;
const PATIENCE: usize = 60_000;
/// What a route will go out of its way by, in tenths of a step, to save a border or to miss a zombie.
const A_BORDER: u32 = 1000;
const A_ZOMBIE: u32 = 150;

struct Grids<F> {
    /// The extra cost of a step, if it can be taken.
    cost: F,
    goal: GridPos,
}

impl<F: Fn(GridPos, GridPos) -> Option<u32>> Map for Grids<F> {
    type Node = GridPos;

    fn moves(&mut self, from: GridPos, reach: &mut impl FnMut(GridPos, u32)) {
        for dir in Dir::ALL {
            (self.cost)(from, from.step(dir))
                .into_iter()
                .for_each(|extra| reach(from.step(dir), extra + 10 + u32::from(dir.is_diagonal())));
        }
    }

    fn estimate(&self, from: GridPos) -> u32 {
        10 * from.steps_to(self.goal) as u32
    }

    fn is_goal(&self, node: GridPos) -> bool {
        node == self.goal
    }
}

/// The grids after `from`. Empty if there is no way.
pub fn route(
    from: GridPos,
    goal: GridPos,
    cost: impl Fn(GridPos, GridPos) -> Option<u32>,
) -> VecDeque<GridPos> {
    path::find(&mut Grids { cost, goal }, [(from, 0)], PATIENCE).into_iter().flatten().skip(1).collect()
}

/// To a grid, or to the nearest that can be stood on. In the desert, by the fewest zones and then the fewest zombies.
pub fn to(view: View, goal: GridPos) -> VecDeque<GridPos> {
    let is_open = |pos: &GridPos| {
        view.is_walkable(*pos) && !(matches!(view.me.place, Place::Desert(_)) && pos.block() != goal.block())
    };
    let Some(goal) = [goal, goal.step(Dir::S)].into_iter().find(is_open).or(goal.nearest(3, is_open)) else {
        return VecDeque::new();
    };
    route(view.me.pos, goal, |from, to| {
        let border = match view.me.place {
            Place::Desert(_) if from.block() != to.block() => {
                let is_nearer =
                    zones_apart(to.block(), goal.block()) + 1 == zones_apart(from.block(), goal.block());
                is_nearer.then(|| {
                    A_BORDER + A_ZOMBIE * view.note(to.block()).map_or(1, |note| note.zombies.into())
                })?
            }
            _ => 0,
        };
        view.is_walkable(to).then_some(border)
    })
}

pub fn to_spot(view: View, spot: Spot) -> VecDeque<GridPos> {
    if view.me.pos.steps_to(spot.pos()) <= 1 { VecDeque::new() } else { to(view, spot.doorstep()) }
}

/// Through the open gate.
pub fn out(view: View) -> VecDeque<GridPos> {
    to(view, Spot::Gate.doorstep()).into_iter().chain([GATE[0]]).collect()
}

/// The page of whatever is on a grid.
pub fn on_arrival(view: View, pos: GridPos) -> Option<UiAction> {
    let page = match view.me.place {
        Place::Town => Page::of(Spot::at(pos)?),
        Place::Desert(_) if pos == super::vistas::pile_in(pos.block()) => {
            view.note(pos.block()).filter(|it| it.lying > 0).map(|_| Page::Bank)?
        }
        Place::Desert(_) if pos != pos.block().centre() => return None,
        Place::Desert(_) => view
            .landmark(pos.block())
            .map(|it| if matches!(it, Landmark::Town) { Page::Gate } else { Page::Zone })?,
        Place::Ruin(_) => super::vistas::caches(view).any(|cache| cache == pos).then_some(Page::Bank)?,
    };
    Some(UiAction::Open(page))
}

/// A step that would leave the citizen too far out to walk home is asked about first.
pub fn chancing(view: View, zone: BlockPos, command: Command) -> UiAction {
    let (away, left) = (view.distance_home(zone), view.points_in_reach() - 1);
    let is_rash =
        view.me.points > 0 && !view.is_pinned() && left < away && left + 1 >= view.distance_home(view.zone());
    let question = format!(
        "That zone is {away} from the gate, and you would have {left} action points left, counting your water and food. Go on?"
    );
    if is_rash { UiAction::Risk(question, UiAction::from(command).into()) } else { command.into() }
}

fn step(view: View, dir: Dir) -> UiAction {
    let to = view.me.pos.step(dir);
    let is_gate = match view.me.place {
        Place::Town => GATE.contains(&to),
        Place::Desert(zone) if to.block() != zone && view.holds(to.block()) => {
            return chancing(view, to.block(), Command::Step(dir));
        }
        Place::Desert(_) => to == view.centre().centre(),
        Place::Ruin(_) => false,
    };
    let goes_through = view.is_walkable(to) || (is_gate && view.town.gate_open);
    on_arrival(view, to).filter(|_| !goes_through).unwrap_or(Command::Step(dir).into())
}

#[derive(Default)]
pub struct Walker {
    route: VecDeque<GridPos>,
    /// At the end of the route.
    then: Option<UiAction>,
    held: Option<Dir>,
    /// Steps owed to the time that has passed, and when they were last counted.
    due: (f32, f64),
}

impl Walker {
    pub fn stop(&mut self) {
        (self.route, self.then, self.held) = Default::default();
    }

    pub fn set_out(&mut self, route: VecDeque<GridPos>, then: Option<UiAction>) {
        (self.route, self.then, self.held, self.due.0) = (route, then, None, 1.0);
    }

    pub fn ahead(&self) -> impl Iterator<Item = GridPos> {
        self.route.iter().copied()
    }

    /// Takes the input if it is about moving; with none, gives one of the steps that are due.
    pub fn steer(&mut self, ui: &mut Ui, view: View) -> Option<UiAction> {
        match ui.input {
            Some(Input::Press(key)) => {
                self.stop();
                let dir = ui
                    .settings
                    .keys
                    .step(Scope::Holdout, key)
                    .or(ui.settings.keys.run(Scope::Holdout, key))?;
                (ui.input, self.held, self.due.0) = (None, Some(dir), 1.0 - HOLD_DELAY * HELD_PACE);
                return Some(step(view, dir));
            }
            Some(Input::Release(_)) => self.held = None,
            Some(Input::ButtonDown(_)) => self.stop(),
            Some(_) => {}
            None => return self.carry_on(ui, view),
        }
        None
    }

    fn carry_on(&mut self, ui: &mut Ui, view: View) -> Option<UiAction> {
        if self.held.is_none() && self.route.is_empty() {
            return self.then.take();
        }
        ui.animating = true;
        if std::mem::replace(&mut self.due.1, ui.seconds) != ui.seconds {
            // A held key never catches up after a slow frame: its release may be waiting to be read.
            self.due.0 = if self.held.is_some() {
                (self.due.0 + HELD_PACE * ui.elapsed).min(1.0)
            } else {
                self.due.0 + ROUTE_PACE * ui.elapsed
            };
        }
        if self.due.0 < 1.0 {
            return None;
        }
        self.due.0 -= 1.0;
        let ahead = self.route.pop_front().and_then(|next| view.me.pos.dir_to(next));
        // A held key is for walking: it stops short of a border, which costs a point.
        let is_free = |dir: &Dir| {
            let to = view.me.pos.step(*dir);
            view.is_walkable(to)
                && (to.block() == view.me.pos.block() || !matches!(view.me.place, Place::Desert(_)))
        };
        self.held = self.held.filter(is_free);
        self.held.or(ahead).map(|dir| step(view, dir))
    }
}

//! Running, travelling, exploring and resting. Each is a source of ordinary commands that reads only the hero's view.

mod costs;
mod explore;
pub mod heed;
mod journey;
mod rest;
mod route;
mod run;
mod watch;

pub use costs::Preference;
pub use journey::{Destination, Forecast, Itinerary, Journey};
pub use watch::{Alarm, Watch};

use super::{Command, KnownPiece, Refusal, View};
use crate::base::{Dir, GridPos};
use crate::data::TileKind;
use explore::Exploration;
use rest::RestUntil;
use route::Route;
use run::RoadRun;

/// A stair is looked for within this many steps, which covers a floor or a place.
const STAIR_REACH: i32 = 70;
/// The steps to about the edge of the screen.
const SHORT_WALK: usize = 20;

/// What a walk does next.
enum Plan {
    Route(Route),
    Road(RoadRun),
    /// Over open country, until something changes.
    Straight {
        dir: Dir,
        has_begun: bool,
    },
    Explore(Exploration),
    Rest(RestUntil),
}

/// Automatic movement, or a rest: it gives one command at a time until it ends or an [`Alarm`] stops it.
pub struct Walk {
    plan: Plan,
    watch: Watch,
    /// The part of a set piece that it ends by stepping up to.
    part: Option<GridPos>,
}

impl Walk {
    fn new(view: View, plan: Plan) -> Self {
        Self { plan, part: None, watch: Watch::new(view) }
    }

    /// To a grid by the quickest way; if it is a door, in at it; if it is solid, to beside it, and up to
    /// it if it is part of a set piece.
    pub fn to(view: View, goal: GridPos) -> Result<Walk, Refusal> {
        Walk::by(view, goal, Preference::Quickest)
    }

    fn by(view: View, goal: GridPos, preference: Preference) -> Result<Walk, Refusal> {
        if !view.bounds().contains(goal) {
            return Err(Refusal::OutsideWorld);
        }
        let route = Route::plan(view, goal, preference).ok_or(Refusal::NoRoute)?;
        let part = offers_choices(view, goal).then_some(goal);
        if route.steps.is_empty() && part.is_none() {
            return Err(Refusal::AlreadyThere);
        }
        Ok(Walk { part, ..Walk::new(view, Plan::Route(route)) })
    }

    /// Along the road that leads that way, to its next fork or gate; off the road, straight on.
    pub fn run(view: View, dir: Dir) -> Walk {
        match RoadRun::toward(view, dir) {
            Some(run) => Walk::new(view, Plan::Road(run)),
            None => Walk::new(view, Plan::Straight { dir, has_begun: false }),
        }
    }

    /// To the nearest known stair of a kind.
    pub fn to_stairs(view: View, kind: TileKind) -> Result<Walk, Refusal> {
        let is_stair = |pos: &GridPos| view.tile(*pos).is_some_and(|tile| tile.kind == kind);
        match view.pos.nearest(STAIR_REACH, is_stair) {
            Some(stair) => Walk::to(view, stair),
            None => Err(Refusal::NoStairKnown(if kind == TileKind::WayUp { "up" } else { "down" })),
        }
    }

    /// To loot and to the edge of the known, until something turns up.
    pub fn explore(view: View) -> Result<Walk, Refusal> {
        Ok(Walk::new(view, Plan::Explore(Exploration::begin(view)?)))
    }

    /// Until health and mana are back. If they are: at night until dawn, and by day in a place until dusk.
    pub fn rest(view: View) -> Result<Walk, Refusal> {
        Ok(Walk { plan: Plan::Rest(RestUntil::choose(view)?), watch: Watch::while_resting(view), part: None })
    }

    /// The next command, or none on arriving.
    pub fn next(&mut self, view: View) -> Result<Option<Command>, Alarm> {
        self.watch.check(view)?;
        let Some(planned) = self.next_of_plan(view)? else { return Ok(None) };
        let Some(safer) = heed::instead_of(view, &planned) else { return Ok(Some(planned)) };
        match (&mut self.plan, planned) {
            (Plan::Route(route), Command::Step(dir) | Command::Creep(dir)) => {
                route.steps.push_front(view.pos.step(dir))
            }
            (Plan::Straight { .. } | Plan::Road(_), _) => return Err(Alarm::Marked),
            _ => {}
        }
        Ok(Some(safer))
    }

    fn next_of_plan(&mut self, view: View) -> Result<Option<Command>, Alarm> {
        let here = view.pos;
        let next = match &mut self.plan {
            Plan::Route(route) => {
                // Its choices may have lapsed on the way.
                let can_approach = |&part: &GridPos| part.steps_to(here) == 1 && offers_choices(view, part);
                route.next_step(view)?.or_else(|| self.part.take().filter(can_approach))
            }
            Plan::Road(run) => run.next_step(view)?,
            Plan::Explore(exploration) => exploration.next_step(view)?,
            Plan::Straight { dir, has_begun } => {
                // The first step is always tried, so that the player hears why it cannot be taken.
                let goes_on = !*has_begun || run::can_go_straight(view, *dir);
                *has_begun = true;
                goes_on.then_some(here.step(*dir))
            }
            Plan::Rest(until) => return Ok((!until.has_come(view)).then_some(Command::Wait)),
        };
        Ok(next.and_then(|next| here.dir_to(next)).map(|dir| view.hazards().sure_step(dir)))
    }

    /// The grids still to be walked, if the hero knows them.
    pub fn ahead(&self) -> impl Iterator<Item = GridPos> {
        let steps = if let Plan::Route(route) = &self.plan { Some(&route.steps) } else { None };
        steps.into_iter().flatten().copied()
    }

    /// Whether it was to somewhere, and has given its last step.
    pub fn has_arrived(&self) -> bool {
        match &self.plan {
            Plan::Route(route) => route.steps.is_empty() && self.part.is_none(),
            Plan::Road(run) => run.steps.is_empty(),
            _ => false,
        }
    }

    /// Whether its goal is on the screen, or is a set piece near by.
    pub fn is_short(&self) -> bool {
        let most = if self.part.is_some() { route::NEAR as usize } else { SHORT_WALK };
        matches!(&self.plan, Plan::Route(route) if route.steps.len() <= most)
    }

    pub fn is_rest(&self) -> bool {
        matches!(self.plan, Plan::Rest(_))
    }
}

fn offers_choices(view: View, pos: GridPos) -> bool {
    KnownPiece::at(view, pos).is_some_and(|known| known.offers_at(pos))
}

fn is_paved(kind: TileKind) -> bool {
    matches!(kind, TileKind::Road | TileKind::Gate | TileKind::WayDown | TileKind::WayUp)
}

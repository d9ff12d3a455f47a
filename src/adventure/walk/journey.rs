//! Walks to somewhere with a name: what one will take, and going on with one that was stopped.

use super::costs::{Preference, ROAD, UNKNOWN, step_time};
use super::route::NEAR;
use super::run::RoadRun;
use super::{Plan, Walk};
use crate::adventure::{Refusal, Task, View};
use crate::base::{BLOCK, GridPos};
use crate::data::TileKind;
use crate::world::{FloorId, Landmark};

/// Where a journey leads.
#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Grid(GridPos),
    /// A place or a dungeon mouth that the hero has found.
    Landmark(Landmark),
    /// One that the hero has only been shown the road to.
    Signposted(Landmark),
    /// Wherever one of the jobs in hand leads now.
    Job(Task),
}

/// A walk that the player has chosen, and can take up again.
#[derive(Clone, Debug, PartialEq)]
pub struct Journey {
    /// As in "go on to …".
    pub name: String,
    pub destination: Destination,
    pub preference: Preference,
}

/// What the hero expects of a journey before setting out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    /// None for a road whose length no signpost in sight gives.
    pub turns: Option<u32>,
    /// The highest danger level of the charted country on the way. None underground.
    pub worst_danger: Option<u8>,
    /// Part of the way is not on the map, so it may prove longer and worse.
    pub crosses_unknown: bool,
    pub crosses_deep_water: bool,
    /// The way, as far as the hero can tell it.
    pub steps: Vec<GridPos>,
}

impl Journey {
    /// By the quickest way.
    pub fn new(name: impl Into<String>, destination: Destination) -> Journey {
        Journey { name: name.into(), destination, preference: Preference::Quickest }
    }

    /// The grid at which it ends. None for a landmark not yet found, and for a job that is over.
    fn goal(&self, view: View) -> Option<GridPos> {
        match &self.destination {
            Destination::Grid(pos) => Some(*pos),
            Destination::Landmark(landmark) | Destination::Signposted(landmark) => {
                let found = view.found().find(|found| found.landmark == *landmark)?;
                Some(found.arrival)
            }
            Destination::Job(task) => {
                let job = view.jobs().iter().find(|job| job.task == *task && !job.is_done())?;
                Some(view.trail_of(job))
            }
        }
    }

    /// Whether it is far enough for its [`Preference`] to be worth offering.
    pub fn has_choice_of_way(&self, view: View) -> bool {
        let is_far = self.goal(view).is_some_and(|goal| goal.steps_to(view.pos) > NEAR);
        is_far && view.floor().is_none() && !matches!(self.destination, Destination::Signposted(_))
    }

    /// Plans it from where the hero now stands.
    pub fn walk(&self, view: View) -> Result<Walk, Refusal> {
        if view.floor().is_some() && !matches!(self.destination, Destination::Grid(_)) {
            return Err(Refusal::NoRoute);
        }
        if let Destination::Signposted(landmark) = self.destination {
            let run = RoadRun::by_the_signs(view, landmark).ok_or(Refusal::NoRoute)?;
            return Ok(Walk::new(view, Plan::Road(run)));
        }
        Walk::by(view, self.goal(view).ok_or(Refusal::NoRoute)?, self.preference)
    }

    /// What to expect of `walk`, which is this journey's.
    pub fn forecast(&self, view: View, walk: &Walk) -> Forecast {
        let Plan::Road(run) = &walk.plan else { return forecast_over(view, walk.ahead().collect()) };
        let is_seen = |pos: &GridPos| view.seen(pos.block()).get(*pos);
        let mut forecast = forecast_over(view, run.steps.iter().copied().take_while(is_seen).collect());
        if forecast.steps.len() < run.steps.len() {
            forecast.crosses_unknown = true;
            forecast.turns = self.signposted_turns(view);
        }
        forecast
    }

    /// By the distance on the nearest signpost, if it names the destination.
    fn signposted_turns(&self, view: View) -> Option<u32> {
        let arms = view.signpost(view.nearest_signpost()?);
        let (arm, _) =
            arms.iter().find(|(arm, _)| self.destination == Destination::Signposted(arm.landmark))?;
        Some(turns_for(view, arm.blocks as u32 * BLOCK as u32 * ROAD))
    }
}

/// The turns that the hero takes over so many hundredths of an ordinary move.
fn turns_for(view: View, time: u32) -> u32 {
    time.div_ceil(view.sheet.speed.max(1) as u32)
}

fn forecast_over(view: View, steps: Vec<GridPos>) -> Forecast {
    let mut forecast = Forecast::default();
    let mut time = 0;
    for stretch in steps.chunk_by(|a, b| a.block() == b.block()) {
        let block = stretch[0].block();
        let is_charted = view.floor().is_none() && view.charted(block) >= 0.0;
        let survey = if is_charted { view.survey(block) } else { None };
        if is_charted {
            forecast.worst_danger = forecast.worst_danger.max(view.danger(block));
        }
        for &pos in stretch {
            let tile = view.tile(pos).or(survey.as_ref().map(|survey| survey.block.at(pos)));
            time += tile.map_or(UNKNOWN, |tile| step_time(view, tile.kind));
            forecast.crosses_unknown |= tile.is_none();
            forecast.crosses_deep_water |= tile.is_some_and(|tile| tile.kind == TileKind::Deep);
        }
    }
    Forecast { turns: Some(turns_for(view, time)), steps, ..forecast }
}

/// A journey that was begun and has not ended.
struct Unfinished {
    journey: Journey,
    floor: Option<FloorId>,
    /// It is a short walk to a grid, such as a door.
    is_side_trip: bool,
    /// The hero has been within the walls of the place that it leads to.
    has_entered: bool,
}

/// Remembers the journey that the player would go on with.
#[derive(Default)]
pub struct Itinerary {
    unfinished: Option<Unfinished>,
}

impl Itinerary {
    /// Plans a journey, and remembers it. A side trip does not make the hero forget a longer journey.
    pub fn set_out(&mut self, view: View, journey: &Journey) -> Result<Walk, Refusal> {
        let walk = journey.walk(view)?;
        let is_side_trip = matches!(journey.destination, Destination::Grid(pos)
            if view.floor().is_some() || pos.steps_to(view.pos) <= NEAR);
        let interrupts =
            self.unfinished.as_ref().is_some_and(|it| !it.is_side_trip && it.floor == view.floor());
        if self.to_resume(view) != Some(journey) && !(is_side_trip && interrupts) {
            let journey = journey.clone();
            self.unfinished =
                Some(Unfinished { journey, floor: view.floor(), is_side_trip, has_entered: false });
        }
        Ok(walk)
    }

    /// The unfinished journey, if it can be gone on with from here.
    pub fn to_resume(&self, view: View) -> Option<&Journey> {
        let unfinished = self.unfinished.as_ref()?;
        (unfinished.floor == view.floor()).then_some(&unfinished.journey)
    }

    /// Forgets a journey that is over, however the hero came to its end. Call it whenever the hero may have moved.
    pub fn update(&mut self, view: View) {
        let Some(unfinished) = self.unfinished.as_mut().filter(|it| it.floor == view.floor()) else { return };
        let here = view.pos;
        let is_over = match unfinished.journey.goal(view) {
            Some(goal) => {
                let is_to_place = matches!(
                    unfinished.journey.destination,
                    Destination::Landmark(_) | Destination::Signposted(_)
                );
                let is_inside = is_to_place && view.place().is_some_and(|place| place.rect.contains(goal));
                let has_left_again = unfinished.has_entered && !is_inside;
                let is_in_square =
                    is_inside && view.place().is_some_and(|it| it.layout.square.contains(here));
                unfinished.has_entered = is_inside;
                let has_strayed =
                    unfinished.is_side_trip && view.floor().is_none() && here.steps_to(goal) > 2 * NEAR;
                here.steps_to(goal) <= 1 || is_in_square || has_left_again || has_strayed
            }
            None => matches!(unfinished.journey.destination, Destination::Job(_)),
        };
        if is_over {
            self.unfinished = None;
        }
    }
}

//! Running, travelling, exploring and resting. Each is a source of ordinary commands that reads only the hero's view.

mod explore;
mod route;
mod run;

use super::view::Found;
use super::{Command, CreatureId, Refusal, View};
use crate::base::{Dir, GridPos};
use crate::data::{Status, TileKind};
use std::collections::VecDeque;

const STAIRS_WITHIN: i32 = 70;

/// The one rule that stops all automatic movement, a held key included.
pub struct Watch {
    health: i32,
    stays_put: bool,
    floor: Option<crate::world::FloorId>,
    /// The threats already known of, and whether each was next to the hero.
    threats: Vec<(CreatureId, bool)>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Alarm {
    #[error("You stop: you are hurt.")]
    Hurt,
    #[error("You stop: there is {0} near.")]
    Threat(String),
    #[error("You stop: you are {0}. Rest until it passes.")]
    Hindered(String),
    #[error("You stop to get your bearings.")]
    Moved,
}

impl Watch {
    pub fn new(view: View) -> Self {
        let threats = view.threats().map(|threat| (threat.id, threat.pos.steps_to(view.hero.pos) == 1));
        Self { health: view.hero.health, stays_put: false, floor: view.floor(), threats: threats.collect() }
    }

    pub fn check(&mut self, view: View) -> Result<(), Alarm> {
        let lost = std::mem::replace(&mut self.health, view.hero.health) - view.hero.health;
        // A known drip of poison or blood is no news, until it becomes a danger.
        let drip =
            (view.hero.statuses.wasting(view.data) * view.sheet.max_health as f32 / 50.0).ceil() as i32;
        let hindrance = [Status::Confused, Status::Held].into_iter().find(|&it| view.hero.statuses.has(it));
        if lost > if view.hero.health * 2 > view.sheet.max_health { drip } else { 0 } {
            return Err(Alarm::Hurt);
        } else if self.floor != view.floor() {
            return Err(Alarm::Moved);
        } else if let Some(status) = hindrance.filter(|_| !self.stays_put) {
            return Err(Alarm::Hindered(view.data.status(status).word.clone()));
        }
        for threat in view.threats() {
            let beside = threat.pos.steps_to(view.hero.pos) == 1;
            if !self.threats.iter().any(|&(id, was_beside)| id == threat.id && (was_beside || !beside)) {
                return Err(Alarm::Threat(view.data.species[&threat.species].a()));
            }
        }
        Ok(())
    }
}

enum Plan {
    /// To a grid, planning afresh when the way turns out to be blocked.
    Route {
        goal: GridPos,
        steps: VecDeque<GridPos>,
    },
    /// Over open country, until something changes.
    Straight {
        dir: Dir,
        begun: bool,
    },
    /// To loot and to the edge of the known, each in turn.
    Explore {
        steps: VecDeque<GridPos>,
    },
    Rest(Until),
}

#[derive(Clone, Copy)]
enum Until {
    Whole,
    Dawn,
    Dusk,
}

pub struct Walk {
    plan: Plan,
    watch: Watch,
    /// A run's route is the road itself, and is not shown: the hero cannot see where it goes.
    follows_road: bool,
}

impl Walk {
    fn new(view: View, plan: Plan) -> Self {
        Self { plan, watch: Watch::new(view), follows_road: false }
    }

    /// To a grid; if it is a door, in at it; if it is solid, to beside it.
    pub fn to(view: View, goal: GridPos) -> Result<Walk, Refusal> {
        if !view.bounds().contains(goal) {
            return Err(Refusal::OutsideWorld);
        }
        let steps = route::plan(view, goal).ok_or(Refusal::NoRoute)?;
        if steps.is_empty() {
            return Err(Refusal::AlreadyThere);
        }
        Ok(Walk::new(view, Plan::Route { goal, steps }))
    }

    pub fn to_landmark(view: View, found: &Found) -> Result<Walk, Refusal> {
        if view.floor().is_some() {
            return Err(Refusal::NoRoute);
        }
        Walk::to(view, view.whereabouts(found).1)
    }

    /// To the nearest known road, and along it by the signposts.
    pub fn by_the_signs(view: View, landmark: crate::world::Landmark) -> Result<Walk, Refusal> {
        let road = view.road_to(landmark).filter(|_| view.floor().is_none()).ok_or(Refusal::NoRoute)?;
        let mut steps = route::plan(view, road[0]).ok_or(Refusal::NoRoute)?;
        steps.extend(&road[1..]);
        Ok(Walk { follows_road: true, ..Walk::new(view, Plan::Route { goal: road[road.len() - 1], steps }) })
    }

    /// Along the road that leads that way, to its next fork or gate; off the road, straight on.
    pub fn run(view: View, dir: Dir) -> Walk {
        match run::along_road(view, dir).and_then(|steps| Some((*steps.back()?, steps))) {
            Some((goal, steps)) => {
                Walk { follows_road: true, ..Walk::new(view, Plan::Route { goal, steps }) }
            }
            None => Walk::new(view, Plan::Straight { dir, begun: false }),
        }
    }

    /// To the nearest known stair of a kind.
    pub fn to_stairs(view: View, kind: TileKind) -> Result<Walk, Refusal> {
        let is_stair = |pos| view.tile(pos).is_some_and(|tile| tile.kind == kind);
        let stair = view.hero.pos.nearest(STAIRS_WITHIN, |&pos| is_stair(pos));
        Walk::to(
            view,
            stair.ok_or(Refusal::NoStairKnown(if kind == TileKind::WayUp { "up" } else { "down" }))?,
        )
    }

    pub fn explore(view: View) -> Result<Walk, Refusal> {
        if view.threats().any(|threat| matches!(threat.mood, super::Mood::Hunting(_))) {
            return Err(Refusal::EnemyNear);
        }
        let nothing = if view.floor().is_some() { Refusal::Explored } else { Refusal::NotUnderground };
        Ok(Walk::new(view, Plan::Explore { steps: explore::next_way(view).ok_or(nothing)? }))
    }

    /// Until health and mana are back. If they are: at night until dawn, and by day in a place until dusk.
    pub fn rest(view: View) -> Result<Walk, Refusal> {
        let until = match view.daylight() {
            _ if view.threats().any(|threat| threat.mood != super::Mood::Asleep) => {
                return Err(Refusal::EnemyNear);
            }
            _ if needs_rest(view) => Until::Whole,
            ..1.0 if view.floor().is_none() => Until::Dawn,
            _ if view.place().is_some() => Until::Dusk,
            _ => return Err(Refusal::NoNeedToRest),
        };
        let walk = Walk::new(view, Plan::Rest(until));
        Ok(Walk { watch: Watch { stays_put: true, ..walk.watch }, ..walk })
    }

    /// The next command, or none on arriving.
    pub fn next(&mut self, view: View) -> Result<Option<Command>, Alarm> {
        self.watch.check(view)?;
        let here = view.hero.pos;
        Ok(match &mut self.plan {
            Plan::Route { goal, steps } => {
                let blocked = |&step: &GridPos| !route::can_pass(view, step, *goal);
                if steps.front().is_some_and(|next| next.steps_to(here) != 1)
                    || steps.iter().take(2).any(blocked)
                {
                    // A run rejoins its road just past the obstacle: the best way to its end may be another.
                    let rejoin = (2..steps.len()).find(|&i| self.follows_road && !blocked(&steps[i]));
                    let (via, rest) =
                        rejoin.map_or((*goal, VecDeque::new()), |i| (steps[i], steps.split_off(i + 1)));
                    *steps = route::plan(view, via)
                        .map_or(VecDeque::new(), |way| way.into_iter().chain(rest).collect());
                }
                steps.pop_front().and_then(|next| here.dir_to(next)).map(Command::Step)
            }
            Plan::Straight { dir, begun } => {
                (!std::mem::replace(begun, true) || run::goes_on(view, *dir)).then_some(Command::Step(*dir))
            }
            Plan::Rest(Until::Dusk) => (view.daylight() == 1.0).then_some(Command::Wait),
            Plan::Rest(Until::Dawn) => (view.daylight() < 1.0).then_some(Command::Wait),
            Plan::Rest(Until::Whole) => needs_rest(view).then_some(Command::Wait),
            Plan::Explore { steps } => {
                let is_stale =
                    |goal: GridPos| !explore::holds_news(view, goal) && !explore::borders_unknown(view, goal);
                let is_clear =
                    |&next: &GridPos| next.steps_to(here) == 1 && route::can_pass(view, next, here);
                // The hero has come to something, and has left it for the player to decide on.
                if steps.is_empty() && view.loot().any(|(pos, _)| pos == here) {
                    return Ok(None);
                } else if !steps.front().is_some_and(is_clear)
                    || steps.back().is_some_and(|&goal| is_stale(goal))
                {
                    *steps = explore::next_way(view).unwrap_or_default();
                }
                steps.pop_front().and_then(|next| here.dir_to(next)).map(Command::Step)
            }
        })
    }

    /// The grids still to be walked, for showing.
    pub fn ahead(&self) -> impl Iterator<Item = GridPos> {
        let steps = match &self.plan {
            Plan::Route { steps, .. } if !self.follows_road => Some(steps),
            _ => None,
        };
        steps.into_iter().flatten().copied()
    }

    pub fn has_arrived(&self) -> bool {
        matches!(&self.plan, Plan::Route { steps, .. } if steps.is_empty())
    }

    pub fn is_rest(&self) -> bool {
        matches!(self.plan, Plan::Rest(_))
    }
}

fn needs_rest(view: View) -> bool {
    let (hero, sheet) = (view.hero, view.sheet);
    let ails = hero.statuses.iter().any(|(status, _)| view.data.status(status).harmful);
    (hero.health < sheet.max_health && hero.food > 0.0)
        || hero.mana < sheet.max_mana
        || ails
        || hero.recall.is_some()
        || matches!(
            view.place().and_then(|place| view.reclaiming(place)),
            Some(super::Reclaiming::Returning(_))
        )
}

fn is_paved(kind: TileKind) -> bool {
    matches!(kind, TileKind::Road | TileKind::Gate | TileKind::WayDown | TileKind::WayUp)
}

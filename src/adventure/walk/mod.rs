//! Running, travelling and resting. Each is a source of ordinary commands that reads only the hero's view.

mod route;
mod run;

use super::view::Found;
use super::{Command, CreatureId, Refusal, View};
use crate::base::{Dir, GridPos};
use crate::data::TileKind;
use std::collections::VecDeque;

/// The one rule that stops all automatic movement, a held key included.
pub struct Watch {
    health: i32,
    /// The threats already known of, and whether each was next to the hero.
    threats: Vec<(CreatureId, bool)>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Alarm {
    #[error("You stop: you are hurt.")]
    Hurt,
    #[error("You stop: there is {0} near.")]
    Threat(String),
}

impl Watch {
    pub fn new(view: View) -> Self {
        let threats = view.threats().map(|threat| (threat.id, threat.pos.steps_to(view.hero.pos) == 1));
        Self { health: view.hero.health, threats: threats.collect() }
    }

    pub fn check(&mut self, view: View) -> Result<(), Alarm> {
        if view.hero.health < std::mem::replace(&mut self.health, view.hero.health) {
            return Err(Alarm::Hurt);
        }
        for threat in view.threats() {
            let beside = threat.pos.steps_to(view.hero.pos) == 1;
            if !self.threats.iter().any(|&(id, was_beside)| id == threat.id && (was_beside || !beside)) {
                return Err(Alarm::Threat(super::with_article(&view.data.species[&threat.species].name)));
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
    Rest {
        until_dawn: bool,
    },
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
        if !view.world().bounds().contains(goal) {
            return Err(Refusal::OutsideWorld);
        }
        let steps = route::plan(view, goal).ok_or(Refusal::NoRoute)?;
        if steps.is_empty() {
            return Err(Refusal::AlreadyThere);
        }
        Ok(Walk::new(view, Plan::Route { goal, steps }))
    }

    pub fn to_landmark(view: View, found: &Found) -> Result<Walk, Refusal> {
        Walk::to(view, view.whereabouts(found).1)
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

    /// Until healed, or if unhurt at night, until dawn.
    pub fn rest(view: View) -> Result<Walk, Refusal> {
        let until_dawn = view.hero.health == view.hero.max_health;
        if view.threats().next().is_some() {
            Err(Refusal::EnemyNear)
        } else if until_dawn && view.daylight() == 1.0 {
            Err(Refusal::NoNeedToRest)
        } else {
            Ok(Walk::new(view, Plan::Rest { until_dawn }))
        }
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
            Plan::Rest { until_dawn: true } => (view.daylight() < 1.0).then_some(Command::Wait),
            Plan::Rest { until_dawn: false } => {
                (view.hero.health < view.hero.max_health).then_some(Command::Wait)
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
        matches!(self.plan, Plan::Rest { .. })
    }
}

fn is_paved(kind: TileKind) -> bool {
    matches!(kind, TileKind::Road | TileKind::Gate | TileKind::WayDown)
}

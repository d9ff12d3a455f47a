//! The bot's visits to points of interest near its way. It values a choice by the outcomes that its stakes list.

use super::pathing::Goal;
use super::{Bot, gear};
use crate::adventure::{Acquaintance, Alternative, Command, Dilemma, KnownPoint, View};
use crate::base::GridPos;
use crate::data::{Cost, Effect, Id, Keepsake, Outcome, SetPiece, Side, Timing, Worth};
use std::collections::BTreeMap;

/// It turns aside for a point within this many steps.
const LONGEST_DETOUR: i32 = 16;
/// It gives a point up after this many.
const MOST_COMMANDS: u32 = 60;
/// Values are in heaps of gold. This one rules a choice out.
const NEVER: f32 = -1000.0;
const FINE_GOODS: f32 = 3.0;
/// What a percent of the hero's combat rating is worth: for good, and for the kills that an oath or a burden lasts.
const LASTING_PERCENT: f32 = 0.6;
const PASSING_PERCENT: f32 = 0.2;
/// For the flaws that the rating leaves out, such as slow healing.
const UNRATED_FLAW: f32 = 1.0;
const UNRATED_HANDICAP: f32 = 2.5;
/// It spends at most one part in this many of its gold on a choice.
const GOLD_PARTS: u32 = 4;

/// The commands that the bot has spent on each point, by its top left.
pub type Visits = BTreeMap<GridPos, u32>;

impl Bot {
    /// A step toward a point that is near and has not been looked at, or into it.
    pub(super) fn visit_point(&mut self, view: View) -> Option<Command> {
        let point = KnownPoint::nearby(view).filter(|point| point.acquaintance() == Acquaintance::Seen)?;
        let part = point.part(view)?;
        let is_begun = self.visits.contains_key(&point.rect.origin());
        if !is_begun && (part.steps_to(view.pos) > LONGEST_DETOUR || view.place().is_some()) {
            return None;
        }
        let spent = self.visits.entry(point.rect.origin()).or_default();
        if *spent >= MOST_COMMANDS {
            return None;
        }
        *spent += 1;
        if part.steps_to(view.pos) == 1 {
            return view.pos.dir_to(part).map(Command::Step);
        }
        let step = self.path.step(view, Goal::beside(part));
        if step.is_none() {
            *spent = MOST_COMMANDS;
        }
        step
    }

    /// The best option that is worth anything. With none, whatever the bot does next closes the choices.
    pub(super) fn choose_at_point(&self, view: View) -> Option<Command> {
        let dilemma = Dilemma::open(view).filter(|_| view.floor().is_none())?;
        let piece = dilemma.at.piece;
        let allowed = dilemma.options.iter().enumerate().filter(|(_, option)| option.refusal.is_none());
        let valued = allowed.map(|(index, option)| (index, self.value_of(view, piece, option)));
        let best = valued.filter(|(_, value)| *value > 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
        best.map(|(index, _)| Command::Choose(index))
    }

    fn value_of(&self, view: View, piece: &SetPiece, option: &Alternative) -> f32 {
        let Some(choice) = option.choice else { return NEVER };
        if choice.pick.is_some() || option.price.is_some_and(|price| price > view.hero.gold / GOLD_PARTS) {
            return NEVER;
        }
        let is_fit = view.health * 10 >= view.sheet.max_health * 9;
        let strongest = option
            .creatures
            .iter()
            .map(|it| it.level.saturating_add(4 * u8::from(it.unique)))
            .max()
            .unwrap_or(0);
        let dares_fight = is_fit && strongest.saturating_add(3 + strongest / 4) <= self.dared_depth(view);
        let appraisal = Appraisal { view, piece, is_fit, dares_fight, looks_ahead: true };
        appraisal.outcomes(&choice.then) - choice.costs.iter().map(|cost| appraisal.cost(cost)).sum::<f32>()
    }
}

/// Values the parts of one choice.
#[derive(Clone, Copy)]
struct Appraisal<'a> {
    view: View<'a>,
    piece: &'a SetPiece,
    is_fit: bool,
    dares_fight: bool,
    /// Whether a new stage's events are counted. Within an event they are not, since stages can form a ring.
    looks_ahead: bool,
}

impl Appraisal<'_> {
    fn cost(self, cost: &Cost) -> f32 {
        match *cost {
            Cost::Gold(heaps) => heaps.into(),
            Cost::Health(percent) if self.is_fit && percent <= 35 => f32::from(percent) / 30.0,
            Cost::Food(turns) if self.view.hero.food > f32::from(turns) + 2000.0 => f32::from(turns) / 2000.0,
            Cost::Hours(hours) => f32::from(hours) / 3.0,
            Cost::Health(_) | Cost::Food(_) | Cost::Item(..) | Cost::Stat(..) | Cost::Pick | Cost::Ally => {
                -NEVER
            }
        }
    }

    fn outcomes(self, outcomes: &[Outcome]) -> f32 {
        outcomes.iter().map(|outcome| self.outcome(outcome)).sum()
    }

    fn outcome(self, outcome: &Outcome) -> f32 {
        match outcome {
            Outcome::Give(_) => FINE_GOODS,
            Outcome::Gold(heaps) => (*heaps).into(),
            Outcome::Item(_, count) => f32::from(*count).min(2.0),
            Outcome::Release(_, Side::Ally | Side::Friend) => FINE_GOODS,
            Outcome::Release(..) if self.dares_fight => 0.0,
            Outcome::Mark(mark) if self.view.data.mutations[mark].worth == Worth::Good => 2.0 * FINE_GOODS,
            Outcome::Release(..)
            | Outcome::Mark(_)
            | Outcome::Carry
            | Outcome::Enter
            | Outcome::Cover(..) => NEVER,
            Outcome::Hero(effects) | Outcome::Room(effects) => effects.iter().map(|it| self.effect(it)).sum(),
            Outcome::Keep(keepsake) => self.keepsake(keepsake.id()),
            Outcome::Lead(_) | Outcome::Chart(_) | Outcome::News => 0.4,
            Outcome::Chance(percent, first, second) => {
                let share = f32::from(*percent) / 100.0;
                share * self.outcomes(first) + (1.0 - share) * self.outcomes(second)
            }
            Outcome::Stage(stage) if self.looks_ahead => {
                let later = Appraisal { looks_ahead: false, ..self };
                // It does not stay to wait for a clock.
                let values = self.piece.events_in(stage).map(|event| match event.on {
                    Timing::Cleared => later.outcomes(&event.then),
                    Timing::After(_) | Timing::Left => later.outcomes(&event.then).min(0.0),
                });
                values.sum()
            }
            _ => 0.0,
        }
    }

    fn keepsake(self, id: Id<Keepsake>) -> f32 {
        let view = self.view;
        let keepsake = &view.data.keepsakes[id];
        let percent = (gear::keepsake_gain(view, id) - 1.0) * 100.0;
        if !keepsake.sort.wears_off() {
            return percent * LASTING_PERCENT - UNRATED_FLAW;
        }
        // One handicap at a time is enough.
        if view.hero.keepsakes.held.iter().any(|held| held.kills_left.is_some()) {
            return NEVER;
        }
        let reward: f32 = keepsake.reward.iter().map(|effect| self.effect(effect)).sum();
        reward + percent * PASSING_PERCENT - UNRATED_HANDICAP
    }

    fn effect(self, effect: &Effect) -> f32 {
        let view = self.view;
        match effect {
            Effect::Mend(_) | Effect::Heal(_) => {
                3.0 - 3.0 * view.health as f32 / view.sheet.max_health as f32
            }
            Effect::Inflict(status, _) if view.data.status(*status).harmful => -3.0,
            Effect::Inflict(..) | Effect::Identify => 1.2,
            Effect::GainExperience(_) | Effect::Acquire => FINE_GOODS,
            Effect::GainStat(_) => 3.0 * FINE_GOODS,
            Effect::Nourish(_) => 0.5,
            Effect::Damage(..) | Effect::DrainStat(_) | Effect::DrainExperience(_) | Effect::Mutate => NEVER,
            Effect::Summon(..) | Effect::Alarm(_) | Effect::Teleport(_) => NEVER,
            _ => 0.0,
        }
    }
}

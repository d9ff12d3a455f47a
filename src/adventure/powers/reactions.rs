//! Triggers. The rules queue what has happened, and each trigger that answers it is resolved in turn, so that a chain
//! of them never recurses.

use super::{Cause, effects, use_power};
use crate::adventure::actors::ActorId;
use crate::adventure::combat::Source;
use crate::adventure::context::{Context, Reader};
use crate::adventure::{Event, Target};
use crate::data::{Aim, Requirement, Trigger, When};

/// Triggers that set each other off stop after this many occasions.
const LONGEST_CHAIN: usize = 1000;

/// Something that has happened to an actor, which its triggers may answer.
pub struct Occasion {
    pub when: When,
    pub owner: ActorId,
    /// The attacker, defender, killer or victim.
    pub other: Option<ActorId>,
    /// The health that a melee attack took.
    pub damage: i32,
}

impl Occasion {
    pub fn of(when: When, owner: ActorId) -> Occasion {
        Occasion { when, owner, other: None, damage: 0 }
    }
}

/// Empties the queue.
pub fn resolve(cx: &mut Context) {
    for _ in 0..LONGEST_CHAIN {
        let Some(occasion) = cx.reactions.pop_front() else { return };
        for trigger in triggers(cx.read(), &occasion) {
            let can_react = occasion.when == When::Dies || cx.state.is_in_play(occasion.owner);
            if can_react && trigger.requires.iter().all(|requirement| is_met(cx, *requirement, &occasion)) {
                fire(cx, &trigger, &occasion);
            }
        }
    }
    cx.reactions.clear();
}

fn triggers(cx: Reader, occasion: &Occasion) -> Vec<Trigger> {
    match cx.state.actors[occasion.owner].species(cx.data) {
        Some(species) => species.triggers_on(occasion.when, &cx.data.actors),
        None => cx.sheet.traits.triggers_on(occasion.when),
    }
}

fn is_met(cx: &mut Context, requirement: Requirement, occasion: &Occasion) -> bool {
    let actors = &cx.state.actors;
    match requirement {
        Requirement::OneIn(times) => cx.state.random.below(times.into()) == 0,
        Requirement::NotSummoned => !actors[occasion.owner].is_summoned,
        Requirement::OtherNotSummoned => occasion.other.is_some_and(|other| !actors[other].is_summoned),
    }
}

fn fire(cx: &mut Context, trigger: &Trigger, occasion: &Occasion) {
    let owner = cx.party(occasion.owner);
    if let Some(text) = trigger.text.clone().filter(|_| owner.is_seen()) {
        cx.emit(Event::Reacted { actor: owner, text, tone: trigger.tone });
    }
    let cause = Cause {
        target: occasion.other.map_or(Target::Nothing, |other| Target::Grid(cx.state.actors[other].pos())),
        hits_allies: occasion.when == When::Dies,
        answered_damage: occasion.damage,
        ..Cause::by(cx.read(), occasion.owner, Source::Reaction)
    };
    let power = &trigger.then;
    match (power.aim, occasion.other) {
        (Aim::Oneself, _) => effects::apply_all(cx, &cause, occasion.owner, &power.effects),
        (Aim::Smite, Some(other)) => effects::apply_all(cx, &cause, other, &power.effects),
        _ => use_power(cx, &cause, power),
    }
}

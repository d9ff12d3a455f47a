//! Triggers. The rules queue what has happened, and each trigger that answers it is resolved in turn, so that a chain
//! of them never recurses.

use super::requirements::{self, Circumstances};
use super::{Cause, effects, use_power};
use crate::adventure::actors::{ActorId, HERO};
use crate::adventure::combat::Source;
use crate::adventure::context::{Context, Reader};
use crate::adventure::talents::{self, moves};
use crate::adventure::{Event, Target, dungeon_rule};
use crate::data::{Aim, Element, Id, Means, Talent, Trigger, When};

/// Triggers that set each other off stop after this many occasions.
const LONGEST_CHAIN: usize = 1000;

/// Something that has happened to an actor, which its triggers may answer.
pub struct Occasion {
    pub when: When,
    pub owner: ActorId,
    /// The attacker, defender, killer or victim.
    pub other: Option<ActorId>,
    /// The health that an attack or a spell took, and how.
    pub damage: i32,
    pub means: Option<Means>,
    pub element: Option<Element>,
}

impl Occasion {
    pub fn of(when: When, owner: ActorId) -> Occasion {
        Occasion { when, owner, other: None, damage: 0, means: None, element: None }
    }

    pub fn circumstances(&self) -> Circumstances {
        let Occasion { owner, other, means, element, .. } = *self;
        Circumstances { owner, other, means, element }
    }
}

/// Where a trigger comes from.
#[derive(Clone, Copy)]
enum Origin {
    /// A species or a perk.
    Own,
    /// A talent that is not a move. Its cooldown and its buff begin when the trigger goes off.
    Passive(Id<Talent>),
    /// A move or a buff, which only gives it strength.
    Talent(Id<Talent>),
}

/// Empties the queue.
pub fn resolve(cx: &mut Context) {
    for _ in 0..LONGEST_CHAIN {
        let Some(occasion) = cx.reactions.pop_front() else { return };
        dungeon_rule::answer(cx, &occasion);
        let ending =
            if occasion.owner == HERO { talents::buffs_until(cx.read(), occasion.when) } else { Vec::new() };
        let answering = triggers(cx.read(), &occasion);
        talents::end_buffs(cx, |active| ending.contains(&active.talent.id()));
        for (origin, trigger) in answering {
            let can_react = occasion.when == When::Dies || cx.state.is_in_play(occasion.owner);
            if can_react && requirements::are_met(cx, &trigger.requires, occasion.circumstances()) {
                fire(cx, origin, &trigger, &occasion);
            }
        }
    }
    cx.reactions.clear();
}

/// Lets a talent answer a blow that would kill the hero. Returns whether one will.
pub fn cheat_death(cx: &mut Context, killer: Option<ActorId>) -> bool {
    let occasion = Occasion { other: killer, ..Occasion::of(When::WouldDie, HERO) };
    let is_saved = triggers(cx.read(), &occasion).iter().any(|(origin, trigger)| {
        matches!(origin, Origin::Passive(_))
            && requirements::hold(cx.read(), &trigger.requires, occasion.circumstances())
    });
    if is_saved {
        cx.reactions.push_front(occasion);
    }
    is_saved
}

fn triggers(cx: Reader, occasion: &Occasion) -> Vec<(Origin, Trigger)> {
    let own = |triggers: Vec<Trigger>| triggers.into_iter().map(|trigger| (Origin::Own, trigger)).collect();
    if let Some(species) = cx.state.actors[occasion.owner].species(cx.data) {
        return own(species.triggers_on(occasion.when, &cx.data.actors));
    }
    let mut found: Vec<_> = own(cx.sheet.traits.triggers_on(occasion.when));
    let answers = |trigger: &&Trigger| trigger.when == occasion.when;
    for &id in &cx.sheet.talents {
        let talent = &cx.data.talents[id];
        for trigger in talent.triggers.iter().filter(answers) {
            if talent.is_move() {
                found.push((Origin::Talent(id), trigger.clone()));
            } else if talents::ready_in(cx, id) == 0 {
                found.push((Origin::Passive(id), trigger.clone()));
            }
        }
    }
    for active in &cx.state.hero.talents.buffs {
        let triggers = cx.data.talents[&active.talent].buff.iter().flat_map(|buff| &buff.triggers);
        found.extend(triggers.filter(answers).map(|it| (Origin::Talent(active.talent.id()), it.clone())));
    }
    found
}

fn fire(cx: &mut Context, origin: Origin, trigger: &Trigger, occasion: &Occasion) {
    let owner = cx.participant(occasion.owner);
    if let Some(text) = trigger.text.clone().filter(|_| owner.is_seen()) {
        cx.emit(Event::Reacted { actor: owner, text, tone: trigger.tone });
    }
    if let Origin::Passive(id) = origin {
        talents::begin_use(cx, id);
    }
    let cause = match origin {
        Origin::Own => Cause::by(cx.read(), occasion.owner, Source::Reaction),
        Origin::Passive(id) | Origin::Talent(id) => moves::cause_of(cx.read(), id),
    };
    let cause = Cause {
        target: occasion.other.map_or(Target::Nothing, |other| Target::Grid(cx.state.actors[other].pos())),
        hits_allies: occasion.when == When::Dies,
        answered_damage: occasion.damage,
        is_reaction: true,
        ..cause
    };
    let power = &trigger.then;
    match (power.aim, occasion.other) {
        (Aim::Oneself, _) => effects::apply_all(cx, &cause, occasion.owner, &power.effects),
        (Aim::Smite, Some(other)) => effects::apply_all(cx, &cause, other, &power.effects),
        _ => use_power(cx, &cause, power),
    }
}

//! The hero's shots, spells and items strike allies too, after a question. Moves and triggers spare them.

use crate::adventure::actors::{ActorId, HERO};
use crate::adventure::combat::Source;
use crate::adventure::context::Reader;
use crate::adventure::powers::{Aiming, Cause};
use crate::adventure::{Refusal, Target};
use crate::base::GridPos;
use crate::data::{Aim, Effect, GameData, Power};

/// Whether an aim takes in whoever is there, rather than choosing friends or enemies.
fn is_indiscriminate(aim: Aim) -> bool {
    aim.needs_target() || matches!(aim, Aim::Burst(_))
}

/// Whether a power that is used for this cause takes effect on the hero's allies as on anyone else.
pub fn catches_allies(cause: &Cause, power: &Power) -> bool {
    cause.by == Some(HERO)
        && matches!(cause.source, Source::Spell(_) | Source::Item(_))
        && is_indiscriminate(power.aim)
        && !power.effects.iter().any(|effect| matches!(effect, Effect::CallAlly(..)))
}

pub fn is_harmful(data: &GameData, power: &Power) -> bool {
    let is_harmless = |effect: &Effect| match effect {
        Effect::Inflict(status, _) => !data.status(*status).harmful,
        Effect::Heal(_) | Effect::Mend(_) | Effect::Cure(_) => true,
        Effect::Charm(_) | Effect::CallAlly(..) | Effect::Dig | Effect::Illuminate(_) => true,
        _ => false,
    };
    !power.effects.iter().all(is_harmless)
}

/// The allies that the hero would expect to hit by aiming so.
pub fn in_the_way(cx: Reader, aim: Aim, at: GridPos) -> Vec<ActorId> {
    let mut allies = cx.state.actors.select(|actor| actor.is_ally() && cx.perceives(actor));
    if allies.is_empty() || !is_indiscriminate(aim) {
        return Vec::new();
    }
    let grids = Aiming::preview(cx, HERO, at).reach(aim);
    allies.retain(|&id| grids.contains(&cx.state.actors[id].pos()));
    allies
}

/// Asks first, if a shot would hit an ally.
pub fn confirm_shot(cx: Reader, aim: Aim, at: GridPos, is_confirmed: bool) -> Result<(), Refusal> {
    match in_the_way(cx, aim, at).first() {
        Some(&ally) if !is_confirmed => Err(Refusal::WouldHitAlly(cx.narrator().the(cx.participant(ally)))),
        _ => Ok(()),
    }
}

/// Asks first, if a spell or an item would harm an ally.
pub fn confirm_power(cx: Reader, power: &Power, target: Target, is_confirmed: bool) -> Result<(), Refusal> {
    let at = if let Target::Grid(pos) = target { pos } else { cx.state.hero_pos() };
    if is_harmful(cx.data, power) { confirm_shot(cx, power.aim, at, is_confirmed) } else { Ok(()) }
}

//! The perks that make damage greater or less: `Deals`, `Takes` and `Leadership`.

use super::Source;
use crate::adventure::actors::{ActorId, HERO};
use crate::adventure::context::{Context, Reader};
use crate::adventure::outdoors::{terrain, weather};
use crate::adventure::powers::Cause;
use crate::adventure::powers::requirements::{self, Circumstances};
use crate::data::{Element, Faction, Means, Perk};

/// However weak the attacker, it deals this percentage.
const LEAST_DEALT: i32 = 10;

pub fn apply(cx: &mut Context, cause: &Cause, victim: ActorId, element: Option<Element>, amount: i32) -> i32 {
    if cause.source.is_inescapable() || amount <= 0 {
        return amount;
    }
    let attacker = cause.credit.filter(|&id| id != victim && cx.state.actors.get(id).is_some());
    let defending = Circumstances { owner: victim, other: attacker, means: cause.source.means(), element };
    let mut dealt = 100;
    if let Some(attacker) = attacker {
        dealt += leadership_of(cx.read(), attacker);
        let attacking = Circumstances { owner: attacker, other: Some(victim), ..defending };
        for perk in perks_of(cx.read(), attacker) {
            if let Perk::Deals(more, requires) = perk
                && requirements::are_met(cx, &requires, attacking)
            {
                dealt += i32::from(more);
            }
        }
    }
    let mut share = dealt.max(LEAST_DEALT) as f32 / 100.0 * share_of(-leadership_of(cx.read(), victim) / 2);
    share *= share_of(-terrain::shelter(cx.read(), cause, victim));
    for perk in perks_of(cx.read(), victim) {
        if let Perk::Takes(more, requires) = perk
            && requirements::are_met(cx, &requires, defending)
        {
            share *= share_of(more.into());
        }
    }
    if share == 1.0 { amount } else { ((amount as f32 * share).round() as i32).max(i32::from(share > 0.0)) }
}

fn share_of(percent_more: i32) -> f32 {
    (100 + percent_more).max(0) as f32 / 100.0
}

fn perks_of(cx: Reader, id: ActorId) -> Vec<Perk> {
    let is_modifier = |perk: &&Perk| matches!(perk, Perk::Deals(..) | Perk::Takes(..));
    let of_weather = weather::overhead(cx).into_iter().flat_map(|weather| &weather.perks);
    if id == HERO {
        cx.sheet.traits.flags.iter().chain(of_weather).filter(is_modifier).cloned().collect()
    } else {
        cx.state.actors[id].statuses.perks(cx.data).chain(of_weather).filter(is_modifier).cloned().collect()
    }
}

fn leadership_of(cx: Reader, id: ActorId) -> i32 {
    let is_ally = id != HERO && cx.state.actors[id].faction(cx.data) == Faction::Hero;
    if is_ally { cx.sheet.traits.leadership } else { 0 }
}

impl Source {
    /// Whether it is a cost or a privation, such as hunger, which no talent or perk lessens.
    pub fn is_inescapable(&self) -> bool {
        matches!(
            self,
            Source::Hunger | Source::Drowning | Source::BloodMagic | Source::Wizard | Source::Holdout(_)
        )
    }

    pub fn means(&self) -> Option<Means> {
        match self {
            Source::Weapon { .. } | Source::Blow { .. } => Some(Means::Melee),
            Source::Missile(_) => Some(Means::Missile),
            Source::Spell(_) | Source::Ability => Some(Means::Spell),
            Source::Poison | Source::Bleeding => Some(Means::Wasting),
            Source::Hazard(_) | Source::Prop(_) | Source::Collision | Source::Lava => Some(Means::Ground),
            _ => None,
        }
    }
}

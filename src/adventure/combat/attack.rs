//! An attack: rolling to hit, and rolling the damage.

use super::{Source, damage};
use crate::adventure::actors::{ActorId, Mood};
use crate::adventure::ai::awareness;
use crate::adventure::context::{Context, Reader};
use crate::adventure::powers::reactions::{self, Occasion};
use crate::adventure::powers::{Cause, effects};
use crate::adventure::{Attack, Event};
use crate::base::{Dice, Random};
use crate::data::{Blow, Effect, Element, When};

/// However well force is resisted, this percentage of a weapon's damage gets through.
const LEAST_WEAPON_EXPOSURE: i32 = 50;

/// One part of an attack on a given defender: a weapon's blows for the turn, a missile, or a natural blow.
pub struct Strike<'a> {
    source: Source,
    /// How many times it is rolled. The hits are added up, and dealt as one.
    rolls: i32,
    /// The chance in percent that a roll hits.
    odds: f32,
    dice: &'a [Dice],
    bonus: i32,
    /// Percentages that scale the damage: of every hit, of the first roll only, and of every hit again.
    power: i32,
    first_roll: i32,
    penetration: i32,
    /// With none, the defender's resistance is already in `penetration`.
    element: Option<Element>,
    /// The percentage of the damage that heals the attacker. Only a weapon in hand has any such figure.
    life_steal: Option<i32>,
    effects: &'a [Effect],
    /// Whether it is lost if the defender is no longer beside the attacker.
    needs_contact: bool,
    is_reaction: bool,
}

impl<'a> Strike<'a> {
    pub fn weapon(cx: Reader, attack: &'a Attack, defender: ActorId, rolls: i32) -> Strike<'a> {
        let ambush = ambush_bonus(cx, attack, defender);
        Strike {
            rolls,
            life_steal: Some(attack.traits.vampiric),
            needs_contact: true,
            ..Strike::armed(cx, attack, defender, Source::Weapon { hits: 0, is_ambush: ambush > 0 }, ambush)
        }
    }

    pub fn missile(cx: Reader, attack: &'a Attack, defender: ActorId, source: Source) -> Strike<'a> {
        Strike::armed(cx, attack, defender, source, ambush_bonus(cx, attack, defender) / 2)
    }

    fn armed(cx: Reader, attack: &'a Attack, defender: ActorId, source: Source, ambush: i32) -> Strike<'a> {
        let stats = cx.stats(defender);
        Strike {
            source,
            rolls: 1,
            odds: odds(cx, attack.skill, defender),
            dice: &attack.dice,
            bonus: attack.plus,
            power: attack.power_against(stats),
            first_roll: 100 + ambush,
            penetration: stats.exposure(Element::Force).max(LEAST_WEAPON_EXPOSURE),
            element: None,
            life_steal: None,
            effects: &[],
            needs_contact: false,
            is_reaction: false,
        }
    }

    /// The attacker's figures are those of when the attack begins.
    pub fn natural(cx: Reader, blow: &'a Blow, attacker: ActorId, defender: ActorId) -> Strike<'a> {
        let stats = cx.stats(attacker);
        Strike {
            source: Source::Blow { verb: blow.verb.clone() },
            rolls: 1,
            odds: odds(cx, stats.skill(), defender),
            dice: blow.damage.as_slice(),
            bonus: stats.damage_bonus(),
            power: stats.strength(),
            first_roll: 100,
            penetration: 100,
            element: Some(blow.element),
            life_steal: None,
            effects: &blow.effects,
            needs_contact: true,
            is_reaction: false,
        }
    }

    /// As an effect makes it: it cannot miss, reaches whoever was caught, and does a percentage of its damage.
    pub fn made_sure(self, cause: &Cause, percent: u16) -> Strike<'a> {
        let power = self.power.saturating_mul(percent.into()) / 100;
        Strike { odds: 100.0, power, needs_contact: false, is_reaction: cause.is_reaction, ..self }
    }

    fn is_melee(&self) -> bool {
        !matches!(self.source, Source::Missile(_))
    }

    /// The damage of each roll that hits.
    fn roll(&self, random: &mut Random) -> Vec<i32> {
        let mut hits = Vec::new();
        for roll in 0..self.rolls {
            if random.percent(self.odds) {
                let rolled = self.dice.iter().map(|dice| dice.roll(random)).sum::<i32>() + self.bonus;
                let scales = [self.power, if roll == 0 { self.first_roll } else { 100 }, self.penetration];
                hits.push(
                    scales
                        .into_iter()
                        .fold(rolled, |damage, percent| damage.saturating_mul(percent) / 100)
                        .max(1),
                );
            }
        }
        hits
    }
}

fn ambush_bonus(cx: Reader, attack: &Attack, defender: ActorId) -> i32 {
    if cx.state.actors[defender].is_unwary() { attack.traits.ambush.max(0) } else { 0 }
}

/// The chance in percent of hitting an actor. Nothing that is asleep is missed.
pub fn odds(cx: Reader, skill: i32, defender: ActorId) -> f32 {
    if cx.state.actors[defender].mood == Mood::Asleep {
        100.0
    } else {
        cx.data.rules.odds(skill, cx.stats(defender).armour())
    }
}

/// Makes each strike while the defender is there to take it, then resolves the reactions. Returns whether any hit.
pub fn attack(cx: &mut Context, attacker: ActorId, defender: ActorId, strikes: &[Strike]) -> bool {
    let Some(first) = strikes.first() else { return false };
    let health_before = cx.state.actors[defender].health;
    let mut has_hit = false;
    for strike in strikes {
        let distance = cx.state.actors[attacker].pos().steps_to(cx.state.actors[defender].pos());
        if cx.state.is_in_play(defender) && (distance == 1 || !strike.needs_contact) {
            let hits = strike.roll(&mut cx.state.random);
            if !hits.is_empty() {
                land(cx, attacker, defender, strike, &hits);
                has_hit = true;
            }
        }
    }
    if !has_hit {
        miss(cx, attacker, defender, first.source.clone());
    }
    if first.is_reaction {
        return has_hit;
    }
    let damage = (health_before - cx.state.actors[defender].health).max(0);
    let occasion = |when, owner, other| Occasion {
        other: Some(other),
        damage,
        means: first.source.means(),
        ..Occasion::of(when, owner)
    };
    match (has_hit, first.is_melee()) {
        (true, true) => {
            cx.reactions.push_back(occasion(When::Hits, attacker, defender));
            cx.reactions.push_back(occasion(When::Struck, defender, attacker));
        }
        (true, false) => cx.reactions.push_back(occasion(When::Shoots, attacker, defender)),
        (false, true) => cx.reactions.push_back(occasion(When::Dodges, defender, attacker)),
        (false, false) => {}
    }
    reactions::resolve(cx);
    has_hit
}

pub fn miss(cx: &mut Context, attacker: ActorId, defender: ActorId, source: Source) {
    let participants = [attacker, defender].map(|id| cx.participant(id));
    if participants.iter().any(|participant| participant.is_seen()) {
        let [attacker, defender] = participants;
        cx.emit(Event::Missed { attacker, defender, source });
    }
    awareness::provoke(cx, defender, attacker);
}

fn land(cx: &mut Context, attacker: ActorId, defender: ActorId, strike: &Strike, hits: &[i32]) {
    let source = match strike.source {
        Source::Weapon { is_ambush, .. } => Source::Weapon { hits: hits.len() as u32, is_ambush },
        ref other => other.clone(),
    };
    let cause = Cause::by(cx.read(), attacker, source);
    let total = hits.iter().copied().fold(0, i32::saturating_add);
    if let Some(percent) = strike.life_steal.filter(|_| cx.read().stats(defender).is_living()) {
        let drained = total.min(cx.state.actors[defender].health).saturating_mul(percent);
        // Rounding at random lets small blows heal their share in the long run.
        let healed = drained as f32 / 100.0 + cx.state.random.fraction();
        damage::heal(cx, attacker, healed as i32);
    }
    if !strike.dice.is_empty() {
        damage::damage(cx, &cause, defender, strike.element, total);
    } else if let Source::Blow { verb } = &cause.source {
        let [attacker, defender] = [attacker, defender].map(|id| cx.participant(id));
        if attacker.is_seen() || defender.is_seen() {
            cx.emit(Event::Touched { attacker, defender, verb: verb.clone() });
        }
    }
    // What a blow does besides is no longer the blow itself.
    let cause = Cause { source: Source::Ability, ..cause };
    for effect in strike.effects {
        effects::apply_effect(cx, &cause, defender, effect);
    }
}

//! When creatures use their shots, spells and breaths.

use super::{awareness, keepers};
use crate::adventure::actors::{Actor, ActorId, HERO, Readied, factions};
use crate::adventure::combat::Source;
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::CreatureEvent;
use crate::adventure::outdoors::terrain;
use crate::adventure::population::summoning;
use crate::adventure::powers::{self, Aiming, Cause};
use crate::adventure::{Event, Target, hazards};
use crate::base::GridPos;
use crate::campaign::Rank;
use crate::data::{Aim, Effect, Power, Status};

/// Whether an effect would do the user or an ally any good against `target`.
fn would_help(cx: Reader, effect: &Effect, ally: &Actor, target: &Actor) -> bool {
    match effect {
        Effect::Heal(_) | Effect::Mend(_) => ally.health * 3 < ally.max_health * 2,
        Effect::Inflict(status, _) => !ally.statuses.has(*status),
        Effect::Cure(statuses) => statuses.iter().any(|&status| ally.statuses.has(status)),
        Effect::Teleport(_) => ally.pos().steps_to(target.pos()) <= 2,
        Effect::Summon(..) => {
            !ally.is_summoned && !ally.is_leaderless() && summoning::has_room_near(cx, target.pos())
        }
        Effect::Alarm(reach) => cx.state.actors.creatures().any(|other| {
            other.is_unwary()
                && other.is_hostile(cx.data)
                && other.pos().steps_to(ally.pos()) <= (*reach).into()
        }),
        _ => true,
    }
}

fn would_harm(cx: Reader, effect: &Effect, user: &Actor, target: &Actor) -> bool {
    match effect {
        Effect::Inflict(status, _) => !target.statuses.has(*status),
        Effect::Lay(name) => {
            cx.data.hazards.named(name).is_some_and(|kind| hazards::would_cover(cx, target.pos(), kind))
        }
        Effect::Pull => user.pos().steps_to(target.pos()) > 1,
        Effect::Summon(..) => would_help(cx, effect, user, target),
        _ => true,
    }
}

fn is_worth_using(cx: Reader, id: ActorId, power: &Power, target: ActorId) -> bool {
    let user = &cx.state.actors[id];
    let target = &cx.state.actors[target];
    let reached = || Aiming::new(cx, id, target.pos()).reach(power.aim);
    let helps = |ally: &Actor| power.effects.iter().any(|effect| would_help(cx, effect, ally, target));
    match power.aim {
        Aim::Oneself => helps(user),
        Aim::Allies(_) => (reached().into_iter())
            .filter_map(|pos| cx.state.actors.at(pos))
            .any(|other| !factions::are_enemies(cx.data, user, other) && helps(other)),
        _ => {
            let is_own_leader = |&pos: &GridPos| {
                let other = cx.state.actors.at(pos).filter(|it| it.id != id && it.has_rank(Rank::Leader));
                other.is_some_and(|leader| user.membership.is_some_and(|own| leader.is_in(own.party)))
            };
            power.effects.iter().any(|effect| would_harm(cx, effect, user, target)) && {
                let grids = reached();
                grids.contains(&target.pos()) && !grids.iter().any(is_own_leader)
            }
        }
    }
}

/// Whether it could shoot its target from where it stands.
pub fn has_shot(cx: Reader, id: ActorId, target: ActorId) -> bool {
    let mut powers = cx.state.actors[id].abilities(cx.data).iter().map(|ability| &ability.power);
    let from = cx.state.actors[id].pos();
    let is_hidden = cx.map.hides(cx.state.actors[target].pos(), from)
        || (target == HERO && terrain::conceals_hero_from(cx, from));
    !is_hidden && powers.any(|power| power.aim.needs_target() && is_worth_using(cx, id, power, target))
}

/// Nothing strikes the hero from the dark, unless the hero is blind.
fn can_aim_at(cx: Reader, user: &Actor, target: &Actor) -> bool {
    let is_seen = cx.map.is_visible(user.pos()) && !cx.map.hides(user.pos(), target.pos());
    let is_fair = target.id != HERO || is_seen || target.statuses.has(Status::Blind);
    user.pos().steps_to(target.pos()) <= cx.data.rules.combat.range.creature.into()
        && !user.statuses.has(Status::Stunned)
        && is_fair
        && awareness::has_line(cx, user.pos(), target)
}

/// Rolls for each of its abilities, and returns the index of the first that comes up and is worth using.
pub fn choose(cx: &mut Context, id: ActorId, target: ActorId) -> Option<usize> {
    let abilities = cx.state.actors[id].abilities(cx.data);
    if abilities.is_empty() || !can_aim_at(cx.read(), &cx.state.actors[id], &cx.state.actors[target]) {
        return None;
    }
    abilities.iter().position(|ability| {
        let comes_up = cx.state.random.below(ability.one_in.into()) == 0;
        comes_up && is_worth_using(cx.read(), id, &ability.power, target)
    })
}

/// Uses an ability, or gives warning of one that takes a turn to ready.
pub fn begin(cx: &mut Context, id: ActorId, ability: usize, target: ActorId) {
    let aim = cx.state.actors[target].pos();
    cx.state.actors[id].readied = Some(Readied { ability, aim });
    match &cx.state.actors[id].abilities(cx.data)[ability].warning {
        Some(text) => announce(cx, id, CreatureEvent::Warned { text: text.clone() }),
        None => release(cx, id),
    }
}

/// Uses the ability that it has readied.
pub fn release(cx: &mut Context, id: ActorId) {
    let Some(readied) = cx.state.actors[id].readied.take() else { return };
    let Some(ability) = cx.state.actors[id].abilities(cx.data).get(readied.ability) else { return };
    announce(cx, id, CreatureEvent::UsedAbility { text: ability.text.clone() });
    let cause = Cause {
        target: Target::Grid(readied.aim),
        hits_allies: ability.warning.is_some(),
        ..Cause::by(cx.read(), id, Source::Ability)
    };
    let heros_health = cx.state.actors.hero().health;
    powers::use_power(cx, &cause, &ability.power);
    if ability.warning.is_some() && cx.state.actors.hero().health < heros_health {
        keepers::rebuke(cx, id);
    }
}

/// The hero learns of whatever is aimed at them, even unseen.
fn announce(cx: &mut Context, id: ActorId, event: CreatureEvent) {
    if awareness::focus(cx.state, &cx.state.actors[id]).id == HERO {
        cx.emit(Event::Creature(cx.participant(id), event));
    } else {
        cx.emit_if_seen(id, event);
    }
}

/// The grids that the ability which a creature has readied will strike, as far as the hero can tell.
pub fn threatened_grids(cx: Reader, actor: &Actor) -> Vec<GridPos> {
    let Some(readied) = actor.readied else { return Vec::new() };
    let ability = actor.abilities(cx.data).get(readied.ability);
    ability.map_or(Vec::new(), |ability| Aiming::preview(cx, actor.id, readied.aim).swept(ability.power.aim))
}

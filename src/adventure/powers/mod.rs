//! Powers: whoever or whatever uses one, it is aimed and takes effect by the same rules.

pub mod aiming;
pub mod effects;
mod hero_effects;
pub mod manoeuvres;
pub mod reactions;
pub mod requirements;
pub mod spells;

pub use aiming::Aiming;
pub use spells::{ItemSort, Wanted};

use super::actors::{Actor, ActorId, HERO, factions};
use super::allies::{self, friendly_fire};
use super::combat::{Source, missiles};
use super::context::{Context, Reader};
use super::event::CreatureEvent;
use super::hazards;
use super::{Event, Projectile, Target, gates};
use crate::base::GridPos;
use crate::data::{Aim, Effect, Element, GameData, Habit, Power};

/// A reflected bolt has one part in this many of its strength.
const REFLECTED_SHARE: i32 = 3;

/// Who or what is behind damage or an effect.
#[derive(Clone)]
pub struct Cause {
    /// Who does it. A trap or poison has nobody.
    pub by: Option<ActorId>,
    /// Who is credited with a kill: the doer, or whoever brought a trap or poison to bear.
    pub credit: Option<ActorId>,
    pub source: Source,
    /// What saving throws are made against, on the scale of creatures' levels.
    pub level: u8,
    /// The percentage of its dice that it does.
    pub strength: i32,
    pub from: GridPos,
    pub target: Target,
    pub hits_allies: bool,
    /// For a reaction, the damage that it answers.
    pub answered_damage: i32,
    /// A reaction's attacks set off no triggers, or two could answer each other for ever.
    pub is_reaction: bool,
}

impl Cause {
    pub fn by(cx: Reader, id: ActorId, source: Source) -> Cause {
        let impersonal = Cause::impersonal(source, cx.state.actors[id].pos(), cx.stats(id).level());
        Cause { by: Some(id), credit: Some(id), strength: cx.stats(id).strength(), ..impersonal }
    }

    pub fn impersonal(source: Source, from: GridPos, level: u8) -> Cause {
        Cause {
            by: None,
            credit: None,
            source,
            level,
            strength: 100,
            from,
            target: Target::Nothing,
            hits_allies: false,
            answered_damage: 0,
            is_reaction: false,
        }
    }

    fn aimed_at(&self) -> GridPos {
        if let Target::Grid(pos) = self.target { pos } else { self.from }
    }
}

/// The actor behind `cause` uses a power. Any reactions wait in the queue.
pub fn use_power(cx: &mut Context, cause: &Cause, power: &Power) {
    let Some(user) = cause.by else { return };
    if let Aim::Leap(_, radius) = power.aim {
        return leap(cx, cause, power, user, radius);
    }
    let aiming = Aiming::new(cx.read(), user, cause.aimed_at());
    let mut grids = aiming.reach(power.aim);
    let dug = if power.effects.contains(&Effect::Dig) { aiming.diggable(power.aim) } else { Vec::new() };
    let mut centre = cause.from;
    if matches!(power.aim, Aim::Bolt | Aim::Ball(_) | Aim::Near(_)) {
        centre = aiming.landing();
        show_flight(cx, power, cause.from, centre);
    }
    let foe =
        cx.state.actors.at(centre).filter(|other| factions::is_foe(cx.data, &cx.state.actors[user], other));
    if let Some(foe) = foe.map(|foe| foe.id).filter(|_| power.aim == Aim::Bolt) {
        if cx.read().stats(foe).has_habit(Habit::Reflects) {
            return reflect(cx, cause, power, foe, user);
        }
        let is_shot =
            cause.source == Source::Ability && power.element() == Some(Element::Force) && !cause.hits_allies;
        let has_missed = is_shot && !missiles::roll_creature_shot(cx, user, foe);
        if has_missed {
            return;
        }
    }
    for &pos in &dug {
        gates::break_open(cx, pos);
    }
    allies::call_to_empty_grid(cx, cause, power, &grids);
    grids.extend(dug);
    affect_area(cx, cause, power, centre, grids);
}

/// The creature on the grid that a power is aimed at.
pub fn creature_aimed_at(cx: Reader, target: Target) -> Option<ActorId> {
    let Target::Grid(pos) = target else { return None };
    cx.state.actors.creature_at(pos).map(|actor| actor.id)
}

fn leap(cx: &mut Context, cause: &Cause, power: &Power, user: ActorId, radius: u8) {
    let Some(to) = Aiming::new(cx.read(), user, cause.aimed_at()).leap_landing() else { return };
    manoeuvres::jump(cx, user, to);
    if radius > 0 && cx.state.is_in_play(user) {
        let from = cx.state.actors[user].pos();
        let grids = Aiming::new(cx.read(), user, from).reach(Aim::Burst(radius));
        affect_area(cx, &Cause { from, ..cause.clone() }, power, from, grids);
    }
}

fn show_flight(cx: &mut Context, power: &Power, from: GridPos, to: GridPos) {
    if !power.is_physical() && (cx.map.is_visible(from) || cx.map.is_visible(to)) {
        cx.emit(Event::Flew { what: Projectile::Magic(power.element()), from, to });
    }
}

fn reflect(cx: &mut Context, cause: &Cause, power: &Power, reflector: ActorId, user: ActorId) {
    let reflected = Cause {
        strength: cause.strength / REFLECTED_SHARE,
        ..Cause::by(cx.read(), reflector, Source::Ability)
    };
    cx.emit_if_seen(reflector, CreatureEvent::Reflected);
    show_flight(cx, power, reflected.from, cause.from);
    effects::apply_all(cx, &reflected, user, &power.effects);
}

/// Applies a power's effects to those on `grids` whom it is meant for.
pub fn affect_area(cx: &mut Context, cause: &Cause, power: &Power, centre: GridPos, mut grids: Vec<GridPos>) {
    let Some(user) = cause.by else { return };
    let is_helpful = matches!(power.aim, Aim::Oneself | Aim::Allies(_));
    let actors = &cx.state.actors;
    let caught: Vec<ActorId> = if power.aim == Aim::Oneself {
        vec![user]
    } else {
        (grids.iter().filter_map(|&pos| actors.at(pos)))
            .filter(|other| {
                is_caught(cx.data, &actors[user], other, is_helpful, cause.hits_allies)
                    || (other.is_ally() && friendly_fire::catches_allies(cause, power))
            })
            .map(|other| other.id)
            .collect()
    };
    let reached = grids.clone();
    let on_actors: Vec<Effect> =
        power.effects.iter().filter(|effect| !effect.is_for_ground()).cloned().collect();
    grids.retain(|&pos| cx.map.is_visible(pos) && !on_actors.is_empty());
    if is_helpful {
        let seen = caught.iter().map(|&id| actors[id].pos()).filter(|pos| grids.contains(pos));
        cx.events.extend(seen.map(Event::Sparkle));
    } else if !grids.is_empty() && !power.is_physical() {
        cx.emit(Event::Blast { element: power.element(), from: centre, grids });
    }
    for &id in &caught {
        effects::apply_all(cx, cause, id, &on_actors);
    }
    hazards::affect_grids(cx, cause, &power.effects, &reached, &caught);
}

fn is_caught(data: &GameData, user: &Actor, other: &Actor, is_helpful: bool, hits_allies: bool) -> bool {
    // Only what the hero chooses to do touches the rilmani.
    if other.is_bystander(data) || (other.is_aloof(data) && user.id != HERO) {
        return false;
    }
    if factions::passes_by(data, user, other) {
        return is_helpful;
    }
    let is_foe = factions::is_foe(data, user, other);
    if is_helpful { !is_foe } else { is_foe || (hits_allies && other.id != user.id) }
}

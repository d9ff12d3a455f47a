//! Making a move.

use super::{begin_use, ready_in};
use crate::adventure::actors::HERO;
use crate::adventure::clock::Ticks;
use crate::adventure::combat::{Source, missiles};
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::HeroEvent;
use crate::adventure::hero::refuse_while;
use crate::adventure::powers::reactions::Occasion;
use crate::adventure::powers::{self, Aiming, Cause, effects, manoeuvres, spells};
use crate::adventure::{Refusal, Target};
use crate::base::GridPos;
use crate::data::{Aim, Effect, Id, Power, Status, Talent, When};

/// The cause of all that a talent does.
pub fn cause_of(cx: Reader, id: Id<Talent>) -> Cause {
    let cause = Cause::by(cx, HERO, Source::Talent(cx.data.talents.refer(id)));
    Cause { strength: cx.sheet.talent_strength, ..cause }
}

/// Refuses a move that cannot be made now, whatever it is aimed at. Otherwise returns its power.
pub fn check<'a>(cx: Reader<'a>, id: Id<Talent>) -> Result<&'a Power, Refusal> {
    let power = cx.data.talents[id].power.as_ref().filter(|_| cx.sheet.talents.contains(&id));
    let power = power.ok_or(Refusal::UnknownMove)?;
    if let turns @ 1.. = ready_in(cx, id) {
        return Err(Refusal::NotReady(turns));
    }
    refuse_while(cx, &[Status::Confused])?;
    if matches!(power.aim, Aim::Leap(..)) || power.effects.iter().any(Effect::moves_user) {
        refuse_while(cx, &[Status::Held])?;
    }
    for effect in &power.effects {
        match effect {
            Effect::Strike(_) => refuse_while(cx, &[Status::Afraid])?,
            Effect::Shoot(_) if missiles::ready_shot(cx).is_none() => return Err(Refusal::NothingToShoot),
            _ => {}
        }
    }
    Ok(power)
}

/// Refuses to waste a move on a grid where, as far as the hero can tell, it would do nothing.
pub fn check_aim(cx: Reader, power: &Power, at: GridPos) -> Result<(), Refusal> {
    let aiming = Aiming::preview(cx, HERO, at);
    if let Aim::Leap(..) = power.aim {
        return aiming.leap_landing().map(|_| ()).ok_or(Refusal::NoRoom);
    }
    if !matches!(power.aim, Aim::Touch | Aim::Near(_) | Aim::Smite) || power.acts_on_grids() {
        return Ok(());
    }
    let caught = aiming.reach(power.aim).into_iter().find_map(|pos| cx.state.actors.creature_at(pos));
    let other = caught.filter(|it| cx.perceives(it) && !it.makes_way(cx.data)).ok_or(Refusal::NoTarget)?;
    // Only the first is checked, since it changes where the rest start from.
    match power.effects.first() {
        Some(effect @ (Effect::Rush | Effect::Vault | Effect::Swap)) => {
            manoeuvres::destination(cx, effect, HERO, other.id).map(|_| ()).ok_or(Refusal::NoRoom)
        }
        _ => Ok(()),
    }
}

pub fn perform(cx: &mut Context, name: &str, target: Target, is_confirmed: bool) -> Result<Ticks, Refusal> {
    let id = cx.data.talents.find(name).ok_or(Refusal::UnknownMove)?;
    let talent = &cx.data.talents[id];
    check(cx.read(), id)?;
    let power = talent.power.as_ref().ok_or(Refusal::UnknownMove)?;
    spells::check_target(cx.read(), power, target, is_confirmed)?;
    if let Target::Grid(at) = target {
        check_aim(cx.read(), power, at)?;
    }
    let other = powers::creature_aimed_at(cx.read(), target);
    cx.emit(HeroEvent::Performed(id));
    begin_use(cx, id);
    powers::use_power(cx, &Cause { target, ..cause_of(cx.read(), id) }, power);
    effects::apply_all(cx, &cause_of(cx.read(), id), HERO, &talent.after);
    cx.reactions.push_back(Occasion { other, ..Occasion::of(When::Performs, HERO) });
    Ok(if talent.is_swift { Ticks::NONE } else { Ticks::MOVE })
}

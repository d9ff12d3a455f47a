//! Shooting and throwing, and the roll that a creature's shot must make.

use super::Source;
use super::attack::{self, Strike};
use crate::adventure::actors::{ActorId, HERO};
use crate::adventure::allies::friendly_fire;
use crate::adventure::clock::Ticks;
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::ItemEvent;
use crate::adventure::frontier::outlands;
use crate::adventure::hazards::props;
use crate::adventure::items::{ground, using};
use crate::adventure::powers::{self, Aiming, Cause, aiming, effects};
use crate::adventure::{Attack, Event, Item, Projectile, Refusal, Slot, Target};
use crate::base::GridPos;
use crate::data::{Aim, Category, Element, ItemKind, Power};

pub fn fire(cx: &mut Context, at: GridPos, is_confirmed: bool) -> Result<Ticks, Refusal> {
    let hero = &cx.state.hero;
    let (launcher, slot) = hero.pack.loaded(cx.data).ok_or(Refusal::NoLauncher)?;
    let slot = slot.ok_or(Refusal::NoAmmunition)?;
    check_shot(cx.read(), Aim::Bolt, at, is_confirmed)?;
    friendly_fire::confirm_shot(cx.read(), Aim::Bolt, at, is_confirmed)?;
    let shot = cx.sheet.shot(cx.data, hero, [launcher, &hero.pack[slot]]);
    launch(cx, slot, at, &shot);
    Ok(Ticks::MOVE)
}

pub fn throw(cx: &mut Context, slot: Slot, at: GridPos, is_confirmed: bool) -> Result<Ticks, Refusal> {
    let item = cx.state.hero.pack.require(slot)?;
    if !matches!(item.category(cx.data), Category::Missile | Category::Potion) {
        return Err(Refusal::Unsuited("throw"));
    }
    let aim = item.power(cx.data).map(|(power, _)| power.aim).filter(|aim| aim.needs_target());
    check_shot(cx.read(), aim.unwrap_or(Aim::Bolt), at, is_confirmed)?;
    let known_power = item.power(cx.data).filter(|_| cx.read().names().is_known(item));
    if known_power.is_none_or(|(power, _)| friendly_fire::is_harmful(cx.data, power)) {
        let aim = aim.filter(|_| known_power.is_some()).unwrap_or(Aim::Bolt);
        friendly_fire::confirm_shot(cx.read(), aim, at, is_confirmed)?;
    }
    let shot = cx.sheet.shot(cx.data, &cx.state.hero, [item]);
    launch(cx, slot, at, &shot);
    Ok(Ticks::MOVE)
}

/// What the hero would shoot, or else the best thing that they could throw, and its attack.
pub fn ready_shot<'a>(cx: Reader<'a>) -> Option<(&'a Item, Attack)> {
    let hero = &cx.state.hero;
    if let Some((launcher, Some(slot))) = hero.pack.loaded(cx.data) {
        return Some((&hero.pack[slot], cx.sheet.shot(cx.data, hero, [launcher, &hero.pack[slot]])));
    }
    (hero.pack.iter().map(|(_, item)| item))
        .filter(|item| item.category(cx.data) == Category::Missile && item.power(cx.data).is_none())
        .map(|item| (item, cx.sheet.shot(cx.data, hero, [item])))
        .max_by(|(_, a), (_, b)| a.mean_damage().total_cmp(&b.mean_damage()))
}

/// The attack of [`Effect::Shoot`](crate::data::Effect::Shoot).
pub fn sure_shot(cx: &mut Context, cause: &Cause, victim: ActorId, percent: u16) {
    let Some((item, shot)) = ready_shot(cx.read()).filter(|_| cause.by == Some(HERO) && victim != HERO)
    else {
        return;
    };
    let source = Source::Missile(item.kind.clone());
    let what = Projectile::Item(cx.read().names().sprite(item));
    cx.emit(Event::Flew { what, from: cx.state.hero_pos(), to: cx.state.actors[victim].pos() });
    let strike = Strike::missile(cx.read(), &shot, victim, source).made_sure(cause, percent);
    attack::attack(cx, HERO, victim, &[strike]);
}

fn check_shot(cx: Reader, aim: Aim, at: GridPos, is_confirmed: bool) -> Result<(), Refusal> {
    aiming::check(cx, Aim::Bolt, Target::Grid(at))?;
    outlands::confirm_attack_on_neutral(cx, &Aiming::new(cx, HERO, at).reach(aim), is_confirmed)
}

fn launch(cx: &mut Context, slot: Slot, at: GridPos, shot: &Attack) {
    let item = cx.state.hero.pack.take(slot, 1);
    let end = Aiming::new(cx.read(), HERO, at).landing();
    let what = Projectile::Item(cx.read().names().sprite(&item));
    cx.emit(Event::Flew { what, from: cx.state.hero_pos(), to: end });
    let victim = cx
        .state
        .actors
        .creature_at(end)
        .filter(|actor| !actor.is_bystander(cx.data) && !actor.is_friend(cx.data))
        .map(|actor| actor.id);
    if let Some((power, _)) = item.power(cx.data) {
        return shatter(cx, &item, power, end, victim);
    }
    if let Some(victim) = victim {
        let strike = Strike::missile(cx.read(), shot, victim, Source::Missile(item.kind.clone()));
        let has_hit = attack::attack(cx, HERO, victim, &[strike]);
        let breaks = has_hit && cx.state.random.percent(cx.data.rules.combat.breakage);
        if breaks && item.category(cx.data) == Category::Ammunition {
            return;
        }
    }
    props::strike(cx, end, Element::Force, Some(HERO));
    ground::place(cx, item, end);
}

/// A thrown thing with a power has it where it lands, and is used up.
fn shatter(cx: &mut Context, item: &Item, power: &Power, end: GridPos, victim: Option<ActorId>) {
    cx.emit(ItemEvent::Thrown(cx.named(item)));
    let cause = Cause { target: Target::Grid(end), ..Cause::by(cx.read(), HERO, Source::Item(item.clone())) };
    let splash = cx.data.items[&item.kind].splash_power();
    match (power.aim, victim) {
        (Aim::Ball(radius), _) => {
            let grids = Aiming::new(cx.read(), HERO, end).burst(end, radius);
            powers::affect_area(cx, &cause, power, end, grids);
        }
        (_, Some(victim)) => {
            using::identify(cx, item);
            cx.emit(Event::Sparkle(end));
            effects::apply_all(cx, &cause, victim, &power.effects);
        }
        (_, None) if splash.is_none() => cx.emit(ItemEvent::Wasted),
        (_, None) => {}
    }
    if let Some(splash) = splash {
        using::identify(cx, item);
        let grids = Aiming::new(cx.read(), HERO, end).burst(end, ItemKind::SPLASH_RADIUS);
        powers::affect_area(cx, &cause, &splash, end, grids);
    }
}

/// Rolls for a creature's shot of plain force, which armour can turn as it does a blow.
pub fn roll_creature_shot(cx: &mut Context, shooter: ActorId, defender: ActorId) -> bool {
    let odds = attack::odds(cx.read(), cx.read().stats(shooter).skill(), defender);
    let has_hit = cx.state.random.percent(odds);
    if !has_hit {
        attack::miss(cx, shooter, defender, Source::Ability);
    }
    has_hit
}

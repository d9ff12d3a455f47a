//! Wearing things, and using them.

use super::{Item, Slot};
use crate::adventure::actors::HERO;
use crate::adventure::allies::friendly_fire;
use crate::adventure::clock::Ticks;
use crate::adventure::combat::Source;
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::ItemEvent;
use crate::adventure::hero::refuse_while;
use crate::adventure::powers::{self, Cause, spells};
use crate::adventure::{Refusal, Target};
use crate::data::{Category, Status};

pub fn wear(cx: &mut Context, slot: Slot) -> Result<Ticks, Refusal> {
    let pack = &cx.state.hero.pack;
    let item = pack.require(slot)?;
    if !item.category(cx.data).is_worn() {
        return Err(Refusal::Unsuited("wear"));
    } else if item.worn {
        return Err(Refusal::AlreadyWorn);
    } else if pack.lines() - 1 + pack.displaced_by(cx.data, item).len() > cx.data.rules.hero.pack_lines {
        return Err(Refusal::PackFull);
    }
    cx.emit(ItemEvent::Worn(cx.named(item)));
    cx.state.hero.pack.wear(cx.data, slot);
    Ok(Ticks::MOVE)
}

pub fn remove(cx: &mut Context, slot: Slot) -> Result<Ticks, Refusal> {
    let item = cx.state.hero.pack.require(slot)?;
    if !item.worn {
        return Err(Refusal::NotWorn);
    } else if !cx.state.hero.pack.has_room(cx.data, item) {
        return Err(Refusal::PackFull);
    }
    cx.emit(ItemEvent::PutAway(cx.named(item)));
    cx.state.hero.pack[slot].worn = false;
    Ok(Ticks::MOVE)
}

/// Refuses an item that cannot be used now, whatever it is aimed at.
pub fn check_use(cx: Reader, slot: Slot) -> Result<(), Refusal> {
    let item = cx.state.hero.pack.require(slot)?;
    let turn = cx.state.clock.turn();
    match item.category(cx.data) {
        Category::Missile => Err(Refusal::Unsuited("use")),
        _ if item.power(cx.data).is_none() => Err(Refusal::Unsuited("use")),
        Category::Scroll => refuse_while(cx, &[Status::Blind, Status::Confused]),
        category if category.is_charged() && item.charges == 0 => Err(Refusal::Spent),
        category if category.is_worn() && !item.worn => Err(Refusal::NotWorn),
        _ if item.ready_at > turn => Err(Refusal::NotReady(item.ready_at - turn)),
        _ => Ok(()),
    }
}

pub fn use_item(cx: &mut Context, slot: Slot, target: Target, is_confirmed: bool) -> Result<Ticks, Refusal> {
    check_use(cx.read(), slot)?;
    let item = cx.state.hero.pack[slot].with_count(1);
    let (power, cooldown) = item.power(cx.data).ok_or(Refusal::Unsuited("use"))?;
    let checked = spells::check_target(cx.read(), power, target, is_confirmed)
        .and_then(|()| friendly_fire::confirm_power(cx.read(), power, target, is_confirmed));
    match checked {
        Ok(()) => {}
        Err(refusal) if cx.read().names().is_known(&item) => return Err(refusal),
        // A refusal would give an unknown item away, so it is identified and kept.
        Err(_) => {
            identify(cx, &item);
            return Ok(Ticks::NONE);
        }
    }
    let category = item.category(cx.data);
    let held = &mut cx.state.hero.pack[slot];
    if category.stacks() {
        held.count -= 1;
    } else if cooldown > 0 {
        held.ready_at = cx.state.clock.turn() + u64::from(cooldown);
    }
    if category.is_charged() {
        held.charges -= 1;
    }
    let used = held.with_count(1);
    cx.emit(ItemEvent::Used(cx.named(&used)));
    identify(cx, &item);
    let cause = Cause { target, ..Cause::by(cx.read(), HERO, Source::Item(item)) };
    powers::use_power(cx, &cause, power);
    Ok(Ticks::MOVE)
}

/// The hero learns what a kind of potion or scroll is.
pub fn identify(cx: &mut Context, item: &Item) {
    if !cx.read().names().is_known(item) {
        cx.state.knowledge.learned.insert(item.kind.name().into());
        cx.emit(ItemEvent::Identified(item.with_count(1)));
    }
}

/// Adds charges to a wand or a staff, or destroys it.
pub fn recharge(cx: &mut Context, slot: Slot) {
    let item = &mut cx.state.hero.pack[slot];
    let kind = item.kind.id();
    let bursts = cx.state.random.percent(item.recharge_risk(cx.data));
    if bursts {
        item.count = 0;
        return cx.emit(ItemEvent::Burst(kind));
    }
    let added = cx.data.items[kind].charges.map_or(0, |span| cx.state.random.within(span.ends()) * 2 / 3 + 1);
    item.charges = item.charges.saturating_add(added as u8);
    let charges = item.charges;
    cx.emit(ItemEvent::Recharged { kind, charges });
}

//! The effects that need a pack, a character sheet or a map, which only the hero has.

use super::{Cause, effects};
use crate::adventure::actors::HERO;
use crate::adventure::combat::Source;
use crate::adventure::context::Context;
use crate::adventure::dungeon::{self, FloorChange};
use crate::adventure::event::{CreatureEvent, HeroEvent, ItemEvent};
use crate::adventure::hero::growth;
use crate::adventure::items::{Quality, ground, using};
use crate::adventure::{Event, Item, Target, sight, talents};
use crate::data::{Effect, Stat};

const THIEF_FLEES_FOR: u64 = 60;
const THIEF_TELEPORT_REACH: i32 = 7;

pub fn apply(cx: &mut Context, cause: &Cause, effect: &Effect) {
    let allows_saving_throw = matches!(effect, Effect::DrainStat(_) | Effect::Mutate);
    let is_resisted = allows_saving_throw && effects::resists(cx, cause, HERO);
    if is_resisted {
        return;
    }
    let hero = &mut cx.state.hero;
    match (effect, cause.target) {
        (&Effect::DrainExperience(percent), _) => growth::drain_experience(cx, percent),
        (&Effect::DrainStat(stat), _) => growth::drain_stat(cx, stat),
        (Effect::Mutate, _) => growth::mutate(cx),
        (&Effect::DrainMana(dice), _) if hero.mana > 0 => {
            let amount = effects::roll(cx, cause, dice).min(cx.state.hero.mana);
            cx.state.hero.mana -= amount;
            cx.emit(HeroEvent::ManaDrained(amount));
        }
        (Effect::StealGold | Effect::StealItem, _) => steal(cx, cause, *effect == Effect::StealGold),
        (&Effect::Nourish(turns), _) => {
            hero.food = (hero.food + f32::from(turns)).min(cx.data.rules.hero.food.most as f32)
        }
        (&Effect::Refuel(turns), _) => hero.fuel = hero.fuel.saturating_add(turns.into()),
        (&Effect::RestoreMana(dice), _) => {
            let amount = effects::roll(cx, cause, dice);
            cx.state.hero.mana += amount;
        }
        (&Effect::RegainMana(percent), _) => hero.mana += (cx.sheet.max_mana * i32::from(percent) + 99) / 100,
        (Effect::RestoreStats, _) => growth::restore_stats(cx),
        (Effect::RestoreLife, _) => growth::restore_experience(cx),
        (&Effect::GainStat(stat), _) => growth::gain_stat(cx, stat),
        (&Effect::GainExperience(percent), _) => growth::gain_part_of_level(cx, percent),
        (Effect::NewLife, _) if !hero.mutations.is_empty() => {
            hero.mutations.clear();
            cx.emit(HeroEvent::MutationsCleared);
        }
        (Effect::Recall, target) => dungeon::toggle_recall(cx, target),
        (&Effect::Map(reach), _) => sight::reveal(cx, reach.into()),
        (&Effect::Illuminate(reach), _) => sight::illuminate(cx, reach.into()),
        (Effect::Identify, _) => {
            let carried: Vec<Item> = hero.pack.iter().map(|(_, item)| item.clone()).collect();
            for item in &carried {
                using::identify(cx, item);
            }
        }
        (&Effect::Enchant(enchantment), Target::Item(slot)) => {
            hero.pack[slot].enchant(cx.data, enchantment);
            cx.emit(ItemEvent::Enchanted(cx.named(&cx.state.hero.pack[slot])));
        }
        (Effect::Recharge, Target::Item(slot)) => using::recharge(cx, slot),
        (&Effect::Refresh(turns), _) => {
            let own = if let Source::Talent(talent) = &cause.source { Some(talent.name()) } else { None };
            talents::refresh(cx, turns, own);
        }
        (Effect::Ready(talent), _) => {
            if let Some(id) = cx.data.talents.named(talent) {
                talents::make_ready(cx, id);
            }
        }
        (Effect::Acquire, _) => acquire(cx),
        (Effect::Ascend, _) => cx.deferred.floor_change = Some(FloorChange::Up),
        (Effect::Descend, _) => cx.deferred.floor_change = Some(FloorChange::Fall),
        _ => {}
    }
}

fn acquire(cx: &mut Context) {
    let depth = cx.read().danger().max(cx.state.greatest_depth());
    if let Some(item) = cx.maker().find(depth, Quality::Fine) {
        ground::place(cx, item, cx.state.hero_pos());
    }
    ground::auto_pick_up(cx);
}

/// A thief takes gold or an item, and runs. The hero's grace is their chance of foiling it.
fn steal(cx: &mut Context, cause: &Cause, wants_gold: bool) {
    let Some(thief) = cause.by.filter(|&id| id != HERO) else { return };
    let is_foiled = cx.state.random.percent((cx.sheet.stat(Stat::Grace) * 3).min(80) as f32);
    if is_foiled {
        return cx.emit(HeroEvent::FoiledTheft);
    }
    let hero = &mut cx.state.hero;
    let loot = if wants_gold {
        let amount = (hero.gold / 10 + 5).min(25 + 20 * u32::from(cause.level)).min(hero.gold);
        hero.gold -= amount;
        Item::gold(cx.data, amount)
    } else {
        let loose = hero.pack.iter().filter(|(_, item)| !item.worn && item.category(cx.data).stacks());
        let slot = cx.state.random.pick_weighted(loose.map(|(slot, _)| (slot, 1.0)));
        slot.map(|slot| hero.pack.take(slot, 1))
    };
    let Some(loot) = loot else { return };
    cx.emit(Event::Creature(cx.participant(thief), CreatureEvent::Stole(cx.named(&loot))));
    let until = cx.state.clock.turn() + THIEF_FLEES_FOR;
    let actor = &mut cx.state.actors[thief];
    actor.stolen.push(loot);
    actor.flee(HERO, until);
    effects::teleport(cx, thief, THIEF_TELEPORT_REACH);
}

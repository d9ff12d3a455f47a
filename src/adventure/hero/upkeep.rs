//! What each turn does to the hero. Eating and filling the lamp need no command.

use super::growth;
use crate::adventure::actors::HERO;
use crate::adventure::combat::{Source, damage};
use crate::adventure::context::Context;
use crate::adventure::dungeon::FloorChange;
use crate::adventure::event::{HeroEvent, ItemEvent, NamedItem};
use crate::adventure::powers::reactions::{self, Occasion};
use crate::adventure::{Event, talents, traps};
use crate::data::{Category, Effect, Recovery, TileKind, When};

/// With this many turns of food left, the hero eats.
const HUNGRY: f32 = 500.0;

pub fn tick_hero(cx: &mut Context) {
    digest(cx);
    burn_fuel(cx);
    recover(cx);
    cx.reactions.push_back(Occasion::of(When::Turn, HERO));
    reactions::resolve(cx);
    traps::search(cx);
    tick_statuses(cx);
    talents::tick(cx);
    tick_recall(cx);
}

fn tick_statuses(cx: &mut Context) {
    let ended = cx.state.actors.hero_mut().statuses.tick();
    for &status in &ended {
        cx.emit(Event::StatusEnded { actor: cx.participant(HERO), status });
    }
    if !ended.is_empty() {
        growth::recompute_stats(cx);
    }
}

fn tick_recall(cx: &mut Context) {
    let Some(recall) = &mut cx.state.hero.recall else { return };
    if recall.turns_left > 1 {
        recall.turns_left -= 1;
    } else if cx.deferred.floor_change.is_none() {
        // On a stair it waits a turn, for pursuers have already been taken up.
        cx.deferred.floor_change = Some(FloorChange::Recall(recall.mouth));
        cx.state.hero.recall = None;
    }
}

/// Uses up the food or fuel in the pack that is cheapest for the turns that it gives. Returns it, and those turns.
fn consume(cx: &mut Context, turns_of: impl Fn(&Effect) -> Option<u16>) -> Option<(NamedItem, u16)> {
    let offers = cx.state.hero.pack.iter().filter_map(|(slot, item)| {
        let kind = Some(&cx.data.items[&item.kind]).filter(|kind| kind.category == Category::Food)?;
        let turns = kind.power.as_ref()?.effects.iter().find_map(&turns_of)?;
        Some((kind.price * 1000 / u32::from(turns.max(1)), slot, turns))
    });
    let (_, slot, turns) = offers.min()?;
    let item = cx.state.hero.pack.take(slot, 1);
    Some((cx.named(&item), turns))
}

fn digest(cx: &mut Context) {
    let before = cx.state.hero.food;
    let left = (before - (100 + cx.sheet.traits.appetite).max(10) as f32 / 100.0).max(0.0);
    cx.state.hero.food = left;
    if left > HUNGRY {
        return;
    }
    match consume(cx, |effect| if let Effect::Nourish(turns) = effect { Some(*turns) } else { None }) {
        Some((meal, turns)) => {
            cx.state.hero.food += f32::from(turns);
            cx.emit(ItemEvent::Ate(meal));
        }
        None if before > HUNGRY => cx.emit(HeroEvent::Hungry),
        None if before > 0.0 && left == 0.0 => cx.emit(HeroEvent::Starving),
        None => {}
    }
}

fn burn_fuel(cx: &mut Context) {
    let has_flame = cx.state.hero.pack.iter().any(|(_, item)| item.worn && cx.data.items[&item.kind].burns);
    if !has_flame || cx.read().daylight() == 1.0 {
        return;
    }
    let before = cx.state.hero.fuel;
    cx.state.hero.fuel = (before - 1).max(0);
    if cx.state.hero.fuel > 0 {
        return;
    }
    match consume(cx, |effect| if let Effect::Refuel(turns) = effect { Some(*turns) } else { None }) {
        Some((oil, turns)) => {
            cx.state.hero.fuel = turns.into();
            cx.emit(ItemEvent::Refuelled(oil));
        }
        None if before > 0 => cx.emit(HeroEvent::LightWentOut),
        None => {}
    }
    growth::recompute_stats(cx);
}

/// Mana comes back, and health too unless something is taking it.
fn recover(cx: &mut Context) {
    let rules = &cx.data.rules.hero;
    let sheet = &*cx.sheet;
    let actor = cx.state.actors.hero_mut();
    let hero = &mut cx.state.hero;
    let is_drowning = cx.map.kind(actor.pos()) == TileKind::Deep && !sheet.can_swim();
    let (percent_lost, source) = match actor.statuses.wasting(cx.data) {
        wasting if is_drowning => (wasting + rules.drowning, Source::Drowning),
        0.0 if hero.food == 0.0 => (rules.starving, Source::Hunger),
        wasting => (wasting, Source::of_wasting(&actor.statuses)),
    };
    let lost = (percent_lost * sheet.max_health as f32 / 100.0).max(f32::from(is_drowning));
    let pace = (100 + sheet.traits.regeneration).max(10) as f32 / 100.0;
    let regained = |rate: &Recovery, full: i32| (rate.points + rate.percent * full as f32 / 100.0) * pace;

    let mana = hero.recovering.mana + regained(&rules.mana_return, sheet.max_mana);
    hero.recovering.mana = mana.fract();
    hero.mana = (hero.mana + mana as i32).min(sheet.max_mana);

    let health =
        hero.recovering.health + if lost > 0.0 { -lost } else { regained(&rules.healing, sheet.max_health) };
    hero.recovering.health = health.fract();
    match health as i32 {
        gain @ 0.. => actor.health = (actor.health + gain).min(sheet.max_health),
        loss => damage::hurt_hero(cx, source, -loss),
    }
}

//! Experience, stats and mutations: winning them and losing them.

use crate::adventure::context::Context;
use crate::adventure::event::HeroEvent;
use crate::adventure::talents::picks;
use crate::adventure::{Event, Sheet, Statuses};
use crate::data::{Perk, Stat};

const MOST_GAINED: i16 = 99;

/// Brings the sheet up to date with the hero, and their health and mana within it.
pub fn recompute_stats(cx: &mut Context) {
    let actor = cx.state.actors.hero_mut();
    *cx.sheet = Sheet::of(cx.data, &cx.state.hero, &actor.statuses);
    cx.state.hero.mana = cx.state.hero.mana.min(cx.sheet.max_mana);
    actor.max_health = cx.sheet.max_health;
    let lost = actor.health - actor.max_health;
    if lost > 0 {
        actor.health = actor.max_health;
        cx.emit(HeroEvent::FullHealthFell { lost });
    }
}

/// Ends every status, and fills health and mana.
pub fn refresh(cx: &mut Context) {
    cx.state.actors.hero_mut().statuses = Statuses::default();
    recompute_stats(cx);
    cx.state.actors.hero_mut().health = cx.sheet.max_health;
    cx.state.hero.mana = cx.sheet.max_mana;
}

pub fn set_experience(cx: &mut Context, experience: u32) {
    let Sheet { level: old_level, max_health: old_health, max_mana: old_mana, .. } = *cx.sheet;
    let hero = &mut cx.state.hero;
    hero.experience = experience;
    hero.peak_experience = hero.peak_experience.max(experience);
    let level = hero.level_at(cx.data, experience);
    if level < old_level {
        cx.emit(HeroEvent::LostLevel(level));
    }
    recompute_stats(cx);
    if level > old_level && cx.state.actors.hero().is_alive() {
        cx.state.actors.hero_mut().health += (cx.sheet.max_health - old_health).max(0);
        cx.state.hero.mana += (cx.sheet.max_mana - old_mana).max(0);
        announce_level(cx, old_level);
    }
}

fn announce_level(cx: &mut Context, old_level: u8) {
    let data = cx.data;
    let gained = old_level + 1..=cx.sheet.level;
    cx.emit(Event::Levelled(cx.sheet.level));
    for (_, perk) in data.classes[&cx.state.hero.class].perks.iter().filter(|(from, _)| gained.contains(from))
    {
        cx.emit(HeroEvent::GainedPerk(perk.clone()));
    }
    for spell in
        cx.state.hero.spells(data).into_iter().filter(|&spell| gained.contains(&data.spells[spell].level))
    {
        cx.emit(HeroEvent::CanCast(spell));
    }
    let earns_pick = picks::owed(cx.read()).any(|level| gained.contains(&level));
    if earns_pick && !picks::offer(cx.read()).is_empty() {
        cx.emit(HeroEvent::EarnedPick);
    }
}

pub fn gain_experience(cx: &mut Context, amount: u32) {
    set_experience(cx, cx.state.hero.experience.saturating_add(amount));
}

/// Gives a percentage of the experience between this level and the next.
pub fn gain_part_of_level(cx: &mut Context, percent: u8) {
    let level = cx.sheet.level;
    let [this, next] =
        [level, level.saturating_add(1)].map(|level| cx.state.hero.experience_for(cx.data, level));
    gain_experience(cx, (u64::from(next.saturating_sub(this)) * u64::from(percent) / 100) as u32);
}

pub fn drain_experience(cx: &mut Context, percent: u8) {
    let experience = cx.state.hero.experience;
    let is_halved = cx.sheet.traits.has(Perk::HoldLife);
    let full = (u64::from(experience) * u64::from(percent) / 100) as u32 + 2;
    let lost = if is_halved { full / 2 } else { full }.min(experience);
    cx.emit(HeroEvent::ExperienceDrained { lost, is_halved });
    set_experience(cx, experience - lost);
}

pub fn restore_experience(cx: &mut Context) {
    if cx.state.hero.experience < cx.state.hero.peak_experience {
        cx.emit(HeroEvent::ExperienceRestored);
        set_experience(cx, cx.state.hero.peak_experience);
    }
}

pub fn gain_stat(cx: &mut Context, stat: Stat) {
    let gained = &mut cx.state.hero.gained[stat as usize];
    *gained = gained.saturating_add(1).min(MOST_GAINED);
    cx.emit(HeroEvent::StatGained(stat));
}

pub fn drain_stat(cx: &mut Context, stat: Stat) {
    if cx.sheet.traits.has(Perk::Sustain) {
        cx.emit(HeroEvent::StatSustained(stat));
    } else if cx.sheet.stat(stat) > Sheet::LEAST_STAT {
        cx.state.hero.drained[stat as usize] += 1;
        cx.emit(HeroEvent::StatDrained(stat));
    }
}

pub fn restore_stats(cx: &mut Context) {
    if cx.state.hero.drained != [0; 5] {
        cx.state.hero.drained = [0; 5];
        cx.emit(HeroEvent::StatsRestored);
    }
}

/// Gives the hero a mutation that they lack.
pub fn mutate(cx: &mut Context) {
    let had = &cx.state.hero.mutations;
    let lacking = cx
        .data
        .mutations
        .iter()
        .filter(|(id, mutation)| !mutation.is_bestowed && had.iter().all(|had| had.id() != *id));
    if let Some(id) = cx.state.random.pick_weighted(lacking.map(|(id, _)| (id, 1.0))) {
        cx.state.hero.mutations.push(cx.data.mutations.refer(id));
        cx.emit(HeroEvent::Mutated(id));
    }
}

//! The attack, all else that a night does, and the morning after.

use super::{Context, forum, health};
use crate::base::Dir;
use crate::data::{BuildingEffect, Id, Minutes, Supply, SupplyEffect};
use crate::holdout::citizen::{FATAL_HUNGER, Today};
use crate::holdout::event::Audience;
use crate::holdout::generator::layout::Spot;
use crate::holdout::town::{BreakIn, Remark};
use crate::holdout::{Citizen, DeathCause, Event, Night, Office, Profession, Seat, Thirst};
use std::cmp::Reverse;

/// The least and most minutes after dawn at which a computer citizen wakes.
const WAKING_DELAY: (i32, i32) = (2, 110);
/// The most deaths that are mourned on the forum in one morning.
const MAX_MOURNED: usize = 3;

/// Passes the night, and starts the next day.
pub fn night(ctx: &mut Context) {
    forum::count_votes(ctx);
    wash_souls(ctx);
    purify_water(ctx);

    let day = ctx.state.day;
    let attack = ctx.query().with_souls(ctx.state.attack);
    let gate_was_open = ctx.state.town.gate_open;
    let defence = if gate_was_open { 0 } else { ctx.query().defence().total() };
    for seat in ctx.state.living(|it| !it.is_in_town()) {
        risk_night_outside(ctx, seat);
    }
    for seat in ctx.state.living(|_| true) {
        worsen_ailments(ctx, seat);
    }
    let break_ins = attack_houses(ctx, attack.saturating_sub(defence));
    if ctx.kind.damages {
        damage_defences(ctx, attack, defence);
    }
    if ctx.state.living(Citizen::is_in_town).is_empty() {
        ctx.state.town.fell_on.get_or_insert(day);
        ctx.state.town.gate_open = true;
    }

    change_desert(ctx);
    harvest(ctx);
    let rain = rain(ctx);
    let alive = ctx.state.living_count();
    ctx.state.nights.push(Night { day, attack, defence, gate_was_open, break_ins, rain, alive });
    ctx.emit(Audience::Town, Event::Night);
    ctx.state.day += 1;
    dawn(ctx);
}

/// Takes all of one effect out of the bank, and counts them.
fn remove_from_bank(ctx: &mut Context, effect: SupplyEffect) -> u32 {
    let supplies = &ctx.data.holdout.supplies;
    ctx.state.town.bank.remove_where(|id| supplies[id].effect == effect).len() as u32
}

fn wash_souls(ctx: &mut Context) {
    if ctx.has(BuildingEffect::Hammam) {
        let souls = remove_from_bank(ctx, SupplyEffect::Soul);
        ctx.state.town.souls_washed += souls;
        ctx.state.items_used += souls;
    }
}

fn purify_water(ctx: &mut Context) {
    if ctx.has(BuildingEffect::Purifier) {
        let rations = remove_from_bank(ctx, SupplyEffect::FoulWater);
        ctx.state.town.well += rations;
    }
}

/// Anyone outside who has not made camp dies.
fn risk_night_outside(ctx: &mut Context, seat: Seat) {
    let mut chance = 0;
    if ctx.state[seat].today.is_camping {
        chance = ctx.query().camping_chance(seat);
        ctx.state[seat].nights_camped += 1;
    }
    if !ctx.state.random.percent(chance as f32) {
        health::kill(ctx, seat, DeathCause::NightOutside);
    }
}

/// Wounds, a ghoul's hunger and thirst each get a step worse.
fn worsen_ailments(ctx: &mut Context, seat: Seat) {
    let is_nursed = ctx.state[seat].is_in_town() && ctx.has(BuildingEffect::Infirmary);
    let dies_of_infection =
        ctx.state[seat].infected && ctx.state.random.percent(ctx.kind.infection_death_chance);
    let citizen = &mut ctx.state[seat];
    if citizen.wounded && !is_nursed {
        citizen.infected = true;
    }
    if let Some(hunger) = &mut citizen.ghoul_hunger {
        *hunger = hunger.saturating_add(ctx.rules.ghoul.hunger_per_night);
    }
    if dies_of_infection {
        health::kill(ctx, seat, DeathCause::Infection);
    } else if citizen.ghoul_hunger >= Some(FATAL_HUNGER) {
        health::kill(ctx, seat, DeathCause::GhoulHunger);
    } else if !citizen.today.drank {
        match citizen.thirst {
            Thirst::Quenched => citizen.thirst = Thirst::Thirsty,
            Thirst::Thirsty => citizen.thirst = Thirst::Dehydrated,
            Thirst::Dehydrated => health::kill(ctx, seat, DeathCause::Thirst),
        }
    }
}

/// Shares the zombies unevenly among everyone inside, with the most first.
fn share_out(ctx: &mut Context, zombies: u32) -> Vec<BreakIn> {
    let inside = ctx.state.living(Citizen::is_in_town);
    let random = &mut ctx.state.random;
    let weights: Vec<f32> = inside.iter().map(|_| random.fraction() * random.fraction() + 0.04).collect();
    let total_weight: f32 = weights.iter().sum();

    // Rounding the running total, and not each share, makes the shares add up.
    let mut shares = Vec::new();
    let mut weight_so_far = 0.0;
    let mut dealt = 0;
    for (seat, weight) in inside.into_iter().zip(weights) {
        weight_so_far += weight;
        let due = ((zombies as f32 * weight_so_far / total_weight).round() as u32).clamp(dealt, zombies);
        shares.push(BreakIn { seat, zombies: due - dealt });
        dealt = due;
    }
    shares.sort_by_key(|share| Reverse(share.zombies));
    shares
}

/// More zombies than a house's defence kill its owner, and fewer terrify. Those with the fewest die last.
fn attack_houses(ctx: &mut Context, zombies: u32) -> Vec<BreakIn> {
    let mut break_ins = share_out(ctx, zombies);
    for &BreakIn { seat, zombies } in &break_ins {
        let citizen = &mut ctx.state[seat];
        let is_on_watch = citizen.today.is_on_watch;
        citizen.nights_watched += u8::from(is_on_watch);
        citizen.terrified |= zombies > 0;
        let house_defence = u32::from(ctx.rules.houses[usize::from(citizen.house)].defence);
        let watch_risk = ctx.rules.watch.death_chance * f32::from(citizen.nights_watched);
        if zombies > house_defence {
            health::kill(ctx, seat, DeathCause::Horde);
        } else if is_on_watch && ctx.state.random.percent(watch_risk) {
            health::kill(ctx, seat, DeathCause::Watch);
        }
    }
    break_ins.retain(|it| it.zombies > 0);
    break_ins
}

fn damage_defences(ctx: &mut Context, attack: u32, defence: u32) {
    let holdout = &ctx.data.holdout;
    let rules = &ctx.rules.building_damage;
    let strain = (attack as f32 / defence.max(1) as f32).min(1.0);
    let town = &mut *ctx.state.town;
    let random = &mut ctx.state.random;
    for site in &mut town.sites {
        if site.built && holdout.constructions[&site.kind].defence > 0 {
            let damage = random.within(rules.damage.ends()) as f32 * strain;
            site.damage = site.damage.saturating_add(damage as u8).min(100);
        }
    }
    let breaks = |id: Id<Supply>| {
        holdout.supplies[id].effect == SupplyEffect::Defence && random.percent(rules.break_chance)
    };
    ctx.state.items_used += town.bank.remove_where(breaks).len() as u32;
}

/// Zombies multiply and spread, and the search tower refills zones.
fn change_desert(ctx: &mut Context) {
    let rules = ctx.rules;
    let has_search_tower = ctx.has(BuildingEffect::SearchTower);
    let state = &mut *ctx.state;
    let bounds = state.bounds;
    let zombies_at_dusk: Vec<u16> = state.zones.iter().map(|zone| zone.zombies).collect();
    for (zone, zombies) in bounds.zones().zip(zombies_at_dusk) {
        let next = zone.step(Dir::CARDINAL[state.random.below(4)]);
        let multiplies = state.random.percent(rules.growth.multiply_chance);
        let spreads = state.random.percent(rules.growth.spread_chance);
        let refills = state.random.percent(rules.refill_chance);
        if multiplies && zombies > 1 {
            state[zone].zombies = state[zone].zombies.saturating_add(1);
        }
        if spreads && zombies > 0 && bounds.contains(next) && next != bounds.town_zone() {
            state[next].zombies = state[next].zombies.saturating_add(1);
        }
        if refills && has_search_tower && zone != bounds.town_zone() && state[zone].finds == 0 {
            let (fewest, _) = rules.good_finds.ends();
            state[zone].finds = fewest as u8;
        }
    }
}

fn harvest(ctx: &mut Context) {
    let Some(food) = ctx.data.holdout.supply_with(SupplyEffect::Food) else { return };
    let crops = ctx.state.town.buildings(ctx.data).map(|building| match building.effect {
        Some(BuildingEffect::Harvest(meals)) => u32::from(meals),
        _ => 0,
    });
    for _ in 0..crops.sum() {
        let meal = ctx.state.create(ctx.data, food);
        ctx.state.town.bank.push(meal);
    }
}

/// Returns the rations that it adds to the well. Gutters double them.
fn rain(ctx: &mut Context) -> u32 {
    if !ctx.state.random.percent(ctx.rules.rain.chance) {
        return 0;
    }
    let fallen = ctx.state.random.within(ctx.rules.rain.rations.ends()) as u32;
    let rations = if ctx.has(BuildingEffect::Gutters) { 2 * fallen } else { fallen };
    ctx.state.fill_well(rations);
    rations
}

/// Starts a day: draws its attack, and wakes everyone.
pub fn dawn(ctx: &mut Context) {
    let range = ctx.query().attack_range();
    ctx.state.attack =
        range.least + ctx.state.random.below(range.most.saturating_sub(range.least) as usize + 1) as u32;
    ctx.state.time = ctx.rules.day.dawn;
    ctx.state.town.scans = 0;
    for citizen in &mut ctx.state.citizens {
        citizen.today.is_ready = false;
    }
    for seat in ctx.state.living(|_| true) {
        wake(ctx, seat);
    }
    if ctx.kind.souls && ctx.state.town.officers[Office::Shaman].is_some() {
        mark_souls_on_map(ctx);
    }
    post_morning_news(ctx);
}

fn wake(ctx: &mut Context, seat: Seat) {
    // Drawn for people too, so that who plays a seat moves no other draw.
    let delay = Minutes(ctx.state.random.within(WAKING_DELAY));
    let rules = ctx.rules;
    let citizen = &mut ctx.state[seat];
    citizen.action_points = citizen.max_action_points(rules);
    citizen.today = Today::default();
    if citizen.profession == Some(Profession::Technician) {
        citizen.today.building_points = rules.professions.technician;
    }
    if citizen.is_person() {
        citizen.busy_until = rules.day.dawn;
        return;
    }
    citizen.busy_until = rules.day.dawn + delay;
    if citizen.is_in_town() {
        citizen.pos = Spot::House(seat).doorstep();
    }
}

/// The shaman senses where they are.
fn mark_souls_on_map(ctx: &mut Context) {
    for zone in ctx.state.bounds.zones() {
        if ctx.state[zone].ground_items.first_with(ctx.data, SupplyEffect::Soul).is_some() {
            forum::put_on_map(ctx, zone);
        }
    }
}

/// The computer's citizens take turns to mourn the dead, and to warn of the gate and the defence.
fn post_morning_news(ctx: &mut Context) {
    let state = &*ctx.state;
    let mut news = Vec::new();
    for seat in state.seats() {
        if let Some(death) = state[seat].death
            && death.day + 1 == state.day
            && news.len() < MAX_MOURNED
        {
            news.push(Remark::Mourns { seat, cause: death.cause });
        }
    }
    if state.nights.last().is_some_and(|night| night.gate_was_open) {
        news.push(Remark::GateWasOpen);
    }
    let defence = ctx.query().defence().total();
    if let Some(estimate) = ctx.query().estimate()
        && estimate.most > defence
    {
        news.push(Remark::DefenceIsShort { by: estimate.most - defence });
    }
    let speakers = state.living(|it| !it.is_person()).into_iter().cycle().skip(state.day.into()).step_by(3);
    for (remark, speaker) in news.into_iter().zip(speakers) {
        forum::mention(ctx, speaker, remark);
    }
}

//! All that a night does, before the attack and after it.

use super::{Context, attack, ballots, forum, health, morning, supplies};
use crate::base::Dir;
use crate::data::{BuildingEffect, Factor, Factors, Id, Supply, SupplyEffect, Tally};
use crate::holdout::affairs::Story;
use crate::holdout::citizen::FATAL_HUNGER;
use crate::holdout::event::Audience;
use crate::holdout::life::Vices;
use crate::holdout::{Battle, Citizen, DeathCause, Event, Night, Seat, Thirst};

/// A save that counts more is refused as damaged.
const MOST_NIGHTS_WATCHED: u8 = 99;

/// Ends the day, and brings the first wave into sight.
pub fn dusk(ctx: &mut Context) {
    ballots::close(ctx);
    ballots::upgrade(ctx);
    forum::count_votes(ctx);
    wash_souls(ctx);
    purify_water(ctx);

    let attack = ctx.query().with_souls(ctx.state.attack);
    let walls = ctx.query().defence().walls();
    for seat in ctx.state.living(|it| !it.is_in_town()) {
        risk_night_outside(ctx, seat);
    }
    for seat in ctx.state.living(|_| true) {
        worsen_ailments(ctx, seat);
    }
    attack::begin(ctx, attack, walls);
}

/// Follows the last wave, and starts the next day.
pub fn end_night(ctx: &mut Context) {
    let Some(battle) = ctx.state.town.affairs.battle.clone() else { return };
    let Battle { day, gate_was_open, .. } = battle;
    let (attack, defence) = (battle.attack(), battle.defence());
    count_watches(ctx, &battle);
    if !gate_was_open {
        let reserve = &mut ctx.state.town.affairs.reserve;
        *reserve = battle.walls_left.min((*reserve).into()) as u16;
    }
    let break_ins = attack::storm_doors(ctx, &battle);
    for seat in ctx.state.living(|_| true) {
        worsen_vices(ctx, seat);
    }
    if ctx.kind.damages {
        damage_defences(ctx, attack, defence);
    }
    if ctx.state.living(Citizen::is_in_town).is_empty() {
        ctx.state.town.fell_on.get_or_insert(day);
        ctx.state.town.gate_open = true;
    }

    let factors = ctx.query().town_factors();
    change_desert(ctx, &factors);
    harvest(ctx, &factors);
    let rain = rain(ctx, &factors);
    change_morale(ctx, &factors, attack > defence);
    clear_away(ctx);
    let alive = ctx.state.living_count();
    ctx.state.nights.push(Night { day, attack, defence, gate_was_open, break_ins, rain, alive });
    ctx.emit(Audience::Town, Event::Night);
    ctx.state.day += 1;
    if ctx.state.is_job_done() {
        health::honour(ctx, Seat::FOUNDER);
    }
    morning::dawn(ctx);
}

/// A night on the wall tires a citizen, and a night off it rests them.
fn count_watches(ctx: &mut Context, battle: &Battle) {
    for seat in ctx.state.living(|_| true) {
        let citizen = &mut ctx.state[seat];
        if battle.waves.iter().flat_map(|wave| &wave.watchers).any(|it| it.seat == seat) {
            citizen.nights_watched = citizen.nights_watched.saturating_add(1).min(MOST_NIGHTS_WATCHED);
            citizen.count(Tally::Watches, 1);
        } else {
            citizen.nights_watched = citizen.nights_watched.saturating_sub(1);
        }
    }
}

fn change_morale(ctx: &mut Context, factors: &Factors, is_breached: bool) {
    let rules = &ctx.data.holdout.life.morale;
    let state = &mut *ctx.state;
    let deaths =
        state.citizens.iter().filter(|it| it.death.is_some_and(|death| death.day == state.day)).count();
    let (_, low_well) = rules.low_well;
    let thirst = match state.town.well {
        0 => rules.dry_well,
        _ if rules.is_well_low(state.town.days_of_water(state.living_count(), factors)) => low_well,
        _ => 0,
    };
    let change = i32::from(if is_breached { rules.breached } else { rules.held })
        + i32::from(rules.death) * deaths as i32
        + i32::from(thirst)
        + i32::from(factors[Factor::Morale]);
    state.town.affairs.change_morale(change);
}

/// Takes away all that was only for tonight.
fn clear_away(ctx: &mut Context) {
    let day = ctx.state.day;
    let town = &mut *ctx.state.town;
    for site in
        town.sites.iter_mut().filter(|it| it.built && ctx.data.holdout.constructions[&it.kind].one_night)
    {
        (site.built, site.labour, site.damage) = (false, 0, 0);
    }
    town.bar_rivals(ctx.data);
    town.affairs.lasting.retain(|it| it.until.is_none_or(|until| until > day));
    town.affairs.stories.retain(|(told_on, _)| *told_on == day);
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
        chance = ctx.query().camping_chance(seat, &ctx.query().factors(seat));
        ctx.state[seat].nights_camped += 1;
    }
    if ctx.state.random.percent(chance as f32) {
        ctx.state[seat].count(Tally::NightsOutside, 1);
        ctx.record(Story::Camped { who: seat });
    } else {
        health::kill(ctx, seat, DeathCause::NightOutside);
    }
}

/// Wounds, a ghoul's hunger and thirst each get a step worse. A ghoul needs no water.
fn worsen_ailments(ctx: &mut Context, seat: Seat) {
    let is_nursed = ctx.state[seat].is_in_town() && ctx.has(BuildingEffect::Infirmary);
    let infection_chance =
        ctx.query().factors(seat).chance(Factor::Infection, ctx.kind.infection_death_chance);
    let dies_of_infection = ctx.state[seat].infected && ctx.state.random.percent(infection_chance);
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
    } else if !(citizen.today.drank || citizen.today.is_quenched || citizen.is_ghoul()) {
        citizen.count(Tally::DryNights, 1);
        match citizen.thirst {
            Thirst::Quenched => citizen.thirst = Thirst::Thirsty,
            Thirst::Thirsty => citizen.thirst = Thirst::Dehydrated,
            Thirst::Dehydrated => health::kill(ctx, seat, DeathCause::Thirst),
        }
    }
}

/// Poison and want of a drug come to a head, and the drunk sober up.
fn worsen_vices(ctx: &mut Context, seat: Seat) {
    let before = ctx.state[seat].vices;
    let goes_without = before.is_dependent && !before.has_dosed_today;
    ctx.state[seat].vices = Vices {
        is_drunk: false,
        is_hungover: before.is_drunk,
        has_dosed_today: false,
        is_in_withdrawal: goes_without,
        is_poisoned: false,
        ..before
    };
    if goes_without && before.is_in_withdrawal {
        health::kill(ctx, seat, DeathCause::Withdrawal);
    } else if before.is_poisoned && ctx.state.random.percent(ctx.data.holdout.life.vices.poison_chance) {
        health::kill(ctx, seat, DeathCause::Poison);
    } else {
        ctx.state[seat].infected |= before.is_poisoned;
    }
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
fn change_desert(ctx: &mut Context, factors: &Factors) {
    let rules = ctx.rules;
    let has_search_tower = ctx.has(BuildingEffect::SearchTower);
    let state = &mut *ctx.state;
    let bounds = state.bounds;
    let zombies_at_dusk: Vec<u16> = state.zones.iter().map(|zone| zone.zombies).collect();
    for (zone, zombies) in bounds.zones().zip(zombies_at_dusk) {
        let next = zone.step(Dir::CARDINAL[state.random.below(4)]);
        let multiplies = state.random.percent(factors.chance(Factor::Breeding, rules.growth.multiply_chance));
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

/// Food, building materials and water that come by themselves.
fn harvest(ctx: &mut Context, factors: &Factors) {
    let crops = ctx.state.town.buildings(ctx.data).map(|building| match building.effect {
        Some(BuildingEffect::Harvest(meals)) => i32::from(meals),
        _ => 0,
    });
    let meals = crops.sum::<i32>() + i32::from(factors[Factor::Food]);
    if let Some(food) = ctx.data.holdout.supply_with(SupplyEffect::Food) {
        supplies::change_bank(ctx, food, meals);
    }
    let salvage = factors[Factor::Salvage];
    let materials = ctx.rules.converts_to.iter().cycle().skip(ctx.state.day.into());
    for material in materials.take(salvage.unsigned_abs().into()) {
        supplies::change_bank(ctx, material.id(), salvage.signum().into());
    }
    ctx.state.change_well(factors[Factor::Water].into());
}

/// Returns the rations that it adds to the well. Gutters double them.
fn rain(ctx: &mut Context, factors: &Factors) -> u32 {
    if !ctx.state.random.percent(factors.chance(Factor::Rain, ctx.rules.rain.chance)) {
        return 0;
    }
    let fallen = ctx.state.random.within(ctx.rules.rain.rations.ends()) as u32;
    let rations = if ctx.has(BuildingEffect::Gutters) { 2 * fallen } else { fallen };
    ctx.state.fill_well(rations);
    rations
}

//! What a citizen does within a zone: searching, fighting, camping, and a profession's knack.

use super::{Context, Outcome, scenes, supplies};
use crate::base::BlockPos;
use crate::data::{Bulk, Factor, Id, Minutes, Ref, Supply, SupplyEffect, Tally};
use crate::holdout::{Event, Profession, Refusal, Seat};

/// Digs if the zone's ruin is buried and there is a point to dig with, and otherwise searches.
pub fn search(ctx: &mut Context, seat: Seat) -> Outcome {
    let zone = ctx.state.zone_of(seat);
    ctx.state[seat].today.may_retreat = false;
    scenes::forget(ctx, seat);
    if ctx.state[zone].buried > 0 && ctx.state[seat].action_points > 0 {
        return dig(ctx, seat, zone);
    }
    let chance = ctx.state[seat].search_chance(ctx.rules, &ctx.query().factors(seat));
    let find = if ctx.state.random.percent(chance) { next_find(ctx, zone) } else { None };
    match find {
        Some(item) => {
            let supply = item.name().to_string();
            let fits_in_bag = supplies::receive(ctx, seat, item);
            ctx.state[seat].count(Tally::Finds, 1);
            if let Some(leader) = ctx.state[seat].today.leader {
                ctx.tell(leader, Event::FollowerFound { follower: seat, supply: supply.clone() });
            }
            ctx.tell(seat, Event::Found { supply, fits_in_bag });
        }
        None if scenes::meet(ctx, seat) => {}
        None => ctx.tell(seat, Event::FoundNothing),
    }
    Ok(ctx.rules.search.duration)
}

fn dig(ctx: &mut Context, seat: Seat, zone: BlockPos) -> Outcome {
    ctx.spend(seat, 1)?;
    ctx.state[zone].buried -= 1;
    let is_cleared = ctx.state[zone].buried == 0;
    ctx.state[seat].count(Tally::Unearthed, is_cleared.into());
    ctx.tell(seat, Event::Dug { is_cleared });
    Ok(Minutes(15))
}

/// A zone gives what is hidden in it, then its good finds, and then scrap for ever.
fn next_find(ctx: &mut Context, pos: BlockPos) -> Option<Ref<Supply>> {
    let zone = &mut ctx.state[pos];
    if zone.buried == 0 && !zone.hidden.is_empty() {
        return zone.hidden.pop();
    }
    let mut id = None;
    if zone.finds > 0 {
        zone.finds -= 1;
        id = ctx.state.random.pick_weighted(ctx.rules.finds.iter().map(|it| (it.supply.id(), it.weight)));
    }
    let id = id.or_else(|| ctx.data.holdout.supply_with(SupplyEffect::Scrap))?;
    Some(ctx.state.create(ctx.data, id))
}

/// One blow, with the weapon that breaks least for each kill, or else with bare hands. Returns how many it can kill.
pub fn strike(ctx: &mut Context, seat: Seat) -> Result<u16, Refusal> {
    let factors = ctx.query().factors(seat);
    let all = &ctx.data.holdout.supplies;
    let weapons = ctx.state[seat].bag.ids().filter_map(|id| Some((id, all[id].effect.weapon()?)));
    let best = weapons.min_by_key(|(_, stats)| (stats.break_chance / stats.kills.max(1), stats.kills));
    let Some((id, stats)) = best else {
        return Ok(ctx
            .state
            .random
            .percent(factors.chance(Factor::Unarmed, ctx.rules.unarmed_kill_chance))
            .into());
    };
    wear(ctx, seat, id)?;
    Ok(stats.kills.into())
}

/// A weapon that has just been used may break.
pub fn wear(ctx: &mut Context, seat: Seat, id: Id<Supply>) -> Result<(), Refusal> {
    let chance = ctx.data.holdout.supplies[id].effect.weapon().map_or(0, |stats| stats.break_chance);
    let factors = ctx.query().factors(seat);
    // No modifier saves a weapon that is used up at one blow.
    if ctx.state.random.percent(factors.chance(Factor::Wear, chance.into())) || chance >= 100 {
        supplies::use_up(ctx, seat, id)?;
        ctx.tell(seat, Event::WeaponBroke { supply: ctx.supply_id(id) });
    }
    Ok(())
}

/// With no weapon it takes an action point. Everyone in the zone sees it.
pub fn fight(ctx: &mut Context, seat: Seat) -> Outcome {
    if ctx.state[seat].bag.find(ctx.data, SupplyEffect::is_weapon).is_none() {
        ctx.spend(seat, 1)?;
    }
    let zone = ctx.state.zone_of(seat);
    let kills = strike(ctx, seat)?.min(ctx.state[zone].zombies);
    ctx.state[zone].zombies -= kills;
    ctx.state[seat].count(Tally::Kills, kills.into());
    ctx.tell(seat, Event::Fought { kills });
    for onlooker in ctx.state.living(|it| it.place == ctx.state[seat].place && it.is_person()) {
        if onlooker != seat {
            ctx.tell(onlooker, Event::SawFight { fighter: seat, kills });
        }
    }
    Ok(Minutes(5))
}

pub fn camp(ctx: &mut Context, seat: Seat) -> Outcome {
    ctx.state[seat].today.is_camping = true;
    ctx.tell(seat, Event::Camped { chance: ctx.query().camping_chance(seat, &ctx.query().factors(seat)) });
    Ok(Minutes(10))
}

pub fn use_knack(ctx: &mut Context, seat: Seat) -> Outcome {
    ctx.state[seat].today.used_knack = true;
    if ctx.state[seat].profession == Some(Profession::Tamer) {
        send_dog(ctx, seat);
    } else {
        forage(ctx, seat);
    }
    Ok(Minutes(15))
}

/// A tamer keeps what is needed for the road, and what is too much for a dog.
pub fn dog_carries(supply: &Supply) -> bool {
    !matches!(supply.effect, SupplyEffect::Water | SupplyEffect::Food | SupplyEffect::Weapon(_))
        && supply.bulk == Bulk::Light
        && supply.carried.is_empty()
}

fn send_dog(ctx: &mut Context, seat: Seat) {
    let data = ctx.data;
    let citizen = &mut ctx.state[seat];
    let loot = citizen.bag.remove_where(|id| dog_carries(&data.holdout.supplies[id]));
    citizen.given += loot.supplies(data).map(|it| u32::from(it.worth)).sum::<u32>();
    ctx.state.town.bank.append(loot);
    ctx.tell(seat, Event::SentDog);
}

/// Looks for water, or for food once the citizen has drunk.
fn forage(ctx: &mut Context, seat: Seat) {
    let sought = if ctx.state[seat].today.drank { SupplyEffect::Food } else { SupplyEffect::Water };
    let succeeds = ctx.state.random.percent(ctx.rules.professions.survivalist.forage_chance);
    let found = ctx.data.holdout.supply_with(sought).filter(|_| succeeds);
    if let Some(id) = found {
        let item = ctx.state.create(ctx.data, id);
        ctx.state[seat].bag.push(item);
    }
    ctx.tell(seat, Event::Foraged { supply: found.map(|id| ctx.supply_id(id)) });
}

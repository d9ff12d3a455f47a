//! What a citizen does within a zone: searching, fighting, camping, and a profession's knack.

use super::{Context, Outcome};
use crate::base::BlockPos;
use crate::data::{Minutes, Ref, Supply, SupplyEffect};
use crate::holdout::{Event, Profession, Seat};

/// Digs if the zone's ruin is buried and there is a point to dig with, and otherwise searches.
pub fn search(ctx: &mut Context, seat: Seat) -> Outcome {
    let zone = ctx.state.zone_of(seat);
    ctx.state[seat].today.may_retreat = false;
    if ctx.state[zone].buried > 0 && ctx.state[seat].action_points > 0 {
        return dig(ctx, seat, zone);
    }
    let chance = ctx.state[seat].search_chance(ctx.rules);
    let find = if ctx.state.random.percent(chance) { next_find(ctx, zone) } else { None };
    match find {
        Some(item) => {
            let fits_in_bag = ctx.state[seat].has_room(ctx.rules);
            ctx.tell(seat, Event::Found { supply: item.name().into(), fits_in_bag });
            if fits_in_bag {
                ctx.state[seat].bag.push(item);
            } else {
                ctx.state[zone].ground_items.push(item);
            }
        }
        None => ctx.tell(seat, Event::FoundNothing),
    }
    Ok(ctx.rules.search.duration)
}

fn dig(ctx: &mut Context, seat: Seat, zone: BlockPos) -> Outcome {
    ctx.spend(seat, 1)?;
    ctx.state[zone].buried -= 1;
    ctx.tell(seat, Event::Dug { is_cleared: ctx.state[zone].buried == 0 });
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

/// Uses the weapon that breaks least for each kill. With none, it takes an action point and seldom works.
pub fn fight(ctx: &mut Context, seat: Seat) -> Outcome {
    let supplies = &ctx.data.holdout.supplies;
    let weapons = ctx.state[seat].bag.ids().filter_map(|id| Some((id, supplies[id].effect.weapon()?)));
    let best = weapons.min_by_key(|(_, stats)| (stats.break_chance / stats.kills.max(1), stats.kills));
    let kills = match best {
        Some((id, stats)) => {
            if ctx.state.random.percent(stats.break_chance.into()) {
                ctx.consume(seat, id)?;
                ctx.tell(seat, Event::WeaponBroke { supply: ctx.supply_id(id) });
            }
            u16::from(stats.kills)
        }
        None => {
            ctx.spend(seat, 1)?;
            u16::from(ctx.state.random.percent(ctx.rules.unarmed_kill_chance))
        }
    };
    let zone = ctx.state.zone_of(seat);
    let kills = kills.min(ctx.state[zone].zombies);
    ctx.state[zone].zombies -= kills;
    ctx.tell(seat, Event::Fought { kills });
    Ok(Minutes(5))
}

pub fn camp(ctx: &mut Context, seat: Seat) -> Outcome {
    ctx.state[seat].today.is_camping = true;
    ctx.tell(seat, Event::Camped { chance: ctx.query().camping_chance(seat) });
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

/// A tamer keeps what is needed for the road.
pub fn dog_carries(effect: SupplyEffect) -> bool {
    !matches!(effect, SupplyEffect::Water | SupplyEffect::Food | SupplyEffect::Weapon(_))
}

fn send_dog(ctx: &mut Context, seat: Seat) {
    let data = ctx.data;
    let citizen = &mut ctx.state[seat];
    let loot = citizen.bag.remove_where(|id| dog_carries(data.holdout.supplies[id].effect));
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

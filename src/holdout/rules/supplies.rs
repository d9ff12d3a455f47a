//! Using supplies, and moving them between the bag, the well, the bank, a chest and the ground.

use super::{Context, Outcome, consequences, forum};
use crate::data::{Bulk, Id, Minutes, Rarity, Ref, Supply, SupplyEffect, Tally};
use crate::holdout::affairs::Story;
use crate::holdout::citizen::MOST_POINTS;
use crate::holdout::generator::layout::{RuinShape, Spot};
use crate::holdout::refusal::{Store, Unknown};
use crate::holdout::town::{LoggedAction, Remark};
use crate::holdout::{Event, Inventory, Place, Refusal, Seat, Source, State, Thirst};

/// What unlocking a site counts as, on the roll, for the blueprint's reader.
const BLUEPRINT_CREDIT: u32 = 5;
/// What a second ration in a day counts as taking.
const SECOND_RATION_DEBIT: u32 = 4;
/// The least worth of a gift to the bank that a citizen mentions on the forum.
const NOTABLE_WORTH: u8 = 5;
/// The same for the gazette.
const NEWSWORTHY: u8 = 7;

pub fn use_supply(ctx: &mut Context, seat: Seat, id: Id<Supply>) -> Outcome {
    let supply = &ctx.data.holdout.supplies[id];
    use_up(ctx, seat, id)?;
    if supply.effect != SupplyEffect::Usable {
        take_effect(ctx, seat, supply.effect)?;
    }
    Ok(Minutes(5) + consequences::befall(ctx, seat, (Source::Supply(supply.id.clone()), None), &supply.then))
}

/// Takes a supply out of the bag, and puts in whatever it leaves.
pub fn use_up(ctx: &mut Context, seat: Seat, id: Id<Supply>) -> Result<(), Refusal> {
    let supplies = &ctx.data.holdout.supplies;
    ctx.consume(seat, id)?;
    if let Some(remnant) = supplies[id].leaves.as_ref().and_then(|name| supplies.named(name)) {
        gain(ctx, seat, remnant);
    }
    Ok(())
}

/// Brings a supply into being, for a citizen. Returns whether it went in their bag.
pub fn gain(ctx: &mut Context, seat: Seat, id: Id<Supply>) -> bool {
    let item = ctx.state.create(ctx.data, id);
    receive(ctx, seat, item)
}

/// What does not fit goes in their chest, or on the ground. A load for two is never picked up unasked.
pub fn receive(ctx: &mut Context, seat: Seat, item: Ref<Supply>) -> bool {
    let citizen = &ctx.state[seat];
    let can_lift = match ctx.data.holdout.supplies[&item].bulk {
        Bulk::Light => true,
        Bulk::Heavy => citizen.load(ctx.data).is_none(),
        Bulk::ForTwo => false,
    };
    let fits = can_lift && citizen.has_room(ctx.rules, &ctx.query().factors(seat));
    match citizen.place {
        _ if fits => ctx.state[seat].bag.push(item),
        Place::Town => ctx.state[seat].chest.push(item),
        Place::Desert(zone) | Place::Ruin(zone) => ctx.state[zone].ground_items.push(item),
    }
    fits
}

/// Brings so many into being in the bank, or takes away as many as it has. Water is the well's.
pub fn change_bank(ctx: &mut Context, id: Id<Supply>, change: i32) {
    if ctx.data.holdout.supplies[id].effect == SupplyEffect::Water {
        return ctx.state.change_well(change);
    }
    for _ in 0..change {
        let item = ctx.state.create(ctx.data, id);
        ctx.state.town.bank.push(item);
    }
    for _ in change..0 {
        ctx.state.items_used += u32::from(ctx.state.town.bank.remove(id).is_some());
    }
}

fn take_effect(ctx: &mut Context, seat: Seat, effect: SupplyEffect) -> Result<(), Refusal> {
    let citizen = &mut ctx.state[seat];
    let event = match effect {
        SupplyEffect::Water => drink(ctx, seat),
        SupplyEffect::Food => {
            eat(ctx, seat);
            Event::Ate
        }
        SupplyEffect::Flesh => {
            eat(ctx, seat);
            digest_flesh(ctx, seat)
        }
        SupplyEffect::Tonic { action_points } => {
            citizen.action_points = citizen.action_points.saturating_add(action_points).min(MOST_POINTS);
            Event::TookTonic
        }
        SupplyEffect::Bandage => {
            citizen.wounded = false;
            Event::Bandaged
        }
        SupplyEffect::Medicine => {
            citizen.infected = false;
            Event::InfectionCured
        }
        SupplyEffect::Calm => {
            citizen.terrified = false;
            Event::Calmed
        }
        SupplyEffect::Blueprint(rarity) => read_blueprint(ctx, seat, rarity),
        SupplyEffect::Chest(rarity) => open_chest(ctx, seat, rarity)?,
        _ => return Err(Refusal::NotUsable),
    };
    ctx.tell(seat, event);
    Ok(())
}

pub fn refill_action_points(ctx: &mut Context, seat: Seat) {
    let factors = ctx.query().factors(seat);
    let citizen = &mut ctx.state[seat];
    citizen.action_points = citizen.action_points.max(citizen.max_action_points(ctx.rules, &factors));
}

/// Water only takes dehydration back to thirst, and then gives no action points.
fn drink(ctx: &mut Context, seat: Seat) -> Event {
    let was_dehydrated = ctx.state[seat].thirst == Thirst::Dehydrated;
    if !was_dehydrated && !ctx.state[seat].today.drank {
        refill_action_points(ctx, seat);
    }
    let citizen = &mut ctx.state[seat];
    citizen.thirst = if was_dehydrated { Thirst::Thirsty } else { Thirst::Quenched };
    citizen.today.drank = true;
    Event::Drank { is_still_thirsty: was_dehydrated }
}

fn eat(ctx: &mut Context, seat: Seat) {
    if !ctx.state[seat].today.ate {
        refill_action_points(ctx, seat);
    }
    ctx.state[seat].today.ate = true;
}

/// Flesh feeds a ghoul, and may make one of anybody else.
fn digest_flesh(ctx: &mut Context, seat: Seat) -> Event {
    let is_tainted = ctx.state.random.percent(ctx.rules.ghoul.chance);
    let citizen = &mut ctx.state[seat];
    let became_ghoul = is_tainted && !citizen.is_ghoul();
    if became_ghoul {
        citizen.ghoul_hunger = Some(0);
    } else if let Some(hunger) = &mut citizen.ghoul_hunger {
        *hunger = hunger.saturating_sub(ctx.rules.flesh_nourishment);
    }
    Event::AteFlesh { became_ghoul }
}

/// Unlocks one of the locked sites of that rarity, at random, and returns its id.
pub fn unlock_site(ctx: &mut Context, rarity: Rarity) -> Option<String> {
    let constructions = &ctx.data.holdout.constructions;
    let sites = ctx.state.town.sites.iter().enumerate();
    let locked: Vec<usize> = sites
        .filter(|(_, site)| !site.unlocked && constructions[&site.kind].blueprint == Some(rarity))
        .map(|(index, _)| index)
        .collect();
    let &index = ctx.state.random.pick(&locked)?;
    let site = &mut ctx.state.town.sites[index];
    site.unlocked = true;
    Some(site.kind.name().into())
}

fn read_blueprint(ctx: &mut Context, seat: Seat, rarity: Rarity) -> Event {
    let unlocked = unlock_site(ctx, rarity);
    if unlocked.is_some() {
        ctx.state[seat].given += BLUEPRINT_CREDIT;
        ctx.state[seat].count(Tally::Blueprints, 1);
    }
    Event::ReadBlueprint { unlocked }
}

fn open_chest(ctx: &mut Context, seat: Seat, rarity: Rarity) -> Result<Event, Refusal> {
    let id = ctx
        .data
        .holdout
        .supply_with(SupplyEffect::Blueprint(rarity))
        .ok_or(Refusal::NoSuch(Unknown::Supply))?;
    let blueprint = ctx.state.create(ctx.data, id);
    ctx.state[seat].bag.push(blueprint);
    Ok(Event::OpenedChest { supply: ctx.supply_id(id) })
}

pub fn draw_ration(ctx: &mut Context, seat: Seat) -> Outcome {
    let water = ctx.data.holdout.supply_with(SupplyEffect::Water).ok_or(Refusal::NoSuch(Unknown::Supply))?;
    ctx.state.town.well = ctx.state.town.well.checked_sub(1).ok_or(Refusal::WellIsDry)?;
    let citizen = &mut ctx.state[seat];
    citizen.bag.push(ctx.data.holdout.supplies.refer(water));
    citizen.today.drawn += 1;
    if citizen.today.drawn > 1 {
        citizen.taken += SECOND_RATION_DEBIT;
        ctx.add_to_log(seat, LoggedAction::DrewSecondRation);
    } else {
        ctx.add_to_log(seat, LoggedAction::DrewRation);
    }
    ctx.stand_at(seat, Spot::Well);
    ctx.tell(seat, Event::DrewRation);
    Ok(Minutes(5))
}

/// The bank, the ground, or the loot of the room that a citizen stands in.
pub fn at_hand(state: &mut State, seat: Seat) -> Result<&mut Inventory, Refusal> {
    match state[seat].place {
        Place::Town => Ok(&mut state.town.bank),
        Place::Desert(zone) => Ok(&mut state[zone].ground_items),
        Place::Ruin(zone) => {
            let room = RuinShape::of(state[zone].maze.as_ref())
                .room_with_floor(state[seat].pos)
                .and_then(|index| state[zone].rooms.get_mut(index));
            room.map(|room| &mut room.loot).ok_or(Refusal::NothingInCorridor)
        }
    }
}

/// Water that is given to the town goes back in the well.
pub fn give(ctx: &mut Context, seat: Seat, id: Id<Supply>) -> Outcome {
    let supply = &ctx.data.holdout.supplies[id];
    let item = ctx.state[seat].bag.remove(id).ok_or_else(|| ctx.lacks(Store::Bag, id))?;
    let is_to_town = ctx.state[seat].is_in_town();
    if is_to_town && supply.effect == SupplyEffect::Water {
        ctx.state.town.well += 1;
    } else {
        at_hand(ctx.state, seat)?.push(item);
    }
    if is_to_town {
        ctx.state[seat].given += u32::from(supply.worth);
        ctx.state[seat].count(Tally::Banked, 1);
        ctx.state[seat].count(Tally::Loads, (supply.bulk != Bulk::Light).into());
        ctx.stand_at(seat, Spot::Bank);
        if supply.worth >= NEWSWORTHY {
            ctx.record(Story::Find { who: seat, supply: supply.id.clone() });
        }
        if supply.worth >= NOTABLE_WORTH {
            forum::mention(ctx, seat, Remark::Banked { supply: supply.id.clone() });
        }
    }
    Ok(Minutes(1))
}

pub fn take(ctx: &mut Context, seat: Seat, id: Id<Supply>) -> Outcome {
    let item = at_hand(ctx.state, seat)?.remove(id).ok_or_else(|| ctx.lacks(Store::Ground, id))?;
    let citizen = &mut ctx.state[seat];
    citizen.bag.push(item);
    if citizen.is_in_town() {
        citizen.today.withdrawn += 1;
        citizen.count(Tally::Withdrawn, 1);
        citizen.taken += u32::from(ctx.data.holdout.supplies[id].worth);
        ctx.stand_at(seat, Spot::Bank);
        ctx.add_to_log(seat, LoggedAction::Withdrew { supply: ctx.supply_id(id) });
    }
    Ok(Minutes(1))
}

pub fn stow(ctx: &mut Context, seat: Seat, id: Id<Supply>) -> Outcome {
    let item = ctx.state[seat].bag.remove(id).ok_or_else(|| ctx.lacks(Store::Bag, id))?;
    ctx.state[seat].chest.push(item);
    ctx.stand_at(seat, Spot::House(seat));
    Ok(Minutes(2))
}

pub fn fetch(ctx: &mut Context, seat: Seat, id: Id<Supply>) -> Outcome {
    let item = ctx.state[seat].chest.remove(id).ok_or_else(|| ctx.lacks(Store::Chest, id))?;
    ctx.state[seat].bag.push(item);
    ctx.stand_at(seat, Spot::House(seat));
    Ok(Minutes(2))
}

//! Work in town: sites, houses, the workshop, the tower, the gate and the rain dance.

use super::{Context, Outcome, forum, society};
use crate::data::{BuildingEffect, Construction, Factor, Id, Minutes, Supply, SupplyEffect, Tally};
use crate::holdout::affairs::Story;
use crate::holdout::event::Audience;
use crate::holdout::generator::layout::Spot;
use crate::holdout::refusal::Store;
use crate::holdout::town::{LoggedAction, Remark, Site};
use crate::holdout::{Call, Event, Refusal, Seat, Wish};

/// How long an action point of labour takes.
pub const LABOUR_TIME: Minutes = Minutes(15);

pub fn upgrade_house(ctx: &mut Context, seat: Seat) -> Outcome {
    let level = ctx.state[seat].house + 1;
    let house = ctx.rules.houses.get(usize::from(level)).ok_or(Refusal::HouseAtTopLevel)?;
    ctx.spend(seat, house.labour)?;
    for need in &house.needs {
        for _ in 0..need.count {
            ctx.consume(seat, need.supply.id())?;
        }
    }
    ctx.state[seat].house = level;
    ctx.stand_at(seat, Spot::House(seat));
    ctx.tell(seat, Event::UpgradedHouse { level });
    Ok(LABOUR_TIME * house.labour.into())
}

/// Builds or repairs. A technician's building points are spent first.
pub fn build(ctx: &mut Context, seat: Seat, id: Id<Construction>, offered: u8) -> Outcome {
    let construction = &ctx.data.holdout.constructions[id];
    let points = ctx.state.town.sites[id.index()].points_taken(ctx.data, offered);
    let building_points = ctx.state[seat].today.building_points.min(points);
    ctx.spend(seat, points - building_points)?;
    ctx.state[seat].today.building_points -= building_points;
    ctx.state[seat].given += u32::from(points);
    ctx.stand_at(seat, Spot::Site(id.index()));

    ctx.state[seat].count(Tally::Labour, points.into());

    let work = work_done(ctx, seat, points);
    let site = &mut ctx.state.town.sites[id.index()];
    site.labour = site.labour.saturating_add(work).min(construction.labour);
    site.damage = site.damage.saturating_sub(points.saturating_mul(ctx.rules.building_damage.repair.get()));
    if !site.built && site.labour >= construction.labour {
        finish_site(ctx, seat, id)?;
    }
    Ok(LABOUR_TIME * points.into())
}

/// A modifier's fraction of a point is a chance of a whole one.
fn work_done(ctx: &mut Context, seat: Seat, points: u8) -> u16 {
    let hundredths = ctx.query().factors(seat).scaled(Factor::Labour, 100 * u32::from(points));
    let odd = hundredths % 100;
    (hundredths / 100) as u16 + u16::from(odd > 0 && ctx.state.random.percent(odd as f32))
}

/// Those who wished for it thank whoever proposed it last, or else whoever finished it.
fn grant_wishes_for(ctx: &mut Context, site: &str, builder: Seat) {
    let proposal =
        ctx.state.town.calls(ctx.state.day).find(|(_, call)| matches!(call, Call::Propose(id) if id == site));
    let benefactor = proposal.map_or(builder, |(post, _)| post.seat);
    let wishes = ctx.state.town.affairs.wishes.iter();
    let wishers: Vec<Seat> = wishes
        .filter(|(_, wish)| matches!(wish, Wish::Site(id) if id == site))
        .map(|(&seat, _)| seat)
        .collect();
    for wisher in wishers {
        society::grant_wish(ctx, wisher, benefactor);
    }
}

fn finish_site(ctx: &mut Context, builder: Seat, id: Id<Construction>) -> Result<(), Refusal> {
    let construction = &ctx.data.holdout.constructions[id];
    ctx.state.town.sites[id.index()].built = true;
    for need in &construction.needs {
        let material = need.supply.id();
        for _ in 0..need.count {
            ctx.state.town.bank.remove(material).ok_or_else(|| ctx.lacks(Store::Bank, material))?;
            ctx.state.items_used += 1;
        }
    }
    ctx.state.town.bar_rivals(ctx.data);
    ctx.state.fill_well(construction.water.into());
    ctx.state[builder].count(Tally::Finished, 1);
    ctx.record(Story::Built { who: builder, site: construction.id.clone() });
    forum::mention(ctx, builder, Remark::Built { site: construction.id.clone() });
    ctx.emit(Audience::Town, Event::SiteFinished { site: construction.id.clone() });
    grant_wishes_for(ctx, &construction.id, builder);
    Ok(())
}

pub fn convert(ctx: &mut Context, seat: Seat, into: Id<Supply>) -> Outcome {
    let holdout = &ctx.data.holdout;
    let points = ctx.state.town.convert_cost(ctx.data, &ctx.query().factors(seat));
    ctx.spend(seat, points)?;
    let bank = &mut ctx.state.town.bank;
    holdout.supply_with(SupplyEffect::Scrap).and_then(|scrap| bank.remove(scrap)).ok_or(Refusal::NoScrap)?;
    bank.push(holdout.supplies.refer(into));
    ctx.state[seat].given += u32::from(points);
    let is_workshop = |site: &Site| {
        site.built && holdout.constructions[&site.kind].effect == Some(BuildingEffect::Workshop)
    };
    ctx.stand_at(seat, ctx.state.town.sites.iter().position(is_workshop).map_or(Spot::Bank, Spot::Site));
    Ok(LABOUR_TIME * points.into())
}

pub fn scan(ctx: &mut Context, seat: Seat) -> Outcome {
    ctx.state[seat].today.scanned = true;
    ctx.state[seat].count(Tally::Scans, 1);
    ctx.state.town.scans = ctx.state.town.scans.saturating_add(1);
    Ok(Minutes(15))
}

/// From inside, or from just outside.
pub fn move_gate(ctx: &mut Context, seat: Seat) -> Outcome {
    ctx.spend(seat, 1)?;
    let is_open = !ctx.state.town.gate_open;
    ctx.state.town.gate_open = is_open;
    ctx.state[seat].count(Tally::GatesShut, (!is_open).into());
    ctx.stand_at(seat, Spot::Gate);
    ctx.add_to_log(seat, if is_open { LoggedAction::OpenedGate } else { LoggedAction::ShutGate });
    ctx.emit(Audience::Town, Event::GateMoved { by: seat, is_open });
    Ok(Minutes(3))
}

/// The dance uses up the day's rites.
pub fn dance_for_rain(ctx: &mut Context, seat: Seat) -> Outcome {
    let dance = &ctx.rules.called_rain;
    ctx.state[seat].today.rites = u8::MAX;
    let rations = if ctx.state.random.percent(dance.chance) { dance.rations } else { 0 };
    ctx.state.fill_well(rations);
    ctx.tell(seat, Event::DancedForRain { rations });
    Ok(Minutes(30))
}

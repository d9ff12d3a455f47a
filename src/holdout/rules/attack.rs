//! The watch, the three waves, and the zombies that reach the doors.

use super::{Context, Outcome, health, scavenging};
use crate::data::{Factor, Minutes, Tally};
use crate::holdout::battle::{Approach, Battle, Stand, WAVES, Wave};
use crate::holdout::event::Audience;
use crate::holdout::generator::layout::Spot;
use crate::holdout::town::BreakIn;
use crate::holdout::{Citizen, DeathCause, Event, Seat, Side, WatchOrder};
use std::cmp::Reverse;

/// Zombies do not always pick the nearest door: each seems up to so many grids further off than it is.
const WANDERING: usize = 14;
/// A pack is from this share of the usual size, to as far above it.
const SMALLEST_PACK: f32 = 0.2;
/// After so many packs for each door, the rest are sent in larger ones.
const MOST_PACKS_A_DOOR: u32 = 8;

pub fn guard(ctx: &mut Context, seat: Seat, side: Side) -> Outcome {
    let today = &mut ctx.state[seat].today;
    (today.is_on_watch, today.keeps_vigil, today.post) = (true, true, side);
    ctx.stand_at(seat, Spot::Post(side));
    ctx.tell(seat, Event::TookPost(side));
    Ok(Minutes(2))
}

/// With no wall named, a watcher goes where the last wave is expected.
pub fn set_watch(ctx: &mut Context, seat: Seat, joins: bool) -> Outcome {
    let post = ctx.query().sighted_sides().map_or(Side::default(), |[.., last]| last);
    let today = &mut ctx.state[seat].today;
    (today.is_on_watch, today.post) = (joins, post);
    Ok(Minutes(2))
}

pub fn give_order(ctx: &mut Context, seat: Seat, order: WatchOrder) -> Outcome {
    if ctx.state.is_under_attack() {
        ctx.state[seat].today.next_order = Some(order);
    } else {
        ctx.state[seat].today.standing_order = order;
    }
    Ok(Minutes::ZERO)
}

/// Splits the attack into its waves. An open gate lets them all in there.
pub fn begin(ctx: &mut Context, attack: u32, walls: u32) {
    let rules = &ctx.data.holdout.life.night;
    let gate_was_open = ctx.state.town.gate_open;
    let [first, second] = rules.shares.map(|share| (u64::from(attack) * u64::from(share) / 100) as u32);
    let veer_chance = rules.veer_chance - f32::from(ctx.query().town_factors()[Factor::Foresight]);
    let mut waves = Vec::new();
    for (mut side, zombies) in ctx.state.wave_sides.into_iter().zip([first, second, attack - first - second])
    {
        if !waves.is_empty() && ctx.state.random.percent(veer_chance) {
            side = Side::ALL[(side as usize + 1 + ctx.state.random.below(3)) % Side::ALL.len()];
        }
        waves.insert(0, Approach { side: if gate_was_open { Side::South } else { side }, zombies });
    }
    let walls = if gate_was_open { 0 } else { walls };
    let battle = Battle {
        day: ctx.state.day,
        gate_was_open,
        walls,
        walls_left: walls,
        waves: Vec::new(),
        coming: waves.pop(),
    };
    ctx.state.town.affairs.battle = Some(battle);
    ctx.state.later_waves = waves;
}

/// The watch kills what it can, the walls stop what they can of the rest, and any others break in.
pub fn fight_wave(ctx: &mut Context) {
    let Some(mut battle) = ctx.state.town.affairs.battle.clone() else { return };
    let Some(approach) = battle.coming else { return };
    let mut seats = ctx.state.living(|it| it.today.is_on_watch && it.is_in_town() && !battle.gate_was_open);
    // People strike first, so that there is always something left for them to strike.
    seats.sort_by_key(|&seat| !ctx.state[seat].is_person());
    let mut wave =
        Wave { approach, watchers: Vec::new(), buildings: Vec::new(), rest: 0, broke_in: 0, climbers: None };
    for seat in seats {
        let stand = stand(ctx, seat, approach.side, approach.zombies - wave.kills(), battle.waves.is_empty());
        wave.watchers.push(stand);
    }

    battle.walls_left += wave.mended();
    let at_the_wall = approach.zombies - wave.kills();
    let absorbed = at_the_wall.min(battle.walls_left);
    battle.walls_left -= absorbed;
    wave.broke_in = at_the_wall - absorbed;
    credit_buildings(ctx, &mut wave, absorbed);
    seize_watchers(ctx, &mut wave);
    if wave.broke_in == 0 {
        wave.climbers = climb(ctx, &wave);
    }

    battle.waves.push(wave);
    battle.coming = ctx.state.later_waves.pop().filter(|_| battle.waves.len() < WAVES);
    ctx.state.town.affairs.battle = Some(battle);
    ctx.emit(Audience::Town, Event::Wave);
}

/// Carries out one watcher's order, against so many zombies. Everyone holds for the first wave.
fn stand(ctx: &mut Context, seat: Seat, side: Side, zombies: u32, is_first: bool) -> Stand {
    let today = &mut ctx.state[seat].today;
    let mut order =
        today.next_order.take().unwrap_or(if is_first { WatchOrder::Hold } else { today.standing_order });
    let is_at_wave = today.post == side;
    let watcher = ctx.query().watcher(ctx.query().town_factors(), &ctx.state[seat]);
    let has_nothing_to_throw = order == WatchOrder::Throw && watcher.effect_of(order, is_at_wave).1.is_none();
    if has_nothing_to_throw || (order == WatchOrder::Move && is_at_wave) {
        order = WatchOrder::Hold;
    }
    let (amount, supply) = watcher.effect_against(order, is_at_wave, zombies);
    let strength = watcher.strength();

    // Neither call can fail, since the supply was in the bag a moment ago.
    match (supply, order) {
        (Some(id), WatchOrder::Throw | WatchOrder::Mend) => _ = ctx.consume(seat, id),
        (Some(id), _) if amount > 0 => _ = scavenging::wear(ctx, seat, id),
        _ => {}
    }
    let citizen = &mut ctx.state[seat];
    citizen.given += amount / u32::from(ctx.data.holdout.life.score.kills_a_point.get());
    citizen.count(Tally::WatchKills, if order == WatchOrder::Mend { 0 } else { amount });
    match order {
        WatchOrder::Hold => {}
        WatchOrder::Move => citizen.today.post = side,
        WatchOrder::Throw => citizen.count(Tally::Throws, 1),
        WatchOrder::Mend => citizen.count(Tally::Mends, 1),
        WatchOrder::FallBack => {
            citizen.today.is_on_watch = false;
            citizen.life.edges.push((Factor::Door, strength.min(i16::MAX as u32) as i16));
            citizen.count(Tally::FallBacks, 1);
        }
    }
    let post = citizen.today.post;
    Stand { seat, post, order, amount, supply: supply.map(|id| ctx.supply_id(id)), was_seized: false }
}

/// Shares what the walls stopped among the buildings, by their defence.
fn credit_buildings(ctx: &Context, wave: &mut Wave, absorbed: u32) {
    let sites = ctx.state.town.sites.iter().enumerate();
    let defences: Vec<(u8, u32)> = sites.map(|(index, site)| (index as u8, site.defence(ctx.data))).collect();
    let defence = ctx.query().defence();
    let of_buildings = u64::from(absorbed) * u64::from(defence.buildings) / u64::from(defence.walls().max(1));
    let total = u64::from(defences.iter().map(|(_, defence)| defence).sum::<u32>().max(1));
    // Rounding the running total, and not each share, makes the shares add up.
    let (mut so_far, mut dealt) = (0, 0);
    for (index, defence) in defences.into_iter().filter(|&(_, defence)| defence > 0) {
        so_far += u64::from(defence);
        let due = (of_buildings * so_far / total) as u32;
        wave.buildings.extend((due > dealt).then_some((index, due - dealt)));
        dealt = due;
    }
    wave.rest = absorbed - dealt;
}

fn is_exposed(stand: &Stand, side: Side) -> bool {
    stand.post == side && !matches!(stand.order, WatchOrder::Mend | WatchOrder::FallBack)
}

fn seize_watchers(ctx: &mut Context, wave: &mut Wave) {
    let town_factors = ctx.query().town_factors();
    let Approach { side, zombies } = wave.approach;
    for stand in wave.watchers.iter_mut().filter(|it| is_exposed(it, side) && zombies > 0) {
        let risk = ctx.query().watcher(town_factors, &ctx.state[stand.seat]).risk(wave.broke_in > 0);
        stand.was_seized = ctx.state.random.percent(risk);
        if stand.was_seized {
            health::maul(ctx, stand.seat, DeathCause::Watch);
        }
    }
}

/// Those in town, in the order in which zombies from this side come to their doors.
fn doors_from(ctx: &mut Context, side: Side) -> Vec<Seat> {
    let plan = ctx.plan();
    let mut seats = ctx.state.living(Citizen::is_in_town);
    seats.sort_by_cached_key(|&seat| {
        side.depth_of(Spot::House(seat).pos(plan)) + ctx.state.random.below(WANDERING) as i32
    });
    seats
}

/// A few may climb a wall that holds, if nobody fights there. They come to one sleeper's door.
fn climb(ctx: &mut Context, wave: &Wave) -> Option<BreakIn> {
    let rules = &ctx.data.holdout.life.night;
    let Approach { side, zombies } = wave.approach;
    let town_factors = ctx.query().town_factors();
    let chance = rules.climb_chance * town_factors.added_to(Factor::Climbers, 100) as f32 / 100.0;
    if zombies == 0
        || wave.watchers.iter().any(|it| is_exposed(it, side))
        || !ctx.state.random.percent(chance)
    {
        return None;
    }
    let seat = doors_from(ctx, side).into_iter().find(|&seat| !ctx.state[seat].today.is_on_watch)?;
    let zombies = (u64::from(zombies) * u64::from(rules.climbers)).div_ceil(100).min(zombies.into()) as u32;
    if zombies > ctx.state[seat].door(ctx.rules, &ctx.query().factors(seat)) {
        health::maul(ctx, seat, DeathCause::Horde);
    }
    Some(BreakIn { seat, zombies })
}

/// Those that broke in go in packs to the doors nearest their breach, and on to the next once a door gives way. More
/// than a house keeps out kill its owner, and fewer terrify. Returns the doors with the most first.
pub fn storm_doors(ctx: &mut Context, battle: &Battle) -> Vec<BreakIn> {
    let (first, daily) = ctx.data.holdout.life.night.pack;
    let usual_pack = first + daily * f32::from(battle.day - 1);
    let town_factors = ctx.query().town_factors();
    let door_of = |it| Citizen::door(it, ctx.rules, &ctx.query().factors_with(town_factors, it));
    let doors: Vec<u32> = ctx.state.citizens.iter().map(door_of).collect();
    let mut at_door = vec![0; doors.len()];
    for wave in battle.waves.iter().filter(|wave| wave.broke_in > 0) {
        let mut seats = doors_from(ctx, wave.approach.side);
        let mut left = if seats.is_empty() { 0 } else { wave.broke_in };
        let least_pack = 1 + left / (MOST_PACKS_A_DOOR * seats.len().max(1) as u32);
        while left > 0 {
            let holds = |seat: &Seat| at_door[seat.index()] <= doors[seat.index()];
            if seats.iter().any(holds) {
                seats.retain(holds);
            }
            for seat in &seats {
                let share = SMALLEST_PACK + 2.0 * (1.0 - SMALLEST_PACK) * ctx.state.random.fraction();
                let pack = ((usual_pack * share) as u32).max(least_pack).min(left);
                at_door[seat.index()] += pack;
                left -= pack;
            }
        }
    }

    let reached = ctx.state.seats().zip(at_door).filter(|&(_, zombies)| zombies > 0);
    let mut break_ins: Vec<BreakIn> = reached.map(BreakIn::from).collect();
    // Those with the fewest die last.
    break_ins.sort_by_key(|it| Reverse(it.zombies));
    for &BreakIn { seat, zombies } in &break_ins {
        if zombies > doors[seat.index()] {
            health::kill(ctx, seat, DeathCause::Horde);
        } else {
            ctx.state[seat].terrified = true;
            ctx.state[seat].count(Tally::Sieges, 1);
        }
    }
    break_ins
}

//! Going through a great ruin.

use super::movement::{allow_retreat, is_held, step_time};
use super::{Context, Outcome, health, scavenging, scenes};
use crate::base::{BlockPos, Dir, GridPos};
use crate::data::{Factor, Minutes, SupplyEffect, Tally};
use crate::holdout::generator::layout::{RUIN_STAIR, RuinShape};
use crate::holdout::life::Survey;
use crate::holdout::{Event, Place, Refusal, Seat};

pub fn enter(ctx: &mut Context, seat: Seat) -> Outcome {
    let zone = ctx.state.zone_of(seat);
    let was_held = is_held(ctx, zone);
    let usual = if ctx.state[zone].maze.is_some() {
        ctx.data.holdout.life.maze.air
    } else {
        ctx.rules.great_ruin.air
    };
    let air = ctx.query().factors(seat).added_to(Factor::Air, usual.into()).min(u16::MAX.into()) as u16;
    ctx.spend(seat, 1)?;
    scenes::forget(ctx, seat);
    let citizen = &mut ctx.state[seat];
    citizen.place = Place::Ruin(zone);
    citizen.pos = RUIN_STAIR.step(Dir::N);
    citizen.today.air = air;
    citizen.today.is_camping = false;
    citizen.count(Tally::Delves, 1);
    look_round(ctx, seat, zone);
    if was_held {
        allow_retreat(ctx, zone);
    }
    ctx.tell(seat, Event::EnteredRuin { air });
    Ok(Minutes(5))
}

/// Adds what is lit, and the walls round it, to the citizen's survey of a maze.
fn look_round(ctx: &mut Context, seat: Seat, zone: BlockPos) {
    let Some(maze) = &ctx.state[zone].maze else { return };
    let lit = maze.flood(ctx.state[seat].pos, ctx.query().sight(&ctx.query().factors(seat)));
    let edges = lit.into_iter().flat_map(|(pos, _)| pos.around(1));
    let seen: Vec<(GridPos, bool)> = edges.map(|pos| (pos, maze.floor.contains(pos))).collect();
    let survey = &mut ctx.state[seat].life.survey;
    survey.take_if(|it| it.zone != zone);
    let survey =
        survey.get_or_insert_with(|| Survey { zone, seen: Default::default(), floor: Default::default() });
    for (pos, is_floor) in seen {
        survey.seen.insert(pos);
        if is_floor {
            survey.floor.insert(pos);
        }
    }
}

/// A locked door takes a key, and each step takes air. A step into a zombie is a blow.
pub fn step(ctx: &mut Context, seat: Seat, zone: BlockPos, to: GridPos) -> Outcome {
    let in_the_way =
        ctx.state[zone].maze.as_ref().and_then(|it| it.zombies.iter().position(|&pos| pos == to));
    if let Some(index) = in_the_way {
        let kills = scavenging::strike(ctx, seat)?.min(1);
        if let Some(maze) = ctx.state[zone].maze.as_mut().filter(|_| kills > 0) {
            maze.zombies.remove(index);
        }
        ctx.state[seat].count(Tally::Kills, kills.into());
        ctx.tell(seat, Event::Fought { kills });
    } else {
        unlock(ctx, seat, zone, to)?;
        ctx.state[seat].pos = to;
        look_round(ctx, seat, zone);
    }
    let has_left = ctx.state[seat].pos == RUIN_STAIR;
    let struggle = if has_left { 0 } else { move_zombies(ctx, seat, zone) };

    let citizen = &mut ctx.state[seat];
    citizen.today.air = citizen.today.air.saturating_sub(1).saturating_sub(struggle);
    let is_out_of_air = citizen.today.air == 0 && !has_left;
    if is_out_of_air || has_left {
        citizen.place = Place::Desert(zone);
        citizen.pos = zone.centre().step(Dir::S);
    }
    if is_out_of_air {
        let dropped = std::mem::take(&mut citizen.bag);
        ctx.state[zone].rooms[0].loot.append(dropped);
        ctx.tell(seat, Event::RanOutOfAir);
        health::wound(ctx, seat);
    }
    Ok(step_time(ctx, seat))
}

fn unlock(ctx: &mut Context, seat: Seat, zone: BlockPos, door: GridPos) -> Result<(), Refusal> {
    if let Some(room) = RuinShape::of(ctx.state[zone].maze.as_ref()).room_with_door(door)
        && ctx.state[zone].rooms.get(room).is_some_and(|it| it.locked)
    {
        let key = ctx.state[seat].bag.first_id_with(ctx.data, SupplyEffect::Key);
        ctx.consume(seat, key.ok_or(Refusal::DoorLocked)?)?;
        ctx.state[zone].rooms[room].locked = false;
        ctx.tell(seat, Event::UnlockedDoor);
    }
    Ok(())
}

/// Half the time, each that hears the citizen comes a step nearer, or seizes them if it is beside them. So they can
/// be outrun. Returns the air that is lost.
fn move_zombies(ctx: &mut Context, seat: Seat, zone: BlockPos) -> u16 {
    let rules = &ctx.data.holdout.life.maze;
    let Some(mut maze) = ctx.state[zone].maze.take() else { return 0 };
    let heard = maze.flood(ctx.state[seat].pos, rules.hearing.into());
    let mut is_seized = false;
    for index in 0..maze.zombies.len() {
        let zombie = maze.zombies[index];
        let Some(&(_, steps)) = heard.iter().find(|(pos, _)| *pos == zombie) else { continue };
        if !ctx.state.random.percent(50.0) {
            continue;
        }
        let is_nearer = |&&(pos, from_there): &&(GridPos, u32)| {
            from_there + 1 == steps && pos.steps_to(zombie) == 1 && !maze.zombies.contains(&pos)
        };
        if steps <= 1 {
            is_seized = true;
        } else if let Some(&(pos, _)) = heard.iter().find(is_nearer) {
            maze.zombies[index] = pos;
        }
    }
    ctx.state[zone].maze = Some(maze);
    if !is_seized {
        return 0;
    }
    let (air, wound_chance) = rules.struggle;
    ctx.tell(seat, Event::Struggled { air });
    if ctx.state.random.percent(wound_chance) && !ctx.state[seat].wounded {
        health::wound(ctx, seat);
    }
    air
}

//! Walking, crossing zones and leading a party.

use super::{Context, Outcome, forum, health, ruin, scenes, society, supplies};
use crate::base::{BlockPos, Dir};
use crate::data::{Factor, Minutes, SupplyEffect, Tally};
use crate::holdout::affairs::Story;
use crate::holdout::generator::layout::{self, Spot, StepKind};
use crate::holdout::town::Remark;
use crate::holdout::{Event, Landmark, Place, Refusal, Seat, State, Thirst};

pub const MAX_FOLLOWERS: usize = 4;
const STEP_TIME: Minutes = Minutes(1);
const GATE_TIME: Minutes = Minutes(3);
const ZONE_TIME: Minutes = Minutes(16);
/// The fewest zombies that are worth telling the town of.
const NOTABLE_HORDE: u16 = 7;
/// What freeing a pinned citizen counts as, on the roll.
const RESCUE_CREDIT: u32 = 8;

pub fn step(ctx: &mut Context, seat: Seat, dir: Dir) -> Outcome {
    let to = ctx.state[seat].pos.step(dir);
    let time = match layout::step_kind(ctx.state[seat].place, to, ctx.state.bounds) {
        StepKind::OutOfTown => return leave_town(ctx, seat),
        StepKind::IntoTown => return enter_town(ctx, seat),
        StepKind::InRuin(zone) => return ruin::step(ctx, seat, zone, to),
        StepKind::OverBorder(way) => {
            cross_border(ctx, seat, way)?;
            // Alone, one who walks has paid for the zone step by step.
            if ctx.state.sharing.is_some() { ZONE_TIME } else { STEP_TIME }
        }
        StepKind::Plain => step_time(ctx, seat),
    };
    ctx.state[seat].pos = to;
    let place = ctx.state[seat].place;
    for follower in ctx.state.followers(seat) {
        if ctx.state[follower].pos.steps_to(to) > 2 {
            let behind = to.step(dir.opposite().turned(i32::from(follower.0 % 5) - 2));
            ctx.state[follower].pos = if ctx.query().is_walkable(place, behind) { behind } else { to };
        }
    }
    Ok(time)
}

/// A person's steps are free in a shared town, so that their screen can show each at once.
pub fn step_time(ctx: &Context, seat: Seat) -> Minutes {
    if ctx.state.sharing.is_some() && ctx.state[seat].is_person() { Minutes::ZERO } else { STEP_TIME }
}

/// A leader, and then their followers.
fn party(state: &State, leader: Seat) -> Vec<Seat> {
    std::iter::once(leader).chain(state.followers(leader)).collect()
}

pub fn follow(ctx: &mut Context, seat: Seat, leader: Option<Seat>) -> Outcome {
    ctx.state[seat].today.leader = leader;
    if let Some(leader) = leader {
        society::befriend(ctx, seat, leader);
        forum::mention(ctx, seat, Remark::Follows(leader));
        ctx.tell(leader, Event::GainedFollower(seat));
    }
    Ok(STEP_TIME)
}

pub fn leave_town(ctx: &mut Context, seat: Seat) -> Outcome {
    let followers = ctx.state.followers(seat).len();
    ctx.state[seat].count(Tally::Led, followers as u32);
    bring_to_gate(ctx, seat);
    Ok(GATE_TIME)
}

/// Puts a citizen and their followers just outside it.
pub fn bring_to_gate(ctx: &mut Context, seat: Seat) {
    let zone = ctx.state.bounds.town_zone();
    arrive(ctx, seat, &party(ctx.state, seat), zone);
    ctx.state[seat].pos = zone.centre().step(Dir::S);
}

/// What each has seen goes on the town's map, unless the map has newer word of that zone.
pub fn enter_town(ctx: &mut Context, seat: Seat) -> Outcome {
    let plan = ctx.plan();
    for member in party(ctx.state, seat) {
        let citizen = &mut ctx.state[member];
        citizen.place = Place::Town;
        citizen.pos = Spot::Gate.doorstep(plan);
        citizen.today.leader = None;
        citizen.today.is_camping = false;
        let notes = std::mem::take(&mut *citizen.notes);
        let map = &mut ctx.state.town.map;
        for (zone, note) in notes {
            if !map.get(&zone).is_some_and(|known| known.is_newer_than(&note)) {
                map.insert(zone, note);
            }
        }
    }
    Ok(GATE_TIME)
}

/// Moves a citizen to the next zone, with the followers who will come. One who is pinned flees, alone.
pub fn cross_border(ctx: &mut Context, seat: Seat, dir: Dir) -> Outcome {
    let from = ctx.state.zone_of(seat);
    let to = from.step(dir);
    let is_fleeing = ctx.query().is_pinned(seat);
    let was_held = is_held(ctx, from);
    let parting_note = ctx.query().note(from);
    ctx.spend(seat, 1)?;

    let mut party = vec![seat];
    for follower in ctx.state.followers(seat) {
        let comes =
            !is_fleeing && will_follow_to(ctx, follower, to) && pay_for_crossing(ctx, follower).is_ok();
        if comes {
            party.push(follower);
        } else {
            ctx.state[follower].today.leader = None;
            ctx.tell(seat, Event::LostFollower(follower));
        }
    }
    for &member in &party {
        ctx.state[member].notes.insert(from, parting_note.clone());
    }
    arrive(ctx, seat, &party, to);
    if was_held {
        allow_retreat(ctx, from);
    }
    if is_fleeing {
        ctx.state[seat].count(Tally::Fled, 1);
        let chance = ctx.query().factors(seat).chance(Factor::Fleeing, ctx.rules.flee_wound_chance);
        if ctx.state.random.percent(chance) {
            health::wound(ctx, seat);
        }
    }
    if ctx.query().is_pinned(seat) {
        ctx.tell(seat, Event::Pinned { zombies: ctx.state[to].zombies, control: ctx.query().control(to) });
    }
    Ok(ZONE_TIME)
}

/// A follower is not led further than they could walk home from.
fn will_follow_to(ctx: &Context, follower: Seat, to: BlockPos) -> bool {
    let bounds = ctx.state.bounds;
    let way_home = bounds.distance_home(to);
    ctx.state[follower].points_in_reach(ctx.data, &ctx.query().factors(follower)) > way_home
        || way_home < bounds.distance_home(ctx.state.zone_of(follower))
}

/// A follower with no action points drinks or eats on the march.
fn pay_for_crossing(ctx: &mut Context, follower: Seat) -> Result<(), Refusal> {
    for effect in [SupplyEffect::Water, SupplyEffect::Food] {
        let citizen = &ctx.state[follower];
        let wants_it = match effect {
            SupplyEffect::Water => !citizen.today.drank || citizen.thirst != Thirst::Quenched,
            _ => !citizen.today.ate,
        };
        let carried = citizen.bag.first_id_with(ctx.data, effect);
        if let Some(id) = carried
            && wants_it
            && citizen.action_points == 0
        {
            supplies::use_supply(ctx, follower, id)?;
        }
    }
    ctx.spend(follower, 1)
}

pub fn is_held(ctx: &Context, zone: BlockPos) -> bool {
    ctx.query().control(zone) >= ctx.state[zone].zombies
}

fn pinned_in(ctx: &Context, zone: BlockPos) -> Vec<Seat> {
    let mut seats = ctx.state.living(|it| it.place == Place::Desert(zone));
    seats.retain(|&seat| ctx.query().is_pinned(seat));
    seats
}

/// Without this, the last to leave a zone that was held would always be trapped by the others' going.
pub fn allow_retreat(ctx: &mut Context, zone: BlockPos) {
    for seat in pinned_in(ctx, zone) {
        ctx.state[seat].today.may_retreat = true;
        ctx.tell(seat, Event::LeftBehind);
    }
}

/// Puts a party in a zone, which may free those pinned there.
fn arrive(ctx: &mut Context, leader: Seat, party: &[Seat], zone: BlockPos) {
    let note = ctx.query().note(zone);
    let were_pinned = pinned_in(ctx, zone);
    let distance = ctx.state.bounds.distance_home(zone) as u32;
    for &seat in party {
        scenes::forget(ctx, seat);
        let citizen = &mut ctx.state[seat];
        let farthest = citizen.life.tallies.entry(Tally::Farthest).or_default();
        *farthest = distance.max(*farthest);
        citizen.count(Tally::Zones, distance.min(1));
        citizen.place = Place::Desert(zone);
        citizen.pos = layout::standing_pos(zone, seat.0.into());
        citizen.today.is_camping = false;
        citizen.today.is_on_watch = false;
        citizen.today.may_retreat = false;
        citizen.notes.insert(zone, note.clone());
    }
    for seat in were_pinned {
        if !ctx.query().is_pinned(seat) {
            ctx.state[leader].given += RESCUE_CREDIT;
            ctx.state[leader].count(Tally::Rescues, 1);
            ctx.record(Story::Rescue { who: leader, other: seat });
            society::befriend(ctx, seat, leader);
            forum::mention(ctx, seat, Remark::Thanks(leader));
            ctx.tell(seat, Event::Relieved { by: leader });
        }
    }
    if !ctx.state.town.map.contains_key(&zone)
        && let Some(&reporter) = party.iter().find(|&&seat| !ctx.state[seat].is_person())
    {
        report_discovery(ctx, reporter, zone);
    }
}

/// A ruin or a horde is told on the forum, and goes on the town's map at once.
fn report_discovery(ctx: &mut Context, seat: Seat, zone: BlockPos) {
    let zombies = ctx.state[zone].zombies;
    let remark = match ctx.state[zone].landmark() {
        Some(Landmark::Ruin(ruin)) => Remark::SawRuin { ruin: ruin.name().into(), zone },
        Some(Landmark::GreatRuin) => Remark::SawGreatRuin { zone },
        _ if zombies >= NOTABLE_HORDE => Remark::SawHorde { zombies, zone },
        _ => return,
    };
    forum::mention(ctx, seat, remark);
    forum::put_on_map(ctx, zone);
}

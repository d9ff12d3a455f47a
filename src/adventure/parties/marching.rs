//! How a party in play moves: a point goes along its way, and its members keep up with that.

use super::assault;
use super::folding::{self, CAMP_REACH};
use crate::adventure::actors::{Actor, ActorId, Mood};
use crate::adventure::context::{Context, Reader};
use crate::adventure::gates;
use crate::base::{Dir, GridPos};
use crate::campaign::{Party, PartyId, Rank};
use crate::data::{Habit, Role};

/// A party goes on only while one of it is this near to its point.
const KEEPING_UP: i32 = 2;
/// How far behind its first ranks a captain stays in an assault.
const CAPTAINS_LEEWAY: i32 = 5;
/// A warband lies down or gets up only when the hero is further off than this.
const UNDISTURBED: i32 = 12;
/// A warband stops this far short of a place that has people, if it has no business there.
const STANDOFF: i32 = 8;

pub(super) fn tick(cx: &mut Context, turn: u64) {
    let in_play = cx.state.campaign.parties().iter().filter(|party| party.afield > 0);
    let moving: Vec<PartyId> =
        in_play.clone().filter(|it| moves_on(cx.read(), it, turn)).map(|it| it.id).collect();
    let warbands = in_play.filter(|party| party.role.is_warband());
    let bedtimes: Vec<_> = warbands.map(|party| (party.id, folding::sleeps_now(cx.read(), party))).collect();
    for id in moving {
        if let Some(party) = cx.state.campaign.party_mut(id) {
            party.progress += 1;
        }
    }
    for (party, is_bedtime) in bedtimes {
        sleep_or_wake(cx, party, is_bedtime);
    }
}

fn moves_on(cx: Reader, party: &Party, turn: u64) -> bool {
    let campaign = &cx.state.campaign;
    let is_storming = assault::involves(cx, party.id);
    let pace = if is_storming { 100 } else { u64::from(cx.data.parties[&party.kind].pace) };
    let is_time = (turn + 1) * pace / 100 > turn * pace / 100 && (is_storming || !campaign.is_night(cx.data));
    if !is_time || party.has_halted() || cx.state.dealings.following(party.id).is_some() {
        return false;
    }
    let Some(next) = party.way(cx.world).map(|way| way.grid(party.progress + 1)) else { return false };
    let is_shut_out = || {
        let mut living = cx.world.places.iter().filter(|place| !cx.state.inhabitants(place).is_fallen());
        living.any(|place| place.rect.grown(STANDOFF).contains(next))
    };
    let mut members = cx.state.actors.creatures().filter(|actor| actor.is_in(party.id));
    let is_fighting = members.clone().any(|actor| matches!(actor.mood, Mood::Hunting(_)));
    members.any(|actor| actor.pos().steps_to(next) <= KEEPING_UP + 1)
        && (is_storming || !(is_fighting || party.role.is_warband() && is_shut_out()))
}

fn sleep_or_wake(cx: &mut Context, party: PartyId, is_bedtime: bool) {
    let hero = cx.state.hero_pos();
    let data = cx.data;
    let sleeps = |actor: &Actor| {
        !actor.has_rank(Rank::Stores) && actor.species(data).is_some_and(|it| !it.has(Habit::Sleepless))
    };
    let members = cx.state.actors.creatures_mut().filter(|actor| actor.is_in(party));
    for actor in members.filter(|actor| actor.pos().steps_to(hero) > UNDISTURBED && sleeps(actor)) {
        match actor.mood {
            Mood::Idle if is_bedtime => actor.calm(Mood::Asleep),
            Mood::Asleep if !is_bedtime => actor.calm(Mood::Idle),
            _ => {}
        }
    }
}

/// The doorstep that one whose party is no more makes for, in a place, so as to go indoors.
pub(super) fn lodging_of(cx: Reader, actor: &Actor) -> Option<GridPos> {
    let buildings = &cx.world.place_at(actor.pos()).filter(|_| actor.is_friend(cx.data))?.layout.buildings;
    buildings.iter().map(|building| building.door.step(Dir::S)).min_by_key(|step| step.steps_to(actor.pos()))
}

/// Where a member with nothing to fight should be making for. None if it is near enough.
pub fn goal_of(cx: Reader, actor: &Actor) -> Option<GridPos> {
    let Some(party) = cx.state.campaign.party(actor.membership?.party) else { return lodging_of(cx, actor) };
    let goal = folding::rally_point(cx, party);
    let is_leader = actor.has_rank(Rank::Leader);
    let is_storming = assault::involves(cx, party.id);
    let leeway = match party.role {
        _ if cx.state.dealings.following(party.id).is_some() => KEEPING_UP,
        Role::Guards => KEEPING_UP + 1,
        Role::Host if is_storming && is_leader && party.afield > 1 => CAPTAINS_LEEWAY,
        Role::Host if is_storming => 1,
        Role::Host | Role::Raiders if party.has_halted() => CAMP_REACH,
        _ if is_leader => 0,
        _ => KEEPING_UP,
    };
    (actor.pos().steps_to(goal) > leeway || is_walled_off(cx, actor.pos(), goal)).then_some(goal)
}

fn is_walled_off(cx: Reader, from: GridPos, to: GridPos) -> bool {
    let inside =
        |pos| cx.world.place_at(pos).filter(|place| !place.rect.on_border(pos)).map(|place| place.id);
    inside(from) != inside(to)
}

/// A member opens a gate that is beside it and in its way. No warband can open that of a place with people.
pub fn open_gate_toward(cx: &mut Context, id: ActorId, goal: GridPos) {
    let actor = &cx.state.actors[id];
    let Some(gate) = actor.pos().around(KEEPING_UP).find(|&pos| cx.map.is_shut(pos)) else { return };
    let is_free_to = |place| actor.is_friend(cx.data) || cx.state.inhabitants(place).is_fallen();
    let is_in_the_way = cx.map.is_shut(goal) || is_walled_off(cx.read(), actor.pos(), goal);
    if is_in_the_way && cx.world.place_at(gate).is_some_and(is_free_to) {
        gates::open(cx, gate);
    }
}

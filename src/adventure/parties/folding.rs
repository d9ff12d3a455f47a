//! A party's members become actors as the hero comes near, and are folded away again with their wounds.

use super::{Membership, assault, escort};
use crate::adventure::actors::{Actor, ActorId, Mood, movement};
use crate::adventure::context::{Context, Reader};
use crate::adventure::population::{Placement, folding};
use crate::base::GridPos;
use crate::campaign::{Member, Party, PartyId, Rank};
use crate::data::{Habit, Role, TileKind};

/// A party comes into play this near to the hero, which is beyond sight.
const UNFOLD_DISTANCE: i32 = 48;
/// A member is folded away beyond this, which is inside the live window.
const FOLD_DISTANCE: i32 = 58;
/// Members are put within this many grids of where their party is.
pub const CAMP_REACH: i32 = 6;
/// A warband is not put in play nearer than this to the hero: on the march, and in its camp.
const MARCH_CLEARANCE: i32 = 24;
const CAMP_CLEARANCE: i32 = 3;
/// Stores stand at least this far apart, so that one blast does not have them all.
const STORES_APART: i32 = 5;

/// Tells the campaign how many of a party are in play.
pub(super) fn recount(cx: &mut Context, id: PartyId) {
    let is_counted = |actor: &&Actor| actor.is_in(id) && !actor.has_rank(Rank::Stores);
    let afield = cx.state.actors.creatures().filter(is_counted).count();
    if let Some(party) = cx.state.campaign.party_mut(id) {
        party.afield = afield as u8;
    }
}

/// Folds away each member of a party that `goes` accepts, and returns whether there were any. Their parties count as in
/// play until they are next settled, so that a death in this same action is still reckoned with.
pub fn fold_where(cx: &mut Context, goes: impl Fn(&Actor) -> bool) -> bool {
    let going = cx.state.actors.select(|actor| actor.membership.is_some() && !actor.is_ally() && goes(actor));
    for &id in &going {
        fold(cx, id);
    }
    !going.is_empty()
}

/// The same, and hands their parties back to the campaign at once.
pub fn hand_back(cx: &mut Context, goes: impl Fn(&Actor) -> bool) {
    if fold_where(cx, goes) {
        super::settle(cx);
    }
}

pub(super) fn fold_distant(cx: &mut Context) {
    let hero = cx.state.hero_pos();
    hand_back(cx, |actor| actor.pos().steps_to(hero) > FOLD_DISTANCE);
}

fn fold(cx: &mut Context, id: ActorId) -> Option<()> {
    let Membership { party, rank, .. } = cx.state.actors[id].membership?;
    if rank == Rank::Leader {
        escort::release(cx, party);
    }
    // An arsonist goes back over the wall.
    let member = folding::fold(cx, id).filter(|_| rank != Rank::Arsonist)?;
    cx.state.campaign.party_mut(party)?.members.push(Member { rank, ..member });
    Some(())
}

/// Where a party's members gather.
pub(super) fn rally_point(cx: Reader, party: &Party) -> GridPos {
    if cx.state.dealings.following(party.id).is_some() { cx.state.hero_pos() } else { party.pos(cx.world) }
}

pub(super) fn unfold_near(cx: &mut Context, placement: Placement) {
    if cx.state.peace {
        return;
    }
    let hero = cx.state.hero_pos();
    let is_due = |party: &&Party| {
        !party.members.is_empty() && rally_point(cx.read(), party).steps_to(hero) <= UNFOLD_DISTANCE
    };
    for party in cx.state.campaign.parties().iter().filter(is_due).cloned().collect::<Vec<_>>() {
        unfold(cx, &party, placement);
    }
}

/// The grids that a party's members could be put on, with gaps between the first of them.
fn spots_for(cx: Reader, party: &Party, around: GridPos, placement: Placement) -> Vec<GridPos> {
    let place = cx.world.place_at(around);
    let is_warband = party.role.is_warband();
    let is_passing_through = is_warband && place.is_some_and(|it| it.id != party.to);
    // One that is on the move can wait until the hero is not looking.
    let may_be_seen = party.has_halted() || (placement == Placement::InSight && !is_warband);
    if is_passing_through || (!may_be_seen && cx.map.is_visible(around)) {
        return Vec::new();
    }
    let clearance = match (is_warband, party.has_halted()) {
        (false, _) => 0,
        (true, true) => CAMP_CLEARANCE,
        (true, false) => MARCH_CLEARANCE,
    };
    let mut spots = movement::reachable_spots(cx, around, CAMP_REACH);
    spots.retain(|&pos| {
        cx.world.place_at(pos).map(|it| it.id) == place.map(|it| it.id)
            && (may_be_seen || !cx.map.is_visible(pos))
            && pos.steps_to(cx.state.hero_pos()) >= clearance
            && !matches!(cx.map.kind(pos), TileKind::Gate | TileKind::WayDown)
    });
    if is_warband && party.has_halted() {
        spots.sort_by_key(|pos| (pos.x + pos.y) % 2 != 0);
    }
    spots
}

fn unfold(cx: &mut Context, party: &Party, placement: Placement) {
    let around = rally_point(cx.read(), party);
    let mut members = party.members.clone();
    members.sort_by_key(|member| member.rank != Rank::Leader);
    let (mut left, fighters): (Vec<Member>, Vec<Member>) =
        members.into_iter().partition(|member| member.rank == Rank::Stores);
    pitch_stores(cx, party, &mut left);
    let mut spots =
        if fighters.is_empty() { Vec::new() } else { spots_for(cx.read(), party, around, placement) };
    spots.reverse();
    for member in fighters {
        match spots.pop() {
            Some(pos) => enter(cx, party, &member, pos),
            None => left.push(member),
        }
    }
    if let Some(party) = cx.state.campaign.party_mut(party.id) {
        party.members = left;
    }
    recount(cx, party.id);
}

/// Puts stores at the back of a siege's camp, off the road. Those for which there is no room stay in `stores`.
fn pitch_stores(cx: &mut Context, party: &Party, stores: &mut Vec<Member>) {
    let Some(siege) = cx.state.campaign.siege_by(party.id).filter(|_| !stores.is_empty()) else { return };
    let Some(camp) = party.way(cx.world).map(|way| way.grid(siege.camp)) else { return };
    if camp.steps_to(cx.state.hero_pos()) > UNFOLD_DISTANCE {
        return;
    }
    let gate = siege.gate_pos(cx.world);
    let mut spots = movement::reachable_spots(cx.read(), camp, CAMP_REACH);
    spots.sort_by_key(|&pos| (cx.map.kind(pos) != TileKind::Road, (pos.distance(gate) * 10.0) as u32));
    while let Some(&pos) = spots.last()
        && let Some(member) = stores.pop()
    {
        enter(cx, party, &member, pos);
        spots.retain(|other| other.steps_to(pos) >= STORES_APART);
    }
}

pub(super) fn enter(cx: &mut Context, party: &Party, member: &Member, pos: GridPos) {
    let is_marching_warband = party.role.is_warband() && cx.state.campaign.siege_by(party.id).is_none();
    let cap = if is_marching_warband { cx.read().danger_at(pos.block()).max(1) } else { u8::MAX };
    let level = party.level.min(cap);
    let is_angered = cx.state.dealings.has(party.id, |it| it.is_robbed);
    let is_asleep = sleeps_now(cx.read(), party) && !cx.data.species[&member.species].has(Habit::Sleepless);
    let captain = party.captain.filter(|_| member.rank == Rank::Leader);
    let actor = folding::unfold(cx, member, level, pos);
    actor.membership = Some(Membership { party: party.id, rank: member.rank, captain, level });
    actor.is_captain = captain.is_some() && party.role == Role::Host;
    actor.is_angered = is_angered;
    if is_asleep && member.rank != Rank::Stores {
        actor.calm(Mood::Asleep);
    }
}

/// Warbands sleep by night, unless they are making an assault.
pub(super) fn sleeps_now(cx: Reader, party: &Party) -> bool {
    party.role.is_warband() && cx.state.campaign.is_night(cx.data) && !assault::involves(cx, party.id)
}

//! Parties that follow the hero: travellers under escort, and patrols that have been paid to come along.

use super::PartyEvent;
use crate::adventure::actors::{Actor, movement};
use crate::adventure::context::{Context, Reader};
use crate::adventure::hero::growth;
use crate::adventure::town::services;
use crate::adventure::{State, news, war};
use crate::base::along_curve;
use crate::campaign::{Minute, Party, PartyId, Rank};
use crate::data::Role;
use serde::{Deserialize, Serialize};

/// Nobody pays for an escort of fewer grids than this.
const SHORTEST_ESCORT: u32 = 100;
/// An escort may take this long for each grid of the way, and this long besides.
const MINUTES_A_GRID: Minute = 3;
const GRACE: Minute = 10 * 60;
/// How long a patrol stays with the hero.
const PATROL_MINUTES: Minute = 10 * 60;
/// The chance in percent that raiders hear of an escorted party, and wait for it.
const AMBUSH_CHANCE: f32 = 60.0;
/// The turns of blessing that pilgrims give for an escort.
pub const PILGRIMS_BLESSING: i32 = 900;
/// An escort is worth the experience of so many kills at the party's level.
const KILLS_WORTH: f32 = 3.0;
/// One who has fallen this far behind, out of sight, finds a way to catch up.
const STRAGGLING: i32 = 10;
const CATCH_UP_REACH: i32 = 5;

/// The terms on which a party follows the hero.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Following {
    pub until: Minute,
    /// If all of `size` arrive.
    pub pay: u32,
    pub size: u8,
}

/// The one party that is following the hero, if any.
pub fn followers(state: &State) -> Option<(&Party, Following)> {
    state.dealings.met.iter().find_map(|(&id, it)| Some((state.campaign.party(id)?, it.following?)))
}

/// None for a party that has no use for the hero's company.
pub fn terms(cx: Reader, party: &Party) -> Option<Following> {
    let now = cx.state.clock.minutes();
    let size = party.strength() as u8;
    if cx.state.dealings.has(party.id, |it| it.has_followed) {
        return None;
    }
    if party.role == Role::Patrol {
        return Some(Following { until: now + PATROL_MINUTES, pay: 0, size });
    }
    let grids = party.halt.saturating_sub(party.progress);
    let rules = &cx.data.campaign;
    let pay = match party.role {
        Role::Caravan => rules.gold(rules.dealings.escort * grids as f32 / 100.0, party.level),
        _ => 0,
    };
    let until = now + Minute::from(grids) * MINUTES_A_GRID + GRACE;
    (party.role.is_traffic() && grids >= SHORTEST_ESCORT).then_some(Following { until, pay, size })
}

pub fn begin(cx: &mut Context, id: PartyId) -> Option<()> {
    let party = cx.state.campaign.party(id)?;
    let following = terms(cx.read(), party)?;
    let &Party { role, to, .. } = party;
    let is_road_clear = cx.state.campaign.warband_ahead(cx.world, party).is_none();
    let acquaintance = cx.state.dealings.with(id);
    acquaintance.following = Some(following);
    acquaintance.has_followed = true;
    cx.emit(PartyEvent::FellIn { role, to });
    if role != Role::Patrol {
        news::put_on_map(cx, to);
        if is_road_clear && cx.state.random.percent(AMBUSH_CHANCE) {
            war::change(cx, |campaign, situation| campaign.lay_ambush(situation, id));
        }
    }
    Some(())
}

fn leader_of(state: &State, id: PartyId) -> Option<&Actor> {
    state.actors.creatures().find(|actor| actor.is_in(id) && actor.has_rank(Rank::Leader))
}

/// A party that was following the hero goes back to its own way.
pub fn release(cx: &mut Context, id: PartyId) -> Option<()> {
    cx.state.dealings.met.get_mut(&id)?.following.take()?;
    let pos = leader_of(cx.state, id)?.pos();
    let party = cx.state.campaign.party_mut(id)?;
    party.progress = party.way(cx.world)?.index_nearest(pos);
    let role = party.role;
    cx.emit(PartyEvent::WentOnAlone(role));
    Some(())
}

/// A lawful party has lost its leader, and scatters.
pub(super) fn lose(cx: &mut Context, id: PartyId) {
    let hero = cx.state.hero_pos();
    let is_with_hero = cx.state.dealings.following(id).is_some();
    if let Some(party) = cx.state.campaign.party_mut(id).filter(|_| is_with_hero) {
        party.progress = party.way(cx.world).map_or(0, |way| way.index_nearest(hero));
    }
    war::change(cx, |campaign, situation| campaign.lose(situation.world, id, None));
    if is_with_hero {
        news::learn_latest(cx);
    }
}

/// Keeps a party with the hero, until its time is up or it has arrived.
pub(super) fn keep_up(cx: &mut Context, id: PartyId) -> Option<()> {
    let following = cx.state.dealings.following(id)?;
    if following.until <= cx.state.clock.minutes() {
        return release(cx, id);
    }
    let hero = cx.state.hero_pos();
    let straggles =
        |actor: &Actor| actor.is_in(id) && actor.pos().steps_to(hero) > STRAGGLING && !cx.map.shows(actor);
    for straggler in cx.state.actors.select(|actor| straggles(actor) && actor.is_unwary()) {
        let from = cx.state.actors[straggler].pos();
        let spots = movement::reachable_spots(cx.read(), hero, CATCH_UP_REACH);
        if let Some(to) = spots.into_iter().min_by_key(|pos| pos.steps_to(from)) {
            cx.state.actors.move_to(straggler, to);
        }
    }
    let party = cx.state.campaign.party(id).filter(|party| party.role != Role::Patrol)?;
    let walls = cx.world.place(party.to).rect;
    if walls.contains(hero) && leader_of(cx.state, id)?.pos().steps_to(hero) <= 2 * STRAGGLING {
        deliver(cx, &party.clone(), following);
    }
    Some(())
}

fn deliver(cx: &mut Context, party: &Party, following: Following) {
    let &Party { id, role, to, level, .. } = party;
    let size = u64::from(following.size.max(1));
    let pay = (u64::from(following.pay) * size.min(party.strength() as u64) / size) as u32;
    cx.state.hero.gold = cx.state.hero.gold.saturating_add(pay);
    cx.emit(PartyEvent::Delivered { role, to, pay });
    match role {
        Role::Pilgrims => services::bless(cx, PILGRIMS_BLESSING),
        Role::Refugees => cx.state.campaign.set_watch(to),
        _ => {}
    }
    growth::gain_experience(
        cx,
        (along_curve(&cx.data.rules.life.experience, level.into()) * KILLS_WORTH) as u32,
    );
    if let Some(party) = cx.state.campaign.party_mut(id) {
        party.progress = party.halt;
    }
    war::change(cx, |campaign, situation| campaign.arrive(situation.world, id));
}

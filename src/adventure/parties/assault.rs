//! A siege that the hero is at: the battering of the gate, and the ways that it can end.

use super::{PartyEvent, arson, has_any};
use crate::adventure::actors::{Actor, Mood};
use crate::adventure::combat::{Source, damage};
use crate::adventure::context::{Context, Reader};
use crate::adventure::hero::growth;
use crate::adventure::powers::Cause;
use crate::adventure::{gates, news, war};
use crate::base::along_curve;
use crate::campaign::{PartyId, Rank, Relief, Siege};
use crate::world::PlaceId;

/// Those this near to the gate batter it, and can be reached from raised walls.
const BATTERING_REACH: i32 = 2;
/// The percentage of its full health that a stone from the walls takes.
const STONE_PERCENT: i32 = 35;
/// A host has the place when it is this near to the middle of the square, and no guard is left.
const SQUARE_REACH: u32 = 4;
/// Lifting a siege is worth this share of the experience for winning a place back.
const GLORY_SHARE: f32 = 0.5;

pub(super) fn tick(cx: &mut Context) {
    let now = cx.state.clock.minutes();
    for siege in cx.state.campaign.sieges().to_vec() {
        let is_in_play = cx.state.campaign.party(siege.host).is_some_and(|host| host.afield > 0);
        if siege.is_storming {
            batter(cx, siege);
            arson::tick(cx, siege);
        } else if siege.assault_at <= now && is_in_play {
            begin(cx, siege.place);
        }
    }
}

/// Whether a party is on either side of an assault that has begun.
pub fn involves(cx: Reader, party: PartyId) -> bool {
    cx.state.campaign.siege_by(party).is_some_and(|siege| siege.is_storming)
}

/// The host comes on now, whether or not it is time.
pub fn begin(cx: &mut Context, place: PlaceId) {
    let Some(&Siege { host, captain, .. }) = cx.state.campaign.siege_of(place) else { return };
    cx.state.campaign.begin_assault(place, cx.state.clock.minutes());
    for sleeper in cx.state.actors.creatures_mut().filter(|it| it.is_in(host) && it.mood == Mood::Asleep) {
        sleeper.calm(Mood::Idle);
    }
    cx.emit(PartyEvent::AssaultBegan { place, captain });
}

fn batter(cx: &mut Context, siege: Siege) {
    let gate = siege.gate_pos(cx.world);
    if cx.state.campaign.gate_left(cx.data, &siege) == 0 {
        if cx.map.rect.contains(gate) {
            gates::open(cx, gate);
        }
        return;
    }
    let is_at_gate = |actor: &Actor| actor.is_in(siege.host) && actor.pos().steps_to(gate) <= BATTERING_REACH;
    let batterers = cx.state.actors.select(is_at_gate);
    if batterers.is_empty() {
        return;
    }
    if siege.battered == 0 {
        cx.emit(PartyEvent::GateBattered);
        arson::raise_ladders(cx, siege);
    }
    let target = batterers.into_iter().find(|&id| !cx.state.actors[id].has_rank(Rank::Leader));
    if let Some(id) = target.filter(|_| cx.state.campaign.defences_of(siege.place).walls > 0) {
        let amount = (cx.state.actors[id].max_health.saturating_mul(STONE_PERCENT) / 100).max(1);
        damage::damage(cx, &Cause::impersonal(Source::Collision, gate, 0), id, None, amount);
    }
    let is_broken = cx.state.campaign.batter_gate(cx.world, siege.place);
    if is_broken {
        gates::open(cx, gate);
        cx.emit(PartyEvent::GateBroken);
    }
}

/// Ends a siege if what has befallen `party`, which was in play, has decided it.
pub(super) fn judge(cx: &mut Context, siege: Siege, party: PartyId) {
    let campaign = &cx.state.campaign;
    let Some(host) = campaign.party(siege.host) else { return };
    let has_guards = campaign.party(siege.guards).is_some_and(|guards| guards.strength() > 0);
    if party == siege.guards {
        if !has_guards {
            cx.emit(PartyEvent::GuardsDown(siege.place));
        }
        return;
    }
    let is_routed = host.strength() * 100 <= siege.size * usize::from(cx.data.campaign.war.rout);
    let is_starved = !cx.data.parties[&host.kind].stores.is_empty() && !has_any(cx, host, Rank::Stores);
    let is_in_square = host.way(cx.world).is_some_and(|way| host.progress + SQUARE_REACH >= way.end());
    let relief = if !has_any(cx, host, Rank::Leader) {
        Relief::CaptainSlain
    } else if is_routed && siege.is_storming {
        Relief::GateHeld
    } else if is_routed || is_starved {
        Relief::CampBroken
    } else {
        if is_in_square && !has_guards {
            lose(cx, siege);
        }
        return;
    };
    lift(cx, siege, relief, host.level);
}

/// The host takes the place with the hero there, or only sacks it if it cannot fall yet.
pub(super) fn lose(cx: &mut Context, siege: Siege) {
    war::change(cx, |campaign, situation| campaign.storm(situation, siege.place));
    if !cx.state.campaign.holds(siege.place) {
        cx.emit(PartyEvent::Sacked(siege.place));
    }
}

/// The town pays only a hero who has drawn blood, and less for all that has burnt.
fn lift(cx: &mut Context, siege: Siege, relief: Relief, level: u8) {
    let place = siege.place;
    let has_fought = cx.state.dealings.has(siege.host, |it| it.is_bloodied);
    let relief = if has_fought { relief } else { siege.relief_without_hero() };
    war::change(cx, |campaign, situation| campaign.lift(situation.world, place, relief));
    news::learn_ends(cx, |ended| ended == place);
    if has_fought {
        let burnt = siege.percent_burnt(cx.data);
        let share = 100_u32.saturating_sub(u32::from(burnt) * u32::from(cx.data.campaign.dealings.forfeit));
        let pay = relief_pay(cx.read(), level) * share / 100;
        cx.state.hero.gold = cx.state.hero.gold.saturating_add(pay);
        cx.emit(PartyEvent::Rewarded { place, pay, burnt });
        let rules = &cx.data.rules;
        let glory = along_curve(&rules.life.experience, level.into()) * rules.frontier.glory * GLORY_SHARE;
        growth::gain_experience(cx, glory as u32 * share / 100);
    }
}

pub fn relief_pay(cx: Reader, level: u8) -> u32 {
    cx.data.campaign.gold(cx.data.campaign.dealings.relief, level)
}

/// What it costs to raise a besieged place's walls. None once they are as high as they go, or it is too late.
pub fn price_of_walls(cx: Reader, siege: &Siege) -> Option<u32> {
    let rules = &cx.data.campaign;
    let walls = cx.state.campaign.defences_of(siege.place).walls;
    let level = cx.state.campaign.party(siege.host)?.level;
    let is_open = walls < rules.war.most_walls && cx.state.clock.minutes() < siege.assault_at;
    is_open.then(|| rules.gold(rules.dealings.walls * f32::from(walls + 1), level))
}

/// They have been paid for.
pub fn raise_walls(cx: &mut Context, place: PlaceId) {
    cx.state.campaign.raise_walls(cx.data, place);
    cx.emit(PartyEvent::WallsRaised(place));
    news::review_siege(cx, place);
}

//! The campaign's parties, while they are near enough to the hero to be actors.

pub mod arson;
pub mod assault;
pub mod escort;
pub mod folding;
pub mod marching;
pub mod trade;
pub mod troubles;

use super::actors::{Actor, ActorId, HERO};
use super::context::Context;
use super::event::Event;
use super::items::is_default;
use super::population::Placement;
use super::{Item, news, war};
use crate::campaign::{Captain, Minute, Party, PartyId, Rank};
use crate::data::{Faction, GameData, Id, Kin, PartyKind, Ref, Role, Trouble};
use crate::world::PlaceId;
use escort::Following;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use troubles::Posed;

/// The turns for which those of a broken warband run, unless they are still in sight.
const FLIGHT_TURNS: u64 = 20;

/// What makes an actor one of a party.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Membership {
    pub party: PartyId,
    pub rank: Rank,
    /// Its own name, if it leads a warband.
    pub captain: Option<Captain>,
    /// It has this in place of its species' level.
    pub level: u8,
}

/// What has passed between the hero and a party that they have met.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Acquaintance {
    /// A caravan's wares, once they have been asked for.
    pub stock: Option<Vec<Item>>,
    pub following: Option<Following>,
    /// It has been led or escorted once, which is all that it will be.
    pub has_followed: bool,
    pub has_had_alms: bool,
    pub is_robbed: bool,
    /// Whether the hero's side has killed any of it.
    pub is_bloodied: bool,
    /// It has told a trouble, and has no other.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_hailed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trouble: Option<Posed>,
}

/// What has passed between the hero and all those on the roads.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dealings {
    pub met: BTreeMap<PartyId, Acquaintance>,
    /// Travellers will not deal with a robber before this time.
    pub shunned_until: Minute,
    /// No party tells a trouble before this time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unhailed_until: Minute,
    /// Each once, with the latest last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub troubles_told: Vec<Ref<Trouble>>,
}

/// Something that passes between the hero and a party.
#[derive(Clone, Debug, PartialEq)]
pub enum PartyEvent {
    /// It is first seen. `greeting` is an index among its kind's.
    Met {
        party: PartyId,
        kind: Id<PartyKind>,
        to: PlaceId,
        strength: usize,
        captain: Option<Captain>,
        greeting: usize,
        /// The hero is outside any place.
        is_in_the_open: bool,
        /// The hero is in the place that it is bound for.
        is_arriving: bool,
    },
    Hailed {
        party: PartyId,
        trouble: Id<Trouble>,
    },
    /// With the text of the answer to a trouble.
    Answered(String),
    FellIn {
        role: Role,
        to: PlaceId,
    },
    WentOnAlone(Role),
    Delivered {
        role: Role,
        to: PlaceId,
        pay: u32,
    },
    Robbed,
    PatrolSent(PlaceId),
    WallsRaised(PlaceId),
    AssaultBegan {
        place: PlaceId,
        captain: Captain,
    },
    GateBattered,
    GateBroken,
    LaddersRaised {
        place: PlaceId,
        count: usize,
    },
    Burning {
        place: PlaceId,
        percent: u8,
    },
    /// The host has got in, but the place cannot fall yet.
    Sacked(PlaceId),
    GuardsDown(PlaceId),
    Rewarded {
        place: PlaceId,
        pay: u32,
        /// In percent.
        burnt: u8,
    },
}

impl From<PartyEvent> for Event {
    fn from(event: PartyEvent) -> Event {
        Event::Party(event)
    }
}

impl Actor {
    /// One who is charmed counts as lost to its party for as long as that lasts.
    pub fn is_in(&self, party: PartyId) -> bool {
        self.membership.is_some_and(|it| it.party == party) && !self.is_ally()
    }

    pub fn has_rank(&self, rank: Rank) -> bool {
        self.membership.is_some_and(|it| it.rank == rank)
    }

    /// Whether it is a lawful traveller or guard at peace with the hero, who cannot strike it by mistake.
    pub fn is_friend(&self, data: &GameData) -> bool {
        self.membership.is_some() && !self.is_angered && self.faction(data) == Faction::Law
    }

    /// Any of a lawful party who can talk does.
    pub fn speaks_for_party(&self, data: &GameData) -> bool {
        self.is_friend(data) && self.species(data).is_some_and(|species| species.kin == Kin::Folk)
    }
}

impl Dealings {
    pub fn with(&mut self, party: PartyId) -> &mut Acquaintance {
        self.met.entry(party).or_default()
    }

    pub fn following(&self, party: PartyId) -> Option<Following> {
        self.met.get(&party)?.following
    }

    pub fn has(&self, party: PartyId, fact: impl Fn(&Acquaintance) -> bool) -> bool {
        self.met.get(&party).is_some_and(fact)
    }
}

/// Which of its kind's greetings a party has.
pub fn greeting_of(data: &GameData, party: &Party) -> usize {
    party.id.0 as usize % data.parties[&party.kind].greetings.len()
}

/// Brings the parties in play up to date with what has befallen their members, and brings near ones into play.
pub fn update(cx: &mut Context, placement: Placement) {
    settle(cx);
    if cx.state.is_underground() {
        return;
    }
    folding::fold_distant(cx);
    folding::unfold_near(cx, placement);
    for id in cx.state.actors.select(|actor| actor.membership.is_some() && !actor.is_ally()) {
        notice(cx, id);
    }
    let campaign = &cx.state.campaign;
    cx.state.dealings.met.retain(|&id, _| campaign.party(id).is_some());
}

/// Tells the campaign how many of each party still stand, and ends those that are finished.
fn settle(cx: &mut Context) {
    let in_play = cx.state.campaign.parties().iter().filter(|party| party.afield > 0);
    for id in in_play.map(|party| party.id).collect::<Vec<_>>() {
        folding::recount(cx, id);
        judge(cx, id);
    }
}

/// Whether a party still has anyone of a rank, in play or folded.
fn has_any(cx: &Context, party: &Party, rank: Rank) -> bool {
    party.members.iter().any(|member| member.rank == rank)
        || cx.state.actors.creatures().any(|actor| actor.is_in(party.id) && actor.has_rank(rank))
}

fn judge(cx: &mut Context, id: PartyId) {
    let Some(party) = cx.state.campaign.party(id) else { return };
    let has_leader = has_any(cx, party, Rank::Leader);
    if let Some(&siege) = cx.state.campaign.siege_by(id) {
        assault::judge(cx, siege, id);
    } else if party.role.is_warband() && !has_leader {
        let by_hero = cx.state.dealings.has(id, |it| it.is_bloodied);
        war::change(cx, |campaign, situation| campaign.break_warband(situation.world, id, by_hero));
    } else if !has_leader {
        escort::lose(cx, id);
    } else if cx.state.dealings.following(id).is_some() {
        escort::keep_up(cx, id);
    } else if party.role.is_traffic() && party.has_halted() {
        war::change(cx, |campaign, situation| campaign.arrive(situation.world, id));
    }
}

/// Meets a member's party if the hero sees it for the first time. One whose party is no more goes once it is unseen, or
/// at a door.
fn notice(cx: &mut Context, id: ActorId) {
    let actor = &cx.state.actors[id];
    let is_seen = cx.map.shows(actor);
    let can_speak = actor.speaks_for_party(cx.data);
    match actor.membership.and_then(|it| cx.state.campaign.party(it.party)) {
        None if !is_seen || marching::lodging_of(cx.read(), actor) == Some(actor.pos()) => {
            cx.state.actors[id].dismiss()
        }
        None if actor.is_hostile(cx.data) => {
            cx.state.actors[id].flee(HERO, cx.state.clock.turn() + FLIGHT_TURNS)
        }
        Some(party) if is_seen => {
            let id = party.id;
            let is_new = !cx.state.dealings.met.contains_key(&id);
            if is_new {
                cx.emit(PartyEvent::Met {
                    party: id,
                    kind: party.kind.id(),
                    to: party.to,
                    strength: party.strength(),
                    captain: party.captain,
                    greeting: greeting_of(cx.data, party),
                    is_in_the_open: cx.state.place(cx.world).is_none(),
                    is_arriving: cx.state.place(cx.world).is_some_and(|place| place.id == party.to),
                });
                cx.state.dealings.with(id);
            }
            news::sight(cx, id);
            if can_speak {
                troubles::hail(cx, id);
            }
        }
        _ => {}
    }
}

/// One of a party has been killed.
pub fn note_death(cx: &mut Context, victim: ActorId, is_heros_kill: bool) {
    let actor = &cx.state.actors[victim];
    let Some(Membership { party, rank, level, .. }) = actor.membership else { return };
    let pos = actor.pos();
    if is_heros_kill {
        cx.state.dealings.with(party).is_bloodied = true;
    }
    if rank == Rank::Leader && cx.state.dealings.has(party, |it| it.is_robbed) {
        trade::spill(cx, party, pos, level);
    }
}

/// What each turn on the surface does to the parties in play.
pub fn tick(cx: &mut Context, turn: u64) {
    if !cx.state.is_underground() {
        assault::tick(cx);
        marching::tick(cx, turn);
    }
}

//! A party: who is in it, and where it is on its way.

use super::{Campaign, Minute};
use crate::base::{GridPos, Random};
use crate::data::{Fault, GameData, Id, LARGEST_PARTY, PartyKind, Ref, Role, Species};
use crate::world::{Landmark, PlaceId, Way, World};
use serde::{Deserialize, Serialize};

/// Ids count up and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PartyId(pub u32);

/// An index among the captains' names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Captain(u16);

impl Captain {
    pub fn name(self, data: &GameData) -> &str {
        let names = &data.campaign.captains;
        &names[usize::from(self.0) % names.len()]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Rank {
    Leader,
    #[default]
    Follower,
    /// It stands in a host's camp, and does not fight.
    Stores,
    /// It has come over the wall in an assault, to fire the place.
    Arsonist,
}

impl Rank {
    fn is_follower(&self) -> bool {
        *self == Rank::Follower
    }
}

/// One who is not in play as an actor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Member {
    pub species: Ref<Species>,
    #[serde(default, skip_serializing_if = "Rank::is_follower")]
    pub rank: Rank,
    /// The percentage of its health that it has lost.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub wounds: u8,
}

fn is_zero(number: &u8) -> bool {
    *number == 0
}

impl Member {
    pub fn whole(species: &Ref<Species>, rank: Rank) -> Member {
        Member { species: species.clone(), rank, wounds: 0 }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Party {
    pub id: PartyId,
    pub kind: Ref<PartyKind>,
    pub role: Role,
    pub from: Landmark,
    pub to: PlaceId,
    /// Indexes on its way: where it is, and where it stops.
    pub progress: u32,
    pub halt: u32,
    pub level: u8,
    /// Those who are folded away.
    pub members: Vec<Member>,
    /// How many more are in play as actors, stores apart. While there are any, the campaign does not move it.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub afield: u8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub captain: Option<Captain>,
    /// When raiders who have camped will go home.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) camped_until: Option<Minute>,
    /// The last warband that it got past.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) slipped: Option<PartyId>,
}

impl Party {
    pub fn way<'w>(&self, world: &'w World) -> Option<Way<'w>> {
        world.way(self.from, self.to)
    }

    pub fn pos(&self, world: &World) -> GridPos {
        self.way(world).map_or_else(|| world.arrival_at(self.from), |way| way.grid(self.progress))
    }

    pub fn has_halted(&self) -> bool {
        self.progress >= self.halt
    }

    /// How many it has who can fight or run.
    pub fn strength(&self) -> usize {
        self.members.iter().filter(|member| member.rank != Rank::Stores).count() + usize::from(self.afield)
    }

    /// Adds followers in the pattern of its kind.
    pub(super) fn enlist(&mut self, data: &GameData, count: usize) {
        let kind = &data.parties[&self.kind];
        let pattern =
            kind.members.iter().flat_map(|(species, count)| std::iter::repeat_n(species, (*count).into()));
        let room = usize::from(LARGEST_PARTY).saturating_sub(self.strength());
        let recruits = pattern.cycle().take(count.min(room));
        self.members.extend(recruits.map(|species| Member::whole(species, Rank::Follower)));
    }

    /// Puts it on another way, as near as may be to where it is.
    pub(super) fn reroute(&mut self, world: &World, from: PlaceId, to: PlaceId) {
        let Some(way) = world.way(Landmark::Place(from), to) else { return };
        self.progress = way.index_nearest(self.pos(world));
        self.halt = way.end();
        self.from = Landmark::Place(from);
        self.to = to;
    }

    pub(super) fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        data.parties.link([&mut self.kind])?;
        data.species.link(self.members.iter_mut().map(|member| &mut member.species))
    }

    pub(super) fn belongs_in(&self, world: &World) -> bool {
        self.way(world).is_some_and(|way| self.progress.max(self.halt) <= way.end())
            && self.members.len() <= 2 * usize::from(LARGEST_PARTY)
            && self.members.iter().all(|member| member.wounds < 100)
    }
}

/// One of the kinds whose role is wanted, each with its commonness times the weight that `wanted` gives.
pub(super) fn pick_kind(
    data: &GameData,
    random: &mut Random,
    wanted: impl Fn(Role) -> f32,
) -> Option<Id<PartyKind>> {
    let weight = |kind: &PartyKind| wanted(kind.role) * f32::from(kind.commonness);
    random.pick_weighted(data.parties.iter().map(|(id, kind)| (id, weight(kind))))
}

/// One of the kinds that have this role, by their commonness.
pub(super) fn pick_kind_for(data: &GameData, random: &mut Random, role: Role) -> Option<Id<PartyKind>> {
    pick_kind(data, random, |other| f32::from(other == role))
}

/// What a new party is to be.
pub(super) struct PartySpec {
    pub kind: Id<PartyKind>,
    pub from: Landmark,
    pub to: PlaceId,
    pub size: usize,
    pub level: u8,
}

impl Campaign {
    /// In order of id.
    pub fn parties(&self) -> &[Party] {
        &self.parties
    }

    /// None once it has arrived, or is no more.
    pub fn party(&self, id: PartyId) -> Option<&Party> {
        self.parties.iter().find(|party| party.id == id)
    }

    pub fn party_mut(&mut self, id: PartyId) -> Option<&mut Party> {
        self.parties.iter_mut().find(|party| party.id == id)
    }

    /// Takes a party off the road, with no word in the chronicle.
    pub fn disband(&mut self, id: PartyId) -> Option<Party> {
        let index = self.parties.iter().position(|party| party.id == id)?;
        Some(self.parties.remove(index))
    }

    /// Puts a new party at the start of its way, if there is a way.
    pub(super) fn raise(&mut self, world: &World, spec: PartySpec) -> Option<&mut Party> {
        let PartySpec { kind, from, to, size, level } = spec;
        let data = &world.data;
        let halt = world.way(from, to)?.end();
        let PartyKind { role, leader, stores, .. } = &data.parties[kind];
        let captain = role.is_warband().then(|| self.unused_captain(data, *role));
        self.parties_made += 1;
        let mut party = Party {
            id: PartyId(self.parties_made),
            kind: data.parties.refer(kind),
            role: *role,
            from,
            to,
            progress: 0,
            halt,
            level: level.max(1),
            members: vec![Member::whole(leader, Rank::Leader)],
            afield: 0,
            captain,
            camped_until: None,
            slipped: None,
        };
        party.enlist(data, size.saturating_sub(1));
        party.members.extend(stores.iter().map(|species| Member::whole(species, Rank::Stores)));
        self.parties.push(party);
        self.parties.last_mut()
    }

    /// A name that no captain in the field or in the chronicle has, while there are any such.
    fn unused_captain(&mut self, data: &GameData, role: Role) -> Captain {
        let count = data.campaign.captains.len();
        let random = if role == Role::Host { &mut self.war_random } else { &mut self.road_random };
        let first = random.below(count);
        let in_turn = (0..count).map(|step| Captain(((first + step) % count) as u16));
        let is_in_use = |captain: &Captain| {
            self.parties.iter().any(|party| party.captain == Some(*captain))
                || self.held.values().any(|holder| holder == captain)
        };
        let is_remembered =
            |captain: &Captain| self.chronicle().iter().any(|it| it.captain == Some(*captain));
        let best = in_turn.min_by_key(|captain| (is_in_use(captain), is_remembered(captain)));
        best.unwrap_or(Captain(0))
    }
}

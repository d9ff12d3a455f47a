//! The campaign's figures, and the kinds of party that take to the roads.

use super::checks::checker_for;
use super::defaults::hundred;
use super::table::{Fault, Ref, Table, entry};
use super::{Band, Category, Span, Species};
use serde::{Deserialize, Serialize};

/// No party has more members than this.
pub const LARGEST_PARTY: u8 = 60;

/// What a party is on the road for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    Caravan,
    Pilgrims,
    Patrol,
    Refugees,
    /// A small warband, which camps on a road and robs it.
    Raiders,
    /// A large warband, which lays a siege.
    Host,
    /// Those who hold a gate against a host.
    Guards,
}

impl Role {
    pub fn is_warband(self) -> bool {
        matches!(self, Role::Raiders | Role::Host)
    }

    /// Whether it is lawful, and goes from one place to another.
    pub fn is_traffic(self) -> bool {
        matches!(self, Role::Caravan | Role::Pilgrims | Role::Patrol | Role::Refugees)
    }

    /// What scripts call it.
    pub fn word(self) -> String {
        if self.is_warband() { "warband".into() } else { super::words::word(self) }
    }
}

/// A kind of party.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartyKind {
    pub id: String,
    /// As in "You meet a salt caravan."
    pub name: String,
    pub role: Role,
    /// Its weight against the others that could set out.
    #[serde(default = "hundred")]
    pub commonness: u16,
    /// In percent of the hero's.
    pub pace: u8,
    pub leader: Ref<Species>,
    /// So many of each, over and over, until it has its size.
    pub members: Vec<(Ref<Species>, u8)>,
    /// With its leader. That of a host or of guards comes from `campaign.ron` instead.
    #[serde(default = "leader_alone")]
    pub size: Span,
    /// What stands in a host's camp. To destroy them all ends the siege.
    #[serde(default)]
    pub stores: Vec<Ref<Species>>,
    /// Who comes over the wall when a host makes its assault: one for each of its stores.
    #[serde(default)]
    pub arsonist: Option<Ref<Species>>,
    /// What a caravan sells and buys, with weights.
    #[serde(default)]
    pub wares: Vec<(Category, f32)>,
    /// Its leader's first words. Each party has one.
    pub greetings: Vec<String>,
}
entry!(PartyKind, "kind of party");

fn leader_alone() -> Span {
    Span { min: 1, max: 1 }
}

impl PartyKind {
    pub(super) fn link(&mut self, species: &Table<Species>) -> Result<(), Fault> {
        let members = self.members.iter_mut().map(|(member, _)| member);
        species.link(members.chain(&mut self.stores).chain(&mut self.arsonist).chain([&mut self.leader]))?;
        let check = checker_for(&self.id);
        check((10..=100).contains(&self.pace), "a pace is 10 to 100")?;
        check(self.size.min > 0 && self.size.max <= LARGEST_PARTY, "a size is 1 to 60")?;
        check(self.members.iter().any(|(_, count)| *count > 0), "it needs members")?;
        check(self.stores.len() <= 8, "a camp has at most 8 stores")?;
        check(!self.greetings.is_empty(), "it needs a greeting")?;
        let others = self.stores.iter().chain(&self.arsonist).chain([&self.leader]);
        let mut all = self.members.iter().map(|(member, _)| member).chain(others);
        check(all.all(|member| !species[member].unique), "a unique cannot be one of a party")
    }
}

/// `campaign.ron`. Times are in days unless they say otherwise, and a list of pairs is a curve.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CampaignRules {
    pub traffic: TrafficRules,
    pub war: WarRules,
    pub dealings: DealingRules,
    /// The names of warbands' captains. A save knows one by its place in the list.
    pub captains: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrafficRules {
    /// How many parties leave a place in a day, by its danger.
    pub departures: Vec<(f32, f32)>,
    /// The hours between which parties are on the move.
    pub hours: Span,
    /// The days between one band of raiders and the next, and those for which each camps.
    pub raids_every: Span,
    pub raids_last: u8,
    /// The chance in percent that a party which meets a warband is lost.
    pub loss: f32,
    /// How many grids news goes in a day.
    pub news_pace: u16,
    /// The least minutes between one party that hails the hero with a trouble and the next.
    pub hail_every: u16,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WarRules {
    /// No place falls before this day of the campaign.
    pub first_fall: u8,
    /// The days from the end of one siege to the next muster.
    pub pause: Span,
    /// The days that a siege lifted by the hero adds to that.
    pub respite: u8,
    /// The least time from word of a siege to its assault. The walk there is added.
    pub warning: u8,
    /// The size of the first host, and of each later one by the days since a place last fell.
    pub first_host: u8,
    pub host: Vec<(f32, f32)>,
    /// The highest level of a warband, by the day of the campaign.
    pub level: Vec<(f32, f32)>,
    /// How many hold a gate, by band.
    pub guards: [u8; 4],
    /// How many attackers each of them is worth, in an assault that the hero is not at.
    pub guard_worth: f32,
    /// The percentage by which a host may do better or worse than its size.
    pub luck: f32,
    /// How often walls can be raised, and how many attackers each raising is worth.
    pub most_walls: u8,
    pub wall_worth: f32,
    /// The guards that a watch adds.
    pub watch: u8,
    /// The turns of battering that a gate stands, and those that each raising of the walls adds.
    pub gate: (u8, u8),
    /// A host runs when it is down to this percentage of its size.
    pub rout: u8,
    /// The turns of work, by all its arsonists together, in which a host burns a place.
    pub arson: u16,
}

/// What the hero pays and is paid. Each figure but the first is a multiple of `purse`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DealingRules {
    /// A sum of gold, by level.
    pub purse: Vec<(f32, f32)>,
    /// For the first raising of walls. The second is twice as much, and so on.
    pub walls: f32,
    /// For lifting a siege in person.
    pub relief: f32,
    /// The percentage of that pay, and of the experience, that is lost for each percent of the place that burns.
    pub forfeit: u8,
    /// For each hundred grids of an escort.
    pub escort: f32,
    pub alms: f32,
    /// To have a patrol come along, or go to a siege.
    pub patrol: f32,
    /// What a robbed caravan has in its strongbox.
    pub strongbox: f32,
}

impl CampaignRules {
    pub(super) fn check(&mut self) -> Result<(), Fault> {
        let CampaignRules { traffic, war, dealings, captains } = self;
        let within = |curve: &[(f32, f32)], most: f32| curve.iter().all(|(_, y)| (0.0..=most).contains(y));
        let largest = f32::from(LARGEST_PARTY);
        Fault::ensure(within(&traffic.departures, 24.0), "departures", "0 to 24 parties leave in a day")?;
        Fault::ensure(traffic.hours.max <= 24, "hours", "a day has 24 hours")?;
        Fault::ensure(traffic.raids_every.min > 0, "raids_every", "this is at least 1")?;
        Fault::ensure(traffic.news_pace > 0, "news_pace", "this is at least 1")?;
        Fault::ensure(within(&war.host, largest), "host:", "a host is 0 to 60 strong")?;
        Fault::ensure(war.first_host <= LARGEST_PARTY, "first_host", "a host is 0 to 60 strong")?;
        Fault::ensure(war.arson > 0, "arson", "this is at least 1")?;
        let has_guards = war.guards.iter().all(|guards| (1..=LARGEST_PARTY).contains(guards));
        Fault::ensure(has_guards, "guards", "a gate has 1 to 60 guards")?;
        Fault::ensure((0.0..=100.0).contains(&war.luck), "luck", "this is 0 to 100")?;
        Fault::ensure(war.most_walls <= 10, "most_walls", "this is at most 10")?;
        Fault::ensure(within(&dealings.purse, 100_000.0), "purse", "a purse is 0 to 100,000")?;
        Fault::ensure((1..=1000).contains(&captains.len()), "captains", "there are 1 to 1,000 names")
    }

    pub fn guards_of(&self, band: Band) -> u8 {
        self.war.guards[band as usize]
    }

    /// So many purses at a level, in gold, to the nearest five.
    pub fn gold(&self, purses: f32, level: u8) -> u32 {
        let sum = crate::base::along_curve(&self.dealings.purse, level.into()) * purses;
        ((sum / 5.0 + 0.5) as u32).clamp(1, 1_000_000) * 5
    }
}

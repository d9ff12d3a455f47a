//! Sieges: from the camp before a gate to the assault, and the fall of the place or the end of the host.

use super::party::{PartySpec, pick_kind_for};
use super::{Campaign, Captain, DAY, Minute, Party, PartyId, Relief, Situation, TIME_LIMIT, What};
use crate::base::{Dir, GridPos};
use crate::data::{GameData, Role};
use crate::world::{PlaceId, World};
use serde::{Deserialize, Serialize};

/// The minute of the day at which assaults are made.
const ASSAULT_MINUTE: Minute = 8 * 60;
/// The minutes allowed for each step of the straight way from the hero to a siege.
const MINUTES_A_STEP: Minute = 2;
/// An assault that the hero is at is settled by numbers if it has gone on for this long.
const LONGEST_ASSAULT: Minute = 10 * 60;
/// The hero is at an assault within this many grids of the walls.
const ATTENDING_REACH: i32 = 45;
/// The guards stand this far inside the gate.
const GUARDS_DEPTH: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Siege {
    pub place: PlaceId,
    pub host: PartyId,
    pub guards: PartyId,
    pub captain: Captain,
    /// The gate that the host lies before, among north, east, south and west.
    pub gate: usize,
    /// Indexes on the host's way: of its camp, and of the gate.
    pub camp: u32,
    entry: u32,
    /// How many the host had when it came.
    pub size: usize,
    pub began: Minute,
    pub assault_at: Minute,
    /// Whether the assault has begun with the hero there.
    pub is_storming: bool,
    /// The turns for which the gate has been battered.
    pub battered: u16,
    /// The turns of work that arsonists have done.
    #[serde(default)]
    pub burnt: u16,
    /// Whether the hero has paid for walls or guards.
    pub is_paid_for: bool,
}

impl Siege {
    pub fn gate_pos(&self, world: &World) -> GridPos {
        world.place(self.place).layout.gates[self.gate]
    }

    pub fn percent_burnt(&self, data: &GameData) -> u8 {
        (u32::from(self.burnt) * 100 / u32::from(data.campaign.war.arson)).min(100) as u8
    }

    pub fn relief_without_hero(&self) -> Relief {
        if self.is_paid_for { Relief::Paid } else { Relief::Unaided }
    }

    pub(super) fn belongs_in(&self, campaign: &Campaign) -> bool {
        self.gate < 4
            && self.assault_at.max(self.began) < TIME_LIMIT
            && self.size <= usize::from(u8::MAX)
            && [self.host, self.guards]
                .iter()
                .all(|&id| campaign.party(id).is_some_and(|it| it.to == self.place))
    }

    /// The direction in which the gate faces.
    pub fn side(&self) -> Dir {
        Dir::CARDINAL[self.gate]
    }
}

/// What a place has beyond what the seed gave it. It loses them if it falls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Defences {
    /// How many times its walls have been raised.
    pub walls: u8,
    /// A watch adds guards, and sends out patrols.
    pub has_watch: bool,
}

/// What the hero might add to a defence.
#[derive(Clone, Copy, Default)]
pub struct Help {
    pub walls: u8,
    pub guards: usize,
}

/// How an assault would go without the hero.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Odds {
    WillHold,
    InDoubt,
    WillFall,
}

impl Campaign {
    pub fn sieges(&self) -> &[Siege] {
        &self.sieges
    }

    pub fn siege_of(&self, place: PlaceId) -> Option<&Siege> {
        self.sieges.iter().find(|siege| siege.place == place)
    }

    fn siege_mut(&mut self, place: PlaceId) -> Option<&mut Siege> {
        self.sieges.iter_mut().find(|siege| siege.place == place)
    }

    /// The siege of which a party is the host or the guards.
    pub fn siege_by(&self, party: PartyId) -> Option<&Siege> {
        self.sieges.iter().find(|siege| siege.host == party || siege.guards == party)
    }

    pub fn defences_of(&self, place: PlaceId) -> Defences {
        self.defences.get(&place).copied().unwrap_or_default()
    }

    pub fn raise_walls(&mut self, data: &GameData, place: PlaceId) {
        let walls = &mut self.defences.entry(place).or_default().walls;
        *walls = walls.saturating_add(1).min(data.campaign.war.most_walls);
        if let Some(siege) = self.siege_mut(place) {
            siege.is_paid_for = true;
        }
    }

    pub fn set_watch(&mut self, place: PlaceId) {
        self.defences.entry(place).or_default().has_watch = true;
    }

    /// Adds to those who hold a besieged place's gate.
    pub fn reinforce(&mut self, data: &GameData, place: PlaceId, count: usize) -> Option<()> {
        let siege = self.siege_mut(place)?;
        siege.is_paid_for = true;
        let guards = siege.guards;
        self.party_mut(guards)?.enlist(data, count);
        Some(())
    }

    /// The size of a siege's host, and how many attackers its defence is worth.
    fn forces(&self, data: &GameData, siege: &Siege, help: Help) -> (f32, f32) {
        let rules = &data.campaign.war;
        let strength = |id| self.party(id).map_or(0, Party::strength) as f32;
        let walls = f32::from(self.defences_of(siege.place).walls) + f32::from(help.walls);
        (
            strength(siege.host),
            (strength(siege.guards) + help.guards as f32) * rules.guard_worth + walls * rules.wall_worth,
        )
    }

    pub fn odds(&self, data: &GameData, siege: &Siege, help: Help) -> Odds {
        let (attack, defence) = self.forces(data, siege, help);
        let luck = attack * data.campaign.war.luck / 100.0;
        if attack + luck <= defence {
            Odds::WillHold
        } else if attack - luck > defence {
            Odds::WillFall
        } else {
            Odds::InDoubt
        }
    }

    /// None if there is nothing there for the host to besiege.
    pub(super) fn lay_siege(&mut self, situation: &Situation, id: PartyId) -> Option<()> {
        let world = situation.world;
        let rules = &world.data.campaign;
        let host = self.party(id)?.clone();
        let captain = host.captain?;
        let place = world.place(host.to);
        if !self.is_living(situation, place.id) || self.siege_of(place.id).is_some() {
            return None;
        }
        let way = host.way(world)?;
        let entry = (host.halt..=way.end()).find(|&index| place.rect.contains(way.grid(index)))?;
        let gate = (0..4).min_by_key(|&side| place.layout.gates[side].steps_to(way.grid(entry)))?;

        let kind = pick_kind_for(&world.data, &mut self.war_random, Role::Guards)?;
        let watch = if self.defences_of(place.id).has_watch { rules.war.watch } else { 0 };
        let size = usize::from(rules.guards_of(place.band)) + usize::from(watch);
        let guards =
            self.raise(world, PartySpec { kind, from: host.from, to: host.to, size, level: host.level })?;
        guards.halt = (entry + GUARDS_DEPTH).min(way.end());
        guards.progress = guards.halt;
        let guards = guards.id;

        let walk = place.rect.centre().steps_to(situation.hero.pos) as Minute * MINUTES_A_STEP;
        let warned = self.clock.max(situation.hero.away_until) + Minute::from(rules.war.warning) * DAY + walk;
        let days_to_wait = u64::from(rules.war.first_fall).saturating_sub(self.day());
        let soonest = warned.max(self.clock - self.clock % DAY + days_to_wait * DAY);
        self.sieges.push(Siege {
            place: place.id,
            host: id,
            guards,
            captain,
            gate,
            size: host.strength(),
            began: self.clock,
            assault_at: soonest + (ASSAULT_MINUTE + DAY - soonest % DAY) % DAY,
            camp: host.halt,
            entry,
            is_storming: false,
            battered: 0,
            burnt: 0,
            is_paid_for: false,
        });
        self.record(world, What::SiegeBegan, &host, host.captain);
        self.turn_back_from(situation, place.id);
        Some(())
    }

    /// The host leaves its camp for the gate.
    pub fn begin_assault(&mut self, place: PlaceId, now: Minute) -> Option<()> {
        let siege = self.siege_mut(place)?;
        siege.is_storming = true;
        siege.assault_at = siege.assault_at.min(now);
        let Siege { host, entry, .. } = *siege;
        self.party_mut(host)?.halt = entry.saturating_sub(1);
        Some(())
    }

    /// The turns of battering that a siege's gate will yet stand.
    pub fn gate_left(&self, data: &GameData, siege: &Siege) -> u16 {
        let (plain, per_raising) = data.campaign.war.gate;
        let walls = u16::from(self.defences_of(siege.place).walls);
        (u16::from(plain.max(1)) + walls * u16::from(per_raising)).saturating_sub(siege.battered)
    }

    /// Returns whether that has broken it, in which case the host makes for the square.
    pub fn batter_gate(&mut self, world: &World, place: PlaceId) -> bool {
        let Some(siege) = self.siege_mut(place) else { return false };
        siege.battered = siege.battered.saturating_add(1);
        let siege = *siege;
        let is_broken = self.gate_left(&world.data, &siege) == 0;
        if let Some(host) = self.party_mut(siege.host).filter(|_| is_broken) {
            host.halt = host.way(world).map_or(host.halt, |way| way.end());
        }
        is_broken
    }

    /// Adds a turn's work by so many arsonists, and returns the percentage of the place that is then burnt.
    pub fn burn(&mut self, data: &GameData, place: PlaceId, arsonists: u16) -> Option<u8> {
        let siege = self.siege_mut(place)?;
        siege.burnt = siege.burnt.saturating_add(arsonists);
        Some(siege.percent_burnt(data))
    }

    /// Settles by numbers each assault that the hero is not at.
    pub(super) fn settle_assaults(&mut self, situation: &Situation) {
        let world = situation.world;
        let hero = situation.hero;
        let is_over = |siege: &&Siege| {
            let is_attended =
                hero.is_about && world.place(siege.place).rect.grown(ATTENDING_REACH).contains(hero.pos);
            siege.assault_at + if is_attended { LONGEST_ASSAULT } else { 0 } <= self.clock
        };
        for siege in self.sieges.iter().filter(is_over).copied().collect::<Vec<_>>() {
            let (attack, defence) = self.forces(&world.data, &siege, Help::default());
            let luck = self.war_random.jitter(world.data.campaign.war.luck / 100.0);
            if attack * (1.0 + luck) > defence {
                self.storm(situation, siege.place);
            } else {
                self.lift(world, siege.place, siege.relief_without_hero());
            }
        }
    }

    fn end_siege(&mut self, world: &World, place: PlaceId) -> Option<Siege> {
        let index = self.sieges.iter().position(|siege| siege.place == place)?;
        let siege = self.sieges.remove(index);
        self.disband(siege.host);
        self.disband(siege.guards);
        self.plan_muster(world);
        Some(siege)
    }

    /// A siege has come to nothing. If that is the hero's doing, King Nobody's next host is slow to muster.
    pub fn lift(&mut self, world: &World, place: PlaceId, relief: Relief) {
        let Some(siege) = self.end_siege(world, place) else { return };
        if relief != Relief::Unaided {
            self.next_muster += Minute::from(world.data.campaign.war.respite) * DAY;
        }
        self.record_at(world, What::SiegeLifted(relief), place, Some(siege.captain));
    }

    /// The host has got in. The place falls, unless it is too soon for that.
    pub fn storm(&mut self, situation: &Situation, place: PlaceId) {
        let world = situation.world;
        let is_too_soon = self.day() < world.data.campaign.war.first_fall.into();
        if is_too_soon || situation.hero.shelters == Some(place) {
            return self.lift(world, place, Relief::Unaided);
        }
        let Some(siege) = self.end_siege(world, place) else { return };
        self.held.insert(place, siege.captain);
        self.defences.remove(&place);
        self.places_lost += 1;
        self.last_fall = self.clock;
        self.record_at(world, What::PlaceFell, place, Some(siege.captain));
        self.turn_back_from(situation, place);
        self.send_refugees(situation, place);
    }

    /// People have come back to a place. It is nothing to the campaign unless it fell here.
    pub fn regain(&mut self, world: &World, place: PlaceId) {
        if let Some(captain) = self.held.remove(&place) {
            self.record_at(world, What::PlaceRegained, place, Some(captain));
        }
    }
}

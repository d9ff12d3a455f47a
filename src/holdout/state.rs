//! All that a holdout's save holds.

use super::forum::Post;
use super::minds::Mind;
use super::{Charter, Night, Profession};
use crate::base::{BlockPos, GridPos, Random};
use crate::data::{Construction, Does, GameData, Id, Needs, Ref, Ruin, Supply, Temperament};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seat(pub u8);

impl Seat {
    pub const PLAYER: Seat = Seat(0);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Heap(pub(super) Vec<Ref<Supply>>);

impl Heap {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = Id<Supply>> + Clone {
        self.0.iter().map(Ref::id)
    }

    pub fn count(&self, id: Id<Supply>) -> u16 {
        self.iter().filter(|&it| it == id).count() as u16
    }

    pub fn find<'a>(&self, data: &'a GameData, wanted: impl Fn(Does) -> bool) -> Option<&'a Supply> {
        self.iter().map(|id| &data.holdout.supplies[id]).find(|it| wanted(it.does))
    }

    pub fn count_doing(&self, data: &GameData, does: Does) -> usize {
        self.iter().filter(|&id| data.holdout.supplies[id].does == does).count()
    }

    /// Each kind with its count, in the data's order.
    pub fn lines<'a>(&'a self, data: &'a GameData) -> impl Iterator<Item = (&'a Supply, u16)> {
        data.holdout
            .supplies
            .iter()
            .map(|(id, supply)| (supply, self.count(id)))
            .filter(|(_, count)| *count > 0)
    }

    /// What it is short of, in words.
    pub fn shortfall(&self, data: &GameData, needs: &Needs) -> Option<String> {
        let short = needs
            .iter()
            .map(|(it, count)| (it, count.saturating_sub(self.count(it.id()))))
            .filter(|(_, short)| *short > 0);
        let short: Vec<String> =
            short.map(|(it, short)| format!("{short} × {}", data.holdout.supplies[it].name)).collect();
        (!short.is_empty()).then(|| crate::data::words::listed(short))
    }

    pub(super) fn remove(&mut self, id: Id<Supply>) -> Option<Ref<Supply>> {
        let index = self.iter().position(|it| it == id)?;
        Some(self.0.remove(index))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Place {
    Town,
    Desert(BlockPos),
    /// Inside a zone's great ruin.
    Ruin(BlockPos),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub enum Thirst {
    #[default]
    Quenched,
    Thirsty,
    Dehydrated,
}

/// What each morning clears.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Today {
    pub drawn: u8,
    pub withdrawn: u8,
    pub drank: bool,
    pub ate: bool,
    pub stole: bool,
    pub scanned: bool,
    pub used_knack: bool,
    pub rites: u8,
    pub building_points: u8,
    pub camps: bool,
    pub watches: bool,
    pub leader: Option<Seat>,
    pub votes: [Option<Seat>; 2],
    pub air: u16,
    /// Was left behind in a zone that had been held, and may slip away until they next stop to search.
    pub has_opening: bool,
}

/// A zone as somebody last saw it.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Note {
    pub day: u16,
    pub zombies: u16,
    pub searched_out: bool,
    pub lying: u8,
    pub has_soul: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Citizen {
    pub name: String,
    pub face: u8,
    pub temperament: Temperament,
    pub profession: Option<Profession>,
    pub soul_points: u32,
    pub place: Place,
    pub pos: GridPos,
    pub points: u8,
    pub bag: Heap,
    pub chest: Heap,
    pub house: u8,
    pub thirst: Thirst,
    pub wounded: bool,
    pub infected: bool,
    pub terrified: bool,
    /// A ghoul's hunger.
    pub ghoul: Option<u8>,
    /// The day and the cause.
    pub death: Option<(u16, String)>,
    pub nights_camped: u8,
    pub nights_watched: u8,
    pub today: Today,
    /// What the roll shows: the worth of goods and labour given, and of what was taken.
    pub given: u32,
    pub taken: u32,
    pub complaints: BTreeSet<Seat>,
    /// Those who have seen this one steal.
    pub witnesses: BTreeSet<Seat>,
    /// Has followed the player, been freed by them, or came with them.
    pub is_friend: bool,
    /// Not yet on the town's map.
    pub notes: BTreeMap<BlockPos, Note>,
    pub(super) free_at: u16,
    pub(super) mind: Option<Mind>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Site {
    pub kind: Ref<Construction>,
    pub unlocked: bool,
    pub labour: u16,
    pub built: bool,
    /// In percent.
    pub damage: u8,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Town {
    pub name: String,
    pub well: u32,
    pub bank: Heap,
    pub gate_open: bool,
    /// In the data's order.
    pub sites: Vec<Site>,
    /// Guide and shaman.
    pub officers: [Option<Seat>; 2],
    pub scans: u8,
    pub souls_washed: u32,
    pub chart: BTreeMap<BlockPos, Note>,
    /// Who took what from the well and the bank, latest last.
    pub log: Vec<String>,
    pub forum: Vec<Post>,
    pub fell_on: Option<u16>,
    pub last_standing: Option<Seat>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    pub zombies: u16,
    pub finds: u8,
    pub ruin: Option<Ref<Ruin>>,
    /// Action points of digging.
    pub buried: u8,
    /// Found by the next search that succeeds.
    pub hidden: Heap,
    pub lying: Heap,
    /// A great ruin's.
    pub rooms: Vec<Room>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Room {
    pub locked: bool,
    pub cache: Heap,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub id: String,
    pub charter: Charter,
    pub commands: u64,
    pub day: u16,
    pub minute: u16,
    pub nights_agreed: Option<u16>,
    pub(super) random: Random,
    pub(super) citizens: Vec<Citizen>,
    pub(super) town: Town,
    pub(super) side: i32,
    /// Row by row.
    pub(super) zones: Vec<Zone>,
    /// Tonight's, before souls.
    pub(super) attack: u32,
    pub(super) nights: Vec<Night>,
    pub(super) posts_made: u32,
    /// Every supply and ration that has come to be, and that has been used up.
    pub(super) made: u32,
    pub(super) used: u32,
}

impl Index<Seat> for State {
    type Output = Citizen;
    fn index(&self, seat: Seat) -> &Citizen {
        &self.citizens[seat.index()]
    }
}

impl IndexMut<Seat> for State {
    fn index_mut(&mut self, seat: Seat) -> &mut Citizen {
        &mut self.citizens[seat.index()]
    }
}

impl Index<BlockPos> for State {
    type Output = Zone;
    fn index(&self, zone: BlockPos) -> &Zone {
        &self.zones[(zone.y * self.side + zone.x) as usize]
    }
}

impl IndexMut<BlockPos> for State {
    fn index_mut(&mut self, zone: BlockPos) -> &mut Zone {
        &mut self.zones[(zone.y * self.side + zone.x) as usize]
    }
}

impl State {
    /// For a state that has been read, and not yet checked.
    pub fn citizen(&self, seat: Seat) -> Option<&Citizen> {
        self.citizens.get(seat.index())
    }

    pub(super) fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.citizens.len() as u8).map(Seat)
    }

    /// The living, wherever `place` says yes.
    pub(super) fn living(&self, place: impl Fn(Place) -> bool) -> Vec<Seat> {
        self.seats().filter(|&seat| self[seat].death.is_none() && place(self[seat].place)).collect()
    }

    pub(super) fn centre(&self) -> BlockPos {
        BlockPos::new(self.side / 2, self.side / 2)
    }

    pub(super) fn holds(&self, zone: BlockPos) -> bool {
        (0..self.side).contains(&zone.x) && (0..self.side).contains(&zone.y)
    }

    pub(super) fn all_zones(&self) -> impl Iterator<Item = BlockPos> + use<> {
        let side = self.side;
        (0..side * side).map(move |index| BlockPos::new(index % side, index / side))
    }

    pub(super) fn make(&mut self, data: &GameData, id: Id<Supply>) -> Ref<Supply> {
        self.made += 1;
        data.holdout.supplies.refer(id)
    }

    pub(super) fn fill_well(&mut self, rations: u32) {
        (self.made, self.town.well) = (self.made + rations, self.town.well + rations);
    }

    pub(super) fn heaps_mut(&mut self) -> impl Iterator<Item = &mut Heap> {
        let carried = self.citizens.iter_mut().flat_map(|it| [&mut it.bag, &mut it.chest]);
        let lying = self.zones.iter_mut().flat_map(|it| {
            [&mut it.hidden, &mut it.lying].into_iter().chain(it.rooms.iter_mut().map(|room| &mut room.cache))
        });
        carried.chain(lying).chain([&mut self.town.bank])
    }
}

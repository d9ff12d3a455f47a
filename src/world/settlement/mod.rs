//! Outland settlements. They are part of the land, and take no notice of block borders.

mod contents;
mod layouts;
mod siting;

pub(super) use siting::{is_mostly_firm, place_all};

use super::{Establishment, Tile, World, cover};
use crate::base::{GridPos, Rect, hash_at};
use crate::data::{Feature, GameData, Ground, Id, RoomKind, TileKind};
use serde::{Deserialize, Serialize};

/// An index into [`World::settlements`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SettlementId(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SettlementKind {
    Homesteads,
    Tower,
    Village,
}

impl SettlementKind {
    pub fn name(self) -> &'static str {
        ["Plumach homesteads", "Ferrumach tower", "Plumach village"][self as usize]
    }
}

/// One room of a settlement. Unlike a building in a place, it can be walked into.
#[derive(Clone, Debug)]
pub struct Room {
    pub kind: Id<RoomKind>,
    pub inside: Rect,
    pub door: GridPos,
    /// Where its fixture is, if its kind has one.
    pub fixture_pos: GridPos,
    pub business: Option<Establishment>,
}

/// A cluster of the rilmani's rooms.
#[derive(Clone, Debug)]
pub struct Settlement {
    pub id: SettlementId,
    pub kind: SettlementKind,
    /// Walls included.
    pub rect: Rect,
    pub rooms: Vec<Room>,
    street: Rect,
    lamps: Vec<GridPos>,
}

impl Settlement {
    /// The room that a grid is part of: its floor first, since rooms may share a wall.
    pub fn room_at(&self, pos: GridPos) -> Option<&Room> {
        let within = |by| self.rooms.iter().find(move |room| room.inside.grown(by).contains(pos));
        self.rooms.iter().find(|room| room.door == pos).or_else(|| within(0)).or_else(|| within(1))
    }

    /// The ground and the feature that it puts on a grid.
    fn ground_and_feature(&self, data: &GameData, pos: GridPos) -> Option<(Id<Ground>, Option<Id<Feature>>)> {
        let rules = &data.settlements;
        let Some(room) = self.room_at(pos) else {
            let lamp = self.lamps.contains(&pos).then_some(rules.villages.lamp.id());
            return (self.street.contains(pos) || lamp.is_some())
                .then_some((rules.villages.street.id(), lamp));
        };
        let kind = data.room(room.kind);
        let inside = room.inside;
        let is_corner =
            !(inside.x..inside.right()).contains(&pos.x) && !(inside.y..inside.bottom()).contains(&pos.y);
        let feature = match &kind.fixture {
            _ if pos == room.door => Some(kind.door.id()),
            _ if is_corner && self.kind == SettlementKind::Tower => Some(rules.towers.turret.id()),
            _ if !inside.contains(pos) => Some(kind.wall.id()),
            Some(fixture) if pos == room.fixture_pos => Some(fixture.id()),
            _ => cover::scattered(&kind.litter, (hash_at(7, pos) % 100) as f32),
        };
        Some((kind.floor.id(), feature))
    }
}

impl World {
    pub fn settlement(&self, id: SettlementId) -> &Settlement {
        &self.settlements[usize::from(id.0)]
    }

    pub fn settlement_at(&self, pos: GridPos) -> Option<&Settlement> {
        self.settlements.iter().find(|settlement| settlement.rect.contains(pos))
    }

    /// There is always a way round a room, and between rooms nothing solid is left.
    pub(super) fn with_settlement(&self, settlement: &Settlement, pos: GridPos, tile: Tile) -> Tile {
        let apron = if settlement.kind == SettlementKind::Homesteads { 1 } else { 2 };
        let is_near = || settlement.rooms.iter().any(|room| room.inside.grown(1 + apron).contains(pos));
        match settlement.ground_and_feature(self.tables(), pos) {
            // A wall stands on the country's own ground, so that no floor shows outside it.
            Some((_, feature)) if settlement.room_at(pos).is_some_and(|it| !it.inside.contains(pos)) => {
                self.cleared(tile).with(self.tables(), feature)
            }
            Some((ground, feature)) => self.with_ground(tile, ground, feature),
            None if tile.kind != TileKind::Tree || is_near() => self.cleared(tile),
            None => tile,
        }
    }
}

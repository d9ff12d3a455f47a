//! The three ways of arranging rooms. Each is laid out from a corner that the caller chooses.

use super::{Room, Settlement, SettlementId, SettlementKind};
use crate::base::{Dir, GridPos, Random, Rect};
use crate::data::{GameData, Id, RoomKind, Rung, SizeRange, VILLAGE_GAP};
use crate::world::Establishment;

/// Lays out one settlement.
pub struct SettlementBuilder<'a> {
    pub data: &'a GameData,
    pub random: Random,
}

impl SettlementBuilder<'_> {
    /// With its door on one side, `along` grids from that side's start or else in its middle.
    fn room(&mut self, kind: Id<RoomKind>, inside: Rect, side: Dir, along: Option<i32>) -> Room {
        let x = inside.x + along.unwrap_or(inside.w / 2);
        let y = inside.y + along.unwrap_or(inside.h / 2);
        let (door, fixture_pos) = match side {
            Dir::N => ((x, inside.y - 1), (x, inside.bottom() - 1)),
            Dir::S => ((x, inside.bottom()), (x, inside.y)),
            Dir::W => ((inside.x - 1, y), (inside.right() - 1, y)),
            _ => ((inside.right(), y), (inside.x, y)),
        };
        let business = self.random.pick(&self.data.room(kind).business);
        let business =
            business.map(|premises| Establishment::at_rung(self.data, premises.id(), Rung::Advanced));
        Room { kind, inside, door: door.into(), fixture_pos: fixture_pos.into(), business }
    }

    /// A room of a size within `sizes`, at the origin.
    fn choose_size(&mut self, sizes: SizeRange) -> Rect {
        let w = self.random.within(sizes.w.ends());
        let h = self.random.within(sizes.h.ends());
        Rect::new(0, 0, w, h)
    }

    fn of_rooms(kind: SettlementKind, rooms: Vec<Room>) -> Settlement {
        let rect = rooms.iter().map(|room| room.inside.grown(1)).reduce(Rect::union).unwrap_or_default();
        Settlement { id: SettlementId(0), kind, rect, rooms, street: Rect::default(), lamps: Vec::new() }
    }

    /// None if the plot has too few stands of trees.
    pub fn homesteads(
        &mut self,
        corner: GridPos,
        count: usize,
        mut is_stand: impl FnMut(Rect) -> bool,
    ) -> Option<Settlement> {
        let rules = &self.data.settlements.homesteads;
        let (plot_w, plot_h) = self.data.settlements.plot.in_grids();
        let (w, h) = rules.stand.in_grids();
        let mut stands: Vec<Rect> = Vec::new();
        for _ in 0..30 * count {
            let at = corner.offset(self.random.between(0, plot_w - w), self.random.between(0, plot_h - h));
            let stand = Rect::at(at, w, h);
            if stands.len() < count
                && (stands.is_empty() || stands.iter().any(|other| other.grown(4).overlaps(stand)))
                && stands.iter().all(|other| !other.grown(1).overlaps(stand))
                && is_stand(stand)
            {
                stands.push(stand);
            }
        }
        if stands.len() < count {
            return None;
        }
        let room = |stand: &Rect| {
            let side = Dir::CARDINAL[self.random.below(4)];
            self.room(rules.room.id(), stand.grown(-1), side, None)
        };
        Some(Self::of_rooms(SettlementKind::Homesteads, stands.iter().map(room).collect()))
    }

    pub fn tower(&mut self, corner: GridPos) -> Settlement {
        let rules = &self.data.settlements.towers;
        let Rect { w, h, .. } = self.choose_size(rules.size);
        let room = self.room(rules.room.id(), Rect::at(corner.offset(1, 1), w, h), Dir::S, None);
        Self::of_rooms(SettlementKind::Tower, vec![room])
    }

    pub fn village(&mut self, corner: GridPos) -> Settlement {
        let rules = &self.data.settlements.villages;
        let (w, h) = rules.shack_size.in_grids();
        let count = self.random.within(rules.shacks.ends());
        let west = self.choose_size(rules.end_size);
        let east = self.choose_size(rules.end_size);
        let street =
            Rect::at(corner.offset(west.w + 2, h + 2), count * (w + 1) + 1 + 2 * VILLAGE_GAP, VILLAGE_GAP);

        let mut rooms = Vec::new();
        for (y, side) in [(corner.y + 1, Dir::S), (street.bottom() + 1, Dir::N)] {
            for x in (0..count).map(|index| street.x + VILLAGE_GAP + 1 + index * (w + 1)) {
                let along = self.random.between(0, w - 1);
                rooms.push(self.room(rules.shack.id(), Rect::new(x, y, w, h), side, Some(along)));
            }
        }
        for (x, Rect { w, h, .. }, side) in [(corner.x + 1, west, Dir::E), (street.right() + 1, east, Dir::W)]
        {
            let kind = rules.ends[self.random.below(rules.ends.len())].id();
            let rise = (h - 1) / 2;
            rooms.push(self.room(kind, Rect::new(x, street.y - rise, w, h), side, Some(rise)));
        }
        let lamps = vec![
            street.origin().offset(VILLAGE_GAP - 1, -1),
            GridPos::new(street.right() - VILLAGE_GAP, street.bottom()),
        ];
        Settlement { street, lamps, ..Self::of_rooms(SettlementKind::Village, rooms) }
    }
}

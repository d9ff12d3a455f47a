//! The three ways of arranging rooms. Each is laid out from a corner that the caller chooses.

use super::{Room, Settlement, SettlementId, SettlementKind};
use crate::base::{Dir, GridPos, Random, Rect};
use crate::data::{GameData, Id, RoomPlan, Rung, Span, VILLAGE_GAP};
use crate::world::Establishment;

pub struct Planner<'a> {
    pub data: &'a GameData,
    pub random: Random,
}

impl Planner<'_> {
    /// With its door on one side, `along` grids from that side's start or else in its middle.
    fn room(&mut self, plan: Id<RoomPlan>, inside: Rect, side: Dir, along: Option<i32>) -> Room {
        let (x, y) = (inside.x + along.unwrap_or(inside.w / 2), inside.y + along.unwrap_or(inside.h / 2));
        let (door, head) = match side {
            Dir::N => ((x, inside.y - 1), (x, inside.bottom() - 1)),
            Dir::S => ((x, inside.bottom()), (x, inside.y)),
            Dir::W => ((inside.x - 1, y), (inside.right() - 1, y)),
            _ => ((inside.right(), y), (inside.x, y)),
        };
        let business = self.random.pick(&self.data.room(plan).business).map(|premises| {
            let has_rungs = matches!(
                self.data.premises[premises].business,
                crate::data::Business::Trade { rung: Some(_), .. }
            );
            Establishment { premises: premises.id(), rung: has_rungs.then_some(Rung::Advanced) }
        });
        Room { plan, inside, door: door.into(), head: head.into(), business }
    }

    fn size(&mut self, (across, down): (Span, Span)) -> (i32, i32) {
        (self.random.within(across.ends()), self.random.within(down.ends()))
    }

    fn gathered(kind: SettlementKind, rooms: Vec<Room>) -> Settlement {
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
        let (rules, plot) = (&self.data.settlements.homesteads, self.data.settlements.plot);
        let (w, h) = (i32::from(rules.stand.0), i32::from(rules.stand.1));
        let mut stands: Vec<Rect> = Vec::new();
        for _ in 0..30 * count {
            let at = corner.offset(
                self.random.between(0, i32::from(plot.0) - w),
                self.random.between(0, i32::from(plot.1) - h),
            );
            let stand = Rect::at(at, w, h);
            if stands.len() < count
                && (stands.is_empty() || stands.iter().any(|other| other.grown(4).overlaps(stand)))
                && stands.iter().all(|other| !other.grown(1).overlaps(stand))
                && is_stand(stand)
            {
                stands.push(stand);
            }
        }
        let room = |stand: &Rect| {
            let side = Dir::CARDINAL[self.random.below(4)];
            self.room(rules.room.id(), stand.grown(-1), side, None)
        };
        (stands.len() == count)
            .then(|| Self::gathered(SettlementKind::Homesteads, stands.iter().map(room).collect()))
    }

    pub fn tower(&mut self, corner: GridPos) -> Settlement {
        let rules = &self.data.settlements.towers;
        let (w, h) = self.size(rules.size);
        let room = self.room(rules.room.id(), Rect::at(corner.offset(1, 1), w, h), Dir::S, None);
        Self::gathered(SettlementKind::Tower, vec![room])
    }

    pub fn village(&mut self, corner: GridPos) -> Settlement {
        let rules = &self.data.settlements.villages;
        let (w, h) = (i32::from(rules.shack_size.0), i32::from(rules.shack_size.1));
        let (count, [west, east]) =
            (self.random.within(rules.shacks.ends()), [(); 2].map(|()| self.size(rules.end_size)));
        let street =
            Rect::at(corner.offset(west.0 + 2, h + 2), count * (w + 1) + 1 + 2 * VILLAGE_GAP, VILLAGE_GAP);

        let mut rooms = Vec::new();
        for (y, side) in [(corner.y + 1, Dir::S), (street.bottom() + 1, Dir::N)] {
            for x in (0..count).map(|index| street.x + VILLAGE_GAP + 1 + index * (w + 1)) {
                let along = self.random.between(0, w - 1);
                rooms.push(self.room(rules.shack.id(), Rect::new(x, y, w, h), side, Some(along)));
            }
        }
        for (x, (w, h), side) in [(corner.x + 1, west, Dir::E), (street.right() + 1, east, Dir::W)] {
            let (plan, rise) = (rules.ends[self.random.below(rules.ends.len())].id(), (h - 1) / 2);
            rooms.push(self.room(plan, Rect::new(x, street.y - rise, w, h), side, Some(rise)));
        }
        let lamps = vec![
            street.origin().offset(VILLAGE_GAP - 1, -1),
            GridPos::new(street.right() - VILLAGE_GAP, street.bottom()),
        ];
        Settlement { street, lamps, ..Self::gathered(SettlementKind::Village, rooms) }
    }
}

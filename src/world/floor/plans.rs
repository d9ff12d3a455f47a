//! The five ways of laying out a floor, and the vault that they are laid out round.

use super::{Cut, Digger, Find};
use crate::base::{GridPos, Rect};
use crate::data::{GameData, Plan};

impl Digger<'_> {
    fn somewhere(&mut self, w: i32, h: i32, margin: i32) -> Rect {
        let (x, y) = (
            self.random.between(margin, self.rect.w - margin - w),
            self.random.between(margin, self.rect.h - margin - h),
        );
        Rect::new(x, y, w, h)
    }

    pub(super) fn sink_vault(&mut self, data: &GameData, depth: u8) {
        let suited = data.vaults.iter().filter(|(_, vault)| vault.from_depth <= depth);
        let chosen =
            self.random.pick_weighted(suited.map(|(_, vault)| (vault, f32::from(vault.from_depth) + 8.0)));
        let Some(vault) = chosen.filter(|_| self.random.percent(data.rules.loot.vault)) else { return };
        self.vault = self.somewhere(vault.rows[0].len() as i32, vault.rows.len() as i32, 3);
        for (pos, letter) in self.vault.grids().zip(vault.rows.iter().flat_map(|row| row.chars())) {
            self.cuts[pos] = match letter {
                '#' => Cut::Solid,
                '+' => Cut::Door,
                'O' => Cut::Pillar,
                '~' => Cut::Pool,
                _ => Cut::Paved,
            };
            let finds = [('^', Find::Trap), ('$', Find::Treasure), ('C', Find::Chest), ('M', Find::Guard)];
            self.finds
                .extend(finds.into_iter().filter(|(mark, _)| *mark == letter).map(|(_, find)| (pos, find)));
        }
        for pos in self.vault.grown(1).grids().filter(|&pos| !self.vault.contains(pos)) {
            // A passage round it, so that every one of its doors leads somewhere.
            self.cuts[pos] = Cut::Earth;
        }
    }

    pub(super) fn carve(&mut self) {
        match self.plan {
            Plan::Rooms => self.scatter_rooms((4, 11), (3, 7), 14),
            Plan::Flooded => self.scatter_rooms((9, 17), (7, 11), 7),
            Plan::Caverns => return self.hollow_caverns(),
            Plan::Crypts => return self.line_galleries(),
            Plan::Fortress => self.partition(self.rect.grown(-2)),
        }
        self.link_rooms();
    }

    /// Keeps `gap` grids of wall between it and the rest.
    fn try_room(&mut self, room: Rect, gap: i32) -> bool {
        let clear = room.intersection(self.rect.grown(-1)) == room
            && room.grown(gap).grids().all(|pos| self.cut(pos) == Cut::Solid);
        if clear && !room.overlaps(self.vault) {
            room.grids().for_each(|pos| self.cuts[pos] = Cut::Paved);
            self.rooms.push(room);
        }
        self.rooms.last() == Some(&room)
    }

    fn scatter_rooms(&mut self, widths: (i32, i32), heights: (i32, i32), wanted: usize) {
        for _ in 0..200 {
            let (w, h) = (self.random.within(widths), self.random.within(heights));
            let room = self.somewhere(w, h, 2);
            if self.rooms.len() < wanted
                && self.try_room(room, 3)
                && w.min(h) >= 6
                && self.random.percent(45.0)
            {
                // Cutting the corners makes an octagon or a cross.
                let bite = self.random.between(1, 2);
                let from_edge = |at: i32, start: i32, size: i32| (at - start).min(start + size - 1 - at);
                for pos in room
                    .grids()
                    .filter(|pos| from_edge(pos.x, room.x, w) + from_edge(pos.y, room.y, h) < bite)
                {
                    self.cuts[pos] = Cut::Solid;
                }
            }
        }
    }

    fn partition(&mut self, area: Rect) {
        let is_great_hall = area.contains(self.rect.centre()) && area.w <= 22 && area.h <= 16;
        if is_great_hall || (area.w <= 13 && area.h <= 10) {
            if is_great_hall || self.random.percent(80.0) {
                self.try_room(area, 1);
            }
        } else if area.w * 3 > area.h * 4 {
            let w = self.random.between(5.max(area.w / 3), area.w - 1 - 5.max(area.w / 3));
            self.partition(Rect { w, ..area });
            self.partition(Rect { x: area.x + w + 1, w: area.w - w - 1, ..area });
        } else {
            let h = self.random.between(4.max(area.h / 3), area.h - 1 - 4.max(area.h / 3));
            self.partition(Rect { h, ..area });
            self.partition(Rect { y: area.y + h + 1, h: area.h - h - 1, ..area });
        }
    }

    fn line_galleries(&mut self) {
        let rows: Vec<i32> = (0..3).map(|i| 5 + i * (self.rect.h - 13) / 2).collect();
        let mut ends: Vec<[GridPos; 2]> = Vec::new();
        for y in rows {
            let (mut west, mut east) = (self.random.between(2, 12), self.rect.w - self.random.between(2, 12));
            let around = self.vault.grown(2);
            if self.vault.w > 0 && around.overlaps(Rect::new(west, y, east - west, 3)) {
                if around.centre().x < self.rect.w / 2 { west = around.right() } else { east = around.x }
            }
            let gallery = Rect::new(west, y, east - west, 3);
            if gallery.w < 6 || !self.try_room(gallery, 1) {
                continue;
            }
            ends.push([GridPos::new(west, y + 1), GridPos::new(east - 1, y + 1)]);
            for x in (west + 1..east - 3).step_by(5) {
                for (top, way) in [(y - 4, y - 1), (y + 4, y + 3)] {
                    if self.random.percent(55.0) && self.try_room(Rect::new(x, top, 3, 3), 1) {
                        self.cuts[GridPos::new(x + 1, way)] = Cut::Earth;
                    }
                }
            }
        }
        for pair in ends.windows(2) {
            (0..2).for_each(|end| self.tunnel(pair[0][end], pair[1][end]));
        }
    }

    fn hollow_caverns(&mut self) {
        let mut open = self.cuts.map(|_, _| false);
        self.rect.grown(-2).grids().for_each(|pos| open[pos] = self.random.percent(51.0));
        for _ in 0..4 {
            open =
                open.map(|pos, _| pos.around(1).filter(|&near| open.get(near) == Some(&true)).count() >= 5);
        }
        for pos in self.rect.grids().filter(|&pos| open[pos]) {
            if self.can_dig(pos) {
                self.cuts[pos] = Cut::Earth;
            }
        }
    }
}

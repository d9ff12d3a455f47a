//! The five ways of laying out a floor, and the vault that they are laid out round.

use super::{FloorBuilder, FloorCell, SpawnKind};
use crate::base::{GridPos, Rect};
use crate::data::{FloorType, GameData};

impl FloorBuilder<'_> {
    fn random_rect(&mut self, w: i32, h: i32, margin: i32) -> Rect {
        let x = self.random.between(margin, self.rect.w - margin - w);
        let y = self.random.between(margin, self.rect.h - margin - h);
        Rect::new(x, y, w, h)
    }

    pub(super) fn place_vault(&mut self, data: &GameData, depth: u8) {
        let suited = data.vaults.iter().filter(|(_, vault)| vault.from_depth <= depth);
        let chosen =
            self.random.pick_weighted(suited.map(|(_, vault)| (vault, f32::from(vault.from_depth) + 8.0)));
        let Some(vault) = chosen else { return };
        if !self.random.percent(data.rules.loot.vault) {
            return;
        }
        let room = self.random_rect(vault.rows[0].len() as i32, vault.rows.len() as i32, 3);
        self.reserve(room);
        for (pos, letter) in room.grids().zip(vault.rows.iter().flat_map(|row| row.chars())) {
            self.cells[pos] = match letter {
                '#' => FloorCell::Solid,
                '+' => FloorCell::Door,
                'O' => FloorCell::Pillar,
                '~' => FloorCell::Pool,
                _ => FloorCell::Paved,
            };
            let kind = match letter {
                '^' => SpawnKind::Trap,
                '$' => SpawnKind::Treasure,
                'C' => SpawnKind::Chest,
                'M' => SpawnKind::Guard,
                _ => continue,
            };
            self.spawns.push((pos, kind));
        }
    }

    /// Keeps a room for a plan, with a passage round it so that every one of its doors leads somewhere.
    pub(super) fn reserve(&mut self, room: Rect) {
        for pos in room.grown(1).border() {
            self.cells[pos] = FloorCell::Earth;
        }
        self.reserved.push(room);
    }

    pub(super) fn carve(&mut self) {
        match self.floor_type {
            FloorType::Rooms => self.scatter_rooms((4, 11), (3, 7), 14),
            FloorType::Flooded => self.scatter_rooms((9, 17), (7, 11), 7),
            FloorType::Caverns => return self.carve_caverns(),
            FloorType::Crypts => return self.carve_galleries(),
            FloorType::Fortress => self.partition(self.rect.grown(-2)),
        }
        self.link_rooms();
    }

    /// Carves a room if it can have `gap` grids of wall between it and the rest. Returns whether it is now the last of
    /// `rooms`, which is also so when the last one is tried again.
    fn try_room(&mut self, room: Rect, gap: i32) -> bool {
        let clear = self.rect.grown(-1).encloses(room)
            && room.grown(gap).grids().all(|pos| self.cell(pos) == FloorCell::Solid);
        if clear && !self.reserved.iter().any(|&other| room.overlaps(other)) {
            for pos in room.grids() {
                self.cells[pos] = FloorCell::Paved;
            }
            self.rooms.push(room);
        }
        self.rooms.last() == Some(&room)
    }

    fn scatter_rooms(&mut self, widths: (i32, i32), heights: (i32, i32), wanted: usize) {
        for _ in 0..200 {
            let w = self.random.within(widths);
            let h = self.random.within(heights);
            let room = self.random_rect(w, h, 2);
            // The draws go on once there are enough, because all later ones depend on them.
            if self.rooms.len() >= wanted {
                continue;
            }
            let is_carved = self.try_room(room, 3);
            if is_carved && w.min(h) >= 6 && self.random.percent(45.0) {
                // Cutting the corners makes an octagon or a cross.
                let bite = self.random.between(1, 2);
                let from_edge = |at: i32, start: i32, size: i32| (at - start).min(start + size - 1 - at);
                for pos in room
                    .grids()
                    .filter(|pos| from_edge(pos.x, room.x, w) + from_edge(pos.y, room.y, h) < bite)
                {
                    self.cells[pos] = FloorCell::Solid;
                }
            }
        }
    }

    /// Splits an area in two again and again, until each part is a room.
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

    fn carve_galleries(&mut self) {
        let rows: Vec<i32> = (0..3).map(|i| 5 + i * (self.rect.h - 13) / 2).collect();
        let mut ends: Vec<[GridPos; 2]> = Vec::new();
        for y in rows {
            let mut west = self.random.between(2, 12);
            let mut east = self.rect.w - self.random.between(2, 12);
            for around in self.reserved.iter().map(|room| room.grown(2)) {
                if around.overlaps(Rect::new(west, y, east - west, 3)) {
                    if around.centre().x < self.rect.w / 2 { west = around.right() } else { east = around.x }
                }
            }
            let gallery = Rect::new(west, y, east - west, 3);
            let is_carved = gallery.w >= 6 && self.try_room(gallery, 1);
            if !is_carved {
                continue;
            }
            ends.push([GridPos::new(west, y + 1), GridPos::new(east - 1, y + 1)]);
            for x in (west + 1..east - 3).step_by(5) {
                for (top, way) in [(y - 4, y - 1), (y + 4, y + 3)] {
                    let is_carved = self.random.percent(55.0) && self.try_room(Rect::new(x, top, 3, 3), 1);
                    if is_carved {
                        self.cells[GridPos::new(x + 1, way)] = FloorCell::Earth;
                    }
                }
            }
        }
        for pair in ends.windows(2) {
            for (from, to) in pair[0].into_iter().zip(pair[1]) {
                self.tunnel(from, to);
            }
        }
    }

    /// By a cellular automaton.
    fn carve_caverns(&mut self) {
        let mut open = self.cells.map(|_, _| false);
        for pos in self.rect.grown(-2).grids() {
            open[pos] = self.random.percent(51.0);
        }
        for _ in 0..4 {
            open =
                open.map(|pos, _| pos.around(1).filter(|&near| open.get(near) == Some(&true)).count() >= 5);
        }
        for pos in self.rect.grids().filter(|&pos| open[pos]) {
            if self.can_dig(pos) {
                self.cells[pos] = FloorCell::Earth;
            }
        }
    }
}

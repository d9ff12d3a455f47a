//! The world map: pages of texture painted as the hero learns the land, with roads and landmarks over them.

pub mod marks;
mod paint;
mod picture;

pub use picture::picture;

use crate::adventure::View;
use crate::base::{BLOCK, BlockBits, BlockPos, GridPos, Rect, Vec2};
use crate::data::Sprite;
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::{Colour, Paint, Patch, Quad, Sheet};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;
use paint::Painter;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const PAGE: i32 = Sheet::Chart { coarse: false, column: 0, row: 0 }.side() as i32;
/// Grids to a pixel of a coarse page, which is used below `FINE_FROM` pixels a grid.
const COARSE: i32 = 4;
const FINE_FROM: f32 = 0.6;
/// From this many pixels a grid, the pages show roads well enough themselves.
const ROADS_UNTIL: f32 = 2.5;

pub struct Chart {
    painter: Painter,
    /// What was known of each block when it was last painted: its grids, and the charting round it.
    painted: BTreeMap<BlockPos, (BlockBits, f32)>,
    pages: BTreeSet<Sheet>,
    /// Each block's pixels, for the overlay feed.
    squares: BTreeMap<BlockPos, Arc<[[u8; 4]]>>,
    revision: Option<u64>,
    law_revision: Option<(u64, theme::Palette)>,
    /// Points along the roads seen, and the revision that they were gathered at.
    roads: (Vec<Vec<Vec2>>, Option<u64>),
}

impl Chart {
    pub fn new() -> Self {
        Self {
            painter: Painter::new(),
            painted: BTreeMap::new(),
            pages: BTreeSet::new(),
            squares: BTreeMap::new(),
            revision: None,
            law_revision: None,
            roads: Default::default(),
        }
    }

    /// Paints what has been learned since last time.
    pub fn update(&mut self, ui: &mut Ui, view: View) {
        let blocks = match self.revision.replace(view.revision()) {
            Some(revision) if revision == view.revision() => return,
            Some(_) => {
                view.surface_pos().block().rect().grown((i32::from(view.data.rules.charting) + 3) * BLOCK)
            }
            None => {
                ui.list.forgets_chart = true;
                view.world().bounds()
            }
        };
        for block in
            blocks.intersection(view.world().bounds()).blocks().filter(|&block| view.charted(block) > -1.5)
        {
            let known = (view.seen(block), block.around(1).map(|near| view.charted(near).min(1.0)).sum());
            if self.painted.insert(block, known) != Some(known) {
                self.paint(ui, view, block);
            }
        }
    }

    fn paint(&mut self, ui: &mut Ui, view: View, block: BlockPos) {
        let (Some(survey), Some(own)) = (view.survey(block), view.cell(block)) else { return };
        let fine = self.painter.paint(
            view.data,
            &survey.block,
            |at| view.cell(at).unwrap_or(own),
            |at| view.charted(at),
        );
        self.squares.insert(block, fine.as_slice().into());
        for (pixels, grids) in [(paint::shrunk(&fine, COARSE as usize), COARSE), (fine, 1)] {
            let (x, y) = (block.origin().x / grids, block.origin().y / grids);
            let sheet = Sheet::Chart { coarse: grids > 1, column: x / PAGE, row: y / PAGE };
            let (x, y, width) = ((x % PAGE) as usize, (y % PAGE) as usize, (BLOCK / grids) as usize);
            ui.list.patches.push(Patch { sheet, x, y, width, pixels });
            self.pages.insert(sheet);
        }
    }

    pub fn draw_land(&self, ui: &mut Ui, camera: Camera) {
        ui.list.clip = Some(camera.area);
        ui.list.batch(Sheet::Glyphs, Paint::Plain).push(Quad::new(
            camera.area,
            crate::ui::toolkit::text::SOLID,
            theme::MIST,
        ));
        for &sheet in &self.pages {
            let Sheet::Chart { coarse, column, row } = sheet else { continue };
            let side = PAGE * if coarse { COARSE } else { 1 };
            let rect = Rect::new(column * side, row * side, side, side);
            if coarse == (camera.zoom < FINE_FROM) && rect.overlaps(camera.rect()) {
                let whole = Sprite { x: 0.0, y: 0.0, w: PAGE as f32, h: PAGE as f32 };
                ui.list.batch(sheet, Paint::Plain).push(Quad::new(
                    camera.area_of(rect),
                    whole,
                    Colour::WHITE,
                ));
            }
        }
        ui.list.clip = None;
    }

    /// Tints the charted country by its danger: at `progress` 0 as it was before any deed, and at 1 as it is.
    pub fn draw_law(&mut self, ui: &mut Ui, camera: Camera, view: View, progress: f32) {
        let (side, palette) = (view.world().blocks, ui.settings.palette);
        let repaints =
            self.law_revision.replace((view.revision(), palette)) != Some((view.revision(), palette));
        ui.list.clip = Some(camera.area);
        for (before, share) in [(true, 1.0 - progress), (false, progress)] {
            let sheet = Sheet::Law { before };
            let tint = |block: BlockPos| {
                let dry = view.cell(block).is_some_and(|cell| cell.coast > 0.0);
                let opacity = view.charted(block).clamp(0.0, 1.0) * if dry { 0.66 } else { 0.0 };
                theme::danger(
                    if before { view.first_danger(block) } else { view.danger(block) }.unwrap_or(1),
                    palette,
                )
                .faded(opacity)
                .0
            };
            if repaints {
                let pixels = view.world().bounds().blocks().map(tint).collect();
                ui.list.patches.push(Patch { sheet, x: 0, y: 0, width: side as usize, pixels });
            }
            let source = Sprite { x: 0.0, y: 0.0, w: side as f32, h: side as f32 };
            ui.list.batch(sheet, Paint::Plain).push(Quad::new(
                camera.area_of(view.world().bounds()),
                source,
                Colour::WHITE.faded(share),
            ));
        }
        ui.list.clip = None;
    }

    pub fn draw_roads(&mut self, ui: &mut Ui, camera: Camera, view: View) {
        if camera.zoom >= ROADS_UNTIL * ui.scale {
            return;
        }
        if self.roads.1.replace(view.revision()) != Some(view.revision()) {
            let points = |grids: &[GridPos]| {
                grids.iter().step_by(5).chain(grids.last()).map(|&grid| middle(grid)).collect()
            };
            self.roads.0 = view.roads_seen().map(points).collect();
        }
        ui.list.clip = Some(camera.area);
        for (width, colour) in [(4.2, Colour::hex(0x4f3328)), (1.9, theme::PARCHMENT)] {
            for pair in self.roads.0.iter().flat_map(|road| road.windows(2)) {
                ui.stroke(camera.to_screen(pair[0]), camera.to_screen(pair[1]), width, colour);
            }
        }
        ui.list.clip = None;
    }

    pub fn square(&self, block: BlockPos) -> Option<Arc<[[u8; 4]]>> {
        self.squares.get(&block).cloned()
    }

    /// Holds all the charted country.
    pub fn extent(&self) -> Rect {
        self.painted.keys().map(|block| block.rect()).reduce(Rect::union).unwrap_or_default()
    }
}

//! The map as the hero knows it: pages of texture that are painted as the land is learned, the law, and the roads.

use super::paint::{self, Painter};
use crate::adventure::View;
use crate::base::{BLOCK, BlockBits, BlockPos, GridPos, Rect, Vec2};
use crate::data::Sprite;
use crate::ui::toolkit::camera::{Camera, TILE, middle};
use crate::ui::toolkit::draw::{Colour, Paint, Patch, Quad, Texture};
use crate::ui::toolkit::text::SOLID;
use crate::ui::toolkit::theme::{self, Palette};
use crate::ui::toolkit::widgets::Ui;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Pixels along a page.
const PAGE_SIDE: i32 = Texture::MapPage { coarse: false, column: 0, row: 0 }.side() as i32;
/// Grids to a pixel of a coarse page.
const COARSE_GRIDS: i32 = 4;
/// Coarse pages are used below this many pixels a grid.
const COARSE_BELOW_ZOOM: f32 = 0.6;
/// Roads are drawn as lines below this many points a grid. Above it, the pages show them well enough, once the
/// first has been walked.
const ROAD_LINES_BELOW_ZOOM: f32 = 2.5;

/// What was known of a block when it was painted.
#[derive(PartialEq)]
struct Knowledge {
    seen: BlockBits,
    /// The sum of how well it and its neighbours were charted.
    charted: f32,
}

/// Keeps the map's textures up to date with what the hero knows, and draws them. Each revision here is that of the
/// game when a part was last brought up to date.
pub struct Chart {
    painter: Painter,
    painted: BTreeMap<BlockPos, Knowledge>,
    pages: BTreeSet<Texture>,
    /// Each block's pixels, for the overlay feed.
    squares: BTreeMap<BlockPos, Arc<[[u8; 4]]>>,
    land_revision: Option<u64>,
    law_revision: Option<(u64, Palette)>,
    /// Points along each road seen, in grids.
    roads: Vec<Vec<Vec2>>,
    roads_revision: Option<u64>,
}

impl Chart {
    pub fn new() -> Self {
        Self {
            painter: Painter::new(),
            painted: BTreeMap::new(),
            pages: BTreeSet::new(),
            squares: BTreeMap::new(),
            land_revision: None,
            law_revision: None,
            roads: Vec::new(),
            roads_revision: None,
        }
    }

    /// Paints what has been learned since last time.
    pub fn update(&mut self, ui: &mut Ui, view: View) {
        if self.land_revision == Some(view.revision()) {
            return;
        }
        let mut to_check = view.world().bounds();
        if self.land_revision.is_some() {
            let reach = (i32::from(view.data.rules.charting) + 3) * BLOCK;
            to_check = to_check.intersection(view.surface_pos().block().rect().grown(reach));
        } else {
            ui.list.clears_map_pages = true;
        }
        self.land_revision = Some(view.revision());
        for block in to_check.blocks().filter(|&block| view.charted(block) > -1.5) {
            let charted = block.around(1).map(|near| view.charted(near).min(1.0)).sum();
            let knowledge = Knowledge { seen: view.seen(block), charted };
            if self.painted.get(&block) != Some(&knowledge) {
                self.painted.insert(block, knowledge);
                self.paint(ui, view, block);
            }
        }
    }

    fn paint(&mut self, ui: &mut Ui, view: View, block: BlockPos) {
        let Some(survey) = view.survey(block) else { return };
        let Some(own_cell) = view.cell(block) else { return };
        let cell = |at| view.cell(at).unwrap_or(own_cell);
        let fine = self.painter.paint(view.data, &survey.block, cell, |at| view.charted(at));
        self.squares.insert(block, fine.as_slice().into());
        for (pixels, grids_a_pixel) in
            [(paint::shrunk(&fine, COARSE_GRIDS as usize), COARSE_GRIDS), (fine, 1)]
        {
            let x = block.origin().x / grids_a_pixel;
            let y = block.origin().y / grids_a_pixel;
            let texture =
                Texture::MapPage { coarse: grids_a_pixel > 1, column: x / PAGE_SIDE, row: y / PAGE_SIDE };
            ui.list.patches.push(Patch {
                texture,
                x: (x % PAGE_SIDE) as usize,
                y: (y % PAGE_SIDE) as usize,
                width: (BLOCK / grids_a_pixel) as usize,
                pixels,
            });
            self.pages.insert(texture);
        }
    }

    pub fn draw_land(&self, ui: &mut Ui, camera: Camera) {
        ui.list.clip = Some(camera.area);
        ui.list.batch(Texture::Glyphs, Paint::Plain).push(Quad::new(camera.area, SOLID, theme::MIST));
        let whole_page = Sprite { x: 0.0, y: 0.0, w: PAGE_SIDE as f32, h: PAGE_SIDE as f32 };
        for &texture in &self.pages {
            let Texture::MapPage { coarse, column, row } = texture else { continue };
            let side = PAGE_SIDE * if coarse { COARSE_GRIDS } else { 1 };
            let rect = Rect::new(column * side, row * side, side, side);
            if coarse == (camera.zoom < COARSE_BELOW_ZOOM) && rect.overlaps(camera.rect()) {
                let quad = Quad::new(camera.area_of(rect), whole_page, Colour::WHITE);
                ui.list.batch(texture, Paint::Plain).push(quad);
            }
        }
        ui.list.clip = None;
    }

    /// Tints the charted country by its danger: at `progress` 0 as it was before any deed, and at 1 as it is.
    pub fn draw_law(&mut self, ui: &mut Ui, camera: Camera, view: View, progress: f32) {
        let revision = Some((view.revision(), ui.settings.palette));
        if self.law_revision != revision {
            self.law_revision = revision;
            for before in [true, false] {
                ui.list.patches.push(law_patch(view, before, ui.settings.palette));
            }
        }
        let side = view.world().blocks as f32;
        let source = Sprite { x: 0.0, y: 0.0, w: side, h: side };
        ui.list.clip = Some(camera.area);
        for (before, opacity) in [(true, 1.0 - progress), (false, progress)] {
            let quad = Quad::new(camera.area_of(view.world().bounds()), source, Colour::WHITE.faded(opacity));
            ui.list.batch(Texture::Law { before }, Paint::Plain).push(quad);
        }
        ui.list.clip = None;
    }

    pub fn draw_roads(&mut self, ui: &mut Ui, camera: Camera, view: View) {
        let limit = if view.first_road().1.is_some() { TILE } else { ROAD_LINES_BELOW_ZOOM * ui.scale };
        if camera.zoom >= limit {
            return;
        }
        if self.roads_revision != Some(view.revision()) {
            self.roads_revision = Some(view.revision());
            let points = |grids: &[GridPos]| {
                grids.iter().step_by(5).chain(grids.last()).map(|&grid| middle(grid)).collect()
            };
            self.roads = view.roads_seen().chain(view.first_road().0).map(points).collect();
        }
        ui.list.clip = Some(camera.area);
        for (width, colour) in [(4.2, paint::ROAD_EDGE), (1.9, theme::PARCHMENT)] {
            for pair in self.roads.iter().flat_map(|road| road.windows(2)) {
                ui.stroke(camera.to_screen(pair[0]), camera.to_screen(pair[1]), width, colour);
            }
        }
        ui.list.clip = None;
    }

    /// A block's pixels, if it has been painted.
    pub fn square(&self, block: BlockPos) -> Option<Arc<[[u8; 4]]>> {
        self.squares.get(&block).cloned()
    }

    /// The rectangle that holds all the charted country.
    pub fn extent(&self) -> Rect {
        self.painted.keys().map(|block| block.rect()).reduce(Rect::union).unwrap_or_default()
    }
}

/// A pixel for each block of the world, coloured by its danger before any deed or now.
fn law_patch(view: View, before: bool, palette: Palette) -> Patch {
    let tint = |block: BlockPos| {
        let is_land = view.cell(block).is_some_and(|cell| cell.coast > 0.0);
        let opacity = if is_land { view.charted(block).clamp(0.0, 1.0) * 0.66 } else { 0.0 };
        let danger = if before { view.first_danger(block) } else { view.danger(block) };
        theme::danger(danger.unwrap_or(1), palette).faded(opacity).rgba()
    };
    let pixels = view.world().bounds().blocks().map(tint).collect();
    Patch { texture: Texture::Law { before }, x: 0, y: 0, width: view.world().blocks as usize, pixels }
}

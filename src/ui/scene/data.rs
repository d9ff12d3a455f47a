//! All that a scene shows, gathered from what the hero knows or, for the title, from a whole world.

use crate::adventure::{SeenHazard, View};
use crate::base::{Array2, GridPos, Rect, Vec2};
use crate::data::{Feature, GameData, Height, Inhabitants, Rgb, Sprite};
use crate::ui::toolkit::draw::Colour;
use crate::world::{Building, Establishment, Place, PlaceId, Tile, World};

/// A character and its colour.
pub type Glyph = (char, Colour);

/// A creature or a thing on the ground.
pub struct Figure {
    pub sprite: Sprite,
    /// What glyph mode shows instead.
    pub glyph: Glyph,
    /// The top left of its grid; between grids while it moves.
    pub at: Vec2,
    /// Pixels off the ground.
    pub lift: f32,
    pub faces_east: bool,
    /// How white it is from being struck, from 0 to 1.
    pub flash: f32,
    pub opacity: f32,
    /// How clearly it is seen through whatever stands in front.
    pub shows_through: f32,
    /// Whether it is part of the ground, with no shadow.
    pub is_flat: bool,
    /// For the living: any number of its own, which keeps its breathing out of step with the others'.
    pub breath: Option<u32>,
    /// How far it has fallen over, from 0 to 1.
    pub fallen: f32,
}

impl Figure {
    /// How many pixels off the ground a figure is at a point between grids, which makes it bob as it walks.
    pub fn walking_lift(at: Vec2) -> f32 {
        let from_grid = (at.x - at.x.round()).abs().max((at.y - at.y.round()).abs());
        (from_grid * 4.0).round()
    }

    pub fn still(sprite: Sprite, glyph: Glyph, pos: GridPos) -> Figure {
        Figure {
            sprite,
            glyph,
            at: pos.vec(),
            lift: 0.0,
            faces_east: false,
            flash: 0.0,
            opacity: 1.0,
            shows_through: 0.6,
            is_flat: false,
            breath: None,
            fallen: 0.0,
        }
    }
}

/// The tiles, buildings, figures and light of a rectangle of grids.
pub struct SceneData<'a> {
    pub data: &'a GameData,
    pub rect: Rect,
    /// None where a grid is not known.
    pub tiles: Array2<GridPos, Option<Tile>>,
    pub visible: Array2<GridPos, bool>,
    pub buildings: Vec<(&'a Place, &'a Building, Option<&'a Establishment>)>,
    pub open_gates: Vec<GridPos>,
    /// The places that have been won back or lost, with who lives in each now.
    pub changed_hands: Vec<(PlaceId, Inhabitants)>,
    pub figures: Vec<Figure>,
    pub hazards: Vec<SeenHazard<'a>>,
    /// The colour of each grid on the map, which the ground that is not known takes by day.
    pub haze: Option<Array2<GridPos, Rgb>>,
    /// From 0 at night to 1 by day.
    pub daylight: f32,
    /// Underground: the colour of the dark, and the grids that are lit with no lamp.
    pub gloom: Option<(Rgb, Array2<GridPos, bool>)>,
    /// The middle and reach of the hero's light.
    pub lantern: Option<(Vec2, f32)>,
}

impl<'a> SceneData<'a> {
    /// Bare tiles in full daylight.
    pub fn by_day(
        data: &'a GameData,
        rect: Rect,
        tiles: Array2<GridPos, Option<Tile>>,
        visible: impl Fn(GridPos) -> bool,
    ) -> Self {
        let visible = tiles.map(|pos, _| visible(pos));
        Self {
            data,
            rect,
            tiles,
            visible,
            buildings: Vec::new(),
            open_gates: Vec::new(),
            changed_hands: Vec::new(),
            figures: Vec::new(),
            hazards: Vec::new(),
            haze: None,
            daylight: 1.0,
            gloom: None,
            lantern: None,
        }
    }

    /// White pixels of the atlas, for a quad of one colour.
    pub fn solid(&self) -> Sprite {
        self.data.sprites[&self.data.kit.solid].first().part(1.0, 1.0, 2.0, 2.0)
    }

    pub fn inhabitants(&self, place: &Place) -> Inhabitants {
        let changed = self.changed_hands.iter().find(|(id, _)| *id == place.id);
        changed.map_or(place.inhabitants, |&(_, inhabitants)| inhabitants)
    }

    pub fn around_hero(view: View<'a>, rect: Rect) -> Self {
        let mut scene = Self {
            buildings: view.buildings_here(rect).collect(),
            gloom: view.interior().map(|interior| {
                (
                    interior.gloom,
                    Array2::filled(rect.origin(), rect.w, rect.h, ()).map(|pos, ()| view.is_lit(pos)),
                )
            }),
            open_gates: view.open_gates().collect(),
            hazards: view.hazards().known().filter(|hazard| rect.contains(hazard.pos)).collect(),
            changed_hands: view.changed_hands().collect(),
            haze: view.floor().is_none().then(|| view.lie_of_the_land(rect)),
            daylight: view.daylight(),
            ..Self::by_day(view.data, rect, view.tiles(rect), |pos| view.is_visible(pos))
        };
        scene.hide_covered_litter();
        scene
    }

    /// Ash or a pool is drawn in place of the wheat or the straw that was there.
    fn hide_covered_litter(&mut self) {
        for hazard in self.hazards.iter().filter(|hazard| hazard.kind.height != Height::Air) {
            if let Some(tile) = &mut self.tiles[hazard.pos] {
                let is_litter = |feature: &Feature| feature.kind.is_none() && feature.light == 0;
                tile.feature = tile.feature.filter(|&feature| !is_litter(&self.data.features[feature]));
            }
        }
    }

    /// The map at its closest: what was seen is bright, and what is only charted is grey.
    pub fn charted(view: View<'a>, rect: Rect) -> Self {
        let mut scene =
            Self::by_day(view.data, rect, Array2::filled(rect.origin(), rect.w, rect.h, None), |_| false);
        for survey in
            rect.blocks().filter(|&block| view.charted(block) >= 0.0).filter_map(|block| view.survey(block))
        {
            for pos in survey.block.pos.rect().intersection(rect).grids() {
                scene.tiles[pos] = Some(survey.block.at(pos));
                scene.visible[pos] = survey.seen.get(pos);
            }
        }
        scene.buildings = view.buildings(rect).collect();
        scene.changed_hands = view.changed_hands().collect();
        scene
    }

    pub fn of_world(world: &'a World, rect: Rect, daylight: f32) -> Self {
        let buildings = world
            .places
            .iter()
            .flat_map(Place::buildings)
            .filter(|(_, building, _)| building.rect.overlaps(rect));
        Self {
            buildings: buildings.collect(),
            daylight,
            ..Self::by_day(&world.data, rect, world.tiles(rect).map(|_, &tile| Some(tile)), |_| true)
        }
    }
}

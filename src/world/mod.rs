//! From a seed to land, places, roads and blocks of grids. Everything here is a pure function of the seed.

mod blend;
mod block;
mod cover;
mod flood_queue;
mod floor;
mod land;
mod law;
mod masks;
mod mouths;
mod place_spec;
mod points;
mod proximity;
mod regions;
mod rivers;
mod roads;
mod settlement;
mod sites;
mod terrain;
#[cfg(test)]
mod tests;
mod town;
mod water;
mod weather;

pub use block::Block;
pub use floor::{Floor, FloorId, PieceSite, SpawnKind, Tracts};
pub use land::{Cell, Land};
pub use mouths::Mouth;
pub use place_spec::Establishment;
pub use points::{EARSHOT, PointId, PointOfInterest};
pub use regions::{Region, RegionId};
pub use roads::{RoadNode, RoadSegment, SignArm, Way};
pub use settlement::{Room, Settlement, SettlementId};
pub use town::{Building, Layout};

use crate::base::{Array2, BLOCK, BlockPos, GridPos, Rect, Seed, along_curve};
use crate::data::{
    Band, Country, Feature, GameData, GeneratorVersion, Ground, Id, Inhabitants, Style, TileKind,
    WORLD_WIDTHS,
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A value for each block of the world.
pub type Blocks<T> = Array2<BlockPos, T>;

/// All that decides a world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorldSpec {
    pub seed: Seed,
    pub blocks: i32,
    #[serde(default, skip_serializing_if = "GeneratorVersion::is_first")]
    pub generator: GeneratorVersion,
}

impl WorldSpec {
    /// Of the usual width, by the newest generator.
    pub fn of(seed: Seed) -> Self {
        Self { seed, blocks: *WORLD_WIDTHS.start(), generator: GeneratorVersion::NEWEST }
    }

    /// Wide enough for its making to be a wait.
    pub fn is_wide(self) -> bool {
        self.blocks > *WORLD_WIDTHS.start()
    }

    pub fn bounds(self) -> Rect {
        Rect::new(0, 0, self.blocks * BLOCK, self.blocks * BLOCK)
    }
}

/// How far the making of a world has come.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// Roughly.
    pub percent: u8,
    pub doing: &'static str,
}

#[derive(Debug, thiserror::Error)]
pub enum WorldError {
    #[error("a world is {} to {} blocks wide, not {}", WORLD_WIDTHS.start(), WORLD_WIDTHS.end(), .0)]
    Width(i32),
    #[error("this world has no room for {0}")]
    NoRoom(String),
}

/// What is on one grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    pub kind: TileKind,
    pub ground: Id<Ground>,
    pub feature: Option<Id<Feature>>,
    pub country: Id<Country>,
}

impl Tile {
    /// The same ground, with another feature or none.
    pub fn with(self, data: &GameData, feature: Option<Id<Feature>>) -> Tile {
        cover::tile(data, self.country, self.ground, feature)
    }

    pub fn name(self, data: &GameData) -> &str {
        self.feature.map_or(&data.grounds[self.ground].name, |feature| &data.features[feature].name)
    }

    /// How many grids it lights.
    #[inline]
    pub fn light(self, data: &GameData) -> i32 {
        self.feature.map_or(data.grounds[self.ground].light, |feature| data.features[feature].light).into()
    }
}

/// An index into [`World::places`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PlaceId(pub u8);

impl PlaceId {
    pub const HOME: PlaceId = PlaceId(0);
}

/// An index into [`World::mouths`], or the id of a cave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MouthId(pub u8);

impl MouthId {
    /// The staircase at home leads into this dungeon too.
    pub const SHALLOWEST: MouthId = MouthId(0);
}

/// Somewhere with a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Landmark {
    Place(PlaceId),
    Mouth(MouthId),
}

/// A walled village, town or city, or a waystation.
pub struct Place {
    pub id: PlaceId,
    pub name: String,
    pub band: Band,
    pub inhabitants: Inhabitants,
    pub style: Id<Style>,
    /// Wall included.
    pub rect: Rect,
    pub establishments: Vec<Establishment>,
    pub layout: Layout,
}

impl Place {
    /// Each establishment with its door.
    pub fn doors(&self) -> impl Iterator<Item = (&Establishment, GridPos)> {
        self.establishments.iter().zip(self.layout.buildings.iter().map(|building| building.door))
    }

    /// Each building, with the place and the establishment that it belongs to.
    pub fn buildings(&self) -> impl Iterator<Item = (&Place, &Building, Option<&Establishment>)> {
        self.layout
            .buildings
            .iter()
            .enumerate()
            .map(move |(i, building)| (self, building, self.establishments.get(i)))
    }

    /// The two grids of the gate that `pos` is part of.
    pub fn gate_at(&self, pos: GridPos) -> Option<[GridPos; 2]> {
        (0..4).map(|side| self.gate(side)).find(|gate| gate.contains(&pos))
    }

    /// By its index among north, east, south and west.
    pub fn gate(&self, side: usize) -> [GridPos; 2] {
        let first = self.layout.gates[side];
        [first, if side.is_multiple_of(2) { first.offset(1, 0) } else { first.offset(0, 1) }]
    }
}

/// The way to the place that is nearest to home by road.
pub struct FirstRoad {
    pub place: PlaceId,
    /// Indexes into [`World::segments`], from home on.
    pub segments: Vec<usize>,
}

/// The outline of a world, from which any block or floor can be built alone.
pub struct World {
    pub spec: WorldSpec,
    pub data: Arc<GameData>,
    pub land: Land,
    /// Home is first.
    pub places: Vec<Place>,
    pub mouths: Vec<Mouth>,
    pub settlements: Vec<Settlement>,
    /// From north to south.
    pub points_of_interest: Vec<PointOfInterest>,
    caves: Vec<points::Cave>,
    /// The roads, from fork to fork, and each place's streets from its square to its gates.
    pub segments: Vec<RoadSegment>,
    pub first_road: FirstRoad,
    ways: roads::Ways,
    masks: masks::Masks,
    ground_cover: cover::GroundCover,
}

impl World {
    pub fn generate(data: Arc<GameData>, spec: WorldSpec) -> Result<World, WorldError> {
        World::generate_with_progress(data, spec, &mut |_| ())
    }

    /// Tells `begin` of each stage as it starts.
    pub fn generate_with_progress(
        data: Arc<GameData>,
        spec: WorldSpec,
        begin: &mut dyn FnMut(Progress),
    ) -> Result<World, WorldError> {
        let mut stage = |percent, doing| begin(Progress { percent, doing });
        if !WORLD_WIDTHS.contains(&spec.blocks) {
            return Err(WorldError::Width(spec.blocks));
        }
        let tables = data.for_generator(spec.generator);
        let seed = spec.seed;
        let mut masks = masks::Masks::new(spec.blocks);
        stage(0, "Raising the land");
        let (mut land, drainage) = land::shape(tables, spec);
        stage(30, "Running the rivers");
        rivers::draw(tables, seed, &mut land, &drainage, &mut masks);
        land::add_population_and_law(tables, seed, &mut land);
        terrain::assign(tables, &mut land);
        let ground_cover = cover::GroundCover::new(tables, seed);

        stage(55, "Founding the towns");
        let sites = sites::choose(tables, seed, &mut land)?;
        let streets: Vec<_> = sites.iter().map(|site| town::Streets::plan(tables, seed, site)).collect();
        let mouths = mouths::place(tables, &land, &ground_cover, &sites)?;
        stage(65, "Laying the roads");
        let segments = roads::lay(tables, seed, &land, &ground_cover, &streets, &mouths, &mut masks)?;

        let nearest = roads::nearest_to_home(&segments);
        law::guard_first_roads(tables, &mut land, &segments, &nearest);
        let neighbours: Vec<PlaceId> = nearest.iter().map(|(place, _)| *place).collect();
        let (place, route) =
            nearest.into_iter().next().ok_or(WorldError::NoRoom("a road from home".into()))?;
        let first_road = FirstRoad { place, segments: route };

        let specs = place_spec::choose(tables, seed, &land, &sites, &neighbours);
        let places = (streets.into_iter().zip(specs))
            .map(|(streets, place)| town::build(tables, seed, &land, streets, place))
            .collect::<Result<_, _>>()?;
        let world = World {
            spec,
            data,
            land,
            places,
            mouths,
            settlements: Vec::new(),
            ways: roads::Ways::over(&segments),
            points_of_interest: Vec::new(),
            caves: Vec::new(),
            segments,
            first_road,
            masks,
            ground_cover,
        };
        stage(90, "Settling the outlands");
        let world = World { settlements: settlement::place_all(&world)?, ..world };
        let world = World { points_of_interest: points::place_all(&world), ..world };
        Ok(World { caves: points::dig_all(&world), ..world })
    }

    /// The data as this world's generator reads it. All that is made from the seed and never saved must use this.
    #[inline]
    pub fn tables(&self) -> &GameData {
        self.data.for_generator(self.spec.generator)
    }

    pub fn bounds(&self) -> Rect {
        self.spec.bounds()
    }

    pub fn place(&self, id: PlaceId) -> &Place {
        &self.places[usize::from(id.0)]
    }

    pub fn mouth(&self, id: MouthId) -> &Mouth {
        self.cave(id).map_or_else(|| &self.mouths[usize::from(id.0)], |cave| &cave.mouth)
    }

    pub fn mouth_ids(&self) -> impl Iterator<Item = MouthId> + use<> {
        (0..self.mouths.len() as u8).map(MouthId)
    }

    pub fn dungeon(&self, id: MouthId) -> &crate::data::Dungeon {
        self.cave(id).map_or_else(|| &self.tables().dungeons[self.mouth(id).dungeon], |cave| &cave.dungeon)
    }

    pub fn home(&self) -> &Place {
        self.place(PlaceId::HOME)
    }

    pub fn place_at(&self, pos: GridPos) -> Option<&Place> {
        self.places.iter().find(|place| place.rect.contains(pos))
    }

    pub fn landmarks(&self) -> impl Iterator<Item = Landmark> {
        let places = self.places.iter().map(|place| Landmark::Place(place.id));
        places.chain(self.mouth_ids().map(Landmark::Mouth))
    }

    pub fn name_of(&self, landmark: Landmark) -> &str {
        match landmark {
            Landmark::Place(id) => &self.place(id).name,
            Landmark::Mouth(id) => &self.dungeon(id).name,
        }
    }

    /// The grids that show a landmark to be there.
    pub fn extent_of(&self, landmark: Landmark) -> Rect {
        match landmark {
            Landmark::Place(id) => self.place(id).rect,
            Landmark::Mouth(id) => self.mouth(id).rock(),
        }
    }

    /// Where a traveller to a landmark ends up.
    pub fn arrival_at(&self, landmark: Landmark) -> GridPos {
        match landmark {
            Landmark::Place(id) => self.place(id).layout.meeting_point,
            Landmark::Mouth(id) => self.mouth(id).pos.offset(0, 1),
        }
    }

    /// The level of the creatures that the law allows in a block.
    pub fn danger(&self, block: BlockPos) -> u8 {
        danger_of(self.tables(), self.land.cell(block).law)
    }

    /// The blocks that a road or a main street crosses, row by row.
    pub fn road_blocks(&self) -> Vec<BlockPos> {
        let mut blocks: Vec<_> =
            self.segments.iter().flat_map(|segment| &segment.grids).map(|grid| grid.block()).collect();
        blocks.dedup();
        blocks.sort_by_key(|block| (block.y, block.x));
        blocks.dedup();
        blocks
    }

    pub fn tiles(&self, rect: Rect) -> Array2<GridPos, Tile> {
        let mut tiles = Array2::filled(rect.origin(), rect.w, rect.h, self.open_sea());
        for block in rect.blocks() {
            self.block(block).copy_into(&mut tiles, rect);
        }
        tiles
    }
}

/// Sets to false each block that `rect` touches.
fn clear_blocks(flags: &mut Blocks<bool>, rect: Rect) {
    for block in rect.blocks() {
        if let Some(flag) = flags.get_mut(block) {
            *flag = false;
        }
    }
}

/// The level of the creatures that so much law allows.
pub fn danger_of(data: &GameData, law: u8) -> u8 {
    (along_curve(&data.generator.danger, law.into()) + 0.5) as u8
}

/// `danger_of` every law, for work that asks it of most blocks.
fn dangers_by_law(data: &GameData) -> [u8; 256] {
    std::array::from_fn(|law| danger_of(data, law as u8))
}

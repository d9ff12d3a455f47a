//! What the hero knows. The interface, scripts and automatic walking can reach nothing else.

use super::{Clock, Creature, Dialog, Game, Hero, Mood};
use crate::base::{Array2, BlockBits, BlockPos, GridPos, Rect};
use crate::data::{Band, Dungeon, GameData, Inhabitants, Temper, TileKind};
use crate::world::{Block, Building, Cell, Establishment, Landmark, Lane, Place, Pointer, Tile, WorldSpec};

#[derive(Clone, Copy)]
pub struct View<'a> {
    game: &'a Game,
    pub data: &'a GameData,
    pub hero: &'a Hero,
    pub clock: Clock,
}

/// A place or a dungeon mouth that the hero has found.
pub struct Found<'a> {
    pub landmark: Landmark,
    pub name: &'a str,
    pub pos: GridPos,
    pub what: FoundKind<'a>,
}

pub enum FoundKind<'a> {
    Place { band: Band, inhabitants: Inhabitants, visited: bool },
    Mouth(&'a Dungeon),
}

/// A block as the map shows it: the lie of the land, and what was built wherever the hero has seen it.
pub struct Survey {
    pub block: Block,
    pub seen: BlockBits,
}

impl<'a> View<'a> {
    pub(super) fn of(game: &'a Game) -> Self {
        Self { game, data: &game.data, hero: &game.state.hero, clock: game.state.clock }
    }

    pub fn world(self) -> WorldSpec {
        self.game.state.world
    }

    /// Changes whenever anything may have.
    pub fn revision(self) -> u64 {
        self.game.state.commands
    }

    pub fn dialog(self) -> Option<Dialog> {
        self.game.dialog()
    }

    pub fn is_indoors(self) -> bool {
        self.game.state.visiting.is_some()
    }

    /// Where the hero is on the world's map.
    pub fn surface_pos(self) -> GridPos {
        self.hero.pos
    }

    /// The danger level of a charted block.
    pub fn danger(self, block: BlockPos) -> Option<u8> {
        self.cell(block).map(|_| self.game.world.danger(block))
    }

    pub fn daylight(self) -> f32 {
        self.clock.daylight(&self.data.rules)
    }

    /// The word for the law where the hero stands, and the danger level.
    pub fn order(self) -> (&'a str, u8) {
        (self.game.order_at(self.hero.pos), self.game.world.danger(self.hero.pos.block()))
    }

    /// The place that the hero is in.
    pub fn place(self) -> Option<&'a Place> {
        self.game.world.place_at(self.hero.pos)
    }

    /// A known grid in the live window.
    #[inline]
    pub fn tile(self, pos: GridPos) -> Option<Tile> {
        self.game.stage.sighting(pos).known.then(|| self.game.stage.tiles[pos])
    }

    /// The known grids of any part of the world.
    pub fn tiles(self, rect: Rect) -> Array2<GridPos, Option<Tile>> {
        let mut tiles = Array2::filled(rect.origin(), rect.w, rect.h, None);
        for block in rect.blocks() {
            let part = block.rect().intersection(rect).grids();
            if self.game.stage.rect.contains(block.origin()) {
                part.for_each(|pos| tiles[pos] = self.tile(pos));
            } else if let seen = self.seen(block)
                && !seen.is_empty()
            {
                let built = self.game.world.block(block);
                part.for_each(|pos| tiles[pos] = seen.get(pos).then(|| built.at(pos)));
            }
        }
        tiles
    }

    #[inline]
    pub fn is_visible(self, pos: GridPos) -> bool {
        self.game.stage.sighting(pos).visible
    }

    pub fn open_gates(self) -> impl Iterator<Item = GridPos> {
        self.game.state.open_gates.iter().flat_map(|(gate, _)| *gate)
    }

    pub fn creatures(self) -> impl Iterator<Item = &'a Creature> {
        self.game.state.creatures.iter().filter(move |creature| self.is_visible(creature.pos))
    }

    pub fn creature_at(self, pos: GridPos) -> Option<&'a Creature> {
        self.creatures().find(|creature| creature.pos == pos)
    }

    pub fn is_hostile(self, creature: &Creature) -> bool {
        matches!(self.data.species[&creature.species].temper, Temper::Hostile { .. })
    }

    /// Whether it changes places with the hero, rather than being struck.
    pub fn makes_way(self, creature: &Creature) -> bool {
        matches!(self.data.species[&creature.species].temper, Temper::Peaceful)
    }

    /// The enemies in sight that are hunting the hero, or near enough to start.
    pub fn threats(self) -> impl Iterator<Item = &'a Creature> {
        let near = move |creature: &Creature| {
            creature.pos.steps_to(self.hero.pos) <= self.data.rules.alarm_distance.into()
        };
        self.creatures().filter(move |creature| {
            self.is_hostile(creature) && (creature.mood != Mood::Idle || near(creature))
        })
    }

    /// Gold on known ground in the live window.
    pub fn loot(self) -> impl Iterator<Item = (GridPos, u32)> {
        self.game
            .state
            .loot
            .iter()
            .map(|(&pos, &gold)| (pos, gold))
            .filter(move |&(pos, _)| self.tile(pos).is_some())
    }

    fn has_seen(self, pos: GridPos) -> bool {
        self.game.state.knowledge.seen.contains(pos)
    }

    /// The known buildings that touch `rect`, each with its place and what it houses.
    pub fn buildings(
        self,
        rect: Rect,
    ) -> impl Iterator<Item = (&'a Place, &'a Building, Option<&'a Establishment>)> {
        (self.game.world.places.iter().filter(move |place| place.rect.overlaps(rect)))
            .flat_map(Place::buildings)
            .filter(move |(_, building, _)| building.rect.overlaps(rect) && self.has_seen(building.door))
    }

    pub fn found(self) -> impl Iterator<Item = Found<'a>> {
        let (world, knowledge) = (&self.game.world, &self.game.state.knowledge);
        knowledge.found.iter().map(move |&landmark| Found {
            landmark,
            name: world.name_of(landmark),
            pos: world.extent_of(landmark).centre(),
            what: match landmark {
                Landmark::Place(id) => {
                    let Place { band, inhabitants, .. } = *world.place(id);
                    FoundKind::Place { band, inhabitants, visited: knowledge.stood_in.contains(&id) }
                }
                Landmark::Mouth(id) => FoundKind::Mouth(&self.data.dungeons[world.mouth(id).dungeon]),
            },
        })
    }

    /// The grids that a found landmark covers, and where a walk to it ends.
    pub fn whereabouts(self, found: &Found) -> (Rect, GridPos) {
        (self.game.world.extent_of(found.landmark), self.game.world.arrival_at(found.landmark))
    }

    /// The dungeon that a known way down leads into.
    pub fn dungeon_below(self, pos: GridPos) -> Option<&'a Dungeon> {
        let mouths = &self.game.world.mouths;
        self.tile(pos).filter(|tile| tile.kind == TileKind::WayDown)?;
        let mouth = mouths.iter().find(|mouth| mouth.pos == pos).or(mouths.first())?;
        Some(&self.data.dungeons[mouth.dungeon])
    }

    /// What a known signpost says, with the name on each arm.
    pub fn signpost(self, pos: GridPos) -> Vec<(Pointer, &'a str)> {
        let is_post =
            self.tile(pos).is_some_and(|tile| tile.feature == Some(self.data.generator.parts.signpost.id()));
        let pointers = if is_post { self.game.world.signpost(pos) } else { Vec::new() };
        pointers.into_iter().map(|pointer| (pointer, self.game.world.name_of(pointer.landmark))).collect()
    }

    /// Running follows these a step at a time, as the eye would.
    pub(super) fn lanes(self) -> &'a [Lane] {
        &self.game.world.lanes
    }

    /// The stretches of road that the hero has seen.
    pub fn roads_seen(self) -> impl Iterator<Item = &'a [GridPos]> {
        let stretches =
            self.lanes().iter().flat_map(move |lane| lane.grids.split(move |&grid| !self.has_seen(grid)));
        stretches.filter(|stretch| stretch.len() > 1)
    }

    pub fn seen(self, block: BlockPos) -> BlockBits {
        self.game.state.knowledge.seen.in_block(block)
    }

    /// How far inside the charted country a block is, in blocks; negative outside it.
    pub fn charted(self, block: BlockPos) -> f32 {
        (f32::from(self.data.rules.charting) - self.game.from_travelled.clamped(block)).max(-2.0)
    }

    /// The fields of a block in or beside the charted country.
    pub fn cell(self, block: BlockPos) -> Option<&'a Cell> {
        (self.charted(block) > -2.0).then(|| self.game.world.land.cell(block))
    }

    pub fn survey(self, block: BlockPos) -> Option<Survey> {
        self.cell(block)?;
        let (seen, mut wild) = (self.seen(block), self.game.world.wild_block(block));
        if !seen.is_empty() {
            let built = self.game.world.block(block);
            wild.change(block.rect(), |pos, tile| if seen.get(pos) { built.at(pos) } else { tile });
        }
        Some(Survey { block: wild, seen })
    }
}

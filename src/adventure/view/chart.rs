//! What the hero knows of the surface beyond their sight.

use super::View;
use crate::adventure::actors::Actor;
use crate::adventure::frontier::deeds;
use crate::adventure::items::ground;
use crate::adventure::live_map::surface_block;
use crate::adventure::{Job, Reclaiming};
use crate::base::{Array2, BlockBits, BlockPos, GridPos, Rect};
use crate::data::{Band, Dungeon, Edge, Inhabitants, Rgb};
use crate::world::{
    Block, Building, Cell, Establishment, Landmark, Place, PlaceId, RoadSegment, Settlement, SignArm, Tile,
};
use std::collections::BTreeSet;

/// The hero goes by a signpost that is within this many steps.
const SIGNPOST_REACH: i32 = 40;

/// A place or a dungeon mouth that the hero has found.
pub struct Found<'a> {
    pub landmark: Landmark,
    pub name: &'a str,
    pub pos: GridPos,
    /// The grids that it covers, and where a walk to it ends.
    pub extent: Rect,
    pub arrival: GridPos,
    pub what: FoundKind<'a>,
}

/// What the hero knows a landmark to be.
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
    /// The danger level of a charted block.
    pub fn danger(self, block: BlockPos) -> Option<u8> {
        self.cell(block).map(|_| self.cx().danger_at(block))
    }

    fn has_seen(self, pos: GridPos) -> bool {
        self.game.state.surface.seen.contains(pos)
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

    /// The same, unless the hero is underground.
    pub fn buildings_here(
        self,
        rect: Rect,
    ) -> impl Iterator<Item = (&'a Place, &'a Building, Option<&'a Establishment>)> {
        self.buildings(if self.floor().is_some() { Rect::default() } else { rect })
    }

    /// The places and mouths on the hero's map.
    pub fn found(self) -> impl Iterator<Item = Found<'a>> {
        let world = &self.game.world;
        let knowledge = &self.game.state.knowledge;
        knowledge.found.iter().map(move |&landmark| Found {
            landmark,
            name: world.name_of(landmark),
            pos: world.extent_of(landmark).centre(),
            extent: world.extent_of(landmark),
            arrival: world.arrival_at(landmark),
            what: match landmark {
                Landmark::Place(id) => {
                    let place = world.place(id);
                    FoundKind::Place {
                        band: place.band,
                        inhabitants: self.inhabitants(place),
                        visited: knowledge.stood_in.contains(&id),
                    }
                }
                Landmark::Mouth(id) => FoundKind::Mouth(&self.data.dungeons[world.mouth(id).dungeon]),
            },
        })
    }

    fn is_signpost(self, pos: GridPos) -> bool {
        self.tile(pos).is_some_and(|tile| tile.feature == Some(self.data.generator.parts.signpost.id()))
    }

    /// What a known signpost says, with the name on each arm.
    pub fn signpost(self, pos: GridPos) -> Vec<(SignArm, &'a str)> {
        let world = &self.game.world;
        let arms = if self.is_signpost(pos) { world.signpost(pos) } else { Vec::new() };
        let is_elsewhere = |it: &SignArm| !world.extent_of(it.landmark).grown(6).contains(pos);
        arms.into_iter().filter(is_elsewhere).map(|it| (it, world.name_of(it.landmark))).collect()
    }

    /// The nearest known signpost, if one is within reading distance.
    pub fn nearest_signpost(self) -> Option<GridPos> {
        self.pos.nearest(SIGNPOST_REACH, |&pos| self.is_signpost(pos))
    }

    /// What the hero has not found but has been shown the way to: home's neighbour, and whatever the nearest
    /// signpost names.
    pub fn signposted(self) -> Vec<(Landmark, &'a str)> {
        let world = &self.game.world;
        let arms = self.nearest_signpost().into_iter().flat_map(|pos| self.signpost(pos));
        let named = arms.map(|(it, _)| it.landmark);
        let all: BTreeSet<Landmark> = named.chain([Landmark::Place(world.first_road.place)]).collect();
        all.difference(&self.game.state.knowledge.found).map(|&it| (it, world.name_of(it))).collect()
    }

    /// The grids to a landmark from the nearest road that has been seen, turning as each signpost says.
    pub(in crate::adventure) fn road_to(self, landmark: Landmark) -> Option<Vec<GridPos>> {
        let grids = self.segments().iter().enumerate().flat_map(|(segment, RoadSegment { grids, .. })| {
            grids.iter().enumerate().map(move |(index, &pos)| (segment, index, pos))
        });
        let seen = grids.filter(|&(.., pos)| self.has_seen(pos));
        let (segment, index, _) = seen.min_by_key(|(.., pos)| pos.steps_to(self.pos))?;
        self.game.world.road_from(segment, index, landmark)
    }

    /// Where a job leads now. Near a bounty's ground, tracks lead to the nearest of its quarry.
    pub fn trail_of(self, job: &Job) -> GridPos {
        let is_near = self.floor().is_none()
            && job.at.block().steps_to(self.pos.block()) <= self.data.rules.jobs.range + 1;
        let quarry =
            self.game.state.actors.creatures().filter(|it| is_near && it.species_id() == job.quarry());
        quarry.map(Actor::pos).min_by_key(|pos| pos.steps_to(self.pos)).unwrap_or(job.at)
    }

    /// All roads and streets, seen or not. Running follows these a step at a time, as the eye would.
    pub(in crate::adventure) fn segments(self) -> &'a [RoadSegment] {
        &self.game.world.segments
    }

    /// The road from home to its neighbour, which every hero is told of, and that neighbour if it is yet to be found.
    pub fn first_road(self) -> (impl Iterator<Item = &'a [GridPos]>, Option<&'a Place>) {
        let world = &self.game.world;
        let road = &world.first_road;
        let is_found = self.game.state.knowledge.found.contains(&Landmark::Place(road.place));
        let stretches = road.segments.iter().map(|&segment| &world.segments[segment].grids[..]);
        (stretches, (!is_found).then(|| world.place(road.place)))
    }

    /// The stretches of road that the hero has seen.
    pub fn roads_seen(self) -> impl Iterator<Item = &'a [GridPos]> {
        let stretches = self.segments().iter().flat_map(move |segment| {
            // A road stays in one block for many grids, which saves looking each up.
            let mut block = None;
            let mut seen = BlockBits::default();
            segment.grids.split(move |&grid| {
                if block != Some(grid.block()) {
                    block = Some(grid.block());
                    seen = self.seen(grid.block());
                }
                !seen.get(grid)
            })
        });
        stretches.filter(|stretch| stretch.len() > 1)
    }

    /// The grids of a block of the surface that the hero has seen.
    pub fn seen(self, block: BlockPos) -> BlockBits {
        self.game.state.surface.seen.in_block(block)
    }

    /// How far inside the charted country a block is, in blocks; negative outside it.
    pub fn charted(self, block: BlockPos) -> f32 {
        (f32::from(self.data.rules.charting) - self.cx().chart.distance_from_travelled(block)).max(-2.0)
    }

    /// The fields of a block in or beside the charted country.
    pub fn cell(self, block: BlockPos) -> Option<&'a Cell> {
        (self.charted(block) > -2.0).then(|| self.game.world.land.cell(block))
    }

    /// None beyond the charted country.
    pub fn survey(self, block: BlockPos) -> Option<Survey> {
        self.cell(block)?;
        let seen = self.seen(block);
        let mut wild = self.game.world.wild_block(block);
        if !seen.is_empty() {
            let built = surface_block(&self.game.world, &self.game.state, block);
            wild.change(block.rect(), |pos, tile| if seen.get(pos) { built.at(pos) } else { tile });
        }
        Some(Survey { block: wild, seen })
    }

    /// The colour of each grid's country, or of its water. The map shows as much of all the live window.
    pub fn lie_of_the_land(self, rect: Rect) -> Array2<GridPos, Rgb> {
        Array2::filled(rect.origin(), rect.w, rect.h, ()).map(|pos, ()| {
            let tile = self.game.map.tiles.clamped(pos);
            let ground = &self.data.grounds[tile.ground];
            if matches!(ground.edge, Edge::Foam(_)) {
                ground.colour
            } else {
                self.data.countries[tile.country].colour
            }
        })
    }

    /// The known grids of any part of the surface.
    pub fn surface_tiles(self, rect: Rect) -> Array2<GridPos, Option<Tile>> {
        let mut tiles = Array2::filled(rect.origin(), rect.w, rect.h, None);
        for block in rect.blocks() {
            let part = block.rect().intersection(rect).grids();
            if self.floor().is_none() && self.game.map.rect.contains(block.origin()) {
                for pos in part {
                    tiles[pos] = self.tile(pos);
                }
            } else if let seen = self.seen(block)
                && !seen.is_empty()
            {
                let built = surface_block(&self.game.world, &self.game.state, block);
                for pos in part.filter(|&pos| seen.get(pos)) {
                    tiles[pos] = Some(built.at(pos));
                }
            }
        }
        tiles
    }

    /// The danger level of a charted block, before any deed.
    pub fn first_danger(self, block: BlockPos) -> Option<u8> {
        self.cell(block).map(|_| self.game.world.danger(block))
    }

    /// Where the deeds were done that have taken effect.
    pub fn deeds(self) -> impl Iterator<Item = Landmark> {
        self.game.state.frontier.deeds.iter().filter(|deed| deed.due.is_none()).map(|deed| deed.at)
    }

    /// What is left to do for a fallen place that the hero has been in.
    pub fn reclaiming(self, place: &Place) -> Option<Reclaiming> {
        if self.game.state.knowledge.stood_in.contains(&place.id)
            && !self.game.state.news.is_fall_unheard(place.id)
        {
            deeds::reclaiming(self.cx(), place)
        } else {
            None
        }
    }

    /// The dens of the place that the hero is in, or the last few of its garrison. They can be heard and smelt.
    pub fn last_holders(self) -> Vec<GridPos> {
        self.place().map_or(Vec::new(), |place| deeds::last_holders(self.cx(), place))
    }

    pub fn waiting_settlers(self) -> Option<GridPos> {
        self.game.state.frontier.waiting
    }

    /// The settlements seen, and whether each has turned against the hero.
    pub fn settlements(self) -> impl Iterator<Item = (&'a Settlement, bool)> {
        let frontier = &self.game.state.frontier;
        frontier.seen.iter().map(move |&id| (self.game.world.settlement(id), frontier.angry.contains(&id)))
    }

    /// The settlement that the hero is in or beside.
    pub fn settlement(self) -> Option<(&'a Settlement, bool)> {
        self.settlements().find(|(it, _)| self.floor().is_none() && it.rect.grown(4).contains(self.pos))
    }

    /// Whether taking what lies there would be robbery.
    pub fn is_guarded(self, pos: GridPos) -> bool {
        self.loot().any(|(at, _)| at == pos)
            && self
                .game
                .state
                .area()
                .piles
                .get(&pos)
                .is_some_and(|pile| ground::is_guarded(self.cx(), pos, pile))
    }

    pub fn place_of(self, found: &Found) -> Option<&'a Place> {
        if let Landmark::Place(id) = found.landmark { Some(self.game.world.place(id)) } else { None }
    }

    pub fn inhabitants(self, place: &Place) -> Inhabitants {
        self.game.state.known_inhabitants(place)
    }

    /// The places that are known not to be as the seed made them, with who lives in each now.
    pub fn changed_hands(self) -> impl Iterator<Item = (PlaceId, Inhabitants)> {
        let changed =
            self.game.world.places.iter().filter(move |place| self.inhabitants(place) != place.inhabitants);
        changed.map(move |place| (place.id, self.inhabitants(place)))
    }

    /// The blocks stood in, in the order that they were first reached.
    pub fn journey(self) -> &'a [BlockPos] {
        &self.game.state.knowledge.travelled
    }

    pub fn places_visited(self) -> impl Iterator<Item = &'a Place> {
        self.game.state.knowledge.stood_in.iter().map(move |&id| self.game.world.place(id))
    }
}

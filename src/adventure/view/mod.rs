//! What the hero knows. The interface, scripts, the bot and automatic walking can reach nothing else.

pub mod allies;
mod chart;
mod creatures;
mod dungeon_rule;
mod hazards;
pub mod outdoors;
pub mod points;
pub mod set_pieces;
pub mod tale;
mod talents;
pub mod talk;
pub mod war;
pub mod winning;

pub use chart::{Found, FoundKind};
pub use creatures::Creature;
pub use dungeon_rule::RuleView;
pub use hazards::SeenHazard;
pub use talents::TalentView;

use super::actors::HERO;
use super::context::Reader;
use super::hero::movement;
use super::items::{GroundItem, using};
use super::narration::Narrator;
use super::powers::{Aiming, aiming, spells};
use super::{
    Clock, Dialog, Ending, Game, Hero, Job, Names, Posting, Refusal, Sheet, Slot, Statuses, Target, Task,
    Wanted, dungeon, town,
};
use crate::base::{Array2, GridPos, Rect};
use crate::data::{Aim, Dungeon, GameData, Id, Interior, Power, Spell, Trap};
use crate::world::{FloorId, MouthId, Place, Tile, WorldSpec};

#[derive(Clone, Copy)]
pub struct View<'a> {
    game: &'a Game,
    pub data: &'a GameData,
    pub hero: &'a Hero,
    pub sheet: &'a Sheet,
    /// The hero's grid, health and statuses.
    pub pos: GridPos,
    pub health: i32,
    pub statuses: &'a Statuses,
    pub clock: Clock,
}

impl<'a> View<'a> {
    pub(super) fn of(game: &'a Game) -> Self {
        let Reader { data, state, sheet, .. } = game.read();
        let actor = state.actors.hero();
        Self {
            game,
            data,
            hero: &state.hero,
            sheet,
            pos: actor.pos(),
            health: actor.health,
            statuses: &actor.statuses,
            clock: state.clock,
        }
    }

    #[inline]
    fn cx(self) -> Reader<'a> {
        self.game.read()
    }

    pub fn world(self) -> WorldSpec {
        self.game.state.world
    }

    /// A number that changes whenever anything may have.
    pub fn revision(self) -> u64 {
        self.game.state.commands
    }

    pub fn ending(self) -> Option<&'a Ending> {
        self.game.state.ending.as_ref()
    }

    /// The holdout that the hero is away in.
    pub fn posting(self) -> Option<Posting> {
        self.game.state.frontier.posting
    }

    pub fn is_wizard(self) -> bool {
        self.game.state.wizard
    }

    pub fn names(self) -> Names<'a> {
        self.cx().names()
    }

    pub fn lent_names(self) -> &'a [super::LentName] {
        &self.cx().looks.lent_names
    }

    pub fn narrator(self) -> Narrator<'a> {
        self.cx().narrator()
    }

    pub fn dialog(self) -> Option<Dialog> {
        town::dialog(self.cx())
    }

    pub fn is_indoors(self) -> bool {
        self.game.state.visiting.is_some()
    }

    pub fn jobs(self) -> &'a [Job] {
        &self.game.state.jobs
    }

    // Where the hero is.

    pub fn floor(self) -> Option<FloorId> {
        self.game.state.floor()
    }

    pub fn dungeon(self, mouth: MouthId) -> &'a Dungeon {
        self.game.world.dungeon(mouth)
    }

    pub fn interior(self) -> Option<&'a Interior> {
        self.floor().map(|floor| self.data.interior(self.game.world.mouth(floor.mouth).dungeon))
    }

    /// The deepest floor reached in each dungeon.
    pub fn deepest_floors(self) -> Vec<FloorId> {
        self.game.state.deepest_floors()
    }

    pub fn greatest_depth(self) -> u8 {
        self.game.state.greatest_depth()
    }

    /// The extent of the surface, or of the hero's floor.
    pub fn bounds(self) -> Rect {
        self.cx().bounds()
    }

    /// Where the hero is on the world's map.
    pub fn surface_pos(self) -> GridPos {
        self.game.state.surface_pos()
    }

    /// From 0 at night or underground to 1 by day.
    pub fn daylight(self) -> f32 {
        self.cx().daylight()
    }

    /// The danger level where the hero is.
    pub fn danger_here(self) -> u8 {
        self.cx().danger()
    }

    pub fn place(self) -> Option<&'a Place> {
        self.game.state.place(&self.game.world)
    }

    // The ground.

    /// A known grid in the live window, or on the hero's floor.
    #[inline]
    pub fn tile(self, pos: GridPos) -> Option<Tile> {
        let map = &self.game.map;
        map.flags_at(pos).is_known.then(|| map.tiles[pos])
    }

    /// The known grids of any part of the surface, or of the hero's floor.
    pub fn tiles(self, rect: Rect) -> Array2<GridPos, Option<Tile>> {
        match self.floor() {
            Some(_) => Array2::filled(rect.origin(), rect.w, rect.h, ()).map(|pos, ()| self.tile(pos)),
            None => self.surface_tiles(rect),
        }
    }

    #[inline]
    pub fn is_visible(self, pos: GridPos) -> bool {
        self.game.map.is_visible(pos)
    }

    /// Whether it is known to be lit, by a lamp or for good.
    pub fn is_lit(self, pos: GridPos) -> bool {
        let flags = self.game.map.flags_at(pos);
        flags.is_known && flags.is_lit
    }

    pub fn is_locked(self, pos: GridPos) -> bool {
        self.tile(pos).is_some() && self.cx().is_locked(pos)
    }

    pub fn open_gates(self) -> impl Iterator<Item = GridPos> {
        self.game.state.area().open_gates().map(|(leaf, _)| leaf)
    }

    /// Where a known way down leads.
    pub fn floor_below(self, pos: GridPos) -> Option<FloorId> {
        self.tile(pos)?;
        dungeon::floor_below(self.cx(), pos)
    }

    /// The things seen lying on the live map.
    pub fn loot(self) -> impl Iterator<Item = (GridPos, &'a GroundItem)> {
        let live =
            self.game.state.area().piles.iter().filter(move |(pos, _)| self.game.map.rect.contains(**pos));
        live.flat_map(|(&pos, pile)| {
            pile.iter().filter(|ground_item| ground_item.is_seen).map(move |ground_item| (pos, ground_item))
        })
    }

    pub fn traps(self) -> impl Iterator<Item = (GridPos, &'a Trap)> {
        let known = self.game.state.area().traps.iter().filter(|(_, placed)| placed.is_known);
        known.map(move |(&pos, placed)| (pos, &self.data.traps[&placed.trap]))
    }

    /// The thing that a job wants fetched from this floor, once its grid is known.
    pub fn parcel(self) -> Option<(GridPos, &'a Job)> {
        let task = Task::Fetch(self.floor()?);
        let job = self.jobs().iter().find(|job| !job.is_done() && job.task == task)?;
        self.game
            .map
            .fetch_spot
            .filter(|&fetch_spot| self.tile(fetch_spot).is_some())
            .map(|fetch_spot| (fetch_spot, job))
    }

    /// Why the hero would want to be asked before stepping there.
    pub fn peril_at(self, pos: GridPos) -> Option<Refusal> {
        movement::peril_at(self.cx(), pos).or_else(|| self.hazards().peril_at(pos))
    }

    // What a command would do.

    pub fn can_use(self, slot: Slot) -> Result<(), Refusal> {
        using::check_use(self.cx(), slot)
    }

    /// If so, the health that it would take.
    pub fn can_cast(self, spell: Id<Spell>) -> Result<i32, Refusal> {
        spells::check_cast(self.cx(), spell)
    }

    pub fn wanted_by(self, power: &Power) -> Wanted {
        spells::wanted_by(self.cx(), power)
    }

    /// The grids in sight that the hero's power or shot would pass over or strike.
    pub fn swept(self, aim: Aim, at: GridPos) -> Result<Vec<GridPos>, Refusal> {
        aiming::check(self.cx(), aim, Target::Grid(at))?;
        let mut grids = Aiming::preview(self.cx(), HERO, at).swept(aim);
        grids.retain(|&pos| self.is_visible(pos));
        Ok(grids)
    }

    /// The nearest enemy that it would reach.
    pub fn best_target(self, aim: Aim) -> Option<GridPos> {
        let mut enemies = self.enemies().into_iter().map(|enemy| enemy.pos);
        enemies.find(|&pos| self.swept(aim, pos).is_ok_and(|grids| grids.contains(&pos)))
    }
}

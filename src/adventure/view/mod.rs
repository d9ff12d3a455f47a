//! What the hero knows. The interface, scripts, the bot and automatic walking can reach nothing else.

mod chart;

pub use chart::{Found, FoundKind};

use super::items::Lying;
use super::magic::Cause;
use super::{
    Clock, Creature, Dialog, Ending, Game, Hero, Job, Mood, Names, Refusal, Sheet, Slot, Target, Task, Wanted,
};
use crate::base::{Array2, GridPos, Rect};
use crate::data::{Aim, Dungeon, GameData, Id, Interior, Perk, Power, Species, Spell, TileKind, Trap};
use crate::world::{FloorId, MouthId, Place, Tile, WorldSpec};

/// How far minds are sensed.
const TELEPATHY: i32 = 20;

pub struct Outlook {
    /// In percent: that the hero hits, and that the creature does.
    pub odds: (f32, f32),
    pub turns: f32,
    /// The health that the hero would lose.
    pub cost: f32,
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    game: &'a Game,
    pub data: &'a GameData,
    pub hero: &'a Hero,
    pub sheet: &'a Sheet,
    pub clock: Clock,
}

impl<'a> View<'a> {
    pub(super) fn of(game: &'a Game) -> Self {
        Self { game, data: &game.data, hero: &game.state.hero, sheet: &game.sheet, clock: game.state.clock }
    }

    pub fn world(self) -> WorldSpec {
        self.game.state.world
    }

    /// Changes whenever anything may have.
    pub fn revision(self) -> u64 {
        self.game.state.commands
    }

    pub fn ending(self) -> Option<&'a Ending> {
        self.game.state.ending.as_ref()
    }

    /// The holdout that the hero is away in.
    pub fn posting(self) -> Option<super::Posting> {
        self.game.state.frontier.posting
    }

    pub fn is_wizard(self) -> bool {
        self.game.state.wizard
    }

    pub fn names(self) -> Names<'a> {
        self.game.names()
    }

    pub fn dialog(self) -> Option<Dialog> {
        self.game.dialog()
    }

    pub fn is_indoors(self) -> bool {
        self.game.state.visiting.is_some()
    }

    pub fn jobs(self) -> &'a [Job] {
        &self.game.state.jobs
    }

    // Where the hero is.

    pub fn floor(self) -> Option<FloorId> {
        self.game.state.delve.map(|delve| delve.floor)
    }

    pub fn dungeon(self, mouth: MouthId) -> &'a Dungeon {
        self.game.world.dungeon(mouth)
    }

    pub fn interior(self) -> Option<&'a Interior> {
        self.floor().map(|floor| self.data.interior(self.game.world.mouth(floor.mouth).dungeon))
    }

    /// The deepest reached in each dungeon.
    pub fn deepest_floors(self) -> Vec<FloorId> {
        self.game.state.deepest_floors()
    }

    pub fn greatest_depth(self) -> u8 {
        self.game.state.greatest_depth()
    }

    /// Of the surface, or of the hero's floor.
    pub fn bounds(self) -> Rect {
        self.game.bounds()
    }

    /// Where the hero is on the world's map.
    pub fn surface_pos(self) -> GridPos {
        self.game.state.delve.map_or(self.hero.pos, |delve| delve.entrance)
    }

    /// None reaches a dungeon.
    pub fn daylight(self) -> f32 {
        if self.floor().is_some() { 0.0 } else { self.clock.daylight(&self.data.rules) }
    }

    /// The word for the law where the hero stands, and the danger level.
    pub fn order(self) -> (&'a str, u8) {
        (self.data.rules.order_word(self.game.danger()), self.game.danger())
    }

    pub fn place(self) -> Option<&'a Place> {
        self.game.place()
    }

    // The ground.

    /// A known grid in the live window, or on the hero's floor.
    #[inline]
    pub fn tile(self, pos: GridPos) -> Option<Tile> {
        self.game.stage.sighting(pos).known.then(|| self.game.stage.tiles[pos])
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
        self.game.stage.sighting(pos).visible
    }

    /// Known to be lit, by a lamp or for good.
    pub fn is_lit(self, pos: GridPos) -> bool {
        let sighting = self.game.stage.sighting(pos);
        sighting.known && sighting.lit
    }

    pub fn is_locked(self, pos: GridPos) -> bool {
        self.tile(pos).is_some() && self.game.is_locked(pos)
    }

    pub fn open_gates(self) -> impl Iterator<Item = GridPos> {
        self.game.state.open_gates.iter().flat_map(|(gate, _)| *gate)
    }

    /// Where a known way down leads.
    pub fn floor_below(self, pos: GridPos) -> Option<FloorId> {
        let world = &self.game.world;
        self.tile(pos).filter(|tile| tile.kind == TileKind::WayDown)?;
        if let Some(floor) = self.floor() {
            return world.floor_beside(floor, 1);
        }
        let mouth = world.mouth_ids().find(|&id| world.mouth(id).pos == pos).unwrap_or(MouthId::SHALLOWEST);
        Some(FloorId { mouth, depth: world.dungeon(mouth).depths.0 })
    }

    /// The things seen lying in the live window.
    pub fn loot(self) -> impl Iterator<Item = (GridPos, &'a Lying)> {
        let live =
            self.game.state.piles().iter().filter(move |(pos, _)| self.game.stage.rect.contains(**pos));
        live.flat_map(|(&pos, pile)| pile.iter().filter(|lying| lying.seen).map(move |lying| (pos, lying)))
    }

    pub fn traps(self) -> impl Iterator<Item = (GridPos, &'a Trap)> {
        let traps = self.game.state.level().into_iter().flat_map(|level| &level.traps);
        traps.filter(|(_, snare)| snare.known).map(move |(&pos, snare)| (pos, &self.data.traps[&snare.trap]))
    }

    /// The thing that a job wants fetched from this floor, once its grid is known.
    pub fn parcel(self) -> Option<(GridPos, &'a Job)> {
        let job = self
            .jobs()
            .iter()
            .find(|job| !job.is_done() && Some(&job.task) == self.floor().map(Task::Fetch).as_ref())?;
        self.game.stage.nook.filter(|&nook| self.tile(nook).is_some()).map(|nook| (nook, job))
    }

    /// Why the hero would want to be asked before stepping there.
    pub fn peril_at(self, pos: GridPos) -> Option<Refusal> {
        let is_deep = |pos| self.tile(pos).is_some_and(|tile| tile.kind == TileKind::Deep);
        if !self.sheet.can_swim() && is_deep(pos) && !is_deep(self.hero.pos) {
            return Some(Refusal::WouldDrown { load: self.sheet.load, most: self.sheet.capacity / 2 });
        }
        let snare = self.game.state.trap_at(pos).filter(|snare| snare.known && !self.sheet.floats())?;
        Some(Refusal::WouldSpring(self.data.traps[&snare.trap].name.clone()))
    }

    // Creatures.

    /// Those seen, or sensed.
    pub fn creatures(self) -> impl Iterator<Item = &'a Creature> + Clone {
        let senses = self.sheet.traits.has(Perk::Telepathy);
        self.game.state.creatures.iter().filter(move |creature| {
            let seen = creature.mood != Mood::Lurking && self.is_visible(creature.pos);
            creature.is_alive() && (seen || (senses && creature.pos.steps_to(self.hero.pos) <= TELEPATHY))
        })
    }

    pub fn creature_at(self, pos: GridPos) -> Option<&'a Creature> {
        self.creatures().find(|creature| creature.pos == pos)
    }

    /// Those in sight that would fight, nearest first.
    pub fn enemies(self) -> Vec<&'a Creature> {
        let is_enemy =
            |it: &&Creature| (it.is_hostile(self.data) || !it.stolen.is_empty()) && self.is_visible(it.pos);
        let mut enemies: Vec<_> = self.creatures().filter(is_enemy).collect();
        enemies.sort_by_key(|enemy| ((enemy.pos.distance(self.hero.pos) * 10.0) as u32, enemy.health));
        enemies
    }

    /// The enemies in sight that are hunting the hero, or near enough to start.
    pub fn threats(self) -> impl Iterator<Item = &'a Creature> {
        let alarming = if self.floor().is_some() {
            self.data.rules.dungeon_sight
        } else {
            self.data.rules.alarm_distance
        };
        self.creatures().filter(move |it| {
            let near = it.pos.steps_to(self.hero.pos) <= alarming.into();
            it.is_hostile(self.data)
                && self.is_visible(it.pos)
                && (near || matches!(it.mood, Mood::Hunting(_)))
        })
    }

    /// How a fight hand to hand would go, if it did nothing else.
    pub fn outlook(self, creature: &Creature) -> Outlook {
        let (data, melee, species) = (self.data, &self.sheet.melee, &self.data.species[&creature.species]);
        let odds = (
            data.rules.odds(melee.skill, creature.armour(data)),
            data.rules.odds(creature.skill(data), self.sheet.armour),
        );
        let turns = (creature.health as f32
            / (melee.mean_damage() * odds.0 * melee.keenness(data, creature) as f32 / 10_000.0))
            .ceil();
        let blows = species.blows.iter().filter_map(|blow| {
            Some(blow.damage?.mean() * self.sheet.exposure(data, blow.element) as f32 / 100.0)
        });
        let talents: f32 =
            species.talents.iter().map(|talent| talent.power.mean_damage() / f32::from(talent.one_in)).sum();
        let a_turn = (blows.sum::<f32>() * odds.1 / 100.0 + talents * 0.7) * f32::from(species.speed)
            / self.sheet.speed as f32;
        Outlook { odds, turns, cost: a_turn * turns }
    }

    /// The grids that creatures have given warning of striking.
    pub fn menaced(self) -> Vec<GridPos> {
        let grids = (0..self.game.state.creatures.len()).flat_map(|index| self.game.menaced_by(index));
        grids.filter(|&pos| self.is_visible(pos)).collect()
    }

    /// Each kind met, weakest first, with how many were killed.
    pub fn bestiary(self) -> Vec<(&'a Species, u32)> {
        let met =
            self.data.species.iter().filter_map(|(_, species)| Some((species, self.kills_of(species)?)));
        let mut met: Vec<_> = met.collect();
        met.sort_by_key(|(species, _)| species.level);
        met
    }

    /// None if it has never been met.
    pub fn kills_of(self, species: &Species) -> Option<u32> {
        self.game.state.knowledge.kills.get(&species.id).copied()
    }

    // What a command would do.

    pub fn can_use(self, slot: Slot) -> Result<(), Refusal> {
        self.game.check_use(slot)
    }

    /// If so, the health that it would take.
    pub fn can_cast(self, spell: Id<Spell>) -> Result<i32, Refusal> {
        self.game.check_cast(spell)
    }

    pub fn wanted_by(self, power: &Power) -> Wanted {
        self.game.wanted_by(power)
    }

    /// The grids in sight that the hero's power or shot would pass over or strike.
    pub fn swept(self, aim: Aim, at: GridPos) -> Result<Vec<GridPos>, Refusal> {
        self.game.check_aim(aim, Target::Grid(at))?;
        let grids =
            self.game.swept(&Cause { target: Target::Grid(at), ..Cause::hero(self.game, "", 100) }, aim);
        Ok(grids.into_iter().filter(|&pos| self.is_visible(pos)).collect())
    }

    /// The nearest enemy that it would reach.
    pub fn best_target(self, aim: Aim) -> Option<GridPos> {
        self.enemies()
            .into_iter()
            .map(|enemy| enemy.pos)
            .find(|&pos| self.swept(aim, pos).is_ok_and(|grids| grids.contains(&pos)))
    }
}

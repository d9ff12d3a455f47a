//! Underground: stairs, floors as the hero left them, recall, keepers and the win.

use super::items::{Lying, Maker, Piles, Quality};
use super::stage::Stage;
use super::traps::Snare;
use super::{Creature, Ending, Event, Game, Mood, Refusal, Tone, clock};
use crate::base::{GridPos, GridSet, Rect, along_curve};
use crate::data::{Dungeon, Id, TileKind};
use crate::world::{Find, Floor, FloorId, MouthId};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Delve {
    pub floor: FloorId,
    /// Where the hero left the surface, and will come back to it.
    pub entrance: GridPos,
}

/// All that has become of a floor since the seed made it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Level {
    pub seen: GridSet,
    pub lit: GridSet,
    /// Doors opened and walls dug.
    pub opened: BTreeSet<GridPos>,
    pub piles: Piles,
    pub traps: BTreeMap<GridPos, Snare>,
    /// While the hero is elsewhere.
    pub creatures: Vec<Creature>,
    pub left_at: u64,
}

/// A change of floor. It waits until the command's other work is done, because it changes every creature's index.
#[derive(Clone, Copy)]
pub(super) enum Passage {
    /// By stairs, or as if by them.
    Rise,
    Down(FloorId),
    /// To anywhere on the floor below.
    Fall,
    Recall(MouthId),
}

#[derive(Clone, Copy, PartialEq)]
enum Landing {
    UpStair,
    DownStair,
    Anywhere,
}

impl Game {
    pub(super) fn descend(&mut self) -> Result<u64, Refusal> {
        let floor = self.view().floor_below(self.state.hero.pos).ok_or(Refusal::NoWayDown)?;
        self.unless_hindered(&[crate::data::Status::Held])?;
        self.passage = Some(Passage::Down(floor));
        Ok(clock::MOVE)
    }

    pub(super) fn ascend(&mut self) -> Result<u64, Refusal> {
        if self.stage.kind(self.state.hero.pos) != TileKind::WayUp {
            return Err(Refusal::NoWayUp);
        }
        self.unless_hindered(&[crate::data::Status::Held])?;
        self.passage = Some(Passage::Rise);
        Ok(clock::MOVE)
    }

    pub(super) fn make_passage(&mut self) {
        let Some(passage) = self.passage.take().filter(|_| self.state.ending.is_none()) else { return };
        let here = self.state.delve.map(|delve| delve.floor);
        match (passage, here) {
            (Passage::Down(floor), _) => self.enter_floor(floor, Landing::UpStair),
            (Passage::Rise, Some(here)) => match self.world.floor_beside(here, -1) {
                Some(above) => self.enter_floor(above, Landing::DownStair),
                None => self.surface(),
            },
            (Passage::Fall, Some(here)) => match self.world.floor_beside(here, 1) {
                Some(below) => self.enter_floor(below, Landing::Anywhere),
                None => self.say(Tone::Plain, "There is nothing below but rock."),
            },
            (Passage::Recall(_), Some(_)) => self.surface(),
            (Passage::Recall(mouth), None) => {
                let deepest = self.state.deepest_floors().into_iter().find(|floor| floor.mouth == mouth);
                deepest.into_iter().for_each(|floor| self.enter_floor(floor, Landing::UpStair));
            }
            (Passage::Rise | Passage::Fall, None) => {}
        }
    }

    /// Returns the hero's place on the surface.
    pub(super) fn leave_stage(&mut self) -> GridPos {
        let turn = self.state.clock.turn();
        self.state.visiting = None;
        let Some(delve) = self.state.delve.take() else {
            self.forget_creatures(Rect::default());
            self.state.creatures.clear();
            self.state.open_gates.clear();
            return self.state.hero.pos;
        };
        let level = self.state.levels.entry(delve.floor).or_default();
        let stays = |it: &Creature| it.is_alive() && !(it.conjured && it.stolen.is_empty());
        level.creatures = self.state.creatures.drain(..).filter(stays).collect();
        level.left_at = turn;
        self.stage = Stage::empty();
        self.state.hero.pos = delve.entrance;
        delve.entrance
    }

    fn surface(&mut self) {
        let entrance = self.leave_stage();
        self.say(Tone::Notable, "You come up into the open air.");
        self.carry_to(entrance);
    }

    pub(super) fn floor_stage(floor: &Floor, level: &Level, data: &crate::data::GameData) -> Stage {
        let mut stage = Stage::new(floor.tiles.clone(), floor.rect);
        level
            .opened
            .iter()
            .filter(|&&pos| floor.rect.contains(pos))
            .for_each(|&pos| stage.break_open(data, pos, &data.generator.parts.dungeon_door_open));
        for pos in floor.rect.grids() {
            let lit = level.lit.contains(pos) || floor.lit_rooms.iter().any(|room| room.contains(pos));
            (stage.sight[pos].known, stage.sight[pos].lit) = (level.seen.contains(pos), lit);
        }
        stage.nook = Some(floor.nook);
        stage
    }

    fn enter_floor(&mut self, id: FloorId, landing: Landing) {
        let (data, floor) = (self.data.clone(), self.world.floor(id));
        let dungeon = self.world.dungeon(id.mouth);
        let (name, is_last) = (dungeon.name.clone(), id.depth == dungeon.depths.1);
        let is_new_dungeon = self.state.levels.keys().all(|floor| floor.mouth != id.mouth);
        let description = is_new_dungeon.then(|| dungeon.description.clone());
        let entrance = self.leave_stage();
        let is_new = !self.state.levels.contains_key(&id);
        self.state.delve = Some(Delve { floor: id, entrance });
        self.stage = Game::floor_stage(&floor, self.state.levels.entry(id).or_default(), &data);
        let newcomers = if is_new { self.lay_finds(id, &floor) } else { self.take_up_floor(id) };

        let stair = if landing == Landing::DownStair { floor.far_end } else { floor.up };
        self.state.hero.pos = stair;
        let anywhere = (landing == Landing::Anywhere).then(|| self.within_walk(stair, floor.rect.w));
        self.state.hero.pos =
            anywhere.and_then(|spots| self.state.random.pick(&spots).copied()).unwrap_or(stair);
        if let Some(index) = self.creature_at(self.state.hero.pos) {
            match self.within_walk(stair, floor.rect.w).first() {
                Some(&aside) => self.state.creatures[index].pos = aside,
                None => self.state.creatures[index].health = 0,
            }
        }
        self.events.extend([Event::Carried, Event::Arrived]);
        self.say(Tone::Notable, format!("{name}, depth {}.", id.depth));
        description.into_iter().for_each(|text| self.say(Tone::Plain, text));
        self.look_around();
        self.people_floor(newcomers, data.rules.life.asleep);
        self.bring_uniques_down();
        if is_last {
            self.post_keeper(self.world.mouth(id.mouth).dungeon, floor.far_end);
        }
        self.stand_at(self.state.hero.pos);
    }

    /// Returns how many groups of creatures the floor needs.
    fn lay_finds(&mut self, id: FloorId, floor: &Floor) -> usize {
        let (data, seed) = (self.data.clone(), self.world.floor_seed(id).part("finds"));
        for &(pos, find) in &floor.finds {
            // A stream for each, so that an artifact already found changes only its own grid.
            let mut random = seed.at(pos).stream();
            let mut maker = Maker { data: &data, random: &mut random, artifacts: &mut self.state.artifacts };
            let item = match find {
                Find::Item => maker.find(id.depth, Quality::Ordinary),
                Find::Treasure if maker.random.percent(30.0) => maker.find(id.depth, Quality::Fine),
                Find::Treasure => maker.find(id.depth + 3, Quality::Ordinary),
                Find::Gold => maker.heap(id.depth),
                Find::Chest => maker.chest(id.depth),
                Find::Trap => {
                    let snare = self
                        .trap_for(&mut random)
                        .map(|trap| (pos, Snare { trap: data.traps.refer(trap), known: false }));
                    self.state.levels.entry(id).or_default().traps.extend(snare);
                    None
                }
                Find::Guard => {
                    let guard = self
                        .dweller(id.depth + 2, false)
                        .filter(|&it| !self.state.peace && self.suits(&data.species[it], pos));
                    guard.map(|species| self.spawn(species, pos, Mood::Asleep));
                    None
                }
            };
            let lying = item.map(|item| Lying {
                item,
                taken_at: None,
                seen: false,
                passed: false,
                awaits_room: false,
                owned: false,
            });
            self.state.piles_mut().extend(lying.map(|lying| (pos, vec![lying])));
        }
        along_curve(&data.rules.life.groups, id.depth.into()) as usize
    }

    /// Those left on it have healed, and some have come since. Returns how many groups of those.
    fn take_up_floor(&mut self, id: FloorId) -> usize {
        let (life, clock, level) =
            (&self.data.rules.life, self.state.clock, self.state.levels.entry(id).or_default());
        let away = clock.turn().saturating_sub(level.left_at);
        self.state.creatures = std::mem::take(&mut level.creatures);
        self.state.creatures.retain(|_| !self.state.peace);
        for creature in &mut self.state.creatures {
            let healed = creature.max_health as f32 * life.healing.0 / 100.0 * away.min(10_000) as f32;
            creature.health = (creature.health + healed as i32).min(creature.max_health);
            (creature.acts_at, creature.readied) = (clock.ticks(), None);
        }
        let room = (along_curve(&life.groups, id.depth.into()) as usize / 2)
            .saturating_sub(self.state.creatures.len());
        room.min((away / u64::from(life.newcomer_every)) as usize)
    }

    fn post_keeper(&mut self, dungeon: Id<Dungeon>, lair: GridPos) {
        let data = self.data.clone();
        let keeper =
            data.species.iter().find(|(_, it)| it.keeps.as_ref().is_some_and(|kept| kept.id() == dungeon));
        let Some((id, keeper)) =
            keeper.filter(|(_, it)| !self.state.peace && !self.state.uniques.contains_key(&it.id))
        else {
            return;
        };
        if !self.exists(id)
            && let Some(&pos) = self.within_walk(lair, 6).first()
        {
            self.spawn_group(id, pos, true);
        }
        self.say(
            Tone::Danger,
            format!("This is the last floor. {} keeps it.", super::capitalised(&keeper.name)),
        );
    }

    pub(super) fn keeper_falls(&mut self, dungeon: Id<Dungeon>) {
        let data = self.data.clone();
        let deepest = self.world.tables().dungeons.iter().max_by_key(|(_, it)| it.depths.1).map(|(id, _)| id);
        self.say(Tone::Notable, format!("{} has no keeper now.", data.dungeons[dungeon].name));
        let mouth = self.world.mouth_ids().find(|&mouth| self.world.mouth(mouth).dungeon == dungeon);
        let due = Some(self.state.clock.turn());
        self.state.frontier.deeds.extend(
            mouth.map(|mouth| super::frontier::Deed { at: crate::world::Landmark::Mouth(mouth), due }),
        );
        self.state.knowledge.found.extend(mouth.map(crate::world::Landmark::Mouth));
        if deepest == Some(dungeon) && self.state.ending.is_none() {
            self.state.ending = Some(Ending::Won);
            self.say(Tone::Good, "The law runs to the end of the march again. You have won!");
        }
    }

    /// Opens a door or digs a wall for good, in a dungeon or a settlement.
    pub(super) fn break_open(&mut self, pos: GridPos) {
        let (opened, open_door) = match self.state.level_mut() {
            Some(level) => (&mut level.opened, &self.data.generator.parts.dungeon_door_open),
            None => (&mut self.state.frontier.opened, &self.data.settlements.open_door),
        };
        opened.insert(pos);
        self.stage.break_open(&self.data, pos, open_door);
        self.sight_is_stale = true;
    }
}

//! Underground: stairs, floors as the hero left them, recall, keepers and the win.

use super::actors::{Actor, HERO, movement};
use super::area::Area;
use super::clock::Ticks;
use super::context::{Context, Reader};
use super::dungeon_rule::{self, Impending, shifts};
use super::event::TravelEvent;
use super::following;
use super::frontier::Deed;
use super::hero::{Recall, refuse_while};
use super::items::{GroundItem, Maker, Quality};
use super::live_map::LiveMap;
use super::traps::{self, PlacedTrap};
use super::{Ending, Event, Refusal, Target, gates, hazards, population, set_pieces, sight, surface};
use crate::base::{GridPos, Rect, along_curve};
use crate::data::{Dungeon, Id, Status, TileKind};
use crate::world::{Floor, FloorId, Landmark, MouthId, SpawnKind};
use serde::{Deserialize, Serialize};

/// The chance in percent that a vault's treasure is fine. Otherwise it is from `TREASURE_DEPTHS` further down.
const FINE_TREASURE_CHANCE: f32 = 30.0;
const TREASURE_DEPTHS: u8 = 3;
/// A cave is small, and has this share of the groups of its depth.
const CAVE_GROUPS: f32 = 0.7;
/// Creatures on a floor that was left heal for no more turns than this.
const LONGEST_ABSENCE: u64 = 10_000;

/// Where the hero is, while they are not on the surface.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Underground {
    pub floor: FloorId,
    /// Where the hero left the surface, and will come back to it.
    pub entrance: GridPos,
}

/// All that has become of a floor since the seed made it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VisitedFloor {
    pub area: Area,
    /// Its creatures while the hero is elsewhere, and the turn on which they were left.
    pub creatures: Vec<Actor>,
    pub left_at: u64,
    /// The strikes that its rule has marked, while the hero is on it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub impending: Vec<Impending>,
}

#[derive(Clone, Copy)]
pub enum FloorChange {
    /// By the stairs, or as if by them.
    Up,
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

/// Where a way down leads.
pub fn floor_below(cx: Reader, pos: GridPos) -> Option<FloorId> {
    if cx.map.kind(pos) != TileKind::WayDown {
        return None;
    }
    if let Some(floor) = cx.state.floor() {
        return cx.world.floor_beside(floor, 1);
    }
    let mouth = cx.world.mouth_ids().find(|&id| cx.world.mouth(id).pos == pos).unwrap_or(MouthId::SHALLOWEST);
    Some(FloorId { mouth, depth: cx.world.dungeon(mouth).depths.min })
}

pub fn descend(cx: &mut Context) -> Result<Ticks, Refusal> {
    let floor = floor_below(cx.read(), cx.state.hero_pos()).ok_or(Refusal::NoWayDown)?;
    take_stair(cx, FloorChange::Down(floor))
}

pub fn ascend(cx: &mut Context) -> Result<Ticks, Refusal> {
    if cx.map.kind(cx.state.hero_pos()) != TileKind::WayUp {
        return Err(Refusal::NoWayUp);
    }
    take_stair(cx, FloorChange::Up)
}

fn take_stair(cx: &mut Context, change: FloorChange) -> Result<Ticks, Refusal> {
    refuse_while(cx.read(), &[Status::Held])?;
    following::pursue(cx);
    cx.deferred.floor_change = Some(change);
    Ok(Ticks::MOVE)
}

/// Begins a recall, or cancels the one that is coming.
pub fn toggle_recall(cx: &mut Context, target: Target) {
    if cx.state.hero.recall.is_some() {
        return cancel_recall(cx);
    }
    let mouth = match target {
        Target::Dungeon(mouth) => mouth,
        _ => cx.state.deepest_floors().last().map_or(MouthId::SHALLOWEST, |floor| floor.mouth),
    };
    let delay = cx.state.random.within(cx.data.rules.hero.recall_delay.ends());
    cx.state.hero.recall = Some(Recall { turns_left: delay as u16, mouth });
    cx.emit(TravelEvent::RecallBegan);
}

/// A recall is read to cross between the surface and a dungeon. Once the hero has crossed, it would take them back.
fn cancel_recall(cx: &mut Context) {
    if cx.state.hero.recall.take().is_some() {
        cx.emit(TravelEvent::RecallCancelled);
    }
}

pub fn change_floor(cx: &mut Context, change: FloorChange) {
    if cx.state.ending.is_some() {
        return;
    }
    match (change, cx.state.floor()) {
        (FloorChange::Down(floor), _) => enter_floor(cx, floor, Landing::UpStair),
        (FloorChange::Up, Some(here)) => match cx.world.floor_beside(here, -1) {
            Some(above) => enter_floor(cx, above, Landing::DownStair),
            None => climb_out(cx),
        },
        (FloorChange::Fall, Some(here)) => match cx.world.floor_beside(here, 1) {
            Some(below) => enter_floor(cx, below, Landing::Anywhere),
            None => cx.emit(TravelEvent::NothingBelow),
        },
        (FloorChange::Recall(_), Some(_)) => climb_out(cx),
        (FloorChange::Recall(mouth), None) => {
            if let Some(floor) = cx.state.deepest_floors().into_iter().find(|floor| floor.mouth == mouth) {
                enter_floor(cx, floor, Landing::UpStair);
            }
        }
        (FloorChange::Up | FloorChange::Fall, None) => {}
    }
}

fn climb_out(cx: &mut Context) {
    let Some(underground) = cx.state.underground else { return };
    cx.emit(TravelEvent::Surfaced);
    leave_dungeon_for(cx, underground.entrance);
}

/// Carries the hero from wherever they are to a grid of the surface.
pub fn leave_dungeon_for(cx: &mut Context, pos: GridPos) {
    if let Some(underground) = cx.state.underground {
        leave_floor(cx, underground);
        cancel_recall(cx);
    }
    surface::carry_to(cx, pos);
}

fn leave_floor(cx: &mut Context, underground: Underground) {
    following::set_out(cx);
    let mut creatures = cx.state.actors.take_creatures();
    creatures.retain(|creature| !creature.is_summoned || !creature.stolen.is_empty());
    let floor = cx.state.floors.entry(underground.floor).or_default();
    floor.creatures = creatures;
    floor.impending.clear();
    floor.left_at = cx.state.clock.turn();
    cx.state.underground = None;
    cx.set_map(LiveMap::empty(cx.data));
    cx.state.actors.move_to(HERO, underground.entrance);
}

fn leave_surface(cx: &mut Context) {
    following::set_out(cx);
    population::surface::unload_outside(cx, Rect::default());
    cx.state.actors.remove_dead();
    cx.state.visiting = None;
    gates::close_all(cx);
    cancel_recall(cx);
}

fn enter_floor(cx: &mut Context, id: FloorId, landing: Landing) {
    match cx.state.underground {
        Some(underground) => leave_floor(cx, underground),
        None => leave_surface(cx),
    }
    let floor = cx.world.floor(id);
    let is_new_dungeon = cx.state.floors.keys().all(|visited| visited.mouth != id.mouth);
    let is_new_floor = !cx.state.floors.contains_key(&id);
    cx.state.underground = Some(Underground { floor: id, entrance: cx.state.hero_pos() });
    let map = LiveMap::of_floor(&floor, &cx.state.floors.entry(id).or_default().area, cx.data);
    cx.set_map(map);
    shifts::update_ground(cx.map, cx.data, cx.state.clock);
    set_pieces::restore_tiles(cx);
    let groups = if is_new_floor { stock_floor(cx, id, &floor) } else { resume_floor(cx, id) };
    land(cx, &floor, landing);

    cx.emit(Event::Carried);
    cx.emit(Event::Arrived);
    cx.emit(TravelEvent::EnteredFloor(id));
    if is_new_dungeon {
        cx.emit(TravelEvent::EnteredNewDungeon(id.mouth));
    }
    dungeon_rule::arrive(cx, is_new_dungeon);
    sight::update(cx);
    population::dungeon::populate(cx, groups, cx.data.rules.life.asleep);
    population::uniques::follow_underground(cx);
    if cx.world.has_keeper(id) {
        population::dungeon::spawn_keeper(cx, cx.world.mouth(id.mouth).dungeon, floor.far_end);
    }
    movement::displace(cx, HERO, cx.state.hero_pos(), None);
}

/// Puts the hero on the floor, and moves aside whatever stood there.
fn land(cx: &mut Context, floor: &Floor, landing: Landing) {
    let stair = if landing == Landing::DownStair { floor.far_end } else { floor.up };
    let on_stair = cx.state.actors.creature_at(stair).map(|creature| creature.id);
    cx.state.actors.move_to(HERO, stair);
    let spots = |cx: &Context| movement::reachable_spots(cx.read(), stair, floor.rect.w);
    let elsewhere = if landing == Landing::Anywhere {
        let spots = spots(cx);
        cx.state.random.pick(&spots).copied()
    } else {
        None
    };
    if let Some(pos) = elsewhere {
        cx.state.actors.move_to(HERO, pos);
    }
    if let Some(id) = on_stair {
        let aside = if elsewhere.is_some() { Some(stair) } else { spots(cx).first().copied() };
        match aside {
            Some(pos) => cx.state.actors.move_to(id, pos),
            None => cx.state.actors[id].dismiss(),
        }
    }
}

/// Lays out a new floor's loot, traps and guards. Returns how many groups of creatures it needs.
fn stock_floor(cx: &mut Context, id: FloorId, floor: &Floor) -> usize {
    set_pieces::stock(cx, id, &floor.set_pieces);
    let seed = cx.world.floor_seed(id).part("finds");
    for &(pos, kind) in &floor.spawns {
        // A stream for each, so that an artifact already found changes only its own grid.
        let mut random = seed.at(pos).stream();
        let mut maker = Maker { data: cx.data, random: &mut random, artifacts: &mut cx.state.artifacts };
        let item = match kind {
            SpawnKind::Item => maker.find(id.depth, Quality::Ordinary),
            SpawnKind::Treasure => {
                let is_fine = maker.random.percent(FINE_TREASURE_CHANCE);
                if is_fine {
                    maker.find(id.depth, Quality::Fine)
                } else {
                    maker.find(id.depth.saturating_add(TREASURE_DEPTHS), Quality::Ordinary)
                }
            }
            SpawnKind::Gold => maker.heap(id.depth),
            SpawnKind::Chest => maker.chest(id.depth),
            SpawnKind::Trap => {
                if let Some(trap) = traps::pick(cx.data, id.depth, &mut random) {
                    cx.state
                        .area_mut()
                        .traps
                        .insert(pos, PlacedTrap { trap: cx.data.traps.refer(trap), is_known: false });
                }
                None
            }
            SpawnKind::Guard => {
                population::dungeon::spawn_guard(cx, pos, id.depth);
                None
            }
        };
        if let Some(item) = item {
            cx.state.area_mut().piles.insert(pos, vec![GroundItem::new(item)]);
        }
    }
    hazards::scatter::stock(cx, id, floor);
    usual_groups(cx, id)
}

fn usual_groups(cx: &Context, id: FloorId) -> usize {
    let share = if id.mouth.is_cave() { CAVE_GROUPS } else { 1.0 };
    (along_curve(&cx.data.rules.life.groups, id.depth.into()) * share) as usize
}

/// Brings back the creatures left on a floor, healed. Returns how many groups have come since.
fn resume_floor(cx: &mut Context, id: FloorId) -> usize {
    let life = &cx.data.rules.life;
    let floor = cx.state.floors.entry(id).or_default();
    let turns_away = cx.state.clock.turn().saturating_sub(floor.left_at);
    let mut creatures = std::mem::take(&mut floor.creatures);
    if cx.state.peace {
        creatures.clear();
    }
    for creature in &mut creatures {
        let healed =
            creature.max_health as f32 * life.healing.usual / 100.0 * turns_away.min(LONGEST_ABSENCE) as f32;
        creature.health = creature.health.saturating_add(healed as i32).min(creature.max_health);
        creature.acts_at = cx.state.clock.ticks();
        creature.readied = None;
    }
    let room = (usual_groups(cx, id) / 2).saturating_sub(creatures.len());
    cx.state.actors.restore(creatures);
    room.min((turns_away / u64::from(life.newcomer_every)) as usize)
}

/// The law spreads from the dungeon's mouth. The deepest dungeon's keeper is the win.
pub fn keeper_died(cx: &mut Context, dungeon: Id<Dungeon>) {
    let world = cx.world;
    let Some(mouth) = world.mouth_ids().find(|&mouth| world.mouth(mouth).dungeon == dungeon) else { return };
    cx.emit(TravelEvent::KeeperDied(mouth));
    cx.state.frontier.deeds.push(Deed { at: Landmark::Mouth(mouth), due: Some(cx.state.clock.turn()) });
    cx.state.knowledge.found.insert(Landmark::Mouth(mouth));
    let deepest = world.mouth_ids().max_by_key(|&mouth| world.dungeon(mouth).depths.max);
    if deepest == Some(mouth) && cx.state.ending.is_none() {
        cx.state.ending = Some(Ending::Won);
        cx.emit(TravelEvent::Won);
    }
}

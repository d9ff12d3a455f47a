//! Set pieces in play: what has become of each, finding one, and the events of its stages.

pub mod choices;
mod outcomes;
mod placed_pieces;
mod stocking;

pub use outcomes::{hand_over, sale_price};
pub use stocking::{furnish, roll, stock};

use super::actors::{ActorId, HERO, Mood, movement};
use super::context::{Context, Reader};
use super::dungeon::{self, FloorChange};
use super::event::NamedItem;
use super::items::is_default;
use super::{Bearing, points};
use super::{Event, Item, Participant, Refusal};
use crate::base::{Dir, GridPos, Rect, along_curve};
use crate::data::{GameData, Id, PieceEvent, Ref, SetPiece, Species, Stat, Timing};
use crate::world::Tile;
use outcomes::Performance;
pub use placed_pieces::PlacedPieces;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// In the open, its clock runs while the hero is within this many grids, which keeps it in the live window.
const CLOCK_REACH: i32 = 40;
/// In the open, the hero is at it within this many grids, and can collect a prize from twice as far.
const PRECINCT: i32 = 3;

/// A set piece, as play has left it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacedPiece {
    pub piece: Ref<SetPiece>,
    /// The top left of its plan.
    pub origin: GridPos,
    #[serde(rename = "seen")]
    pub is_seen: bool,
    /// None once it has ended.
    pub stage: Option<String>,
    pub turns_in_stage: u16,
    pub goods: BTreeMap<GridPos, Item>,
    /// The creatures that have yet to be released.
    pub idle: BTreeMap<GridPos, Ref<Species>>,
    /// The enemies that it has released.
    pub foes: Vec<ActorId>,
    /// The grids that no longer look as the plan has them, each with the letter that it has become.
    pub turned: BTreeMap<GridPos, char>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub approach: Option<Approach>,
    /// In the open, the level of its goods and creatures. On a floor that is the depth.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: Option<u8>,
    /// The enemies that it released and that the hero left behind.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waiting: Vec<Ref<Species>>,
    /// For a grave, what is said in place of its description.
    #[serde(default, skip_serializing_if = "is_default")]
    pub epitaph: Option<String>,
}

/// The hero's stepping up to a part. Its choices stay open for one command, so they never block another.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Approach {
    pub to: GridPos,
    /// The number of that command.
    pub command: u64,
}

/// What a set piece does that the hero perceives.
#[derive(Clone, Debug, PartialEq)]
pub enum SetPieceEvent {
    Found(Id<SetPiece>),
    /// The same in the open, with the top left of its plan and the way to it.
    Sighted {
        piece: Id<SetPiece>,
        origin: GridPos,
        dir: Dir,
    },
    HeardOf(Id<SetPiece>, Bearing),
    /// So many things were added to the map.
    Charted(usize),
    HoursPassed(u8),
    NoNews,
    /// A choice was made, or an event came, with the text that its data gives.
    Worked(Option<String>),
    Won,
    Lost,
    Forced,
    Paid(u32),
    GaveUp(NamedItem),
    Changed(NamedItem),
    Broke(NamedItem),
    StatGiven(Stat, u8),
    AllyStayed(Participant),
}

impl From<SetPieceEvent> for Event {
    fn from(event: SetPieceEvent) -> Event {
        Event::SetPiece(event)
    }
}

impl PlacedPiece {
    pub fn rect(&self, data: &GameData) -> Rect {
        data.set_pieces[&self.piece].rect(self.origin)
    }

    pub fn is_outdoors(&self) -> bool {
        self.level.is_some()
    }

    /// Its room, or in the open the ground round it too.
    pub fn precinct(&self, data: &GameData) -> Rect {
        self.rect(data).grown(if self.is_outdoors() { PRECINCT } else { 0 })
    }

    pub fn description<'a>(&'a self, data: &'a GameData) -> &'a str {
        self.epitaph.as_ref().unwrap_or(&data.set_pieces[&self.piece].description)
    }

    pub fn level(&self, cx: Reader) -> u8 {
        self.level.unwrap_or_else(|| cx.danger())
    }

    /// The gold in so many of its heaps.
    pub fn heaps(&self, cx: Reader, count: u8) -> u32 {
        heaps(cx.data, self.level(cx), count)
    }

    /// The percentage of their dice that its effects do.
    pub fn strength(&self, cx: Reader) -> i32 {
        100 + cx.data.rules.combat.trap_growth * i32::from(self.level(cx).saturating_sub(1))
    }

    /// The grids that the plan gives any of these letters.
    pub fn lettered(&self, data: &GameData, letters: &str) -> Vec<GridPos> {
        let grids = data.set_pieces[&self.piece].grids(self.origin);
        grids.filter(|&(_, letter)| letters.contains(letter)).map(|(pos, _)| pos).collect()
    }

    pub fn goods_at(&self, data: &GameData, letters: &str) -> Vec<&Item> {
        self.lettered(data, letters).iter().filter_map(|pos| self.goods.get(pos)).collect()
    }

    pub fn idle_at(&self, data: &GameData, letters: &str) -> Vec<Id<Species>> {
        self.lettered(data, letters).iter().filter_map(|pos| self.idle.get(pos)).map(Ref::id).collect()
    }

    /// The events of its stage that have yet to come.
    pub fn pending<'a>(&'a self, data: &'a GameData) -> impl Iterator<Item = &'a PieceEvent> {
        let events = self.stage.iter().flat_map(|stage| data.set_pieces[&self.piece].events_in(stage));
        events.filter(|event| !matches!(event.on, Timing::After(turns) if turns <= self.turns_in_stage))
    }
}

/// The gold in so many of the heaps of a level, rounded to be read at a glance.
fn heaps(data: &GameData, level: u8, count: u8) -> u32 {
    let gold = along_curve(&data.rules.loot.gold, level.into()) * f32::from(count);
    gold as u32 / 5 * 5
}

/// What a letter makes of a live grid.
pub fn tile_of(cx: Reader, piece: &SetPiece, pos: GridPos, letter: char) -> Option<Tile> {
    let tile = cx.map.tiles.get(pos)?;
    Some(match cx.state.floor() {
        Some(floor) => {
            tile.lettered(cx.data, cx.data.interior(cx.world.mouth(floor.mouth).dungeon), piece, letter)
        }
        None => tile.lettered_outdoors(cx.data, piece, letter),
    })
}

/// Whether a grid is in a set piece, where nothing else puts a creature.
pub fn covers(cx: Reader, pos: GridPos) -> bool {
    cx.state.area().set_pieces.near(Rect::at(pos, 1, 1)).any(|(_, placed)| placed.rect(cx.data).contains(pos))
}

/// Shows on a new live map the grids that set pieces have turned.
pub fn restore_tiles(cx: &mut Context) {
    for index in cx.state.area().set_pieces.indices_near(cx.map.rect) {
        let placed = &cx.state.area().set_pieces[index];
        if !placed.rect(cx.data).overlaps(cx.map.rect) {
            continue;
        }
        for (pos, letter) in placed.turned.clone() {
            show_tile(cx, index, pos, letter);
        }
    }
}

fn show_tile(cx: &mut Context, index: usize, pos: GridPos, letter: char) {
    let piece = &cx.data.set_pieces[&cx.state.area().set_pieces[index].piece];
    let Some(tile) = tile_of(cx.read(), piece, pos, letter) else { return };
    cx.map.set_tile(pos, tile);
    if tile.light(cx.data) > 0 {
        cx.map.set_feature(cx.data, pos, tile.feature);
    }
    cx.map.apply_change(cx.data, pos, cx.state.area().changes.get(&pos).copied());
    cx.map.is_sight_stale = true;
}

pub fn has_part_in_sight(cx: Reader, piece: &SetPiece, origin: GridPos) -> bool {
    piece.grids(origin).any(|(pos, letter)| cx.map.is_visible(pos) && piece.part(letter).is_some())
}

/// Tells of each set piece that has just come into sight.
pub fn notice(cx: &mut Context) {
    if !cx.state.is_underground() {
        return points::notice(cx);
    }
    for index in cx.state.area().set_pieces.indices_near(cx.map.rect) {
        let placed = &cx.state.area().set_pieces[index];
        let id = placed.piece.id();
        if !placed.is_seen && has_part_in_sight(cx.read(), &cx.data.set_pieces[id], placed.origin) {
            cx.state.area_mut().set_pieces[index].is_seen = true;
            cx.emit(SetPieceEvent::Found(id));
        }
    }
}

/// Lets a turn go by for the set pieces that the hero has found on this floor, or is near in the open.
pub fn tick(cx: &mut Context) {
    let data = cx.data;
    let hero = cx.state.hero_pos();
    for index in cx.state.area().set_pieces.indices_near(cx.map.rect) {
        let placed = &cx.state.area().set_pieces[index];
        if placed.is_outdoors() && placed.origin.steps_to(hero) > CLOCK_REACH {
            continue;
        }
        if !placed.waiting.is_empty() {
            points::foes::bring_back(cx, index);
        }
        let placed = &cx.state.area().set_pieces[index];
        let piece = &data.set_pieces[&placed.piece];
        if !placed.is_seen || placed.pending(data).next().is_none() {
            continue;
        }
        let placed = &mut cx.state.area_mut().set_pieces[index];
        placed.turns_in_stage = placed.turns_in_stage.saturating_add(1);
        let stage = placed.stage.clone();
        for event in piece.events.iter().filter(|event| Some(&event.stage) == stage.as_ref()) {
            let placed = &cx.state.area().set_pieces[index];
            if placed.stage == stage && is_due(cx.read(), placed, event.on) {
                cx.emit(SetPieceEvent::Worked(Some(event.text.clone())));
                Performance { index, pick: None }.perform(cx, &event.then);
            }
        }
    }
}

fn is_due(cx: Reader, placed: &PlacedPiece, timing: Timing) -> bool {
    match timing {
        Timing::After(turns) => placed.turns_in_stage == turns,
        Timing::Cleared => {
            let is_near = placed.precinct(cx.data).grown(PRECINCT).contains(cx.state.hero_pos());
            // In the open, a thief who has run may never be found again.
            let is_routed = |&id: &ActorId| {
                let foe = &cx.state.actors[id];
                placed.is_outdoors()
                    && matches!(foe.mood, Mood::Fleeing(_))
                    && !foe.is_unique(cx.data)
                    && !cx.map.shows(foe)
            };
            (is_near || !placed.is_outdoors()) && living_foes(cx, placed).iter().all(is_routed)
        }
        Timing::Left => !placed.precinct(cx.data).contains(cx.state.hero_pos()),
    }
}

fn living_foes(cx: Reader, placed: &PlacedPiece) -> Vec<ActorId> {
    cx.state.actors.select(|actor| placed.foes.contains(&actor.id) && actor.is_hostile(cx.data))
}

/// Carries a wizard to just inside the first set piece of a kind in the world.
pub fn visit(cx: &mut Context, id: &str) -> Result<(), Refusal> {
    let wanted = cx.data.set_pieces.find(id).ok_or(Refusal::NoSuch("set piece", id.into()))?;
    if cx.data.set_pieces[wanted].site.is_some() {
        return points::visit(cx, wanted);
    }
    let floors = cx.world.deal_set_pieces().into_iter().filter(|(_, piece)| *piece == wanted);
    let mut sites = floors
        .flat_map(|(floor, _)| cx.world.floor(floor).set_pieces.into_iter().map(move |site| (floor, site)));
    let found = sites.find(|(_, site)| site.piece == wanted);
    let (floor, site) = found.ok_or(Refusal::NoSuch("set piece in this world", id.into()))?;
    dungeon::change_floor(cx, FloorChange::Down(floor));
    let piece = &cx.data.set_pieces[wanted];
    let inside = piece.rect(site.origin).grown(-1);
    let door = piece.door(site.origin);
    let spots = movement::reachable_spots(cx.read(), door, 2);
    let within = spots.into_iter().filter(|&pos| inside.contains(pos));
    if let Some(pos) = within.min_by_key(|pos| pos.x.abs_diff(door.x) + pos.y.abs_diff(door.y)) {
        movement::displace(cx, HERO, pos, None);
    }
    Ok(())
}

//! Set pieces in play: what has become of each, finding one, and the events of its stages.

pub mod choices;
mod outcomes;
mod stocking;

pub use outcomes::sale_price;
pub use stocking::stock;

use super::actors::{ActorId, HERO, movement};
use super::context::{Context, Reader};
use super::dungeon::{self, FloorChange};
use super::event::NamedItem;
use super::items::is_default;
use super::{Event, Item, Party, Refusal};
use crate::base::{GridPos, Rect, along_curve};
use crate::data::{GameData, Id, PieceEvent, Ref, SetPiece, Species, Stat, Timing};
use crate::world::Tile;
use outcomes::Performance;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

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
    AllyStayed(Party),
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

/// The gold in so many of the heaps of the hero's floor, rounded to be read at a glance.
pub fn heaps(cx: Reader, count: u8) -> u32 {
    let gold = along_curve(&cx.data.rules.loot.gold, cx.danger().into()) * f32::from(count);
    gold as u32 / 5 * 5
}

/// The percentage of their dice that a set piece's effects do on the hero's floor.
pub fn strength(cx: Reader) -> i32 {
    100 + cx.data.rules.combat.trap_growth * i32::from(cx.danger().saturating_sub(1))
}

/// What a letter makes of a grid of the hero's floor.
pub fn tile_of(cx: Reader, piece: &SetPiece, pos: GridPos, letter: char) -> Option<Tile> {
    let interior = cx.data.interior(cx.world.mouth(cx.state.floor()?.mouth).dungeon);
    Some(cx.map.tiles.get(pos)?.lettered(cx.data, interior, piece, letter))
}

/// Whether a grid is in a set piece, where nothing else puts a creature.
pub fn covers(cx: Reader, pos: GridPos) -> bool {
    cx.state.area().set_pieces.iter().any(|placed| placed.rect(cx.data).contains(pos))
}

/// Shows on a new live map the grids that set pieces have turned.
pub fn restore_tiles(cx: &mut Context) {
    for index in 0..cx.state.area().set_pieces.len() {
        for (pos, letter) in cx.state.area().set_pieces[index].turned.clone() {
            show_tile(cx, index, pos, letter);
        }
    }
}

fn show_tile(cx: &mut Context, index: usize, pos: GridPos, letter: char) {
    let piece = &cx.data.set_pieces[&cx.state.area().set_pieces[index].piece];
    let Some(tile) = tile_of(cx.read(), piece, pos, letter) else { return };
    cx.map.set_tile(pos, tile);
    cx.map.apply_change(cx.data, pos, cx.state.area().changes.get(&pos).copied());
    cx.map.is_sight_stale = true;
}

/// Tells of each set piece that has just come into sight.
pub fn notice(cx: &mut Context) {
    for index in 0..cx.state.area().set_pieces.len() {
        let placed = &cx.state.area().set_pieces[index];
        let id = placed.piece.id();
        let piece = &cx.data.set_pieces[id];
        let is_part_in_sight = |(pos, letter)| cx.map.is_visible(pos) && piece.part(letter).is_some();
        if !placed.is_seen && piece.grids(placed.origin).any(is_part_in_sight) {
            cx.state.area_mut().set_pieces[index].is_seen = true;
            cx.emit(SetPieceEvent::Found(id));
        }
    }
}

/// Lets a turn go by for the set pieces that the hero has found on this floor.
pub fn tick(cx: &mut Context) {
    let data = cx.data;
    for index in 0..cx.state.area().set_pieces.len() {
        let placed = &mut cx.state.area_mut().set_pieces[index];
        let piece = &data.set_pieces[&placed.piece];
        if !placed.is_seen || placed.pending(data).next().is_none() {
            continue;
        }
        placed.turns_in_stage = placed.turns_in_stage.saturating_add(1);
        let stage = placed.stage.clone();
        for event in piece.events.iter().filter(|event| Some(&event.stage) == stage.as_ref()) {
            let placed = &cx.state.area().set_pieces[index];
            if placed.stage == stage && has_come(cx.read(), placed, event.on) {
                cx.emit(SetPieceEvent::Worked(Some(event.text.clone())));
                Performance { index, pick: None }.perform(cx, &event.then);
            }
        }
    }
}

fn has_come(cx: Reader, placed: &PlacedPiece, timing: Timing) -> bool {
    match timing {
        Timing::After(turns) => placed.turns_in_stage == turns,
        Timing::Cleared => living_foes(cx, placed).is_empty(),
        Timing::Left => !placed.rect(cx.data).contains(cx.state.hero_pos()),
    }
}

fn living_foes(cx: Reader, placed: &PlacedPiece) -> Vec<ActorId> {
    cx.state.actors.select(|actor| placed.foes.contains(&actor.id) && actor.is_hostile(cx.data))
}

/// Carries a wizard to just inside the first set piece of a kind in the world.
pub fn visit(cx: &mut Context, id: &str) -> Result<(), Refusal> {
    let wanted = cx.data.set_pieces.find(id).ok_or(Refusal::NoSuch("set piece", id.into()))?;
    let floors = cx.world.deal_set_pieces().into_iter().filter(|(_, piece)| *piece == wanted);
    let mut sites = floors
        .flat_map(|(floor, _)| cx.world.floor(floor).set_pieces.into_iter().map(move |site| (floor, site)));
    let found = sites.find(|(_, site)| site.piece == wanted);
    let (floor, site) = found.ok_or(Refusal::NoSuch("set piece in this world", id.into()))?;
    dungeon::change_floor(cx, FloorChange::Down(floor));
    let piece = &cx.data.set_pieces[wanted];
    let inside = piece.rect(site.origin).grown(-1);
    let spots = movement::reachable_spots(cx.read(), piece.door(site.origin), 2);
    let door = piece.door(site.origin);
    let within = spots.into_iter().filter(|&pos| inside.contains(pos));
    if let Some(pos) = within.min_by_key(|pos| pos.x.abs_diff(door.x) + pos.y.abs_diff(door.y)) {
        movement::displace(cx, HERO, pos, None);
    }
    Ok(())
}

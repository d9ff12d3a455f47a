//! The rilmani: their people, goods and doors, and their anger.

use super::deeds;
use crate::adventure::actors::{HERO, Mood};
use crate::adventure::ai::awareness;
use crate::adventure::clock::Ticks;
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::FrontierEvent;
use crate::adventure::items::{GroundItem, Maker};
use crate::adventure::population::{self, Placement};
use crate::adventure::{Item, Refusal, gates, rilmani};
use crate::base::{GridPos, Rect, along_curve};
use crate::data::{Category, Goods, Id, Perk, Species, Temper};
use crate::world::Settlement;

/// The noise of a door being forced carries this far.
const CRASH_RANGE: i32 = 7;
const LEAST_GOODS_LEVEL: u8 = 5;
/// The chance in percent that a settlement's weapon or armour has an ego.
const GOODS_EGO_CHANCE: f32 = 4.0;

/// Fills the part of a settlement that is in the window. Each post and each thing has its own grid, so it does
/// not matter which side the hero comes from.
pub fn populate_settlement(cx: &mut Context, settlement: &Settlement, placement: Placement) {
    for room in &settlement.rooms {
        let contents = cx.world.contents(room);
        let ruler =
            cx.world.tables().room(room.kind).ruler.as_ref().filter(|(level, _)| cx.sheet.level >= *level);
        for (post, species) in
            contents.creatures.into_iter().chain(ruler.map(|(_, species)| (room.fixture_pos, species.id())))
        {
            fill_post(cx, settlement, post, species, placement);
        }
        for (pos, goods) in contents.goods {
            lay_goods(cx, pos, goods);
        }
    }
    rilmani::apply_truce(cx);
}

fn fill_post(
    cx: &mut Context,
    settlement: &Settlement,
    post: GridPos,
    species: Id<Species>,
    placement: Placement,
) {
    if cx.state.frontier.emptied.contains(&post) {
        return;
    }
    let Some(pos) = deeds::vacancy(cx.read(), post, placement) else { return };
    let is_angered = cx.state.frontier.angry.contains(&settlement.id);
    let mood = if cx.data.species[species].temper == Temper::Hostile { Mood::Asleep } else { Mood::Idle };
    let actor = population::spawn(cx, species, pos, mood);
    actor.post = Some(post);
    actor.is_angered = is_angered;
}

fn lay_goods(cx: &mut Context, pos: GridPos, goods: Goods) {
    let is_laid = cx
        .state
        .surface
        .piles
        .get(&pos)
        .is_some_and(|pile| pile.iter().any(|ground_item| ground_item.is_owned));
    if !cx.map.rect.contains(pos) || is_laid || cx.state.frontier.looted.contains(&pos) {
        return;
    }
    if let Some(item) = make_goods(cx, pos, goods) {
        let is_seen = cx.map.flags_at(pos).is_known;
        let owned = GroundItem { is_seen, is_ignored: true, is_owned: true, ..GroundItem::new(item) };
        cx.state.surface.piles.entry(pos).or_default().push(owned);
    }
}

fn make_goods(cx: &mut Context, pos: GridPos, goods: Goods) -> Option<Item> {
    let data = cx.world.tables();
    let level = cx.world.danger(pos.block()).min(data.rules.frontier.best_goods);
    let mut random = cx.world.spec.seed.part("goods").at(pos).stream();
    let mut maker = Maker { data, random: &mut random, artifacts: &mut cx.state.artifacts };
    let suits: fn(Category) -> bool = match goods {
        Goods::Gold => return maker.heap(level),
        Goods::Chest => return maker.chest(level),
        Goods::Weapon => Category::is_weapon,
        Goods::Armour => Category::is_armour,
        _ => |category| category == Category::Tool,
    };
    let categories: Vec<_> =
        data.rules.loot.categories.iter().copied().filter(|(category, _)| suits(*category)).collect();
    let mean_plus = along_curve(&data.rules.loot.plus, level.into()) / 3.0;
    maker.ware(&categories, level.max(LEAST_GOODS_LEVEL), mean_plus, GOODS_EGO_CHANCE)
}

/// Goods outside the window that were never touched are not kept: the seed can make them again.
pub fn unload_goods(cx: &mut Context, window: Rect) {
    cx.state.surface.piles.retain(|&pos, pile| {
        pile.retain(|ground_item| !ground_item.is_owned || window.contains(pos));
        !pile.is_empty()
    });
}

/// The settlement here, if it has anyone left to take offence and has not yet.
pub fn calm_settlement(cx: Reader<'_>, pos: GridPos) -> Option<&Settlement> {
    let has_truce = rilmani::has_truce(cx);
    calm_with(cx, pos, |temper| has_truce || temper == Temper::Wary)
}

/// Whether the settlement here is calm, and has anyone left who would talk to any hero.
pub fn has_wary_folk(cx: Reader, pos: GridPos) -> bool {
    calm_with(cx, pos, |temper| temper == Temper::Wary).is_some()
}

fn calm_with(cx: Reader<'_>, pos: GridPos, counts: impl Fn(Temper) -> bool) -> Option<&Settlement> {
    let frontier = &cx.state.frontier;
    let settlement = cx
        .state
        .settlement_at(cx.world, pos)
        .filter(|settlement| !frontier.angry.contains(&settlement.id))?;
    let mut people = settlement.rooms.iter().flat_map(|room| cx.world.contents(room).creatures);
    let has_witness = people
        .any(|(post, species)| counts(cx.data.species[species].temper) && !frontier.emptied.contains(&post));
    has_witness.then_some(settlement)
}

/// Asks first, if it would strike someone in sight who is at peace with the hero.
pub fn confirm_attack_on_neutral(cx: Reader, grids: &[GridPos], is_confirmed: bool) -> Result<(), Refusal> {
    let mut struck = grids.iter().filter_map(|&pos| cx.state.actors.creature_at(pos));
    match struck.find(|actor| actor.is_neutral(cx.data) && cx.map.shows(actor)) {
        Some(neutral) if !is_confirmed => {
            Err(Refusal::WouldAnger(cx.narrator().the(cx.participant(neutral.id))))
        }
        _ => Ok(()),
    }
}

/// The hero takes a settlement's goods from a grid.
pub fn rob(cx: &mut Context, pos: GridPos) {
    cx.state.frontier.looted.insert(pos);
    anger_settlement(cx, pos);
}

/// Turns the whole settlement at `pos` against the hero, until amends are made.
pub fn anger_settlement(cx: &mut Context, pos: GridPos) {
    let Some(&Settlement { id, rect, .. }) = calm_settlement(cx.read(), pos) else { return };
    cx.state.frontier.angry.insert(id);
    cx.emit(FrontierEvent::SettlementAngered);
    rilmani::change_standing(cx, -i16::from(cx.data.rilmani.affront));
    let deadline = awareness::hunt_deadline(cx.read());
    for actor in
        cx.state.actors.creatures_mut().filter(|actor| actor.post.is_some_and(|post| rect.contains(post)))
    {
        actor.is_angered = true;
        actor.hunt(HERO, deadline);
    }
}

/// Lockpicks, or a rogue's fingers, open it quietly. Anyone else must break it in.
pub fn unlock(cx: &mut Context, door: GridPos, is_confirmed: bool) -> Result<Ticks, Refusal> {
    if cx.sheet.traits.has(Perk::Trapwise) {
        cx.emit(FrontierEvent::LockPicked);
    } else if is_confirmed {
        cx.emit(FrontierEvent::DoorForced);
        awareness::raise_alarm(cx, door, CRASH_RANGE);
    } else {
        return Err(Refusal::WouldForce);
    }
    gates::break_open(cx, door);
    Ok(Ticks::MOVE)
}

/// Refuses at a settlement's counter if its shopkeeper is dead or angry.
pub fn check_welcome(cx: Reader, counter: GridPos) -> Result<(), Refusal> {
    let Some(settlement) = cx.world.settlement_at(counter) else { return Ok(()) };
    let Some(room) = settlement.room_at(counter) else { return Ok(()) };
    let frontier = &cx.state.frontier;
    let is_dead =
        cx.world.contents(room).creatures.first().is_some_and(|(post, _)| frontier.emptied.contains(post));
    if is_dead || frontier.angry.contains(&settlement.id) { Err(Refusal::Unwelcome) } else { Ok(()) }
}

/// Notes each settlement that has a room among the grids just learned, which `area` holds.
pub fn discover_settlements(cx: &mut Context, area: Rect, learned: &[GridPos]) {
    for settlement in cx.world.settlements.iter().filter(|settlement| settlement.rect.overlaps(area)) {
        if !cx.state.frontier.seen.contains(&settlement.id)
            && learned.iter().any(|&pos| settlement.room_at(pos).is_some())
        {
            cx.state.frontier.seen.insert(settlement.id);
            cx.emit(FrontierEvent::FoundSettlement(settlement.id));
        }
    }
}

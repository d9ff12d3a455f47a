//! Things on the ground.

use super::{Item, Maker, Quality, Slot, is_default};
use crate::adventure::actors::HERO;
use crate::adventure::clock::Ticks;
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::ItemEvent;
use crate::adventure::frontier::outlands;
use crate::adventure::{Event, Refusal, traps};
use crate::base::{GridPos, along_curve};
use crate::data::{Category, Perk, TileKind};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The hero stops picking up a kind of food unasked once they carry this many.
const ENOUGH_FOOD: u32 = 6;
/// A chest holds one fine item, and one more for each so many of its levels.
const CHEST_LEVELS_PER_ITEM: u8 = 15;

pub type Piles = BTreeMap<GridPos, Vec<GroundItem>>;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroundItem {
    pub item: Item,
    /// The turn from which somebody takes it. It is drawn once, so looking and reloading cannot change it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::adventure) taken_at: Option<u64>,
    #[serde(rename = "seen", default, skip_serializing_if = "is_default")]
    pub(in crate::adventure) is_seen: bool,
    /// The hero dropped it or has stood on it, so it is neither sought nor picked up unasked.
    #[serde(rename = "passed", default, skip_serializing_if = "is_default")]
    pub is_ignored: bool,
    /// The hero passed it only for lack of room, and will fetch it once there is some.
    #[serde(default, skip_serializing_if = "is_default")]
    pub awaits_room: bool,
    /// It is a settlement's, and lies where the seed put it.
    #[serde(rename = "owned", default, skip_serializing_if = "is_default")]
    pub is_owned: bool,
}

impl GroundItem {
    pub fn new(item: Item) -> GroundItem {
        GroundItem {
            item,
            taken_at: None,
            is_seen: false,
            is_ignored: false,
            awaits_room: false,
            is_owned: false,
        }
    }
}

/// Leaves loot on `pos`, or on the nearest firm ground.
pub fn place(cx: &mut Context, item: Item, pos: GridPos) {
    let is_firm = |near: &GridPos| {
        let kind = cx.map.kind(*near);
        kind.can_be_stood_on() && kind != TileKind::Deep && !cx.state.area().traps.contains_key(near)
    };
    let pos = pos.nearest(3, is_firm).unwrap_or(pos);
    add_to_pile(cx, GroundItem::new(item), pos);
}

/// Leaves something that the hero does not want at their feet.
pub fn put_down(cx: &mut Context, item: Item) {
    add_to_pile(cx, GroundItem { is_ignored: true, ..GroundItem::new(item) }, cx.state.hero_pos());
}

fn add_to_pile(cx: &mut Context, mut new: GroundItem, pos: GridPos) {
    if !cx.state.is_underground() {
        let half_life =
            along_curve(&cx.data.rules.loot.half_life, cx.world.land.cell(pos.block()).population);
        let lifetime = -half_life * libm::log2f(1.0 - cx.state.random.fraction());
        new.taken_at = Some(cx.state.clock.turn() + 1 + lifetime as u64);
    }
    let pile = cx.state.area_mut().piles.entry(pos).or_default();
    let like = pile.iter_mut().find(|old| {
        old.item.stacks_with(cx.data, &new.item)
            && old.is_ignored == new.is_ignored
            && !old.awaits_room
            && !old.is_owned
    });
    match like {
        Some(old) => old.item.count = old.item.count.saturating_add(new.item.count),
        None => pile.push(new),
    }
}

/// Passers-by take what has lain on the surface long enough, out of the hero's sight.
pub fn scavenge(cx: &mut Context) {
    let turn = cx.state.clock.turn();
    let is_on_surface = !cx.state.is_underground();
    cx.state.surface.piles.retain(|&pos, pile| {
        let is_watched = is_on_surface && cx.map.is_visible(pos);
        pile.retain(|ground_item| is_watched || ground_item.taken_at.is_none_or(|at| at > turn));
        !pile.is_empty()
    });
}

/// Whether it is picked up just by walking over it.
fn is_worth_taking(cx: Reader, item: &Item) -> bool {
    let kind = &cx.data.items[&item.kind];
    let hero = &cx.state.hero;
    let carried: u32 =
        hero.pack.iter().filter(|(_, line)| line.kind == item.kind).map(|(_, line)| line.count).sum();
    match kind.category {
        Category::Gold | Category::Potion | Category::Scroll | Category::Wand | Category::Staff => true,
        Category::Ring | Category::Amulet | Category::Missile => true,
        Category::Food => carried < ENOUGH_FOOD,
        Category::Book => carried == 0 && kind.spells.iter().any(|spell| hero.can_learn(cx.data, spell.id())),
        Category::Ammunition => hero
            .pack
            .loaded(cx.data)
            .is_some_and(|(launcher, _)| cx.data.items[&launcher.kind].shot == kind.shot),
        Category::Tool => carried == 0,
        _ => item.artifact.is_some() || fills_empty_slot(cx, item),
    }
}

/// Whether it is gear of a sort that the hero has none of, and could wear without being slowed.
fn fills_empty_slot(cx: Reader, item: &Item) -> bool {
    let kind = &cx.data.items[&item.kind];
    let pack = &cx.state.hero.pack;
    kind.category.is_worn()
        && pack.iter().all(|(_, carried)| carried.category(cx.data) != kind.category)
        && pack.displaced_by(cx.data, item).is_empty()
        && cx.sheet.load as f32 + kind.weight < cx.sheet.capacity as f32
}

/// Takes from underfoot what is wanted and fits.
fn take_from_pile(cx: &mut Context, is_wanted: impl Fn(Reader, &GroundItem) -> bool) {
    let pos = cx.state.hero_pos();
    let Some(pile) = cx.state.area_mut().piles.remove(&pos) else { return };
    let mut taken = Vec::new();
    let mut left = Vec::new();
    let mut has_robbed = false;
    for ground_item in pile {
        let is_wanted = is_wanted(cx.read(), &ground_item);
        if is_wanted && cx.state.hero.can_receive(cx.data, &ground_item.item) {
            taken.push(cx.named(&ground_item.item));
            has_robbed |= ground_item.is_owned;
            cx.state.hero.receive(cx.data, ground_item.item);
        } else {
            left.push(GroundItem {
                is_ignored: true,
                awaits_room: is_wanted && !ground_item.is_owned,
                ..ground_item
            });
        }
    }
    if !taken.is_empty() {
        cx.emit(ItemEvent::PickedUp(taken));
    }
    if has_robbed {
        outlands::rob(cx, pos);
    }
    if !left.is_empty() {
        cx.emit(ItemEvent::LeftLying {
            items: left.iter().map(|ground_item| cx.named(&ground_item.item)).collect(),
            is_guarded: is_guarded(cx.read(), pos, &left),
            is_pack_full: cx.state.hero.pack.is_full(cx.data),
        });
        cx.state.area_mut().piles.insert(pos, left);
    }
}

/// Whether taking from a pile would be robbery, with somebody there to mind.
pub fn is_guarded(cx: Reader, pos: GridPos, pile: &[GroundItem]) -> bool {
    pile.iter().any(|ground_item| ground_item.is_owned) && outlands::calm_settlement(cx, pos).is_some()
}

/// Picks up what the hero would not want to be asked about.
pub fn auto_pick_up(cx: &mut Context) {
    take_from_pile(cx, |cx, ground_item| {
        let is_free = if ground_item.is_owned {
            outlands::calm_settlement(cx, cx.state.hero_pos()).is_none()
        } else {
            !ground_item.is_ignored || ground_item.awaits_room
        };
        is_free && is_worth_taking(cx, &ground_item.item)
    });
}

pub fn pick_up(cx: &mut Context, is_confirmed: bool) -> Result<Ticks, Refusal> {
    let pos = cx.state.hero_pos();
    let pile = cx.state.area().piles.get(&pos).ok_or(Refusal::NothingHere)?;
    if !is_confirmed && is_guarded(cx.read(), pos, pile) {
        return Err(Refusal::WouldRob);
    }
    if let Some(index) =
        pile.iter().position(|ground_item| ground_item.item.category(cx.data) == Category::Chest)
    {
        open_chest(cx, pos, index);
    } else if pile.iter().any(|ground_item| cx.state.hero.can_receive(cx.data, &ground_item.item)) {
        take_from_pile(cx, |_, _| true);
    } else {
        return Err(Refusal::PackFull);
    }
    Ok(Ticks::MOVE)
}

/// What a chest holds comes from the seed, so reloading cannot change it.
fn open_chest(cx: &mut Context, pos: GridPos, index: usize) {
    let piles = &mut cx.state.area_mut().piles;
    let mut pile = piles.remove(&pos).unwrap_or_default();
    let chest = pile.remove(index);
    if !pile.is_empty() {
        piles.insert(pos, pile);
    }
    if chest.is_owned {
        outlands::rob(cx, pos);
    }
    cx.emit(ItemEvent::ChestOpened(chest.item.kind.id()));
    cx.emit(Event::Sparkle(pos));

    let depth = cx.read().danger();
    let seed = cx.state.floor().map_or(cx.world.spec.seed, |floor| cx.world.floor_seed(floor));
    let mut random = seed.part("chest").at(pos).stream();
    let is_trapped = random.percent(cx.data.rules.loot.trapped_chest);
    let trap = traps::pick(cx.data, depth, &mut random).filter(|_| is_trapped);
    let mut maker = Maker { data: cx.data, random: &mut random, artifacts: &mut cx.state.artifacts };
    let mut contents = vec![maker.heap(depth), maker.heap(depth), maker.find(depth, Quality::Ordinary)];
    for _ in 0..=cx.data.items[&chest.item.kind].level / CHEST_LEVELS_PER_ITEM {
        contents.push(maker.find(depth, Quality::Fine));
    }
    for item in contents.into_iter().flatten() {
        place(cx, item, pos);
    }
    auto_pick_up(cx);
    match trap {
        Some(_) if cx.sheet.traits.has(Perk::Trapwise) => cx.emit(ItemEvent::ChestDisarmed),
        Some(trap) => traps::set_off(cx, trap, HERO, None),
        None => {}
    }
}

pub fn drop_item(cx: &mut Context, slot: Slot, count: u32) -> Result<Ticks, Refusal> {
    let held = cx.state.hero.pack.require(slot)?.count;
    if !(1..=held).contains(&count) {
        return Err(Refusal::BadCount(held));
    }
    let item = cx.state.hero.pack.take(slot, count);
    cx.emit(ItemEvent::Dropped(cx.named(&item)));
    put_down(cx, item);
    Ok(Ticks::MOVE.percent(50))
}

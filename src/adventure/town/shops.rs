//! The trades, and the house.

use super::{Choice, Deal};
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::{ItemEvent, TownEvent};
use crate::adventure::items::{add_to_stack, using};
use crate::adventure::winning::works;
use crate::adventure::{Item, Refusal, Slot};
use crate::base::{GridPos, along_curve};
use crate::data::{GameData, ItemKind, Ref, Rung, Shop};
use crate::world::Establishment;
use serde::{Deserialize, Serialize};

/// The most of a staple that is sold at one go.
const MOST_AT_ONCE: u32 = 99;
/// Wares are rolled this many times for each line, since repeats are thrown away.
const ROLLS_PER_LINE: usize = 3;

/// A trade's one stock, and the door that it was rolled behind.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stock {
    pub door: GridPos,
    pub items: Vec<Item>,
}

fn is_staple(data: &GameData, shop: &Shop, item: &Item) -> bool {
    (shop.staples.contains(&item.kind) || shop.sundries.contains(&item.kind))
        && item.with_count(1) == Item::plain(data, item.kind.id(), 1)
}

fn take_line(list: &mut Vec<Item>, line: usize, count: u32) {
    list[line].count -= count;
    list.retain(|item| item.count > 0);
}

/// Rolls a trade's stock afresh, unless it was last rolled behind this door.
pub fn restock(cx: &mut Context, door: GridPos, establishment: &Establishment) {
    let data = cx.data;
    let Some(shop) = data.shops.find(&data.premises[establishment.premises].id) else { return };
    let shop = &data.shops[shop];
    if cx.state.stocks.get(&shop.id).is_some_and(|stock| stock.door == door) {
        return;
    }
    let rung = &data.rules.trade.rungs[establishment.rung.unwrap_or(Rung::Plain) as usize];
    let loot = &data.rules.loot;
    let depth = cx.state.greatest_depth().max(1);
    let (level, plus, ego) = if shop.follows_depth {
        (depth, along_curve(&loot.plus, depth.into()), 2.0 * along_curve(&loot.ego, depth.into()))
    } else {
        (rung.level, rung.mean_plus, rung.ego)
    };
    let lines = usize::from(shop.lines) * usize::from(rung.lines) / 100;
    let mut maker = cx.maker();
    let mut items: Vec<Item> = Vec::new();
    for _ in 0..lines * ROLLS_PER_LINE {
        let Some(ware) = maker.ware(&shop.wares, level, plus, ego) else { continue };
        let is_repeat = items.iter().any(|item| item.kind == ware.kind && item.ego == ware.ego);
        if items.len() < lines && !is_repeat && !is_staple(data, shop, &ware) {
            items.push(ware);
        }
    }
    items.sort_by_key(|item| (item.category(data), item.value(data)));
    cx.state.stocks.insert(shop.id.clone(), Stock { door, items });
}

/// The staples, then the stock, then what the shop would buy, then the sundries.
pub(super) fn shop_choices(cx: Reader, shop: &Shop) -> Vec<Choice> {
    let staple = |kind: &Ref<ItemKind>| {
        let left = staples_left(cx, shop, kind);
        purchase(cx, shop, Item::plain(cx.data, kind.id(), left.max(1)), None)
            .refused_if(left == 0, Refusal::Rationed)
    };
    let stock = cx.state.stocks.get(&shop.id).into_iter().flat_map(|stock| stock.items.iter().enumerate());
    let stock = stock.map(|(line, item)| purchase(cx, shop, item.clone(), Some(line)));
    let is_wanted = |item: &Item| shop.wares.iter().any(|(category, _)| *category == item.category(cx.data));
    let sales = cx
        .state
        .hero
        .pack
        .iter()
        .filter(|(_, item)| is_wanted(item))
        .map(|(slot, item)| sale(cx, slot, item));
    shop.staples
        .iter()
        .map(staple)
        .chain(stock)
        .chain(sales)
        .chain(shop.sundries.iter().map(staple))
        .collect()
}

/// How many of a staple the hero can buy now.
fn staples_left(cx: Reader, shop: &Shop, kind: &Ref<ItemKind>) -> u32 {
    if !shop.rationed.contains(kind) {
        return MOST_AT_ONCE;
    }
    let earned = cx.state.greatest_depth().checked_div(shop.ration_every).unwrap_or(0);
    (1 + u32::from(earned)).saturating_sub(cx.state.rations.get(kind.name()).copied().unwrap_or(0))
}

/// Room on a line that it would join must not show which of the hero's unknown things it is.
pub fn has_room_to_buy(cx: Reader, item: &Item) -> bool {
    let pack = &cx.state.hero.pack;
    !pack.is_full(cx.data) || (cx.names().is_known(item) && pack.has_room(cx.data, item))
}

fn purchase(cx: Reader, shop: &Shop, item: Item, line: Option<usize>) -> Choice {
    let least_markup = u64::from(cx.data.rules.trade.pays) + 1;
    let markup = (u64::from(shop.markup) * u64::from(100 - works::discount(cx)) / 100).max(least_markup);
    let price = (u64::from(item.value(cx.data)) * markup / 100).clamp(1, u32::MAX.into()) as u32;
    let has_room = has_room_to_buy(cx, &item);
    Choice { most: item.count, ..Choice::priced(cx, price, Deal::Buy(item, line)) }
        .refused_if(!has_room, Refusal::PackFull)
}

fn sale(cx: Reader, slot: Slot, item: &Item) -> Choice {
    let trade = &cx.data.rules.trade;
    let price = if cx.names().is_known(item) {
        (u64::from(item.value(cx.data)) * u64::from(trade.pays) / 100) as u32
    } else {
        trade.pays_for_unknown
    };
    Choice { price: Some(price), most: item.count, ..Choice::free(cx, Deal::Sell(slot)) }
}

pub(super) fn buy(cx: &mut Context, trade: &str, item: Item, line: Option<usize>, price: u32) {
    if let Some((stock, line)) = cx.state.stocks.get_mut(trade).zip(line) {
        take_line(&mut stock.items, line, item.count);
    }
    if cx.data.shops.find(trade).is_some_and(|shop| cx.data.shops[shop].rationed.contains(&item.kind)) {
        let bought = cx.state.rations.entry(item.kind.name().into()).or_default();
        *bought = bought.saturating_add(item.count);
    }
    receive_purchase(cx, item, price);
}

/// The hero gets what they have paid for, and learns its kind.
pub fn receive_purchase(cx: &mut Context, item: Item, price: u32) {
    cx.emit(TownEvent::Bought { item: item.clone(), price });
    cx.state.knowledge.learned.insert(item.kind.name().into());
    cx.state.hero.receive(cx.data, item);
}

pub(super) fn sell(cx: &mut Context, trade: &str, slot: Slot, count: u32, price: u32) {
    let data = cx.data;
    let item = cx.state.hero.pack.take(slot, count);
    cx.emit(TownEvent::Sold { item: cx.named(&item), price });
    using::identify(cx, &item);
    let is_staple = data.shops.find(trade).is_some_and(|shop| is_staple(data, &data.shops[shop], &item));
    if let Some(stock) = cx.state.stocks.get_mut(trade).filter(|_| !is_staple) {
        add_to_stack(data, &mut stock.items, item);
    }
}

/// What can be taken from the house, then what can be stored.
pub(super) fn house_choices(cx: Reader) -> Vec<Choice> {
    let house = &cx.state.house;
    let pack = &cx.state.hero.pack;
    let choice = |item: &Item, deal| Choice { most: item.count, ..Choice::free(cx, deal) };
    let taking = house.iter().enumerate().map(|(line, item)| {
        choice(item, Deal::Take(item.clone(), line))
            .refused_if(!pack.has_room(cx.data, item), Refusal::PackFull)
    });
    let storing = pack.iter().map(|(slot, item)| {
        let fits = house.len() < cx.data.rules.trade.house_lines
            || house.iter().any(|line| line.stacks_with(cx.data, item));
        choice(item, Deal::Store(slot)).refused_if(!fits, Refusal::HouseFull)
    });
    taking.chain(storing).collect()
}

pub(super) fn take_from_house(cx: &mut Context, item: Item, line: usize) {
    take_line(&mut cx.state.house, line, item.count);
    cx.emit(TownEvent::TookFromHouse(cx.named(&item)));
    cx.state.hero.receive(cx.data, item);
}

pub(super) fn store(cx: &mut Context, slot: Slot, count: u32) {
    let item = cx.state.hero.pack.take(slot, count);
    cx.emit(ItemEvent::PutAway(cx.named(&item)));
    add_to_stack(cx.data, &mut cx.state.house, item);
    cx.state.house.sort_by_key(|item| item.category(cx.data));
}

//! A caravan's wares: buying, selling and robbing.

use super::PartyEvent;
use crate::adventure::actors::HERO;
use crate::adventure::ai::awareness;
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::TownEvent;
use crate::adventure::items::{Maker, ground};
use crate::adventure::set_pieces::sale_price;
use crate::adventure::town::shops;
use crate::adventure::{Item, Slot};
use crate::base::{GridPos, along_curve};
use crate::campaign::{DAY, Party, PartyId};

const LINES: usize = 5;
/// Its wares are from this many levels beyond the country that it crosses.
const LEVELS_AHEAD: u8 = 8;
/// It asks and pays these percentages of a thing's value. A shop does both for less.
const ASKS: u16 = 125;
const PAYS: u16 = 45;
/// The days for which travellers shun a robber.
pub const SHUNNED_DAYS: u64 = 10;

/// Rolls a caravan's stock, if it has yet to be.
pub fn unpack(cx: &mut Context, id: PartyId) {
    let Some(party) = cx.state.campaign.party(id) else { return };
    if cx.state.dealings.has(id, |it| it.stock.is_some()) {
        return;
    }
    let data = cx.data;
    let wares = &data.parties[&party.kind].wares;
    let level = party.level.saturating_add(LEVELS_AHEAD);
    let [plus, ego] =
        [&data.rules.loot.plus, &data.rules.loot.ego].map(|curve| along_curve(curve, level.into()));
    let mut random = cx.world.spec.seed.part("caravans").at((id.0 as i32, 0)).stream();
    let mut maker = Maker { data, random: &mut random, artifacts: &mut cx.state.artifacts };
    let mut stock: Vec<Item> = Vec::new();
    for _ in 0..3 * LINES {
        let ware = maker.ware(wares, level, plus, 2.0 * ego);
        let is_wanted =
            |ware: &Item| stock.len() < LINES && stock.iter().all(|other| other.kind != ware.kind);
        stock.extend(ware.filter(is_wanted));
    }
    cx.state.dealings.with(id).stock = Some(stock);
}

/// Each line of the stock, with the price of one.
pub fn for_sale(cx: Reader<'_>, id: PartyId) -> impl Iterator<Item = (&Item, u32)> {
    let stock = cx.state.dealings.met.get(&id).and_then(|it| it.stock.as_ref());
    stock.into_iter().flatten().map(move |item| (item, sale_price(cx.data, item, ASKS).max(1)))
}

/// What the hero carries that a caravan would buy, with what it pays for one.
pub fn wanted<'a>(cx: Reader<'a>, party: &Party) -> Vec<(Slot, &'a Item, u32)> {
    let wares = &cx.data.parties[&party.kind].wares;
    let is_wanted = |item: &Item| {
        !item.worn && cx.names().is_known(item) && wares.iter().any(|(it, _)| *it == item.category(cx.data))
    };
    let items = cx.state.hero.pack.iter().filter(|(_, item)| is_wanted(item));
    items.map(|(slot, item)| (slot, item, sale_price(cx.data, item, PAYS))).collect()
}

/// It has been paid for.
pub fn buy(cx: &mut Context, id: PartyId, line: usize) -> Option<()> {
    let (item, price) = for_sale(cx.read(), id).nth(line).map(|(item, price)| (item.with_count(1), price))?;
    let stock = cx.state.dealings.with(id).stock.as_mut()?;
    stock[line].count = stock[line].count.saturating_sub(1);
    stock.retain(|item| item.count > 0);
    shops::receive_purchase(cx, item, price);
    Some(())
}

pub fn sell(cx: &mut Context, slot: Slot) {
    let item = cx.state.hero.pack.take(slot, 1);
    let price = sale_price(cx.data, &item, PAYS);
    cx.state.hero.gold = cx.state.hero.gold.saturating_add(price);
    cx.emit(TownEvent::Sold { item: cx.named(&item), price });
}

/// The whole party turns on the hero, and word gets round.
pub fn rob(cx: &mut Context, id: PartyId) {
    let acquaintance = cx.state.dealings.with(id);
    acquaintance.is_robbed = true;
    acquaintance.following = None;
    cx.state.dealings.shunned_until = cx.state.clock.minutes() + SHUNNED_DAYS * DAY;
    cx.emit(PartyEvent::Robbed);
    let deadline = awareness::hunt_deadline(cx.read());
    for actor in cx.state.actors.creatures_mut().filter(|actor| actor.is_in(id)) {
        actor.is_angered = true;
        actor.hunt(HERO, deadline);
    }
}

/// A robbed caravan's master has died, and leaves the stock and the strongbox.
pub(super) fn spill(cx: &mut Context, id: PartyId, pos: GridPos, level: u8) {
    let rules = &cx.data.campaign;
    let gold = Item::gold(cx.data, rules.gold(rules.dealings.strongbox, level));
    let stock = cx.state.dealings.with(id).stock.take().unwrap_or_default();
    for item in stock.into_iter().chain(gold) {
        ground::place(cx, item, pos);
    }
}

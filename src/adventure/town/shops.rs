//! The trades, and the house.

use super::{Choice, Deal};
use crate::adventure::items::{Maker, shelve};
use crate::adventure::{Game, Item, Refusal, Slot, Tone};
use crate::base::{GridPos, along_curve};
use crate::data::{Rung, Shop};
use crate::world::Establishment;
use serde::{Deserialize, Serialize};

/// Of a staple, at one go.
const MOST_AT_ONCE: u32 = 99;

/// A trade's one stock, and the door that it was rolled behind.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stock {
    pub door: GridPos,
    pub items: Vec<Item>,
}

fn is_staple(shop: &Shop, item: &Item, data: &crate::data::GameData) -> bool {
    shop.staples.contains(&item.kind) && item.times(1) == Item::plain(data, item.kind.id(), 1)
}

fn take_line(list: &mut Vec<Item>, line: usize, count: u32) {
    list[line].count -= count;
    list.retain(|item| item.count > 0);
}

impl Game {
    pub(in crate::adventure) fn restock(&mut self, door: GridPos, establishment: &Establishment) {
        let data = self.data.clone();
        let Some(shop) = data.shops.find(&data.premises[establishment.premises].id).map(|id| &data.shops[id])
        else {
            return;
        };
        if self.state.stocks.get(&shop.id).is_some_and(|stock| stock.door == door) {
            return;
        }
        let (rung, loot) =
            (&data.rules.trade.rungs[establishment.rung.unwrap_or(Rung::Plain) as usize], &data.rules.loot);
        let depth = self.state.greatest_depth().max(1);
        let (level, plus, ego) = match shop.follows_depth {
            true => {
                (depth, along_curve(&loot.plus, depth.into()), 2.0 * along_curve(&loot.ego, depth.into()))
            }
            false => (rung.level, rung.mean_plus, rung.ego),
        };
        let lines = usize::from(shop.lines) * usize::from(rung.lines) / 100;
        let mut maker =
            Maker { data: &data, random: &mut self.state.random, artifacts: &mut self.state.artifacts };
        let mut items: Vec<Item> = Vec::new();
        for _ in 0..lines * 3 {
            let ware = maker.ware(&shop.wares, level, plus, ego).filter(|it| !is_staple(shop, it, &data));
            if let Some(ware) = ware.filter(|ware| {
                items.len() < lines && items.iter().all(|it| it.kind != ware.kind || it.ego != ware.ego)
            }) {
                items.push(ware);
            }
        }
        items.sort_by_key(|item| (item.category(&data), item.value(&data)));
        self.state.stocks.insert(shop.id.clone(), Stock { door, items });
    }

    fn unless_pack_is_full(&self, item: &Item, choice: Choice) -> Choice {
        let full = (!self.state.hero.pack.has_room(&self.data, item)).then_some(Refusal::PackFull);
        Choice { refusal: choice.refusal.or(full), ..choice }
    }

    pub(super) fn shop_choices(&self, shop: &Shop) -> Vec<Choice> {
        let (data, names, trade) = (&*self.data, self.names(), &self.data.rules.trade);
        let staples = shop.staples.iter().map(|kind| (Item::plain(data, kind.id(), MOST_AT_ONCE), None));
        let stock = self
            .state
            .stocks
            .get(&shop.id)
            .into_iter()
            .flat_map(|stock| stock.items.iter().cloned().zip((0..).map(Some)));
        let buying = staples.chain(stock).map(|(item, line)| {
            let price =
                (u64::from(item.value(data)) * u64::from(shop.markup) / 100).clamp(1, u32::MAX.into()) as u32;
            let choice = self.offer(
                format!("Buy {}", names.labelled().bare(&item)),
                price,
                Deal::Buy(item.clone(), line),
            );
            // Room on a line that it would join must not show which of the hero's unknown things it is.
            let pack = &self.state.hero.pack;
            let has_room = pack.lines() < data.rules.hero.pack_lines
                || (names.is_known(&item) && pack.has_room(data, &item));
            let refusal = choice.refusal.clone().or((!has_room).then_some(Refusal::PackFull));
            Choice { most: item.count, refusal, ..choice }
        });
        let wanted = self
            .state
            .hero
            .pack
            .iter()
            .filter(|(_, item)| shop.wares.iter().any(|(category, _)| *category == item.category(data)));
        let selling = wanted.map(|(slot, item)| {
            let price = if names.is_known(item) {
                (u64::from(item.value(data)) * u64::from(trade.pays) / 100) as u32
            } else {
                trade.pays_for_unknown
            };
            Choice {
                label: format!("Sell {}", names.bare(item)),
                price: Some(price),
                most: item.count,
                refusal: None,
                deal: Deal::Sell(slot),
            }
        });
        buying.chain(selling).collect()
    }

    pub(super) fn buy(&mut self, trade: &str, item: Item, line: Option<usize>, price: u32) {
        if let Some((stock, line)) = self.state.stocks.get_mut(trade).zip(line) {
            take_line(&mut stock.items, line, item.count);
        }
        self.say(Tone::Good, format!("You buy {} for {price} gold.", self.names().labelled().of(&item)));
        self.state.knowledge.learned.insert(item.kind.name().into());
        self.receive(&item);
    }

    pub(super) fn sell(&mut self, trade: &str, slot: Slot, count: u32, price: u32) {
        let (data, item) = (self.data.clone(), self.state.hero.pack.take(slot, count));
        self.say(Tone::Good, format!("You sell {} for {price} gold.", self.names().of(&item)));
        self.learn(&item);
        let is_staple = data.shops.find(trade).is_some_and(|shop| is_staple(&data.shops[shop], &item, &data));
        if let Some(stock) = self.state.stocks.get_mut(trade).filter(|_| !is_staple) {
            shelve(&data, &mut stock.items, item);
        }
    }

    pub(super) fn house_choices(&self) -> Vec<Choice> {
        let (house, names) = (&self.state.house, self.names());
        let choice = |verb, item: &Item, refusal, deal| Choice {
            label: format!("{verb} {}", names.bare(item)),
            price: None,
            most: item.count,
            refusal,
            deal,
        };
        let taking = house.iter().enumerate().map(|(line, item)| {
            self.unless_pack_is_full(item, choice("Take", item, None, Deal::Take(item.clone(), line)))
        });
        let storing = self.state.hero.pack.iter().map(|(slot, item)| {
            let fits = house.len() < self.data.rules.trade.house_lines
                || house.iter().any(|line| line.joins(&self.data, item));
            choice("Store", item, (!fits).then_some(Refusal::HouseFull), Deal::Store(slot))
        });
        taking.chain(storing).collect()
    }

    pub(super) fn take_from_house(&mut self, item: Item, line: usize) {
        take_line(&mut self.state.house, line, item.count);
        self.say(Tone::Plain, format!("You take {}.", self.names().of(&item)));
        self.receive(&item);
    }

    pub(super) fn store(&mut self, slot: Slot, count: u32) {
        let item = self.state.hero.pack.take(slot, count);
        self.say(Tone::Plain, format!("You put away {}.", self.names().of(&item)));
        shelve(&self.data, &mut self.state.house, item);
        self.state.house.sort_by_key(|item| item.category(&self.data));
    }
}

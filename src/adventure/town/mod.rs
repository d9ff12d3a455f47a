//! Inside a shop or a service. The dialog is worked out from the state, so only one can ever be open.

mod dreams;
mod jobs;
mod rumours;
mod services;
mod shops;

pub use dreams::Dream;
pub use jobs::{Job, Task};
pub use services::Need;
pub use shops::Stock;

use super::{Game, Item, Posting, Refusal, Slot};
use crate::base::GridPos;
use crate::data::{Id, Premises};
use crate::world::{Establishment, Landmark, Place};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Visit {
    /// A door in a place, or a counter in a settlement.
    pub door: GridPos,
    pub offer: Option<Job>,
}

pub struct Dialog {
    pub title: String,
    pub premises: Id<Premises>,
    /// Said when there is no business to be done.
    pub notice: Option<&'static str>,
    pub options: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Deal {
    Accept(Job),
    /// One of the jobs in hand.
    Report(usize),
    /// A line of the stock, or with none a staple.
    Buy(Item, Option<usize>),
    Sell(Slot),
    Take(Item, usize),
    Store(Slot),
    Journey(Landmark),
    Sleep,
    Hold(Posting),
    /// For so many turns of blessing.
    Offering(u16),
    Heal(Need),
    Enchant(Slot),
    Recharge(Slot),
    Unmutate(usize),
}

pub struct Choice {
    pub label: String,
    /// Of one. For a sale, it is what the hero is paid.
    pub price: Option<u32>,
    /// The most that can be dealt in at once.
    pub most: u32,
    /// Why it cannot be chosen now.
    pub refusal: Option<Refusal>,
    pub deal: Deal,
}

impl Game {
    /// A choice that the hero pays for.
    fn offer(&self, label: impl Into<String>, price: u32, deal: Deal) -> Choice {
        let gold = self.state.hero.gold;
        Choice {
            label: label.into(),
            price: Some(price),
            most: 1,
            refusal: (price > gold).then_some(Refusal::TooDear { price, gold }),
            deal,
        }
    }

    fn establishment_at(&self, door: GridPos) -> Option<&Establishment> {
        let in_town = || {
            self.world
                .place_at(door)?
                .doors()
                .find(|(_, at)| *at == door)
                .map(|(establishment, _)| establishment)
        };
        in_town().or_else(|| self.world.settlement_at(door)?.room_at(door)?.business.as_ref())
    }

    pub(super) fn knock(&mut self, door: GridPos) -> Result<(), Refusal> {
        let (world, establishment) =
            (self.world.clone(), self.establishment_at(door).ok_or(Refusal::NotInside)?.clone());
        if let Some(place) =
            world.place_at(door).filter(|place| !establishment.is_open(&self.data, self.inhabitants(place)))
        {
            let label = place.inhabitants.label().unwrap_or_default();
            return Err(Refusal::Boarded(
                establishment.title(&self.data).to_lowercase(),
                place.name.clone(),
                label,
            ));
        }
        if let Some((settlement, room)) =
            world.settlement_at(door).and_then(|it| Some((it, it.room_at(door)?)))
        {
            self.check_keeper(settlement, room)?;
        }
        self.restock(door, &establishment);
        let offer = self.hirer_at(door).and_then(|place| self.devise_job(place, door));
        self.state.visiting = Some(Visit { door, offer });
        Ok(())
    }

    /// The place, if this is the door of a building there that is hiring.
    fn hirer_at(&self, door: GridPos) -> Option<&Place> {
        let hires = self.data.premises[self.establishment_at(door)?.premises].hiring;
        self.world.place_at(door).filter(|place| hires && !self.inhabitants(place).is_fallen())
    }

    pub(super) fn dialog(&self) -> Option<Dialog> {
        let visit = self.state.visiting.as_ref()?;
        let establishment = self.establishment_at(visit.door)?;
        let premises = &self.data.premises[establishment.premises];
        let (business, notice) = match (premises.service(), self.data.shops.find(&premises.id)) {
            (Some(service), _) => self.service_choices(service),
            (None, Some(shop)) => (self.shop_choices(&self.data.shops[shop]), ""),
            (None, None) => (self.house_choices(), "There is nothing here, and you have nothing to leave."),
        };
        let mut options = if self.hirer_at(visit.door).is_some() {
            self.job_choices(visit.offer.as_ref())
        } else {
            Vec::new()
        };
        let notice = business.is_empty().then_some(notice);
        options.extend(business);
        Some(Dialog {
            title: establishment.title(&self.data),
            premises: establishment.premises,
            notice,
            options,
        })
    }

    /// Returns the ticks taken. Any at all end the visit.
    pub(super) fn choose(&mut self, index: usize, count: u32) -> Result<u64, Refusal> {
        let (data, dialog) = (self.data.clone(), self.dialog().ok_or(Refusal::NotInside)?);
        let premises = &data.premises[dialog.premises];
        let Choice { price, most, refusal, deal, .. } =
            dialog.options.into_iter().nth(index).ok_or(Refusal::NoSuchOption(index))?;
        refusal.map_or(Ok(()), Err)?;
        if !(1..=most).contains(&count) {
            return Err(Refusal::BadCount(most));
        }
        let (price, gold) = (price.unwrap_or(0).saturating_mul(count), self.state.hero.gold);
        self.state.hero.gold = match deal {
            Deal::Sell(_) => gold.saturating_add(price),
            _ => gold.checked_sub(price).ok_or(Refusal::TooDear { price, gold })?,
        };
        match deal {
            Deal::Accept(job) => self.accept(job),
            Deal::Report(job) => self.collect_pay(job),
            Deal::Buy(item, line) => self.buy(&premises.id, item.times(count), line, price),
            Deal::Sell(slot) => self.sell(&premises.id, slot, count, price),
            Deal::Take(item, line) => self.take_from_house(item.times(count), line),
            Deal::Store(slot) => self.store(slot, count),
            Deal::Journey(destination) => return Ok(self.journey(destination, price)),
            Deal::Sleep => self.sleep(premises.service(), price),
            Deal::Hold(posting) => self.enlist(posting)?,
            Deal::Offering(turns) => self.make_offering(i32::from(turns) * count as i32),
            Deal::Heal(need) => self.tend(need),
            Deal::Enchant(slot) => self.forge(slot),
            Deal::Recharge(slot) => self.recharge(slot),
            Deal::Unmutate(mutation) => self.unmutate(mutation),
        }
        Ok(0)
    }
}

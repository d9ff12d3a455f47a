//! Inside a shop or a service. The dialog is worked out from the state, so only one can ever be open.

pub mod board;
mod dreams;
mod hiring;
pub mod jobs;
mod offers;
pub mod rumours;
pub mod services;
pub mod shops;
pub mod townsfolk;

pub use dreams::Dream;
pub use jobs::{Job, Task};
pub use services::Need;
pub use shops::Stock;

use super::actors::ActorId;
use super::allies::{self, AllyEvent};
use super::clock::Ticks;
use super::context::{Context, Reader};
use super::event::TownEvent;
use super::frontier::{outlands, waystations};
use super::items::using;
use super::parties::assault;
use super::{Item, Posting, Refusal, Slot, narration, news};
use crate::base::GridPos;
use crate::campaign::Siege;
use crate::data::{Id, Premises, Service, Species};
use crate::world::{Establishment, Landmark, Place, PlaceId, World};
use serde::{Deserialize, Serialize};

/// The hero's being inside a building.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Visit {
    /// A door in a place, or a counter in a settlement.
    pub door: GridPos,
    /// The job on offer there.
    pub offer: Option<Job>,
    /// What is on an inn's board besides.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<Job>,
}

/// What the hero can do in the building that they are in.
pub struct Dialog {
    pub title: String,
    pub premises: Id<Premises>,
    /// Said when there is no business to be done.
    pub notice: Option<&'static str>,
    pub options: Vec<Choice>,
    /// An enemy is about, so each deal takes a turn.
    pub is_under_threat: bool,
}

/// What choosing an option does.
#[derive(Clone, Debug, PartialEq)]
pub enum Deal {
    Accept(Job),
    /// A notice on the board.
    Answer(Job),
    /// One of the jobs in hand.
    Report(usize),
    /// A line of the stock, or with none a staple.
    Buy(Item, Option<usize>),
    Sell(Slot),
    Take(Item, usize),
    Store(Slot),
    Journey(Landmark),
    Sleep,
    Hire(Id<Species>),
    /// A companion.
    Dismiss(ActorId),
    Hold(Posting),
    /// To send gold for a besieged place's walls.
    Fortify(PlaceId),
    /// For so many turns of blessing.
    Offering(u16),
    Heal(Need),
    Enchant(Slot),
    Recharge(Slot),
    Unmutate(usize),
}

/// An option of a dialog.
pub struct Choice {
    pub label: String,
    /// The price of one. For a sale, it is what the hero is paid.
    pub price: Option<u32>,
    /// The most that can be dealt in at once.
    pub most: u32,
    /// Why it cannot be chosen now.
    pub refusal: Option<Refusal>,
    pub deal: Deal,
}

impl Choice {
    /// One that has no price.
    pub(super) fn free(cx: Reader, deal: Deal) -> Choice {
        Choice { label: narration::dialog::label(cx, &deal), price: None, most: 1, refusal: None, deal }
    }

    /// One that the hero pays for.
    fn priced(cx: Reader, price: u32, deal: Deal) -> Choice {
        let price = if board::favours::covering(cx, &deal).is_some() { 0 } else { price };
        let gold = cx.state.hero.gold;
        let refusal = (price > gold).then_some(Refusal::TooDear { price, gold });
        Choice { price: Some(price), refusal, ..Choice::free(cx, deal) }
    }

    /// Adds a reason to refuse it, unless it has one.
    fn refused_if(self, is_refused: bool, refusal: Refusal) -> Choice {
        Choice { refusal: self.refusal.or(is_refused.then_some(refusal)), ..self }
    }
}

fn establishment_at(world: &World, door: GridPos) -> Option<&Establishment> {
    let in_place = world.place_at(door).and_then(|place| place.doors().find(|(_, at)| *at == door));
    match in_place {
        Some((establishment, _)) => Some(establishment),
        None => world.settlement_at(door)?.room_at(door)?.business.as_ref(),
    }
}

/// The hero goes in at a door.
pub fn enter(cx: &mut Context, door: GridPos) -> Result<Ticks, Refusal> {
    let establishment = establishment_at(cx.world, door).ok_or(Refusal::NotInside)?;
    if let Some(place) = cx.world.place_at(door)
        && !establishment.is_open(cx.data, cx.state.inhabitants(place))
    {
        let title = establishment.title(cx.data).to_lowercase();
        return Err(Refusal::Boarded(
            title,
            place.name.clone(),
            cx.state.inhabitants(place).label().unwrap_or_default(),
        ));
    }
    outlands::check_welcome(cx.read(), door)?;
    shops::restock(cx, door, establishment);
    let hirer = hiring_place(cx.read(), door);
    let offer = hirer.and_then(|place| offers::make(cx.read(), place, door));
    let service = cx.data.premises[establishment.premises].service();
    let is_inn = matches!(service, Some(Service::Inn { .. }));
    let notices =
        hirer.filter(|_| is_inn).map(|place| board::notices(cx.read(), place, door, offer.as_ref()));
    let notices = notices.unwrap_or_default();
    if notices.is_empty() && hirer.is_some_and(|place| offers::is_taken_today(cx.read(), place)) {
        cx.emit(TownEvent::NoMoreWorkToday);
    }
    match service {
        Some(Service::Inn { .. }) => _ = news::hear(cx, news::Source::Hearsay),
        // The warden sends nobody to a place that has fallen without saying so.
        Some(Service::Magetower { .. }) => news::learn_ends(cx, |_| true),
        _ => {}
    }
    cx.state.visiting = Some(Visit { door, offer, notices });
    Ok(Ticks::NONE)
}

pub fn leave(cx: &mut Context) -> Result<Ticks, Refusal> {
    cx.state.visiting.take().ok_or(Refusal::NotInside)?;
    Ok(Ticks::NONE)
}

/// Ends the visit if the time that a deal took has carried the hero off, killed them, or spoilt their welcome.
pub fn end_visit_if_interrupted(cx: &mut Context) {
    let Some(Visit { door, .. }) = cx.state.visiting else { return };
    let is_at_door = !cx.state.is_underground() && cx.state.hero_pos().steps_to(door) <= 1;
    if !is_at_door || cx.state.ending.is_some() || outlands::check_welcome(cx.read(), door).is_err() {
        cx.state.visiting = None;
    }
}

/// The place, if this is the door of a building there that is hiring.
fn hiring_place(cx: Reader<'_>, door: GridPos) -> Option<&Place> {
    let is_hiring = cx.data.premises[establishment_at(cx.world, door)?.premises].hiring;
    cx.world.place_at(door).filter(|place| is_hiring && !cx.state.inhabitants(place).is_fallen())
}

/// The open dialog, if the hero is indoors.
pub fn dialog(cx: Reader) -> Option<Dialog> {
    let visit = cx.state.visiting.as_ref()?;
    let establishment = establishment_at(cx.world, visit.door)?;
    let premises = &cx.data.premises[establishment.premises];
    let business = match (premises.service(), cx.data.shops.find(&premises.id)) {
        (Some(service), _) => services::choices(cx, service),
        (None, Some(shop)) => shops::shop_choices(cx, &cx.data.shops[shop]),
        (None, None) => shops::house_choices(cx),
    };
    let is_hiring = hiring_place(cx, visit.door).is_some();
    let mut options = if is_hiring { jobs::choices(cx, visit.offer.as_ref()) } else { Vec::new() };
    let notice = business.is_empty().then_some(narration::dialog::no_business(premises));
    options.extend(business);
    if is_hiring {
        options.extend(board::choices(cx, &visit.notices));
    }
    if matches!(premises.service(), Some(Service::Inn { .. })) {
        let walls = |siege: &Siege| {
            Some(Choice::priced(cx, assault::price_of_walls(cx, siege)?, Deal::Fortify(siege.place)))
        };
        options.extend(cx.state.campaign.sieges().iter().filter_map(walls));
    }
    Some(Dialog {
        title: establishment.title(cx.data),
        premises: establishment.premises,
        notice,
        options,
        is_under_threat: cx.threats().next().is_some(),
    })
}

/// Makes a deal `count` times over, and returns the time taken: a turn with an enemy about, and otherwise none.
pub fn choose(cx: &mut Context, index: usize, count: u32, is_confirmed: bool) -> Result<Ticks, Refusal> {
    let dialog = dialog(cx.read()).ok_or(Refusal::NotInside)?;
    let premises = &cx.data.premises[dialog.premises];
    let choice = dialog.options.into_iter().nth(index).ok_or(Refusal::NoSuchOption(index))?;
    if let Some(refusal) = choice.refusal {
        return Err(refusal);
    }
    if !(1..=choice.most).contains(&count) {
        return Err(Refusal::BadCount(choice.most));
    }
    let price = choice.price.unwrap_or(0).saturating_mul(count);
    let gold = cx.state.hero.gold;
    cx.state.hero.gold = match choice.deal {
        Deal::Sell(_) => gold.saturating_add(price),
        _ => gold.checked_sub(price).ok_or(Refusal::TooDear { price, gold })?,
    };
    board::favours::call_in(cx, &choice.deal);
    match choice.deal {
        Deal::Accept(job) => jobs::accept(cx, job),
        Deal::Answer(job) => board::answer(cx, job),
        Deal::Report(job) => jobs::collect_pay(cx, job),
        Deal::Buy(item, line) => shops::buy(cx, &premises.id, item.with_count(count), line, price),
        Deal::Sell(slot) => shops::sell(cx, &premises.id, slot, count, price),
        Deal::Take(item, line) => shops::take_from_house(cx, item.with_count(count), line),
        Deal::Store(slot) => shops::store(cx, slot, count),
        Deal::Journey(destination) => return Ok(services::journey(cx, destination, price)),
        Deal::Sleep => services::sleep(cx, premises.service(), price),
        Deal::Hire(species) => hiring::hire(cx, species),
        Deal::Dismiss(id) => allies::upkeep::send_away(cx, id, AllyEvent::Dismissed),
        Deal::Hold(posting) => waystations::enlist(cx, posting, is_confirmed)?,
        Deal::Fortify(place) => assault::raise_walls(cx, place),
        Deal::Offering(turns) => services::bless(cx, i32::from(turns) * count as i32),
        Deal::Heal(need) => services::treat(cx, need),
        Deal::Enchant(slot) => services::enchant(cx, slot),
        Deal::Recharge(slot) => using::recharge(cx, slot),
        Deal::Unmutate(mutation) => services::remove_mutation(cx, mutation),
    }
    let is_still_inside = cx.state.visiting.is_some();
    Ok(if dialog.is_under_threat && is_still_inside { Ticks::MOVE } else { Ticks::NONE })
}

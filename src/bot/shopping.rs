//! Which doors the bot goes in at, and what it does indoors.

use super::inventory::{count_with, has_effect, is_useful};
use super::supplies::{self, Demand};
use super::{Bot, Skill, gear, hiring};
use crate::adventure::{Choice, Command, Deal, Dialog, Item, Need, Task, View};
use crate::base::GridPos;
use crate::data::{Category, Effect, Enchantment, Id, Premises, Service, Worth};
use crate::world::{Landmark, Place, PlaceId};

/// The bot takes no job while it has this many.
const MOST_JOBS: usize = 6;

/// The next door to go in at. Books come first, and those who enchant have what gold is left.
pub fn next_door(
    view: View,
    place: &Place,
    called_at: &[(PlaceId, Id<Premises>)],
) -> Option<(Id<Premises>, GridPos)> {
    let untried = place.doors().filter(|(it, _)| !called_at.contains(&(place.id, it.premises)));
    let ranked = untried.filter_map(|(establishment, door)| {
        let premises = establishment.premises;
        let main_ware = supplies::shop_of(view, premises).and_then(|shop| Some(shop.wares.first()?.0));
        let rank = match (view.data.premises[premises].service(), main_ware) {
            (Some(Service::Magetower { .. }), _) | (None, None) => return None,
            (Some(Service::Magesmith { .. }), _) => 3,
            (_, Some(Category::Book)) => 0,
            (_, Some(Category::Potion)) => 2,
            _ => 1,
        };
        Some((rank, premises, door))
    });
    let (_, premises, door) = ranked.min_by_key(|&(rank, _, door)| (rank, door.x))?;
    Some((premises, door))
}

/// A deal that the bot would make. That with the highest priority is made first.
struct WantedDeal {
    priority: f32,
    count: u32,
}

/// One of a deal, if it is wanted.
fn one_if(is_wanted: bool, priority: f32) -> Option<WantedDeal> {
    is_wanted.then_some(WantedDeal { priority, count: 1 })
}

/// Enchantments are bought last, the best for the gold first, and never with the reserve.
fn rate_enchanting(view: View, price: u32, gain: f32) -> Option<WantedDeal> {
    one_if(
        view.hero.gold >= supplies::gold_reserve(view).saturating_add(price),
        (gain - 1.0) / price.max(1) as f32,
    )
}

fn rate_enchanting_scroll(view: View, scroll: &Item, price: u32) -> Option<WantedDeal> {
    let (power, _) = scroll.power(view.data)?;
    let [Effect::Enchant(enchantment)] = power.effects[..] else { return None };
    let held = count_with(view, |effect| *effect == Effect::Enchant(enchantment));
    if held >= gear::plusses_left(view, enchantment) {
        return None;
    }
    rate_enchanting(view, price.saturating_mul(3 + held) / 3, gear::best_to_enchant(view, enchantment)?.gain)
}

fn rate_purchase(view: View, item: &Item, price: u32, in_stock: u32) -> Option<WantedDeal> {
    let data = view.data;
    let hero = view.hero;
    let category = item.category(data);
    let Demand { count: wanted, gold_share } = supplies::demand_for(view, item);
    let count = match category {
        Category::Ammunition => wanted.min(in_stock).min(hero.gold / price.max(1) / 2),
        _ => wanted.min(1),
    };
    let is_cheap_enough = price as f32 / hero.gold.max(1) as f32 <= gold_share;
    let has_room = hero.pack.lines() + 1 < data.rules.hero.pack_lines
        || hero.pack.iter().any(|(_, carried)| carried.stacks_with(data, item));
    let can_carry = view.sheet.load as f32 + data.items[&item.kind].weight + 4.0 < view.sheet.capacity as f32;
    // Gear is judged against what is worn, so the last piece bought must be put on first.
    let must_dress_first = category.is_worn() && gear::carried_upgrade(view).is_some();
    let buys = count > 0 && is_cheap_enough && has_room && can_carry && !must_dress_first;
    buys.then_some(WantedDeal { priority: gold_share, count })
}

/// Pay and selling come first, to pay for the rest. `destination` is where a magetower should send the hero.
fn rate(view: View, choice: &Choice, destination: Option<Landmark>) -> Option<WantedDeal> {
    let hero = view.hero;
    let price = choice.price.unwrap_or(0);
    let gold_share = price as f32 / hero.gold.max(1) as f32;
    match &choice.deal {
        Deal::Report(_) => one_if(true, 9.0),
        Deal::Sell(slot) => {
            (!is_useful(view, &hero.pack[*slot])).then_some(WantedDeal { priority: 8.0, count: choice.most })
        }
        Deal::Accept(job) => {
            one_if(view.jobs().len() < MOST_JOBS && !matches!(job.task, Task::Restore(_)), 7.0)
        }
        Deal::Heal(Need::Wounds) => one_if(gold_share < 0.25, 6.0),
        Deal::Heal(_) => one_if(gold_share < 0.6, 6.0),
        Deal::Buy(item, _) if has_effect(view, item, |it| matches!(it, Effect::Enchant(_))) => {
            rate_enchanting_scroll(view, item, price)
        }
        Deal::Buy(item, _) => rate_purchase(view, item, price, choice.most),
        Deal::Enchant(slot) => {
            let all = [Enchantment::Accuracy, Enchantment::Damage, Enchantment::Armour];
            rate_enchanting(view, price, gear::enchanting_gain(view, *slot, &all)?)
        }
        Deal::Recharge(slot) => {
            let item = &hero.pack[*slot];
            one_if(item.charges < 3 && gold_share < 0.1 && is_useful(view, item), 0.2)
        }
        Deal::Unmutate(index) => {
            one_if(gold_share < 0.6 && view.data.mutations[&hero.mutations[*index]].worth == Worth::Bad, 1.0)
        }
        Deal::Fortify(place) => one_if(super::sieges::would_fortify(view, *place, gold_share), 0.1),
        Deal::Sleep => one_if(gold_share < 0.2, 0.5),
        Deal::Journey(landmark) => one_if(Some(*landmark) == destination, 1.0),
        Deal::Hire(species) => {
            // After pay, sales and cures, and before a bed.
            let worth = hiring::worth(view, &view.data.species[*species], price)?;
            one_if(true, 1.0 + worth / 1000.0)
        }
        Deal::Answer(_)
        | Deal::Dismiss(_)
        | Deal::Hold(_)
        | Deal::Offering(_)
        | Deal::Take(..)
        | Deal::Store(_) => None,
    }
}

impl Bot {
    /// None once there is no more business here.
    pub(super) fn choose_deal(&mut self, view: View, dialog: &Dialog) -> Option<Command> {
        let destination = self.choose_magetower_destination(view, dialog.premises);
        let thinks_of = |choice: &Choice| self.skill == Skill::Full || !matches!(choice.deal, Deal::Hire(_));
        let open = dialog
            .options
            .iter()
            .enumerate()
            .filter(|(_, choice)| choice.refusal.is_none() && thinks_of(choice));
        let wanted = open.filter_map(|(index, choice)| Some((index, rate(view, choice, destination)?)));
        if let Some((index, deal)) = wanted.max_by(|(_, a), (_, b)| a.priority.total_cmp(&b.priority)) {
            return Some(Command::Trade(index, deal.count));
        }
        // With something new to put on, it leaves to do so, and comes back.
        if gear::carried_upgrade(view).is_none()
            && let Some(place) = view.place()
        {
            self.town_trip.called_at.push((place.id, dialog.premises));
        }
        None
    }
}

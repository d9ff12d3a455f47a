//! What the bot wants from a town, and what it does indoors.

use super::kit::{self, count, does};
use super::{Bot, gear};
use crate::adventure::{Choice, Command, Deal, Dialog, Item, Need, Task, View};
use crate::base::GridPos;
use crate::data::{Category, Effect, Enchantment, Id, Perk, Premises, Service, Shop, Status};
use crate::world::{Place, PlaceId};

/// Turns underground before a return to town, for a want and for mere shopping.
const SOONEST: (u64, u64) = (300, 2500);

/// The gold that is kept back from enchanting, for fares, cures and lucky finds.
fn reserve(view: View) -> u32 {
    200 + 3 * u32::from(view.sheet.level).pow(2)
}

/// The gold that is worth a journey to spend.
pub fn riches(view: View) -> u32 {
    1000 + 2 * reserve(view)
}

/// The most that it would give a magetower.
pub fn fare(view: View) -> u32 {
    view.hero.gold.saturating_sub(200) / 2
}

fn is_ration(effect: &Effect) -> bool {
    matches!(effect, Effect::Nourish(3000..))
}

fn is_oil(effect: &Effect) -> bool {
    matches!(effect, Effect::Refuel(_))
}

fn ammunition(view: View) -> u32 {
    let fitting = view.hero.pack.iter().filter(|(_, it)| it.category(view.data) == Category::Ammunition);
    fitting.filter(|(_, it)| kit::has_use(view, it)).map(|(_, it)| it.count).sum()
}

fn is_archer(view: View) -> bool {
    view.data.classes[&view.hero.class].perks.iter().any(|(_, perk)| matches!(perk, Perk::Archery(_)))
}

/// Whether it is time to leave the dungeon, after so many turns away from town.
pub fn is_due(view: View, away: u64, between_floors: bool) -> bool {
    let hero = view.hero;
    let starves = count(view, is_ration) == 0 && hero.food < 1800.0;
    let gropes = count(view, is_oil) == 0 && hero.fuel < 600;
    let is_exposed = count(view, |it| matches!(it, Effect::Heal(_))) < 2 && hero.gold > 150;
    let is_unarmed = is_archer(view) && ammunition(view) < 10;
    let is_laden = hero.gold > riches(view) || hero.drained.iter().sum::<i16>() > 3;
    (away > SOONEST.0 && hero.gold > 20 && (starves || gropes || is_exposed || is_unarmed))
        || (away > SOONEST.1 && between_floors && is_laden)
}

fn shop_of(view: View<'_>, premises: Id<Premises>) -> Option<&Shop> {
    view.data.shops.find(&view.data.premises[premises].id).map(|it| &view.data.shops[it])
}

/// Whether its staples include something that the bot should not go down without, and can afford.
pub fn sells_what_is_lacking(view: View, place: &Place) -> bool {
    let is_lacking = |item: &Item| {
        let lacks =
            |least, gives: &dyn Fn(&Effect) -> bool| does(view, item, gives) && count(view, gives) < least;
        lacks(2, &is_ration)
            || lacks(1, &is_oil)
            || (view.greatest_depth() > 6 && lacks(2, &|it| *it == Effect::Recall))
            || lacks(2, &|it| matches!(it, Effect::Heal(_)))
            || (is_archer(view) && item.category(view.data) == Category::Ammunition && ammunition(view) < 30)
    };
    let shops = place.establishments.iter().filter_map(|it| shop_of(view, it.premises));
    let mut staples = shops.flat_map(|shop| &shop.staples).map(|kind| Item::plain(view.data, kind.id(), 1));
    staples.any(|item| is_lacking(&item) && 3 * item.value(view.data) < view.hero.gold)
}

/// The next door to go in at. Books come first, and those who enchant have what gold is left.
pub fn next_door(
    view: View,
    place: &Place,
    called_at: &[(PlaceId, Id<Premises>)],
) -> Option<(Id<Premises>, GridPos)> {
    let doors = place.doors().filter(|(it, _)| !called_at.contains(&(place.id, it.premises)));
    let ranked = doors.filter_map(|(it, door)| {
        let rank = match (view.data.premises[it.premises].service(), shop_of(view, it.premises)) {
            (Some(Service::Magetower { .. }), _) | (None, None) => return None,
            (Some(Service::Magesmith { .. }), _) => 3,
            (_, Some(shop)) if shop.wares[0].0 == Category::Book => 0,
            (_, Some(shop)) if shop.wares[0].0 == Category::Potion => 2,
            _ => 1,
        };
        Some((rank, it.premises, door))
    });
    ranked.min_by_key(|&(rank, _, door)| (rank, door.x)).map(|(_, premises, door)| (premises, door))
}

/// Runes are bought last, the best for the gold first, and never with the reserve.
fn keenness_for_runes(view: View, price: u32, gain: f32) -> Option<(f32, u32)> {
    (view.hero.gold >= reserve(view) + price).then_some(((gain - 1.0) / price.max(1) as f32, 1))
}

/// How many more of it the bot would like, and the share of its gold that it would give for one.
fn appetite(view: View, item: &Item) -> (u32, f32) {
    let (data, kind) = (view.data, &view.data.items[&item.kind]);
    let short = |wanted: u32, gives: &dyn Fn(&Effect) -> bool| {
        does(view, item, gives).then(|| wanted.saturating_sub(count(view, gives)))
    };
    let level = u32::from(view.sheet.level);
    // A cure is counted against those at least as strong.
    let healing = |effect: &Effect| if let Effect::Heal(dice) = effect { dice.mean() } else { 0.0 };
    let heals = kind.power.iter().flat_map(|it| &it.effects).map(healing).sum::<f32>();
    let is_ample = heals * 6.0 > view.sheet.max_health as f32;
    match kind.category {
        Category::Book => (
            u32::from(
                kit::has_use(view, item)
                    && kind.spells.iter().any(|it| data.spells[it].level <= view.sheet.level + 1),
            ),
            1.0,
        ),
        Category::Ammunition if kit::has_use(view, item) => {
            let as_good = view.hero.pack.iter().filter(|(_, it)| {
                data.items[&it.kind].shot == kind.shot
                    && it.category(data) == kind.category
                    && data.items[&it.kind].level >= kind.level
            });
            let wanted: u32 = if is_archer(view) { 100 + 4 * level } else { 40 + 2 * level };
            (wanted.saturating_sub(as_good.map(|(_, it)| it.count).sum()), 0.05)
        }
        Category::Food => (short(5, &is_ration).or(short(4, &is_oil)).unwrap_or(0), 1.0),
        Category::Potion | Category::Scroll => {
            let wants = [
                (short(4, &|it| *it == Effect::Recall).filter(|_| view.greatest_depth() > 3), 0.5),
                (
                    short(if is_ample { 4 + level / 2 } else { 4 }, &|it| {
                        heals > 15.0 && healing(it) >= heals
                    }),
                    0.4,
                ),
                (short(2 + level / 5, &|it| matches!(it, Effect::Teleport(20..))), 0.35),
                (short(4 + level / 5, &|it| matches!(it, Effect::Teleport(_))), 0.15),
                (short(level / 8, &|it| matches!(it, Effect::Inflict(Status::Hasted, _))), 0.1),
                (short(level / 6, &|it| matches!(it, Effect::RestoreMana(_))), 0.1),
                (short(1, &|it| matches!(it, Effect::GainStat(_))), 0.4),
            ];
            let wanted = wants.into_iter().find_map(|(count, share)| Some((count?, share)));
            wanted.filter(|_| kit::has_use(view, item)).unwrap_or((0, 0.0))
        }
        _ => (1, ((gear::gain(view, item) - 1.02) * 6.0).min(0.8)),
    }
}

/// How much the bot wants a deal, and how many. Selling comes first, to pay for the rest.
fn keenness(view: View, choice: &Choice, bound_for: Option<crate::world::Landmark>) -> Option<(f32, u32)> {
    let (hero, price) = (view.hero, choice.price.unwrap_or(0));
    let share = price as f32 / hero.gold.max(1) as f32;
    let if_so = |wanted: bool, keenness: f32| wanted.then_some((keenness, 1));
    match &choice.deal {
        Deal::Report(_) => Some((9.0, 1)),
        Deal::Sell(slot) => (!kit::has_use(view, &hero.pack[*slot])).then_some((8.0, choice.most)),
        Deal::Accept(job) => if_so(view.jobs().len() < 6 && !matches!(job.task, Task::Restore(_)), 7.0),
        Deal::Heal(Need::Wounds) => if_so(share < 0.25, 6.0),
        Deal::Heal(_) => if_so(share < 0.6, 6.0),
        Deal::Buy(item, _) if does(view, item, |it| matches!(it, Effect::Enchant(_))) => {
            let [Effect::Enchant(what)] = item.power(view.data)?.0.effects[..] else { return None };
            let held = count(view, |it| *it == Effect::Enchant(what));
            keenness_for_runes(view, price * (3 + held) / 3, gear::best_rune(view, &[what])?.1)
                .filter(|_| held < gear::room_for_runes(view, what))
        }
        Deal::Buy(item, _) => {
            let (wanted, would_give) = appetite(view, item);
            let has_room = hero.pack.lines() + 1 < view.data.rules.hero.pack_lines
                || hero.pack.iter().any(|(_, it)| it.stacks_with(view.data, item));
            let can_carry = view.sheet.load as f32 + view.data.items[&item.kind].weight + 4.0
                < view.sheet.capacity as f32;
            let category = item.category(view.data);
            let is_dressing = category.is_worn()
                && hero.pack.iter().any(|(_, it)| gear::gain(view, it) > gear::WORTH_WEARING);
            let count = if category == Category::Ammunition {
                wanted.min(choice.most).min(hero.gold / price.max(1) / 2)
            } else {
                wanted.min(1)
            };
            (count > 0 && share <= would_give && has_room && can_carry && !is_dressing)
                .then_some((would_give, count))
        }
        Deal::Enchant(slot) => {
            let all = [Enchantment::Accuracy, Enchantment::Damage, Enchantment::Armour];
            keenness_for_runes(view, price, gear::rune_gain(view, *slot, &all)?)
        }
        Deal::Recharge(slot) if hero.pack[*slot].charges < 3 => {
            if_so(share < 0.1 && kit::has_use(view, &hero.pack[*slot]), 0.2)
        }
        Deal::Unmutate(index) => if_so(
            share < 0.6 && view.data.mutations[&hero.mutations[*index]].worth == crate::data::Worth::Bad,
            1.0,
        ),
        Deal::Sleep => if_so(share < 0.2, 0.5),
        Deal::Journey(landmark) => if_so(Some(*landmark) == bound_for, 1.0),
        Deal::Hold(_) | Deal::Offering(_) | Deal::Take(..) | Deal::Store(_) | Deal::Recharge(_) => None,
    }
}

impl Bot {
    /// None once there is no more business here.
    pub(super) fn deal(&mut self, view: View, dialog: &Dialog) -> Option<Command> {
        let bound_for = self.ask_the_warden(view, dialog.premises);
        let open = dialog.options.iter().enumerate().filter(|(_, choice)| choice.refusal.is_none());
        let wanted = open.filter_map(|(index, choice)| Some((index, keenness(view, choice, bound_for)?)));
        let best = wanted
            .max_by(|a, b| a.1.0.total_cmp(&b.1.0))
            .map(|(index, (_, count))| Command::Trade(index, count));
        // With something new to put on, it leaves to do so, and comes back.
        if best.is_none() && view.hero.pack.iter().all(|(_, it)| gear::gain(view, it) <= gear::WORTH_WEARING)
        {
            self.trip.called_at.extend(view.place().map(|place| (place.id, dialog.premises)));
        }
        best
    }
}

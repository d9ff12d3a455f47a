//! What the bot needs from a town, and how it budgets its gold.

use super::gear;
use super::inventory::{count_with, has_effect, is_useful};
use crate::adventure::{Item, View};
use crate::data::{Category, Effect, Id, Perk, Premises, Shop, Status};
use crate::world::Place;

/// The fewest turns underground before a return to town for something that has run out.
const LEAST_TURNS_BEFORE_RESUPPLY: u64 = 300;
/// The same, for spending gold.
const LEAST_TURNS_BEFORE_SHOPPING: u64 = 2500;

/// The gold that is kept back from enchanting, for fares, cures and lucky finds.
pub fn gold_reserve(view: View) -> u32 {
    200 + 3 * u32::from(view.sheet.level).pow(2)
}

/// The gold that is worth a journey to spend.
pub fn gold_worth_a_trip(view: View) -> u32 {
    1000 + 2 * gold_reserve(view)
}

/// The most that it would give a magetower.
pub fn fare_budget(view: View) -> u32 {
    view.hero.gold.saturating_sub(200) / 2
}

fn is_ration(effect: &Effect) -> bool {
    matches!(effect, Effect::Nourish(3000..))
}

fn is_oil(effect: &Effect) -> bool {
    matches!(effect, Effect::Refuel(_))
}

fn is_healing(effect: &Effect) -> bool {
    matches!(effect, Effect::Heal(_))
}

pub fn is_recall(effect: &Effect) -> bool {
    *effect == Effect::Recall
}

/// How many shots the launcher in hand has.
fn ammunition(view: View) -> u32 {
    let items = view.hero.pack.iter().map(|(_, item)| item);
    items
        .filter(|item| item.category(view.data) == Category::Ammunition && is_useful(view, item))
        .map(|item| item.count)
        .sum()
}

fn is_archer(view: View) -> bool {
    view.data.classes[&view.hero.class].perks.iter().any(|(_, perk)| matches!(perk, Perk::Archery(_)))
}

/// Whether it must leave the dungeon for food, oil, cures or ammunition, after so many turns away from town.
pub fn is_running_out(view: View, turns_away: u64) -> bool {
    let hero = view.hero;
    if turns_away <= LEAST_TURNS_BEFORE_RESUPPLY || hero.gold <= 20 {
        return false;
    }
    let lacks_food = count_with(view, is_ration) == 0 && hero.food < 1800.0;
    let lacks_oil = count_with(view, is_oil) == 0 && hero.fuel < 600;
    let lacks_cures = count_with(view, is_healing) < 2 && hero.gold > 150;
    let lacks_ammunition = is_archer(view) && ammunition(view) < 10;
    lacks_food || lacks_oil || lacks_cures || lacks_ammunition
}

/// Whether it has enough gold to spend, or enough drained stats to restore, to go to town between floors.
pub fn is_worth_shopping(view: View, turns_away: u64) -> bool {
    let has_business = view.hero.gold > gold_worth_a_trip(view) || view.hero.drained.iter().sum::<i16>() > 3;
    turns_away > LEAST_TURNS_BEFORE_SHOPPING && has_business
}

pub fn shop_of(view: View<'_>, premises: Id<Premises>) -> Option<&Shop> {
    view.data.shops.find(&view.data.premises[premises].id).map(|id| &view.data.shops[id])
}

/// How many more things with an effect it takes to have `wanted`. None if `item` lacks that effect.
fn shortfall(view: View, item: &Item, wanted: u32, gives: impl Fn(&Effect) -> bool) -> Option<u32> {
    if has_effect(view, item, &gives) { Some(wanted.saturating_sub(count_with(view, &gives))) } else { None }
}

/// Whether a place's staples include something that the bot should not go down without, and can afford.
pub fn sells_what_is_lacking(view: View, place: &Place) -> bool {
    let is_lacking = |item: &Item| {
        let has_fewer_than =
            |least, gives: fn(&Effect) -> bool| shortfall(view, item, least, gives) > Some(0);
        has_fewer_than(2, is_ration)
            || has_fewer_than(1, is_oil)
            || (view.greatest_depth() > 6 && has_fewer_than(2, is_recall))
            || has_fewer_than(2, is_healing)
            || (is_archer(view) && item.category(view.data) == Category::Ammunition && ammunition(view) < 30)
    };
    let shops = place.establishments.iter().filter_map(|establishment| shop_of(view, establishment.premises));
    let mut staples = shops.flat_map(|shop| &shop.staples).map(|kind| Item::plain(view.data, kind.id(), 1));
    staples.any(|item| is_lacking(&item) && 3 * item.value(view.data) < view.hero.gold)
}

/// How much the bot wants of a ware.
#[derive(Default)]
pub struct Demand {
    pub count: u32,
    /// The share of its gold that it would give for one.
    pub gold_share: f32,
}

pub fn demand_for(view: View, item: &Item) -> Demand {
    let data = view.data;
    let kind = &data.items[&item.kind];
    match kind.category {
        Category::Book => {
            let is_within_reach =
                kind.spells.iter().any(|spell| data.spells[spell].level <= view.sheet.level + 1);
            Demand { count: u32::from(is_useful(view, item) && is_within_reach), gold_share: 1.0 }
        }
        Category::Ammunition if is_useful(view, item) => {
            let as_good = view.hero.pack.iter().filter(|(_, carried)| {
                let other = &data.items[&carried.kind];
                other.category == kind.category && other.shot == kind.shot && other.level >= kind.level
            });
            let level = u32::from(view.sheet.level);
            let wanted = if is_archer(view) { 100 + 4 * level } else { 40 + 2 * level };
            Demand { count: wanted.saturating_sub(as_good.map(|(_, it)| it.count).sum()), gold_share: 0.05 }
        }
        Category::Food => {
            let count = shortfall(view, item, 5, is_ration).or(shortfall(view, item, 4, is_oil));
            Demand { count: count.unwrap_or(0), gold_share: 1.0 }
        }
        Category::Potion | Category::Scroll if is_useful(view, item) => demand_for_consumable(view, item),
        Category::Potion | Category::Scroll => Demand::default(),
        _ => Demand { count: 1, gold_share: ((gear::gain(view, item) - 1.02) * 6.0).min(0.8) },
    }
}

/// By the first of the bot's wants that a potion or a scroll meets.
fn demand_for_consumable(view: View, item: &Item) -> Demand {
    let level = u32::from(view.sheet.level);
    let healing = |effect: &Effect| if let Effect::Heal(dice) = effect { dice.mean() } else { 0.0 };
    let heals: f32 =
        view.data.items[&item.kind].power.iter().flat_map(|power| &power.effects).map(healing).sum();
    let cures_wanted = if heals * 6.0 > view.sheet.max_health as f32 { 4 + level / 2 } else { 4 };
    let want = |wanted, gold_share, gives: &dyn Fn(&Effect) -> bool| {
        shortfall(view, item, wanted, gives).map(|count| Demand { count, gold_share })
    };
    let wants = [
        want(4, 0.5, &|it| is_recall(it) && view.greatest_depth() > 3),
        // A cure is counted against those at least as strong.
        want(cures_wanted, 0.4, &|it| heals > 15.0 && healing(it) >= heals),
        want(2 + level / 5, 0.35, &|it| matches!(it, Effect::Teleport(20..))),
        want(4 + level / 5, 0.15, &|it| matches!(it, Effect::Teleport(_))),
        want(level / 8, 0.1, &|it| matches!(it, Effect::Inflict(Status::Hasted, _))),
        want(level / 6, 0.1, &|it| matches!(it, Effect::RestoreMana(_))),
        want(1, 0.4, &|it| matches!(it, Effect::GainStat(_))),
    ];
    wants.into_iter().flatten().next().unwrap_or_default()
}

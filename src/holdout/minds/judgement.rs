//! What the town needs, as a citizen who reads the public figures would reckon it.

use crate::data::{Construction, Does, Gift, Ref, Supply};
use crate::holdout::View;
use crate::holdout::state::Site;

/// From this many minutes before the attack, the day's finds are coming in and tonight comes before any plan.
pub const EVENING: u16 = 240;

pub fn days_of_water(view: View) -> f32 {
    view.town.well as f32 / view.alive().max(1) as f32
}

/// How far the defence is below what may come tonight.
pub fn shortfall(view: View) -> i32 {
    let (least, most) = view.estimate().unwrap_or(view.usual_attack());
    (least + 3 * most) as i32 / 4 - view.defence() as i32
}

pub fn can_afford(view: View, construction: &Construction) -> bool {
    construction.needs.iter().all(|(it, count)| view.town.bank.count(it.id()) >= *count)
}

/// What a site is worth for each material that it takes, with a ration counted as so much defence.
pub fn merit(view: View, construction: &Construction, a_ration: f32) -> f32 {
    let leads_to = |it: &Construction| {
        it.after
            .as_ref()
            .is_some_and(|after| std::ptr::eq(&view.data.holdout.constructions[after], construction))
    };
    let opens = view.sites().filter(|(it, site)| site.unlocked && leads_to(it)).count() as f32;
    let gift = match construction.gives {
        Some(Gift::Workshop) => 10.0 + 3.0 * view.town.bank.count_doing(view.data, Does::Scrap) as f32,
        Some(Gift::Purifier) => {
            a_ration * (12 + view.town.bank.count_doing(view.data, Does::FoulWater)) as f32
        }
        Some(Gift::Pump) => a_ration * 12.0,
        Some(Gift::Battlements) => 15.0,
        Some(Gift::SearchTower) => 11.0,
        Some(Gift::Harvest(_))
            if view.town.bank.count_doing(view.data, Does::Food) == 0
                && view.minute + EVENING > view.rules.day.1 =>
        {
            11.0
        }
        Some(Gift::Sawmill) => view.town.bank.count_doing(view.data, Does::Scrap) as f32,
        Some(Gift::Hammam) => 6.0 * view.town.bank.count_doing(view.data, Does::Soul) as f32,
        Some(Gift::Gallows) if view.roll().any(|it| it.is_shunned && it.death.is_none()) => 4.0,
        _ => 0.0,
    };
    let materials: u16 = construction.needs.iter().map(|(_, count)| count).sum();
    (f32::from(construction.defence) + a_ration * f32::from(construction.water) + gift + 2.0 * opens)
        / f32::from(materials.max(1))
}

/// The open sites that lack nothing but what scrap can be made into.
pub fn prospects<'a>(view: View<'a>) -> impl Iterator<Item = (&'a Construction, &'a Site)> {
    let can_be_had = move |(it, count): &(Ref<Supply>, u16)| {
        view.rules.converts_to.iter().any(|made| made.id() == it.id())
            || view.town.bank.count(it.id()) >= *count
    };
    view.sites().filter(move |(it, site)| view.is_open(site) && it.needs.iter().all(can_be_had))
}

/// Its merit, less something for the wait if the bank cannot pay for it yet.
pub fn appeal(view: View, construction: &Construction, a_ration: f32) -> f32 {
    merit(view, construction, a_ration)
        * if can_afford(view, construction) { 1.0 } else { view.rules.habits.patience }
}

/// The strongest building with enough damage to use a whole action point.
pub fn best_repair<'a>(view: View<'a>) -> Option<&'a Construction> {
    let damaged = view.sites().filter(|(_, site)| site.damage >= view.rules.battering.mends.get());
    damaged.map(|(it, _)| it).max_by_key(|it| it.defence)
}

/// The material that the bank is shortest of for a site, if scrap can be made into it.
pub fn wanted_material(view: View, construction: Option<&Construction>) -> Option<String> {
    let needed = |id| {
        construction
            .and_then(|it| it.needs.iter().find(|(it, _)| it.id() == id))
            .map_or(0, |(_, count)| i32::from(*count))
    };
    let shortest = view
        .rules
        .converts_to
        .iter()
        .min_by_key(|it| i32::from(view.town.bank.count(it.id())) - needed(it.id()))?;
    (view.has(Gift::Workshop) && view.town.bank.count_doing(view.data, Does::Scrap) > 0)
        .then(|| shortest.name().into())
}

//! What the town needs, as a citizen who reads the public figures would reckon it.

use crate::data::{Construction, Does, Gift};
use crate::holdout::View;
use crate::holdout::night::horde;

pub fn days_of_water(view: View) -> f32 {
    view.town.well as f32 / view.alive().max(1) as f32
}

/// How far the defence is below what may come so many nights from now.
pub fn shortfall(view: View, nights: u16) -> i32 {
    let (least, most) = view.estimate().filter(|_| nights == 0).unwrap_or(horde(view.day + nights));
    (least + 3 * most) as i32 / 4 - view.defence() as i32
}

pub fn can_afford(view: View, construction: &Construction) -> bool {
    construction.needs.iter().all(|(it, count)| view.town.bank.count(it.id()) >= *count)
}

/// What a site is worth for each material that it takes, with a ration counted as so much defence.
pub fn merit(view: View, construction: &Construction, a_ration: f32) -> f32 {
    let leads_to = |it: &Construction| it.after.as_ref().is_some_and(|after| after.name() == construction.id);
    let opens = view.sites().filter(|(it, site)| site.unlocked && leads_to(it)).count() as f32;
    let gift = match construction.gives {
        Some(Gift::Workshop) => 35.0,
        Some(Gift::Purifier) => {
            a_ration * (12 + view.town.bank.count_doing(view.data, Does::FoulWater)) as f32
        }
        Some(Gift::Pump) => a_ration * 12.0,
        Some(Gift::SearchTower | Gift::Battlements | Gift::Harvest(_) | Gift::Sawmill) => 13.0,
        Some(Gift::Hammam) if view.kind.souls => 6.0,
        _ => 0.0,
    };
    let materials: u16 = construction.needs.iter().map(|(_, count)| count).sum();
    (f32::from(construction.defence) + a_ration * f32::from(construction.water) + gift + 2.0 * opens)
        / f32::from(materials.max(1))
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

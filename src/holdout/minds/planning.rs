//! What the town needs, as a citizen who reads the public figures would judge it.

use crate::data::{BuildingEffect, Construction, MAX_SITES, Minutes, SupplyCount, SupplyEffect};
use crate::holdout::{SeatView, Site};

/// From this long before the attack, the day's finds are coming in and tonight comes before any plan.
pub const EVENING: Minutes = Minutes(240);
/// What a site is worth, in defence, for each known site that it is the prerequisite of.
const WORTH_PER_SITE_OPENED: f32 = 2.0;

pub fn days_of_water(view: &SeatView) -> f32 {
    view.town.well as f32 / view.alive.max(1) as f32
}

/// How far the defence is below a pessimistic guess at tonight's attack.
pub fn shortfall(view: &SeatView) -> i32 {
    let attack = view.expected_attack();
    (attack.least + 3 * attack.most) as i32 / 4 - view.defence.total() as i32
}

/// What a building's effect is worth now, in defence.
fn effect_worth(view: &SeatView, effect: BuildingEffect, ration_value: f32) -> f32 {
    let banked = |effect| view.town.bank.count_with(&view.data, effect) as f32;
    match effect {
        BuildingEffect::Workshop => 10.0 + 3.0 * banked(SupplyEffect::Scrap),
        BuildingEffect::Purifier => ration_value * (12.0 + banked(SupplyEffect::FoulWater)),
        BuildingEffect::Pump => ration_value * 12.0,
        BuildingEffect::Battlements => 15.0,
        BuildingEffect::SearchTower => 11.0,
        BuildingEffect::Harvest(_) if view.time_left() < EVENING && banked(SupplyEffect::Food) == 0.0 => 11.0,
        BuildingEffect::Sawmill => banked(SupplyEffect::Scrap),
        BuildingEffect::Hammam => 6.0 * banked(SupplyEffect::Soul),
        BuildingEffect::Gallows if view.roll.iter().any(|it| it.is_shunned && it.is_alive()) => 4.0,
        _ => 0.0,
    }
}

/// Weighs sites against each other, at one moment.
pub struct SiteAppraiser<'a> {
    view: &'a SeatView,
    /// The defence that one ration of water is thought worth.
    ration_value: f32,
    /// For each site, how many known sites it is the prerequisite of.
    sites_opened: [u8; MAX_SITES],
}

impl<'a> SiteAppraiser<'a> {
    pub fn new(view: &'a SeatView, ration_value: f32) -> Self {
        let mut sites_opened = [0; MAX_SITES];
        for (construction, _) in view.sites().filter(|(_, site)| site.unlocked) {
            if let Some(prerequisite) = &construction.prerequisite
                && let Some(count) = sites_opened.get_mut(prerequisite.id().index())
            {
                *count += 1;
            }
        }
        SiteAppraiser { view, ration_value, sites_opened }
    }

    /// What a site is worth in defence for each material that it takes, and less if the bank cannot pay for it yet.
    pub fn priority(&self, site: &Site) -> f32 {
        let view = self.view;
        let construction = &view.data.holdout.constructions[&site.kind];
        let worth = f32::from(construction.defence)
            + self.ration_value * f32::from(construction.water)
            + construction.effect.map_or(0.0, |effect| effect_worth(view, effect, self.ration_value))
            + WORTH_PER_SITE_OPENED * f32::from(self.sites_opened[site.kind.id().index()]);
        let materials: u32 = construction.needs.iter().map(|need| u32::from(need.count)).sum();
        let discount = if view.can_afford(construction) { 1.0 } else { view.rules().habits.patience };
        worth / materials.max(1) as f32 * discount
    }
}

/// The open sites that lack nothing but what scrap can be made into.
pub fn candidate_sites(view: &SeatView) -> impl Iterator<Item = (&Construction, &Site)> {
    let can_be_had = |need: &SupplyCount| {
        view.rules().converts_to.contains(&need.supply)
            || view.town.bank.count(need.supply.id()) >= need.count
    };
    view.sites()
        .filter(move |(construction, site)| view.is_open(site) && construction.needs.iter().all(can_be_had))
}

/// The strongest building with enough damage to use a whole action point.
pub fn best_repair(view: &SeatView) -> Option<&Construction> {
    let damaged = view.sites().filter(|(_, site)| site.damage >= view.rules().building_damage.repair.get());
    damaged.map(|(construction, _)| construction).max_by_key(|it| it.defence)
}

/// The id of the material that the bank is shortest of for a site, among those that scrap can be made into.
pub fn scarcest_material<'a>(view: &'a SeatView, site: Option<&Construction>) -> Option<&'a str> {
    let needs = site.map_or(&[][..], |it| &it.needs);
    let scarcest = view.rules().converts_to.iter().min_by_key(|&material| {
        let needed = needs.iter().find(|need| need.supply == *material).map_or(0, |need| need.count);
        i32::from(view.town.bank.count(material.id())) - i32::from(needed)
    });
    scarcest.map(|material| material.name())
}

const DAYS_OF_WATER_WANTED: u32 = 3;

/// The ids of the few open sites that are most worth building, best first. When the well is low, one gives water.
pub fn best_sites(view: &SeatView, count: usize) -> Vec<String> {
    let appraiser = SiteAppraiser::new(view, view.rules().habits.ration_value.usual);
    let mut sites: Vec<_> = candidate_sites(view).collect();
    sites.sort_by(|(_, first), (_, second)| appraiser.priority(second).total_cmp(&appraiser.priority(first)));
    let is_dry = view.town.well < DAYS_OF_WATER_WANTED * view.alive;
    if let Some(index) = sites.iter().position(|(it, _)| it.water > 0).filter(|_| is_dry) {
        sites[..=index].rotate_right(1);
    }
    sites.into_iter().take(count).map(|(construction, _)| construction.id.clone()).collect()
}

//! What the town needs built and made, as a citizen who reads the public figures would judge it.

use super::appraisal::{Appraiser, Regard};
use super::voting::upgrade_worth;
use crate::data::{
    BuildingEffect, Concern, Construction, Factor, MAX_SITES, Minutes, SupplyCount, SupplyEffect,
    SupplyRecipe,
};
use crate::holdout::{SeatView, Site};

/// From this long before the attack, the day's finds are coming in and tonight comes before any plan.
pub const EVENING: Minutes = Minutes(240);
/// What a site is worth, in defence, for each known site that it is the prerequisite of.
const WORTH_PER_SITE_OPENED: f32 = 2.0;
/// The share of its upgrades' worth that a building is expected to be voted.
const UPGRADES_EXPECTED: f32 = 0.15;
/// The worth of a plank, by which other materials are counted.
const MATERIAL_WORTH: f32 = 3.0;
/// The nights of the well's own flow that count as being in it.
const NIGHTS_OF_FLOW: f32 = 2.0;
/// With fewer rations than this in the well for each citizen, a site that gives water heads the best sites.
const RATIONS_WANTED: u32 = 3;

/// The well's share for each citizen alive.
pub fn rations_each(view: &SeatView) -> f32 {
    (view.town.well as f32 + NIGHTS_OF_FLOW * f32::from(view.factors[Factor::Water])).max(0.0)
        / view.alive.max(1) as f32
}

/// How far the defence is below a pessimistic guess at tonight's attack.
pub fn shortfall(view: &SeatView) -> i32 {
    let attack = view.expected_attack();
    (attack.least + 3 * attack.most) as i32 / 4 - view.defence.total() as i32
}

/// Weighs sites and recipes against each other, at one moment.
pub struct Planner<'a> {
    appraiser: Appraiser<'a>,
    view: &'a SeatView,
    /// For each supply, how many the bank has.
    stock: Vec<u16>,
    /// For each site, how many known sites it is the prerequisite of.
    sites_opened: [u8; MAX_SITES],
}

impl<'a> Planner<'a> {
    pub fn new(view: &'a SeatView, is_far_sighted: bool) -> Self {
        let mut sites_opened = [0; MAX_SITES];
        for (construction, _) in view.sites().filter(|(_, site)| site.unlocked) {
            if let Some(prerequisite) = &construction.prerequisite {
                sites_opened[prerequisite.id().index()] += 1;
            }
        }
        let mut stock = vec![0; view.data.holdout.supplies.len()];
        for id in view.town.bank.ids() {
            stock[id.index()] += 1;
        }
        Planner { appraiser: Appraiser::new(view, is_far_sighted), view, stock, sites_opened }
    }

    fn lack(&self, need: &SupplyCount) -> u16 {
        need.count.saturating_sub(self.stock[need.supply.id().index()])
    }

    pub fn can_afford(&self, needs: &[SupplyCount]) -> bool {
        needs.iter().all(|need| self.lack(need) == 0)
    }

    /// What a building's effect is worth now.
    fn effect_worth(&self, effect: BuildingEffect) -> f32 {
        let view = self.view;
        let banked = |effect| view.town.bank.count_with(&view.data, effect) as f32;
        match effect {
            BuildingEffect::Workshop => 10.0 + 3.0 * banked(SupplyEffect::Scrap),
            BuildingEffect::Purifier => self.appraiser.ration * (12.0 + banked(SupplyEffect::FoulWater)),
            BuildingEffect::Pump => self.appraiser.ration * 12.0,
            BuildingEffect::Battlements => 15.0 * self.appraiser.care_for(Concern::Watch),
            BuildingEffect::SearchTower => self.appraiser.modifier(Factor::Search, 4.0, 0),
            BuildingEffect::Harvest(meals) => self.appraiser.modifier(Factor::Food, meals.into(), 0),
            BuildingEffect::Sawmill => banked(SupplyEffect::Scrap),
            BuildingEffect::Hammam => 6.0 * banked(SupplyEffect::Soul),
            BuildingEffect::Gallows if view.roll.iter().any(|it| it.is_shunned && it.is_alive()) => 4.0,
            _ => 0.0,
        }
    }

    /// What a site is worth in defence for each material that it takes, and less if the bank cannot pay for it yet.
    pub fn priority(&self, site: &Site) -> f32 {
        let (view, appraiser) = (self.view, self.appraiser);
        let holdout = &view.data.holdout;
        let construction = &holdout.constructions[&site.kind];
        let defence = f32::from(construction.defence);
        let worth = if !construction.one_night {
            let levels = construction.upgrade.as_ref().map_or(0, |it| it.levels);
            defence * (1.0 + appraiser.care_for(Concern::Walls)) / 2.0
                + appraiser.ration * f32::from(construction.water)
                + appraiser.modifiers(&construction.modifiers)
                + construction.effect.map_or(0.0, |effect| self.effect_worth(effect))
                + UPGRADES_EXPECTED * f32::from(levels) * upgrade_worth(appraiser, site)
                + WORTH_PER_SITE_OPENED * f32::from(self.sites_opened[site.kind.id().index()])
        } else if view.time_left() < EVENING {
            let side_effects =
                construction.modifiers.iter().map(|it| appraiser.modifier(it.factor, it.amount.into(), 1));
            appraiser.stopgap(defence) + side_effects.sum::<f32>()
        } else {
            0.0
        };
        let cost = |need: &SupplyCount| {
            f32::from(need.count) * f32::from(holdout.supplies[&need.supply].worth.max(1))
        };
        let materials = construction.needs.iter().map(cost).sum::<f32>() / MATERIAL_WORTH;
        let discount = if self.can_afford(&construction.needs) { 1.0 } else { view.rules().habits.patience };
        worth / materials.max(1.0) * discount
    }

    /// The recipes that can be followed from the bank now.
    fn workable_recipes(&self) -> impl Iterator<Item = &'a SupplyRecipe> {
        let town = &self.view.town;
        self.view.data.holdout.recipes.iter().map(|(_, recipe)| recipe).filter(move |recipe| {
            self.can_afford(&recipe.needs)
                && recipe.tool.as_ref().is_none_or(|tool| self.stock[tool.id().index()] > 0)
                && recipe.at.as_ref().is_none_or(|at| town.site(at.id()).is_some_and(|site| site.built))
                && town.knows(recipe)
        })
    }

    /// One that makes what is lacking, and for which there is enough of all that scrap cannot give.
    fn recipe_for(&self, need: &SupplyCount) -> Option<&'a SupplyRecipe> {
        let is_enough = |part: &SupplyCount| {
            self.is_staple(part)
                || self.stock[part.supply.id().index()] / part.count.max(1) >= self.lack(need)
        };
        self.workable_recipes().find(|it| {
            it.makes.iter().any(|made| made.supply == need.supply) && it.needs.iter().all(is_enough)
        })
    }

    fn is_staple(&self, need: &SupplyCount) -> bool {
        self.view.rules().converts_to.contains(&need.supply)
    }

    /// The next thing to make for a site.
    pub fn next_recipe(&self, construction: &Construction) -> Option<&'a SupplyRecipe> {
        construction.needs.iter().filter(|need| self.lack(need) > 0).find_map(|need| self.recipe_for(need))
    }

    /// The recipe that adds most to the bank's worth, if any adds to it.
    pub fn best_recipe(&self) -> Option<&'a SupplyRecipe> {
        let holdout = &self.view.data.holdout;
        let worth_of = |supplies: &[SupplyCount]| -> f32 {
            supplies
                .iter()
                .map(|it| f32::from(it.count) * self.appraiser.supply(&holdout.supplies[&it.supply]))
                .sum()
        };
        let gain = |recipe: &SupplyRecipe| {
            worth_of(&recipe.makes) + self.appraiser.consequences(&recipe.then, Regard::of_subject(1.0))
                - worth_of(&recipe.needs)
                - f32::from(recipe.labour) * holdout.life.minds.worths.action_point
        };
        let gains = self.workable_recipes().map(|recipe| (recipe, gain(recipe)));
        gains.filter(|(_, gain)| *gain > 1.0).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(recipe, _)| recipe)
    }

    /// The open sites that lack nothing but what scrap can be made into, or else what can be crafted.
    pub fn candidate_sites(&self, would_craft: bool) -> impl Iterator<Item = (&'a Construction, &'a Site)> {
        let can_be_had = move |need: &SupplyCount| {
            self.lack(need) == 0 || self.is_staple(need) || (would_craft && self.recipe_for(need).is_some())
        };
        self.view.sites().filter(move |(it, site)| self.view.is_open(site) && it.needs.iter().all(can_be_had))
    }

    /// The id of the material that the bank is shortest of for a site, among those that scrap can be made into.
    pub fn scarcest_material(&self, site: Option<&Construction>) -> Option<&'a str> {
        let needs = site.map_or(&[][..], |it| &it.needs);
        let scarcest = self.view.rules().converts_to.iter().min_by_key(|&material| {
            let needed = needs.iter().find(|need| need.supply == *material).map_or(0, |need| need.count);
            i32::from(self.stock[material.id().index()]) - i32::from(needed)
        });
        scarcest.map(|material| material.name())
    }
}

/// The strongest building with enough damage to use a whole action point.
pub fn best_repair(view: &SeatView) -> Option<&Construction> {
    let damaged = view.sites().filter(|(_, site)| site.damage >= view.rules().building_damage.repair.get());
    damaged.map(|(construction, _)| construction).max_by_key(|it| it.defence)
}

/// The few open sites that are most worth building, best first. When the well is low, one gives water.
pub fn best_sites(view: &SeatView, count: usize) -> Vec<&Construction> {
    let planner = Planner::new(view, true);
    let mut sites: Vec<_> = planner.candidate_sites(false).collect();
    sites.sort_by(|(_, first), (_, second)| planner.priority(second).total_cmp(&planner.priority(first)));
    let is_dry = view.town.well < RATIONS_WANTED * view.alive;
    if let Some(index) = sites.iter().position(|(it, _)| it.gives_water()).filter(|_| is_dry) {
        sites[..=index].rotate_right(1);
    }
    sites.into_iter().take(count).map(|(construction, _)| construction).collect()
}

/// The few buildings that are most worth upgrading, best first.
pub fn best_upgrades(view: &SeatView, count: usize) -> Vec<&Construction> {
    let appraiser = Appraiser::new(view, true);
    let mut sites: Vec<_> = view.sites().filter(|(_, site)| site.can_be_upgraded(&view.data)).collect();
    sites.sort_by(|(_, first), (_, second)| {
        upgrade_worth(appraiser, second).total_cmp(&upgrade_worth(appraiser, first))
    });
    sites.into_iter().take(count).map(|(construction, _)| construction).collect()
}

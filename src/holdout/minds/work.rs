//! A citizen's work in town: their house, the sites, and the workshop.

use super::planning::{self, EVENING, Planner};
use super::standing_in::order_of;
use super::{Mind, refill};
use crate::data::{BuildingEffect, Concern, Construction, Minutes, SupplyEffect, SupplyRecipe, Temperament};
use crate::holdout::{Call, Command, Order, SeatView, Wish};

/// How long before the attack a citizen turns to their own house.
const WORK_ON_HOUSE: Minutes = Minutes(300);
/// The most action points that go into one command to build.
const BUILDING_SHIFT: u8 = 3;
/// The defence that an action point adds to a new site. Repairs that add less can wait.
const DEFENCE_PER_POINT: f32 = 0.8;
/// What a citizen's own wish multiplies a site's worth by.
const WISH_FACTOR: f32 = 1.3;

// Percent chances, at each decision where they apply.
const SHIRK_CHANCE: f32 = 70.0;
const PROPOSE_CHANCE: f32 = 12.0;

pub(super) fn wants_better_house(view: &SeatView) -> bool {
    let wanted_level = match view.me.temperament {
        Temperament::Hoarder | Temperament::Thief | Temperament::Shirker => 4,
        _ if view.day > 3 => 2,
        _ => 1,
    };
    view.me.house
        < if view.town.affairs.neglects == Some(Concern::Houses) { wanted_level / 2 } else { wanted_level }
}

/// Upgrades the house, or fetches what that takes from the chest.
fn improve_house(view: &SeatView, spare_points: u8) -> Option<Command> {
    let house = view.next_house().filter(|_| wants_better_house(view) && view.time_left() < WORK_ON_HOUSE)?;
    match house.needs.iter().find(|need| view.me.bag.count(need.supply.id()) < need.count) {
        None if spare_points >= house.labour => Some(Command::Upgrade),
        Some(need) if view.me.chest.count(need.supply.id()) > 0 && view.has_room() => {
            Some(Command::Fetch(need.supply.name().into()))
        }
        _ => None,
    }
}

/// One who was told to build does not wait for materials while any lasting site can be paid for.
fn any_site_if_ordered<'a>(view: &SeatView, planner: &Planner<'a>) -> Option<&'a Construction> {
    let is_ordered = matches!(order_of(view), Some(Order::Build(_)));
    let sites = planner
        .candidate_sites(false)
        .filter(|(it, _)| is_ordered && !it.one_night && planner.can_afford(&it.needs));
    sites.max_by(|a, b| planner.priority(a.1).total_cmp(&planner.priority(b.1))).map(|(it, _)| it)
}

/// Whether a site that was proposed today is still to be built.
fn has_standing_proposal(view: &SeatView) -> bool {
    let is_unbuilt = |id: &str| view.sites().any(|(construction, site)| !site.built && construction.id == id);
    view.calls().any(|(_, call)| matches!(call, Call::Propose(id) if is_unbuilt(id)))
}

impl Mind {
    /// The site that was ordered, or chat's choice, or the latest that someone trusted has proposed. A person's
    /// proposal comes before any other citizen's.
    fn site_asked_for<'a>(
        &self,
        view: &'a SeatView,
        is_feasible: impl Fn(&Construction) -> bool,
    ) -> Option<&'a Construction> {
        let open =
            |id: &str| view.sites().find(|(it, site)| view.is_open(site) && it.id == id).map(|(it, _)| it);
        let ordered = if let Some(Order::Build(site)) = order_of(view) { site.as_ref() } else { None };
        let demanded = ordered
            .into_iter()
            .chain(&view.town.acclaimed)
            .filter_map(|id| open(id))
            .find(|it| view.can_afford(it));
        let proposed = |by_person: bool| {
            let calls = view
                .calls()
                .filter(|(post, _)| view.neighbour(post.seat).controller.is_for_person() == by_person);
            let mut proposals = calls.filter_map(|(post, call)| match call {
                Call::Propose(id) if self.trusts(view, post.seat) => open(id),
                _ => None,
            });
            proposals.find(|it| is_feasible(it))
        };
        demanded.or_else(|| proposed(true)).or_else(|| proposed(false))
    }

    /// One that was asked for, or else the best as this citizen sees it. Only a builder thinks of crafting for one.
    fn choose_site<'a>(&mut self, view: &'a SeatView, planner: &Planner<'a>) -> Option<&'a Construction> {
        let choice = &view.rules().habits.site_choice;
        let can_wait_for_materials = planning::shortfall(view) <= 0 || view.time_left() > EVENING;
        let is_feasible = |it: &Construction| {
            can_wait_for_materials || planner.can_afford(&it.needs) || planner.next_recipe(it).is_some()
        };
        if let Some(construction) = self.site_asked_for(view, is_feasible) {
            return Some(construction);
        }
        let wished = if let Some(Wish::Site(id)) = view.town.affairs.wishes.get(&view.seat) {
            id.as_str()
        } else {
            ""
        };
        let would_craft = self.is_far_sighted || self.is_tinkering(view);
        let mut best = None;
        for (construction, site) in planner.candidate_sites(would_craft).filter(|(it, _)| is_feasible(it)) {
            let progress = f32::from(site.labour) / f32::from(construction.labour.max(1));
            let liking = self.taste_for(view, site.kind.id().index())
                * if construction.id == wished { WISH_FACTOR } else { 1.0 };
            let score = planner.priority(site) * liking + 2.0 * progress + self.random.jitter(choice.error);
            if score > choice.least_worth && best.is_none_or(|(_, best)| score >= best) {
                best = Some((construction, score));
            }
        }
        best.map(|(construction, _)| construction)
    }

    fn is_tinkering(&mut self, view: &SeatView) -> bool {
        view.me.temperament == Temperament::Builder
            && self.random.percent(view.data.holdout.life.minds.tinker_chance)
    }

    /// A builder now and then, and anybody who would have the town dig for water while the well is low.
    fn would_propose(&mut self, view: &SeatView, site: &Construction) -> bool {
        let is_urgent =
            site.gives_water() && planning::rations_each(view) < view.rules().habits.water.build_below;
        // One proposal at a time, so that nobody talks over whoever is leading.
        (view.me.temperament == Temperament::Builder || is_urgent)
            && view.me.tenant.is_none()
            && !self.is_far_sighted
            && (is_urgent || self.random.percent(PROPOSE_CHANCE))
            && !has_standing_proposal(view)
    }

    pub(super) fn work(&mut self, view: &SeatView) -> Option<Command> {
        let me = &view.me;
        let shirks = me.temperament == Temperament::Shirker
            && me.tenant.is_none()
            && !self.is_far_sighted
            && self.random.percent(SHIRK_CHANCE);
        let spare_points = me.action_points.saturating_sub(self.plan.minds_the_gate.into());
        if shirks || (spare_points == 0 && refill(view).is_none()) {
            return None;
        }
        if let Some(command) = improve_house(view, spare_points) {
            return Some(command);
        }
        if view.is_shunned() {
            return None;
        }
        let if_able = |needed: u8, command| if spare_points >= needed { Some(command) } else { refill(view) };
        let build =
            |it: &Construction| if_able(1, Command::Build(it.id.clone(), spare_points.min(BUILDING_SHIFT)));
        let craft = |it: &SupplyRecipe| if_able(it.labour, Command::Craft(it.id.clone()));

        let damaged = planning::best_repair(view);
        let repaired_share = f32::from(view.rules().building_damage.repair.get()) / 100.0;
        if let Some(building) =
            damaged.filter(|it| f32::from(it.defence) * repaired_share >= DEFENCE_PER_POINT)
        {
            return build(building);
        }
        let planner = Planner::new(view, self.is_far_sighted);
        if (self.is_far_sighted || self.is_tinkering(view))
            && let Some(command) = planner.best_recipe().and_then(craft)
        {
            return Some(command);
        }
        let chosen = self.choose_site(view, &planner);
        if let Some(site) = chosen.filter(|it| planner.can_afford(&it.needs)) {
            return if self.would_propose(view, site) {
                Some(Command::Post(Call::Propose(site.id.clone())))
            } else {
                build(site)
            };
        }
        if let Some(recipe) = chosen.and_then(|site| planner.next_recipe(site)) {
            return craft(recipe);
        }
        let can_convert = view.has(BuildingEffect::Workshop)
            && view.town.bank.first_with(&view.data, SupplyEffect::Scrap).is_some();
        let material = if can_convert { planner.scarcest_material(chosen) } else { None };
        material
            .and_then(|id| if_able(view.convert_cost(), Command::Convert(id.into())))
            .or_else(|| build(damaged.or_else(|| any_site_if_ordered(view, &planner))?))
    }
}

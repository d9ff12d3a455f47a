//! Whether a citizen may vote, answer a scene, craft, or use a hero's skill.

use super::{Verdict, can_spend, holds_materials, in_good_standing, in_town, require, site};
use crate::data::{Choice, Name, Price, Supply};
use crate::holdout::refusal::{Shortage, Store, Unknown};
use crate::holdout::{Controller, Inventory, Neighbour, Refusal, SeatView};

fn holds_named(
    view: &SeatView,
    (inventory, store): (&Inventory, Store),
    name: &Name<Supply>,
    needed: u8,
) -> Verdict {
    let supplies = &view.data.holdout.supplies;
    let id = supplies.named(name).ok_or(Refusal::NoSuch(Unknown::Supply))?;
    let count = u16::from(needed).saturating_sub(inventory.count(id));
    require(
        count == 0,
        Refusal::LacksMaterials(store, vec![Shortage { name: supplies[id].name.clone(), count }]),
    )
}

fn can_pay(view: &SeatView, choice: &Choice, from: (&Inventory, Store)) -> Verdict {
    choice.costs.iter().try_for_each(|price| match *price {
        Price::Spend(ref name, count) => holds_named(view, from, name, count),
        Price::Tool(ref name) => holds_named(view, from, name, 1),
        Price::Pour(rations) => require(view.town.well >= rations.into(), Refusal::WellIsLow),
        Price::Effort(points) => can_spend(view, points),
        Price::Armed => require(view.is_armed(), Refusal::Unarmed),
        Price::Company(needed) => {
            let followers = view.followers_of(view.seat).filter(|it| it.is_here()).count();
            require(followers >= needed.into(), Refusal::TooFewFollowers(needed))
        }
    })
}

fn nth(choices: &[Choice], index: u8) -> Result<&Choice, Refusal> {
    choices.get(usize::from(index)).ok_or(Refusal::NoSuch(Unknown::Choice))
}

/// A vote carries from the desert too.
pub fn cast(view: &SeatView, index: u8) -> Verdict {
    let (_, event) = view.open_event().ok_or(Refusal::NoSuch(Unknown::Choice))?;
    can_pay(view, nth(&event.choices, index)?, (&view.town.bank, Store::Bank))
}

pub fn argue(view: &SeatView, index: u8) -> Verdict {
    cast(view, index)?;
    in_good_standing(view)?;
    let is_open =
        |it: &Neighbour| it.is_alive() && it.controller == Controller::Computer && it.choice != Some(index);
    require(view.roll.iter().any(is_open), Refusal::NobodyToWinOver)?;
    can_spend(view, view.data.holdout.life.events.arguing.0)
}

pub fn choose(view: &SeatView, index: u8) -> Verdict {
    match view.scene() {
        Some(scene) => can_pay(view, nth(&scene.choices, index)?, (&view.me.bag, Store::Bag)),
        None => cast(view, index),
    }
}

pub fn answer(view: &SeatView, index: u8) -> Verdict {
    let scene = view.callers_scene().ok_or(Refusal::NoSuch(Unknown::Choice))?;
    can_pay(view, nth(&scene.choices, index)?, (&view.me.bag, Store::Bag))
}

pub fn odd_job(view: &SeatView, id: &str, index: u8) -> Verdict {
    in_town(view)?;
    let job = view.odd_jobs().find(|it| it.id == id).ok_or(Refusal::NoSuch(Unknown::OddJob))?;
    can_pay(view, nth(&job.choices, index)?, (&view.me.bag, Store::Bag))
}

pub fn back_upgrade(view: &SeatView, id: &str) -> Verdict {
    require(site(view, id)?.can_be_upgraded(&view.data), Refusal::NotUpgradable)
}

pub fn craft(view: &SeatView, id: &str) -> Verdict {
    let holdout = &view.data.holdout;
    let recipe = holdout.recipes.get(id).ok_or(Refusal::NoSuch(Unknown::Recipe))?;
    require(view.town.knows(recipe), Refusal::RecipeIsSecret)?;
    if let Some(building) = &recipe.at {
        in_good_standing(view)?;
        let stands = view.town.site(building.id()).is_some_and(|site| site.built);
        require(stands, Refusal::Unbuilt(holdout.constructions[building].name.clone()))?;
    }
    let mut within_reach = view.me.bag.clone();
    let may_use_bank = in_town(view).is_ok() && !view.is_shunned();
    if let Some(at_hand) = view.at_hand.clone().filter(|_| may_use_bank || !view.me.is_in_town()) {
        within_reach.append(at_hand);
    }
    let store = if may_use_bank { Store::BagAndBank } else { Store::Bag };
    holds_materials(view, &within_reach, store, &recipe.needs)?;
    if let Some(tool) = &recipe.tool {
        require(
            within_reach.count(tool.id()) > 0,
            Refusal::Lacks(store, holdout.supplies[tool].name.clone()),
        )?;
    }
    can_spend(view, recipe.labour)
}

pub fn learn(view: &SeatView, id: &str) -> Verdict {
    let life = &view.me.life;
    let skill = view.data.holdout.skills.get(id).ok_or(Refusal::NoSuch(Unknown::Skill))?;
    require(view.me.profession.is_some(), Refusal::NotAHero)?;
    require(!life.skills.contains(&skill.id), Refusal::AlreadyLearnt)?;
    require(
        life.days_as_hero >= skill.days,
        Refusal::SkillIsLocked { needed: skill.days, has: life.days_as_hero },
    )?;
    require(view.skill_picks() > 0, Refusal::NoPickLeft)
}

pub fn perform(view: &SeatView, id: &str) -> Verdict {
    let life = &view.me.life;
    let skill = view.data.holdout.skills.get(id).filter(|it| life.skills.contains(&it.id));
    let feat = skill.and_then(|it| it.feat.as_ref()).ok_or(Refusal::NoSuch(Unknown::Feat))?;
    require(life.feats_used.iter().all(|used| used != id), Refusal::FeatIsUsed)?;
    can_pay(view, feat, (&view.me.bag, Store::Bag))
}

//! Stock, buying and selling, and the house.

use super::harness::{Trial, seeds};
use crate::adventure::{Command, Deal, Item, Refusal, Wizard};
use crate::data::{Category, Inhabitants, Rung};
use crate::world::Establishment;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::BTreeSet;

/// The stocks of 300 shops of a trade and rung.
fn stocks(trial: &mut Trial, trade: &str, rung: Option<Rung>) -> Vec<Item> {
    let establishment = Establishment { premises: trial.world.data.premises.find(trade).unwrap(), rung };
    let roll = |visit: u16| {
        crate::adventure::town::shops::restock(
            &mut trial.game.context(),
            (visit.into(), 0).into(),
            &establishment,
        );
        trial.game.state.stocks[trade].items.clone()
    };
    (0..300).flat_map(roll).collect()
}

#[test]
fn each_rung_raises_level_fullness_and_plusses_and_arcane_has_three_times_plains() {
    let mut trial = Trial::peaceful(1);
    let data = trial.world.data.clone();
    for trade in ["weaponsmith", "armoury"] {
        let figures = Rung::ALL.map(|rung| {
            let stock = stocks(&mut trial, trade, Some(rung));
            let gear: Vec<&Item> = stock.iter().filter(|it| it.category(&data).is_worn()).collect();
            let mean = |figure: &dyn Fn(&Item) -> f32| {
                gear.iter().map(|it| figure(it)).sum::<f32>() / gear.len() as f32
            };
            [
                mean(&|it| f32::from(it.accuracy + it.damage) / 2.0 + f32::from(it.armour)),
                mean(&|it| data.items[&it.kind].level.into()),
                stock.len() as f32,
            ]
        });
        println!("{trade}: Arcane has {:.2} times the plusses of plain", figures[3][0] / figures[0][0]);
        assert!((2.5..=3.5).contains(&(figures[3][0] / figures[0][0])));
        assert!(figures.windows(2).all(|pair| (0..3).all(|i| pair[1][i] > pair[0][i])), "{figures:?}");
    }
}

#[test]
fn the_black_market_has_everything_dearly_as_deep_as_the_hero_has_been() {
    let mut trial = Trial::inside("black_market");
    let data = trial.world.data.clone();
    assert!(
        trial
            .options()
            .iter()
            .all(|it| !matches!(&it.deal, Deal::Buy(item, _) if it.price < Some(2 * item.value(&data))))
    );
    let deepest = |stock: &[Item]| stock.iter().map(|it| data.items[&it.kind].level).max();
    assert_eq!(deepest(&stocks(&mut trial, "black_market", None)), Some(1));
    trial.delve("keep", 40);
    let stock = stocks(&mut trial, "black_market", None);
    let categories: BTreeSet<Category> = stock.iter().map(|it| it.category(&data)).collect();
    assert_eq!(deepest(&stock), Some(40));
    assert_eq!(categories.len(), Category::Chest as usize);
}

#[test]
fn stock_is_rolled_afresh_only_on_entering_the_trade_in_another_place() {
    let mut trial = Trial::peaceful(1);
    let world = trial.world.clone();
    let other = world.places[1..].iter().find(|place| trial.door_of(place, "alchemist").is_some()).unwrap();
    trial.call_at(world.home(), "alchemist");
    let first = trial.offers();
    trial.wait(3000);
    trial.call_at(other, "house");
    let mut trial = trial.reloaded();
    trial.call_at(world.home(), "alchemist");
    assert_eq!(trial.offers(), first);
    trial.call_at(other, "alchemist");
    trial.call_at(world.home(), "alchemist");
    assert_ne!(trial.offers(), first);
}

#[test]
fn things_are_bought_and_sold_in_quantity_and_staples_never_run_out() {
    let mut trial = Trial::inside("general_store");
    for _ in 0..3 {
        trial.apply(Command::Trade(trial.option("Buy ration"), 99)).unwrap();
    }
    assert_eq!(trial.count("ration"), 4 + 297);
    assert_eq!(trial.gold(), 100_000 - 297 * 5);
    trial.apply(Command::Trade(trial.option("Sell ration"), 300)).unwrap();
    assert_eq!(trial.count("ration"), 1);
    assert_eq!(trial.gold(), 100_000 - 297 * 5 + 300);
}

#[test]
fn too_little_gold_a_full_pack_or_a_bad_count_takes_nothing() {
    let mut trial = Trial::inside("general_store");
    let torch = trial.option("Buy torch");
    let ration = trial.option("Buy ration");
    trial.wizard(Wizard::Gold(12));
    assert_eq!(trial.refusal(Command::Trade(ration, 3)), Refusal::TooDear { price: 15, gold: 12 });
    assert_eq!(trial.refusal(Command::Trade(ration, 0)), Refusal::BadCount(99));
    assert_eq!(trial.refusal(Command::Trade(trial.option("Sell ration"), 5)), Refusal::BadCount(4));
    trial.fill_pack();
    assert_eq!(trial.refusal(Command::Choose(torch)), Refusal::PackFull);
    assert_eq!(trial.choose("Buy ration"), 5, "it joins those in the pack");
}

#[test]
fn buying_a_potion_teaches_it() {
    let mut trial = Trial::inside("alchemist");
    let is_new = |deal: &Deal| matches!(deal, Deal::Buy(item, _) if !trial.view().names().is_known(item));
    let index = trial.options().iter().position(|it| is_new(&it.deal)).unwrap();
    trial.apply(Command::Choose(index)).unwrap();
    assert!(trial.hero().pack.iter().all(|(_, it)| trial.view().names().is_known(it)));
}

#[test]
fn every_house_opens_on_the_one_store_and_a_full_one_loses_nothing() {
    let mut trial = Trial::inside("house");
    let world = trial.world.clone();
    trial.apply(Command::Trade(trial.option("Store javelin"), 3)).unwrap();
    trial.call_at(
        world.places.iter().rfind(|place| place.inhabitants != Inhabitants::Villagers).unwrap(),
        "house",
    );
    let mut trial = trial.reloaded();
    trial.apply(Command::Trade(trial.option("Take javelin"), 2)).unwrap();
    assert_eq!(trial.count("javelin"), 3);
    assert_eq!(trial.game.state.house[0].count, 1);
    while trial.game.state.house.len() < world.data.rules.trade.house_lines {
        trial.give("cudgel", 1);
        trial.choose("Store cudgel");
    }
    assert_eq!(trial.refusal(Command::Choose(trial.option("Store lantern"))), Refusal::HouseFull);
    trial.fill_pack();
    assert_eq!(trial.refusal(Command::Choose(trial.option("Take cudgel"))), Refusal::PackFull);
}

#[test]
fn fallen_places_trade() {
    let mut visited = 0;
    for mut trial in seeds(5).map(Trial::peaceful) {
        let world = trial.world.clone();
        for place in world
            .places
            .iter()
            .filter(|it| it.inhabitants.is_fallen() && trial.door_of(it, "general_store").is_some())
            .collect::<Vec<_>>()
        {
            trial.call_at(place, "general_store");
            assert_eq!(trial.choose("Buy ration"), 5);
            visited += 1;
        }
    }
    assert!(visited >= 10);
}

fn charges(trial: &Trial) -> u32 {
    let state = &trial.game.state;
    let shelved = state.stocks.values().flat_map(|stock| &stock.items).chain(&state.house);
    let lying = state.surface.piles.values().flatten().map(|it| &it.item);
    state
        .hero
        .pack
        .iter()
        .map(|(_, it)| it)
        .chain(shelved)
        .chain(lying)
        .map(|it| u32::from(it.charges) * it.count)
        .sum()
}

#[test]
fn forty_five_wands_sold_and_bought_back_a_hundred_times_gain_nothing() {
    let mut trial = Trial::inside("magic_shop");
    trial.wizard(Wizard::Gold(1_000_000));
    for wand in 0..45 {
        let slot = trial.give("wand_sparks", 1);
        trial.hero_mut().pack[slot].charges = wand % 12;
        trial.choose("Sell wand");
    }
    let total = charges(&trial);
    for round in 0..100 {
        let gold = trial.gold();
        for _ in 0..1 + round % 20 {
            trial.choose("Buy wand");
        }
        for _ in 0..1 + round % 20 {
            trial.choose("Sell wand");
        }
        assert!(trial.gold() < gold && charges(&trial) == total);
    }
}

/// Gold, and what shops would pay for all that is carried and stored.
fn wealth(trial: &Trial) -> u64 {
    let data = &trial.world.data;
    let state = &trial.game.state;
    let owned = state.hero.pack.iter().map(|(_, it)| it).chain(&state.house);
    u64::from(trial.gold())
        + owned.map(|it| u64::from(it.count * (it.value(data) * data.rules.trade.pays / 100))).sum::<u64>()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_sequence_of_trades_and_services_makes_gold_or_free_charges(
        seed in 0..6_u64,
        visits in prop::collection::vec((0..12_usize, 0..20_usize, prop::collection::vec((0..200_usize, 1..4_u32), 1..14)), 10..30),
    ) {
        let mut trial = Trial::peaceful(seed);
        let world = trial.world.clone();
        trial.wizard(Wizard::Gold(60_000));
        for id in ["wand_sparks", "staff_mending", "wand_unmaking", "scroll_recharge", "scroll_enchant_damage"] {
            trial.give(id, 5);
        }
        for (place, door, choices) in visits {
            let place = &world.places[place];
            let premises = &world.data.premises[place.establishments[door % place.establishments.len()].premises].id;
            if trial.door_of(place, premises).is_none() {
                continue;
            }
            trial.call_at(place, premises);
            for (index, count) in choices {
                let Some(options) = trial.view().dialog().map(|it| it.options).filter(|it| !it.is_empty()) else { break };
                let index = index % options.len();
                let before = (wealth(&trial), charges(&trial), trial.gold());
                // Work is meant to pay.
                if !matches!(options[index].deal, Deal::Accept(_) | Deal::Answer(_)) {
                    let _ = trial.apply(Command::Trade(index, count.min(options[index].most)));
                }
                prop_assert!(wealth(&trial) <= before.0, "{} made a profit", options[index].label);
                prop_assert!(charges(&trial) <= before.1 || (matches!(options[index].deal, Deal::Recharge(_)) && trial.gold() == before.2 - 120));
            }
        }
    }
}

#[test]
fn no_way_of_adding_a_plus_or_a_charge_costs_less_than_a_shop_pays_for_it() {
    let data = crate::data::GameData::built_in();
    let trade = &data.rules.trade;
    let price = |id| data.items[data.items.find(id).unwrap()].price;
    let most_charges =
        data.items.iter().filter_map(|(_, it)| it.charges).map(|span| u32::from(span.max)).max().unwrap();
    assert!(trade.plus_value * trade.pays / 100 < price("scroll_enchant_damage"));
    assert!(most_charges * trade.charge_value * trade.pays / 100 < price("scroll_recharge"));
}

#[test]
fn scrolls_of_enchantment_are_rationed_by_depth_and_seldom_found() {
    let mut trial = Trial::inside("alchemist");
    let label = "Buy scroll of Enchant Damage";
    let option = trial.option(label);
    assert_eq!(trial.refusal(Command::Trade(option, 2)), Refusal::BadCount(1));
    trial.choose(label);
    assert_eq!(trial.reloaded().refusal(Command::Choose(option)), Refusal::Rationed);

    let world = trial.world.clone();
    trial.delve("sunken", 16);
    trial.call_at(
        world.places.iter().rfind(|place| trial.door_of(place, "alchemist").is_some()).unwrap(),
        "alchemist",
    );
    assert_eq!(trial.options()[option].most, 2);

    let mut cx = trial.game.context();
    let finds = (0..4000).filter_map(|_| cx.maker().find(10, crate::adventure::items::Quality::Ordinary));
    let scrolls = finds.filter(|item| item.kind.name().starts_with("scroll_enchant")).count();
    assert!((10..70).contains(&scrolls), "{scrolls} in 4000");
}

//! The services of the towns, and rumours.

use super::harness::{Trial, seeds};
use super::laboratory::said;
use crate::adventure::{Command, Deal, Refusal, Target, Wizard};
use crate::base::{Dir, GridPos};

fn prices(trial: &Trial) -> Vec<u32> {
    trial.options().iter().filter_map(|it| it.price).collect()
}

#[test]
fn the_healer_offers_only_what_is_needed_at_the_fixed_prices() {
    let mut trial = Trial::inside("healer");
    assert_eq!(trial.offers(), []);
    trial.wizard(Wizard::Level(10));
    trial.undergo(r#"DrainExperience(30), DrainStat(Wits), Inflict(Poisoned, "9d9"), Inflict(Blind, "9d9"), Inflict(Slowed, "9d9")"#);
    trial.wizard(Wizard::Hurt(11));
    assert_eq!(prices(&trial), [44, 60, 400, 400]);
    assert_eq!(
        ["Heal wounds", "Cure being poisoned and blind", "Restore drained", "Restore lost"]
            .map(|label| trial.choose(label)),
        [44, 60, 400, 400]
    );
    assert_eq!(trial.offers(), vec![]);
    assert_eq!(trial.hurt(), 0);
    assert_eq!(trial.sheet().level, 10);
    assert_eq!(trial.view().statuses.iter().count(), 1);
}

#[test]
fn the_inn_is_refused_by_day_and_sleeps_through_to_dawn_by_night() {
    let mut trial = Trial::inside("inn");
    assert_eq!(trial.refusal(Command::Choose(trial.option("Sleep"))), Refusal::Daytime(25));
    trial.set_time(22, 30);
    trial.wizard(Wizard::Hurt(20));
    let turn = trial.turn();
    let day = trial.view().clock.day();
    assert_eq!(trial.choose("Sleep"), 25);
    let clock = trial.view().clock;
    assert_eq!(clock.to_string().as_str(), "06:00");
    assert_eq!(clock.day(), day + 1);
    assert_eq!(clock.turn() - turn, 450);
    assert_eq!(trial.hurt(), 0);
}

#[test]
fn the_magesmith_adds_both_plusses_to_a_weapon_for_the_price_of_two_scrolls() {
    let mut trial = Trial::inside("magesmith");
    let data = trial.world.data.clone();
    assert_eq!(trial.options().len(), 2);
    assert_eq!([trial.choose("Enchant short sword"), trial.choose("Enchant leather")], [250; 2]);
    assert_eq!(data.items[data.items.find("scroll_enchant_damage").unwrap()].price * 2, 250);
    assert_eq!(trial.item("short_sword").accuracy, 1);
    assert_eq!(trial.item("short_sword").damage, 1);
    assert_eq!(trial.item("leather_jerkin").armour, 1);
    for _ in 1..data.rules.loot.most_plus {
        trial.choose("Enchant short sword");
    }
    assert_eq!(trial.options().len(), 1, "a weapon that can take no more is not offered");
}

#[test]
fn the_recharger_has_the_scrolls_strength_and_risk() {
    let mut trial = Trial::inside("recharger");
    let [by_shop, by_scroll] = [true, false].map(|in_shop| {
        let mut burst = 0.0;
        let mut added = 0.0;
        for _ in 0..800 {
            let wand = trial.give("wand_sparks", 1);
            trial.hero_mut().pack[wand].charges = 2;
            if in_shop {
                assert_eq!(trial.choose("Recharge wand"), 120);
            } else {
                trial.unleash("(Oneself, [Recharge])", Target::Item(wand));
            }
            if trial.count("wand_sparks") == 0 {
                burst += 1.0 / 800.0;
            } else {
                added += f32::from(trial.hero_mut().pack.take(wand, 1).charges - 2) / 800.0;
            }
        }
        (burst, added)
    });
    for (burst, added) in [by_shop, by_scroll] {
        assert!((0.14..0.22).contains(&burst) && (6.1..7.0).contains(&added), "{burst} burst, {added} added");
    }
}

#[test]
fn the_chaos_tower_removes_the_one_mutation_chosen() {
    let mut trial = Trial::inside("chaos_tower");
    for _ in 0..3 {
        trial.wizard(Wizard::Mutate);
    }
    let mut expected = trial.hero().mutations.clone();
    let name = trial.world.data.mutations[&expected.remove(1)].name.clone();
    assert_eq!(trial.choose(&format!("Remove {name}")), 2500);
    assert_eq!(&trial.hero().mutations, &expected);
}

#[test]
fn no_service_takes_gold_with_no_target_when_cancelled_or_on_credit() {
    for service in ["magetower", "inn", "healer", "magesmith", "recharger", "chaos_tower"] {
        let mut trial = Trial::inside(service);
        assert_eq!(
            trial.refusal(Command::Choose(trial.options().len())),
            Refusal::NoSuchOption(trial.options().len())
        );
        assert!(
            !trial.options().is_empty()
                || trial.view().dialog().unwrap().notice.is_some_and(|it| !it.is_empty()),
            "{service} says nothing"
        );
        trial.give("wand_sparks", 1);
        trial.wizard(Wizard::Mutate);
        trial.wizard(Wizard::Hurt(5));
        trial.set_time(23, 0);
        let mouth = crate::world::Landmark::Mouth(crate::world::MouthId::SHALLOWEST);
        trial.game.state.knowledge.found.insert(mouth);
        let (index, price) =
            trial.options().iter().enumerate().find_map(|(index, it)| Some((index, it.price?))).unwrap();
        trial.wizard(Wizard::Gold(price - 1));
        assert_eq!(
            trial.refusal(Command::Choose(index)),
            Refusal::TooDear { price, gold: price - 1 },
            "{service}"
        );
        trial.apply(Command::Leave).unwrap();
        assert_eq!(trial.gold(), price - 1);
        assert!(!trial.view().is_indoors());
    }
}

#[test]
fn the_magetower_does_not_go_where_the_hero_has_only_dreamed() {
    let mut trial = Trial::inside("magetower");
    let world = trial.world.clone();
    let knowledge = &mut trial.game.state.knowledge;
    knowledge.dreamed = world.landmarks().filter(|it| !knowledge.found.contains(it)).collect();
    knowledge.found.extend(world.landmarks());
    assert_eq!(trial.offers(), []);
    let mouth = crate::world::Landmark::Mouth(crate::world::MouthId::SHALLOWEST);
    trial.goto(world.arrival_at(mouth));
    trial.call_at(world.home(), "magetower");
    assert_eq!(trial.options().into_iter().map(|it| it.deal).collect::<Vec<_>>(), [Deal::Journey(mouth)]);
}

#[test]
fn every_rumour_is_true() {
    let mut subjects = std::collections::BTreeSet::new();
    for mut trial in seeds(8).map(Trial::peaceful) {
        let world = trial.world.clone();
        let here = trial.pos();
        for _ in 0..25 {
            trial.keep_only(|_| false);
            trial.spawn("elder", here.step(Dir::S));
            let rumour = said(&trial.apply(Command::Talk(here.step(Dir::S))).unwrap());
            let landmark = world
                .landmarks()
                .filter(|&it| rumour.contains(world.name_of(it)))
                .max_by_key(|&it| world.name_of(it).len())
                .expect(&rumour);
            let there: GridPos = world.extent_of(landmark).centre();
            let blocks = here.block().distance(there.block()).round() as u32;
            let way = Dir::nearest(there.vec() - here.vec()).name();
            assert!(
                [".", ","].iter().any(|end| rumour
                    .contains(&format!("about {} {way}{end}", crate::data::words::on_foot(blocks)))),
                "{rumour}"
            );
            let is_of_shop = rumour.contains("They have");
            subjects.insert(is_of_shop);
            if is_of_shop {
                let shops = world.place_at(there).into_iter().flat_map(|place| &place.establishments);
                assert!(shops.into_iter().any(|it| rumour.contains(&it.title(&world.data))), "{rumour}");
            }
        }
    }
    assert_eq!(subjects.len(), 2, "both directions and shops are talked of");
}

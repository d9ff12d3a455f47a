//! Supplies with stories, recipes, branches and a hero's skills.

use super::harness::*;
use crate::data::{Consequence, SupplyEffect};
use std::collections::BTreeSet;

#[test]
fn a_recipe_takes_from_the_bag_first_and_what_uses_the_bank_goes_to_the_bank() {
    let mut game = still_town(Small);
    game.assert_refuses(ME, Craft("barricade".into()), "lacks 1 × old door and 1 × tin of nails");
    game.assert_refuses(ME, Craft("powder".into()), "knows that recipe");
    game.assert_refuses(ME, Craft("soup".into()), "no such recipe");
    game.put_in_bank("door", 1);
    game.put_in_bag(ME, "door");
    for _ in 0..2 {
        game.put_in_bag(ME, "nails");
    }
    game.perform(ME, Craft("barricade".into()));
    assert_eq!((game.carried(ME, "barricade"), game.banked("door"), game.state[ME].given), (1, 1, 0));
    let defence = game.me().defence.total();
    game.perform(ME, Craft("barricade".into()));
    assert_eq!((game.banked("barricade"), game.state[ME].action_points), (1, 2));
    assert!(game.me().defence.total() > defence + 5 && game.state[ME].given > 0);
}

#[test]
fn a_note_teaches_a_secret_recipe_and_a_box_needs_its_tool() {
    let mut game = still_town(Small);
    game.use_new(ME, "recipe_note");
    assert_eq!(game.state.town.affairs.recipes.len(), 1);
    game.put_in_bag(ME, "strongbox");
    game.assert_refuses(ME, Craft("pick_strongbox".into()), "bent pick");
    game.put_in_bag(ME, "lockpick");
    game.perform(ME, Craft("pick_strongbox".into()));
    assert_eq!(
        (game.carried(ME, "lockpick"), game.carried(ME, "strongbox"), game.state[ME].bag.len()),
        (1, 0, 3)
    );
}

#[test]
fn a_bag_holds_one_heavy_thing_and_a_load_for_two_needs_a_second() {
    let mut game = still_town(Small);
    game.put_in_bank("log", 2);
    game.perform(ME, Take("log".into()));
    game.assert_refuses(ME, Take("log".into()), "only one heavy");
    game.perform(ME, Give("log".into()));
    game.put_in_desert(&[ME, ANN], 1, 0);
    game.put_in_bag(ME, "piano");
    game.assert_refuses(ME, Go(Dir::W), "load for two");
    let mut with_cart = game.clone();
    with_cart.put_in_bag(ME, "handcart");
    with_cart.perform(ME, Go(Dir::W));
    game.perform(ANN, Follow(Some(ME)));
    game.perform(ME, Go(Dir::W));
}

#[test]
fn one_thing_helps_differently_in_the_bag_the_chest_and_the_bank() {
    let mut game = still_town(Small);
    let bare = game.me();
    game.put_in_bag(ME, "mastiff");
    assert!(game.me().watcher().strength() > bare.watcher().strength() && game.me().door() == bare.door());
    game.perform(ME, Stow("mastiff".into()));
    assert!(game.me().watcher().strength() == bare.watcher().strength() && game.me().door() > bare.door());
    game.put_in_bank("hen", 2);
    game.night_of(0);
    assert_eq!(game.banked("tin"), 2);
}

#[test]
fn a_first_dose_is_safe_and_dependence_kills_on_the_second_day_without() {
    let mut game = still_town(Small);
    game.state[ME].action_points = 0;
    game.use_new(ME, "pep_pills");
    assert!(game.state[ME].action_points == 6 && !game.state[ME].vices.is_dependent);
    game.assert_odds(game.data.holdout.life.vices.dependence_chance, |game| {
        game.use_new(ME, "pep_pills");
        game.state[ME].vices.is_dependent
    });
    game.state[ME].vices.is_dependent = true;
    for _ in 0..2 {
        game.night_of(0);
    }
    assert!(game.state[ME].action_points < 6);
    for (remedy, fate) in
        [(None, Some(DeathCause::Withdrawal)), (Some("purge"), None), (Some("pep_pills"), None)]
    {
        let mut game = game.clone();
        if let Some(id) = remedy {
            game.use_new(ME, id);
        }
        game.night_of(0);
        assert_eq!(game.died_of(ME), fate);
    }
}

#[test]
fn drink_gives_points_today_and_a_hangover_tomorrow() {
    let mut game = still_town(Small);
    game.use_new(ME, "moonshine");
    assert_eq!((game.state[ME].action_points, game.carried(ME, "bottle")), (10, 1));
    game.night_of(0);
    game.put_in_bag(ME, "brandy");
    game.assert_refuses(ME, Use("brandy".into()), "keep it down");
    assert_eq!(game.state[ME].action_points, 5);
}

#[test]
fn a_water_weapon_runs_dry_and_can_be_filled_again() {
    let mut game = still_town(Small);
    game.put_in_desert(&[ME], 1, 900);
    game.put_in_bag(ME, "full_pistol");
    while game.me().is_armed() {
        game.perform(ME, Fight);
    }
    game.put_in_bag(ME, "water");
    game.perform(ME, Craft("fill_pistol".into()));
    assert!(game.me().is_armed() && game.state[ME].bag.len() == 1);
}

#[test]
fn finishing_one_of_a_branch_rules_out_the_others() {
    let mut game = still_town(Small);
    game.put_in_bank("wood", 6);
    game.put_in_bank("metal", 5);
    game.perform(ME, Build("wind_chimes".into(), 1));
    game.site_mut("scarecrows").labour = 19;
    game.perform(ME, Build("scarecrows".into(), 1));
    for game in [game.reloaded(), game] {
        game.assert_refuses(ME, Build("wind_chimes".into(), 1), "chose the scarecrows");
    }
}

#[test]
fn a_hero_picks_a_skill_on_set_days_and_uses_its_feat_once() {
    still_town(Small).assert_refuses(ME, Learn("deep_pockets".into()), "Only a hero");
    let mut game = still_town_with(Small, Profession::Scout);
    game.assert_refuses(ME, Learn("dowser".into()), "6 days played");
    game.perform(ME, Learn("deep_pockets".into()));
    assert_eq!(game.me().bag_size(), 8);
    game.state[ME].life.days_as_hero = 6;
    game.assert_refuses(ME, Learn("dowser".into()), "cannot pick");
    for _ in 0..2 {
        game.night_of(0);
    }
    game.perform(ME, Learn("dowser".into()));
    let well = game.state.town.well;
    game.perform(ME, Perform("dowser".into()));
    assert!(game.state.town.well > well);
    game.assert_refuses(ME, Perform("dowser".into()), "once in a town");
}

#[test]
fn every_supply_can_be_had_and_has_a_use() {
    let data = GameData::built_in();
    let holdout = &data.holdout;
    let rules = &holdout.rules;
    let ruin_loot = holdout.ruins.iter().flat_map(|(_, ruin)| &ruin.loot);
    let loot = rules
        .finds
        .iter()
        .chain(&rules.great_ruin.loot)
        .chain(&rules.great_ruin.locked_loot)
        .chain(ruin_loot);
    let made = holdout.recipes.iter().flat_map(|(_, it)| &it.makes).chain(&rules.chests);
    let mut had: BTreeSet<&str> =
        loot.map(|it| it.supply.name()).chain(made.map(|it| it.supply.name())).collect();
    let of_scenes = holdout.scenes.iter().flat_map(|(_, it)| &it.choices).map(|it| &it.then);
    for consequence in of_scenes
        .chain(holdout.supplies.iter().map(|(_, it)| &it.then))
        .flat_map(|it| Consequence::flattened(it))
    {
        match consequence {
            Consequence::Gain(name, _) | Consequence::Stock(name, _) => _ = had.insert(name.as_str()),
            Consequence::Loot(table) => had.extend(table.iter().map(|(name, _)| name.as_str())),
            _ => {}
        }
    }
    let needs = holdout
        .recipes
        .iter()
        .flat_map(|(_, it)| &it.needs)
        .chain(holdout.constructions.iter().flat_map(|(_, it)| &it.needs));
    let needed: BTreeSet<&str> = needs.map(|it| it.supply.name()).collect();
    for (_, supply) in holdout.supplies.iter() {
        use SupplyEffect::{Flesh, Key, Material, Part, Scrap, Soul};
        assert!(
            had.contains(supply.id.as_str()) || matches!(supply.effect, Flesh | Key | Scrap | Soul),
            "{}",
            supply.id
        );
        let is_kept = [&supply.carried, &supply.at_home, &supply.banked].iter().any(|it| !it.is_empty());
        assert!(
            !matches!(supply.effect, Part | Material) || is_kept || needed.contains(supply.id.as_str()),
            "{}",
            supply.id
        );
    }
}

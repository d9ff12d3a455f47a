//! Action points, thirst, wounds and ghouls.

use super::harness::*;

#[test]
fn water_and_food_each_refill_the_points_once_a_day() {
    let mut game = still_town(Small);
    for id in ["water", "tin"] {
        game.state[ME].action_points = 0;
        game.use_new(ME, id);
        assert_eq!(game.state[ME].action_points, 6);
        game.put_in_bag(ME, id);
        game.assert_refuses(ME, Use(id.into()), "today");
    }
}

#[test]
fn nights_without_water_make_thirsty_then_dehydrated_then_dead() {
    let mut game = still_town(Small);
    for thirst in [Thirst::Thirsty, Thirst::Dehydrated] {
        game.dry_night_of(0);
        assert_eq!((game.state[ME].thirst, game.died_of(ME)), (thirst, None));
    }
    game.state[ANN].action_points = 0;
    game.use_new(ANN, "water");
    assert_eq!((game.state[ANN].thirst, game.state[ANN].action_points), (Thirst::Thirsty, 0));
    game.dry_night_of(0);
    assert_eq!([ME, ANN].map(|seat| game.died_of(seat)), [Some(DeathCause::Thirst), None]);
    game.assert_refuses(ME, Draw, "dead");
}

#[test]
fn an_untreated_wound_costs_a_point_and_becomes_infected() {
    let mut game = still_town(Small);
    for seat in [ME, ANN] {
        game.wound(seat);
    }
    game.use_new(ANN, "bandage");
    game.night_of(0);
    assert_eq!(
        [ME, ANN].map(|seat| (game.state[seat].action_points, game.state[seat].infected)),
        [(5, true), (6, false)]
    );
    for id in ["bandage", "medicine"] {
        game.use_new(ME, id);
    }
    game.night_of(0);
    assert!(!game.view(ANN).neighbour(ME).is_hurt && game.died_of(ME).is_none());
}

#[test]
fn eating_the_dead_can_make_a_ghoul() {
    let mut game = still_town(Distant);
    game.kill(ANN);
    game.perform(ME, Steal(ANN));
    game.assert_odds(game.rules().ghoul.chance, |game| {
        game.perform(ME, Use("flesh".into()));
        game.state[ME].ghoul_hunger.is_some()
    });
}

#[test]
fn no_ghoul_appears_while_nobody_has_died() {
    // The desert's jerky is flesh too.
    let data = GameData::with_patch(r#"(supplies: [(id: "jerky", does: Food)])"#);
    let towns =
        (1..=10).map(|seed| Game::begin(data.clone(), &arrival(Charter::usual(Hardcore, Seed(seed)), None)));
    for mut game in towns {
        while game.me().alive == 40 {
            assert!(game.state.citizens.iter().all(|it| it.ghoul_hunger.is_none()));
            game.turn(Sleep);
        }
    }
}

#[test]
fn a_ghoul_must_feed_or_die() {
    let mut game = still_town(Distant);
    game.assert_refuses(ME, Devour(BOB), "no ghoul");
    game.state[ME].ghoul_hunger = Some(0);
    game.state[ANN].ghoul_hunger = Some(0);
    for _ in 0..2 {
        game.night_of(0);
    }
    game.perform(ME, Devour(BOB));
    game.assert_refuses(ME, Devour(Seat(3)), "not hungry");
    game.night_of(0);
    assert_eq!(
        [ME, ANN, BOB].map(|seat| game.died_of(seat)),
        [None, Some(DeathCause::GhoulHunger), Some(DeathCause::EatenByGhoul)]
    );
}

#[test]
fn an_assault_finds_a_ghoul_out() {
    let mut game = still_town(Small);
    game.state[ANN].ghoul_hunger = Some(0);
    game.perform(ME, Assault(ANN));
    assert_eq!(game.died_of(ANN), Some(DeathCause::ExposedAsGhoul));
    game.assert_assault_is_stopped(BOB, ME);
}

//! Action points, thirst, wounds and ghouls.

use super::harness::*;

#[test]
fn water_and_food_each_refill_the_points_once_a_day() {
    let mut game = town(Small);
    for id in ["water", "tin"] {
        game.state[ME].points = 0;
        game.uses_new(ME, id);
        assert_eq!(game.state[ME].points, 6);
        game.hand(ME, id);
        game.refuses(ME, Use(id.into()), "today");
    }
}

#[test]
fn nights_without_water_make_thirsty_then_dehydrated_then_dead() {
    let mut game = town(Small);
    for thirst in [Thirst::Thirsty, Thirst::Dehydrated] {
        game.dry_night_of(0);
        assert_eq!((game.state[ME].thirst, game.died_of(ME)), (thirst, None));
    }
    game.state[ANN].points = 0;
    game.uses_new(ANN, "water");
    assert_eq!((game.state[ANN].thirst, game.state[ANN].points), (Thirst::Thirsty, 0));
    game.dry_night_of(0);
    assert_eq!([ME, ANN].map(|seat| game.died_of(seat)), [Some("thirst"), None]);
    game.refuses(ME, Draw, "dead");
}

#[test]
fn an_untreated_wound_costs_a_point_and_becomes_infected() {
    let mut game = town(Small);
    [ME, ANN].into_iter().for_each(|seat| game.wound(seat));
    game.uses_new(ANN, "bandage");
    game.night_of(0);
    assert_eq!(
        [ME, ANN].map(|seat| (game.state[seat].points, game.state[seat].infected)),
        [(5, true), (6, false)]
    );
    ["bandage", "medicine"].into_iter().for_each(|id| game.uses_new(ME, id));
    game.night_of(0);
    assert!(!game.view(ANN).neighbour(ME).is_hurt && game.died_of(ME).is_none());
}

#[test]
fn eating_the_dead_can_make_a_ghoul() {
    let mut game = town(Distant);
    game.die(ANN, "thirst");
    game.does(ME, Steal(ANN));
    game.assert_odds(game.rules().ghoul.0, |game| {
        game.does(ME, Use("flesh".into()));
        game.state[ME].ghoul.is_some()
    });
}

#[test]
fn no_ghoul_appears_while_nobody_has_died() {
    for mut game in (1..=10).map(|seed| lively(Hardcore, seed)) {
        while game.me().alive() == 40 {
            assert!(game.state.citizens.iter().all(|it| it.ghoul.is_none()));
            game.apply(ME, &Sleep).unwrap();
        }
    }
}

#[test]
fn a_ghoul_must_feed_or_die() {
    let mut game = town(Distant);
    game.refuses(ME, Devour(BOB), "no ghoul");
    (game.state[ME].ghoul, game.state[ANN].ghoul) = (Some(0), Some(0));
    (0..2).for_each(|_| _ = game.night_of(0));
    game.does(ME, Devour(BOB));
    game.refuses(ME, Devour(Seat(3)), "not hungry");
    game.night_of(0);
    assert_eq!(
        [ME, ANN, BOB].map(|seat| game.died_of(seat)),
        [None, Some("a ghoul's hunger"), Some("a ghoul")]
    );
}

#[test]
fn an_assault_finds_a_ghoul_out() {
    let mut game = town(Small);
    game.state[ANN].ghoul = Some(0);
    game.does(ME, Assault(ANN));
    assert_eq!(game.died_of(ANN), Some("being found out as a ghoul"));
    game.refuses(BOB, Assault(ME), "unless there is a ghoul");
}

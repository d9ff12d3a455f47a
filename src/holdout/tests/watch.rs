//! The three waves, the posts and the orders.

use super::harness::*;

/// A town with battlements, in which the waves come from three different sides.
fn walled() -> (Game, [Side; WAVES]) {
    let mut game = still_town(Small);
    game.finish_site("battlements");
    game.finish_site("moat");
    while game
        .me()
        .sighted
        .is_some_and(|[first, second, third]| first == second || second == third || first == third)
    {
        game.night_of(0);
    }
    for citizen in &mut game.state.citizens {
        citizen.today.drank = true;
    }
    game.state.attack = 300;
    let sides = game.me().sighted.unwrap();
    (game, sides)
}

fn own_stand(game: &Game, wave: usize) -> Stand {
    let battle = game.state.town.affairs.battle.as_ref().unwrap();
    battle.waves[wave].watchers.iter().find(|it| it.seat == ME).unwrap().clone()
}

#[test]
fn the_attack_comes_whole_in_three_growing_waves_from_where_the_tower_said() {
    let (mut game, sides) = walled();
    let walls = game.me().defence.total();
    let events = game.turn(Sleep);
    assert_eq!(events.iter().filter(|it| **it == Event::Wave).count(), WAVES);
    let battle = game.state.town.affairs.battle.as_ref().unwrap();
    let sizes: Vec<u32> = battle.waves.iter().map(|it| it.approach.zombies).collect();
    assert!(sizes.is_sorted() && sizes.iter().sum::<u32>() == 300);
    assert!(battle.waves.iter().map(|it| it.approach.side).eq(sides));
    assert_eq!((battle.broke_in(), battle.defence()), (300 - walls, walls));
    let moat = game.data.holdout.constructions.find("moat").unwrap().index() as u8;
    assert!(battle.waves[0].buildings.iter().any(|&(site, stopped)| site == moat && stopped > 40));
    assert_eq!(still_town(Distant).me().sighted, None);
}

#[test]
fn a_later_wave_veers_as_often_as_the_data_says() {
    let (mut game, sides) = walled();
    game.data = GameData::with_patch("(holdout_life: (events: (chance: 0)))");
    game.assert_odds(game.data.holdout.life.night.veer_chance, |game| {
        game.night_of(0);
        let waves = &game.state.town.affairs.battle.as_ref().unwrap().waves;
        assert_eq!(waves[0].approach.side, sides[0]);
        waves[2].approach.side != sides[2]
    });
}

#[test]
fn sleep_passes_the_whole_night_and_a_vigil_stops_for_two_orders() {
    let (mut game, sides) = walled();
    let day = game.state.day;
    game.turn(Guard(sides[0]));
    assert!(game.clone().turn(Sleep).contains(&Event::Night));

    assert_eq!(game.turn(Vigil), [Event::Wave]);
    assert_eq!(game.me().battle().unwrap().coming.unwrap().side, sides[1]);
    game.assert_refuses(ME, Draw, "under attack");
    game.assert_refuses(ME, Order(WatchOrder::Throw), "nothing worth throwing");
    assert_eq!(game.reloaded().hash(), game.hash());
    assert!(game.clone().turn(Sleep).contains(&Event::Night));
    game.turn(Order(WatchOrder::Move));
    assert_eq!(game.state.day, day);
    assert!(game.turn(Wait(Minutes(5))).contains(&Event::Night));
    let (full, hampered) = (own_stand(&game, 0).amount, own_stand(&game, 1).amount);
    assert!(0 < hampered && hampered < full);
    assert_eq!((own_stand(&game, 2).order, own_stand(&game, 2).amount), (WatchOrder::Hold, 0));
}

#[test]
fn each_order_does_what_its_forecast_says() {
    let (mut game, sides) = walled();
    for id in ["machete", "firebomb", "wood"] {
        game.put_in_bag(ME, id);
    }
    game.turn(Guard(sides[2]));
    game.turn(Vigil);
    for (order, spent) in
        [(WatchOrder::Move, None), (WatchOrder::Throw, Some("firebomb")), (WatchOrder::Mend, Some("wood"))]
    {
        let mut game = game.clone();
        let (foreseen, _) = game.me().watcher().effect_of(order, false);
        game.turn(Order(order));
        assert_eq!(own_stand(&game, 1).amount, foreseen, "{order:?}");
        assert_eq!(game.carried(ME, "wood"), u16::from(spent != Some("wood")));
        assert!(spent.is_none_or(|id| game.carried(ME, id) == 0));
    }
    let [from_afar, at_the_wave] =
        [false, true].map(|it| game.me().watcher().effect_of(WatchOrder::Throw, it).0);
    assert!(at_the_wave > from_afar);
    let (door, strength) = (game.me().door(), game.me().watcher().strength());
    let mut at_home = game.clone();
    at_home.perform(ME, Order(WatchOrder::FallBack));
    rules::fight_wave(&mut at_home.context(&mut Vec::new()));
    assert_eq!((at_home.me().door(), at_home.state[ME].today.is_on_watch), (door + strength, false));
}

#[test]
fn a_standing_order_is_followed_in_sleep_and_a_post_needs_no_battlements() {
    let (mut game, sides) = walled();
    game.assert_refuses(ME, Order(WatchOrder::Move), "not on the watch");
    let strength = game.me().watcher().strength();
    game.site_mut("battlements").built = false;
    assert!(game.me().watcher().strength() < strength);
    game.turn(Guard(sides[0]));
    game.turn(Order(WatchOrder::Move));
    game.state.attack = 20;
    game.turn(Sleep);
    assert_eq!([0, 1, 2].map(|wave| own_stand(&game, wave).post), sides);
}

#[test]
fn the_watch_is_riskier_each_night_without_a_rest_and_wounds_a_person_before_it_kills() {
    let (mut game, sides) = walled();
    game.perform(ME, Guard(sides[0]));
    let mut risks = Vec::new();
    for nights in [0, 3] {
        game.state[ME].nights_watched = nights;
        risks.push(game.me().watcher().risk(false));
        game.assert_odds(risks[risks.len() - 1], |game| {
            game.night_of(20);
            assert!(game.state[ME].is_alive());
            game.state[ME].wounded
        });
    }
    assert!(risks[1] > 3.0 * risks[0]);
    game.state[ME].wounded = true;
    game.assert_odds(risks[1], |game| {
        game.night_of(20);
        game.died_of(ME) == Some(DeathCause::Watch)
    });
    game.perform(ME, Watch(false));
    game.night_of(0);
    assert_eq!(game.state[ME].nights_watched, 2);
}

#[test]
fn some_climb_a_wall_that_holds_only_if_nobody_is_on_it() {
    let (mut game, sides) = walled();
    game.data = GameData::with_patch("(holdout_life: (events: (chance: 0)))");
    let climbs = |game: &mut Game| {
        game.night_of(40);
        game.state.town.affairs.battle.as_ref().unwrap().waves[0].climbers.is_some()
    };
    game.assert_odds(game.data.holdout.life.night.climb_chance, climbs);
    game.perform(ANN, Guard(sides[0]));
    game.assert_odds(0.0, climbs);
}

#[test]
fn a_breach_falls_on_the_houses_nearest_it() {
    let (game, sides) = walled();
    let depth = |seat| sides[2].depth_of(layout::Spot::House(seat).pos(game.me().plan()));
    let mean = |depths: Vec<i32>| depths.iter().sum::<i32>() / depths.len() as i32;
    let night = game.clone().night_of(game.me().defence.total() + 40);
    assert!(
        mean(night.break_ins.iter().map(|it| depth(it.seat)).collect()) + 3
            < mean(game.state.seats().map(depth).collect())
    );
}

#[test]
fn a_defence_for_one_night_is_gone_by_morning_and_can_be_built_again() {
    let mut game = still_town(Small);
    let before = game.me().defence.total();
    game.finish_site("caltrops");
    assert!(game.night_of(0).defence > before);
    game.put_in_bank("nails", 2);
    assert_eq!(game.me().defence.total(), before);
    game.perform(ME, Build("caltrops".into(), 1));
}

#[test]
fn a_weapon_breaks_at_the_wall_as_often_as_in_the_desert() {
    let (mut game, sides) = walled();
    game.put_in_bag(ME, "knife");
    game.perform(ME, Guard(sides[0]));
    let chance = game.data.holdout.supplies[game.supply("knife")].effect.weapon().unwrap().break_chance;
    game.assert_odds(chance.into(), |game| {
        game.night_of(100);
        game.carried(ME, "knife") == 0
    });
}

//! Choices in the desert, and the maze.

use super::harness::*;
use crate::base::GridPos;
use crate::holdout::layout::{RUIN, RUIN_ROOMS, RUIN_STAIR, RuinShape};
use std::collections::BTreeSet;

#[test]
fn a_persons_search_ends_in_a_find_or_a_choice_that_they_have_not_met() {
    let mut game = still_town(Small);
    let zone = game.put_in_desert(&[ME], 3, 0);
    let mut met = Vec::new();
    while met.len() < 12 {
        game.state[zone].finds = 5;
        let events = events_for(ME, &game.try_perform(ME, &Search).unwrap());
        match &events[..] {
            [Event::Encountered] => met.push(game.me().scene().unwrap().id.clone()),
            [Event::Found { .. }] => assert!(game.me().scene().is_none()),
            other => panic!("{other:?}"),
        }
    }
    assert_eq!(met.iter().collect::<BTreeSet<_>>().len(), met.len());
    game.perform(ME, Go(Dir::W));
    game.assert_refuses(ME, Choose(0), "no such choice");
}

#[test]
fn each_ruin_has_a_scene_of_its_own_which_a_citizen_tries_once_when_it_is_dug_out() {
    let data = GameData::built_in();
    let mut scenes = BTreeSet::new();
    for (id, ruin) in data.holdout.ruins.iter() {
        let mut game = still_town(Small);
        let zone = game.put_in_desert(&[ME], 3, 0);
        (game.state[zone].ruin, game.state[zone].buried) = (Some(data.holdout.ruins.refer(id)), 1);
        assert!(game.me().scene().is_none());
        game.perform(ME, Search);
        let view = game.me();
        let scene = view.scene().unwrap_or_else(|| panic!("{}", ruin.id));
        assert!(scenes.insert(scene.id.clone()));
        let events = game.turn(Choose(scene.choices.len() as u8 - 1));
        assert!(
            text::sentence(&game.me(), &events[0]).is_some_and(|it| !it.text.contains('{')),
            "{}",
            ruin.id
        );
        assert!(game.me().scene().is_none());
    }
    assert!(scenes.len() >= 30);
}

#[test]
fn a_leader_hears_of_a_followers_finds_and_sees_their_fights() {
    let mut game = still_town(Small);
    game.put_in_desert(&[ME, ANN], 2, 3);
    game.perform(ANN, Follow(Some(ME)));
    game.put_in_bag(ANN, "machete");
    assert!(
        events_for(ME, &game.try_perform(ANN, &Fight).unwrap())
            .contains(&Event::SawFight { fighter: ANN, kills: 2 })
    );
    let heard: Vec<Event> =
        (0..12).flat_map(|_| events_for(ME, &game.try_perform(ANN, &Search).unwrap())).collect();
    assert!(
        !heard.is_empty() && heard.iter().all(|it| matches!(it, Event::FollowerFound { follower: ANN, .. }))
    );
}

fn in_maze(seed: u64) -> (Game, BlockPos) {
    let mut game = without_minds(new_game(Distant, seed));
    let zone = game.state.bounds.zones().find(|&zone| game.state[zone].maze.is_some()).unwrap();
    (game.state[ME].place, game.state[zone].zombies) = (Place::Desert(zone), 0);
    game.perform(ME, Explore);
    (game, zone)
}

#[test]
fn every_room_of_a_maze_can_be_reached_and_mazes_differ() {
    let mut floors = Vec::new();
    for seed in 1..=20 {
        let (game, zone) = in_maze(seed);
        let maze = game.state[zone].maze.clone().unwrap();
        let reached = maze.flood(RUIN_STAIR, 1000);
        assert_eq!(reached.len(), RUIN.grids().filter(|&pos| maze.floor.contains(pos)).count());
        let steps_to = |pos: GridPos| reached.iter().find(|(it, _)| *it == pos).unwrap().1;
        let furthest = (0..RUIN_ROOMS).map(|room| steps_to(RuinShape::Maze.room_door(room))).max().unwrap();
        assert!(2 * furthest < game.state[ME].today.air.into() && maze.zombies.len() >= 5);
        assert!(!floors.contains(&maze.floor));
        floors.push(maze.floor);
    }
}

#[test]
fn a_maze_is_dark_and_a_torch_shows_more_of_it() {
    let (mut game, zone) = in_maze(1);
    let known = |game: &Game| RUIN.grids().filter(|&pos| game.me().is_walkable(pos)).count();
    let by_touch = known(&game);
    assert!(by_touch < 20 && game.me().rooms.iter().all(|room| !room.has_loot && !room.locked));
    game.state[ME].place = Place::Desert(zone);
    game.put_in_bag(ME, "lit_torch");
    game.perform(ME, Explore);
    assert!(known(&game) > by_touch);
}

#[test]
fn a_zombie_in_a_maze_comes_for_the_citizen_takes_air_and_is_struck_by_a_step() {
    let (mut game, zone) = in_maze(1);
    let ahead = game.state[ME].pos.step(Dir::N);
    game.state[zone].maze.as_mut().unwrap().zombies = vec![ahead];
    assert_eq!(game.me().maze.as_ref().unwrap().zombies, [ahead]);
    let air = game.state[ME].today.air;
    let (unarmed, comes) = (game.rules().unarmed_kill_chance, 0.5);
    game.assert_odds((100.0 - unarmed) * comes, |game| {
        game.perform(ME, Step(Dir::N));
        game.state[ME].today.air < air - 1
    });
    game.put_in_bag(ME, "pipe");
    game.perform(ME, Step(Dir::N));
    assert!(game.me().maze.as_ref().unwrap().zombies.is_empty() && game.state[ME].pos != ahead);
}

#[test]
fn the_computer_finds_its_way_out_of_a_maze_and_often_with_loot() {
    let laden = (1..=20).filter(|&seed| {
        let (mut game, zone) = in_maze(seed);
        game.put_in_bag(ME, "crowbar");
        let mut mind = crate::holdout::minds::Mind::new(Seed(seed));
        let mut events = Vec::new();
        while game.state[ME].place == Place::Ruin(zone) {
            events.extend(events_for(ME, &game.try_perform(ME, &mind.decide(&game.me())).unwrap()));
        }
        assert!(!events.contains(&Event::RanOutOfAir), "seed {seed}");
        game.state[ME].bag.len() > 1
    });
    assert!(laden.count() >= 10);
}

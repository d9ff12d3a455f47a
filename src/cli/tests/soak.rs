//! Game after game of random and bot commands, with what must always hold checked after each.

use super::effort;
use super::random_commands::random_command;
use crate::adventure::{Beginning, Command, Game, View};
use crate::base::{Seed, from_ron, to_ron};
use crate::bot;
use crate::cli::holdout_sim;
use crate::data::GameData;
use crate::holdout::tests::random_play::{any_command, assert_nothing_is_lost};
use crate::holdout::{self, GoodPlayer, Kind, Seat};
use crate::storage::Mode;
use crate::world::{World, WorldSpec};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Plays seeds from 0 up, or from `OUTMARCH_FIRST_SEED`, until that many commands have been given.
fn soak(name: &str, wanted: u64, mut play: impl FnMut(Seed) -> u64) {
    let first = std::env::var("OUTMARCH_FIRST_SEED").map_or(0, |seed| seed.parse().expect("a whole number"));
    let mut given = 0;
    let mut seed = first;
    while given < wanted {
        let played = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| play(Seed(seed))));
        given += played.unwrap_or_else(|_| panic!("{name} failed on seed {seed}"));
        seed += 1;
    }
    println!("{name}: {given} commands in {} games", seed - first);
}

fn assert_it_reloads<M: Mode>(game: &M) {
    let saved = to_ron(game.state()).unwrap();
    assert_eq!(M::restore(GameData::built_in(), from_ron(&saved).unwrap()).unwrap().hash(), game.hash());
}

fn assert_sound(game: &Game, command: &Command) {
    let view = game.view();
    let View { hero, sheet, .. } = view;
    let mut taken = BTreeSet::new();
    assert!(view.health <= sheet.max_health && (0..=sheet.max_mana).contains(&hero.mana), "{command:?}");
    assert!(view.ending().is_some() || view.health > 0, "{command:?} left the hero alive with no health");
    assert!(view.bounds().contains(view.pos) && hero.pack.iter().all(|(_, it)| it.count > 0), "{command:?}");
    for creature in view.creatures() {
        assert!(creature.pos != view.pos && taken.insert(creature.pos), "{command:?} put two on one grid");
        let is_sound = (1..=creature.max_health).contains(&creature.health);
        assert!(
            is_sound,
            "{command:?} left a {} at {:?} with {} health",
            creature.name(),
            creature.pos,
            creature.health
        );
    }
}

fn world(seed: Seed) -> World {
    World::generate(GameData::built_in(), WorldSpec::of(seed)).unwrap()
}

#[test]
#[ignore = "long"]
fn random_adventures() {
    soak("random adventures", effort(20_000), |seed| {
        let world = Arc::new(world(seed));
        let data = GameData::built_in();
        let mut random = seed.part("whims").stream();
        let class = data.classes.iter().nth(random.below(data.classes.len())).unwrap().0;
        let people = data.peoples.iter().nth(random.below(data.peoples.len())).unwrap().0;
        let beginning = Beginning { world: world.spec, name: "Soak".into(), class, people, wizard: true };
        let (mut game, _) = Game::begin_in(world.clone(), &beginning);
        let mut given = 0;
        while game.view().ending().is_none() && given < 10_000 {
            let command = random_command(game.view(), &world, &mut random);
            // Hashing takes far longer than a command.
            let before = random.percent(0.3).then(|| game.hash());
            if game.apply(&command).is_err() {
                assert!(
                    before.is_none_or(|it| it == game.hash()),
                    "{command:?} was refused, and changed something"
                );
            }
            assert_sound(&game, &command);
            given += 1;
        }
        assert_it_reloads(&game);
        given
    });
}

#[test]
#[ignore = "long"]
fn the_bots_adventures() {
    soak("the bot's adventures", effort(15_000), |seed| {
        let mut game = bot::begin(world(seed), None).unwrap();
        bot::play(&mut game, bot::Style::default(), |view| view.clock.turn() < 15_000, assert_sound).unwrap();
        assert_it_reloads(&game);
        game.state().commands
    });
}

#[test]
fn holdouts() {
    soak("holdouts", effort(5000), |seed| {
        let mut game = holdout_sim::begin(GameData::built_in(), Kind::ALL[seed.0 as usize % 3], seed);
        let mut player = GoodPlayer::new(seed);
        let mut random = seed.part("whims").stream();
        let mut given = 0;
        while !game.state().is_over() {
            let view = game.view(Seat::FOUNDER);
            let command = match random.percent(25.0) {
                _ if !view.me.is_alive() => holdout::Command::Sleep,
                true => player.decide(&view),
                false => any_command(&view, &mut random),
            };
            let foreseen = holdout::check(&view, &command).err();
            let input = holdout::Input::Turn(Seat::FOUNDER, command);
            assert_eq!(game.apply(&input).err(), foreseen, "{input:?}");
            // A bag that has lost its rucksack keeps what it holds.
            let carried = game.state()[Seat::FOUNDER].bag.len();
            let is_within_size = || carried <= view.bag_size().max(game.view(Seat::FOUNDER).bag_size());
            assert!((carried <= view.me.bag.len() || is_within_size()) && view.day < 40, "{input:?}");
            if game.state().day != view.day {
                assert_nothing_is_lost(&game);
            }
            given += 1;
        }
        assert_it_reloads(&game);
        given
    });
}

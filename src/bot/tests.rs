use super::{begin, play};
use crate::adventure::{Command, Deal, Game};
use crate::base::Seed;
use crate::data::GameData;
use crate::world::{World, WorldSpec};
use std::collections::BTreeSet;

fn game(seed: u64) -> Game {
    begin(World::generate(GameData::built_in(), WorldSpec::of(Seed(seed))).unwrap(), None).unwrap()
}

/// The classes take the seeds in turn. A run stops at level 5, which is all that is asked of it here.
#[test]
fn most_of_a_hundred_heroes_reach_level_five() {
    let reaches = |&seed: &u64| {
        let mut game = game(seed);
        play(&mut game, |view| view.clock.turn() < 20_000 && view.sheet.level < 5, |_, _| ()).unwrap();
        game.view().sheet.level >= 5
    };
    let reached = (0..100).filter(reaches).count();
    println!("{reached} of 100 reached level 5");
    assert!(reached >= 70);
}

#[test]
fn the_bot_does_business_in_towns_and_its_commands_replay_exactly() {
    let mut deals = BTreeSet::new();
    for seed in 0..6 {
        let (mut played, mut replay) = (game(seed), game(seed));
        let follow = |_: &Game, command: &Command| {
            if let (Command::Trade(index, _), Some(dialog)) = (command, replay.view().dialog()) {
                deals.extend(match dialog.options[*index].deal {
                    Deal::Buy(..) => Some("buy"),
                    Deal::Sell(_) => Some("sell"),
                    Deal::Accept(_) => Some("work"),
                    Deal::Journey(_) => Some("travel"),
                    Deal::Heal(_) => Some("heal"),
                    _ => None,
                });
            }
            assert!(!matches!(command, Command::Wizard(_)));
            replay.apply(command).unwrap();
        };
        play(&mut played, |view| view.clock.turn() < 30_000, follow).unwrap();
        assert_eq!(played.hash(), replay.hash());
    }
    assert_eq!(deals, ["buy", "heal", "sell", "travel", "work"].into());
}

/// These two can be led round in a circle: in and out of a gate, and up and down the same stairs.
#[test]
fn the_bot_finds_its_way_out_of_a_circle() {
    let data = GameData::built_in();
    for (seed, class) in [(40, "mage"), (32, "warlock")] {
        let class = data.classes.iter().find(|(_, it)| it.id == class).unwrap().0;
        let world = World::generate(data.clone(), WorldSpec::of(Seed(seed))).unwrap();
        let mut game = begin(world, Some(class)).unwrap();
        play(&mut game, |view| view.clock.turn() < 300_000, |_, _| ()).unwrap();
        assert!(game.view().ending().is_some());
    }
}

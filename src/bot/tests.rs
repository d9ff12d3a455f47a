use super::pathing::{Goal, Path};
use super::progress::{LONGEST_HALT, LULL_BEFORE_REPLANNING, Progress, Stall};
use super::{Skill, Style, begin, play};
use crate::adventure::tests::harness::Trial;
use crate::adventure::tests::sieges::{besieged, end_of};
use crate::adventure::{Command, Deal, Game, View, WinningView, Wizard};
use crate::base::Seed;
use crate::campaign::{Relief, What};
use crate::data::{GameData, Inhabitants};
use crate::world::{World, WorldSpec};
use std::collections::BTreeSet;

/// The classes take the seeds in turn.
fn game(seed: u64) -> Game {
    begin(World::generate(GameData::built_in(), WorldSpec::of(Seed(seed))).unwrap(), None).unwrap()
}

/// Plays until `has_succeeded`, and returns whether the hero got there alive within so many turns.
fn succeeds(seed: u64, turns: u64, has_succeeded: impl Fn(View) -> bool) -> bool {
    let mut game = game(seed);
    let outcome = play(
        &mut game,
        Style::default(),
        |view| view.clock.turn() < turns && !has_succeeded(view),
        |_, _| (),
    );
    assert_eq!(outcome.err().map(|stuck| stuck.to_string()), None, "seed {seed}");
    game.view().ending().is_none() && has_succeeded(game.view())
}

#[test]
#[ignore = "long"]
fn nearly_all_of_sixty_heroes_live_to_reach_level_five() {
    let failures: Vec<u64> =
        (0..60).filter(|&seed| !succeeds(seed, 20_000, |view| view.sheet.level >= 5)).collect();
    assert!(failures.len() <= 3, "these seeds did not: {failures:?}");
}

/// That takes finding other dungeons by road, shopping, and beating keepers, none of which level five needs.
#[test]
#[ignore = "long"]
fn most_heroes_and_one_of_every_class_live_to_reach_depth_twenty() {
    let has_got_far = |view: View| {
        let has_killed_keeper =
            || view.bestiary().iter().any(|(species, kills)| species.keeps.is_some() && *kills > 0);
        view.greatest_depth() >= 20 && view.places_visited().count() >= 2 && has_killed_keeper()
    };
    let successes: Vec<u64> = (0..12).filter(|&seed| succeeds(seed, 80_000, has_got_far)).collect();
    let classes: BTreeSet<u64> = successes.iter().map(|seed| seed % 6).collect();
    assert!(successes.len() >= 9 && classes.len() == 6, "only these seeds did: {successes:?}");
}

#[test]
#[ignore = "long"]
fn the_bot_does_business_in_towns_and_its_commands_replay_exactly() {
    let mut deals = BTreeSet::new();
    for seed in 0..6 {
        let mut played = game(seed);
        let mut replay = game(seed);
        let follow = |_: &Game, command: &Command| {
            if let (Command::Trade(index, _), Some(dialog)) = (command, replay.view().dialog()) {
                deals.extend(match dialog.options[*index].deal {
                    Deal::Buy(..) => Some("buy"),
                    Deal::Sell(_) => Some("sell"),
                    Deal::Accept(_) => Some("work"),
                    Deal::Journey(_) => Some("travel"),
                    Deal::Heal(_) => Some("heal"),
                    Deal::Hire(_) => Some("hire"),
                    _ => None,
                });
            }
            assert!(!matches!(command, Command::Wizard(_)));
            replay.apply(command).unwrap();
        };
        play(&mut played, Style::default(), |view| view.clock.turn() < 30_000, follow).unwrap();
        assert_eq!(played.hash(), replay.hash(), "seed {seed}");
    }
    assert_eq!(deals, ["buy", "heal", "hire", "sell", "travel", "work"].into());
}

/// The first stall noticed in a hero at home who is given the commands that `next` chooses, and the turn of it.
fn first_stall(mut next: impl FnMut(View) -> Command) -> (Stall, u64) {
    let mut game = game(1);
    let mut progress = Progress::default();
    for _ in 0..3 * LULL_BEFORE_REPLANNING {
        if let Some(stall) = progress.update(game.view()) {
            return (stall, game.view().clock.turn());
        }
        let command = next(game.view());
        // Somebody in the street may have no room to step aside.
        _ = game.apply(&command);
    }
    panic!("no stall was noticed");
}

#[test]
fn standing_still_and_pacing_are_both_noticed() {
    assert_eq!(first_stall(|_| Command::Wait), (Stall::Halted, LONGEST_HALT + 1));

    let mut path = Path::default();
    let mut side = 1;
    let (stall, turn) = first_stall(|view| {
        let gate = view.place().unwrap().gate(side)[0];
        path.step(view, Goal::Near { pos: gate, reach: 3 }).unwrap_or_else(|| {
            side = (side + 2) % 4;
            Command::Wait
        })
    });
    assert_eq!(stall, Stall::Circling);
    assert!(turn > LULL_BEFORE_REPLANNING);
}

/// The most enemies that were ever beside the hero at once, in a fight with a pack of three.
fn most_faced(skill: Skill) -> usize {
    let map = "##############
               #######......#
               #######.....a#
               #.......@...b#
               #######.....c#
               #######......#
               ##############";
    let mut trial =
        Trial::lab(map, "Health(900)", r#"level: 1, health: 300, blows: [(verb: "bites", damage: "6")]"#);
    trial.set_hunting();
    let mut most = 0;
    let count = |game: &Game, _: &Command| {
        let view = game.view();
        most = most.max(view.threats().filter(|enemy| enemy.pos.steps_to(view.pos) == 1).count());
    };
    let until = trial.turn() + 20;
    play(&mut trial.game, Style { skill, ..Style::default() }, |view| view.clock.turn() < until, count)
        .unwrap();
    most
}

#[test]
fn the_full_bot_meets_a_pack_in_a_corridor_and_the_naive_one_in_the_open() {
    assert_eq!([Skill::Full, Skill::Naive].map(most_faced), [1, 3]);
}

#[test]
fn only_the_full_bot_steps_out_of_a_warned_attack() {
    let spitter = r#"habits: [Rooted], talents: [(text: "spits", one_in: 1, warning: "hawks", power: (Bolt, [Damage(Fire, "1")]))]"#;
    let is_hit = |skill| {
        let mut trial = Trial::lab("@a", "", spitter);
        trial.set_hunting();
        let until = trial.turn() + 4;
        play(
            &mut trial.game,
            Style { skill, ..Style::default() },
            |view| view.clock.turn() < until,
            |_, _| (),
        )
        .unwrap();
        trial.hurt() > 0
    };
    assert_eq!([Skill::Full, Skill::Naive].map(is_hit), [false, true]);
}

#[test]
fn a_bot_that_has_outgrown_a_held_place_wins_it_and_answers_its_elder() {
    for inhabitants in [Inhabitants::Monsters, Inhabitants::Beasts] {
        let (mut trial, place) = Trial::in_held(inhabitants);
        trial.wizard(Wizard::Level(35));
        let goes_on = |view: View| view.clock.turn() < 1000 && view.hero.boons.is_empty();
        play(&mut trial.game, Style::default(), goes_on, |_, _| ()).unwrap();
        assert!(WinningView::of(trial.view()).work_of(trial.world.place(place)).is_some(), "{inhabitants:?}");
    }
}

#[test]
fn a_bot_swears_an_oath_at_a_shrine_unless_it_already_bears_a_burden() {
    let swears = |burden: Option<&str>| {
        let mut trial = Trial::peaceful(1);
        trial.wizard(Wizard::Piece("wayside_shrine".into()));
        if let Some(id) = burden {
            trial.take(id);
        }
        let until = trial.turn() + 20;
        play(&mut trial.game, Style::default(), |view| view.clock.turn() < until, |_, _| ()).unwrap();
        trial.keepsakes().iter().any(|(id, _)| *id == "oath_bare_head")
    };
    assert_eq!([None, Some("limp")].map(swears), [true, false]);
}

#[test]
fn a_bot_in_a_besieged_place_joins_the_guards_and_lifts_the_siege() {
    for seed in 0..3 {
        let (mut trial, siege) = besieged(seed);
        trial.wizard(Wizard::Level(30));
        trial.goto(trial.world.place(siege.place).layout.meeting_point);
        let until = trial.turn() + 500;
        play(&mut trial.game, Style::default(), |view| view.clock.turn() < until, |_, _| ()).unwrap();
        let end = end_of(&trial, siege);
        let is_won = matches!(end, Some(What::SiegeLifted(Relief::GateHeld | Relief::CaptainSlain)));
        assert!(is_won, "seed {seed}: {end:?}");
    }
}

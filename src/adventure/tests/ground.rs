//! Single steps, and commands that are refused.

use super::harness::Trial;
use crate::adventure::{Command, Refusal, Walk, Wizard};
use crate::base::{Dir, GridPos};
use crate::data::TileKind;

#[test]
fn a_step_over_open_ground_takes_one_turn_whichever_way() {
    let mut trial = Trial::on("@");
    for dir in Dir::ALL {
        let from = trial.pos();
        let turn = trial.turn();
        trial.step(dir);
        assert_eq!((trial.pos(), trial.turn()), (from.step(dir), turn + 1));
    }
}

#[test]
fn mire_and_shallows_are_slow_and_roads_and_woods_are_not() {
    let turns_over = |ground: &str| {
        let mut trial = Trial::on(&format!("@{}", ground.repeat(10)));
        for _ in 0..10 {
            trial.step(Dir::E);
        }
        trial.turn()
    };
    assert_eq!([".", "=", "T"].map(turns_over), [10; 3]);
    assert!(turns_over(",") >= 15 && turns_over("-") >= 15);
}

#[test]
fn rock_walls_and_lava_refuse_a_step() {
    for solid in ["^", "o", "#", "L"] {
        let refusal = Trial::on(&format!("@{solid}")).refusal(Command::Step(Dir::E));
        assert!(matches!(refusal, Refusal::Blocked(_)), "{solid}: {refusal}");
    }
    assert_eq!(Trial::on("@!").refusal(Command::Step(Dir::E)), Refusal::Lava);
}

#[test]
fn a_villager_changes_places_with_the_hero() {
    let mut trial = Trial::on("####\n#@a#\n####");
    let villager = trial.spawn("villager", trial.mark('a'));
    trial.step(Dir::E);
    assert_eq!((trial.pos(), trial.pos_of(villager)), (trial.mark('a'), trial.mark('@')));
}

#[test]
fn the_worlds_edge_is_open_sea_and_the_hero_is_told_why_it_cannot_be_passed() {
    let mut trial = Trial::peaceful(1);
    let last = trial.world.bounds().w - 1;
    let edges = [(900, 0), (last, 0), (last, 900), (last, last), (900, last), (0, last), (0, 900), (0, 0)];
    for (edge, outward) in edges.map(GridPos::from).into_iter().zip(Dir::ALL) {
        trial.goto(edge);
        assert_eq!(trial.pos(), edge);
        let refusal = trial.refusal(Command::Step(outward));
        assert_eq!(refusal, Refusal::WorldsEdge);
        assert!(refusal.to_string().contains("sea"));
        assert_eq!(trial.view().tile(edge.step(outward)).map(|tile| tile.kind), Some(TileKind::Deep));
        assert_eq!(Walk::to(trial.view(), edge.step(outward)).err(), Some(Refusal::OutsideWorld));
        assert_eq!(trial.copy().hash(), trial.hash());
    }
}

#[test]
fn a_thing_thrown_past_the_worlds_edge_falls_short_and_the_game_still_loads() {
    let mut trial = Trial::peaceful(1);
    let edge = GridPos::new(0, 900);
    trial.goto(edge.offset(1, 0));
    let javelin = trial.give("javelin", 1);
    trial.game.apply(&Command::Throw(javelin, edge.offset(-3, 0))).unwrap();
    assert!(trial.game.state.surface.piles.contains_key(&edge));
    assert_eq!(trial.copy().hash(), trial.hash());
}

#[test]
fn commands_that_make_no_sense_here_are_refused_and_change_nothing() {
    let mut trial = Trial::on("@");
    assert_eq!(trial.refusal(Command::Leave), Refusal::NotInside);
    assert_eq!(trial.refusal(Command::Choose(0)), Refusal::NotInside);
    assert_eq!(trial.refusal(Command::Descend), Refusal::NoWayDown);
    for outside in [(-1, 0), (0, 2064), (i32::MAX, i32::MIN)] {
        assert_eq!(trial.refusal(Command::Wizard(Wizard::Goto(outside.into()))), Refusal::OutsideWorld);
    }
}

#[test]
fn an_ordinary_hero_has_no_wizard_commands() {
    let mut trial = Trial::ordinary(1);
    let near = trial.pos().offset(1, 0);
    for wish in [Wizard::Goto(near), Wizard::Gold(1), Wizard::Hurt(1), Wizard::Time(1), Wizard::Peace] {
        assert_eq!(trial.refusal(Command::Wizard(wish)), Refusal::NotWizard);
    }
}

#[test]
fn the_dead_do_nothing() {
    let mut trial = Trial::on("@");
    trial.wizard(Wizard::Hurt(u32::MAX));
    for command in [Command::Wait, Command::Step(Dir::N), Command::Wizard(Wizard::Gold(1))] {
        assert_eq!(trial.refusal(command), Refusal::Dead);
    }
}

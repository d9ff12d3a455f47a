//! Pushes that hurt, and barrels, braziers and doors.

use super::harness::Trial;
use super::laboratory::said;
use crate::adventure::{Command, Mood, Outcome, Refusal, Wizard};
use crate::base::{Dir, GridPos};
use crate::data::TileKind;

const PUSH: &str = "(Bolt, [Push(2)])";

fn kick(trial: &mut Trial, mark: char) -> String {
    said(&trial.apply(Command::Kick(trial.mark(mark))).unwrap())
}

#[test]
fn a_push_hurts_only_when_something_stops_it_and_its_preview_is_exact() {
    let mut wounds = Vec::new();
    for map in ["@a.x#", "@a.x", "@ax~", "@ax#", "@axb", "@aiiix#", "@ax!"] {
        let mut trial = Trial::ground(map);
        let foreseen = trial.prospect(PUSH, 'a').outcomes;
        trial.aim(PUSH, 'a');
        let wound = trial.wounds()[0];
        assert_eq!(trial.subject(0).pos(), trial.mark('x'), "{map}");
        assert!(
            matches!(foreseen[..], [Outcome::Pushed { to, damage, .. }] if to == trial.mark('x') && damage == wound),
            "{map}: {foreseen:?}, but {wound}"
        );
        assert!(trial.wounds().iter().all(|&other| other == wound), "{map}");
        wounds.push(wound);
    }
    let slam = wounds[3];
    assert!(slam > 0 && wounds[6] > slam);
    assert_eq!(wounds[..6], [0, 0, 0, slam, slam, slam]);
}

#[test]
fn a_push_ends_in_a_web_and_burns_in_a_fire() {
    let mut trial = Trial::ground("@a*.");
    trial.aim(PUSH, 'a');
    assert_eq!(trial.subject(0).pos(), trial.mark('*'));
    let mut trial = Trial::ground("@a.f");
    assert!(trial.aim(PUSH, 'a').contains("from the fire"));
}

#[test]
fn a_trigger_answers_a_slam() {
    let mut trial = Trial::lab("@a#", r#"Trigger((when: Slams, then: (Smite, [Lay("oil")])))"#, "");
    assert!(trial.aim(PUSH, 'a').contains("slams into the town wall"));
    assert_eq!(trial.grids_of("oil"), [trial.mark('a')]);
}

#[test]
fn a_flaming_weapon_lights_the_oil_under_its_victim() {
    let mut trial = Trial::lab("@a", "Brand(Fire)", "");
    trial.lay("oil", trial.mark('a'));
    trial.strike(1, Mood::Asleep);
    assert_eq!(trial.hazards_at(trial.mark('a')), "fire");
}

#[test]
fn a_perk_keeps_its_hazard_off() {
    let mut trial = Trial::lab("@", r#"Unharmed("fire")"#, "");
    trial.lay("fire", trial.pos());
    trial.wait(3);
    assert_eq!(trial.hurt(), 0);
}

#[test]
fn a_step_shoves_a_barrel_and_a_kick_rolls_it_until_it_breaks() {
    let mut trial = Trial::ground("@Ox...a");
    trial.step(Dir::E);
    assert_eq!(
        [trial.kind(trial.mark('O')), trial.kind(trial.mark('x'))],
        [TileKind::Open, TileKind::Fixture]
    );
    let mut trial = Trial::ground("@O...a");
    assert!(trial.view().hazards().kick_prospect(trial.mark('O')).outcomes.len() == 3);
    assert!(kick(&mut trial, 'O').contains("bursts"));
    assert!(trial.wounds()[0] > 0 && trial.hazards_at(trial.mark('a')) == "oil");
    assert_eq!(trial.refusal(Command::Kick(trial.mark('O'))), Refusal::NothingToKick);
}

#[test]
fn kegs_set_each_other_off_and_a_kick_that_would_catch_the_hero_asks_first() {
    let mut trial = Trial::ground("@...P.P.a");
    let at = trial.pos().offset(4, 0);
    let knife = trial.give("throwing_knife", 1);
    let text = said(&trial.apply(Command::Throw(knife, at)).unwrap());
    assert_eq!((text.matches("blows up").count(), trial.hurt()), (2, 0), "{text}");
    assert!(trial.wounds()[0] > 0);

    let mut trial = Trial::ground("@P#");
    let command = Command::Kick(trial.mark('P'));
    assert_eq!(trial.refusal(command.clone()), Refusal::WouldBeCaught);
    assert!(said(&trial.apply(Command::Insist(command.into())).unwrap()).contains("from a powder keg"));
}

#[test]
fn a_brazier_tips_away_from_the_hero_and_lights_the_oil() {
    let mut trial = Trial::ground("@B.%%%%x");
    assert!(matches!(trial.refusal(Command::Step(Dir::E)), Refusal::Blocked(_)));
    kick(&mut trial, 'B');
    assert_eq!(trial.row(7), ["fire", "fire", "fire", "fire", "fire", "fire", ""]);
    assert_eq!(trial.hurt(), 0);
}

#[test]
fn a_footpad_kicks_a_barrel_that_is_in_line() {
    let mut trial = Trial::ground("@....Ox");
    trial.spawn("footpad", trial.mark('x'));
    trial.set_hunting();
    let text = said(&trial.apply(Command::Wait).unwrap());
    assert!(
        text.contains("The footpad kicks the barrel of oil") && trial.hazards_at(trial.pos()) == "oil",
        "{text}"
    );
}

#[test]
fn a_door_that_is_kicked_shut_stays_so_through_a_reload_and_costs_a_pursuer_its_turn() {
    let mut trial = Trial::peaceful(1);
    trial.toughen();
    trial.wizard(Wizard::Delve("barrow".into(), 1));
    let plain_door = trial.world.data.generator.parts.dungeon_door.id();
    let is_crossed = |&door: &GridPos| {
        trial.game.map.tiles[door].feature == Some(plain_door)
            && [Dir::W, Dir::E].iter().all(|&dir| trial.kind(door.step(dir)) == TileKind::Open)
    };
    let door = trial.window().grids().find(is_crossed).unwrap();
    trial.stand_on(door.step(Dir::W));
    trial.step(Dir::E);
    trial.step(Dir::E);
    trial.apply(Command::Kick(door)).unwrap();
    assert_eq!([trial.kind(door), trial.copy().kind(door)], [TileKind::Gate; 2]);

    let pursuer = trial.spawn("goblin", door.step(Dir::W));
    trial.set_hunting();
    trial.wait(1);
    assert_eq!((trial.kind(door), trial.pos_of(pursuer)), (TileKind::Open, door.step(Dir::W)));
}

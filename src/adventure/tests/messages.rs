//! What the log says.

use super::harness::{Trial, seeds};
use super::laboratory::said;
use crate::adventure::event::HeroEvent;
use crate::adventure::{Command, Event, Message, Target, Wizard};
use crate::base::Dir;

/// The health that each line of the log says the hero lost. It must name the number.
fn losses_told(messages: &[Message]) -> i32 {
    let mut total = 0;
    for (index, message) in messages.iter().enumerate() {
        let Message::Event(event) = message else { continue };
        let lost = match **event {
            Event::Damaged(ref hit) if hit.victim.is_hero() && hit.amount > 0 => hit.amount,
            Event::Hero(HeroEvent::FullHealthFell { lost }) => lost,
            _ => continue,
        };
        let line = said(&messages[index + 1..][..1]);
        assert!(line.contains(&format!(" {lost}")), "{event:?} was told as {line:?}");
        total += lost;
    }
    total
}

#[test]
fn every_loss_of_health_is_in_the_log_with_its_number() {
    let mut total = 0;
    for (seed, (dungeon, depth)) in seeds(3).zip([("barrow", 3), ("tomb", 20), ("keep", 36), ("throne", 58)])
    {
        let mut trial = Trial::lively(seed);
        trial.delve(dungeon, depth);
        trial.wizard(Wizard::Level(40));
        let world = trial.world.clone();
        let natives =
            world.data.species.iter().filter(|(_, it)| it.dungeons.iter().any(|home| home.name() == dungeon));
        for (_, species) in natives {
            trial.keep_only(|_| false);
            trial.wizard(Wizard::Spawn(species.id.clone()));
            trial.set_hunting();
            for _ in 0..8 {
                trial.wizard(Wizard::Heal);
                let before = trial.view().health;
                let Ok(messages) = trial.apply(Command::Wait) else { break };
                let lost = before - trial.view().health;
                assert!(losses_told(&messages) >= lost, "{} took {lost}: {}", species.id, said(&messages));
                total += lost;
                trial.game.state.ending = None;
            }
        }
    }
    assert!(total > 1000, "{total}");
}

#[test]
fn an_arrow_a_gaze_and_poison_each_name_their_cause() {
    let mut trial = Trial::lab("@.a", "", "habits: [Rooted]");
    assert_eq!(trial.suffer(r#"Damage(Fire, "5")"#), "You take 5 fire damage from the subject.");
    assert_eq!(trial.suffer(r#"Leech("2")"#), "You lose 2 health to the subject.");
    trial.undergo(r#"Inflict(Poisoned, "20")"#);
    let log = trial.log_of_waiting(10);
    assert!(log.contains("You lose 1 health to poison."), "{log}");
}

#[test]
fn numbers_and_verbs_agree() {
    let mut trial = Trial::lab("@", "", "");
    assert_eq!(
        trial.undergo("DrainStat(Wits), DrainStat(Might)"),
        "Your wits are drained. Your might is drained."
    );
    let spyglass = trial.give("spyglass", 1);
    trial.apply(Command::Use(spyglass, Target::Nothing)).unwrap();
    trial.hero_mut().pack[spyglass].ready_at = trial.turn() + 1;
    assert_eq!(
        trial.refusal(Command::Use(spyglass, Target::Nothing)).to_string(),
        "It will be ready again in 1 turn."
    );
}

#[test]
fn crossing_between_the_surface_and_a_dungeon_cancels_a_recall() {
    let mut trial = Trial::peaceful(7);
    trial.delve("throne", 55);
    trial.delve("barrow", 1);
    for (stairs, depth) in [(Command::Ascend, None), (Command::Descend, Some(1))] {
        let scroll = trial.give("scroll_recall", 1);
        trial.apply(Command::Use(scroll, Target::Nothing)).unwrap();
        assert!(said(&trial.apply(stairs).unwrap()).contains("your recall comes to nothing"));
        trial.wait(30);
        assert_eq!(trial.view().floor().map(|floor| floor.depth), depth);
    }
}

#[test]
fn an_unseen_attacker_is_not_named() {
    let mut trial = Trial::lab("@.......a", "", "habits: [Rooted]");
    trial.undergo(r#"Inflict(Blind, "50")"#);
    trial.step(Dir::N);
    assert_eq!(trial.suffer(r#"Damage(Cold, "3")"#), "You take 3 cold damage from something.");
}

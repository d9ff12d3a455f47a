//! Talking, and dealing with an enemy about.

use super::harness::Trial;
use crate::adventure::event::CreatureEvent;
use crate::adventure::town::rumours::{Remark, Silence};
use crate::adventure::{Command, Event, Refusal, Wizard};

/// What the creature that the hero would talk to does about it.
fn response(trial: &mut Trial) -> CreatureEvent {
    let listener = trial.view().nearest_listener().unwrap();
    let events = trial.game.apply(&Command::Talk(listener)).unwrap();
    let Some(Event::Creature(_, response)) = events.first() else { panic!("no response in {events:?}") };
    response.clone()
}

#[test]
fn every_species_responds_to_being_spoken_to() {
    let mut trial = Trial::on("@a");
    trial.toughen();
    let data = trial.world.data.clone();
    for (_, species) in data.species.iter() {
        trial.wizard(Wizard::Peace);
        trial.wizard(Wizard::Heal);
        let id = trial.spawn(&species.id, trial.mark('a'));
        // It gets no turn in which to move the hero, or to harm them.
        trial.game.state.actors[id].acts_at =
            trial.game.state.clock.ticks() + crate::adventure::clock::Ticks::DAY;
        let response = response(&mut trial);
        match species.id.as_str() {
            "plumach" => assert!(matches!(
                response,
                CreatureEvent::Spoke(Remark::KeepsToItself | Remark::SendsOn { .. })
            )),
            "wolf" => assert_eq!(response, CreatureEvent::GaveNoAnswer(Silence::Unfriendly)),
            "hare" => assert_eq!(response, CreatureEvent::GaveNoAnswer(Silence::Speechless)),
            id => {
                assert!(matches!(response, CreatureEvent::Spoke(_) | CreatureEvent::GaveNoAnswer(_)), "{id}")
            }
        }
    }
}

#[test]
fn talk_goes_to_someone_who_would_answer_before_a_nearer_animal_and_never_to_empty_ground() {
    let mut trial = Trial::on("@a..b");
    assert_eq!(trial.refusal(Command::Talk(trial.mark('a'))), Refusal::Nobody);
    trial.spawn("hare", trial.mark('a'));
    trial.spawn("plumach", trial.mark('b'));
    assert_eq!(trial.view().nearest_listener(), Some(trial.mark('b')));
}

#[test]
fn a_deal_takes_a_turn_only_with_an_enemy_about_and_the_shop_stays_open() {
    let mut trial = Trial::inside("general_store");
    trial.toughen();
    let start = trial.turn();
    trial.choose("Buy");
    assert_eq!(trial.turn(), start);

    trial.wizard(Wizard::Spawn("wolf".into()));
    assert!(trial.view().dialog().unwrap().is_under_threat);
    for deals in 1..=3 {
        trial.choose("Buy");
        assert_eq!(trial.turn(), start + deals);
    }
}

#[test]
fn a_hero_killed_at_the_counter_is_no_longer_shopping() {
    let mut trial = Trial::inside("general_store");
    trial.wizard(Wizard::Spawn("wolf".into()));
    trial.wizard(Wizard::Hurt(trial.view().health as u32 - 1));
    for _ in 0..50 {
        if trial.view().ending().is_none() {
            trial.choose("Buy");
        }
    }
    assert!(trial.view().ending().is_some() && trial.view().dialog().is_none());
}

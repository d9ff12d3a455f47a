//! Triggers, as data can write them for a creature or for the hero.

use super::harness::Trial;
use super::laboratory::said;
use crate::adventure::{Command, Mood};
use crate::base::Dir;
use crate::data::Status;

const BITES: &str = r#"blows: [(verb: "bites", damage: "1")]"#;

#[test]
fn each_occasion_sets_off_its_own_trigger_and_no_other() {
    type Occasion = fn(&mut Trial) -> String;
    let fight: Occasion = |trial| (0..30).map(|_| said(&trial.step(Dir::E))).collect();
    let occasions: [(&str, Occasion); 6] = [
        ("Turn", |trial| said(&trial.apply(Command::Wait).unwrap())),
        ("Hits", |trial| (0..30).map(|_| said(&trial.apply(Command::Wait).unwrap())).collect()),
        ("Struck", fight),
        ("BadlyHurt", |trial| trial.wound(trial.subject(0).id, 300)),
        ("Kills", |trial| trial.suffer(r#"Damage(Fire, "65000")"#)),
        ("Dies", |trial| trial.kill_subject(0)),
    ];
    for (when, occasion) in occasions {
        let trigger = format!(r#"{BITES}, triggers: [(when: {when}, then: (Oneself, []), text: "howls")]"#);
        let mut trial = Trial::lab("@a", "", &trigger);
        trial.toughen();
        trial.set_hunting();
        assert!(!trial.wound(trial.subject(0).id, 1).contains("howls"), "{when}");
        assert!(occasion(&mut trial).contains("The subject howls."), "{when}");
    }
}

#[test]
fn the_heros_trigger_reaches_the_other_party_as_often_as_it_says() {
    let perk = r#"Trigger((when: Hits, if: [OneIn(4)], then: (Smite, [Damage(Fire, "100")])))"#;
    let mut trial = Trial::lab("@a", perk, "");
    let mean = trial.strike(1000, Mood::Asleep);
    assert!((24.0..34.0).contains(&mean), "{mean}");
}

#[test]
fn a_long_chain_of_explosions_runs_to_its_end() {
    let mut trial = Trial::lab("@..a", "", r#"habits: [Explodes((Burst(1), [Damage(Fire, "999")]))]"#);
    for step in 1..60 {
        trial.spawn("subject", trial.mark('a').offset(step, 0));
    }
    trial.kill_subject(0);
    assert_eq!(trial.creatures(), []);
}

#[test]
fn triggers_that_feed_each_other_come_to_a_stop() {
    let feud = r#"triggers: [(when: BadlyHurt, then: (Smite, [Mend(100), Damage(Fire, "300")]))]"#;
    let mut trial = Trial::lab("@..ab", "", feud);
    trial.subject_mut(0).faction = Some(crate::data::Faction::Law);
    let at = crate::adventure::Target::Grid(trial.mark('b'));
    let log = trial.use_power(trial.subject(0).id, r#"(Smite, [Damage(Fire, "300")])"#, at);
    assert!((500..1100).contains(&log.matches("takes 300").count()));
    assert_eq!(said(&trial.act(|_| {})), "");
}

#[test]
fn a_split_half_does_not_split_again() {
    let mut trial = Trial::lab("@a", "", "habits: [Splits, Rooted]");
    while trial.creatures().len() == 1 {
        trial.step(Dir::E);
    }
    trial.kill_subject(0);
    let half = trial.subject(0).id;
    trial.game.state.actors.move_to(half, trial.mark('a'));
    while trial.creatures().len() == 1 {
        trial.step(Dir::E);
    }
    assert_eq!(trial.creatures(), []);
}

#[test]
fn a_frenzy_lasts_twenty_turns() {
    let mut trial = Trial::lab("@..a", "", "habits: [Frenzies, Rooted]");
    trial.wound(trial.subject(0).id, 300);
    assert_eq!(trial.subject(0).statuses.turns_left(Status::Hasted), 20);
}

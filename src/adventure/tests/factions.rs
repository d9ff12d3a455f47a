//! Actors who fight each other, and who is credited.

use super::harness::Trial;
use super::laboratory::said;
use crate::adventure::actors::Controller;
use crate::adventure::{ActorId, Command, Mood, Refusal, Wizard};
use crate::base::Dir;
use crate::data::Faction;

/// The subject is a guard of the law.
const GUARD: &str = r#"faction: Law, kin: Folk, health: 100, blows: [(verb: "spears", damage: "2d6")]"#;
/// The hero is in a cell that nothing can enter, and sees out over its low wall.
const STANDS: &str = "ooo.......
                      o@o.a...w.
                      ooo.......";

fn is_alive(trial: &Trial, id: ActorId) -> bool {
    trial.living().any(|creature| creature.id == id)
}

/// Waits until one of the two is dead. Returns all that was said.
#[track_caller]
fn watch_fight(trial: &mut Trial, fighters: [ActorId; 2]) -> String {
    let mut log = String::new();
    for _ in 0..300 {
        log += &said(&trial.apply(Command::Wait).unwrap());
        if !fighters.iter().all(|&id| is_alive(trial, id)) {
            return log;
        }
    }
    panic!("nobody died: {log}");
}

#[test]
fn two_creatures_of_different_factions_fight_to_the_death_while_the_hero_watches() {
    let mut trial = Trial::lab(STANDS, "", GUARD);
    let guard = trial.subject(0).id;
    let wolf = trial.spawn("wolf", trial.mark('w'));
    let log = watch_fight(&mut trial, [guard, wolf]);

    assert!(
        log.contains("The subject spears the grey wolf for")
            && log.contains("The grey wolf bites the subject for"),
        "{log}"
    );
    assert!(
        log.contains("The subject kills the grey wolf.") || log.contains("The grey wolf kills the subject."),
        "{log}"
    );
    assert_eq!(trial.creatures().len(), 1);
    assert_eq!((trial.pos(), trial.hurt(), trial.hero().experience), (trial.mark('@'), 0, 0));
    assert!(trial.view().bestiary().iter().all(|(_, kills)| *kills == 0));
}

#[test]
fn a_fight_out_of_the_heros_sight_goes_on_and_is_not_told() {
    let mut trial = Trial::lab(&STANDS.replace('o', "#"), "", GUARD);
    let fighters = [trial.subject(0).id, trial.spawn("wolf", trial.mark('w'))];
    assert_eq!(watch_fight(&mut trial, fighters), "");
}

#[test]
fn a_fight_between_creatures_goes_the_same_way_after_a_reload() {
    let mut trial = Trial::lab("@", "", GUARD);
    trial.toughen();
    trial.goto(trial.world.home().layout.meeting_point);
    trial.keep_only(|_| false);
    for species in ["subject", "wolf", "subject", "wolf"] {
        trial.wizard(Wizard::Spawn(species.into()));
    }
    let mut log = String::new();
    for _ in 0..20 {
        let mut resumed = trial.copy();
        let messages = trial.apply(Command::Wait).unwrap();
        assert_eq!(resumed.apply(Command::Wait).unwrap(), messages);
        assert_eq!(resumed.hash(), trial.hash());
        log += &said(&messages);
    }
    assert!(log.contains("spears the grey wolf"), "{log}");
}

#[test]
fn creatures_see_for_themselves_and_a_wall_keeps_them_apart() {
    let mut trial = Trial::lab("###.###.###\n#@#.#a#.#w#\n###.###.###", "", GUARD);
    trial.spawn("wolf", trial.mark('w'));
    trial.wait(30);
    assert!(trial.living().all(|creature| creature.is_unwary()));
}

#[test]
fn factions_that_are_not_enemies_and_folk_who_do_not_fight_are_left_alone() {
    for fields in ["kin: Goblin", "temper: Peaceful", "temper: Shy", "temper: Wary"] {
        let mut trial = Trial::lab("###.####\n#@#.#aw#\n###.####", "", fields);
        trial.spawn("wolf", trial.mark('w'));
        trial.wait(30);
        assert_eq!(trial.wounds(), [0, 0], "{fields}");
    }
}

#[test]
fn abilities_are_aimed_at_a_creatures_own_target() {
    let archer = r#"faction: Law, habits: [Rooted], talents: [(text: "shoots", one_in: 1, power: (Bolt, [Damage(Fire, "3")]))]"#;
    let mut trial = Trial::lab(&STANDS.replace(".w.", "ow."), "", archer);
    let fighters = [trial.subject(0).id, trial.spawn("wolf", trial.mark('w'))];
    let log = watch_fight(&mut trial, fighters);
    assert!(log.contains("The subject shoots. The grey wolf takes 3.") && trial.hurt() == 0, "{log}");
}

#[test]
fn a_guard_leaves_the_hero_alone_until_struck_and_the_hero_is_asked_first() {
    let mut trial = Trial::lab("####\n#@a#\n####", "", &GUARD.replace("100", "1000"));
    trial.toughen();
    trial.wait(20);
    assert_eq!(trial.hurt(), 0);
    assert!(matches!(trial.refusal(Command::Step(Dir::E)), Refusal::WouldAnger(_)));
    trial.apply(Command::Insist(Command::Step(Dir::E).into())).unwrap();
    assert!((0..20).any(|_| said(&trial.apply(Command::Wait).unwrap()).contains("spears you")));
}

#[test]
fn an_ally_follows_changes_places_fights_and_earns_the_hero_experience() {
    let mut trial = Trial::lab("@a", "", &GUARD.replace("100", "1000"));
    trial.toughen();
    let ally = trial.subject_mut(0);
    ally.faction = Some(Faction::Hero);
    ally.controller = Controller::Follower;
    let ally = ally.id;
    for _ in 0..8 {
        trial.step(Dir::E);
    }
    assert!(trial.pos_of(ally).steps_to(trial.pos()) <= 2 && trial.wounds() == [0]);
    let wolf = trial.spawn("wolf", trial.pos().offset(-6, 0));
    watch_fight(&mut trial, [ally, wolf]);
    assert!(is_alive(&trial, ally) && trial.hero().experience > 0);
}

#[test]
fn a_kill_by_a_monsters_blast_is_not_the_heros() {
    let bomb = r#"habits: [Explodes((Burst(1), [Damage(Fire, "999")]))]"#;
    let experience_for = |map| {
        let mut trial = Trial::lab(map, "", bomb);
        let log = trial.kill_subject(0);
        assert!(trial.creatures().is_empty(), "{log}");
        (
            trial.hero().experience,
            trial
                .view()
                .kills_of(&trial.world.data.species[trial.world.data.species.find("subject").unwrap()]),
        )
    };
    assert_eq!(experience_for("@..abc"), experience_for("@..a"));
}

#[test]
fn a_death_by_poison_is_credited_to_the_poisoner() {
    for is_hero in [true, false] {
        let mut trial = Trial::lab("@..ab", "", "level: 1, habits: [Rooted]");
        let victim = trial.subject(1).id;
        let user = if is_hero { crate::adventure::HERO } else { trial.subject(0).id };
        trial.subject_mut(0).faction = Some(Faction::Law);
        while is_alive(&trial, victim) {
            let at = crate::adventure::Target::Grid(trial.pos_of(victim));
            trial.use_power(user, r#"(Smite, [Inflict(Poisoned, "99")])"#, at);
            trial.wait(1);
        }
        assert_eq!(trial.hero().experience > 0, is_hero);
    }
}

#[test]
fn a_creature_knows_where_the_traps_are_but_can_be_pushed_into_one() {
    let with_pit = |map| {
        let mut trial = Trial::lab(map, "", "level: 1, health: 10");
        trial.set_known_pit(trial.mark('x'));
        trial
    };
    let mut trial = with_pit("######\n#@.xa#\n######");
    trial.set_hunting();
    trial.wait(4);
    assert_eq!((trial.subject(0).pos().steps_to(trial.pos()), trial.view().traps().count()), (1, 1));

    let mut trial = with_pit("@ax#");
    trial.subject_mut(0).mood = Mood::Asleep;
    assert_eq!(trial.aim("(Bolt, [Push(3)])", 'a'), "The subject sets off a pit. The subject dies.");
    assert!(trial.hero().experience > 0 && trial.view().traps().count() == 0);
}

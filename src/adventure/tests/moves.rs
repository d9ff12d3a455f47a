//! Moves, and the talents that change a rule, each on a small map.

use super::harness::Trial;
use super::laboratory::said;
use crate::adventure::combat::Source;
use crate::adventure::combat::damage::damage;
use crate::adventure::live_map::LiveMap;
use crate::adventure::powers::Cause;
use crate::adventure::{Command, HERO, Mood, Refusal, TalentView, Target, Wizard};
use crate::base::Dir;
use crate::data::{GameData, Status};

const BITES: &str = r#"blows: [(verb: "bites", damage: "10")]"#;
const STILL: &str = "habits: [Rooted]";

/// A hero with these talents and hunting subjects.
fn arena(map: &str, talents: &[&str], fields: &str) -> Trial {
    let mut trial = Trial::lab(map, "", fields);
    trial.teach(talents);
    trial.toughen();
    trial.set_hunting();
    trial
}

impl Trial {
    fn move_at(&self, talent: &str, mark: char) -> Command {
        Command::Perform(talent.into(), Target::Grid(self.mark(mark)))
    }

    #[track_caller]
    fn perform(&mut self, talent: &str, mark: char) -> String {
        said(&self.apply(self.move_at(talent, mark)).unwrap())
    }

    #[track_caller]
    fn perform_alone(&mut self, talent: &str) -> String {
        said(&self.apply(Command::Perform(talent.into(), Target::Nothing)).unwrap())
    }

    fn ready_in(&self, talent: &str) -> u64 {
        TalentView::of(self.view()).ready_in(self.world.data.talents.find(talent).unwrap())
    }

    /// The damage of a fixed 100 to the first subject.
    fn dealt(&mut self) -> i32 {
        let before = self.wounds()[0];
        let victim = self.subject(0).id;
        self.act(|cx| damage(cx, &Cause::by(cx.read(), HERO, Source::Reaction), victim, None, 100));
        self.wounds()[0] - before
    }
}

#[test]
fn a_charge_runs_up_strikes_and_then_cools_down() {
    let mut trial = arena("@..xa", &["charge"], STILL);
    trial.perform("charge", 'a');
    assert_eq!(trial.pos(), trial.mark('x'));
    assert!(trial.wounds()[0] > 0);
    assert_eq!(trial.refusal(trial.move_at("charge", 'a')), Refusal::NotReady(9));
    trial.wait(9);
    trial.perform("charge", 'a');
}

#[test]
fn a_move_that_would_do_nothing_is_refused() {
    let mut trial = arena("b@..x..a", &["charge", "leapfrog", "short_cut", "skewer"], STILL);
    assert_eq!(trial.refusal(trial.move_at("charge", 'a')), Refusal::OutOfReach);
    assert_eq!(trial.refusal(trial.move_at("charge", 'x')), Refusal::NoTarget);
    assert_eq!(trial.refusal(trial.move_at("skewer", 'a')), Refusal::NothingToShoot);
    assert_eq!(trial.refusal(trial.move_at("reap", 'b')), Refusal::UnknownMove);
    trial.undergo(r#"Inflict(Held, "5")"#);
    assert_eq!(trial.refusal(trial.move_at("short_cut", 'x')), Refusal::Hindered("held fast".into()));

    let mut trial = arena("####\n.@a#\n####", &["leapfrog"], STILL);
    assert_eq!(trial.refusal(trial.move_at("leapfrog", 'a')), Refusal::NoRoom);
}

#[test]
fn leaps_vaults_swaps_and_recoils_end_where_they_say() {
    for (map, talent, at) in [
        ("@.!!.x.a", "short_cut", 'x'),
        ("@..xa", "into_the_thick", 'a'),
        ("@ax", "leapfrog", 'a'),
        ("x..@a", "parting_shot", 'a'),
        ("#x@a", "parting_shot", 'a'),
    ] {
        let mut trial = arena(map, &[talent], STILL);
        trial.wizard(Wizard::Give("javelin".into(), 1));
        trial.perform(talent, at);
        assert_eq!(trial.pos(), trial.mark('x'), "{talent}");
    }
    let mut trial = arena("@a", &["after_you"], "");
    let turn = trial.turn();
    trial.perform("after_you", 'a');
    assert_eq!((trial.pos(), trial.subject(0).pos(), trial.turn()), (trial.mark('a'), trial.mark('@'), turn));
}

#[test]
fn a_parry_stops_every_blow_of_one_turn_and_answers_each() {
    let mut trial = arena("a@b", &["parry"], BITES);
    trial.perform_alone("parry");
    assert_eq!(trial.hurt(), 0);
    let answered = trial.wounds();
    assert!(answered.iter().all(|&wound| wound > 0), "{answered:?}");
    assert!(trial.be_struck(20) > 0);
    assert_eq!(trial.wounds(), answered);
}

#[test]
fn a_stagger_spoils_a_warned_attack_and_costs_turns() {
    let breath = r#"talents: [(power: (Cone(3), [Damage(Fire, "50")]), one_in: 1, text: "breathes", warning: "inhales")]"#;
    let mut trial = arena("@a", &["pommel"], breath);
    assert!(said(&trial.apply(Command::Wait).unwrap()).contains("inhales"));
    assert!(trial.perform("pommel", 'a').contains("its attack is spoilt"));
    assert_eq!(said(&trial.apply(Command::Wait).unwrap()), "");
    assert!(said(&trial.apply(Command::Wait).unwrap()).contains("inhales"));
    assert_eq!(trial.hurt(), 0);
}

#[test]
fn a_feint_leaves_its_victim_unwary_for_the_next_blow() {
    let mut trial = arena("@a", &["feint"], BITES);
    trial.perform("feint", 'a');
    assert_eq!((trial.subject(0).mood, trial.hurt()), (Mood::Idle, 0));
}

#[test]
fn finishing_kills_only_the_badly_hurt_and_is_then_ready_again() {
    let mut trial = arena("a@b", &["finish"], STILL);
    trial.subject_mut(0).health = 120;
    trial.perform("finish", 'a');
    assert_eq!((trial.creatures().len(), trial.ready_in("finish")), (1, 0));
    trial.perform("finish", 'b');
    assert_eq!((trial.creatures().len(), trial.ready_in("finish")), (1, 11));
}

#[test]
fn the_warriors_paths_each_want_their_own_ground() {
    let corridor = "#####\n..@a.\n#####";
    let crowd = ".....\n.b@a.\n.....";
    let dealt = |map, path| arena(map, &[path], STILL).dealt();
    assert_eq!([dealt(corridor, "reaver"), dealt(crowd, "reaver")], [65, 100]);
    assert_eq!([dealt(corridor, "wrecker"), dealt(crowd, "wrecker")], [120, 100]);

    let mut trial = arena("####\n.@.a\n####", &["bulwark"], STILL);
    let burn = |trial: &mut Trial| trial.suffer(r#"Damage(Fire, "100")"#);
    trial.step(Dir::W);
    assert!(burn(&mut trial).contains("You take 100"));
    trial.wait(1);
    assert!(burn(&mut trial).contains("You take 45"));
}

#[test]
fn a_buff_ends_after_its_turns_or_on_its_occasion() {
    for (steps, waits, is_left) in [(0, 9, true), (0, 10, false), (1, 0, false)] {
        let mut trial = arena("@", &["dig_in"], "");
        trial.perform_alone("dig_in");
        trial.wait(waits);
        for _ in 0..steps {
            trial.step(Dir::E);
        }
        assert_eq!(trial.copy().sheet().traits.thorns > 0, is_left, "{steps} steps, {waits} waits");
    }
}

#[test]
fn a_set_point_meets_only_what_walks_up_to_a_hero_who_stands_still() {
    for (first, is_struck) in [(Command::Wait, true), (Command::Step(Dir::E), false)] {
        let mut trial = arena("@", &["set_point"], "");
        trial.wait(2);
        trial.spawn("subject", trial.pos().offset(if is_struck { 2 } else { 3 }, 0));
        trial.set_hunting();
        trial.apply(first).unwrap();
        assert_eq!((trial.subject(0).pos().steps_to(trial.pos()), trial.wounds()[0] > 0), (1, is_struck));
    }
}

#[test]
fn death_is_cheated_once_in_a_cooldown() {
    let mut trial = Trial::lab("@..a", "", STILL);
    trial.teach(&["not_yet"]);
    assert!(trial.suffer(r#"Damage(Fire, "9999")"#).contains("You decline to fall."));
    assert!(trial.view().ending().is_none() && trial.view().health > 1);
    trial.suffer(r#"Damage(Fire, "9999")"#);
    assert!(trial.view().ending().is_some());
}

#[test]
fn the_exposed_take_more_and_the_weakened_deal_less() {
    let mut trial = arena("@..a", &[], STILL);
    trial.subject_mut(0).statuses.add(Status::Exposed, 9);
    trial.subject_mut(0).statuses.add(Status::Weakened, 9);
    assert_eq!(trial.dealt(), 135);
    assert!(trial.suffer(r#"Damage(Fire, "100")"#).contains("You take 65"));
}

#[test]
fn an_item_or_a_mutation_can_grant_a_move() {
    let mut trial = Trial::lab("@..a", r#"Talent("charge")"#, STILL);
    trial.perform("charge", 'a');
    assert!(trial.wounds()[0] > 0);
}

#[test]
fn every_move_can_be_made_in_a_crowd_and_leaves_a_save_that_loads() {
    let data = GameData::built_in();
    let mut base = Trial::lab("..b..\n.@a.c\n.....", "", BITES);
    base.wizard(Wizard::Give("javelin".into(), 1));
    base.toughen();
    let at = base.mark('a');
    let saved = base.game.state.clone();
    let tiles = base.game.map.tiles.clone();
    for (_, talent) in data.talents.iter().filter(|(_, talent)| talent.is_move()) {
        base.game.state = saved.clone();
        base.act(|cx| cx.set_map(LiveMap::new(tiles.clone(), cx.map.rect, data.settlements.open_door.id())));
        base.teach(&[&talent.id]);
        let target = if talent.power.as_ref().unwrap().aim.needs_target() {
            Target::Grid(at)
        } else {
            Target::Nothing
        };
        let outcome = base.apply(Command::Perform(talent.id.clone(), target));
        assert!(outcome.is_ok(), "{}: {outcome:?}", talent.id);
        assert!(base.copy().hero().talents == base.hero().talents, "{}", talent.id);
    }
}

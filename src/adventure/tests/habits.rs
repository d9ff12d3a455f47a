//! Every behaviour that data can give a creature.

use super::harness::Trial;
use super::laboratory::said;
use crate::adventure::population::{self, Placement};
use crate::adventure::{Command, Mood, Wizard};
use crate::base::Dir;
use crate::data::{Kin, Status, TileKind};

const BITES: &str = r#"blows: [(verb: "bites", damage: "1d1")]"#;

fn hunted(map: &str, fields: &str) -> Trial {
    let mut trial = Trial::lab(map, "", &format!("{BITES}, {fields}"));
    trial.toughen();
    trial.set_hunting();
    trial
}

fn gap(trial: &Trial) -> i32 {
    trial.subject(0).pos().steps_to(trial.pos())
}

fn gap_after(turns: u32, map: &str, fields: &str) -> i32 {
    let mut trial = hunted(map, fields);
    trial.wait(turns);
    gap(&trial)
}

/// A group, set down out of the hero's sight.
fn group(fields: &str, asleep: bool) -> Trial {
    let mut trial = Trial::lab("@", "", fields);
    let subject = trial.world.data.species.find("subject").unwrap();
    let pos = trial.pos().offset(45, 0);
    let mood = if asleep { Mood::Asleep } else { Mood::Idle };
    trial.act(|cx| population::spawn_group(cx, subject, pos, mood, Placement::OutOfSight));
    trial
}

#[test]
fn a_hunter_finds_its_way_round_a_wall_and_bites() {
    let mut trial = hunted("...#...\n@..#..a\n...#...", "");
    trial.wait(12);
    assert!(gap(&trial) == 1 && trial.game.state.actors.is_vacant(trial.mark('#')));
    assert!(trial.be_struck(20) > 0);
}

#[test]
fn a_pack_comes_together_and_wakes_together() {
    let mut trial = group("habits: [Pack((4, 4))]", true);
    assert_eq!(trial.creatures().len(), 4);
    trial.wound(trial.subject(2).id, 1);
    assert!((0..4).all(|nth| !trial.subject(nth).is_unwary()));
}

#[test]
fn a_leader_comes_with_lesser_kin() {
    let trial = group("habits: [Escort(Goblin, (3, 3))]", false);
    let followers: Vec<_> = (1..4).map(|nth| trial.species_of(trial.subject(nth))).collect();
    assert!(followers.iter().all(|it| it.kin == Kin::Goblin && it.level <= 10));
}

#[test]
fn the_sleepless_are_never_found_asleep() {
    assert_eq!(
        ["", "habits: [Sleepless]"].map(|fields| group(fields, true).subject(0).mood),
        [Mood::Asleep, Mood::Idle]
    );
}

#[test]
fn an_archer_keeps_its_distance_and_shoots() {
    let archer = r#"talents: [(text: "shoots", one_in: 3, power: (Bolt, [Damage(Fire, "1d1+999")]))]"#;
    let mut trial = hunted("@......a", &format!("{archer}, habits: [KeepsRange]"));
    trial.wait(20);
    assert!(gap(&trial) == 4 && trial.hurt() > 0);
    assert_eq!(gap_after(20, "@......a", archer), 1);
}

#[test]
fn a_breath_is_announced_shown_and_can_be_dodged_however_quick_the_breather() {
    let breather = r#"speed: 300, habits: [Rooted], talents: [(text: "breathes", warning: "inhales", one_in: 1, power: (Beam, [Damage(Fire, "1d1+999")]))]"#;
    for (answer, burnt) in [(Command::Wait, true), (Command::Step(Dir::N), false)] {
        let mut trial = hunted("@...a", breather);
        assert!(said(&trial.apply(Command::Wait).unwrap()).contains("The subject inhales!"));
        assert!(trial.view().menaced().contains(&trial.pos()) && trial.hurt() == 0);
        trial.apply(answer).unwrap();
        assert_eq!(trial.hurt() > 0, burnt);
    }
}

#[test]
fn when_badly_hurt_a_coward_runs_and_a_frenzier_quickens() {
    let wounded = |fields| {
        let mut trial = hunted("@a", fields);
        trial.wound(trial.subject(0).id, 300);
        trial.wait(4);
        (gap(&trial), trial.subject(0).statuses.has(Status::Hasted))
    };
    assert_eq!(
        ["habits: [Coward]", "habits: [Frenzies]", ""].map(wounded),
        [(5, false), (1, true), (1, false)]
    );
}

#[test]
fn an_ambusher_is_unseen_until_the_hero_is_two_grids_off() {
    let mut trial = group("habits: [Ambusher]", false);
    let near = trial.pos().offset(4, 0);
    trial.game.state.actors.move_to(trial.subject(0).id, near);
    trial.step(Dir::E);
    assert_eq!(trial.view().creatures().count(), 0);
    assert!(said(&trial.step(Dir::E)).contains("springs from hiding"));
    assert_eq!(trial.view().creatures().count(), 1);
}

#[test]
fn a_regenerator_heals_quickly() {
    let mut trial = hunted("@a", "habits: [Regenerates]");
    trial.wound(trial.subject(0).id, 200);
    trial.wait(17);
    assert_eq!(trial.wounds(), [0]);
}

#[test]
fn only_swimmers_and_fliers_cross_deep_water_and_only_fliers_lava() {
    let reaches = |moat: &str, habits: &str| {
        gap_after(
            12,
            &"xxxxx..\nxxxxx..\nxx@xx.a\nxxxxx..\nxxxxx..".replace('x', moat),
            &format!("habits: [{habits}]"),
        ) == 1
    };
    assert_eq!(["", "Swims", "Flies"].map(|habits| reaches("~", habits)), [false, true, true]);
    assert_eq!(["", "Swims", "Flies"].map(|habits| reaches("!", habits)), [false, false, true]);
}

#[test]
fn the_aquatic_never_leave_the_water_and_the_rooted_never_move() {
    let mut trial = hunted("@..~~~", "habits: [Aquatic]");
    trial.spawn("subject", trial.mark('~'));
    trial.set_hunting();
    trial.wait(9);
    assert_eq!((gap(&trial), trial.kind(trial.subject(0).pos())), (3, TileKind::Deep));
    assert_eq!(gap_after(9, "@...a", "habits: [Rooted]"), 4);
}

#[test]
fn the_erratic_take_longer_to_arrive() {
    let map = "@..............a";
    assert!(gap_after(14, map, "") == 1 && gap_after(14, map, "habits: [Erratic]") > 3);
}

#[test]
fn a_breeder_multiplies_up_to_a_limit() {
    let mut trial = hunted("@....a", "habits: [Breeds]");
    trial.wait(300);
    assert!((3..=10).contains(&trial.creatures().len()), "{}", trial.creatures().len());
}

#[test]
fn a_splitter_shares_its_health_with_its_other_half() {
    let mut trial = hunted("@a", "habits: [Splits]");
    while trial.creatures().len() == 1 {
        trial.step(Dir::E);
    }
    let halves = [0, 1].map(|nth| trial.subject(nth).health);
    assert!((halves[0] - halves[1]).abs() <= 1 && (400..420).contains(&(halves[0] + halves[1])));
}

#[test]
fn half_of_a_splitting_captain_has_room_for_its_share() {
    let mut trial = hunted("@a", "habits: [Splits]");
    let captain = trial.subject_mut(0);
    let usual = captain.max_health;
    captain.health = usual * 3;
    captain.max_health = usual * 3;
    while trial.creatures().len() == 1 {
        trial.step(Dir::E);
    }
    let half = trial.subject(1);
    assert!((usual + 1..=half.max_health).contains(&half.health));
}

#[test]
fn a_skirmisher_steps_away_after_some_blows() {
    let away = |fields| {
        let mut trial = hunted("@a", fields);
        (0..60)
            .filter(|_| {
                trial.wait(1);
                gap(&trial) > 1
            })
            .count()
    };
    assert!(away("habits: [HitAndRun]") > 10 && away("") == 0);
}

#[test]
fn a_ghost_passes_through_dungeon_walls() {
    let arrives = |fields| {
        let mut trial = hunted("@", fields);
        trial.wizard(Wizard::Peace);
        trial.delve("barrow", 1);
        let is_buried = |&pos: &crate::base::GridPos| {
            trial.window().grown(-1).contains(pos)
                && pos.around(1).all(|near| trial.kind(near) == TileKind::Wall)
        };
        trial.spawn("subject", trial.pos().nearest(30, is_buried).unwrap());
        trial.set_hunting();
        trial.wait(30);
        gap(&trial) == 1
    };
    assert_eq!(["", "habits: [PassesWalls]"].map(arrives), [false, true]);
}

#[test]
fn a_reflector_turns_bolts_back_but_not_beams() {
    let mut trial = hunted("@.a", "habits: [Reflects]");
    trial.aim(r#"(Bolt, [Damage(Fire, "1d1+29")])"#, 'a');
    assert_eq!((trial.wounds(), trial.hurt()), (vec![0], 10));
    trial.aim(r#"(Beam, [Damage(Fire, "1d1+29")])"#, 'a');
    assert_eq!((trial.wounds(), trial.hurt()), (vec![30], 10));
}

#[test]
fn an_explosion_catches_the_hero_and_its_own_kind() {
    let mut trial = hunted("@ab.c", r#"habits: [Explodes((Burst(1), [Damage(Fire, "1d1+6")]))]"#);
    trial.kill_subject(0);
    assert_eq!((trial.wounds(), trial.hurt()), (vec![7, 0], 7));
}

#[test]
fn a_pickpocket_makes_way_until_it_has_stolen() {
    let mut trial = Trial::lab(
        "@a",
        "",
        r#"temper: Peaceful, habits: [Pilfers, Rooted], blows: [(verb: "bumps", effects: [StealGold])]"#,
    );
    assert!(trial.subject(0).makes_way(&trial.world.data));
    trial.wait(60);
    assert!(trial.gold() < 400 && !trial.subject(0).makes_way(&trial.world.data));
}

#[test]
fn the_shy_run_and_the_peaceful_change_places() {
    let mut trial = Trial::lab("@a", "", "temper: Shy");
    trial.wait(4);
    assert!(gap(&trial) >= 4);
    let mut trial = Trial::lab("@a", "", "temper: Peaceful, habits: [Rooted]");
    trial.step(Dir::E);
    assert_eq!(
        (trial.pos(), trial.subject(0).pos(), trial.wounds()),
        (trial.mark('a'), trial.mark('@'), vec![0])
    );
}

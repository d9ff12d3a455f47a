//! Every aim, element, effect and status that data can name.

use super::harness::Trial;
use super::laboratory::said;
use crate::adventure::{Command, Ending, Mood, Refusal, Target, Wizard};
use crate::base::{Dir, from_ron};
use crate::data::{Stat, Status, TileKind};

const TEN: &str = r#"Damage(Force, "1d1+9")"#;

fn alone() -> Trial {
    Trial::lab("@", "", "")
}

fn facing(fields: &str) -> Trial {
    let mut trial = Trial::lab("@a", "", fields);
    trial.toughen();
    trial
}

#[test]
fn each_aim_catches_its_own_shape() {
    let map = ".....d..
               .@a.b.c.
               ........
               .e......";
    for (aim, at, caught) in [
        ("Touch", 'a', "a"),
        ("Bolt", 'c', "a"),
        ("Beam", 'b', "abc"),
        ("Ball(1)", 'd', "bcd"),
        ("Cone(4)", 'a', "abd"),
        ("Burst(2)", 'a', "ae"),
        ("Smite", 'c', "c"),
        ("Sight", 'a', "abcde"),
    ] {
        let mut trial = Trial::lab(map, "", "");
        trial.aim(&format!("({aim}, [{TEN}])"), at);
        let hit: String =
            ('a'..).zip(trial.wounds()).filter(|(_, wound)| *wound == 10).map(|(mark, _)| mark).collect();
        assert_eq!((hit.as_str(), trial.hurt()), (caught, 0), "{aim}");
    }
}

#[test]
fn walls_stop_bolts_beams_and_blasts() {
    let mut trial = Trial::lab("..#.\n@x#a\n..#.", "", "");
    for aim in ["Bolt", "Beam", "Ball(2)", "Cone(5)", "Burst(5)", "Sight"] {
        trial.aim(&format!("({aim}, [{TEN}])"), 'a');
        assert_eq!(trial.wounds(), [0], "{aim}");
    }
}

#[test]
fn a_healer_mends_its_allies_and_not_the_hero() {
    let mut trial = Trial::lab(
        "@..ab",
        "",
        r#"habits: [Rooted], talents: [(text: "prays", one_in: 1, power: (Allies(4), [Mend(25)]))]"#,
    );
    trial.set_hunting();
    trial.subject_mut(1).health = 100;
    trial.wizard(Wizard::Hurt(20));
    trial.wait(1);
    assert!(trial.subject(1).health >= 205 && trial.hurt() >= 19);
}

#[test]
fn elements_are_resisted_and_dreaded() {
    for (element, fields, damage) in [
        ("Fire", "", 90),
        ("Cold", "resists: [Cold]", 30),
        ("Shock", "weak_to: [Shock]", 135),
        ("Acid", "resists: [Fire]", 90),
        ("Light", "kin: Undead", 180),
        ("Light", "kin: Demon", 180),
        ("Nether", "kin: Undead", 0),
    ] {
        let mut trial = facing(fields);
        trial.aim(&format!(r#"(Bolt, [Damage({element}, "1d1+89")])"#), 'a');
        assert_eq!(trial.wounds(), [damage], "{element} on {fields}");
    }
}

#[test]
fn poison_nether_and_chaos_do_more_than_wound_unless_resisted() {
    for resisted in [false, true] {
        let mut trial =
            Trial::lab("@a", if resisted { "Resist(Poison), Resist(Nether), Resist(Chaos)" } else { "" }, "");
        trial.wizard(Wizard::Level(10));
        trial.toughen();
        for _ in 0..60 {
            trial.suffer(r#"Damage(Poison, "1d4"), Damage(Nether, "1d4"), Damage(Chaos, "1d4")"#);
        }
        let hero = trial.hero();
        let harms = [
            trial.view().statuses.has(Status::Poisoned),
            hero.experience < hero.peak_experience,
            hero.mutations.len() > 1,
        ];
        assert_eq!(harms, [!resisted; 3]);
    }
}

#[test]
fn healing_stops_at_full_health_and_leeching_needs_the_living() {
    let mut trial = Trial::lab("@a", "", "");
    trial.wizard(Wizard::Hurt(22));
    trial.undergo(r#"Heal("1d1+2")"#);
    assert_eq!(trial.hurt(), 19);
    trial.undergo("Mend(25)");
    assert_eq!(trial.hurt(), 19 - trial.sheet().max_health / 4);
    trial.aim(r#"(Touch, [Leech("1d1+49")])"#, 'a');
    assert_eq!((trial.hurt(), trial.wounds()), (0, vec![50]));
    let mut trial = facing("kin: Construct");
    trial.aim(r#"(Touch, [Leech("1d1+49")])"#, 'a');
    assert_eq!(trial.wounds(), [0]);
}

#[test]
fn a_status_lasts_its_turns_or_until_cured() {
    let mut trial = alone();
    assert_eq!(
        trial.undergo(r#"Inflict(Blessed, "1d1+4"), Inflict(Afraid, "9d9")"#),
        "You are blessed. You are afraid."
    );
    assert_eq!(trial.undergo("Cure([Afraid, Blind])"), "You are no longer afraid.");
    trial.wait(5);
    assert!(trial.view().statuses.has(Status::Blessed));
    trial.wait(1);
    assert!(trial.view().statuses.is_empty());
}

fn with_status(status: &str) -> Trial {
    let mut trial = Trial::lab("a@.....b", "", "habits: [Rooted]");
    trial.give("book_arcane_first", 1);
    trial.undergo(&format!(r#"Inflict({status}, "1d1+199")"#));
    trial
}

#[test]
fn poison_and_cuts_waste_health_and_can_kill() {
    for (status, cause) in [("Poisoned", "poison"), ("Cut", "loss of blood")] {
        let mut trial = with_status(status);
        trial.wait(20);
        assert!((5..=8).contains(&trial.hurt()), "{}", trial.hurt());
        while trial.apply(Command::Wait).is_ok() {}
        assert!(
            matches!(trial.view().ending(), Some(Ending::Killed(death)) if death.words(&trial.world.data) == cause)
        );
    }
}

#[test]
fn the_blind_and_the_confused_cannot_read_or_cast() {
    for status in ["Blind", "Confused"] {
        let mut trial = with_status(status);
        let hindered = Refusal::Hindered(status.to_lowercase());
        assert_eq!(trial.refusal(Command::Use(trial.slot("scroll_blink"), Target::Nothing)), hindered);
        assert_eq!(trial.refusal(Command::Cast("sidestep".into(), Target::Nothing)), hindered);
        assert_eq!((trial.sees(trial.mark('a')), trial.sees(trial.mark('b'))), (true, status != "Blind"));
    }
}

#[test]
fn the_confused_stumble_the_afraid_hold_back_and_the_held_stay_put() {
    let mut trial = with_status("Confused");
    let astray = (0..100)
        .filter(|_| {
            let ahead = trial.pos().step(Dir::S);
            trial.step(Dir::S);
            trial.pos() != ahead
        })
        .count();
    assert!((30..60).contains(&astray), "{astray}");
    assert_eq!(with_status("Afraid").refusal(Command::Step(Dir::W)), Refusal::Hindered("afraid".into()));
    let mut trial = with_status("Held");
    trial.step(Dir::E);
    for _ in 0..9 {
        trial.step(Dir::W);
    }
    assert!(trial.pos() == trial.mark('@') && trial.wounds()[0] > 0);
}

#[test]
fn the_stunned_fumble_some_spells() {
    let mut trial = with_status("Stunned");
    let mut cast = || {
        trial.hero_mut().mana = 9;
        said(
            &trial
                .apply(Command::Cast("flying_tack".into(), Target::Grid(trial.pos().step(Dir::N))))
                .unwrap(),
        )
    };
    let fumbles = (0..120).filter(|_| cast().contains("comes out wrong")).count();
    assert!((15..45).contains(&fumbles), "{fumbles}");
}

#[test]
fn haste_and_slowness_change_the_time_that_steps_take() {
    for (status, turns) in [("Hasted", 19), ("Slowed", 49), ("Blessed", 30)] {
        let mut trial = with_status(status);
        let before = trial.turn();
        for i in 0..30 {
            trial.step([Dir::N, Dir::S][i % 2]);
        }
        assert_eq!(trial.turn() - before, turns, "{status}");
    }
}

#[test]
fn helpful_statuses_show_on_the_sheet() {
    let plain = with_status("Held").sheet().clone();
    assert!(with_status("Blessed").sheet().melee.skill > plain.melee.skill);
    assert!(with_status("Shielded").sheet().armour > plain.armour);
    assert!(with_status("Raging").sheet().melee.mean_damage() > plain.melee.mean_damage());
    assert!(with_status("Levitating").sheet().floats());
    assert!(with_status("Regenerating").sheet().traits.regeneration > plain.traits.regeneration);
    assert!(with_status("Sensing").sheet().traits.has(crate::data::Perk::Telepathy));
    let warded = with_status("Warded");
    assert_eq!(warded.sheet().exposure(&warded.world.data, crate::data::Element::Fire), 33);
}

#[test]
fn hunters_lose_the_trail_of_a_veiled_hero_unless_beside_them() {
    let mut trial = with_status("Veiled");
    trial.set_hunting();
    trial.wait(2);
    assert_eq!([0, 1].map(|nth| trial.subject(nth).is_unwary()), [false, true]);
}

#[test]
fn statuses_work_on_creatures_too() {
    let gap_after = |status: &str| {
        let mut trial = Trial::lab("@.........a", "", "level: 1");
        trial.subject_mut(0).statuses.add(from_ron(status).unwrap(), 50);
        trial.set_hunting();
        trial.wait(5);
        trial.subject(0).pos().steps_to(trial.pos())
    };
    assert_eq!(["Blessed", "Held", "Slowed", "Hasted", "Afraid"].map(gap_after), [5, 10, 6, 2, 15]);
    assert!(gap_after("Confused") > 5 && gap_after("Blind") > 5);
    let mut trial = facing("level: 1, immune: [Held]");
    for _ in 0..20 {
        trial.aim(r#"(Bolt, [Inflict(Held, "9d9"), Inflict(Poisoned, "9d9")])"#, 'a');
    }
    trial.wait(5);
    assert!(!trial.subject(0).statuses.has(Status::Held) && trial.wounds()[0] > 0);
}

#[test]
fn teleporting_lands_within_reach_and_never_in_a_sealed_pocket() {
    let mut trial = Trial::lab("@.###\n..#x#\n..###", "", "");
    for _ in 0..60 {
        trial.stand_on(trial.mark('@'));
        trial.undergo("Teleport(4)");
        assert!((1..=4).contains(&trial.pos().steps_to(trial.mark('@'))) && trial.pos() != trial.mark('x'));
        assert_eq!(trial.kind(trial.pos()), TileKind::Open);
    }
}

#[test]
fn a_push_stops_at_a_wall_and_a_pull_beside_the_user() {
    let mut trial = Trial::lab("@ya.x#", "", "");
    trial.aim("(Bolt, [Push(5)])", 'a');
    assert_eq!(trial.subject(0).pos(), trial.mark('x'));
    trial.aim("(Bolt, [Pull])", 'x');
    assert_eq!(trial.subject(0).pos(), trial.mark('y'));
}

#[test]
fn the_summoned_are_of_the_kin_named_and_worth_nothing() {
    let mut trial = alone();
    trial.undergo("Summon(Undead, (3, 3))");
    let kin = |nth| trial.species_of(trial.subject(nth)).kin;
    assert_eq!([0, 1, 2].map(kin), [crate::data::Kin::Undead; 3]);
    trial.kill_subject(0);
    assert_eq!(trial.hero().experience, 0);
}

#[test]
fn sleep_lulls_and_an_alarm_wakes_those_within_earshot() {
    let mut trial = Trial::lab("@.a......b", "", "level: 1");
    for _ in 0..20 {
        trial.unleash("(Sight, [Sleep])", Target::Nothing);
    }
    assert_eq!([0, 1].map(|nth| trial.subject(nth).mood), [Mood::Asleep; 2]);
    trial.undergo("Alarm(5)");
    assert_eq!([0, 1].map(|nth| trial.subject(nth).is_unwary()), [false, true]);
}

#[test]
fn drained_levels_take_health_mana_and_spells_and_hold_life_halves_the_loss() {
    let drain = |perks| {
        let mut trial = Trial::lab("@a", perks, "");
        trial.give("book_arcane_first", 1);
        trial.wizard(Wizard::Level(7));
        let before = trial.hero().experience;
        let sheet = trial.sheet().clone();
        let words = trial.suffer("DrainExperience(10)");
        assert!(trial.sheet().max_health < sheet.max_health && trial.sheet().max_mana < sheet.max_mana);
        assert_eq!(
            trial.refusal(Command::Cast("rime_nail".into(), Target::Grid(trial.mark('a')))),
            Refusal::SpellTooHard(7)
        );
        let lost = before - trial.hero().experience;
        trial.undergo("RestoreLife, RestoreLife");
        assert_eq!((trial.hero().experience, trial.sheet().level), (before, 7));
        (lost, words)
    };
    let ((whole, plain), (half, held)) = (drain(""), drain("HoldLife"));
    assert_eq!(half, whole / 2);
    assert!(plain.starts_with("You feel your life draining") && held.starts_with("You hold on"));
}

#[test]
fn stats_are_drained_restored_and_gained() {
    let mut trial = alone();
    let might = trial.sheet().stat(Stat::Might);
    let after = |trial: &mut Trial, effects| {
        trial.undergo(effects);
        trial.sheet().stat(Stat::Might) - might
    };
    assert_eq!(after(&mut trial, "DrainStat(Might), DrainStat(Might)"), -2);
    assert_eq!(after(&mut trial, "GainStat(Might)"), -1);
    assert_eq!(after(&mut trial, "RestoreStats"), 1);
    assert_eq!(after(&mut Trial::lab("@", "Sustain", ""), "DrainStat(Might)"), 0);
}

#[test]
fn mana_food_fuel_and_experience_are_given_and_taken() {
    let mut trial = alone();
    let before = trial.hero().clone();
    trial.undergo(
        r#"DrainMana("1d1+5"), RestoreMana("1d1+1"), Nourish(100), Refuel(70), GainExperience(100)"#,
    );
    let hero = trial.hero();
    assert_eq!((hero.food - before.food, hero.fuel - before.fuel), (100.0, 70));
    assert_eq!((trial.sheet().level, trial.sheet().max_mana - hero.mana), (2, 4));
}

#[test]
fn a_thief_vanishes_with_its_loot_and_drops_it_when_killed() {
    for theft in ["StealGold", "StealItem"] {
        let mut trial = facing("");
        let wealth =
            |trial: &Trial| trial.gold() + trial.hero().pack.iter().map(|(_, it)| it.count).sum::<u32>();
        let before = wealth(&trial);
        assert!((0..30).any(|_| trial.suffer(theft).contains("makes off with")));
        let lost = before - wealth(&trial);
        let thief = trial.subject(0).pos();
        assert!(
            lost > 0 && thief.steps_to(trial.pos()) > 1 && matches!(trial.subject(0).mood, Mood::Fleeing(_))
        );
        trial.kill_subject(0);
        assert_eq!(trial.gold_at(thief), Some(lost));
    }
}

#[test]
fn mutations_come_one_at_a_time_and_new_life_removes_them_all() {
    let mut trial = alone();
    for _ in 0..60 {
        trial.undergo("Mutate");
    }
    let by_chance = trial.world.data.mutations.iter().filter(|(_, it)| !it.is_bestowed);
    assert_eq!(trial.hero().mutations.len(), by_chance.count());
    trial.undergo("NewLife");
    assert!(trial.hero().mutations.is_empty());
}

#[test]
fn acquirement_conjures_something_that_lasts() {
    let mut trial = alone();
    let things = |trial: &Trial| trial.hero().pack.lines() + trial.view().loot().count();
    let before = things(&trial);
    trial.undergo("Acquire");
    assert_eq!(things(&trial), before + 1);
}

#[test]
fn mapping_lighting_and_digging_change_a_floor_for_good() {
    let mut trial = Trial::as_class("mage", 1);
    trial.delve("hollow", 3);
    let floor = trial.world.floor(trial.view().floor().unwrap());
    assert!(!trial.knows(floor.far_end));
    trial.undergo("Map(99), Illuminate(9)");
    let wall = floor
        .up
        .nearest(30, |&pos| trial.kind(pos) == TileKind::Rock && floor.rect.grown(-1).contains(pos))
        .unwrap();
    trial.stand_on(wall.nearest(1, |&pos| trial.kind(pos).can_be_stood_on()).unwrap());
    trial.unleash("(Touch, [Dig])", Target::Grid(wall));
    let trial = trial.reloaded();
    assert!(
        trial.knows(floor.far_end) && trial.view().is_lit(floor.up) && trial.kind(wall).can_be_stood_on()
    );
    assert_eq!(
        trial.view().traps().count(),
        floor.spawns.iter().filter(|(_, it)| *it == crate::world::SpawnKind::Trap).count()
    );
}

#[test]
fn ascent_and_descent_change_floor_and_stop_at_the_ends() {
    let mut trial = Trial::as_class("mage", 1);
    trial.delve("barrow", 3);
    let depths = ["Descend", "Descend", "Ascend", "Ascend", "Ascend", "Ascend"].map(|effect| {
        trial.undergo(effect);
        trial.view().floor().map(|it| it.depth)
    });
    assert_eq!(depths, [Some(4), Some(4), Some(3), Some(2), Some(1), None]);
}

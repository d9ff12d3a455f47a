//! Every perk that data can name. Each is tried against the same hero without it.

use super::harness::Trial;
use super::laboratory::said;
use crate::adventure::{Command, Mood, Refusal, Sheet, Target, Wizard};
use crate::base::Dir;
use crate::data::Status;

const BITES: &str = r#"blows: [(verb: "bites", damage: "1d1+19")]"#;
const AWAKE: Mood = Mood::Hunting(99);

/// What `measure` gives with the perk, as a share of what it gives without.
fn effect_of(perks: &str, fields: &str, measure: impl Fn(&mut Trial) -> f32) -> f32 {
    let [with, without] = [perks, ""].map(|perks| measure(&mut Trial::lab("@a", perks, fields)));
    with / without
}

#[track_caller]
fn assert_near(value: f32, expected: f32) {
    assert!((value / expected - 1.0).abs() < 0.12, "{value} is not near {expected}");
}

#[test]
fn figures_on_the_sheet_follow_their_perks() {
    type Figure = fn(&Sheet) -> i32;
    let figures: [(&str, Figure); 10] = [
        ("Stat(Vigour, 9)", |it| it.max_health),
        ("Stat(Might, 4)", |it| it.melee.plus),
        ("Stat(Wits, 9)", |it| it.max_mana),
        ("Stat(Spirit, 2)", |it| it.saving),
        ("Stat(Grace, 2)", |it| it.armour),
        ("Health(50)", |it| it.max_health),
        ("Mana(50)", |it| it.max_mana),
        ("Carrying(9)", |it| it.capacity),
        ("Speed(9)", |it| it.speed),
        ("Light(2)", |it| it.light),
    ];
    let plain = Trial::lab("@", "", "");
    for (perk, figure) in figures {
        assert!(figure(Trial::lab("@", perk, "").sheet()) > figure(plain.sheet()), "{perk}");
    }
}

#[test]
fn blows_land_more_often_and_harder() {
    let melee = |perks, fields| effect_of(perks, fields, |trial| trial.strike(1500, AWAKE));
    assert!(melee("Accuracy(20)", "") > 1.3);
    assert!(melee("Damage(4)", "") > 1.7);
    assert_near(melee("Blows(115)", ""), 2.0);
    assert_near(melee("Slay(Beast)", ""), 2.0);
    assert_near(melee("Slay(Giant)", ""), 1.0);
    assert_near(melee("Brand(Fire)", ""), 1.45);
    assert_near(melee("Brand(Fire)", "resists: [Fire]"), 1.0);
}

#[test]
fn an_ambush_only_helps_against_the_unwary() {
    assert_near(effect_of("Ambush(200)", "", |trial| trial.strike(1000, Mood::Asleep)), 2.75);
    assert_near(effect_of("Ambush(200)", "", |trial| trial.strike(1000, AWAKE)), 1.0);
}

#[test]
fn cleaving_strikes_a_second_enemy_and_vampirism_heals() {
    for (perks, gifted) in [("Cleave, Vampiric(50)", true), ("", false)] {
        let mut trial = Trial::lab("b@a", perks, "");
        trial.wizard(Wizard::Hurt(20));
        trial.strike(30, AWAKE);
        assert_eq!((trial.wounds()[1] > 0, trial.hurt() < 20), (gifted, gifted));
    }
}

#[test]
fn armour_turns_and_softens_blows_and_thorns_give_them_back() {
    let taken = |trial: &mut Trial| {
        trial.toughen();
        trial.be_struck(600) as f32
    };
    assert!(effect_of("Armour(90)", BITES, taken) < 0.45);
    let mut trial = Trial::lab("@a", "Thorns(50)", BITES);
    trial.toughen();
    let taken = trial.be_struck(20);
    assert_near(trial.wounds()[0] as f32, taken as f32 / 2.0);
}

#[test]
fn resistance_and_weakness_scale_an_element() {
    let burnt = |trial: &mut Trial| {
        trial.toughen();
        trial.suffer(r#"Damage(Fire, "1d1+299")"#);
        trial.hurt() as f32
    };
    assert_eq!((effect_of("Resist(Fire)", "", burnt), effect_of("Weakness(Fire)", "", burnt)), (0.33, 1.5));
}

#[test]
fn saving_throws_and_immunity_keep_conditions_off() {
    let caught = |trial: &mut Trial| {
        (0..600)
            .filter(|_| {
                trial.undergo("Cure([Slowed])");
                trial.suffer(r#"Inflict(Slowed, "1d4")"#);
                trial.view().statuses.has(Status::Slowed)
            })
            .count() as f32
    };
    assert!((0.35..0.65).contains(&effect_of("Saving(40)", "", caught)));
    assert_eq!(effect_of("Immune(Slowed)", "", caught), 0.0);
}

#[test]
fn spell_power_and_archery_add_damage() {
    let volley = |command: fn(crate::base::GridPos) -> Command| {
        move |trial: &mut Trial| {
            trial.give("book_arcane_first", 1);
            let bow = trial.give("short_bow", 1);
            trial.apply(Command::Wear(bow)).unwrap();
            trial.give("arrow", 300);
            trial.subject_mut(0).health = 100_000;
            trial.subject_mut(0).max_health = 100_000;
            for _ in 0..300 {
                trial.hero_mut().mana = 5;
                trial.apply(command(trial.mark('a'))).unwrap();
            }
            trial.wounds()[0] as f32
        }
    };
    assert_near(
        effect_of("SpellPower(118)", "", volley(|at| Command::Cast("flying_tack".into(), Target::Grid(at)))),
        2.0,
    );
    assert!(effect_of("Archery(100)", "", volley(Command::Fire)) > 1.6);
}

#[test]
fn recovery_and_appetite_change_pace() {
    let healed = |trial: &mut Trial| {
        trial.wizard(Wizard::Hurt(23));
        trial.wait(30);
        23.0 - trial.hurt() as f32
    };
    assert_near(effect_of("Regeneration(125)", "", healed), 2.0);
    let eaten = |trial: &mut Trial| {
        let before = trial.hero().food;
        trial.wait(50);
        before - trial.hero().food
    };
    assert_eq!(effect_of("Appetite(100)", "", eaten), 2.0);
}

#[test]
fn the_stealthy_wake_fewer_sleepers() {
    let woken = |trial: &mut Trial| {
        (0..500)
            .filter(|_| {
                trial.subject_mut(0).mood = Mood::Asleep;
                trial.wait(1);
                !trial.subject(0).is_unwary()
            })
            .count() as f32
    };
    assert!((0.1..0.4).contains(&effect_of("Stealth(5)", "", woken)));
}

#[test]
fn blood_pays_for_spells_and_kills_give_mana_back() {
    let blink = Command::Cast("sidestep".into(), Target::Nothing);
    let drained = |perks| {
        let mut trial = Trial::lab("@a", perks, "level: 0");
        trial.give("book_arcane_first", 1);
        trial.hero_mut().mana = 0;
        trial
    };
    assert_eq!(drained("").refusal(blink.clone()), Refusal::NoMana { cost: 2, mana: 0 });
    let mut trial = drained("BloodMagic, SoulFeast(50)");
    trial.apply(blink).unwrap();
    assert_eq!(trial.hurt(), 4);
    trial.kill_subject(0);
    assert_eq!(trial.hero().mana, trial.sheet().max_mana / 2);
}

#[test]
fn rough_ground_slows_all_but_the_surefooted_and_the_floating() {
    let turns = |perks| {
        let mut trial = Trial::lab("@,-~", perks, "");
        for _ in 0..3 {
            trial.step(Dir::E);
        }
        trial.turn()
    };
    assert_eq!(["", "Surefooted", "Levitation"].map(turns), [6, 4, 3]);
}

#[test]
fn telepathy_senses_through_walls() {
    let sensed = |perks| Trial::lab(".#.\n@#a\n.#.", perks, "").view().creatures().count();
    assert_eq!(["", "Telepathy"].map(sensed), [0, 1]);
}

#[test]
fn the_trapwise_see_traps_at_once_and_the_floating_do_not_spring_them() {
    let beside_a_trap = |perks| {
        let mut trial = Trial::lab("@", perks, "");
        trial.wizard(Wizard::Peace);
        trial.delve("barrow", 1);
        let trap = *trial.game.state.area().traps.keys().next().unwrap();
        trial.stand_on(trap.step(Dir::W));
        (trial, trap)
    };
    let (mut trial, trap) = beside_a_trap("Trapwise");
    trial.wait(1);
    assert!(matches!(trial.refusal(Command::Step(Dir::E)), Refusal::WouldSpring(_)));
    let text = &trial.view().traps().find(|(pos, _)| *pos == trap).unwrap().1.text.clone();
    assert!(said(&trial.apply(Command::Insist(Command::Step(Dir::E).into())).unwrap()).contains(text));
    let (mut trial, trap) = beside_a_trap("Trapwise, Levitation");
    trial.step(Dir::E);
    assert!(trial.pos() == trap && trial.view().traps().any(|(pos, _)| pos == trap));
}

#[test]
fn fits_come_about_as_often_as_they_say() {
    let mut trial = Trial::lab("@", r#"Fits(10, Nourish(1), "Hic.")"#, "");
    let fits = (0..600).filter(|_| said(&trial.apply(Command::Wait).unwrap()).contains("Hic.")).count();
    assert!((40..80).contains(&fits), "{fits}");
}

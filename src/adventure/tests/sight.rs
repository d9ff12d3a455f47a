//! What the hero sees, by day and by night.

use super::harness::Trial;
use crate::base::Dir;

#[test]
fn by_day_the_hero_sees_32_grids_every_way() {
    let mut trial = Trial::on("@");
    let eye = trial.pos();
    for (hour, minute) in [(6, 0), (12, 0), (20, 0)] {
        trial.set_time(hour, minute);
        for pos in eye.around(32).filter(|pos| pos.distance(eye) <= 32.0) {
            assert!(trial.sees(pos), "{pos:?} is hidden from {eye:?} at {hour}:{minute:02}");
        }
    }
}

#[test]
fn trees_rock_and_walls_hide_what_is_behind_them() {
    for screen in ["T", "^", "#"] {
        let mut trial = Trial::on(&"...X...\n...X...\n@..Xa.b\n...X...\n...X...".replace('X', screen));
        trial.spawn("hare", trial.mark('b'));
        assert!(trial.sees(trial.pos().offset(3, 0)), "{screen} itself is seen");
        for behind in [trial.mark('a'), trial.mark('b'), trial.pos().offset(20, 3)] {
            assert!(!trial.sees(behind) && !trial.knows(behind), "{behind:?} shows through {screen}");
        }
        assert_eq!(trial.view().creatures().count(), 0);
    }
}

#[test]
fn water_scrub_and_boulders_hide_nothing() {
    let trial = Trial::on("@.~-,o.a");
    assert!(trial.sees(trial.mark('a')));
}

#[test]
fn a_hero_among_trees_sees_out_from_the_one_stood_under() {
    let mut trial = Trial::on("@T....a");
    assert!(!trial.sees(trial.mark('a')));
    trial.step(Dir::E);
    assert!(trial.sees(trial.mark('a')));
}

#[test]
fn by_night_the_hero_sees_as_far_as_the_lantern() {
    let mut trial = Trial::on("@");
    trial.set_time(0, 0);
    let reach = trial.view().sheet.light;
    for (dx, dy) in Dir::CARDINAL.map(Dir::delta) {
        assert!(trial.sees(trial.pos().offset(dx * reach, dy * reach)));
        assert!(!trial.sees(trial.pos().offset(dx * (reach + 1), dy * (reach + 1))));
    }
}

#[test]
fn by_night_a_far_lamp_shows_the_ground_round_it() {
    let mut trial = Trial::on("@...........a.......bL");
    trial.set_time(0, 0);
    assert!(!trial.sees(trial.mark('a')), "between the lantern and the lamp it is dark");
    assert!(trial.sees(trial.mark('b')) && trial.sees(trial.mark('L')));
}

#[test]
fn a_lamp_behind_a_wall_shows_nothing() {
    let mut trial = Trial::on("..#\n@.#............bL\n..#");
    trial.set_time(0, 0);
    assert!(!trial.sees(trial.mark('b')) && !trial.sees(trial.mark('L')));
}

#[test]
fn sight_shrinks_at_dusk_while_the_hero_stands_still() {
    let mut trial = Trial::on("@...................a");
    trial.set_time(20, 0);
    assert!(trial.sees(trial.mark('a')));
    trial.wait(120);
    assert!(!trial.sees(trial.mark('a')));
    assert!(trial.knows(trial.mark('a')));
}

#[test]
fn a_day_is_1440_moves() {
    let mut trial = Trial::on("@");
    let start = trial.view().clock;
    trial.wait(1439);
    assert_eq!(trial.view().clock.to_string(), "11:59");
    trial.wait(1);
    let end = trial.view().clock;
    assert_eq!(
        (end.to_string(), end.day(), end.turn()),
        ("12:00".into(), start.day() + 1, start.turn() + 1440)
    );
}

#[test]
fn it_is_light_from_six_to_twenty_with_a_dawn_and_a_dusk() {
    let mut trial = Trial::on("@");
    trial.set_time(0, 0);
    let mut parts = Vec::new();
    for minute in 0..1440 {
        let view = trial.view();
        assert_eq!(view.daylight() == 1.0, (360..=1200).contains(&minute), "at {}", view.clock);
        parts.push(view.clock.part_of_day(&view.data.rules));
        trial.wait(1);
    }
    parts.dedup();
    assert_eq!(
        parts.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["night", "dawn", "morning", "afternoon", "evening", "dusk", "night"]
    );
}

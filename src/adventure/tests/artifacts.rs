//! The artifacts that change how a hero fights, each worn on a small map.

use super::harness::Trial;
use crate::adventure::talents::moves;
use crate::adventure::{Command, Mood, Refusal, Target, Wizard, hazards};
use crate::base::{Dir, Seed};
use crate::data::{Artifact, Category, GameData, Perk, Talent};
use crate::world::World;
use std::sync::Arc;

const HALL: &str = "
    ...........
    ...........
    ...@..a....
    ...........";
const TOE_TO_TOE: &str = "@a";

impl Trial {
    fn put_on(&mut self, artifact: &str) {
        self.wizard(Wizard::Give(artifact.into(), 1));
        let is_it =
            |item: &crate::adventure::Item| item.artifact.as_ref().is_some_and(|it| it.name() == artifact);
        let (slot, _) = self.hero().pack.iter().find(|(_, item)| is_it(item)).unwrap();
        let data = self.world.data.clone();
        self.act(|cx| cx.state.hero.pack.wear(&data, slot));
    }
}

fn changes_a_rule(artifact: &Artifact) -> bool {
    let is_a_rule =
        |perk: &Perk| matches!(perk, Perk::Trigger(_) | Perk::Talent(_) | Perk::Deals(..) | Perk::Takes(..));
    artifact.perks.iter().any(is_a_rule)
}

#[test]
fn half_change_a_rule_and_those_are_in_every_slot_and_at_every_depth() {
    let data = GameData::built_in();
    let changing: Vec<&Artifact> =
        data.artifacts.iter().map(|(_, it)| it).filter(|it| changes_a_rule(it)).collect();
    assert!(data.artifacts.len() >= 70 && changing.len() * 2 >= data.artifacts.len());
    let slots = data.items.iter().map(|(_, kind)| kind.category).filter(|it| it.is_worn());
    for slot in slots.collect::<std::collections::BTreeSet<Category>>() {
        assert!(changing.iter().filter(|it| data.items[&it.kind].category == slot).count() >= 3, "{slot:?}");
    }
    for tens in 0..6 {
        assert!(changing.iter().filter(|it| it.level / 10 == tens).count() >= 4, "levels from {tens}0");
    }
}

/// Whether the move of an artifact, made near a foe, changes anything that can be seen.
fn does_something(world: &Arc<World>, artifact: &str, talent: &Talent, seed: u64) -> bool {
    let mut trial = Trial::begin(world.clone(), "warrior", true).laid_out(HALL);
    trial.game.state.random = Seed(seed).stream();
    trial.wizard(Wizard::Level(20));
    let subject = trial.spawn("subject", trial.pos().offset(2, 0));
    trial.set_hunting();
    let is_for_the_ground = ["one_stride", "head_first", "false_harbour"].contains(&talent.id.as_str());
    let at = trial.pos_of(subject).offset(0, i32::from(is_for_the_ground));
    let is_aimed = talent.power.as_ref().is_some_and(|power| power.aim.needs_target());
    let target = if is_aimed { Target::Grid(at) } else { Target::Nothing };
    let command = Command::Perform(talent.id.clone(), target);
    assert_eq!(trial.refusal(command.clone()), Refusal::UnknownMove);
    trial.put_on(artifact);
    let scene = |trial: &Trial| {
        let ground: Vec<usize> =
            trial.pos().around(4).map(|pos| hazards::at(trial.game.read(), pos).count()).collect();
        let creatures = trial
            .living()
            .map(|it| (it.pos(), it.health, it.is_ally(), it.is_unwary(), it.statuses.is_empty()));
        (trial.pos(), ground, creatures.collect::<Vec<_>>())
    };
    let before = scene(&trial);
    trial.act(|cx| {
        moves::perform(cx, &talent.id, target, true).unwrap();
    });
    assert!(matches!(trial.refusal(command), Refusal::NotReady(_)));
    scene(&trial) != before
}

#[test]
fn every_granted_move_does_something_and_only_while_it_is_worn() {
    let world = Trial::lab(HALL, "", "level: 1, speed: 10").world;
    let data = &world.data;
    let mut moves = 0;
    for (_, artifact) in data.artifacts.iter() {
        for perk in &artifact.perks {
            let Perk::Talent(name) = perk else { continue };
            let talent = &data.talents[data.talents.named(name).unwrap()];
            assert!(talent.class.is_none(), "{} has the id of a class's talent", talent.id);
            if talent.is_move() {
                // One saving throw in twenty is always made.
                assert!(
                    (0..3).any(|seed| does_something(&world, &artifact.id, talent, seed)),
                    "{}",
                    talent.id
                );
                moves += 1;
            }
        }
    }
    assert!(moves >= 15);
}

#[test]
fn tallow_jack_oils_whom_it_hits_and_then_lights_them() {
    let mut trial = Trial::lab(TOE_TO_TOE, "", "habits: [Rooted]");
    trial.put_on("tallow_jack");
    let foe = trial.mark('a');
    for _ in 0..10 {
        trial.step(Dir::E);
    }
    assert!(trial.has_hazard(foe, "oil"));
    trial
        .apply(Command::Insist(Command::Perform("strike_a_light".into(), Target::Grid(foe)).into()))
        .unwrap();
    assert!(trial.has_hazard(foe, "fire"));
}

#[test]
fn the_narrow_way_is_twice_the_spear_in_a_corridor() {
    let [open, narrow] = [TOE_TO_TOE, "#####\n..@a.\n#####"].map(|map| {
        let mut trial = Trial::lab(map, "", "");
        trial.put_on("narrow_way");
        trial.strike(400, Mood::Hunting(u64::MAX))
    });
    assert!((1.7..2.3).contains(&(narrow / open)), "{narrow} against {open}");
}

#[test]
fn scorched_earth_leaves_a_trail_that_its_wearer_can_stand_in() {
    let mut trial = Trial::lab("======@======", "", "");
    trial.put_on("scorched_earth");
    let start = trial.pos();
    trial.apply(Command::Insist(Command::Perform("burn_the_road".into(), Target::Nothing).into())).unwrap();
    for _ in 0..3 {
        trial.step(Dir::E);
    }
    assert!((0..=3).all(|dx| trial.has_hazard(start.offset(dx, 0), "fire")));
    assert_eq!(trial.hurt(), 0);
}

#[test]
fn the_understudy_dies_in_the_heros_place_once() {
    let mut trial = Trial::lab(HALL, "", "");
    trial.put_on("understudy");
    trial.suffer("Damage(Force, \"500\")");
    assert!(trial.view().ending().is_none() && trial.pos() != trial.mark('@'));
    trial.suffer("Damage(Force, \"500\")");
    assert!(trial.view().ending().is_some());
}

#[test]
fn the_press_gang_raises_the_fallen_and_the_bear_comes_about_its_coat() {
    let mut trial = Trial::lab(TOE_TO_TOE, "", "level: 0, health: 1");
    trial.put_on("press_gang");
    for _ in 0..20 {
        let foe = trial.mark('a');
        if trial.living().any(|it| it.is_ally()) {
            break;
        }
        if trial.living().count() == 0 {
            trial.spawn("subject", foe);
        }
        trial.step(Dir::E);
    }
    assert!(trial.living().any(|it| trial.species_of(it).id == "ally_skeleton"));

    let mut trial =
        Trial::lab(TOE_TO_TOE, "Health(2000)", "level: 60, blows: [(verb: \"nips\", damage: \"1\")]");
    trial.put_on("bears_other_coat");
    trial.wizard(Wizard::Hurt(trial.sheet().max_health as u32 / 2));
    trial.wait(6);
    assert_eq!(trial.living().filter(|it| trial.species_of(it).id == "ally_bear").count(), 1);
}

//! Keepers in their lairs.

use super::harness::{Trial, world};
use super::laboratory::said;
use crate::adventure::{ActorId, Command, HERO, Wizard};
use crate::base::Seed;

/// The hero stands beside the keeper of a dungeon, which has noticed them. Nothing else lives on the floor.
fn face_keeper(trial: &mut Trial, dungeon: &str) -> ActorId {
    trial.delve_to_last_floor(dungeon);
    let keeper = trial.find(|it| trial.species_of(it).keeps.is_some()).unwrap();
    trial.keep_only(|it| it.id == keeper);
    let beside = trial
        .pos_of(keeper)
        .around(1)
        .find(|&pos| pos.y > trial.pos_of(keeper).y && trial.kind(pos).is_firm());
    trial.stand_on(beside.unwrap());
    trial.set_hunting();
    keeper
}

#[test]
fn every_keeper_waits_in_its_lair_speaks_and_changes_how_it_fights() {
    let world = world(1);
    let data = &world.data;
    for (id, dungeon) in data.dungeons.iter() {
        let lair = data.lair(id).unwrap();
        let mut trial = Trial::lively(1);
        trial.toughen();
        let keeper = face_keeper(&mut trial, &dungeon.id);
        assert_eq!(trial.pos_of(keeper), world.floor(trial.view().floor().unwrap()).far_end);
        let mut ways = Vec::new();
        for phase in &lair.phases {
            trial.keep_only(|it| it.id == keeper);
            let mut log = String::new();
            for _ in 0..40 {
                let actor = &mut trial.game.state.actors[keeper];
                actor.health = (actor.max_health * i32::from(phase.at) / 100 - 1).max(1);
                log += &said(&trial.apply(Command::Wait).unwrap());
                if log.contains(&phase.says) {
                    break;
                }
            }
            assert!(log.contains(&phase.says), "{}: {log}", dungeon.id);
            let abilities = trial.creature(keeper).abilities(data).iter().map(|ability| &ability.text);
            let way = Vec::from_iter(abilities);
            assert!(!ways.contains(&way), "{}", dungeon.id);
            ways.push(way);
        }
        assert!(ways.len() >= 2 && trial.kill(keeper).contains(&lair.last_words), "{}", dungeon.id);
    }
}

#[test]
fn a_floors_ordinary_groups_do_not_start_in_the_middle_of_its_lair() {
    for seed in 0..4 {
        let mut trial = Trial::lively(seed);
        trial.delve("grotto", 10);
        // A pack by a door may spill a little way in.
        let middle = trial.game.map.lair.unwrap().grown(-3);
        let inside: Vec<_> = trial.living().filter(|it| middle.contains(it.pos())).collect();
        assert!(inside.len() == 1 && inside[0].phases_begun.is_some(), "seed {seed}");
    }
}

/// A hero of level 4 with the potions of their kit fights the Old Reeve. Returns whether they won, and the log.
fn duel(class: &str, luck: u64, heeds_warnings: bool) -> (bool, String) {
    let mut trial = Trial::begin(world(1), class, true);
    trial.wizard(Wizard::Level(4));
    trial.wizard(Wizard::Heal);
    let reeve = face_keeper(&mut trial, "barrow");
    trial.game.state.random = Seed(luck).stream();
    let mut potions = trial.count("potion_cure_light");
    let mut log = String::new();
    while trial.view().ending().is_none() && trial.find(|it| it.id == reeve).is_some() {
        let view = trial.view();
        let enemy = view.enemies().first().map_or(trial.pos_of(reeve), |enemy| enemy.pos);
        let menaced = if heeds_warnings { view.menaced() } else { Vec::new() };
        let is_safe = |&pos: &crate::base::GridPos| {
            trial.kind(pos).is_firm()
                && view.peril_at(pos).is_none()
                && !menaced.contains(&pos)
                && trial.game.state.actors.at(pos).is_none_or(|it| it.id == HERO)
        };
        let nearer = view.pos.around(1).filter(is_safe).min_by_key(|pos| pos.steps_to(enemy));
        let step_to = |pos| view.pos.dir_to(pos).map_or(Command::Wait, Command::Step);
        let command = if menaced.contains(&view.pos) {
            nearer.map_or(Command::Wait, step_to)
        } else if potions > 0 && view.health * 5 < view.sheet.max_health * 2 {
            potions -= 1;
            Command::Use(trial.slot("potion_cure_light"), crate::adventure::Target::Nothing)
        } else if enemy.steps_to(view.pos) == 1 {
            step_to(enemy)
        } else {
            nearer.map_or(Command::Wait, step_to)
        };
        let messages = trial.apply(command).or_else(|_| trial.apply(Command::Wait));
        log += &said(&messages.unwrap());
    }
    (trial.view().ending().is_none(), log)
}

#[test]
fn the_old_reeve_beats_a_hero_who_ignores_his_warnings_and_says_why() {
    const DUELS: u64 = 20;
    for class in ["warrior", "rogue"] {
        let ignoring: Vec<_> = (0..DUELS).map(|luck| duel(class, luck, false)).collect();
        let careless_wins = ignoring.iter().filter(|(has_won, _)| *has_won).count();
        let careful_wins = (0..DUELS).filter(|&luck| duel(class, luck, true).0).count();
        assert!(careless_wins <= 8 && careful_wins >= 18, "{class}: {careless_wins} and {careful_wins}");
        assert!(ignoring.iter().all(|(has_won, log)| *has_won || log.contains("you stood on it")));
    }
}

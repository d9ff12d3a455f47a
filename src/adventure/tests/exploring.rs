//! What exploring does about things in the way, and about loot.

use super::harness::Trial;
use crate::adventure::walk::Alarm;
use crate::adventure::{Command, Item, Mood, Refusal, Walk};
use crate::world::{FloorId, MouthId};

/// `map` as a dungeon floor, with nothing to explore outside its walls.
pub fn underground(map: &str) -> Trial {
    let mut trial = Trial::on(map);
    let floor = FloorId { mouth: MouthId::SHALLOWEST, depth: 1 };
    trial.game.state.floors.entry(floor).or_default();
    trial.game.state.underground =
        Some(crate::adventure::dungeon::Underground { floor, entrance: trial.pos() });
    trial
}

fn corridor() -> Trial {
    underground("########\n#@..x.$#\n########")
}

fn lay(trial: &mut Trial, id: &str, mark: char) {
    let data = trial.world.data.clone();
    let pos = trial.mark(mark);
    crate::adventure::items::ground::place(
        &mut trial.game.context(),
        Item::plain(&data, data.items.find(id).unwrap(), 1),
        pos,
    );
    trial.wait(1);
}

/// Explores again and again, as a player would, until it is refused or something is in the way. Returns the words.
fn explore_to_the_end(trial: &mut Trial) -> String {
    for _ in 0..20 {
        match Walk::explore(trial.view()).map(|mut walk| trial.advance(&mut walk, 100)) {
            Err(refusal) => return refusal.to_string(),
            Ok(Err(alarm @ (Alarm::InTheWay(_) | Alarm::LootCutOff(_) | Alarm::LootInPeril(_)))) => {
                return alarm.to_string();
            }
            Ok(_) => {}
        }
    }
    panic!("exploring never ends");
}

#[test]
fn exploring_walks_up_to_a_creature_in_the_way_and_says_so() {
    let mut trial = corridor();
    trial.drop_gold(trial.mark('$'), 5);
    trial.spawn("boar", trial.mark('x'));
    trial.subject_mut(0).mood = Mood::Asleep;
    trial.subject_mut(0).acts_at = crate::adventure::clock::Ticks(u64::MAX);
    assert!(explore_to_the_end(&mut trial).ends_with("but a boar is in the way."));
    assert_eq!(trial.pos().steps_to(trial.mark('x')), 1);
    assert_eq!(trial.wounds(), [0]);
}

#[test]
fn exploring_walks_up_to_a_trap_in_the_way_and_says_so() {
    let mut trial = corridor();
    let pos = trial.mark('x');
    trial.set_known_pit(pos);
    trial.drop_gold(trial.mark('$'), 5);
    assert!(explore_to_the_end(&mut trial).ends_with("pit is in the way."));
    assert_eq!(trial.pos().steps_to(pos), 1);
}

#[test]
fn exploring_swims_to_loot_if_it_is_safe_and_otherwise_says_why_not() {
    for can_swim in [true, false] {
        let mut trial = underground("########\n#@..~~$#\n########");
        while !can_swim && trial.sheet().can_swim() {
            trial.give("ration", 1);
        }
        trial.drop_gold(trial.mark('$'), 5);
        let words = explore_to_the_end(&mut trial);
        assert_eq!(trial.gold_at(trial.mark('$')).is_none(), can_swim, "{words}");
        assert_eq!(words.contains("deep water is in the way"), !can_swim, "{words}");
    }
}

#[test]
fn loot_left_for_lack_of_room_is_fetched_once_there_is_some_and_what_was_dropped_is_not() {
    let mut trial = corridor();
    trial.fill_pack();
    lay(&mut trial, "scroll_light", '$');
    explore_to_the_end(&mut trial);
    trial.walk_to(trial.mark('@'));
    assert_eq!(explore_to_the_end(&mut trial), Refusal::ExploredButForLoot.to_string());

    let rings = trial.count("ring_aim");
    for _ in 0..2 {
        trial.apply(Command::Drop(trial.slot("ring_aim"), 1)).unwrap();
    }
    assert_eq!(explore_to_the_end(&mut trial), Refusal::Explored.to_string());
    trial.walk_to(trial.mark('@'));
    assert_eq!(trial.count("scroll_light"), 1);
    assert_eq!(trial.count("ring_aim"), rings - 2);
}

#[test]
fn exploring_picks_up_gear_for_an_empty_slot_but_no_second_piece_and_nothing_too_heavy() {
    let mut trial = corridor();
    lay(&mut trial, "leather_cap", 'x');
    lay(&mut trial, "nasal_helm", '$');
    explore_to_the_end(&mut trial);
    assert_eq!([trial.count("leather_cap"), trial.count("nasal_helm")], [1, 0]);

    let mut trial = corridor();
    while trial.sheet().load < trial.sheet().capacity {
        trial.give("ration", 1);
    }
    lay(&mut trial, "nasal_helm", '$');
    explore_to_the_end(&mut trial);
    assert_eq!(trial.pos(), trial.mark('$'));
    assert_eq!(trial.count("nasal_helm"), 0);
}

#[test]
fn exploring_names_the_trap_that_loot_lies_on_and_not_one_with_a_way_round() {
    let mut trial = underground("#######\n#a...b#\n#.###c#\n#@x.y$#\n#######");
    for mark in ['x', '$'] {
        trial.set_known_pit(trial.mark(mark));
    }
    trial.drop_gold(trial.mark('$'), 5);
    for mark in ['a', 'b', 'c', 'y', '@'] {
        trial.walk_to(trial.mark(mark));
    }
    let words = explore_to_the_end(&mut trial);
    assert!(words.contains("only loot is left, on the same grid as"), "{words}");
}

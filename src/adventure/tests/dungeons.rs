//! Floors, stairs, recall, loot and keepers.

use super::exploring::underground;
use super::harness::{Trial, seeds, world};
use super::laboratory::said;
use crate::adventure::{Command, Ending, Refusal, Target, Walk, Wizard};
use crate::base::{Dir, GridPos};
use crate::data::{Category, TileKind};
use crate::world::{FloorId, World};
use std::collections::BTreeSet;

pub fn floors(world: &World) -> impl Iterator<Item = FloorId> {
    world.mouth_ids().flat_map(|mouth| {
        (world.dungeon(mouth).depths.min..=world.dungeon(mouth).depths.max)
            .map(move |depth| FloorId { mouth, depth })
    })
}

#[test]
fn thirteen_dungeons_of_four_to_ten_floors_cover_every_depth() {
    let world = world(1);
    assert_eq!(floors(&world).map(|floor| floor.depth).collect::<BTreeSet<_>>(), (1..=60).collect());
    assert!(
        world
            .mouth_ids()
            .all(|mouth| (4..=10).contains(&floors(&world).filter(|it| it.mouth == mouth).count()))
    );
    let plans: BTreeSet<_> = world
        .data
        .dungeons
        .iter()
        .flat_map(|(id, _)| &world.data.interior(id).floor_types)
        .map(|&plan| plan as u8)
        .collect();
    assert_eq!((world.mouths.len(), plans.len()), (13, 5));
}

#[test]
fn every_floor_is_all_connected_without_swimming() {
    for world in seeds(12).map(world) {
        for id in floors(&world) {
            let floor = world.floor(id);
            let is_firm = |pos: &GridPos| {
                floor.tiles.get(*pos).is_some_and(|it| it.kind.can_be_stood_on() && it.kind != TileKind::Deep)
            };
            let mut reached = BTreeSet::from([floor.up]);
            let mut edge = vec![floor.up];
            while let Some(pos) = edge.pop() {
                edge.extend(pos.around(1).filter(is_firm).filter(|&next| reached.insert(next)));
            }
            // A set piece may have a cage or an island. Its door is on its border.
            let is_in_a_set_piece = |pos| {
                floor
                    .set_pieces
                    .iter()
                    .any(|site| world.data.set_pieces[site.piece].rect(site.origin).grown(-1).contains(pos))
            };
            let mut wanted = floor
                .rect
                .grids()
                .filter(|pos| is_firm(pos) && !is_in_a_set_piece(*pos))
                .chain([floor.far_end, floor.fetch_spot])
                .chain(floor.spawns.iter().map(|find| find.0));
            assert_eq!(wanted.find(|pos| !reached.contains(pos)), None, "seed {}, {id:?}", world.spec.seed);
            assert!(reached.len() > 250 && floor.up != floor.far_end, "seed {}, {id:?}", world.spec.seed);
        }
    }
}

/// Clears the floor of all but its keeper, maps it, and walks to a grid.
fn cross(trial: &mut Trial, goal: GridPos) {
    let data = trial.world.data.clone();
    trial.keep_only(|it| it.species(&data).unwrap().keeps.is_some() && it.pos() != goal);
    for keeper in trial.game.state.actors.creatures_mut() {
        keeper.acts_at = crate::adventure::clock::Ticks(u64::MAX);
    }
    trial.undergo(r#"Map(99), Inflict(Levitating, "1d1+999")"#);
    for _ in 0..2000 {
        let Ok(mut walk) = Walk::to(trial.view(), goal) else { break };
        trial.keep_only(|it| it.species(&data).unwrap().keeps.is_some());
        // A newcomer, or the dungeon's rule, may stop it.
        while let Ok(Some(command)) = walk.next(trial.view()) {
            trial.apply(command).unwrap();
        }
    }
    assert_eq!(trial.pos(), goal);
}

#[test]
fn every_dungeon_can_be_walked_to_its_keeper_and_back_and_the_last_keeper_is_the_win() {
    let mut trial = Trial::lively(2);
    let world = trial.world.clone();
    trial.toughen();
    trial.give("ration", 60);
    for mouth in world.mouth_ids() {
        let (entrance, (first, last)) =
            (world.mouth(mouth).pos, (world.dungeon(mouth).depths.min, world.dungeon(mouth).depths.max));
        trial.goto(entrance);
        let known = trial.game.state.surface.seen.clone();
        for depth in first..=last {
            trial.apply(Command::Descend).unwrap();
            assert_eq!(trial.view().floor(), Some(FloorId { mouth, depth }));
            if depth < last {
                cross(&mut trial, world.floor(FloorId { mouth, depth }).far_end);
            }
        }
        let keeps_it = |it: &crate::adventure::actors::Actor| {
            trial.species_of(it).keeps.as_ref().is_some_and(|kept| kept.id() == world.mouth(mouth).dungeon)
        };
        let keeper = trial.find(keeps_it).expect("a keeper");
        trial.kill(keeper);
        if last == 60 {
            break;
        }
        assert_eq!(trial.view().ending(), None);
        for depth in (first..=last).rev() {
            cross(&mut trial, world.floor(FloorId { mouth, depth }).up);
            trial.apply(Command::Ascend).unwrap();
        }
        assert_eq!((trial.view().floor(), trial.pos()), (None, entrance));
        assert!(
            known
                .blocks()
                .flat_map(|block| block.rect().grids())
                .all(|pos| !known.contains(pos) || trial.game.state.surface.seen.contains(pos))
        );
    }
    assert_eq!(
        (trial.view().ending().cloned(), trial.refusal(Command::Wait)),
        (Some(Ending::Won), Refusal::Won)
    );
}

#[test]
fn the_stair_at_home_leads_into_the_shallowest_dungeon_and_back_to_itself() {
    let mut trial = Trial::ordinary(3);
    let stair = trial.pos();
    assert!(said(&trial.apply(Command::Descend).unwrap()).contains("The Old Reeve's Barrow, depth 1."));
    trial.apply(Command::Ascend).unwrap();
    assert_eq!((trial.pos(), trial.view().floor()), (stair, None));
}

#[test]
fn a_slain_keeper_does_not_come_back() {
    let mut trial = Trial::lively(1);
    let keeper = |trial: &Trial| trial.find(|it| trial.species_of(it).id == "old_reeve");
    trial.delve("barrow", 4);
    trial.kill(keeper(&trial).unwrap());
    trial.delve("barrow", 3);
    trial.delve("barrow", 4);
    assert_eq!(keeper(&trial), None);
}

#[test]
fn placed_loot_comes_from_the_seed_and_stays_taken() {
    let lying = |trial: &Trial| {
        trial
            .game
            .state
            .area()
            .piles
            .iter()
            .map(|(&pos, pile)| (pos, pile[0].item.clone()))
            .collect::<Vec<_>>()
    };
    let [mut early, mut late] = [Trial::peaceful(4), Trial::lively(4)];
    late.wait(50);
    late.delve("mine", 9);
    early.delve("hollow", 5);
    late.delve("hollow", 5);
    assert_eq!(lying(&early), lying(&late));
    let data = early.world.data.clone();
    let (heap, _) = lying(&early).into_iter().find(|(_, it)| it.category(&data) == Category::Gold).unwrap();
    early.stand_on(heap);
    early.delve("hollow", 4);
    let mut early = early.reloaded();
    early.delve("hollow", 5);
    assert_eq!((lying(&early).len() + 1, early.gold_at(heap)), (lying(&late).len(), None));
}

#[test]
fn a_chest_is_opened_once_where_it_lies() {
    let mut trial = Trial::peaceful(1);
    trial.toughen();
    trial.wizard(Wizard::Give("chest".into(), 1));
    let gold = trial.gold();
    assert!(said(&trial.apply(Command::PickUp).unwrap()).starts_with("You open the"));
    assert!(trial.gold() > gold && trial.view().loot().all(|(_, it)| it.item.kind.name() != "chest"));
}

#[test]
fn recall_goes_out_to_where_the_hero_left_and_back_to_the_deepest_floor_of_a_chosen_dungeon() {
    let mut trial = Trial::peaceful(1);
    let scroll = trial.give("scroll_recall", 3);
    assert_eq!(trial.refusal(Command::Use(scroll, Target::Nothing)), Refusal::NoRecall);
    trial.step(Dir::S);
    let left = trial.pos();
    for (dungeon, depth) in [("barrow", 3), ("barrow", 2), ("mine", 10)] {
        trial.delve(dungeon, depth);
    }
    let read = |trial: &mut Trial, target| {
        let floor = trial.view().floor();
        trial.apply(Command::Use(trial.slot("scroll_recall"), target)).unwrap();
        trial.wait(9);
        assert_eq!(trial.view().floor(), floor, "it acts only after a delay");
        trial.wait(12);
    };
    read(&mut trial, Target::Nothing);
    assert_eq!((trial.view().floor(), trial.pos()), (None, left));
    let mouth = crate::world::MouthId::SHALLOWEST;
    read(&mut trial, Target::Dungeon(mouth));
    assert_eq!(trial.view().floor(), Some(FloorId { mouth, depth: 3 }));
}

#[test]
fn exploring_uncovers_a_whole_floor_and_gathers_its_gold() {
    for (dungeon, depth) in [("barrow", 1), ("barrow", 2), ("hollow", 3), ("sunken", 13), ("keep", 36)] {
        let mut trial = Trial::as_class("rogue", 5);
        trial.undergo(r#"Inflict(Levitating, "1d1+8999")"#);
        trial.delve(dungeon, depth);
        let floor = trial.world.floor(trial.view().floor().unwrap());
        while let Ok(walk) = Walk::explore(trial.view()) {
            trial.follow(walk);
        }
        assert_eq!(Walk::explore(trial.view()).err(), Some(Refusal::Explored));
        assert!(
            floor
                .rect
                .grids()
                .all(|pos| trial.knows(pos) || !matches!(trial.kind(pos), TileKind::Open | TileKind::Gate)),
            "{dungeon}"
        );
        assert!(
            trial
                .game
                .state
                .area()
                .piles
                .values()
                .flatten()
                .all(|it| it.is_ignored && it.item.kind.name() != "gold"),
            "{dungeon}"
        );
    }
}

#[test]
fn a_walk_to_loot_goes_round_a_known_trap_and_lava_and_stops_at_a_threat() {
    let mut trial = underground("...!...\n@..x..$\n...!...");
    let trap = trial.mark('x');
    trial.set_known_pit(trap);
    trial.drop_gold(trial.mark('$'), 5);
    let mut walk = Walk::explore(trial.view()).unwrap();
    let trail = trial.advance(&mut walk, 6).unwrap();
    assert!(trail.last() == Some(&trial.mark('$')) && !trail.contains(&trap), "{trail:?}");
    trial.spawn("boar", trial.pos().offset(3, 0));
    assert_eq!(walk.next(trial.view()).unwrap_err().to_string(), "You stop: there is a boar near.");
}

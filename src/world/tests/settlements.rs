//! The sizes and chances of `settlements.ron`, measured over every numbered world.

use super::*;
use crate::data::Goods;
use crate::world::masks::Mask;
use crate::world::settlement::{Room, Settlement, SettlementKind};
use std::collections::{BTreeMap, BTreeSet};

fn of_kind(kind: SettlementKind) -> Vec<(&'static World, &'static Settlement)> {
    let all = numbered_worlds().iter().flat_map(|world| world.settlements.iter().map(move |it| (world, it)));
    let all: Vec<_> = all.filter(|(_, it)| it.kind == kind).collect();
    assert!(all.len() >= 2000);
    all
}

fn rooms(kind: SettlementKind, room_id: &str) -> Vec<(&'static World, &'static Room)> {
    let all =
        of_kind(kind).into_iter().flat_map(|(world, it)| it.rooms.iter().map(move |room| (world, room)));
    all.filter(|(world, room)| world.data.room(room.kind).id == room_id).collect()
}

/// Each value's share must be within a tenth of what is expected, give or take half a point.
#[track_caller]
fn assert_shares<T: Ord + std::fmt::Debug>(
    name: &str,
    values: impl IntoIterator<Item = T>,
    expected: impl IntoIterator<Item = (T, f32)>,
) {
    let mut counts = BTreeMap::new();
    for value in values {
        *counts.entry(value).or_insert(0.0_f32) += 1.0;
    }
    let total: f32 = counts.values().sum();
    let expected: BTreeMap<T, f32> = expected.into_iter().collect();
    let whole: f32 = expected.values().sum();
    let shares: Vec<f32> = counts.values().map(|count| count / total).collect();
    println!("{name}: {:?} have shares {shares:.3?} of {total}", counts.keys());
    assert!(counts.keys().eq(expected.keys()), "{name}");
    assert!(
        shares
            .iter()
            .zip(expected.values())
            .all(|(share, weight)| (share - weight / whole).abs() <= 0.1 * weight / whole + 0.005),
        "{name}"
    );
}

fn evenly<T>(values: impl IntoIterator<Item = T>) -> impl Iterator<Item = (T, f32)> {
    values.into_iter().map(|value| (value, 1.0))
}

fn size(&(_, room): &(&World, &Room)) -> (i32, i32) {
    (room.inside.w, room.inside.h)
}

fn folk(&(world, room): &(&'static World, &Room)) -> Vec<&'static str> {
    world.contents(room).creatures.iter().map(|&(_, it)| world.data.species[it].id.as_str()).collect()
}

fn goods(&(world, room): &(&World, &Room)) -> Vec<String> {
    world.contents(room).goods.iter().map(|(_, it)| format!("{it:?}")).collect()
}

fn squares_with<'a>(
    rooms: &'a [(&'static World, &'static Room)],
    count: impl Fn(&(&'static World, &'static Room)) -> usize + 'a,
) -> impl Iterator<Item = bool> + 'a {
    rooms.iter().flat_map(move |room| {
        let count = count(room);
        let (w, h) = size(room);
        (0..(w * h) as usize).map(move |square| square < count)
    })
}

fn household() -> [(String, f32); 3] {
    [("Weapon".into(), 50.0), ("Armour".into(), 25.0), ("Tool".into(), 25.0)]
}

#[test]
fn every_world_has_enough_of_each_kind_in_thinly_governed_country() {
    let mut thin = 0;
    let mut all = 0;
    for world in every_world() {
        for (kind, least) in
            [(SettlementKind::Homesteads, 40), (SettlementKind::Tower, 15), (SettlementKind::Village, 15)]
        {
            assert!(
                world.settlements.iter().filter(|it| it.kind == kind).count() >= least,
                "seed {}",
                world.spec.seed
            );
        }
        thin += world.settlements.iter().filter(|it| world.danger(it.rect.centre().block()) > 3).count();
        all += world.settlements.len();
    }
    assert!(thin * 100 >= all * 99, "{thin} of {all}");
}

#[test]
fn none_lies_over_a_road_river_place_mouth_or_another_and_most_cross_a_block_border() {
    let mut crossing = 0;
    let mut all = 0;
    for world in every_world() {
        for settlement in &world.settlements {
            let rect = settlement.rect.grown(2);
            assert!(rect.grids().all(|pos| {
                [Mask::Road, Mask::River, Mask::Bank].iter().all(|&mask| !world.masks.has(mask, pos))
            }));
            assert!(world.landmarks().all(|it| !world.extent_of(it).overlaps(rect)));
            assert_eq!(world.settlements.iter().filter(|other| other.rect.overlaps(rect)).count(), 1);
            crossing += usize::from(settlement.rect.blocks().count() > 1);
            all += 1;
        }
    }
    assert!(crossing * 2 > all);
}

#[test]
fn homesteads_are_one_to_seven_rooms_of_three_by_three_where_trees_stood() {
    assert_shares(
        "rooms",
        of_kind(SettlementKind::Homesteads).iter().map(|(_, it)| it.rooms.len()),
        evenly(1..=7),
    );
    let rooms = rooms(SettlementKind::Homesteads, "homestead");
    assert!(rooms.iter().all(|room| size(room) == (3, 3)));
    assert_shares("plumach", rooms.iter().map(folk), evenly((1..=4).map(|count| vec!["plumach"; count])));
    assert_shares(
        "squares with goods",
        squares_with(&rooms, |room| goods(room).len()),
        [(false, 2.0), (true, 1.0)],
    );
    assert_shares("goods", rooms.iter().flat_map(goods), household());
    for (world, room) in rooms.iter().step_by(20) {
        let trees = room
            .inside
            .grown(1)
            .grids()
            .filter(|&pos| world.wild_block(pos.block()).at(pos).kind == TileKind::Tree);
        assert!(trees.count() >= 7);
    }
}

#[test]
fn a_tower_is_one_locked_barracks_and_one_in_twenty_has_a_chest() {
    let towers = rooms(SettlementKind::Tower, "barracks");
    assert_eq!(towers.len(), of_kind(SettlementKind::Tower).len());
    assert_shares("width", towers.iter().map(|(_, room)| room.inside.w), evenly(4..=6));
    assert_shares("height", towers.iter().map(|(_, room)| room.inside.h), evenly(4..=6));
    assert_shares(
        "garrison",
        towers.iter().flat_map(folk),
        [("ferrumach", 80.0), ("iron_golem", 15.0), ("argentum_golem", 4.0), ("argenach", 1.0)],
    );
    assert_shares("chests", towers.iter().map(goods), [(vec![], 19.0), (vec!["Chest".into()], 1.0)]);
    for (world, room) in towers.iter().step_by(10) {
        let tiles = world.tiles(room.inside.grown(2));
        assert_eq!(tiles[room.door].feature, Some(world.data.settlements.lock.id()));
        assert!(
            tiles
                .positions()
                .all(|pos| !room.inside.grown(2).on_border(pos) || tiles[pos].kind.can_be_stood_on())
        );
    }
}

#[test]
fn a_village_is_two_facing_rows_of_one_to_five_shacks() {
    let villages = of_kind(SettlementKind::Village);
    assert_shares("shacks", villages.iter().map(|(_, it)| it.rooms.len() - 2), evenly([2, 4, 6, 8, 10]));
    for (_, village) in &villages {
        let (north, south) = village.rooms[..village.rooms.len() - 2].split_at(village.rooms.len() / 2 - 1);
        assert!(north.iter().zip(south).all(|(a, b)| a.inside.x == b.inside.x
            && a.inside.y < a.door.y
            && a.door.y < b.door.y
            && b.door.y < b.inside.y));
    }
    let shacks = rooms(SettlementKind::Village, "shack");
    assert!(shacks.iter().all(|room| size(room) == (2, 2)));
    assert_shares(
        "squares with plumach",
        squares_with(&shacks, |room| folk(room).len()),
        evenly([false, true]),
    );
    assert_shares(
        "squares with goods",
        squares_with(&shacks, |room| goods(room).len()),
        evenly([false, true]),
    );
    assert_shares("goods", shacks.iter().flat_map(goods), household());
}

#[test]
fn each_end_of_a_street_is_one_of_seven_rooms_that_holds_what_it_should() {
    let villages = of_kind(SettlementKind::Village);
    let ends: Vec<_> = villages
        .iter()
        .flat_map(|&(world, it)| it.rooms.iter().rev().take(2).map(move |room| (world, room)))
        .collect();
    let names = ["store", "temple", "barracks", "throne_room", "dwelling", "vault", "tool_shed"];
    assert_shares(
        "ends",
        ends.iter().map(|(world, room)| world.data.room(room.kind).id.as_str()),
        evenly(names),
    );
    assert_shares("sizes", ends.iter().map(size), evenly((2..=5).map(|h| (3, h))));

    let rooms = |room_id| rooms(SettlementKind::Village, room_id);
    let counts = |count: &dyn Fn(&(&'static World, &'static Room)) -> usize| {
        rooms("dwelling").iter().map(count).collect::<BTreeSet<_>>()
    };
    assert_eq!(
        [counts(&|room| folk(room).len()), counts(&|room| goods(room).len())],
        [(0..=4).collect(), (0..=4).collect()]
    );
    for (room_id, only) in [("vault", Goods::Gold), ("tool_shed", Goods::Tool)] {
        assert!(rooms(room_id).iter().all(|(world, room)| {
            world.contents(room).goods.into_iter().eq(room.inside.grids().map(|pos| (pos, only)))
        }));
    }
    assert!(rooms("temple").iter().all(|room| folk(room) == ["rilmani_priest"]));
    assert!(
        rooms("throne_room")
            .iter()
            .all(|room| folk(room).len() >= 2 && folk(room).iter().all(|&it| it == "rilmani_courtier"))
    );
    let trades: BTreeSet<_> =
        rooms("store").iter().map(|(_, room)| room.business.as_ref().unwrap().premises.index()).collect();
    assert_eq!(trades.len(), 6);
}

#[test]
fn every_square_of_every_room_can_be_reached_on_foot_from_the_open_country() {
    for world in &numbered_worlds()[..60] {
        for settlement in &world.settlements {
            let area = settlement.rect.grown(12);
            let tiles = world.tiles(area);
            let mut edge: Vec<GridPos> = area.border().collect();
            let mut reached = tiles.map(|_, _| false);
            while let Some(pos) = edge.pop() {
                let is_firm = tiles.get(pos).is_some_and(|it| it.kind.is_firm());
                if is_firm && !reached[pos] {
                    reached[pos] = true;
                    edge.extend(pos.around(1));
                }
            }
            for room in &settlement.rooms {
                assert!(
                    room.inside
                        .grids()
                        .all(|pos| reached[pos] || (pos == room.fixture_pos && room.business.is_some())),
                    "seed {}: {room:?}",
                    world.spec.seed
                );
                assert_eq!(
                    room.inside
                        .grown(1)
                        .grids()
                        .filter(|&pos| !room.inside.contains(pos) && reached[pos])
                        .collect::<Vec<_>>(),
                    [room.door]
                );
            }
        }
    }
}

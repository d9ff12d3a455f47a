//! What the adventure makes from the seed on every visit, and never saves. These hashes are generator 1's, and
//! must not change.

use super::harness::{Trial, world};
use crate::adventure::Item;
use crate::adventure::frontier::{Deed, Frontier};
use crate::base::Fingerprint;
use crate::data::{Category, Entry, GameData};
use crate::world::{Landmark, World};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

#[track_caller]
fn assert_frozen(hash: fn(&Arc<World>, &mut Fingerprint), golden: u64) {
    let mut print = Fingerprint::new();
    for seed in [0, 1] {
        hash(&world(seed), &mut print);
    }
    assert!(print.finish() == golden, "the hash was {golden:#018x} and is now {:#018x}", print.finish());
}

fn occupants(world: &Arc<World>, print: &mut Fingerprint) {
    for place in world.places.iter().filter(|place| place.inhabitants.is_fallen()) {
        let mut trial = Trial::begin(world.clone(), "warrior", true);
        trial.goto(place.layout.meeting_point);
        let occupants: BTreeMap<_, _> = (trial.living())
            .filter_map(|it| {
                Some((it.post.filter(|&post| place.rect.contains(post))?, trial.species_of(it).id.clone()))
            })
            .collect();
        for (pos, species) in occupants {
            write!(print, "{},{},{species};", pos.x, pos.y).unwrap();
        }
    }
}

fn goods(world: &Arc<World>, print: &mut Fingerprint) {
    for settlement in world.settlements.iter().step_by(9) {
        let mut trial = Trial::begin(world.clone(), "warrior", true);
        trial.goto(settlement.rect.origin().offset(-2, -2));
        for (pos, pile) in
            trial.game.state.surface.piles.iter().filter(|(pos, _)| settlement.rect.contains(**pos))
        {
            for Item { kind, count, accuracy, damage, armour, ego, .. } in pile.iter().map(|it| &it.item) {
                write!(print, "{},{},{kind:?},{count},{accuracy},{damage},{armour},{ego:?};", pos.x, pos.y)
                    .unwrap();
            }
        }
    }
}

fn restored_places(world: &Arc<World>, print: &mut Fingerprint) {
    let data = &world.data;
    for place in world.places.iter().filter(|place| place.inhabitants.is_fallen()) {
        let deeds = vec![Deed { at: Landmark::Place(place.id), due: None }];
        let frontier = Frontier { deeds, ..Frontier::default() };
        for block in place.rect.blocks() {
            for tile in frontier.block(world, block).rows.as_flattened() {
                let feature = tile.feature.map_or("", |id| &data.features[id].id);
                write!(print, "{},{feature};", data.grounds[tile.ground].id).unwrap();
            }
        }
    }
}

fn looks(world: &Arc<World>, print: &mut Fingerprint) {
    let trial = Trial::begin(world.clone(), "warrior", false);
    let data = &world.data;
    for (id, kind) in world.tables().items.iter() {
        if matches!(kind.category, Category::Potion | Category::Scroll) {
            let sprite = trial.view().names().sprite(&Item::plain(data, id, 1));
            write!(print, "{},{};", kind.id, data.sprites[sprite].id()).unwrap();
        }
    }
}

#[test]
fn the_occupants_of_fallen_places_are_frozen() {
    assert_frozen(occupants, 0xc497_9608_18e2_5db3);
}

#[test]
fn the_goods_of_settlements_are_frozen() {
    assert_frozen(goods, 0x5678_a8fc_fdcb_1421);
}

#[test]
fn places_won_back_are_frozen() {
    assert_frozen(restored_places, 0x3647_87c8_a720_2aff);
}

#[test]
fn the_looks_of_potions_and_scrolls_are_frozen() {
    assert_frozen(looks, 0x4849_15d5_f4e1_a45e);
}

#[test]
fn nothing_that_a_patch_adds_changes_them() {
    let hashes = |world: Arc<World>| {
        [occupants, goods, restored_places, looks].map(|hash| {
            let mut print = Fingerprint::new();
            hash(&world, &mut print);
            print.finish()
        })
    };
    let before = hashes(world(1));
    for data in GameData::with_additions() {
        assert_eq!(hashes(World::generate(data, world(1).spec).unwrap().into()), before);
    }
}

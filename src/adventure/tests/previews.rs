//! What is shown before an action must be the same whatever the hero does not know.

use super::harness::Trial;
use crate::adventure::{Deal, Item, Mood, Refusal};
use crate::data::{Aim, Category};

const AIMS: [Aim; 4] = [Aim::Bolt, Aim::Beam, Aim::Ball(2), Aim::Cone(5)];

/// The preview of each aim at each grid near the hero.
fn previews(trial: &Trial) -> Vec<impl PartialEq + use<>> {
    let targets = trial.pos().around(9);
    targets.flat_map(|pos| AIMS.map(|aim| trial.view().swept(aim, pos))).collect()
}

#[test]
fn an_aim_passes_through_an_unseen_ambusher_and_stops_on_a_seen_one() {
    let mut trial = Trial::on("@..x....a");
    let with_nobody = previews(&trial);
    trial.spawn("lynx", trial.mark('x'));
    trial.subject_mut(0).mood = Mood::Lurking;
    assert!(previews(&trial) == with_nobody);

    trial.subject_mut(0).mood = Mood::Idle;
    assert!(!trial.view().swept(Aim::Bolt, trial.mark('a')).unwrap().contains(&trial.mark('a')));
}

#[test]
fn an_aim_into_the_dark_shows_nothing_of_the_walls_and_creatures_there() {
    let mut trial = Trial::on("@.......x");
    trial.set_time(0, 0);
    let hidden = trial.mark('x');
    assert!(!trial.sees(hidden));
    let in_the_open = previews(&trial);
    trial.spawn("wolf", hidden);
    for pos in hidden.offset(0, 2).around(1) {
        trial.game.map.flags[pos].is_opaque = true;
        trial.game.map.flags[pos].is_known = false;
    }
    let is_unseen = |pos| !trial.sees(pos);
    assert!(hidden.offset(0, 2).around(1).all(is_unseen));
    assert!(previews(&trial) == in_the_open);
}

#[test]
fn a_shelf_shows_the_look_only_of_potions_and_scrolls_that_are_known() {
    let mut trial = Trial::peaceful(7);
    let data = trial.world.data.clone();
    let disguised =
        data.items.iter().filter(|(_, it)| matches!(it.category, Category::Potion | Category::Scroll));
    let items: Vec<Item> = disguised.map(|(id, _)| Item::plain(&data, id, 1)).collect();
    let looks: Vec<_> = items.iter().map(|item| trial.view().names().sprite(item)).collect();
    for (item, look) in items.iter().zip(&looks) {
        if !trial.view().names().is_known(item) {
            assert!(!looks.contains(&trial.view().names().labelled().sprite(item)));
            trial.game.state.knowledge.learned.insert(item.kind.name().into());
        }
        assert!(trial.view().names().labelled().sprite(item) == *look);
    }
}

#[test]
fn with_a_full_pack_the_rows_that_can_be_bought_do_not_name_an_unknown_potion() {
    let mut trial = Trial::inside("alchemist");
    let unknown_wares = |trial: &Trial| -> Vec<(Item, Option<Refusal>)> {
        let options = trial.view().dialog().unwrap().options.into_iter();
        let wares = options
            .filter_map(|it| if let Deal::Buy(item, _) = it.deal { Some((item, it.refusal)) } else { None });
        wares.filter(|(item, _)| !trial.view().names().is_known(item)).collect()
    };
    let (carried, _) = unknown_wares(&trial).swap_remove(0);
    let data = trial.world.data.clone();
    trial.hero_mut().pack.add(&data, carried.with_count(1));
    trial.fill_pack();
    let wares = unknown_wares(&trial);
    assert!(wares.iter().any(|(item, _)| item.kind == carried.kind));
    assert!(wares.iter().all(|(_, refusal)| *refusal == Some(Refusal::PackFull)));
}

#[test]
fn the_outlook_counts_the_shots_that_a_walk_up_to_an_archer_would_draw() {
    let archer = r#"talents: [(text: "shoots", one_in: 1, power: (Bolt, [Damage(Force, "4")]))]"#;
    let approach_costs = |fields| {
        let trial = Trial::lab("a@..b..c", "", fields);
        let view = trial.view();
        ['a', 'b', 'c'].map(|it| view.outlook(view.creature_at(trial.mark(it)).unwrap()).approach_cost)
    };
    let [beside, near, far] = approach_costs(archer);
    assert!(beside == 0.0 && near > 0.0 && far > 2.0 * near, "{beside} {near} {far}");
    assert_eq!(approach_costs(r#"blows: [(verb: "bites", damage: "4")]"#), [0.0; 3]);
}

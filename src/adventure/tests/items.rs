//! The pack, using things, shooting, food and light.

use super::harness::Trial;
use super::laboratory::said;
use crate::adventure::{Command, Item, Refusal, Slot, Target, Walk, Wizard};
use crate::base::Dir;
use crate::data::Category;

fn unknown(trial: &mut Trial, id: &str) -> Slot {
    let data = trial.world.data.clone();
    trial.hero_mut().receive(&data, Item::plain(&data, data.items.find(id).unwrap(), 2));
    trial.wait(1);
    trial.slot(id)
}

#[test]
fn no_class_starts_with_a_book_and_each_caster_can_buy_its_first_at_home() {
    for class in ["warrior", "ranger", "rogue", "mage", "priest", "warlock"] {
        let mut trial = Trial::as_class(class, 1);
        let data = trial.world.data.clone();
        assert!(trial.hero().pack.worn(&data, Category::Weapon).is_some());
        assert!(trial.hero().pack.iter().all(|(_, it)| it.category(&data) != Category::Book));
        let Some(magic) = &data.classes[&trial.hero().class].magic else { continue };
        trial.enter("bookseller");
        let book = data.items.find(&format!("book_{:?}_first", magic.school).to_lowercase()).unwrap();
        trial.choose(&format!("Buy {}", data.items[book].name));
        assert!(
            trial.hero().spells(&data).into_iter().any(|spell| trial.view().can_cast(spell).is_ok()),
            "{class}"
        );
    }
}

#[test]
fn a_refused_command_says_why_and_changes_nothing() {
    let mut trial = Trial::lab("@", "", "");
    trial.give("wand_sparks", 1);
    let book = trial.give("book_arcane_first", 1);
    let wand = trial.slot("wand_sparks");
    let near = trial.pos().offset(2, 0);
    let far = trial.pos().offset(40, 0);
    for (command, refusal) in [
        (Command::PickUp, Refusal::NothingHere),
        (Command::Ascend, Refusal::NoWayUp),
        (Command::Wear(Slot(99)), Refusal::NoSuchItem),
        (Command::Wear(book), Refusal::Unsuited("wear")),
        (Command::Wear(trial.slot("robe")), Refusal::AlreadyWorn),
        (Command::Remove(book), Refusal::NotWorn),
        (Command::Drop(book, 2), Refusal::BadCount(1)),
        (Command::Use(book, Target::Nothing), Refusal::Unsuited("use")),
        (Command::Use(wand, Target::Nothing), Refusal::NoTarget),
        (Command::Use(wand, Target::Grid(far)), Refusal::OutOfReach),
        (Command::Throw(book, near), Refusal::Unsuited("throw")),
        (Command::Fire(near), Refusal::NoLauncher),
        (Command::Cast("second_sun".into(), Target::Grid(near)), Refusal::UnknownSpell),
        (Command::Talk(near), Refusal::Nobody),
        (Command::Abandon(0), Refusal::NoSuchJob),
    ] {
        assert_eq!(trial.refusal(command), refusal);
    }
}

#[test]
fn a_potion_is_learned_by_use_and_all_by_a_scroll_of_identify() {
    let mut trial = Trial::lab("@", "", "");
    let speed = unknown(&mut trial, "potion_speed");
    let disguise = trial.view().names().bare(trial.item("potion_speed"));
    assert!(!disguise.contains("Speed"));
    assert!(
        said(&trial.apply(Command::Use(speed, Target::Nothing)).unwrap())
            .contains(&format!("The {disguise} is a potion of Speed."))
    );
    unknown(&mut trial, "scroll_teleport");
    trial.undergo("Identify");
    assert!(trial.view().names().is_known(trial.item("scroll_teleport")));
}

#[test]
fn an_unknown_scroll_that_needs_a_target_is_named_and_kept() {
    let mut trial = Trial::lab("@", "", "");
    let scroll = unknown(&mut trial, "scroll_enchant_damage");
    let turn = trial.turn();
    trial.apply(Command::Use(scroll, Target::Nothing)).unwrap();
    assert_eq!((trial.count("scroll_enchant_damage"), trial.turn()), (2, turn));
    assert_eq!(
        trial.refusal(Command::Use(scroll, Target::Item(trial.slot("robe")))),
        Refusal::NeedsItem(crate::adventure::powers::ItemSort::Weapon)
    );
    trial.apply(Command::Use(scroll, Target::Item(trial.slot("dagger")))).unwrap();
    assert_eq!(
        (trial.count("scroll_enchant_damage"), trial.item("dagger").damage, trial.item("dagger").accuracy),
        (1, 1, 0)
    );
}

#[test]
fn every_item_with_a_power_can_be_used_or_thrown() {
    let mut start = Trial::as_class("mage", 1);
    start.toughen();
    start.delve("barrow", 2);
    start.give("wand_sparks", 1);
    let data = start.world.data.clone();
    let kinds = data.items.iter().filter(|(_, it)| it.power.is_some()).map(|(_, it)| &it.id);
    for id in kinds.chain(data.artifacts.iter().filter(|(_, it)| it.power.is_some()).map(|(_, it)| &it.id)) {
        let mut trial = start.copy();
        trial.wizard(Wizard::Give(id.clone(), 1));
        let find = |trial: &Trial| {
            trial
                .hero()
                .pack
                .iter()
                .find(|(_, it)| it.artifact.as_ref().map_or(it.kind.name(), |it| it.name()) == id)
                .unwrap()
                .0
        };
        let _ = trial.apply(Command::Wear(find(&trial)));
        let slot = find(&trial);
        let at = trial.pos().step(Dir::E);
        let targets = ["dagger", "robe", "wand_sparks"]
            .map(|it| Target::Item(trial.slot(it)))
            .into_iter()
            .chain([Target::Grid(at)]);
        let mut ways = targets.map(|target| Command::Use(slot, target)).chain([Command::Throw(slot, at)]);
        assert!(ways.any(|command| trial.apply(command).is_ok()), "{id}");
    }
}

#[test]
fn a_wand_runs_out_and_a_tool_needs_a_rest() {
    let mut trial = Trial::lab("@", "", "");
    let zap = Command::Use(trial.give("wand_sparks", 1), Target::Grid(trial.pos().offset(2, 0)));
    for _ in 0..trial.item("wand_sparks").charges {
        trial.apply(zap.clone()).unwrap();
    }
    assert_eq!(trial.refusal(zap), Refusal::Spent);
    let spy = Command::Use(trial.give("spyglass", 1), Target::Nothing);
    trial.apply(spy.clone()).unwrap();
    assert_eq!(trial.refusal(spy), Refusal::NotReady(399));
}

#[test]
fn two_hands_displace_a_shield_and_a_third_ring_displaces_the_cheapest() {
    let mut trial = Trial::lab("@", "", "");
    for id in ["buckler", "greatsword", "ring_harm", "ring_aim", "ring_speed"] {
        let slot = trial.give(id, 1);
        trial.apply(Command::Wear(slot)).unwrap();
    }
    let worn = ["dagger", "buckler", "greatsword", "ring_harm", "ring_aim", "ring_speed"]
        .map(|id| trial.item(id).worn);
    assert_eq!(worn, [false, false, true, true, false, true]);
}

#[test]
fn what_is_dropped_stays_dropped_and_a_full_pack_leaves_things_lying() {
    let mut trial = Trial::lab("@", "", "");
    trial.apply(Command::Drop(trial.slot("scroll_blink"), 2)).unwrap();
    trial.step(Dir::E);
    trial.step(Dir::W);
    trial.fill_pack();
    assert_eq!((trial.count("scroll_blink"), trial.refusal(Command::PickUp)), (0, Refusal::PackFull));
    trial.apply(Command::Drop(trial.slot("ring_aim"), 1)).unwrap();
    trial.apply(Command::PickUp).unwrap();
    assert_eq!((trial.count("scroll_blink"), trial.view().loot().count()), (2, 1));
}

#[test]
fn arrows_hit_the_first_in_line_and_most_can_be_gathered_again() {
    let mut trial = Trial::lab("@..a.b", "", "habits: [Rooted]");
    let bow = trial.give("short_bow", 1);
    trial.apply(Command::Wear(bow)).unwrap();
    trial.give("arrow", 40);
    for _ in 0..40 {
        trial.apply(Command::Fire(trial.mark('b'))).unwrap();
    }
    assert_eq!(trial.refusal(Command::Fire(trial.mark('b'))), Refusal::NoAmmunition);
    assert!(trial.wounds()[0] > 40 && trial.wounds()[1] == 0);
    trial.stand_on(trial.mark('a'));
    assert!((28..40).contains(&trial.count("arrow")));
}

#[test]
fn a_thrown_potion_works_on_what_it_hits_and_a_fire_pot_on_all_round() {
    let mut trial = Trial::lab("@..ab", "", "habits: [Rooted]");
    for (id, second) in [("potion_vitriol", false), ("fire_pot", true)] {
        let slot = trial.give(id, 1);
        trial.apply(Command::Throw(slot, trial.mark('a'))).unwrap();
        assert_eq!((trial.wounds()[0] > 0, trial.wounds()[1] > 0, trial.count(id)), (true, second, 0));
    }
}

#[test]
fn the_hero_eats_and_fills_the_lamp_unasked_and_suffers_without() {
    let mut trial = Trial::as_class("warrior", 1);
    trial.delve("barrow", 1);
    trial.wait(4000);
    assert_eq!((trial.count("ration"), trial.count("oil"), trial.sheet().light), (3, 2, 6));
    trial.wait(8100);
    assert_eq!((trial.count("oil"), trial.sheet().light, trial.hurt()), (0, 1, 0));
    while trial.apply(Command::Wait).is_ok() {}
    assert!(
        matches!(trial.view().ending(), Some(crate::adventure::Ending::Killed(death)) if death.words(&trial.world.data) == "hunger")
    );
}

#[test]
fn a_hero_too_laden_to_swim_can_walk_out_of_deep_water_but_not_into_it() {
    let mut trial = Trial::lab("~~~~~~~\n~~~~~~~\n~~~@~~~\n~~~~~~~\n~~~~~~~\n...z...", "", "");
    while trial.sheet().can_swim() {
        trial.give("scroll_light", 1);
    }
    let island = trial.pos();
    trial.apply(Command::Insist(Command::Step(Dir::S).into())).unwrap();
    let way: Vec<_> = Walk::to(trial.view(), trial.mark('z')).unwrap().ahead().collect();
    assert_eq!(way.len(), 2);
    for _ in 0..2 {
        trial.step(Dir::S);
    }
    assert!(matches!(Walk::to(trial.view(), island), Err(Refusal::NoRoute)));
}

#[test]
fn deep_water_is_free_with_half_a_load_and_asks_and_drowns_with_more() {
    let laden = |perks, extra: i32| {
        let mut trial = Trial::lab("@~~~", perks, "");
        while trial.sheet().load < trial.sheet().capacity / 2 + extra {
            trial.give("scroll_light", 1);
        }
        trial
    };
    for mut trial in [laden("", 0), laden("Levitation", 20)] {
        for _ in 0..3 {
            trial.step(Dir::E);
        }
        assert_eq!(trial.hurt(), 0);
    }
    let mut trial = laden("", 1);
    assert!(matches!(trial.refusal(Command::Step(Dir::E)), Refusal::WouldDrown { .. }));
    trial.apply(Command::Insist(Command::Step(Dir::E).into())).unwrap();
    trial.step(Dir::E);
    assert_eq!(trial.hurt(), 4);
}

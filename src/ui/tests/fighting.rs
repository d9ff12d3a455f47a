//! The pack, aiming, questions, and the end of a life.

use super::harness::Player;
use crate::adventure::{Command, Wizard};
use crate::ui::Key;

fn wounds(player: &mut Player) -> Vec<i32> {
    player.view().creatures().map(|it| it.max_health - it.health).collect()
}

fn with(item: &str, creatures: &[&str]) -> Player {
    let mut player = Player::at_home();
    player.wizard(Wizard::Level(30));
    player.wizard(Wizard::Give(item.into(), 1));
    for id in creatures.iter() {
        player.wizard(Wizard::Spawn(id.to_string()));
    }
    player
}

#[test]
fn a_wand_is_aimed_at_a_lone_enemy_unasked_and_repeated_with_one_key() {
    let mut player = with("wand_sparks", &["ettin"]);
    player.write("aa");
    let first = wounds(&mut player)[0];
    // Keys are ignored for a moment after the ettin's heavy blows.
    player.skip(1.0);
    player.write("n");
    assert!(first > 0 && wounds(&mut player)[0] > first);
}

#[test]
fn with_two_enemies_the_player_aims_and_escape_spends_nothing() {
    let mut player = with("wand_sparks", &["ettin", "ogre"]);
    let hash = player.session().hash();
    player.write("aa");
    player.assert_shows("Let fly");
    player.press(Key::Escape);
    assert_eq!(player.session().hash(), hash);
    player.write("aa");
    player.press_each([Key::Tab, Key::Enter]);
    assert_eq!(wounds(&mut player).iter().filter(|&&wound| wound > 0).count(), 1);
}

#[test]
fn a_scroll_of_enchantment_asks_for_its_item() {
    let mut player = with("scroll_enchant_armour", &[]);
    player.write("ra");
    player.assert_shows("Choose a piece of armour");
    player.click_on("Leather jerkin");
    player.assert_shows("leather jerkin [+1]");
}

#[test]
fn the_fight_key_strikes_until_the_hero_is_badly_hurt() {
    let mut player = with("ration", &["ettin"]);
    let turn = player.view().clock.turn();
    player.press(Key::Tab);
    let health = player.view().health;
    player.wizard(Wizard::Hurt(health as u32 - 20));
    // Keys are ignored for a moment after a heavy blow, so that a held key cannot kill.
    player.write(",");
    player.settle();
    player.press(Key::Tab);
    player.assert_shows("too badly hurt");
    assert_eq!(player.view().clock.turn(), turn + 1);
}

#[test]
fn the_fight_key_does_not_stay_on_a_marked_grid() {
    let mut player = with("ration", &["old_reeve"]);
    for _ in 0..200 {
        if player.view().menaced().contains(&player.pos()) {
            break;
        }
        player.wizard(Wizard::Heal);
        player.session().apply(&Command::Wait).unwrap();
    }
    player.wizard(Wizard::Heal);
    player.skip(2.0);
    let turn = player.view().clock.turn();
    player.press(Key::Tab);
    player.assert_shows("marked grid");
    assert_eq!(player.view().clock.turn(), turn);
}

#[test]
fn striking_one_of_the_rilmani_is_asked_about_first() {
    let mut player = with("ration", &["rilmani_storekeeper"]);
    let view = player.view();
    let toward = Key::Arrow(view.pos.dir_to(view.creatures().next().unwrap().pos).unwrap());
    for (answer, enemies) in [(Key::Escape, 0), (Key::Char('y'), 1)] {
        player.press(toward);
        player.assert_shows("would turn it and all its people against you");
        player.press(answer);
        assert_eq!(player.view().enemies().len(), enemies);
    }
}

#[test]
fn every_page_opens_and_closes_at_every_size() {
    let mut player = with("book_arcane_first", &["ettin"]);
    player.wizard(Wizard::Mutate);
    for (width, height) in [(1024.0, 600.0), (1920.0, 1080.0)] {
        player.resize(width, height);
        for (key, title) in [
            ("i", "Your pack"),
            ("m", "Cast a spell"),
            ("C", "MUTATIONS"),
            ("B", "Creatures met"),
            ("J", "Jobs"),
            ("?", "Keys"),
        ] {
            player.write(key);
            player.assert_shows(title);
            player.press(Key::Escape);
            assert!(!player.text().contains("Close"));
        }
    }
}

#[test]
fn a_death_shows_a_summary_and_then_the_title() {
    let mut player = Player::at_home();
    player.wizard(Wizard::Hurt(999));
    player.press(Key::Enter);
    player.settle();
    player.assert_shows("Killed by a wizard's whim in");
    player.press(Key::Enter);
    player.assert_shows("New game");
    assert!(!player.text().contains("Hall of fame") && !player.text().contains("Continue"));
}

#[test]
fn the_card_for_the_first_keeper_says_what_the_log_says() {
    let mut player = Player::at_home();
    player.wizard(Wizard::Level(player.app.data().rules.hero.top_level));
    let data = player.app.data().clone();
    let keepers = data.species.iter().filter(|(_, species)| species.keeps.is_some());
    let (_, keeper) = keepers.min_by_key(|(_, species)| species.level).unwrap();
    player.wizard(Wizard::Spawn(keeper.id.clone()));
    for _ in 0..50 {
        if player.view().deeds().next().is_some() {
            break;
        }
        if player.view().menaced().contains(&player.pos()) {
            player.session().apply(&Command::Wait).unwrap();
        } else {
            player.press(Key::Tab);
        }
        player.skip(1.0);
    }
    player.assert_shows("has no keeper");
    let about_the_law = player.session().log().iter().find(|line| line.text.starts_with("The law"));
    let logged = about_the_law.expect("the log says nothing of the law").text.clone();
    player.assert_shows(&format!("Less will come up out of it now. {logged} The danger there"));
}

#[test]
fn aiming_a_bow_shows_the_odds_of_the_shot() {
    let mut player = Player::at_title();
    player.begin("ranger", crate::base::Seed(1));
    for id in ["ettin", "ogre"] {
        player.wizard(Wizard::Spawn(id.into()));
    }
    player.write("f");
    player.assert_shows("Your shot hits it");
    assert!(!player.text().contains("fight hand to hand"));
}

//! Shops and services, by keyboard alone and by mouse alone.

use super::harness::{Player, WORLD};
use crate::adventure::{TaleView, Wizard};
use crate::base::Dir;
use crate::ui::Key;
use std::collections::BTreeSet;

fn count(player: &mut Player, id: &str) -> u32 {
    player.view().hero.pack.iter().filter(|(_, it)| it.kind.name() == id).map(|(_, it)| it.count).sum()
}

fn in_the_capital() -> Player {
    let mut player = Player::at_home();
    player.go_to_the_capital();
    player.wizard(Wizard::Gold(9000));
    player
}

#[test]
fn rations_are_bought_and_sold_in_quantity_by_keyboard_alone() {
    let mut player = Player::at_home();
    player.enter("general_store");
    player.press_each([Key::Arrow(Dir::E), Key::Arrow(Dir::E), Key::Enter]);
    player.assert_shows("You buy ration ×3 for 15 gold.");
    player.press_each([Key::Tab, Key::Char('*'), Key::Enter]);
    assert_eq!((count(&mut player, "ration"), player.view().hero.gold), (0, 320 - 15 + 7));
}

#[test]
fn rations_are_bought_and_sold_in_quantity_by_mouse_alone() {
    let mut player = Player::at_home();
    player.enter("general_store");
    for text in ["Ration", "▶", "Buy 2", "Sell", "Ration ×6", "All", "Sell 6"] {
        player.click_on(text);
    }
    assert_eq!((count(&mut player, "ration"), player.view().hero.gold), (0, 320 - 10 + 6));
    player.click_on("Leave");
    assert!(!player.view().is_indoors());
}

#[test]
fn one_letter_or_click_never_spends_gold() {
    let mut player = Player::at_home();
    player.enter("general_store");
    player.write("ab");
    player.click_on("Ration");
    assert_eq!(player.view().hero.gold, 320);
    player.click_on("Buy");
    assert_eq!(player.view().hero.gold, 315);
}

#[test]
fn a_weapon_for_sale_is_compared_with_the_one_in_hand() {
    let mut player = in_the_capital();
    player.enter("weaponsmith");
    let compared = (0..12).any(|_| {
        player.press(Key::Arrow(Dir::S));
        let text = player.text();
        text.split_once("AGAINST WHAT YOU WEAR").is_some_and(|(_, changes)| changes.contains("Damage a turn"))
    });
    assert!(compared, "{}", player.text());
}

#[test]
fn every_service_is_bought_by_one_key_and_by_one_button() {
    for (service, button, price) in [
        ("healer", "Heal", 20),
        ("magesmith", "Enchant", 250),
        ("recharger", "Recharge", 120),
        ("chaos_tower", "Remove", 2500),
    ] {
        for by_mouse in [false, true] {
            let mut player = in_the_capital();
            player.enter(service);
            for command in [Wizard::Mutate, Wizard::Hurt(5), Wizard::Give("wand_sparks".into(), 1)] {
                player.wizard(command);
            }
            if by_mouse {
                player.click_on(button)
            } else {
                player.press(Key::Enter)
            }
            assert_eq!(player.view().hero.gold, 9000 - price, "{service}");
        }
    }
}

#[test]
fn a_job_shows_in_the_sidebar_and_a_night_at_the_inn_has_its_own_screen() {
    let mut player = in_the_capital();
    player.enter("inn");
    player.press(Key::Enter);
    let job = player.view().jobs()[0].clone();
    let title = player.view().narrator().job_title(&job);
    player.assert_shows(&format!("JOBS {} {title}", job.state()));
    player.wizard(Wizard::Time(23 * 60));
    player.click_on("Sleep until dawn");
    player.click_on("Sleep");
    player.settle();
    player.click_on("Wake");
    player.assert_shows("06:00");
}

#[test]
fn after_five_shops_and_the_magetower_one_escape_is_back_in_the_street() {
    let mut player = in_the_capital();
    for premises in ["general_store", "armoury", "weaponsmith", "alchemist", "house", "magetower"] {
        player.enter(premises);
    }
    player.press(Key::Escape);
    assert!(!player.view().is_indoors() && !player.text().contains("Leave"));
    let here = player.pos();
    player.press(Key::Arrow(Dir::S));
    assert_eq!(player.pos(), here.step(Dir::S));
}

#[test]
fn gear_is_bought_once_by_a_double_press_and_can_be_put_on_at_the_counter() {
    let mut player = in_the_capital();
    player.enter("armoury");
    let options = player.view().dialog().unwrap().options;
    let single = options.iter().position(|it| it.most == 1 && it.refusal.is_none()).unwrap();
    for _ in 0..single {
        player.press(Key::Arrow(Dir::S));
    }
    player.press_each([Key::Enter; 2]);
    assert_eq!(Some(9000 - player.view().hero.gold), options[single].price);
    player.settle();
    player.write("W");
    player.assert_shows("You put on");
}

#[test]
fn an_inn_opens_on_pay_that_is_owed_and_tracks_lead_to_a_bountys_quarry() {
    let mut player = in_the_capital();
    player.wizard(Wizard::Level(40));
    player.enter("inn");
    player.press_each([Key::Enter, Key::Escape]);
    let job = player.view().jobs()[0].clone();
    let quarry = player.view().data.species[job.quarry().unwrap()].id.clone();
    player.wizard(Wizard::Goto(job.at.offset(5, 5)));
    for _ in 0..job.progress.needed {
        player.wizard(Wizard::Spawn(quarry.clone()));
        assert_eq!(player.view().trail_of(&job), player.view().creatures().next().unwrap().pos);
        for _ in 0..60 {
            player.wizard(Wizard::Heal);
            player.press(Key::Tab);
        }
    }
    player.go_to_the_capital();
    player.enter("inn");
    let gold = player.view().hero.gold;
    player.press(Key::Enter);
    assert_eq!((player.view().hero.gold, player.view().jobs().len()), (gold + job.pay, 0));
}

#[test]
fn a_shop_has_one_tab_for_buying() {
    let mut player = Player::at_home();
    player.enter("general_store");
    player.assert_shows("Buy Sell");
    assert!(!player.text().contains("Buy Sell Buy"), "{}", player.text());
}

#[test]
fn the_shopkeepers_of_a_place_say_different_things() {
    let mut player = Player::at_home();
    let sayings = ["general_store", "alchemist", "bookseller", "magetower"].map(|shop| {
        player.enter(shop);
        let says = TaleView::of(player.view()).shopkeeper().unwrap().says;
        player.press(Key::Escape);
        says
    });
    assert_eq!(BTreeSet::from_iter(&sayings).len(), sayings.len(), "{sayings:?}");
}

#[test]
fn the_bookseller_opens_on_a_book_that_the_hero_can_cast_from() {
    let mut player = Player::at_title();
    player.begin("ranger", WORLD.spec.seed);
    player.enter("bookseller");
    player.assert_shows("You can cast from it.");
}

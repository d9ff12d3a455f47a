//! A siege from its news to its horn, by keys and mouse.

use super::harness::{Player, WORLD};
use crate::adventure::{WarView, Wizard};

#[test]
fn a_siege_is_in_the_sidebar_the_news_and_the_map_and_its_guards_sound_the_horn() {
    let mut player = Player::at_title();
    player.begin_lively("warrior", WORLD.spec.seed);
    while WarView::of(player.view()).sieges().is_empty() {
        player.wizard(Wizard::Days(1));
    }
    let siege = WarView::of(player.view()).sieges()[0];
    player.click_on(&format!("Siege of {}", WORLD.place(siege.place).name));
    player.assert_shows("Walk there");
    player.press(crate::ui::Key::Escape);
    player.write("M");
    assert!(player.list().captions.iter().any(|it| it.starts_with("besieged, ")));
    player.press(crate::ui::Key::Escape);

    player.wizard(Wizard::Goto(siege.post));
    player.write("c");
    player.assert_shows("Pay for walls");
    player.click_on("Sound the horn");
    player.assert_shows(&format!("{} v {}", siege.attackers, siege.guards));

    player.settle();
    assert!(WarView::of(player.view()).awaits_breach());
    for _ in 0..10 {
        if WarView::of(player.view()).awaits_breach() {
            player.write("R");
            player.settle();
        }
    }
    player.assert_shows("The gate gives way");
}

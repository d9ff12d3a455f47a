//! Hiring, the sidebar's companions, orders and the warning of a bad aim.

use super::harness::Player;
use crate::adventure::{Allies, Duty, Wizard};
use crate::base::Dir;
use crate::ui::Key;

fn with(creatures: &[&str]) -> Player {
    let mut player = Player::at_home();
    player.wizard(Wizard::Level(30));
    for id in creatures {
        player.wizard(Wizard::Spawn(id.to_string()));
    }
    player
}

fn duties(player: &mut Player) -> Vec<Duty> {
    Allies::of(player.view()).all().map(|ally| ally.ally().unwrap().duty).collect()
}

#[test]
fn orders_are_given_by_keys_to_all_or_to_one() {
    let mut player = with(&["hired_archer", "hired_pikeman"]);
    player.write("Oa");
    assert_eq!(duties(&mut player), [Duty::Attack(None); 2]);
    player.write("Ow");
    player.press_each([Key::Arrow(Dir::S), Key::Enter]);
    let post = player.pos().step(Dir::S);
    assert_eq!(duties(&mut player), [Duty::Hold(post), Duty::Attack(None)]);
    player.wizard(Wizard::Spawn("ettin".into()));
    player.write("O");
    player.press(Key::Enter);
    player.assert_shows("goes for the ettin");
}

#[test]
fn a_click_on_a_companion_in_the_sidebar_gives_it_an_order() {
    let mut player = with(&["hired_archer", "hired_pikeman"]);
    let name = Allies::of(player.view()).all().last().unwrap().name();
    player.write("Oa");
    player.write("Owwf");
    player.click_on(&name);
    player.assert_shows(&format!("To {name}"));
    player.click_on("Stay");
    assert!(matches!(duties(&mut player)[..], [Duty::Attack(None), Duty::Hold(_)]));
}

#[test]
fn an_aim_at_an_ally_is_warned_of_and_then_asked_about() {
    let mut player = with(&["hired_shieldbearer"]);
    player.wizard(Wizard::Give("wand_sparks".into(), 1));
    let view = player.view();
    let ally = Allies::of(view).all().next().unwrap();
    let name = ally.name();
    let dir = view.pos.dir_to(ally.pos).unwrap();
    player.write("aa");
    player.press(Key::Arrow(dir));
    player.assert_shows(&format!("This would hit {name}."));
    player.press(Key::Enter);
    player.assert_shows("Go on?");
}

#[test]
fn a_companions_bar_says_what_its_number_is() {
    let mut player = with(&["hired_archer"]);
    let health = Allies::of(player.view()).all().next().unwrap().health;
    player.assert_shows(&format!("follow, {health} hp"));
}

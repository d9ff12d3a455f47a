//! Keys and clicks at random, on every screen.

use super::harness::Player;
use crate::base::{Dir, Random, Seed, Vec2};
use crate::cli::tests::effort;
use crate::holdout::Kind;
use crate::ui::{Button, Input, Key};

fn any_key(random: &mut Random) -> Key {
    match random.below(20) {
        0..9 => Key::Char((b' ' + random.below(95) as u8).into()),
        9..13 => Key::Arrow(Dir::ALL[random.below(8)]),
        13..16 => Key::Enter,
        16..18 => Key::Escape,
        _ => *random
            .pick(&[Key::Tab, Key::Backspace, Key::Char('李'), Key::Ctrl('p'), Key::ShiftArrow(Dir::E)])
            .unwrap(),
    }
}

#[test]
#[ignore = "long"]
fn no_run_of_inputs_causes_a_panic() {
    for seed in 0..effort(4) {
        let mut player = Player::at_title();
        let mut random = Seed(seed).stream();
        if seed % 2 == 0 {
            player.begin(["mage", "ranger", "priest"][random.below(3)], Seed(seed));
        } else {
            player.join(Kind::ALL[random.below(3)], Seed(seed));
        }
        for _ in 0..1500 {
            let size = player.app.ui.screen;
            let scale = player.app.ui.scale;
            let pixel = Vec2::new(size.w * random.fraction(), size.h * random.fraction()) * scale;
            match random.below(100) {
                0..65 => player.press(any_key(&mut random)),
                65..88 => player.click(pixel),
                88..91 => player.send([
                    Input::Pointer(pixel),
                    Input::ButtonDown(Button::Right),
                    Input::ButtonUp(Button::Right),
                ]),
                91..96 => player.send([Input::Pointer(pixel), Input::Wheel(random.between(-3, 3))]),
                96 => player.resize(random.between(320, 2600) as f32, random.between(200, 1500) as f32),
                _ => player.wait(0.3),
            }
            let text = player.text();
            assert!(
                !text.contains("a fault of its own") || text.contains("a wizard asked"),
                "seed {seed}: {text}"
            );
            if player.has_quit {
                player = player.restarted();
            }
        }
    }
}

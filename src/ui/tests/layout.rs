//! Every screen, in small and large windows.

use super::harness::Player;
use super::tour::Tour;
use std::collections::BTreeMap;

/// A post's row on the forum shows only its beginning, and the card beside it shows all of it.
fn is_a_preview(screen: &str) -> bool {
    screen == "a holdout's f"
}

fn assert_all_text_is_whole(width: f32, height: f32, settings: &str, route: fn(&mut Tour)) {
    let mut player = Player::with_files(&[("settings.ron", settings.as_bytes())]);
    let mut faults = BTreeMap::new();
    player.resize(width, height);
    let mut look = |screen: &str, player: &mut Player| {
        let list = player.list();
        let window = player.app.ui.screen.inset(-0.5, -0.5);
        let texts: Vec<_> = list.texts.iter().filter(|(text, _)| !text.trim().is_empty()).collect();
        assert!(!texts.is_empty(), "{screen} has no text");
        let mut fault = |fault: String| _ = faults.entry(fault).or_insert(screen.to_string());
        let lost =
            list.lost.iter().filter(|text| !(text.is_empty() || is_a_preview(screen) && text.ends_with('…')));
        for text in lost {
            fault(format!("\"{text}\" is clipped"));
        }
        for (index, (text, area)) in texts.iter().enumerate() {
            if area.kept_in(window) != *area {
                fault(format!("\"{text}\" leaves the window"));
            }
            let others = texts[..index].iter().filter(|(_, other)| other.overlaps(area.inset(0.5, 0.5)));
            for (other, _) in others {
                fault(format!("\"{text}\" overlaps \"{other}\""));
            }
            if text.contains('{') {
                fault(format!("\"{text}\" has a blank left in it"));
            }
        }
    };
    route(&mut Tour { player: &mut player, look: &mut look });
    let faults: Vec<String> = faults.iter().map(|(fault, screen)| format!("{screen}: {fault}")).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "long"]
fn no_text_is_clipped_or_overlaps_at_1024_by_600() {
    assert_all_text_is_whole(1024.0, 600.0, "()", |tour| tour.take());
}

#[test]
#[ignore = "long"]
fn no_text_is_clipped_or_overlaps_at_1920_by_1080() {
    assert_all_text_is_whole(1920.0, 1080.0, "(stream_mode: true, timer: true)", |tour| tour.take());
}

#[test]
#[ignore = "long"]
fn no_text_is_clipped_or_overlaps_at_3840_by_2160() {
    assert_all_text_is_whole(3840.0, 2160.0, "(glyphs: true)", |tour| tour.take());
}

#[test]
#[ignore = "long"]
fn no_text_is_clipped_or_overlaps_at_the_largest_scale() {
    assert_all_text_is_whole(1280.0, 720.0, "(scale: 150)", |tour| tour.take());
}

#[test]
fn every_talent_fits_its_card_in_the_smallest_window() {
    assert_all_text_is_whole(1024.0, 600.0, "()", |tour| tour.every_pick());
}

//! The lobby's pages for choosing a profession and the friends who come too.

use crate::data::GameData;
use crate::data::words::{counted, word};
use crate::holdout::{Friend, Profession};
use crate::session::joining::MOST_FRIENDS;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, List, Row, Ui};

pub fn profession_name(profession: Option<Profession>) -> String {
    profession.map_or("Resident".into(), |profession| format!("Hero: {}", word(profession)))
}

/// Returns whether it has been closed.
pub fn pick_profession(
    ui: &mut Ui,
    data: &GameData,
    list: &mut List,
    profession: &mut Option<Profession>,
) -> bool {
    let all: Vec<_> = [None].into_iter().chain(Profession::ALL.map(Some)).collect();
    let mut dialog = ui.dialog(ui.screen, (900.0, List::dialog_height(all.len())), "Play as");
    let row = |&option: &Option<Profession>| {
        let help =
            option.map_or("Spends no hero days, and is sent to a town by chance.".into(), |it| it.help(data));
        Row::new(profession_name(option)).noted(help, theme::QUIET)
    };
    let chosen = list.show(ui, dialog.body, &all.iter().map(row).collect::<Vec<_>>());
    if let Some(index) = chosen {
        *profession = all[index];
    }
    ui.button(&mut dialog.keys, Key::Escape, "Back") || chosen.is_some()
}

/// Returns whether it has been closed.
pub fn pick_friends(
    ui: &mut Ui,
    data: &GameData,
    list: &mut List,
    friends: &[Friend],
    coming: &mut Vec<Friend>,
) -> bool {
    let mut dialog = ui.dialog(ui.screen, (620.0, 520.0), "Your coalition");
    ui.aligned(
        dialog.corner,
        Align::Right,
        &format!("{} of {MOST_FRIENDS} coming", coming.len()),
        theme::NOTE,
    );
    let row = |friend: &Friend| {
        let row =
            Row::new(&friend.name).with_icon(data.sprites[&data.kit.citizen].member(friend.face.into()));
        let points = counted(friend.points, "soul point");
        if coming.contains(friend) {
            row.noted(format!("coming, {points}"), theme::GREEN)
        } else {
            row.noted(points, theme::QUIET)
        }
    };
    let chosen = list.show(ui, dialog.body, &friends.iter().map(row).collect::<Vec<_>>());
    if let Some(friend) = chosen.map(|index| &friends[index]) {
        if coming.contains(friend) {
            coming.retain(|other| other != friend);
        } else if coming.len() < MOST_FRIENDS {
            coming.push(friend.clone());
        }
    }
    ui.button(&mut dialog.keys, Key::Escape, "Back")
}

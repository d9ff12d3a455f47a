//! The plain overlays: the menu, the travel list, help, and the ends of a game.

use super::{Exit, Wish, closes, map};
use crate::adventure::View;
use crate::base::{Dir, GridPos};
use crate::ui::draw::Area;
use crate::ui::input::Key;
use crate::ui::keymap::{Action, BINDINGS};
use crate::ui::theme;
use crate::ui::widgets::{Align, List, Row, Ui};

pub fn menu(ui: &mut Ui, within: Area, list: &mut List, view: View) -> Option<Wish> {
    let mut entries = vec![
        (Row::new("Back to the game"), Wish::Close),
        (Row::new("Help"), Wish::Act(Action::Help)),
        (Row::new("Messages"), Wish::Act(Action::Log)),
        (Row::new("Save"), Wish::Act(Action::Save)),
        (Row::new("Save and go to the title"), Wish::Leave(Exit::ToTitle)),
        (Row::new("Save and quit"), Wish::Leave(Exit::Quit)),
    ];
    let mut dialog = ui.dialog(within, (420.0, 140.0 + entries.len() as f32 * List::ROW_HEIGHT), "Outmarch");
    ui.label(dialog.body.cut_bottom(24.0), &format!("Seed {}", view.world().seed), theme::NOTE);
    let (rows, mut wishes): (Vec<Row>, Vec<Wish>) = entries.drain(..).unzip();
    let chosen = list.show(ui, dialog.body, &rows);
    closes(ui, &mut dialog.keys).or(chosen.map(|index| wishes.swap_remove(index)))
}

/// The doors and gates of the place that the hero is in, then every landmark found.
fn destinations(view: View) -> Vec<(Row, GridPos)> {
    let mut destinations = Vec::new();
    if let Some(place) = view.place() {
        for (_, building, establishment) in view.buildings(place.rect) {
            let Some(establishment) = establishment.filter(|it| it.is_open(view.data, place.inhabitants))
            else {
                continue;
            };
            let sign = view.data.sprites[&view.data.premises[establishment.premises].sign].first();
            destinations.push((Row::new(establishment.title(view.data)).with_icon(sign), building.door));
        }
        for (side, dir) in Dir::CARDINAL.into_iter().enumerate() {
            let gate = place.gate(side)[0];
            if let Some(feature) = view.tile(gate).and_then(|tile| tile.feature) {
                let icon = view.data.features[feature]
                    .sprite
                    .as_ref()
                    .map(|family| view.data.sprites[family].first());
                destinations.push((
                    Row { icon, ..Row::new(format!("Out by the {} gate", dir.name())) },
                    gate.step(dir),
                ));
            }
        }
    }
    let mut found: Vec<_> =
        view.found().filter(|found| !view.whereabouts(found).0.contains(view.hero.pos)).collect();
    found.sort_by_key(|found| found.pos.distance(view.hero.pos) as u32);
    let signpost = &view.data.features[&view.data.generator.parts.signpost].sprite;
    for found in found {
        let row = Row::new(found.name).noted(map::bearing(view, found.pos), theme::QUIET);
        let icon = signpost.as_ref().map(|family| view.data.sprites[family].first());
        destinations.push((Row { icon, ..row }, view.whereabouts(&found).1));
    }
    destinations
}

pub fn travel(ui: &mut Ui, within: Area, list: &mut List, view: View) -> Option<Wish> {
    let (rows, goals): (Vec<Row>, Vec<GridPos>) = destinations(view).into_iter().unzip();
    let mut dialog =
        ui.dialog(within, (560.0, 110.0 + rows.len().clamp(1, 14) as f32 * List::ROW_HEIGHT), "Walk to…");
    let chosen = list
        .show(ui, dialog.body, &rows)
        .or(ui.hint(&mut dialog.keys, Key::Enter, "Walk").then_some(list.selected));
    closes(ui, &mut dialog.keys).or(chosen.and_then(|index| goals.get(index)).map(|&goal| Wish::WalkTo(goal)))
}

const MOVING: [(&str, &str); 7] = [
    ("Arrows, numpad", "Step, strike, open a gate, or go in at a door"),
    ("Home, End, PgUp, PgDn", "Diagonals; so are 7 9 1 3, Ctrl+arrow, and two held arrows"),
    ("Shift+direction", "Run: along a road to its next fork or gate, or straight on"),
    ("Click", "Walk there"),
    ("Right click", "Run that way"),
    ("Wheel", "Zoom"),
    ("Any key", "Stop walking"),
];

pub fn help(ui: &mut Ui, within: Area) -> Option<Wish> {
    let mut dialog = ui.dialog(within, (780.0, 620.0), "Keys");
    let bound = BINDINGS
        .iter()
        .map(|it| (it.keys.iter().map(Key::to_string).collect::<Vec<_>>().join("  or  "), it.help));
    for (keys, help) in MOVING.map(|(keys, help)| (keys.to_string(), help)).into_iter().chain(bound) {
        let mut row = dialog.body.cut_top(24.0);
        ui.aligned(row.cut_left(200.0), Align::Right, &keys, theme::KEY);
        row.cut_left(18.0);
        ui.label(row, help, theme::BODY);
    }
    closes(ui, &mut dialog.keys)
}

pub fn unsaved(ui: &mut Ui, within: Area, exit: Exit, trouble: &str) -> Option<Wish> {
    let mut dialog = ui.dialog(within, (700.0, 260.0), "The game could not be saved");
    ui.paragraph(&mut dialog.body, trouble, theme::BODY.coloured(theme::RED));
    ui.paragraph(
        &mut dialog.body,
        "Your last save is whole. If you leave now, what came after it may be lost.",
        theme::BODY,
    );
    let choices = [
        (Key::Enter, "Try again", Wish::Leave(exit)),
        (Key::Char('Q'), "Leave anyway", Wish::Abandon(exit)),
        (Key::Escape, "Play on", Wish::Close),
    ];
    choices.into_iter().find(|(key, name, _)| ui.hint(&mut dialog.keys, *key, name)).map(|(.., wish)| wish)
}

pub fn death(ui: &mut Ui, within: Area, view: View) -> Option<Wish> {
    let mut dialog = ui.dialog(within, (620.0, 200.0), "The road ends here");
    let (name, cause) = (&view.hero.name, view.hero.killed_by.as_ref()?);
    ui.paragraph(
        &mut dialog.body,
        &format!("{name} was killed by {cause} on day {}.", view.clock.day()),
        theme::ROW,
    );
    ui.hint(&mut dialog.keys, Key::Enter, "To the title").then_some(Wish::Leave(Exit::ToTitle))
}

//! The plain overlays: the menu, the travel list, help and questions.

use super::{Exit, Wish, closes, map};
use crate::adventure::{Command, View};
use crate::base::{Dir, GridPos};
use crate::ui::draw::Area;
use crate::ui::input::Key;
use crate::ui::keymap::{Action, BINDINGS};
use crate::ui::theme;
use crate::ui::widgets::{Align, List, Row, Ui};

pub fn menu(ui: &mut Ui, within: Area, list: &mut List, view: View) -> Option<Wish> {
    let mut entries = vec![
        (Row::new("Back to the game"), Wish::Close),
        (Row::new("Character"), Wish::Act(Action::Character)),
        (Row::new("Creatures met"), Wish::Act(Action::Bestiary)),
        (Row::new("Jobs"), Wish::Act(Action::Jobs)),
        (Row::new("World map"), Wish::Act(Action::Map)),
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
        for (establishment, door) in
            place.doors().filter(|(it, _)| it.is_open(view.data, view.inhabitants(place)))
        {
            let sign = view.data.sprites[&view.data.premises[establishment.premises].sign].first();
            destinations.push((Row::new(establishment.title(view.data)).with_icon(sign), door));
        }
        for (side, dir) in Dir::CARDINAL.into_iter().enumerate() {
            let gate = place.gate(side)[0];
            if let Some(feature) = place.layout.plots[gate].feature {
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
    let is_stair = |pos: &GridPos| {
        view.floor_below(*pos).is_some()
            || view.tile(*pos).is_some_and(|it| it.kind == crate::data::TileKind::WayUp)
    };
    let around =
        view.floor().map(|_| view.bounds()).or(view.place().map(|place| place.rect)).unwrap_or_default();
    for pos in around.grids().filter(is_stair) {
        let feature = view.tile(pos).and_then(|tile| view.data.features[tile.feature?].sprite.as_ref());
        let name = if view.floor_below(pos).is_some() { "The stair down" } else { "The stair up" };
        destinations.push((
            Row { icon: feature.map(|family| view.data.sprites[family].first()), ..Row::new(name) },
            pos,
        ));
    }
    if view.floor().is_some() {
        return destinations;
    }
    for job in view.jobs().iter().filter(|job| !job.is_done()) {
        let row = Row::new(&job.title).with_icon(super::journal::job_icon(view, job));
        destinations.push((row.noted(map::bearing(view, job.at), theme::QUIET), job.at));
    }
    destinations.extend(
        view.waiting_settlers()
            .map(|pos| (Row::new("The settlers").noted(map::bearing(view, pos), theme::QUIET), pos)),
    );
    let mut found: Vec<_> =
        view.found().filter(|found| !view.whereabouts(found).0.contains(view.hero.pos)).collect();
    found.sort_by_key(|found| found.pos.distance(view.hero.pos) as u32);
    let signpost = &view.data.features[&view.data.generator.parts.signpost].sprite;
    for found in found {
        let row = Row::new(found.name).noted(map::bearing(view, found.pos), theme::QUIET);
        let icon = signpost.as_ref().map(|family| view.data.sprites[family].first());
        destinations.push((Row { icon, ..row }, view.whereabouts(&found).1));
    }
    let mut settlements: Vec<_> = view.settlements().collect();
    settlements.sort_by_key(|(settlement, _)| settlement.rect.centre().steps_to(view.hero.pos));
    for (settlement, _) in settlements {
        let row = Row::new(settlement.kind.name()).with_icon(view.data.sprites[&view.data.kit.altar].first());
        let approach = GridPos::new(settlement.rect.centre().x, settlement.rect.bottom());
        destinations.push((row.noted(map::bearing(view, approach), theme::QUIET), approach));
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
    ("Arrows, numpad", "Step, strike, open, or go in"),
    ("Home End PgUp PgDn", "Diagonals; so are 7 9 1 3"),
    ("Ctrl+arrow", "The diagonal clockwise from it"),
    ("Shift+direction", "Run, along a road or straight on"),
    ("Click", "Walk, strike, shoot or talk there"),
    ("Right click", "Run that way"),
    ("Wheel", "Zoom"),
];

pub fn help(ui: &mut Ui, within: Area) -> Option<Wish> {
    let mut dialog = ui.dialog(within, (940.0, 650.0), "Keys");
    let bound = BINDINGS
        .iter()
        .map(|it| (it.keys.iter().map(Key::to_string).collect::<Vec<_>>().join("  "), it.help));
    let all: Vec<_> = MOVING.map(|(keys, help)| (keys.to_string(), help)).into_iter().chain(bound).collect();
    for (half, key_width) in all.chunks(all.len().div_ceil(2)).zip([170.0, 110.0]) {
        let mut column = dialog.body.cut_left(key_width + 300.0);
        for (keys, help) in half {
            let mut row = column.cut_top(25.0);
            ui.aligned(row.cut_left(key_width), Align::Right, keys, theme::KEY);
            row.cut_left(14.0);
            ui.label(row, help, theme::BODY);
        }
    }
    closes(ui, &mut dialog.keys)
}

pub fn confirm(ui: &mut Ui, within: Area, question: &str, command: &Command) -> Option<Wish> {
    let mut dialog = ui.dialog(within, (600.0, 170.0), "Are you sure?");
    ui.paragraph(&mut dialog.body, question, theme::ROW);
    let agrees = ui.hint(&mut dialog.keys, Key::Char('y'), "Yes").then(|| Wish::Command(command.clone()));
    agrees
        .or((ui.hint(&mut dialog.keys, Key::Escape, "No") || ui.pressed(Key::Char('n')))
            .then_some(Wish::Close))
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

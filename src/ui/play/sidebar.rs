//! Where the hero is, how they are, and who is about.

use super::{Wish, inspect};
use crate::adventure::{View, capitalised};
use crate::base::Vec2;
use crate::ui::camera::Camera;
use crate::ui::chart::{Chart, marks};
use crate::ui::draw::Area;
use crate::ui::keymap::Action;
use crate::ui::theme;
use crate::ui::widgets::Ui;

const CREATURE_ROW: f32 = 42.0;

pub fn show(ui: &mut Ui, side: Area, view: View, chart: &Chart, hero_shown: Vec2) -> Option<Wish> {
    ui.panel(side);
    let mut area = side.inset(16.0, 12.0);
    whereabouts(ui, &mut area, view);
    let map = area.cut_top(168.0);
    minimap(ui, map, view, chart, hero_shown);
    area.cut_top(8.0);
    hero(ui, &mut area, view);
    in_sight(ui, &mut area, view);
    ui.clicked(map).then_some(Wish::Act(Action::Map))
}

fn whereabouts(ui: &mut Ui, area: &mut Area, view: View) {
    ui.fitted(area.cut_top(32.0), view.place().map_or("Wilderness", |place| &place.name), theme::TITLE);
    let country = view.tile(view.hero.pos).map_or("", |tile| &view.data.countries[tile.country].name);
    let mut row = area.cut_top(20.0);
    row.x += ui.label(
        row,
        view.place().map_or(country, |place| place.band.name()),
        theme::BODY.coloured(theme::TEAL),
    ) + 8.0;
    if let Some(label) = view.place().and_then(|place| place.inhabitants.label()) {
        ui.label(row, label, theme::KEY.sized(14.0).coloured(theme::RED));
    }
    let day = format!("Day {}, {}", view.clock.day(), view.clock.part_of_day(&view.data.rules));
    ui.pair(area.cut_top(20.0), (&day, theme::NOTE), (&view.clock.to_string(), theme::NOTE));
    area.cut_top(6.0);
}

fn minimap(ui: &mut Ui, area: Area, view: View, chart: &Chart, centre: Vec2) {
    let camera = Camera { area: ui.in_pixels(area), centre, zoom: ui.scale * 1.25 };
    chart.draw_land(ui, camera);
    ui.list.clip = Some(camera.area);
    for found in view.found().filter(|found| marks::symbol(found).0 == marks::MOUTH.0) {
        let at = marks::spot(ui, camera, &found);
        ui.edged(at, marks::MOUTH.0, marks::MOUTH.1.sized(12.0));
    }
    for threat in view.threats() {
        let at = ui.in_points(camera.to_screen(threat.pos.vec()));
        ui.fill(Area::around(at, 4.0, 4.0), theme::RED);
    }
    marks::hero(ui, camera, centre);
    ui.outline(area, if ui.hovers(area) { theme::GOLD } else { theme::BORDER });
}

fn hero(ui: &mut Ui, area: &mut Area, view: View) {
    let hero = view.hero;
    ui.pair(
        area.cut_top(28.0),
        (&hero.name, theme::HEADING),
        (&view.data.classes[&hero.class].name, theme::NOTE),
    );
    let health = format!("{} / {}", hero.health, hero.max_health);
    ui.bar(
        area.cut_top(26.0).inset(0.0, 2.5),
        hero.health as f32 / hero.max_health as f32,
        theme::BLOOD,
        "Health",
        &health,
    );
    let (order, danger) = view.order();
    let (gold, country) = (format!("{} gold", theme::grouped(hero.gold)), format!("{order} country"));
    ui.pair(
        area.cut_top(28.0),
        (&gold, theme::BODY.sized(13.0).coloured(theme::GOLD)),
        (&country, theme::BODY.sized(13.0).coloured(theme::danger(danger))),
    );
}

fn in_sight(ui: &mut Ui, area: &mut Area, view: View) {
    let mut creatures: Vec<_> = view.creatures().collect();
    creatures.sort_by_key(|creature| (!view.is_hostile(creature), creature.pos.steps_to(view.hero.pos)));
    area.cut_top(8.0);
    let heading = area.cut_top(24.0);
    let shown = creatures.len().min((area.h / CREATURE_ROW) as usize);
    if shown > 0 {
        let more = if shown < creatures.len() {
            format!("and {} more", creatures.len() - shown)
        } else {
            String::new()
        };
        ui.pair(heading, ("IN SIGHT", theme::CAPTION), (&more, theme::SMALL));
    }
    let mut hovered = None;
    for &creature in &creatures[..shown] {
        let (species, mut row) =
            (&view.data.species[&creature.species], area.cut_top(CREATURE_ROW).inset(0.0, 3.0));
        hovered = hovered.or(ui.hovers(row).then_some((row, creature)));
        let frame = row.cut_left(36.0);
        ui.fill(frame, theme::RAISED);
        ui.icon(
            frame.inset(2.0, 2.0),
            view.data.sprites[&species.sprite].member(creature.id.number().into()),
        );
        row.cut_left(8.0);
        ui.label(row.cut_top(19.0), &capitalised(&species.name), theme::BODY);
        let (attitude, colour) = inspect::attitude(view, creature);
        ui.label(row, attitude, theme::SMALL.coloured(colour));
    }
    if let Some((row, creature)) = hovered {
        ui.tooltip(row.moved(-10.0, -CREATURE_ROW), ui.screen, &inspect::creature(view, creature));
    }
}

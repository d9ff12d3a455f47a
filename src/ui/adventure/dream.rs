//! A night at an inn, and what was dreamed in it.

use super::action::UiAction;
use crate::adventure::{Dream, View};
use crate::base::{BLOCK, Rect, Vec2, hash_at};
use crate::ui::map::{Chart, marks};
use crate::ui::toolkit::camera::middle;
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Ui};
use crate::world::Landmark;

const PAGE: (f32, f32) = (640.0, 560.0);
const STARS: i32 = 140;
const LINE_HEIGHT: f32 = 26.0;
const FADE_IN_SECONDS: f32 = 1.6;

fn draw_stars(ui: &mut Ui, sky: Area, opacity: f32) {
    for star in 0..STARS {
        let hash = hash_at(5, (star, 0));
        let fraction = |shift: u32| (hash >> shift & 1023) as f32 / 1023.0;
        let twinkle =
            0.55 + 0.45 * (ui.idle_seconds() as f32 * (0.6 + fraction(30)) + fraction(40) * 6.0).sin();
        let at = Vec2::new(sky.x + sky.w * fraction(0), sky.y + sky.h * fraction(10));
        ui.fill(Area::around(at, 2.0, 2.0), theme::BRIGHT.faded(opacity * twinkle * fraction(20)));
    }
}

/// A map with a line that grows from the hero to the landmark dreamed of.
fn draw_way_to(ui: &mut Ui, area: Area, view: View, chart: &Chart, landmark: Landmark, progress: f32) {
    let here = view.pos;
    let there = view.found().find(|found| found.landmark == landmark).map_or(here, |found| found.pos);
    let extent = Rect::at(here, 1, 1).union(Rect::at(there, 1, 1)).grown(3 * BLOCK);
    let camera = marks::camera_for(ui.in_pixels(area), extent, 30.0 * ui.scale);
    chart.draw_land(ui, camera);
    let [from, to] = [here, there].map(|pos| camera.to_screen(middle(pos)));
    marks::dashes(ui, from, from.lerp(to, progress), theme::SKY);
    marks::landmarks(ui, camera, view, Some(landmark));
    marks::hero(ui, camera, middle(here));
    ui.outline(area, theme::SKY.faded(0.5));
}

pub fn show(
    ui: &mut Ui,
    within: Area,
    view: View,
    dream: Option<&Dream>,
    age: &mut f32,
    chart: &Chart,
) -> Option<UiAction> {
    let within = ui.make_room(within, PAGE.0, PAGE.1 + 80.0);
    *age += ui.elapsed;
    ui.animating |= *age < FADE_IN_SECONDS;
    let progress = (*age / FADE_IN_SECONDS).min(1.0);
    let sky = Colour::hex(if let Some(Dream::Dark { .. }) = dream { 0x1c0a12 } else { 0x0e1230 });
    ui.backdrop(within, sky.faded(0.6 + 0.4 * progress));
    draw_stars(ui, within, progress);

    let mut page = Area::around(within.centre(), PAGE.0, PAGE.1);
    let told = dream.map(|dream| view.narrator().dream(dream)).unwrap_or_default();
    let (title, text, colour) = match dream {
        Some(Dream::True { .. }) => ("A true dream", told.as_str(), theme::SKY),
        Some(Dream::Dark { .. }) => ("A dark dream", told.as_str(), theme::RED),
        None => (
            "A quiet night",
            "You sleep well, dream of nothing, and wake to the smell of bread.",
            theme::PARCHMENT,
        ),
    };
    let title_style = theme::TITLE.sized(34.0).coloured(colour.faded(progress));
    ui.aligned(page.cut_top(60.0), Align::Centre, title, title_style);
    let mut keys = Area::around(page.cut_bottom(40.0).centre(), 120.0, 30.0);
    let style = theme::ROW.sized(17.0).coloured(theme::PARCHMENT.faded(progress));
    let lines = ui.wrap(text, page.w, style);
    let mut caption = page.cut_bottom(LINE_HEIGHT * lines.len().max(4) as f32);
    let picture = page.inset(40.0, 10.0);
    let square = |side| Area::around(picture.centre(), side, side);
    let sprites = &view.data.sprites;
    match dream {
        Some(&Dream::True { of, .. }) => draw_way_to(ui, picture, view, chart, of, progress),
        Some(&Dream::Dark { of, .. }) => {
            ui.icon(square(96.0 + 200.0 * progress), sprites[&view.data.species[of].sprite].first());
        }
        None => ui.icon(square(160.0), sprites[&view.data.kit.moon].first()),
    }
    for line in lines {
        ui.aligned(caption.cut_top(LINE_HEIGHT), Align::Centre, line, style);
    }
    let wakes = ui.button(&mut keys, Key::Enter, "Wake") || ui.pressed(Key::Escape) || ui.clicked(within);
    wakes.then_some(UiAction::Close)
}

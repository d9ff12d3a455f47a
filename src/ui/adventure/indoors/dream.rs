//! A night at an inn, and what was dreamed in it.

use crate::adventure::{Dream, View};
use crate::base::{BLOCK, Rect, Vec2, scatter};
use crate::ui::adventure::UiAction;
use crate::ui::map::{Chart, marks};
use crate::ui::toolkit::camera::middle;
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Ui};

const STARS: i32 = 140;
const LINE: f32 = 26.0;
/// Seconds that a dream takes to come clear.
const GATHERS: f32 = 1.6;

pub fn show(
    ui: &mut Ui,
    within: Area,
    view: View,
    dream: Option<&Dream>,
    age: &mut f32,
    chart: &mut Chart,
) -> Option<UiAction> {
    *age += ui.elapsed;
    ui.animating |= *age < GATHERS;
    let clear = (*age / GATHERS).min(1.0);
    let sky =
        if let Some(Dream::Dark { .. }) = dream { Colour::hex(0x1c0a12) } else { Colour::hex(0x0e1230) };
    ui.fill(within, sky.faded(0.6 + 0.37 * clear));
    for star in 0..STARS {
        let luck = scatter(5, (star, 0));
        let share = |bits: u32| (luck >> bits & 1023) as f32 / 1023.0;
        let twinkle = 0.55 + 0.45 * (ui.idle_seconds() as f32 * (0.6 + share(30)) + share(40) * 6.0).sin();
        let at = Vec2::new(within.x + within.w * share(0), within.y + within.h * share(10));
        ui.fill(Area::around(at, 2.0, 2.0), theme::BRIGHT.faded(clear * twinkle * share(20)));
    }

    let mut page = Area::around(within.centre(), 640.0, 560.0);
    let (title, text, colour) = match dream {
        Some(Dream::True { text, .. }) => ("A true dream", text.as_str(), theme::SKY),
        Some(Dream::Dark { text, .. }) => ("A dark dream", text.as_str(), theme::RED),
        None => (
            "A quiet night",
            "You sleep well, dream of nothing, and wake to the smell of bread.",
            theme::PARCHMENT,
        ),
    };
    ui.aligned(
        page.cut_top(60.0),
        Align::Centre,
        title,
        theme::TITLE.sized(34.0).coloured(colour.faded(clear)),
    );
    let mut keys = Area::around(page.cut_bottom(40.0).centre(), 120.0, 30.0);
    let style = theme::ROW.sized(17.0).coloured(theme::PARCHMENT.faded(clear));
    let lines = ui.wrap(text, page.w, style);
    let mut caption = page.cut_bottom(LINE * lines.len().max(4) as f32);
    let picture = page.inset(40.0, 10.0);
    match dream {
        Some(&Dream::True { of, .. }) => {
            let (here, there) = (
                view.hero.pos,
                view.found().find(|found| found.landmark == of).map_or(view.hero.pos, |found| found.pos),
            );
            let camera = marks::fitted(
                ui.in_pixels(picture),
                Rect::at(here, 1, 1).union(Rect::at(there, 1, 1)).grown(3 * BLOCK),
                30.0 * ui.scale,
            );
            chart.draw_land(ui, camera);
            let [from, to] = [here, there].map(|pos| camera.to_screen(middle(pos)));
            marks::dashes(ui, from, from.lerp(to, clear), theme::SKY);
            marks::landmarks(ui, camera, view, Some(of));
            marks::hero(ui, camera, middle(here));
            ui.outline(picture, theme::SKY.faded(0.5));
        }
        Some(&Dream::Dark { of, .. }) => {
            let side = 96.0 + 200.0 * clear;
            ui.icon(
                Area::around(picture.centre(), side, side),
                view.data.sprites[&view.data.species[of].sprite].first(),
            );
        }
        None => ui.icon(
            Area::around(picture.centre(), 160.0, 160.0),
            view.data.sprites[&view.data.kit.moon].first(),
        ),
    }
    for line in lines {
        ui.aligned(caption.cut_top(LINE), Align::Centre, line, style);
    }
    (ui.hint(&mut keys, Key::Enter, "Wake") || ui.pressed(Key::Escape) || ui.clicked(within))
        .then_some(UiAction::Close)
}

//! The weather over the scene, and its chips and the terrain's in the sidebar.

use crate::adventure::{OutdoorView, View};
use crate::base::{Vec2, hash_at};
use crate::data::words::capitalised;
use crate::data::{Weather, WeatherLook};
use crate::ui::toolkit::camera::{Camera, TILE};
use crate::ui::toolkit::draw::{Area, Colour, Paint, Quad, Texture};
use crate::ui::toolkit::text::SOLID;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;

/// The haze thickens in this many rings, from this share of the range of sight to a little beyond it.
const HAZE_RINGS: u8 = 6;
const HAZE_FROM: f32 = 0.55;
const HAZE_TO: f32 = 1.15;
/// Coming weather is shown from this many turns ahead.
const WARNING_TURNS: u64 = 120;

/// How a kind of weather is drawn. Lengths are in grids.
struct Style {
    /// The opacity of a wash over everything, and of each ring of haze.
    wash: f32,
    haze: f32,
    /// How many specks there are to a hundred grids.
    density: f32,
    /// In grids a second: downward, and downwind.
    fall: f32,
    drift: f32,
    length: f32,
    /// In pixels of a sprite.
    thickness: f32,
    opacity: f32,
}

fn style_of(look: WeatherLook) -> Style {
    let rain = Style {
        wash: 0.1,
        haze: 0.04,
        density: 22.0,
        fall: 15.0,
        drift: 3.0,
        length: 0.5,
        thickness: 0.6,
        opacity: 0.55,
    };
    match look {
        WeatherLook::Drizzle => rain,
        WeatherLook::Downpour => {
            Style { wash: 0.24, haze: 0.07, density: 45.0, drift: 9.0, length: 0.8, ..rain }
        }
        WeatherLook::Flakes => Style {
            haze: 0.08,
            density: 40.0,
            fall: 1.8,
            drift: 1.0,
            length: 0.06,
            thickness: 1.5,
            opacity: 0.9,
            ..rain
        },
        WeatherLook::Grit => Style {
            wash: 0.2,
            haze: 0.12,
            density: 40.0,
            fall: 0.0,
            drift: 14.0,
            length: 0.4,
            thickness: 0.8,
            ..rain
        },
        WeatherLook::Mist => Style {
            wash: 0.16,
            haze: 0.13,
            density: 5.0,
            fall: 0.0,
            drift: 0.4,
            length: 3.0,
            thickness: 7.0,
            opacity: 0.07,
        },
    }
}

/// `hero` is the middle of the hero's figure, in grids.
pub fn draw(ui: &mut Ui, camera: Camera, view: View, hero: Vec2) {
    let outdoors = OutdoorView::of(view);
    let Some(weather) = outdoors.weather().filter(|_| !ui.settings.glyphs) else { return };
    let style = style_of(weather.look);
    let colour = Colour::from(weather.colour).mixed(theme::INK, 0.75 * (1.0 - view.daylight()));
    let quads = ui.list.batch(Texture::Glyphs, Paint::Plain);
    quads.push(Quad::new(camera.area, SOLID, colour.faded(style.wash)));
    for ring in (0..HAZE_RINGS).map(f32::from) {
        let share = HAZE_FROM + (HAZE_TO - HAZE_FROM) * ring / f32::from(HAZE_RINGS - 1);
        let radius = f32::from(weather.sight) * share * camera.zoom;
        fill_outside_circle(quads, camera, camera.to_screen(hero), radius, colour.faded(style.haze));
    }
    let speck = colour.mixed(Colour::WHITE, 0.25 + 0.35 * view.daylight());
    draw_specks(ui, camera, &style, outdoors.wind().vec(), speck);
}

/// In bands a quarter of a grid high. `centre` and `radius` are in pixels.
fn fill_outside_circle(quads: &mut Vec<Quad>, camera: Camera, centre: Vec2, radius: f32, colour: Colour) {
    let area = camera.area;
    let band = (camera.zoom / 4.0).round().max(4.0);
    let mut top = area.y;
    while top < area.bottom() {
        let rise = top + band / 2.0 - centre.y;
        let half = (radius * radius - rise * rise).max(0.0).sqrt();
        let left = (centre.x - half).round().clamp(area.x, area.right());
        let right = (centre.x + half).round().clamp(area.x, area.right());
        for (from, to) in [(area.x, left), (right, area.right())] {
            if from < to {
                quads.push(Quad::new(Area::new(from, top, to - from, band), SOLID, colour));
            }
        }
        top += band;
    }
}

/// Each speck wraps round the screen, and keeps its place in the world as the camera moves.
fn draw_specks(ui: &mut Ui, camera: Camera, style: &Style, wind: Vec2, colour: Colour) {
    let margin = style.length * camera.zoom;
    let field = camera.area.inset(-margin, -margin);
    let count = (field.w * field.h / (camera.zoom * camera.zoom) * style.density / 100.0) as i32;
    let velocity = (Vec2::new(0.0, style.fall) + wind * style.drift) * camera.zoom;
    let tail = velocity.unit() * margin;
    let origin = camera.to_screen(Vec2::default());
    let width = style.thickness * camera.zoom / TILE / ui.scale;
    for index in 0..count {
        let [x, y, pace] = [0, 1, 2].map(|part| (hash_at(5, (index, part)) % 4096) as f64 / 4096.0);
        let seconds = ui.idle_seconds() * (0.7 + 0.6 * pace);
        let wrapped = |share: f64, origin: f32, speed: f32, side: f32| {
            (share * f64::from(side) + f64::from(origin) + f64::from(speed) * seconds).rem_euclid(side.into())
                as f32
        };
        let head = Vec2::new(
            field.x + wrapped(x, origin.x, velocity.x, field.w),
            field.y + wrapped(y, origin.y, velocity.y, field.h),
        );
        ui.stroke(head - tail, head, width, colour.faded(style.opacity));
    }
}

fn help(outdoors: OutdoorView, weather: &Weather) -> String {
    format!("{} It is moving {}.", weather.help, outdoors.wind().name())
}

/// The sidebar's chips for the weather, for any that is coming, and for the terrain's rule.
pub fn chips(view: View) -> Vec<(String, Colour, String)> {
    let outdoors = OutdoorView::of(view);
    let change = outdoors.next_change();
    let mut chips = Vec::new();
    match (outdoors.weather(), change.and_then(|change| Some((change.to?, change.turns)))) {
        (Some(weather), _) => {
            let lasts = change.map_or(String::new(), |change| format!(" {}", change.turns));
            chips.push((format!("{}{lasts}", weather.name), theme::SKY, help(outdoors, weather)));
        }
        (None, Some((coming, turns))) if turns <= WARNING_TURNS => {
            chips.push((format!("{} in {turns}", coming.name), theme::QUIET, help(outdoors, coming)));
        }
        _ => {}
    }
    if let Some(rule) = outdoors.rule() {
        let colour = if outdoors.is_rule_in_force() { theme::GREEN } else { theme::QUIET };
        chips.push((rule.name.clone(), colour, format!("{}. {}", capitalised(&rule.name), rule.help)));
    }
    chips
}

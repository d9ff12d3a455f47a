//! The attack, played out over the town after the rules have settled it.

use super::scenes;
use super::viewport::Viewport;
use super::words::{self, Verdict};
use crate::base::{Vec2, hash_at, lerp};
use crate::data::words::{agreeing, counted};
use crate::holdout::layout::{GATE, Spot, TOWN};
use crate::holdout::{Night, SeatView};
use crate::ui::scene::{self, Figure};
use crate::ui::toolkit::camera::{Camera, TILE, middle};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Input;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Ui};

// The seconds at which the horde reaches the wall, breaks in, reaches the houses, and is gone.
const AT_THE_WALL: f32 = 2.4;
const BREAKS_IN: f32 = 3.4;
const AT_THE_DOORS: f32 = 5.0;
const OVER: f32 = 6.4;
const MAX_ZOMBIES_SHOWN: u32 = 500;

/// From 0 to 1, as `seconds` goes from `start` to `end`.
fn progress(seconds: f32, start: f32, end: f32) -> f32 {
    ((seconds - start) / (end - start)).clamp(0.0, 1.0)
}

/// Where a zombie meets the wall, and the way that it came from.
struct Approach {
    wall: Vec2,
    outward: Vec2,
}

/// `along` is from 0 to 1, along one side of the town.
fn approach(night: &Night, number: u32, along: f32) -> Approach {
    if night.gate_was_open {
        return Approach {
            wall: GATE[0].vec() + Vec2::new(along, 1.0),
            outward: Vec2::new(3.0 * along - 1.5, 1.0),
        };
    }
    let size = Vec2::new(TOWN.w as f32, TOWN.h as f32);
    match number % 4 {
        0 => Approach { wall: Vec2::new(along * size.x, -1.2), outward: Vec2::new(0.0, -1.0) },
        1 => Approach { wall: Vec2::new(along * size.x, size.y), outward: Vec2::new(0.0, 1.0) },
        2 => Approach { wall: Vec2::new(-1.0, along * size.y), outward: Vec2::new(-1.0, 0.0) },
        _ => Approach { wall: Vec2::new(size.x, along * size.y), outward: Vec2::new(1.0, 0.0) },
    }
}

/// One of the horde. It falls at the wall, unless it has a door to reach.
fn attacker(view: &SeatView, night: &Night, number: u32, door: Option<Vec2>, seconds: f32) -> Figure {
    let random = |salt| (hash_at(salt, (number as i32, night.day.into())) % 1000) as f32 / 1000.0;
    let Approach { wall, outward } = approach(night, number, random(1));
    let crowding = random(2) * night.attack.min(MAX_ZOMBIES_SHOWN) as f32 / 200.0;
    let distance =
        lerp(7.0 + 9.0 * random(3), crowding, progress(seconds, 0.0, AT_THE_WALL - random(4) * 0.7));
    let mut at = wall + outward * distance;
    let mut falls_at = lerp(AT_THE_WALL, AT_THE_DOORS, random(7));
    if let Some(door) = door {
        let near_door = door + Vec2::new(2.0 * random(5) - 1.0, random(6) - 0.6);
        at = at.lerp(near_door, progress(seconds, BREAKS_IN, AT_THE_DOORS));
        falls_at = OVER - 0.5;
    }
    let fallen = progress(seconds, falls_at, falls_at + 0.4);
    Figure {
        opacity: 1.0 - fallen,
        flash: if fallen > 0.0 { 0.6 } else { 0.0 },
        lift: ((seconds * 9.0 + random(8) * 6.0).sin() + 1.0).round(),
        shows_through: 0.0,
        ..scenes::zombie(view, number.into(), at)
    }
}

fn horde(view: &SeatView, night: &Night, seconds: f32) -> Vec<Figure> {
    let shown = night.attack.min(MAX_ZOMBIES_SHOWN);
    // In proportion, but so that any house that was reached is seen to be.
    let mut doors = night.break_ins.iter().flat_map(|break_in| {
        let figures = (u64::from(break_in.zombies) * u64::from(shown)).div_ceil(night.attack.max(1).into());
        std::iter::repeat_n(Spot::House(break_in.seat).doorstep().vec(), figures as usize)
    });
    let figures = (0..shown).map(|number| attacker(view, night, number, doors.next(), seconds));
    figures.filter(|it| it.opacity > 0.0).collect()
}

/// Shows the whole town, and what lies just outside it.
fn camera(ui: &Ui) -> Camera {
    let area = ui.in_pixels(ui.screen);
    let fitting_scale = (area.w / (TOWN.w + 6) as f32).min(area.h / (TOWN.h + 8) as f32) / TILE;
    let least_scale = (area.w.max(area.h) / TILE / scene::WIDEST).ceil();
    Camera {
        area,
        centre: TOWN.centre().vec() - Vec2::new(0.0, 0.5),
        zoom: TILE * fitting_scale.floor().max(least_scale),
    }
}

fn label_houses(ui: &mut Ui, camera: Camera, view: &SeatView, night: &Night) {
    for break_in in &night.break_ins {
        let label = if view.neighbour(break_in.seat).is_alive() {
            Verdict::new(break_in.zombies.to_string(), theme::GOLD)
        } else {
            Verdict::new(format!("✝{}", break_in.zombies), theme::RED)
        };
        let above_house = camera.to_screen(middle(Spot::House(break_in.seat).pos()) - Vec2::new(0.0, 1.2));
        ui.outlined_text(ui.in_points(above_house), &label.text, theme::KEY.coloured(label.colour));
    }
}

fn headline(view: &SeatView, night: &Night, seconds: f32) -> Verdict {
    let excess = night.attack.saturating_sub(night.defence);
    let is_settled = excess == 0 || seconds > AT_THE_DOORS;
    if seconds < BREAKS_IN {
        Verdict::new(format!("Night {}", night.day), theme::PARCHMENT)
    } else if let Some(own_death) = words::own_death(view, night).filter(|_| is_settled) {
        own_death
    } else if excess == 0 {
        Verdict::new("The walls hold", theme::GREEN)
    } else if night.gate_was_open {
        Verdict::new("The gate is open", theme::RED)
    } else {
        Verdict::new(format!("{excess} {} in", agreeing(excess, "breaks", "break")), theme::RED)
    }
}

/// Returns whether it is over, or has been skipped.
pub fn show(ui: &mut Ui, viewport: &mut Viewport, view: &SeatView, seconds: &mut f32) -> bool {
    let Some(night) = view.nights.last() else { return true };
    *seconds += ui.animation_step();
    ui.animating = true;
    let seconds = *seconds;
    let are_doors_reached = seconds > AT_THE_DOORS;

    let camera = camera(ui);
    let rect = scene::reach(camera);
    let mut town = scenes::town(view, viewport.seed, rect, night.day + u16::from(are_doors_reached));
    town.open_gates = if night.gate_was_open { GATE.into() } else { Vec::new() };
    town.figures.extend(horde(view, night, seconds));
    town.figures.retain(|figure| rect.contains(figure.at.round()));
    town.daylight = 0.2;
    town.lantern = Some((middle(Spot::Works.doorstep()), 9.0));
    viewport.scene.draw(ui, camera, &town);
    if are_doors_reached {
        label_houses(ui, camera, view, night);
    }

    let centre = ui.screen.centre().x;
    let headline = headline(view, night, seconds);
    ui.outlined_text(
        Vec2::new(centre, 30.0),
        &headline.text,
        theme::TITLE.sized(32.0).coloured(headline.colour),
    );
    let arrived = (night.attack as f32 * progress(seconds, 0.0, AT_THE_WALL)).round() as u32;
    let tally = format!("{} against a defence of {}", counted(arrived, "zombie"), night.defence);
    ui.outlined_text(Vec2::new(centre, 62.0), &tally, theme::HEADING);
    ui.aligned(
        Area::new(0.0, ui.screen.h - 28.0, ui.screen.w - 14.0, 20.0),
        Align::Right,
        "Any key skips",
        theme::NOTE,
    );

    let is_skipped = matches!(ui.input, Some(Input::Press(_) | Input::ButtonDown(_)));
    if is_skipped {
        ui.input = None;
    }
    is_skipped || seconds > OVER
}

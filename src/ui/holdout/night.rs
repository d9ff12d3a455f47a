//! The attack, played out over the town after it has been settled.

use super::vistas;
use crate::base::{Vec2, lerp, scatter};
use crate::holdout::ground::{GATE, Spot, TOWN};
use crate::holdout::{Night, View};
use crate::ui::scene::{self, Figure, Scene};
use crate::ui::toolkit::camera::{Camera, TILE, middle};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Input;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Ui};

/// The seconds at which the horde reaches the wall, breaks in, reaches the houses, and is gone.
const AT_THE_WALL: f32 = 2.4;
const BREAKS_IN: f32 = 3.4;
const AT_THE_DOORS: f32 = 5.0;
const OVER: f32 = 6.4;
const MOST_SHOWN: u32 = 500;

fn share(age: f32, from: f32, to: f32) -> f32 {
    ((age - from) / (to - from)).clamp(0.0, 1.0)
}

fn horde(view: View, night: &Night, age: f32) -> Vec<Figure> {
    let shown = night.attack.min(MOST_SHOWN);
    // In proportion, but so that any house that was visited is seen to be.
    let doors = night.visits.iter().flat_map(|&(seat, count)| {
        [seat].repeat((u64::from(count) * u64::from(shown)).div_ceil(night.attack.max(1).into()) as usize)
    });
    let mut doors = doors.map(|seat| Spot::House(seat).doorstep().vec());
    let figure = |number: u32| {
        let luck = |salt| (scatter(salt, (number as i32, night.day.into())) % 1000) as f32 / 1000.0;
        let (door, along, size) = (doors.next(), luck(1), Vec2::new(TOWN.w as f32, TOWN.h as f32));
        let (wall, outward) = match number % 4 {
            _ if night.gate_was_open => {
                (GATE[0].vec() + Vec2::new(along, 1.0), Vec2::new(3.0 * along - 1.5, 1.0))
            }
            0 => (Vec2::new(along * size.x, -1.2), Vec2::new(0.0, -1.0)),
            1 => (Vec2::new(along * size.x, size.y), Vec2::new(0.0, 1.0)),
            2 => (Vec2::new(-1.0, along * size.y), Vec2::new(-1.0, 0.0)),
            _ => (Vec2::new(size.x, along * size.y), Vec2::new(1.0, 0.0)),
        };
        let crowding = luck(2) * shown as f32 / 200.0;
        let outside = wall
            + outward * lerp(7.0 + 9.0 * luck(3), crowding, share(age, 0.0, AT_THE_WALL - luck(4) * 0.7));
        let at = door.map_or(outside, |door| {
            outside.lerp(
                door + Vec2::new(2.0 * luck(5) - 1.0, luck(6) - 0.6),
                share(age, BREAKS_IN, AT_THE_DOORS),
            )
        });
        let falls =
            if door.is_some() { OVER - 0.5 } else { AT_THE_WALL + luck(7) * (AT_THE_DOORS - AT_THE_WALL) };
        let (fallen, lift) =
            (share(age, falls, falls + 0.4), ((age * 9.0 + luck(8) * 6.0).sin() + 1.0).round());
        Figure {
            opacity: 1.0 - fallen,
            flash: f32::from(fallen > 0.0) * 0.6,
            lift,
            shows_through: 0.0,
            ..vistas::zombie(view, number.into(), at)
        }
    };
    (0..shown).map(figure).filter(|it| it.opacity > 0.0).collect()
}

/// Returns whether it is over, or has been skipped.
pub fn show(ui: &mut Ui, scene: &mut Scene, view: View, age: &mut f32) -> bool {
    let Some(night) = view.nights().last() else { return true };
    (*age, ui.animating) = (*age + ui.motion(), true);
    let area = ui.in_pixels(ui.screen);
    let fit = (area.w / (TOWN.w + 6) as f32).min(area.h / (TOWN.h + 8) as f32) / TILE;
    let least = (area.w.max(area.h) / TILE / scene::WIDEST).ceil();
    let camera = Camera {
        area,
        centre: TOWN.centre().vec() - Vec2::new(0.0, 0.5),
        zoom: TILE * fit.floor().max(least),
    };
    let mut vista =
        vistas::town_vista(view, scene::reach(camera), night.day + u16::from(*age > AT_THE_DOORS));
    vista.open_gates = GATE.into_iter().filter(|_| night.gate_was_open).collect();
    vista.figures.extend(horde(view, night, *age));
    vista.figures.retain(|figure| vista.rect.contains(figure.at.round()));
    (vista.daylight, vista.lantern) = (0.2, Some((middle(Spot::Works.doorstep()), 9.0)));
    scene.draw(ui, camera, &vista);
    for &(seat, count) in night.visits.iter().filter(|_| *age > AT_THE_DOORS) {
        let (text, colour) = if view.neighbour(seat).death.is_some() {
            (format!("✝{count}"), theme::RED)
        } else {
            (count.to_string(), theme::GOLD)
        };
        ui.edged(
            ui.in_points(camera.to_screen(middle(Spot::House(seat).pos()) - Vec2::new(0.0, 1.2))),
            &text,
            theme::KEY.coloured(colour),
        );
    }

    let (excess, middle) = (night.attack.saturating_sub(night.defence), ui.screen.centre().x);
    let (verdict, colour) = match excess {
        _ if *age < BREAKS_IN => (format!("Night {}", night.day), theme::PARCHMENT),
        0 => ("The walls hold".into(), theme::GREEN),
        _ if night.gate_was_open => ("The gate is open".into(), theme::RED),
        _ => (format!("{excess} break in"), theme::RED),
    };
    ui.edged(Vec2::new(middle, 30.0), &verdict, theme::TITLE.sized(32.0).coloured(colour));
    let counted = (night.attack as f32 * share(*age, 0.0, AT_THE_WALL)).round();
    ui.edged(
        Vec2::new(middle, 62.0),
        &format!("{counted} zombies against a defence of {}", night.defence),
        theme::HEADING,
    );
    ui.aligned(
        Area::new(0.0, ui.screen.h - 28.0, ui.screen.w - 14.0, 20.0),
        Align::Right,
        "Any key skips",
        theme::NOTE,
    );
    ui.input.take_if(|input| matches!(input, Input::Press(_) | Input::ButtonDown(_))).is_some() || *age > OVER
}

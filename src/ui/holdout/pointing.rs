//! The names written over a holdout's scene, and what the mouse does in it.

use super::vistas::sprite;
use super::{UiAction, pages, walk, words};
use crate::base::{BlockPos, Dir, GridPos, Vec2};
use crate::holdout::ground::Spot;
use crate::holdout::{Neighbour, Place, View};
use crate::ui::scene;
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Line, Ui};

pub fn name_spots(ui: &mut Ui, camera: Camera, view: View) {
    let gate =
        if view.town.gate_open { ("Gate: open", theme::RED) } else { ("Gate: shut", theme::PARCHMENT) };
    let plain = [
        (Spot::Well, "Well"),
        (Spot::Bank, "Bank"),
        (Spot::Works, "Works"),
        (Spot::Forum, "Forum"),
        (Spot::Roll, "Roll"),
        (Spot::House(view.seat), "Your house"),
    ];
    for (spot, (name, colour)) in
        plain.map(|(spot, name)| (spot, (name, theme::PARCHMENT))).into_iter().chain([(Spot::Gate, gate)])
    {
        let lift = match spot {
            Spot::Gate => Vec2::new(-0.5, -0.9),
            Spot::House(_) if view.me.house < 2 => Vec2::new(0.0, 0.9),
            _ => Vec2::new(0.0, 1.75),
        };
        ui.edged(
            ui.in_points(camera.to_screen(middle(spot.pos()) - lift)),
            name,
            theme::HEADING.sized(13.0).coloured(colour),
        );
    }
}

/// A dashed line round the zone, and on each side what is known of the next.
pub fn mark_borders(ui: &mut Ui, camera: Camera, view: View, zone: BlockPos) {
    let corners = camera.area_of(zone.rect()).corners();
    for (side, dir) in Dir::CARDINAL.into_iter().enumerate() {
        let (from, to, next) = (corners[side], corners[(side + 1) % 4], zone.step(dir));
        for dash in 0..32_u8 {
            let [start, end] = [0.25, 0.75].map(|part| from.lerp(to, (f32::from(dash) + part) / 32.0));
            ui.stroke(start, end, 2.0, theme::INK.faded(0.45));
        }
        if !view.holds(next) {
            continue;
        }
        let known = words::last_heard(view, next);
        let (text, at) = (
            format!("{} {known}", crate::ui::toolkit::input::Key::Arrow(dir)),
            ui.in_points(from.lerp(to, 0.5)) + dir.vec() * if dir == Dir::N { 34.0 } else { 16.0 },
        );
        let out = Vec2::new(dir.vec().x * ui.width(&text, theme::KEY) / 2.0, 0.0);
        ui.edged(at + out, &text, theme::KEY.coloured(Colour::WHITE));
    }
}

fn describe(view: View, pos: GridPos, citizen: Option<&Neighbour>) -> Option<Vec<Line>> {
    let card = match (citizen, view.me.place) {
        (Some(citizen), _) => pages::people::card(view, citizen),
        (_, Place::Town) => return words::spot(view, Spot::at(pos)?),
        (_, Place::Desert(zone)) if pos.block() != zone || pos == zone.centre() => {
            return view.holds(pos.block()).then(|| super::map::about(view, pos.block()));
        }
        _ => return walk::on_arrival(view, pos).map(|_| vec![("Things lie here.".into(), theme::BODY)]),
    };
    Some(card.into_tooltip())
}

/// Explains the grid under the pointer. A click walks there, and opens whatever is there.
pub fn point(ui: &mut Ui, field: Area, camera: Camera, view: View) -> Option<UiAction> {
    let pointed = camera.to_world(ui.pointer.filter(|_| ui.hovers(field))?).floor();
    let citizen = view.roll().find(|it| it.pos == Some(pointed));
    // A building stands taller and wider than its grid.
    let stands_on = |pos: &GridPos| match view.me.place {
        Place::Town => Spot::at(*pos).is_some_and(|spot| words::spot(view, spot).is_some()),
        _ => *pos == pos.block().centre() && view.landmark(pos.block()).is_some(),
    };
    let covered = [(0, 0), (0, 1), (1, 0), (-1, 0), (1, 1), (-1, 1)].map(|(x, y)| pointed.offset(x, y));
    let pos = covered.into_iter().find(stands_on).filter(|_| citizen.is_none()).unwrap_or(pointed);
    ui.list.clip = Some(camera.area);
    scene::stamp(ui, camera, sprite(view, &view.data.kit.cursor), middle(pos), theme::GOLD);
    ui.list.clip = None;
    if let Some(lines) = describe(view, pos, citizen.as_ref()) {
        let side = camera.zoom / ui.scale;
        ui.tooltip(Area::around(ui.in_points(camera.to_screen(middle(pointed))), side, side), field, &lines);
    }
    ui.clicked(field).then(|| match citizen {
        Some(citizen) if citizen.seat != view.seat => UiAction::Open(pages::Page::Roll(citizen.seat)),
        Some(_) => {
            UiAction::Open(if view.me.place == Place::Town { pages::Page::Bag } else { pages::Page::Zone })
        }
        None => UiAction::WalkTo(pos),
    })
}

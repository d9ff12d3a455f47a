//! The names and borders written over a holdout's scene.

use super::talk::Gestures;
use super::words;
use crate::base::{BlockPos, Dir, Vec2};
use crate::data::words::counted;
use crate::holdout::layout::Spot;
use crate::holdout::{Controller, Seat, SeatView, Side};
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;

const DASHES_A_SIDE: u8 = 32;
const TAG_HEIGHT: f32 = 14.0;
const WIDEST_SPEECH: f32 = 220.0;

pub fn name_spots(ui: &mut Ui, camera: Camera, view: &SeatView) {
    let labels = [
        (Spot::Well, "Well"),
        (Spot::Bank, "Bank"),
        (Spot::Works, "Works"),
        (Spot::Forum, "Forum"),
        (Spot::Roll, "Roll"),
        (Spot::House(view.seat), "Your house"),
        (Spot::Gate, if view.town.gate_open { "Gate: open" } else { "Gate: shut" }),
    ];
    for (spot, name) in labels {
        let colour = if spot == Spot::Gate && view.town.gate_open { theme::RED } else { theme::PARCHMENT };
        let offset = match spot {
            Spot::Gate => Vec2::new(0.5, 0.9),
            // A bedroll and a tent are low.
            Spot::House(_) if view.me.house < 2 => Vec2::new(0.0, -0.9),
            _ => Vec2::new(0.0, -1.75),
        };
        let at = ui.in_points(camera.to_screen(middle(spot.pos(view.plan())) + offset));
        ui.outlined_text(at, name, theme::HEADING.sized(13.0).coloured(colour));
    }
}

/// Over each wall that a wave is making for, or that has watchers.
pub fn name_walls(ui: &mut Ui, camera: Camera, view: &SeatView) {
    for side in Side::ALL {
        let waves = view.sighted.map_or(0, |sides| sides.iter().filter(|&&it| it == side).count());
        let watchers = view.watchers_on(side).count();
        if waves + watchers > 0 {
            let text = format!("{}, {}", counted(waves, "wave"), counted(watchers, "watcher"));
            let colour = if watchers == 0 { theme::ORANGE } else { theme::SKY };
            // Inside the wall, and clear of those who stand at the post.
            let offset = match side {
                Side::North => Vec2::new(0.0, 1.2),
                Side::South => Vec2::new(0.0, -3.5),
                Side::East | Side::West => side.dir().vec() * -2.5 + Vec2::new(0.0, -2.4),
            };
            let inside = middle(Spot::Post(side).pos(view.plan())) + offset;
            let style = theme::KEY.sized(12.0).coloured(colour);
            let label = Area::around(camera.to_points(ui, inside), ui.width(&text, style) + 8.0, TAG_HEIGHT);
            let scene = camera.area.scaled(1.0 / ui.scale);
            if label.overlaps(scene) {
                ui.outlined_text(label.kept_in(scene).centre(), &text, style);
            }
        }
    }
}

/// A dashed line round the zone, and on each side what is known of the next.
pub fn mark_borders(ui: &mut Ui, camera: Camera, view: &SeatView, zone: BlockPos) {
    let corners = camera.area_of(zone.rect()).corners();
    for (side, dir) in Dir::CARDINAL.into_iter().enumerate() {
        let from = corners[side];
        let to = corners[(side + 1) % 4];
        for dash in 0..DASHES_A_SIDE {
            let along = |part: f32| from.lerp(to, (f32::from(dash) + part) / f32::from(DASHES_A_SIDE));
            ui.stroke(along(0.25), along(0.75), 2.0, theme::INK.faded(0.45));
        }
        let next = zone.step(dir);
        if view.bounds.contains(next) {
            let text = format!("{} {}", Key::Arrow(dir), words::last_heard(view, next));
            let margin = dir.vec() * if dir == Dir::N { 34.0 } else { 16.0 };
            let half_width = Vec2::new(dir.vec().x * ui.width(&text, theme::KEY) / 2.0, 0.0);
            ui.outlined_text(
                ui.in_points(from.lerp(to, 0.5)) + margin + half_width,
                &text,
                theme::KEY.coloured(Colour::WHITE),
            );
        }
    }
}

/// Tags the figures of other people, viewers and followers, and shows what each has just said. A figure is at the top left of
/// its grid.
pub fn name_people(
    ui: &mut Ui,
    camera: Camera,
    view: &SeatView,
    figures: impl Iterator<Item = (Seat, Vec2)>,
    gestures: &Gestures,
) {
    ui.list.clip = Some(camera.area);
    let mut tags: Vec<Area> = Vec::new();
    let mut sayings = Vec::new();
    for (seat, corner) in figures {
        let mut head = ui.in_points(camera.to_screen(corner + Vec2::new(0.5, -0.4)));
        let colour = match view.neighbour(seat).controller {
            Controller::Computer if view.neighbour(seat).leader != Some(view.seat) => continue,
            Controller::Computer => theme::GREEN,
            Controller::Person => theme::SKY,
            Controller::Caretaker => theme::QUIET,
            Controller::Viewer => theme::PURPLE,
        };
        if seat != view.seat {
            let style = theme::KEY.sized(12.0).coloured(colour);
            let width = ui.width(view.name(seat), style);
            // In a crowd, a tag goes above those that it would cover.
            while tags.iter().any(|tag| tag.inset(-width / 2.0 - 2.0, -TAG_HEIGHT / 2.0 + 1.0).contains(head))
            {
                head.y -= TAG_HEIGHT;
            }
            tags.push(Area::around(head, width, TAG_HEIGHT));
            ui.outlined_text(head, view.name(seat), style);
        }
        sayings.extend(gestures.speech_of(seat).map(|text| (head, text)));
    }
    for (head, text) in sayings {
        let lines = [(text.to_string(), theme::BODY.sized(13.0).coloured(theme::INK))];
        let width = (ui.width(text, lines[0].1) + 1.0).min(WIDEST_SPEECH);
        let height = ui.height_of(&lines, width);
        let bubble = Area::around(head - Vec2::new(0.0, 16.0 + height / 2.0), width + 14.0, height + 6.0);
        ui.rounded(bubble, theme::PARCHMENT);
        ui.lines(&mut bubble.inset(7.0, 3.0), &lines);
    }
    ui.list.clip = None;
}

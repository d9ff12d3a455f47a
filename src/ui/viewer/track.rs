//! The viewer's slider, with a tick for each mark.

use crate::session::{Mark, MarkKind};
use crate::ui::toolkit::draw::{Area, Colour};
use crate::ui::toolkit::input::{Button, Input};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;
use std::ops::Range;

/// The points from a tick within which the pointer is on it.
const TICK_REACH: f32 = 4.0;

pub fn label(kind: &MarkKind) -> String {
    match kind {
        MarkKind::Day(day) => format!("Day {day}"),
        MarkKind::Floor { dungeon, depth } => format!("{dungeon}, depth {depth}"),
        MarkKind::Night(day) => format!("Night {day}"),
        MarkKind::NearDeath => "Near death".into(),
    }
}

/// A tick's colour, and its top and height within the track. Each kind has a shape of its own.
fn tick(kind: &MarkKind) -> (Colour, f32, f32) {
    match kind {
        MarkKind::Day(_) => (theme::PARCHMENT, 1.0, 5.0),
        MarkKind::Floor { .. } => (theme::SKY, 14.0, 5.0),
        MarkKind::Night(_) => (theme::PURPLE, 4.0, 12.0),
        MarkKind::NearDeath => (theme::RED, 1.0, 18.0),
    }
}

#[derive(Default)]
pub struct Track {
    pub is_dragging: bool,
}

/// What the track shows, in numbers of commands.
pub struct Timeline<'a> {
    pub span: Range<u64>,
    pub position: u64,
    pub marks: &'a [Mark],
    /// Where the stretch for a GIF begins, once that is chosen.
    pub stretch_from: Option<u64>,
}

impl Track {
    /// Returns where to go, once the button is let go. A tick under the pointer is gone to exactly.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        area: Area,
        Timeline { span, position, marks, stretch_from }: Timeline,
    ) -> Option<u64> {
        let length = (span.end - span.start).max(1) as f32;
        let x_of =
            |position: u64| area.x + area.w * (position.saturating_sub(span.start) as f32 / length).min(1.0);
        self.is_dragging |= ui.clicked(area);
        let pointer = ui.pointer.filter(|_| self.is_dragging || ui.hovers(area)).map(|it| ui.in_points(it).x);
        let handle =
            pointer.filter(|_| self.is_dragging).map_or(x_of(position), |x| x.clamp(area.x, area.right()));

        let groove = area.inset(0.0, 7.0);
        ui.fill(groove, theme::RAISED);
        ui.fill(Area { w: handle - area.x, ..groove }, theme::GOLD);
        if let Some(from) = stretch_from.map(x_of) {
            ui.fill(
                Area { x: from.min(handle) - 1.0, w: (from - handle).abs() + 2.0, ..groove },
                theme::TEAL,
            );
        }
        for mark in marks {
            let (colour, top, height) = tick(&mark.kind);
            ui.fill(Area::new(x_of(mark.position) - 1.0, area.y + top, 2.0, height), colour);
        }
        ui.fill(Area::new(handle - 3.0, area.y + 3.0, 6.0, 14.0), theme::BRIGHT);

        let gap = |mark: &&Mark| pointer.map_or(f32::MAX, |x| (x_of(mark.position) - x).abs());
        let pointed_at =
            marks.iter().filter(|mark| gap(mark) <= TICK_REACH).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        if !self.is_dragging || ui.input != Some(Input::ButtonUp(Button::Left)) {
            return None;
        }
        self.is_dragging = false;
        let share = (handle - area.x) / area.w;
        Some(pointed_at.map_or(span.start.saturating_add((share * length) as u64), |mark| mark.position))
    }
}

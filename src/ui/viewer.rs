//! Watches a recording: a game's own screen, over a bar that pauses, speeds and seeks.

use crate::base::Dir;
use crate::data::GameData;
use crate::data::words::Tone;
use crate::session::Replay;
use crate::storage::{Recording, StorageError};
use crate::ui::shell::{GameScreen, Next};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::{Button, Input, Key};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Ui};
use std::sync::Arc;

const BAR: f32 = 52.0;
/// Commands a second.
const SPEEDS: [f32; 8] = [1.0, 3.0, 6.0, 12.0, 30.0, 100.0, 300.0, 1000.0];
/// The commands that an arrow skips.
const SKIP: u64 = 200;

pub struct Viewer<S: GameScreen> {
    replay: Replay<S::Mode>,
    pub(super) screen: S,
    is_paused: bool,
    speed: usize,
    /// Commands owed to the time that has passed.
    due: f32,
    is_dragging: bool,
}

impl<S: GameScreen> Viewer<S> {
    /// A report, which has a note, opens paused at the moment when it was made.
    pub fn open(
        recording: Recording,
        data: Arc<GameData>,
        note: Option<String>,
    ) -> Result<Self, StorageError> {
        let is_cut_short = recording.is_cut_short;
        let is_damaged = recording.damage.is_some();
        let (mut replay, mut session) = Replay::open(recording, data)?;
        if let Some(note) = &note {
            replay.seek(&mut session, u64::MAX)?;
            note.lines()
                .filter(|line| !line.trim().is_empty())
                .take(20)
                .for_each(|line| session.say(Tone::Notable, line));
        }
        if is_damaged {
            session.say(Tone::Danger, "Part of this recording is damaged, and will be skipped.");
        }
        if is_cut_short {
            session.say(Tone::Danger, "The end of this recording is missing.");
        }
        Ok(Viewer {
            replay,
            screen: S::new(session),
            is_paused: note.is_some(),
            speed: 3,
            due: 0.0,
            is_dragging: false,
        })
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Next> {
        let whole = ui.screen;
        let bar = ui.screen.cut_bottom(BAR);
        // The game's overlays can be opened, and then the keys are theirs.
        let mut leaves = false;
        if self.screen.is_covered() && !matches!(ui.input, Some(Input::ButtonDown(_))) {
            ui.behind(|ui| _ = self.show_bar(ui, bar));
        } else {
            leaves = self.show_bar(ui, bar);
        }
        if !self.is_paused && !self.is_dragging && !self.screen.is_covered() {
            (self.due, ui.animating) = (self.due + SPEEDS[self.speed] * ui.elapsed, true);
            self.advance(self.due as u64);
            self.due = self.due.fract();
        }
        let next = self.screen.show(ui);
        ui.screen = whole;
        next.or(leaves.then_some(Next::Title))
    }

    fn advance(&mut self, commands: u64) {
        self.travel(|replay, session| {
            (0..commands).try_fold(true, |goes_on, _| Ok(goes_on && replay.step(session)?))
        });
    }

    fn seek(&mut self, goal: u64) {
        self.travel(|replay, session| replay.seek(session, goal).map(|()| true));
    }

    /// `go` says whether there is more to play.
    fn travel(
        &mut self,
        go: impl FnOnce(&mut Replay<S::Mode>, &mut crate::session::Session<S::Mode>) -> Result<bool, StorageError>,
    ) {
        let jumps = self.replay.jumps;
        let outcome = go(&mut self.replay, self.screen.session());
        self.is_paused |= !outcome.as_ref().is_ok_and(|&goes_on| goes_on);
        outcome
            .err()
            .into_iter()
            .for_each(|error| self.screen.session().say(Tone::Danger, error.to_string()));
        if jumps != self.replay.jumps {
            self.screen.forget();
        }
    }

    /// Returns whether to leave.
    fn show_bar(&mut self, ui: &mut Ui, mut bar: Area) -> bool {
        ui.fill(bar, theme::WELL);
        let (span, at, track) =
            (self.replay.span(), self.replay.position(), bar.cut_top(20.0).inset(14.0, 0.0));
        let length = (span.end - span.start).max(1) as f32;
        self.is_dragging |= ui.clicked(track);
        let pointed = ui
            .pointer
            .filter(|_| self.is_dragging)
            .map(|it| ((ui.in_points(it).x - track.x) / track.w).clamp(0.0, 1.0));
        let share = pointed.unwrap_or(at.saturating_sub(span.start) as f32 / length).min(1.0);
        ui.fill(track.inset(0.0, 7.0), theme::RAISED);
        ui.fill(Area { w: track.w * share, ..track }.inset(0.0, 7.0), theme::GOLD);
        ui.fill(Area::new(track.x + track.w * share - 3.0, track.y + 3.0, 6.0, 14.0), theme::BRIGHT);
        if ui.input == Some(Input::ButtonUp(Button::Left)) && std::mem::take(&mut self.is_dragging) {
            self.seek(span.start.saturating_add((share * length) as u64));
        }

        let mut keys = bar.inset(14.0, 0.0);
        self.is_paused ^=
            ui.hint(&mut keys.cut_left(118.0), Key::Char(' '), if self.is_paused { "Play" } else { "Pause" });
        if ui.hint(&mut keys, Key::Enter, "Step") {
            self.is_paused = true;
            self.advance(1);
        }
        let leaps = [
            (Dir::NW, "Start", span.start),
            (Dir::W, "Back", at.saturating_sub(SKIP)),
            (Dir::E, "On", at.saturating_add(SKIP)),
            (Dir::SW, "Finish", span.end),
        ];
        for (dir, name, goal) in leaps {
            if ui.hint(&mut keys, Key::Arrow(dir), name) {
                self.seek(goal);
            }
        }
        self.speed -= usize::from(ui.hint(&mut keys, Key::Arrow(Dir::S), "Slower") && self.speed > 0);
        self.speed +=
            usize::from(ui.hint(&mut keys, Key::Arrow(Dir::N), "Faster") && self.speed + 1 < SPEEDS.len());
        let leaves = ui.hint(&mut keys, Key::Escape, "Leave");
        let place = format!(
            "{} of {}, {} a second",
            theme::grouped(at),
            theme::grouped(span.end),
            SPEEDS[self.speed]
        );
        ui.aligned(keys, Align::Right, &place, theme::NOTE);
        leaves
    }
}

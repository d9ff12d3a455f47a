//! Watches a recording: a game's own screen, over a bar that pauses, speeds and seeks.

use crate::base::Dir;
use crate::data::GameData;
use crate::data::words::Tone;
use crate::session::{Replay, Session};
use crate::storage::{Recording, StorageError};
use crate::ui::shell::Next;
use crate::ui::shell::game::Shell;
use crate::ui::shell::mode::LocalScreen;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::{Button, Input, Key};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Ui};
use std::sync::Arc;

const BAR_HEIGHT: f32 = 52.0;
/// Commands a second.
const SPEEDS: [f32; 8] = [1.0, 3.0, 6.0, 12.0, 30.0, 100.0, 300.0, 1000.0];
const FIRST_SPEED: usize = 3;
/// The commands that an arrow skips.
const SKIP: u64 = 200;
/// How many lines of a bug report's note are put in the log.
const NOTE_LINES: usize = 20;

/// The screen that plays a recording of either mode.
pub struct Viewer<S: LocalScreen> {
    replay: Replay<S::Mode>,
    pub(super) screen: Shell<S>,
    is_paused: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
    /// Commands owed to the time that has passed.
    owed: f32,
    is_dragging: bool,
    has_other_seats: bool,
}

impl<S: LocalScreen> Viewer<S> {
    /// A report, which has a note, opens paused at the moment when it was made.
    pub fn open(
        recording: Recording,
        data: Arc<GameData>,
        note: Option<String>,
    ) -> Result<Self, StorageError> {
        let is_cut_short = recording.is_cut_short;
        let is_damaged = recording.damage.is_some();
        let (mut replay, mut session) = Replay::open(recording, data)?;
        let has_other_seats = S::has_other_seats(&mut session, |session| _ = replay.seek(session, u64::MAX));
        if replay.position() != replay.span().start {
            replay.seek(&mut session, 0)?;
        }
        if let Some(note) = &note {
            replay.seek(&mut session, u64::MAX)?;
            for line in note.lines().filter(|line| !line.trim().is_empty()).take(NOTE_LINES) {
                session.say(Tone::Notable, line);
            }
        }
        if is_damaged {
            session.say(Tone::Danger, "Part of this recording is damaged, and will be skipped.");
        }
        if is_cut_short {
            session.say(Tone::Danger, "The end of this recording is missing.");
        }
        Ok(Viewer {
            replay,
            screen: Shell::new(session),
            is_paused: note.is_some(),
            speed: FIRST_SPEED,
            owed: 0.0,
            is_dragging: false,
            has_other_seats,
        })
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Next> {
        let whole = ui.screen;
        let bar = ui.screen.cut_bottom(BAR_HEIGHT);
        // The game's overlays can be opened, and then the keys are theirs.
        let leaves = if self.screen.is_covered() && !matches!(ui.input, Some(Input::ButtonDown(_))) {
            ui.behind(|ui| self.show_bar(ui, bar))
        } else {
            self.show_bar(ui, bar)
        };
        if !self.is_paused && !self.is_dragging && !self.screen.is_covered() {
            self.owed += SPEEDS[self.speed] * ui.elapsed;
            self.advance(self.owed as u64);
            self.owed = self.owed.fract();
            ui.animating = true;
        }
        let next = self.screen.show(ui);
        ui.screen = whole;
        if leaves { Some(Next::Title) } else { next }
    }

    fn advance(&mut self, commands: u64) {
        self.move_replay(|replay, session| {
            for _ in 0..commands {
                let has_more = replay.step(session)?;
                if !has_more {
                    return Ok(false);
                }
            }
            Ok(true)
        });
    }

    fn seek(&mut self, goal: u64) {
        self.move_replay(|replay, session| replay.seek(session, goal).map(|()| true));
    }

    /// Moves the replay with `go`, which says whether there is more to play. Pauses at the end or on an error.
    fn move_replay(
        &mut self,
        go: impl FnOnce(&mut Replay<S::Mode>, &mut Session<S::Mode>) -> Result<bool, StorageError>,
    ) {
        let jumps_before = self.replay.jumps;
        let session = self.screen.mode.session_mut();
        match go(&mut self.replay, session) {
            Ok(true) => {}
            Ok(false) => self.is_paused = true,
            Err(error) => {
                self.is_paused = true;
                session.say(Tone::Danger, error.to_string());
            }
        }
        if self.replay.jumps != jumps_before {
            self.screen.reset();
        }
    }

    /// Returns whether to leave.
    fn show_bar(&mut self, ui: &mut Ui, mut bar: Area) -> bool {
        ui.fill(bar, theme::SUNKEN);
        self.show_track(ui, bar.cut_top(20.0).inset(14.0, 0.0));
        let span = self.replay.span();
        let position = self.replay.position();

        let mut keys = bar.inset(14.0, 0.0);
        if ui.button(&mut keys.cut_left(118.0), Key::Char(' '), if self.is_paused { "Play" } else { "Pause" })
        {
            self.is_paused = !self.is_paused;
        }
        if ui.button(&mut keys, Key::Enter, "Step") {
            self.is_paused = true;
            self.advance(1);
        }
        let jumps = [
            (Key::Arrow(Dir::NW), "Start", span.start),
            (Key::Arrow(Dir::W), "Back", position.saturating_sub(SKIP)),
            (Key::Arrow(Dir::E), "On", position.saturating_add(SKIP)),
            (Key::Arrow(Dir::SW), "Finish", span.end),
        ];
        if let Some(goal) = ui.buttons(&mut keys, jumps) {
            self.seek(goal);
        }
        let speeds = [(Key::Arrow(Dir::S), "Slower", -1), (Key::Arrow(Dir::N), "Faster", 1)];
        if let Some(change) = ui.buttons(&mut keys, speeds) {
            self.speed = self.speed.saturating_add_signed(change).min(SPEEDS.len() - 1);
        }
        if self.has_other_seats && ui.button(&mut keys, Key::Tab, "Seat") {
            self.screen.mode.watch_next_seat();
        }
        let leaves = ui.button(&mut keys, Key::Escape, "Leave");
        let status = format!(
            "{} of {}, {} a second",
            theme::grouped(position),
            theme::grouped(span.end),
            SPEEDS[self.speed]
        );
        ui.aligned(keys, Align::Right, &status, theme::NOTE);
        leaves
    }

    /// The slider. Dragging it seeks once the button is let go.
    fn show_track(&mut self, ui: &mut Ui, track: Area) {
        let span = self.replay.span();
        let length = (span.end - span.start).max(1) as f32;
        if ui.clicked(track) {
            self.is_dragging = true;
        }
        let share = match ui.pointer {
            Some(pointer) if self.is_dragging => (ui.in_points(pointer).x - track.x) / track.w,
            _ => self.replay.position().saturating_sub(span.start) as f32 / length,
        };
        let share = share.clamp(0.0, 1.0);
        ui.fill(track.inset(0.0, 7.0), theme::RAISED);
        ui.fill(Area { w: track.w * share, ..track }.inset(0.0, 7.0), theme::GOLD);
        ui.fill(Area::new(track.x + track.w * share - 3.0, track.y + 3.0, 6.0, 14.0), theme::BRIGHT);
        if self.is_dragging && ui.input == Some(Input::ButtonUp(Button::Left)) {
            self.is_dragging = false;
            self.seek(span.start.saturating_add((share * length) as u64));
        }
    }
}

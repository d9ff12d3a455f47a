//! Watches a recording: a game's own screen, over a bar that pauses, speeds and seeks.

use super::track::{self, Timeline, Track};
use crate::base::Dir;
use crate::data::GameData;
use crate::data::words::Tone;
use crate::session::{Marks, Replay, Session};
use crate::storage::{Recording, StorageError};
use crate::ui::shell::Next;
use crate::ui::shell::game::Shell;
use crate::ui::shell::mode::LocalScreen;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::{Input, Key};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Ui};
use std::sync::Arc;

const BAR_HEIGHT: f32 = 80.0;
const ROW_HEIGHT: f32 = 29.0;
/// The longest GIF, and how long its last moment is held once all is still, in seconds.
const LONGEST_FILM: f32 = 30.0;
const FILM_HOLD: f32 = 0.8;
/// Commands a second.
const SPEEDS: [f32; 8] = [1.0, 3.0, 6.0, 12.0, 30.0, 100.0, 300.0, 1000.0];
const FIRST_SPEED: usize = 3;
/// The commands that an arrow skips.
const SKIP: u64 = 200;
/// How many lines of a bug report's note are put in the log.
const NOTE_LINES: usize = 20;

/// The making of a GIF.
#[derive(Clone, Copy, PartialEq)]
enum Filming {
    No,
    /// One end of its stretch has been chosen.
    From(u64),
    /// The stretch is being played, as far as a command's number.
    Running {
        until: u64,
        seconds: f32,
        still_seconds: f32,
    },
}

/// The screen that plays a recording of either mode.
pub struct Viewer<S: LocalScreen> {
    replay: Replay<S::Mode>,
    pub(in crate::ui) screen: Shell<S>,
    is_paused: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
    /// Commands owed to the time that has passed.
    owed: f32,
    track: Track,
    marks: Marks,
    filming: Filming,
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
        let (mut replay, mut session) = Replay::open(recording.clone(), data.clone())?;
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
            track: Track::default(),
            marks: Marks::search::<S::Mode>(recording, data),
            filming: Filming::No,
            has_other_seats,
        })
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Next> {
        self.marks.update();
        if let Filming::Running { until, seconds, still_seconds } = self.filming {
            return self.film(ui, until, seconds + ui.elapsed, still_seconds);
        }
        ui.make_room_for_a_screen();
        let whole = ui.screen;
        let bar = ui.screen.cut_bottom(BAR_HEIGHT);
        // An open overlay has the keys. The bar still gets clicks, and the release that ends a drag.
        let is_for_the_bar = self.track.is_dragging || matches!(ui.input, Some(Input::ButtonDown(_)));
        let leaves = if self.screen.has_closable_overlay() && !is_for_the_bar {
            ui.behind(|ui| self.show_bar(ui, bar))
        } else {
            self.show_bar(ui, bar)
        };
        if !self.is_paused && !self.track.is_dragging {
            self.play(ui, u64::MAX);
        }
        let next = self.screen.show(ui);
        ui.screen = whole;
        if leaves { Some(Next::Title) } else { next }
    }

    /// Carries out the commands that this frame's time is worth, up to a command's number.
    fn play(&mut self, ui: &mut Ui, until: u64) {
        if !self.screen.has_closable_overlay() {
            self.owed += SPEEDS[self.speed] * ui.elapsed;
            self.advance((self.owed as u64).min(until.saturating_sub(self.replay.position())));
            self.owed = self.owed.fract();
            ui.animating = true;
        }
    }

    /// Shows one frame of a GIF, which has the whole window.
    fn film(&mut self, ui: &mut Ui, until: u64, seconds: f32, still_seconds: f32) -> Option<Next> {
        let is_stopped = !self.screen.has_closable_overlay() && ui.pressed(Key::Escape);
        if self.replay.position() < until && !self.is_paused {
            self.play(ui, until);
        }
        let next = self.screen.show(ui);
        let still_seconds = if ui.animating { 0.0 } else { still_seconds + ui.elapsed };
        let has_ended = still_seconds > FILM_HOLD && (self.replay.position() >= until || self.is_paused);
        if is_stopped || has_ended || seconds > LONGEST_FILM {
            (self.filming, self.is_paused) = (Filming::No, true);
        } else {
            self.filming = Filming::Running { until, seconds, still_seconds };
            ui.is_filming = true;
        }
        ui.animating = true;
        next
    }

    /// The first press chooses one end of the stretch, and the second chooses the other and starts.
    fn show_film_button(&mut self, ui: &mut Ui, keys: &mut Area) {
        let position = self.replay.position();
        let label = match self.filming {
            Filming::From(from) if from == position => "Cancel the GIF",
            Filming::From(_) => "End the GIF here",
            _ => "Begin a GIF here",
        };
        if !ui.button(keys, Key::Char('F'), label) {
            return;
        }
        self.filming = match self.filming {
            Filming::From(from) if from == position => Filming::No,
            Filming::From(from) => {
                self.seek(from.min(position));
                self.is_paused = false;
                Filming::Running { until: from.max(position), seconds: 0.0, still_seconds: 0.0 }
            }
            _ => Filming::From(position),
        };
    }

    /// The keys that go to a mark, and what the last one was.
    fn show_marks(&mut self, ui: &mut Ui, mut keys: Area) {
        let position = self.replay.position();
        let (behind, ahead) =
            self.marks.found.split_at(self.marks.found.partition_point(|it| it.position <= position));
        let earlier = behind
            .iter()
            .rfind(|it| it.position < position)
            .map_or(self.replay.span().start, |it| it.position);
        let goals = [
            (Key::Char('['), "Last mark", Some(earlier)),
            (Key::Char(']'), "Next mark", ahead.first().map(|it| it.position)),
        ];
        let goal = ui.buttons(&mut keys, goals).flatten();
        let last = behind.last().map(|it| track::label(&it.kind));
        let next = ahead.first().map(|it| format!("next: {}", track::label(&it.kind)));
        let searching = self.marks.is_searching().then(|| "finding marks".into());
        let status = last.into_iter().chain(next.or(searching)).collect::<Vec<_>>().join("; ");
        self.show_film_button(ui, &mut keys);
        if self.has_other_seats && ui.button(&mut keys, Key::Tab, "Seat") {
            self.screen.mode.watch_next_seat();
        }
        let progress = format!("{} of {}", theme::grouped(position), theme::grouped(self.replay.span().end));
        keys.w -= ui.aligned(keys, Align::Right, &progress, theme::NOTE);
        ui.fitted_label(keys.inset(10.0, 0.0), &theme::sentence_case(&status), theme::NOTE);
        if let Some(goal) = goal {
            self.seek(goal);
        }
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
        let span = self.replay.span();
        let position = self.replay.position();
        let stretch_from = if let Filming::From(from) = self.filming { Some(from) } else { None };
        let timeline = Timeline { span: span.clone(), position, marks: &self.marks.found, stretch_from };
        if let Some(goal) = self.track.show(ui, bar.cut_top(20.0).inset(14.0, 0.0), timeline) {
            self.seek(goal);
        }

        let mut keys = bar.cut_top(ROW_HEIGHT).inset(14.0, 0.0);
        self.show_marks(ui, bar.cut_top(ROW_HEIGHT).inset(14.0, 0.0));
        if ui.button(&mut keys.cut_left(118.0), Key::Char(' '), if self.is_paused { "Play" } else { "Pause" })
        {
            self.is_paused = !self.is_paused;
        }
        if ui.button(&mut keys, Key::Enter, "Step") {
            self.is_paused = true;
            self.advance(1);
        }
        if ui.button(&mut keys, Key::Backspace, "Step back") {
            self.is_paused = true;
            self.seek(position.saturating_sub(1));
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
        let leaves = ui.button(&mut keys, Key::Escape, "Leave");
        ui.aligned(keys, Align::Right, &format!("{} a second", SPEEDS[self.speed]), theme::NOTE);
        leaves
    }
}

//! What lies over any screen: the manual, the settings, bug reports, pictures, toasts and frame timings.

use crate::data::{GameData, Reference};
use crate::session::RunningSession;
use crate::storage::{self, Film, Home, Report};
use crate::ui::manual::ManualPage;
use crate::ui::settings::SettingsPage;
use crate::ui::shell::layout::Layout;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::{Input, Key};
use crate::ui::toolkit::keymap::{Action, Scope};
use crate::ui::toolkit::widgets::Ui;
use crate::ui::toolkit::{Request, theme};
use image::{RgbaImage, imageops};
use std::collections::VecDeque;
use std::time::Duration;

const TOAST_SECONDS: f32 = 6.0;
const FRAMES_TIMED: usize = 120;

enum Page {
    Manual(ManualPage),
    Settings(SettingsPage),
    /// A bug report's note so far, and its screenshot as a PNG.
    Report {
        note: String,
        screenshot: Vec<u8>,
    },
}

/// What the next picture of the screen is for.
enum Capture {
    Screenshot,
    /// The part of the screen, in pixels, that holds an end-of-run card.
    Card(Area),
    Report,
    Film,
}

/// A message at the top of the window, clear of the sidebar.
struct Toast {
    text: String,
    /// None for a warning, which stays until a key or a click.
    seconds_left: Option<f32>,
}

/// What the pages show of the rest of the app.
pub struct PageContext<'a> {
    pub home: &'a Home,
    pub data: &'a GameData,
    pub key_table: Option<Reference>,
    /// The state of the link to a stream's chat, in words.
    pub chat: String,
}

/// Whatever is open over the screen in use.
#[derive(Default)]
pub struct Utilities {
    page: Option<Page>,
    capture: Option<Capture>,
    film: Option<Result<Film, String>>,
    toast: Option<Toast>,
    /// How long the latest frames took, while timings are shown.
    frames: Option<VecDeque<Duration>>,
}

impl Utilities {
    pub fn is_open(&self) -> bool {
        self.page.is_some()
    }

    /// Shows a toast that goes by itself.
    pub fn tell(&mut self, text: String) {
        self.toast = Some(Toast { text, seconds_left: Some(TOAST_SECONDS) });
    }

    /// Shows a toast that stays until a key or a click.
    pub fn warn(&mut self, text: String) {
        self.toast = Some(Toast { text: theme::sentence_case(&text), seconds_left: None });
    }

    pub fn note_frame(&mut self, took: Duration) {
        if let Some(frames) = &mut self.frames {
            frames.push_front(took);
            frames.truncate(FRAMES_TIMED);
        }
    }

    pub fn wants_picture(&self) -> bool {
        self.capture.is_some()
    }

    /// Asks for each frame of a GIF, and stores it after the last.
    pub fn follow_filming(&mut self, is_filming: bool, home: &Home) {
        if is_filming {
            self.capture = Some(Capture::Film);
        } else if let Some(film) = self.film.take() {
            match film.and_then(|film| film.finish().map_err(|error| error.to_string())) {
                Ok(bytes) => self.save_picture(home, "film", "gif", &bytes),
                Err(cause) => self.warn(format!("The GIF could not be made: {cause}.")),
            }
        }
    }

    pub fn receive_picture(&mut self, picture: RgbaImage, home: &Home) {
        let (stem, picture) = match self.capture.take() {
            Some(Capture::Report) => {
                self.page = Some(Page::Report { note: String::new(), screenshot: storage::png(&picture) });
                return;
            }
            Some(Capture::Film) => {
                let film = match self.film.take() {
                    Some(film) => film.and_then(|mut film| {
                        film.add(&picture).map(|()| film).map_err(|error| error.to_string())
                    }),
                    None => Film::starting_with(&picture).map_err(|error| error.to_string()),
                };
                self.film = Some(film);
                return;
            }
            Some(Capture::Card(Area { x, y, w, h })) => {
                ("card", imageops::crop_imm(&picture, x as u32, y as u32, w as u32, h as u32).to_image())
            }
            _ => ("screenshot", picture),
        };
        self.save_picture(home, stem, "png", &storage::png(&picture));
    }

    fn save_picture(&mut self, home: &Home, stem: &str, extension: &str, bytes: &[u8]) {
        match home.save_picture(stem, extension, bytes) {
            Ok(path) => self.tell(format!("Saved as {path}, in the game's folder.")),
            Err(error) => self.warn(error.to_string()),
        }
    }

    /// Shows what is open, and obeys the request or the key that the screen beneath has left.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        PageContext { home, data, key_table, chat }: PageContext,
        game: Option<&mut dyn RunningSession>,
    ) {
        let is_done = match &mut self.page {
            Some(Page::Manual(page)) => page.show(ui, data),
            Some(Page::Settings(page)) => page.show(ui, home, &chat),
            Some(Page::Report { .. }) => self.show_report(ui, game.as_deref()),
            None => false,
        };
        if is_done {
            self.page = None;
        }
        let keyed = if let Some(Input::Press(key)) = ui.input {
            ui.settings.keys.action(Scope::Both, key)
        } else {
            None
        };
        match ui.request.take().or(keyed.map(Request::Act)) {
            Some(Request::Act(Action::Help)) => {
                self.page = Some(Page::Manual(ManualPage::open(data, key_table)))
            }
            Some(Request::Act(Action::Settings)) => self.page = Some(Page::Settings(SettingsPage::default())),
            Some(Request::Act(Action::Report)) if game.is_some() => self.capture = Some(Capture::Report),
            Some(Request::Act(Action::Report)) => {
                self.tell("A report is made from a game that is being played.".into())
            }
            Some(Request::Act(Action::Screenshot)) => self.capture = Some(Capture::Screenshot),
            Some(Request::Act(Action::Fullscreen)) => ui.settings.fullscreen = !ui.settings.fullscreen,
            Some(Request::Card(area)) => self.capture = Some(Capture::Card(area)),
            Some(Request::Timings) if self.frames.is_some() => self.frames = None,
            Some(Request::Timings) => self.frames = Some(VecDeque::new()),
            _ => {}
        }
        if self.capture.is_none() && !ui.is_filming {
            self.show_timings(ui);
            self.show_toast(ui);
        }
    }

    /// Returns whether it has been closed.
    fn show_report(&mut self, ui: &mut Ui, game: Option<&dyn RunningSession>) -> bool {
        let Some(Page::Report { note, screenshot }) = &mut self.page else { return true };
        let mut dialog = ui.dialog(ui.screen, (760.0, 220.0), "Bug report");
        let about = "What went wrong? The report is one file that holds your note, a screenshot, the save and the recording. Nothing is sent anywhere.";
        ui.paragraph(&mut dialog.body, about, theme::NOTE);
        ui.field(dialog.body.cut_top(56.0).inset(0.0, 10.0), note, "A note, if you like", 2000, true);
        if ui.button(&mut dialog.keys, Key::Enter, "Write it") {
            match game
                .and_then(|game| game.report(&Report { note, screenshot: Some(screenshot), is_panic: false }))
            {
                Some(Ok(path)) => {
                    self.warn(format!("Thank you. Please send in {path}, from the game's folder."))
                }
                // The note is kept, so that it can be tried again.
                Some(Err(error)) => {
                    self.warn(error.to_string());
                    return false;
                }
                None => self.tell("Only the host has this town's files, so only the host can report.".into()),
            }
            return true;
        }
        ui.button(&mut dialog.keys, Key::Escape, "Cancel")
    }

    fn show_timings(&self, ui: &mut Ui) {
        let Some(frames) = &self.frames else { return };
        let mut frames: Vec<f64> = frames.iter().map(|it| it.as_secs_f64() * 1000.0).collect();
        frames.sort_by(f64::total_cmp);
        let median = frames.get(frames.len() / 2).unwrap_or(&0.0);
        let worst = frames.last().unwrap_or(&0.0);
        let area = Area::new(4.0, 52.0, 330.0, 32.0);
        ui.panel(area);
        let text = format!("Frame {median:.2} ms, worst {worst:.2} ms, {} quads", ui.list.quads.len());
        ui.label(area.inset(12.0, 0.0), &text, theme::SMALL);
    }

    pub fn dismiss_warning(&mut self) {
        self.toast.take_if(|toast| toast.seconds_left.is_none());
    }

    fn show_toast(&mut self, ui: &mut Ui) {
        let Some(toast) = &mut self.toast else { return };
        let colour = if toast.seconds_left.is_some() { theme::PARCHMENT } else { theme::ORANGE };
        let lines = [(toast.text.clone(), theme::BODY.coloured(colour))];
        let room = Layout::of(ui).main.inset(8.0, 8.0);
        let width = (ui.width(&toast.text, theme::BODY).ceil() + 44.0).min(room.w).min(900.0);
        let height = ui.height_of(&lines, width - 40.0) + 24.0;
        let panel = Area::new((ui.screen.w - width) / 2.0, room.y, width, height).kept_in(room);
        ui.panel(panel);
        ui.lines(&mut panel.inset(20.0, 12.0), &lines);
        if let Some(seconds_left) = &mut toast.seconds_left {
            *seconds_left -= ui.elapsed;
            if *seconds_left <= 0.0 {
                self.toast = None;
            }
        }
    }
}

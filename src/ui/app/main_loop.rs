//! Runs a frame: it gives each input to the screen in use, and moves between screens.

use super::chat::ChatPanel;
use super::feed::FeedWriter;
use super::screen::Screen;
use super::utilities::{PageContext, Utilities};
use crate::base::Vec2;
use crate::data::GameData;
use crate::net::Network;
use crate::session::{AnySession, Session};
use crate::storage::{self, Home, ModWatch, NamedPath, StorageError};
use crate::ui::shell::Next;
use crate::ui::shell::game::Shell;
use crate::ui::title::TitleScreen;
use crate::ui::together::SharedScreen;
use crate::ui::toolkit::WindowRequests;
use crate::ui::toolkit::draw::{DrawList, Paint};
use crate::ui::toolkit::hints::Hints;
use crate::ui::toolkit::input::Input;
use crate::ui::toolkit::settings::Settings;
use crate::ui::toolkit::theme::Palette;
use crate::ui::toolkit::widgets::Ui;
use crate::ui::viewer::Viewer;
use image::RgbaImage;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

/// The most seconds of animation in one frame, so that after a stall it carries on from where it was.
const LONGEST_FRAME: f64 = 0.25;
/// The most seconds of play counted in one frame. A longer gap is a computer that has been asleep.
const LONGEST_TIMED_GAP: f64 = 5.0;

/// The whole interface. The platform gives it inputs and draws what it returns.
pub struct App {
    home: Home,
    data: Arc<GameData>,
    network: Arc<dyn Network>,
    mods: ModWatch,
    pub(in crate::ui) ui: Ui,
    pub(in crate::ui) screen: Screen,
    utilities: Utilities,
    feed_writer: FeedWriter,
    chat_panel: ChatPanel,
    /// The settings, and the number of hints seen, when each was last stored.
    stored_settings: Settings,
    stored_hint_count: usize,
    /// The seconds by which the interface's clock is behind the real one.
    clock_lag: f64,
}

impl App {
    /// Starts at the title. `mods` are the folders that `data` was read with.
    pub fn new(home: Home, data: Arc<GameData>, mods: Vec<PathBuf>, network: Arc<dyn Network>) -> App {
        let mut utilities = Utilities::default();
        if let Some(notice) = data.warnings.first() {
            utilities.tell(format!("Mods: {notice}."));
        }
        let settings = home.settings().unwrap_or_else(|error| {
            utilities.warn(format!(
                "Your settings cannot be read. {error}. The usual settings are in use, with stream mode on, and the file is left as it is."
            ));
            // The file may have asked for it, and what has been shown on a stream cannot be taken back.
            Settings { stream_mode: true, ..Settings::default() }
        });
        let ui = Ui::new(settings.clone(), Hints::having_seen(home.hints_seen()));
        let screen = Screen::Title(TitleScreen::new(home.clone(), data.clone(), network.clone()).into());
        let stored_hint_count = ui.hints.seen.len();
        App {
            chat_panel: ChatPanel::new(&home),
            home,
            data,
            network,
            mods: ModWatch::new(mods),
            ui,
            screen,
            utilities,
            feed_writer: FeedWriter::default(),
            stored_settings: settings,
            stored_hint_count,
            clock_lag: 0.0,
        }
    }

    pub fn home(&self) -> &Home {
        &self.home
    }

    pub fn data(&self) -> &Arc<GameData> {
        &self.data
    }

    pub fn play(&mut self, playing: AnySession) {
        self.screen = Screen::Closed;
        match playing.follow_inn_job(&self.home) {
            Ok(AnySession::Adventure(session)) => {
                self.screen = Screen::Adventure(Shell::new(*session).into())
            }
            Ok(AnySession::Holdout(session)) => self.screen = Screen::Holdout(Shell::new(*session).into()),
            Err(error) => self.fall_back(error.to_string()),
        }
    }

    /// Opens a recording or a bug report in the viewer.
    pub fn watch(&mut self, path: NamedPath) -> Result<(), StorageError> {
        let (recording, note) = storage::open_recording(path)?;
        let data = self.data.clone();
        self.screen = if recording.is_of::<crate::holdout::Game>() {
            Screen::HoldoutReplay(Viewer::open(recording, data, note)?.into())
        } else {
            Screen::AdventureReplay(Viewer::open(recording, data, note)?.into())
        };
        Ok(())
    }

    /// Goes to the title, with a warning.
    fn fall_back(&mut self, warning: String) {
        self.go(Next::Title);
        self.utilities.warn(warning);
    }

    fn go(&mut self, next: Next) {
        // The old screen goes first: it may hold the lock on a game.
        match (next, std::mem::replace(&mut self.screen, Screen::Closed)) {
            (Next::Play(playing), _) => self.play(playing),
            (Next::Onward, Screen::Adventure(shell)) => {
                self.play(AnySession::Adventure(shell.mode.session.into()))
            }
            (Next::Onward, Screen::Holdout(shell)) => {
                self.play(AnySession::Holdout(shell.mode.client.session.into()))
            }
            (Next::Share(guest), _) => self.screen = Screen::Shared(SharedScreen::new(guest)),
            (Next::Warn(warning), old) => {
                drop(old);
                self.fall_back(warning);
            }
            (Next::Watch(path), _) => {
                if let Err(error) = self.watch(path) {
                    self.fall_back(error.to_string());
                }
            }
            (Next::Title | Next::Onward, old) => {
                drop(old);
                self.screen = Screen::Title(
                    TitleScreen::new(self.home.clone(), self.data.clone(), self.network.clone()).into(),
                )
            }
            (Next::Quit, _) => {}
        }
    }

    /// Handles the inputs in order, and draws the result in a window of `size` pixels. None once the player has quit.
    pub fn frame(&mut self, inputs: Vec<Input>, size: Vec2, seconds: f64) -> Option<&mut DrawList> {
        let began = Instant::now();
        let before = self.ui.seconds;
        // A GIF's frames are evenly spaced, however long each takes to make.
        if self.ui.is_filming {
            self.clock_lag = seconds - (before + f64::from(storage::Film::FRAME_DELAY) / 100.0);
        }
        let seconds = seconds - self.clock_lag;
        self.ui.seconds = seconds;
        self.ui.resize(size);
        self.ui.elapsed = 0.0;
        for input in inputs {
            let input = self.ui.resolve(input);
            match input {
                Input::Press(_) | Input::Repeat(_) | Input::ButtonDown(_)
                    if seconds < self.ui.ignore_input_until =>
                {
                    continue;
                }
                Input::Pointer(at) => self.ui.pointer = Some(at),
                Input::Press(_) => {
                    self.ui.pointer = None;
                    self.utilities.dismiss_warning();
                }
                Input::ButtonDown(_) => self.utilities.dismiss_warning(),
                _ => {}
            }
            self.pass(Some(input));
        }
        if before.floor() != seconds.floor() {
            self.reload_mods();
        }
        self.ui.elapsed = (seconds - before).min(LONGEST_FRAME) as f32;
        self.ui.animating = seconds < self.ui.ignore_input_until;
        if let Some(game) = self.screen.running() {
            game.pass_time((seconds - before).min(LONGEST_TIMED_GAP));
        }
        self.chat_panel.update(&self.ui, &*self.network, &mut self.screen);
        self.pass(None);
        self.utilities.follow_filming(self.ui.is_filming, &self.home);
        self.store_preferences();
        if let Err(error) = self.feed_writer.update(&self.ui, &self.home, &self.screen, &self.chat_panel.chat)
        {
            self.utilities.warn(format!("The overlay feed has stopped: {error}."));
        }
        self.utilities.note_frame(began.elapsed());
        recolour(&mut self.ui.list, self.ui.settings.palette);
        (!matches!(self.screen, Screen::Closed)).then_some(&mut self.ui.list)
    }

    /// Lays out the screen once, with one input or none. A panic in a game writes a report and goes to the title.
    fn pass(&mut self, input: Option<Input>) {
        self.ui.list.clear();
        self.ui.kept_clear.clear();
        self.ui.is_filming = false;
        self.ui.reset_scale();
        self.ui.input = input;
        self.ui.window.ambience = None;
        match panic::catch_unwind(AssertUnwindSafe(|| self.lay_out())) {
            Ok(Some(next)) => self.go(next),
            Ok(None) => {}
            Err(cause) => match self.screen.running().map(|game| game.report_panic(&*cause)) {
                Some(warning) => {
                    self.ui.list.clip = None;
                    self.fall_back(warning);
                }
                None => panic::resume_unwind(cause),
            },
        }
    }

    fn lay_out(&mut self) -> Option<Next> {
        let next = if self.utilities.is_open() && self.ui.input != Some(Input::Close) {
            // With no time passing, so that a walk waits.
            let elapsed = std::mem::take(&mut self.ui.elapsed);
            let next = self.ui.behind(|ui| self.screen.show(ui));
            self.ui.elapsed = elapsed;
            next
        } else {
            self.screen.show(&mut self.ui)
        };
        self.ui.reset_scale();
        self.chat_panel.show(&mut self.ui, &self.screen);
        let key_table = self.screen.key_table();
        let context =
            PageContext { home: &self.home, data: &self.data, key_table, chat: self.chat_panel.status() };
        self.utilities.show(&mut self.ui, context, self.screen.running());
        next
    }

    /// Stores the settings and the hints seen, if they have changed.
    fn store_preferences(&mut self) {
        if self.stored_settings != self.ui.settings {
            self.stored_settings = self.ui.settings.clone();
            if self.ui.settings.viewers
                && let Err(error) = self.home.create_viewers_file()
            {
                self.utilities.warn(format!("There is no list of viewers: {error}."));
            }
            if let Err(error) = self.home.save_settings(&self.ui.settings) {
                self.utilities.warn(format!("The change holds only until you quit: {error}."));
            }
        }
        if self.stored_hint_count != self.ui.hints.seen.len() {
            self.stored_hint_count = self.ui.hints.seen.len();
            // At worst a hint is shown again.
            let _ = self.home.save_hints_seen(&self.ui.hints.seen);
        }
    }

    /// Reloads the mods in a wizard's game, if their files have changed.
    fn reload_mods(&mut self) {
        let Screen::Adventure(shell) = &mut self.screen else { return };
        if !shell.mode.session.view().is_wizard() || !self.mods.has_changed() {
            return;
        }
        let data = storage::load_data(&self.mods.folders).map(Arc::new).map_err(|error| error.to_string());
        match data.and_then(|data| shell.mode.session.reload(data.clone()).map(|()| data)) {
            Ok(data) => {
                self.data = data;
                self.go(Next::Onward);
                let notice = self.data.warnings.first().map_or(String::new(), |it| format!(" Note: {it}."));
                self.utilities.tell(format!("The mod has been reloaded.{notice}"));
            }
            Err(cause) => self.utilities.warn(format!("The mod was not reloaded: {cause}.")),
        }
    }

    /// What the last frame asks of the window. To be called after each is drawn.
    pub fn take_window_requests(&mut self) -> WindowRequests {
        WindowRequests {
            volume: self.ui.settings.volume.value as f32 / 100.0,
            fullscreen: self.ui.settings.fullscreen,
            picture: self.utilities.wants_picture(),
            ..std::mem::take(&mut self.ui.window)
        }
    }

    pub fn receive_picture(&mut self, picture: RgbaImage) {
        self.utilities.receive_picture(picture, &self.home);
    }

    pub fn is_animating(&self) -> bool {
        self.ui.animating
    }

    /// The adventure being played.
    pub fn session(&mut self) -> Option<&mut Session> {
        if let Screen::Adventure(shell) = &mut self.screen { Some(&mut shell.mode.session) } else { None }
    }
}

/// Applies a palette to the finished list. It is done in one place, so that no screen has to remember it.
fn recolour(list: &mut DrawList, palette: Palette) {
    if palette == Palette::Usual {
        return;
    }
    let ends = list.batches.iter().skip(1).map(|next| next.first_quad).chain([list.quads.len()]);
    for (batch, end) in list.batches.iter().zip(ends).filter(|(batch, _)| batch.paint == Paint::Plain) {
        for quad in &mut list.quads[batch.first_quad..end] {
            quad.colour = palette.shown(quad.colour);
        }
    }
}

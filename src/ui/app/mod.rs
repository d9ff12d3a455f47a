//! Holds the screen in use, and moves between screens.

mod feed;
mod utilities;

use crate::base::Vec2;
use crate::data::{GameData, Reference};
use crate::session::{Playing, Running, Session};
use crate::storage::{self, Home, ModWatch, NamedPath, StorageError};
use crate::ui::adventure::AdventureScreen;
use crate::ui::holdout::HoldoutScreen;
use crate::ui::shell::game::Shell;
use crate::ui::shell::{GameScreen, Next};
use crate::ui::title::Title;
use crate::ui::toolkit::Wants;
use crate::ui::toolkit::draw::{DrawList, Paint};
use crate::ui::toolkit::hints::Hints;
use crate::ui::toolkit::input::Input;
use crate::ui::toolkit::settings::Settings;
use crate::ui::toolkit::theme::Palette;
use crate::ui::toolkit::widgets::Ui;
use crate::ui::viewer::Viewer;
use feed::Broadcast;
use image::RgbaImage;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;
use utilities::Utilities;

/// After a stall, animation carries on from where it was.
const LONGEST_FRAME: f64 = 0.25;

pub(super) enum Screen {
    Title(Box<Title>),
    Adventure(Box<Shell<AdventureScreen>>),
    Holdout(Box<Shell<HoldoutScreen>>),
    AdventureReplay(Box<Viewer<Shell<AdventureScreen>>>),
    HoldoutReplay(Box<Viewer<Shell<HoldoutScreen>>>),
    Closed,
}

impl Screen {
    fn running(&mut self) -> Option<&mut dyn Running> {
        match self {
            Screen::Adventure(play) => Some(play.session()),
            Screen::Holdout(hold) => Some(hold.session()),
            _ => None,
        }
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Next> {
        match self {
            Screen::Title(title) => title.show(ui),
            Screen::Adventure(play) => play.show(ui),
            Screen::Holdout(hold) => hold.show(ui),
            Screen::AdventureReplay(viewer) => viewer.show(ui),
            Screen::HoldoutReplay(viewer) => viewer.show(ui),
            Screen::Closed => None,
        }
    }
}

pub struct App {
    home: Home,
    data: Arc<GameData>,
    mods: ModWatch,
    pub(super) ui: Ui,
    pub(super) screen: Screen,
    utilities: Utilities,
    broadcast: Broadcast,
    /// As they were last stored.
    stored: (Settings, usize),
}

impl App {
    /// At the title. `mods` are the folders that `data` was read with.
    pub fn new(home: Home, data: Arc<GameData>, mods: Vec<PathBuf>) -> App {
        let mut utilities = Utilities::default();
        if let Some(notice) = data.notices.first() {
            utilities.tell(format!("Mods: {notice}."));
        }
        let settings = home.settings().unwrap_or_else(|error| {
            utilities.warn(format!(
                "{error}. The usual settings are in use, with stream mode on, and the file is left as it is."
            ));
            // The file may have asked for it, and what has been shown on a stream cannot be taken back.
            Settings { stream_mode: true, ..Settings::default() }
        });
        let mut ui = Ui::new(settings.clone(), Hints::having_seen(home.hints_seen()));
        for path in mods.iter().map(PathBuf::as_path).chain([home.path()]) {
            hide(&mut ui, path);
        }
        let (screen, stored) =
            (Screen::Title(Title::new(home.clone(), data.clone()).into()), (settings, ui.hints.seen.len()));
        App {
            home,
            data,
            mods: ModWatch::new(mods),
            ui,
            screen,
            utilities,
            broadcast: Broadcast::default(),
            stored,
        }
    }

    pub fn home(&self) -> &Home {
        &self.home
    }

    pub fn data(&self) -> &Arc<GameData> {
        &self.data
    }

    pub fn play(&mut self, playing: Playing) {
        self.screen = Screen::Closed;
        match playing.moved_on(&self.home) {
            Ok(Playing::Adventure(session)) => self.screen = Screen::Adventure(Shell::new(*session).into()),
            Ok(Playing::Holdout(holding)) => self.screen = Screen::Holdout(Shell::new(*holding).into()),
            Err(error) => self.fall_back(error.to_string()),
        }
    }

    /// Opens a recording or a bug report in the viewer.
    pub fn watch(&mut self, path: NamedPath) -> Result<(), StorageError> {
        let ((recording, note), data) = (storage::open_recording(path)?, self.data.clone());
        self.screen = if recording.is_of::<crate::holdout::Game>() {
            Screen::HoldoutReplay(Viewer::open(recording, data, note)?.into())
        } else {
            Screen::AdventureReplay(Viewer::open(recording, data, note)?.into())
        };
        Ok(())
    }

    fn fall_back(&mut self, trouble: String) {
        self.go(Next::Title);
        self.utilities.warn(trouble);
    }

    fn go(&mut self, next: Next) {
        // The old screen goes first: it may hold the lock on a game.
        match (next, std::mem::replace(&mut self.screen, Screen::Closed)) {
            (Next::Play(playing), _) => self.play(playing),
            (Next::Onward, Screen::Adventure(play)) => {
                self.play(Playing::Adventure(play.mode.session.into()))
            }
            (Next::Onward, Screen::Holdout(hold)) => {
                self.play(Playing::Holdout(hold.mode.into_session().into()))
            }
            (Next::Watch(path), _) => {
                self.watch(path).unwrap_or_else(|error| self.fall_back(error.to_string()))
            }
            (Next::Title | Next::Onward, _) => {
                self.screen = Screen::Title(Title::new(self.home.clone(), self.data.clone()).into())
            }
            (Next::Quit, _) => {}
        }
    }

    /// Handles the inputs in order, and draws the result in a window of `size` pixels. None once the player has quit.
    pub fn frame(&mut self, inputs: Vec<Input>, size: Vec2, seconds: f64) -> Option<&mut DrawList> {
        let (began, before) = (Instant::now(), std::mem::replace(&mut self.ui.seconds, seconds));
        self.ui.resize(size);
        self.ui.elapsed = 0.0;
        for input in inputs {
            let input = self.ui.resolve(input);
            match input {
                Input::Press(_) | Input::Repeat(_) | Input::ButtonDown(_) if seconds < self.ui.deaf_until => {
                    continue;
                }
                Input::Pointer(at) => self.ui.pointer = Some(at),
                Input::Press(_) | Input::ButtonDown(_) => {
                    self.ui.pointer.take_if(|_| matches!(input, Input::Press(_)));
                    self.utilities.dismiss_warning();
                }
                _ => {}
            }
            self.pass(Some(input));
        }
        if before.floor() != seconds.floor() {
            self.reload_mods();
        }
        (self.ui.elapsed, self.ui.animating) =
            ((seconds - before).min(LONGEST_FRAME) as f32, seconds < self.ui.deaf_until);
        // A long gap is a computer that has been asleep.
        self.screen.running().map(|game| game.pass_time((seconds - before).min(5.0)));
        self.pass(None);
        self.store_preferences();
        if let Err(error) = self.broadcast.update(&self.ui, &self.home, &self.screen) {
            self.utilities.warn(format!("The overlay feed has stopped: {error}."));
        }
        self.utilities.note_frame(began.elapsed());
        recolour(&mut self.ui.list, self.ui.settings.palette);
        (!matches!(self.screen, Screen::Closed)).then_some(&mut self.ui.list)
    }

    fn pass(&mut self, input: Option<Input>) {
        self.ui.list.clear();
        (self.ui.input, self.ui.wants.ambience) = (input, None);
        match panic::catch_unwind(AssertUnwindSafe(|| self.lay_out())) {
            Ok(next) => next.into_iter().for_each(|next| self.go(next)),
            Err(cause) => match self.screen.running().map(|game| game.report_panic(&*cause)) {
                Some(news) => {
                    self.ui.list.clip = None;
                    self.fall_back(news);
                }
                None => panic::resume_unwind(cause),
            },
        }
    }

    fn lay_out(&mut self) -> Option<Next> {
        let mut next = None;
        if self.utilities.is_open() && self.ui.input != Some(Input::Close) {
            // With no time passing, so that a walk waits.
            let elapsed = std::mem::take(&mut self.ui.elapsed);
            self.ui.behind(|ui| next = self.screen.show(ui));
            self.ui.elapsed = elapsed;
        } else {
            next = self.screen.show(&mut self.ui);
        }
        let keys = match self.screen {
            Screen::Adventure(_) | Screen::AdventureReplay(_) => Some(Reference::AdventureKeys),
            Screen::Holdout(_) | Screen::HoldoutReplay(_) => Some(Reference::HoldoutKeys),
            Screen::Title(_) | Screen::Closed => None,
        };
        self.utilities.show(&mut self.ui, (&self.home, &self.data), keys, self.screen.running());
        next
    }

    fn store_preferences(&mut self) {
        let mut stored = Ok(());
        if self.stored.0 != self.ui.settings {
            self.stored.0 = self.ui.settings.clone();
            if self.ui.settings.viewers
                && let Err(error) = self.home.create_viewers_file()
            {
                self.utilities.warn(format!("There is no list of viewers: {error}."));
            }
            stored = self.home.save_settings(&self.ui.settings);
        }
        if std::mem::replace(&mut self.stored.1, self.ui.hints.seen.len()) != self.stored.1 {
            // At worst a hint is shown again.
            let _ = self.home.save_hints_seen(&self.ui.hints.seen);
        }
        stored.unwrap_or_else(|error| {
            self.utilities.warn(format!("The change holds only until you quit: {error}."))
        });
    }

    fn reload_mods(&mut self) {
        let Screen::Adventure(play) = &mut self.screen else { return };
        if !play.mode.session.view().is_wizard() || !self.mods.has_changed() {
            return;
        }
        let data = storage::load_data(&self.mods.folders).map(Arc::new).map_err(|error| error.to_string());
        match data.and_then(|data| play.mode.session.reload(data.clone()).map(|()| data)) {
            Ok(data) => {
                self.data = data;
                self.go(Next::Onward);
                let notice = self.data.notices.first().map_or(String::new(), |it| format!(" Note: {it}."));
                self.utilities.tell(format!("The mod has been reloaded.{notice}"));
            }
            Err(cause) => self.utilities.warn(format!("The mod was not reloaded: {cause}.")),
        }
    }

    /// To be called after each frame is drawn.
    pub fn take_wants(&mut self) -> Wants {
        let (volume, fullscreen) =
            (self.ui.settings.volume.value as f32 / 100.0, self.ui.settings.fullscreen);
        Wants {
            volume,
            fullscreen,
            picture: self.utilities.wants_picture(),
            ..std::mem::take(&mut self.ui.wants)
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
        if let Screen::Adventure(play) = &mut self.screen { Some(play.session()) } else { None }
    }
}

fn hide(ui: &mut Ui, path: &Path) {
    ui.secrets.push(path.display().to_string());
}

/// Done last and in one place, so that no screen has to remember it.
fn recolour(list: &mut DrawList, palette: Palette) {
    let ends = list.batches.iter().skip(1).map(|next| next.first_quad).chain([list.quads.len()]);
    for (batch, end) in
        list.batches.iter().zip(ends).filter(|(it, _)| it.paint == Paint::Plain && palette != Palette::Usual)
    {
        list.quads[batch.first_quad..end]
            .iter_mut()
            .for_each(|quad| quad.colour = palette.shown(quad.colour));
    }
}

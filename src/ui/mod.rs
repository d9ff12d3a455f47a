//! Screens, overlays and widgets: from a view and inputs to a draw list and commands. Nothing here needs a display.

mod camera;
mod chart;
mod draw;
mod input;
mod keymap;
mod play;
mod scene;
#[cfg(test)]
mod tests;
mod text;
mod theme;
mod title;
mod widgets;

pub use chart::picture;
pub use draw::{DrawList, Paint, Patch, Quad, Sheet};
pub use input::{Button, Input, Key};

use crate::base::Vec2;
use crate::data::GameData;
use crate::session::Session;
use crate::storage::Home;
use play::Play;
use std::sync::Arc;
use title::Title;
use widgets::Ui;

/// After a stall, animation carries on from where it was.
const LONGEST_FRAME: f64 = 0.25;

enum Screen {
    Title(Box<Title>),
    Play(Box<Play>),
    Closed,
}

/// Where a screen sends the player next.
enum Next {
    Title,
    Play(Box<Session>),
    Quit,
}

pub struct App {
    home: Home,
    data: Arc<GameData>,
    ui: Ui,
    screen: Screen,
}

impl App {
    /// At the title, or straight into a game.
    pub fn new(home: Home, data: Arc<GameData>, session: Option<Session>) -> App {
        let mut app = App { home, data, ui: Ui::new(), screen: Screen::Closed };
        app.go(session.map_or(Next::Title, |session| Next::Play(session.into())));
        app
    }

    fn go(&mut self, next: Next) {
        // The old screen goes first: it may hold the lock on a hero.
        self.screen = Screen::Closed;
        self.screen = match next {
            Next::Title => Screen::Title(Title::new(self.home.clone(), self.data.clone()).into()),
            Next::Play(session) => Screen::Play(Play::new(*session).into()),
            Next::Quit => Screen::Closed,
        };
    }

    /// Handles the inputs in order, and draws the result in a window of `size` pixels. None once the player has quit.
    pub fn frame(&mut self, inputs: Vec<Input>, size: Vec2, seconds: f64) -> Option<&mut DrawList> {
        self.ui.resize(size);
        let elapsed = (seconds - std::mem::replace(&mut self.ui.seconds, seconds)).min(LONGEST_FRAME);
        self.ui.elapsed = 0.0;
        for input in inputs {
            match input {
                Input::Pointer(at) => self.ui.pointer = Some(at),
                Input::Press(_) => self.ui.pointer = None,
                _ => {}
            }
            self.pass(Some(input));
        }
        (self.ui.elapsed, self.ui.animating) = (elapsed as f32, false);
        self.pass(None);
        (!matches!(self.screen, Screen::Closed)).then_some(&mut self.ui.list)
    }

    fn pass(&mut self, input: Option<Input>) {
        self.ui.list.clear();
        self.ui.input = input;
        let next = match &mut self.screen {
            Screen::Title(title) => title.show(&mut self.ui),
            Screen::Play(play) => play.show(&mut self.ui),
            Screen::Closed => None,
        };
        next.into_iter().for_each(|next| self.go(next));
    }

    pub fn is_animating(&self) -> bool {
        self.ui.animating
    }

    /// The game being played.
    pub fn session(&mut self) -> Option<&mut Session> {
        match &mut self.screen {
            Screen::Play(play) => Some(&mut play.session),
            _ => None,
        }
    }
}

//! X11, through a second connection to the server.
//!
//! miniquad reports neither which key was pressed under a layout of another script, nor dead keys, and takes a
//! key that was let go in another window to be held still. So the keyboard is read here.

mod compose;
mod connection;
mod keys;

use crate::platform::input::RawEvent;
use crate::platform::placement::{Bounds, Placement, Size};
use crate::platform::{TITLE, WindowError};
use compose::Composer;
use connection::Connection;
use keys::{HeldKeys, KeyEvent};
use x11_dl::xlib;

/// Dots an inch on a desktop at 100% scale.
const USUAL_DPI: f32 = 96.0;

/// Shows the error in a box, if there is no terminal. X11 has no boxes of its own.
pub fn alert(error: &WindowError) {
    let text = error.to_string();
    super::start_message_box(&[
        &["zenity", "--error", "--no-markup", "--title", TITLE, "--text", &text],
        &["kdialog", "--title", TITLE, "--error", &text],
        &["xmessage", "-center", "-title", TITLE, &text],
    ]);
}

/// The X server, whose one root window spans every screen.
pub struct Desktop {
    connection: Connection,
    composer: Composer,
}

impl Desktop {
    pub fn connect() -> Result<Desktop, WindowError> {
        Ok(Desktop { connection: Connection::open()?, composer: Composer::new()? })
    }

    /// The rectangle that holds every screen.
    pub fn bounds(&self) -> Bounds {
        self.connection.bounds(self.connection.root())
    }

    /// The size of a window that has never been opened before.
    pub fn first_size(&self) -> Size {
        let Bounds { width, height, .. } = self.bounds();
        Size::first(self.connection.dpi().unwrap_or(USUAL_DPI) / USUAL_DPI, Size::clamped(width, height))
    }

    /// miniquad does not give out its window's id, so it opens under a title by which it can be found.
    pub fn opening_title(&self) -> String {
        format!("Starting {}", std::process::id())
    }
}

/// miniquad's window, and the state of the keyboard in it.
pub struct NativeWindow {
    connection: Connection,
    id: xlib::Window,
    composer: Composer,
    held_keys: HeldKeys,
}

impl NativeWindow {
    pub fn attach(desktop: Desktop) -> Result<NativeWindow, WindowError> {
        let id = desktop.connection.find_window(&desktop.opening_title());
        let id = id.ok_or(WindowError::Other("it closed at once".into()))?;
        let Desktop { connection, composer } = desktop;
        connection.watch_keyboard(id);
        connection.set_title(id, TITLE);
        Ok(NativeWindow { connection, id, composer, held_keys: HeldKeys::default() })
    }

    /// Replaces miniquad's keyboard events with those read here.
    pub fn complete(&mut self, events: Vec<RawEvent>) -> Vec<RawEvent> {
        let mut keyboard = Vec::new();
        for event in self.connection.take_key_events() {
            let text = match event {
                KeyEvent::Press(key) => self.composer.feed(key.keysym),
                KeyEvent::Release(_) => String::new(),
                KeyEvent::FocusOut => {
                    self.composer.reset();
                    String::new()
                }
            };
            keyboard.push(self.held_keys.raw_events(event, &text));
        }
        keys::merge(events, keyboard)
    }

    /// Where the window is, less its frame.
    pub fn placement(&self) -> Option<Placement> {
        Some(Placement { bounds: self.connection.bounds(self.id), is_maximised: false })
    }

    pub fn place(&self, placement: Placement) {
        self.connection.set_bounds(self.id, placement.bounds);
    }

    /// miniquad's own hides the window and shows it again, which loses its size and place.
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.connection.ask_for_fullscreen(self.id, is_fullscreen);
    }
}

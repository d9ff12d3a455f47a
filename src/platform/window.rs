//! The open window: its input, the clipboard, fullscreen and the input method.

use super::WindowError;
use super::input::{EventQueue, System, Translator};
use super::native::{Desktop, NativeWindow};
use super::placement::Placement;
use crate::base::Vec2;
use crate::ui::{Input, Key};
use arboard::Clipboard;
use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::miniquad::window;

/// A minimised window has no size, and is drawn at this many pixels a side.
const SMALLEST_SIDE: f32 = 64.0;

/// The window that macroquad has opened.
pub struct Window {
    native: NativeWindow,
    events: EventQueue,
    translator: Translator,
    clipboard: Option<Clipboard>,
    is_fullscreen: bool,
    /// Where the window was when it last went fullscreen.
    before_fullscreen: Option<Placement>,
    /// As last given to [`Self::set_caret`].
    caret: Option<Vec2>,
}

impl Window {
    /// Takes charge of the window, and moves it to `placement`.
    pub fn attach(desktop: Desktop, placement: Option<Placement>) -> Result<Window, WindowError> {
        let native = NativeWindow::attach(desktop)?;
        if let Some(placement) = placement {
            native.place(placement);
        }
        prevent_quit();
        window::set_ime_enabled(false);
        Ok(Window {
            native,
            events: EventQueue::subscribe(),
            translator: Translator::new(System::CURRENT),
            clipboard: Clipboard::new().ok(),
            is_fullscreen: false,
            before_fullscreen: None,
            caret: None,
        })
    }

    /// All that the player has done since the last call, in order.
    pub fn take_inputs(&mut self) -> Vec<Input> {
        let events = self.native.complete(self.events.take());
        let mut inputs = Vec::new();
        for input in self.translator.translate(&events) {
            match input {
                Input::Press(Key::Ctrl('v')) | Input::Repeat(Key::Ctrl('v')) => {
                    let text = self.clipboard.as_mut().and_then(|clipboard| clipboard.get_text().ok());
                    inputs.extend(text.map(Input::Paste));
                }
                input => inputs.push(input),
            }
        }
        if is_quit_requested() {
            inputs.push(Input::Close);
        }
        inputs
    }

    /// The size to draw at, in physical pixels.
    pub fn size(&self) -> Vec2 {
        let (width, height) = window::screen_size();
        Vec2::new(width.max(SMALLEST_SIDE), height.max(SMALLEST_SIDE))
    }

    /// Puts text on the clipboard, if the system has one.
    pub fn copy(&mut self, text: String) {
        if let Some(clipboard) = &mut self.clipboard {
            let _ = clipboard.set_text(text);
        }
    }

    /// Does nothing unless it is a change.
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        if is_fullscreen == self.is_fullscreen {
            return;
        }
        if is_fullscreen {
            self.before_fullscreen = self.native.placement();
        }
        self.is_fullscreen = is_fullscreen;
        self.native.set_fullscreen(is_fullscreen);
    }

    /// Says where text is being typed. With `None` the input method is off, or it would take the command keys.
    pub fn set_caret(&mut self, caret: Option<Vec2>) {
        if caret == self.caret {
            return;
        }
        if caret.is_some() != self.caret.is_some() {
            window::set_ime_enabled(caret.is_some());
        }
        if let Some(caret) = caret {
            window::set_ime_position(caret.x as i32, caret.y as i32);
        }
        self.caret = caret;
    }

    /// Where the window should open next time.
    pub fn placement(&self) -> Option<Placement> {
        if self.is_fullscreen { self.before_fullscreen } else { self.native.placement() }
    }
}

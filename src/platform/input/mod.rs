//! Turns each system's raw events into the interface's inputs.
//!
//! [`EventQueue`] collects what miniquad reports, `native` adds what miniquad leaves out, and [`Translator`]
//! does the rest with no call to any system, so that tests can feed it each system's events.

mod keyboard;
mod raw;
#[cfg(test)]
mod tests;
mod wheel;

pub use raw::{EventQueue, RawEvent};

use crate::ui::{Button, Input};
use keyboard::Keystroke;
use wheel::Wheel;

/// A window system, whose events have their own habits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    X11,
    Windows,
    MacOs,
}

impl System {
    /// The one that this program is built for.
    pub const CURRENT: System = if cfg!(windows) {
        System::Windows
    } else if cfg!(target_os = "macos") {
        System::MacOs
    } else {
        System::X11
    };
}

/// Translates one system's events, and remembers what it must between frames.
pub struct Translator {
    system: System,
    is_num_lock_on: bool,
    held_buttons: Vec<Button>,
    wheel: Wheel,
}

impl Translator {
    pub fn new(system: System) -> Translator {
        Translator { system, is_num_lock_on: false, held_buttons: Vec::new(), wheel: Wheel::default() }
    }

    /// The inputs that one frame's events come to.
    pub fn translate(&mut self, events: &[RawEvent]) -> Vec<Input> {
        let mut inputs = Vec::new();
        // A key and the characters that follow it are one keystroke.
        let is_typed_by = |earlier: &RawEvent, event: &RawEvent| {
            matches!((earlier, event), (RawEvent::KeyDown { .. } | RawEvent::Char(_), RawEvent::Char(_)))
        };
        for group in events.chunk_by(is_typed_by) {
            match group[0] {
                RawEvent::KeyDown { .. } | RawEvent::Char(_) => {
                    inputs.extend(Keystroke::from_events(group).inputs(self.system, self.is_num_lock_on));
                }
                RawEvent::KeyUp { code, mods } => inputs.push(keyboard::release(code, mods)),
                RawEvent::NumLock(is_on) => self.is_num_lock_on = is_on,
                RawEvent::Pointer(position) => {
                    inputs.pop_if(|last| matches!(last, Input::Pointer(_)));
                    inputs.push(Input::Pointer(position));
                }
                RawEvent::ButtonDown(button) => {
                    self.held_buttons.retain(|&held| held != button);
                    self.held_buttons.push(button);
                    inputs.push(Input::ButtonDown(button));
                }
                RawEvent::ButtonUp(button) => {
                    inputs.extend(
                        self.held_buttons.extract_if(.., |held| *held == button).map(Input::ButtonUp),
                    );
                }
                RawEvent::AllButtonsUp => inputs.extend(self.held_buttons.drain(..).map(Input::ButtonUp)),
                // No release will come for anything that is held.
                RawEvent::FocusLost => {
                    inputs.push(Input::Release(None));
                    inputs.extend(self.held_buttons.drain(..).map(Input::ButtonUp));
                }
                RawEvent::Wheel(amount) => inputs.extend(self.wheel.turn(self.system, amount)),
                RawEvent::Trackpad { is_momentum: true, .. } => {}
                RawEvent::Trackpad { points, .. } => inputs.extend(self.wheel.swipe(points)),
            }
        }
        inputs
    }
}

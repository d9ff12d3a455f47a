//! Events as the systems report them, and their collection from miniquad.

use crate::base::Vec2;
use crate::ui::Button;
use macroquad::input::utils;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

/// One event, before the differences between systems and layouts are taken out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RawEvent {
    /// The code of a letter, digit or sign is that of the key in the same place on a US keyboard.
    KeyDown {
        code: KeyCode,
        mods: KeyMods,
        is_repeat: bool,
    },
    /// A character typed by the key just before, or by an input method.
    Char(char),
    KeyUp {
        code: KeyCode,
        mods: KeyMods,
    },
    /// Whether NumLock is on. Only Windows reports it.
    #[cfg_attr(not(any(test, windows)), expect(dead_code))]
    NumLock(bool),
    FocusLost,
    /// In physical pixels.
    Pointer(Vec2),
    ButtonDown(Button),
    ButtonUp(Button),
    /// The pointer has come back into the window with no button held.
    AllButtonsUp,
    /// A turn of the wheel away from the player, in the system's own units.
    Wheel(f32),
    /// A scroll by touch. Only macOS reports it. Momentum is what goes on after the fingers have lifted.
    #[cfg_attr(not(any(test, target_os = "macos")), expect(dead_code))]
    Trackpad {
        points: f32,
        is_momentum: bool,
    },
}

/// A subscription to miniquad's events. Unlike macroquad's polling functions, it keeps their order and repeats.
pub struct EventQueue {
    subscriber: usize,
}

impl EventQueue {
    pub fn subscribe() -> EventQueue {
        EventQueue { subscriber: utils::register_input_subscriber() }
    }

    /// The events since the last call.
    pub fn take(&mut self) -> Vec<RawEvent> {
        let mut collector = Collector { events: Vec::new() };
        utils::repeat_all_miniquad_input(&mut collector, self.subscriber);
        collector.events
    }
}

/// Writes down each event that it is handed.
struct Collector {
    events: Vec<RawEvent>,
}

impl Collector {
    fn push_button(&mut self, button: MouseButton, position: Vec2, event: fn(Button) -> RawEvent) {
        let button = match button {
            MouseButton::Left => Button::Left,
            MouseButton::Right => Button::Right,
            MouseButton::Middle | MouseButton::Unknown => return,
        };
        self.events.extend([RawEvent::Pointer(position), event(button)]);
    }
}

impl EventHandler for Collector {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, is_repeat: bool) {
        self.events.push(RawEvent::KeyDown { code, mods, is_repeat });
    }

    fn char_event(&mut self, character: char, _: KeyMods, _: bool) {
        self.events.push(RawEvent::Char(character));
    }

    fn key_up_event(&mut self, code: KeyCode, mods: KeyMods) {
        self.events.push(RawEvent::KeyUp { code, mods });
    }

    /// miniquad also sends this when the window loses the keyboard.
    fn window_minimized_event(&mut self) {
        self.events.push(RawEvent::FocusLost);
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.events.push(RawEvent::Pointer(Vec2::new(x, y)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.push_button(button, Vec2::new(x, y), RawEvent::ButtonDown);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        // On X11, macroquad cancels the pointer grab each frame, so a release outside the window is never sent.
        // It reports the pointer's return as a release: of the unknown button, if none is held.
        if button == MouseButton::Unknown {
            self.events.push(RawEvent::AllButtonsUp);
        }
        self.push_button(button, Vec2::new(x, y), RawEvent::ButtonUp);
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.events.push(RawEvent::Wheel(y));
    }
}

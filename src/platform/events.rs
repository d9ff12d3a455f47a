//! Turns the window's events into the interface's inputs.

use crate::base::{Dir, Vec2};
use crate::ui::{Button, Input, Key};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, window};

/// What one notch of a wheel reports.
const NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};

#[derive(Default)]
pub struct Events {
    inputs: Vec<Input>,
    /// Where in `inputs` the numpad's keys are.
    from_numpad: Vec<usize>,
    /// The part of a notch that a trackpad has scrolled.
    scrolled: f32,
}

fn numpad(code: KeyCode) -> Option<Dir> {
    use KeyCode::*;
    [Kp8, Kp9, Kp6, Kp3, Kp2, Kp1, Kp4, Kp7].iter().position(|&key| key == code).map(|index| Dir::ALL[index])
}

fn direction(code: KeyCode) -> Option<Dir> {
    use KeyCode::*;
    let arrow = [Up, PageUp, Right, PageDown, Down, End, Left, Home].iter().position(|&key| key == code);
    arrow.map(|index| Dir::ALL[index]).or(numpad(code))
}

impl Events {
    pub fn take(&mut self) -> Vec<Input> {
        // With NumLock on, a numpad key also gives its digit: just before it on X11, just after it elsewhere.
        let is_digit = |input: Option<&Input>| {
            matches!(input, Some(Input::Press(Key::Char('0'..='9')) | Input::Repeat(Key::Char('0'..='9'))))
        };
        for index in std::mem::take(&mut self.from_numpad).into_iter().rev() {
            if is_digit(self.inputs.get(index.wrapping_sub(1))) || is_digit(self.inputs.get(index + 1)) {
                self.inputs.remove(index);
            }
        }
        std::mem::take(&mut self.inputs)
    }

    fn key(&mut self, key: Key, repeat: bool) {
        self.inputs.push(if repeat { Input::Repeat(key) } else { Input::Press(key) });
    }

    fn button(&mut self, button: MouseButton, x: f32, y: f32, input: fn(Button) -> Input) {
        self.mouse_motion_event(x, y);
        match button {
            MouseButton::Left => self.inputs.push(input(Button::Left)),
            MouseButton::Right => self.inputs.push(input(Button::Right)),
            _ => {}
        }
    }
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn char_event(&mut self, letter: char, mods: KeyMods, repeat: bool) {
        // Windows reports AltGr as Ctrl and Alt together, and Ctrl+S as the control code 0x13.
        if (mods.ctrl && !mods.alt) || mods.logo {
            match if letter < '\x1b' { char::from(letter as u8 + b'`') } else { letter.to_ascii_lowercase() }
            {
                'v' => self.inputs.extend(window::clipboard_get().map(Input::Paste)),
                letter @ 'a'..='z' => self.key(Key::Ctrl(letter), repeat),
                _ => {}
            }
        // macOS gives arrows and function keys characters of private use.
        } else if !letter.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&letter) {
            self.key(Key::Char(letter), repeat);
        }
    }

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, repeat: bool) {
        use KeyCode::{F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12};
        let key = match (code, direction(code)) {
            (_, Some(dir)) => {
                let dir = if (mods.ctrl || mods.alt) && !dir.is_diagonal() { dir.turned(1) } else { dir };
                if mods.shift { Key::ShiftArrow(dir) } else { Key::Arrow(dir) }
            }
            (KeyCode::Enter | KeyCode::KpEnter, _) => Key::Enter,
            (KeyCode::Escape, _) => Key::Escape,
            (KeyCode::Tab, _) => Key::Tab,
            (KeyCode::Backspace, _) => Key::Backspace,
            _ => {
                match [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12].iter().position(|&key| key == code)
                {
                    Some(index) => Key::Function(index as u8 + 1),
                    None => return,
                }
            }
        };
        if numpad(code).is_some() {
            self.from_numpad.push(self.inputs.len());
        }
        self.key(key, repeat);
    }

    fn key_up_event(&mut self, code: KeyCode, mods: KeyMods) {
        self.inputs.push(Input::Release(direction(code).filter(|_| !mods.ctrl && !mods.alt)));
    }

    /// Also sent when the window loses the keyboard, after which no release would come.
    fn window_minimized_event(&mut self) {
        self.inputs.push(Input::Release(None));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.inputs.pop_if(|last| matches!(last, Input::Pointer(_)));
        self.inputs.push(Input::Pointer(Vec2::new(x, y)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, Input::ButtonDown);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, Input::ButtonUp);
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.scrolled += y / NOTCH;
        if self.scrolled.abs() >= 1.0 {
            self.inputs.push(Input::Wheel(self.scrolled as i32));
            self.scrolled = self.scrolled.fract();
        }
    }
}

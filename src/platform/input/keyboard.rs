//! What a keystroke means, whatever the layout and the locks.

use super::{RawEvent, System};
use crate::base::Dir;
use crate::ui::{Input, Key};
use macroquad::miniquad::KeyCode::{self, *};
use macroquad::miniquad::KeyMods;

/// Clockwise from north, as are [`NUMPAD_KEYS`] and [`Dir::ALL`].
const ARROW_KEYS: [KeyCode; 8] = [Up, PageUp, Right, PageDown, Down, End, Left, Home];
const NUMPAD_KEYS: [KeyCode; 8] = [Kp8, Kp9, Kp6, Kp3, Kp2, Kp1, Kp4, Kp7];
const FUNCTION_KEYS: [KeyCode; 12] = [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12];
const LETTER_KEYS: [KeyCode; 26] =
    [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z];

/// A key going down, and the characters that it typed.
pub struct Keystroke {
    code: KeyCode,
    mods: KeyMods,
    is_repeat: bool,
    text: Vec<char>,
}

impl Keystroke {
    /// From a `KeyDown` and the `Char`s after it. Text from an input method has no `KeyDown`.
    pub fn from_events(events: &[RawEvent]) -> Keystroke {
        let mut stroke =
            Keystroke { code: Unknown, mods: KeyMods::default(), is_repeat: false, text: Vec::new() };
        for event in events {
            match *event {
                RawEvent::KeyDown { code, mods, is_repeat } => {
                    stroke = Keystroke { code, mods, is_repeat, ..stroke }
                }
                RawEvent::Char(character) => stroke.text.push(character),
                _ => {}
            }
        }
        stroke
    }

    /// What the interface is told of it: usually one input, but an input method may type several characters.
    pub fn inputs(&self, system: System, is_num_lock_on: bool) -> Vec<Input> {
        // Windows reports AltGr as Ctrl and Alt together.
        let is_shortcut = (self.mods.ctrl && !self.mods.alt) || (self.mods.logo && system == System::MacOs);
        let key = self.direction_key(is_num_lock_on).or(self.named_key(system));
        match key {
            Some(key) => vec![Input::key(key, self.is_repeat)],
            None if is_shortcut => {
                self.shortcut().map(|key| Input::key(key, self.is_repeat)).into_iter().collect()
            }
            None => self.text.iter().filter(|&&it| is_printable(it)).map(|&it| self.typed(it)).collect(),
        }
    }

    /// An arrow or a key of the numpad. One that types its digit stays a digit, which a text field can take.
    fn direction_key(&self, is_num_lock_on: bool) -> Option<Key> {
        if self.code == Kp5 {
            return Some(Key::Char('5'));
        }
        let dir = direction(self.code)?;
        let is_numpad = NUMPAD_KEYS.contains(&self.code);
        let is_turned = self.mods.ctrl || self.mods.alt;
        let digit = self.text.iter().find(|it| it.is_ascii_digit() && is_numpad);
        // With NumLock on, Windows takes Shift to mean "not the digit", and pretends that it was let go.
        let is_shift_hidden = is_numpad && is_num_lock_on && digit.is_none() && !is_turned;
        let dir = if is_turned && !dir.is_diagonal() { dir.turned(1) } else { dir };
        Some(match digit {
            _ if self.mods.shift || is_shift_hidden => Key::ShiftArrow(dir),
            Some(&digit) if !is_turned => Key::Char(digit),
            _ => Key::Arrow(dir),
        })
    }

    fn named_key(&self, system: System) -> Option<Key> {
        // Windows also reports the keys that an input method has used, but without their control characters.
        let is_taken = system == System::Windows && !self.text.iter().any(|it| it.is_control());
        match self.code {
            Enter | KpEnter if !is_taken => Some(Key::Enter),
            Escape if !is_taken => Some(Key::Escape),
            Tab if !is_taken => Some(Key::Tab),
            Backspace if !is_taken => Some(Key::Backspace),
            code => {
                FUNCTION_KEYS.iter().position(|&it| it == code).map(|index| Key::Function(index as u8 + 1))
            }
        }
    }

    /// A letter with Ctrl, or on macOS with Command.
    fn shortcut(&self) -> Option<Key> {
        let letter = match *self.text.first()? {
            // Windows and macOS give Ctrl+S as the control code 0x13.
            code @ '\x01'..='\x1a' => char::from(code as u8 - 1 + b'a'),
            typed => self.command(typed).to_ascii_lowercase(),
        };
        letter.is_ascii_lowercase().then_some(Key::Ctrl(letter))
    }

    fn typed(&self, text: char) -> Input {
        let command = self.command(text);
        if command == text {
            Input::key(Key::Char(text), self.is_repeat)
        } else {
            Input::Typed { text, command, is_repeat: self.is_repeat }
        }
    }

    /// What a typed character stands for outside a text field.
    fn command(&self, typed: char) -> char {
        // Greek and Hebrew layouts have signs where the others have these two letters.
        let displaces_letter = matches!((self.code, typed), (Q, ';' | ':' | '/') | (W, '\''));
        if (is_non_latin(typed) || displaces_letter)
            && let Some(latin) = us_character(self.code, self.mods.shift)
        {
            return latin;
        }
        // Only Shift makes a capital, so that Caps Lock changes nothing. Turkish capitalises i as İ.
        let letter = if typed == 'İ' { 'i' } else { typed };
        match (self.code, self.mods.shift) {
            (Unknown, _) => typed,
            (_, true) => letter.to_ascii_uppercase(),
            (_, false) => letter.to_ascii_lowercase(),
        }
    }
}

/// The input for a key going up.
pub fn release(code: KeyCode, mods: KeyMods) -> Input {
    Input::Release(direction(code).filter(|_| !mods.ctrl && !mods.alt))
}

fn direction(code: KeyCode) -> Option<Dir> {
    let index = [ARROW_KEYS, NUMPAD_KEYS].iter().find_map(|keys| keys.iter().position(|&it| it == code))?;
    Some(Dir::ALL[index])
}

/// macOS gives arrows and function keys characters of private use.
fn is_printable(character: char) -> bool {
    !character.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&character)
}

/// Whether it is of another script: from Greek up to Latin Extended Additional, or Chinese, Japanese or Korean.
fn is_non_latin(character: char) -> bool {
    matches!(character, '\u{370}'..='\u{1dff}' | '\u{1f00}'..='\u{1fff}' | '\u{3000}'..='\u{d7ff}')
}

/// What a US keyboard types with the key, for the keys that other scripts use for letters.
fn us_character(code: KeyCode, is_shifted: bool) -> Option<char> {
    let [plain, shifted] = match code {
        Comma => [',', '<'],
        Period => ['.', '>'],
        Slash => ['/', '?'],
        Semicolon => [';', ':'],
        Apostrophe => ['\'', '"'],
        LeftBracket => ['[', '{'],
        RightBracket => [']', '}'],
        Backslash => ['\\', '|'],
        GraveAccent => ['`', '~'],
        code => {
            let index = LETTER_KEYS.iter().position(|&it| it == code)? as u8;
            [b'a' + index, b'A' + index].map(char::from)
        }
    };
    Some(if is_shifted { shifted } else { plain })
}

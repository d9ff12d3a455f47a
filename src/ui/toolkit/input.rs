//! What the platform reports, with the differences between systems and layouts taken out.

use crate::base::{Dir, Vec2};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A key that can be bound. The settings file writes it as the screen does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Key {
    /// A letter, digit or sign, whatever its place in the layout.
    Char(char),
    /// A small letter with Ctrl, or on macOS with Command.
    Ctrl(char),
    /// An arrow, a numpad key, or Home, End, Page Up or Page Down.
    Arrow(Dir),
    ShiftArrow(Dir),
    Enter,
    Escape,
    Tab,
    Backspace,
    Function(u8),
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Button {
    Left,
    Right,
}

/// One thing that the player has done.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Press(Key),
    /// The system's repeat of a key that is held.
    Repeat(Key),
    /// A key that types one character and stands for another: under Caps Lock, or in a layout of another script.
    /// Screens never see it, since `Ui::resolve` makes it a press or a repeat.
    Typed {
        text: char,
        command: char,
        is_repeat: bool,
    },
    /// A key went up. Without a direction, some other key was let go, or the window lost the keyboard.
    Release(Option<Dir>),
    Paste(String),
    /// In physical pixels.
    Pointer(Vec2),
    ButtonDown(Button),
    ButtonUp(Button),
    /// In notches, away from the player.
    Wheel(i32),
    /// The window's close button.
    Close,
}

impl Input {
    /// A press of the key, or a repeat.
    pub fn key(key: Key, is_repeat: bool) -> Input {
        if is_repeat { Input::Repeat(key) } else { Input::Press(key) }
    }
}

impl Key {
    /// The way that an arrow or a digit points.
    pub fn dir(self) -> Option<Dir> {
        match self {
            Key::Arrow(dir) => Some(dir),
            Key::Char(digit) => "89632147".find(digit).map(|index| Dir::ALL[index]),
            _ => None,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let arrow = |dir: Dir| ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][dir as usize];
        match *self {
            Key::Char(' ') => write!(f, "Space"),
            Key::Char(letter) => write!(f, "{letter}"),
            Key::Ctrl(letter) => write!(f, "Ctrl+{}", letter.to_ascii_uppercase()),
            Key::Arrow(dir) => write!(f, "{}", arrow(dir)),
            Key::ShiftArrow(dir) => write!(f, "Shift+{}", arrow(dir)),
            Key::Enter => write!(f, "Enter"),
            Key::Escape => write!(f, "Esc"),
            Key::Tab => write!(f, "Tab"),
            Key::Backspace => write!(f, "Backspace"),
            Key::Function(number) => write!(f, "F{number}"),
        }
    }
}

impl From<Key> for String {
    fn from(key: Key) -> String {
        key.to_string()
    }
}

impl TryFrom<String> for Key {
    type Error = String;
    fn try_from(name: String) -> Result<Key, String> {
        if let Ok(character) = name.parse() {
            return Ok(Key::Char(character));
        }
        let words = [Key::Char(' '), Key::Enter, Key::Escape, Key::Tab, Key::Backspace].into_iter();
        let mut named = words.chain(('a'..='z').map(Key::Ctrl)).chain((1..=12).map(Key::Function));
        named.find(|key| key.to_string().eq_ignore_ascii_case(name.trim())).ok_or(format!(
            "\"{name}\" is not a key; write one character, or a name such as Space, Tab, F5 or Ctrl+S"
        ))
    }
}

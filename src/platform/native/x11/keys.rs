//! Turns X11's key events into the raw events that the other systems give. Nothing here calls the server.

use crate::platform::input::RawEvent;
use macroquad::miniquad::KeyCode::{self, *};
use macroquad::miniquad::KeyMods;
use std::collections::BTreeSet;
use x11_dl::keysym::*;
use x11_dl::xlib::{ControlMask, Mod1Mask, Mod4Mask, ShiftMask};

/// The keycode of the first key of each row, and that row's keys on a US keyboard.
const ROWS: [(u32, &[KeyCode]); 3] = [
    (24, &[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket]),
    (38, &[A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, GraveAccent]),
    (51, &[Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash]),
];

/// A key as X11 reports it.
#[derive(Clone, Copy)]
pub struct KeyState {
    /// Its position on the keyboard.
    pub keycode: u32,
    /// Its meaning under the layout and the modifiers.
    pub keysym: u32,
    /// A mask of the modifiers held.
    pub modifiers: u32,
}

/// An X11 event that concerns the keyboard.
#[derive(Clone, Copy)]
pub enum KeyEvent {
    Press(KeyState),
    Release(KeyState),
    FocusOut,
}

impl KeyState {
    /// A key that types nothing goes by its meaning, which a player may have moved. The rest go by position.
    #[expect(non_upper_case_globals, reason = "X11's names")]
    fn code(self) -> KeyCode {
        match self.keysym {
            XK_Return | XK_KP_Enter => Enter,
            XK_Escape => Escape,
            XK_Tab | XK_ISO_Left_Tab => Tab,
            XK_BackSpace => Backspace,
            XK_Home..=XK_End => {
                [Home, Left, Up, Right, Down, PageUp, PageDown, End][self.index_from(XK_Home)]
            }
            XK_KP_Home..=XK_KP_Begin => {
                [Kp7, Kp4, Kp8, Kp6, Kp2, Kp9, Kp3, Kp1, Kp5][self.index_from(XK_KP_Home)]
            }
            XK_KP_1..=XK_KP_9 => [Kp1, Kp2, Kp3, Kp4, Kp5, Kp6, Kp7, Kp8, Kp9][self.index_from(XK_KP_1)],
            XK_F1..=XK_F12 => [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12][self.index_from(XK_F1)],
            _ => {
                let in_row = |&(first, keys): &(u32, &[KeyCode])| {
                    keys.get(self.keycode.checked_sub(first)? as usize).copied()
                };
                ROWS.iter().find_map(in_row).unwrap_or(Unknown)
            }
        }
    }

    fn index_from(self, first_keysym: u32) -> usize {
        (self.keysym - first_keysym) as usize
    }

    fn mods(self) -> KeyMods {
        let is_held = |mask| self.modifiers & mask != 0;
        KeyMods {
            shift: is_held(ShiftMask),
            ctrl: is_held(ControlMask),
            alt: is_held(Mod1Mask),
            logo: is_held(Mod4Mask),
        }
    }
}

/// The keys that are down, by which a repeat is told from a press.
#[derive(Default)]
pub struct HeldKeys {
    keycodes: BTreeSet<u32>,
}

impl HeldKeys {
    /// The raw events for one of X11's. `text` is what a press typed.
    pub fn raw_events(&mut self, event: KeyEvent, text: &str) -> Vec<RawEvent> {
        match event {
            KeyEvent::Press(key) => {
                let is_repeat = self.keycodes.contains(&key.keycode);
                self.keycodes.insert(key.keycode);
                let mut events = vec![RawEvent::KeyDown { code: key.code(), mods: key.mods(), is_repeat }];
                events.extend(text.chars().map(RawEvent::Char));
                events
            }
            KeyEvent::Release(key) => {
                self.keycodes.remove(&key.keycode);
                vec![RawEvent::KeyUp { code: key.code(), mods: key.mods() }]
            }
            KeyEvent::FocusOut => {
                self.keycodes.clear();
                vec![RawEvent::FocusLost]
            }
        }
    }
}

/// Puts each of `keyboard` in the place of one of miniquad's keyboard events, so that keys and clicks keep their
/// order. Any left over came too late for miniquad's frame, and go last.
pub fn merge(from_miniquad: Vec<RawEvent>, keyboard: Vec<Vec<RawEvent>>) -> Vec<RawEvent> {
    let mut keyboard = keyboard.into_iter();
    let mut merged = Vec::new();
    for event in from_miniquad {
        match event {
            RawEvent::Char(_) => {}
            RawEvent::KeyDown { .. } | RawEvent::KeyUp { .. } | RawEvent::FocusLost => {
                merged.extend(keyboard.next().unwrap_or_default());
            }
            event => merged.push(event),
        }
    }
    merged.extend(keyboard.flatten());
    merged
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Dir;
    use crate::platform::input::{System, Translator};
    use crate::ui::{Button, Input, Key};

    fn press(keycode: u32, keysym: u32, modifiers: u32) -> KeyEvent {
        KeyEvent::Press(KeyState { keycode, keysym, modifiers })
    }

    fn inputs(events: &[(KeyEvent, &str)]) -> Vec<Input> {
        let mut held = HeldKeys::default();
        let raw: Vec<_> = events.iter().flat_map(|&(event, text)| held.raw_events(event, text)).collect();
        Translator::new(System::X11).translate(&raw)
    }

    #[test]
    fn a_russian_key_is_known_by_its_position() {
        let events =
            [(press(53, XK_Cyrillic_che, ControlMask), "ч"), (press(60, XK_Cyrillic_YU, ShiftMask), "Ю")];
        let down_the_stairs = Input::Typed { text: 'Ю', command: '>', is_repeat: false };
        assert_eq!(inputs(&events), [Input::Press(Key::Ctrl('x')), down_the_stairs]);
    }

    #[test]
    fn a_key_that_types_nothing_is_known_by_its_meaning() {
        let cases = [
            (XK_Escape, Key::Escape),
            (XK_ISO_Left_Tab, Key::Tab),
            (XK_Prior, Key::Arrow(Dir::NE)),
            (XK_End, Key::Arrow(Dir::SW)),
            (XK_KP_Next, Key::Arrow(Dir::SE)),
            (XK_KP_Begin, Key::Char('5')),
            (XK_F12, Key::Function(12)),
        ];
        for (keysym, key) in cases {
            assert_eq!(inputs(&[(press(66, keysym, 0), "")]), [Input::Press(key)]);
        }
    }

    #[test]
    fn a_key_let_go_in_another_window_is_a_press_the_next_time() {
        let right = (press(114, XK_Right, 0), "");
        let east = Key::Arrow(Dir::E);
        assert_eq!(
            inputs(&[right, right, (KeyEvent::FocusOut, ""), right]),
            [Input::Press(east), Input::Repeat(east), Input::Release(None), Input::Press(east)]
        );
    }

    #[test]
    fn keys_and_clicks_keep_their_order_and_no_key_is_lost_or_doubled() {
        let down = |code| RawEvent::KeyDown { code, mods: KeyMods::default(), is_repeat: false };
        let click = RawEvent::ButtonDown(Button::Left);
        // miniquad gives the character first.
        let from_miniquad = vec![RawEvent::Char('ф'), down(Unknown), click];
        let keyboard = vec![vec![down(A), RawEvent::Char('ф')], vec![down(B)]];
        assert_eq!(merge(from_miniquad, keyboard), [down(A), RawEvent::Char('ф'), click, down(B)]);
        assert_eq!(merge(vec![down(Unknown)], Vec::new()), []);
    }
}

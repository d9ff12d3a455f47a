//! What the player has chosen about the window. `settings.ron` holds it, so a field is never renamed.

use super::keymap::Keymap;
use super::theme::Palette;
use serde::{Deserialize, Serialize};

/// A whole number that the file must give within these limits.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "i32", into = "i32")]
pub struct Bounded<const LEAST: i32, const MOST: i32> {
    pub value: i32,
}

impl<const LEAST: i32, const MOST: i32> TryFrom<i32> for Bounded<LEAST, MOST> {
    type Error = String;
    fn try_from(number: i32) -> Result<Self, String> {
        if (LEAST..=MOST).contains(&number) {
            Ok(Self { value: number })
        } else {
            Err(format!("{number} is not from {LEAST} to {MOST}"))
        }
    }
}

impl<const LEAST: i32, const MOST: i32> From<Bounded<LEAST, MOST>> for i32 {
    fn from(bounded: Bounded<LEAST, MOST>) -> i32 {
        bounded.value
    }
}

/// The contents of `settings.ron`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// A percentage of the size that suits the window.
    pub scale: Bounded<60, 150>,
    /// Steps from the usual size of a tile.
    pub zoom: Bounded<-1, 3>,
    pub fullscreen: bool,
    pub volume: Bounded<0, 100>,
    pub reduced_motion: bool,
    pub palette: Palette,
    /// Letters in place of tiles.
    pub glyphs: bool,
    pub hints: bool,
    /// Hides seeds, town codes and invites, and enlarges the interface.
    pub stream_mode: bool,
    /// Keeps the overlay feed's files up to date.
    pub feed: bool,
    /// Shows the time played.
    pub timer: bool,
    /// Holdout citizens take their names from `viewers.txt`.
    pub viewers: bool,
    /// The channel whose chat is read, as it was typed.
    pub twitch: String,
    pub keys: Keymap,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            scale: Bounded { value: 100 },
            zoom: Bounded { value: 0 },
            fullscreen: false,
            volume: Bounded { value: 70 },
            reduced_motion: false,
            palette: Palette::Usual,
            glyphs: false,
            hints: true,
            stream_mode: false,
            feed: false,
            timer: false,
            viewers: false,
            twitch: String::new(),
            keys: Keymap::default(),
        }
    }
}

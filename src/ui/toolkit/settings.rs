//! What the player has chosen about the window. `settings.ron` holds it, so a field is never renamed.

use super::keymap::Keymap;
use super::theme::Palette;
use serde::{Deserialize, Serialize};

/// A whole number that the file must give within these limits.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "i32", into = "i32")]
pub struct Within<const LEAST: i32, const MOST: i32> {
    pub value: i32,
}

impl<const LEAST: i32, const MOST: i32> TryFrom<i32> for Within<LEAST, MOST> {
    type Error = String;
    fn try_from(number: i32) -> Result<Self, String> {
        if (LEAST..=MOST).contains(&number) {
            Ok(Self { value: number })
        } else {
            Err(format!("{number} is not from {LEAST} to {MOST}"))
        }
    }
}

impl<const LEAST: i32, const MOST: i32> From<Within<LEAST, MOST>> for i32 {
    fn from(within: Within<LEAST, MOST>) -> i32 {
        within.value
    }
}

/// The contents of `settings.ron`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// A percentage of the size that suits the window.
    pub scale: Within<60, 150>,
    /// Steps from the usual size of a tile.
    pub zoom: Within<-1, 3>,
    pub fullscreen: bool,
    pub volume: Within<0, 100>,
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
            scale: Within { value: 100 },
            zoom: Within { value: 0 },
            fullscreen: false,
            volume: Within { value: 70 },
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

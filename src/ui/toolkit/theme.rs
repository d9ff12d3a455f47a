//! The interface's colours and styles of text.

use super::draw::Colour;
use super::text::Face;
use crate::data::words::{Tone, capitalised};
use serde::{Deserialize, Serialize};

pub const INK: Colour = Colour::hex(0x1a1626);
pub const PANEL: Colour = Colour::hex(0x1e1b2b);
pub const SUNKEN: Colour = Colour::hex(0x16131f);
pub const MIST: Colour = Colour::hex(0x272335);
pub const RAISED: Colour = Colour::hex(0x3d3f57);
pub const HOVER: Colour = Colour::hex(0x50546e);
pub const BORDER: Colour = Colour::hex(0x80543a);
pub const PARCHMENT: Colour = Colour::hex(0xefdfb4);
pub const BRIGHT: Colour = Colour::hex(0xe8ecf2);
pub const QUIET: Colour = Colour::hex(0x9aa1b5);
pub const FAINT: Colour = Colour::hex(0x737891);
pub const GOLD: Colour = Colour::hex(0xf5d160);
pub const GREEN: Colour = Colour::hex(0x8cbf5a);
pub const MOSS: Colour = Colour::hex(0x3f7040);
pub const TEAL: Colour = Colour::hex(0x4fa394);
pub const SKY: Colour = Colour::hex(0x7fbfe6);
pub const ORANGE: Colour = Colour::hex(0xf08a2c);
pub const RED: Colour = Colour::hex(0xe8645a);
pub const BLOOD: Colour = Colour::hex(0xb83c3e);
pub const PURPLE: Colour = Colour::hex(0xb288dd);

/// The usual colours, or replacements for a kind of colour blindness.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Palette {
    Usual,
    RedGreen,
    BlueYellow,
}

impl Palette {
    pub const ALL: [Palette; 3] = [Palette::Usual, Palette::RedGreen, Palette::BlueYellow];

    /// What stands in for one of the colours above. Any other is left as it is.
    pub fn shown(self, colour: Colour) -> Colour {
        let swaps: &[(Colour, u32)] = match self {
            Palette::Usual => &[],
            Palette::RedGreen => &[
                (GREEN, 0x56b4f5),
                (MOSS, 0x2f6a9a),
                (TEAL, 0xa8c8d8),
                (SKY, 0xcfe6ff),
                (GOLD, 0xfff080),
                (ORANGE, 0xf0aa20),
                (RED, 0xe0601a),
                (PURPLE, 0x8f74f0),
            ],
            Palette::BlueYellow => &[
                (GREEN, 0x30c8c8),
                (TEAL, 0x8fb0b0),
                (GOLD, 0xfff0e8),
                (ORANGE, 0xffa0a8),
                (RED, 0xff4038),
                (PURPLE, 0xa86890),
            ],
        };
        let swap = swaps.iter().find(|(usual, _)| usual.rgb() == colour.rgb());
        swap.map_or(colour, |(_, rgb)| Colour::hex(*rgb).faded(colour.opacity()))
    }
}

/// How text is set. Its size is in points.
#[derive(Clone, Copy)]
pub struct Style {
    pub face: Face,
    pub size: f32,
    pub colour: Colour,
}

impl Style {
    pub const fn coloured(self, colour: Colour) -> Style {
        Style { colour, ..self }
    }

    pub const fn sized(self, size: f32) -> Style {
        Style { size, ..self }
    }

    pub fn line_height(self) -> f32 {
        (self.size * 1.42).round()
    }
}

pub const TITLE: Style = Style { face: Face::Title, size: 23.0, colour: PARCHMENT };
pub const HEADING: Style = Style { face: Face::Title, size: 17.0, colour: PARCHMENT };
pub const BODY: Style = Style { face: Face::Plain, size: 14.0, colour: PARCHMENT };
pub const ROW: Style = BODY.sized(15.0);
pub const NOTE: Style = BODY.coloured(QUIET);
pub const SMALL: Style = NOTE.sized(12.0);
pub const CAPTION: Style = Style { face: Face::Bold, size: 12.0, colour: QUIET };
pub const KEY: Style = Style { face: Face::Bold, size: 13.0, colour: GOLD };

/// The colour of a message.
pub fn tone(tone: Tone) -> Colour {
    match tone {
        Tone::Plain => Colour::hex(0xc3cbdb),
        Tone::Good => GREEN,
        Tone::Notable => GOLD,
        Tone::Danger => RED,
        Tone::Tale => PARCHMENT,
    }
}

/// The colour of a danger level, from green at 1 to purple at 60.
pub fn danger(level: u8, palette: Palette) -> Colour {
    let stops = [(1, GREEN), (8, GOLD), (18, ORANGE), (34, RED), (60, PURPLE)]
        .map(|(at, colour)| (at, palette.shown(colour)));
    let next = stops.iter().position(|(at, _)| *at >= level).unwrap_or(stops.len() - 1).max(1);
    let (from, from_colour) = stops[next - 1];
    let (to, to_colour) = stops[next];
    from_colour.mixed(to_colour, (f32::from(level.saturating_sub(from)) / f32::from(to - from)).min(1.0))
}

/// Writes `2450` as `2,450`.
pub fn grouped(number: impl Into<u64>) -> String {
    match number.into() {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}

/// Writes seconds as `1:02:03`.
pub fn timed(seconds: f64) -> String {
    let whole = seconds as u64;
    format!("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60)
}

/// Starts an error's text with a capital, unless it starts with the name of a file, which must stay as it is.
pub fn sentence_case(text: &str) -> String {
    let first_word = text.split(' ').next().unwrap_or_default();
    let is_file_name = first_word.trim_end_matches('.').contains(['.', '/', '\\']);
    if is_file_name { text.into() } else { capitalised(text) }
}

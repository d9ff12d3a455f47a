//! The text format of `assets/tiles`, described in `docs/art.md`. `build.rs` includes this file.

use std::collections::BTreeMap;
use std::fmt;

const LARGEST_SIDE: usize = 128;
const OUTLINE_LETTER: char = 'k';
const CLEAR: char = '.';

/// A mistake in a file of sprites or in the palette.
#[derive(Debug, PartialEq)]
pub struct ParseError {
    pub line: usize,
    pub cause: String,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.line, self.cause)
    }
}

/// The colour of each letter.
pub struct Palette(BTreeMap<char, [u8; 3]>);

/// A finished picture, with its pixels row by row.
pub struct Sprite {
    pub name: String,
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

/// A sprite that is still in letters.
#[derive(Clone)]
struct Drawing {
    name: String,
    line: usize,
    outline_alpha: u8,
    rows: Vec<Vec<char>>,
}

fn meaningful_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

impl Palette {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let mut colours = BTreeMap::new();
        for (line, entry) in meaningful_lines(text) {
            let mut words = entry.split_whitespace();
            let letter = words.next().and_then(|word| word.parse::<char>().ok());
            let hex = words.next().filter(|word| word.len() == 6);
            let (Some(letter), Some(Ok(rgb))) = (letter, hex.map(|hex| u32::from_str_radix(hex, 16))) else {
                return Err(ParseError { line, cause: "expected a letter and six hex digits".into() });
            };
            let [_, r, g, b] = rgb.to_be_bytes();
            if colours.contains_key(&letter) {
                return Err(ParseError { line, cause: format!("'{letter}' is defined twice") });
            }
            colours.insert(letter, [r, g, b]);
        }
        Ok(Self(colours))
    }

    fn check(&self, letter: char) -> Result<char, String> {
        let known = letter == CLEAR || self.0.contains_key(&letter);
        if known { Ok(letter) } else { Err(format!("'{letter}' is not in the palette")) }
    }

    fn pixel(&self, letter: char, alpha: u8) -> [u8; 4] {
        self.0.get(&letter).map_or([0; 4], |&[r, g, b]| [r, g, b, alpha])
    }
}

/// Adds the sprites of one file to those of the files before it.
pub fn parse(text: &str, palette: &Palette, sprites: &mut Vec<Sprite>) -> Result<(), ParseError> {
    let mut drawings: Vec<Drawing> = Vec::new();
    for (line, content) in meaningful_lines(text) {
        let read = match (content.strip_prefix("=="), drawings.last_mut()) {
            (Some(header), _) => begin(header, line, &drawings, palette).map(|new| drawings.push(new)),
            (None, Some(drawing)) => drawing.add_row(content, palette),
            (None, None) => Err("expected a header such as `== name`".into()),
        };
        read.map_err(|cause| ParseError { line, cause })?;
    }
    for drawing in drawings {
        let Drawing { name, line, .. } = &drawing;
        if drawing.rows.is_empty() {
            return Err(ParseError { line: *line, cause: format!("`{name}` has no rows") });
        }
        if sprites.iter().any(|sprite| sprite.name == *name) {
            return Err(ParseError { line: *line, cause: format!("`{name}` is drawn twice") });
        }
        sprites.push(drawing.paint(palette));
    }
    Ok(())
}

fn begin(header: &str, line: usize, earlier: &[Drawing], palette: &Palette) -> Result<Drawing, String> {
    let words: Vec<&str> = header.split_whitespace().collect();
    let is_name = |word: &str| word.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_'));
    let Some((name, options)) = words.split_first().filter(|(name, _)| is_name(name)) else {
        return Err("a name is lower case letters, digits and `_`".into());
    };
    let (outline_alpha, rows) = match options {
        [] => (255, Vec::new()),
        ["soft"] => (170, Vec::new()),
        ["plain"] => (0, Vec::new()),
        ["=", source, swaps @ ..] => {
            let source = (earlier.iter().find(|drawing| drawing.name == *source))
                .ok_or_else(|| format!("`{source}` is not drawn earlier in this file"))?;
            (source.outline_alpha, source.recoloured(swaps, palette)?)
        }
        _ => return Err(format!("expected `soft`, `plain` or `= other` after `{name}`")),
    };
    Ok(Drawing { name: name.to_string(), line, outline_alpha, rows })
}

impl Drawing {
    fn add_row(&mut self, text: &str, palette: &Palette) -> Result<(), String> {
        let row = text.chars().map(|letter| palette.check(letter)).collect::<Result<Vec<_>, _>>()?;
        if let Some(first) = self.rows.first().filter(|first| first.len() != row.len()) {
            return Err(format!("this row has {} pixels and the first has {}", row.len(), first.len()));
        }
        if row.len() > LARGEST_SIDE || self.rows.len() == LARGEST_SIDE {
            return Err(format!("a sprite is at most {LARGEST_SIDE} pixels each way"));
        }
        self.rows.push(row);
        Ok(())
    }

    fn recoloured(&self, swaps: &[&str], palette: &Palette) -> Result<Vec<Vec<char>>, String> {
        let mut table = BTreeMap::new();
        for swap in swaps {
            let [from, '>', to] = swap.chars().collect::<Vec<_>>()[..] else {
                return Err(format!("expected a swap such as `R>U`, found `{swap}`"));
            };
            table.insert(palette.check(from)?, palette.check(to)?);
        }
        let swap = |letter: &char| *table.get(letter).unwrap_or(letter);
        Ok(self.rows.iter().map(|row| row.iter().map(swap).collect()).collect())
    }

    fn paint(self, palette: &Palette) -> Sprite {
        let inked =
            |x: usize, y: usize| self.rows.get(y).and_then(|row| row.get(x)).is_some_and(|&c| c != CLEAR);
        let mut pixels = Vec::new();
        for (y, row) in self.rows.iter().enumerate() {
            for (x, &letter) in row.iter().enumerate() {
                let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
                pixels.push(if letter == CLEAR && around.iter().any(|&(x, y)| inked(x, y)) {
                    palette.pixel(OUTLINE_LETTER, self.outline_alpha)
                } else {
                    palette.pixel(letter, 255)
                });
            }
        }
        Sprite { name: self.name, width: self.rows[0].len() as u32, height: self.rows.len() as u32, pixels }
    }
}

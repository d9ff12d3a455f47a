//! A screenshot of the virtual display, and measures of its pixels.

use std::collections::{BTreeMap, BTreeSet};

/// A rectangle, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    x: usize,
    y: usize,
    width: usize,
    height: usize,
}

impl Area {
    pub const fn new(x: usize, y: usize, width: usize, height: usize) -> Area {
        Area { x, y, width, height }
    }

    fn pixel_count(self) -> f32 {
        (self.width * self.height) as f32
    }
}

/// The whole display's pixels, each `0xrrggbb`.
pub struct Picture {
    width: usize,
    pixels: Vec<u32>,
}

impl Picture {
    /// Reads Xvfb's format: a header of big-endian words, a colour table, then the pixels.
    pub fn from_xwd(file: &[u8]) -> Picture {
        let word = |index: usize| u32::from_be_bytes(file[index * 4..][..4].try_into().unwrap()) as usize;
        let [header, width, height, colours] = [0, 4, 5, 19].map(word);
        let pixels = file[header + colours * 12..].chunks_exact(4).take(width * height);
        Picture { width, pixels: pixels.map(|it| u32::from_le_bytes([it[0], it[1], it[2], 0])).collect() }
    }

    fn within(&self, Area { x, y, width, height }: Area) -> impl Iterator<Item = u32> {
        (y..y + height).flat_map(move |row| &self.pixels[row * self.width + x..][..width]).copied()
    }

    /// How much of an area is of exactly this colour, from 0 to 1.
    pub fn share(&self, area: Area, colour: u32) -> f32 {
        self.within(area).filter(|&pixel| pixel == colour).count() as f32 / area.pixel_count()
    }

    /// How much of an area is not as it was in `earlier`, from 0 to 1.
    pub fn change(&self, area: Area, earlier: &Picture) -> f32 {
        let changed = self.within(area).zip(earlier.within(area)).filter(|(now, then)| now != then);
        changed.count() as f32 / area.pixel_count()
    }

    pub fn commonest(&self, area: Area) -> u32 {
        let mut counts = BTreeMap::<u32, usize>::new();
        for pixel in self.within(area) {
            *counts.entry(pixel).or_default() += 1;
        }
        counts.into_iter().max_by_key(|&(_, count)| count).unwrap().0
    }

    /// The number of different colours in an area.
    pub fn colours(&self, area: Area) -> usize {
        self.within(area).collect::<BTreeSet<_>>().len()
    }

    /// Saves it under the running test's name, and returns the path.
    pub fn save(&self) -> String {
        let test = std::thread::current().name().unwrap_or("window").replace(':', "_");
        let path = format!("{}/{test}.png", env!("CARGO_TARGET_TMPDIR"));
        let bytes: Vec<u8> = self.pixels.iter().flat_map(|it| it.to_be_bytes().into_iter().skip(1)).collect();
        let height = self.pixels.len() / self.width;
        image::save_buffer(&path, &bytes, self.width as u32, height as u32, image::ColorType::Rgb8).unwrap();
        path
    }
}

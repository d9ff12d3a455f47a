//! Fonts. Glyphs are rasterised here rather than by the platform, so that screens lay out with no display.

use super::draw::{Area, Colour, DrawList, Paint, Patch, Quad, Texture};
use crate::base::Vec2;
use crate::data::Sprite;
use ab_glyph::{Font, FontRef, GlyphId, OutlinedGlyph, PxScale, ScaleFont};
use foldhash::HashMap;

/// The middle of a white square on the glyph texture, so that panels and text share a batch.
pub const SOLID: Sprite = Sprite { x: 1.0, y: 1.0, w: 2.0, h: 2.0 };
const SOLID_SIDE: usize = 4;

/// A typeface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Plain,
    Bold,
    Title,
}

#[derive(Clone, Copy)]
struct Glyph {
    advance: f32,
    /// Its top left, from the pen on the baseline.
    offset: Vec2,
    source: Sprite,
}

/// The typefaces, and where each glyph drawn so far is on the glyph texture.
pub struct Fonts {
    faces: [FontRef<'static>; 3],
    glyphs: HashMap<(Face, u16, char), Glyph>,
    /// The advances of ASCII letters that have been measured, so that a width needs one look-up and not one a letter.
    advances: HashMap<(Face, u16), [Option<f32>; 128]>,
    shelf: Shelf,
}

/// The row of the glyph texture that is being filled.
struct Shelf {
    /// The next free corner.
    x: usize,
    y: usize,
    /// The height of its tallest glyph.
    height: usize,
}

impl Shelf {
    /// The top row, after the white square.
    const FIRST: Shelf = Shelf { x: SOLID_SIDE, y: 0, height: SOLID_SIDE };
}

impl Fonts {
    pub fn new(list: &mut DrawList) -> Self {
        let pixels = vec![[255; 4]; SOLID_SIDE * SOLID_SIDE];
        list.patches.push(Patch { texture: Texture::Glyphs, x: 0, y: 0, width: SOLID_SIDE, pixels });
        let faces = [dejavu::sans::regular(), dejavu::sans::bold(), dejavu::serif::bold()];
        Self {
            faces: faces.map(|bytes| FontRef::try_from_slice(bytes).expect("the embedded fonts are sound")),
            glyphs: HashMap::default(),
            advances: HashMap::default(),
            shelf: Shelf::FIRST,
        }
    }

    /// A letter's advance and shape, at `size` pixels to the em.
    pub fn outline(&self, face: Face, size: u16, letter: char) -> (f32, Option<OutlinedGlyph>) {
        let mut font = &self.faces[face as usize];
        if font.glyph_id(letter) == GlyphId(0) {
            font = &self.faces[Face::Plain as usize];
        }
        let scale =
            PxScale::from(f32::from(size) * font.height_unscaled() / font.units_per_em().unwrap_or(1.0));
        let id = font.glyph_id(letter);
        (font.as_scaled(scale).h_advance(id), font.outline_glyph(id.with_scale(scale)))
    }

    fn glyph(&mut self, list: &mut DrawList, face: Face, size: u16, letter: char) -> Glyph {
        if let Some(&glyph) = self.glyphs.get(&(face, size, letter)) {
            return glyph;
        }
        let (advance, outline) = self.outline(face, size, letter);
        let bounds = outline.as_ref().map(OutlinedGlyph::px_bounds).unwrap_or_default();
        // A clear border keeps the filter from reading a neighbour.
        let width = bounds.width() as usize + 2;
        let height = bounds.height() as usize + 2;
        let mut pixels = vec![[255, 255, 255, 0]; width * height];
        if let Some(outline) = outline {
            // Light text on a dark panel looks thin unless its partial pixels are strengthened.
            outline.draw(|x, y, cover| {
                pixels[(y as usize + 1) * width + x as usize + 1][3] = (cover.powf(0.8) * 255.0) as u8
            });
        }
        let (x, y) = self.make_room(width, height);
        list.patches.push(Patch { texture: Texture::Glyphs, x, y, width, pixels });
        let source = Sprite { x: x as f32, y: y as f32, w: width as f32, h: height as f32 };
        let glyph = Glyph { advance, offset: Vec2::new(bounds.min.x - 1.0, bounds.min.y - 1.0), source };
        self.glyphs.insert((face, size, letter), glyph);
        if let Some(known) = self.advances.entry((face, size)).or_insert([None; 128]).get_mut(letter as usize)
        {
            *known = Some(advance);
        }
        glyph
    }

    /// Reserves a rectangle of the texture, and returns its corner.
    fn make_room(&mut self, width: usize, height: usize) -> (usize, usize) {
        if self.shelf.x + width > Texture::Glyphs.side() {
            self.shelf = Shelf { x: 0, y: self.shelf.y + self.shelf.height, height: 0 };
        }
        if self.shelf.y + height > Texture::Glyphs.side() {
            // Only a long spell of resizing fills the texture. The sizes still in use come back at once.
            self.glyphs.clear();
            self.shelf = Shelf::FIRST;
        }
        let corner = (self.shelf.x, self.shelf.y);
        self.shelf.x += width;
        self.shelf.height = self.shelf.height.max(height);
        corner
    }

    pub fn width(&mut self, list: &mut DrawList, face: Face, size: u16, text: &str) -> f32 {
        let known = self.advances.get(&(face, size));
        let advance = |letter: char| *known?.get(letter as usize)?;
        if let Some(width) = text.chars().map(advance).sum() {
            return width;
        }
        text.chars().map(|letter| self.glyph(list, face, size, letter).advance).sum()
    }

    /// Draws a line of text. `pen` is its first pixel on the baseline.
    pub fn draw(
        &mut self,
        list: &mut DrawList,
        face: Face,
        size: u16,
        mut pen: Vec2,
        text: &str,
        colour: Colour,
    ) {
        for letter in text.chars() {
            let Glyph { advance, offset, source } = self.glyph(list, face, size, letter);
            if letter != ' ' {
                let area = Area::new(pen.x.round() + offset.x, pen.y.round() + offset.y, source.w, source.h);
                list.batch(Texture::Glyphs, Paint::Plain).push(Quad::new(area, source, colour));
            }
            pen.x += advance;
        }
    }
}

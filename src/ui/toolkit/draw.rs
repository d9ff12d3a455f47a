//! The draw list: textured quads in physical pixels, and the pixels that their textures need.

use crate::base::{Vec2, lerp, map4};
use crate::data::{Rgb, Sprite};

/// A rectangle of the screen, in points or in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

impl Area {
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    pub fn around(centre: Vec2, w: f32, h: f32) -> Self {
        Self::new(centre.x - w / 2.0, centre.y - h / 2.0, w, h)
    }

    pub fn right(self) -> f32 {
        self.x + self.w
    }

    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    pub fn centre(self) -> Vec2 {
        Vec2::new(self.x + self.w / 2.0, self.y + self.h / 2.0)
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.x >= self.x && point.x < self.right() && point.y >= self.y && point.y < self.bottom()
    }

    pub fn overlaps(self, other: Area) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }

    pub fn inset(self, x: f32, y: f32) -> Self {
        Self::new(self.x + x, self.y + y, self.w - 2.0 * x, self.h - 2.0 * y)
    }

    pub fn moved(self, x: f32, y: f32) -> Self {
        Self::new(self.x + x, self.y + y, self.w, self.h)
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor, self.w * factor, self.h * factor)
    }

    /// Moves it as little as will put it inside `outer`.
    pub fn kept_in(self, outer: Area) -> Self {
        let x = self.x.min(outer.right() - self.w).max(outer.x);
        let y = self.y.min(outer.bottom() - self.h).max(outer.y);
        Self { x, y, ..self }
    }

    /// Removes a strip from the top, and returns it. All layout is done by such cuts.
    pub fn cut_top(&mut self, h: f32) -> Area {
        self.y += h;
        self.h -= h;
        Self::new(self.x, self.y - h, self.w, h)
    }

    pub fn cut_bottom(&mut self, h: f32) -> Area {
        self.h -= h;
        Self::new(self.x, self.bottom(), self.w, h)
    }

    pub fn cut_left(&mut self, w: f32) -> Area {
        self.x += w;
        self.w -= w;
        Self::new(self.x - w, self.y, w, self.h)
    }

    pub fn cut_right(&mut self, w: f32) -> Area {
        self.w -= w;
        Self::new(self.right(), self.y, w, self.h)
    }

    /// The corners, clockwise from the top left.
    #[inline]
    pub fn corners(self) -> [Vec2; 4] {
        let right = self.right();
        let bottom = self.bottom();
        map4([(self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)], |(x, y)| Vec2::new(x, y))
    }
}

/// Red, green, blue and alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const WHITE: Colour = Colour([255; 4]);

    pub const fn hex(rgb: u32) -> Colour {
        let [_, r, g, b] = rgb.to_be_bytes();
        Colour([r, g, b, 255])
    }

    pub const fn rgba(self) -> [u8; 4] {
        self.0
    }

    pub fn rgb(self) -> [u8; 3] {
        let [r, g, b, _] = self.rgba();
        [r, g, b]
    }

    /// From 0 for clear to 1 for solid.
    pub fn opacity(self) -> f32 {
        let [.., alpha] = self.rgba();
        f32::from(alpha) / 255.0
    }

    /// The same colour with its opacity multiplied.
    pub fn faded(self, opacity: f32) -> Colour {
        let [r, g, b, a] = self.0;
        Colour([r, g, b, (f32::from(a) * opacity) as u8])
    }

    /// The colour that is `share` of the way to `other`.
    pub fn mixed(self, other: Colour, share: f32) -> Colour {
        Colour(map4([0, 1, 2, 3], |i| lerp(self.0[i].into(), other.0[i].into(), share) as u8))
    }
}

impl From<Rgb> for Colour {
    fn from(Rgb([r, g, b]): Rgb) -> Self {
        Colour([r, g, b, 255])
    }
}

/// A texture. All but the atlas start clear, and are filled by [`Patch`]es.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Texture {
    /// All the sprites.
    Atlas,
    Glyphs,
    Noise,
    /// A pixel of light and sight for each grid of the scene.
    Light,
    /// A pixel for each of those grids, with the colour of its haze. Where it is clear, the unknown is dark.
    Haze,
    /// A pixel of danger for each block, before any deed or now.
    Law {
        before: bool,
    },
    /// A page of the map, at one or at four grids a pixel.
    MapPage {
        coarse: bool,
        column: i32,
        row: i32,
    },
}

impl Texture {
    /// Its width and height in pixels. The atlas is as large as the build made it.
    pub const fn side(self) -> usize {
        match self {
            Texture::Atlas | Texture::Glyphs => 2048,
            Texture::Law { .. } => 1024,
            Texture::Light | Texture::Haze | Texture::MapPage { .. } => 256,
            Texture::Noise => 128,
        }
    }
}

/// New pixels for a rectangle of a texture, row by row.
pub struct Patch {
    pub texture: Texture,
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub pixels: Vec<[u8; 4]>,
}

/// The shader that a quad is drawn with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    /// The texture's pixels times the quad's colour.
    Plain,
    /// Cut to a ragged shape and lit. `extra` says which corners it covers: north-west, north-east,
    /// south-west, south-east. The colour is that of its edge, and the colour's alpha the kind of edge.
    Ground,
    /// Lit as one piece. `extra` is the grid whose light it takes, how much it glows, and how much it flashes.
    Standing,
}

/// One textured quadrilateral, in pixels.
#[derive(Clone, Copy)]
pub struct Quad {
    pub corners: [Vec2; 4],
    /// The part of the texture that it shows. A negative width mirrors it.
    pub source: Sprite,
    pub colour: Colour,
    /// Numbers for the shader. [`Paint`] says what they mean.
    pub extra: [f32; 4],
}

impl Quad {
    #[inline]
    pub fn new(area: Area, source: Sprite, colour: Colour) -> Self {
        Self { corners: area.corners(), source, colour, extra: [0.0; 4] }
    }
}

/// The sprite as a quad's source, flipped left to right if `mirror`.
#[inline]
pub fn mirrored(sprite: Sprite, mirror: bool) -> Sprite {
    if mirror { Sprite { x: sprite.x + sprite.w, w: -sprite.w, ..sprite } } else { sprite }
}

/// A run of quads with the same texture, shader and clip.
pub struct Batch {
    pub texture: Texture,
    pub paint: Paint,
    pub clip: Option<Area>,
    /// The index of its first quad. It runs to the next batch's.
    pub first_quad: usize,
}

/// What ground and standing things are lit by.
#[derive(Clone, Copy, Default)]
pub struct Lighting {
    /// Where on the screen the light texture starts, and the screen pixels to one of a sprite.
    pub origin: Vec2,
    pub scale: f32,
    /// Where in the repeating noise the light texture starts, so that the noise stays with the world.
    pub noise_origin: Vec2,
    pub ambient: [f32; 3],
    /// The colour of lamplight, and how much of their own colour things keep in it.
    pub lamp: [f32; 4],
    /// From 0 by day to 1 at night.
    pub darkness: f32,
    pub seconds: f32,
}

/// All that the platform needs to draw one frame.
#[derive(Default)]
pub struct DrawList {
    pub quads: Vec<Quad>,
    pub batches: Vec<Batch>,
    pub lighting: Lighting,
    /// Changes to textures. They are kept until whoever draws the list takes them.
    pub patches: Vec<Patch>,
    /// Whether the map's pages belong to another world, and must be cleared before the patches.
    pub clears_map_pages: bool,
    /// The pixels that quads pushed from now on are confined to.
    pub clip: Option<Area>,
    /// Each piece of text and where it went, for tests to read the screen by.
    #[cfg(test)]
    pub texts: Vec<(String, Area)>,
    /// Text that was written over the scene or a map.
    #[cfg(test)]
    pub captions: Vec<String>,
    /// Text that was cut short, or that there was no room for.
    #[cfg(test)]
    pub lost: Vec<String>,
}

impl DrawList {
    pub fn clear(&mut self) {
        self.quads.clear();
        self.batches.clear();
        #[cfg(test)]
        {
            self.texts.clear();
            self.captions.clear();
            self.lost.clear();
        }
    }

    /// Forgets the text that a panel hides.
    #[cfg(test)]
    pub fn cover(&mut self, area: Area) {
        self.texts.retain(|(_, text)| !text.overlaps(area));
    }

    /// The list to push quads of this kind onto.
    #[inline]
    pub fn batch(&mut self, texture: Texture, paint: Paint) -> &mut Vec<Quad> {
        let clip = self.clip;
        if self
            .batches
            .last()
            .is_none_or(|last| (last.texture, last.paint, last.clip) != (texture, paint, clip))
        {
            self.batches.push(Batch { texture, paint, clip, first_quad: self.quads.len() });
        }
        &mut self.quads
    }

    pub fn batches(&self) -> impl Iterator<Item = (&Batch, &[Quad])> {
        let ends = self.batches.iter().skip(1).map(|next| next.first_quad).chain([self.quads.len()]);
        self.batches.iter().zip(ends).map(|(batch, end)| (batch, &self.quads[batch.first_quad..end]))
    }
}

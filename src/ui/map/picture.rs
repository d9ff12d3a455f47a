//! The whole world's map as an image, with everything known.

use super::marks;
use super::paint::{self, Painter};
use crate::base::{BLOCK, Dir, GridPos, Vec2};
use crate::ui::toolkit::draw::{Colour, DrawList};
use crate::ui::toolkit::text::Fonts;
use crate::ui::toolkit::theme::{self, Style};
use crate::world::World;
use image::{Rgb, RgbImage};

/// A world wider than this many grids is drawn at two grids a pixel.
const LARGEST_AT_FULL_SIZE: i32 = 4200;
/// How much larger text is than on the screen.
const LETTERING: f32 = 1.8;

pub fn picture(world: &World) -> RgbImage {
    let grids = if world.bounds().w > LARGEST_AT_FULL_SIZE { 2 } else { 1 };
    let side = (world.bounds().w / grids) as u32;
    let block_side = (BLOCK / grids) as u32;
    let mut image = RgbImage::new(side, side);
    let painter = Painter::new();
    for block in world.bounds().blocks() {
        let pixels = painter.paint(&world.data, &world.block(block), |at| world.land.cell(at), |_| 1.0);
        for (i, [r, g, b, _]) in (0..).zip(paint::shrunk(&pixels, grids as usize)) {
            let x = block.x as u32 * block_side + i % block_side;
            let y = block.y as u32 * block_side + i / block_side;
            image.put_pixel(x, y, Rgb([r, g, b]));
        }
    }
    let on_image = |pos: GridPos| pos.vec() * (1.0 / grids as f32);
    for (reach, colour) in [(2, paint::ROAD_EDGE), (1, theme::PARCHMENT)] {
        let outdoors = world
            .segments
            .iter()
            .flat_map(|segment| &segment.grids)
            .filter(|&&grid| world.place_at(grid).is_none());
        for pos in outdoors.flat_map(|&grid| on_image(grid).floor().around(reach)) {
            blend(&mut image, pos.vec(), colour, 1.0);
        }
    }

    let fonts = Fonts::new(&mut DrawList::default());
    let mut mark = |at: Vec2, rise: f32, marks::Symbol { shape, style }, name: &str, lettering: Style| {
        write(&mut image, &fonts, at - Vec2::new(0.0, rise), shape, style);
        write(&mut image, &fonts, at - Vec2::new(0.0, rise + style.size + 14.0), name, lettering);
    };
    for mouth in &world.mouths {
        let lettering = theme::HEADING.sized(12.0).coloured(theme::ORANGE);
        mark(on_image(mouth.pos), 0.0, marks::MOUTH, &world.data.dungeons[mouth.dungeon].name, lettering);
    }
    for place in &world.places {
        let (name, colour) = match place.inhabitants.label() {
            Some(label) => (format!("{} ({label})", place.name), theme::RED),
            None => (place.name.clone(), theme::PARCHMENT),
        };
        let rise = (place.rect.h / 2 / grids) as f32 + 16.0;
        mark(
            on_image(place.rect.centre()),
            rise,
            marks::of_band(place.band),
            &name,
            theme::HEADING.coloured(colour),
        );
    }
    image
}

fn blend(image: &mut RgbImage, at: Vec2, colour: Colour, cover: f32) {
    if let Some(Rgb(pixel)) = image.get_pixel_mut_checked(at.x as i32 as u32, at.y as i32 as u32) {
        *pixel = Colour([pixel[0], pixel[1], pixel[2], 255]).mixed(colour, cover.min(1.0)).rgb();
    }
}

fn write(image: &mut RgbImage, fonts: &Fonts, centre: Vec2, text: &str, style: Style) {
    let size = style.size * LETTERING;
    let glyphs: Vec<_> = text.chars().map(|letter| fonts.outline(style.face, size as u16, letter)).collect();
    let start =
        centre + Vec2::new(-glyphs.iter().map(|(advance, _)| advance).sum::<f32>() / 2.0, size * 0.36);
    let edges = Dir::ALL.map(|dir| (dir.vec() * 2.5, theme::INK));
    for (shift, colour) in edges.into_iter().chain([(Vec2::default(), style.colour)]) {
        let mut pen = start + shift;
        for (advance, outline) in &glyphs {
            if let Some(outline) = outline {
                let corner = pen + Vec2::new(outline.px_bounds().min.x, outline.px_bounds().min.y);
                outline
                    .draw(|x, y, cover| blend(image, corner + Vec2::new(x as f32, y as f32), colour, cover));
            }
            pen.x += advance;
        }
    }
}

//! Pictures of the window, as a looping GIF.

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use image::RgbaImage;
use image::imageops::{self, FilterType};

/// A wider window is shrunk to this many pixels.
const WIDEST: u32 = 1280;
/// How thoroughly each frame's 256 colours are chosen, from 1 for the most to 30.
const QUANTISER_SPEED: i32 = 12;

pub struct Film {
    encoder: Encoder<Vec<u8>>,
    last: RgbaImage,
}

impl Film {
    /// Each picture is shown for this many hundredths of a second.
    pub const FRAME_DELAY: u16 = 8;

    /// Every picture is brought to the size of the first.
    pub fn starting_with(picture: &RgbaImage) -> Result<Film, EncodingError> {
        let width = picture.width().min(WIDEST);
        let height = (picture.height() * width / picture.width().max(1)).min(u16::MAX.into());
        let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        let mut film = Film { encoder, last: RgbaImage::new(width, height) };
        film.add(picture)?;
        Ok(film)
    }

    pub fn add(&mut self, picture: &RgbaImage) -> Result<(), EncodingError> {
        let (width, height) = self.last.dimensions();
        let picture = imageops::resize(picture, width, height, FilterType::Triangle);
        let mut changes = picture.clone();
        for (pixel, before) in changes.pixels_mut().zip(self.last.pixels()) {
            if pixel == before {
                pixel.0 = [0; 4];
            }
        }
        self.last = picture;
        let frame = Frame::from_rgba_speed(width as u16, height as u16, &mut changes, QUANTISER_SPEED);
        self.encoder.write_frame(&Frame { delay: Film::FRAME_DELAY, dispose: DisposalMethod::Keep, ..frame })
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.into_inner()
    }
}

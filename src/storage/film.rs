//! Pictures of the window, as a looping GIF.

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use image::RgbaImage;
use image::imageops::{self, FilterType};

/// A wider window is shrunk to this many pixels.
const WIDEST: u32 = 1280;
/// How thoroughly each frame's 256 colours are chosen, from 1 for the most to 30.
const QUANTISER_SPEED: i32 = 12;

/// A pixel is not sent again while each of its parts is within this of what is shown.
const TOLERANCE: u8 = 10;

pub struct Film {
    encoder: Encoder<Vec<u8>>,
    /// What a player of the GIF has on its screen by now.
    shown: RgbaImage,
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
        let mut film = Film { encoder, shown: RgbaImage::new(width, height) };
        film.add(picture)?;
        Ok(film)
    }

    pub fn add(&mut self, picture: &RgbaImage) -> Result<(), EncodingError> {
        let (width, height) = self.shown.dimensions();
        let mut changes = imageops::resize(picture, width, height, FilterType::Triangle);
        for (pixel, shown) in changes.pixels_mut().zip(self.shown.pixels()) {
            if pixel.0.iter().zip(shown.0).all(|(new, old)| new.abs_diff(old) <= TOLERANCE) {
                pixel.0 = [0; 4];
            }
        }
        let frame = Frame::from_rgba_speed(width as u16, height as u16, &mut changes, QUANTISER_SPEED);
        let palette = frame.palette.as_deref().unwrap_or_default().as_chunks().0;
        for (shown, &index) in self.shown.pixels_mut().zip(frame.buffer.iter()) {
            if let Some(&[r, g, b]) =
                palette.get(usize::from(index)).filter(|_| Some(index) != frame.transparent)
            {
                shown.0 = [r, g, b, u8::MAX];
            }
        }
        self.encoder.write_frame(&Frame { delay: Film::FRAME_DELAY, dispose: DisposalMethod::Keep, ..frame })
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.into_inner()
    }
}

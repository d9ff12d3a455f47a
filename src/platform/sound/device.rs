//! Plays on the system's default device: on Windows, on macOS, and on Linux with the feature `sound`.

use super::mixer::Mixer;
use super::output::{Output, with_mixer};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};

/// Some 20 ms. A sound server's own default can be long enough to lag behind the picture.
const BUFFER_FRAMES: u32 = 1024;

/// A device that is playing.
pub struct Playing {
    _stream: Stream,
    /// Set by the device's own thread when it fails for good.
    lost: Arc<AtomicBool>,
}

impl Output for Playing {
    fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
    }
}

impl Playing {
    pub fn open(mixer: &Weak<Mutex<Mixer>>) -> Option<Playing> {
        // Or else ALSA writes a page to standard error about each card that is not there.
        #[cfg(target_os = "linux")]
        let _silenced_errors = alsa::Output::local_error_handler();
        let device = cpal::default_host().default_output_device()?;
        let default_config = device.default_output_config().ok()?;
        let build = match default_config.sample_format() {
            SampleFormat::I16 => Playing::build::<i16>,
            SampleFormat::I32 => Playing::build::<i32>,
            _ => Playing::build::<f32>,
        };
        [BufferSize::Fixed(BUFFER_FRAMES), BufferSize::Default].into_iter().find_map(|buffer_size| {
            build(&device, StreamConfig { buffer_size, ..default_config.config() }, mixer.clone())
        })
    }

    fn build<T: SizedSample + FromSample<f32>>(
        device: &Device,
        config: StreamConfig,
        mixer: Weak<Mutex<Mixer>>,
    ) -> Option<Playing> {
        let rate = config.sample_rate as f32;
        let channels = usize::from(config.channels);
        let fill = move |buffer: &mut [T], _: &_| {
            buffer.fill(T::EQUILIBRIUM);
            with_mixer(&mixer, |mixer| {
                for frame in buffer.chunks_mut(channels) {
                    // Only the front pair, where there are more.
                    frame[..channels.min(2)].fill(T::from_sample(mixer.sample(rate)));
                }
            });
        };
        let lost = Arc::new(AtomicBool::new(false));
        let flag = lost.clone();
        let on_error = move |error: cpal::Error| {
            if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied)
            {
                flag.store(true, Ordering::Relaxed);
            }
        };
        let stream = device.build_output_stream(config, fill, on_error, None).ok()?;
        stream.play().ok()?;
        Some(Playing { _stream: stream, lost })
    }
}

//! Feeds the mixer to the system's default output. Any failure here means silence, and another try.

use super::mixer::Mixer;
use super::synth;
use crate::data::GameData;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::Duration;

/// How often to see whether the device has gone, or one has come.
const CHECK_EVERY: Duration = Duration::from_secs(1);
/// Some 20 ms. A sound server's own default can be long enough to lag behind the picture.
const BUFFER_FRAMES: u32 = 1024;

/// Starts the thread that keeps a device playing, until the mixer is dropped.
pub fn start(data: Arc<GameData>, mixer: Weak<Mutex<Mixer>>) {
    let _ = thread::Builder::new().name("sound".into()).spawn(move || keep_playing(&data, &mixer));
}

fn keep_playing(data: &GameData, mixer: &Weak<Mutex<Mixer>>) {
    let mut output: Option<Output> = None;
    let mut has_samples = false;
    while mixer.strong_count() > 0 {
        // Headphones may be plugged in or pulled out at any time. Take whatever the default is then.
        if output.as_ref().is_none_or(Output::is_lost) {
            // A device may not open while the old stream holds it.
            drop(output);
            output = Output::open(mixer);
        }
        if output.is_some() && !has_samples {
            make_samples(data, mixer);
            has_samples = true;
        }
        thread::sleep(CHECK_EVERY);
    }
}

fn make_samples(data: &GameData, mixer: &Weak<Mutex<Mixer>>) {
    for (cue, recipe) in &data.sounds.cues {
        let samples = synth::cue(recipe);
        with_mixer(mixer, |mixer| mixer.set_cue(*cue, samples, recipe.vary));
    }
    for (ambience, recipe) in &data.sounds.ambiences {
        let samples = synth::ambience(recipe);
        with_mixer(mixer, |mixer| mixer.set_ambience(*ambience, samples));
    }
}

/// Does nothing once the speaker has been dropped.
fn with_mixer(mixer: &Weak<Mutex<Mixer>>, action: impl FnOnce(&mut Mixer)) {
    if let Some(mixer) = mixer.upgrade()
        && let Ok(mut mixer) = mixer.lock()
    {
        action(&mut mixer);
    }
}

/// A device that is playing.
struct Output {
    _stream: Stream,
    /// Set by the device's own thread when it fails for good.
    lost: Arc<AtomicBool>,
}

impl Output {
    fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
    }

    fn open(mixer: &Weak<Mutex<Mixer>>) -> Option<Output> {
        // Or else ALSA writes a page to standard error about each card that is not there.
        #[cfg(target_os = "linux")]
        let _silenced_errors = alsa::Output::local_error_handler();
        let device = cpal::default_host().default_output_device()?;
        let default_config = device.default_output_config().ok()?;
        let build = match default_config.sample_format() {
            SampleFormat::I16 => Output::build::<i16>,
            SampleFormat::I32 => Output::build::<i32>,
            _ => Output::build::<f32>,
        };
        with_mixer(mixer, Mixer::stop_cues);
        [BufferSize::Fixed(BUFFER_FRAMES), BufferSize::Default].into_iter().find_map(|buffer_size| {
            build(&device, StreamConfig { buffer_size, ..default_config.config() }, mixer.clone())
        })
    }

    fn build<T: SizedSample + FromSample<f32>>(
        device: &Device,
        config: StreamConfig,
        mixer: Weak<Mutex<Mixer>>,
    ) -> Option<Output> {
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
        Some(Output { _stream: stream, lost })
    }
}

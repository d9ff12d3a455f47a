//! Feeds the mixer to the system's default output. Every failure here means silence.

use super::mixer::Mixer;
use super::synth;
use crate::data::GameData;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::Duration;

const WATCH_EVERY: Duration = Duration::from_secs(1);
/// Some 20 ms. A sound server's own default can be long enough to lag behind the picture.
const BUFFER_FRAMES: u32 = 1024;

pub fn start(data: Arc<GameData>, mixer: Weak<Mutex<Mixer>>) {
    let _ = thread::Builder::new().name("sound".into()).spawn(move || serve(&data, &mixer));
}

fn serve(data: &GameData, mixer: &Weak<Mutex<Mixer>>) -> Option<()> {
    let mut output = Output::open(mixer)?;
    for (cue, recipe) in &data.sounds.cues {
        let samples = synth::cue(recipe);
        with(mixer, |mixer| mixer.learn_cue(*cue, samples, recipe.vary))?;
    }
    for (ambience, recipe) in &data.sounds.ambiences {
        let samples = synth::ambience(recipe);
        with(mixer, |mixer| mixer.learn_ambience(*ambience, samples))?;
    }
    loop {
        while !output.lost.load(Ordering::Relaxed) {
            wait(mixer)?;
        }
        // Headphones were pulled out, perhaps. Take whatever the default next is.
        drop(output);
        output = loop {
            wait(mixer)?;
            if let Some(output) = Output::open(mixer) {
                break output;
            }
        };
    }
}

/// Gives nothing once the speaker has been dropped.
fn with(mixer: &Weak<Mutex<Mixer>>, action: impl FnOnce(&mut Mixer)) -> Option<()> {
    mixer.upgrade()?.lock().ok().map(|mut mixer| action(&mut mixer))
}

fn wait(mixer: &Weak<Mutex<Mixer>>) -> Option<()> {
    thread::sleep(WATCH_EVERY);
    mixer.upgrade().map(drop)
}

struct Output {
    _stream: Stream,
    lost: Arc<AtomicBool>,
}

impl Output {
    fn open(mixer: &Weak<Mutex<Mixer>>) -> Option<Output> {
        // Or else ALSA writes a page to standard error about each card that is not there.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let device = cpal::default_host().default_output_device()?;
        let usual = device.default_output_config().ok()?;
        let build = match usual.sample_format() {
            SampleFormat::I16 => Output::build::<i16>,
            SampleFormat::I32 => Output::build::<i32>,
            _ => Output::build::<f32>,
        };
        with(mixer, Mixer::hush)?;
        [BufferSize::Fixed(BUFFER_FRAMES), BufferSize::Default].into_iter().find_map(|buffer_size| {
            build(&device, StreamConfig { buffer_size, ..usual.config() }, mixer.clone())
        })
    }

    fn build<T: SizedSample + FromSample<f32>>(
        device: &Device,
        config: StreamConfig,
        mixer: Weak<Mutex<Mixer>>,
    ) -> Option<Output> {
        let (rate, channels) = (config.sample_rate as f32, usize::from(config.channels));
        let fill = move |buffer: &mut [T], _: &_| {
            buffer.fill(T::EQUILIBRIUM);
            with(&mixer, |mixer| {
                for frame in buffer.chunks_mut(channels) {
                    // Only the front pair, where there are more.
                    frame[..channels.min(2)].fill(T::from_sample(mixer.sample(rate)));
                }
            });
        };
        let lost = Arc::new(AtomicBool::new(false));
        let flag = lost.clone();
        let failed = move |error: cpal::Error| {
            if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied)
            {
                flag.store(true, Ordering::Relaxed);
            }
        };
        let stream = device.build_output_stream(config, fill, failed, None).ok()?;
        stream.play().ok()?;
        Some(Output { _stream: stream, lost })
    }
}

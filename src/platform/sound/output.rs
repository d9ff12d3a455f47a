//! Keeps the mixer playing on whatever output there is. Any failure here means silence, and another try.

use super::mixer::Mixer;
use super::synth;
use crate::data::GameData;
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::Duration;

/// How often to see whether the output has gone, or one has come.
const CHECK_EVERY: Duration = Duration::from_secs(1);

/// Something that is playing the mixer's samples, until it is dropped.
pub trait Output {
    fn is_lost(&self) -> bool;
}

/// Starts the thread that keeps an output playing, until the mixer is dropped.
pub fn start(data: Arc<GameData>, mixer: Weak<Mutex<Mixer>>) {
    let _ = thread::Builder::new().name("sound".into()).spawn(move || keep_playing(&data, &mixer));
}

fn open(mixer: &Weak<Mutex<Mixer>>) -> Option<Box<dyn Output>> {
    with_mixer(mixer, Mixer::stop_cues);
    #[cfg(target_os = "linux")]
    if let Some(stream) = super::pulse::Stream::open(mixer) {
        return Some(Box::new(stream));
    }
    #[cfg(cpal)]
    if let Some(device) = super::device::Playing::open(mixer) {
        return Some(Box::new(device));
    }
    None
}

fn keep_playing(data: &GameData, mixer: &Weak<Mutex<Mixer>>) {
    let mut output: Option<Box<dyn Output>> = None;
    let mut has_samples = false;
    while mixer.strong_count() > 0 {
        // Headphones may be plugged in or pulled out at any time. Take whatever the default is then.
        if output.as_ref().is_none_or(|output| output.is_lost()) {
            // A device may not open while the old stream holds it.
            drop(output);
            output = open(mixer);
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
pub fn with_mixer(mixer: &Weak<Mutex<Mixer>>, action: impl FnOnce(&mut Mixer)) {
    if let Some(mixer) = mixer.upgrade()
        && let Ok(mut mixer) = mixer.lock()
    {
        action(&mut mixer);
    }
}

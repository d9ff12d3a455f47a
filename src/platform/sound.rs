//! Sound effects and ambience. With no sound server or device, there is silence.

#[cfg(cpal)]
mod device;
mod mixer;
mod output;
#[cfg(target_os = "linux")]
mod pulse;
mod synth;
#[cfg(test)]
mod tests;

use crate::data::{Ambience, Cue, GameData};
use mixer::Mixer;
use std::sync::{Arc, Mutex};

/// Plays sounds, on whatever device the system has.
pub struct Speaker {
    /// The device's thread ends soon after this is dropped.
    mixer: Arc<Mutex<Mixer>>,
}

impl Speaker {
    /// Returns at once: another thread opens the device and makes the samples.
    pub fn new(data: Arc<GameData>) -> Speaker {
        let mixer = Arc::new(Mutex::new(Mixer::new()));
        output::start(data, Arc::downgrade(&mixer));
        Speaker { mixer }
    }

    /// Call once a frame, with the cues that begin in it. `volume` is from 0 to 1.
    pub fn play(&mut self, cues: &[Cue], ambience: Ambience, volume: f32) {
        if let Ok(mut mixer) = self.mixer.lock() {
            mixer.play(cues, ambience, volume);
        }
    }
}

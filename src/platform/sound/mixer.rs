//! Adds up whatever is sounding, a sample at a time.

use super::synth::RATE;
use crate::base::{Random, Seed, lerp};
use crate::data::{Ambience, Cue};

const CROSS_FADE_SECONDS: f32 = 1.5;
const VOLUME_RAMP_SECONDS: f32 = 0.05;
/// A cue does not begin again sooner, or a run would be a buzz of steps.
const MIN_REPEAT_SECONDS: f32 = 0.11;
const MAX_VOICES: usize = 16;

/// A cue's sound. Its samples are empty until they have been made.
#[derive(Clone, Default)]
struct Effect {
    samples: Vec<f32>,
    /// The most semitones by which a playing is sharp or flat.
    vary: f32,
    /// When it may next begin, on the mixer's clock.
    free_at: f64,
}

/// An ambience's sound, and how far it has played and faded in.
#[derive(Clone, Default)]
struct Loop {
    samples: Vec<f32>,
    position: f64,
    level: f32,
}

/// One playing of a cue.
struct Voice {
    cue: Cue,
    position: f64,
    speed: f64,
}

/// The sounds, and which of them are playing.
pub struct Mixer {
    effects: Vec<Effect>,
    loops: Vec<Loop>,
    voices: Vec<Voice>,
    ambience: Ambience,
    target_gain: f32,
    gain: f32,
    /// The seconds of sound given so far.
    clock: f64,
    random: Random,
}

impl Mixer {
    pub fn new() -> Mixer {
        Mixer {
            effects: vec![Effect::default(); Cue::ALL.len()],
            loops: vec![Loop::default(); Ambience::ALL.len()],
            voices: Vec::new(),
            ambience: Ambience::Silence,
            target_gain: 0.0,
            gain: 0.0,
            clock: 0.0,
            random: Seed(0).stream(),
        }
    }

    pub fn set_cue(&mut self, cue: Cue, samples: Vec<f32>, vary: f32) {
        self.effects[cue as usize] = Effect { samples, vary, free_at: 0.0 };
    }

    pub fn set_ambience(&mut self, ambience: Ambience, samples: Vec<f32>) {
        self.loops[ambience as usize].samples = samples;
    }

    /// Starts the cues, and fades toward this ambience and volume.
    pub fn play(&mut self, cues: &[Cue], ambience: Ambience, volume: f32) {
        self.ambience = ambience;
        // Squared, so that equal steps of a slider sound about equal.
        self.target_gain = if volume > 0.0 { volume.min(1.0).powi(2) } else { 0.0 };
        for &cue in cues {
            let effect = &mut self.effects[cue as usize];
            if !effect.samples.is_empty() && effect.free_at <= self.clock && self.voices.len() < MAX_VOICES {
                effect.free_at = self.clock + f64::from(MIN_REPEAT_SECONDS);
                let speed = (self.random.jitter(effect.vary) / 12.0).exp2().into();
                self.voices.push(Voice { cue, position: 0.0, speed });
            }
        }
    }

    /// Drops the cues that piled up while there was no device.
    pub fn stop_cues(&mut self) {
        self.voices.clear();
    }

    /// The next sample, from -1 to 1, for a device that takes `rate` of them a second.
    pub fn sample(&mut self, rate: f32) -> f32 {
        let stride = f64::from(RATE / rate);
        self.clock += f64::from(rate).recip();
        let mut sum = 0.0;
        for voice in &mut self.voices {
            sum += interpolate(&self.effects[voice.cue as usize].samples, voice.position);
            voice.position += voice.speed * stride;
        }
        self.voices.retain(|voice| voice.position < self.effects[voice.cue as usize].samples.len() as f64);
        for (index, it) in self.loops.iter_mut().enumerate().filter(|(_, it)| !it.samples.is_empty()) {
            approach(
                &mut it.level,
                f32::from(index == self.ambience as usize),
                1.0 / (CROSS_FADE_SECONDS * rate),
            );
            if it.level > 0.0 {
                // This curve keeps the power of two loops level as one gives way to the other.
                sum += interpolate(&it.samples, it.position) * (it.level * std::f32::consts::FRAC_PI_2).sin();
                it.position = (it.position + stride) % it.samples.len() as f64;
            }
        }
        approach(&mut self.gain, self.target_gain, 1.0 / (VOLUME_RAMP_SECONDS * rate));
        // Many cues at once are rounded off, not clipped.
        (sum * self.gain).tanh()
    }
}

fn interpolate(samples: &[f32], position: f64) -> f32 {
    let index = position as usize;
    lerp(samples[index], samples[(index + 1) % samples.len()], position.fract() as f32)
}

fn approach(value: &mut f32, goal: f32, step: f32) {
    *value = goal.clamp(*value - step, *value + step);
}

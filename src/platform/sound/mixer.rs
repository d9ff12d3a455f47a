//! Adds up whatever is sounding, a sample at a time.

use super::synth::RATE;
use crate::base::{Random, Seed, lerp};
use crate::data::{Ambience, Cue};

/// In seconds, as are the next two.
const CROSS_FADE: f32 = 1.5;
const VOLUME_GLIDE: f32 = 0.05;
/// A cue does not begin again sooner, or a run would be a buzz of steps.
const SOONEST_REPEAT: f32 = 0.11;
const MOST_VOICES: usize = 16;

/// Its samples are empty until they have been made.
#[derive(Clone, Default)]
struct Effect {
    samples: Vec<f32>,
    vary: f32,
    /// When it may next begin, on the mixer's clock.
    free_at: f64,
}

#[derive(Clone, Default)]
struct Loop {
    samples: Vec<f32>,
    place: f64,
    level: f32,
}

struct Voice {
    cue: Cue,
    place: f64,
    speed: f64,
}

pub struct Mixer {
    effects: Vec<Effect>,
    loops: Vec<Loop>,
    voices: Vec<Voice>,
    ambience: Ambience,
    wanted_gain: f32,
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
            wanted_gain: 0.0,
            gain: 0.0,
            clock: 0.0,
            random: Seed(0).stream(),
        }
    }

    pub fn learn_cue(&mut self, cue: Cue, samples: Vec<f32>, vary: f32) {
        self.effects[cue as usize] = Effect { samples, vary, free_at: 0.0 };
    }

    pub fn learn_ambience(&mut self, ambience: Ambience, samples: Vec<f32>) {
        self.loops[ambience as usize].samples = samples;
    }

    pub fn play(&mut self, cues: &[Cue], ambience: Ambience, volume: f32) {
        self.ambience = ambience;
        // Squared, so that equal steps of a slider sound about equal.
        self.wanted_gain = if volume > 0.0 { volume.min(1.0).powi(2) } else { 0.0 };
        for &cue in cues {
            let effect = &mut self.effects[cue as usize];
            if !effect.samples.is_empty() && effect.free_at <= self.clock && self.voices.len() < MOST_VOICES {
                effect.free_at = self.clock + f64::from(SOONEST_REPEAT);
                let speed = (self.random.jitter(effect.vary) / 12.0).exp2().into();
                self.voices.push(Voice { cue, place: 0.0, speed });
            }
        }
    }

    /// Drops the cues that piled up while there was no device.
    pub fn hush(&mut self) {
        self.voices.clear();
    }

    /// The next sample, from -1 to 1, for a device that takes `rate` of them a second.
    pub fn sample(&mut self, rate: f32) -> f32 {
        let (stride, mut sum) = (f64::from(RATE / rate), 0.0);
        self.clock += f64::from(rate).recip();
        self.voices.retain_mut(|voice| {
            let samples = &self.effects[voice.cue as usize].samples;
            sum += read(samples, voice.place);
            voice.place += voice.speed * stride;
            voice.place < samples.len() as f64
        });
        for (index, it) in self.loops.iter_mut().enumerate().filter(|(_, it)| !it.samples.is_empty()) {
            approach(&mut it.level, f32::from(index == self.ambience as usize), 1.0 / (CROSS_FADE * rate));
            if it.level > 0.0 {
                // This curve keeps the power of two loops level as one gives way to the other.
                sum += read(&it.samples, it.place) * (it.level * std::f32::consts::FRAC_PI_2).sin();
                it.place = (it.place + stride) % it.samples.len() as f64;
            }
        }
        approach(&mut self.gain, self.wanted_gain, 1.0 / (VOLUME_GLIDE * rate));
        // Many cues at once are rounded off, not clipped.
        (sum * self.gain).tanh()
    }
}

fn read(samples: &[f32], place: f64) -> f32 {
    let index = place as usize;
    lerp(samples[index], samples[(index + 1) % samples.len()], place.fract() as f32)
}

fn approach(value: &mut f32, goal: f32, step: f32) {
    *value = goal.clamp(*value - step, *value + step);
}

//! From a recipe to mono samples.

use crate::base::{Random, Seed};
use crate::data::{Layer, Recipe, Wave};
use std::f32::consts::{PI, TAU};

/// Samples a second.
pub const RATE: f32 = 44_100.0;
/// A shorter swell or fade is heard as a click.
const MIN_FADE_SECONDS: f32 = 0.003;
/// Nothing is made above this pitch, which keeps well clear of aliasing.
const MAX_PITCH: f32 = 14_000.0;
const ECHOES: i32 = 5;

/// A cue's samples, which begin and end at silence.
pub fn cue(recipe: &Recipe) -> Vec<f32> {
    let mut samples = mix(recipe, false);
    let count = samples.len();
    for (left, sample) in samples.iter_mut().rev().take(count / 8).enumerate() {
        *sample *= smoothstep(left as f32 / (count / 8) as f32);
    }
    normalised(samples, recipe.peak)
}

/// An ambience's samples. They loop with no seam, because
/// notes and echoes that run past the end carry on at the start.
pub fn ambience(recipe: &Recipe) -> Vec<f32> {
    normalised(mix(recipe, true), recipe.peak)
}

/// Adds up every note of every layer, and the echoes.
fn mix(recipe: &Recipe, is_looped: bool) -> Vec<f32> {
    let mut samples = vec![0.0; (recipe.seconds * RATE) as usize];
    let add = |samples: &mut [f32], start: f32, sound: &[f32], gain: f32| {
        let count = samples.len();
        let indices = ((start * RATE) as usize..).take_while(|&index| is_looped || index < count);
        for (index, sample) in indices.zip(sound) {
            samples[index % count] += sample * gain;
        }
    };
    for (index, layer) in (0..).zip(&recipe.layers) {
        let mut random = Seed(index).stream();
        for repeat in repeats(layer, recipe.seconds, &mut random) {
            for (start, semitones) in layer.run() {
                let sound = note(layer, semitones + repeat.detune, &mut random);
                add(&mut samples, repeat.start + start, &sound, layer.gain * repeat.gain);
            }
        }
    }
    if let Some((delay, share)) = recipe.echo {
        let dry = samples.clone();
        for echo in 1..=ECHOES {
            add(&mut samples, delay * echo as f32, &dry, share.powi(echo));
        }
    }
    samples
}

/// One of the times that a layer is played.
struct Repeat {
    /// In seconds.
    start: f32,
    /// In semitones.
    detune: f32,
    gain: f32,
}

fn repeats(layer: &Layer, seconds: f32, random: &mut Random) -> Vec<Repeat> {
    let Some((times, detune)) = layer.scatter else {
        return vec![Repeat { start: 0.0, detune: 0.0, gain: 1.0 }];
    };
    // One in each equal part of the time, so that there are neither crowds nor long gaps.
    let part = seconds / f32::from(times);
    let repeat = |index| Repeat {
        start: (f32::from(index) + random.fraction()) * part,
        detune: random.jitter(detune),
        gain: 0.8 + random.jitter(0.2),
    };
    (0..times).map(repeat).collect()
}

/// The samples of one note, this many semitones above the layer's pitch.
fn note(layer: &Layer, semitones: f32, random: &mut Random) -> Vec<f32> {
    let attack = layer.attack.clamp(MIN_FADE_SECONDS, layer.length - MIN_FADE_SECONDS);
    let sweep = (layer.pitch.to / layer.pitch.from).log2();
    let mut cycles = 0.0;
    let mut filter = Filter::default();
    let sample = |index| {
        let time = index as f32 / RATE;
        let bend = semitones + layer.vibrato.depth * (TAU * layer.vibrato.rate * time).sin();
        let pitch =
            (layer.pitch.from * (sweep * time / layer.length + bend / 12.0).exp2()).clamp(20.0, MAX_PITCH);
        let faded = ((time - attack) / (layer.length - attack)).max(0.0);
        let envelope = smoothstep(time / attack) * smoothstep(1.0 - faded) * (-layer.decay * faded).exp();
        let tremolo = 1.0 - layer.tremolo.depth * (PI * layer.tremolo.rate * time).sin().powi(2);
        cycles += f64::from(pitch / RATE);
        let tone = |partials: &[(f32, f32)], damping: f32| -> f32 {
            let heard = partials.iter().filter(|(ratio, _)| ratio * pitch <= MAX_PITCH);
            let partial = |&(ratio, gain): &(f32, f32)| {
                let phase = (cycles * f64::from(ratio)).fract() as f32;
                gain * (TAU * phase).sin() * (-damping * (ratio - 1.0) * faded).exp()
            };
            heard.map(partial).sum()
        };
        let wave = match layer.wave {
            Wave::Sine => tone(&[(1.0, 1.0)], 0.0),
            Wave::Hollow => tone(&[(1.0, 0.9), (3.0, 0.2), (5.0, 0.06)], 0.5),
            Wave::Reed => tone(&[(1.0, 0.7), (2.0, 0.4), (3.0, 0.24), (4.0, 0.12), (5.0, 0.06)], 0.4),
            Wave::Metal => tone(&[(1.0, 0.7), (2.0, 0.3), (2.76, 0.25), (4.07, 0.1), (5.4, 0.05)], 1.5),
            Wave::Rumble => filter.process(random.jitter(1.0), pitch, 0.7).low_pass,
            Wave::Hiss(narrowness) => filter.process(random.jitter(1.0), pitch, narrowness).band_pass,
        };
        wave * envelope * tremolo
    };
    (0..(layer.length * RATE) as usize).map(sample).collect()
}

/// A state-variable filter, in the trapezoidal form that stays stable while its pitch moves.
#[derive(Default)]
struct Filter {
    band: f32,
    low: f32,
}

/// What lies below the pitch and what lies about it, each about as loud as a tone of the same gain.
struct FilterOutput {
    low_pass: f32,
    band_pass: f32,
}

impl Filter {
    fn process(&mut self, noise: f32, pitch: f32, narrowness: f32) -> FilterOutput {
        let step = (PI * pitch / RATE).tan();
        let band = (self.band + step * (noise - self.low)) / (1.0 + step * (step + 1.0 / narrowness));
        let low = self.low + step * band;
        self.band = 2.0 * band - self.band;
        self.low = 2.0 * low - self.low;
        let gain = 0.7 / (step * narrowness).sqrt();
        FilterOutput { low_pass: low * gain, band_pass: band * gain }
    }
}

fn smoothstep(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Scales the samples so that the loudest is `peak`.
fn normalised(mut samples: Vec<f32>, peak: f32) -> Vec<f32> {
    let loudest = samples.iter().fold(1e-6, |loudest, sample| sample.abs().max(loudest));
    for sample in &mut samples {
        *sample *= peak / loudest;
    }
    samples
}

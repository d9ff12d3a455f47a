//! Smooth random fields, from `+ - * /` alone so that every system gives the same values.

use super::{BLOCK, GridPos, Random, Seed, Vec2, floor_of, lerp};
use serde::Deserialize;

/// How many values are worked out at once.
const LANES: usize = 8;

/// One layer of noise. Written as a pair.
#[derive(Clone, Copy, Deserialize)]
#[serde(from = "(f32, f32)")]
pub struct Octave {
    pub wavelength: f32,
    pub weight: f32,
}

impl Octave {
    pub const fn new(wavelength: f32, weight: f32) -> Octave {
        Octave { wavelength, weight }
    }
}

impl From<(f32, f32)> for Octave {
    fn from((wavelength, weight): (f32, f32)) -> Octave {
        Octave { wavelength, weight }
    }
}

/// Where a row or a column lies on an octave's lattice.
#[derive(Clone, Copy)]
struct Sample {
    /// The lattice lines on either side.
    before: usize,
    after: usize,
    /// How far it is from one to the other, and the same on an S-curve.
    along: f32,
    eased: f32,
}

/// What one lattice column gives along one row: a straight line.
#[derive(Clone, Copy)]
struct Line {
    slope: f32,
    at_column: f32,
}

/// A square of gradient noise that tiles, row by row.
pub fn field(seed: Seed, side: usize, octaves: &[Octave]) -> Vec<f32> {
    let mut values = vec![0.0; side * side];
    let mut random = seed.stream();
    for &octave in octaves {
        add_octave(&mut values, side, octave, &mut random);
    }
    values
}

fn sample_axis(side: usize, cells: usize, random: &mut Random) -> Vec<Sample> {
    // The noise is zero on its lattice; a shift keeps the octaves' zeros apart.
    let shift = random.fraction();
    let sample = |i: usize| {
        let position = (i * cells) as f32 / side as f32 + shift;
        let cell = position as usize;
        let along = position - cell as f32;
        Sample {
            before: cell % cells,
            after: (cell + 1) % cells,
            along,
            eased: along * along * (3.0 - 2.0 * along),
        }
    };
    (0..side).map(sample).collect()
}

fn add_octave(values: &mut [f32], side: usize, Octave { wavelength, weight }: Octave, random: &mut Random) {
    let cells = ((side as f32 / wavelength + 0.5) as usize).clamp(2, side);
    let slopes: Vec<Vec2> = (0..cells * cells)
        .map(|_| Vec2::new(random.jitter(1.0), random.jitter(1.0)).unit() * weight)
        .collect();
    let columns = sample_axis(side, cells, random);
    let rows = sample_axis(side, cells, random);
    let spans: Vec<&[Sample]> = columns.chunk_by(|a, b| a.before == b.before).collect();
    let across: Vec<f32> = columns.iter().map(|column| column.along).chain([0.0; LANES]).collect();
    let eased: Vec<f32> = columns.iter().map(|column| column.eased).chain([0.0; LANES]).collect();
    let mut lines = Vec::new();
    let mut added = vec![0.0; side + LANES];
    for (row_values, row) in values.chunks_mut(side).zip(rows) {
        let line = |(above, below): (&Vec2, &Vec2)| Line {
            slope: lerp(above.x, below.x, row.eased),
            at_column: lerp(above.y * row.along, below.y * (row.along - 1.0), row.eased),
        };
        lines.clear();
        lines
            .extend(slopes[row.before * cells..][..cells].iter().zip(&slopes[row.after * cells..]).map(line));
        // Between two lattice columns the lines stay the same, so several values are done at once. What runs past
        // the end of a span is overwritten by the next.
        let mut start = 0;
        for span in &spans {
            let west = lines[span[0].before];
            let east = lines[span[0].after];
            let end = start + span.len();
            while start < end {
                let u = &across[start..start + LANES];
                let eased_u = &eased[start..start + LANES];
                let value = |i: usize| {
                    lerp(
                        west.slope * u[i] + west.at_column,
                        east.slope * (u[i] - 1.0) + east.at_column,
                        eased_u[i],
                    )
                };
                // Not `array::from_fn`, which is not always inlined.
                let mut values = [0.0; LANES];
                for (i, lane) in values.iter_mut().enumerate() {
                    *lane = value(i);
                }
                added[start..start + LANES].copy_from_slice(&values);
                start += LANES;
            }
            start = end;
        }
        for (value, part) in row_values.iter_mut().zip(&added) {
            *value += part;
        }
    }
}

/// Replaces each value by the share of `counted` values below it, so that a threshold is a share of area.
pub fn rank(values: &mut [f32], counted: impl Fn(usize) -> bool) {
    const BINS: usize = 2048;
    let (low, high) = values.iter().fold((f32::MAX, f32::MIN), |(low, high), &v| (low.min(v), high.max(v)));
    let scale = (BINS - 1) as f32 / (high - low).max(1e-6);
    let into_bin = |value: &mut f32| {
        let place = (*value - low) * scale;
        *value = place - floor_of(place) as f32;
        floor_of(place) as u32
    };
    let bins: Vec<u32> = values.iter_mut().map(into_bin).collect();
    let mut counts = [0; BINS];
    for (i, &bin) in bins.iter().enumerate() {
        counts[bin as usize % BINS] += i32::from(counted(i));
    }
    let mut total = 0.0;
    let below_and_within = counts.map(|count| {
        total += count as f32;
        (total - count as f32, count as f32)
    });
    for (value, bin) in values.iter_mut().zip(bins) {
        let (below, within) = below_and_within[bin as usize % BINS];
        *value = (below + within * *value) / total.max(1.0);
    }
}

/// Grid-sized noise, evenly spread over 0–255, that can be read a block at a time.
pub struct NoiseTile {
    period: i32,
    /// Each row, and the rows, run one block past the period so that a patch never wraps.
    bytes: Vec<u8>,
}

impl NoiseTile {
    pub fn new(seed: Seed, period: usize, octaves: &[Octave]) -> Self {
        let mut values = field(seed, period, octaves);
        rank(&mut values, |_| true);
        let padded = period + BLOCK as usize;
        let unpadded: Vec<u8> = values.iter().map(|value| floor_of(value * 256.0).min(255) as u8).collect();
        let mut bytes = Vec::with_capacity(padded * padded);
        for row in unpadded.chunks(period).cycle().take(padded) {
            bytes.extend_from_slice(row);
            bytes.extend_from_slice(&row[..BLOCK as usize]);
        }
        Self { period: period as i32, bytes }
    }

    /// The rows of the sixteen by sixteen values from `corner`. Each `layer` is an unrelated part of the noise.
    #[inline(always)]
    pub fn patch<'a>(&'a self, layer: i32, corner: GridPos) -> impl Fn(usize) -> &'a [u8] {
        let x = (corner.x + layer * 71).rem_euclid(self.period);
        let y = (corner.y + layer * 43).rem_euclid(self.period);
        let width = self.period + BLOCK;
        let bytes = &self.bytes[(y * width + x) as usize..];
        move |row| &bytes[row * width as usize..][..BLOCK as usize]
    }
}

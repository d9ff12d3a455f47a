//! Smooth random fields, from `+ - * /` alone so that every system gives the same values.

use super::{BLOCK, GridPos, Seed, Vec2, lerp};

/// A square of gradient noise that tiles, row by row. Each octave is a wavelength and a weight.
pub fn field(seed: Seed, side: usize, octaves: &[(f32, f32)]) -> Vec<f32> {
    let mut values = vec![0.0; side * side];
    let mut random = seed.stream();
    for &(wavelength, weight) in octaves {
        let cells = ((side as f32 / wavelength + 0.5) as usize).clamp(2, side);
        let slopes: Vec<Vec2> = (0..cells * cells)
            .map(|_| Vec2::new(random.jitter(1.0), random.jitter(1.0)).unit() * weight)
            .collect();
        let mut axis = || {
            // The noise is zero on its lattice; a shift keeps the octaves' zeros apart.
            let shift = random.fraction();
            let sample = |i: usize| {
                let along = (i * cells) as f32 / side as f32 + shift;
                let (cell, part) = (along as usize, along - (along as usize) as f32);
                (cell % cells, (cell + 1) % cells, part, part * part * (3.0 - 2.0 * part))
            };
            (0..side).map(sample).collect::<Vec<_>>()
        };
        let (columns, rows, mut lines) = (axis(), axis(), Vec::new());
        let spans: Vec<_> =
            columns.chunk_by(|a, b| a.0 == b.0).map(|span| (span[0].0, span[0].1, span.len())).collect();
        let (across, eased): (Vec<_>, Vec<_>) = columns.iter().map(|column| (column.2, column.3)).unzip();
        for (row, &(north, south, v, ease_v)) in values.chunks_mut(side).zip(&rows) {
            // Along one row, each lattice column is a straight line: its slope and its value at the column.
            let line = |(above, below): (&Vec2, &Vec2)| {
                (lerp(above.x, below.x, ease_v), lerp(above.y * v, below.y * (v - 1.0), ease_v))
            };
            lines.clear();
            lines.extend(slopes[north * cells..][..cells].iter().zip(&slopes[south * cells..]).map(line));
            // Between two lattice columns the lines stay the same, so the compiler does several values at once.
            let mut start = 0;
            for &(west, east, length) in &spans {
                let (west, east) = (lines[west], lines[east]);
                for ((value, u), &ease_u) in
                    row[start..][..length].iter_mut().zip(&across[start..]).zip(&eased[start..])
                {
                    *value += lerp(west.0 * u + west.1, east.0 * (u - 1.0) + east.1, ease_u);
                }
                start += length;
            }
        }
    }
    values
}

/// Replaces each value by the share of `counted` values below it, so that a threshold is a share of area.
pub fn rank(values: &mut [f32], counted: impl Fn(usize) -> bool) {
    const BINS: usize = 2048;
    let (low, high) = values.iter().fold((f32::MAX, f32::MIN), |(low, high), &v| (low.min(v), high.max(v)));
    let scale = (BINS - 1) as f32 / (high - low).max(1e-6);
    let mut below = vec![0.0_f32; BINS + 1];
    for (i, value) in values.iter().enumerate() {
        if counted(i) {
            below[((value - low) * scale) as u16 as usize + 1] += 1.0;
        }
    }
    for bin in 1..=BINS {
        below[bin] += below[bin - 1];
    }
    let total = below[BINS].max(1.0);
    for value in values {
        let place = (*value - low) * scale;
        let bin = place as u16;
        *value = lerp(below[usize::from(bin)], below[usize::from(bin) + 1], place - f32::from(bin)) / total;
    }
}

/// Grid-sized noise, evenly spread over 0–255, that can be read a block at a time.
pub struct NoiseTile {
    period: i32,
    /// Each row, and the rows, run one block past the period so that a patch never wraps.
    bytes: Vec<u8>,
}

impl NoiseTile {
    pub fn new(seed: Seed, period: usize, octaves: &[(f32, f32)]) -> Self {
        let mut values = field(seed, period, octaves);
        rank(&mut values, |_| true);
        let padded = period + BLOCK as usize;
        let unpadded: Vec<u8> = values.iter().map(|value| (value * 256.0) as u8).collect();
        let mut bytes = Vec::with_capacity(padded * padded);
        for row in unpadded.chunks(period).cycle().take(padded) {
            bytes.extend_from_slice(row);
            bytes.extend_from_slice(&row[..BLOCK as usize]);
        }
        Self { period: period as i32, bytes }
    }

    /// The sixteen values from `start` eastward. Each `layer` is an unrelated part of the noise.
    #[inline(always)]
    pub fn row(&self, layer: i32, start: GridPos) -> &[u8] {
        let x = (start.x + layer * 71).rem_euclid(self.period);
        let y = (start.y + layer * 43).rem_euclid(self.period);
        &self.bytes[(y * (self.period + BLOCK) + x) as usize..][..BLOCK as usize]
    }
}

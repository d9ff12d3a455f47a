//! Smooth random fields, from `+ - * /` alone so that every system gives the same values.

use super::{BLOCK, GridPos, Seed, Vec2, floor_of, lerp};

/// A square of gradient noise that tiles, row by row. Each octave is a wavelength and a weight.
pub fn field(seed: Seed, side: usize, octaves: &[(f32, f32)]) -> Vec<f32> {
    const LANES: usize = 8;
    let (mut values, mut octave) = (vec![0.0; side * side], vec![0.0; side + LANES]);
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
        let (across, eased): (Vec<_>, Vec<_>) =
            columns.iter().map(|column| (column.2, column.3)).chain([(0.0, 0.0); LANES]).unzip();
        for (row, &(north, south, v, ease_v)) in values.chunks_mut(side).zip(&rows) {
            // Along one row, each lattice column is a straight line: its slope and its value at the column.
            let line = |(above, below): (&Vec2, &Vec2)| {
                (lerp(above.x, below.x, ease_v), lerp(above.y * v, below.y * (v - 1.0), ease_v))
            };
            lines.clear();
            lines.extend(slopes[north * cells..][..cells].iter().zip(&slopes[south * cells..]).map(line));
            // Between two lattice columns the lines stay the same, so several values are done at once. What runs past
            // the end of a span is overwritten by the next.
            let mut start = 0;
            for &(west, east, length) in &spans {
                let (west, east, end) = (lines[west], lines[east], start + length);
                while start < end {
                    let (u, ease_u) = (&across[start..start + LANES], &eased[start..start + LANES]);
                    let value =
                        |i: usize| lerp(west.0 * u[i] + west.1, east.0 * (u[i] - 1.0) + east.1, ease_u[i]);
                    octave[start..start + LANES].copy_from_slice(&std::array::from_fn::<_, LANES, _>(value));
                    start += LANES;
                }
                start = end;
            }
            row.iter_mut().zip(&octave).for_each(|(value, part)| *value += part);
        }
    }
    values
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
    pub fn new(seed: Seed, period: usize, octaves: &[(f32, f32)]) -> Self {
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

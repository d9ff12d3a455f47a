//! Field of view by shadow casting. An obstacle is a diamond inside its grid, so the eye slips between
//! trunks that touch only at a corner.

use super::{Dir, GridPos, floor_of};

/// Part of one row that the eye can still see, between two slopes from straight ahead.
struct Wedge {
    depth: i32,
    low: f32,
    high: f32,
}

/// Calls `look` on every grid in line of sight within `radius`, some more than once. It answers whether
/// that grid blocks the view.
#[inline]
pub fn cast(eye: GridPos, radius: i32, mut look: impl FnMut(GridPos) -> bool) {
    look(eye);
    let mut wedges = Vec::with_capacity(64);
    for (ahead, across) in [(Dir::N, Dir::E), (Dir::S, Dir::E), (Dir::E, Dir::S), (Dir::W, Dir::S)] {
        let (ahead_x, ahead_y) = ahead.delta();
        let (across_x, across_y) = across.delta();
        wedges.push(Wedge { depth: 1, low: -1.0, high: 1.0 });
        while let Some(Wedge { depth, mut low, high }) = wedges.pop() {
            if depth > radius {
                continue;
            }
            let reach = ((radius * radius + radius - depth * depth) as f32).sqrt() as i32;
            let first = floor_of(low * depth as f32 + 0.5001).max(-reach);
            let last = floor_of(high * depth as f32 + 0.4999).min(reach);
            let row = eye.offset(ahead_x * depth, ahead_y * depth);
            for side in first..last + 1 {
                if look(row.offset(across_x * side, across_y * side)) {
                    let shadow_from = (side as f32 - 0.5) / depth as f32;
                    if shadow_from > low {
                        wedges.push(Wedge { depth: depth + 1, low, high: shadow_from });
                    }
                    low = (side as f32 + 0.5) / depth as f32;
                }
            }
            if low < high {
                wedges.push(Wedge { depth: depth + 1, low, high });
            }
        }
    }
}

/// The straight lines of `length` grids that start beside `from` and pass through `through`, the truest first.
pub fn lines(from: GridPos, through: GridPos, length: i32) -> impl Iterator<Item = Vec<GridPos>> {
    let steps = from.steps_to(through);
    [50, 75, 25, 99, 1].into_iter().filter(move |_| steps > 0).map(move |bias| {
        let along = |whole: i32, step: i32| {
            whole.signum() * ((whole.abs() * step * 100 + bias * steps) / (steps * 100))
        };
        (1..=length)
            .map(|step| from.offset(along(through.x - from.x, step), along(through.y - from.y, step)))
            .collect()
    })
}

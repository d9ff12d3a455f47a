//! Field of view by shadow casting. An obstacle is a diamond inside its grid, so the eye slips between
//! trunks that touch only at a corner.

use super::GridPos;

/// Calls `look` on every grid in line of sight within `radius`, some more than once. It answers whether
/// that grid blocks the view.
pub fn cast(eye: GridPos, radius: i32, mut look: impl FnMut(GridPos) -> bool) {
    look(eye);
    let mut wedges = Vec::new();
    for (ahead, across) in [((0, -1), (1, 0)), ((0, 1), (1, 0)), ((1, 0), (0, 1)), ((-1, 0), (0, 1))] {
        wedges.push((1, -1.0_f32, 1.0_f32));
        while let Some((depth, mut low, high)) = wedges.pop() {
            if depth > radius {
                continue;
            }
            let reach = ((radius * radius + radius - depth * depth) as f32).sqrt() as i32;
            let first = ((low * depth as f32 + 0.5001).floor() as i32).max(-reach);
            let last = ((high * depth as f32 + 0.4999).floor() as i32).min(reach);
            let row = eye.offset(ahead.0 * depth, ahead.1 * depth);
            for side in first..=last {
                if look(row.offset(across.0 * side, across.1 * side)) {
                    let shadow_from = (side as f32 - 0.5) / depth as f32;
                    if shadow_from > low {
                        wedges.push((depth + 1, low, shadow_from));
                    }
                    low = (side as f32 + 0.5) / depth as f32;
                }
            }
            if low < high {
                wedges.push((depth + 1, low, high));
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

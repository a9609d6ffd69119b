//! Starts for rules with a range. A scatter has about the same count everywhere, and dies or
//! floods. An egg with a hollow off its centre has a front and a back, as their spaceships do.
//! A seed's starts may never change, so neither may anything here.

use std::array;

use rand::{Rng, rngs::Xoshiro256PlusPlus};

use crate::life::{ALIVE, Cell};

/// In 3D, a larger egg would take seconds to follow.
const LARGEST_DEEP_RADIUS: f64 = 24.0;

pub(super) fn fill(
    range: u32,
    is_flat: bool,
    random: &mut Xoshiro256PlusPlus,
    cells: &mut Vec<Cell>,
) {
    let mut between = |from: f64, to: f64| {
        from + (to - from) * (random.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    };
    let radius = f64::from(range) * between(0.75, 1.45);
    let radius = if is_flat { radius } else { radius.min(LARGEST_DEEP_RADIUS) };
    let [long, wide, other] = [(); 3].map(|()| radius * between(0.8, 1.2));
    let outer = [long, wide, if between(0.0, 1.0) < 0.7 { wide } else { other }];
    let hollow = between(0.35, 0.8);
    let inner = [hollow * between(0.75, 1.2), hollow, hollow];
    let off = radius * between(0.05, 0.45);
    let shift = match between(0.0, 1.0) {
        ..0.6 => [off, 0.0, 0.0],
        ..0.85 => [off, off, 0.0],
        _ => [off, off, if is_flat { 0.0 } else { off }],
    };
    let half = if between(0.0, 1.0) < 0.5 { 0.5 } else { 0.0 };
    let centre = [between(0.0, 1.0), half, if is_flat { 0.0 } else { half }];
    let reach = (radius * 1.2) as i32 + 2;
    let depth = if is_flat { 0 } else { reach };
    for z in -depth..=depth {
        for (y, x) in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (y, x))) {
            let at = [x, y, z];
            let is_inside = |shift: [f64; 3], scale: [f64; 3]| {
                let along: [f64; 3] = array::from_fn(|i| {
                    (f64::from(at[i]) - centre[i] - shift[i]) / (outer[i] * scale[i])
                });
                along.iter().map(|part| part * part).sum::<f64>() <= 1.0
            };
            if is_inside([0.0; 3], [1.0; 3]) && !is_inside(shift, inner) {
                cells.push(Cell { at, state: ALIVE });
            }
        }
    }
}

//! A time stack as round struts, each from a cell down to what it came from.
//!
//! A survivor stands on itself, and a newborn on its nearest parent, which lies within one cell.
//! Every level cut through a strut is a disc, so nothing overhangs by more than the strut leans.
//! Struts only fork on the way up. Where two met, a slicer would put support under the arch.
//!
//! ```text
//!    ●   ●   ●     generation n + 1
//!     ╲  │   │
//!        ●   ●     generation n
//! ```

use std::ops::Range;

use super::{
    layer::PrintLayer,
    sampled::{Field, SliceDraft},
};

const DENSITY: i32 = 4;
/// In pitches.
const LEAST_WIDTH: f64 = 0.8;
/// The share of a round strut's width that its facets keep.
const FACETED: f64 = 0.85;
const NEAREST_FIRST: [[i32; 2]; 9] =
    [[0, 0], [-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [-1, 1], [1, -1], [1, 1]];

pub(super) struct Struts<'a> {
    layers: &'a [PrintLayer],
    /// In samples.
    radius: f32,
    /// The layer height in pitches.
    stretch: f32,
    /// The width across the strut that leans most.
    pub thinnest: f64,
}

impl<'a> Struts<'a> {
    pub fn new(layers: &'a [PrintLayer], [pitch, layer_height]: [f64; 2], neck: f64) -> Self {
        let narrowing =
            FACETED * layer_height / layer_height.hypot(pitch * std::f64::consts::SQRT_2);
        let width = (neck / narrowing / pitch).clamp(LEAST_WIDTH, 2.0);
        Self {
            layers,
            radius: (width / 2.0) as f32 * DENSITY as f32,
            stretch: (layer_height / pitch) as f32,
            thinnest: width * pitch * narrowing,
        }
    }

    /// The step from a cell to the nearest one below it.
    fn foot(below: &PrintLayer, [y, x]: [i32; 2]) -> Option<[i32; 2]> {
        NEAREST_FIRST.into_iter().find(|step| below.contains([y + step[0], x + step[1]]))
    }
}

impl Field for Struts<'_> {
    fn density(&self) -> i32 {
        DENSITY
    }

    fn slices(&self) -> Range<i32> {
        -DENSITY / 2..self.layers.len() as i32 * DENSITY
    }

    fn draw(&self, slice: i32, sheet: &mut SliceDraft) {
        sheet.values.fill(-2.0);
        let level = slice.div_euclid(DENSITY);
        let risen = slice.rem_euclid(DENSITY);
        let left = DENSITY - risen;
        let mut disc = |place: [i32; 2], radius: f32, height: f32| {
            sheet.around(place, self.radius as i32 + 2, |value, [y, x]| {
                *value = value.max(radius - ((y * y + x * x) as f32 + height * height).sqrt());
            });
        };
        let below = &self.layers[level.max(0) as usize];
        for cell in below.cells().filter(|_| level >= 0) {
            // A dome, which ends the strut if nothing grows from it.
            disc(cell.map(|at| at * DENSITY), self.radius, risen as f32 * self.stretch);
        }
        for cell in self.layers.get((level + 1) as usize).into_iter().flat_map(PrintLayer::cells) {
            match Self::foot(below, cell) {
                Some(step) => {
                    disc([0, 1].map(|i| cell[i] * DENSITY + step[i] * left), self.radius, 0.0)
                }
                // A cell that came from nowhere ends in a point.
                None => disc(cell.map(|at| at * DENSITY), self.radius - left as f32, 0.0),
            }
        }
    }
}

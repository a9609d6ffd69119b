//! A rounded skin: the cells blurred by a quadratic B-spline, with a rod through each diagonal
//! joint, which the blur alone would pinch off.

use std::ops::Range;

use super::{
    layer::PrintLayer,
    sampled::{Field, SliceDraft},
};

const DENSITY: i32 = 3;
/// How much of the blur is inside. A lone cell peaks at 0.42.
const THRESHOLD: f32 = 0.32;
/// In cells.
const LEAST_WIDTH: f64 = 0.7;
/// The share of a round rod's width that its facets keep.
const FACETED: f64 = 0.8;
/// How fast the blur falls off at the skin, for each cell outward.
const SLOPE: f32 = 0.6;
/// How far a rod flares where it meets the skin.
const FILLET: f32 = 0.12;

/// From a cell's Y and X, by a step in Y, X and level.
type Rod = ([i32; 2], [i32; 3]);

pub(super) struct Smooth<'a> {
    layers: &'a [PrintLayer],
    /// By the level of their lower end.
    rods: Vec<Vec<Rod>>,
    /// In cells.
    radius: f32,
    pub thinnest: f64,
}

/// The joints between cells that touch only at an edge or a corner, with no cell between.
fn rods(layers: &[PrintLayer], level: usize) -> Vec<Rod> {
    let steps = (0..27).map(|i| [i / 3 % 3 - 1, i % 3 - 1, i / 9 - 1]).skip(14);
    let diagonals: Vec<[i32; 3]> =
        steps.filter(|step| step.iter().filter(|&&by| by != 0).count() > 1).collect();
    let mut rods = Vec::new();
    for [y, x] in layers[level].cells() {
        let lives = |[dy, dx, rise]: [i32; 3]| {
            layers.get(level + rise as usize).is_some_and(|layer| layer.contains([y + dy, x + dx]))
        };
        for &step in diagonals.iter().filter(|&&step| lives(step)) {
            let between = (1..7).map(|axes| [0, 1, 2].map(|axis| step[axis] * (axes >> axis & 1)));
            if !between.filter(|&part| part != step && part != [0; 3]).any(lives) {
                rods.push(([y, x], step));
            }
        }
    }
    rods
}

fn spline(samples: i32) -> f32 {
    match samples.abs() as f32 / DENSITY as f32 {
        near @ ..0.5 => 0.75 - near * near,
        far => (1.5 - far).max(0.0).powi(2) / 2.0,
    }
}

/// The levels whose cells reach a slice.
fn near(slice: i32, levels: usize) -> impl Iterator<Item = i32> {
    let nearest = (slice + DENSITY / 2).div_euclid(DENSITY);
    (nearest - 1).max(0)..(nearest + 2).min(levels as i32)
}

/// Adds the blur of some cells to a sheet.
pub(super) fn blur(layers: &[PrintLayer], slice: i32, sheet: &mut SliceDraft) {
    const REACH: i32 = DENSITY * 3 / 2;
    let weights: Vec<f32> = (-REACH..=REACH).map(spline).collect();
    for level in near(slice, layers.len()) {
        let weight = spline(slice - level * DENSITY);
        for cell in layers[level as usize].cells() {
            sheet.around(cell.map(|at| at * DENSITY), REACH, |value, [y, x]| {
                *value += weight * weights[(y + REACH) as usize] * weights[(x + REACH) as usize];
            });
        }
    }
}

impl<'a> Smooth<'a> {
    /// `step` is the least distance between two cells.
    pub fn new(layers: &'a [PrintLayer], step: f64, neck: f64) -> Self {
        let width = (neck / FACETED / step).max(LEAST_WIDTH);
        Self {
            layers,
            rods: (0..layers.len()).map(|level| rods(layers, level)).collect(),
            radius: width as f32 / 2.0,
            thinnest: width * step * FACETED,
        }
    }
}

impl Field for Smooth<'_> {
    fn density(&self) -> i32 {
        DENSITY
    }

    /// The lowest cells are cut flat, to stand on.
    fn slices(&self) -> Range<i32> {
        -1..self.layers.len() as i32 * DENSITY + 1
    }

    fn draw(&self, slice: i32, sheet: &mut SliceDraft) {
        sheet.values.fill(-THRESHOLD);
        blur(self.layers, slice, sheet);
        for level in near(slice, self.layers.len()) {
            for &(cell, step) in &self.rods[level as usize] {
                let step = step.map(|by| by as f32);
                let length_squared: f32 = step.iter().map(|by| by * by).sum();
                sheet.around(cell.map(|at| at * DENSITY), 2 * DENSITY, |value, [y, x]| {
                    let from = [y, x, slice - level * DENSITY]
                        .map(|samples| samples as f32 / DENSITY as f32);
                    let along = ((0..3).map(|i| from[i] * step[i]).sum::<f32>() / length_squared)
                        .clamp(0.0, 1.0);
                    let distance =
                        (0..3).map(|i| (from[i] - along * step[i]).powi(2)).sum::<f32>().sqrt();
                    let rod = (self.radius - distance) * SLOPE;
                    let blend = (FILLET - (rod - *value).abs()).max(0.0);
                    *value = value.max(rod) + blend * blend / (4.0 * FILLET);
                });
            }
        }
    }
}

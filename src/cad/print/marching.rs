//! Marching cubes: the surface on which a field of samples passes zero.
//!
//! A cube's corners are numbered `x + 2y + 4z`. On each of its faces the surface cuts off the
//! corners that are outside, one stretch at a time. The cube across that face cuts it alike, so the
//! loops of all cubes close into a manifold, in which samples that share an edge are joined.

use std::{array, sync::LazyLock};

use super::Emit;
use crate::formats::WriteError;

/// Counter-clockwise from outside the cube.
const FACES: [[usize; 4]; 6] =
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
/// The surface keeps this share of a step from a sample, so that no triangle shrinks to nothing.
const CLEARANCE: f32 = 0.03;

/// An edge of the cube, as its lower and its higher corner.
type Edge = [usize; 2];

/// For each set of corners that are inside, the edges that each loop of the surface crosses.
static LOOPS: LazyLock<[Vec<Vec<Edge>>; 256]> = LazyLock::new(|| array::from_fn(loops));

fn loops(inside: usize) -> Vec<Vec<Edge>> {
    let mut cuts: Vec<[Edge; 2]> = Vec::new();
    for face in FACES {
        let is_inside = |i: usize| inside >> face[i % 4] & 1 == 1;
        let edge =
            |i: usize| [usize::min, usize::max].map(|pick| pick(face[i % 4], face[(i + 1) % 4]));
        for leaves in (0..4).filter(|&i| is_inside(i) && !is_inside(i + 1)) {
            let enters = (leaves + 1..).find(|&i| is_inside(i + 1)).unwrap_or(leaves);
            cuts.push([edge(enters), edge(leaves)]);
        }
    }
    let mut loops = Vec::new();
    while let Some([first, mut next]) = cuts.pop() {
        let mut edges = vec![first];
        while let Some(cut) = cuts.iter().position(|cut| cut[0] == next) {
            edges.push(next);
            next = cuts.swap_remove(cut)[1];
        }
        loops.push(edges);
    }
    loops
}

/// The samples at one height, row by row. They are positive inside, and negative all round the rim.
pub(super) struct SampleSlice {
    pub height: f64,
    pub values: Vec<f32>,
}

/// Where the samples of every slice lie.
#[derive(Clone, Copy)]
pub(super) struct SampleLattice {
    /// The Y and X of the first sample, in steps.
    pub first: [i32; 2],
    pub rows: usize,
    pub columns: usize,
    pub step: f64,
}

impl SampleLattice {
    /// Emits the surface between two slices. Between slices that nearly touch it is a flat lid.
    pub fn march(&self, slices: [&SampleSlice; 2], emit: &mut Emit) -> Result<(), WriteError> {
        for row in 0..self.rows - 1 {
            let rows: [&[f32]; 4] = array::from_fn(|i| {
                &slices[i / 2].values[(row + i % 2) * self.columns..][..self.columns]
            });
            let side = |column: usize| {
                (0..4).map(|i| usize::from(rows[i][column] > 0.0) << (2 * i)).sum::<usize>()
            };
            let mut near = 0;
            for column in 0..self.columns - 1 {
                let far = side(column + 1);
                let inside = std::mem::replace(&mut near, far) | far << 1;
                if inside == 0 || inside == 255 {
                    continue;
                }
                let crossing = |&[low, high]: &Edge| {
                    let [from, to] =
                        [low, high].map(|corner| rows[corner >> 1][column + (corner & 1)]);
                    let share = f64::from((from / (from - to)).clamp(CLEARANCE, 1.0 - CLEARANCE));
                    let along = |axis: usize| {
                        if low ^ high == 1 << axis { share } else { (low >> axis & 1) as f64 }
                    };
                    let rise = slices[1].height - slices[0].height;
                    let height = match low ^ high {
                        4 if rise < self.step / 16.0 => slices[0].height + rise / 2.0,
                        4 => slices[0].height + rise * share,
                        _ => slices[low >> 2].height,
                    };
                    let x = f64::from(self.first[1] + column as i32) + along(0);
                    let y = f64::from(self.first[0] + row as i32) + along(1);
                    [x * self.step, y * self.step, height].map(|value| value as f32)
                };
                for edges in &LOOPS[inside] {
                    let mut corners = [[0.0; 3]; 12];
                    corners
                        .iter_mut()
                        .zip(edges)
                        .for_each(|(corner, edge)| *corner = crossing(edge));
                    fill(&corners[..edges.len()], emit)?;
                }
            }
        }
        Ok(())
    }
}

/// A long loop may cross a face twice, so a diagonal of it could be another cube's too.
fn fill(corners: &[[f32; 3]], emit: &mut Emit) -> Result<(), WriteError> {
    let count = corners.len();
    if count <= 5 {
        return (2..count).try_for_each(|i| emit([corners[0], corners[i - 1], corners[i]]));
    }
    let middle = array::from_fn(|axis| {
        corners.iter().map(|corner| corner[axis]).sum::<f32>() / count as f32
    });
    (0..count).try_for_each(|i| emit([middle, corners[i], corners[(i + 1) % count]]))
}

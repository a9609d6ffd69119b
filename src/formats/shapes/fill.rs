//! Which cells have their centres inside a mesh.
//!
//! A line runs through each row of centres, along each of the three axes. It counts up where it
//! enters the mesh and down where it leaves, so parts may touch and overlap. A line that does not
//! end at zero has met a hole or a face that looks the wrong way, and its vote counts for little.
//!
//! ```text
//!        ┌───────┐
//!        │   ┌───┼───┐
//!   ──0──┼─1─┼─2─┼─1─┼──0──►
//!        └───┼───┘   │
//!            └───────┘
//! ```

use super::Mesh;
use crate::{
    formats::error::{ReadError, ReadResult},
    sets::Sets,
};

/// Centres are moved by this much, so that a face through them has a side.
const NUDGE: [f64; 3] = [0.001_13, 0.001_71, 0.001_37];
const MOST_CROSSINGS: f64 = 2e9;

// Votes. One sound line that is inside outweighs one that is outside, but not two.
const SURELY_IN: u8 = 10;
const PROBABLY_IN: u8 = 5;
const PROBABLY_OUT: u8 = 3;
const UNKNOWN: u8 = 4;
const SURELY_OUT: u8 = 0;
const TO_BE_IN: u8 = 3 * UNKNOWN + 1;

pub(super) struct Filling {
    /// One more than the cells on each axis, so that every line ends outside.
    sides: [usize; 3],
    votes: Vec<u8>,
    /// The connected pieces of the mesh that hold no centre.
    pub empty_pieces: usize,
    pub has_holes: bool,
}

/// Calls `meet` with the first centre behind the triangle on each line along `axis` through it.
/// Both triangles at an edge work it out alike, so no line slips between them or meets both.
fn crossings(triangle: [[f64; 3]; 3], axis: usize, mut meet: impl FnMut([usize; 3], i8)) {
    let [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    let normal = normal(triangle);
    let mut sorted = triangle;
    sorted.sort_by(|a, b| a[v].total_cmp(&b[v]));
    let [low, middle, high] = sorted;
    let depths = triangle.map(|corner| corner[axis]);
    let [near, far] = [f64::min, f64::max].map(|pick| pick(pick(depths[0], depths[1]), depths[2]));
    for row in low[v].ceil() as usize..high[v].ceil() as usize {
        let at = row as f64;
        let on = |a: [f64; 3], b: [f64; 3]| a[u] + (b[u] - a[u]) * ((at - a[v]) / (b[v] - a[v]));
        let ends = [on(low, high), if at < middle[v] { on(low, middle) } else { on(middle, high) }];
        for column in ends[0].min(ends[1]).ceil() as usize..ends[0].max(ends[1]).ceil() as usize {
            let rise = normal[u] * (column as f64 - low[u]) + normal[v] * (at - low[v]);
            let mut cell = [0; 3];
            cell[axis] = (low[axis] - rise / normal[axis]).max(near).min(far).ceil() as usize;
            cell[u] = column;
            cell[v] = row;
            meet(cell, if normal[axis] < 0.0 { 1 } else { -1 });
        }
    }
}

/// Twice the area long.
fn normal([a, b, c]: [[f64; 3]; 3]) -> [f64; 3] {
    let side = |to: [f64; 3]| [0, 1, 2].map(|axis| to[axis] - a[axis]);
    glam::DVec3::from_array(side(b)).cross(side(c).into()).into()
}

fn vote(winding: i8, at_end: i8) -> u8 {
    match (at_end, winding) {
        (0, 0) => SURELY_OUT,
        (0, _) => SURELY_IN,
        _ if at_end % 2 != 0 => UNKNOWN,
        _ if winding % 2 != 0 => PROBABLY_IN,
        _ => PROBABLY_OUT,
    }
}

impl Filling {
    /// The mesh is welded and counts in cells, and reaches no centre outside the `cells` from 0.
    pub fn of(mesh: &Mesh, cells: [usize; 3]) -> ReadResult<Self> {
        let corners = |triangle: &[u32; 3]| {
            triangle.map(|corner| {
                [0, 1, 2].map(|axis| mesh.corners[corner as usize][axis] - NUDGE[axis])
            })
        };
        let work = |[a, b, c]: [[f64; 3]; 3]| -> f64 {
            let normal = normal([a, b, c]);
            (0..3).map(|i| normal[i].abs() / 2.0 + (a[i] - b[i]).abs() + (a[i] - c[i]).abs()).sum()
        };
        if mesh.triangles.iter().map(corners).map(work).sum::<f64>() > MOST_CROSSINGS {
            return Err(ReadError::new(
                "it is too large: the limit for a mesh's area is 2,000,000,000 cell faces",
            ));
        }
        let mut pieces = Sets::new(mesh.corners.len());
        for &[a, b, c] in &mesh.triangles {
            pieces.join(a as usize, b as usize);
            pieces.join(a as usize, c as usize);
        }
        let sides = cells.map(|cells| cells + 1);
        let mut filling = Self {
            sides,
            votes: vec![0; sides.iter().product()],
            empty_pieces: 0,
            has_holes: false,
        };
        // A closed piece's crossings, each times its depth, add up to the centres that it holds.
        let mut held = vec![[0_i64; 3]; mesh.corners.len()];
        let mut windings = vec![0_i8; filling.votes.len()];
        for axis in 0..3 {
            windings.fill(0);
            for triangle in &mesh.triangles {
                let held = &mut held[pieces.find(triangle[0] as usize)][axis];
                crossings(corners(triangle), axis, |cell, sign| {
                    let winding =
                        &mut windings[filling.index([0, 1, 2].map(|i| cell[i].min(cells[i])))];
                    *winding = winding.wrapping_add(sign);
                    *held += i64::from(sign) * cell[axis] as i64;
                });
            }
            filling.count_votes(&mut windings, axis);
        }
        let is_empty = |held: &[i64; 3]| held.iter().filter(|&&centres| centres != 0).count() < 2;
        filling.empty_pieces = (0..held.len())
            .filter(|&corner| pieces.find(corner) == corner && is_empty(&held[corner]))
            .count();
        Ok(filling)
    }

    fn index(&self, [x, y, z]: [usize; 3]) -> usize {
        (z * self.sides[1] + y) * self.sides[0] + x
    }

    fn count_votes(&mut self, crossings: &mut [i8], axis: usize) {
        let stride: usize = self.sides[..axis].iter().product();
        let block = stride * self.sides[axis];
        for (windings, votes) in crossings.chunks_mut(block).zip(self.votes.chunks_mut(block)) {
            for index in stride..block {
                windings[index] = windings[index].wrapping_add(windings[index - stride]);
            }
            let ends = &windings[block - stride..];
            self.has_holes |= ends.iter().any(|&end| end != 0);
            for ((votes, &winding), &end) in
                votes.iter_mut().zip(&*windings).zip(ends.iter().cycle())
            {
                *votes += vote(winding, end);
            }
        }
    }

    /// The first cell and the length of each run of live cells along X.
    pub fn runs(&self) -> impl Iterator<Item = ([i64; 3], i64)> + '_ {
        let [width, height, _] = self.sides;
        self.votes.chunks(width).enumerate().flat_map(move |(row, votes)| {
            let mut x = 0;
            votes.chunk_by(|a, b| (*a >= TO_BE_IN) == (*b >= TO_BE_IN)).filter_map(move |run| {
                let first = [x, row % height, row / height].map(|value| value as i64);
                x += run.len();
                (run[0] >= TO_BE_IN).then_some((first, run.len() as i64))
            })
        })
    }
}

//! Triangles or points, as any CAD format gives them.

use std::array;

use rayon::slice::ParallelSliceMut;

use crate::formats::{
    Up,
    error::{ReadError, ReadResult},
};

/// The most triangles, and the most corners, that one file may hold.
const MOST_ITEMS: usize = 1 << 25;

pub(super) fn check_count(count: usize) -> ReadResult<()> {
    match count > MOST_ITEMS {
        true => Err(ReadError::new("it is too large: the limit is 33,554,432 triangles or points")),
        false => Ok(()),
    }
}

#[derive(Default)]
pub(crate) struct Mesh {
    pub corners: Vec<[f64; 3]>,
    /// Counter-clockwise from outside, in a tidy file.
    pub triangles: Vec<[u32; 3]>,
    /// The axis that is up, if the format settles that.
    pub up: Option<Up>,
    pub notes: Vec<String>,
    /// Those that voxlife wrote, with its legend among them.
    pub comments: Vec<String>,
    /// The generation that was taken from a file of a run.
    pub generation: Option<u64>,
    /// Whether it is one of several generations, which in a time stack lies at a height of its own.
    pub may_be_stack_layer: bool,
    /// The lowest level that holds cells. What lies below is a print's base.
    pub floor: Option<u32>,
}

impl Mesh {
    /// Adds a polygon as a fan. Where that overshoots a hollow outline, its triangles cancel.
    pub(super) fn add_polygon(&mut self, corners: &[u32]) {
        self.triangles.extend((2..corners.len()).map(|i| [corners[0], corners[i - 1], corners[i]]));
    }

    pub(super) fn check(&self) -> ReadResult<()> {
        check_count(self.triangles.len().max(self.corners.len()))?;
        if !self.corners.as_flattened().iter().all(|value| value.is_finite()) {
            return Err(ReadError::new("it is damaged: a coordinate is not a number"));
        }
        match self.triangles.as_flattened().iter().max() {
            Some(&last) if last as usize >= self.corners.len() => Err(ReadError::new(format!(
                "it is damaged: a face names vertex {last}, and there are only {}",
                self.corners.len()
            ))),
            _ => Ok(()),
        }
    }

    pub fn bounds(&self) -> Option<[[f64; 3]; 2]> {
        self.corners.iter().map(|&corner| [corner; 2]).reduce(|[min, max], [corner, _]| {
            [array::from_fn(|i| min[i].min(corner[i])), array::from_fn(|i| max[i].max(corner[i]))]
        })
    }

    /// The same triangles, with one corner for each place that they use.
    pub(super) fn welded(mut self) -> Self {
        let mut places = vec![None; self.corners.len()];
        self.triangles.as_flattened().iter().for_each(|&corner| places[corner as usize] = Some(0));
        let used = (0..self.corners.len()).filter(|&corner| places[corner].is_some());
        // Adding zero makes -0 the same as 0.
        let mut used: Vec<_> = used
            .map(|corner| (self.corners[corner].map(|value| (value + 0.0).to_bits()), corner))
            .collect();
        used.par_sort_unstable();
        self.corners.clear();
        for same in used.chunk_by(|a, b| a.0 == b.0) {
            same.iter().for_each(|&(_, corner)| places[corner] = Some(self.corners.len() as u32));
            self.corners.push(same[0].0.map(f64::from_bits));
        }
        for corner in self.triangles.as_flattened_mut() {
            *corner = places[*corner as usize].unwrap_or_default();
        }
        self
    }
}

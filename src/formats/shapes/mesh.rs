//! Triangles or points, as any CAD format gives them.

use std::array;

use glam::DVec3;
use rayon::slice::ParallelSliceMut;

use crate::formats::{
    Up,
    error::{ReadError, ReadResult},
};

/// The most triangles, and the most corners, that one file may hold.
const MOST_ITEMS: usize = 1 << 25;

pub(super) fn check_count(count: usize) -> ReadResult<()> {
    if count > MOST_ITEMS {
        Err(ReadError::new("it is too large: the limit is 33,554,432 triangles or points"))
    } else {
        Ok(())
    }
}

/// The next three words as numbers, with a decimal point or comma.
pub(super) fn three_numbers<'a>(words: impl Iterator<Item = &'a str>) -> Option<[f64; 3]> {
    let mut numbers =
        words.map(|word| word.parse().or_else(|_| word.replace(',', ".").parse()).ok());
    Some([numbers.next()??, numbers.next()??, numbers.next()??])
}

/// What a CAD file holds, in its own units.
#[derive(Clone)]
pub(super) enum CadContent {
    /// With no triangles, its corners are points.
    Mesh(Mesh),
    /// Points as the rows of a table, each on the line that it has in the file, and their usual up.
    Rows(String, Option<Up>),
}

#[derive(Clone, Default)]
pub(crate) struct Mesh {
    pub corners: Vec<[f64; 3]>,
    /// Counter-clockwise from outside, in a tidy file.
    pub triangles: Vec<[u32; 3]>,
    /// The axis that is up, if the format settles that.
    pub up: Option<Up>,
    /// The axis that is up in the program that wrote it, unless that was told otherwise.
    pub usual_up: Option<Up>,
    pub unit: Option<crate::life::Unit>,
    pub cutters: Vec<Cutter>,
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

/// A slicer's negative volume.
#[derive(Clone)]
pub(crate) struct Cutter {
    pub mesh: Mesh,
    /// The box round its own object. It cuts no other.
    pub reach: [[f64; 3]; 2],
}

impl Mesh {
    pub(super) fn move_corners(&mut self, moved: &impl Fn([f64; 3]) -> [f64; 3]) {
        for corner in &mut self.corners {
            *corner = moved(*corner);
        }
        for cutter in &mut self.cutters {
            cutter.mesh.move_corners(moved);
            cutter.reach = cutter.reach.map(moved);
        }
    }
    pub(super) fn add_polygon(&mut self, corners: &[u32]) {
        // An outline that goes round several times is one face.
        let lap = corners.iter().skip(1).position(|corner| *corner == corners[0]).map(|at| at + 1);
        let corners = &corners
            [..lap.filter(|&lap| corners.starts_with(&corners[lap..])).unwrap_or(corners.len())];
        match self.ears(corners) {
            Some(ears) => self.triangles.extend(ears),
            None => self.add_fan(corners),
        }
    }

    pub(super) fn add_fan(&mut self, corners: &[u32]) {
        self.triangles.extend((2..corners.len()).map(|i| [corners[0], corners[i - 1], corners[i]]));
    }

    pub(super) fn add_strip(&mut self, corners: &[u32]) {
        let triangle = |i: usize| [corners[i - 2], corners[i - 1 + i % 2], corners[i - i % 2]];
        self.triangles.extend((2..corners.len()).map(triangle));
    }

    /// The triangles of a polygon whose fan would overshoot its outline.
    fn ears(&self, corners: &[u32]) -> Option<Vec<[u32; 3]>> {
        let place = |&corner: &u32| self.corners.get(corner as usize).map(|&at| DVec3::from(at));
        let first = place(corners.first().filter(|_| (4..=1 << 16).contains(&corners.len()))?)?;
        let arms: Vec<DVec3> =
            corners.iter().map(|corner| Some(place(corner)? - first)).collect::<Option<_>>()?;
        let blades = || arms.windows(2).map(|pair| pair[0].cross(pair[1]));
        let normal = blades().sum::<DVec3>().try_normalize()?;
        if !blades().any(|blade| blade.dot(normal) < 0.0) {
            return None;
        }

        let (along, across) = normal.any_orthonormal_pair();
        let mut ears = Vec::<usize>::new();
        earcut::Earcut::new().earcut(
            arms.iter().map(|arm| [arm.dot(along), arm.dot(across)]),
            &[],
            &mut ears,
        );
        let facing_out = |&[a, b, c]: &[usize; 3]| {
            let is_turned = (arms[b] - arms[a]).cross(arms[c] - arms[a]).dot(normal) < 0.0;
            if is_turned { [a, c, b] } else { [a, b, c] }.map(|corner| corners[corner])
        };
        // An outline that crosses or retraces itself has no true ears.
        let area = |&[a, b, c]: &[usize; 3]| {
            (arms[b] - arms[a]).cross(arms[c] - arms[a]).dot(normal).abs()
        };
        let excess = ears.as_chunks().0.iter().map(area).sum::<f64>()
            / blades().sum::<DVec3>().length()
            - 1.0;
        (excess.abs() < 1e-6).then(|| ears.as_chunks().0.iter().map(facing_out).collect())
    }

    /// Adds a part at a place. A mirror must not turn it inside out.
    pub(super) fn add_part(&mut self, part: &Self, place: glam::DAffine3) -> ReadResult<()> {
        part.check()?;
        check_count(
            (self.corners.len() + part.corners.len())
                .max(self.triangles.len() + part.triangles.len()),
        )?;
        let first = self.corners.len() as u32;
        let is_mirrored = place.matrix3.determinant() < 0.0;
        self.corners
            .extend(part.corners.iter().map(|&at| place.transform_point3(at.into()).to_array()));
        self.triangles.extend(part.triangles.iter().map(|&[a, b, c]| {
            if is_mirrored { [c, b, a] } else { [a, b, c] }.map(|corner| first + corner)
        }));
        Ok(())
    }

    pub(super) fn check(&self) -> ReadResult<()> {
        check_count(self.triangles.len().max(self.corners.len()))?;
        // A corner that no face uses is of no matter.
        let is_sound = |corner: &[f64; 3]| corner.iter().all(|value| value.is_finite());
        let used =
            self.triangles.as_flattened().iter().filter_map(|&at| self.corners.get(at as usize));
        if !used.chain(self.corners.iter().filter(|_| self.triangles.is_empty())).all(is_sound) {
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
        for &corner in self.triangles.as_flattened() {
            places[corner as usize] = Some(0);
        }
        let used = (0..self.corners.len()).filter(|&corner| places[corner].is_some());
        // Adding zero makes -0 the same as 0.
        let mut used: Vec<_> = used
            .map(|corner| (self.corners[corner].map(|value| (value + 0.0).to_bits()), corner))
            .collect();
        used.par_sort_unstable();
        self.corners.clear();
        for same in used.chunk_by(|a, b| a.0 == b.0) {
            for &(_, corner) in same {
                places[corner] = Some(self.corners.len() as u32);
            }
            self.corners.push(same[0].0.map(f64::from_bits));
        }
        for corner in self.triangles.as_flattened_mut() {
            *corner = places[*corner as usize].unwrap_or_default();
        }
        self
    }
}

//! The shape that stands for a cell in a drawing or an animation.

use std::{
    array,
    collections::BTreeSet,
    f32::consts::{PI, TAU},
    fs, io,
    path::Path,
};

use crate::formats::shapes::read_mesh;

const LARGEST_FILE: u64 = 64 << 20;

/// A shape that fits one cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Component {
    /// Within a cube of side 1 about the origin.
    pub(super) corners: Vec<[f32; 3]>,
    /// Counter-clockwise from outside. A triangle repeats its last corner. A point has no faces.
    pub(super) faces: Vec<[u32; 4]>,
}

impl Component {
    /// A cube that fills the cell.
    pub fn cube() -> Self {
        let corners = (0..8).map(|corner| array::from_fn(|axis| (corner >> axis & 1) as f32 - 0.5));
        let faces = vec![
            [0, 4, 6, 2],
            [1, 3, 7, 5],
            [0, 1, 5, 4],
            [2, 6, 7, 3],
            [0, 2, 3, 1],
            [4, 5, 7, 6],
        ];
        Self { corners: corners.collect(), faces }
    }

    /// A faceted ball that touches its neighbours.
    pub fn sphere() -> Self {
        const AROUND: u32 = 12;
        const BANDS: u32 = 6;
        let rings = (1..BANDS).flat_map(|ring| (0..AROUND).map(move |step| (ring, step)));
        let rings = rings.map(|(ring, step)| {
            let (radius, drop) = (ring as f32 / BANDS as f32 * PI).sin_cos();
            let (y, x) = (step as f32 / AROUND as f32 * TAU).sin_cos();
            [x * radius / 2.0, y * radius / 2.0, -drop / 2.0]
        });
        let at = |ring: u32, step: u32| 2 + (ring - 1) * AROUND + step % AROUND;
        let faces = (0..BANDS).flat_map(|band| {
            (0..AROUND).map(move |step| match band {
                0 => [at(1, step + 1), at(1, step), 0, 0],
                _ if band == BANDS - 1 => [at(band, step), at(band, step + 1), 1, 1],
                _ => {
                    [at(band, step), at(band, step + 1), at(band + 1, step + 1), at(band + 1, step)]
                }
            })
        });
        Self {
            corners: [[0.0, 0.0, -0.5], [0.0, 0.0, 0.5]].into_iter().chain(rings).collect(),
            faces: faces.collect(),
        }
    }

    /// A bare point.
    pub fn point() -> Self {
        Self { corners: vec![[0.0; 3]], faces: Vec::new() }
    }

    /// A mesh from an STL file of at most 64 MiB, centred, and scaled so that it just fits a cell.
    pub fn from_stl(path: &Path) -> io::Result<Self> {
        let invalid = |cause: String| io::Error::new(io::ErrorKind::InvalidData, cause);
        if fs::metadata(path)?.len() > LARGEST_FILE {
            return Err(invalid("it is too large: the limit for a component is 64 MiB".into()));
        }
        let mesh = read_mesh(&fs::read(path)?).map_err(invalid)?;
        let [min, max] = mesh.bounds().unwrap_or_default();
        let longest = (0..3).map(|axis| max[axis] - min[axis]).fold(0.0, f64::max);
        if longest == 0.0 {
            return Err(invalid("it has no triangles with a size".into()));
        }
        let fit = |corner: &[f64; 3]| {
            array::from_fn(|i| ((corner[i] - min[i].midpoint(max[i])) / longest) as f32)
        };
        let faces = mesh.triangles.iter().map(|&[a, b, c]| [a, b, c, c]);
        Ok(Self { corners: mesh.corners.iter().map(fit).collect(), faces: faces.collect() })
    }

    pub(super) fn edges(&self) -> BTreeSet<[u32; 2]> {
        let sides = self.faces.iter().flat_map(|&[a, b, c, d]| [[a, b], [b, c], [c, d], [d, a]]);
        sides.filter(|[a, b]| a != b).map(|[a, b]| [a.min(b), a.max(b)]).collect()
    }

    pub(super) fn triangles(&self) -> impl Iterator<Item = [u32; 3]> + '_ {
        let halves = self.faces.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]);
        halves.filter(|[_, b, c]| b != c)
    }
}

//! A mesh file that is parsed once, so that it can be measured before it is filled with cells.

use std::{fs, path::Path};

use super::{CadContent, Mesh, obj, parse_alone, pattern_of};
use crate::{
    formats::{
        Format, Legend, Pattern, ReadError, ReadOptions, Up, error::INPUT_LIMIT, read::finished,
    },
    life::Unit,
};

pub struct Model {
    shape: CadContent,
    format: Format,
    name: String,
}

impl Model {
    /// `None` for a file of any other kind, and for one whose fault reading it would name.
    pub fn open(path: &Path, options: &ReadOptions) -> Option<Self> {
        use Format::{Dxf, Glb, Gltf, Obj, Ply, Stl, ThreeMf};
        let format = Format::of(path)
            .filter(|format| matches!(format, Dxf | Stl | Obj | Ply | Glb | Gltf | ThreeMf))?;
        path.metadata().ok().filter(|file| file.len() <= INPUT_LIMIT)?;
        let shape = parse_alone(&fs::read(path).ok()?, format, &options.beside(path))?.ok()?;
        // The cells of a drawing depend on the plot that it is read for.
        let is_of_cells =
            format == Dxf && matches!(&shape, CadContent::Mesh(mesh) if mesh.triangles.is_empty());
        (!is_of_cells).then(|| Self { shape, format, name: path.display().to_string() })
    }

    /// `None` if its legend gives its size.
    pub fn size(&self) -> Option<ModelSize> {
        match &self.shape {
            CadContent::Mesh(mesh) => ModelSize::of(mesh),
            CadContent::Rows(rows, usual_up) => ModelSize::of(&obj::points(rows, *usual_up)),
        }
    }

    /// What reading its file gives.
    pub fn pattern(&self, options: &ReadOptions) -> Result<Pattern, ReadError> {
        finished(pattern_of(self.shape.clone(), Some(self.format), options), &self.name, options)
    }
}

/// What someone needs to know of a model to choose its size in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ModelSize {
    /// Its length along the file's X, Y and Z.
    pub sides: [f64; 3],
    /// Its least X, Y and Z.
    pub corner: [f64; 3],
    /// The axis that is up, if the format settles that.
    pub up: Option<Up>,
    /// The one that is up in the program that wrote it.
    pub usual_up: Option<Up>,
    pub unit: Option<Unit>,
}

impl ModelSize {
    /// Measures a sound mesh file, unless its legend gives its size.
    pub fn of_file(path: &Path, options: &ReadOptions) -> Option<Self> {
        Model::open(path, options)?.size()
    }

    fn of(mesh: &Mesh) -> Option<Self> {
        mesh.check().ok()?;
        if Legend::take(&mut mesh.comments.clone()).ok()?.is_some() {
            return None;
        }
        let [min, max] = mesh.bounds()?;
        Some(Self {
            sides: [0, 1, 2].map(|axis| max[axis] - min[axis]),
            corner: min,
            up: mesh.up,
            usual_up: mesh.usual_up,
            unit: mesh.unit,
        })
    }

    /// The axis that is up, if the user has said this of it.
    pub fn up_given(&self, told: Option<Up>) -> Up {
        self.up.or(told).or(self.usual_up).unwrap_or_default()
    }

    /// Its least corner and its sides, once Z is up.
    pub fn upright(&self, up: Option<Up>) -> [[f64; 3]; 2] {
        let [[x, y, z], [width, height, depth]] = [self.corner, self.sides];
        match self.up_given(up) {
            Up::Z => [self.corner, self.sides],
            Up::Y => [[x, -z - depth, y], [width, depth, height]],
        }
    }
}

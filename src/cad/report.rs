//! What an export tells of its work.

use std::{fmt, path::PathBuf};

/// What an export wrote.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The file, or the first of a series.
    pub path: PathBuf,
    /// The number of files.
    pub files: u64,
    /// Their total size.
    pub bytes: u64,
    /// What the format did not keep.
    pub notes: Vec<String>,
    /// The last STL solid.
    pub solid: Option<Solid>,
}

/// An STL solid, as a slicer will see it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solid {
    /// Its length along X, Y and Z.
    pub size: [f64; 3],
    /// The parts that do not touch each other.
    pub pieces: u64,
}

impl fmt::Display for Solid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.size;
        write!(f, "{x:.1} × {y:.1} × {z:.1} mm, ")?;
        match self.pieces {
            1 => write!(f, "1 piece, with no loose parts"),
            pieces => write!(f, "{pieces} loose parts"),
        }
    }
}

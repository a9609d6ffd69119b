//! How files are read where their content does not say.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Legend;
use crate::life::{Plot, Rule, Size, Up};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// `x,y,z` for each live cell.
    #[default]
    Points,
    /// `x,y,z` for every cell of a 2D world, with z = 1 alive and 0 dead.
    Heights,
    /// The world as a sheet of 0 or empty, and 1.
    Grid,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Axes {
    /// The cells' own indices: x right, y down, z away.
    #[default]
    Grid,
    /// Those of solids and drawings: Z is up, and a 2D world lies flat.
    Cad,
}

/// What an empty line between rows of plain text means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlankLines {
    Dead,
    Skip,
}

/// Settings for reading. The default lets the content decide.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadOptions {
    pub layout: Option<Layout>,
    /// The distance between cells along each axis, in the units of a table, a mesh or a drawing.
    pub pitch: Option<[f64; 3]>,
    pub axes: Axes,
    /// The axis that is up. Without one, a mesh has Z.
    pub up: Option<Up>,
    /// Scales a mesh, a cloud or a picture so that its longest side has this many cells.
    pub fit: Option<u32>,
    /// The columns of x, y and perhaps z, counted from 0.
    pub columns: Option<(usize, usize, Option<usize>)>,
    /// Rounds points that lie between cells.
    pub snap: bool,
    /// Opens a History pattern without its boundary cells, which voxlife cannot run.
    pub drops_boundary: bool,
    pub blank_lines: Option<BlankLines>,
    /// The workbook's sheet, or the drawing's layer, to read.
    pub sheet: Option<String>,
    /// The sheet to read by its place, counted from 0, if none is named.
    pub sheet_index: Option<usize>,
    /// Where the world stands. It places all that has CAD's axes, and beats any pitch.
    pub plot: Option<Plot>,
    /// What was written with a file that cannot say so itself. A file's own legend beats it.
    pub legend: Option<Legend>,
    /// The rule that will be run, which lets a file with an unsupported rule open.
    pub rule: Option<Rule>,
    /// The world that the cells are for. CAD axes count from its bottom.
    pub world: Option<Size>,
    /// The generation that the cells are for, which picks a sheet from a workbook of a run.
    pub generation: Option<u64>,
    /// Lets cells that are too far apart for a grid stay out of one. Only [`Pattern::universe`](super::Pattern::universe) has them then.
    pub may_be_vast: bool,
    /// Pasted rows of `.` and `O` are a pattern, where a `.txt` file of them is a board.
    pub is_pasted: bool,
    /// Where the files lie that this one names. A file that is read by its path has its own folder.
    pub folder: Option<PathBuf>,
}

impl ReadOptions {
    /// The distance between cells along each axis.
    pub fn spacing(&self) -> [f64; 3] {
        self.pitch.unwrap_or([1.0; 3])
    }

    /// With an axis that is up, a table has CAD's axes.
    pub(super) fn has_cad_axes(&self) -> bool {
        self.axes == Axes::Cad || self.up.is_some()
    }

    /// The pitch and the origin along one of a table's own axes.
    pub(super) fn ruler(&self, axis: usize) -> (f64, f64) {
        let plot =
            self.plot.filter(|_| self.has_cad_axes()).unwrap_or(Plot::at_origin(self.spacing()));
        match (self.up, axis) {
            (Some(Up::Y), 1) => (plot.pitch[2], plot.origin[2]),
            (Some(Up::Y), 2) => (plot.pitch[1], -plot.origin[1]),
            _ => (plot.pitch[axis], plot.origin[axis]),
        }
    }

    pub(super) fn beside(&self, path: &Path) -> Self {
        Self { folder: path.parent().map(Path::to_owned), ..self.clone() }
    }
}

/// One way to settle a file that has two readings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Layout(Layout),
    Snap,
    SkipBlankLines,
    DropBoundary,
    /// Run Conway's rule in place of the file's.
    ConwaysRule,
    /// Read the workbook's next sheet, which has this index.
    Sheet(usize),
    /// Take a table's coordinates from this column on, counted from 0: two or three of them.
    Columns {
        first: usize,
        has_z: bool,
    },

    /// Scale a mesh so that its longest side is 64 cells.
    Fit,
}

impl Choice {
    pub fn label(self) -> &'static str {
        match self {
            Self::Layout(Layout::Points) => "Read as points",
            Self::Layout(Layout::Heights) => "Read as heights",
            Self::Layout(Layout::Grid) => "Read as a grid",
            Self::Snap => "Snap to the nearest cells",
            Self::SkipBlankLines => "Skip the empty lines",
            Self::DropBoundary => "Open without them",
            Self::ConwaysRule => "Open with B3/S23",
            Self::Sheet(_) => "Read the next sheet",
            Self::Columns { first: 0, .. } => "Take x from column 1",
            Self::Columns { .. } => "Take x from the next column",

            Self::Fit => "Fit to 64 cells",
        }
    }

    pub fn apply(self, options: &mut ReadOptions) {
        match self {
            Self::Layout(layout) => options.layout = Some(layout),
            Self::Snap => options.snap = true,
            Self::DropBoundary => options.drops_boundary = true,
            Self::SkipBlankLines => options.blank_lines = Some(BlankLines::Skip),
            Self::ConwaysRule => options.rule = Some(Rule::LIFE),
            Self::Sheet(index) => options.sheet_index = Some(index),
            Self::Columns { first, has_z } => {
                options.columns = Some((first, first + 1, has_z.then_some(first + 2)))
            }

            Self::Fit => options.fit = Some(64),
        }
    }
}

//! How files are read where their content does not say.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use serde::{Deserialize, Serialize};

use super::Legend;
use crate::life::{Plot, Rule, Size, Up};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Axes {
    /// The cells' own indices: x right, y down, z away.
    #[default]
    Grid,
    /// Those of solids and drawings: Z is up, and a 2D world lies flat.
    Cad,
}

/// What an empty line between rows of plain text means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum BlankLines {
    Dead,
    Skip,
}

/// Settings for reading, and the flags that give them. The default lets the content decide.
#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Reading files")]
pub struct ReadOptions {
    /// What a table's rows mean [default: told by content]
    #[arg(
        id = "in_layout",
        long = "in-layout",
        value_name = "points|heights|grid",
        hide_possible_values = true
    )]
    pub layout: Option<Layout>,
    /// The distance between cells in a table, a mesh or a drawing [default: 1]
    #[arg(id = "in_pitch", long = "in-pitch", value_name = "UNITS|X,Y,Z", value_parser = parse_pitch)]
    pub pitch: Option<[f64; 3]>,
    /// A table's axes
    #[arg(
        id = "in_axes",
        long = "in-axes",
        value_name = "grid|cad",
        hide_possible_values = true,
        default_value = "grid"
    )]
    pub axes: Axes,
    /// The axis that is up in a mesh or a cloud of points [default: z; glTF and 3MF say so themselves]
    #[arg(long = "in-up", value_name = "z|y", hide_possible_values = true, ignore_case = true)]
    pub up: Option<Up>,
    /// Scales a mesh, a cloud or a picture so that its longest side is N cells
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1 << 24))]
    pub fit: Option<u32>,
    /// A table's columns of x, y and perhaps z, counted from 1 [default: told by content]
    #[arg(long = "in-columns", value_name = "X,Y[,Z]", value_parser = column_indices)]
    pub columns: Option<ColumnIndices>,
    /// Rounds points that lie between cells
    #[arg(long)]
    pub snap: bool,
    /// Opens a History or Super pattern without its cells of state 6
    #[arg(long = "drop-boundary")]
    pub drops_boundary: bool,
    /// The workbook's sheet, or the drawing's layer, to start from
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// What an empty line between rows of plain text means
    #[arg(long, value_name = "dead|skip", hide_possible_values = true)]
    pub blank_lines: Option<BlankLines>,
    /// The sheet to read by its place, counted from 0, if none is named.
    #[arg(skip)]
    pub sheet_index: Option<usize>,
    /// Where the world stands. It places all that has CAD's axes, and beats any pitch.
    #[arg(skip)]
    pub plot: Option<Plot>,
    /// What was written with a file that cannot say so itself. A file's own legend beats it.
    #[arg(skip)]
    pub legend: Option<Legend>,
    /// The rule that will be run, which lets a file with an unsupported rule open.
    #[arg(skip)]
    pub rule: Option<Rule>,
    /// The world that the cells are for. CAD axes count from its bottom.
    #[arg(skip)]
    pub world: Option<Size>,
    /// The generation that the cells are for, which picks a sheet from a workbook of a run.
    #[arg(skip)]
    pub generation: Option<u64>,
    /// Lets cells that are too far apart for a grid stay out of one. Only [`Pattern::universe`](super::Pattern::universe) has them then.
    #[arg(skip)]
    pub may_be_vast: bool,
    /// Pasted rows of `.` and `O` are a pattern, where a `.txt` file of them is a board.
    #[arg(skip)]
    pub is_pasted: bool,
    /// Where the files lie that this one names. A file that is read by its path has its own folder.
    #[arg(skip)]
    pub folder: Option<PathBuf>,
}

/// The columns of x, y and perhaps z, counted from 0.
type ColumnIndices = (usize, usize, Option<usize>);

fn column_indices(text: &str) -> Result<ColumnIndices, &'static str> {
    let indices = text.split(',').map(|number| number.trim().parse::<usize>().ok()?.checked_sub(1));
    match indices.collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x, y]) => Ok((x, y, None)),
        Some(&[x, y, z]) => Ok((x, y, Some(z))),
        _ => Err("write two or three column numbers from 1 up, such as 2,3,4"),
    }
}

pub fn parse_length(text: &str) -> Result<f64, &'static str> {
    let length = text.trim().parse().ok().filter(|length| (1e-6..=1e6).contains(length));
    length.ok_or("it must be a number from 0.000001 to 1000000")
}

/// One length for all axes, or one for each.
pub fn parse_pitch(text: &str) -> Result<[f64; 3], &'static str> {
    match text.split(',').map(parse_length).collect::<Result<Vec<_>, _>>()?[..] {
        [all] => Ok([all; 3]),
        [x, y, z] => Ok([x, y, z]),
        _ => Err("write one number, or three such as 6,6,3.5"),
    }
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
